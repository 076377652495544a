package study

import (
	"math"
	"math/big"

	"github.com/vantage-dice/vantage/exact"
)

// A Comparison sets one measure beside the same at the normal level.
// A ratio with nothing to divide by is nil, or NaN.
type Comparison struct {
	Mean *big.Rat
	// Gain is the change in the mean, and GainPercent that as a percentage of
	// the normal mean.
	Gain, GainPercent *big.Rat
	// GainInSD is the gain over the normal standard deviation.
	GainInSD float64
	// BeatsNormal is the chance of rolling higher than an independent normal
	// roll, with ties counting half.
	BeatsNormal *big.Rat
	// CVChange is the change in standard deviation over mean. Below 0 the roll
	// is more reliable.
	CVChange float64
	// MaxChange is the change in the highest outcome.
	MaxChange int
}

// Compare sets a measure beside the normal level. It reports false unless both
// were solved and the outcomes are numbers.
func (r *Result) Compare(measure string) (Comparison, bool) {
	if r.normal == nil {
		return Comparison{}, false
	}
	m, n := r.Measure(measure), r.normal.Measure(measure)
	if m == nil || n == nil || m.Exact == nil || n.Exact == nil || m.Labels != nil {
		return Comparison{}, false
	}
	level, normal := m.Exact, n.Exact
	mean, normalMean, normalSD := level.Mean(), normal.Mean(), normal.SD()
	higher, equal, _ := exact.Compare(level, normal)
	c := Comparison{
		Mean:        mean,
		Gain:        new(big.Rat).Sub(mean, normalMean),
		BeatsNormal: new(big.Rat).Add(higher, new(big.Rat).Mul(equal, big.NewRat(1, 2))),
		CVChange:    over(level.SD(), approximate(mean)) - over(normalSD, approximate(normalMean)),
		MaxChange:   level.Max() - normal.Max(),
	}
	c.GainInSD = over(approximate(c.Gain), normalSD)
	if normalMean.Sign() != 0 {
		c.GainPercent = new(big.Rat).Quo(c.Gain, normalMean)
		c.GainPercent.Mul(c.GainPercent, big.NewRat(100, 1))
	}
	return c, true
}

func over(a, b float64) float64 {
	if b == 0 {
		return math.NaN()
	}
	return a / b
}

func approximate(r *big.Rat) float64 {
	x, _ := r.Float64()
	return x
}
