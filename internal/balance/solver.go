package balance

import (
	"context"
	"math/big"
	"sync"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
)

// A Solver works out fights exactly, and equal ones only once.
// It is safe for concurrent use.
type Solver struct {
	budget float64
	*answers
}

// NewSolver returns a solver that has solved nothing yet.
func NewSolver() *Solver { return &Solver{answers: new(answers)} }

// Within returns a solver with the same answers, and an [exact.Options] Budget.
func (s *Solver) Within(budget float64) *Solver { return &Solver{budget, s.answers} }

type answers struct {
	damage  memo[*Damage]
	kills   memo[Kills]
	attacks memo[*exact.Distribution]
}

// Kills are the figures of a fight that depend on the target's hit points.
type Kills struct {
	// Mean and Chance are those of one attack: how many figures fall, and that all do.
	Mean, Chance *big.Rat
	// Attacks is how many fell the whole target on average. It is nil if none can.
	Attacks *big.Rat
}

// Damage solves one attack's damage.
func (s *Solver) Damage(ctx context.Context, f Fight) (*Damage, error) {
	return s.damage.get(identity{attack: f.attack, target: Target{Armor: f.target.Armor}}, func() (*Damage, error) {
		odds, err := s.solve(ctx, f.Damage())
		if err != nil {
			return nil, err
		}
		return newDamage(odds), nil
	})
}

// Kills solves what one attack fells, and how long the whole target lasts.
func (s *Solver) Kills(ctx context.Context, f Fight) (Kills, error) {
	return s.kills.get(identity{attack: f.attack, target: f.target}, func() (Kills, error) {
		if damage, err := s.Damage(ctx, f); err != nil || damage.Mean.Sign() == 0 {
			return Kills{Mean: new(big.Rat), Chance: new(big.Rat)}, err
		}
		attacks, err := exact.MeanSteps(ctx, f.Loop(), exact.Options{Budget: s.budget})
		if err != nil {
			return Kills{}, err
		}
		odds, err := s.solve(ctx, f.Kills())
		if err != nil {
			return Kills{}, err
		}
		return Kills{odds.Mean(), odds.Chance(f.target.Count), attacks}, nil
	})
}

// Affordable returns the refusal, if any, that Kills would give for a large
// target. A small one is solved in about the time that it takes to ask.
func (s *Solver) Affordable(ctx context.Context, f Fight) error {
	const small = 100
	if f.target.HP*f.target.Count <= small {
		return nil
	}
	if damage, err := s.Damage(ctx, f); err != nil || damage.Mean.Sign() == 0 {
		return err
	}
	return exact.AffordableSteps(f.Loop(), s.budget)
}

// Attacks solves [Fight.Attacks].
func (s *Solver) Attacks(ctx context.Context, f Fight, rounds int) (*exact.Distribution, error) {
	return s.attacks.get(identity{f.attack, f.target, rounds}, func() (*exact.Distribution, error) {
		return s.solve(ctx, f.Attacks(rounds))
	})
}

func (s *Solver) solve(ctx context.Context, roll dice.Roll) (*exact.Distribution, error) {
	odds, err := exact.Solve(ctx, roll, exact.Options{Budget: s.budget})
	if err != nil {
		return nil, err
	}
	return odds[0], nil
}

// An identity holds all that an answer depends on.
type identity struct {
	attack string
	target Target
	rounds int
}

// A memo keeps answers, but not failures: those may be an interruption.
type memo[T any] struct{ known sync.Map }

func (m *memo[T]) get(id identity, work func() (T, error)) (T, error) {
	once, found := m.known.Load(id)
	if !found {
		once, _ = m.known.LoadOrStore(id, sync.OnceValues(work))
	}
	answer, err := once.(func() (T, error))()
	if err != nil {
		m.known.Delete(id)
	}
	return answer, err
}
