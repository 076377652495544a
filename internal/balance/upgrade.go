package balance

import (
	"slices"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/weapons"
)

// WithOneMoreDie adds a main die to a weapon that has dice.
func WithOneMoreDie(w weapons.Weapon) weapons.Weapon {
	w.Dice = slices.Clone(w.Dice)
	w.Dice[0].Count = dice.Add.Of(w.Dice[0].Count, one)
	return w
}

// WithBetterToHit turns 4+ into 3+, and "5 or less" into "6 or less".
func WithBetterToHit(w weapons.Weapon) weapons.Weapon {
	if w.ToHit.Op == dice.AtMost {
		w.ToHit.N++
	} else {
		w.ToHit.N--
	}
	return w
}

// WithOneMorePoint adds 1 to each blow.
func WithOneMorePoint(w weapons.Weapon) weapons.Weapon {
	if w.Scoring == weapons.Hits {
		w.Damage = dice.Add.Of(eachHit(w), one)
	} else {
		w.Flat++
	}
	return w
}
