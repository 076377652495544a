package study_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/rules"
	"github.com/vantage-dice/vantage/sim"
	"github.com/vantage-dice/vantage/study"
)

func run(t *testing.T, s *study.Study, sel study.Selection, o study.Options) *study.Results {
	t.Helper()
	s, err := s.Narrow(sel)
	if err != nil {
		t.Fatal(err)
	}
	results, err := s.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func namedRoll(t *testing.T, name, odds string) study.NamedRoll {
	t.Helper()
	situation, err := rules.ReadLine(odds, rules.Context{})
	if err != nil {
		t.Fatal(err)
	}
	return study.NamedRoll{Name: name, Situation: situation}
}

func keysOf(r *study.Results) (keys []string) {
	for _, c := range r.Configurations {
		keys = append(keys, c.String())
	}
	return keys
}

func TestTheBuiltinStudy(t *testing.T) {
	results := run(t, study.Builtin(), study.Selection{}, study.Options{Rolls: 20_000, Seed: 1})
	measures := 0
	for _, c := range results.Configurations {
		for _, m := range c.Measures {
			if measures++; m.Check.Verdict != study.Agrees {
				t.Errorf("%v, %s: %+v", c.Key, m.Name, m.Check)
			}
		}
	}
	if len(results.Configurations) != 480 || measures != builtinMeasures {
		t.Errorf("got %d configurations with %d measures", len(results.Configurations), measures)
	}
	if len(results.Notes) != 1 || !strings.Contains(results.Notes[0], "3s-count does not apply to sum") {
		t.Errorf("got the notes %q", results.Notes)
	}
}

func TestCountsDoNotDependOnTheOtherRows(t *testing.T) {
	one := study.Selection{Weapons: []string{"threes-d6"}, Models: []string{"re-roll-all"}, Levels: []string{"advantage"}, Dice: []int{5}}
	alone := run(t, study.Builtin(), one, study.Options{Rolls: 30_000, Seed: 7, Workers: 1, Kernel: sim.Portable})
	among, err := run(t, study.Builtin(), study.Selection{Dice: []int{4, 5}}, study.Options{Rolls: 30_000, Seed: 7, Workers: 3}).Narrow(one)
	if err != nil {
		t.Fatal(err)
	}
	if a, b := alone.Configurations[0].Measures[0].Counts, among.Configurations[0].Measures[0].Counts; !reflect.DeepEqual(a, b) {
		t.Errorf("alone %v, among others %v", a, b)
	}
}

func TestSelection(t *testing.T) {
	s := study.Builtin()
	s.Weapons[0].Name, s.Weapons[1].Name, s.Weapons[2].Name = "Sabre, worn", "Sabre", "worn"
	s.Models, s.Levels, s.Dice = []string{"keep-two"}, []rules.Level{rules.Normal}, nil
	s.Weapons[2].Model = "re-roll-all"
	s.NamedRolls = []study.NamedRoll{namedRoll(t, "Move", "move")}
	const worn, sabre, own = "Sabre, worn, keep-two, 1 die, normal", "Sabre, keep-two, 1 die, normal", "worn, re-roll-all, 1 die, normal"
	for _, c := range []struct {
		sel  study.Selection
		want []string
	}{
		{study.Selection{}, []string{worn, sabre, own, "Move"}},
		{study.Selection{Weapons: []string{"Sabre, worn"}}, []string{worn}},
		{study.Selection{Weapons: []string{"WORN, sabre", "move"}}, []string{sabre, own, "Move"}},
		{study.Selection{Models: []string{"keep-two"}}, []string{worn, sabre}},
		{study.Selection{Models: []string{"3s-count"}, Levels: []string{"advantage"}, Dice: []int{3}}, []string{"Sabre, 3s-count, 3 dice, advantage"}},
	} {
		if got := keysOf(run(t, s, c.sel, study.Options{})); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %q, want %q", c.sel, got, c.want)
		}
	}
}

func TestLimitOnConfigurations(t *testing.T) {
	s := study.Builtin()
	s.Weapons, s.Models, s.Dice = slices.Repeat(s.Weapons[:1], 200), []string{"keep-two"}, slices.Repeat([]int{1}, 1000)
	s.NamedRolls = []study.NamedRoll{namedRoll(t, "One too many", "d6")}
	if _, _, err := s.Expand(t.Context()); err == nil || !strings.Contains(err.Error(), "1,000,001 configurations are past the limit") {
		t.Errorf("got %v", err)
	}
}

func TestACostlyRollIsRefusedOrLeftUnchecked(t *testing.T) {
	s := &study.Study{NamedRolls: []study.NamedRoll{namedRoll(t, "Easy", "d6"), namedRoll(t, "Huge", "9000d100kh4500")}}
	_, err := s.Run(t.Context(), study.Options{})
	if _, costly := errors.AsType[*exact.TooCostlyError](err); !costly || !strings.HasPrefix(err.Error(), "Huge: ") {
		t.Errorf("without rolls got %v", err)
	}
	results := run(t, s, study.Selection{}, study.Options{Rolls: 10})
	easy, huge := results.Configurations[0].Measures[0], results.Configurations[1].Measures[0]
	if easy.Check.Verdict != study.Agrees || huge.Check.Verdict != study.Unchecked || huge.Exact != nil || huge.Counts == nil {
		t.Errorf("with rolls got %+v and %+v", easy.Check, huge)
	}
}

// Worked by hand: one die hits 60% of the time, 84% with a re-roll, and never
// once it is removed.
func TestComparisonWithNormal(t *testing.T) {
	sel := study.Selection{Weapons: []string{"hits-d10"}, Models: []string{"re-roll-all"}, Dice: []int{1}}
	results := run(t, study.Builtin(), sel, study.Options{}).Configurations
	c, _ := results[3].Compare("score")
	got := fmt.Sprintf("%v %v %v %.6f %v %.6f %d", c.Mean, c.Gain, c.GainPercent, c.GainInSD, c.BeatsNormal, c.CVChange, c.MaxChange)
	if want := "21/25 6/25 40/1 0.489898 31/50 -0.380061 0"; got != want {
		t.Errorf("advantage: got %s, want %s", got, want)
	}
	if c, _ = results[0].Compare("score"); !math.IsNaN(c.CVChange) || c.MaxChange != -1 || c.GainPercent.Cmp(big.NewRat(-100, 1)) != 0 {
		t.Errorf("a cancelled attack: got %+v", c)
	}
}

func TestEvaluateRefusesAMalformedRoll(t *testing.T) {
	broken := study.Configuration{Key: study.Key{Weapon: "Broken"}, Situation: rules.Situation{Roll: dice.Scored(nil)}}
	if _, err := study.Evaluate(t.Context(), []study.Configuration{broken}, study.Options{}); err == nil {
		t.Error("it was evaluated")
	}
}
