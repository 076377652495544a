package dice

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// A face is a number that one die can show. Its chance is approximate: it sets
// the default depth of an explosion and finds endless re-rolls, and no result
// is worked out from it.
type face struct {
	number int
	chance float64
}

const (
	// unlikely is the chance under which an explosion is cut off by default.
	unlikely = 1e-9
	// maxThrows bounds the mean number of throws before a re-rolled die stands.
	maxThrows = 100_000
	// maxCompoundWork bounds the sums tried to list a compounded die's faces.
	maxCompoundWork = 2_000_000
)

var errCompoundTooWide = errors.New("this compounded die has too many faces to re-roll or score one by one; " +
	"put the re-roll before the !!, or lower --explode-depth")

// faces lists what the die can show, in rising order.
func (d Die) faces() ([]face, error) {
	faces := make([]face, len(d.Faces))
	for i, number := range d.Faces {
		faces[i] = face{number, 1 / float64(len(d.Faces))}
	}
	faces = merged(faces)
	throws := 1.0
	for _, c := range d.Changes {
		var err error
		switch c.Kind {
		case RerollOnce:
			again := chanceOf(faces, c.On)
			for i, f := range faces {
				faces[i].chance = f.chance * (again + float64(1-c.On.Of(f.number)))
			}
		case RerollAlways:
			faces, err = standing(faces, c.On, &throws)
		case Compound:
			faces, err = compounded(faces, c)
		case RaiseTo, LowerTo:
			for i, f := range faces {
				faces[i].number = c.clamp(f.number)
			}
			faces = merged(faces)
		case Explode: // each extra die shows the same faces
		}
		if err != nil {
			return nil, err
		}
	}
	return faces, nil
}

func (c Change) clamp(number int) int {
	if c.Kind == RaiseTo {
		return max(number, c.N)
	}
	return min(number, c.N)
}

// merged joins neighbours that show the same number.
func merged(faces []face) []face {
	kept := faces[:0]
	for _, f := range faces {
		if last := len(kept) - 1; last >= 0 && kept[last].number == f.number {
			kept[last].chance += f.chance
		} else {
			kept = append(kept, f)
		}
	}
	return kept
}

func chanceOf(faces []face, t Test) float64 {
	chance := 0.0
	for _, f := range faces {
		if t.Matches(f.number) {
			chance += f.chance
		}
	}
	return chance
}

func matching(faces []face, t Test) []face {
	return slices.DeleteFunc(slices.Clone(faces), func(f face) bool { return !t.Matches(f.number) })
}

// standing returns the faces that end a re-roll, and counts the throws it takes.
func standing(faces []face, again Test, throws *float64) ([]face, error) {
	faces = slices.DeleteFunc(faces, func(f face) bool { return again.Matches(f.number) })
	if len(faces) == 0 {
		return nil, errors.New("this never ends, as every face is re-rolled; leave a face that stands, or write ro to re-roll once")
	}
	stands := 0.0
	for _, f := range faces {
		stands += f.chance
	}
	if *throws /= stands; *throws > maxThrows {
		return nil, fmt.Errorf("this hardly ever ends: a die takes more than %s throws to stand; re-roll fewer faces", grouped(maxThrows))
	}
	for i := range faces {
		faces[i].chance /= stands
	}
	return faces, nil
}

func compounded(faces []face, c Change) ([]face, error) {
	totals, work := faces, 0
	for range c.N {
		sums := map[int]float64{}
		for _, f := range faces {
			if !c.On.Matches(f.number) {
				sums[f.number] += f.chance
				continue
			}
			if work += len(totals); work > maxCompoundWork {
				return nil, errCompoundTooWide
			}
			for _, rest := range totals {
				sums[f.number+rest.number] += f.chance * rest.chance
			}
		}
		totals = make([]face, 0, len(sums))
		for _, number := range slices.Sorted(maps.Keys(sums)) {
			totals = append(totals, face{number, sums[number]})
		}
		if work += len(faces); work > maxCompoundWork {
			return nil, errCompoundTooWide
		}
	}
	return totals, nil
}

// defaultDepth returns the first depth that a die reaches with a chance under
// one in a billion, if each roll explodes with the given chance.
func defaultDepth(chance float64) int {
	// The slack puts a d10, whose ninth step is exactly one in a billion, at ten.
	const slack = 1e-9
	return int(min(math.Log(unlikely)/math.Log(chance)+slack, maxDice)) + 1
}

// shown lists the numbers that the dice of a pool can show, in rising order.
func (p *Pool) shown() ([]int, error) {
	var numbers []int
	for _, g := range p.Groups {
		faces, err := g.Die.faces()
		if err != nil {
			return nil, err
		}
		for _, f := range faces {
			numbers = append(numbers, f.number)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}
