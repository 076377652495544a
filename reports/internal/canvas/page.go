// Package canvas records a gonum/plot drawing once, and writes it as SVG, PDF or PNG.
//
// It stands in for gonum's own back ends, which name fonts rather than draw them, garble
// non-ASCII text in PDF, stamp the time into files and record no resolution in a PNG.
package canvas

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/vantage-dice/vantage/reports/internal/typeface"
)

// A Page is a white vg.Canvas. Its files show the fills and strokes of lines and Bézier curves,
// in opaque colours and untransformed, with butt ends and round joins; and over them the Labels.
// Once drawn, it may be written by several goroutines at once.
type Page struct {
	recorder.Canvas
	Width, Height      vg.Length
	Title, Description string // for screen readers and file browsers; not drawn
	Labels             []Label
}

// Size returns the page's width and height.
func (p *Page) Size() (width, height vg.Length) { return p.Width, p.Height }

// A Label is a line of text on the page.
type Label struct {
	typeface.Line
	At     vg.Point // the start of the baseline
	Turned bool     // reads upwards
	Color  color.RGBA
}

// Box returns the room that the label takes.
func (l Label) Box() vg.Rectangle {
	up, down := l.Face.Ascent(), l.Face.Descent()
	if l.Turned {
		return vg.Rectangle{Min: l.At.Sub(vg.Point{X: up}), Max: l.At.Add(vg.Point{X: down, Y: l.Width})}
	}
	return vg.Rectangle{Min: l.At.Sub(vg.Point{Y: down}), Max: l.At.Add(vg.Point{X: l.Width, Y: up})}
}

// A Shape is a path, either filled or stroked.
type Shape struct {
	Path   vg.Path
	Color  color.RGBA
	Width  vg.Length // of the stroke; 0 for a fill
	Dashes []vg.Length
}

// Shapes returns what was drawn, in order. Strokes in a row with the same pen are one shape.
func (p *Page) Shapes() []Shape {
	var shapes []Shape
	pen := Shape{Color: color.RGBA{A: 0xff}, Width: 1}
	for _, action := range p.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			r, g, b, _ := a.Color.RGBA()
			pen.Color = color.RGBA{R: uint8(r >> 8), G: uint8(g >> 8), B: uint8(b >> 8), A: 0xff}
		case *recorder.SetLineWidth:
			pen.Width = a.Width
		case *recorder.SetLineDash:
			pen.Dashes = a.Dashes
		case *recorder.Fill:
			shapes = append(shapes, Shape{Path: a.Path, Color: pen.Color})
		case *recorder.Stroke:
			if n := len(shapes); n > 0 && shapes[n-1].samePen(pen) {
				shapes[n-1].Path = append(shapes[n-1].Path, a.Path...)
			} else if pen.Width > 0 {
				pen.Path = slices.Clip(a.Path)
				shapes = append(shapes, pen)
			}
		}
	}
	return shapes
}

func (s Shape) samePen(t Shape) bool {
	return s.Color == t.Color && s.Width == t.Width && slices.Equal(s.Dashes, t.Dashes)
}

func isGrey(c color.RGBA) bool { return c.R == c.G && c.G == c.B }

// hundredths rounds a length to whole hundredths of a point, from which every format is made.
// Processors that fuse multiplications differ in the last bit of a length, and layouts often land
// on an exact half; so the rounding tips at a place where they do not land.
func hundredths(l vg.Length) int { return int(math.Floor(float64(l)*100 + 0.5001371)) }

// A spot is a point in hundredths.
type spot struct{ x, y int }

func spotOf(p vg.Point) spot { return spot{hundredths(p.X), hundredths(p.Y)} }

// appendDecimal appends n divided by 10 to the power of places, with no needless digit.
func appendDecimal(b []byte, n, places int) []byte {
	if n < 0 {
		b, n = append(b, '-'), -n
	}
	for ; places > 0 && n%10 == 0; places-- {
		n /= 10
	}
	start := len(b)
	for i := 0; n > 0 || i <= places; i, n = i+1, n/10 {
		if i == places && i > 0 {
			b = append(b, '.')
		}
		b = append(b, byte('0'+n%10))
	}
	slices.Reverse(b[start:])
	return b
}

func decimal(n, places int) string { return string(appendDecimal(nil, n, places)) }

func points(l vg.Length) string { return decimal(hundredths(l), 2) }

// precise gives the page's own measures to four places.
func precise(l vg.Length) string { return decimal(hundredths(l*100), 4) }

// glyphScale is the size of a label's glyph unit, in points.
func glyphScale(l Label) string { return decimal(hundredths(l.Face.Size), 5) }
