package exact_test

import (
	"math"
	"math/big"
	"slices"
	"sync"
	"testing"

	"github.com/vantage-dice/vantage/exact"
)

func whole(numbers ...int64) (weights []*big.Int) {
	for _, n := range numbers {
		weights = append(weights, big.NewInt(n))
	}
	return weights
}

// Worked by hand, for -2, 0 and 5 with chances 1/6, 1/3 and 1/2.
func TestStatistics(t *testing.T) {
	d, err := exact.NewDistribution([]int{-2, 0, 5}, whole(10, 20, 30))
	if err != nil {
		t.Fatal(err)
	}
	higher, equal, lower := exact.Compare(d, solve(t, "d2-1"))
	for name, c := range map[string][2]*big.Rat{
		"mean": {d.Mean(), rat("13/6")}, "variance": {d.Variance(), rat("305/36")},
		"0": {d.Chance(0), rat("1/3")}, "1": {d.Chance(1), rat("0")},
		">=0": {d.AtLeast(0), rat("5/6")}, ">=6": {d.AtLeast(6), rat("0")}, ">=-9": {d.AtLeast(-9), rat("1")},
		"<=0": {d.AtMost(0), rat("1/2")}, "<=-1": {d.AtMost(-1), rat("1/6")}, "<=max": {d.AtMost(math.MaxInt), rat("1")},
		"higher": {higher, rat("1/2")}, "equal": {equal, rat("1/6")}, "lower": {lower, rat("1/3")},
	} {
		if c[0].String() != c[1].String() {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
	if d.Median() != 0 || d.Min() != -2 || d.Max() != 5 || d.SD() != math.Sqrt(305.0/36) || d.Total().Int64() != 6 {
		t.Errorf("median %d, range %d to %d, sd %v, total %v", d.Median(), d.Min(), d.Max(), d.SD(), d.Total())
	}
	if got := d.Probabilities(); !slices.Equal(got, []float64{1.0 / 6, 1.0 / 3, 0.5}) {
		t.Errorf("probabilities are %v", got)
	}
}

func TestATinySpreadHasAStandardDeviation(t *testing.T) {
	if got, want := solve(t, "1200d2kh1").SD(), math.Ldexp(1, -600); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// math/big reduces and prints the expected values. The goroutines share what is worked out lazily.
func TestFractionsOfWideWeights(t *testing.T) {
	var all sync.WaitGroup
	for _, text := range []string{"60d6", "41d20kh9", "1500d6kh2", "30d10!", "9d101ro1ro2rr3"} {
		d := solve(t, text)
		for range 2 {
			all.Go(func() {
				weights, total, below, i := d.Weights(), d.Total(), new(big.Int), 0
				for outcome, f := range d.Fractions() {
					chance := new(big.Rat).SetFrac(weights[i], total)
					atMost := new(big.Rat).SetFrac(below.Add(below, weights[i]), total)
					if i++; f.String() != chance.String() || d.Chance(outcome).String() != chance.String() || d.AtMost(outcome).Cmp(atMost) != 0 {
						t.Errorf("%s: %d has chance %v, want %v", text, outcome, f, chance)
						return
					}
				}
			})
		}
	}
	all.Wait()
}

func TestCallersCannotChangeADistribution(t *testing.T) {
	d := solve(t, "30d6")
	d.Outcomes()[0] = 99
	for _, w := range append(d.Weights(), d.Total(), d.Chance(30).Denom(), d.AtMost(100).Num()) {
		w.Lsh(w, 1).SetInt64(7)
	}
	if want := solve(t, "30d6"); !d.Equal(want) || d.AtMost(100).Cmp(want.AtMost(100)) != 0 {
		t.Error("it changed")
	}
}

func TestNewDistributionRefuses(t *testing.T) {
	for name, c := range map[string]struct {
		outcomes []int
		weights  []*big.Int
	}{
		"nothing":          {},
		"too few weights":  {[]int{1, 2}, whole(1)},
		"a repeat":         {[]int{1, 1}, whole(1, 1)},
		"falling outcomes": {[]int{2, 1}, whole(1, 1)},
		"a zero weight":    {[]int{1, 2}, whole(1, 0)},
		"a nil weight":     {[]int{1}, []*big.Int{nil}},
		"a wide outcome":   {[]int{1 << 31}, whole(1)},
	} {
		if _, err := exact.NewDistribution(c.outcomes, c.weights); err == nil {
			t.Errorf("%s was taken", name)
		}
	}
}
