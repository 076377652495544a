// Package reports turns results into a folder of tables, charts and a web page. It computes no odds.
//
// [NewWriter] checks the options and the folder before any work is done, and [Writer.Write] fills the folder.
// A manifest there lists what it made. It replaces or removes only those files, and refuses to overwrite any other.
package reports

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/vantage-dice/vantage/reports/internal/folder"
	"github.com/vantage-dice/vantage/reports/internal/gallery"
	"github.com/vantage-dice/vantage/reports/internal/sweep"
	"github.com/vantage-dice/vantage/study"
)

// A Writer writes reports into one folder.
type Writer struct {
	dir string
	settings
}

// NewWriter checks the options, and that the folder can be written. It changes nothing.
func NewWriter(dir string, o Options) (*Writer, error) {
	s, err := o.settings()
	if err != nil {
		return nil, err
	}
	var names []string
	if s.wants(tablesKind) {
		for _, file := range s.tables(&sweep.Sweep{Results: &study.Results{}}) {
			names = append(names, file.Path)
		}
	}
	if s.wants(pageKind) {
		names = append(names, pageName)
	}
	if err := folder.Check(dir, names); err != nil {
		return nil, err
	}
	return &Writer{dir, s}, nil
}

// A Receipt says what was done. Its paths start with the folder's.
type Receipt struct {
	// Page is empty if none was asked for.
	Page           string
	Tables, Charts []string
	// Removed are files of an earlier report that this one does not have.
	Removed []string
	// Notes say what was left out, and Warnings what came out less than well. Each gives its remedy.
	Notes, Warnings []string
}

// Write writes the report of some results. The same results and options give the same bytes.
// If it fails or is cancelled while making the files, the folder is left as it was.
func (w *Writer) Write(ctx context.Context, results *study.Results) (Receipt, error) {
	if results == nil || len(results.Configurations) == 0 {
		return Receipt{}, errors.New("the results hold no configuration to report on")
	}
	if err := w.checkMeasure(results); err != nil {
		return Receipt{}, err
	}
	s, err := sweep.Arrange(ctx, results, w.Workers)
	if err != nil {
		return Receipt{}, err
	}
	request := gallery.Request{Sweep: s, AtLeast: w.AtLeast, Measure: w.Measure, Asked: w.only != nil, Style: w.style}
	var charts, onPage album
	var page, tables []folder.File
	if w.formats != nil {
		if charts, err = planCharts(ctx, request, w.kinds(), w.Workers); err != nil {
			return Receipt{}, err
		}
	}
	if w.wants(tablesKind) {
		tables = w.tables(s)
	}
	chartFiles := charts.files(w.formats)
	if w.wants(pageKind) {
		if onPage, err = planCharts(ctx, forPage(request), allKinds(), w.Workers); err != nil {
			return Receipt{}, err
		}
		page = []folder.File{w.page(ctx, s, onPage, slices.Concat(tables, chartFiles))}
	}
	files := slices.Concat(page, tables, chartFiles) // the slowest first, so that the workers end together
	if files == nil {
		return Receipt{}, errors.Join(charts.lacks...)
	}
	left, err := folder.Write(ctx, w.dir, files, folder.Options{Keep: w.Keep, Workers: w.Workers})
	if err != nil {
		return Receipt{}, err
	}

	r := Receipt{Tables: w.paths(tables), Charts: w.paths(chartFiles), Removed: left.Removed, Notes: charts.notes, Warnings: charts.warnings()}
	if page != nil {
		r.Page = w.paths(page)[0]
	}
	if chartFiles == nil {
		r.Warnings = append(r.Warnings, onPage.warnings()...)
	}
	for _, name := range left.Edited {
		r.Warnings = append(r.Warnings, name+" is from an earlier report, but has been edited, so it stays; delete it if it is out of date")
	}
	return r, nil
}

func (w *Writer) paths(files []folder.File) []string {
	var paths []string
	for _, file := range files {
		paths = append(paths, filepath.Join(w.dir, filepath.FromSlash(file.Path)))
	}
	return paths
}
