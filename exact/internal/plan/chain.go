package plan

import (
	"slices"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact/internal/cost"
	"github.com/vantage-dice/vantage/exact/internal/joint"
)

// A chain is a loop as a Markov chain over some of its variables. It works out
// the moves from a state once, and keeps them.
type chain struct {
	loop      *dice.Loop
	variables []variable
	until     *Plan
	step      *Plan // a column for each variable: its next value, or what is added to it

	keys  joint.Index // the values that the step reads
	key   []int
	moves cases // by key
}

type variable struct {
	*dice.Variable
	inUntil, inStep int       // its registers, or -1 where it is not read
	adds            bool      // the step adds to it without reading it, as to a counter
	change          dice.Span // of the step's column
}

// clamp holds a value within the variable's bounds.
func (v *variable) clamp(n int) int { return max(v.Min, min(n, v.Max)) }

// isClock reports whether every step adds the same to v.
func (v *variable) isClock() bool { return v.adds && v.change.Outcomes == 1 }

// chain returns the chain of a loop over the variables that the wanted ones and
// Until depend on.
func (p *Planner) chain(l *dice.Loop, wanted []*dice.Variable) *chain {
	state := relevant(l, wanted)
	for _, c := range p.chains[l] {
		if slices.EqualFunc(c.variables, state, func(v variable, w *dice.Variable) bool { return v.Variable == w }) {
			return c
		}
	}
	c := &chain{loop: l, variables: make([]variable, len(state))}
	next := make([]dice.Value, len(state))
	for i, v := range state {
		next[i] = v.Next
	}
	step, until := p.newScope(next), p.newScope([]dice.Value{l.Until})
	for i, v := range state {
		if c.variables[i] = (variable{Variable: v, adds: step.onlyAddsTo(v)}); c.variables[i].adds {
			step.compiled[v] = step.constant(0)
		}
	}
	changes := step.compileAll(next)
	c.step, c.until = step.schedule(changes), until.schedule([]*node{until.compile(l.Until)})
	for i := range c.variables {
		v := &c.variables[i]
		v.inUntil, v.inStep, v.change = until.parameter(v.Variable), step.parameter(v.Variable), changes[i].span
		if v.inStep >= 0 {
			c.key = append(c.key, 0)
		}
	}
	c.keys = joint.NewIndex(len(c.key))
	if p.chains == nil {
		p.chains = map[*dice.Loop][]*chain{}
	}
	p.chains[l] = append(p.chains[l], c)
	return c
}

// relevant returns the wanted variables, those that Until reads, and all that they depend on.
func relevant(l *dice.Loop, wanted []*dice.Variable) []*dice.Variable {
	seen := map[dice.Value]bool{}
	var visit func(dice.Value)
	visit = func(v dice.Value) {
		if seen[v] {
			return
		}
		seen[v] = true
		if variable, ok := v.(*dice.Variable); ok {
			visit(variable.Next)
		}
		for _, input := range v.Inputs() {
			visit(input)
		}
	}
	visit(l.Until)
	for _, v := range wanted {
		visit(v)
	}
	return slices.DeleteFunc(slices.Clone(l.State), func(v *dice.Variable) bool { return !seen[v] })
}

// onlyAddsTo reports whether the only use of v is as a term of its own next value.
func (s *scope) onlyAddsTo(v *dice.Variable) bool {
	if s.uses[v] != 1 || s.uses[v.Next] != 1 {
		return false
	}
	if sum, ok := v.Next.(*dice.Calc); ok && isSum(sum) {
		return slices.Contains(s.termsOf(sum), term{v, false})
	}
	return v.Next == v
}

func (s *scope) parameter(v *dice.Variable) int {
	if n := s.compiled[v]; n != nil && n.varies {
		return n.register
	}
	return -1
}

// ends reports whether the loop ends in this state.
func (c *chain) ends(state []int) bool {
	values := c.until.registers.values
	for i := range c.variables {
		if register := c.variables[i].inUntil; register >= 0 {
			values[register] = state[i]
		}
	}
	c.until.prelude.run(values)
	return values[c.until.outputs[0]] != 0
}

// endsAt reports whether the loop ends whenever variable i has this value.
func (c *chain) endsAt(i, value int) bool {
	r := &c.until.registers
	for j, v := range c.variables {
		if v.inUntil >= 0 {
			r.values[v.inUntil], r.waits[v.inUntil] = v.clamp(value), uint8(bit(i != j))
		}
	}
	c.until.prelude.try(r)
	return r.waits[c.until.outputs[0]] == 0 && r.values[c.until.outputs[0]] != 0
}

// movesFrom returns the place in c.moves of the moves from a state.
func (c *chain) movesFrom(m *cost.Meter, state []int) int {
	key := c.key[:0]
	for i := range c.variables {
		if register := c.variables[i].inStep; register >= 0 {
			key, c.step.registers.values[register] = append(key, state[i]), state[i]
		}
	}
	at, added := c.keys.Find(m, key)
	if added {
		t := c.step.run(m)
		t.Weights = t.Weights.Reduced(m)
		c.moves.add(m, t)
	}
	return at
}

func (c *chain) starts() []dice.Value {
	starts := make([]dice.Value, len(c.variables))
	for i, v := range c.variables {
		starts[i] = v.Start
	}
	return starts
}
