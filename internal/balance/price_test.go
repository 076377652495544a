package balance_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/internal/balance"
)

// number is nil for an empty text.
func number(text string) *big.Rat {
	r, _ := new(big.Rat).SetString(text)
	return r
}

// The expected costs are worked by hand.
func TestFairCosts(t *testing.T) {
	for name, c := range map[string]struct{ offers, base, want string }{
		"the median ignores the outlier": {"2@10 4@20 6@60", "", "10 20 30"},
		"an even count takes the middle": {"1@1 1@2 1@4 2@100", "", "3 3 3 6"},
		"the base comes off and back":    {"2@15 4@25 6@65 0@9", "5", "15 25 35 5"},
		"no cost, no say":                {"2@10 4@20 6@60 1@ 100@", "", "10 20 30 5 500"},
		"no strength, no say":            {"2@10 4@20 6@60 0@1 0@1", "", "10 20 30 0 0"},
		"a cost of 0 is a cost":          {"1@0 1@2 1@9", "", "2 2 2"},
		"two are too few":                {"2@10 4@20 6@ 0@5", "", ""},
	} {
		var offers []balance.Offer
		for offer := range strings.FieldsSeq(c.offers) {
			strength, cost, _ := strings.Cut(offer, "@")
			offers = append(offers, balance.Offer{Cost: number(cost), Strength: balance.Exactly(number(strength))})
		}
		var got []string
		if market := balance.NewMarket(offers, number(c.base)); market != nil {
			for _, o := range offers {
				got = append(got, market.FairCost(o.Strength).Rat().RatString())
			}
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: fair costs are %v, want %s", name, got, c.want)
		}
	}
}

func TestStrengthCountsAnImmuneTargetAsZero(t *testing.T) {
	equal(t, "strength", balance.Strength([]*big.Rat{number("2"), nil, number("4")}).Rat(), number("1/4"))
}

func TestLongFractions(t *testing.T) {
	third, hair := balance.Exactly(number("1/3")), balance.Exactly(number("1e-400"))
	if third.Plus(hair).Cmp(third) <= 0 || third.Minus(hair).Cmp(third) >= 0 || hair.Cmp(hair.Times(third)) <= 0 {
		t.Error("a difference too fine for a float was lost")
	}
	equal(t, "20, unreduced", balance.Exactly(number("20")).Times(hair).Over(hair).Rounded(), number("20"))
	if got := third.Plus(hair).Rounded().FloatString(37); got != "0."+strings.Repeat("3", 37) {
		t.Errorf("a third is rounded to %s", got)
	}
}

func rival(t *testing.T, damage, cost string) balance.Rival {
	return balance.NewRival(must(balance.NewSolver().Damage(t.Context(), attack("", damage).On(balance.Target{HP: 1, Count: 1}))), number(cost))
}

func dominates(a, b balance.Rival) bool {
	return balance.NewField([]balance.Rival{b, a}).Standings(b)[1] == balance.Dominant
}

func TestDominance(t *testing.T) {
	for _, c := range []struct {
		a, aCost, b, bCost string
		want               bool
	}{
		{"d8", "5", "d6", "5", true},
		{"d6", "4", "d6", "5", true},
		{"d6", "5", "7-d6", "5", false}, // the same odds at the same cost
		{"d8", "6", "d6", "5", false},
		{"2d6", "5", "d12", "5", false}, // a higher mean, but 12 is less likely
		{"d8", "", "d6", "", true},
		{"d8", "", "d6", "5", false},
		{"d8", "0", "d6", "", false},
		{"d8", "5.00000000000000000001", "d6", "5", false},
		// These differ by 1 in 2^1100, which no float holds, at the top and at the bottom.
		{"(1100d2cs=2) = 1100", "1", "(1101d2cs=2) = 1101", "1", true},
		{"(1101d2cs=2) = 1101", "0", "(1100d2cs=2) = 1100", "1", false},
		{"(1101d2cs=2) > 0", "1", "(1100d2cs=2) > 0", "1", true},
		{"(1100d2cs=2) > 0", "0", "(1101d2cs=2) > 0", "1", false},
	} {
		if got := dominates(rival(t, c.a, c.aCost), rival(t, c.b, c.bCost)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestDominanceMatchesItsDefinition(t *testing.T) {
	rolls := rapid.SampledFrom([]string{"0", "3", "d6", "d6+1", "d8", "2d4", "2d3", "2*d3", "3*d2", "2d6kh1", "2d6kl1", "d{0,0,7}", "d{0,7,7}", "d{1,1,4,4,6,6}"})
	costs := rapid.SampledFrom([]string{"1", "2"})
	rapid.Check(t, func(r *rapid.T) {
		a, b, aCost, bCost := rolls.Draw(r, "a"), rolls.Draw(r, "b"), costs.Draw(r, "a's cost"), costs.Draw(r, "b's cost")
		odds := func(roll string) *exact.Distribution {
			return must(exact.Solve(t.Context(), must(dice.Parse(roll)), exact.Options{}))[0]
		}
		never, somewhere := aCost <= bCost, aCost < bCost
		for x := range 10 {
			order := odds(a).AtLeast(x).Cmp(odds(b).AtLeast(x))
			never, somewhere = never && order >= 0, somewhere || order > 0
		}
		if got := dominates(rival(t, a, aCost), rival(t, b, bCost)); got != (never && somewhere) {
			r.Fatalf("got %v", got)
		}
	})
}
