package weapons

import "testing"

func TestWithDiceLeavesTheOriginal(t *testing.T) {
	w := Builtin()[2]
	if five := w.WithDice(5); five.MainDice() != 5 || w.MainDice() != 1 || five.Dice[0].Die.String() != "d{0..9}" {
		t.Errorf("five dice are %v, and the original is %v", five.Dice, w.Dice)
	}
	if flat := (Weapon{Flat: 3}).WithDice(5); flat.MainDice() != 0 {
		t.Errorf("a flat weapon got dice: %v", flat.Dice)
	}
}
