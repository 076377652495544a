package column

import (
	"math/bits"

	"github.com/vantage-dice/vantage/sim/internal/kernel"
)

// Stack returns one sheet with the rows of all the parts.
func (b *Builder) Stack(parts []Column) Column {
	if len(parts) == 1 {
		return parts[0]
	}
	rows, low, high := 0, parts[0].min, parts[0].max
	for _, p := range parts {
		rows, low, high = rows+p.rows, min(low, p.min), max(high, p.max)
	}
	if low == high {
		return Constant(low).part(0, rows)
	}
	b.layout.tallest = max(b.layout.tallest, rows)
	dst, row := b.fresh(rows, widthFor(high-low), low, high), 0
	for _, p := range parts {
		b.assign(dst.part(row, p.rows), p)
		row += p.rows
	}
	return dst
}

// Sum returns the sum of a sheet's rows.
func (b *Builder) Sum(sheet Column) Column {
	rows := int64(sheet.rows)
	switch {
	case rows == 1:
		return sheet
	case sheet.constant():
		return Constant(rows * sheet.min)
	}
	sheet = b.unwrapped(sheet)
	w := max(sheet.width, widthFor(rows*sheet.span()))
	if w > sheet.width {
		sheet = b.plain(sheet)
	}
	dst := b.fresh(1, w, rows*sheet.min, rows*sheet.max)
	dst.base = rows * sheet.base
	return b.fold(b.kernels.Sum[sheet.width][w], dst, sheet)
}

// SumButLeast returns the sum of all of a sheet's rows but the lowest.
func (b *Builder) SumButLeast(sheet Column) Column {
	return b.sumButOne(sheet, b.kernels.SumButLeast[:], b.Least)
}

// SumButGreatest returns the sum of all of a sheet's rows but the highest.
func (b *Builder) SumButGreatest(sheet Column) Column {
	return b.sumButOne(sheet, b.kernels.SumButGreatest[:], b.Greatest)
}

func (b *Builder) sumButOne(sheet Column, byWidth []kernel.Fold, one func(Column) Column) Column {
	kept := int64(sheet.rows - 1)
	if sheet.constant() || sheet.wraps() || kept*sheet.span() > sheet.width.Top() {
		return b.Subtract(b.Sum(sheet), one(sheet))
	}
	dst := b.fresh(1, sheet.width, kept*sheet.min, kept*sheet.max)
	dst.base = kept * sheet.base
	return b.fold(byWidth[sheet.width], dst, sheet)
}

// Least returns the lowest of a sheet's rows.
func (b *Builder) Least(sheet Column) Column { return b.extreme(sheet, b.kernels.Least[:]) }

// Greatest returns the highest of a sheet's rows.
func (b *Builder) Greatest(sheet Column) Column { return b.extreme(sheet, b.kernels.Greatest[:]) }

func (b *Builder) extreme(sheet Column, byWidth []kernel.Fold) Column {
	if sheet.rows == 1 || sheet.constant() {
		return sheet.part(0, 1)
	}
	sheet = b.unwrapped(sheet)
	dst := b.fresh(1, sheet.width, sheet.min, sheet.max)
	dst.base = sheet.base
	return b.fold(byWidth[sheet.width], dst, sheet)
}

func (b *Builder) fold(fold kernel.Fold, dst, sheet Column) Column {
	b.emit(func(m *Machine) { fold(m.bytes(&dst), m.bytes(&sheet)) }, dst, sheet)
	return dst
}

// unwrapped returns c with lanes that are in the same order as its numbers.
func (b *Builder) unwrapped(c Column) Column {
	if c.wraps() {
		return b.plain(c)
	}
	return c
}

// CountAbove returns how many of a sheet's rows are above bar.
func (b *Builder) CountAbove(sheet, bar Column) Column {
	if sheet.rows == 1 || bar.min < sheet.min || bar.max >= sheet.max {
		return b.Sum(b.Less(bar, sheet))
	}
	sheet = b.unwrapped(sheet)
	least, count := b.operand(bar, 1, sheet.width, sheet.base), b.kernels.CountAbove[sheet.width]
	total, most := Constant(0), int(min(sheet.width.Top(), int64(sheet.rows)))
	for row := 0; row < sheet.rows; row += most {
		part := sheet.part(row, min(most, sheet.rows-row))
		dst := b.fresh(1, sheet.width, 0, int64(part.rows))
		b.emit(func(m *Machine) { count(m.bytes(&dst), m.bytes(&part), m.operand(&least)) }, dst, part, least.Column)
		total = b.Add(total, dst)
	}
	return total
}

// Ranked returns the kth highest of a sheet's rows, counting from 1. Where k is
// 0 it returns a number that no row is above.
//
// It finds the bits of that number from the highest down, each by one count of
// the rows. So it takes a few passes where a sort would take many.
func (b *Builder) Ranked(sheet, k Column) Column {
	switch {
	case k.max <= 1:
		return b.Greatest(sheet)
	case k.min == int64(sheet.rows):
		return b.Least(sheet)
	}
	sheet = b.unwrapped(sheet)
	found := Constant(sheet.min)
	for bit := bits.Len64(uint64(sheet.span())) - 1; bit >= 0; bit-- {
		bar := b.Min(found.Plus(1<<bit-1), Constant(sheet.max-1))
		found = b.Select(b.AtMost(k, b.CountAbove(sheet, bar)), bar.Plus(1), found)
	}
	return found
}

// Running returns the sheet whose every row is the sum of the given rows up to it.
// The given rows hold 0 or 1.
func (b *Builder) Running(truths Column) Column {
	w := widthFor(int64(truths.rows))
	truths = b.truthLanes(truths, truths.rows, w)
	dst, add := b.fresh(truths.rows, w, 0, int64(truths.rows)), b.kernels.Combine[kernel.Add][w]
	b.emit(func(m *Machine) {
		out, in, last := m.bytes(&dst), m.bytes(&truths), kernel.Constant(0)
		for at, size := 0, len(out)/dst.rows; at < len(out); at += size {
			add(out[at:at+size], last, kernel.Operand{Lanes: in[at : at+size]})
			last.Lanes = out[at : at+size]
		}
	}, dst, truths)
	return dst
}

// RowNumbers returns the sheet whose rows hold 1, 2, 3 and so on.
func (b *Builder) RowNumbers(rows int) Column {
	return b.Running(Constant(1).part(0, rows)).Within(1, int64(rows))
}
