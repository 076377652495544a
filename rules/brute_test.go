package rules_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
)

// odds holds chances by measure and outcome, each as "numerator/denominator".
type odds map[string]map[string]string

func (o odds) set(measure, outcome, chance string) {
	if o[measure] == nil {
		o[measure] = map[string]string{}
	}
	o[measure][outcome] = chance
}

func solve(t *testing.T, roll dice.Roll) []*exact.Distribution {
	t.Helper()
	solved, err := exact.Solve(t.Context(), roll, exact.Options{})
	if err != nil {
		t.Fatalf("%v: %v", roll, err)
	}
	return solved
}

func solvedOdds(t *testing.T, roll dice.Roll) odds {
	t.Helper()
	o := odds{}
	for i, d := range solve(t, roll) {
		m := roll.Measures[i]
		for _, outcome := range d.Outcomes() {
			name := fmt.Sprint(outcome)
			if m.Labels != nil {
				name = m.Labels[outcome]
			}
			o.set(m.Name, name, d.Chance(outcome).String())
		}
	}
	return o
}

func requireOdds(t *testing.T, name string, roll dice.Roll, want odds) {
	t.Helper()
	if got := solvedOdds(t, roll); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("%s\nroll %v\n got %v\nwant %v", name, roll, got, want)
	}
}

// A tabletop plays a game by hand, once for every way that its dice can fall.
// It shares nothing with the rules or the engines.
type tabletop struct {
	picks, choices []int // for each throw so far: the fall taken, and how many there are
	thrown         int
	ways, outOf    int64
	falls          map[throwKey][]fall
	counts         map[noted]int64
	notes          []noted
}

type throwKey struct {
	count int
	die   *int
}

// A fall is sorted faces, and the number of ways to throw them.
type fall struct {
	faces []int
	ways  int64
}

type noted struct {
	measure, label string
	outcome        int
	outOf          int64
}

func playOut(play func(*tabletop)) odds {
	t := &tabletop{falls: map[throwKey][]fall{}, counts: map[noted]int64{}}
	for more := true; more; more = t.advance() {
		t.thrown, t.ways, t.outOf, t.notes = 0, 1, 1, t.notes[:0]
		play(t)
		for _, n := range t.notes {
			n.outOf = t.outOf
			t.counts[n] += t.ways
		}
	}
	o := odds{}
	for n, ways := range t.counts {
		name, chance := n.label, big.NewRat(ways, n.outOf)
		if name == "" {
			name = fmt.Sprint(n.outcome)
		}
		if earlier, ok := new(big.Rat).SetString(o[n.measure][name]); ok {
			chance.Add(chance, earlier)
		}
		o.set(n.measure, name, chance.String())
	}
	return o
}

func (t *tabletop) advance() bool {
	for last := len(t.picks) - 1; last >= 0; last-- {
		if t.picks[last]++; t.picks[last] < t.choices[last] {
			t.picks, t.choices = t.picks[:last+1], t.choices[:last+1]
			return true
		}
	}
	return false
}

func (t *tabletop) note(measure string, outcome int) {
	t.notes = append(t.notes, noted{measure: measure, outcome: outcome})
}

func (t *tabletop) name(measure, label string) {
	t.notes = append(t.notes, noted{measure: measure, label: label})
}

// throw returns the faces of some dice, lowest first.
func (t *tabletop) throw(count int, die []int) []int {
	key := throwKey{count, &die[0]}
	if t.falls[key] == nil {
		t.falls[key] = allFalls(count, die)
	}
	if t.thrown == len(t.picks) {
		t.picks, t.choices = append(t.picks, 0), append(t.choices, len(t.falls[key]))
	}
	f := t.falls[key][t.picks[t.thrown]]
	t.thrown++
	t.ways *= f.ways
	for range count {
		t.outOf *= int64(len(die))
	}
	return slices.Clone(f.faces)
}

func allFalls(count int, die []int) []fall {
	if count == 0 {
		return []fall{{nil, 1}}
	}
	var falls []fall
	for _, f := range allFalls(count-1, die) {
		for _, face := range die {
			faces := slices.Sorted(slices.Values(append(slices.Clone(f.faces), face)))
			if at := slices.IndexFunc(falls, func(g fall) bool { return slices.Equal(g.faces, faces) }); at >= 0 {
				falls[at].ways += f.ways
			} else {
				falls = append(falls, fall{faces, f.ways})
			}
		}
	}
	return falls
}

var (
	d4         = []int{1, 2, 3, 4}
	d6         = []int{1, 2, 3, 4, 5, 6}
	zeroToNine = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
)

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
