package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/vantage-dice/vantage/internal/problem"
)

// keyName returns a key as the games spell it: "To-Hit" is "to_hit".
func keyName(typed string) string { return strings.ReplaceAll(hyphenated(typed), "-", "_") }

// splitQuoted parts key=value words that were quoted together.
func (g game) splitQuoted(words []string) []string {
	isOther := func(word string) bool {
		name, _, found := strings.Cut(word, "=")
		_, known := g.key(keyName(name))
		return !found || !known
	}
	var split []string
	for _, word := range words {
		if parts := strings.Fields(word); slices.ContainsFunc(parts, isOther) {
			split = append(split, word)
		} else {
			split = append(split, parts...)
		}
	}
	return split
}

// joinValues mends a word that spaces have cut up, as in "weapon=Heavy rifle",
// "with=aid, interfere" and "stat = 1".
func joinValues(words []string) []string {
	var joined []string
	for i, word := range words {
		beginsKey := i+1 < len(words) && strings.HasPrefix(words[i+1], "=")
		if last := len(joined) - 1; last >= 0 && !beginsKey && continues(joined[last], word) {
			joined[last] += " " + word
		} else {
			joined = append(joined, word)
		}
	}
	return joined
}

func continues(start, word string) bool {
	name, _, hasValue := strings.Cut(start, "=")
	if !hasValue || strings.Contains(word, "=") {
		return !hasValue && strings.HasPrefix(word, "=")
	}
	return slices.Contains([]string{"weapon", "range", "to_hit"}, keyName(name)) ||
		strings.TrimRight(start, ",+=") != start || strings.TrimLeft(word, ",+") != word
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
			d.failf("%s has no value; write %[1]s=%s", name, k.form)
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
		return fmt.Sprintf("write %s=%s", k.name, k.form)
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
