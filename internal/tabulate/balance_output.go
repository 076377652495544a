package tabulate

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/internal/figure"
	"github.com/vantage-dice/vantage/internal/table"
	"github.com/vantage-dice/vantage/study"
)

// BalanceTables lists the names that [BalanceOutput.Table] takes.
func BalanceTables() []string {
	return []string{"figures", "prices", "attacks", "duels", "sensitivity"}
}

// A BalanceOutput works out what one way to show a balance needs. Its methods
// return the writing apart, so that a failure leaves no half of an answer.
type BalanceOutput struct {
	*study.Balance
	Title   string
	Format  table.Format
	Margin  *big.Rat
	Options study.Options
	// Simulated is nil if the fights were only solved.
	Simulated *study.Results
}

// A Writing sends an answer that has been worked out.
type Writing func(io.Writer) error

// Table prepares one of [BalanceTables].
func (b BalanceOutput) Table(ctx context.Context, name string) (write Writing, err error) {
	digits := DigitsFor(b.Format)
	var t table.Table
	switch name {
	case "prices":
		t = Prices(b.Balance, b.Margin, digits)
	case "attacks":
		t, err = Attacks(b.Balance, b.Entries, b.Simulated, digits), b.Follow(ctx, b.Entries, b.Options)
	case "duels":
		t, err = Duels(b.Balance, b.Settings(), digits), b.Follow(ctx, b.Entries, b.Options)
	case "sensitivity":
		t, err = Sensitivity(b.Entries, digits), b.Weigh(ctx, b.Entries, b.Options)
	default:
		t = Matchups(b.Balance, digits)
	}
	return func(w io.Writer) error { return t.Write(w, b.Format) }, err
}

// Overview prepares the verdicts and a few short tables, for people.
func (b BalanceOutput) Overview(ctx context.Context) (Writing, error) {
	var overviews []*overview
	for _, entries := range b.Headlines() {
		v, err := newOverview(ctx, b.Balance, entries, b.Margin, b.Options)
		if err != nil {
			return nil, err
		}
		overviews = append(overviews, v)
	}
	return func(w io.Writer) error {
		p := page{w: w, format: b.Format}
		for _, v := range overviews {
			p.verdicts(b.Title, v)
		}
		var notes []string
		for _, v := range overviews {
			for _, s := range v.Sections {
				if len(overviews) > 1 {
					s.Heading += ", under " + v.Setting
				}
				p.section(s)
			}
			notes = append(notes, v.Notes...)
		}
		p.notes(slices.Concat(Grounds(b.Balance), notes, b.Notes, []string{"For every model and level, add --show " + strings.Join(BalanceTables(), "|") + "."}))
		return p.err
	}, nil
}

// A page writes for a terminal or as Markdown, and keeps the first error.
type page struct {
	w      io.Writer
	format table.Format
	err    error
}

func (p *page) line(plain, markdown, text string) {
	format, escape := plain, table.OneLine
	if p.format == table.Markdown {
		format, escape = markdown, table.EscapeMarkdown
	}
	if p.err == nil {
		_, p.err = fmt.Fprintf(p.w, format, escape(text))
	}
}

func (p *page) verdicts(title string, v *overview) {
	if title == "" {
		title = "Balance"
	}
	p.line("%s\n\n", "## %s\n\n", title+", under "+v.Setting)
	for _, f := range v.Findings {
		p.line("%s.\n", "- **%s.**\n", f.Headline)
		for _, text := range f.Cases {
			p.line("  %s\n", "  - %s\n", text)
		}
	}
	p.line("%s\n", "%s\n", "")
}

func (p *page) section(s Section) {
	if p.line("%s\n", "### %s\n\n", s.Heading); p.err == nil {
		p.err = s.Table.Write(p.w, p.format)
	}
	p.line("%s\n", "%s\n", "")
}

func (p *page) notes(notes []string) {
	for i, text := range notes {
		if !slices.Contains(notes[:i], text) {
			p.line("%s\n", "- %s\n", text)
		}
	}
}

// Everything prepares one JSON object with all the tables.
func (b BalanceOutput) Everything(ctx context.Context) (Writing, error) {
	detail := *b.Balance
	detail.Entries = b.InDetail()
	if err := b.Follow(ctx, detail.Entries, b.Options); err != nil {
		return nil, err
	}
	if err := b.Weigh(ctx, detail.Entries, b.Options); err != nil {
		return nil, err
	}
	notes, settings := append([]string{}, b.Notes...), detail.Settings()
	if len(detail.Entries) < len(b.Entries) {
		notes = append(notes, "Attacks, duels and sensitivity are only those under "+Setting(detail.Entries[0])+
			", as the whole is long; --show attacks|duels|sensitivity gives one of them whole.")
	}
	if n := countDuels(settings) * len(b.Targets); n > mostDuels {
		notes, settings = append(notes, figure.Grouped(n)+" duels are left out; --show duels gives them."), nil
	}
	head, err := json.Marshal(struct {
		Title  string   `json:"title"`
		Rounds int      `json:"rounds"`
		Notes  []string `json:"notes"`
	}{b.Title, b.Rounds, notes})
	sections := []Section{
		{"targets", targetTable(b.Targets)}, {"figures", Matchups(b.Balance, Full)}, {"prices", Prices(b.Balance, b.Margin, Full)},
		{"attacks", courses(&detail)}, {"duels", Duels(b.Balance, settings, Full)}, {"sensitivity", Sensitivity(detail.Entries, Full)},
	}
	if b.Simulated != nil {
		sections = append(sections, Section{"cross_check", Summary(b.Simulated)})
	}
	return func(w io.Writer) error {
		fmt.Fprintf(w, "%s\n", head[:len(head)-1])
		for _, s := range sections {
			fmt.Fprintf(w, ",%q:", s.Heading)
			if err := s.Table.Write(w, table.JSON); err != nil {
				return err
			}
		}
		_, err := fmt.Fprintln(w, "}")
		return err
	}, err
}

const mostDuels = 200_000

func countDuels(settings [][]*study.Entry) (n int) {
	for _, entries := range settings {
		n += len(entries) * (len(entries) - 1) / 2
	}
	return n
}

func targetTable(targets []study.Target) table.Table {
	var rows [][]table.Cell
	for _, t := range targets {
		rows = append(rows, []table.Cell{table.Text(t.Name), table.Int(t.HP), table.Int(t.Armor), table.Int(t.Count), table.Number(fmt.Sprint(t.Spill))})
	}
	return table.Table{Columns: []string{"name", "hp", "armor", "count", "spill"}, Rows: slices.Values(rows)}
}

// courses is Attacks for JSON, with each fight's chances in one list.
func courses(b *study.Balance) table.Table {
	return table.Table{Columns: KeyColumns("target", "probabilities", "unfinished"), Rows: func(yield func([]table.Cell) bool) {
		for _, e := range b.Entries {
			for t, target := range b.Targets {
				odds := e.Matchups[t].Attacks
				chances, weights, total := slices.Repeat([]string{"0"}, b.Rounds+1), odds.Weights(), odds.Total()
				for i, attacks := range odds.Outcomes() {
					chances[attacks-1] = figure.Quotient(weights[i], total)
				}
				list := table.Number("[" + strings.Join(chances[:b.Rounds], ",") + "]")
				if !yield(append(KeyCells(e.Key), table.Text(target.Name), list, table.Number(chances[b.Rounds]))) {
					return
				}
			}
		}
	}}
}

// Caveats says what a reader of a bare table could not tell from it.
func (b BalanceOutput) Caveats() []string {
	caveats := slices.Clone(b.Notes)
	if slices.ContainsFunc(b.Entries, func(e *study.Entry) bool { return e.FairCost == nil }) {
		caveats = append(caveats, "Where fair_cost is empty, "+tooFewPriced+".")
	}
	if b.Swept {
		caveats = append(caveats, sweptNote)
	}
	for _, entries := range b.Headlines() {
		for _, f := range harmlessFindings(b.Balance, entries) {
			caveats = append(caveats, f.Cases...)
		}
	}
	return caveats
}
