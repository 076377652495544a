package rules

import (
	"errors"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/weapons"
)

func move() game {
	return game{
		kind:    "move",
		summary: "A move in Stonetop",
		about: "Roll 2d6 and add the stat. Advantage keeps the best two of three dice, and\n" +
			"disadvantage the worst two. Sources never stack.\n" +
			"Measures: score, and result (miss up to 6, weak-hit 7 to 9, strong-hit from 10).",
		example: "stat=1 with=aid",
		keys:    append([]key{{"stat", "N", "added to the dice (default 0)"}}, stonetopKeys()...),
		sources: stonetopSources(),
		build:   buildMove,
	}
}

func damage() game {
	return game{
		kind:    "damage",
		summary: "A damage roll in Stonetop",
		about: "Roll the dice and take off the armor, stopping at 0. Advantage and disadvantage\n" +
			"touch only the main die, which is the first one written.\nMeasure: damage.",
		example: "dice=d10+d6 armor=1 adv=1",
		keys: append([]key{
			{"dice", "POOL", "the main die, then any bonus dice and a flat number (required)"},
			{"armor", "N", "taken off the total (default 0)"},
		}, stonetopKeys()...),
		sources: stonetopSources(),
		build:   buildDamage,
	}
}

func stonetopKeys() []key {
	return append(append([]key{withKey()}, unnamedKeys("")...),
		key{cancelRule.key, "any|count", "whether any of each cancel out, or one for one (default any)"})
}

func stonetopSources() []source {
	return []source{
		{name: "aid", gives: Advantage},
		{name: "seek-insight", gives: Advantage},
		{name: "interfere", gives: Disadvantage},
		{name: "debility", gives: Disadvantage},
	}
}

func (d *draft) stonetopLevel() Level {
	var l ledger
	l.count(d.listed("with", &l), "")
	d.countUnnamed("", &l)
	if max(l.advantages, l.disadvantages) > 1 && min(l.advantages, l.disadvantages) == 0 {
		l.remark("sources never stack")
	}
	return d.settle("", l, keepTwo())
}

func buildMove(d *draft) Level {
	const weakHit, strongHit = 7, 10
	level := d.stonetopLevel()
	w := weapons.Weapon{Dice: []dice.Group{{Count: dice.Number(2), Die: dice.Numbered(1, 6)}}, Flat: d.number("stat")}
	d.stepf("the dice are %s", poolText(w))
	score := applyKeepTwo(d, w, level).score
	d.measure("score", score)
	d.measure("result", dice.Add.Of(dice.AtLeast.Of(score, dice.Number(weakHit)), dice.AtLeast.Of(score, dice.Number(strongHit))),
		"miss", "weak-hit", "strong-hit")
	return level
}

func buildDamage(d *draft) Level {
	d.require("dice")
	level, armor := d.stonetopLevel(), d.whole("armor", 0, largest)
	if !d.has("dice") {
		return level
	}
	w, ok := d.pool()
	if !ok {
		return level
	}
	if len(w.Dice) == 0 {
		d.refuse("dice", errors.New("name the die, as in dice=d8 or dice=2d6+1"))
	}
	if d.has("with") {
		d.assume("the sources of a move count on damage too")
	}
	if len(w.Dice) > 0 && level != Normal && w.Dice[0].Count != dice.Number(1) {
		d.assume("with several main dice, one more is rolled and one is dropped")
	}
	d.stepf("the dice are %s", poolText(w))
	w.Flat -= armor
	d.measure("damage", dice.Max.Of(applyKeepTwo(d, w, level).score, zero))
	if armor > 0 {
		d.stepf("armor takes off %d, stopping at 0", armor)
	}
	return level
}

// poolText writes a weapon's dice and flat number as notation.
func poolText(w weapons.Weapon) string {
	total := throw(w.Dice...).read(numbered(func(int) bool { return true }))
	return dice.Scored(plusNumber(total, w.Flat)).String()
}

// plusNumber returns v + n, written with a minus sign if n is below 0.
func plusNumber(v dice.Value, n int) dice.Value {
	if n < 0 {
		return dice.Subtract.Of(v, dice.Number(-n))
	}
	return dice.Add.Of(v, dice.Number(n))
}
