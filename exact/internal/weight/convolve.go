package weight

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/vantage-dice/vantage/exact/internal/cost"
)

// Convolve returns the list whose kth weight is the sum of a[i]·b[k-i], and
// whose total is the product of theirs.
//
// Each list is read as one long number with room between its weights for those
// sums (Kronecker's substitution), and the two are multiplied by a
// number-theoretic transform. That is exact, far faster than math/big at this
// size, and can be stopped part way.
func Convolve(m *cost.Meter, a, b List, total *big.Int) List {
	product := Make(m, a.Len()+b.Len()-1, total)
	cut := cutFor(float64(product.Len()), float64(total.BitLen()))
	m.Allocate(12 * cut.length)
	roots := rootsFor(m, int(cut.length))
	x := cut.pieces(m, a)
	forward(m, x, roots, 0)
	y := x
	if &a.Words[0] != &b.Words[0] || len(a.Words) != len(b.Words) {
		y = cut.pieces(m, b)
		forward(m, y, roots, 0)
	}
	scale := modPower(uint(len(x)), modulus-2)
	for i := range x {
		m.Spend(4)
		x[i] = modTimes(modTimes(x[i], y[i]), scale)
	}
	invert(roots)
	backward(m, x, roots, 0)
	cut.assemble(m, x, product)
	return product
}

// ConvolveCost returns the cost of [Convolve] for a result of so many weights and bits.
func ConvolveCost(weights, totalBits float64) cost.Cost {
	n := cutFor(weights, totalBits+1).length
	return cost.Cost{Work: 3000 + n*(1.5*butterflyWork*math.Log2(n)+25), Bytes: 20 * n}
}

// A cut says how weights are cut into pieces, so small that no sum of their
// products reaches the modulus.
type cut struct {
	bits      int     // in a piece
	perWeight int     // pieces
	length    float64 // of the transform, a power of two
}

func cutFor(weights, totalBits float64) cut {
	for size := 31.0; ; size-- {
		each := math.Ceil(totalBits / size)
		_, log := math.Frexp(max(weights*each, 2) - 1)
		// At most half the length of products meet in one sum, as the two factors share it.
		if 2*size+float64(log) <= 64 || size == 1 {
			return cut{int(size), int(each), math.Ldexp(1, log)}
		}
	}
}

func (c cut) pieces(m *cost.Meter, l List) []uint {
	pieces := make([]uint, int(c.length))
	for i := range l.Len() {
		m.Spend(3 * float64(c.perWeight))
		w, to := l.At(i), pieces[i*c.perWeight:][:c.perWeight]
		for j, at := 0, 0; j < len(to) && at/64 < len(w); j, at = j+1, at+c.bits {
			piece := uint(w[at/64]) >> (at % 64)
			if at/64+1 < len(w) {
				piece |= uint(w[at/64+1]) << (64 - at%64)
			}
			to[j] = piece & (1<<c.bits - 1)
		}
	}
	return pieces
}

// assemble carries the sums of pieces back into weights.
func (c cut) assemble(m *cost.Meter, sums []uint, into List) {
	for i := range into.Len() {
		m.Spend(6 * float64(c.perWeight))
		w := into.Slot(i)
		for j, sum := range sums[i*c.perWeight:][:c.perWeight] {
			word, bit := j*c.bits/64, j*c.bits%64
			w[word:].carry(sum << bit)
			w[word+1:].carry(sum >> (64 - bit))
		}
	}
}

// The modulus 2⁶⁴-2³²+1 is prime, has roots of unity of every order up to 2³²,
// and reduces with a few additions, as 2⁶⁴ ≡ 2³²-1 and 2⁹⁶ ≡ -1.
const (
	modulus       = 1<<64 - 1<<32 + 1
	wrap          = 1<<32 - 1
	generator     = 7
	butterflyWork = 3
)

func modMinus(a, b uint) uint {
	d, borrow := bits.Sub(a, b, 0)
	return d - wrap&-borrow
}

func modPlus(a, b uint) uint { return modMinus(a, modulus-b) }

func modTimes(a, b uint) uint {
	high, low := bits.Mul(a, b)
	r := modPlus(modMinus(low, high>>32), (high&wrap)*wrap)
	if r >= modulus {
		r -= modulus
	}
	return r
}

func modPower(x, n uint) uint {
	result := uint(1)
	for ; n > 0; n, x = n/2, modTimes(x, x) {
		if n%2 == 1 {
			result = modTimes(result, x)
		}
	}
	return result
}

// rootsFor returns the roots of unity for a transform of length n in
// bit-reversed order, so that each block of butterflies needs only one.
func rootsFor(m *cost.Meter, n int) []uint {
	roots := make([]uint, max(1, n/2))
	roots[0] = 1
	for known := 1; known < len(roots); known *= 2 {
		m.Spend(3 * float64(known))
		root := modPower(generator, (modulus-1)/uint(4*known))
		for i := range known {
			roots[known+i] = modTimes(roots[i], root)
		}
	}
	return roots
}

// invert replaces each root with its inverse, which is minus its mirror among
// the roots of its order.
func invert(roots []uint) {
	for known := 1; known < len(roots); known *= 2 {
		for i, j := known, 2*known-1; i <= j; i, j = i+1, j-1 {
			roots[i], roots[j] = modulus-roots[j], modulus-roots[i]
		}
	}
}

// forward transforms x, which is the given block of its level. Going depth
// first keeps the small levels in the cache.
func forward(m *cost.Meter, x, roots []uint, block int) {
	low, high, root := x[:len(x)/2], x[len(x)/2:], roots[block]
	spendOnBlock(m, len(x))
	for i, a := range low {
		b := modTimes(high[i], root)
		low[i], high[i] = modPlus(a, b), modMinus(a, b)
	}
	if len(x) > 2 {
		forward(m, low, roots, 2*block)
		forward(m, high, roots, 2*block+1)
	}
}

// backward undoes forward, given the inverse roots, but for a factor of the length.
func backward(m *cost.Meter, x, roots []uint, block int) {
	low, high, root := x[:len(x)/2], x[len(x)/2:], roots[block]
	if len(x) > 2 {
		backward(m, low, roots, 2*block)
		backward(m, high, roots, 2*block+1)
	}
	spendOnBlock(m, len(x))
	for i, a := range low {
		low[i], high[i] = modPlus(a, high[i]), modTimes(modMinus(a, high[i]), root)
	}
}

// spendOnBlock lets each block of 256 pay for the seven levels below it.
func spendOnBlock(m *cost.Meter, n int) {
	switch {
	case n > 256:
		m.Spend(butterflyWork * float64(n/2))
	case n == 256:
		m.Spend(butterflyWork * 128 * 8)
	}
}
