package chart

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// A frame is a plot area with its two scales.
type frame struct {
	x, y scale
	cell vg.Rectangle // with its title and tick labels
}

func (f frame) area() vg.Rectangle       { return rect(f.x.from, f.y.from, f.x.to, f.y.to) }
func (f frame) at(x, y float64) vg.Point { return vg.Point{X: f.x.at(x), Y: f.y.at(y)} }

// A plot is what a frame must hold.
type plot struct {
	title  string
	xScale func(width vg.Length) scale
	y      extent
}

// A grid is the arrangement of some plots.
type grid struct {
	x, y    Axis
	plots   []plot
	columns int  // 0 for whatever gives the best shape
	tight   bool // the vertical scale ends just past the data, not at the next tick
	stacked bool // the plots are low strips in one column, and only the last has horizontal ticks
}

// The least plot area that is worth drawing.
const leastPlotWidth, leastPlotHeight vg.Length = 40, 24

// frames divides the free room among the plots, and draws their axes.
// There are fewer frames than plots if even the tightest squeeze has no room for all.
func (s *sheet) frames(g grid) []frame {
	across := s.axisLines(g.x.Label, s.free.Size().X*0.8)
	up := s.axisLines(g.y.Label, s.free.Size().Y-3*s.plain.Size)
	var foot, side vg.Rectangle
	if len(across) > 0 {
		foot = s.takeBottom(height(s.plain, len(across)))
		s.takeBottom(3 * s.unit)
	}
	if len(up) > 0 {
		side = s.takeLeft(height(s.plain, len(up)))
		s.takeLeft(4 * s.unit)
	}
	frames := s.fitFrames(g)
	if len(frames) == 0 {
		return nil
	}
	all := frames[0].area()
	for _, f := range frames {
		all = rect(all.Min.X, f.y.from, max(all.Max.X, f.x.to), all.Max.Y)
	}
	foot.Min.X, foot.Max.X = centred(all.Min.X, all.Max.X, widest(s.plain, across), foot.Min.X, foot.Max.X)
	side.Min.Y, side.Max.Y = centred(all.Min.Y, all.Max.Y, widest(s.plain, up), side.Min.Y, side.Max.Y)
	s.paragraph(s.plain, across, foot, centre, s.text)
	s.turned(s.plain, up, side, centre, s.text)
	for i, f := range frames {
		s.axes(f, g.plots[i].title)
	}
	return frames
}

// centred returns the ends of a length that lies midway between from and to, or as near as low and high allow.
func centred(from, to, length, low, high vg.Length) (start, end vg.Length) {
	start = max(low, min((from+to-length)/2, high-length))
	return start, start + length
}

func (s *sheet) axisLines(label string, room vg.Length) []string {
	most := 2
	if s.squeeze == bare {
		most = 1
	}
	lines, _ := s.plain.Wrap(label, room, most)
	return lines
}

// fitFrames returns frames for as many of the plots as have room.
func (s *sheet) fitFrames(g grid) []frame {
	size, all := s.free.Size(), len(g.plots)
	least := leastPlotHeight
	if g.stacked {
		least /= 2
	}
	most := max(1, howMany(leastPlotWidth, size.X)*howMany(least, size.Y))
	for n := min(all, most); n > 0; n-- {
		room := s.free
		if n < all {
			room.Min.Y += s.plain.Leading()
		}
		g.plots = g.plots[:n]
		frames := s.arrange(g, room)
		area := frames[0].area().Size()
		s.cramped = s.cramped || area.Y < least*[...]vg.Length{roomy: 1.8, small: 1.2, terse: 1, bare: 0}[s.squeeze]
		if area.X >= leastPlotWidth && area.Y >= least || n == 1 && min(area.X, area.Y) >= s.plain.Leading() {
			if n < all {
				s.showOnly(n, all, "panels")
			}
			return frames
		}
	}
	s.cramped = true
	s.omit("its plot")
	return nil
}

// shape returns the number of columns that makes n plots largest and nearest to a pleasing shape, with few gaps.
func (s *sheet) shape(n int, room vg.Point) int {
	best, bestScore := 1, vg.Length(-1e9)
	for columns := 1; columns <= n; columns++ {
		rows := (n + columns - 1) / columns
		width := (room.X-3*s.plain.Size)/vg.Length(columns) - s.plain.Size
		height := room.Y/vg.Length(rows) - 4*s.plain.Size
		if score := min(width/1.2, height) * vg.Length(n) / vg.Length(rows*columns); score > bestScore {
			best, bestScore = columns, score
		}
	}
	return best
}

// wishFor asks for the height that gives n plots a pleasing shape, and returns their columns; 0 if the size is fixed.
func (s *sheet) wishFor(n int) (columns int) {
	if s.style.Size != (Size{}) {
		return 0
	}
	columns = min(n, 3)
	switch {
	case n == 4:
		columns = 2
	case n > 15:
		columns = 4
	}
	each := [...]vg.Length{1: 72, 2: 56, 3: 48, 4: 36}[columns] * vg.Millimeter
	s.wish(times((n+columns-1)/columns, each) + 2*s.plain.Size)
	return columns
}

// arrange lays out equal frames in rows. How many lines the titles and the ticks take depends on the width,
// which depends on the vertical ticks, which depend on the height; so it goes round twice.
func (s *sheet) arrange(g grid, room vg.Rectangle) []frame {
	columns := min(g.columns, len(g.plots))
	if columns == 0 {
		columns = s.shape(len(g.plots), room.Size())
	}
	rows := (len(g.plots) + columns - 1) / columns
	gap := s.plain.Size
	frames := make([]frame, len(g.plots))
	var gutter, inner, width, cellHeight vg.Length
	above, below := s.plain.Size/2, s.plain.Size+s.tickRoom()
	for round := range 2 {
		gutter = 0
		cellHeight = g.cellHeight(room.Size().Y, rows, gap*0.8, below)
		for i, p := range g.plots {
			frames[i].y = s.verticalScale(g, p.y, cellHeight-above-below)
			gutter = max(gutter, widest(s.plain, frames[i].y.labels())+3*s.unit)
		}
		if g.y.Separate {
			inner = gutter
		}
		width = max(1, (room.Size().X-gutter-times(columns-1, gap+inner))/vg.Length(columns))
		for i, p := range g.plots {
			frames[i].x = p.xScale(width)
			if lines := len(s.panelTitle(p.title, width)); lines > 0 && round == 0 {
				above = max(above, height(s.bold, lines)+s.plain.Size*0.6)
			}
			for _, t := range frames[i].x.ticks {
				below = max(below, height(s.plain, len(t.lines))+s.tickRoom())
			}
		}
	}
	cellHeight = g.cellHeight(room.Size().Y, rows, gap*0.8, below)
	stride := (room.Size().Y - cellHeight) / vg.Length(max(1, rows-1))
	for i := range frames {
		f := &frames[i]
		if g.stacked && i < len(frames)-1 {
			f.x.ticks = nil
		}
		x, top := room.Min.X+gutter+times(i%columns, width+gap+inner), room.Max.Y-times(i/columns, stride)
		f.cell = rect(x-gutter, top-cellHeight, x+width, top)
		if i%columns > 0 && !g.y.Separate {
			f.cell.Min.X = x
		}
		f.x.from, f.x.to, f.y.from, f.y.to = x, x+width, top-cellHeight+below, top-above
	}
	return frames
}

// cellHeight shares a height among rows. Stacked rows overlap by the room for ticks, which only the last uses.
func (g grid) cellHeight(all vg.Length, rows int, gap, ticks vg.Length) vg.Length {
	if g.stacked {
		gap -= ticks
	}
	return (all - times(rows-1, gap)) / vg.Length(rows)
}

func (s *sheet) verticalScale(g grid, e extent, length vg.Length) scale {
	sc := amountScale(e, g.y.Percent, min(howMany(1.75*s.plain.Size, length), 6+howMany(25*s.plain.Size, length)*2))
	if !g.tight || !e.known {
		return sc
	}
	// An end of the scale that the data barely reach into is cut back.
	margin := (sc.max - sc.min) * float64(4*s.unit/max(length, 4*s.unit))
	step := sc.ticks[1].value - sc.ticks[0].value
	if n := len(sc.ticks); n > 3 && sc.max > 0 && e.max+margin < sc.max-step/3 {
		sc.max, sc.ticks = e.max+margin, sc.ticks[:n-1]
	}
	if len(sc.ticks) > 3 && sc.min < 0 && e.min-margin > sc.min+step/3 {
		sc.min, sc.ticks = e.min-margin, sc.ticks[1:]
	}
	return sc
}

func (s *sheet) tickRoom() vg.Length { return 4.5 * s.unit }

func (s *sheet) panelTitle(title string, width vg.Length) []string {
	lines, whole := s.bold.Wrap(title, width, 2)
	if len(lines) > 1 && (s.squeeze == bare || !whole && !slices.Contains([]rune(title), ' ')) {
		return []string{s.bold.Shorten(title, width)}
	}
	return lines
}

// axes draws a frame's title, grid and ticks.
func (s *sheet) axes(f frame, title string) {
	lines := s.panelTitle(title, f.x.to-f.x.from)
	base := f.y.to + s.plain.Size*0.6
	if base+height(s.bold, len(lines)) > f.cell.Max.Y+1e-6 {
		lines = []string{s.bold.Shorten(title, f.x.to-f.x.from)}
	}
	s.paragraph(s.bold, lines, rect(f.x.from, base, f.x.to, base+height(s.bold, len(lines))), left, s.text)
	for _, t := range f.y.ticks {
		y := f.y.at(t.value)
		s.rule(s.grid, f.x.from, y, f.x.to, y)
		if f.cell.Min.X < f.x.from {
			s.tickLabel(t.lines, rect(f.cell.Min.X, y-s.plain.Size/2, f.x.from-3*s.unit, y+s.plain.Size/2), right)
		}
	}
	s.rule(s.axis, f.x.from, f.y.at(0), f.x.to, f.y.at(0))
	s.horizontalTicks(f.x, f.y.from, f.cell.Min.X-2*s.unit, f.cell.Max.X+2*s.unit)
}

// horizontalTicks hangs a scale's ticks from a base, with their labels between low and high.
func (s *sheet) horizontalTicks(sc scale, base, low, high vg.Length) {
	for _, t := range sc.ticks {
		x, top := sc.at(t.value), base-s.tickRoom()
		s.rule(s.axis, x, base, x, base-2.5*s.unit)
		from, to := centred(x, x, widest(s.plain, t.lines), low, high)
		s.tickLabel(t.lines, rect(from, top-height(s.plain, len(t.lines)), to, top), centre)
	}
}

// tickLabel leaves out a label that would touch another: its tick can be read from the rest.
func (s *sheet) tickLabel(lines []string, box vg.Rectangle, a alignment) {
	if s.vacant(rect(box.Min.X-s.unit/2, box.Min.Y-s.plain.Size*0.05, box.Max.X+s.unit/2, box.Max.Y)) {
		s.paragraph(s.plain, lines, box, a, s.quiet)
	}
}
