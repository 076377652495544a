package chart

import (
	"math"
	"slices"
)

// few is the most outcomes that are all shown, however unlikely.
const few = 30

// complete gives every series of some panels a value at each outcome of any of them, and at the edges of the gaps.
// It reports whether it cut off tails.
func (c Curve) complete(panels []Panel) (cut bool) {
	const flat = 0.0005
	var all, lively ruler
	outcomes := map[int]bool{}
	for _, p := range panels {
		for _, series := range p.Series {
			all.include(series.X...)
			for i, x := range series.X {
				outcomes[x] = true
				// The curve falls or rises beside this outcome, and is not yet all but 0 or 1.
				y, beyond := valueAt(series.Y, i), c.valueAt(series, x+c.direction())
				if y > flat && beyond < 1-flat {
					lively.include(x)
				}
			}
		}
	}
	low, high := visibleRange(all, lively)
	for _, x := range sortedKeys(outcomes) {
		outcomes[x+c.direction()*all.pitch()] = true
	}
	outcomes[low], outcomes[high] = true, true
	for x := all.min; all.count() <= few && x < all.max; x += all.pitch() {
		outcomes[x] = true
	}
	xs := slices.DeleteFunc(sortedKeys(outcomes), func(x int) bool { return x < low || x > high })
	for _, p := range panels {
		for i, series := range p.Series {
			if len(series.X) == 0 {
				continue
			}
			ys := make([]float64, len(xs))
			for j, x := range xs {
				ys[j] = c.valueAt(series, x)
			}
			p.Series[i] = Series{Name: series.Name, Look: series.Look, X: xs, Y: ys}
		}
	}
	return low > all.min || high < all.max
}

// direction is the way in which a cumulative curve falls.
func (c Curve) direction() int {
	if c == AtLeast {
		return 1
	}
	return -1
}

// valueAt reads a cumulative curve at any x.
func (c Curve) valueAt(series Series, x int) float64 {
	i, found := slices.BinarySearch(series.X, x)
	if c == AtMost && !found {
		i--
	}
	if i < 0 || i >= len(series.X) {
		return 0
	}
	return valueAt(series.Y, i)
}

// visibleRange returns the part of all the outcomes to show: the lively ones with a margin,
// unless there are few in all, or little would be gained.
func visibleRange(all, lively ruler) (low, high int) {
	if all.count() <= few || !lively.known {
		return all.min, all.max
	}
	margin := int(math.Ceil(float64((lively.max-lively.min)/all.pitch()+1)/25)) * all.pitch()
	low, high = max(all.min, lively.min-margin), min(all.max, lively.max+margin)
	if 5*(high-low) > 4*(all.max-all.min) {
		return all.min, all.max
	}
	return low, high
}
