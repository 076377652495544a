package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestEveryJobRunsOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		runs := make([]int, n)
		err := For(t.Context(), n, 0, func(i int) error { runs[i]++; return nil })
		if err != nil || !slices.Equal(runs, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d jobs: got %v, %v", n, runs, err)
		}
	}
}

func TestTheLowestErrorWins(t *testing.T) {
	for range 200 {
		err := For(t.Context(), 50, 0, func(i int) error {
			if i < 7 {
				return nil
			}
			return fmt.Errorf("job %d", i)
		})
		if err == nil || err.Error() != "job 7" {
			t.Fatalf("got %v, want job 7", err)
		}
	}
}

func TestCancellingStopsTheJobs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	started := 0
	err := For(ctx, 100, 1, func(int) error { started++; cancel(); return nil })
	if !errors.Is(err, context.Canceled) || started != 1 {
		t.Errorf("got %v after %d jobs", err, started)
	}
}
