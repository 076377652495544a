package weight

import (
	"math/big"

	"github.com/vantage-dice/vantage/exact/internal/cost"
)

// The functions here never change their arguments, and may return one of them.

// IsOne reports whether x is 1.
func IsOne(x *big.Int) bool { return x.IsUint64() && x.Uint64() == 1 }

// Times returns a*b.
func Times(a, b *big.Int) *big.Int {
	switch {
	case IsOne(a):
		return b
	case IsOne(b):
		return a
	}
	return new(big.Int).Mul(a, b)
}

// Power returns xⁿ, where 0⁰ is 1.
func Power(m *cost.Meter, x *big.Int, n int) *big.Int {
	switch {
	case n == 0:
		return One
	case n == 1 || IsOne(x):
		return x
	}
	words := cost.Words(float64(x.BitLen()) * float64(n))
	m.Allocate(8 * words)
	m.Spend(cost.Call + cost.Multiply(words/2, words/2))
	return new(big.Int).Exp(x, big.NewInt(int64(n)), nil)
}

// LCM returns the least common multiple of a and b, which is a itself if b divides it.
func LCM(m *cost.Meter, a, b *big.Int) *big.Int {
	if a.Cmp(b) == 0 {
		return a
	}
	m.Spend(cost.Call + 2*cost.Multiply(float64(WidthOf(a)), float64(WidthOf(b))))
	lacking := new(big.Int).GCD(nil, nil, a, b)
	return Times(a, lacking.Quo(b, lacking))
}

// GCD returns the greatest common divisor of a and b, which is never negative.
func GCD[T int | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, 0) - min(a, 0)
}

// Binomials returns the ways to choose 0, 1 and so on up to k things from n.
func Binomials(m *cost.Meter, n, k int) List {
	width := n/64 + 2
	m.Allocate(8 * float64(width) * float64(k+1))
	m.Spend(3 * float64(k) * cost.Pass(float64(width)))
	row := List{Width: width, Words: make(Nat, width*(k+1))}
	row.Words[0] = 1
	for i := 1; i <= k; i++ {
		row.Slot(i).AddTimes(row.At(i-1), uint(n-i+1))
		row.At(i).DivideExactly(uint(i))
	}
	return row
}

// SetPower sets x, which is zero, to kⁿ.
func (x Nat) SetPower(m *cost.Meter, k uint, n int) {
	if len(x) > 1 {
		copy(x, Power(m, new(big.Int).SetUint64(uint64(k)), n).Bits())
		return
	}
	for x[0] = 1; n > 0; n-- {
		x[0] *= big.Word(k)
	}
}
