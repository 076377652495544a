package tabulate

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strings"

	"github.com/vantage-dice/vantage/internal/figure"
	"github.com/vantage-dice/vantage/internal/table"
	"github.com/vantage-dice/vantage/rules"
	"github.com/vantage-dice/vantage/study"
)

// What fits a screen.
const (
	mostRows    = 24
	mostColumns = 6
)

// An Overview is one setting of a balance, cut to what a person takes in at once.
type Overview struct {
	// Setting names the model and the level.
	Setting  string
	Findings []Finding
	Sections []Section
	// Notes explain the sections, and say what was cut.
	Notes []string

	balance *study.Balance
	// shown are the entries that have rows.
	shown []*study.Entry
}

// Setting names an entry's model and level, to follow "under".
func Setting(e *study.Entry) string { return e.Model + ", at the " + e.Level.String() + " level" }

// Describe says what a target is, unless its name already does.
func Describe(t study.Target) string {
	if strings.HasPrefix(t.Name, "hp=") {
		return t.Name
	}
	text := figure.Grouped(t.HP) + " hp"
	if t.Count > 1 {
		text = figure.Plural(t.Count, "figure") + " of " + text
	}
	if t.Armor > 0 {
		text += ", armor " + figure.Grouped(t.Armor)
	}
	if t.Spill && t.Count > 1 {
		text += ", damage spills"
	}
	return t.Name + " (" + text + ")"
}

// NewOverview works out no more of a setting's entries than it shows.
func NewOverview(ctx context.Context, b *study.Balance, entries []*study.Entry, margin *big.Rat, o study.Options) (*Overview, error) {
	prices := PriceList(b, entries, margin)
	v := &Overview{Setting: Setting(entries[0]), Findings: Verdicts(b, entries, margin), balance: b, shown: Outstanding(entries, margin, mostRows)}
	whole := len(v.shown) == len(entries)
	if err := b.Weigh(ctx, v.shown, o); err != nil {
		return nil, err
	}
	if whole {
		if err := b.Follow(ctx, entries, o); err != nil {
			return nil, err
		}
	} else {
		v.notef("Shown: the %d that stand out most, of %s. Pick others with --weapon.", len(v.shown), figure.Grouped(len(entries)))
	}
	v.addPrices(prices)
	if len(b.Targets) > 0 && whole && len(entries)*len(b.Targets) <= mostRows {
		v.addFights()
		v.addLevels()
	} else if len(b.Targets) > 0 {
		v.addGrid(whole)
	} else {
		v.addLevels()
	}
	if len(b.Targets) > 0 && whole && len(entries) > 1 && len(entries) <= mostColumns {
		v.addDuels()
	}
	v.addUpgrades()
	v.noteGrounds(margin)
	return v, nil
}

// Outstanding picks at most so many of a setting's entries, and keeps their order:
// those furthest from a fair cost or, with no fair costs, the strongest and weakest.
func Outstanding(entries []*study.Entry, margin *big.Rat, most int) []*study.Entry {
	if len(entries) <= most {
		return entries
	}
	ranks := map[*study.Entry]float64{}
	ranked := slices.SortedStableFunc(slices.Values(entries), func(a, b *study.Entry) int { return b.Strength.Cmp(a.Strength) })
	for i, e := range ranked {
		if ranks[e] = -float64(min(i, len(ranked)-1-i)); e.FairCost != nil {
			ranks[e] = PriceOf(e, margin).Distance()
		}
	}
	slices.SortStableFunc(ranked, func(a, b *study.Entry) int { return cmp.Compare(ranks[b], ranks[a]) })
	return slices.DeleteFunc(slices.Clone(entries), func(e *study.Entry) bool { return !slices.Contains(ranked[:most], e) })
}

func (v *Overview) notef(format string, args ...any) {
	v.Notes = append(v.Notes, fmt.Sprintf(format, args...))
}

func (v *Overview) add(heading string, columns []string, rows [][]table.Cell) {
	v.Sections = append(v.Sections, Section{heading, table.Table{Columns: columns, Rows: slices.Values(rows)}})
}

func (v *Overview) label(e *study.Entry) table.Cell { return table.Text(Label(v.balance, e)) }

func (v *Overview) addPrices(prices []Price) {
	if prices[0].FairCost == nil {
		return
	}
	var rows [][]table.Cell
	for _, p := range prices[:min(len(prices), mostRows)] {
		verdict := p.Verdict.String()
		if p.Verdict == Fair {
			verdict = ""
		}
		rows = append(rows, []table.Cell{table.Text(p.Label), Brief.amount(p.Strength), Brief.cost(p.Cost), Brief.amount(p.FairCost), Brief.change(p.Excess), table.Text(verdict)})
	}
	v.add("Prices, the furthest from fair first", []string{"weapon", "strength", "cost", "fair cost", "off by", "verdict"}, rows)
}

// addFights gives every figure of every matchup.
func (v *Overview) addFights() {
	var rows [][]table.Cell
	for _, e := range v.shown {
		for t, m := range e.Matchups {
			rows = append(rows, []table.Cell{
				v.label(e), table.Text(v.balance.Targets[t].Name), Brief.amount(m.MeanDamage), Brief.amount(m.MeanKills), Brief.chance(m.KillChance),
				Brief.attacks(m), attacksFor(m, big.NewRat(1, 2)), attacksFor(m, big.NewRat(9, 10)), Brief.rounded(m.Chances[v.balance.Rounds]),
			})
		}
	}
	v.add("Fights", []string{"weapon", "target", "damage", "kills", "kill chance", "attacks", "50% by", "90% by", "unfinished"}, rows)
	v.notef("Damage, kills and kill chance are those of one attack. Attacks is the mean number that fells the target; "+
		"50%% and 90%% of fights end by the attack shown. Unfinished fights outlast %s.", figure.Plural(v.balance.Rounds, "attack"))
}

// attacksFor gives the fewest attacks that fell the target with some chance.
func attacksFor(m study.Matchup, chance *big.Rat) table.Cell {
	rounds := len(m.Chances) - 1
	attacks := sort.Search(rounds+1, func(n int) bool { return m.Attacks.AtMost(n).Cmp(chance) >= 0 })
	switch {
	case m.AttacksToKill == nil:
		return table.Figure("never")
	case attacks > rounds:
		return table.Figure(">" + figure.Grouped(rounds))
	}
	return table.Int(attacks)
}

// addGrid gives only the attacks to kill, and the duels won if all were followed.
func (v *Overview) addGrid(followed bool) {
	targets := v.balance.Targets[:min(len(v.balance.Targets), 2*mostColumns)]
	columns := []string{"weapon"}
	for _, t := range targets {
		columns = append(columns, t.Name)
	}
	duels := followed && len(v.shown) > mostColumns
	if duels {
		columns = append(columns, "duels won")
		v.notef("Duels won is how often a weapon fells a target before another does, over all weapons and targets. A tie counts half.")
	}
	var rows [][]table.Cell
	for _, e := range v.shown {
		row := []table.Cell{v.label(e)}
		for _, m := range e.Matchups[:len(targets)] {
			row = append(row, Brief.attacks(m))
		}
		if duels {
			row = append(row, Brief.rounded(duelsWon(e, v.shown)))
		}
		rows = append(rows, row)
	}
	heading := "Mean attacks to kill"
	if len(targets) < len(v.balance.Targets) {
		heading += fmt.Sprintf(", for the first %d targets", len(targets))
	}
	v.add(heading, columns, rows)
}

func duelsWon(e *study.Entry, entries []*study.Entry) float64 {
	var won, lost float64
	for _, opponent := range entries {
		if opponent != e {
			won, lost = won+DuelScore(e, opponent), lost+DuelScore(opponent, e)
		}
	}
	return uncertain(won/(won+lost), lost)
}

// addLevels gives the attacks to kill at each level or, with no targets, the damage.
func (v *Overview) addLevels() {
	b, byKey := v.balance, map[study.Key]*study.Entry{}
	var levels []rules.Level
	for _, e := range b.Entries {
		if byKey[e.Key] = e; !slices.Contains(levels, e.Level) {
			levels = append(levels, e.Level)
		}
	}
	heading, columns := "Mean damage by level", []string{"weapon"}
	if len(b.Targets) > 0 {
		if heading, columns = "Mean attacks to kill by level", append(columns, "target"); len(levels) == 1 {
			return
		}
	}
	var rows [][]table.Cell
	for _, e := range v.shown {
		for t := range e.Matchups {
			row := []table.Cell{v.label(e), table.Text(targetName(b, t))}[:len(columns)]
			for key := e.Key; len(row) < len(columns)+len(levels); {
				key.Level = levels[len(row)-len(columns)]
				if m := byKey[key].Matchups[t]; len(b.Targets) > 0 {
					row = append(row, Brief.attacks(m))
				} else {
					row = append(row, Brief.amount(m.MeanDamage))
				}
			}
			rows = append(rows, row)
		}
	}
	for _, level := range levels {
		columns = append(columns, level.String())
	}
	v.add(heading, columns, rows)
}

func (v *Overview) addDuels() {
	columns := []string{"weapon"}
	var rows [][]table.Cell
	for _, e := range v.shown {
		row := []table.Cell{v.label(e)}
		for _, opponent := range v.shown {
			if row = append(row, table.Cell{}); opponent != e {
				row[len(row)-1] = Brief.rounded(DuelScore(e, opponent))
			}
		}
		columns, rows = append(columns, Label(v.balance, e)), append(rows, row)
	}
	v.add("Duels: how often the row fells a target before the column does (a tie counts half)", columns, rows)
}

func (v *Overview) addUpgrades() {
	var rows [][]table.Cell
	for _, e := range v.shown {
		g, row := e.Gains, []table.Cell{v.label(e)}
		for _, gain := range []*big.Rat{g.Die, g.ToHit, g.Flat, g.Advantage} {
			if g.Strength.Sign() == 0 && gain != nil && gain.Sign() > 0 {
				row = append(row, table.Figure("from 0"))
			} else {
				row = append(row, Brief.change(share(gain, g.Strength)))
			}
		}
		worth := ""
		if dice := share(g.Advantage, g.Die); dice != nil {
			worth = "advantage is worth " + diceText(dice)
		}
		rows = append(rows, append(row, table.Text(worth)))
	}
	v.add("Strength gained by each upgrade", []string{"weapon", "+1 die", "+1 to hit", "+1 damage", "advantage", "in dice"}, rows)
}

func diceText(dice *big.Rat) string {
	if text := figure.RoundRat(dice, 2); text != "1" {
		return text + " dice"
	}
	return "1 die"
}

// noteGrounds says what the figures rest on, and how far the verdicts carry.
func (v *Overview) noteGrounds(margin *big.Rat) {
	b := v.balance
	strength := "Strength is mean damage. To count kills too, add a target, as in --target hp=12,armor=1."
	if len(b.Targets) > 0 {
		strength = "Strength is 1 over the attacks to kill, averaged over the targets and the weapon's range bands."
	}
	v.notef("%s", strength)
	if b.Swept {
		v.notef(sweptNote)
	}
	if changed := changedVerdicts(b, v.shown[0], margin); changed != nil {
		v.notef("Under another model or level, the verdict on the price changes for %s.", someOf(changed))
	}
	var assumptions []string
	for _, e := range v.shown {
		for _, text := range e.Assumptions {
			if !slices.Contains(assumptions, text) {
				assumptions = append(assumptions, text)
				v.notef("Assumed: %s", text)
			}
		}
	}
	if slices.ContainsFunc(v.shown, func(e *study.Entry) bool { return e.Extended }) {
		v.notef("Some of these weapons extend %s to dice that its game does not use.", v.shown[0].Model)
	}
}

// changedVerdicts names the weapons whose price is judged otherwise than in one entry's setting.
func changedVerdicts(b *study.Balance, setting *study.Entry, margin *big.Rat) (changed []string) {
	verdicts, named := map[string]PriceVerdict{}, map[string]bool{}
	for _, e := range b.Entries {
		if e.Model == setting.Model && e.Level == setting.Level {
			verdicts[Label(b, e)] = PriceOf(e, margin).Verdict
		}
	}
	for _, e := range b.Entries {
		here, there := verdicts[Label(b, e)], PriceOf(e, margin).Verdict
		if name := e.Weapon + sweptDice(b, e); here != there && here != Unpriced && there != Unpriced && !named[name] {
			changed, named[name] = append(changed, name), true
		}
	}
	return changed
}
