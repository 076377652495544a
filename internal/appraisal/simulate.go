package appraisal

import (
	"context"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/study"
)

// Simulate has the simulator fight every fight, blow by blow, and cross-checks
// it. There is a result for each entry. Its measures are damage, kills and
// attacks against each target in turn, or with no targets damage alone.
func (b *Balance) Simulate(ctx context.Context, o study.Options) (*study.Results, error) {
	if b.solver == nil {
		return nil, errSaved
	}
	var configurations []study.Configuration
	for _, e := range b.Entries {
		for _, roll := range b.rolls(e) {
			c := *e.configuration
			c.Situation.Roll = roll
			configurations = append(configurations, c)
		}
	}
	results, err := study.Evaluate(ctx, configurations, o)
	if err != nil {
		return nil, err
	}
	parts, each := results.Configurations, len(configurations)/len(b.Entries)
	results.Configurations = nil
	for i, e := range b.Entries {
		whole := &study.Result{Key: e.Key, NetLevel: e.configuration.Situation.Level, Extended: e.Extended, Assumptions: e.Assumptions}
		for j, part := range parts[i*each : (i+1)*each] {
			m := part.Measures[0]
			if len(b.Targets) > 0 {
				m.Name += " against " + b.Targets[j*len(b.Targets)/each].Name
			}
			whole.Measures = append(whole.Measures, m)
		}
		results.Configurations = append(results.Configurations, whole)
	}
	return results, nil
}

func (b *Balance) rolls(e *Entry) (rolls []dice.Roll) {
	if len(b.Targets) == 0 {
		return []dice.Roll{e.attack.On(foe(unarmored())).Damage()}
	}
	for _, t := range b.Targets {
		f := e.attack.On(foe(t))
		rolls = append(rolls, f.Damage(), f.Kills(), f.Attacks(b.Rounds))
	}
	return rolls
}
