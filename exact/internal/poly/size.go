package poly

import (
	"math"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A Size bounds a polynomial, closely enough to price work on it.
type Size struct {
	Terms float64
	Edges float64 // places where the weight changes, going along the lattice
	Range float64 // from the lowest outcome to the highest
	Step  int
	Bits  float64 // of the total
}

// Sized returns the size of a polynomial about which no more is known.
func Sized(terms, span float64, step int, bits float64) Size {
	s := Size{Range: span, Step: step, Bits: bits}
	if span == 0 {
		s.Step = 0
	}
	s.Terms = max(1, min(terms, s.Places()))
	s.Edges = min(2*s.Terms, s.Places()+1)
	return s
}

// Size measures p.
func (p Poly) Size() Size {
	if p.Len() == 0 {
		return Sized(1, 0, 0, 0)
	}
	step, edges := p.Step(), 0.0
	p.eachEdge(step, func(int, weight.Nat, weight.Nat) { edges++ })
	return Size{float64(p.Len()), edges, float64(p.Max() - p.Min()), step, p.Weights.Bits()}
}

// Places returns how many numbers the lattice has.
func (s Size) Places() float64 { return math.Floor(s.Range/float64(max(1, s.Step))) + 1 }

// Words returns the width of a weight.
func (s Size) Words() float64 { return cost.Words(s.Bits) }

// Bytes returns the memory of the polynomial.
func (s Size) Bytes() float64 { return cost.Table(s.Terms, 1, s.Bits) }

// Pass returns the cost of making the polynomial with a little work for each term.
func (s Size) Pass() cost.Cost {
	return cost.Cost{Work: cost.Call + s.Terms*(6+2*cost.Pass(s.Words())), Bytes: 2 * s.Bytes()}
}

// Power returns the size of the nth power.
func (s Size) Power(n float64) Size {
	if n == 1 {
		return s
	}
	return Sized(cost.Multisets(n, s.Terms), n*s.Range, s.Step, n*s.Bits)
}

// Times returns the size of a product.
func (s Size) Times(t Size) Size {
	return Sized(min(s.Terms*t.Terms, cost.Endless), s.Range+t.Range, weight.GCD(s.Step, t.Step), s.Bits+t.Bits)
}

// AddWork returns the work of [Sum.Add] with a factor of so many bits, into a
// sum of the given size.
func (s Size) AddWork(bits float64, into Size) float64 {
	each := termWork(s.Words(), cost.Words(bits))
	if !fills(into.Terms, into.Places()) {
		each += cost.Lookup(into.Terms, 1)
	}
	return s.Terms * each
}
