package sim_test

import (
	"testing"

	"github.com/vantage-dice/vantage/dice"
	"github.com/vantage-dice/vantage/sim"
)

// BenchmarkRun is for profiling: an op is one roll. The ratios to other
// programs come from the benchmarks folder.
func BenchmarkRun(b *testing.B) {
	pool := &dice.Pool{Groups: []dice.Group{{Count: dice.Number(4), Die: dice.Numbered(1, 6)}}}
	rolls := []dice.Roll{{Measures: []dice.Measure{
		{Name: "score", Value: &dice.Reading{Pool: pool, Score: dice.Table{3: 3, 4: 4, 5: 5, 6: 6}}},
		{Name: "trouble", Value: &dice.Reading{Pool: pool, Score: dice.Test{Op: dice.AtMost, N: 2}}},
	}}}
	for _, text := range []string{
		"3d6kh2", "6d{0..9}ro>5cs<=5", "d20", "d100", "d1000", "100d6", "100d100", "16d10kh8", "100d20kh50", "1000d6kh500",
		"d6!", "d20!", "d100!", "10d6!", "2d6rr1", "(d20)d6", "6d6ro<=3 limit 2", "d6*1000000", "d100*d100/d6",
	} {
		rolls = append(rolls, parse(b, text))
	}
	for _, k := range kernels() {
		for _, roll := range rolls {
			b.Run(k.String()+"/"+roll.String(), func(b *testing.B) {
				run(b, roll, sim.Options{Rolls: uint64(b.N), Workers: 1, Kernel: k})
			})
		}
	}
}
