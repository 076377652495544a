package rules

import (
	"slices"
)

// A game is one kind of roll that is asked for in a game's own words.
type game struct {
	kind    string
	summary string
	// about is the rule in brief, with the measures.
	about   string
	example string
	keys    []key
	sources []source
	// build adds the measures to the draft, and returns the net level.
	build func(*draft) Level
}

// A key is one of a game's key=value words.
type key struct{ name, form, help string }

func games() []game {
	return []game{move(), damage(), action(), driveDay(), opposed(), attack(), skillCheck()}
}

// Kinds lists the kinds of roll that [Read] knows, such as "move" and "attack".
func Kinds() []string {
	var kinds []string
	for _, g := range games() {
		kinds = append(kinds, g.kind)
	}
	return kinds
}

func gameOf(kind string) (game, bool) {
	for _, g := range games() {
		if g.kind == hyphenated(kind) {
			return g, true
		}
	}
	return game{}, false
}

func (g game) read(words []string, c Context) (Situation, error) {
	d := &draft{context: c, game: g, given: map[string]string{}}
	d.takeWords(joinValues(g.splitQuoted(words)))
	d.takeNames()
	if len(d.faults) > 0 {
		return d.finish(Normal)
	}
	level := g.build(d)
	for _, a := range assumedKeys() {
		if text, given := d.given[a.name()]; given && !slices.Contains(d.consulted, a.name()) {
			if err := a.check(text); err != nil {
				d.failf("%w", err)
			}
			d.stepf("%s=%s changes nothing here", a.name(), text)
		}
	}
	s, err := d.finish(level)
	if err == nil {
		err = s.Roll.Check()
	}
	if err != nil {
		return Situation{}, err
	}
	return s, nil
}

func (g game) keyNames() []string {
	names := make([]string, len(g.keys))
	for i, k := range g.keys {
		names[i] = k.name
	}
	return names
}

func (g game) key(name string) (key, bool) {
	at := slices.IndexFunc(g.keys, func(k key) bool { return k.name == name })
	if at < 0 {
		return key{}, false
	}
	return g.keys[at], true
}
