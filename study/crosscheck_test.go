package study_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/sim"
	"github.com/vantage-dice/vantage/study"
)

// builtinMeasures is how many measures share the built-in study's false alarm rate.
const builtinMeasures = 720

func solved(t *testing.T, notation string) *exact.Distribution {
	t.Helper()
	roll, err := dice.Parse(notation)
	if err != nil {
		t.Fatal(err)
	}
	odds, err := exact.Solve(t.Context(), roll, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return odds[0]
}

// tally plays a simulator of the test's own, which may be a faulty one.
func tally(rolls int, roll func(*rand.Rand) int) sim.Histogram {
	var times [1000]uint64
	random := rand.New(rand.NewPCG(1, 2))
	for range rolls {
		times[roll(random)]++
	}
	var counts sim.Histogram
	for outcome, n := range times {
		if n > 0 {
			counts = append(counts, sim.Count{Outcome: outcome, Times: n})
		}
	}
	return counts
}

func hits(rerolls int) func(*rand.Rand) int {
	return func(r *rand.Rand) (n int) {
		for range 3 {
			face := r.IntN(10)
			for range rerolls {
				if face > 5 {
					face = r.IntN(10)
				}
			}
			if face <= 5 {
				n++
			}
		}
		return n
	}
}

func TestCrossCheckHasTeeth(t *testing.T) {
	const rolls = 1_000_000
	for _, c := range []struct {
		fault, notation string
		sound, faulty   func(*rand.Rand) int
	}{
		{
			"a d6 made from a byte modulo 6", "d6",
			func(r *rand.Rand) int { return r.IntN(6) + 1 },
			func(r *rand.Rand) int { return r.IntN(256)%6 + 1 },
		},
		{"a re-roll applied twice", "3d{0..9}ro>5cs<=5", hits(1), hits(2)},
		{
			"a slope too slight for any one outcome to show", "d500",
			func(r *rand.Rand) int { return r.IntN(500) + 1 },
			func(r *rand.Rand) int { return int(500*math.Pow(r.Float64(), 1.02)) + 1 },
		},
	} {
		odds := solved(t, c.notation)
		if got := study.CrossCheck(odds, tally(rolls, c.sound), builtinMeasures); got.Verdict != study.Agrees {
			t.Errorf("%s without the fault: %+v", c.notation, got)
		}
		if got := study.CrossCheck(odds, tally(rolls, c.faulty), builtinMeasures); got.Verdict != study.Disagrees || got.PValue > 1e-9 {
			t.Errorf("%s went unnoticed: %+v", c.fault, got)
		}
	}
}

func TestOneImpossibleOutcomeFails(t *testing.T) {
	counts := sim.Histogram{{Outcome: 1, Times: 5e8}, {Outcome: 2, Times: 5e8}, {Outcome: 3, Times: 1}}
	want := study.Check{Verdict: study.Disagrees, Outcome: 3, Seen: 1}
	if got := study.CrossCheck(solved(t, "d2"), counts, builtinMeasures); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestThinCells(t *testing.T) {
	for _, c := range []struct {
		odds *big.Int // against the rare outcome
		seen uint64
		want study.Verdict
	}{
		{big.NewInt(1e10), 1, study.Agrees}, // one run in a thousand; chi-square would give 1e-219
		{big.NewInt(1e10), 5, study.Disagrees},
		{new(big.Int).Lsh(big.NewInt(1), 5000), 1, study.Disagrees},
	} {
		odds, err := exact.NewDistribution([]int{0, 1}, []*big.Int{c.odds, big.NewInt(1)})
		if err != nil {
			t.Fatal(err)
		}
		counts := sim.Histogram{{Outcome: 0, Times: 1e7 - c.seen}, {Outcome: 1, Times: c.seen}}
		if got := study.CrossCheck(odds, counts, 1); got.Verdict != c.want {
			t.Errorf("%d rare outcomes at %d bits: got %+v, want %v", c.seen, c.odds.BitLen(), got, c.want)
		}
	}
}

func TestCrossCheckAtTheMostRolls(t *testing.T) {
	const half, sd = 5e12, 1_581_139 // of 1e13 coins
	for off, want := range map[uint64]study.Verdict{0: study.Agrees, 4 * sd: study.Agrees, 7 * sd: study.Disagrees} {
		counts := sim.Histogram{{Outcome: 1, Times: half - off}, {Outcome: 2, Times: half + off}}
		if got := study.CrossCheck(solved(t, "d2"), counts, 1); got.Verdict != want {
			t.Errorf("%d off: got %+v, want %v", off, got, want)
		}
	}
}

func TestNoAlarmOverHundredsOfSeeds(t *testing.T) {
	s, err := study.Builtin().Narrow(study.Selection{Dice: []int{1, 7}, Levels: []string{"multi-disadvantage,advantage"}})
	if err != nil {
		t.Fatal(err)
	}
	tested, low := 0, 0
	for seed := range uint64(300) {
		results, err := s.Run(t.Context(), study.Options{Rolls: 5000, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range results.Configurations {
			for _, m := range c.Measures {
				if m.Check.Verdict != study.Agrees {
					t.Fatalf("seed %d, %v, %s: %+v", seed, c.Key, m.Name, m.Check)
				}
				if len(m.Exact.Outcomes()) > 1 {
					if tested++; m.Check.PValue < 0.05 {
						low++
					}
				}
			}
		}
	}
	if share := float64(low) / float64(tested); share < 0.04 || share > 0.06 {
		t.Errorf("%.3f of the p-values are under 0.05", share)
	}
}
