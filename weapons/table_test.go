package weapons

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/dice"
)

// describe writes what a weapon holds, leaving out what is empty.
func describe(w Weapon) string {
	parts := []string{w.Name}
	add := func(given bool, format string, args ...any) {
		if given {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	add(w.Range != "", "@%s", w.Range)
	for _, g := range w.Dice {
		add(true, "(%v)%v", dice.Scored(g.Count), g.Die)
	}
	add(w.Flat != 0, "%+d", w.Flat)
	add(true, "%v", w.Scoring)
	add(w.ToHit != dice.Test{}, "%v%d", w.ToHit.Op, w.ToHit.N)
	add(w.Inherent != 0, "inherent=%d", w.Inherent)
	if w.Damage != nil {
		add(true, "damage=%v", dice.Scored(w.Damage))
	}
	add(w.Piercing != 0, "piercing=%d", w.Piercing)
	if w.Cost != nil {
		add(true, "cost=%s", w.Cost.RatString())
	}
	add(w.Model != "", "model=%s", w.Model)
	return strings.Join(parts, " ")
}

func describeAll(list []Weapon) []string {
	lines := make([]string, len(list))
	for i, w := range list {
		lines[i] = describe(w)
	}
	return lines
}

// sampleTable is testdata/tables/clean.csv, read by eye.
var sampleTable = []string{
	"Autorifle @medium (3)d{0..9} hits <=5 cost=25/2",
	"Autorifle @long (3)d{0..9} hits <=5 inherent=-1 cost=25/2",
	"Mitrailleuse légère @medium (6)d{0..9} hits <=3 cost=18",
	"Scattergun @short (4)d6 hits >=4 inherent=1 cost=9",
	"Greatsword (1)d10 (1)d6 +1 sum cost=14",
	"Sabre, worn (4)d6 threes cost=15/2",
}

func TestEverySampleReadsTheSame(t *testing.T) {
	paths, _ := filepath.Glob("../testdata/tables/*")
	if len(paths) < 5 {
		t.Fatalf("found only %v", paths)
	}
	for _, path := range paths {
		list, _, err := ReadTable(path, Defaults{})
		if got := describeAll(list); err != nil || !slices.Equal(got, sampleTable) {
			t.Errorf("%s gives %q, %v", path, got, err)
		}
	}
}
