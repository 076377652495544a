package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/internal/parallel"
	"github.com/vantage-dice/vantage/weapons"
)

// AddBalance gives the results their balance, if the study that they were
// selected from has targets or costs. If that is too costly, a note
// says so in its place.
func (r *Results) AddBalance(ctx context.Context, whole *Study, sel Selection, o Options) error {
	priced := slices.ContainsFunc(whole.Weapons, func(w weapons.Weapon) bool { return w.Cost != nil })
	if len(whole.Targets) == 0 && !priced || !slices.ContainsFunc(r.Configurations, func(c *Result) bool { return !c.IsRoll() }) {
		return nil
	}
	// Every matchup can name every weapon as dominant, so the figures grow as the square of the table.
	const mostNames = 20_000_000
	if float64(len(r.Configurations)*len(whole.Weapons)*max(1, len(whole.Targets))) > mostNames*max(1, o.Budget) {
		r.Notes = append(r.Notes, "Balance is left out, as the table is too long for it; narrow the sweep with --level and --model, raise --budget, or use sim balance.")
		return nil
	}
	b, err := whole.Balance(ctx, sel, o)
	if err == nil {
		err = b.Rank(ctx, b.Entries, o)
	}
	if err != nil {
		return r.excuse("Balance is", err)
	}
	if err := r.excuse("Kill curves and duels are", b.Follow(ctx, b.InDetail(), o)); err != nil {
		return err
	}
	r.balance = b.saved()
	entries := map[Key]*Entry{}
	for _, e := range b.Entries {
		entries[e.Key] = e
	}
	return parallel.For(ctx, len(r.Configurations), o.Workers, func(i int) (err error) {
		// Going through the saved form gives a study and its results file the same report.
		c := r.Configurations[i]
		c.entry, err = entries[c.Key].saved().restored(c, r.balance)
		return err
	})
}

// excuse turns the refusal of a costly solve into a note, and returns any other error.
func (r *Results) excuse(what string, err error) error {
	if _, costly := errors.AsType[*exact.TooCostlyError](err); costly {
		r.Notes = append(r.Notes, fmt.Sprintf("%s left out: %v.", what, err))
		return nil
	}
	return err
}

// Balance returns what [Results.AddBalance] found for the results' configurations,
// or nil. Its figures have twelve digits, and of a fight's course it has only the
// Chances, for the entries that were [Balance.InDetail].
func (r *Results) Balance() *Balance {
	var entries []*Entry
	for _, c := range r.Configurations {
		if c.entry != nil {
			entries = append(entries, c.entry)
		}
	}
	if entries == nil {
		return nil
	}
	b := &Balance{Rounds: r.balance.Rounds, Swept: r.balance.Swept, Notes: r.balance.Notes, Entries: entries}
	b.BaseCost = new(decimals).signed(r.balance.BaseCost)
	for _, t := range r.balance.Targets {
		b.Targets = append(b.Targets, Target(t))
	}
	return b
}
