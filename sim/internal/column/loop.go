package column

import (
	"math/bits"
	"slices"

	"github.com/vantage-dice/vantage/sim/internal/kernel"
)

// A Variable is a number that a loop carries. It must stay within Min and Max.
type Variable struct {
	Start    Column
	Min, Max int64
}

// A Loop takes steps while Going is not 0, and at most Limit of them.
// Going and Step may use no column from outside but the state.
type Loop struct {
	State []Variable
	Limit int64
	Going func(state []Column) Column // throws no dice
	// Step returns the next state, and numbers to add up over the steps.
	Step func(state []Column) (next, gains []Column)
}

// Loop returns the state as the loop ends, and the totals of its gains.
func (b *Builder) Loop(spec Loop) (state, totals []Column) {
	l := &loop{limit: spec.Limit, pack: b.kernels.Bits}
	for _, v := range spec.State {
		c := b.fresh(1, widthFor(v.Max-v.Min), v.Min, v.Max)
		b.assign(c, v.Start)
		state = append(state, c)
	}
	begin := b.layout.now
	l.test = b.scope(func() {
		if l.going = b.Truth(spec.Going(state)); !l.going.constant() {
			l.going = b.apartFrom(state, b.truthLanes(l.going, 1, kernel.Bits8))
		}
	})
	l.body = b.scope(func() {
		next, gains := spec.Step(state)
		for _, gain := range gains {
			low, high := min(0, l.limit*gain.min), max(0, l.limit*gain.max)
			total := b.fresh(1, widthFor(high-low), low, high)
			totals, next = append(totals, total), append(slices.Clip(next), b.Add(total, gain))
		}
		l.state = slices.Concat(state, totals)
		b.advance(l, next)
	})
	// Only now are the totals' ranges known, but they are in use from the start.
	for _, total := range totals {
		total.slot.first = begin
		b.assign(total, Constant(0))
	}
	for _, c := range l.state {
		parked := b.fresh(1, c.width, c.min, c.max)
		parked.slot.first = begin
		l.parked = append(l.parked, parked)
	}
	b.emit(l.run, slices.Concat(l.state, l.parked, []Column{l.going})...)
	return state, totals
}

// advance gives the variables their next values together, where the loop is going.
func (b *Builder) advance(l *loop, next []Column) {
	for i, c := range next {
		next[i] = b.apartFrom(l.state[:i], c)
	}
	for i, c := range l.state {
		switch {
		case next[i] == c:
		case l.going.constant():
			b.assign(c, next[i])
		default:
			b.assignWhere(c, l.going, next[i], c)
		}
	}
}

// apartFrom returns c, or a copy if it shares the memory of a variable.
func (b *Builder) apartFrom(state []Column, c Column) Column {
	if slices.ContainsFunc(state, func(v Column) bool { return v.slot == c.slot }) {
		return b.copied(c)
	}
	return c
}

// A loop steps all its lanes together, and masks those that have ended. When
// too much work goes on those, it parks them and closes up the rest.
type loop struct {
	limit         int64
	test, body    []step
	going         Column
	state, parked []Column
	pack          func(dst []uint64, truths []byte)

	mask  []uint64 // a bit for each lane that is going
	picks []int32  // the same lanes, by number
	homes []int32  // where each lane was when the loop began; empty until it closes up
}

// moveCost is the work of closing up one lane, counted in dice. It shapes the
// stream: a change needs a new stream version.
const moveCost = 24

func (l *loop) run(m *Machine) {
	all := m.lanes
	l.homes = l.homes[:0]
	wasted, dicePerLane := int64(0), int64(1)
	for range l.limit {
		if !m.run(l.test) {
			break
		}
		going := l.count(m)
		if going == 0 {
			break
		}
		wasted += int64(m.lanes-going) * dicePerLane
		if wasted > int64(going)*moveCost && wholeQuanta(going) < m.lanes {
			l.closeUp(m, all)
			m.run(l.test)
			wasted = 0
		}
		before := m.thrown
		m.run(l.body)
		dicePerLane = max(1, (m.thrown-before)/int64(m.lanes))
	}
	if len(l.homes) > 0 {
		l.park(m, all)
		m.lanes = all
		for i := range l.state {
			copy(m.bytes(&l.state[i]), m.bytes(&l.parked[i]))
		}
	}
}

// count returns how many lanes are going, and leaves them in the mask.
func (l *loop) count(m *Machine) (going int) {
	if l.going.constant() {
		return m.lanes * int(l.going.min)
	}
	l.mask = slices.Grow(l.mask[:0], m.lanes/64)[:m.lanes/64]
	l.pack(l.mask, m.bytes(&l.going))
	for _, word := range l.mask {
		going += bits.OnesCount64(word)
	}
	return going
}

// closeUp moves the lanes that are going to the front, and drops the others.
func (l *loop) closeUp(m *Machine, all int) {
	l.park(m, all)
	l.pick()
	for i := range l.state {
		byWidth(l.state[i].width, gather[uint8], gather[uint16], gather[uint32])(m.bytes(&l.state[i]), l.picks)
	}
	if len(l.homes) == 0 {
		l.homes = append(l.homes, l.picks...)
	} else {
		for i, lane := range l.picks {
			l.picks[i] = l.homes[lane]
		}
		l.homes, l.picks = l.picks, l.homes
	}
	m.lanes = len(l.homes)
}

// pick lists the lanes that are going, in order, and fills the last quantum
// with the first of those that have ended.
func (l *loop) pick() {
	picks := l.picks[:0]
	for i, word := range l.mask {
		for ; word != 0; word &= word - 1 {
			picks = append(picks, int32(64*i+bits.TrailingZeros64(word)))
		}
	}
	i := slices.IndexFunc(l.mask, func(word uint64) bool { return ^word != 0 })
	for ended := int32(64*i + bits.TrailingZeros64(^l.mask[i])); len(picks)%kernel.Quantum != 0; {
		picks = append(picks, ended)
	}
	l.picks = picks
}

// park saves the variables of every lane in its home.
func (l *loop) park(m *Machine, all int) {
	lanes := m.lanes
	m.lanes = all
	for i := range l.state {
		dst, src := m.bytes(&l.parked[i]), m.bytes(&l.state[i])
		if len(l.homes) == 0 {
			copy(dst, src)
		} else {
			byWidth(l.state[i].width, scatter[uint8], scatter[uint16], scatter[uint32])(dst, src, l.homes)
		}
	}
	m.lanes = lanes
}

// gather works in place. The picks rise, but for the filling at their end.
func gather[T kernel.Lane](column []byte, picks []int32) {
	lanes, last := kernel.As[T](column), picks[len(picks)-1]
	filling := lanes[last]
	for i, lane := range picks {
		if lanes[i] = lanes[lane]; lane == last {
			lanes[i] = filling
		}
	}
}

func scatter[T kernel.Lane](dst, src []byte, homes []int32) {
	out, in := kernel.As[T](dst), kernel.As[T](src)
	for i, home := range homes {
		out[home] = in[i]
	}
}

func byWidth[F any](w kernel.Width, choices ...F) F { return choices[w] }
