package rules_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/rules"
	"github.com/vantage-dice/vantage/sim"
	"github.com/vantage-dice/vantage/weapons"
)

// reference reads answers that were worked out by plain enumeration, apart
// from this code. The key is the columns before "measure", joined by "|".
func reference(t *testing.T, name string) map[string]odds {
	t.Helper()
	text, err := os.ReadFile("../testdata/odds/" + name)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s: %d rows, %v", name, len(rows), err)
	}
	answers, at := map[string]odds{}, slices.Index(rows[0], "measure")
	for _, row := range rows[1:] {
		key := strings.Join(row[:at], "|")
		if answers[key] == nil {
			answers[key] = odds{}
		}
		answers[key].set(row[at], row[at+1], row[at+2]+"/"+row[at+3])
	}
	return answers
}

func model(t *testing.T, name string) rules.Model {
	t.Helper()
	at := slices.IndexFunc(rules.Models(), func(m rules.Model) bool { return m.Name == name })
	if at < 0 {
		t.Fatalf("no model %q", name)
	}
	return rules.Models()[at]
}

func read(t *testing.T, line string, c rules.Context) rules.Situation {
	t.Helper()
	s, err := rules.ReadLine(line, c)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return s
}

func rolled(t *testing.T, m rules.Model, w weapons.Weapon, level rules.Level, c rules.Context) rules.Situation {
	t.Helper()
	s, err := m.Roll(w, level, c)
	if err != nil {
		t.Fatalf("%s at %v: %v", m.Name, level, err)
	}
	return s
}

func builtin(name string, count int) weapons.Weapon {
	all := weapons.Builtin()
	return all[slices.IndexFunc(all, func(w weapons.Weapon) bool { return w.Name == name })].WithDice(count)
}

func TestSweepMatchesTheReference(t *testing.T) {
	for key, want := range reference(t, "sweep.csv") {
		columns := strings.Split(key, "|")
		count, _ := strconv.Atoi(columns[3])
		level, err := rules.ParseLevel(columns[4])
		if err != nil {
			t.Fatal(err)
		}
		requireOdds(t, key, rolled(t, model(t, columns[2]), builtin(columns[0], count), level, rules.Context{}).Roll, want)
	}
}

func TestGamesMatchTheReferenceInBothEngines(t *testing.T) {
	for line, want := range reference(t, "games.csv") {
		roll := read(t, line, rules.Context{}).Roll
		requireOdds(t, line, roll, want)
		requireSimulated(t, roll)
	}
}

// requireSimulated holds each simulated count within six standard deviations.
func requireSimulated(t *testing.T, roll dice.Roll) {
	t.Helper()
	const rolls = 50_000
	counts, err := sim.Run(t.Context(), []dice.Roll{roll}, sim.Options{Rolls: rolls, Seed: 1})
	if err != nil {
		t.Fatalf("%v: %v", roll, err)
	}
	for i, d := range solve(t, roll) {
		for _, c := range counts[0][i] {
			p, _ := d.Chance(c.Outcome).Float64()
			if p == 0 || math.Abs(float64(c.Times)-p*rolls) > 6*math.Sqrt(rolls*p*(1-p))+3 {
				t.Errorf("%v: %s %d came up %d times in %d, with chance %g", roll, roll.Measures[i].Name, c.Outcome, c.Times, rolls, p)
			}
		}
	}
}

// The figures are the ones that the wargame's designers published.
func TestBuffaloSoldier(t *testing.T) {
	for i, want := range []string{"0.7200", "1.0800", "1.8000", "2.5200", "3.3600"} {
		level := rules.Levels()[i]
		swept := rolled(t, model(t, "re-roll-all"), builtin("hits-d10", 3), level, rules.Context{})
		asked := read(t, fmt.Sprintf("attack dice=3 to_hit=5 adv=%d dis=%d", max(level, 0), max(-level, 0)), rules.Context{})
		for _, s := range []rules.Situation{swept, asked} {
			mean := solve(t, s.Roll)[0].Mean()
			if digits, exact := mean.FloatPrec(); !exact || digits > 4 || mean.FloatString(4) != want {
				t.Errorf("%v: mean %v, want %s", level, mean, want)
			}
		}
	}
}

func TestWorkedMeans(t *testing.T) {
	for line, want := range map[string]string{
		"damage dice=d10+d6 adv=1":      "213/20", // 10.65
		"attack dice=1 to_hit=5":        "3/5",
		"attack dice=1 to_hit=5 adv=1":  "21/25",
		"attack dice=1 to_hit=5 adv=2":  "42/25", // the Yellow die adds 0.84 hits
		"attack dice=10 to_hit=5 adv=1": "42/5",
		"attack dice=10 to_hit=5 adv=2": "231/25", // to a pool of any size
	} {
		if got := solve(t, read(t, line, rules.Context{}).Roll)[0].Mean().String(); got != want {
			t.Errorf("%s: mean %s, want %s", line, got, want)
		}
	}
}

func TestWorkedLevels(t *testing.T) {
	const shot, blow = "attack dice=3 to_hit=5 ", "attack dice=3 to_hit=5 type=melee "
	for line, want := range map[string]rules.Level{
		"move with=aid,seek-insight adv=3":                         rules.Advantage,
		"move with=interfere,debility":                             rules.Disadvantage,
		"move adv=5 dis=1":                                         rules.Normal,
		"move adv=5 dis=1 cancel=count":                            rules.Advantage,
		"move adv=1 dis=2 cancel=count":                            rules.Disadvantage,
		"action challenge=9 risk=1 drive=quest":                    rules.Advantage,
		"action challenge=9 risk=1 adv=2 against=duty":             rules.Advantage,
		"action challenge=9 risk=1 drive=care dis=1":               rules.Normal,
		shot + "with=elevated,spotted,evasive":                     rules.Advantage,
		shot + "with=elevated,spotted":                             rules.MultiAdvantage,
		shot + "with=spotted,spotted":                              rules.Advantage,
		shot + "with=elevated target_elevated=true":                rules.Normal,
		shot + "with=evasive,at-the-double,evade":                  rules.Disadvantage,
		shot + "with=evade dis=4":                                  rules.MultiDisadvantage,
		shot + "with=rally,melee-advantage,track,cover":            rules.Normal,
		shot + "size=5 target_size=3":                              rules.Normal,
		blow + "with=elevated,spotted,evasive,fearless":            rules.Normal,
		blow + "with=melee-advantage":                              rules.Advantage,
		blow + "with=rally":                                        rules.Advantage,
		blow + "size=4 target_size=3":                              rules.Advantage,
		blow + "size=3 target_size=3":                              rules.Normal,
		"skill-check skill=4 with=rally,track,cover":               rules.Advantage,
		"skill-check skill=4 type=terrain with=track":              rules.Advantage,
		"skill-check skill=4 type=suppression with=fearless,cover": rules.MultiAdvantage,
		"skill-check skill=4 type=suppression with=track,spotted":  rules.Normal,
	} {
		if got := read(t, line, rules.Context{}).Level; got != want {
			t.Errorf("%s: %v, want %v", line, got, want)
		}
	}
}

func TestModifiersStack(t *testing.T) {
	for mod, want := range map[string]int{
		"+3:means,-8:condition":                      -5,
		"-2:environment,+6:environment":              6,
		"+4:actors,-4:actors":                        0,
		"+2:environment,−6:environment":              -6,
		"+3:means,+3:means":                          3,
		"+3:means,+3:means,-3:means":                 0,
		"+8:actors,-8:actors,-3:actors,+2:actors":    -3,
		"+8:actors,+3:actors,-3:actors":              8,
		"1:means,2:actors,4:condition,8:environment": 15,
	} {
		// With no scoring dice the score is the modifiers alone.
		if got := solve(t, read(t, "action challenge=99 risk=1 mod="+mod, rules.Context{}).Roll)[0].Min(); got != want {
			t.Errorf("%s: %d, want %d", mod, got, want)
		}
	}
}
