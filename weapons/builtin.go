package weapons

import "github.com/vantage-dice/vantage/dice"

// Builtin returns each game's own die as a weapon of one die: sum-d6,
// threes-d6, and hits-d10, whose faces are 0 to 9 and which hits on 5 or less.
func Builtin() []Weapon {
	one := func(low, high int) []dice.Group {
		return []dice.Group{{Count: dice.Number(1), Die: dice.Numbered(low, high)}}
	}
	return []Weapon{
		{Name: "sum-d6", Dice: one(1, 6), Scoring: Sum},
		{Name: "threes-d6", Dice: one(1, 6), Scoring: Threes},
		{Name: "hits-d10", Dice: one(0, 9), Scoring: Hits, ToHit: dice.Test{Op: dice.AtMost, N: 5}},
	}
}
