package compile

import (
	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/sim/internal/column"
)

// loop returns the variables of a loop as it ends.
func (b builder) loop(l *dice.Loop, starts []column.Column) columns {
	held := func(c column.Column, v *dice.Variable) column.Column {
		return b.Min(b.Max(c, constant(v.Min)), constant(v.Max))
	}
	named := func(state []column.Column) columns {
		known := columns{}
		for i, v := range l.State {
			known[v] = state[i]
		}
		return known
	}
	spec, nexts := column.Loop{Limit: int64(l.Limit)}, make([]dice.Value, len(l.State))
	for i, v := range l.State {
		spec.State = append(spec.State, column.Variable{Start: held(starts[i], v), Min: int64(v.Min), Max: int64(v.Max)})
		nexts[i] = v.Next
	}
	spec.Going = func(state []column.Column) column.Column {
		return b.Equal(b.values(named(state), l.Until)[0], constant(0))
	}
	spec.Step = func(state []column.Column) (next, _ []column.Column) {
		next = b.values(named(state), nexts...)
		for i, v := range l.State {
			next[i] = held(next[i], v)
		}
		return next, nil
	}
	final, _ := b.Loop(spec)
	return named(final)
}

// repeat adds up what each gives, over a number of times that may be rolled.
func (b builder) repeat(times column.Column, each func() []column.Column) []column.Column {
	times = times.Within(0, anyCount)
	fewest, most := times.Range()
	if fewest == 1 && most == 1 {
		return each()
	}
	var gains []column.Column
	spec := column.Loop{
		Limit: most,
		Going: func([]column.Column) column.Column { return constant(1) },
		Step: func(left []column.Column) (next, _ []column.Column) {
			for _, c := range left {
				next = append(next, c.Plus(-1))
			}
			gains = each()
			return next, gains
		},
	}
	if fewest < most {
		spec.State = []column.Variable{{Start: times, Max: most}}
		spec.Going = func(left []column.Column) column.Column { return left[0] }
	}
	_, totals := b.Loop(spec)
	for i, gain := range gains {
		low, high := gain.Range()
		totals[i] = sumWithin(totals[i], times, low, high)
	}
	return totals
}

// sumWithin bounds a sum of count terms, each from low to high.
func sumWithin(sum, count column.Column, low, high int64) column.Column {
	fewest, most := count.Range()
	return sum.Within(min(fewest*low, most*low), max(fewest*high, most*high))
}
