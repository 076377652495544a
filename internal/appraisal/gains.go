package appraisal

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/internal/balance"
	"github.com/vantage-dice/vantage/rules"
	"github.com/vantage-dice/vantage/study"
	"github.com/vantage-dice/vantage/weapons"
)

// Gains say how much strength each small upgrade adds to an entry, to 38 digits.
// A gain is nil where the upgrade has no meaning.
type Gains struct {
	// Strength is that of the entry's own range band, before any upgrade.
	Strength *big.Rat
	// Die is one more main die, ToHit one step of to-hit, Flat one more point on
	// each blow, and Advantage the next level up.
	Die, ToHit, Flat, Advantage *big.Rat
}

// Weigh fills in Gains for some of the balance's entries.
func (b *Balance) Weigh(ctx context.Context, entries []*Entry, o study.Options) error {
	if b.solver == nil {
		return errSaved
	}
	type trial struct {
		before *Entry
		gain   **big.Rat
	}
	var trials []trial
	var upgraded []*Entry
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		e.Gains = &Gains{Strength: e.own.Rounded()}
		for _, u := range e.Gains.upgrades(*e.configuration.Profile, e.Level) {
			if better := b.upgrade(e, u); better != nil {
				trials, upgraded = append(trials, trial{e, u.gain}), append(upgraded, better)
			}
		}
	}
	if err := b.fight(ctx, upgraded, o); err != nil {
		return fmt.Errorf("trying an upgrade: %w", err)
	}
	for i, t := range trials {
		*t.gain = upgraded[i].own.Minus(t.before.own).Rounded()
	}
	return nil
}

// An upgrade is a slightly better weapon, and where to note what it gains.
type upgrade struct {
	weapon weapons.Weapon
	level  rules.Level
	gain   **big.Rat
}

func (g *Gains) upgrades(w weapons.Weapon, level rules.Level) []upgrade {
	list := []upgrade{{balance.WithOneMorePoint(w), level, &g.Flat}}
	if len(w.Dice) > 0 {
		list = append(list, upgrade{balance.WithOneMoreDie(w), level, &g.Die})
	}
	if w.Scoring == weapons.Hits {
		list = append(list, upgrade{balance.WithBetterToHit(w), level, &g.ToHit})
	}
	if level < rules.MultiAdvantage {
		list = append(list, upgrade{w, level + 1, &g.Advantage})
	}
	return list
}

// upgrade returns nil if the better weapon cannot be rolled: if it is past the
// limit on dice, say, or a user's model has no meaning for it.
func (b *Balance) upgrade(e *Entry, u upgrade) *Entry {
	models := b.study.AllModels()
	model := models[slices.IndexFunc(models, func(m rules.Model) bool { return m.Name == e.Model })]
	situation, err := model.Roll(u.weapon, u.level, b.study.Context())
	if err != nil || situation.Roll.Check() != nil {
		return nil
	}
	return newEntry(&study.Configuration{Key: e.Key, Situation: situation, Profile: &u.weapon})
}
