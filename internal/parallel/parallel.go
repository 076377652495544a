// Package parallel runs numbered jobs on several cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls job for 0 to n-1 on at most so many workers; 0 means all cores.
// After a failure it starts no more jobs, and returns the error with the lowest
// number, so the same input gives the same error.
func For(ctx context.Context, n, workers int, job func(i int) error) error {
	if workers <= 0 || workers > runtime.GOMAXPROCS(0) {
		workers = runtime.GOMAXPROCS(0)
	}
	var (
		next    atomic.Int64
		mu      sync.Mutex
		failed  = n
		failure error
		group   sync.WaitGroup
	)
	work := func() {
		for i := int(next.Add(1) - 1); i < n && ctx.Err() == nil; i = int(next.Add(1) - 1) {
			if err := job(i); err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < failed {
					failed, failure = i, err
				}
				mu.Unlock()
			}
		}
	}
	for range min(workers, n) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	if err := ctx.Err(); err != nil {
		return err
	}
	return failure
}

// Tracked is For with progress, counted in jobs. Each job gets a function to tell
// how much of it is done, which is nil if report is.
func Tracked(ctx context.Context, n, workers int, report func(done, total float64), job func(i int, progress func(done float64)) error) error {
	if report == nil {
		return For(ctx, n, workers, func(i int) error { return job(i, nil) })
	}
	var finished atomic.Int64
	progress := func(done float64) { report(float64(finished.Load())+done, float64(n)) }
	return For(ctx, n, workers, func(i int) error {
		defer func() { report(float64(finished.Add(1)), float64(n)) }()
		return job(i, progress)
	})
}
