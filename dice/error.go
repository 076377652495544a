package dice

import (
	"strings"
	"unicode"
)

// A SyntaxError says where and why notation was refused.
type SyntaxError struct {
	// Message gives the cause and the remedy.
	Message string
	// Column is the place of the fault, in characters from 1.
	Column int

	text []rune
}

// Error returns the message, and under it the notation with a caret at the fault.
func (e *SyntaxError) Error() string {
	const around = 50 // characters shown on each side of the fault
	at := min(max(e.Column-1, 0), len(e.text))
	from, to := max(0, at-around), min(len(e.text), at+around)
	before, after := printable(e.text[from:at]), printable(e.text[at:to])
	if from > 0 {
		before = "…" + before
	}
	if to < len(e.text) {
		after += "…"
	}
	return e.Message + "\n  " + before + after + "\n  " + strings.Repeat(" ", len([]rune(before))) + "^"
}

// printable keeps typed text on one line, and its control codes off the terminal.
func printable(text []rune) string {
	return strings.Map(func(c rune) rune {
		switch {
		case unicode.IsSpace(c):
			return ' '
		case !unicode.IsGraphic(c):
			return unicode.ReplacementChar
		}
		return c
	}, string(text))
}
