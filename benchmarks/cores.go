package main

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
)

func init() { register("cores", "sim run on more workers, whole process", cores) }

func cores(b *bench) error {
	program, err := b.program("sim")
	if err != nil {
		return err
	}
	run := func(workers int, flags ...string) trial {
		return b.process(program, append([]string{"run", "--workers", strconv.Itoa(workers)}, flags...)...)
	}
	counts := slices.Compact([]int{1, 2, max(2, runtime.GOMAXPROCS(0))})
	single := baseCases[0].flags(baseCases[0].rolls)
	// With one roll, what is left is all that the study does besides rolling.
	trials := []trial{run(1, "--rolls", "1")}
	for _, workers := range counts {
		trials = append(trials, run(workers), run(workers, single...))
	}
	best, err := b.best(trials...)
	if err != nil {
		return err
	}
	rest, study, one := best[0], best[1], best[2]
	var rows [][]string
	for i, workers := range counts {
		s, o := best[1+2*i], best[2+2*i]
		rows = append(rows, []string{
			strconv.Itoa(workers), duration(s.wall), ratio(speedup(study, s)), megabytes(s.peak), duration(o.wall), ratio(speedup(one, o)),
		})
	}
	if err := b.table([]string{"workers", "built-in study", "speed", "memory", "one configuration", "speed"}, rows); err != nil {
		return err
	}
	b.note("Serial share of the built-in study: at most %s. That counts all but the rolling as serial:", percent(rest.wall.Seconds()/study.wall.Seconds()))
	b.note("starting, solving, compiling, checking and printing take %s on one worker, in %s.", duration(rest.wall), megabytes(rest.peak))
	return nil
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
