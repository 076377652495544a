package main

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"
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
	var trials []trial
	for _, workers := range counts {
		trials = append(trials, run(workers), run(workers, single...))
	}
	best, err := b.best(trials...)
	if err != nil {
		return err
	}
	var rows [][]string
	for i, workers := range counts {
		study, one := best[2*i], best[2*i+1]
		rows = append(rows, []string{
			strconv.Itoa(workers), duration(study.wall), ratio(speedup(best[0], study)), megabytes(study.peak),
			duration(one.wall), ratio(speedup(best[1], one)),
		})
	}
	if err := b.table([]string{"workers", "built-in study", "speed", "memory", "one configuration", "speed"}, rows); err != nil {
		return err
	}

	// With one roll, what is left is all that the study does besides rolling.
	rest, err := b.bestOf(4*b.runs, run(1, "--rolls", "1"), run(2, "--rolls", "1"))
	if err != nil {
		return err
	}
	// By Amdahl's law, a second worker halves all but the serial part.
	serial := min(max(0, 2*rest[1].wall-rest[0].wall), rest[0].wall)
	share := func(d time.Duration) string {
		return fmt.Sprintf("%s, or %.1f%%", duration(d), 100*d.Seconds()/best[0].wall.Seconds())
	}
	b.note("Of the built-in study on one worker, all but the rolling takes %s.", share(rest[0].wall))
	b.note("The serial share, which a second worker does not shorten, is %s.", share(serial))
	return nil
}
