package study

import "github.com/vantage-dice/vantage/internal/problem"

// readExpectations checks only their form. What they select and measure is
// known once the study has run.
func (l *loader) readExpectations(top section) {
	keys := []string{"name", "weapon", "range", "model", "dice", "level", "target", "roll", "of", "versus", "min", "max", "within"}
	for _, table := range top.tables("expect") {
		s := l.section(table, keys)
		e := Expectation{
			Source: problem.Place{File: l.file, Line: s.line}.String(),
			Select: Selection{
				Weapons: readList(s, "weapon", oneName),
				Ranges:  readList(s, "range", oneName),
				Models:  readList(s, "model", oneName),
				Levels:  readList(s, "level", oneName),
				Dice:    readCounts(s),
			},
			Rolls:   readList(s, "roll", oneName),
			Targets: readList(s, "target", oneName),
		}
		e.Name, _ = readKey(s, "name", anyText)
		e.Of, _ = readKey(s, "of", someText)
		e.Versus, _ = readKey(s, "versus", someText)
		e.Min, _ = readKey(s, "min", parseBound)
		e.Max, _ = readKey(s, "max", parseBound)
		e.Within, _ = readKey(s, "within", parseBound)
		s.need("expect", "of", `"mean"`)
		if !s.has("min") && !s.has("max") && !s.has("within") && !s.misspelt {
			l.failf(s.line, `this [[expect]] has no bound; add min or max, as in min = "85%%"`)
		}
		l.study.Expectations = append(l.study.Expectations, e)
	}
}
