package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/study"
)

// A Reading is one measure of a named roll.
type Reading struct {
	Roll string
	*study.Measure
}

// Readings returns a measure of each named roll that has it as a number. With no name it returns each roll's
// total: its score or its damage, or else its first measure.
func (s *Sweep) Readings(name string) []Reading {
	var readings []Reading
	for _, c := range s.Named {
		m := c.Measure(name)
		if name == "" {
			m = cmp.Or(c.Measure(Score), c.Measure(Damage), &c.Measures[0])
		}
		if m != nil && m.Labels == nil {
			readings = append(readings, Reading{c.Weapon, m})
		}
	}
	return readings
}

// Bands returns the measures of named rolls whose outcomes have names, grouped by those names.
func (s *Sweep) Bands() [][]Reading {
	var readings []Reading
	for _, c := range s.Named {
		for i, m := range c.Measures {
			if m.Labels != nil {
				readings = append(readings, Reading{c.Weapon, &c.Measures[i]})
			}
		}
	}
	return Group(readings, func(r Reading) string { return fmt.Sprintf("%q %q", r.Name, r.Labels) })
}

// Rows are the headings for a table of named rolls.
type Rows struct {
	// Label says what the Names are.
	Label string
	Names []string
	// Shared holds the words that were taken out of every name.
	Shared string
}

// RowsOf heads a table of rolls. Those that differ in one key alone, as "move stat=1" and "move stat=2" do,
// go by the values of that key.
func RowsOf(readings []Reading) Rows {
	whole := Rows{Label: "roll"}
	for _, r := range readings {
		whole.Names = append(whole.Names, r.Roll)
	}
	first := strings.Fields(readings[0].Roll)
	for at, word := range first {
		key, _, isKey := strings.Cut(word, "=")
		rows := Rows{Label: key, Shared: strings.Join(slices.Delete(slices.Clone(first), at, at+1), " ")}
		for _, r := range readings {
			words := strings.Fields(r.Roll)
			if len(words) != len(first) || !slices.Equal(words[:at], first[:at]) || !slices.Equal(words[at+1:], first[at+1:]) {
				break
			}
			if value, ok := strings.CutPrefix(words[at], key+"="); ok {
				rows.Names = append(rows.Names, value)
			}
		}
		if isKey && at > 0 && len(readings) > 1 && len(rows.Names) == len(readings) {
			return rows
		}
	}
	return whole
}
