package chart

import (
	"gonum.org/v1/plot/vg"

	"github.com/vantage-dice/vantage/internal/figure"
)

func (c Bands) draw(s *sheet) {
	s.head(c.Caption)
	if len(c.Rows) == 0 || len(c.Results) == 0 {
		s.nothing()
		return
	}
	var keys []key
	for i, name := range c.Results {
		keys = append(keys, s.paintKey(name, c.paint(s, i)))
	}
	s.legend(keys)
	foot := s.plain.Size + s.tickRoom()
	s.wish(times(len(c.Rows), 2.1*s.plain.Size) + c.headings(s, len(c.Rows)) + foot)
	pitchOf := func(n int) vg.Length { return (s.free.Size().Y - foot - c.headings(s, n)) / vg.Length(n) }
	least := s.plain.Size * 1.3
	if n := len(c.Rows); pitchOf(n) < least {
		foot += s.plain.Leading()
		for n = min(n, howMany(least, s.free.Size().Y)); n > 0 && pitchOf(n) < least; {
			n--
		}
		s.showOnly(n, len(c.Rows), "rows")
		foot -= s.plain.Leading()
		if c.Rows = c.Rows[:n]; n == 0 {
			return
		}
	}
	pitch := min(pitchOf(len(c.Rows)), 7*s.plain.Size)
	s.free.Min.Y = s.free.Max.Y - times(len(c.Rows), pitch) - c.headings(s, len(c.Rows)) - foot
	c.drawRows(s, pitch, foot)
}

func (c Bands) startsGroup(i int) bool {
	return c.Rows[i].Group != "" && (i == 0 || c.Rows[i].Group != c.Rows[i-1].Group)
}

func (s *sheet) headingHeight() vg.Length { return 1.6 * s.plain.Size }

// headings returns the room that the groups' headings take among the first n rows.
func (c Bands) headings(s *sheet, n int) (room vg.Length) {
	for i := range n {
		if c.startsGroup(i) {
			room += s.headingHeight()
		}
	}
	return room
}

func (c Bands) drawRows(s *sheet, pitch, foot vg.Length) {
	if c.Label != "" {
		side := s.takeLeft(s.plain.Size)
		s.takeLeft(4 * s.unit)
		side.Min.Y += foot
		s.turned(s.plain, []string{s.plain.Shorten(c.Label, side.Size().Y)}, side, centre, s.text)
	}
	var names vg.Length
	for _, row := range c.Rows {
		names = min(max(names, s.plain.Width(row.Name)), s.free.Size().X*0.36)
	}
	edge := s.free.Min.X
	s.takeLeft(names + 4*s.unit)
	x := amountScale(extent{0, 1, true}, true, min(4, howMany(5*s.plain.Size, s.free.Size().X)))
	x.from, x.to = s.free.Min.X, s.free.Max.X-s.plain.Width("100%")/2+2*s.unit
	for i, row := range c.Rows {
		if c.startsGroup(i) {
			heading := s.takeTop(s.headingHeight())
			heading.Max.Y -= s.plain.Size * 0.4
			s.paragraph(s.bold, []string{s.bold.Shorten(row.Group, heading.Size().X)}, heading, left, s.text)
		}
		box := s.takeTop(pitch)
		lines := s.wrapName(row.Name, names, min(3, max(1, howMany(s.plain.Leading(), pitch))))
		s.paragraph(s.plain, lines, rect(edge, box.Min.Y, edge+names, box.Max.Y), right, s.text)
		margin := min(pitch*0.12, (pitch-s.plain.Size*1.1)/2)
		c.drawBar(s, row, x, box.Min.Y+margin, box.Max.Y-margin)
	}
	base := s.free.Max.Y
	s.horizontalTicks(x, base, edge-2*s.unit, s.free.Max.X+2*s.unit)
}

func (c Bands) drawBar(s *sheet, row BandRow, x scale, bottom, top vg.Length) {
	var sum float64
	for i := range c.Results {
		p := valueAt(row.Chances, i)
		if !usable(p) || p <= 0 {
			continue
		}
		box, paint := rect(x.at(sum), bottom, x.at(sum+p), top), c.paint(s, i)
		sum += p
		s.cover(box, paint)
		text := figure.PercentOf(p, 0)
		if width := s.plain.Width(text) + 2*s.unit; width+s.unit/2 <= box.Size().X {
			if paint.hatch != plain {
				s.fill(around(middle(box), width, min(s.plain.Leading(), top-bottom-hairline)), paint.color)
			}
			s.write(text, middle(box), centre, legibleOn(paint.color))
		}
	}
}

// paint shades results from worst to best. In print, every second one is hatched, if greys alone would be too alike.
func (c Bands) paint(s *sheet, result int) paint {
	p := paint{color: s.results.at(float64(result) / float64(max(1, len(c.Results)-1))), outlined: s.style.Theme == Print}
	if p.outlined && result%2 == 1 {
		p.color, p.hatch = white, [...]hatch{rising, falling, crossed}[result/2%3]
	}
	return p
}
