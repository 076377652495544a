// Package appraisal tries a study's weapons against its targets: it runs the
// fights of package balance, prices and ranks the weapons, and keeps what it
// finds with the results.
package appraisal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/internal/balance"
	"github.com/vantage-dice/vantage/internal/parallel"
	"github.com/vantage-dice/vantage/internal/quota"
	"github.com/vantage-dice/vantage/study"
)

const usualRounds = 50

// A Balance holds how weapons fare against targets, and what they should cost.
type Balance struct {
	Targets []study.Target
	// BaseCost is the fair cost of no strength at all, or nil for 0.
	BaseCost *big.Rat
	// Rounds is how many attacks [Balance.Follow] follows a fight for.
	Rounds int
	// Swept is set if the entries have the sweep's counts of dice, not their own.
	Swept   bool
	Entries []*Entry
	// Notes say what the sweep skipped, and what limits the prices.
	Notes []string

	// These are nil in a balance that comes from [Of].
	study  *study.Study
	solver *balance.Solver
	// table holds the whole table as it is written, under the selected models and levels.
	table []*Entry
}

// An Entry is one configuration of a weapon, against every target.
type Entry struct {
	study.Key
	Extended    bool
	Assumptions []string
	// Cost is nil if the weapon has no price.
	Cost *big.Rat
	// Strength and FairCost are the weapon's, over all targets and range bands,
	// to 38 digits. FairCost is nil if fewer than three weapons are priced.
	Strength, FairCost *big.Rat
	// Matchups has one for each target. With no targets it has one, which holds
	// only the mean damage and what dominates it.
	Matchups []Matchup
	// Superiors are up to three weapons that dominate the entry against some
	// target and do so or equal it against the rest, the cheapest first.
	Superiors []Superior
	// Gains is nil until [Balance.Weigh] has run.
	Gains *Gains

	configuration *study.Configuration
	attack        balance.Attack
	// own is the strength of this range band, and whole that of the weapon.
	own, whole balance.Fraction
	market     *balance.Market
}

// A Matchup is one entry against one target. Its figures are exact, and may be
// shared with other matchups.
type Matchup struct {
	// MeanDamage is that of one attack, after armor and before any is lost.
	MeanDamage *big.Rat
	// MeanKills and KillChance are those of one attack on a fresh target.
	MeanKills, KillChance *big.Rat
	// AttacksToKill is nil if the weapon cannot hurt the target.
	AttacksToKill *big.Rat
	// DominatedBy, like the entry's Superiors, is nil until [Balance.Rank] has run.
	DominatedBy []string
	// Attacks is the odds of how many attacks fell the target, where Rounds+1
	// stands for an unfinished fight. Chances holds them rounded, from 1 attack
	// up. Both are nil until [Balance.Follow] has run.
	Attacks *exact.Distribution
	Chances []float64

	damage *balance.Damage
}

// New tries the selected configurations against the study's targets, and
// prices them. What takes longer is left to its methods.
//
// Each is judged against the whole table as it is written, so that no selection
// moves a price or hides a dominant weapon. Under a sweep of dice counts an
// entry is thus a what-if: this weapon with so many dice, at its listed cost.
func New(ctx context.Context, s *study.Study, sel study.Selection, o study.Options) (*Balance, error) {
	if len(s.Weapons) == 0 {
		return nil, errors.New(`the study has no weapons to balance; name a table, as in weapons = "weapons.csv", or add a [[weapon]]`)
	}
	b := &Balance{Targets: s.Targets, BaseCost: s.BaseCost, Rounds: cmp.Or(s.Rounds, usualRounds), study: s, solver: balance.NewSolver()}
	for _, t := range b.Targets {
		if err := foe(t).Check(); err != nil {
			return nil, fmt.Errorf("the target %q: %w", t.Name, err)
		}
	}
	chosen, err := s.Narrow(sel)
	if err != nil {
		return nil, err
	}
	b.Swept = len(chosen.Dice) > 0
	tried, table, err := b.enlist(ctx, sel)
	if err != nil {
		return nil, err
	}
	all := tried
	if b.table = table; tried[0] != table[0] {
		all = slices.Concat(tried, table)
	}
	if err := b.fight(ctx, all, o); err != nil {
		return nil, err
	}
	if err := b.price(ctx, tried, table, o); err != nil {
		return nil, err
	}
	if b.Entries = among(chosen, tried); len(b.Entries) == 0 {
		return nil, errors.New("no weapon has the chosen range under the chosen models; choose fewer of them")
	}
	return b, nil
}

// among returns those entries whose weapon and range band are in the study.
func among(s *study.Study, entries []*Entry) []*Entry {
	bands := map[[2]string]bool{}
	for _, w := range s.Weapons {
		bands[[2]string{w.Name, w.Range}] = true
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return !bands[[2]string{e.Weapon, e.Range}] })
}

// enlist returns the entries to try, at all their range bands since strength
// needs those, and the entries of the table as written. These may be the same.
func (b *Balance) enlist(ctx context.Context, sel study.Selection) (tried, table []*Entry, err error) {
	sel.Ranges = nil
	part, err := b.study.Narrow(sel)
	if err != nil {
		return nil, nil, err
	}
	part.NamedRolls = nil
	if tried, b.Notes, err = entriesOf(ctx, part); err != nil || !b.Swept && len(sel.Weapons) == 0 {
		return tried, tried, err
	}
	whole := *part
	whole.Weapons, whole.Dice = b.study.Weapons, nil
	table, _, err = entriesOf(ctx, &whole)
	return tried, table, err
}

func entriesOf(ctx context.Context, s *study.Study) ([]*Entry, []string, error) {
	configurations, notes, err := s.Expand(ctx)
	if err != nil {
		return nil, nil, err
	}
	entries := make([]*Entry, len(configurations))
	return entries, notes, parallel.For(ctx, len(entries), 0, func(i int) error {
		entries[i] = newEntry(&configurations[i])
		return nil
	})
}

func newEntry(c *study.Configuration) *Entry {
	return &Entry{
		Key: c.Key, Extended: c.Extended, Cost: c.Profile.Cost,
		Assumptions:   c.Assumptions(),
		configuration: c, attack: balance.NewAttack(*c.Profile, c.Situation.Roll),
	}
}

// fight fills in the entries' matchups and their own strengths.
func (b *Balance) fight(ctx context.Context, entries []*Entry, o study.Options) error {
	attacks := make([]dice.Roll, len(entries))
	for i, e := range entries {
		e.Matchups, attacks[i] = make([]Matchup, max(1, len(b.Targets))), e.configuration.Situation.Roll
	}
	// A costly attack is refused below, with the target that it is too costly against.
	if err := quota.Check(ctx, attacks, o.Workers, o.Budget, func(int, error) error { return nil }); err != nil {
		return err
	}
	solver := b.solver.Within(o.Budget)
	// A refusal should not wait for the solves before it.
	err := b.eachFight(ctx, entries, study.Options{Workers: o.Workers}, func(_ *Matchup, f balance.Fight) error { return solver.Affordable(ctx, f) })
	if err != nil {
		return err
	}
	err = b.eachFight(ctx, entries, o, func(m *Matchup, f balance.Fight) (err error) {
		if m.damage, err = solver.Damage(ctx, f); err != nil {
			return err
		}
		if m.MeanDamage = m.damage.Mean; len(b.Targets) > 0 {
			var kills balance.Kills
			kills, err = solver.Kills(ctx, f)
			m.MeanKills, m.KillChance, m.AttacksToKill = kills.Mean, kills.Chance, kills.Attacks
		}
		return err
	})
	if err != nil {
		return err
	}
	return parallel.For(ctx, len(entries), o.Workers, func(i int) error {
		entries[i].own = b.strength(entries[i].Matchups)
		return nil
	})
}

func (b *Balance) strength(matchups []Matchup) balance.Fraction {
	if len(b.Targets) == 0 {
		return balance.Exactly(matchups[0].MeanDamage)
	}
	attacks := make([]*big.Rat, len(matchups))
	for i, m := range matchups {
		attacks[i] = m.AttacksToKill
	}
	return balance.Strength(attacks)
}

// Follow fills in Attacks and Chances for some of the balance's entries: for all
// that it is given or, if it fails, for none.
func (b *Balance) Follow(ctx context.Context, entries []*Entry, o study.Options) error {
	if b.solver == nil {
		return errSaved
	}
	if len(b.Targets) == 0 {
		return nil
	}
	solver := b.solver.Within(o.Budget)
	err := b.eachFight(ctx, entries, o, func(m *Matchup, f balance.Fight) (err error) {
		if m.Attacks, err = solver.Attacks(ctx, f, b.Rounds); err != nil {
			return fmt.Errorf("over %d --rounds, %w", b.Rounds, err)
		}
		m.Chances = balance.Chances(m.Attacks, b.Rounds)
		return nil
	})
	if err != nil {
		for _, e := range entries {
			for t := range e.Matchups {
				e.Matchups[t].Attacks, e.Matchups[t].Chances = nil, nil
			}
		}
	}
	return err
}

var errSaved = errors.New("saved results hold no weapons to roll again; start from the study")

// eachFight does some work on every matchup. The largest targets go first, as
// any refusal comes from them and should not wait for the rest.
func (b *Balance) eachFight(ctx context.Context, entries []*Entry, o study.Options, work func(*Matchup, balance.Fight) error) error {
	targets := b.Targets
	if len(targets) == 0 {
		targets = []study.Target{unarmored()}
	}
	order := make([]int, len(targets))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return targets[j].HP*targets[j].Count - targets[i].HP*targets[i].Count })
	var done atomic.Int64
	total := len(entries) * len(targets)
	return parallel.For(ctx, total, o.Workers, func(i int) error {
		e, t := entries[i%len(entries)], order[i/len(entries)]
		err := work(&e.Matchups[t], e.attack.On(foe(targets[t])))
		if err != nil && len(b.Targets) > 0 {
			err = fmt.Errorf("against %s: %w", targets[t].Name, err)
		}
		if err != nil {
			return e.configuration.Blame(err)
		}
		if o.Solving != nil {
			o.Solving(float64(done.Add(1)), float64(total))
		}
		return nil
	})
}

func foe(t study.Target) balance.Target {
	return balance.Target{HP: t.HP, Armor: t.Armor, Count: t.Count, Spill: t.Spill}
}

// unarmored takes the blows when there are no targets.
func unarmored() study.Target { return study.Target{HP: 1, Count: 1} }
