package rules_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/rules"
)

// A character plays Rise of Dissent by hand.
type character struct {
	level, mod, risk, daring int
	dare                     string
	scores, troubles         []int
}

func (c character) read(faces []int) (score, trouble int) {
	for _, face := range faces {
		score += face * oneIf(slices.Contains(c.scores, face) || c.scores == nil && face >= 4 || face == 3 && c.level > 0)
		trouble += oneIf(slices.Contains(c.troubles, face) || c.troubles == nil && face <= 2 || face == 3 && c.level < 0)
	}
	return score + c.mod, trouble
}

// dares adds the Daring Throw, if the character makes it against a score to reach.
func (c character) dares(t *tabletop, faces []int, toReach int) ([]int, bool) {
	if score, _ := c.read(faces); c.dare == "always" || c.dare != "" && score < toReach {
		return append(faces, t.throw(cmp.Or(c.daring, 2), d6)...), true
	}
	return faces, false
}

func (c character) act(t *tabletop, count, challenge int) (score, trouble int) {
	faces, _ := c.dares(t, t.throw(count, d6), challenge)
	return c.read(faces)
}

func playAction(c character, count, challenge int) func(*tabletop) {
	return func(t *tabletop) {
		score, trouble := c.act(t, count, challenge)
		t.note("score", score)
		t.note("trouble", trouble)
		t.name("result", [2][2]string{{"failure", "setback"}, {"perfect", "limited"}}[oneIf(score >= challenge)][oneIf(trouble >= c.risk)])
	}
}

func playDay(c character, attempts, count, challenge int) func(*tabletop) {
	return func(t *tabletop) {
		successes := 0
		for range attempts {
			now := c
			now.level += oneIf(successes == 0)
			score, _ := now.act(t, count, challenge)
			successes += oneIf(score >= challenge)
		}
		t.note("successes", successes)
	}
}

func playOpposed(a, b character, tiebreak bool) func(*tabletop) {
	return func(t *tabletop) {
		as, bs := t.throw(4, d6), t.throw(4, d6)
		aScore, _ := a.read(as)
		bScore, _ := b.read(bs)
		as, aDared := a.dares(t, as, bScore)
		bs, bDared := b.dares(t, bs, aScore)
		aScore, aTrouble := a.read(as)
		bScore, bTrouble := b.read(bs)
		if tiebreak && aScore == bScore {
			as[slices.Index(as, slices.Min(as))] = t.throw(1, d6)[0]
			bs[slices.Index(bs, slices.Min(bs))] = t.throw(1, d6)[0]
			aScore, aTrouble = a.read(as)
			bScore, bTrouble = b.read(bs)
		}
		t.name("winner", [3]string{"b", "tie", "a"}[cmp.Compare(aScore, bScore)+1])
		t.note("a-consequence", oneIf(aTrouble >= a.risk))
		t.note("b-consequence", oneIf(bTrouble >= b.risk))
		t.note("xp", oneIf(aDared && bDared))
	}
}

// rollUnder rolls one die of the wargame at a level, and returns its final face.
func rollUnder(t *tabletop, die []int, toHit, level int) int {
	face := t.throw(1, die)[0]
	if level > 0 && face > toHit || level < 0 && face <= toHit {
		return t.throw(1, die)[0]
	}
	return face
}

// playAttack takes the dice as they stand after any are added or removed.
func playAttack(pool [][]int, toHit, level int, forcing []int, skill, targetLevel int) func(*tabletop) {
	return func(t *tabletop) {
		hits, forced := 0, false
		for _, die := range pool {
			face := rollUnder(t, die, toHit, level)
			hits += oneIf(face <= toHit)
			forced = forced || slices.Contains(forcing, face)
		}
		t.note("score", hits)
		if forcing != nil {
			t.note("suppressed", oneIf(forced && rollUnder(t, zeroToNine, skill, targetLevel) > skill))
		}
	}
}

func TestGamesMatchPlayByHand(t *testing.T) {
	oneToThree := []int{1, 2, 3}
	for line, play := range map[string]func(*tabletop){
		"move stat=-1 adv=1 dis=2 cancel=count": func(t *tabletop) {
			score := sum(t.throw(3, d6)[:2]) - 1
			t.note("score", score)
			t.name("result", []string{"miss", "weak-hit", "strong-hit"}[oneIf(score > 6)+oneIf(score > 9)])
		},
		"damage dice=2d4+d6-1 armor=4 with=aid": func(t *tabletop) {
			t.note("damage", max(0, sum(t.throw(3, d4)[1:])+t.throw(1, d6)[0]-5))
		},
		"action challenge=15 risk=2 dare=short drive=duty mod=2:means daring_dice=3": playAction(character{level: 1, mod: 2, risk: 2, dare: "short", daring: 3}, 4, 15),
		"action challenge=7 risk=1 dice=2 dare=always dis=2 score_faces=2,6 trouble_faces=1,5": playAction(
			character{level: -1, risk: 1, dare: "always", scores: []int{2, 6}, troubles: []int{1, 5}}, 2, 7),
		"action challenge=3 risk=0 mod=2:actors": playAction(character{mod: 2}, 4, 3),

		"drive-day attempts=3 challenge=7 risk=1 dice=1 dare=short daring_dice=1": playDay(character{dare: "short", daring: 1}, 3, 1, 7),
		"drive-day attempts=3 challenge=7 risk=1 dice=2 against=care":             playDay(character{level: -1}, 3, 2, 7),
		"drive-day attempts=2 challenge=7 risk=1 dice=2 drive=care mod=-1:means":  playDay(character{level: 1, mod: -1}, 2, 2, 7),
		"drive-day attempts=4 challenge=3 risk=1 dice=1 mod=3:means":              playDay(character{mod: 3}, 4, 1, 3),

		"opposed a.risk=1 b.risk=3 a.dare=behind b.dare=behind b.drive=peace daring_dice=1 tiebreak=true": playOpposed(
			character{risk: 1, dare: "behind", daring: 1}, character{risk: 3, level: 1, dare: "behind", daring: 1}, true),
		"opposed a.risk=2 b.risk=2 a.against=duty a.mod=-1:means b.dare=always daring_dice=1 score_faces=1,5,6 trouble_faces=2,4 tiebreak=true": playOpposed(
			character{risk: 2, level: -1, mod: -1, scores: []int{1, 5, 6}, troubles: []int{2, 4}},
			character{risk: 2, dare: "always", daring: 1, scores: []int{1, 5, 6}, troubles: []int{2, 4}}, true),

		"attack dice=2d{0..9}+d{1..3} to_hit=2 dis=2":                                             playAttack([][]int{oneToThree, zeroToNine}, 2, -1, nil, 0, 0),
		"attack dice=1 to_hit=size target_size=3 adv=2 yellow=d4":                                 playAttack([][]int{zeroToNine, d4}, 3, 1, nil, 0, 0),
		"attack dice=2 die=d6 to_hit=2":                                                           playAttack([][]int{d6, d6}, 2, 0, nil, 0, 0),
		"attack dice=2 to_hit=3 with=evade target_skill=5":                                        playAttack([][]int{zeroToNine, zeroToNine}, 3, -1, []int{0}, 5, 0),
		"attack dice=2 to_hit=3 target_skill=5 crit=0,1 target_with=track":                        playAttack([][]int{zeroToNine, zeroToNine}, 3, 0, []int{0, 1}, 5, 0),
		"attack dice=1 to_hit=2 dis=2 target_skill=5":                                             playAttack(nil, 2, -1, []int{0}, 5, 0),
		"attack dice=1 to_hit=2 adv=1 target_skill=3 suppressive=true target_with=rally,fearless": playAttack([][]int{zeroToNine}, 2, 1, []int{0, 1, 2}, 3, 1),
		"skill-check skill=6 dis=3":                                                               func(t *tabletop) { t.note("pass", oneIf(rollUnder(t, zeroToNine, 6, -1) <= 6)) },
	} {
		if testing.Short() && strings.HasPrefix(line, "opposed") {
			continue // played by hand, each has hundreds of thousands of ways to fall
		}
		roll := read(t, line, rules.Context{}).Roll
		requireOdds(t, line, roll, playOut(play))
		requireSimulated(t, roll)
	}
}
