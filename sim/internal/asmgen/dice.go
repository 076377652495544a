package main

// drawBytes is the size of one draw from a kernel.Stream, and of each word of its state.
const drawBytes = 64

// A stream is the state of the generators: four words for each vector of them.
type stream [][4]vec

// dice writes the twins of dice8 and dice32 in package kernel.
func (g *generator) dice() {
	const parameters = "dst []byte, s *Stream, d Die"
	g.kernel(sized("Dice", w8), parameters, func() {
		out, stepEnd, addOddFaces := g.reg(), g.reg(), g.oddFaces()
		g.throw(w16, func(t thrower, state [4]vec, offset int) {
			g.draw(t.x, state, t.first)
			g.draw(t.y, state, t.first)
			g.move(out, t.dst)
			g.move(stepEnd, t.dst)
			g.add(stepEnd, t.step)
			g.repeat(out, stepEnd, func() {
				g.do(multiplyHigh, w16, t.first, t.x, t.sides)
				addOddFaces(t)
				g.do(multiply, w16, t.x, t.x, t.sides)
				g.do(multiply, w16, t.y, t.y, t.sides)
				g.store(address{out, offset}, t.first)
				g.addConstant(out, drawBytes)
			})
			if offset > 0 {
				g.do(minimum, w16, t.x, t.x, t.least)
			}
			g.do(minimum, w16, t.least, t.x, t.y)
		})
	})
	g.kernel(sized("Dice", w32), parameters, func() {
		g.throw(w32, func(t thrower, state [4]vec, offset int) {
			g.draw(t.x, state, t.first)
			g.do(multiplyHigh, w32, t.first, t.x, t.sides)
			g.store(address{t.dst, offset}, t.first)
			if offset == 0 {
				g.do(multiply, w32, t.least, t.x, t.sides)
				return
			}
			g.do(multiply, w32, t.x, t.x, t.sides)
			g.do(minimum, w32, t.least, t.least, t.x)
		})
	})
}

// oddFaces returns the writer of the code that puts the faces from y into the odd bytes of first.
func (g *generator) oddFaces() func(thrower) {
	three, ok := g.isa.(ternary)
	if !ok {
		return func(t thrower) {
			g.do(multiplyHigh, w16, t.second, t.y, t.sides)
			g.shiftLanes(w16, t.second, t.second, 8)
			g.do(or, w16, t.first, t.first, t.second)
		}
	}
	// A multiplier 256 times as large saves the shift.
	raised, odd := g.spread(w16, g.argument("d_Sides")), g.spread(w16, g.number(0xff00))
	g.shiftLanes(w16, raised, raised, 8)
	return func(t thrower) {
		g.do(multiplyHigh, w16, t.second, t.y, raised)
		three.logic(thirdChooses, t.first, t.second, odd)
	}
}

// A thrower is the registers of a dice kernel.
type thrower struct {
	dst, step           reg
	sides, least        vec
	x, y, first, second vec
}

// throw writes the loop of steps. For each vector of generators, faces must
// store their faces and leave the lowest remainder so far in least.
func (g *generator) throw(w width, faces func(t thrower, state [4]vec, offset int)) {
	t := thrower{sides: g.spread(w, g.argument("d_Sides")), least: g.vec(), x: g.vec(), y: g.vec(), first: g.vec(), second: g.vec()}
	floor, saved, next := g.spread(w, g.argument("d_Floor")), g.argument("s"), g.reg()
	dst, end := g.slice("dst")
	t.dst, t.step = dst, g.argument("d_PerLane")
	g.shift(t.step, 6)

	s := g.stream()
	s.each(g.size(), func(v vec, offset int) { g.load(v, address{saved, offset}) })
	g.repeat(dst, end, func() {
		for i, state := range s {
			faces(t, state, i*g.size())
		}
		g.move(next, dst)
		g.add(next, t.step)
		g.testAtLeast(w, t.least, floor)
		g.moveIfEqual(dst, next)
	})
	s.each(g.size(), func(v vec, offset int) { g.store(address{saved, offset}, v) })
}

func (g *generator) stream() stream {
	s := make(stream, drawBytes/g.size())
	for i := range s {
		s[i] = [4]vec{g.vec(), g.vec(), g.vec(), g.vec()}
	}
	return s
}

// each visits the vectors, with their offsets in a kernel.Stream.
func (s stream) each(size int, visit func(v vec, offset int)) {
	for i, state := range s {
		for word, v := range state {
			visit(v, word*drawBytes+i*size)
		}
	}
}

// draw takes one step of xoshiro256++.
func (g *generator) draw(dst vec, state [4]vec, shifted vec) {
	a, b, c, d := state[0], state[1], state[2], state[3]
	g.do(add, w64, dst, a, d)
	g.rotate(dst, 23)
	g.do(add, w64, dst, dst, a)
	g.shiftLanes(w64, shifted, b, 17)
	g.do(xor, w64, d, d, b)
	if t, ok := g.isa.(ternary); ok {
		t.logic(xorOfThree, b, c, a)
		t.logic(xorOfThree, c, a, shifted)
	} else {
		g.do(xor, w64, c, c, a)
		g.do(xor, w64, b, b, c)
		g.do(xor, w64, c, c, shifted)
	}
	g.do(xor, w64, a, a, d)
	g.rotate(d, 45)
}
