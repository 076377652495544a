package rules

import (
	"fmt"
	"strings"

	"github.com/vantage-dice/vantage/internal/problem"
)

// A Level is how much advantage or disadvantage a roll has.
type Level int

// The levels, from worst to best.
const (
	MultiDisadvantage Level = iota - 2
	Disadvantage
	Normal
	Advantage
	MultiAdvantage
)

// Levels returns all five levels, from worst to best.
func Levels() []Level {
	return []Level{MultiDisadvantage, Disadvantage, Normal, Advantage, MultiAdvantage}
}

// ParseLevel reads the name of a level, in any letter case.
func ParseLevel(name string) (Level, error) {
	var known []string
	for _, l := range Levels() {
		if l.String() == hyphenated(name) {
			return l, nil
		}
		known = append(known, l.String())
	}
	return Normal, problem.Unknown("level", name, known)
}

func (l Level) String() string {
	if !l.valid() {
		return fmt.Sprintf("level(%d)", int(l))
	}
	return [...]string{"multi-disadvantage", "disadvantage", "normal", "advantage", "multi-advantage"}[l-MultiDisadvantage]
}

// MarshalText writes the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads the level's name.
func (l *Level) UnmarshalText(text []byte) (err error) {
	*l, err = ParseLevel(string(text))
	return err
}

func (l Level) valid() bool { return l >= MultiDisadvantage && l <= MultiAdvantage }

// plain returns the level without its "multi".
func (l Level) plain() Level { return min(max(l, Disadvantage), Advantage) }

// hyphenated returns a name as the rules spell it: "Seek insight" is "seek-insight".
func hyphenated(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
	return strings.Join(words, "-")
}
