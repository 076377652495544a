package gallery

import (
	"github.com/vantage-dice/vantage/reports/internal/chart"
	"github.com/vantage-dice/vantage/reports/internal/prose"
	"github.com/vantage-dice/vantage/reports/internal/sweep"
)

func bands(r Request) (plan Plan) {
	var groups [][]sweep.Reading
	for _, family := range r.Bands() {
		groups = append(groups, evenChunks(family, mostRows)...)
	}
	for _, group := range first(r, &plan, groups, "named rolls", "--weapon") {
		headings := sweep.RowsOf(group)
		c := chart.Bands{
			Caption: chart.Caption{Title: rollsTitle(group), Subtitle: "The chance of each " + group[0].Name, Note: rollRemarks(group)},
			Label:   rowsLabel(headings),
			Results: group[0].Labels,
		}
		for i, reading := range group {
			row, chances := chart.BandRow{Name: prose.Minus(headings.Names[i])}, sweep.ChancesOf(reading.Measure)
			for outcome := range c.Results {
				row.Chances = append(row.Chances, chances.Of(outcome))
			}
			c.Rows = append(c.Rows, row)
		}
		plan.add(c, rollsAbout(group, len(groups))...)
	}
	return plan
}
