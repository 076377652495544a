package poly

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A recurrence yields a product of powers f = ∏Pᵢ^nᵢ one term at a time, each
// from a few earlier ones. With R = ∏Pᵢ and T = R·Σ nᵢ·x·Pᵢ′/Pᵢ, the derivative
// of f gives R·x·f′ = T·f, and so
//
//	k·R₀·f[k] = Σ (Tⱼ + j·Rⱼ - k·Rⱼ)·f[k-j], over j > 0.
//
// For one power that is J. C. P. Miller's formula (Knuth, The Art of Computer
// Programming, 4.7). A power may be negative, so a die of s equal faces enters
// as (1-x^s)ⁿ·(1-x)⁻ⁿ, and a d100 costs no more for each term than a d6.
type recurrence struct {
	powers    []Power
	factors   []factor
	step      int
	symmetric bool
}

// A factor is a short polynomial that starts at x⁰, to a power.
type factor struct {
	terms []term
	n     int
}

type term struct{ at, times int }

func newRecurrence() *recurrence { return &recurrence{symmetric: true} }

func (r *recurrence) include(p Power, size Size) {
	base := p.Base
	r.powers, r.step = append(r.powers, p), weight.GCD(r.step, size.Step)
	for i, j := 0, base.Len()-1; i <= j && r.symmetric; i, j = i+1, j-1 {
		r.symmetric = base.Weights.Words[i] == base.Weights.Words[j] && base.Outcomes[i]-base.Min() == base.Max()-base.Outcomes[j]
	}
	if !size.byEdges() {
		terms := make([]term, base.Len())
		for i, outcome := range base.Outcomes {
			terms[i] = term{outcome - base.Min(), int(base.Weights.Words[i])}
		}
		r.raise(terms, p.N)
		return
	}
	terms := make([]term, 0, int(size.Edges))
	base.eachEdge(size.Step, func(outcome int, before, after weight.Nat) {
		terms = append(terms, term{outcome - base.Min(), small(after) - small(before)})
	})
	r.raise(terms, p.N)
	r.raise([]term{{0, 1}, {size.Step, -1}}, -p.N)
}

func small(x weight.Nat) int {
	if len(x) == 0 {
		return 0
	}
	return int(x[0])
}

func (r *recurrence) raise(terms []term, n int) {
	for i, f := range r.factors {
		if slices.Equal(f.terms, terms) {
			r.factors[i].n += n
			return
		}
	}
	r.factors = append(r.factors, factor{terms, n})
}

// A rule is one term of the recurrence: (fixed - k·falling)·f[k-back].
type rule struct {
	back, fixed, falling int
	next                 int // the first known term of f that it has yet to use
}

// rules returns R₀ and the terms of the sum, with exponents counted in steps.
func (r *recurrence) rules() (first int, rules []rule) {
	rules = []rule{{falling: 1}} // fixed holds T for now
	for _, f := range r.factors {
		product := make([]rule, 0, len(rules)*len(f.terms))
		for _, a := range rules {
			for _, b := range f.terms {
				at := b.at / r.step
				product = append(product, rule{back: a.back + at, fixed: (a.fixed + a.falling*f.n*at) * b.times, falling: a.falling * b.times})
			}
		}
		slices.SortFunc(product, func(a, b rule) int { return cmp.Compare(a.back, b.back) })
		rules = product[:1]
		for _, a := range product[1:] {
			if last := &rules[len(rules)-1]; last.back == a.back {
				last.fixed, last.falling = last.fixed+a.fixed, last.falling+a.falling
			} else {
				rules = append(rules, a)
			}
		}
	}
	for i, a := range rules {
		rules[i].fixed += a.back * a.falling
	}
	return rules[0].falling, slices.DeleteFunc(rules[1:], func(a rule) bool { return a.fixed == 0 && a.falling == 0 })
}

// run returns the product, whose size is as given.
func (r *recurrence) run(m *cost.Meter, size Size) Poly {
	low, top, total, lowest := 0, 0, weight.One, weight.One
	for _, p := range r.powers {
		low, top = low+p.N*p.Base.Min(), top+p.N*((p.Base.Max()-p.Base.Min())/r.step)
		total = weight.Times(total, weight.Power(m, p.Base.Total(), p.N))
		if w := p.Base.Weights.Words[0]; w > 1 {
			lowest = weight.Times(lowest, weight.Power(m, big.NewInt(int64(w)), p.N))
		}
	}
	room := int(size.Terms)
	if room > 1<<20 { // then it is a loose bound
		room = 1 << 10
	}
	f := Poly{make([]int, 1, room), weight.Make(m, room, total)}
	f.Weights.Words = f.Weights.Words[:f.Weights.Width]
	copy(f.Weights.Words, lowest.Bits())
	if r.symmetric {
		r.extend(m, &f, top/2)
		f.mirror(m, top)
	} else {
		r.extend(m, &f, top)
	}
	for i, k := range f.Outcomes {
		f.Outcomes[i] = low + k*r.step
	}
	return f
}

// extend adds the terms of f up to x^top. It visits only the exponents that a
// rule reaches from a known term, so gaps cost nothing.
func (r *recurrence) extend(m *cost.Meter, f *Poly, top int) {
	first, rules := r.rules()
	sum := make(weight.Nat, f.Weights.Width+1)
	each := visitWork(float64(len(rules)), float64(f.Weights.Width))
	for {
		m.Spend(each)
		k := math.MaxInt
		for _, a := range rules {
			if a.next < len(f.Outcomes) {
				k = min(k, f.Outcomes[a.next]+a.back)
			}
		}
		if k > top {
			return
		}
		clear(sum)
		for i := range rules {
			a := &rules[i]
			if a.next == len(f.Outcomes) || f.Outcomes[a.next]+a.back != k {
				continue
			}
			if times := a.fixed - k*a.falling; times >= 0 {
				sum.AddTimes(f.Weights.Slot(a.next), uint(times))
			} else {
				sum.SubTimes(f.Weights.Slot(a.next), uint(-times))
			}
			a.next++
		}
		if w := sum.Trim(); len(w) > 0 {
			w.DivideExactly(uint(k * first))
			copy(f.Weights.Grow(m), w)
			f.Outcomes = append(f.Outcomes, k)
		}
	}
}

// mirror completes a symmetric polynomial of the given degree from its lower half.
func (p *Poly) mirror(m *cost.Meter, top int) {
	for i := p.Len() - 1; i >= 0; i-- {
		if k := p.Outcomes[i]; 2*k < top {
			m.Spend(cost.Pass(float64(p.Weights.Width)))
			w := p.Weights.Grow(m)
			copy(w, p.Weights.Slot(i))
			p.Outcomes = append(p.Outcomes, top-k)
		}
	}
}

func visitWork(rules, words float64) float64 { return 20 + 2.5*words + rules*cost.Pass(words) }

func recurrenceCost(product Size, terms float64) cost.Cost {
	visits := min(2*product.Terms, product.Places())
	return cost.Cost{Work: 3*cost.Call + visits*visitWork(terms-1, product.Words()), Bytes: 2 * product.Bytes()}
}
