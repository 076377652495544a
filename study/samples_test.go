package study_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/study"
	"github.com/vantage-dice/vantage/weapons"
)

// testdata/odds/tables.csv was worked out by plain enumeration, apart from this code.
func TestEverySampleTableGivesTheKnownOdds(t *testing.T) {
	known, err := os.ReadFile("../testdata/odds/tables.csv")
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(known))).ReadAll()
	paths, _ := filepath.Glob("../testdata/tables/*")
	if err != nil || len(paths) < 6 {
		t.Fatal(err, paths)
	}
	var want []string
	for _, record := range records[1:] {
		want = append(want, strings.Join(record, "|"))
	}
	slices.Sort(want)
	for _, path := range paths {
		s, _, err := study.Load(path, weapons.Defaults{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range run(t, s, study.Selection{}, study.Options{}).Configurations {
			for _, m := range c.Measures {
				for outcome, chance := range m.Exact.Fractions() {
					got = append(got, fmt.Sprintf("%s|%s|%s|%d|%v|%s|%d|%s|%s",
						c.Weapon, c.Range, c.Model, c.Dice, c.Level, m.Name, outcome, chance.Numerator, chance.Denominator))
				}
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s gives %d rows that differ from the %d known ones", path, len(got), len(want))
		}
	}
}

func TestEveryExampleRuns(t *testing.T) {
	studies, _ := filepath.Glob("../examples/*.toml")
	unread, _ := filepath.Glob("../examples/*.[ctx][sl]*")
	if len(studies) < 5 || len(unread) < 2 {
		t.Fatal("examples are missing:", studies, unread)
	}
	for _, path := range studies {
		s, warnings, err := study.Load(path, weapons.Defaults{})
		if err != nil || warnings != nil {
			t.Fatal(err, warnings)
		}
		for _, w := range s.Weapons {
			unread = slices.DeleteFunc(unread, func(table string) bool { return strings.HasPrefix(w.Source, table+":") })
		}
		for _, c := range run(t, s, study.Selection{}, study.Options{Rolls: 2000, Seed: 1}).Configurations {
			for _, m := range c.Measures {
				if m.Check.Verdict != study.Agrees {
					t.Errorf("%s: %v, %s: %v", path, c.Key, m.Name, m.Check.Verdict)
				}
			}
		}
	}
	for _, path := range unread {
		s, _, err := study.Load(path, weapons.Defaults{})
		if err != nil {
			t.Fatal(err)
		}
		run(t, s, study.Selection{}, study.Options{})
	}
}
