package findings

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/internal/figure"
	"github.com/vantage-dice/vantage/reports/internal/prose"
	"github.com/vantage-dice/vantage/reports/internal/sweep"
)

// mostDescribed bounds the rolls that get a paragraph each in one finding. The tables have the rest.
const mostDescribed = 6

// totals compares the named rolls that count the same thing.
func totals(s *sweep.Sweep, thresholds []int) []Finding {
	readings := s.Readings("")
	if len(readings) == 2 && readings[0].Exact != nil && readings[1].Exact != nil {
		return one(duel(readings[0], readings[1]), describe(readings, thresholds)...)
	}
	var list []Finding
	for _, group := range sweep.Group(readings, func(r sweep.Reading) string { return r.Name }) {
		headline := summary(group[0])
		if len(group) > 1 {
			low, high := extremes(group, (*exact.Distribution).Mean, prose.Amount)
			headline = fmt.Sprintf("The mean %s of %s %s", group[0].Name, figure.Plural(len(group), "roll"), runs(low, high))
		}
		list = append(list, one(headline, describe(group, thresholds)...)...)
	}
	return list
}

func duel(a, b sweep.Reading) string {
	if a.Exact.Equal(b.Exact) {
		return a.Roll + " and " + b.Roll + " have exactly the same odds"
	}
	higher, equal, lower := exact.Compare(a.Exact, b.Exact)
	return fmt.Sprintf("%s beats %s in %s of rolls, ties in %s and loses in %s", a.Roll, b.Roll,
		figure.Percent(higher, 1), figure.Percent(equal, 1), figure.Percent(lower, 1))
}

// An extreme is the lowest or the highest figure among some rolls.
type extreme struct {
	value      *big.Rat
	text, roll string
}

func extremes(group []sweep.Reading, of func(*exact.Distribution) *big.Rat, write func(*big.Rat) string) (low, high extreme) {
	var all []extreme
	for _, r := range group {
		value := of(r.Odds())
		all = append(all, extreme{value, about(r) + write(value), r.Roll})
	}
	order := func(a, b extreme) int { return a.value.Cmp(b.value) }
	return slices.MinFunc(all, order), slices.MaxFunc(all, order)
}

func runs(low, high extreme) string {
	if low.value.Cmp(high.value) == 0 {
		return "is " + low.text + " for each"
	}
	return fmt.Sprintf("runs from %s (%s) to %s (%s)", low.text, low.roll, high.text, high.roll)
}

// about goes before a figure that was only simulated.
func about(r sweep.Reading) string {
	if r.Exact == nil {
		return "about "
	}
	return ""
}

func whole(n int) string { return prose.Minus(strconv.Itoa(n)) }

func summary(r sweep.Reading) string {
	if r.Exact != nil && r.Exact.Min() == r.Exact.Max() {
		return fmt.Sprintf("%s: the %s is always %s", r.Roll, r.Name, whole(r.Exact.Min()))
	}
	return fmt.Sprintf("%s: the mean %s is %s%s", r.Roll, r.Name, about(r), prose.Amount(r.Odds().Mean()))
}

// describe gives each of the first few rolls a paragraph.
func describe(readings []sweep.Reading, thresholds []int) []string {
	var paragraphs []string
	for _, r := range readings[:min(len(readings), mostDescribed)] {
		odds, text := r.Odds(), summary(r)
		if span := "It runs"; odds.Min() < odds.Max() {
			if r.Exact == nil {
				span = "In the simulator it ran"
			}
			text += fmt.Sprintf(", with a standard deviation of %s%s. %s from %s to %s, and its median is %s", about(r),
				figure.Round(odds.SD(), 2), span, whole(odds.Min()), whole(odds.Max()), whole(odds.Median()))
		}
		for _, t := range thresholds[:min(len(thresholds), mostDescribed)] {
			text += fmt.Sprintf(". The chance of %s or more is %s%s", whole(t), about(r), figure.Percent(odds.AtLeast(t), 1))
		}
		paragraphs = append(paragraphs, text+".")
	}
	if rest := len(readings) - len(paragraphs); rest > 0 {
		paragraphs = append(paragraphs, "The tables have "+figure.Grouped(rest)+" more.")
	}
	return paragraphs
}

// bands says how likely each named result is, for each family of rolls.
func bands(s *sweep.Sweep) []Finding {
	var list []Finding
	families := s.Bands()
	for _, family := range families[:min(len(families), mostDescribed)] {
		var chances []string
		for outcome, label := range family[0].Labels {
			low, high := extremes(family, func(d *exact.Distribution) *big.Rat { return d.Chance(outcome) },
				func(chance *big.Rat) string { return figure.Percent(chance, 1) })
			if len(family) == 1 {
				chances = append(chances, label+" "+low.text)
			} else {
				chances = append(chances, fmt.Sprintf("The chance of the %s “%s” %s", family[0].Name, label, runs(low, high)))
			}
		}
		if len(family) == 1 {
			list = append(list, one(fmt.Sprintf("%s: the %s is %s", family[0].Roll, family[0].Name, prose.List(chances)))...)
			continue
		}
		headline, rest := last(chances), chances[:len(chances)-1]
		for i := range rest {
			rest[i] += "."
		}
		list = append(list, one(headline, prose.Sentences(rest...))...)
	}
	return list
}
