package odds

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vantage-dice/vantage/internal/figure"
	"github.com/vantage-dice/vantage/internal/page"
	"github.com/vantage-dice/vantage/internal/table"
	"github.com/vantage-dice/vantage/study"
)

// writePage writes the answer for people: how each roll was read, the odds,
// and what they rest on.
func (a Answer) writePage(w io.Writer, f table.Format) error {
	if a.Colour && f == table.Terminal {
		w = colouredBars{w}
	}
	p, names := page.New(w, f), a.names()
	var assumptions []string
	for i, q := range a.Questions {
		title := q.String()
		if a.several() && names[i] != title {
			title = names[i] + ": " + title
		}
		p.Heading(title, q.Situation.Steps...)
		assumptions = append(assumptions, a.Results.Configurations[i].Assumptions...)
	}
	for i, s := range a.sections(names) {
		if len(a.AtLeast) > 0 && i > 0 {
			break
		}
		a.writeSection(p, s, f == table.Terminal)
	}
	p.Lines(a.thresholds()...)
	var contests []string
	for _, c := range a.contests() {
		contests = append(contests, fmt.Sprintf("%s against %s: beats it %s, ties %s, loses %s", names[c.a], names[c.b],
			chanceText(c.beats, c.exact), chanceText(c.ties, c.exact), chanceText(c.loses, c.exact)))
	}
	p.Lines(contests...)
	p.List("Assumed:", assumptions)
	return p.Err()
}

// names returns what the tables call each roll: its own words if all are
// short, and otherwise a letter.
func (a Answer) names() []string {
	const short = 10
	names := make([]string, len(a.Questions))
	if !a.several() {
		return names
	}
	long := slices.ContainsFunc(a.Questions, func(q Question) bool { return table.Width(q.String()) > short })
	for i, q := range a.Questions {
		if names[i] = q.String(); long {
			names[i] = string(rune('A' + i))
		}
	}
	return names
}

// sections sets the rolls' first measures side by side if they are numbers,
// and any others by name.
func (a Answer) sections(names []string) []section {
	var sections []section
	places := map[string]int{}
	for i, r := range a.Results.Configurations {
		for j := range r.Measures {
			m := &r.Measures[j]
			key := m.Name + fmt.Sprint(m.Labels)
			if j == 0 && m.Labels == nil {
				key = ""
			}
			if _, seen := places[key]; !seen {
				places[key], sections = len(sections), append(sections, section{measure: m.Name})
			}
			s := &sections[places[key]]
			if s.measure != m.Name {
				s.measure = "outcome"
			}
			s.names, s.columns = append(s.names, names[i]), append(s.columns, newColumn(m))
		}
	}
	return sections
}

func (a Answer) writeSection(p *page.Page, s section, bars bool) {
	switch c := s.columns[0]; {
	case c.Labels != nil:
	case a.several():
		p.Table(s.statistics())
	default:
		p.Lines(c.summary()...)
	}
	if len(a.AtLeast) > 0 {
		return
	}
	rows := bands(s.columns, a.All)
	p.Table(s.outcomes(rows, a.Results.Rolls, bars))
	if slices.ContainsFunc(rows, func(b band) bool { return b.low != b.high }) {
		p.Lines("Some rows join several outcomes; --all and --format csv show each one.")
	}
}

func (c column) summary() []string {
	f := c.figures()
	lines := []string{fmt.Sprintf("%s: mean %s, standard deviation %s, median %s, range %s", c.Name, f[0], f[1], f[2], f[3])}
	if c.Counts != nil {
		e := study.EstimateMean(c.Counts)
		line := "simulated mean " + figure.Round(e.Value, places)
		if low, high := figure.Round(e.Low, places), figure.Round(e.High, places); low != "" && high != "" {
			line += fmt.Sprintf(", with a 95%% interval of %s to %s", low, high)
		}
		lines = append(lines, line)
	}
	return lines
}

// thresholds gives a line for each roll's chance of reaching each of AtLeast.
func (a Answer) thresholds() []string {
	var lines []string
	for _, n := range a.AtLeast {
		for i, name := range a.names() {
			m := a.first(i)
			if name != "" {
				name += ": "
			}
			lines = append(lines, fmt.Sprintf("%s%s at least %d: %s", name, m.Name, n, chanceText(m.Odds().AtLeast(n), m.Exact != nil)))
		}
	}
	return lines
}

// colouredBars paints the bars that pass through it. A page writes whole lines.
type colouredBars struct{ w io.Writer }

func (c colouredBars) Write(p []byte) (int, error) {
	const blue, plain = "\x1b[34m", "\x1b[0m"
	var text strings.Builder
	inBar := false
	for _, r := range string(p) {
		if isBar := strings.ContainsRune(eighths, r); isBar != inBar {
			text.WriteString(map[bool]string{true: blue, false: plain}[isBar])
			inBar = isBar
		}
		text.WriteRune(r)
	}
	_, err := io.WriteString(c.w, text.String())
	return len(p), err
}
