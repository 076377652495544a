package reports

import (
	"io"

	"github.com/vantage-dice/vantage/internal/table"
	"github.com/vantage-dice/vantage/internal/tabulate"
	"github.com/vantage-dice/vantage/reports/internal/folder"
	"github.com/vantage-dice/vantage/reports/internal/rulebook"
	"github.com/vantage-dice/vantage/reports/internal/sweep"
)

func (s settings) tables(arranged *sweep.Sweep) []folder.File {
	results, book := arranged.Results, s.book(arranged)
	files := []folder.File{
		tableFile("summary.csv", tabulate.Summary(results), table.Excel),
		tableFile("distributions.csv", tabulate.Distributions(results), table.Excel),
		tableFile("comparison.csv", tabulate.Comparison(results), table.Excel),
		{Path: "odds.md", Fill: book.Markdown},
		{Path: "odds.tex", Fill: book.LaTeX},
	}
	if b := arranged.Appraisal; b != nil {
		files = append(files, tableFile("balance.csv", tabulate.Matchups(b, tabulate.Full), table.Excel))
	}
	return files
}

func (s settings) book(arranged *sweep.Sweep) rulebook.Book {
	return rulebook.Book{Sweep: arranged, AtLeast: s.AtLeast, Measure: s.Measure}
}

func tableFile(name string, t table.Table, format table.Format) folder.File {
	return folder.File{Path: name, Fill: func(w io.Writer) error { return t.Write(w, format) }}
}
