package weight

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// math/big gives every expected value here.

// number returns up to so many words, often all zeros or all ones, which stress the carries.
func number(r *rand.Rand, words int) *big.Int {
	x := make(Nat, r.IntN(words+1))
	for i := range x {
		x[i] = []big.Word{0, 1, math.MaxUint64, chunk - 1, big.Word(r.Uint64()), big.Word(r.Uint64())}[r.IntN(6)]
	}
	return new(big.Int).SetBits(x)
}

func widened(x *big.Int, words int) Nat { return append(make(Nat, 0, words), x.Bits()...)[:words] }

func listOf(weights ...*big.Int) List {
	total := new(big.Int)
	for _, w := range weights {
		total.Add(total, w)
	}
	l := Make(nil, len(weights), total)
	for i, w := range weights {
		copy(l.Slot(i), w.Bits())
	}
	return l
}

func TestArithmeticWrapsRound(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		a, b, k := number(r, 14), number(r, 14), uint(r.Uint64())
		product := new(big.Int).Mul(a, b)
		width := max(WidthOf(product), WidthOf(a)) + r.IntN(3)
		start, scaled := number(r, width), new(big.Int).Mul(a, new(big.Int).SetUint64(uint64(k)))
		for name, c := range map[string]struct {
			do     func(Nat)
			change *big.Int
		}{
			"Add":        {func(x Nat) { x.Add(a.Bits()) }, a},
			"Sub":        {func(x Nat) { x.Sub(a.Bits()) }, new(big.Int).Neg(a)},
			"AddTimes":   {func(x Nat) { x.AddTimes(a.Bits(), k) }, scaled},
			"SubTimes":   {func(x Nat) { x.SubTimes(a.Bits(), k) }, new(big.Int).Neg(scaled)},
			"AddProduct": {func(x Nat) { x.AddProduct(a.Bits(), b.Bits()) }, product},
			"SubProduct": {func(x Nat) { x.SubProduct(a.Bits(), b.Bits()) }, new(big.Int).Neg(product)},
		} {
			x, want := widened(start, width), new(big.Int).Add(start, c.change)
			c.do(x)
			if want.Mod(want, new(big.Int).Lsh(One, uint(64*width))); x.View(new(big.Int)).Cmp(want) != 0 {
				t.Fatalf("%s on %x with %x, %x, %x: got %x, want %x", name, start, a, b, k, x, want)
			}
		}
		x := widened(a, WidthOf(a)+1)
		if x.Scale(k); x.View(new(big.Int)).Cmp(scaled) != 0 {
			t.Fatalf("%x times %x is not %x", a, k, x)
		}
		if x.DivideExactly(k); x.View(new(big.Int)).Cmp(a) != 0 {
			t.Fatalf("%x over %x is not %x", scaled, k, x)
		}
	}
}

func TestDecimal(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var p Printer
	check := func(x *big.Int) {
		if got := p.Decimal(x.Bits()); got != x.String() {
			t.Fatalf("got %s, want %s", got, x)
		}
	}
	for i := range 2000 {
		check(number(r, 1+i%400))
		ten := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(i)), nil)
		check(ten)
		check(ten.Sub(ten, One))
		check(new(big.Int).Sub(new(big.Int).Lsh(One, uint(64*(i%300))), One))
	}
}

func TestFractionsReduce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	smooth := func() *big.Int {
		x := big.NewInt(1)
		for range r.IntN(5) {
			base := []int64{2, 3, 5, 7, 9973, 10007, 1<<61 - 1}[r.IntN(7)]
			x.Mul(x, new(big.Int).Exp(big.NewInt(base), big.NewInt(r.Int64N(150)), nil))
		}
		return x
	}
	for range 300 {
		n, total := smooth(), smooth()
		n.Mul(n, big.NewInt(r.Int64N(41)-20))
		want := new(big.Rat).SetFrac(n, total)
		if got := Factor(total).Rat(n); got.Num().Cmp(want.Num()) != 0 || got.Denom().Cmp(want.Denom()) != 0 {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestShare(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for i := range 2000 {
		l := listOf(number(r, 1+i%20), number(r, 1+i%20), One)
		want, _ := new(big.Rat).SetFrac(l.Int(0), l.Total).Float64()
		if got := l.Share(0); got != want && (l.Width == 1 || math.Nextafter(got, want) != want) {
			t.Fatalf("%v over %v is %v, want %v", l.Int(0), l.Total, got, want)
		}
	}
}

func TestConvolve(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	random := func(words int) List {
		weights := []*big.Int{One}
		for range 1 + r.IntN(70) {
			weights = append(weights, number(r, words))
		}
		return listOf(weights...)
	}
	for i := range 60 {
		a, b := random(1+i%9), random(1+i%5)
		if i%4 == 0 {
			b = a
		}
		got := Convolve(nil, a, b, Times(a.Total, b.Total))
		for k := range a.Len() + b.Len() - 1 {
			want := new(big.Int)
			for j := max(0, k-b.Len()+1); j <= min(k, a.Len()-1); j++ {
				want.Add(want, new(big.Int).Mul(a.Int(j), b.Int(k-j)))
			}
			if got.Int(k).Cmp(want) != 0 {
				t.Fatalf("case %d: weight %d is %v, want %v", i, k, got.Int(k), want)
			}
		}
	}
}

func TestBinomials(t *testing.T) {
	for _, n := range []int{0, 1, 62, 63, 64, 67, 68, 127, 128, 500} {
		row := Binomials(nil, n, n)
		for k := range n + 1 {
			if want := new(big.Int).Binomial(int64(n), int64(k)); row.Int(k).Cmp(want) != 0 {
				t.Fatalf("C(%d,%d) is %v, want %v", n, k, row.Int(k), want)
			}
		}
	}
}
