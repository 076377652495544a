package weight

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/vantage-dice/vantage/exact/internal/cost"
)

// A List is a sequence of weights, each as wide as their total.
// Once it is filled in, neither it nor its total is changed.
type List struct {
	Total *big.Int
	Width int
	Words Nat
}

// One is the number 1. It must only be read.
var One = big.NewInt(1)

// Make returns n weights of zero, which the caller makes add up to total.
func Make(m *cost.Meter, n int, total *big.Int) List {
	width := WidthOf(total)
	m.Allocate(8 * float64(n) * float64(width+1)) // with an outcome for each
	return List{total, width, make(Nat, n*width)}
}

// Single returns the list that holds only w.
func Single(w *big.Int) List { return List{w, WidthOf(w), w.Bits()} }

// WidthOf returns how many words each weight takes in a list with this total.
func WidthOf(total *big.Int) int { return max(1, len(total.Bits())) }

// Len returns the number of weights.
func (l List) Len() int { return len(l.Words) / l.Width }

// Slot returns the room of weight i, to write to.
func (l List) Slot(i int) Nat { return l.Words[i*l.Width : (i+1)*l.Width] }

// At returns weight i, trimmed, to read.
func (l List) At(i int) Nat { return l.Slot(i).Trim() }

// Int returns weight i, to read.
func (l List) Int(i int) *big.Int { return l.Slot(i).View(new(big.Int)) }

// Bytes returns the memory that the weights take.
func (l List) Bytes() float64 { return 8 * float64(len(l.Words)) }

// Bits returns the base 2 logarithm of the total.
func (l List) Bits() float64 {
	top, exponent := leading(l.Total.Bits())
	return max(0, math.Log2(float64(top))+float64(exponent))
}

// Grow adds a weight of zero at the end, and returns its room.
func (l *List) Grow(m *cost.Meter) Nat {
	n := len(l.Words)
	if n+l.Width > cap(l.Words) {
		room := n + n/2 + 8*l.Width
		m.Allocate(8 * float64(room))
		l.Words = append(make(Nat, 0, room), l.Words...)
	}
	l.Words = l.Words[:n+l.Width]
	clear(l.Words[n:])
	return l.Words[n:]
}

// Sum returns the sum of the weights from i up to but not including j.
func (l List) Sum(i, j int) *big.Int {
	sum := make(Nat, l.Width)
	for ; i < j; i++ {
		sum.Add(l.Slot(i))
	}
	return new(big.Int).SetBits(sum)
}

// Accumulate adds to each weight the one that stands stride places before it,
// from the front. It is for lists that are still being filled in.
func (l List) Accumulate(m *cost.Meter, stride int) {
	n, pass := l.Len(), cost.Pass(float64(l.Width))
	if l.Width == 1 {
		m.Spend(float64(n))
		for i := stride; i < n; i++ {
			l.Words[i] += l.Words[i-stride]
		}
		return
	}
	for i := stride; i < n; i++ {
		m.Spend(pass)
		l.Slot(i).Add(l.Slot(i - stride))
	}
}

// Scaled returns the list with every weight multiplied by k.
func (l List) Scaled(m *cost.Meter, k *big.Int) List {
	if IsOne(k) {
		return l
	}
	scaled := Make(m, l.Len(), Times(l.Total, k))
	each := cost.Multiply(float64(l.Width), float64(WidthOf(k)))
	for i := range l.Len() {
		m.Spend(each)
		scaled.Slot(i).AddProduct(l.At(i), k.Bits())
	}
	return scaled
}

// Reduced returns the list with the weights' common factor taken out.
func (l List) Reduced(m *cost.Meter) List {
	common := l.commonFactor(m)
	if IsOne(common) {
		return l
	}
	reduced := Make(m, l.Len(), new(big.Int).Quo(l.Total, common))
	each := 2 * cost.Multiply(float64(reduced.Width), float64(WidthOf(common)))
	var w, quotient, rest big.Int
	for i := range l.Len() {
		m.Spend(each)
		if l.Width == 1 {
			reduced.Words[i] = l.Words[i] / common.Bits()[0]
			continue
		}
		quotient.QuoRem(l.Slot(i).View(&w), common, &rest)
		copy(reduced.Slot(i), quotient.Bits())
	}
	return reduced
}

func (l List) commonFactor(m *cost.Meter) *big.Int {
	n := l.Len()
	if l.Width == 1 {
		common := l.Total.Uint64()
		for i := 0; i < n && common != 1; i++ {
			common = GCD(uint64(l.Words[i]), common)
		}
		if common == 1 {
			return One
		}
		return new(big.Int).SetUint64(common)
	}
	common := new(big.Int).Set(l.Total)
	var w, quotient, rest big.Int
	for i := 0; i < n && !IsOne(common); i++ {
		at := i / 2 // from both ends, where weights are short and rarely share much
		if i%2 == 1 {
			at = n - 1 - at
		}
		m.Spend(2 * cost.Multiply(float64(l.Width-WidthOf(common)+1), float64(WidthOf(common))))
		if quotient.QuoRem(l.Slot(at).View(&w), common, &rest); rest.Sign() != 0 {
			m.Spend(3 * float64(WidthOf(common)) * float64(WidthOf(&rest)))
			common.GCD(nil, nil, common, &rest)
		}
	}
	return common
}

// leading returns the first 64 bits of x, which is trimmed, and the power of
// two that they stand at.
func leading(x Nat) (top uint, exponent int) {
	n := len(x)
	if n == 0 {
		return 0, 0
	}
	zeros := bits.LeadingZeros(uint(x[n-1]))
	top = uint(x[n-1]) << zeros
	if n > 1 {
		top |= uint(x[n-2]) >> (64 - zeros)
	}
	return top, 64*(n-1) - zeros
}

// Share returns weight i over the total, within a unit in the last place.
func (l List) Share(i int) float64 {
	a, aExponent := leading(l.At(i))
	b, bExponent := leading(l.Total.Bits())
	quotient, rest := bits.Div(a>>1, a<<63, b)
	if rest != 0 {
		quotient |= 1 // so that what is past a tie rounds up
	}
	return math.Ldexp(float64(quotient), aExponent-bExponent-63)
}
