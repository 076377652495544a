package study

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/internal/balance"
	"github.com/vantage-dice/vantage/internal/figure"
	"github.com/vantage-dice/vantage/internal/parallel"
)

// A Superior is a weapon that leaves no reason to take another.
type Superior struct {
	Weapon string
	Cost   *big.Rat
	// Everywhere is set if it deals more damage to every target.
	Everywhere bool
}

// A field is the table's entries under one model, at one level and range band.
type field struct {
	entries []*Entry
	// rivals are by target, and then like entries.
	rivals [][]balance.Rival
	// cheapest lists the places of the entries by cost, and the strongest of equals first.
	cheapest []int
}

func newField(entries []*Entry) field {
	f := field{entries: entries, rivals: make([][]balance.Rival, len(entries[0].Matchups))}
	for i, e := range entries {
		f.cheapest = append(f.cheapest, i)
		for t, m := range e.Matchups {
			f.rivals[t] = append(f.rivals[t], balance.NewRival(m.damage, e.Cost))
		}
	}
	slices.SortStableFunc(f.cheapest, func(i, j int) int {
		if order := f.rivals[0][i].CompareCost(f.rivals[0][j]); order != 0 {
			return order
		}
		return entries[j].own.Cmp(entries[i].own)
	})
	return f
}

// place is what entries must share for one to dominate another.
func place(e *Entry) Key { return Key{Model: e.Model, Level: e.Level, Range: e.Range} }

// affordRanks refuses a table whose lists of dominant weapons could fill the memory.
func (b *Balance) affordRanks(tried, table []*Entry, budget float64) error {
	const mostComparisons = 300_000_000
	rivals, armors, comparisons := map[Key]int{}, map[int]bool{}, 0
	for _, e := range table {
		rivals[place(e)]++
	}
	for _, t := range b.Targets {
		armors[t.Armor] = true
	}
	for _, e := range tried {
		comparisons += rivals[place(e)] * max(1, len(armors))
	}
	if float64(comparisons) > mostComparisons*max(1, budget) {
		return fmt.Errorf("dominance would take %s comparisons, past the limit of %s; narrow the sweep with --level, --model or --weapon, or allow it with --budget %d",
			figure.Grouped(comparisons), figure.Grouped(mostComparisons), comparisons/mostComparisons+1)
	}
	return nil
}

// rank fills in DominatedBy and Superiors.
func (b *Balance) rank(ctx context.Context, tried, table []*Entry, o Options) error {
	fields := map[Key]field{}
	for _, group := range groupEntries(table, place) {
		fields[place(group[0])] = newField(group)
	}
	// Damage depends on armor alone, so the first target with that armor stands for all.
	stands := make([]int, len(tried[0].Matchups))
	for t, target := range b.Targets {
		stands[t] = slices.IndexFunc(b.Targets, func(other Target) bool { return other.Armor == target.Armor })
	}
	return parallel.For(ctx, len(tried), o.Workers, func(i int) error {
		fields[place(tried[i])].rank(tried[i], stands)
		return nil
	})
}

func (f field) rank(e *Entry, stands []int) {
	const mostSuperiors = 3
	dominant, short := make([]bool, len(f.entries)), make([]bool, len(f.entries)) // somewhere, each
	for t := range e.Matchups {
		m := &e.Matchups[t]
		if stands[t] != t {
			m.DominatedBy = e.Matchups[stands[t]].DominatedBy
			continue
		}
		own := balance.NewRival(m.damage, e.Cost)
		for i, rival := range f.rivals[t] {
			if rival.Dominates(own) && f.entries[i].Weapon != e.Weapon {
				m.DominatedBy, dominant[i] = append(m.DominatedBy, f.entries[i].Weapon), true
			} else {
				short[i] = short[i] || !m.damage.Equal(f.entries[i].Matchups[t].damage)
			}
		}
	}
	for _, i := range f.cheapest {
		if dominant[i] && !short[i] && len(e.Superiors) < mostSuperiors {
			e.Superiors = append(e.Superiors, f.entries[i].over(e))
		}
	}
}

func (e *Entry) over(inferior *Entry) Superior {
	s := Superior{e.Weapon, e.Cost, true}
	for t, m := range e.Matchups {
		s.Everywhere = s.Everywhere && !m.damage.Equal(inferior.Matchups[t].damage)
	}
	return s
}
