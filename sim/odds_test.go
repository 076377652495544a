package sim_test

import (
	"context"
	"encoding/csv"
	"math"
	"math/big"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/sim"
)

func parse(t testing.TB, line string) dice.Roll {
	t.Helper()
	var parser dice.Parser
	text, depth, limited := strings.Cut(line, " --explode-depth ")
	if limited {
		n, err := strconv.Atoi(depth)
		if err != nil {
			t.Fatal(err)
		}
		parser.ExplodeDepth = &n
	}
	roll, err := parser.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return roll
}

// A tester is a test of either package testing or package rapid.
type tester interface {
	Helper()
	Context() context.Context
	Fatalf(format string, args ...any)
}

// kernels lists those that this CPU has, the portable one first.
func kernels() []sim.Kernel {
	return slices.DeleteFunc([]sim.Kernel{sim.Portable, sim.AVX512, sim.AVX2, sim.NEON}, func(k sim.Kernel) bool {
		_, err := sim.ParseKernel(k.String())
		return err != nil
	})
}

func run(t tester, roll dice.Roll, o sim.Options) []sim.Histogram {
	t.Helper()
	histograms, err := sim.Run(t.Context(), []dice.Roll{roll}, o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return histograms[0]
}

// checkCounts fails on an impossible outcome, or on a count that the Chernoff
// bound puts beyond one chance in e^25.
func checkCounts(t tester, h sim.Histogram, chances map[int]float64, rolls uint64) {
	t.Helper()
	times, total := map[int]uint64{}, uint64(0)
	for i, c := range h {
		if _, possible := chances[c.Outcome]; !possible || c.Times == 0 || i > 0 && c.Outcome <= h[i-1].Outcome {
			t.Fatalf("entry %d is impossible, empty or out of order: %v", i, c)
		}
		times[c.Outcome], total = c.Times, total+c.Times
	}
	if total != rolls {
		t.Fatalf("counted %d rolls, want %d", total, rolls)
	}
	term := func(share, chance float64) float64 {
		if share == 0 {
			return 0
		}
		return share * math.Log(share/chance)
	}
	for outcome, chance := range chances {
		share := float64(times[outcome]) / float64(rolls)
		if float64(rolls)*(term(share, chance)+term(1-share, max(1-chance, 1e-15))) > 25 {
			t.Fatalf("outcome %d came up in %g of the rolls, want %g", outcome, share, chance)
		}
	}
}

func TestCountsMatchKnownOdds(t *testing.T) {
	file, err := os.Open("../testdata/odds/notation.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("read %d rows: %v", len(rows), err)
	}
	odds := map[string]map[int]float64{}
	for _, row := range rows[1:] {
		outcome, err := strconv.Atoi(row[2])
		chance, ok := new(big.Rat).SetString(row[3] + "/" + row[4])
		if err != nil || !ok {
			t.Fatalf("bad row %q", row)
		}
		if odds[row[0]] == nil {
			odds[row[0]] = map[int]float64{}
		}
		odds[row[0]][outcome], _ = chance.Float64()
	}
	const rolls = 1_000_003
	for text, chances := range odds {
		t.Run(text, func(t *testing.T) {
			checkCounts(t, run(t, parse(t, text), sim.Options{Rolls: rolls, Seed: 1})[0], chances, rolls)
		})
	}
}
