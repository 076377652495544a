package tabulate

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/internal/figure"
	"github.com/vantage-dice/vantage/study"
)

// UsualMargin returns how far a cost may be from the fair one and still be fair.
func UsualMargin() *big.Rat { return big.NewRat(15, 100) }

// A PriceVerdict says how a cost compares with the fair one.
type PriceVerdict int

// The verdicts.
const (
	Unpriced PriceVerdict = iota // there is no cost, or no fair cost
	Fair
	Overpriced
	Underpriced
)

func (v PriceVerdict) String() string { return [...]string{"", "fair", "overpriced", "underpriced"}[v] }

// A Price is the verdict on a weapon's cost.
type Price struct {
	*study.Entry
	// Label names the weapon, with its range band only if the bands differ in cost.
	Label   string
	Verdict PriceVerdict
	// Excess is the cost's distance above the fair one, as a share of it.
	// It is nil unless the fair cost is above 0.
	Excess *big.Rat
}

// PriceOf judges an entry's cost. The margin is a share of the fair cost.
func PriceOf(e *study.Entry, margin *big.Rat) Price {
	p := Price{Entry: e, Label: e.Weapon}
	if e.Cost == nil || e.FairCost == nil {
		return p
	}
	gap := new(big.Rat).Sub(e.Cost, e.FairCost)
	p.Excess = share(gap, e.FairCost)
	// The slack keeps a fair cost's last, rounded digits from deciding.
	allowed := new(big.Rat).Mul(e.FairCost, new(big.Rat).Add(margin, big.NewRat(1, 1e10)))
	switch {
	case gap.Cmp(allowed) > 0:
		p.Verdict = Overpriced
	case gap.Neg(gap).Cmp(allowed) > 0:
		p.Verdict = Underpriced
	default:
		p.Verdict = Fair
	}
	return p
}

// Distance says how far the cost is from fair. Half and double are equally far.
func (p Price) Distance() float64 {
	switch {
	case p.Verdict == Unpriced || p.Cost.Cmp(p.FairCost) == 0:
		return 0
	case p.Excess == nil:
		return math.MaxFloat64
	}
	times := 1 + figure.Ratio(p.Excess.Num(), p.Excess.Denom())
	return min(max(times, 1/times), math.MaxFloat64)
}

// PriceList gives one price for each weapon of a setting, the furthest from fair first.
func PriceList(b *study.Balance, entries []*study.Entry, margin *big.Rat) (list []Price) {
	bands := map[string][]int{} // places in the list
	for _, e := range entries {
		p := PriceOf(e, margin)
		p.Label += sweptDice(b, e)
		twin := func(i int) bool { return e.Cost == nil || list[i].Cost != nil && list[i].Cost.Cmp(e.Cost) == 0 }
		if !slices.ContainsFunc(bands[p.Label], twin) {
			bands[p.Label], list = append(bands[p.Label], len(list)), append(list, p)
		}
	}
	distances := map[*study.Entry]float64{}
	for i, p := range list {
		if distances[p.Entry] = p.Distance(); len(bands[p.Label]) > 1 {
			list[i].Label = Label(b, p.Entry)
		}
	}
	slices.SortStableFunc(list, func(p, q Price) int { return cmp.Compare(distances[q.Entry], distances[p.Entry]) })
	return list
}

// Label names an entry among those of its setting.
func Label(b *study.Balance, e *study.Entry) string { return e.Name() + sweptDice(b, e) }

func sweptDice(b *study.Balance, e *study.Entry) string {
	switch {
	case !b.Swept || e.Dice == 0:
		return ""
	case e.Dice == 1:
		return " with 1 die"
	}
	return " with " + e.DiceText() + " dice"
}

const (
	tooFewPriced = "there are fewer than three priced weapons that can do harm"
	sweptNote    = "Each count of dice is tried at the weapon's listed cost, against the table as it is written."
)

// A Finding is one conclusion, and the cases that bear it out.
type Finding struct {
	Headline string
	Cases    []string
}

// Verdicts says what is wrong with the weapons of one setting.
func Verdicts(b *study.Balance, entries []*study.Entry, margin *big.Rat) []Finding {
	return slices.Concat(priceFindings(PriceList(b, entries, margin), margin), dominanceFindings(b, entries), harmlessFindings(b, entries))
}

// finding names the first few cases, and counts them all. The headline takes the
// count with its verb, as in "2 weapons are".
func finding(headline string, cases []string) []Finding {
	const mostCases = 5
	if len(cases) == 0 {
		return nil
	}
	subject := figure.Plural(len(cases), "weapon") + " are"
	if len(cases) == 1 {
		subject = "1 weapon is"
	}
	if len(cases) > mostCases+1 {
		cases = append(cases[:mostCases:mostCases], "And "+figure.Grouped(len(cases)-mostCases)+" more.")
	}
	return []Finding{{fmt.Sprintf(headline, subject), cases}}
}

func priceFindings(list []Price, margin *big.Rat) []Finding {
	if list[0].FairCost == nil {
		return []Finding{{Headline: "No fair costs: " + tooFewPriced}}
	}
	cases := map[PriceVerdict][]string{}
	for _, p := range list {
		text := fmt.Sprintf("%s %s; its fair cost is %s.", p.Label, p.costText(), briefly(p.FairCost))
		cases[p.Verdict] = append(cases[p.Verdict], text)
	}
	findings := slices.Concat(finding("%s overpriced", cases[Overpriced]), finding("%s underpriced", cases[Underpriced]))
	if findings == nil && cases[Fair] != nil {
		findings = []Finding{{Headline: "Every cost is within " + figure.RoundRat(hundredfold(margin), 4) + "% of fair"}}
	}
	return append(findings, finding("%s not priced", cases[Unpriced])...)
}

func (p Price) costText() string {
	if p.Cost == nil {
		return "has no cost"
	}
	return "costs " + costText(p.Cost)
}

func dominanceFindings(b *study.Balance, entries []*study.Entry) []Finding {
	var wholly, partly []string
	for _, e := range entries {
		if e.Superiors != nil {
			wholly = append(wholly, outclassed(b, e))
		} else if t := slices.IndexFunc(e.Matchups, func(m study.Matchup) bool { return m.DominatedBy != nil }); t >= 0 {
			partly = append(partly, fmt.Sprintf("Against %s, %s is dominated by %s.", targetName(b, t), Label(b, e), someOf(e.Matchups[t].DominatedBy)))
		}
	}
	switch {
	case wholly == nil && partly == nil:
		return []Finding{{Headline: "No weapon is dominated"}}
	case wholly == nil:
		return append([]Finding{{Headline: "No weapon is dominated outright"}}, finding("%s dominated in some fights", partly)...)
	}
	return slices.Concat(finding("%s dominated", wholly), finding("%s dominated only in some fights", partly))
}

// outclassed says why an entry that has superiors is never worth taking.
func outclassed(b *study.Balance, e *study.Entry) string {
	best := e.Superiors[0]
	how := map[bool]string{true: "is worse against every target", false: "is no better against any target"}[best.Everywhere]
	if len(b.Targets) == 0 {
		how = map[bool]string{true: "deals less damage", false: "deals the same damage"}[best.Everywhere]
	}
	var text string
	switch {
	case e.Cost == nil:
		text = fmt.Sprintf("Beside %s, %s %s.", best.Weapon, Label(b, e), how)
	case e.Cost.Cmp(best.Cost) == 0:
		text = fmt.Sprintf("%s costs the same as %s and %s.", Label(b, e), best.Weapon, how)
	default:
		text = fmt.Sprintf("%s costs more than %s and %s.", Label(b, e), best.Weapon, how)
	}
	if others := superiors(e)[1:]; len(others) > 0 {
		text += " It is also dominated by " + strings.Join(others, " and ") + "."
	}
	return text
}

func harmlessFindings(b *study.Balance, entries []*study.Entry) []Finding {
	var cases []string
	for _, e := range entries {
		var immune []string
		for t, m := range e.Matchups {
			if m.MeanDamage.Sign() == 0 {
				immune = append(immune, cmp.Or(targetName(b, t), "anything"))
			}
		}
		if immune != nil {
			cases = append(cases, Label(b, e)+" cannot hurt "+someOf(immune)+".")
		}
	}
	if len(b.Targets) == 0 {
		return finding("%s harmless", cases)
	}
	return finding("%s harmless to some target", cases)
}

// someOf joins the first few names. Semicolons part them, as a name may hold commas.
func someOf(names []string) string {
	const shown = 4
	if len(names) > shown {
		return strings.Join(names[:shown-1], "; ") + " and " + figure.Grouped(len(names)-shown+1) + " more"
	}
	return strings.Join(names, "; ")
}
