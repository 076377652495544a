package poly

import (
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A plain is a polynomial that goes through every pair. It gives the expected values.
type plain map[int]*big.Int

func (p plain) combine(q plain, f func(a, b int) int) plain {
	result := plain{}
	var product big.Int
	for a, v := range p {
		for b, w := range q {
			if result[f(a, b)] == nil {
				result[f(a, b)] = new(big.Int)
			}
			result[f(a, b)].Add(result[f(a, b)], product.Mul(v, w))
		}
	}
	return result
}

func add(a, b int) int { return a + b }

func (p plain) poly() Poly {
	outcomes, total := slices.Sorted(maps.Keys(p)), new(big.Int)
	for _, w := range p {
		total.Add(total, w)
	}
	weights := weight.Make(nil, len(p), total)
	for i, outcome := range outcomes {
		copy(weights.Slot(i), p[outcome].Bits())
	}
	return Poly{outcomes, weights}
}

// random returns a polynomial with runs of equal weights of up to so many bits, and perhaps gaps.
func random(r *rand.Rand, terms, bits int) plain {
	p, at, step, change := plain{}, r.IntN(11)-5, []int{1, 1, 2, 1000}[r.IntN(4)], []int{1, 8, 1000}[r.IntN(3)]
	gaps, w := r.IntN(3) == 0, big.NewInt(1)
	for range 1 + r.IntN(terms) {
		if r.IntN(change) == 0 {
			w = new(big.Int).Lsh(big.NewInt(1+r.Int64N(5)), uint(r.IntN(bits)))
		}
		if gaps && r.IntN(4) == 0 {
			at += step * []int{1, 3, 5000}[r.IntN(3)]
		}
		p[at], at = w, at+step
	}
	return p
}

func check(t *testing.T, i int, got Poly, want plain) {
	t.Helper()
	if w := want.poly(); !got.Equal(w) || got.Total().Cmp(w.Total()) != 0 {
		t.Fatalf("case %d:\n got %v\nwant %v", i, got, w)
	}
}

func TestTimesByEveryMethod(t *testing.T) {
	r, used := rand.New(rand.NewPCG(1, 1)), map[method]int{}
	for i := range 200 {
		p, q := random(r, 5+i%50, 1+i), random(r, 40, 1+i)
		if i == 0 { // long and uneven, with some gaps
			p, q = plain{}, plain{}
			for at := range 700 {
				p[2*at], q[2*r.IntN(800)-9] = big.NewInt(1+r.Int64N(1e12)), big.NewInt(1+r.Int64N(1e12))
			}
		}
		how, _ := cheapest(p.poly().Size(), q.poly().Size())
		used[how]++
		check(t, i, p.poly().Times(nil, q.poly()), p.combine(q, add))
	}
	if len(used) != 4 {
		t.Errorf("not every method was tried: %v", used)
	}
}

func TestProduct(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 300 {
		want := plain{0: big.NewInt(1)}
		var powers []Power
		for range 1 + r.IntN(3) {
			p, n := random(r, 12, []int{1, 4, 25, 45, 52, 70}[i%6]), r.IntN(14)
			if p.poly().Size().Power(float64(n)).Terms*float64(len(want)) > 3000 {
				continue
			}
			for range n {
				want = want.combine(p, add)
			}
			powers = append(powers, Power{p.poly(), n})
		}
		check(t, i, Product(nil, powers), want)
	}
}

func TestContest(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for i := range 200 {
		p, q := random(r, 20, 1+i), random(r, 20, 1+i)
		for _, f := range []func(a, b int) int{func(a, b int) int { return max(a, b) }, func(a, b int) int { return min(max(a-b, -1), 1) }} {
			check(t, i, Contest(nil, p.poly(), q.poly(), f), p.combine(q, f))
		}
	}
}
