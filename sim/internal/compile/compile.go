// Package compile turns a roll into a column program that throws every die and
// applies the roll's rules to the faces.
//
// It works out ranges and results by itself, so that it shares no arithmetic
// with the exact solver, which it is there to check.
package compile

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/sim/internal/column"
	"github.com/vantage-dice/vantage/sim/internal/kernel"
)

// Roll returns the program for a roll that has passed its Check.
// Once stop is set it skips the rest of the roll, and the program is of no use.
func Roll(roll dice.Roll, kernels *kernel.Set, stop *atomic.Bool) *column.Program {
	values := make([]dice.Value, len(roll.Measures))
	for i, m := range roll.Measures {
		values[i] = m.Value
	}
	b := builder{column.NewBuilder(kernels), sync.OnceValue(roll.Spans), stop}
	return b.Program(b.values(nil, values...))
}

// A builder adds the rules of dice to the operations on columns.
type builder struct {
	*column.Builder
	spans func() map[dice.Value]dice.Span // only to bound a rolled number of dice
	stop  *atomic.Bool
}

// columns holds the values of one scope that have been worked out.
type columns map[dice.Value]column.Column

func constant(n int) column.Column { return column.Constant(int64(n)) }

func (known columns) of(values []dice.Value) []column.Column {
	list := make([]column.Column, len(values))
	for i, v := range values {
		list[i] = known[v]
	}
	return list
}

// values works out the wanted values, in a scope that starts with state.
func (b builder) values(state columns, wanted ...dice.Value) []column.Column {
	order := dice.Order(wanted...)
	readings := map[*dice.Pool][]*dice.Reading{}
	for _, v := range order {
		if r, ok := v.(*dice.Reading); ok {
			readings[r.Pool] = append(readings[r.Pool], r)
		}
	}
	known, finals := make(columns, len(order)), map[*dice.Loop]columns{}
	for _, v := range order {
		if b.stop.Load() {
			return slices.Repeat([]column.Column{constant(0)}, len(wanted))
		}
		switch v := v.(type) {
		case dice.Number:
			known[v] = constant(int(v))
		case *dice.Calc:
			known[v] = b.calc(v.Op, known[v.A], known[v.B])
		case *dice.Choice:
			known[v] = b.Select(known[v.If], known[v.Then], known[v.Else])
		case *dice.Reading:
			// The first reading of a pool takes them all, while the faces are at hand.
			if all := readings[v.Pool]; all[0] == v {
				for i, c := range b.pool(v.Pool, known.of(v.Inputs()), all) {
					known[all[i]] = c
				}
			}
		case *dice.Repeat:
			known[v] = b.repeat(known[v.Times], func() []column.Column { return b.values(nil, v.Each) })[0]
		case *dice.Variable:
			known[v] = state[v]
		case *dice.Final:
			if finals[v.Loop] == nil {
				finals[v.Loop] = b.loop(v.Loop, known.of(v.Inputs()))
			}
			known[v] = finals[v.Loop][v.Of]
		}
		known[v] = known[v].Within(math.MinInt32, math.MaxInt32)
	}
	return known.of(wanted)
}

func (b builder) calc(op dice.Op, x, y column.Column) column.Column {
	switch op {
	case dice.Add:
		return b.Add(x, y)
	case dice.Subtract:
		return b.Subtract(x, y)
	case dice.Multiply:
		return b.Multiply(x, y)
	case dice.DivideDown:
		return b.DivideDown(x, y)
	case dice.DivideUp:
		return b.DivideUp(x, y)
	case dice.Min:
		return b.Min(x, y)
	case dice.Max:
		return b.Max(x, y)
	case dice.Distance:
		return b.Subtract(b.Max(x, y), b.Min(x, y)).Within(0, math.MaxInt32)
	case dice.Equal:
		return b.Equal(x, y)
	case dice.NotEqual:
		return b.NotEqual(x, y)
	case dice.Less:
		return b.Less(x, y)
	case dice.AtMost:
		return b.AtMost(x, y)
	case dice.Greater:
		return b.Less(y, x)
	case dice.AtLeast:
		return b.AtMost(y, x)
	case dice.And:
		return b.Min(b.Truth(x), b.Truth(y))
	default:
		return b.Max(b.Truth(x), b.Truth(y))
	}
}
