package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

func (c Lines) draw(s *sheet) {
	panels, cut := c.prepared()
	s.head(c.Caption, cut)
	g, longest := c.grid(s, panels)
	if longest == 0 {
		s.nothing()
		return
	}
	var keys []key
	for _, p := range panels {
		for _, series := range p.Series {
			keys = append(keys, s.lineKey(series.Name, s.style.Theme.ink(series.Look), true))
		}
	}
	// Whiskers show several spreads better than bands, which hide each other; but they need room.
	whiskers := c.mostSpreads() > 1 && longest <= 24
	if c.mostSpreads() > 0 {
		keys = append(keys, s.spreadKey(c.Spread, whiskers))
	}
	s.legend(keys)
	g.columns = s.wishFor(len(panels))
	for i, f := range s.frames(g) {
		s.drawSeries(f, panels[i].Series, whiskers)
	}
}

// grid also returns the most points in a series; 0 if there is nothing to draw.
func (c Lines) grid(s *sheet, panels []Panel) (g grid, longest int) {
	xs, ys := make([]ruler, len(panels)), make([]extent, len(panels))
	var allX ruler
	var allY extent
	for i, p := range panels {
		for _, series := range p.Series {
			xs[i].include(series.X...)
			ys[i].include(slices.Concat(series.Y, series.Low, series.High)...)
			longest = max(longest, len(series.X))
		}
		allX.join(xs[i])
		allY.join(ys[i])
	}
	if !allY.known {
		return g, 0
	}
	g = grid{x: c.X, y: c.Y, tight: true}
	for i, p := range panels {
		if !c.X.Separate {
			xs[i] = allX
		}
		if !c.Y.Separate {
			ys[i] = allY
		}
		g.plots = append(g.plots, plot{p.Title, func(w vg.Length) scale { return s.wholeScale(xs[i], c.X.Names, w) }, ys[i]})
	}
	return g, longest
}

// mostSpreads returns the most series with a spread in one panel.
func (c Lines) mostSpreads() (most int) {
	for _, p := range c.Panels {
		n := 0
		for _, series := range p.Series {
			n += min(len(series.Low), len(series.High), 1)
		}
		most = max(most, n)
	}
	return most
}

// prepared returns the panels with every look settled and cumulative curves completed, and a note if tails were cut.
func (c Lines) prepared() (panels []Panel, note string) {
	places := map[string]int{}
	for _, p := range c.Panels {
		p.Series = slices.Clone(p.Series)
		for i, series := range p.Series {
			if _, known := places[series.Name]; !known {
				places[series.Name] = len(places)
			}
			p.Series[i].Look = series.Look.or(places[series.Name])
		}
		panels = append(panels, p)
	}
	if c.Curve == Joined {
		return panels, ""
	}
	size := max(1, len(panels))
	if c.X.Separate {
		size = 1
	}
	for sharing := range slices.Chunk(panels, size) {
		if c.Curve.complete(sharing) {
			note = "Long flat tails are not shown."
		}
	}
	return panels, note
}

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
	const few = 30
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
