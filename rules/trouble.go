package rules

import (
	"slices"

	"github.com/vantage-dice/vantage/dice"
)

// troubleBehind returns the Trouble on the dice that make up a template's
// score, or nil if the template does not say which dice those are.
//
// It follows the score's own choices. Putting a count of Trouble in place of
// $score would not do: the better of two rolls would be the one with more Trouble.
func troubleBehind(score dice.Value, s scoring) dice.Value {
	t := tracer{scoring: s, found: map[dice.Value]trace{}}
	for _, v := range dice.Order(score) {
		t.found[v] = t.trace(v)
	}
	if found := t.found[score]; !found.lost {
		return found.trouble
	}
	return nil
}

// A trace is the Trouble behind one value.
type trace struct {
	trouble dice.Value   // nil if no scored dice are behind the value
	pools   []*dice.Pool // that the Trouble is counted on
	lost    bool         // there are such dice, but no telling which stand
}

type tracer struct {
	scoring scoring
	found   map[dice.Value]trace
}

func (t tracer) trace(v dice.Value) trace {
	switch v := v.(type) {
	case dice.Number:
		return trace{}
	case *dice.Reading:
		return t.reading(v)
	case *dice.Calc:
		return t.calc(v)
	case *dice.Choice:
		return either(v.If, t.found[v.Then], t.found[v.Else], t.found[v.If])
	}
	return trace{lost: true}
}

func (t tracer) reading(r *dice.Reading) trace {
	if len(r.Pool.Groups) != 1 {
		return trace{lost: true}
	}
	if r.Score == nil {
		return trace{} // a bonus such as +d4
	}
	die := r.Pool.Groups[0].Die
	worth := t.scoring.score(die)
	// A clamp or a compounding die shows numbers that are not its faces.
	ownFaces := !slices.ContainsFunc(die.Changes, func(c dice.Change) bool {
		return c.Kind == dice.Compound || (c.Kind == dice.RaiseTo || c.Kind == dice.LowerTo) && !slices.Contains(die.Faces, c.N)
	})
	if !ownFaces || slices.ContainsFunc(die.Faces, func(face int) bool { return r.Score.Of(face) != worth(face) }) {
		return trace{lost: true}
	}
	return trace{trouble: heap{pool: r.Pool, keep: r.Keep}.read(t.scoring.trouble), pools: []*dice.Pool{r.Pool}}
}

func (t tracer) calc(c *dice.Calc) trace {
	a, b := t.found[c.A], t.found[c.B]
	switch {
	case a.lost || b.lost:
		return trace{lost: true}
	case a.trouble == nil:
		return b
	case b.trouble == nil:
		return a
	case c.Op == dice.Max:
		return either(dice.AtLeast.Of(c.A, c.B), a, b, trace{})
	case c.Op == dice.Min:
		return either(dice.AtMost.Of(c.A, c.B), a, b, trace{})
	case c.Op == dice.Add && !slices.ContainsFunc(a.pools, func(p *dice.Pool) bool { return slices.Contains(b.pools, p) }):
		return trace{trouble: dice.Add.Of(a.trouble, b.trouble), pools: slices.Concat(a.pools, b.pools)}
	}
	return trace{lost: true}
}

// either returns the trace of a choice between two values.
func either(condition dice.Value, then, otherwise, behindCondition trace) trace {
	if then.lost || otherwise.lost || (then.trouble == nil) != (otherwise.trouble == nil) {
		return trace{lost: true}
	}
	if then.trouble == nil {
		return trace{lost: behindCondition.lost || behindCondition.trouble != nil}
	}
	pools := slices.Clone(then.pools)
	for _, p := range otherwise.pools {
		if !slices.Contains(pools, p) {
			pools = append(pools, p)
		}
	}
	return trace{trouble: choose(condition, then.trouble, otherwise.trouble), pools: pools}
}
