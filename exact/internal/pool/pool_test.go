package pool

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact/internal/poly"
)

// The expected values come from listing how many dice show each face. That
// reaches pools too large for brute force, where the solver changes its methods.

// hands calls visit with each hand that the groups can add to the given one, and its weight.
func hands(groups []poly.Power, hand []int, w *big.Int, visit func([]int, *big.Int)) {
	if len(groups) == 0 {
		visit(slices.Sorted(slices.Values(hand)), w)
		return
	}
	var deal func(face, left int, hand []int, w *big.Int)
	deal = func(face, left int, hand []int, w *big.Int) {
		die := groups[0].Base
		if left == 0 {
			hands(groups[1:], hand, w, visit)
			return
		}
		for n := 0; n <= left && face < die.Len(); n++ {
			ways := new(big.Int).Exp(die.Weights.Int(face), big.NewInt(int64(n)), nil)
			ways.Mul(ways, new(big.Int).Binomial(int64(left), int64(n)))
			deal(face+1, left-n, slices.Concat(hand, slices.Repeat([]int{die.Outcomes[face]}, n)), ways.Mul(ways, w))
		}
	}
	deal(0, groups[0].N, hand, w)
}

type expected map[int]*big.Int

func (t expected) of(readings []Reading) func([]int, *big.Int) {
	return func(hand []int, w *big.Int) {
		sum := 0
		for _, r := range readings {
			for _, face := range hand[r.From:r.To] {
				sum += r.Score.of(face)
			}
		}
		if t[sum] == nil {
			t[sum] = new(big.Int)
		}
		t[sum].Add(t[sum], w)
	}
}

func check(t *testing.T, seed int, got poly.Poly, want expected) {
	t.Helper()
	total := new(big.Int)
	for i, outcome := range got.Outcomes {
		if got.Len() != len(want) || want[outcome] == nil || want[outcome].Cmp(got.Weights.Int(i)) != 0 {
			t.Fatalf("seed %d: outcome %d of %v weighs %v, want %v", seed, outcome, got.Outcomes, got.Weights.Int(i), want)
		}
		total.Add(total, want[outcome])
	}
	if got.Len() == 0 || total.Cmp(got.Total()) != 0 {
		t.Fatalf("seed %d: the total is %v, want %v", seed, got.Total(), total)
	}
}

func randomDie(r *rand.Rand, most int) poly.Poly {
	var faces []int
	plain, face := r.IntN(2) == 0, r.IntN(3)-1
	for range 1 + r.IntN(most) {
		if faces, face = append(faces, face), face+1; !plain {
			faces, face = append(faces, slices.Repeat([]int{face - 1}, r.IntN(900))...), face+r.IntN(3)
		}
	}
	return poly.Counting(nil, faces)
}

func randomReadings(r *rand.Rand, n int) (readings []Reading) {
	for range []int{1, 1, 1, 2, 3}[r.IntN(5)] {
		a, b := r.IntN(n+1), r.IntN(n+1)
		few := min(n, r.IntN(3))
		w := [][2]int{{0, n}, {a, n}, {0, a}, {few, n}, {0, n - few}, {few, max(few, n-1)}, {min(1, a), max(a, n-3)}, {min(a, b), max(a, b)}}[r.IntN(8)]
		score := []Score{nil, nil, func(f int) int { return -2 * f }, func(f int) int { return f * f % 3 * 1000 }, func(f int) int { return min(f, 1) }}[r.IntN(5)]
		readings = append(readings, Reading{w[0], w[1], score})
	}
	return readings
}

func seeds(n int) int {
	if testing.Short() {
		return n / 5
	}
	return n
}

func TestRanked(t *testing.T) {
	for seed := range seeds(400) {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		shape := []struct{ groups, dice, faces int }{{1, 60, 3}, {1, 14, 4}, {1, 5, 8}, {2, 14, 2}, {2, 8, 3}, {4, 4, 2}}[seed%6]
		var groups []poly.Power
		n := 0
		for range shape.groups {
			g := poly.Power{Base: randomDie(r, shape.faces), N: max(r.IntN(shape.dice+1), r.IntN(shape.dice+1))}
			groups, n = append(groups, g), n+g.N
		}
		readings, want := randomReadings(r, n), expected{}
		hands(groups, nil, big.NewInt(1), want.of(readings))
		check(t, seed, Ranked(nil, groups, readings), want)
	}
}

func TestRerolled(t *testing.T) {
	for seed := range seeds(200) {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		g := poly.Power{Base: randomDie(r, 3), N: r.IntN(17)}
		reroll := dice.LimitedReroll{On: dice.Test{Op: []dice.Op{dice.Equal, dice.Less, dice.AtMost, dice.Greater, dice.AtLeast}[seed%5], N: r.IntN(3)}, Limit: r.IntN(4)}
		readings, want := randomReadings(r, g.N), expected{}
		hands([]poly.Power{g}, nil, big.NewInt(1), func(hand []int, w *big.Int) {
			if reroll.On.Op >= dice.Greater {
				slices.Reverse(hand)
			}
			again := 0
			hand = slices.DeleteFunc(hand, func(face int) bool {
				picked := again < reroll.Limit && reroll.On.Matches(face)
				if picked {
					again++
				}
				return picked
			})
			unthrown := new(big.Int).Exp(g.Base.Total(), big.NewInt(int64(min(reroll.Limit, g.N)-again)), nil)
			hands([]poly.Power{{Base: g.Base, N: again}}, hand, unthrown.Mul(unthrown, w), want.of(readings))
		})
		check(t, seed, Rerolled(nil, g, reroll, readings), want)
	}
}

// Two methods that share no step must agree where weights are many words wide.
func TestUniformKeepAgreesWithTheSweep(t *testing.T) {
	for _, c := range [][3]int{{90, 80, 4}, {150, 3, 20}, {30, 15, 12}} {
		n, k, die := c[0], c[1], poly.Counting(nil, dice.Numbered(0, c[2]-1).Faces)
		want := rank(nil, []poly.Power{{Base: die, N: n}}, []Reading{{n - k, n, nil}}).sweep(nil)
		if !keepUniform(nil, n, k, c[2]).Equal(want) {
			t.Errorf("%dd%dkh%d differs", n, c[2], k)
		}
	}
}
