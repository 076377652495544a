package rules

import (
	"slices"

	"github.com/vantage-dice/vantage/dice"
)

const (
	shooting    occasion = "shooting"
	melee       occasion = "melee"
	terrain     occasion = "terrain checks"
	suppression occasion = "suppression checks"
	otherChecks occasion = "other skill checks"
)

func wargameSources() []source {
	return []source{
		{name: "elevated", gives: Advantage, on: []occasion{shooting}},
		{name: "spotted", gives: Advantage, on: []occasion{shooting}},
		{name: "evasive", aliases: []string{"at-the-double", "evade"}, gives: Disadvantage, on: []occasion{shooting}},
		{name: "rally", gives: Advantage, on: []occasion{melee, terrain, suppression, otherChecks}},
		{name: "melee-advantage", gives: Advantage, on: []occasion{melee}},
		{name: "track", gives: Advantage, on: []occasion{terrain}},
		{name: "fearless", gives: Advantage, on: []occasion{suppression}},
		{name: "cover", gives: Advantage, on: []occasion{suppression}},
	}
}

func dieKey() key { return key{wargameDie.key, "DIE", "the game's die (assumed: d{0..9})"} }

func skillCheck() game {
	return game{
		kind:    "skill-check",
		summary: "A skill check in the roll-under wargame",
		about: "Roll one die, which passes on the skill or less. Advantage re-rolls a failure and\n" +
			"disadvantage a pass, once.\nMeasure: pass.",
		example: "skill=4 type=terrain with=track",
		keys: slices.Concat([]key{
			{"skill", "N", "the highest face that passes (required)"},
			{"type", "terrain|suppression|other", "decides which sources apply (default other)"},
			withKey(),
		}, unnamedKeys(""), []key{dieKey()}),
		sources: wargameSources(),
		build:   buildSkillCheck,
	}
}

func buildSkillCheck(d *draft) Level {
	d.require("skill")
	on := map[string]occasion{"other": otherChecks, "terrain": terrain, "suppression": suppression}[oneOf(d, "type", "other", "terrain", "suppression")]
	var l ledger
	l.count(d.listed("with", &l), on)
	d.countUnnamed("", &l)
	level := d.settle("", l, rerollAll())
	d.measure("pass", d.passes("", d.number("skill"), level))
	return level
}

// passes rolls a skill check, which is one die at every level.
func (d *draft) passes(whose string, skill int, level Level) dice.Value {
	die := setting(d, wargameDie)
	d.assume("a skill check passes on the skill or less")
	again := map[Level]string{Advantage: "; a failure is re-rolled once", Disadvantage: "; a pass is re-rolled once"}[level.plain()]
	d.stepf("%sone %v passes on %d or less%s", whose, die, skill, again)
	if level == MultiAdvantage {
		d.stepf("%sa check is always one die, so no Yellow die is added", whose)
	}
	if level == MultiDisadvantage {
		d.assume("multi-disadvantage does not remove the die of a skill check")
	}
	passing := counting(dice.Test{Op: dice.AtMost, N: skill}.Matches)
	return rerolled(dice.Group{Count: dice.Number(1), Die: die}, passing, level).read(passing)
}
