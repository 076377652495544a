package rules

import (
	"fmt"
	"slices"

	"github.com/vantage-dice/vantage/internal/problem"
)

// mostSources is far more than any game has, and keeps sums small.
const mostSources = 1000

// A source is a named cause of advantage or disadvantage.
type source struct {
	name    string
	aliases []string
	gives   Level
	// on lists the occasions that it applies to; none means all.
	on []occasion
}

// An occasion is what a roll is made for, as it reads in a sentence.
type occasion string

func findSource(sources []source, name string) (source, bool) {
	for _, s := range sources {
		if s.name == hyphenated(name) || slices.Contains(s.aliases, hyphenated(name)) {
			return s, true
		}
	}
	return source{}, false
}

// listed returns the sources that a key names, each once.
func (d *draft) listed(name string, l *ledger) []source {
	var found []source
	for _, item := range d.items(name) {
		s, known := findSource(d.game.sources, item)
		switch {
		case !known:
			d.failf("%s: %w", name, d.game.unknownSource(item))
		case slices.ContainsFunc(found, func(earlier source) bool { return earlier.name == s.name }):
			l.remark(s.name + " counts once")
			if len(s.aliases) > 0 {
				d.assume(s.name + " counts once, under whichever of its names")
			}
		default:
			found = append(found, s)
		}
	}
	return found
}

// count adds the sources that apply to the occasion, and remarks on the rest.
func (l *ledger) count(sources []source, on occasion) {
	for _, s := range sources {
		if len(s.on) == 0 || slices.Contains(s.on, on) {
			l.add(s.name, int(s.gives))
		} else {
			l.remark(fmt.Sprintf("%s does not apply to %s", s.name, on))
		}
	}
}

// countUnnamed adds the keys adv and dis of one side.
func (d *draft) countUnnamed(side string, l *ledger) {
	l.add("adv", d.whole(side+"adv", 0, mostSources))
	l.add("dis", -d.whole(side+"dis", 0, mostSources))
}

func unnamedKeys(side string) []key {
	return []key{
		{side + "adv", "N", "advantages that have no name"},
		{side + "dis", "N", "disadvantages that have no name"},
	}
}

func withKey() key { return key{"with", "SOURCE,…", "named sources of advantage and disadvantage"} }

func (g game) unknownSource(name string) error {
	var known []string
	for _, s := range g.sources {
		known = append(append(known, s.name), s.aliases...)
	}
	if _, isKey := g.key(keyName(name)); isKey {
		return fmt.Errorf("%w; %s is a key, written apart as %[2]s=…", problem.Unknown("source", name, known), keyName(name))
	}
	return problem.Unknown("source", shortened(name), known)
}
