package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// hairline is the thinnest line that prints safely.
const hairline vg.Length = 0.75

// A marker is a draw.GlyphDrawer. Gonum's own have outlines too thin for print, and let lines show through.
type marker struct {
	shape shape
	open  bool
}

type shape int

const (
	circle shape = iota
	square
	diamond
	upward
	downward
	leftward
	rightward
	cross
	plus
)

// corners give each shape about the weight of a circle of radius 1. The cross and the plus are pairs of ends.
var corners = [...][]vg.Point{
	square:    {{X: -.88, Y: -.88}, {X: .88, Y: -.88}, {X: .88, Y: .88}, {X: -.88, Y: .88}},
	diamond:   {{Y: -1.3}, {X: 1.3}, {Y: 1.3}, {X: -1.3}},
	upward:    {{X: -1.25, Y: -.85}, {X: 1.25, Y: -.85}, {Y: 1.35}},
	downward:  {{X: 1.25, Y: .85}, {X: -1.25, Y: .85}, {Y: -1.35}},
	leftward:  {{X: .85, Y: -1.25}, {X: .85, Y: 1.25}, {X: -1.35}},
	rightward: {{X: -.85, Y: 1.25}, {X: -.85, Y: -1.25}, {X: 1.35}},
	cross:     {{X: -1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}},
	plus:      {{X: -1.3}, {X: 1.3}, {Y: -1.3}, {Y: 1.3}},
}

// DrawGlyph implements draw.GlyphDrawer.
func (m marker) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	switch {
	case m.shape == cross || m.shape == plus:
		ends := m.shape.corners(at, style.Radius)
		c.StrokeLines(draw.LineStyle{Color: style.Color, Width: max(hairline, style.Radius*0.55)}, ends[:2], ends[2:])
	case m.open:
		path := m.shape.path(at, style.Radius*0.88)
		c.SetColor(white)
		c.Fill(path)
		c.SetLineStyle(draw.LineStyle{Color: style.Color, Width: max(hairline, style.Radius*0.4)})
		c.Stroke(path)
	default:
		c.Fill(m.shape.path(at, style.Radius))
	}
}

func (s shape) corners(at vg.Point, radius vg.Length) []vg.Point {
	placed := make([]vg.Point, len(corners[s]))
	for i, corner := range corners[s] {
		placed[i] = at.Add(corner.Scale(radius))
	}
	return placed
}

func (s shape) path(at vg.Point, radius vg.Length) vg.Path {
	if s != circle {
		return polygon(s.corners(at, radius)...)
	}
	const bulge = 0.5523 // makes a cubic curve a quarter circle
	var path vg.Path
	from := vg.Point{X: radius}
	path.Move(at.Add(from))
	for range 4 {
		to := vg.Point{X: -from.Y, Y: from.X}
		path.CubeTo(at.Add(from).Add(to.Scale(bulge)), at.Add(to).Add(from.Scale(bulge)), at.Add(to))
		from = to
	}
	path.Close()
	return path
}

func polygon(corners ...vg.Point) vg.Path {
	var path vg.Path
	path.Move(corners[0])
	for _, corner := range corners[1:] {
		path.Line(corner)
	}
	path.Close()
	return path
}

type hatch int

const (
	plain hatch = iota
	rising
	falling
	crossed
	level
)

// lines returns the hatching of a box. It is fixed to the page, so that neighbouring boxes match.
func (h hatch) lines(box vg.Rectangle, pitch vg.Length) [][]vg.Point {
	var slope vg.Length
	switch h {
	case plain:
		return nil
	case crossed:
		return append(rising.lines(box, pitch*1.2), falling.lines(box, pitch*1.2)...)
	case rising:
		slope = 1
	case falling:
		slope = -1
	case level:
		pitch *= 0.75
	}
	left, right := slope*box.Min.X, slope*box.Max.X
	var lines [][]vg.Point
	first := vg.Length(math.Ceil(float64((box.Min.Y-max(left, right))/pitch))) * pitch
	for y := first; y < box.Max.Y-min(left, right); y += pitch {
		lines = append(lines, []vg.Point{{X: box.Min.X, Y: y + left}, {X: box.Max.X, Y: y + right}})
	}
	clip := draw.Canvas{Rectangle: box}
	return clip.ClipLinesY(lines...)
}

func stroke(c color.RGBA, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: max(width, hairline)}
}

// stroke returns the ink's line at a width.
func (i ink) stroke(width vg.Length) draw.LineStyle {
	style := stroke(i.color, width)
	for _, d := range i.dashes {
		style.Dashes = append(style.Dashes, d*style.Width)
	}
	return style
}

func (i ink) glyph(radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: i.color, Radius: radius, Shape: i.marker}
}
