package main

import (
	"cmp"
	"fmt"
	"math/big"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
)

func init() { register("icepool", "the exact solver beside Icepool, in exact fractions", icepool) }

// A solveCase is a roll that both solvers know.
type solveCase struct {
	name  string // in icepool_cases.py
	words string // for sim odds
}

var solveCases = []solveCase{
	{"100d6", "100d6"},
	{"100d100", "100d100"},
	{"100d10kh50", "100d10kh50"},
	{"100d20kh50", "100d20kh50"},
	{"50d100kh25", "50d100kh25"},
	// The result of an action needs score and Trouble together.
	{"40-threes", "action dice=40 adv=1 challenge=120 risk=14"},
}

// A solved is the best times of one case.
type solved struct {
	icepool             time.Duration
	library, table, csv timing
}

func icepool(b *bench) error {
	program, err := b.program("sim")
	if err != nil {
		return err
	}
	version, err := b.output(python(), "-c", "import icepool; print(icepool.__version__)")
	if version = strings.TrimSpace(version); err != nil {
		version = ""
		b.note("Skipped Icepool: %s cannot import it. PYTHON picks the interpreter, and PYTHONPATH can name its folder.", python())
	}
	var rows [][]string
	var ratios []float64
	for _, c := range solveCases {
		s, err := b.solve(c, program, version != "")
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		rows, ratios = append(rows, s.row(c.name)), append(ratios, speedup(timing{wall: s.icepool}, s.library))
	}
	err = b.table([]string{"roll", "Icepool " + version, "exact.Solve", "sim odds", "sim odds as CSV", "memory"}, rows)
	if version != "" {
		b.note("Geometric mean for exact.Solve: %s. The sim odds columns are the whole process; Icepool's is the solve alone.", ratio(geometricMean(ratios)))
	}
	return err
}

func (s solved) row(name string) []string {
	row := []string{name, "skipped"}
	for _, t := range []timing{s.library, s.table, s.csv} {
		cell := fmt.Sprintf("%.2f ms", t.wall.Seconds()*1000)
		if s.icepool > 0 {
			row[1], cell = duration(s.icepool), fmt.Sprintf("%s %6.0fx", cell, speedup(timing{wall: s.icepool}, t))
		}
		row = append(row, cell)
	}
	return append(row, megabytes(max(s.table.peak, s.csv.peak)))
}

func (b *bench) solve(c solveCase, program string, withIcepool bool) (s solved, err error) {
	roll, err := written(c.words)()
	if err != nil {
		return s, err
	}
	var odds []*exact.Distribution
	words := append([]string{"odds"}, strings.Fields(c.words)...)
	best, err := b.bestOf(4*b.runs,
		function(func() (err error) { odds, err = exact.Solve(b.ctx, roll, exact.Options{}); return err }),
		b.process(program, words...),
		b.process(program, append(words, "--format", "csv")...))
	if err != nil {
		return s, err
	}
	s.library, s.table, s.csv = best[0], best[1], best[2]
	if withIcepool {
		// It takes seconds, so it has fewer turns.
		if best, err = b.bestOf(min(b.runs, 2), b.icepoolTrial(c, roll, odds)); err == nil {
			s.icepool = best[0].wall
		}
	}
	return s, err
}

// icepoolTrial takes Icepool's own timing, and fails unless it finds the same means.
func (b *bench) icepoolTrial(c solveCase, roll dice.Roll, odds []*exact.Distribution) trial {
	return func() (timing, error) {
		out, err := b.output(python(), filepath.Join(b.root, "benchmarks", "baselines", "icepool_cases.py"), c.name)
		fields := strings.Fields(out)
		if err != nil || len(fields) < 2 || len(fields) > 1+len(odds) {
			return timing{}, cmp.Or(err, fmt.Errorf("the Icepool script printed %q", out))
		}
		for i, text := range fields[1:] {
			if mean, ok := new(big.Rat).SetString(text); !ok || mean.Cmp(odds[i].Mean()) != 0 {
				return timing{}, fmt.Errorf("the mean %s is %s to Icepool and %s to the solver", roll.Measures[i].Name, text, odds[i].Mean())
			}
		}
		seconds, err := strconv.ParseFloat(fields[0], 64)
		return timing{wall: time.Duration(seconds * float64(time.Second))}, err
	}
}
