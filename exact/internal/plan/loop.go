package plan

import (
	"math"
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/joint"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A loopKernel runs a chain from its inputs, the starting states, to its end.
type loopKernel struct {
	*chain
	starts    []*node
	outputs   []int // the variables that are read afterwards
	countdown countdown

	// Room that is kept from run to run, as an inner loop runs often.
	live, next *joint.Builder
	ended      endings
	going      []int
}

// A countdown is a clock that ends the loop within its limit when it runs out.
// Then it does not matter how many steps a state has taken. So a start with
// less time on the clock waits for the others to reach it, and all go on as one.
type countdown struct {
	variable  int // or -1 if there is none
	tick, end int
	longest   int
}

func (s *scope) loop(l *dice.Loop, finals []*dice.Final) []*node {
	wanted, spans := make([]*dice.Variable, len(finals)), make([]dice.Span, len(finals))
	for i, f := range finals {
		wanted[i], spans[i] = f.Of, s.span(f)
	}
	k := &loopKernel{chain: s.chain(l, wanted)}
	for _, w := range wanted {
		k.outputs = append(k.outputs, slices.IndexFunc(k.variables, func(v variable) bool { return v.Variable == w }))
	}
	k.starts = s.compileAll(k.chain.starts())
	k.countdown = k.findCountdown()
	return s.throw(k, k.starts, spans...)
}

func (k *loopKernel) findCountdown() countdown {
	for i, v := range k.variables {
		c := countdown{variable: i, tick: v.change.Min, end: v.Min}
		first := k.starts[i].span.Max
		if c.tick > 0 {
			c.end, first = v.Max, k.starts[i].span.Min
		}
		if !v.isClock() || c.tick == 0 || !k.endsAt(i, c.end) {
			continue
		}
		if c.longest = c.left(v.clamp(first)); c.longest <= k.loop.Limit {
			return c
		}
	}
	return countdown{variable: -1, longest: k.loop.Limit}
}

// left returns how many steps take the clock from this value to its end.
func (c countdown) left(clock int) int { return apply(dice.DivideUp, c.end-clock, c.tick, 0) }

// delays returns how many steps each start waits, and the longest wait.
func (k *loopKernel) delays(starts joint.Table) (delays []int, longest int) {
	delays = make([]int, starts.Len())
	if at := k.countdown.variable; at >= 0 {
		for i := range delays {
			delays[i] = k.countdown.left(k.variables[at].clamp(starts.Row(i)[at]))
		}
		most := slices.Max(delays)
		for i := range delays {
			delays[i] = most - delays[i]
		}
	}
	return delays, slices.Max(delays)
}

func (k *loopKernel) throw(m *cost.Meter, starts joint.Table) joint.Table {
	if k.live == nil {
		k.live, k.next = joint.NewBuilder(m, len(k.variables), weight.One), joint.NewBuilder(m, len(k.variables), weight.One)
	}
	delays, lastStart := k.delays(starts)
	order := make([]int, len(delays))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return delays[i] - delays[j] })
	state, elapsed := make([]int, len(k.variables)), weight.One
	k.ended.reset(len(k.outputs))
	k.live.Reset(starts.Weights.Total)
	for taken := 0; ; taken++ {
		for ; len(order) > 0 && delays[order[0]] == taken; order = order[1:] {
			m.Spend(k.live.Lookup() + cost.Multiply(float64(starts.Weights.Width), float64(weight.WidthOf(elapsed))))
			k.live.Slot(k.start(state, starts.Row(order[0]))).AddProduct(starts.Weights.At(order[0]), elapsed.Bits())
		}
		live := k.live.Table()
		if !k.sort(m, live, taken == k.loop.Limit) && taken >= lastStart {
			return k.ended.table(m, live.Weights.Total)
		}
		ways := k.advance(m, live, state)
		if k.ended.step(ways); taken < lastStart {
			elapsed = weight.Times(elapsed, ways)
		}
	}
}

// sort notes the moves of each state that goes on, puts the others aside, and
// reports whether any goes on.
func (k *loopKernel) sort(m *cost.Meter, live joint.Table, last bool) (goesOn bool) {
	m.Spend(cost.Call + float64(live.Len())*k.stateWork())
	k.going = k.going[:0]
	for i := range live.Len() {
		moves := -1
		if state := live.Row(i); last || k.ends(state) {
			k.ended.add(m, state, k.outputs, live.Weights.At(i))
		} else {
			moves, goesOn = k.movesFrom(m, state), true
		}
		k.going = append(k.going, moves)
	}
	return goesOn
}

func (k *loopKernel) stateWork() float64 {
	return 30 + cost.Instruction*float64(len(k.until.prelude)+2*len(k.variables))
}

// advance takes one step, and returns the total of its moves.
func (k *loopKernel) advance(m *cost.Meter, live joint.Table, next []int) *big.Int {
	ways := weight.One
	if slices.ContainsFunc(k.going, func(moves int) bool { return moves >= 0 }) {
		ways = k.moves.total
	}
	k.next.Reset(weight.Times(live.Weights.Total, ways))
	each := moveWork(float64(live.Weights.Width), float64(weight.WidthOf(ways)), float64(live.Len()), float64(len(next)))
	for i, at := range k.going {
		if at < 0 {
			continue
		}
		state, w, moves := live.Row(i), live.Weights.At(i), k.moves.padded(m, at)
		n := moves.Len()
		m.Spend(float64(n) * each)
		for j := range n {
			k.next.Slot(k.follow(next, state, moves.Row(j))).AddProduct(w, moves.Weights.At(j))
		}
	}
	k.live, k.next = k.next, k.live
	return ways
}

func moveWork(words, moveWords, states, variables float64) float64 {
	return 2*variables + cost.Lookup(states, variables) + cost.Multiply(words, moveWords)
}

func (k *loopKernel) estimate(rows, bits float64) estimate {
	steps, step := float64(k.countdown.longest), k.step.size
	states, keys, outcomes := 1.0, 1.0, 1.0
	for i, v := range k.variables {
		values := v.values(k.starts[i].span, steps)
		if v.inStep >= 0 {
			keys = min(keys*values, cost.Endless)
		}
		if slices.Contains(k.outputs, i) {
			outcomes = min(outcomes*values, cost.Endless)
		}
		switch {
		case i == k.countdown.variable:
		case v.isClock() && k.countdown.variable < 0 || v.isClock() && rows == 1:
			states *= min(rows, float64(k.starts[i].span.Outcomes))
		default:
			states = min(states*values, cost.Endless)
		}
	}
	states = min(states, rows*math.Pow(step.Terms, steps))
	bits += steps * step.Bits
	words, variables := cost.Words(bits), float64(len(k.variables))
	keys, outcomes = min(keys, states*(steps+1)), min(outcomes, states*(steps+1))
	// The states spread, and their weights widen, from the first step to the last.
	each := states * 0.7 * (k.stateWork() + step.Terms*moveWork(words*0.6, step.Words(), states, variables))
	ending := min(states*(steps+1), 4*outcomes+2*states+steps)
	e := estimate{size: tableSize(nil, outcomes, bits), once: k.step.once.Then(k.step.every.Times(keys))}
	if first := k.variables[k.outputs[0]]; len(k.outputs) == 1 {
		e.size = sizeOf(spanOn(latticeOf(dice.Span{Min: first.Min, Max: first.Max, Step: 1}), outcomes), outcomes, bits)
	}
	e.once.Bytes += keys * (200 + cost.Table(step.Terms, variables, step.Bits))
	e.every.Work = 4*cost.Call + steps*(cost.Call+each) + ending*cost.Multiply(words/2, words/2)
	e.every.Bytes = cost.Table(3*states+ending+2*outcomes, variables+1, bits) + 100*steps
	return e
}

// values bounds how many values v takes in so many steps.
func (v *variable) values(start dice.Span, steps float64) float64 {
	reached := float64(start.Outcomes + v.change.Outcomes)
	if v.adds {
		reached = float64(start.Max-start.Min+1) + steps*float64(max(v.change.Max, 0)-min(v.change.Min, 0))
		reached = min(reached, float64(start.Outcomes)*cost.Multisets(steps, float64(v.change.Outcomes+1))+2)
	}
	return min(reached, float64(v.Max-v.Min+1))
}
