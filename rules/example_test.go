package rules_test

import (
	"context"
	"fmt"
	"log"

	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/rules"
)

func ExampleReadLine() {
	situation, err := rules.ReadLine("attack dice=3 to_hit=5 with=elevated,spotted,evasive", rules.Context{})
	if err != nil {
		log.Fatal(err)
	}
	odds, err := exact.Solve(context.Background(), situation.Roll, exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(situation.Level, odds[0].Mean().FloatString(2))
	// Output: advantage 2.52
}
