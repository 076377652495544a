package kernel

import "encoding/binary"

// Portable returns the kernels written in Go, which define what the others do.
func Portable() *Set {
	set := &Set{
		Dice:      [widths]func([]byte, *Stream, Die){Bits8: dice8, Bits32: dice32},
		Narrow:    [Bits32]func(dst, src []byte){narrow[uint8, uint16], narrow[uint16, uint32]},
		Lookup:    lookup,
		SumLookup: sumLookup,
		Bits:      packBits,
	}
	for w := range widths {
		s := swarOf(w)
		for op := range ops {
			set.Combine[op][w] = func(dst []byte, a, b Operand) { s.combine(op, dst, a, b) }
		}
		set.Select[w], set.Replace[w], set.CountAbove[w] = s.selectLanes, s.replace, s.countAbove
		set.SumButLeast[w], set.SumButGreatest[w] = s.sumButOne(0), s.sumButOne(^uint64(0))
		set.Sum[w][w], set.Least[w], set.Greatest[w] = s.fold(Add), s.fold(Min), s.fold(Max)
	}
	set.Sum[Bits8][Bits16] = sumWider[uint16, uint8]
	set.Sum[Bits8][Bits32] = sumWider[uint32, uint8]
	set.Sum[Bits16][Bits32] = sumWider[uint32, uint16]
	return set
}

func (s swar) combine(op Op, dst []byte, a, b Operand) {
	x, y := s.reader(a), s.reader(b)
	for at := 0; at < len(dst); at += Quantum {
		if op >= Equal {
			s.compare(op, runAt(dst, at), s.read(&x, at), s.read(&y, at))
		} else {
			s.calculate(op, runAt(dst, at), s.read(&x, at), s.read(&y, at))
		}
	}
}

func (s swar) calculate(op Op, dst, a, b *run) {
	switch op {
	case Add:
		for i := range dst {
			dst[i] = s.add(a[i], b[i])
		}
	case Subtract:
		for i := range dst {
			dst[i] = s.subtract(a[i], b[i])
		}
	case Multiply:
		for i := range dst {
			dst[i] = s.multiply(a[i], b[i])
		}
	case Min:
		for i := range dst {
			dst[i] = s.choose(s.less(a[i], b[i]), a[i], b[i])
		}
	default:
		for i := range dst {
			dst[i] = s.choose(s.less(a[i], b[i]), b[i], a[i])
		}
	}
}

func (s swar) compare(op Op, dst, a, b *run) {
	var flip uint64
	if op == Equal || op == AtMost {
		a, b, flip = b, a, s.ones
	}
	if op == Equal || op == NotEqual {
		for i := range dst {
			dst[i] = s.less(0, a[i]^b[i]) ^ flip
		}
		return
	}
	for i := range dst {
		dst[i] = s.less(a[i], b[i]) ^ flip
	}
}

func (s swar) selectLanes(dst, truths []byte, a, b Operand) {
	x, y := s.reader(a), s.reader(b)
	for at := 0; at < len(dst); at += Quantum {
		out, where, yes, no := runAt(dst, at), runAt(truths, at), s.read(&x, at), s.read(&y, at)
		for i := range out {
			out[i] = s.choose(where[i], yes[i], no[i])
		}
	}
}

func (s swar) replace(dst []byte, b Operand, first, span uint64) {
	with, first, span := s.reader(b), s.splat(first), s.splat(span)
	for at := 0; at < len(dst); at += Quantum {
		out, other := runAt(dst, at), s.read(&with, at)
		for i, word := range out {
			out[i] = s.choose(s.less(span, s.subtract(word, first)), word, other[i])
		}
	}
}

// sumButOne leaves out the row that is least once its bits are flipped as given.
func (s swar) sumButOne(flip uint64) Fold {
	return func(dst, sheet []byte) {
		for at := 0; at < len(dst); at += Quantum {
			sums, left := run{}, *runAt(sheet, at)
			for row := at + len(dst); row < len(sheet); row += len(dst) {
				for i, word := range runAt(sheet, row) {
					kept := s.choose(s.less(word^flip, left[i]^flip), left[i], word)
					sums[i], left[i] = s.add(sums[i], kept), left[i]^word^kept
				}
			}
			*runAt(dst, at) = sums
		}
	}
}

func (s swar) fold(op Op) Fold {
	return func(dst, sheet []byte) {
		for at := 0; at < len(dst); at += Quantum {
			out := runAt(dst, at)
			*out = *runAt(sheet, at)
			for row := at + len(dst); row < len(sheet); row += len(dst) {
				s.calculate(op, out, out, runAt(sheet, row))
			}
		}
	}
}

func (s swar) countAbove(dst, sheet []byte, bar Operand) {
	bars := s.reader(bar)
	for at := 0; at < len(dst); at += Quantum {
		var counts run
		least := s.read(&bars, at)
		for row := at; row < len(sheet); row += len(dst) {
			for i, word := range runAt(sheet, row) {
				counts[i] += s.less(least[i], word)
			}
		}
		*runAt(dst, at) = counts
	}
}

func sumWider[To, From Lane](dst, sheet []byte) {
	sums := As[To](dst)
	clear(sums)
	for rows := As[From](sheet); len(rows) > 0; rows = rows[len(sums):] {
		for i, lane := range rows[:len(sums)] {
			sums[i] += To(lane)
		}
	}
}

func narrow[To, From Lane](dst, src []byte) {
	out := As[To](dst)
	for i, lane := range As[From](src)[:len(out)] {
		out[i] = To(lane)
	}
}

// lookupWord looks up the eight bytes of a word.
func lookupWord(lanes *[8]byte, t *[256]byte) uint64 {
	return uint64(t[lanes[0]]) | uint64(t[lanes[1]])<<8 | uint64(t[lanes[2]])<<16 | uint64(t[lanes[3]])<<24 |
		uint64(t[lanes[4]])<<32 | uint64(t[lanes[5]])<<40 | uint64(t[lanes[6]])<<48 | uint64(t[lanes[7]])<<56
}

func lookup(dst, src, table []byte) { sumLookup(dst, src[:len(dst)], table) }

func sumLookup(dst, sheet, table []byte) {
	var whole [256]byte
	copy(whole[:], table)
	s := swarOf(Bits8)
	for at := 0; at < len(dst); at += 8 {
		var sums uint64
		for row := at; row < len(sheet); row += len(dst) {
			sums = s.add(sums, lookupWord((*[8]byte)(sheet[row:]), &whole))
		}
		binary.LittleEndian.PutUint64(dst[at:], sums)
	}
}

func packBits(dst []uint64, truths []byte) {
	for i := range dst {
		var word uint64
		for at, lanes := 0, (*[64]byte)(truths[64*i:]); at < 64; at += 8 {
			// The product moves the lowest bit of each byte into the top byte.
			word |= binary.LittleEndian.Uint64(lanes[at:]) * 0x01020408_10204080 >> 56 << at
		}
		dst[i] = word
	}
}
