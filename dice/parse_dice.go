package dice

import "slices"

// atDie reports whether a die, such as d6 or dF, comes next.
func (s *scanner) atDie() bool {
	if s.peek() != 'd' {
		return false
	}
	rest := *s
	rest.at++
	if rest.charAt(rest.at) == 'f' {
		rest.at++
		return !isLetter(rest.charAt(rest.at)) || slices.ContainsFunc(append(modifiers(), "r"), rest.take)
	}
	c := rest.charAt(rest.at)
	return isDigit(c) || c == '%' || c == '{' || c == '('
}

// dice reads the die and the modifiers that follow a count.
func (p *parser) dice(count term) term {
	span := p.bounds[p.checked(count.Value, count.from, count.from).Value]
	if err := checkCount(span); err != nil {
		p.fail(count.from, "%v", err)
	}
	p.take("d")
	return p.modified(&Pool{Groups: []Group{{count.Value, p.die()}}}, count.from)
}

func (p *parser) die() Die {
	at := p.next()
	switch {
	case p.take("%"):
		return Numbered(1, 100)
	case p.take("f"):
		return Numbered(-1, 1)
	case p.peek() == '{':
		faces := p.list("d{0..9} or d{0,0,1,2}")
		slices.Sort(faces)
		return Die{Faces: faces}
	}
	faces := p.fixed("the die's faces, as in d6, d%, dF or d{0..9}")
	if faces < 1 {
		p.fail(at, "there is no die with %d faces; write d1 or more, or list the faces, as in d{0..9}", faces)
	}
	if faces > maxFaces {
		p.fail(at, "%v", errFaces(faces))
	}
	if _, seen := p.numbered[faces]; !seen {
		p.numbered[faces] = Numbered(1, faces)
	}
	return p.numbered[faces]
}

// list reads numbers and ranges in braces.
func (p *parser) list(example string) []int {
	var numbers []int
	purpose := "a number, as in " + example
	p.expect("{", "as in "+example)
	for more := true; more; more = p.take(",") {
		at := p.next()
		low := p.listed(purpose)
		high := low
		if p.take("..") || p.take("…") {
			high = p.listed(purpose)
		}
		if high < low {
			p.fail(at, "this range runs backwards; write %d..%d", high, low)
		}
		if count := len(numbers) + high - low + 1; count > maxFaces {
			p.fail(at, "%v", errFaces(count))
		}
		numbers = append(numbers, Numbered(low, high).Faces...)
	}
	p.expect("}", "or a comma, as in "+example)
	return numbers
}

func (p *parser) listed(purpose string) int {
	p.take("+")
	return p.fixed(purpose)
}

// braced reads {2d6,d8}, a pool of totals, or {2d6+d8}, a pool of all the dice.
func (p *parser) braced() term {
	from := p.next()
	p.take("{")
	var totals []Value
	for more := true; more; more = p.take(",") {
		totals = append(totals, p.nested(p.expression).Value)
	}
	p.expect("}", "to close the list")
	if len(totals) > 1 {
		return p.modified(&Pool{Totals: totals}, from)
	}
	groups, ok := p.groupsOf(totals[0])
	if ok {
		return p.modified(&Pool{Groups: groups}, from)
	}
	if ahead := p.scanner; ahead.takeModifier() != "" {
		p.fail(from, "a modifier after {…} without commas acts on each die, so only dice joined by + can stand inside, "+
			"with no keep, drop, limit or score of their own, as in {2d6+d8}kh2; move the rest outside, or list totals with commas, as in {2d6+1,d8}kh1")
	}
	return p.checked(totals[0], from, from)
}

// groupsOf returns the dice of a plain sum of dice.
func (p *parser) groupsOf(v Value) ([]Group, bool) {
	if _, named := p.names[v]; named {
		return nil, false
	}
	switch v := v.(type) {
	case *Reading:
		plain := v.Keep == nil && v.Score == nil && v.Pool.Reroll == nil && v.Pool.Totals == nil
		return slices.Clone(v.Pool.Groups), plain
	case *Calc:
		a, aPlain := p.groupsOf(v.A)
		b, bPlain := p.groupsOf(v.B)
		return append(a, b...), v.Op == Add && aPlain && bPlain
	}
	return nil, false
}
