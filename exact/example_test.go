package exact_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
)

func ExampleSolve() {
	roll, err := dice.Parse("2d4kh1")
	if err != nil {
		log.Fatal(err)
	}
	odds, err := exact.Solve(context.Background(), roll, exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for outcome, chance := range odds[0].Fractions() {
		fmt.Println(outcome, chance)
	}
	fmt.Println("mean", odds[0].Mean())
	// Output:
	// 1 1/16
	// 2 3/16
	// 3 5/16
	// 4 7/16
	// mean 25/8
}

// A game can pin its odds in its own tests. Exact fractions never fail by chance.
func Example_unitTest() {
	// In a game's _test.go file, this is func TestAidedMovesRarelyMiss.
	test := func(t *testing.T) {
		roll, err := dice.Parse("3d6kh2 + 1")
		if err != nil {
			t.Fatal(err)
		}
		odds, err := exact.Solve(context.Background(), roll, exact.Options{})
		if err != nil {
			t.Fatal(err)
		}
		miss := odds[0].AtMost(6)
		if miss.Cmp(big.NewRat(15, 100)) > 0 {
			t.Errorf("an aided move misses with chance %v, which is over 15%%", miss)
		}
		fmt.Println("misses:", miss)
	}
	t := new(testing.T)
	test(t)
	fmt.Println("failed:", t.Failed())
	// Output:
	// misses: 23/216
	// failed: false
}

// One pool can be read several ways, and values that read it depend on each other.
func ExampleSolve_onePoolReadTwice() {
	pool := &dice.Pool{Groups: []dice.Group{{Count: dice.Number(3), Die: dice.Numbered(1, 6)}}}
	highest := &dice.Reading{Pool: pool, Keep: []dice.Keep{{Kind: dice.KeepHighest, Count: 1}}}
	lowest := &dice.Reading{Pool: pool, Keep: []dice.Keep{{Kind: dice.KeepLowest, Count: 1}}}
	odds, err := exact.Solve(context.Background(), dice.Scored(dice.Equal.Of(highest, lowest)), exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("three of a kind:", odds[0].Chance(1))
	// Output: three of a kind: 1/36
}

func ExampleMeanSteps() {
	d6 := &dice.Reading{Pool: &dice.Pool{Groups: []dice.Group{{Count: dice.Number(1), Die: dice.Numbered(1, 6)}}}}
	sixes := &dice.Variable{Start: dice.Number(0), Max: 3}
	sixes.Next = dice.Add.Of(sixes, dice.Equal.Of(d6, dice.Number(6)))
	loop := &dice.Loop{State: []*dice.Variable{sixes}, Until: dice.Equal.Of(sixes, dice.Number(3))}
	steps, err := exact.MeanSteps(context.Background(), loop, exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("rolls to see three sixes:", steps.RatString())
	// Output: rolls to see three sixes: 18
}

func ExampleCompare() {
	var odds []*exact.Distribution
	for _, text := range []string{"2d6", "d12"} {
		roll, err := dice.Parse(text)
		if err != nil {
			log.Fatal(err)
		}
		measures, err := exact.Solve(context.Background(), roll, exact.Options{})
		if err != nil {
			log.Fatal(err)
		}
		odds = append(odds, measures[0])
	}
	fmt.Println(exact.Compare(odds[0], odds[1]))
	// Output: 1/2 1/12 5/12
}
