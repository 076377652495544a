package main

import (
	"os"
	"path/filepath"
)

func init() { register("report", "the built-in study's whole report", report) }

func report(b *bench) error {
	sim, err := b.program("sim")
	if err != nil {
		return err
	}
	program, err := b.program("report")
	if err != nil {
		return err
	}
	results, out := filepath.Join(b.dir, "report.json"), filepath.Join(b.dir, "report-folder")
	if _, err := b.output(sim, "run", "-o", results); err != nil {
		return err
	}
	best, err := b.best(b.process(program, results, "-o", out, "--workers", "2"), b.process(program, results, "-o", out+"-1", "--workers", "1"))
	if err != nil {
		return err
	}
	page, err := os.Stat(filepath.Join(out, "index.html"))
	if err != nil {
		return err
	}
	return b.table([]string{"tables, charts in three formats, and page", "time", "memory", "page", "speed-up"}, [][]string{
		{"1 worker", duration(best[1].wall), megabytes(best[1].peak), megabytes(page.Size()), ""},
		{"2 workers", duration(best[0].wall), megabytes(best[0].peak), megabytes(page.Size()), ratio(speedup(best[1], best[0]))},
	})
}
