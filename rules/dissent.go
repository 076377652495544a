package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/internal/problem"
)

// openingDice is how many dice an action of Rise of Dissent starts with.
const openingDice = 4

func drives() []string {
	return []string{"quest", "revenge", "authority", "wealth", "status", "validation", "influence",
		"curiosity", "production", "solution", "care", "peace", "duty"}
}

// A daring is when a character makes the Daring Throw.
type daring string

const (
	never  daring = "never"
	always daring = "always"
	short  daring = "short"
	behind daring = "behind"
)

// characterKeys lists the keys of one character, whose side is "", "a." or "b.".
func characterKeys(side string, when daring) []key {
	return append([]key{
		{side + "risk", "N", "how many Trouble dice bring a consequence"},
		{side + "mod", "WEIGHT:SOURCE,…", "modifiers; the sources are " + listOf(modifierSources(), "and")},
		{side + "drive", "NAME", "a Drive, or the quest, that gives one advantage"},
		{side + "against", "NAME", "a Drive, or the quest, that gives one disadvantage"},
		{side + "dare", "never|always|" + string(when), "when to make the Daring Throw (default never)"},
	}, unnamedKeys(side)...)
}

func dissentKeys() []key {
	return []key{
		{daringDice.key, "N", "dice in a Daring Throw (assumed: 2)"},
		{scoreFaces.key, "FACES", "faces that add their number (assumed: 4,5,6)"},
		{troubleFaces.key, "FACES", "faces that are Trouble (assumed: 1,2)"},
	}
}

func drivesHelp() string {
	return "NAME is one of: " + strings.Join(drives()[:7], ", ") + ",\n" + listOf(drives()[7:], "or") + "."
}

// drivenSources counts one character's sources.
func (d *draft) drivenSources(side string) ledger {
	var l ledger
	for _, k := range []struct {
		name  string
		gives Level
	}{{"drive", Advantage}, {"against", Disadvantage}} {
		switch names := d.items(side + k.name); {
		case len(names) == 0:
		case len(names) > 1:
			d.refuse(side+k.name, errors.New("name one Drive, and count any further sources with adv=N or dis=N"))
		case !slices.Contains(drives(), hyphenated(names[0])):
			d.failf("%s: %w", side+k.name, problem.Unknown("Drive", shortened(names[0]), drives()))
		default:
			l.add(k.name+" "+hyphenated(names[0]), int(k.gives))
		}
	}
	d.countUnnamed(side, &l)
	return l
}

// dissentScoring returns how the game's d6 score at a level.
func (d *draft) dissentScoring(whose string, level Level) scoring {
	d.assume("the dice are d6")
	for _, a := range []assumed[faces]{scoreFaces, troubleFaces} {
		if d.has(a.key) && slices.ContainsFunc(setting(d, a), func(r run) bool { return r.low < 1 || r.low > 6 || r.high > 6 && r.high != openEnd }) {
			d.refuse(a.key, errors.New("the dice are d6, so choose faces from 1 to 6"))
		}
	}
	for face := 1; face <= 6; face++ {
		if setting(d, scoreFaces).has(face) && setting(d, troubleFaces).has(face) {
			d.stepf("a %d both scores and is Trouble", face)
		}
	}
	return d.threesAt(whose, level)
}

// d6s throws some of the game's dice.
func d6s(count dice.Value) hand { return throw(dice.Group{Count: count, Die: dice.Numbered(1, 6)}) }

// daringCount returns the size of a Daring Throw, and says when it is made.
func (d *draft) daringCount(whose string, when daring) int {
	if when == never {
		return 0
	}
	count := setting(d, daringDice)
	d.assume("a Daring Throw is made once, at the same level")
	condition := map[daring]string{
		always: "always",
		short:  "if the opening score misses the Challenge",
		behind: "if behind after the opening dice",
	}[when]
	d.stepf("%sthe Daring Throw adds %s, %s", whose, diceText(count), condition)
	return count
}

func diceText(count int) string {
	if count == 1 {
		return "1 die"
	}
	return fmt.Sprintf("%d dice", count)
}
