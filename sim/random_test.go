package sim_test

import (
	"flag"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/sim"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestRandomRollsMatchTheSolverOnEveryKernel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		roll := randomRoll(t)
		const budget = 0.0005
		if roll.Check() != nil || exact.Affordable(roll, budget) != nil {
			t.Skip()
		}
		t.Log(roll)
		odds, err := exact.Solve(t.Context(), roll, exact.Options{})
		if err != nil {
			t.Fatal(err)
		}
		o := sim.Options{Rolls: 20_011}
		checkOnEveryKernel(t, roll, odds, o.Rolls)
		if again, err := dice.Parse(roll.String()); err == nil && again.String() == roll.String() && !reflect.DeepEqual(run(t, again, o), run(t, roll, o)) {
			t.Fatalf("the roll gives other counts once it is printed and parsed")
		}
	})
}

// A scope makes random values, which may use its earlier ones again.
type scope struct {
	*rapid.T
	values []dice.Value
	pools  []*dice.Pool
}

func randomRoll(t *rapid.T) (roll dice.Roll) {
	s := &scope{T: t}
	for i := range s.between(1, 2) {
		roll.Measures = append(roll.Measures, dice.Measure{Name: "m" + strconv.Itoa(i), Value: s.value(s.between(1, 3))})
	}
	roll.Measures[0].Name = "score"
	return roll
}

func (s *scope) between(low, high int) int {
	return low + int(rapid.Uint64().Draw(s.T, "n")*0x9e3779b97f4a7c15>>33)%(high-low+1)
}

// number is mostly small, and sometimes at the edge of a lane's width.
func (s *scope) number() int {
	edges := []int{100, 127, 250, 255, 256, -255, 1000, 65_530, 65_535, 65_536, -70_000, 1 << 24, math.MaxInt32 - 20, math.MinInt32 + 20}
	if s.between(0, 5) == 0 {
		return edges[s.between(0, len(edges)-1)]
	}
	return s.between(-2, 7)
}

func (s *scope) test() dice.Test {
	return dice.Test{Op: dice.Op(s.between(int(dice.Equal), int(dice.AtLeast))), N: s.between(0, 6)}
}

func (s *scope) value(depth int) dice.Value {
	var v dice.Value
	switch kind := s.between(0, 11); {
	case kind == 0 && len(s.values) > 0:
		return s.values[s.between(0, len(s.values)-1)]
	case kind == 1:
		return dice.Number(s.number())
	case kind < 5 || depth == 0:
		v = s.reading(depth)
	case kind < 9:
		v = dice.Op(s.between(int(dice.Add), int(dice.Or))).Of(s.value(depth-1), s.value(depth-1))
	case kind == 9:
		v = &dice.Choice{If: s.value(depth - 1), Then: s.value(depth - 1), Else: s.value(depth - 1)}
	case kind == 10:
		v = &dice.Repeat{Times: s.count(depth), Each: (&scope{T: s.T}).value(depth - 1)}
	default:
		v = s.loop(depth)
	}
	s.values = append(s.values, v)
	return v
}

func (s *scope) count(depth int) dice.Value {
	if depth > 0 && s.between(0, 2) == 0 {
		return dice.Min.Of(dice.Max.Of(s.value(depth-1), dice.Number(0)), dice.Number(s.between(1, 12)))
	}
	return dice.Number([]int{0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 26}[s.between(0, 10)])
}

func (s *scope) die() dice.Die {
	d := dice.Numbered(s.between(-1, 1), []int{1, 2, 3, 4, 6, 6, 6, 10, 20, 300}[s.between(0, 9)])
	if s.between(0, 4) == 0 {
		d.Faces = slices.Sorted(slices.Values([]int{s.number(), s.number(), s.number()}))
	}
	for range max(0, s.between(-2, 2)) {
		change := dice.Change{Kind: dice.ChangeKind(s.between(int(dice.RerollOnce), int(dice.LowerTo))), N: s.between(0, 4)}
		if change.Kind < dice.RaiseTo {
			change.On = s.test()
		}
		d = d.With(change)
	}
	return d
}

func (s *scope) pool(depth int) *dice.Pool {
	p := &dice.Pool{}
	switch kind := s.between(0, 9); {
	case kind < 2 && len(s.pools) > 0:
		return s.pools[s.between(0, len(s.pools)-1)]
	case kind == 2 && depth > 0:
		p.Totals = []dice.Value{s.value(depth - 1), s.value(depth - 1), s.value(0)}[:s.between(1, 3)]
	case kind == 3:
		p.Groups = []dice.Group{{Count: s.count(depth), Die: s.die()}, {Count: s.count(depth), Die: s.die()}}
	default:
		p.Groups = []dice.Group{{Count: s.count(depth), Die: s.die()}}
		if kind == 4 {
			p.Reroll = &dice.LimitedReroll{On: s.test(), Limit: s.between(0, 3)}
		}
	}
	s.pools = append(s.pools, p)
	return p
}

func (s *scope) reading(depth int) dice.Value {
	r := &dice.Reading{Pool: s.pool(depth)}
	for range max(0, s.between(-1, 2)) {
		r.Keep = append(r.Keep, dice.Keep{Kind: dice.KeepKind(s.between(int(dice.KeepHighest), int(dice.DropLowest))), Count: s.between(0, 4)})
	}
	switch s.between(0, 3) {
	case 0:
		r.Score = s.test()
	case 1:
		r.Score = dice.Table{0: s.number(), 1: s.number(), 2: s.number(), 4: s.number(), 20: 1, s.number(): 3}
	}
	return r
}

func (s *scope) loop(depth int) dice.Value {
	a := &dice.Variable{Start: s.value(depth - 1), Min: s.between(-3, 0), Max: s.between(0, 9)}
	b := &dice.Variable{Start: dice.Number(s.between(0, 2)), Max: []int{1, 5, 300}[s.between(0, 2)]}
	body, test := &scope{T: s.T, values: []dice.Value{a, b}}, s.test()
	a.Next = []dice.Value{b, dice.Add.Of(a, body.value(depth-1)), body.value(depth - 1)}[s.between(0, 2)]
	b.Next = []dice.Value{a, b, dice.Add.Of(b, dice.Number(1)), dice.Add.Of(b, a.Next)}[s.between(0, 3)]
	loop := &dice.Loop{State: []*dice.Variable{a, b}, Until: test.Op.Of(a, dice.Number(test.N)), Limit: s.between(0, 9)}
	if s.between(0, 5) == 0 {
		loop.Until = b
	}
	s.values = append(s.values, &dice.Final{Loop: loop, Of: a})
	return &dice.Final{Loop: loop, Of: loop.State[s.between(0, 1)]}
}
