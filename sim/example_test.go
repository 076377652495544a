package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/sim"
)

func ExampleRun() {
	roll, err := dice.Parse("2d4kh1")
	if err != nil {
		log.Fatal(err)
	}
	const rolls = 10_000_000
	histograms, err := sim.Run(context.Background(), []dice.Roll{roll}, sim.Options{Rolls: rolls, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, count := range histograms[0][0] {
		fmt.Printf("%d: %.0f%%\n", count.Outcome, 100*float64(count.Times)/rolls)
	}
	// Output:
	// 1: 6%
	// 2: 19%
	// 3: 31%
	// 4: 44%
}
