package main

// folds writes the kernels that reduce the rows of a sheet to one column.
func (g *generator) folds() {
	const parameters = "dst []byte, sheet []byte"
	for w := w8; w <= w32; w++ {
		plain := func(entry string, o op, start int) {
			g.kernel(entry, parameters, func() {
				g.fold(0, start, nil, func(_ int, total vec, row address) { g.do(o, w, total, total, row) })
			})
		}
		plain(sized("Least", w), minimum, -1)
		plain(sized("Greatest", w), maximum, 0)
		plain(sized("Sum", w, w), add, 0)
		for to := w + 1; to <= w32; to++ {
			g.kernel(sized("Sum", w, to), parameters, func() {
				wide := g.vec()
				g.fold(int(to-w), 0, nil, func(_ int, total vec, row address) {
					g.loadWider(wide, row, w, to)
					g.do(add, to, total, total, wide)
				})
			})
		}
		g.kernel(sized("CountAbove", w), parameters+", bar Operand", func() { g.countAbove(w) })
	}
	g.kernel("SumLookup", parameters+", table []byte", func() {
		page, entry := g.vec(), g.vec()
		g.loadPage(page, address{g.argument("table_base"), 0})
		g.fold(0, 0, nil, func(_ int, total vec, row address) {
			g.lookup(entry, page, row)
			g.do(add, w8, total, total, entry)
		})
	})
}

func (g *generator) countAbove(w width) {
	bar, least, ones := g.operand("bar", w), g.vectors(quantum), g.spread(w, g.number(1))
	g.do(add, w, bar.plus, bar.plus, ones)
	g.fold(0, 0, func() {
		for i, v := range least {
			g.read(v, bar, i*g.size())
		}
		g.add(bar.at, bar.stride)
	}, func(i int, total vec, row address) { g.countAtLeast(w, total, row, least[i], ones) })
}

// fold keeps a quantum of totals in registers while it goes down the rows.
// Each total begins with every byte at start, and its lanes are the rows' lanes
// doubled so many times. Prepare, if given, runs before each quantum.
func (g *generator) fold(doublings, start int, prepare func(), take func(i int, total vec, row address)) {
	top, end := g.slice("sheet")
	row, stride := g.reg(), g.argument("dst_len")
	if doublings > 0 {
		g.shift(stride, -doublings)
	}
	totals, empty := g.vectors(quantum), g.spread(w8, g.number(start))
	g.eachQuantum(func(dst reg) {
		if prepare != nil {
			prepare()
		}
		for _, total := range totals {
			g.load(total, empty)
		}
		g.move(row, top)
		g.repeat(row, end, func() {
			for i, total := range totals {
				take(i, total, address{row, i * g.size() >> doublings})
			}
			g.add(row, stride)
		})
		g.storeAll(dst, totals)
		g.addConstant(top, quantum>>doublings)
	})
}
