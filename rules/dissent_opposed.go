package rules

import (
	"slices"

	"github.com/vantage-dice/vantage/dice"
)

func opposed() game {
	return game{
		kind:    "opposed",
		summary: "An opposed roll in Rise of Dissent",
		about: "Sides a and b each throw four dice, decide on seeing them whether to dare, and the\n" +
			"higher score wins. Both risks are required.\n" +
			"Measures: winner (a, b, tie); a-consequence and b-consequence (1 when that side's\n" +
			"Trouble reaches its Risk); xp (1 when both dared).\n" + drivesHelp(),
		example: "a.risk=2 b.risk=2 a.adv=1",
		keys: slices.Concat(characterKeys("a.", behind), characterKeys("b.", behind),
			[]key{{"tiebreak", "true", "on a tie, each side re-rolls one die"}}, dissentKeys()),
		build: buildOpposed,
	}
}

// A side is one of the two characters in an opposed roll.
type side struct {
	name    string
	risk    int
	dare    daring
	scoring scoring
	// opening and daring are its two throws; the second counts only if it dared.
	opening, daring hand
	dared           dice.Value
	tally
}

func buildOpposed(d *draft) Level {
	d.require("a.risk", "b.risk")
	a, b := d.side("a"), d.side("b")
	a.dared, b.dared = a.dares(b), b.dares(a)
	for _, s := range []*side{a, b} {
		s.tally = s.plus(s.scoring.tally(s.daring, zero).when(s.dared))
	}
	if d.on("tiebreak") {
		d.stepf("on a tie, each side re-rolls one die")
		d.assume("the tie-break re-rolls each side's lowest face, daring dice included, once; a second tie stands")
		tied := dice.Equal.Of(a.score, b.score)
		for _, s := range []*side{a, b} {
			s.tally = s.plus(s.rerollLowest().when(tied))
		}
	}
	d.measure("winner", choose(dice.Equal.Of(a.score, b.score), dice.Number(2), dice.Less.Of(a.score, b.score)), "a", "b", "tie")
	for _, s := range []*side{a, b} {
		d.measure(s.name+"-consequence", dice.AtLeast.Of(s.trouble, dice.Number(s.risk)))
	}
	d.measure("xp", choose(a.dared, b.dared, zero))
	return Normal
}

// side reads one side's keys, and throws its dice.
func (d *draft) side(name string) *side {
	prefix, whose := name+".", "side "+name+": "
	s := &side{name: name, risk: d.whole(prefix+"risk", 0, largest), dare: oneOf(d, prefix+"dare", never, always, behind)}
	s.scoring = d.dissentScoring(whose, d.settle(whose, d.drivenSources(prefix), threesCount()))
	s.opening = d6s(dice.Number(openingDice))
	s.tally = s.scoring.tally(s.opening, dice.Number(d.modifiers(prefix, whose)))
	s.daring = d6s(dice.Number(d.daringCount(whose, s.dare)))
	return s
}

// dares says whether the side dares, on seeing both opening throws.
func (s *side) dares(other *side) dice.Value {
	if s.dare == behind {
		return dice.Less.Of(s.score, other.score)
	}
	return dice.Number(oneIf(s.dare == always))
}

// rerollLowest returns the change that comes of re-rolling the side's lowest face.
func (s *side) rerollLowest() tally {
	lowest := lowestFace(s.opening)
	if s.dare != never {
		lowest = choose(s.dared, dice.Min.Of(lowest, lowestFace(s.daring)), lowest)
	}
	again := s.scoring.tally(d6s(dice.Number(1)), zero)
	return tally{
		score:   dice.Subtract.Of(again.score, worthOf(lowest, s.scoring.score)),
		trouble: dice.Subtract.Of(again.trouble, worthOf(lowest, s.scoring.trouble)),
	}
}

func lowestFace(h hand) dice.Value {
	return &dice.Reading{Pool: h[0].pool, Keep: []dice.Keep{{Kind: dice.KeepLowest, Count: 1}}}
}

// worthOf returns what a face of a d6 is worth.
func worthOf(face dice.Value, w worth) dice.Value {
	of := w(dice.Numbered(1, 6))
	var value dice.Value = dice.Number(of(6))
	for f := 5; f >= 1; f-- {
		if of(f) != of(f+1) {
			value = choose(dice.AtMost.Of(face, dice.Number(f)), dice.Number(of(f)), value)
		}
	}
	return value
}
