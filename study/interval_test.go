package study_test

import (
	"math"
	"testing"

	"github.com/vantage-dice/vantage/sim"
	"github.com/vantage-dice/vantage/study"
)

// near allows each end a hundredth of the interval's width.
func near(got study.Estimate, low, high float64) bool {
	slack := (high - low) / 100
	return math.Abs(got.Low-low) <= slack && math.Abs(got.High-high) <= slack
}

// The ends are from published tables of binomial and Poisson limits, from
// 1 - 0.025^(1/n) when nothing was seen, and from the normal limit.
func TestEstimateChance(t *testing.T) {
	for _, c := range []struct {
		times, rolls uint64
		low, high    float64
	}{
		{5, 10, 0.1871, 0.8129},
		{0, 10, 0, 0.3085},
		{10, 10, 0.6915, 1},
		{0, 1e7, 0, 3.689e-7},
		{10, 1e7, 4.795e-7, 18.39e-7},
		{10, 1e13, 4.795e-13, 18.39e-13},
		{1e9 - 10, 1e9, 1 - 18.39e-9, 1 - 4.795e-9},
		{5e6, 1e7, 0.5 - 3.099e-4, 0.5 + 3.099e-4},
		{5e12, 1e13, 0.5 - 3.099e-7, 0.5 + 3.099e-7},
	} {
		if got := study.EstimateChance(c.times, c.rolls); !near(got, c.low, c.high) {
			t.Errorf("%d of %d: got %+v, want %g to %g", c.times, c.rolls, got, c.low, c.high)
		}
	}
}

func TestEstimateMean(t *testing.T) {
	const far = 2_000_000_000
	// Four rolls: a standard error of 1/√3, and t = 3.182 at three degrees of freedom.
	if got := study.EstimateMean(sim.Histogram{{Outcome: far, Times: 2}, {Outcome: far + 2, Times: 2}}); !near(got, far+1-1.837, far+1+1.837) {
		t.Errorf("four rolls: got %+v", got)
	}
	if got := study.EstimateMean(sim.Histogram{{Outcome: 0, Times: 5e9}, {Outcome: 1, Times: 5e9}}); !near(got, 0.5-9.8e-6, 0.5+9.8e-6) {
		t.Errorf("many rolls: got %+v", got)
	}
	if got := study.EstimateMean(sim.Histogram{{Outcome: 4, Times: 1}}); got.Value != 4 || !math.IsNaN(got.Low) {
		t.Errorf("one roll: got %+v", got)
	}
}

func TestPrecisionIsMetAndNotOvershot(t *testing.T) {
	for text, reach := range map[string]float64{"10%": 0.1, "1%": 0.01, "0.0001": 0.0001} {
		rolls, err := study.RollsFor(text)
		if err != nil {
			t.Fatal(err)
		}
		widest := study.EstimateChance(rolls/2, rolls)
		if got := max(widest.High-widest.Value, widest.Value-widest.Low); got > reach || got < 0.95*reach {
			t.Errorf("%s: %d rolls reach %g", text, rolls, got)
		}
	}
	for _, text := range []string{"0", "-1%", "50%", "1e-9", "1e-999", "fine"} {
		if rolls, err := study.RollsFor(text); err == nil {
			t.Errorf("%s gave %d rolls", text, rolls)
		}
	}
}
