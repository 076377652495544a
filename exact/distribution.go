package exact

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A Distribution is the exact chance of every possible outcome of one measure.
// It never changes, and is safe for concurrent use. Its methods return values
// that the caller may keep and change.
type Distribution struct {
	outcomes []int
	weights  weight.List // positive and coprime

	factorOnce  sync.Once
	denominator *weight.Denominator
	runningOnce sync.Once
	running     weight.List // the sums of the first 0, stride, 2*stride... weights
}

// stride spaces the running sums, so that they take little memory.
const stride = 8

// NewDistribution returns the distribution in which each outcome is as likely
// as its share of the weights. The outcomes must rise and fit 32 bits, and the
// weights must be positive.
func NewDistribution(outcomes []int, weights []*big.Int) (*Distribution, error) {
	if len(outcomes) == 0 {
		return nil, errors.New("a distribution needs at least one outcome")
	}
	if len(outcomes) != len(weights) {
		return nil, fmt.Errorf("%d outcomes have %d weights", len(outcomes), len(weights))
	}
	total, words := new(big.Int), 0
	for i, outcome := range outcomes {
		switch {
		case outcome < math.MinInt32 || outcome > math.MaxInt32:
			return nil, fmt.Errorf("outcome %d does not fit 32 bits", outcome)
		case i > 0 && outcome <= outcomes[i-1]:
			return nil, fmt.Errorf("outcomes must rise, but %d follows %d", outcome, outcomes[i-1])
		case weights[i] == nil || weights[i].Sign() <= 0:
			return nil, fmt.Errorf("outcome %d needs a weight above 0", outcome)
		}
		total.Add(total, weights[i])
		words += len(weights[i].Bits())
	}
	// Every weight gets the room of the widest, which a small file could abuse.
	if room := len(weights) * weight.WidthOf(total); room > max(64*words, memoryLimit/8) {
		return nil, errors.New("the weights would take more than 2 GiB")
	}
	list := weight.Make(nil, len(weights), total)
	for i, w := range weights {
		copy(list.Slot(i), w.Bits())
	}
	return &Distribution{outcomes: slices.Clone(outcomes), weights: list.Reduced(nil)}, nil
}

// Outcomes returns the possible outcomes, in rising order.
func (d *Distribution) Outcomes() []int { return slices.Clone(d.outcomes) }

// Min returns the lowest possible outcome.
func (d *Distribution) Min() int { return d.outcomes[0] }

// Max returns the highest possible outcome.
func (d *Distribution) Max() int { return d.outcomes[len(d.outcomes)-1] }

// Weights returns a whole number for each outcome, in proportion to its chance.
// They have no common factor, so equal distributions have equal weights.
func (d *Distribution) Weights() []*big.Int {
	own := d.weights
	own.Words = slices.Clone(own.Words)
	numbers, weights := make([]big.Int, len(d.outcomes)), make([]*big.Int, len(d.outcomes))
	for i := range weights {
		weights[i] = own.Slot(i).View(&numbers[i])
	}
	return weights
}

// Total returns the sum of the weights.
func (d *Distribution) Total() *big.Int { return new(big.Int).Set(d.weights.Total) }

// Probabilities returns the chance of each outcome, rounded.
// A chance too small for a float64 is 0.
func (d *Distribution) Probabilities() []float64 {
	chances := make([]float64, len(d.outcomes))
	for i := range chances {
		chances[i] = d.weights.Share(i)
	}
	return chances
}

// Chance returns the chance of exactly this outcome.
func (d *Distribution) Chance(outcome int) *big.Rat {
	i, possible := slices.BinarySearch(d.outcomes, outcome)
	if !possible {
		return new(big.Rat)
	}
	return d.factors().Rat(d.weights.Sum(i, i+1))
}

// AtLeast returns the chance of this outcome or a higher one.
func (d *Distribution) AtLeast(outcome int) *big.Rat {
	i, _ := slices.BinarySearch(d.outcomes, outcome)
	below := d.sumOfFirst(i)
	return d.factors().Rat(below.Sub(d.weights.Total, below))
}

// AtMost returns the chance of this outcome or a lower one.
func (d *Distribution) AtMost(outcome int) *big.Rat {
	i, possible := slices.BinarySearch(d.outcomes, outcome)
	if possible {
		i++
	}
	return d.factors().Rat(d.sumOfFirst(i))
}

// Equal reports whether every outcome has the same chance in d and other.
func (d *Distribution) Equal(other *Distribution) bool {
	return slices.Equal(d.outcomes, other.outcomes) && slices.Equal(d.weights.Words, other.weights.Words)
}

func (d *Distribution) factors() *weight.Denominator {
	d.factorOnce.Do(func() { d.denominator = weight.Factor(d.weights.Total) })
	return d.denominator
}

func (d *Distribution) sumOfFirst(n int) *big.Int {
	if n < 2*stride {
		return d.weights.Sum(0, n)
	}
	d.runningOnce.Do(func() {
		d.running = weight.Make(nil, len(d.outcomes)/stride+1, d.weights.Total)
		for i := range len(d.outcomes) / stride * stride {
			d.running.Slot(i/stride + 1).Add(d.weights.Slot(i))
		}
		d.running.Accumulate(nil, 1)
	})
	sum := d.weights.Sum(n-n%stride, n)
	return sum.Add(sum, d.running.Int(n/stride))
}
