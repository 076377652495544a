// Package game shows a module of your own testing a game's odds with Vantage.
package game

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/sim"
)

// aidedMove is the rule under test: the best two of three d6, plus a stat of 1.
const aidedMove = "3d6kh2+1"

func TestAnAidedMoveSeldomMisses(t *testing.T) {
	roll, err := dice.Parse(aidedMove)
	if err != nil {
		t.Fatal(err)
	}
	odds, err := exact.Solve(t.Context(), roll, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// Of 216 throws, 1 + 3 + 7 + 12 keep a total of 5 or less.
	if miss, want := odds[0].AtMost(6), big.NewRat(23, 216); miss.Cmp(want) != 0 {
		t.Errorf("it misses with a chance of %v, want %v", miss, want)
	}
}

func Example_simulate() {
	roll, err := dice.Parse(aidedMove)
	if err != nil {
		log.Fatal(err)
	}
	const rolls = 10_000_000
	counts, err := sim.Run(context.Background(), []dice.Roll{roll}, sim.Options{Rolls: rolls, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	misses := uint64(0)
	for _, c := range counts[0][0] { // the first roll's first measure
		if c.Outcome <= 6 {
			misses += c.Times
		}
	}
	fmt.Printf("%.0f%% miss\n", 100*float64(misses)/rolls)
	// Output: 11% miss
}
