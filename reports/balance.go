package reports

import (
	"slices"

	"github.com/vantage-dice/vantage/internal/table"
	"github.com/vantage-dice/vantage/internal/tabulate"
	"github.com/vantage-dice/vantage/reports/internal/findings"
	"github.com/vantage-dice/vantage/reports/internal/folder"
	"github.com/vantage-dice/vantage/reports/internal/page"
	"github.com/vantage-dice/vantage/study"
)

// balanceHeading is that of the section and of its charts, which puts them inside it.
const balanceHeading = "Balance"

func init() {
	topics = append(topics, topic{
		tables: ifBalanced(balanceTables), kinds: balanceKinds(), findings: ifBalanced(balanceFindings), sections: ifBalanced(balanceSections),
	})
}

func ifBalanced[T any](parts func(*study.Balance) []T) func(*study.Results) []T {
	return func(r *study.Results) []T {
		if b := r.Balance(); b != nil {
			return parts(b)
		}
		return nil
	}
}

func balanceTables(b *study.Balance) []folder.File {
	return []folder.File{tableFile("balance.csv", tabulate.Matchups(b, tabulate.Full), table.Excel)}
}

func balanceFindings(b *study.Balance) (list []findings.Finding) {
	for _, entries := range b.Headlines() {
		for _, f := range tabulate.Verdicts(b, entries, tabulate.UsualMargin()) {
			text := append(slices.Clip(f.Cases), "This is under "+tabulate.Setting(entries[0])+".")
			list = append(list, findings.Finding{Headline: f.Headline, Text: text})
		}
	}
	return list
}

func balanceSections(b *study.Balance) []page.Section {
	s := page.Section{ID: "balance", Heading: balanceHeading, Text: slices.Concat(tabulate.Grounds(b), b.Notes)}
	for _, entries := range b.Headlines() {
		setting := tabulate.Setting(entries[0])
		if entries[0].FairCost != nil {
			prices := tabulate.PriceTable(tabulate.PriceList(b, entries, tabulate.UsualMargin()))
			s.Tables = append(s.Tables, page.Table{Caption: "Prices under " + setting, Table: prices})
		}
		s.Tables = append(s.Tables, page.Table{Caption: "Fights under " + setting + "; balance.csv has every model and level", Table: tabulate.FightTable(b, entries)})
	}
	return []page.Section{s}
}
