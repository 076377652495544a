// Package poly holds the distribution of one value as a polynomial, with a term
// weight·x^outcome for each outcome. The sum of independent values is then a
// product, and the sum of n like dice is a power.
//
// Each costly function has a twin on [Size], which says what it would cost.
package poly

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/joint"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A Poly gives a positive weight to each of some rising outcomes. It may have
// none. It is not changed once built, so polynomials share their parts freely.
type Poly struct {
	Outcomes []int
	Weights  weight.List
}

// Term returns w·x^outcome.
func Term(outcome int, w *big.Int) Poly {
	if w.Sign() == 0 {
		return Poly{Weights: weight.Single(w)}
	}
	return Poly{[]int{outcome}, weight.Single(w)}
}

// Unit returns the polynomial 1: a certain 0.
func Unit() Poly { return Term(0, weight.One) }

// Counting returns the polynomial of equally likely faces, which rise and may repeat.
func Counting(m *cost.Meter, faces []int) Poly {
	p := Poly{make([]int, 0, len(faces)), weight.Make(m, len(faces), big.NewInt(int64(len(faces))))}
	m.Spend(cost.Call + 3*float64(len(faces)))
	for i, face := range faces {
		if i == 0 || face != faces[i-1] {
			p.Outcomes = append(p.Outcomes, face)
		}
		p.Weights.Words[p.Len()-1]++
	}
	p.Weights.Words = p.Weights.Words[:p.Len()]
	return p
}

// FromTable returns the polynomial of a table of one column, less any rows of no weight.
func FromTable(m *cost.Meter, t joint.Table) Poly {
	order := make([]int, 0, t.Len())
	for i := range t.Len() {
		if len(t.Weights.At(i)) > 0 {
			order = append(order, i)
		}
	}
	if len(order) == t.Len() && slices.IsSorted(t.Cells) {
		return Poly{t.Cells, t.Weights}
	}
	compare := cost.Lookup(float64(t.Len()), 0) / 4
	slices.SortFunc(order, func(i, j int) int {
		m.Spend(compare)
		return cmp.Compare(t.Cells[i], t.Cells[j])
	})
	p := Poly{order, weight.Make(m, len(order), t.Weights.Total)}
	for to, from := range order {
		p.Outcomes[to] = t.Cells[from]
		copy(p.Weights.Slot(to), t.Weights.Slot(from))
	}
	return p
}

// Table returns p as a table of one column.
func (p Poly) Table() joint.Table {
	return joint.Table{Rows: joint.Rows{Columns: 1, Cells: p.Outcomes}, Weights: p.Weights}
}

// Len returns the number of terms.
func (p Poly) Len() int { return len(p.Outcomes) }

// Total returns the sum of the weights.
func (p Poly) Total() *big.Int { return p.Weights.Total }

// Min returns the lowest outcome.
func (p Poly) Min() int { return p.Outcomes[0] }

// Max returns the highest outcome.
func (p Poly) Max() int { return p.Outcomes[p.Len()-1] }

// Step returns the largest number that divides every gap between outcomes, or 0
// if there are no gaps.
func (p Poly) Step() int {
	step := 0
	for i := 1; i < p.Len() && step != 1; i++ {
		if gap := p.Outcomes[i] - p.Outcomes[i-1]; gap != step {
			step = weight.GCD(gap, step)
		}
	}
	return step
}

// Uniform reports whether the outcomes are evenly spaced and each weighs 1.
func (p Poly) Uniform() bool {
	return p.Total().IsInt64() && p.Total().Int64() == int64(p.Len()) && p.Max()-p.Min() == (p.Len()-1)*p.Step()
}

// Reduced returns p with the weights' common factor taken out.
func (p Poly) Reduced(m *cost.Meter) Poly { return Poly{p.Outcomes, p.Weights.Reduced(m)} }

// Scaled returns k·p.
func (p Poly) Scaled(m *cost.Meter, k *big.Int) Poly {
	if k.Sign() == 0 {
		return Term(0, k)
	}
	return Poly{p.Outcomes, p.Weights.Scaled(m, k)}
}

// Map returns the distribution of f(outcome).
func (p Poly) Map(m *cost.Meter, f func(int) int) Poly {
	m.Spend(cost.Call + 5*float64(p.Len()))
	mapped, rising := make([]int, p.Len()), true
	for i, outcome := range p.Outcomes {
		mapped[i] = f(outcome)
		rising = rising && (i == 0 || mapped[i] > mapped[i-1])
	}
	if rising {
		return Poly{mapped, p.Weights}
	}
	sum := NewSum(m, p.Total(), Lattice{slices.Min(mapped), slices.Max(mapped), 1}, float64(p.Len()))
	for i, outcome := range mapped {
		m.Spend(cost.Pass(float64(p.Weights.Width)))
		sum.Slot(outcome).Add(p.Weights.Slot(i))
	}
	return sum.Poly()
}

// Negated returns the distribution of minus the outcome.
func (p Poly) Negated(m *cost.Meter) Poly { return p.Map(m, func(n int) int { return -n }) }

// Where returns the terms whose outcomes pass the test.
func (p Poly) Where(m *cost.Meter, test func(int) bool) Poly {
	m.Spend(cost.Call + 2*float64(p.Len())*cost.Pass(float64(p.Weights.Width)))
	total, kept := make(weight.Nat, p.Weights.Width), make([]int, 0, p.Len())
	for i, outcome := range p.Outcomes {
		if test(outcome) {
			kept = append(kept, i)
			total.Add(p.Weights.Slot(i))
		}
	}
	part := Poly{kept, weight.Make(m, len(kept), new(big.Int).SetBits(total))}
	for to, from := range kept {
		part.Outcomes[to] = p.Outcomes[from]
		copy(part.Weights.Slot(to), p.Weights.At(from))
	}
	return part
}

// Split returns the terms whose outcomes pass the test, and the others.
func (p Poly) Split(m *cost.Meter, test func(int) bool) (pass, fail Poly) {
	return p.Where(m, test), p.Where(m, func(n int) bool { return !test(n) })
}

// Equal reports whether p and q have the same terms.
func (p Poly) Equal(q Poly) bool {
	return slices.Equal(p.Outcomes, q.Outcomes) && slices.Equal(p.Weights.Words, q.Weights.Words)
}
