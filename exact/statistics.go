package exact

import (
	"math"
	"math/big"

	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// Mean returns the average outcome.
func (d *Distribution) Mean() *big.Rat {
	sum := big.NewInt(int64(d.Min()))
	sum.Mul(sum, d.weights.Total)
	return d.factors().Rat(sum.Add(sum, d.moment(1)))
}

// Variance returns the average squared distance from the mean.
func (d *Distribution) Variance() *big.Rat {
	spread, total := d.spread()
	return weight.Factor(total).Rat(spread)
}

// SD returns the standard deviation.
func (d *Distribution) SD() float64 {
	spread, total := d.spread()
	if spread.BitLen() <= 53 && total.BitLen() <= 53 {
		return math.Sqrt(float64(spread.Uint64()) / float64(total.Uint64()))
	}
	// A variance may be too small for a float64 though its root is not.
	variance := new(big.Float).SetPrec(64).SetInt(spread)
	variance.Quo(variance, new(big.Float).SetPrec(64).SetInt(total))
	half := variance.MantExp(nil) / 2
	scaled, _ := variance.SetMantExp(variance, -2*half).Float64()
	return math.Ldexp(math.Sqrt(scaled), half)
}

// spread returns the variance as a fraction that is not reduced.
func (d *Distribution) spread() (numerator, denominator *big.Int) {
	first, second, total := d.moment(1), d.moment(2), d.weights.Total
	second.Mul(second, total)
	return second.Sub(second, first.Mul(first, first)), new(big.Int).Mul(total, total)
}

// moment returns the weighted sum of the outcomes' distances from the lowest,
// or of their squares. A square fits a word, as outcomes fit 32 bits.
func (d *Distribution) moment(power int) *big.Int {
	sum := make(weight.Nat, d.weights.Width+1)
	for i, outcome := range d.outcomes {
		k := uint(outcome - d.outcomes[0])
		if power == 2 {
			k *= k
		}
		sum.AddTimes(d.weights.Slot(i), k)
	}
	return new(big.Int).SetBits(sum)
}

// Median returns the lowest outcome that at least half of all rolls do not exceed.
func (d *Distribution) Median() int {
	twice := make(weight.Nat, d.weights.Width+1)
	var view big.Int
	for i, outcome := range d.outcomes {
		twice.AddTimes(d.weights.Slot(i), 2)
		if twice.View(&view).Cmp(d.weights.Total) >= 0 {
			return outcome
		}
	}
	return d.Max()
}

// Compare returns the chances that a roll of a is higher than, equal to and
// lower than an independent roll of b.
func Compare(a, b *Distribution) (higher, equal, lower *big.Rat) {
	total := new(big.Int).Mul(a.weights.Total, b.weights.Total)
	wins, ties := make(weight.Nat, weight.WidthOf(total)), make(weight.Nat, weight.WidthOf(total))
	below, j := make(weight.Nat, b.weights.Width), 0
	for i, outcome := range a.outcomes {
		for ; j < len(b.outcomes) && b.outcomes[j] < outcome; j++ {
			below.Add(b.weights.Slot(j))
		}
		wins.AddProduct(a.weights.At(i), below.Trim())
		if j < len(b.outcomes) && b.outcomes[j] == outcome {
			ties.AddProduct(a.weights.At(i), b.weights.At(j))
		}
	}
	won, tied := new(big.Int).SetBits(wins), new(big.Int).SetBits(ties)
	lost := new(big.Int).Sub(total, won)
	lost.Sub(lost, tied)
	over := weight.Factor(total)
	return over.Rat(won), over.Rat(tied), over.Rat(lost)
}
