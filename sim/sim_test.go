package sim_test

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/sim"
)

// variety has a roll for each way that dice are thrown.
func variety(t *testing.T) (rolls []dice.Roll) {
	for _, text := range []string{
		"3d6kh2", "6d{0..9}ro>5cs<=5", "d100", "2d1000", "30d6", "20d10kh10", "3d6!", "2d6!!kh1", "2d6rr<5", "(d20)d4",
		"5d6ro<=3 limit 2", "{2d6+d8}kh2", "repeat(d6, max(0, d8-2))", "d6*100000000-d20", "7",
	} {
		rolls = append(rolls, parse(t, text))
	}
	return rolls
}

func runAll(t *testing.T, rolls []dice.Roll, o sim.Options) [][]sim.Histogram {
	t.Helper()
	histograms, err := sim.Run(t.Context(), rolls, o)
	if err != nil {
		t.Fatal(err)
	}
	return histograms
}

func TestCountsDependOnNeitherKernelNorWorkers(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(40))
	rolls := variety(t)
	for _, n := range []uint64{1, 127, 129, 8193, max(140_001, effort(400_001))} {
		want := runAll(t, rolls, sim.Options{Rolls: n, Seed: 7, Workers: 1, Kernel: sim.Portable})
		for i, k := range append(kernels(), sim.Auto) {
			workers := []int{2, 3, 40, 0}[i]
			if got := runAll(t, rolls, sim.Options{Rolls: n, Seed: 7, Workers: workers, Kernel: k}); !reflect.DeepEqual(got, want) {
				t.Errorf("%d rolls on %d workers with the %v kernel give other counts", n, workers, k)
			}
		}
	}
}

func TestCountsDoNotDependOnTheOtherRolls(t *testing.T) {
	rolls, o := variety(t), sim.Options{Rolls: 10_000, Seed: 7}
	for i, want := range runAll(t, rolls, o) {
		if got := run(t, parse(t, rolls[i].String()), o); !reflect.DeepEqual(got, want) {
			t.Errorf("%v gives other counts alone", rolls[i])
		}
	}
}

// This detects change, and the other tests show that the counts are right. If it
// fails on purpose, raise StreamVersion and pin the new hash.
func TestStreamIsPinned(t *testing.T) {
	hash := fnv.New64a()
	fmt.Fprint(hash, runAll(t, variety(t), sim.Options{Rolls: 140_000, Seed: 1}))
	if got, want := hash.Sum64(), map[int]uint64{1: 0xc4f7a2463c0df61}[sim.StreamVersion]; got != want {
		t.Errorf("the counts hash to %#x, want %#x", got, want)
	}
}

// If seeds or chunks shared their dice, counts would vary less than chance has
// them vary, or more. Over k seeds this sum is chi-square with k degrees of freedom.
func TestSeedsAndChunksAreIndependent(t *testing.T) {
	const rolls = 1 << 19
	seeds := float64(effort(200))
	coin, previous := parse(t, "d2"), 0.0
	var squares, products float64
	for seed := range uint64(seeds) {
		z := (float64(run(t, coin, sim.Options{Rolls: rolls, Seed: seed})[0][0].Times) - rolls/2) / math.Sqrt(rolls/4)
		squares, products, previous = squares+z*z, products+z*previous, z
	}
	if math.Abs(squares-seeds) > 4*math.Sqrt(2*seeds) || math.Abs(products) > 4*math.Sqrt(seeds) {
		t.Errorf("over %.0f seeds, squared errors add up to %.0f and products of neighbours to %.0f", seeds, squares, products)
	}
}

func TestEqualRollsShareWorkButNotMemory(t *testing.T) {
	var done atomic.Uint64
	o := sim.Options{Rolls: 300_000, Progress: func(rolls uint64) { done.Add(rolls) }}
	got := runAll(t, []dice.Roll{parse(t, "2d6"), parse(t, "d8"), parse(t, "2D{1..6}")}, o)
	if !reflect.DeepEqual(got[0], got[2]) || done.Load() != 3*o.Rolls {
		t.Errorf("got %v, and progress of %d", got, done.Load())
	}
	if got[0][0][0].Times++; reflect.DeepEqual(got[0], got[2]) {
		t.Error("equal rolls share a histogram")
	}
}

func TestNothingToRoll(t *testing.T) {
	if got := runAll(t, nil, sim.Options{Rolls: 10}); len(got) != 0 {
		t.Errorf("no rolls gave %v", got)
	}
	if got := run(t, parse(t, "2d6"), sim.Options{}); len(got) != 1 || len(got[0]) != 0 {
		t.Errorf("0 rolls gave %v", got)
	}
}

func TestCountsPass32Bits(t *testing.T) {
	if testing.Short() || sim.Best() != sim.AVX512 && sim.Best() != sim.AVX2 {
		t.Skip("takes seconds without x86 vectors")
	}
	const rolls = 1<<33 + 12_345
	h := run(t, parse(t, "d{0,1,1,1}"), sim.Options{Rolls: rolls, Workers: 1})[0]
	checkCounts(t, h, map[int]float64{0: 0.25, 1: 0.75}, rolls)
}

func TestMemoryDoesNotGrowWithRolls(t *testing.T) {
	allocated := func(rolls uint64) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run(t, parse(t, "d6!+2d6kh1"), sim.Options{Rolls: rolls, Workers: 1})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if few, many := allocated(50_000), allocated(effort(5_000_000)); many > few+few/4 {
		t.Errorf("many more rolls took %d bytes in place of %d", many, few)
	}
}

// None of these would end within the test's own timeout.
func TestStopsWhenAsked(t *testing.T) {
	stuck := &dice.Variable{Start: dice.Number(0), Max: 1}
	stuck.Next = dice.Multiply.Of(stuck, parse(t, "10000d6").Measures[0].Value)
	endless := dice.Scored(&dice.Final{Loop: &dice.Loop{State: []*dice.Variable{stuck}, Until: stuck, Limit: math.MaxInt32}, Of: stuck})
	for _, roll := range []dice.Roll{
		parse(t, "2d6"), parse(t, "10000d100kh5000"), parse(t, "500d6!>1"), parse(t, "10000d10000rr<10000"), endless,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		got, err := sim.Run(ctx, []dice.Roll{roll}, sim.Options{Rolls: 1e13})
		if cancel(); got != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%v: got %v, %v", roll, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	good := []dice.Roll{parse(t, "2d6")}
	for want, c := range map[string]struct {
		rolls []dice.Roll
		o     sim.Options
	}{
		"limit of 10^13":     {good, sim.Options{Rolls: 1e13 + 1}},
		"cannot be negative": {good, sim.Options{Workers: -1}},
		"Kernel(9)":          {good, sim.Options{Kernel: 9}},
		"no measures":        {append(good, dice.Roll{}), sim.Options{Rolls: 1e13}},
	} {
		if _, err := sim.Run(t.Context(), c.rolls, c.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestParseKernel(t *testing.T) {
	for name, want := range map[string]sim.Kernel{"auto": sim.Auto, "Portable": sim.Portable, sim.Best().String(): sim.Best()} {
		if got, err := sim.ParseKernel(name); got != want || err != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	foreign := "neon"
	if runtime.GOARCH == "arm64" {
		foreign = "avx2"
	}
	for name, want := range map[string]string{"sse": `no kernel "sse": choose auto`, foreign: "this CPU cannot run the " + foreign} {
		if _, err := sim.ParseKernel(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, want)
		}
	}
}
