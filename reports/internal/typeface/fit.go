package typeface

import (
	"slices"
	"sort"
	"strings"

	"gonum.org/v1/plot/vg"
)

const ellipsis = "…"

// longestLine bounds, in characters, what is measured of a text of any length.
const longestLine = 400

// Shorten returns text whole if it fits, and otherwise with its middle left out,
// because long names often differ only at the end. It returns "" if not even one letter fits.
func (f Face) Shorten(text string, width vg.Length) string {
	runes := []rune(Clean(text))
	if len(runes) <= longestLine && f.fits(string(runes), width) {
		return string(runes)
	}
	keeping := func(n int) string {
		tail := n / 3
		if gap := slices.Index(runes[len(runes)-tail:], ' '); gap >= 0 {
			tail -= gap + 1 // whole words read better
		}
		return strings.TrimSpace(string(runes[:n-tail])) + ellipsis + strings.TrimSpace(string(runes[len(runes)-tail:]))
	}
	n := sort.Search(min(len(runes), longestLine), func(n int) bool { return !f.fits(keeping(n), width) }) - 1
	if n < 1 {
		return ""
	}
	return keeping(n)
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
