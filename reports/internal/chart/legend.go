package chart

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A key is an entry in a legend.
type key struct {
	name   string
	wide   bool // its sample is a line, which needs length to show its dashes
	sample func(box vg.Rectangle)
}

func (s *sheet) lineKey(name string, i ink, marked bool) key {
	return key{name, true, func(box vg.Rectangle) {
		at := middle(box)
		// Drawn outwards, the dashes are alike on both sides of the marker.
		s.StrokeLines(i.stroke(s.lineWidth()), []vg.Point{at, {X: box.Min.X, Y: at.Y}}, []vg.Point{at, {X: box.Max.X, Y: at.Y}})
		if marked {
			s.DrawGlyphNoClip(i.glyph(s.markerRadius()), at)
		}
	}}
}

func (s *sheet) paintKey(name string, p paint) key {
	return key{name: name, sample: func(box vg.Rectangle) { s.cover(box, p) }}
}

func (s *sheet) markerKey(name string, i ink) key {
	return key{name: name, sample: func(box vg.Rectangle) { s.DrawGlyphNoClip(i.glyph(s.markerRadius()), middle(box)) }}
}

func (s *sheet) lineWidth() vg.Length    { return 1.15 * s.unit }
func (s *sheet) markerRadius() vg.Length { return 1.9 * s.unit }

// legend sets the keys above the plot: in one row if they fit, and otherwise in columns.
// It skips keys with no name, and repeats.
func (s *sheet) legend(all []key) {
	var keys []key
	seen := map[string]bool{"": true}
	for _, k := range all {
		if !seen[k.name] {
			keys, seen[k.name] = append(keys, k), true
		}
	}
	if len(keys) == 0 {
		return
	}
	pitch := s.plain.Size * 1.4
	keys, widths := s.fitKeys(keys, max(1, howMany(pitch, s.free.Size().Y*0.4)))
	for row := range slices.Chunk(keys, len(widths)) {
		box := s.takeTop(pitch)
		x, y := box.Min.X, middle(box).Y
		for i, k := range row {
			indent := s.indent(k)
			if k.sample != nil {
				k.sample(rect(x, y-3*s.unit, x+indent-3*s.unit, y+3*s.unit))
			}
			s.write(s.plain.Shorten(k.name, widths[i]-indent), vg.Point{X: x + indent, Y: y}, left, s.text)
			x += widths[i] + s.keyGap()
		}
	}
	s.takeTop(4 * s.unit)
}

func (s *sheet) keyGap() vg.Length { return 8 * s.unit }

// indent is the room for a key's sample.
func (s *sheet) indent(k key) vg.Length {
	switch {
	case k.sample == nil:
		return 0
	case k.wide:
		return 23 * s.unit
	}
	return 12 * s.unit
}

// fitKeys returns the keys that fit in so many rows, and the widths of their columns.
// It keeps names whole if it can, then shortens them, and at last leaves some out.
func (s *sheet) fitKeys(keys []key, mostRows int) (shown []key, widths []vg.Length) {
	room := s.free.Size().X + s.keyGap()
	for rows := 1; rows <= min(mostRows, len(keys)); rows++ {
		widths = make([]vg.Length, (len(keys)+rows-1)/rows)
		for i, k := range keys {
			widths[i%len(widths)] = max(widths[i%len(widths)], s.indent(k)+s.plain.Width(k.name))
		}
		total := times(len(widths), s.keyGap())
		for _, w := range widths {
			total += w
		}
		if total <= room {
			return keys, widths
		}
	}
	s.cramped = s.cramped || s.squeeze == roomy
	columns := min((len(keys)+mostRows-1)/mostRows, max(1, howMany(s.indent(keys[0])+s.keyGap()+5*s.plain.Size, room)))
	if most := columns*mostRows - 1; len(keys) > most+1 {
		s.cramped = true
		s.omit("%d of its legend's %d entries", len(keys)-most, len(keys))
		keys = append(keys[:most], key{name: fmt.Sprintf("and %d more", len(keys)-most)})
	}
	return keys, slices.Repeat([]vg.Length{room/vg.Length(columns) - s.keyGap()}, columns)
}
