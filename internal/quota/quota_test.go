package quota_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/exact"
	"github.com/vantage-dice/vantage/internal/quota"
)

func copies(t *testing.T, text string, n int) []dice.Roll {
	t.Helper()
	roll, err := dice.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Repeat([]dice.Roll{roll}, n)
}

func pass(_ int, err error) error { return err }

// 5000d6 has 25,001 weights of up to 12,925 bits, or 40 MB: about 106 fill 4 GiB.
func TestTheLimitIsOnTheSumAndGrowsWithTheBudget(t *testing.T) {
	for _, c := range []struct {
		rolls   int
		budget  float64
		refusal string
	}{{95, 0, ""}, {115, 0, "4 GiB"}, {115, 2, ""}, {230, 2, "8 GiB"}} {
		err := quota.Check(t.Context(), copies(t, "5000d6", c.rolls), 2, c.budget, pass)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%d rolls with a budget of %v: got %v, want %q", c.rolls, c.budget, err, c.refusal)
		}
	}
}

func TestTheCallerDecidesOnARefusedRoll(t *testing.T) {
	rolls := slices.Concat(copies(t, "d6", 2), copies(t, "9999d100", 1))
	if _, costly := errors.AsType[*exact.TooCostlyError](quota.Check(t.Context(), rolls, 1, 0, pass)); !costly {
		t.Error("the solver's refusal was lost")
	}
	var leftOut []int
	err := quota.Check(t.Context(), rolls, 1, 0, func(i int, _ error) error {
		leftOut = append(leftOut, i)
		return nil
	})
	if err != nil || !slices.Equal(leftOut, []int{2}) {
		t.Errorf("left out %v (%v), want the third roll alone", leftOut, err)
	}
}
