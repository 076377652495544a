package sim

import "github.com/vantage-dice/vantage/sim/internal/column"

// A Count is how many times an outcome came up.
type Count struct {
	Outcome int
	Times   uint64
}

// A Histogram counts the outcomes of one measure, from the lowest up.
// An outcome that never came up is absent.
type Histogram []Count

// plus returns h with the counts of a tally added.
func (h Histogram) plus(t *column.Tally) Histogram {
	sum := make(Histogram, 0, len(h))
	for outcome, times := range t.All() {
		next := Count{int(outcome), times}
		for ; len(h) > 0 && h[0].Outcome <= next.Outcome; h = h[1:] {
			if h[0].Outcome < next.Outcome {
				sum = append(sum, h[0])
			} else {
				next.Times += h[0].Times
			}
		}
		sum = append(sum, next)
	}
	return append(sum, h...)
}
