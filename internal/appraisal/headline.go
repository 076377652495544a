package appraisal

import (
	"cmp"
	"slices"

	"github.com/vantage-dice/vantage/rules"
)

// Settings groups the entries that can be compared: those of one model and level.
func (b *Balance) Settings() [][]*Entry { return groupEntries(b.Entries, (*Entry).setting) }

// Headlines returns the few of [Balance.Settings] that a summary should speak of.
// They are at the level nearest to normal, under as few models as hold every
// weapon. Where there is a choice, a model's own game's dice decide.
func (b *Balance) Headlines() (headlines [][]*Entry) {
	settings := b.Settings()
	nearness := []rules.Level{rules.Normal, rules.Advantage, rules.Disadvantage, rules.MultiAdvantage, rules.MultiDisadvantage}
	slices.SortStableFunc(settings, func(a, b []*Entry) int {
		return cmp.Or(slices.Index(nearness, a[0].Level)-slices.Index(nearness, b[0].Level), len(b)-len(a), extensions(a)-extensions(b))
	})
	covered := map[[2]string]bool{}
	for _, entries := range settings {
		before := len(covered)
		for _, e := range entries {
			covered[[2]string{e.Weapon, e.Range}] = true
		}
		if len(covered) > before {
			headlines = append(headlines, entries)
		}
	}
	return headlines
}

func extensions(entries []*Entry) (n int) {
	for _, e := range entries {
		if e.Extended {
			n++
		}
	}
	return n
}

// InDetail returns the entries that a whole report follows round by round: all
// of them, or past 5,000 matchups those of the headlines.
func (b *Balance) InDetail() []*Entry {
	const mostMatchups = 5000
	if len(b.Entries)*max(1, len(b.Targets)) <= mostMatchups {
		return b.Entries
	}
	return slices.Concat(b.Headlines()...)
}
