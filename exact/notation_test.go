package exact_test

import (
	"bytes"
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
)

// parse reads notation, which may end in --explode-depth N.
func parse(t testing.TB, text string) dice.Roll {
	t.Helper()
	var parser dice.Parser
	text, depth, limited := strings.Cut(text, " --explode-depth ")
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

func solve(t testing.TB, text string) *exact.Distribution {
	t.Helper()
	odds, err := exact.Solve(t.Context(), parse(t, text), exact.Options{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return odds[0]
}

// The file's fractions come from plain enumeration, and agree with Icepool.
func TestPublishedNotation(t *testing.T) {
	file, err := os.ReadFile("../testdata/odds/notation.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{}
	for _, row := range rows[1:] {
		want[row[0]] = append(want[row[0]], row[2]+": "+row[3]+"/"+row[4])
	}
	if len(want) < 27 {
		t.Fatalf("read only %d rolls", len(want))
	}
	for text, chances := range want {
		var got []string
		for outcome, chance := range solve(t, text).Fractions() {
			got = append(got, strconv.Itoa(outcome)+": "+chance.String())
		}
		if !slices.Equal(got, chances) {
			t.Errorf("%s:\n got %v\nwant %v", text, got, chances)
		}
	}
}
