package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/xuri/excelize/v2"
)

func init() { register("tables", "10,000 weapons against 1,000, whole process", tables) }

func tables(b *bench) error {
	sim, err := b.program("sim")
	if err != nil {
		return err
	}
	var rows [][]string
	for _, kind := range []struct {
		extension string
		write     func(path string, rows [][]any) error
	}{{"csv", writeCSV}, {"xlsx", writeWorkbook}} {
		var trials []trial
		for _, n := range []int{1000, 10_000} {
			path := filepath.Join(b.dir, fmt.Sprintf("weapons-%d.%s", n, kind.extension))
			if err := kind.write(path, manyWeapons(n)); err != nil {
				return err
			}
			trials = append(trials, b.process(sim, "run", path, "--rolls", "0", "--format", "csv"))
		}
		best, err := b.bestOf(min(b.runs, 3), trials...)
		if err != nil {
			return err
		}
		few, many := best[0], best[1]
		rows = append(rows, []string{
			kind.extension, duration(few.wall), duration(many.wall), ratio(speedup(many, few)),
			megabytes(few.peak), megabytes(many.peak), ratio(float64(many.peak) / float64(max(few.peak, 1))),
		})
	}
	b.note("sim run FILE --rolls 0 --format csv, under every model and level")
	return b.table([]string{"file", "time, 1,000", "10,000", "growth", "memory, 1,000", "10,000", "growth"}, rows)
}

// manyWeapons returns a table in which no two weapons roll alike, so that no
// work is shared, and a long one is no harder for each weapon than a short one.
func manyWeapons(n int) [][]any {
	rows := [][]any{{"name", "dice", "to_hit", "cost"}}
	for i := range n {
		pool, toHit := fmt.Sprintf("%dd6+%d", 1+i%4, i), "-"
		if i%2 == 0 {
			pool, toHit = fmt.Sprintf("%dd{%d..%d}", 1+i%5, i, i+9), fmt.Sprintf("%d or less", i+5)
		}
		rows = append(rows, []any{fmt.Sprint("Weapon ", i), pool, toHit, 5 + i%20})
	}
	return rows
}

func writeCSV(path string, rows [][]any) error {
	var text bytes.Buffer
	for _, row := range rows {
		fmt.Fprintf(&text, "%v,%v,%v,%v\n", row...)
	}
	return os.WriteFile(path, text.Bytes(), 0o600)
}

func writeWorkbook(path string, rows [][]any) error {
	book := excelize.NewFile()
	for i, row := range rows {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			return err
		}
	}
	return book.SaveAs(path)
}
