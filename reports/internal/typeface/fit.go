package typeface

import (
	"sort"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"
)

const ellipsis = "…"

// longestLine bounds, in characters, what is measured of a text of any length.
const longestLine = 400

// Shorten returns text whole if it fits, and otherwise its start and, if that is short, its last word,
// because long names often differ only there. It returns "" if not one letter fits.
func (f Face) Shorten(text string, width vg.Length) string {
	runes := []rune(Clean(text))
	if len(runes) <= longestLine && f.fits(string(runes), width) {
		return string(runes)
	}
	keeping := func(n int) string {
		head, tail := cut(runes, n)
		return strings.TrimSpace(string(runes[:head])) + ellipsis + strings.TrimSpace(string(runes[tail:]))
	}
	n := sort.Search(min(len(runes), longestLine), func(n int) bool { return !f.fits(keeping(n), width) }) - 1
	if n < 1 {
		return ""
	}
	return keeping(n)
}

// cut returns the ends of the part to leave out, so that at most n characters are left. The last word stays
// if it takes no more than half of them. A number is never split, as it would read as another.
func cut(text []rune, n int) (from, to int) {
	to = len(text)
	for i := len(text) - 1; i > 0 && len(text)-i <= n/2; i-- {
		if strings.ContainsRune(" -_", text[i-1]) || unicode.IsDigit(text[i]) && unicode.IsLetter(text[i-1]) {
			to = i
			break
		}
	}
	from = n - (len(text) - to)
	for from > 0 && unicode.IsDigit(text[from-1]) && unicode.IsDigit(text[from]) {
		from--
	}
	return from, to
}

// Wrap breaks text into at most the given number of lines, of about equal length, and shortens the last if need be.
// It reports whether all the text is there with no word cut in two.
func (f Face) Wrap(text string, width vg.Length, most int) (lines []string, whole bool) {
	lines, whole = f.Fill(text, width, most)
	if !whole || len(lines) < 2 {
		return lines, whole
	}
	// The narrowest measure that needs no more lines leaves no word alone on the last.
	const steps = 16
	measure := func(i int) vg.Length { return width * vg.Length(i+1) / steps }
	narrowest := sort.Search(steps-1, func(i int) bool { _, whole := f.Fill(text, measure(i), len(lines)); return whole })
	return f.Fill(text, measure(narrowest), len(lines))
}

// Fill is like Wrap, but puts as much on each line as fits, which suits prose.
func (f Face) Fill(text string, width vg.Length, most int) (lines []string, whole bool) {
	whole = true
	for rest := []rune(Clean(text)); len(rest) > 0; {
		n := sort.Search(min(len(rest), longestLine), func(n int) bool { return !f.fits(string(rest[:n+1]), width) })
		if n == len(rest) {
			return append(lines, string(rest)), whole
		}
		if len(lines)+1 >= most || n == 0 {
			if last := f.Shorten(string(rest), width); last != "" {
				lines = append(lines, last)
			}
			return lines, false
		}
		if gap := lastBreak(rest, n); gap > 0 {
			n = gap
		} else {
			whole = false
		}
		lines = append(lines, Clean(string(rest[:n])))
		rest = []rune(strings.TrimSpace(string(rest[n:])))
	}
	return lines, whole
}

// lastBreak returns the last place up to n where a line may end, or 0.
func lastBreak(text []rune, n int) int {
	for ; n > 1; n-- {
		if text[n] == ' ' || strings.ContainsRune("-/", text[n-1]) && text[n-2] != ' ' {
			return n
		}
	}
	return 0
}

// fits forgives the rounding in a width that was worked out from the text's own.
func (f Face) fits(text string, width vg.Length) bool { return f.Width(text) <= width+1e-6 }
