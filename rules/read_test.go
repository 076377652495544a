package rules_test

import (
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/rules"
	"github.com/vantage-dice/vantage/weapons"
)

func armoury() rules.Context {
	near := builtin("hits-d10", 3)
	near.Name, near.Range = "Hunter's rifle", "medium"
	far := near
	far.Range, far.Inherent = "long", -1
	gun := builtin("sum-d6", 4)
	gun.Name, gun.Scoring, gun.ToHit = "Scattergun", weapons.Hits, dice.Test{Op: dice.AtLeast, N: 4}
	return rules.Context{Weapons: []weapons.Weapon{near, far, gun, builtin("sum-d6", 2)}}
}

func TestSpellingsOfOneRoll(t *testing.T) {
	for line, same := range map[string]string{
		"MOVE Stat=−1 With=Aid, seek_insight":                               "move stat=-1 adv=1",
		"attack to_hit = 5 dice =3 with= spotted":                           "attack dice=3 to_hit=5 adv=1",
		"move 'stat=1 with=aid'":                                            "move stat=1 adv=1",
		"'2d6 >= 7'":                                                        "2d6>=7",
		"d6! --explode-depth=2":                                             "d6! --explode-depth 2",
		"damage dice=d10 + d6":                                              "damage dice=d10+d6",
		"attack dice=3 to-hit=5 or less die=0-9":                            "attack dice=3 to_hit=5",
		"attack dice=3 to_hit=4+ die=6":                                     "3d6cs>=4",
		"attack dice=(d3+1)d6 to_hit=≥4":                                    "(d3+1)d6cs>=4",
		`attack weapon="hunter's RIFLE" range=Medium`:                       "attack dice=3 to_hit=5",
		"attack weapon=Hunter's rifle range=long":                           "attack dice=3 to_hit=5 dis=1",
		"attack weapon=Hunter's rifle range=long to_hit=size target_size=2": "attack dice=3 to_hit=2 dis=1",
		"attack weapon=Scattergun dice=2 to_hit=5":                          "2d6cs>=5",
		"action challenge=9 risk=2 score_faces=4-6 trouble_faces={1,2}":     "action challenge=9 risk=2",
	} {
		if got, want := read(t, line, armoury()).Roll.String(), read(t, same, armoury()).Roll.String(); got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func TestNamesSetKeys(t *testing.T) {
	for _, c := range []struct{ line, name, same string }{
		{"attack to_hit=5", "dice", "attack to_hit=5 dice=2"},
		{"attack to_hit=5 dice=9", "dice", "attack to_hit=5 dice=2"},
		{"damage dice=d10+d6", "dice", "damage dice=2d10+d6"},
		{"damage dice=d10+(n)d6", "n", "damage dice=d10+2d6"},
		{"action challenge=9 risk=1 mod=x:means", "x", "action challenge=9 risk=1 mod=2:means"},
		{"opposed b.risk=1", "a.risk", "opposed b.risk=1 a.risk=2"},
	} {
		named := rules.Context{Parser: dice.Parser{Names: map[string]int{c.name: 2}}}
		if got, want := read(t, c.line, named).Roll.String(), read(t, c.same, rules.Context{}).Roll.String(); got != want {
			t.Errorf("%s with %s: %s, want %s", c.line, c.name, got, want)
		}
	}
}

func TestAssumedKeysOfAStudy(t *testing.T) {
	study := rules.Context{Assume: map[string]string{"die": "d10", "cancel": "count"}}
	for line, same := range map[string]string{
		"attack dice=3 to_hit=5":        "3d10cs<=5",
		"attack dice=3 to_hit=5 die=d8": "3d8cs<=5",
		"move adv=2 dis=1":              "move adv=1",
	} {
		if got, want := read(t, line, study).Roll.String(), read(t, same, rules.Context{}).Roll.String(); got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
	// Each default, typed out, must be valid.
	for key, value := range map[string]string{
		"cancel": "any", "score_faces": "4+", "trouble_faces": "1,2", "daring_dice": "2", "die": "d{0..9}", "yellow": "main", "crit": "0",
	} {
		if err := rules.CheckAssumed(key, value); err != nil {
			t.Error(err)
		}
		if rules.CheckAssumed(key, "banana") == nil || rules.CheckAssumed(key+"s", value) == nil {
			t.Errorf("%s: a bad key or value passed", key)
		}
	}
}

func TestAccounts(t *testing.T) {
	for line, want := range map[string]string{
		"attack dice=3 to_hit=5 with=elevated,spotted,evasive,rally": "elevated +1, spotted +1, evasive −1: advantage; rally does not apply to shooting",
		"attack weapon=Hunter's rifle range=long":                    "long range −1: disadvantage",
		"attack dice=3 to_hit=5 adv=2":                               "the Yellow die is one more main die (yellow)",
		"attack dice=3 to_hit=5 yellow=d8":                           "yellow=d8 changes nothing here",
		"attack dice=3 to_hit=5 suppressive=true":                    "add target_skill=N",
		"attack weapon=Scattergun target_skill=4":                    "no face that hits is critical",
		"action challenge=9 risk=1 dare=short":                       "adds 2 dice (daring_dice)",
		"action challenge=9 risk=1 mod=8:means,-8:means,2:means":     "the heaviest one left counts",
		"3d6kh2": "roll three d6, keep the two highest",
	} {
		s := read(t, line, armoury())
		if got := strings.Join(append(s.Steps, s.Assumptions...), "\n"); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q in:\n%s", line, want, got)
		}
	}
}

func TestFaultsNameTheRemedy(t *testing.T) {
	const shot = "attack dice=3 to_hit=5 "
	for line, want := range map[string]string{
		"":                                           "there is no roll",
		"atack dice=3":                               `did you mean "attack"`,
		"2d6 vs 3d6":                                 "only one can stand here",
		"d6! --explode-depth many":                   "whole number",
		"move stats=1":                               `did you mean "stat"`,
		"move stat=1 stat=2":                         "stat is given twice",
		"move with=aid with=debility":                "with=aid,debility",
		"move aid":                                   "write with=aid",
		"move stat=":                                 "stat has no value",
		"move stat=1.5":                              "whole number",
		"move stat=99999999999999999999":             "from -1000000 to 1000000",
		"move adv=-1":                                "from 0 to",
		"move with=elevated":                         "aid, seek-insight, interfere, debility",
		"move with=aid,":                             "extra comma",
		"move cancel=all":                            "write any, or count",
		"damage":                                     "damage needs dice=POOL",
		"damage dice=3":                              "name the die",
		"damage dice=2d6kh1":                         "plain dice",
		"damage dice=d8-d4":                          "plain dice",
		"damage dice='let a=d6 in a+a'":              "plain dice",
		"damage dice=d8 armor=-1":                    "from 0 to",
		"action":                                     "needs risk=N",
		"action challenge=9 risk=1 mod=3":            "+3:means",
		"action challenge=9 risk=1 mod=3:x":          "environment, actors, means, condition",
		"action challenge=9 risk=1 drive=greed":      "revenge",
		"action challenge=9 risk=1 with=revenge":     "drive=NAME",
		"action challenge=9 risk=1 dare=behind":      "never, always, short",
		"action challenge=9 risk=1 score_faces=3..6": "leave out the 3",
		"action challenge=9 risk=1 score_faces=4..7": "from 1 to 6",
		"action challenge=9 risk=1 daring_dice=0":    "from 1 to",
		"action challenge=9 risk=1 dice=10000 dare=always": "limit",
		"drive-day challenge=9 risk=1":                     "needs attempts=N",
		"opposed a.risk=1 b.risk=1 adv=1":                  "write a.adv or b.adv",
		"opposed a.risk=1 b.risk=1 tiebreak":               "write tiebreak=true",
		"opposed a.risk=1 b.risk=1 tiebreak=maybe":         "true or false",
		"attack dice=3":                            "needs to_hit=N",
		"attack dice=10001 to_hit=5":               "from 1 to 10000",
		"attack dice=3d6+1 to_hit=5":               "flat number",
		"attack dice=3 to_hit=size":                "add target_size=N",
		"attack dice=3 to_hit=low":                 "highest face that hits",
		shot + "type=melee size=4":                 "add target_size=N",
		shot + "yellow=2d6":                        "one plain die",
		shot + "range=long":                        "add weapon=NAME",
		shot + "target_with=smoke":                 "unknown source",
		"attack weapon=Scatergun":                  `did you mean "Scattergun"`,
		"attack weapon=Hunter's rifle":             "medium or long",
		"attack weapon=Hunter's rifle range=short": "medium, long",
		"attack weapon=Scattergun range=short":     "no range bands",
		"attack weapon=sum-d6":                     "has no to-hit",
		`attack weapon="Scattergun`:                "never closed",
		"skill-check type=terrain":                 "needs skill=N",
	} {
		if _, err := rules.ReadLine(line, armoury()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestSeveralArgumentsShowTheQuotedForm(t *testing.T) {
	for words, want := range map[string]string{
		"2d6 + 3":                  "'2d6 + 3'",
		"2d6 3d6":                  "put vs between",
		"3d0cs1 3d1cs1 3d2cs1":     "'3d{0..2}cs1'",
		"d0 d0 d1 d2":              "'d{0,0,1,2}'",
		"let a = d6 in a":          "'let a = d6 in a'",
		"attack dice=2d0 dice=2d1": "in quotes",
	} {
		if _, err := rules.Read(strings.Fields(words), rules.Context{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", words, err, want)
		}
	}
}

func TestHelpExamplesRun(t *testing.T) {
	for _, kind := range rules.Kinds() {
		_, rest, _ := strings.Cut(rules.Help(kind), "Example:\n")
		example, _, _ := strings.Cut(rest, "\n")
		read(t, example, rules.Context{})
	}
}

func FuzzReadLine(f *testing.F) {
	for _, seed := range []string{
		"move stat=1 with=aid cancel=count", "damage dice=d10+d6-1 armor=2", "action challenge=9 risk=2 mod=+3:means dare=short score_faces=5+",
		"drive-day attempts=2 challenge=9", "opposed a.risk=1 b.risk=2 a.dare=behind tiebreak=true", "skill-check skill=3 die=0-9",
		`attack weapon="Hunter's rifle" range=long dice=(d3)d6+d8 dis=1 yellow=d4 target_skill=3 crit=1`, "d6! --explode-depth 2",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		_, _ = rules.Read(strings.Fields(line), armoury())
		if s, err := rules.ReadLine(line, armoury()); err == nil {
			if err := s.Roll.Check(); err != nil {
				t.Errorf("%q gave a bad roll: %v", line, err)
			}
		}
	})
}
