package rules

import (
	"errors"
	"math"
	"slices"
	"strings"
)

// faces is a set of faces, as runs of numbers.
type faces []run

type run struct{ low, high int }

// openEnd is the high end of a run such as "4+".
const openEnd = math.MaxInt32

func (f faces) has(face int) bool {
	return slices.ContainsFunc(f, func(r run) bool { return face >= r.low && face <= r.high })
}

// parseFaces reads "4,5,6", "4..6", "4-6", "4+", any of them in braces, or "none".
func parseFaces(text string) (faces, error) {
	if strings.EqualFold(text, "none") {
		return nil, nil
	}
	var set faces
	for item := range strings.SplitSeq(strings.Trim(text, "{}[]"), ",") {
		r, ok := parseRun(strings.TrimSpace(item))
		if !ok {
			return nil, errors.New("write faces as 4,5,6 or 4..6 or 4+, or write none")
		}
		set = append(set, r)
	}
	return set, nil
}

func parseRun(text string) (run, bool) {
	text = plainSigns(text)
	if face, ok := parseWhole(text); ok {
		return run{face, face}, true
	}
	if from, open := strings.CutSuffix(text, "+"); open {
		low, ok := parseWhole(from)
		return run{low, openEnd}, ok
	}
	from, to, found := strings.Cut(text, "..")
	if !found {
		from, to, _ = strings.Cut(text, "-")
	}
	low, lowOK := parseWhole(from)
	high, highOK := parseWhole(to)
	return run{low, high}, lowOK && highOK && low <= high
}
