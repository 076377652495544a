package poly

import (
	"math/big"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/joint"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A Lattice is the numbers from Min to Max, Step apart. A Step of 0 stands for one number.
type Lattice struct{ Min, Max, Step int }

// Lattice returns the smallest lattice that holds the outcomes of p, which has some.
func (p Poly) Lattice() Lattice { return Lattice{p.Min(), p.Max(), p.Step()} }

// Len returns how many numbers the lattice has.
func (l Lattice) Len() int { return (l.Max-l.Min)/max(1, l.Step) + 1 }

// Plus returns a lattice that holds every sum of a number from each.
func (l Lattice) Plus(k Lattice) Lattice {
	return Lattice{l.Min + k.Min, l.Max + k.Max, weight.GCD(l.Step, k.Step)}
}

// Union returns a lattice that holds both.
func (l Lattice) Union(k Lattice) Lattice {
	return Lattice{min(l.Min, k.Min), max(l.Max, k.Max), weight.GCD(weight.GCD(l.Step, k.Step), l.Min-k.Min)}
}

// A Sum adds terms up to a polynomial. It gives every outcome of a lattice its
// place if the terms can fill that, and otherwise looks outcomes up.
type Sum struct {
	meter   *cost.Meter
	lattice Lattice
	dense   weight.List
	sparse  *joint.Builder
}

// NewSum returns an empty sum for at most so many terms on the lattice, whose
// weights will come to total.
func NewSum(m *cost.Meter, total *big.Int, on Lattice, terms float64) *Sum {
	m.Spend(cost.Call)
	on.Step = max(1, on.Step)
	if !fills(terms, float64(on.Len())) {
		return NewSparseSum(m, total)
	}
	return &Sum{meter: m, lattice: on, dense: weight.Make(m, on.Len(), total)}
}

// NewSparseSum returns an empty sum for terms that may fall anywhere.
func NewSparseSum(m *cost.Meter, total *big.Int) *Sum {
	return &Sum{meter: m, sparse: joint.NewBuilder(m, 1, total)}
}

// fills reports whether so many terms make good use of so many places.
// Very wide lattices are mostly gaps, however many terms land on them.
func fills(terms, places float64) bool { return places <= min(3*terms+32, 1<<23) }

// Slot returns the weight of an outcome, to add to before the next call.
func (s *Sum) Slot(outcome int) weight.Nat {
	if s.sparse != nil {
		s.meter.Spend(s.sparse.Lookup())
		return s.sparse.Slot([]int{outcome})
	}
	place := outcome - s.lattice.Min
	if s.lattice.Step > 1 {
		place /= s.lattice.Step
	}
	return s.dense.Slot(place)
}

// Add adds k·x^shift·p. The factor k is trimmed.
func (s *Sum) Add(p Poly, k weight.Nat, shift int) {
	s.spend(p, k)
	if s.dense.Width == 1 && s.lattice.Step == 1 && len(k) == 1 {
		words, shift := s.dense.Words, shift-s.lattice.Min
		for i, outcome := range p.Outcomes {
			words[outcome+shift] += p.Weights.Words[i] * k[0]
		}
		return
	}
	for i, outcome := range p.Outcomes {
		s.poll(i)
		s.Slot(outcome+shift).AddProduct(p.Weights.At(i), k)
	}
}

// Sub subtracts k·x^shift·p. The factor k is trimmed.
func (s *Sum) Sub(p Poly, k weight.Nat, shift int) {
	s.spend(p, k)
	for i, outcome := range p.Outcomes {
		s.poll(i)
		s.Slot(outcome+shift).SubProduct(p.Weights.At(i), k)
	}
}

func (s *Sum) spend(p Poly, k weight.Nat) {
	s.meter.Spend(float64(p.Len()) * termWork(float64(p.Weights.Width), float64(len(k))))
}

func (s *Sum) poll(i int) {
	if i%1024 == 1023 {
		s.meter.Poll()
	}
}

// termWork is the work of adding the product of two weights to a dense sum.
func termWork(a, b float64) float64 {
	if a+b <= 2 {
		return 4
	}
	return 6 + cost.Multiply(a, b)
}

// Poly returns the sum, which must not be added to again.
func (s *Sum) Poly() Poly {
	if s.sparse != nil {
		return FromTable(s.meter, s.sparse.Table())
	}
	return Compact(s.meter, s.lattice, s.dense)
}

// Compact returns the polynomial with a weight for each number of the lattice,
// less those that are zero. It takes the list for its own.
func Compact(m *cost.Meter, on Lattice, weights weight.List) Poly {
	n := weights.Len()
	m.Spend(5 * float64(n))
	p := Poly{make([]int, 0, n), weights}
	for i := range n {
		if len(weights.At(i)) == 0 {
			continue
		}
		if p.Len() < i {
			copy(weights.Slot(p.Len()), weights.Slot(i))
		}
		p.Outcomes = append(p.Outcomes, on.Min+i*on.Step)
	}
	p.Weights.Words = weights.Words[:p.Len()*weights.Width]
	return p
}

// Plus returns p+q.
func (p Poly) Plus(m *cost.Meter, q Poly) Poly {
	switch {
	case p.Len() == 0:
		return q
	case q.Len() == 0:
		return p
	}
	sum := NewSum(m, new(big.Int).Add(p.Total(), q.Total()), p.Lattice().Union(q.Lattice()), float64(p.Len()+q.Len()))
	sum.Add(p, weight.One.Bits(), 0)
	sum.Add(q, weight.One.Bits(), 0)
	return sum.Poly()
}
