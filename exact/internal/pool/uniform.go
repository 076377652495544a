package pool

import (
	"math/big"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/poly"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// keepUniform returns the sum of the k highest of n dice numbered from 0.
//
// It is [ranking.keepTop] where the faces above the cut q come to
// x^q·(1-x^(faces-q))/(1-x). The whole sum is then
//
//	Σ (1-x)⁻ʲ Σ C(n,j)·qⁿ⁻ʲ·(1-x^(faces-q))ʲ·(x^(k(q-1)+j) - x^(kq))
//
// over j < k and 0 < q ≤ faces. The inner sum has few terms, and by Horner's
// rule all the cuts share each division by 1-x, which is one running sum.
func keepUniform(m *cost.Meter, n, k, faces int) poly.Poly {
	on := poly.Lattice{Max: k * (faces - 1), Step: 1}
	total := weight.Power(m, big.NewInt(int64(faces)), n)
	sum, powers := weight.Make(m, on.Len(), total), weight.Make(m, faces+1, total)
	for q := 1; q <= faces; q++ {
		powers.Slot(q).SetPower(m, uint(q), n-k)
	}
	choose := weight.Binomials(m, n, k-1)
	var ways, product weight.Nat
	for j := k - 1; j >= 0; j-- {
		signs := weight.Binomials(m, j, j/2)
		for q := 1; q <= faces; q++ {
			powers.Slot(q).Scale(uint(q))
			if q == faces && j > 0 { // no die is above the last cut
				break
			}
			ways = ways.Product(choose.At(j), powers.At(q))
			m.Spend(float64(j/2+1) * uniformWork(float64(sum.Width), float64(j)))
			for i := range j/2 + 1 {
				product = product.Product(ways, signs.At(i))
				w := product[:min(len(product), sum.Width)]
				placeUniform(sum, w, i, k*(q-1)+j+i*(faces-q), k-j)
				if j-i != i { // C(j,i) = C(j,j-i)
					placeUniform(sum, w, j-i, k*(q-1)+j+(j-i)*(faces-q), k-j)
				}
			}
		}
		if j > 0 {
			sum.Accumulate(m, 1)
		}
	}
	return poly.Compact(m, on, sum)
}

// placeUniform adds (-1)^i·w·x^at·(1-x^gap). Terms past the end would only cancel.
func placeUniform(sum weight.List, w weight.Nat, i, at, gap int) {
	plus, minus := at, at+gap
	if i%2 == 1 {
		plus, minus = minus, plus
	}
	if plus*sum.Width < len(sum.Words) {
		sum.Slot(plus).Add(w)
	}
	if minus*sum.Width < len(sum.Words) {
		sum.Slot(minus).Sub(w)
	}
}

func uniformWork(words, j float64) float64 {
	return 10 + cost.Multiply(words, cost.Words(0.7*j)) + 4*cost.Pass(words)
}
