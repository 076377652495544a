package gallery

import (
	"slices"

	"github.com/vantage-dice/vantage/reports/internal/chart"
	"github.com/vantage-dice/vantage/reports/internal/prose"
	"github.com/vantage-dice/vantage/reports/internal/sweep"
	"github.com/vantage-dice/vantage/study"
)

// A comparison is several distributions of one thing: the levels of a pool, or some named rolls.
type comparison struct {
	about         []string
	subject, noun string
	note          string
	members       []member
}

type member struct {
	name    string
	look    chart.Look
	measure *study.Measure
}

func levelsOf(pool *sweep.Pool, measure string) comparison {
	c := comparison{
		about:   about(pool.Pairing, measure, pool.DiceWords()),
		subject: pool.String() + " under " + pool.Model,
		noun:    pool.Weapon.Noun(measure),
		note:    remarks(measure, pool),
	}
	levels, _ := sweep.DistinctLevels(pool)
	for _, level := range levels {
		if m := pool.Measure(level, measure); m != nil {
			c.members = append(c.members, member{level.String(), chart.Level(int(level)), m})
		}
	}
	return c
}

func (r Request) rollComparisons(plan *Plan, readings []sweep.Reading) []comparison {
	var list []comparison
	groups := r.rollGroups(plan, readings)
	for _, group := range groups {
		c := comparison{about: rollsAbout(group, len(groups)), subject: rollsTitle(group), noun: rollsNoun(group), note: rollRemarks(group)}
		rows := sweep.RowsOf(group)
		for i, reading := range group {
			name := rows.Names[i]
			if rows.Shared != "" {
				name = rows.Label + " " + name
			}
			c.members = append(c.members, member{name, chart.Category(i), reading.Measure})
		}
		list = append(list, c)
	}
	return list
}

// comparisons picks the rolls whose whole distributions are drawn.
func (r Request) comparisons(plan *Plan) []comparison {
	list := r.rollComparisons(plan, r.Readings(r.Measure))
	for _, pool := range r.pools(plan, having(r.Pairings, r.measure())) {
		list = append(list, levelsOf(pool, r.measure()))
		if !r.Asked && r.Measure == "" && pool.Shown[0].Measure(sweep.Damage) != nil {
			list = append(list, levelsOf(pool, sweep.Damage))
		}
	}
	return list
}

func distributions(r Request) (plan Plan) {
	for _, c := range r.comparisons(&plan) {
		plan.add(c.bars(r.Rolls), c.about...)
	}
	return plan
}

func (c comparison) bars(rolls uint64) chart.Distribution {
	d := chart.Distribution{
		Caption: chart.Caption{Title: c.subject, Subtitle: "The chance of each " + c.each(), Note: c.note},
		X:       chart.Axis{Label: prose.Capital(c.noun)},
	}
	for _, m := range c.members {
		chances := sweep.ChancesOf(m.measure)
		d.Series = append(d.Series, chart.Bars{
			Name: m.name, Look: m.look, Outcomes: chances.Outcomes, Chances: chances.Exactly, Simulated: estimates(m.measure, rolls),
		})
	}
	return d
}

func (c comparison) each() string {
	if slices.Contains([]string{"hits", "Trouble dice", "successes"}, c.noun) {
		return "number of " + c.noun
	} else if c.noun == sweep.Damage {
		return "amount of damage"
	} else if c.noun == sweep.Score {
		return c.noun
	}
	return "result"
}

// estimates returns the simulated chances. Of very many it keeps some, as more could not be told apart.
func estimates(m *study.Measure, rolls uint64) []chart.Estimate {
	const most = 400
	var list []chart.Estimate
	for _, c := range spaced(m.Counts, most) {
		e := study.EstimateChance(c.Times, rolls)
		list = append(list, chart.Estimate{Outcome: c.Outcome, Chance: e.Value, Low: e.Low, High: e.High})
	}
	return list
}

func atLeastCurves(r Request) (plan Plan) {
	for _, c := range r.comparisons(&plan) {
		var panel chart.Panel
		for _, m := range c.members {
			chances := sweep.ChancesOf(m.measure)
			panel.Series = append(panel.Series, chart.Series{Name: m.name, Look: m.look, X: chances.Outcomes, Y: chances.OrMore})
		}
		plan.add(chart.Lines{
			Caption: chart.Caption{Title: c.subject, Subtitle: "The chance of reaching each " + c.each(), Note: c.note},
			X:       chart.Axis{Label: prose.Capital(c.noun) + ", at least"},
			Y:       chart.Axis{Label: "Chance", Percent: true},
			Curve:   chart.AtLeast,
			Panels:  []chart.Panel{panel},
		}, c.about...)
	}
	return plan
}
