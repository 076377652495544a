package rules

import (
	"strconv"
	"strings"
)

// A ledger counts the sources of advantage and disadvantage on one roll.
type ledger struct {
	advantages, disadvantages int
	entries                   []string // as in "spotted +1"
	remarks                   []string // on sources that change nothing
}

// add counts a source: above 0 for advantages, below 0 for disadvantages.
func (l *ledger) add(name string, count int) {
	if count == 0 {
		return
	}
	l.advantages += max(count, 0)
	l.disadvantages += max(-count, 0)
	l.entries = append(l.entries, name+" "+signed(count))
}

func (l *ledger) remark(text string) { l.remarks = addOnce(l.remarks, text) }

// settle nets the sources by the model's rule, and shows the sum as a step
// that begins with whose they are.
func (d *draft) settle(whose string, l ledger, m Model) Level {
	level := m.net(d, l.advantages, l.disadvantages)
	entries := "no advantage or disadvantage"
	if len(l.entries) > 0 {
		entries = strings.Join(l.entries, ", ")
	}
	d.stepf("%s%s", whose, strings.Join(append([]string{entries + ": " + level.String()}, l.remarks...), "; "))
	return level
}

// signed writes n with its sign, a true minus if it is below 0.
func signed(n int) string {
	switch {
	case n < 0:
		return "−" + strconv.Itoa(-n)
	case n > 0:
		return "+" + strconv.Itoa(n)
	}
	return "0"
}
