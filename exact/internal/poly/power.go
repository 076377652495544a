package poly

import (
	"math"
	"math/bits"

	"github.com/vantage-dice/vantage/exact/internal/cost"
)

// A Power is Base to the power N: the sum of N independent values.
type Power struct {
	Base Poly
	N    int
}

// A PowerSize bounds a [Power].
type PowerSize struct {
	Base Size
	N    float64
}

// Pow returns pⁿ.
func (p Poly) Pow(m *cost.Meter, n int) Poly { return Product(m, []Power{{p, n}}) }

// Product multiplies the powers together.
func Product(m *cost.Meter, powers []Power) Poly {
	if len(powers) == 1 && powers[0].N == 1 {
		return powers[0].Base
	}
	sizes := make([]PowerSize, len(powers))
	for i, p := range powers {
		if p.N > 0 && p.Base.Len() == 0 {
			return p.Base
		}
		sizes[i] = PowerSize{p.Base.Size(), float64(p.N)}
	}
	var parts []Poly
	for _, b := range batches(sizes) {
		if !b.recurs {
			parts = append(parts, powers[b.members[0]].multiplyOut(m, b.size))
			continue
		}
		r := newRecurrence()
		for _, i := range b.members {
			r.include(powers[i], sizes[i].Base)
		}
		parts = append(parts, r.run(m, b.size))
	}
	if len(parts) == 0 {
		return Unit()
	}
	return inHalves(parts, func(p, q Poly) Poly { return p.Times(m, q) })
}

// ProductCost returns the size and cost of a [Product].
func ProductCost(powers []PowerSize) (Size, cost.Cost) {
	var parts []Size
	var total cost.Cost
	for _, b := range batches(powers) {
		parts = append(parts, b.size)
		if b.recurs {
			total = total.Then(recurrenceCost(b.size, b.terms))
		} else {
			total = total.Then(powers[b.members[0]].multiplyOutCost())
		}
	}
	if len(parts) == 0 {
		return Sized(1, 0, 0, 0), total
	}
	size := inHalves(parts, func(p, q Size) Size {
		total = total.Then(TimesCost(p, q))
		return p.Times(q)
	})
	return size, total
}

// inHalves multiplies parts of like size, so that few products are large.
func inHalves[T any](parts []T, times func(T, T) T) T {
	if len(parts) == 1 {
		return parts[0]
	}
	return times(inHalves(parts[:len(parts)/2], times), inHalves(parts[len(parts)/2:], times))
}

// A batch is some powers that one recurrence yields together, or a single
// power that has to be multiplied out.
type batch struct {
	members []int
	size    Size
	recurs  bool
	terms   float64 // of the recurrence
	span    float64 // of its exponents
	bits    float64 // of the sum of its coefficients
	count   float64 // the sum of the powers
}

// mostTerms is where a transform becomes cheaper than a recurrence.
const mostTerms = 400

func batches(powers []PowerSize) []batch {
	var all []batch
	open := -1
	for i, p := range powers {
		if p.N == 0 {
			continue
		}
		alone := batch{members: []int{i}, size: p.Base.Power(p.N), terms: p.Base.Terms, span: p.Base.Range, bits: p.Base.Bits, count: p.N}
		if p.Base.byEdges() {
			alone.terms, alone.span, alone.bits = 2*p.Base.Edges, p.Base.Range+2*float64(p.Base.Step), p.Base.Bits+2
		}
		// A recurrence visits every sum of one more die, which on a sparse lattice is far more.
		visits := p.Base.Power(p.N + 1).Terms
		alone.recurs = p.N > 1 && p.Base.Terms > 1 && alone.feasible() && visits <= 4*alone.size.Terms
		if alone.recurs && open >= 0 {
			if both := all[open].with(alone); both.feasible() && fills(both.size.Terms, both.size.Places()) {
				all[open] = both
				continue
			}
		}
		if all = append(all, alone); alone.recurs {
			open = len(all) - 1
		}
	}
	return all
}

func (b batch) with(c batch) batch {
	both := batch{append(b.members, c.members...), b.size.Times(c.size), true, 0, b.span + c.span, b.bits + c.bits, b.count + c.count}
	both.terms = min(b.terms*c.terms, both.span/float64(both.size.Step)+1)
	return both
}

// feasible reports whether the recurrence is short, and its factors fit a word.
// A factor is at most the sum of the coefficients times a few times the range.
func (b batch) feasible() bool {
	reach := (b.size.Range + (2*b.count+1)*b.span) / float64(max(1, b.size.Step))
	return b.terms <= mostTerms && b.bits+math.Log2(reach+1) < 61
}

// byEdges reports whether (1-x)·p is so much shorter than p that it pays to
// carry the factor 1-x along.
func (s Size) byEdges() bool { return 2*s.Edges < s.Terms }

// squares reports whether a power is best made by repeated squaring. On a
// sparse lattice a square has too many pairs, and one die at a time is cheaper.
func squares(power Size) bool { return fills(power.Terms, power.Places()) }

func (p Power) multiplyOut(m *cost.Meter, size Size) Poly {
	result := p.Base
	if !squares(size) {
		for range p.N - 1 {
			result = result.Times(m, p.Base)
		}
		return result
	}
	for bit := bits.Len(uint(p.N)) - 2; bit >= 0; bit-- {
		if result = result.Times(m, result); p.N>>bit&1 == 1 {
			result = result.Times(m, p.Base)
		}
	}
	return result
}

func (p PowerSize) multiplyOutCost() (total cost.Cost) {
	if !squares(p.Base.Power(p.N)) {
		return EachPower(p.N-1, func(n float64) cost.Cost { return TimesCost(p.Base.Power(n), p.Base) })
	}
	for n := int(p.N); n > 1; n /= 2 {
		half := p.Base.Power(float64(n / 2))
		if total = total.Then(TimesCost(half, half)); n%2 == 1 {
			total = total.Then(TimesCost(half.Times(half), p.Base))
		}
	}
	return total
}

// EachPower returns about the sum of the costs at 1, 2 and so on up to n, from
// a few samples of them.
func EachPower(n float64, at func(float64) cost.Cost) (total cost.Cost) {
	samples := min(n, 6)
	for i := range int(samples) {
		total = total.Then(at(math.Ceil(n * (float64(i) + 0.5) / samples)).Times(n / samples))
	}
	if n > samples {
		total.Bytes = at(n).Bytes
	}
	return total
}
