package dice

import (
	"slices"
	"strings"
)

// primary reads a number, dice, a name, a function, a let, an if, or anything
// in brackets.
func (p *parser) primary() term {
	from := p.next()
	switch c := p.peek(); {
	case isDigit(c):
		return p.maybeCount(term{Value: Number(p.digits()), from: from, to: p.at})
	case c == '(':
		return p.maybeCount(p.bracketed())
	case c == '{':
		return p.braced()
	case !isLetter(c):
		p.fail(from, "expected a number or dice, as in 2d6+1, but found %s", p.found())
	}
	if v, ok := p.takeName(); ok {
		return p.checked(v, from, from)
	}
	switch word := p.word(); {
	case p.takeWord("let"):
		return p.let(from)
	case p.takeWord("if"):
		return p.choice(from)
	case slices.Contains(functions(), word):
		return p.call(word)
	case !p.atDie() && word != "d":
		p.fail(from, "%s is not a die or a known name; write dice as 2d6, define a name with let a = d20 in …, "+
			"and put a name that counts dice in brackets, as (n)d6", p.found())
	}
	return p.dice(term{Value: Number(1), from: from})
}

// maybeCount reads dice if t turns out to be their count.
func (p *parser) maybeCount(t term) term {
	if p.peek() == 'd' && (p.atDie() || p.word() == "d") {
		return p.dice(t)
	}
	return t
}

func (p *parser) bracketed() term {
	from := p.next()
	p.take("(")
	t := p.nested(p.expression)
	p.expect(")", "to close the bracket")
	t.from, t.to, t.bare = from, p.at, false
	return t
}

// takeName moves past a name that is in scope, and returns its value.
func (p *parser) takeName() (Value, bool) {
	at, word := p.next(), p.word()
	for _, d := range slices.Backward(p.scope) {
		if d.name != word || word == "" {
			continue
		}
		if d.outside {
			p.fail(at, "what repeat rolls each time cannot use %s, which was rolled outside it; move the let inside", word)
		}
		p.take(word)
		return d.value, true
	}
	return nil, false
}

// fixed reads the number that a modifier or a die needs: digits, a name for a
// fixed number, or such a number in brackets.
func (p *parser) fixed(purpose string) int {
	at, sign := p.next(), 1
	if p.take("-") {
		sign = -1
	}
	var v Value
	if isDigit(p.peek()) {
		v = Number(p.digits())
	} else if p.peek() == '(' {
		v = p.bracketed().Value
	} else if v, _ = p.takeName(); v == nil {
		p.fail(p.at, "expected %s, but found %s", purpose, p.found())
	}
	n, ok := v.(Number)
	if !ok {
		p.fail(at, "this must be a fixed number, not a rolled one; choose between rolls with if … then … else")
	}
	return int(p.checked(Number(sign)*n, at, at).Value.(Number))
}

// atFixed reports whether such a number comes next.
func (p *parser) atFixed() bool {
	word := p.word()
	return isDigit(p.peek()) || p.peek() == '(' || slices.ContainsFunc(p.scope, func(d definition) bool { return d.name == word })
}

func (p *parser) let(from int) term {
	at, name := p.next(), p.word()
	switch {
	case name == "":
		p.fail(at, "expected a name, as in let a = d20 in a+a, but found %s", p.found())
	case reserved(name):
		p.fail(at, "%s reads as a die, a modifier or a keyword; choose another name, such as a or hit", p.found())
	}
	p.take(name)
	p.expect("=", "after the name")
	v := p.nested(p.expression).Value
	p.expectWord("in", "let a = d20 in a+a")
	if _, named := p.names[v]; !named {
		p.names[v] = name
	}
	p.scope = append(p.scope, definition{name, v, false})
	body := p.expression()
	p.scope = p.scope[:len(p.scope)-1]
	return p.checked(body.Value, from, from)
}

func (p *parser) choice(from int) term {
	const example = "if d20>=11 then d8 else 0"
	c := &Choice{If: p.nested(p.expression).Value}
	p.expectWord("then", example)
	c.Then = p.nested(p.expression).Value
	p.expectWord("else", example)
	c.Else = p.expression().Value
	if n, fixed := c.If.(Number); !fixed {
		return p.checked(c, from, from)
	} else if n != 0 {
		return p.checked(c.Then, from, from)
	}
	return p.checked(c.Else, from, from)
}

func (p *parser) expectWord(word, example string) {
	if !p.takeWord(word) {
		p.fail(p.at, "expected %q, as in %s, but found %s", word, example, p.found())
	}
}

func functions() []string { return []string{"min", "max", "abs", "ceil", "floor", "repeat"} }

func (p *parser) call(name string) term {
	from := p.next()
	p.take(name)
	p.expect("(", "after "+name)
	first := p.nested(p.expression)
	v := first.Value
	switch name {
	case "abs":
		v = Distance.Of(v, Number(0))
	case "ceil", "floor":
		if first.divisor == nil {
			p.fail(first.from, "%s rounds one division; write it as %s(a/b), with any sum in brackets, as in %s((d6+1)/2)", name, name, name)
		}
		if name == "ceil" {
			v = DivideUp.Of(first.dividend, first.divisor)
		}
	case "repeat":
		p.expect(",", "and the roll to repeat")
		v = &Repeat{Times: v, Each: p.repeated()}
	default:
		op := map[string]Op{"min": Min, "max": Max}[name]
		p.expect(",", "and a second value")
		for more := true; more; more = p.take(",") {
			v = op.Of(v, p.nested(p.expression).Value)
		}
	}
	p.expect(")", "to close "+name)
	return p.checked(v, from, from)
}

// repeated reads the body of a repeat, which is a scope of its own.
func (p *parser) repeated() Value {
	outer := p.scope
	p.scope = slices.Clone(outer)
	for i, d := range p.scope {
		_, fixed := d.value.(Number)
		p.scope[i].outside = !fixed
	}
	each := p.nested(p.expression).Value
	p.scope = outer
	return each
}

// reserved reports whether a word reads as a die, a modifier or a keyword.
func reserved(word string) bool {
	s := newScanner(word)
	stem := strings.TrimRight(word, "0123456789")
	return word == "d" || s.atDie() || slices.Contains(functions(), word) ||
		slices.Contains([]string{"let", "in", "if", "then", "else", "and", "or", "not"}, word) ||
		slices.Contains(modifiers(), stem) || stem == "limit" || stem == "depth"
}
