package kernel

import "unsafe"

// These functions treat a 64-bit word as a short vector of lanes of type T.

// laneBits, ones and signs are constants once T is known.
func laneBits[T Lane]() uintptr { return 8 * unsafe.Sizeof(T(0)) }
func ones[T Lane]() uint64      { return ^uint64(0) / uint64(^T(0)) }
func signs[T Lane]() uint64     { return ^uint64(0) / uint64(^T(0)) * uint64(^T(0)/2+1) }

func splat[T Lane](n uint64) uint64 { return uint64(T(n)) * ones[T]() }

// add and subtract leave the highest bits out, so that no carry crosses a lane.
func add[T Lane](a, b uint64) uint64 {
	s := signs[T]()
	return (a&^s + b&^s) ^ (a^b)&s
}

func subtract[T Lane](a, b uint64) uint64 {
	s := signs[T]()
	return ((a | s) - b&^s) ^ ^(a^b)&s
}

// less returns 1 in the lanes where a < b: there, the mean of b and the
// complement of a reaches the highest bit.
func less[T Lane](a, b uint64) uint64 {
	a, one := ^a, ones[T]()
	return (a&b + ((a^b)&^one)>>1) >> (laneBits[T]() - 1) & one
}

// choose returns a in the lanes where truths is 1, and b where it is 0.
func choose[T Lane](truths, a, b uint64) uint64 { return b ^ (a^b)&(truths*uint64(^T(0))) }

func multiply[T Lane](a, b uint64) (product uint64) {
	for at := uintptr(0); at < 64; at += laneBits[T]() {
		product |= uint64(T(a>>at)*T(b>>at)) << at
	}
	return product
}

// A run is the words that the portable kernels take at a time. Its fixed size
// spares them the bounds checks.
type run = [Quantum / 8]uint64

func runAt(column []byte, at int) *run { return (*run)(As[uint64](column[at : at+Quantum])) }

// read returns an operand's run at a byte offset. Offsets must rise from 0,
// with the same buffer.
func read[T Lane](o *Operand, at int, buffer *run) *run {
	if at >= len(o.Lanes) { // the operand repeats
		return buffer
	}
	words, plus := runAt(o.Lanes, at), splat[T](o.Plus)
	if plus == 0 && len(o.Lanes) > Quantum {
		return words
	}
	for i, word := range words {
		buffer[i] = add[T](word, plus)
	}
	return buffer
}
