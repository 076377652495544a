package poly

import (
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A method is a way to multiply two polynomials.
type method int

const (
	byPairs      method = iota // every term by every term
	byLeftEdges                // see timesEdges
	byRightEdges               //
	byTransform                // as two long numbers
	fewPairs     = 48          // not worth choosing for
)

// Times returns p·q: the distribution of the sum of two independent values.
func (p Poly) Times(m *cost.Meter, q Poly) Poly {
	total := weight.Times(p.Total(), q.Total())
	if total.Sign() == 0 {
		return Term(0, total)
	}
	if p.Len() > q.Len() {
		p, q = q, p
	}
	if p.Len() == 1 {
		return q.Scaled(m, p.Total()).Map(m, func(n int) int { return n + p.Min() })
	}
	how, on := byPairs, p.Lattice().Plus(q.Lattice())
	if p.Len()*q.Len() > fewPairs {
		how, _ = cheapest(p.Size(), q.Size())
	}
	switch how {
	case byLeftEdges:
		return q.timesEdges(m, p, on, total)
	case byRightEdges:
		return p.timesEdges(m, q, on, total)
	case byTransform:
		return Compact(m, on, weight.Convolve(m, p.spread(m, on.Step), q.spread(m, on.Step), total))
	}
	sum := NewSum(m, total, on, float64(p.Len())*float64(q.Len()))
	for i, outcome := range p.Outcomes {
		sum.Add(q, p.Weights.At(i), outcome)
	}
	return sum.Poly()
}

// TimesCost returns the cost of [Poly.Times].
func TimesCost(p, q Size) cost.Cost {
	_, c := cheapest(p, q)
	return c
}

func cheapest(p, q Size) (method, cost.Cost) {
	product := p.Times(q)
	dense := cost.Table(product.Places(), 1, product.Bits)
	how, best := byPairs, product.Pass()
	best.Work += p.Terms * q.AddWork(p.Bits, product)
	if !fills(p.Terms*q.Terms, product.Places()) {
		return how, best
	}
	best.Bytes = 2 * dense
	sweep := cost.Call + product.Places()*(6+2*cost.Pass(product.Words()))
	each := termWork(p.Words(), q.Words())
	transform := weight.ConvolveCost(product.Places(), product.Bits)
	for other, c := range [...]cost.Cost{
		byLeftEdges:  {Work: sweep + p.Edges*(q.Terms*each+50), Bytes: 2 * dense},
		byRightEdges: {Work: sweep + q.Edges*(p.Terms*each+50), Bytes: 2 * dense},
		byTransform:  {Work: sweep + transform.Work, Bytes: 3*dense + transform.Bytes},
	} {
		if method(other) != byPairs && c.Work < best.Work {
			how, best = method(other), c
		}
	}
	return how, best
}

// eachEdge tells f each outcome whose weight differs from that one step lower.
func (p Poly) eachEdge(step int, f func(outcome int, before, after weight.Nat)) {
	step = max(step, 1)
	var last weight.Nat
	for i, outcome := range p.Outcomes {
		if i > 0 && outcome != p.Outcomes[i-1]+step {
			f(p.Outcomes[i-1]+step, last, nil)
			last = nil
		}
		w := p.Weights.At(i)
		if !slices.Equal(w, last) {
			f(outcome, last, w)
		}
		last = w
	}
	f(p.Max()+step, last, nil)
}

// timesEdges multiplies by (1-x)·q, which has a term only where q's weight
// changes, and then divides by 1-x with running sums. A plain die has two
// edges, however many faces it has.
func (p Poly) timesEdges(m *cost.Meter, q Poly, on Lattice, total *big.Int) Poly {
	step := q.Step()
	sum := &Sum{meter: m, lattice: on, dense: weight.Make(m, on.Len(), total)}
	var a, b, change big.Int
	q.eachEdge(step, func(outcome int, before, after weight.Nat) {
		within, _ := slices.BinarySearch(p.Outcomes, on.Max-outcome+1)
		part := Poly{p.Outcomes[:within], p.Weights}
		if change.Sub(after.View(&a), before.View(&b)).Sign() > 0 {
			sum.Add(part, change.Bits(), outcome)
		} else {
			sum.Sub(part, change.Bits(), outcome)
		}
	})
	sum.dense.Accumulate(m, step/on.Step)
	return sum.Poly()
}

// spread returns a weight for every step from the lowest outcome to the highest.
func (p Poly) spread(m *cost.Meter, step int) weight.List {
	n := Lattice{p.Min(), p.Max(), step}.Len()
	if n == p.Len() {
		return p.Weights
	}
	spread := weight.Make(m, n, p.Total())
	for i, outcome := range p.Outcomes {
		copy(spread.Slot((outcome-p.Min())/step), p.Weights.Slot(i))
	}
	return spread
}
