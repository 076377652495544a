package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/vantage-dice/vantage/internal/problem"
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
	d.takeWords(joinValues(words))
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

// keyName returns a key as the games spell it: "To-Hit" is "to_hit".
func keyName(typed string) string { return strings.ReplaceAll(hyphenated(typed), "-", "_") }

// joinValues mends a value that spaces have cut up, as in "weapon=Heavy rifle"
// and "with=aid, interfere".
func joinValues(words []string) []string {
	var joined []string
	for _, word := range words {
		if last := len(joined) - 1; last >= 0 && !strings.Contains(word, "=") {
			name, _, _ := strings.Cut(joined[last], "=")
			if slices.Contains([]string{"weapon", "range", "to_hit"}, keyName(name)) ||
				strings.TrimRight(joined[last], ",+") != joined[last] || strings.TrimLeft(word, ",+") != word {
				joined[last] += " " + word
				continue
			}
		}
		joined = append(joined, word)
	}
	return joined
}

func (d *draft) takeWords(words []string) {
	for _, word := range words {
		typed, value, found := strings.Cut(word, "=")
		name, value := keyName(typed), strings.TrimSpace(value)
		k, known := d.game.key(name)
		earlier, repeated := d.given[name]
		switch {
		case !found || name == "":
			d.failf("%q is not a key=value word; %s", shortened(word), d.game.remedyFor(word))
		case !known:
			d.failf("%w", d.game.unknownKey(typed))
		case value == "":
			d.failf("%s has no value; write %[1]s=%s, with no space", name, k.form)
		case repeated && strings.HasSuffix(k.form, "…"):
			d.failf("%s is given twice; write one list, %[1]s=%s,%s", name, shortened(earlier), shortened(value))
		case repeated && (k.form == "DIE" || k.form == "POOL" || k.form == "FACES"):
			d.failf("%s is given twice; give it once, and put it in quotes if it has braces, which a shell expands", name)
		case repeated:
			d.failf("%s is given twice; give it once", name)
		default:
			d.given[name] = value
		}
	}
}

// takeNames lets the parser's names set keys. Any other name must be used in a value.
func (d *draft) takeNames() {
	names := d.context.Parser.Names
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if _, isKey := d.game.key(keyName(name)); isKey {
			d.vary(keyName(name), names[name])
			continue
		}
		used := slices.ContainsFunc(slices.Collect(maps.Values(d.given)), func(value string) bool {
			return slices.Contains(strings.FieldsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }), name)
		})
		if !used {
			d.failf("%w", d.game.unknownKey(name))
		}
	}
}

func (d *draft) vary(name string, value int) {
	// As in a sweep, the number of dice in a pool is the number of main dice.
	if pool, given := d.given[name]; given && name == "dice" {
		if _, bare := parseWhole(pool); !bare {
			d.mainDice = &value
			return
		}
	}
	d.given[name] = fmt.Sprint(value)
}

func (g game) remedyFor(word string) string {
	if k, isKey := g.key(keyName(word)); isKey {
		return fmt.Sprintf("write %s=%s, with no spaces", k.name, k.form)
	}
	if _, isSource := findSource(g.sources, word); isSource {
		return "write with=" + word
	}
	return fmt.Sprintf("write words such as %s", g.example)
}

func (g game) unknownKey(typed string) error {
	name := keyName(typed)
	if _, sided := g.key("a." + name); sided {
		return fmt.Errorf("%s belongs to one side; write a.%[1]s or b.%[1]s", name)
	}
	if strings.HasSuffix(name, "with") && len(g.sources) == 0 {
		return fmt.Errorf("%s takes no %s; its named sources are drive=NAME and against=NAME, where NAME is %s", g.kind, name, listOf(drives(), "or"))
	}
	return problem.Unknown("key", shortened(typed), g.keyNames())
}
