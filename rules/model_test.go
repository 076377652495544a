package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/rules"
	"github.com/vantage-dice/vantage/weapons"
)

// A byHand is a weapon, and the way a player would roll it.
type byHand struct {
	weapons.Weapon
	countDie             []int // if set, rolled for the number of main dice
	scoreFaces, troubles []int
	yellow               []int
	damageDie            []int
}

type shown struct {
	die  []int
	face int
}

func (w byHand) score(face int) int {
	switch w.Scoring {
	case weapons.Hits:
		return oneIf(w.ToHit.Op == dice.AtMost && face <= w.ToHit.N || w.ToHit.Op == dice.AtLeast && face >= w.ToHit.N)
	case weapons.Threes:
		return face * oneIf(slices.Contains(w.scoreFaces, face))
	default:
		return face
	}
}

func (w byHand) mean(die []int) float64 {
	sum := 0
	for _, face := range die {
		sum += w.score(face)
	}
	return float64(sum) / float64(len(die))
}

func (w byHand) isPivot(s shown) bool {
	if w.Scoring == weapons.Threes {
		return s.face == 3
	}
	gap := func(face int) int { return max(face-w.ToHit.N, w.ToHit.N-face) }
	return w.score(s.face) == 0 && !slices.ContainsFunc(s.die, func(face int) bool { return w.score(face) == 0 && gap(face) < gap(s.face) })
}

// pool lists the dice one by one, main dice first, and counts the main ones.
func (w byHand) pool(t *tabletop) (pool [][]int, main int) {
	for i, g := range w.Dice {
		n, fixed := g.Count.(dice.Number)
		if !fixed {
			n = dice.Number(t.throw(1, w.countDie)[0])
		}
		if pool = append(pool, slices.Repeat([][]int{g.Die.Faces}, int(n))...); i == 0 {
			main = int(n)
		}
	}
	return pool, main
}

func (w byHand) keepTwo(t *tabletop, net int) (faces []shown) {
	pool, main := w.pool(t)
	kept := t.throw(main+oneIf(net != 0), w.Dice[0].Die.Faces)
	if w.Scoring == weapons.Hits && w.ToHit.Op == dice.AtMost {
		slices.Reverse(kept)
	}
	if net > 0 {
		kept = kept[1:]
	}
	for i, die := range pool {
		if i < main {
			faces = append(faces, shown{die, kept[i]})
		} else {
			faces = append(faces, shown{die, t.throw(1, die)[0]})
		}
	}
	return faces
}

func (w byHand) rerollAll(t *tabletop, net int) (faces []shown) {
	pool, _ := w.pool(t)
	if net >= 2 && w.yellow != nil {
		pool = append(pool, w.yellow)
	} else if net >= 2 {
		pool = append(pool, w.Dice[0].Die.Faces)
	}
	for remove := max(1, len(pool)/2); net <= -2 && remove > 0 && len(pool) > 0; remove-- {
		weakest := 0
		for i, die := range pool {
			if w.mean(die) <= w.mean(pool[weakest]) {
				weakest = i
			}
		}
		pool = slices.Delete(pool, weakest, weakest+1)
	}
	for _, die := range pool {
		face := t.throw(1, die)[0]
		if score := float64(w.score(face)); net > 0 && score < w.mean(die) || net < 0 && score > w.mean(die) {
			face = t.throw(1, die)[0]
		}
		faces = append(faces, shown{die, face})
	}
	return faces
}

func (w byHand) play(t *tabletop, model string, level rules.Level) {
	net, score, trouble := int(level)+w.Inherent, w.Flat, 0
	var faces []shown
	switch model {
	case "keep-two":
		faces = w.keepTwo(t, net*oneIf(int(level)*w.Inherent >= 0))
	case "3s-count":
		faces = w.rerollAll(t, 0)
	default:
		if faces = w.rerollAll(t, net); net <= -2 && len(faces) == 0 {
			score = 0
		}
	}
	for _, s := range faces {
		score += w.score(s.face)
		trouble += oneIf(w.Scoring == weapons.Threes && slices.Contains(w.troubles, s.face))
		if model == "3s-count" && w.isPivot(s) {
			score += oneIf(net > 0) * (1 + 2*oneIf(w.Scoring == weapons.Threes))
			trouble += oneIf(net < 0)
		}
	}
	t.note("score", score)
	if w.Scoring == weapons.Threes || model == "3s-count" {
		t.note("trouble", trouble)
	}
	if w.damageDie != nil {
		t.note("damage", sum(t.throw(score, w.damageDie)))
	}
}

func sum(faces []int) (total int) {
	for _, face := range faces {
		total += face
	}
	return total
}

func oneDie(faces []int) dice.Value {
	return &dice.Reading{Pool: &dice.Pool{Groups: []dice.Group{{Count: dice.Number(1), Die: dice.Die{Faces: faces}}}}}
}

func drawWeapon(t *rapid.T) byHand {
	die := rapid.SampledFrom([][]int{{1, 2, 3}, d4, {0, 3, 5}, {2, 2, 6}, {-1, 0, 4}, {3, 4, 5, 6}})
	w := byHand{scoreFaces: []int{4, 5, 6}, troubles: []int{1, 2}}
	w.Scoring = weapons.Scoring(rapid.IntRange(0, 2).Draw(t, "scoring"))
	w.Inherent = rapid.IntRange(-1, 1).Draw(t, "inherent")
	w.Dice = []dice.Group{{Count: dice.Number(rapid.IntRange(1, 2).Draw(t, "count")), Die: dice.Die{Faces: die.Draw(t, "die")}}}
	if rapid.Bool().Draw(t, "rolled") {
		w.countDie = []int{0, 1, 2}
		w.Dice[0].Count = oneDie(w.countDie)
	}
	for range rapid.IntRange(0, 2).Draw(t, "bonus") {
		w.Dice = append(w.Dice, dice.Group{Count: dice.Number(1), Die: dice.Die{Faces: die.Draw(t, "bonus die")}})
	}
	if rapid.Bool().Draw(t, "assumed") {
		w.scoreFaces, w.troubles, w.yellow = []int{2, 5}, []int{1, 4}, []int{0, 4}
	}
	if w.Scoring != weapons.Hits {
		w.Flat = rapid.IntRange(-1, 2).Draw(t, "flat")
		return w
	}
	w.ToHit = dice.Test{Op: rapid.SampledFrom([]dice.Op{dice.AtMost, dice.AtLeast}).Draw(t, "op"), N: rapid.IntRange(0, 5).Draw(t, "to-hit")}
	if w.damageDie = rapid.SampledFrom([][]int{nil, {1, 3}}).Draw(t, "damage"); w.damageDie != nil {
		w.Damage = oneDie(w.damageDie)
	}
	return w
}

func TestModelsMatchPlayByHand(t *testing.T) {
	for seed := range 60 - 50*oneIf(testing.Short()) {
		w, c := rapid.Custom(drawWeapon).Example(seed), rules.Context{}
		if w.yellow != nil {
			c.Assume = map[string]string{"score_faces": "2,5", "trouble_faces": "1,4", "yellow": "d{0,4}"}
		}
		for _, m := range rules.Models() {
			for _, level := range rules.Levels() {
				if m.AppliesTo(w.Scoring) {
					want := playOut(func(table *tabletop) { w.play(table, m.Name, level) })
					requireOdds(t, fmt.Sprintf("%s at %v of %+v", m.Name, level, w), rolled(t, m, w.Weapon, level, c).Roll, want)
				}
			}
		}
	}
}

func TestInherentSourcesNetByTheModel(t *testing.T) {
	w := builtin("hits-d10", 3)
	w.Inherent = -1
	for _, c := range []struct {
		model, cancel string
		want          []rules.Level
	}{
		{"keep-two", "any", []rules.Level{-1, -1, -1, 0, 0}},
		{"keep-two", "count", []rules.Level{-1, -1, -1, 0, 1}},
		{"3s-count", "any", []rules.Level{-1, -1, -1, 0, 1}},
		{"re-roll-all", "any", []rules.Level{-2, -2, -1, 0, 1}},
	} {
		for i, level := range rules.Levels() {
			s := rolled(t, model(t, c.model), w, level, rules.Context{Assume: map[string]string{"cancel": c.cancel}})
			if s.Level != c.want[i] {
				t.Errorf("%s, cancel=%s, %v: net %v, want %v", c.model, c.cancel, level, s.Level, c.want[i])
			}
		}
	}
}

// The simulator's speed rests on these forms, and equal ones run once.
func TestRollsAreLean(t *testing.T) {
	for _, c := range []struct {
		model, weapon string
		level         rules.Level
		want          string
	}{
		{"keep-two", "sum-d6", rules.Normal, "3d6"},
		{"re-roll-all", "sum-d6", rules.Normal, "3d6"},
		{"keep-two", "sum-d6", rules.Advantage, "4d6dl1"},
		{"keep-two", "sum-d6", rules.MultiAdvantage, "4d6dl1"},
		{"re-roll-all", "hits-d10", rules.MultiAdvantage, "4d{0..9}ro>=6cs<=5"},
		{"re-roll-all", "hits-d10", rules.MultiDisadvantage, "2d{0..9}ro<=5cs<=5"},
	} {
		if got := rolled(t, model(t, c.model), builtin(c.weapon, 3), c.level, rules.Context{}).Roll.String(); got != c.want {
			t.Errorf("%s, %s, %v: %s, want %s", c.model, c.weapon, c.level, got, c.want)
		}
	}
}

func TestExtensions(t *testing.T) {
	for _, c := range []struct {
		model, weapon string
		count         int
		want          bool
	}{
		{"keep-two", "sum-d6", 2, false}, {"keep-two", "sum-d6", 3, true}, {"keep-two", "hits-d10", 2, true},
		{"3s-count", "threes-d6", 6, false}, {"3s-count", "hits-d10", 4, true},
		{"re-roll-all", "hits-d10", 9, false}, {"re-roll-all", "sum-d6", 2, true},
	} {
		if got := model(t, c.model).Extends(builtin(c.weapon, c.count)); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if _, err := model(t, "3s-count").Roll(builtin("sum-d6", 2), rules.Normal, rules.Context{}); err == nil {
		t.Error("3s-count took a sum weapon")
	}
}

func TestLevelNames(t *testing.T) {
	for _, level := range rules.Levels() {
		text, _ := level.MarshalText()
		var back rules.Level
		if err := back.UnmarshalText(text); err != nil || back != level {
			t.Errorf("%s came back as %v, %v", text, back, err)
		}
	}
	if level, err := rules.ParseLevel("Multi Advantage"); err != nil || level != rules.MultiAdvantage {
		t.Errorf("got %v, %v", level, err)
	}
	if _, err := rules.ParseLevel("super"); err == nil {
		t.Error("an unknown level was read")
	}
}
