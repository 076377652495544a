package rules

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// Help describes a kind of roll: a line of summary, then its rule, keys and
// sources. It is empty for a word that is not among [Kinds].
func Help(kind string) string {
	g, isGame := gameOf(kind)
	if !isGame {
		return ""
	}
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\n\n%s\n\nExample:\n  %s %s\n\nKeys:\n", g.summary, g.about, g.kind, g.example)
	for _, k := range g.keys {
		fmt.Fprintf(w, "  %s=%s\t%s\n", k.name, k.form, k.help)
	}
	if len(g.sources) > 0 {
		fmt.Fprint(w, "\nSources:\n")
	}
	for _, s := range g.sources {
		fmt.Fprintf(w, "  %s\t%v", strings.Join(append([]string{s.name}, s.aliases...), ", "), s.gives)
		if len(s.on) > 0 {
			fmt.Fprintf(w, " on %s", listOf(s.on, "and"))
		}
		fmt.Fprintln(w)
	}
	_ = w.Flush() // a strings.Builder does not fail
	return text.String()
}

// listOf joins items as a sentence does: "a, b and c".
func listOf[T any](items []T, last string) string {
	var text strings.Builder
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			text.WriteString(" " + last + " ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		fmt.Fprint(&text, item)
	}
	return text.String()
}
