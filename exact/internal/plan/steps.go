package plan

import (
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/joint"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// An equation gives the expected steps E from one state:
// own·E = fixed + Σ weight·E(state), over the other states that go on.
type equation struct {
	own, fixed *big.Int
	links      []link // by rising state
}

type link struct {
	state  int
	weight *big.Int
}

// MeanSteps returns the expected steps of a loop with no limit, or nil if it may never end.
func (p *Planner) MeanSteps(l *dice.Loop) *big.Rat {
	m, c := p.meter, p.chain(l, nil)
	equations := c.equations(m, p.Plan(c.starts()...).run(m))
	for i := len(equations) - 1; i >= 0; i-- {
		e := &equations[i]
		for len(e.links) > 0 && e.links[len(e.links)-1].state > i {
			e.substitute(m, i, &equations[e.links[len(e.links)-1].state])
		}
		if e.own.Sign() == 0 { // the state only leads back to itself
			return nil
		}
	}
	return solveInOrder(m, equations)
}

// A visit is a state whose moves are being followed.
type visit struct {
	state    int
	moves    joint.Table
	followed int
	links    []link
}

// equations lists the states that go on so that a move leads to an earlier one,
// unless it closes a cycle. The last equation is that of the start.
func (c *chain) equations(m *cost.Meter, starts joint.Table) (equations []equation) {
	states, next := joint.NewIndex(len(c.variables)), make([]int, len(c.variables))
	var places []int // of each state's equation
	for stack := []visit{{state: -1, moves: starts}}; len(stack) > 0; {
		v := &stack[len(stack)-1]
		if v.followed == v.moves.Len() {
			e := equation{v.moves.Weights.Total, new(big.Int), v.links}
			if v.state >= 0 {
				places[v.state], e.fixed = len(equations), e.own
			}
			equations, stack = append(equations, e), stack[:len(stack)-1]
			continue
		}
		move, w := v.moves.Row(v.followed), v.moves.Weights.Int(v.followed)
		if v.followed++; v.state < 0 {
			c.start(next, move)
		} else {
			c.follow(next, states.Row(v.state), move)
		}
		if m.Spend(cost.Call); c.ends(next) {
			continue
		}
		state, added := states.Find(m, next)
		v.links = append(v.links, link{state, w})
		if m.Hold(100); added {
			m.Hold(400)
			at := c.movesFrom(m, next)
			places, stack = append(places, 0), append(stack, visit{state: state, moves: c.moves.tables[at]})
		}
	}
	for i := range equations {
		for j, l := range equations[i].links {
			equations[i].links[j].state = places[l.state]
		}
		equations[i].tidy(i)
	}
	return equations
}

// tidy sorts and joins the links, and moves one to the state itself to the other side.
func (e *equation) tidy(state int) {
	slices.SortFunc(e.links, func(a, b link) int { return a.state - b.state })
	links := e.links[:0]
	for _, l := range e.links {
		switch last := len(links) - 1; {
		case l.state == state:
			e.own = new(big.Int).Sub(e.own, l.weight)
		case last >= 0 && links[last].state == l.state:
			links[last].weight = new(big.Int).Add(links[last].weight, l.weight)
		default:
			links = append(links, l)
		}
	}
	e.links = links
}

// substitute replaces the last link of a state's equation by the equation of the state that it leads to.
func (e *equation) substitute(m *cost.Meter, state int, other *equation) {
	w := e.links[len(e.links)-1].weight
	words := float64(weight.WidthOf(e.own) + weight.WidthOf(other.own))
	m.Spend(float64(len(e.links)+len(other.links)+2) * (cost.Call + 4*cost.Multiply(words, words)))
	m.Hold(-e.bytes())
	e.links = e.links[:len(e.links)-1]
	for i, l := range e.links {
		e.links[i].weight = weight.Times(l.weight, other.own)
	}
	for _, l := range other.links {
		e.links = append(e.links, link{l.state, weight.Times(l.weight, w)})
	}
	e.own, e.fixed = weight.Times(e.own, other.own), new(big.Int).Add(weight.Times(e.fixed, other.own), weight.Times(w, other.fixed))
	e.tidy(state)
	common := new(big.Int).GCD(nil, nil, e.own, e.fixed)
	for _, l := range e.links {
		common.GCD(nil, nil, common, l.weight)
	}
	e.own, e.fixed = new(big.Int).Quo(e.own, common), new(big.Int).Quo(e.fixed, common)
	for i, l := range e.links {
		e.links[i].weight = new(big.Int).Quo(l.weight, common)
	}
	m.Hold(e.bytes())
}

func (e *equation) bytes() float64 { return float64(len(e.links) * (64 + 8*weight.WidthOf(e.own))) }

// solveInOrder returns the last unknown of equations that each link only to
// earlier ones. It keeps E(i) over the product of own up to i, so that it
// reduces only the final fraction.
func solveInOrder(m *cost.Meter, equations []equation) *big.Rat {
	numerators, denominator := make([]weight.Nat, len(equations)), big.NewInt(1)
	var sum, term, view, room big.Int
	for i, e := range equations {
		words := float64(weight.WidthOf(denominator))
		sum.SetInt64(0)
		for at, links := e.first(i), e.links; at < i; at++ { // Horner's rule
			m.Spend(30 + 2*cost.Multiply(words, float64(weight.WidthOf(equations[at].own))))
			if room.Mul(&sum, equations[at].own); len(links) > 0 && links[0].state == at {
				sum.Add(&room, term.Mul(numerators[at].View(&view), links[0].weight))
				links = links[1:]
			} else {
				sum.Set(&room)
			}
		}
		m.Spend(cost.Call + 2*cost.Multiply(words, float64(weight.WidthOf(e.own))))
		m.Hold(8 * words)
		numerators[i] = new(big.Int).Add(&sum, term.Mul(e.fixed, denominator)).Bits()
		denominator = weight.Times(denominator, e.own)
	}
	m.Spend(3 * float64(weight.WidthOf(denominator)) * float64(weight.WidthOf(denominator)))
	return new(big.Rat).SetFrac(numerators[len(equations)-1].View(&view), denominator)
}

// first returns the earliest state that the equation of this state links to.
func (e *equation) first(state int) int {
	if len(e.links) == 0 {
		return state
	}
	return e.links[0].state
}
