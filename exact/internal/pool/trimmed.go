package pool

import (
	"math/big"

	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/poly"
	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// trims reports whether one end of a pool of n like dice drops so few that
// [ranking.trimmed] beats a sweep.
func trims(n, from, to float64) bool { return 16*(min(from, n-to)+1) <= to-from }

// trimmed solves a pool of one group whose one window leaves out dice at both ends.
//
// It cuts the faces as [ranking.keepTop] does, for the highest kept die. If
// that shows u, the dice above a cut at u or just under it may as well show u,
// and the dice below it are a pool that drops only its lowest.
func (r *ranking) trimmed(m *cost.Meter) poly.Poly {
	if w := r.windows[0]; w.from < r.dice-w.to {
		r.flip(m) // so that fewer are dropped at the top
	}
	w, die := r.windows[0], r.groups[0].Base
	dropped, one := r.dice-w.to, scoreLattice(w.scores)
	on, margin := r.lattice(), dropped*(one.Max-one.Min)
	on.Min, on.Max = on.Min-margin, on.Max+margin
	sum := poly.NewSum(m, r.total(m), on, cost.Multisets(float64(w.to-w.from), float64(r.faces)))
	choose := weight.Binomials(m, r.dice, dropped)
	for u := range r.faces {
		below := die.Where(m, func(face int) bool { return face <= u })
		above, ways := new(big.Int).Sub(die.Total(), below.Total()), weight.One
		for j := 0; j <= dropped && ways.Sign() > 0; j++ {
			n := r.dice - j
			rest := &ranking{groups: []poly.Power{{Base: below, N: n}}, windows: []window{{w.from, n, w.scores[:u+1]}}, dice: n, faces: u + 1}
			kept, times := rest.keepTop(m, rest.faces), weight.Times(ways, choose.Int(j)).Bits()
			sum.Add(kept, times, (j-dropped)*w.scores[u])
			if u+1 < r.faces {
				sum.Sub(kept, times, (j-dropped)*w.scores[u+1])
			}
			ways = weight.Times(ways, above)
		}
	}
	return sum.Poly()
}
