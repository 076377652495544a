package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A dot is a point with its look and its place on the page.
type dot struct {
	Point
	ink ink
	at  vg.Point
}

func (c Scatter) draw(s *sheet) {
	s.head(c.Caption)
	var dots []dot
	var keys []key
	var xs, ys extent
	for i, g := range c.Groups {
		ink := s.style.Theme.ink(g.Look.or(i))
		for _, p := range g.Points {
			if usable(p.X) && usable(p.Y) {
				dots, keys = append(dots, dot{Point: p, ink: ink}), append(keys, s.markerKey(g.Name, ink))
				// The margin keeps points off the edge, with room for their names.
				xs.include(p.X * 1.04)
				ys.include(p.Y * 1.04)
			}
		}
	}
	if len(dots) == 0 {
		s.nothing()
		return
	}
	guide := ink{color: grey(0x70), dashes: dashes[longDash]}
	if c.Line != nil {
		keys = append(keys, s.lineKey(c.Line.Name, guide, false))
	}
	s.legend(keys)
	s.wish(s.usual(90))
	label := 2*s.plain.Size + widest(s.plain, amountScale(xs, c.X.Percent, 10).labels())
	across := func(w vg.Length) scale { return amountScale(xs, c.X.Percent, min(10, howMany(label, w))) }
	for _, f := range s.frames(grid{x: c.X, y: c.Y, plots: []plot{{xScale: across, y: ys}}}) {
		line := c.Line.across(f)
		s.StrokeLines(guide.stroke(s.lineWidth()), line)
		for i, d := range dots {
			dots[i].at = f.at(d.X, d.Y)
		}
		s.nameDots(f.area(), dots, line)
		for _, d := range dots {
			s.DrawGlyphNoClip(d.ink.glyph(s.markerRadius()*1.15), d.at)
		}
	}
}

// across returns the ends of the part of the line that is in a frame, if any.
func (l *Line) across(f frame) []vg.Point {
	if l == nil || !usable(l.Slope) || !usable(l.Intercept) {
		return nil
	}
	from, to := f.x.min, f.x.max
	if l.Slope != 0 {
		a, b := (f.y.min-l.Intercept)/l.Slope, (f.y.max-l.Intercept)/l.Slope
		from, to = max(from, min(a, b)), min(to, max(a, b))
	} else if l.Intercept < f.y.min || l.Intercept > f.y.max {
		return nil
	}
	if from >= to {
		return nil
	}
	return []vg.Point{f.at(from, l.Intercept+l.Slope*from), f.at(to, l.Intercept+l.Slope*to)}
}

// nameDots gives each name the first place around its dot that is clear of dots, lines and other names.
// A name that is not right beside its dot gets a leader.
func (s *sheet) nameDots(area vg.Rectangle, dots []dot, guide []vg.Point) {
	const mostTried = 150
	named := slices.DeleteFunc(slices.Clone(dots), func(d dot) bool { return d.Name == "" })
	slices.SortStableFunc(named, func(a, b dot) int { return cmp.Compare(b.Rank, a.Rank) })
	p := placer{sheet: s, area: area, dots: dots, lines: [][]vg.Point{guide}, radius: s.markerRadius() * 1.6}
	for _, d := range named[:min(len(named), mostTried)] {
		p.name(d)
	}
}

type placer struct {
	*sheet
	area   vg.Rectangle
	dots   []dot
	lines  [][]vg.Point
	radius vg.Length // the room that a dot takes
}

func (p *placer) name(d dot) {
	text := p.plain.Shorten(d.Name, min(p.area.Size().X*0.4, 14*p.plain.Size))
	size := vg.Point{X: p.plain.Width(text) + p.unit, Y: p.plain.Size * 1.1}
	ways := []vg.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}}
	for ring := range 4 {
		for _, way := range ways {
			along := direction(vg.Point{}, way)
			end := d.at.Add(along.Scale(p.radius*1.15 + times(ring, 8*p.unit)))
			box := around(end.Add(vg.Point{X: way.X * size.X / 2, Y: way.Y * size.Y / 2}), size.X, size.Y)
			var leader []vg.Point
			if ring > 0 {
				leader = []vg.Point{d.at.Add(along.Scale(p.radius)), end}
			}
			if p.clear(d, box, leader) {
				p.fill(inset(box, p.unit/2), white) // hides the grid
				p.StrokeLines(stroke(grey(0x99), hairline), leader)
				p.write(text, middle(box), centre, p.text)
				p.lines = append(p.lines, leader)
				return
			}
		}
	}
}

// clear reports whether a name and its leader touch nothing. A name without a leader also keeps
// its distance from other dots, so that it is plain whose it is.
func (p *placer) clear(own dot, box vg.Rectangle, leader []vg.Point) bool {
	if !within(box, p.area) || !p.vacant(rect(box.Min.X-p.plain.Size/2, box.Min.Y-p.unit/2, box.Max.X+p.plain.Size/2, box.Max.Y+p.unit/2)) {
		return false
	}
	for _, d := range p.dots {
		if d.at == own.at {
			continue
		}
		room := around(d.at, 2*p.radius, 2*p.radius)
		if overlap(box, room) || leader == nil && overlap(inset(box, -1.5*p.unit), room) || crosses(leader, inset(room, p.radius/3)) {
			return false
		}
	}
	for _, l := range p.page.Labels {
		if crosses(leader, l.Box()) {
			return false
		}
	}
	return !slices.ContainsFunc(p.lines, func(line []vg.Point) bool { return crosses(line, inset(box, -p.unit/2)) })
}

// crosses reports whether a straight line, which may be nil, passes through a box.
func crosses(line []vg.Point, box vg.Rectangle) bool {
	if line == nil {
		return false
	}
	a, b := line[0], line[1]
	clip := draw.Canvas{Rectangle: box}
	return overlap(box, rect(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y))) && len(clip.ClipLinesXY(line)) > 0
}
