// Package reports turns results into a folder of tables, charts and a web page.
package reports

import (
	"context"
	"io"
	"path/filepath"

	"github.com/vantage-dice/vantage/internal/table"
	"github.com/vantage-dice/vantage/internal/tabulate"
	"github.com/vantage-dice/vantage/reports/internal/folder"
	"github.com/vantage-dice/vantage/study"
)

// Options say what to write.
type Options struct {
	// Workers is by default all cores.
	Workers int
}

// A Writer writes reports into one folder.
type Writer struct {
	dir     string
	options Options
}

// NewWriter checks the options and the folder, and changes nothing.
func NewWriter(dir string, o Options) (*Writer, error) {
	return &Writer{dir, o}, folder.Check(dir, []string{"summary.csv", "distributions.csv", "comparison.csv"})
}

// A Receipt says what a report holds.
type Receipt struct {
	Files []string
}

// Write writes the report of some results.
func (w *Writer) Write(ctx context.Context, results *study.Results) (Receipt, error) {
	files := []folder.File{
		tableFile("summary.csv", tabulate.Summary(results), table.Excel),
		tableFile("distributions.csv", tabulate.Distributions(results), table.Excel),
		tableFile("comparison.csv", tabulate.Comparison(results), table.Excel),
	}
	var receipt Receipt
	for _, file := range files {
		receipt.Files = append(receipt.Files, filepath.Join(w.dir, file.Path))
	}
	_, err := folder.Write(ctx, w.dir, files, folder.Options{Workers: w.options.Workers})
	return receipt, err
}

func tableFile(name string, t table.Table, format table.Format) folder.File {
	return folder.File{Path: name, Fill: func(w io.Writer) error { return t.Write(w, format) }}
}
