package rules

import (
	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/weapons"
)

// keepTwo is Stonetop's model: roll one more main die, and drop the worst or
// the best. Bonus dice are added afterwards.
func keepTwo() Model {
	return Model{
		Name: "keep-two",
		published: func(w weapons.Weapon) bool {
			return w.Scoring == weapons.Sum &&
				(len(w.Dice) == 0 || w.Dice[0].Count == dice.Number(1) || w.Dice[0].Count == dice.Number(2))
		},
		net:   netKeepTwo,
		apply: applyKeepTwo,
	}
}

func netKeepTwo(d *draft, advantages, disadvantages int) Level {
	if advantages > 0 && disadvantages > 0 && advantages != disadvantages && setting(d, cancelRule) == cancelAny {
		return Normal
	}
	return bySign(d, advantages, disadvantages)
}

func applyKeepTwo(d *draft, w weapons.Weapon, level Level) tally {
	s := d.scoring(w)
	if level == Normal || len(w.Dice) == 0 {
		return s.tally(throw(w.Dice...), dice.Number(w.Flat))
	}
	drop, which := dice.DropLowest, "lowest"
	if lowIsGood := w.Scoring == weapons.Hits && w.ToHit.Op == dice.AtMost; lowIsGood == (level > Normal) {
		drop, which = dice.DropHighest, "highest"
	}
	d.stepf("roll one more main die, and drop the %s of them", which)
	main := throw(dice.Group{Count: dice.Add.Of(w.Dice[0].Count, dice.Number(1)), Die: w.Dice[0].Die})
	main[0].keep = []dice.Keep{{Kind: drop, Count: 1}}
	return s.tally(append(main, throw(w.Dice[1:]...)...), dice.Number(w.Flat))
}
