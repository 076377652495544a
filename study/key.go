package study

import (
	"strconv"

	"github.com/vantage-dice/vantage/rules"
)

// A Key names one configuration. A named roll has only its name, as Weapon.
type Key struct {
	Weapon, Range, Model string
	// Dice is the count of main dice. If that is rolled it is 0, and RolledDice
	// holds its notation.
	Dice       int
	RolledDice string
	Level      rules.Level
}

// IsRoll reports whether the key is that of a named roll.
func (k Key) IsRoll() bool { return k.Model == "" }

// Name returns the weapon with its range, as in "Autorifle (long)".
func (k Key) Name() string {
	if k.Range == "" {
		return k.Weapon
	}
	return k.Weapon + " (" + k.Range + ")"
}

// DiceText returns the count of main dice as tables show it.
func (k Key) DiceText() string {
	if k.IsRoll() || k.RolledDice != "" {
		return k.RolledDice
	}
	return strconv.Itoa(k.Dice)
}

// String names the configuration for people.
func (k Key) String() string {
	if k.IsRoll() {
		return k.Weapon
	}
	dice := " dice, "
	if k.Dice == 1 {
		dice = " die, "
	}
	return k.Name() + ", " + k.Model + ", " + k.DiceText() + dice + k.Level.String()
}
