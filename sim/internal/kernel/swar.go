package kernel

// A swar treats a 64-bit word as a short vector of lanes.
type swar struct {
	ones  uint64 // the lowest bit of each lane
	signs uint64 // the highest
	shift uint   // from the one to the other
}

func swarOf(w Width) swar {
	ones, shift := ^uint64(0)/uint64(w.Top()), uint(8*w.Bytes()-1)
	return swar{ones, ones << shift, shift}
}

// splat returns n in every lane.
func (s swar) splat(n uint64) uint64 { return n & (2<<s.shift - 1) * s.ones }

// add and subtract leave the highest bits out, so that no carry crosses a lane.
func (s swar) add(a, b uint64) uint64      { return (a&^s.signs + b&^s.signs) ^ (a^b)&s.signs }
func (s swar) subtract(a, b uint64) uint64 { return ((a | s.signs) - b&^s.signs) ^ ^(a^b)&s.signs }

// less returns 1 in the lanes where a < b: there, the mean of b and the
// complement of a reaches the highest bit.
func (s swar) less(a, b uint64) uint64 {
	return (^a&b + (^(a^b)&^s.ones)>>1) & s.signs >> (s.shift & 63)
}

// choose returns a in the lanes where truths is 1, and b where it is 0.
func (s swar) choose(truths, a, b uint64) uint64 {
	return b ^ (a^b)&(truths<<(s.shift&63)<<1-truths)
}

func (s swar) multiply(a, b uint64) (product uint64) {
	top := uint64(2)<<s.shift - 1
	for at := uint(0); at < 64; at += s.shift + 1 {
		product |= (a >> at) * (b >> at) & top << at
	}
	return product
}

// A run is the words that the portable kernels take at a time. Its fixed size
// spares them the bounds checks.
type run = [Quantum / 8]uint64

func runAt(column []byte, at int) *run { return (*run)(As[uint64](column[at : at+Quantum])) }

// A reader gives the runs of an operand.
type reader struct {
	lanes  []byte
	plus   uint64
	buffer run
}

func (s swar) reader(o Operand) reader { return reader{lanes: o.Lanes, plus: s.splat(o.Plus)} }

// read returns the run at a byte offset. Offsets must rise from 0.
func (s swar) read(r *reader, at int) *run {
	if at >= len(r.lanes) { // the operand repeats
		return &r.buffer
	}
	words := runAt(r.lanes, at)
	if r.plus == 0 && len(r.lanes) > Quantum {
		return words
	}
	for i, word := range words {
		r.buffer[i] = s.add(word, r.plus)
	}
	return &r.buffer
}
