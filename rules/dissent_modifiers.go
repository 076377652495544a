package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/internal/problem"
)

func modifierSources() []string { return []string{"environment", "actors", "means", "condition"} }

// modifiers returns the total of one character's context modifiers: different
// sources add, and within a source only one weight counts.
func (d *draft) modifiers(side, whose string) int {
	weights := map[string][]int{}
	for _, item := range d.items(side + "mod") {
		weight, source, err := d.parseModifier(item)
		if err != nil {
			d.refuse(side+"mod", err)
			return 0
		}
		weights[source] = append(weights[source], weight)
	}
	total := 0
	var terms []string
	for _, source := range modifierSources() {
		if len(weights[source]) > 0 {
			weight, why := d.heaviest(weights[source])
			total += weight
			terms = append(terms, source+" "+signed(weight)+why)
		}
	}
	if len(terms) > 0 {
		d.stepf("%smodifiers %s: %s in all", whose, strings.Join(terms, ", "), signed(total))
	}
	return total
}

func (d *draft) parseModifier(text string) (weight int, source string, err error) {
	number, source, found := strings.Cut(text, ":")
	weight, err = parseBetween(d.resolved(number), -largest, largest)
	if !found || err != nil {
		return 0, "", errors.New("write each as a whole weight and its source, as in +3:means,-8:condition; the sources are " + listOf(modifierSources(), "and"))
	}
	if !slices.Contains(modifierSources(), hyphenated(source)) {
		return 0, "", problem.Unknown("source", shortened(source), modifierSources())
	}
	return weight, hyphenated(source), nil
}

// heaviest returns the weight that counts among those of one source, and why.
func (d *draft) heaviest(typed []int) (weight int, why string) {
	weights := slices.Compact(slices.Sorted(slices.Values(typed)))
	if len(weights) < len(typed) {
		d.assume("a weight that is repeated within a source counts once")
	}
	cancelled := 0
	for _, w := range weights {
		if _, opposed := slices.BinarySearch(weights, -w); opposed {
			cancelled = max(cancelled, w)
		} else if w*w > weight*weight {
			weight = w
		}
	}
	if cancelled*cancelled > weight*weight && weight != 0 {
		d.assume("after a pair of weights cancels, the heaviest one left counts")
	}
	if len(typed) == 1 {
		return weight, ""
	}
	shown := make([]string, len(typed))
	for i, w := range typed {
		shown[i] = signed(w)
	}
	if cancelled > 0 {
		return weight, fmt.Sprintf(" (of %s; equal opposites cancel)", listOf(shown, "and"))
	}
	return weight, fmt.Sprintf(" (the heaviest of %s)", listOf(shown, "and"))
}
