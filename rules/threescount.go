package rules

import (
	"slices"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/weapons"
)

// pivotFace is the face that threes scoring ignores at the normal level.
const pivotFace = 3

// threesCount is the model of Rise of Dissent: the dice stay as they fell, and
// one face, the pivot, scores with advantage and is Trouble with disadvantage.
func threesCount() Model {
	return Model{
		Name:      "3s-count",
		scorings:  []weapons.Scoring{weapons.Hits, weapons.Threes},
		published: func(w weapons.Weapon) bool { return w.Scoring == weapons.Threes },
		net:       bySign,
		apply:     applyThreesCount,
	}
}

func applyThreesCount(d *draft, w weapons.Weapon, level Level) tally {
	h, flat := throw(w.Dice...), dice.Number(w.Flat)
	if w.Scoring == weapons.Threes {
		return d.threesAt("", level).tally(h, flat)
	}
	s := d.scoring(w)
	s.trouble = counting(func(int) bool { return false })
	p := pivot{name: "the nearest miss", scores: 1, of: func(die dice.Die) (int, bool) { return nearestMiss(die, w.ToHit) }}
	return p.turn(d, "", s, level).tally(h, flat)
}

// threesAt returns threes scoring at a level.
func (d *draft) threesAt(whose string, level Level) scoring {
	p := pivot{name: "a 3", scores: pivotFace, of: func(dice.Die) (int, bool) { return pivotFace, true }}
	return p.turn(d, whose, d.threes(), level)
}

// A pivot is the face of each die that the level acts on.
type pivot struct {
	name   string
	scores int
	of     func(dice.Die) (face int, found bool)
}

// turn returns the scoring with the pivot's role at a level.
func (p pivot) turn(d *draft, whose string, s scoring, level Level) scoring {
	switch {
	case level > Normal:
		d.stepf("%s%s scores %d", whose, p.name, p.scores)
		s.score = p.worth(s.score, p.scores)
	case level < Normal:
		d.stepf("%s%s is Trouble, which takes nothing off the score", whose, p.name)
		s.trouble = p.worth(s.trouble, 1)
	}
	return s
}

// worth returns w, but for the pivot, which is worth value.
func (p pivot) worth(w worth, value int) worth {
	return func(die dice.Die) func(int) int {
		others := w(die)
		pivot, found := p.of(die)
		return func(face int) int {
			if found && face == pivot {
				return value
			}
			return others(face)
		}
	}
}

func nearestMiss(die dice.Die, toHit dice.Test) (face int, found bool) {
	misses := slices.DeleteFunc(slices.Clone(die.Faces), toHit.Matches)
	switch {
	case len(misses) == 0:
		return 0, false
	case toHit.Op == dice.AtMost:
		return misses[0], true
	}
	return misses[len(misses)-1], true
}
