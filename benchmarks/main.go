// Command benchmarks measures Vantage beside its baselines, and prints ratios.
//
//	go run ./benchmarks [-runs N] [section...]
//
// Each section is a file that registers itself. Things to compare take turns,
// and the best of several runs counts, so a busy machine favours neither.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/sim"
)

// A section is one topic's measurements.
type section struct {
	title string
	run   func(*bench) error
}

var sections = map[string]section{}

// register adds a section. Call it from the init function of its file.
func register(name, title string, run func(*bench) error) { sections[name] = section{title, run} }

func main() {
	runs := flag.Int("runs", 5, "how many runs the best is taken from")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := runSections(ctx, flag.Args(), max(1, *runs))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "benchmarks:", err)
		os.Exit(1)
	}
}

// runSections runs the named sections, or all. One that fails does not stop the rest.
func runSections(ctx context.Context, names []string, runs int) error {
	all := slices.Sorted(maps.Keys(sections))
	for _, name := range names {
		if !slices.Contains(all, name) {
			return fmt.Errorf("there is no section %q: choose from %s", name, strings.Join(all, ", "))
		}
	}
	if len(names) == 0 {
		names = all
	}
	b, err := newBench(ctx, runs)
	if err != nil {
		return err
	}
	b.note("%s/%s, %d cores, %v kernel, %s, best of %d runs", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), sim.Best(), runtime.Version(), runs)
	var faults []error
	for _, name := range names {
		b.note("\n== %s: %s\n", name, sections[name].title)
		if err := sections[name].run(b); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", name, err))
		}
		if ctx.Err() != nil {
			break
		}
	}
	return errors.Join(append(faults, os.RemoveAll(b.dir))...)
}
