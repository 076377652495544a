package chart

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/vantage-dice/vantage/internal/figure"
)

// A form is a way to draw a distribution's series.
type form int

const (
	sideBySide form = iota
	strips
	curves
)

func (c Distribution) draw(s *sheet) {
	xs, note := c.trim()
	s.head(c.Caption, note)
	if !xs.known {
		s.nothing()
		return
	}
	var chances extent
	var keys []key
	form := c.form(s, xs)
	for _, b := range c.Series {
		chances.include(b.Chances...)
		for _, e := range b.Simulated {
			chances.include(e.Chance, e.High)
		}
		switch ink := s.style.Theme.ink(b.Look); form {
		case sideBySide:
			keys = append(keys, s.paintKey(b.Name, ink.paint))
		case curves:
			keys = append(keys, s.lineKey(b.Name, ink, true))
		case strips: // each is titled
		}
	}
	if slices.ContainsFunc(c.Series, func(b Bars) bool { return len(b.Simulated) > 0 }) {
		keys = append(keys, s.estimateKey())
	}
	s.legend(keys)

	all := plot{xScale: func(w vg.Length) scale { return s.wholeScale(xs, c.X.Names, w) }, y: chances}
	g := grid{x: c.X, y: Axis{Label: "Chance", Percent: true}, plots: []plot{all}, tight: true}
	s.wishFor(1)
	if form == strips {
		c.drawStrips(s, g, xs)
		return
	}
	for _, f := range s.frames(g) {
		if form == curves {
			c.drawCurves(s, f, xs)
		} else {
			c.drawSideBySide(s, f, xs)
		}
	}
}

// trim settles the looks, and keeps only what can be drawn and seen. It returns the outcomes, and a note of any cut.
func (c *Distribution) trim() (shown ruler, note string) {
	var all, lively ruler
	for _, b := range c.Series {
		var chances extent
		chances.include(b.Chances...)
		for i, x := range b.Outcomes {
			if p := valueAt(b.Chances, i); usable(p) {
				all.include(x)
				if p > chances.max/1000 {
					lively.include(x)
				}
			}
		}
	}
	low, high := visibleRange(all, lively)
	series := make([]Bars, len(c.Series))
	for i, b := range c.Series {
		kept := Bars{Name: b.Name, Look: b.Look.or(i)}
		for j, x := range b.Outcomes {
			if p := valueAt(b.Chances, j); usable(p) && x >= low && x <= high {
				kept.Outcomes, kept.Chances = append(kept.Outcomes, x), append(kept.Chances, max(p, 0))
			}
		}
		kept.Simulated = slices.DeleteFunc(slices.Clone(b.Simulated), func(e Estimate) bool {
			return e.Outcome < low || e.Outcome > high || !usable(e.Chance)
		})
		series[i] = kept
	}
	c.Series = series
	if low > all.min || high < all.max {
		note = fmt.Sprintf("Outcomes run from %s to %s; tails too thin to see are cut off.", whole(all.min), whole(all.max))
	}
	all.min, all.max = low, high
	return all, note
}

func (c Distribution) form(s *sheet, xs ruler) form {
	n := vg.Length(len(c.Series))
	least := 3 * s.unit
	if s.style.Theme == Print {
		least = 4.5 * s.unit // for a hatch to show
	}
	switch room := s.free.Size(); {
	case n == 1 || (room.X-5*s.plain.Size)/vg.Length(xs.count())*groupShare/n >= least:
		return sideBySide
	case xs.count() <= 60 && (s.style.Size == Size{} && n <= 8 || (room.Y-6*s.plain.Size)/n >= 4.2*s.plain.Size):
		return strips
	}
	return curves
}

// groupShare is the part of each outcome's room that its bars take.
const groupShare = 0.82

func (c Distribution) drawSideBySide(s *sheet, f frame, xs ruler) {
	n, pitch := vg.Length(len(c.Series)), f.x.span(float64(xs.pitch()))
	width := min(pitch*groupShare/n, 44*s.unit)
	for i, b := range c.Series {
		s.drawBars(f, b, pitch, (vg.Length(i)-(n-1)/2)*width, width)
	}
	s.rule(s.axis, f.x.from, f.y.from, f.x.to, f.y.from)
	for i, b := range c.Series {
		s.drawEstimates(f, b.Simulated, (vg.Length(i)-(n-1)/2)*width, width)
	}
	c.writeChances(s, f, width)
}

// drawStrips stacks a low plot for each series over one horizontal axis.
func (c Distribution) drawStrips(s *sheet, g grid, xs ruler) {
	s.wish(times(len(c.Series), 21*vg.Millimeter) + 3*s.plain.Size)
	all := g.plots[0]
	g.plots, g.columns, g.stacked = nil, 1, true
	for _, b := range c.Series {
		all.title = b.Name
		g.plots = append(g.plots, all)
	}
	for i, f := range s.frames(g) {
		Distribution{Series: c.Series[i : i+1]}.drawSideBySide(s, f, xs)
	}
}

func (c Distribution) drawCurves(s *sheet, f frame, xs ruler) {
	var all []Series
	for _, b := range c.Series {
		all = append(all, b.curve(xs))
	}
	s.drawSeries(f, all, false)
	for _, b := range c.Series {
		s.drawEstimates(f, b.Simulated, 0, 0)
	}
}

// curve returns the chances as a line, which drops to zero where outcomes are impossible.
func (b Bars) curve(xs ruler) Series {
	chances := map[int]float64{xs.min: 0, xs.max: 0}
	for _, x := range b.Outcomes {
		chances[max(x-xs.pitch(), xs.min)], chances[min(x+xs.pitch(), xs.max)] = 0, 0
	}
	for i, x := range b.Outcomes {
		chances[x] = b.Chances[i]
	}
	series := Series{Look: b.Look, X: sortedKeys(chances)}
	for _, x := range series.X {
		series.Y = append(series.Y, chances[x])
	}
	return series
}

// drawBars draws one series. Bars too thin to tell apart merge into a silhouette.
func (s *sheet) drawBars(f frame, b Bars, pitch, offset, width vg.Length) {
	ink := s.style.Theme.ink(b.Look)
	if pitch < 2.5 {
		s.drawSilhouette(f, b, ink, max(pitch, hairline))
		return
	}
	if width < 3 && ink.paint.outlined {
		ink.paint = paint{color: grey(0x77)}
	}
	for i, x := range b.Outcomes {
		// A bar lower than this is hidden by the axis.
		if top := f.at(float64(x), b.Chances[i]); top.Y > f.y.from+0.1 {
			s.cover(rect(top.X+offset-width/2, f.y.from, top.X+offset+width/2, top.Y), ink.paint)
		}
	}
}

// drawSilhouette fills columns of the given width, each as high as the highest chance in it.
func (s *sheet) drawSilhouette(f frame, b Bars, ink ink, width vg.Length) {
	tops := map[int]vg.Length{}
	for i, x := range b.Outcomes {
		at := f.at(float64(x), b.Chances[i])
		column := int((at.X-f.x.at(float64(b.Outcomes[0])))/width + 0.501)
		tops[column] = max(tops[column], at.Y)
	}
	var outline []vg.Point
	for _, column := range sortedKeys(tops) {
		x := f.x.at(float64(b.Outcomes[0])) + times(column, width)
		from, to := x-width/2, x+width/2
		_, before := tops[column-1]
		_, after := tops[column+1]
		if !before {
			outline = append(outline, vg.Point{X: from, Y: f.y.from}, vg.Point{X: from, Y: tops[column]})
		}
		outline = append(outline, vg.Point{X: x, Y: tops[column]})
		if !after {
			outline = append(outline, vg.Point{X: to, Y: tops[column]}, vg.Point{X: to, Y: f.y.from})
		}
	}
	if ink.paint.outlined {
		ink.color = grey(0x99)
	}
	s.FillPolygon(ink.color, outline)
}

// drawEstimates draws simulated points over bars of the given width, leaving out those that would run together.
func (s *sheet) drawEstimates(f frame, estimates []Estimate, offset, width vg.Length) {
	radius := min(max(width*0.3, 1.1*s.unit), 1.6*s.unit)
	last := f.x.from - 4*radius
	for _, e := range estimates {
		at := f.at(float64(e.Outcome), e.Chance).Add(vg.Point{X: offset})
		if at.X-last < 3.2*radius {
			continue
		}
		last = at.X
		low, high := at.Y, at.Y
		if usable(e.Low) && usable(e.High) {
			low, high = f.y.at(e.Low), f.y.at(e.High)
		}
		s.estimate(at, low, high, radius)
	}
}

// estimate draws a point with its interval, unless the point covers it.
func (s *sheet) estimate(at vg.Point, low, high, radius vg.Length) {
	if high-low > 2*radius {
		s.rule(black, at.X, low, at.X, high)
	}
	if high-low > 4*radius {
		s.rule(black, at.X-radius, low, at.X+radius, low)
		s.rule(black, at.X-radius, high, at.X+radius, high)
	}
	s.DrawGlyphNoClip(ink{color: black, marker: marker{open: true}}.glyph(radius), at)
}

func (s *sheet) estimateKey() key {
	return key{name: "simulated, 95% interval", sample: func(box vg.Rectangle) {
		s.estimate(middle(box), box.Min.Y-s.unit/2, box.Max.Y+s.unit/2, 1.5*s.unit)
	}}
}

// writeChances writes each chance over its bar, if all of them fit.
func (c Distribution) writeChances(s *sheet, f frame, width vg.Length) {
	for _, places := range []int{1, 0} {
		var boxes []vg.Rectangle
		var texts []string
		for i, b := range c.Series {
			offset := (vg.Length(i) - vg.Length(len(c.Series)-1)/2) * width
			if len(b.Outcomes) > howMany(s.plain.Size, f.x.to-f.x.from) {
				return
			}
			for j, x := range b.Outcomes {
				text := figure.PercentOf(b.Chances[j], places)
				at := f.at(float64(x), b.top(j)).Add(vg.Point{X: offset, Y: s.plain.Size/2 + 2.5*s.unit})
				boxes, texts = append(boxes, around(at, s.plain.Width(text), s.plain.Size)), append(texts, text)
			}
		}
		room := width - s.unit
		if len(c.Series) == 1 {
			room = width/groupShare - 2*s.unit
		}
		if widest(s.plain, texts) > room || slices.ContainsFunc(boxes, func(b vg.Rectangle) bool { return !s.vacant(b) }) {
			continue
		}
		for i, box := range boxes {
			s.fill(rect(box.Min.X-s.unit/2, box.Min.Y, box.Max.X+s.unit/2, box.Max.Y), white) // hides the grid
			s.write(texts[i], middle(box), centre, s.text)
		}
		return
	}
}

// top returns the highest thing drawn at the ith outcome.
func (b Bars) top(i int) float64 {
	var drawn extent
	drawn.include(b.Chances[i])
	for _, e := range b.Simulated {
		if e.Outcome == b.Outcomes[i] {
			drawn.include(e.Chance, e.High)
		}
	}
	return drawn.max
}
