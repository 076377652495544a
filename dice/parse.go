package dice

import (
	"strings"
	"unicode/utf8"
)

// Parse reads a roll in the dice notation. Its one measure is "score".
// The error is a [*SyntaxError].
func Parse(text string) (Roll, error) { return Parser{}.Parse(text) }

// A Parser reads notation with settings of its own.
type Parser struct {
	// ExplodeDepth is the most extra rolls for each exploding die. If it is
	// nil, each die gets the first depth that it reaches with a chance under
	// one in a billion.
	ExplodeDepth *int
	// Names stand for fixed numbers, as n does in (n)d6.
	Names map[string]int
}

// Parse is like the function [Parse].
func (settings Parser) Parse(text string) (roll Roll, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *SyntaxError:
			roll, err = Roll{}, failure
		default:
			panic(failure)
		}
	}()
	p := &parser{
		scanner:  newScanner(text[:min(len(text), utf8.UTFMax*(maxLength+1))]),
		depth:    settings.ExplodeDepth,
		bounds:   bounds{},
		names:    map[Value]string{},
		numbered: map[int]Die{},
	}
	for name, n := range settings.Names {
		p.scope = append(p.scope, definition{strings.ToLower(name), Number(n), false})
	}
	return p.roll(), nil
}

// A parser reads one roll by recursive descent.
type parser struct {
	scanner
	depth    *int
	bounds   bounds
	scope    []definition // innermost last
	names    map[Value]string
	nesting  int
	numbered map[int]Die // by size, so that like dice share their faces
}

// A definition is a name in scope.
type definition struct {
	name  string
	value Value
	// outside is set inside repeat(…), which cannot see rolled values.
	outside bool
}

// A term is a parsed value, with what later checks need to know of its spelling.
type term struct {
	Value
	from, to int
	// bare marks dice without brackets or arithmetic around them.
	bare bool
	// dividend and divisor are set if the term is a plain a/b.
	dividend, divisor Value
}

func (p *parser) roll() Roll {
	if len(p.typed) > maxLength {
		p.fail(maxLength, "the roll is past the limit of %s characters; shorten it", grouped(maxLength))
	}
	if p.peek() == endOfText {
		p.fail(0, "the roll is empty; write one such as 2d6+1")
	}
	roll := Scored(p.expression().Value)
	if p.peek() != endOfText {
		p.failAtLeftover()
	}
	if err := roll.check(p.bounds); err != nil {
		p.fail(0, "%v", err)
	}
	roll.names = p.names
	return roll
}

func (p *parser) failAtLeftover() {
	switch c := p.peek(); {
	case c == ')' || c == '}':
		p.fail(p.at, "this %c closes nothing; remove it, or add the opening one", c)
	case isDigit(c):
		p.fail(p.at, "a number cannot stand here; remove the space inside a number, or put + or * between two terms")
	case c == 'x':
		p.fail(p.at, "x is not part of the notation; write * to multiply, or ! to explode")
	case c == ',':
		p.fail(p.at, "a comma cannot stand here; write numbers without one, and a list of totals as {2d6,d8}kh1")
	case isLetter(c) || c == '!':
		p.fail(p.at, "unexpected %s; put + between two terms, or follow dice directly with a modifier: %s", p.found(), modifierList)
	}
	p.fail(p.at, "unexpected %s; join terms with + - * / or a comparison", p.found())
}

// checked returns the term for v, which runs from a place up to here, or fails
// at blame if v is impossible.
func (p *parser) checked(v Value, from, blame int) term {
	if _, err := p.bounds.of(v); err != nil {
		p.fail(blame, "%v", err)
	}
	return term{Value: v, from: from, to: p.at}
}

// nested parses something inside brackets or another construct.
func (p *parser) nested(parse func() term) term {
	if p.nesting++; p.nesting > maxNesting {
		p.fail(p.at-1, "the roll is nested past the limit of %d levels; name its parts with let", maxNesting)
	}
	t := parse()
	p.nesting--
	return t
}

func (p *parser) expression() term {
	left := p.conjunction()
	for at := p.next(); p.takeWord("or"); at = p.next() {
		left = p.checked(Or.Of(left.Value, p.conjunction().Value), left.from, at)
	}
	return left
}

func (p *parser) conjunction() term {
	left := p.negation()
	for at := p.next(); p.takeWord("and"); at = p.next() {
		left = p.checked(And.Of(left.Value, p.negation().Value), left.from, at)
	}
	return left
}

func (p *parser) negation() term {
	if at := p.next(); p.takeWord("not") {
		return p.checked(Equal.Of(p.nested(p.negation).Value, Number(0)), at, at)
	}
	return p.comparison()
}

func (p *parser) comparison() term {
	left := p.sum()
	at := p.next()
	op, ok := p.takeComparison()
	if !ok {
		return left
	}
	right := p.sum()
	p.refuseCountOrTotal(left, op, right, at)
	p.refuseCountOrTotal(right, op.mirrored(), left, at)
	second := p.next()
	if _, chained := p.takeComparison(); chained {
		p.fail(second, "comparisons do not chain; write let a = d20 in a > 5 and a < 15")
	}
	return p.checked(op.Of(left.Value, right.Value), left.from, at)
}

// refuseCountOrTotal refuses 6d10>=8, which other tools read as a count of dice.
func (p *parser) refuseCountOrTotal(dice term, op Op, number term, at int) {
	reading, isDice := dice.Value.(*Reading)
	n, isFixed := number.Value.(Number)
	if !dice.bare || !isDice || !isFixed || reading.Score != nil {
		return
	}
	count, reachable := len(reading.Pool.Totals), false
	for _, g := range reading.Pool.Groups {
		count += p.bounds[g.Count].Max * (1 + g.Die.extraDice())
		reachable = reachable || int(n) <= g.Die.Span().Max
	}
	for _, total := range reading.Pool.Totals {
		reachable = reachable || int(n) <= p.bounds[total].Max
	}
	if from, to := reading.Kept(count); to-from > 1 && reachable {
		typed, test := p.typedBetween(dice.from, dice.to), Test{op, int(n)}
		p.fail(at, "this may count dice or compare their total; write %scs%v to count, or (%s)%v for the total", typed, test, typed, test)
	}
}

// mirrored returns the comparison with its sides swapped.
func (op Op) mirrored() Op {
	switch op {
	case Less:
		return Greater
	case AtMost:
		return AtLeast
	case Greater:
		return Less
	case AtLeast:
		return AtMost
	default:
		return op
	}
}

func (p *parser) sum() term {
	left := p.product()
	for {
		at, op := p.next(), Add
		if p.take("-") {
			op = Subtract
		} else if !p.take("+") {
			return left
		}
		left = p.checked(op.Of(left.Value, p.product().Value), left.from, at)
	}
}

func (p *parser) product() term {
	left := p.signed()
	for {
		at, op := p.next(), Multiply
		if p.take("/") {
			op = DivideDown
		} else if !p.take("*") {
			return left
		}
		a, b := left.Value, p.signed().Value
		if left = p.checked(op.Of(a, b), left.from, at); op == DivideDown {
			left.dividend, left.divisor = a, b
		}
	}
}

func (p *parser) signed() term {
	at := p.next()
	switch {
	case p.take("+"):
		return p.nested(p.signed)
	case !p.take("-"):
		return p.primary()
	}
	operand := p.nested(p.signed).Value
	if n, fixed := operand.(Number); fixed {
		return p.checked(-n, at, at)
	}
	return p.checked(Subtract.Of(Number(0), operand), at, at)
}
