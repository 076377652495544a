package column

import "github.com/vantage-dice/vantage/sim/internal/kernel"

// Throw returns a die with these faces, which are in rising order.
func (b *Builder) Throw(faces []int) Column {
	side := b.side(len(faces))
	l, known := b.faces[&faces[0]]
	if !known || len(l.values) != len(faces) {
		l = list(side, func(i int64) int64 { return int64(faces[i]) })
		b.faces[&faces[0]] = l
	}
	if l.counts {
		return side.Plus(l.min)
	}
	return b.listed(side, l)
}

// side returns a die that shows 0 to sides-1.
func (b *Builder) side(sides int) Column {
	if sides == 1 {
		return Constant(0)
	}
	die := kernel.NewDie(sides)
	dst, throw := b.fresh(1, die.Width(), 0, int64(sides-1)), b.kernels.Dice[die.Width()]
	b.throws++
	b.emit(func(m *Machine) {
		throw(m.bytes(&dst), &m.stream, die)
		m.thrown += int64(m.lanes)
	}, dst)
	return dst
}
