package pool

import (
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/poly"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A Reading scores the dice of ranks From up to but not including To, where
// rank 0 is the lowest face.
type Reading struct {
	From, To int
	Score    Score
}

// A ranking is a pool whose faces are numbered 0, 1, 2 and so on in order.
// Neighbours that all readings score alike share one number.
type ranking struct {
	groups  []poly.Power
	windows []window
	dice    int
	faces   int
}

// A window is all the readings of the same ranks.
type window struct {
	from, to int
	scores   []int // by face
}

// Ranked returns the distribution of the sum of the readings of a pool. Its
// total is the product of the totals of all the dice.
func Ranked(m *cost.Meter, groups []poly.Power, readings []Reading) poly.Poly {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g poly.Power) bool { return g.N == 0 })
	if i := slices.IndexFunc(groups, func(g poly.Power) bool { return g.Base.Len() == 0 }); i >= 0 {
		return groups[i].Base
	}
	r := rank(m, groups, readings)
	if len(r.windows) == 0 {
		return poly.Term(0, r.total(m))
	}
	switch w := r.windows[0]; {
	case len(r.windows) > 1:
		return r.sweep(m)
	case w.from > 0 && w.to < r.dice:
		if len(r.groups) == 1 && trims(float64(r.dice), float64(w.from), float64(w.to)) {
			return r.trimmed(m)
		}
		return r.sweep(m)
	case w.from == 0 && w.to == r.dice:
		for i, g := range r.groups {
			r.groups[i].Base = g.Base.Map(m, w.score)
		}
		return poly.Product(m, r.groups)
	case w.from == 0:
		r.flip(m)
	}
	return r.keepTop(m, r.faces)
}

func (w window) score(face int) int { return w.scores[face] }

func rank(m *cost.Meter, groups []poly.Power, readings []Reading) *ranking {
	r := &ranking{groups: groups}
	var faces []int
	for _, g := range groups {
		r.dice, faces = r.dice+g.N, append(faces, g.Base.Outcomes...)
	}
	m.Spend(cost.Call + float64(len(faces))*float64(20+10*len(readings)))
	slices.Sort(faces)
	faces = slices.Compact(faces)
	for _, reading := range readings {
		r.read(reading, faces)
	}
	numbers := r.joinAlike(len(faces))
	for i, g := range groups {
		r.groups[i].Base = g.Base.Map(m, func(face int) int {
			at, _ := slices.BinarySearch(faces, face)
			return numbers[at]
		})
	}
	return r
}

func (r *ranking) read(reading Reading, faces []int) {
	if reading.From == reading.To {
		return
	}
	at := slices.IndexFunc(r.windows, func(w window) bool { return w.from == reading.From && w.to == reading.To })
	if at < 0 {
		at, r.windows = len(r.windows), append(r.windows, window{reading.From, reading.To, make([]int, len(faces))})
	}
	for i, face := range faces {
		r.windows[at].scores[i] += reading.Score.of(face)
	}
}

// joinAlike numbers the faces, and returns the number of each.
func (r *ranking) joinAlike(faces int) []int {
	numbers := make([]int, faces)
	for i := range faces {
		if i == 0 || slices.ContainsFunc(r.windows, func(w window) bool { return w.scores[i] != w.scores[r.faces-1] }) {
			for _, w := range r.windows {
				w.scores[r.faces] = w.scores[i]
			}
			r.faces++
		}
		numbers[i] = r.faces - 1
	}
	for i, w := range r.windows {
		r.windows[i].scores = w.scores[:r.faces]
	}
	return numbers
}

// flip reverses the order of the faces and ranks.
func (r *ranking) flip(m *cost.Meter) {
	for i, g := range r.groups {
		r.groups[i].Base = g.Base.Map(m, func(face int) int { return r.faces - 1 - face })
	}
	for i, w := range r.windows {
		slices.Reverse(w.scores)
		r.windows[i] = window{r.dice - w.to, r.dice - w.from, w.scores}
	}
}

// reach returns how many of the lowest dice take in all that are read.
func (r *ranking) reach() int {
	reach := 0
	for _, w := range r.windows {
		reach = max(reach, w.to)
	}
	return reach
}

// firstRank returns the lowest rank that is read.
func (r *ranking) firstRank() int {
	first := r.dice
	for _, w := range r.windows {
		first = min(first, w.from)
	}
	return first
}

func (r *ranking) total(m *cost.Meter) *big.Int {
	total := weight.One
	for _, g := range r.groups {
		total = weight.Times(total, weight.Power(m, g.Base.Total(), g.N))
	}
	return total
}

// A tally gives the weight of a die's faces below any face.
type tally struct {
	faces   []int
	running weight.List
}

func (r *ranking) tallies(m *cost.Meter) []tally {
	tallies := make([]tally, len(r.groups))
	for i, g := range r.groups {
		running := weight.Make(m, g.Base.Len()+1, g.Base.Total())
		copy(running.Words[running.Width:], g.Base.Weights.Words)
		running.Accumulate(m, 1)
		tallies[i] = tally{g.Base.Outcomes, running}
	}
	return tallies
}

// below returns the weight, to read.
func (t tally) below(face int) *big.Int {
	n, _ := slices.BinarySearch(t.faces, face)
	return t.running.Int(n)
}
