package pool

import (
	"math/big"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/joint"
	"github.com/vantage-dice/vantage/exact/internal/poly"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A sweeper solves any windows of any pool. It goes through the faces from the
// lowest, and decides how many of each group's dice show each (Liu, "Icepool:
// Efficient Computation of Dice Pool Probabilities", 2022). A state is how many
// dice of each group are still unplaced, and holds the scores so far.
type sweeper struct {
	*ranking
	meter  *cost.Meter
	states joint.Index
	scores []poly.Poly // by state
	done   *poly.Sum
	reach  int
	totals []tally
}

func (r *ranking) sweep(m *cost.Meter) poly.Poly {
	if r.reach() > r.dice-r.firstRank() {
		r.flip(m) // so that a state is done sooner
	}
	s := sweeper{ranking: r, meter: m, states: joint.NewIndex(len(r.groups)), scores: []poly.Poly{poly.Unit()}, reach: r.reach(), totals: r.tallies(m)}
	s.done = poly.NewSum(m, r.total(m), r.lattice(), cost.Multisets(float64(r.dice), float64(r.faces))/float64(len(r.windows)))
	unplaced := make([]int, len(r.groups))
	for i, g := range r.groups {
		unplaced[i] = g.N
	}
	s.states.Find(m, unplaced)
	for face := range r.faces {
		for g := range r.groups {
			s.place(face, g)
		}
	}
	return s.done.Poly()
}

// lattice holds every sum of the windows.
func (r *ranking) lattice() (all poly.Lattice) {
	for _, w := range r.windows {
		one, k := scoreLattice(w.scores), w.to-w.from
		all = all.Plus(poly.Lattice{Min: k * one.Min, Max: k * one.Max, Step: one.Step})
	}
	return all
}

// A move takes some scores to another state.
type move struct {
	scores poly.Poly
	ways   *big.Int
	gain   int
}

// place decides how many dice of group g show the face.
func (s *sweeper) place(face, g int) {
	m := s.meter
	m.Spend(cost.Call)
	w := new(big.Int).Sub(s.totals[g].below(face+1), s.totals[g].below(face))
	if w.Sign() == 0 {
		return
	}
	later := s.later(face, g)
	next, row := joint.NewIndex(len(s.groups)), make([]int, len(s.groups))
	var moves [][]move
	for state, scores := range s.scores {
		placed := s.dice
		for i, n := range s.states.Row(state) {
			row[i], placed = n, placed-n
		}
		// ways is C(n,c)·wᶜ, and ending is the weight of the throws that no move has taken yet.
		n, ways := row[g], weight.One
		ending := weight.Power(m, new(big.Int).Add(w, later[g]), n)
		for c := 0; c <= n && placed+c < s.reach; c++ {
			m.Spend(moveWork(float64(weight.WidthOf(ending))))
			if onward := weight.Power(m, later[g], n-c); onward.Sign() > 0 {
				ending = new(big.Int).Sub(ending, weight.Times(ways, onward))
				row[g] = n - c
				to, added := next.Find(m, row)
				if added {
					moves = append(moves, nil)
				}
				moves[to] = append(moves[to], move{scores, ways, s.gain(face, placed, placed+c)})
			}
			ways = new(big.Int).Mul(ways, w)
			ways.Quo(ways.Mul(ways, big.NewInt(int64(n-c))), big.NewInt(int64(c+1)))
		}
		s.finish(move{scores, ending, s.gain(face, placed, s.reach)}, row, later, g)
	}
	s.states, s.scores = next, make([]poly.Poly, len(moves))
	held := 0.0
	for state, into := range moves {
		s.scores[state] = gather(m, into)
		held += s.scores[state].Weights.Bytes() + 100*float64(len(into))
		m.Fit(held)
	}
}

func moveWork(words float64) float64 { return 500 + 2*cost.Multiply(words/2, words/2) }

// later returns, for each group, the weight of the faces that its dice can
// still show once group g has had this face.
func (s *sweeper) later(face, g int) []*big.Int {
	later := make([]*big.Int, len(s.groups))
	for i, group := range s.groups {
		from := face
		if i <= g {
			from++
		}
		later[i] = new(big.Int).Sub(group.Base.Total(), s.totals[i].below(from))
	}
	return later
}

// finish counts a move that places the last die that is read. The other groups'
// dice may show any later face.
func (s *sweeper) finish(last move, unplaced []int, later []*big.Int, g int) {
	if last.ways.Sign() == 0 {
		return
	}
	for i, n := range unplaced {
		if i != g {
			last.ways = weight.Times(last.ways, weight.Power(s.meter, later[i], n))
		}
	}
	s.done.Add(last.scores, last.ways.Bits(), last.gain)
}

// gain returns what the dice of some ranks score if they show the face.
func (r *ranking) gain(face, from, to int) (gain int) {
	for _, w := range r.windows {
		gain += max(0, min(to, w.to)-max(from, w.from)) * w.scores[face]
	}
	return gain
}

// gather adds up the moves into one state.
func gather(m *cost.Meter, moves []move) poly.Poly {
	var on poly.Lattice
	var product big.Int
	total, terms := new(big.Int), 0
	for i, v := range moves {
		l := v.scores.Lattice().Plus(poly.Lattice{Min: v.gain, Max: v.gain})
		if i == 0 {
			on = l
		}
		on, terms = on.Union(l), terms+v.scores.Len()
		total.Add(total, product.Mul(v.ways, v.scores.Total()))
	}
	sum := poly.NewSum(m, total, on, float64(terms))
	for _, v := range moves {
		sum.Add(v.scores, v.ways.Bits(), v.gain)
	}
	return sum.Poly()
}
