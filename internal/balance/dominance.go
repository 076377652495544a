package balance

import (
	"cmp"
	"math/big"

	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/internal/figure"
)

// Damage is the odds of one attack's damage, laid out to be compared quickly.
type Damage struct {
	Mean *big.Rat

	odds     *exact.Distribution
	mean     float64
	outcomes []int
	// atLeast and below are rounded. Each is precise where it is small.
	atLeast, below []float64
}

func newDamage(odds *exact.Distribution) *Damage {
	d := &Damage{Mean: odds.Mean(), odds: odds, outcomes: odds.Outcomes()}
	d.mean = figure.Ratio(d.Mean.Num(), d.Mean.Denom())
	chances := odds.Probabilities()
	n := len(chances)
	d.atLeast, d.below = make([]float64, n+1), make([]float64, n+1)
	for i := range n {
		d.below[i+1], d.atLeast[n-1-i] = d.below[i]+chances[i], d.atLeast[n-i]+chances[n-1-i]
	}
	return d
}

// clearly compares two rounded figures. It gives 0 where rounding could decide.
func clearly(a, b float64) int {
	const slack, tiny = 1e-8, 1e-290
	if larger := max(a, -a, b, -b); larger < tiny || !(max(a-b, b-a) > slack*larger) {
		return 0
	}
	return cmp.Compare(a, b)
}

// covers reports whether d is at least as likely as e to deal x or more, for every x.
func (d *Damage) covers(e *Damage) bool {
	if clearly(d.mean, e.mean) < 0 || d.odds.Max() < e.odds.Max() || d.odds.Min() < e.odds.Min() {
		return false
	}
	if d.Equal(e) {
		return true
	}
	i := 0
	for j, x := range e.outcomes {
		for d.outcomes[i] < x {
			i++
		}
		if i == 0 {
			continue // d is sure to deal x
		}
		order := cmp.Or(clearly(d.atLeast[i], e.atLeast[j]), clearly(e.below[j], d.below[i]))
		if order < 0 || order == 0 && d.odds.AtLeast(x).Cmp(e.odds.AtLeast(x)) < 0 {
			return false
		}
	}
	return true
}

// Equal reports whether the odds are the same.
func (d *Damage) Equal(e *Damage) bool { return d == e || d.odds.Equal(e.odds) }

// A Rival is a weapon, as dominance sees it against one target.
type Rival struct {
	damage  *Damage
	cost    *big.Rat
	roughly float64
}

// NewRival takes nil as the cost of a weapon that has none.
func NewRival(damage *Damage, cost *big.Rat) Rival {
	r := Rival{damage: damage, cost: cost}
	if cost != nil {
		r.roughly = figure.Ratio(cost.Num(), cost.Denom())
	}
	return r
}

// CompareCost orders rivals by cost, and puts those with none last.
func (r Rival) CompareCost(other Rival) int {
	switch {
	case r.cost == nil && other.cost == nil:
		return 0
	case r.cost == nil:
		return 1
	case other.cost == nil:
		return -1
	}
	if order := clearly(r.roughly, other.roughly); order != 0 {
		return order
	}
	return r.cost.Cmp(other.cost)
}

// Dominates reports whether r costs no more than other, is at least as likely to
// deal any amount or more, and is cheaper or likelier somewhere. Two weapons with
// no cost are held to cost the same, and neither is compared with one that has a cost.
func (r Rival) Dominates(other Rival) bool {
	if (r.cost == nil) != (other.cost == nil) {
		return false
	}
	order := r.CompareCost(other)
	return order <= 0 && r.damage.covers(other.damage) && (order < 0 || !r.damage.Equal(other.damage))
}
