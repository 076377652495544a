// Package exact works out the odds of a [dice.Roll] as exact fractions.
//
// It counts by combinatorics and never lists throws, so a thousand dice take
// milliseconds. A solve is priced before it starts, and one that would take
// more than about a minute or 2 GiB is refused with a [*TooCostlyError].
package exact

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/plan"
	"github.com/vantage-dice/vantage/exact/internal/poly"
)

// Options adjust a solve. The zero Options are the defaults.
type Options struct {
	// Budget multiplies the limits on work and memory. 0 means 1.
	Budget float64
	// Progress, if set, is told now and then how much is done, rising from 0 to 1.
	Progress func(done float64)
}

// Solve returns the distribution of each measure of the roll. It stops soon
// after ctx ends, with its error. It may be called from many goroutines at once.
func Solve(ctx context.Context, roll dice.Roll, o Options) ([]*Distribution, error) {
	j, err := prepare(ctx, roll, o.Budget)
	if err != nil {
		return nil, err
	}
	return j.run(ctx, o.Progress)
}

// Affordable returns the error that [Solve] would give before it starts, if any.
// It takes a fraction of a second at most.
func Affordable(roll dice.Roll, budget float64) error {
	ctx := context.Background()
	j, err := prepare(ctx, roll, budget)
	if err == nil && !j.estimate.Within(j.limit) {
		_, err = j.run(ctx, nil)
	}
	return err
}

// MeanSteps returns the expected number of steps of a loop if it had no Limit,
// or nil if it may never end. Its work is metered, but not estimated first.
func MeanSteps(ctx context.Context, loop *dice.Loop, o Options) (*big.Rat, error) {
	limit, err := limitOf(o.Budget)
	if err != nil {
		return nil, err
	}
	if loop == nil || len(loop.State) == 0 {
		return nil, errors.New("a loop needs at least one variable")
	}
	// The comparison keeps a wide variable from counting as too many outcomes.
	roll := dice.Scored(dice.Equal.Of(&dice.Final{Loop: loop, Of: loop.State[0]}, dice.Number(0)))
	if err := roll.Check(); err != nil {
		return nil, err
	}
	var mean *big.Rat
	err = cost.Run(ctx, limit, nil, func(m *cost.Meter) { mean = plan.New(m, roll).MeanSteps(loop) })
	if err == nil && o.Progress != nil {
		o.Progress(1)
	}
	return mean, explain(err, cost.Cost{}, limit)
}

// A job is a roll that is planned and priced.
type job struct {
	plans           []*plan.Plan // by measure; measures of one value share theirs
	solving         float64      // the part of the estimated work that is not printing
	estimate, limit cost.Cost
}

func prepare(ctx context.Context, roll dice.Roll, budget float64) (*job, error) {
	limit, err := limitOf(budget)
	if err != nil {
		return nil, err
	}
	if err := roll.Check(); err != nil {
		return nil, err
	}
	j := &job{limit: limit}
	// Planning takes microseconds, unless the roll is vast. It must not delay a refusal.
	err = cost.Run(ctx, cost.Cost{Work: max(limit.Work/100, trial.Work), Bytes: max(limit.Bytes, trial.Bytes)}, nil, func(m *cost.Meter) {
		j.plan(plan.New(m, roll), roll.Measures)
	})
	if overrun, ok := errors.AsType[*cost.Overrun](err); ok {
		overrun.Reached.Work *= 100
	}
	return j, explain(err, cost.Cost{}, limit)
}

func (j *job) plan(planner *plan.Planner, measures []dice.Measure) {
	var output cost.Cost
	for i, measure := range measures {
		if same := slices.IndexFunc(measures[:i], func(m dice.Measure) bool { return m.Value == measure.Value }); same >= 0 {
			j.plans = append(j.plans, j.plans[same])
		} else {
			j.plans = append(j.plans, planner.Plan(measure.Value))
			j.estimate = j.estimate.Then(j.plans[i].Cost())
		}
		output = output.Beside(outputCost(j.plans[i].Size()))
	}
	j.solving, j.estimate = j.estimate.Work, j.estimate.Then(output)
}

func (j *job) run(ctx context.Context, progress func(float64)) ([]*Distribution, error) {
	allowed := cost.Cost{Work: overtime * j.limit.Work, Bytes: j.limit.Bytes}
	var report func(float64)
	switch {
	case !j.estimate.Within(j.limit):
		allowed = cost.Cost{Work: min(trial.Work, j.limit.Work), Bytes: min(trial.Bytes, j.limit.Bytes)}
	case progress != nil:
		report = func(work float64) { progress(done(work / j.solving)) }
	}
	odds := make([]*Distribution, len(j.plans))
	var output cost.Cost
	err := cost.Run(ctx, allowed, report, func(m *cost.Meter) {
		for i, p := range j.plans {
			result := p.Poly(m).Reduced(m)
			odds[i] = &Distribution{outcomes: result.Outcomes, weights: result.Weights}
			output = output.Beside(outputCost(poly.Size{Terms: float64(result.Len()), Bits: result.Weights.Bits()}))
		}
	})
	if err != nil {
		return nil, explain(err, j.estimate, j.limit)
	}
	if !j.estimate.Within(j.limit) && !output.Within(j.limit) {
		return nil, tooCostly(j.estimate, j.limit)
	}
	if progress != nil {
		progress(1)
	}
	return odds, nil
}

// done turns the share of the estimate that is spent into progress, which
// creeps on but never reaches 1 if the estimate was low.
func done(spent float64) float64 {
	if spent < 0.9 {
		return spent
	}
	return 1 - 0.01/(spent-0.8)
}

// explain turns the meter's error into the one that callers know.
func explain(err error, estimate, limit cost.Cost) error {
	overrun, ok := errors.AsType[*cost.Overrun](err)
	switch {
	case !ok:
		return err
	case !estimate.Within(limit):
		return tooCostly(estimate, limit)
	}
	// The solve was cut short, so how much more it needed is a guess.
	return tooCostly(cost.Cost{Work: 2 * overrun.Reached.Work, Bytes: 2 * overrun.Reached.Bytes}, limit)
}
