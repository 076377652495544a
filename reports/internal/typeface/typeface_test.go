package typeface

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"gonum.org/v1/plot/vg"
)

// The built-in font has the widths of Helvetica, here in thousandths of the size, from Adobe's font metrics.
func TestWidths(t *testing.T) {
	face := Face{Font: Builtin(), Size: 1000}
	for text, want := range map[string]vg.Length{"11": 2 * 556, "i m": 222 + 278 + 833, "e\u0301": 556, "": 0} {
		if got := face.Width(text); got != want {
			t.Errorf("%q is %v wide, want %v", text, got, want)
		}
	}
	if got := face.Width("AV"); got >= 2*667 {
		t.Errorf("AV is %v wide, so not kerned", got)
	}
}

func TestBuiltinFontSuppliesWhatAFileLacks(t *testing.T) {
	mono, err := Parse(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	line := Face{Font: mono, Size: 10}.Set("aѢ剣")
	if sources := mono.regular; line.Glyphs[0].source != sources[0] || line.Glyphs[1].source != sources[1] {
		t.Error("want the a from the file, and the yat from the built-in font")
	}
	if !slices.Equal(line.Missing, []rune("剣")) || len(line.Glyphs) != 3 {
		t.Errorf("%d glyphs, with %q missing", len(line.Glyphs), line.Missing)
	}
}

func TestClean(t *testing.T) {
	if got := Clean(" a\x00\x1b\tb\r\n\u00a0c\u202e\ufe0f\uffff e\u0301\xff "); got != "a b c é\ufffd" {
		t.Errorf("got %q", got)
	}
}

// Every character of Go Mono is 0.6 of the size wide.
func TestWrapAndShorten(t *testing.T) {
	mono, err := Parse(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		text              string
		characters, lines int
		want              string
		whole             bool
	}{
		{"long sword", 10, 1, "long sword", true},
		{"long sword", 9, 2, "long|sword", true},
		{"multi-advantage", 10, 2, "multi-|advantage", true},
		{"success at a cost", 13, 2, "success|at a cost", true},
		{"score 215 or more", 13, 1, "score…more", false},
		{"Crossbow 1200", 7, 1, "Crossb…", false},
		{"halberd", 4, 2, "halb|erd", false},
		{"Heavy crossbow Mk 2", 12, 1, "Heavy cros…2", false},
		{"the quick brown fox jumps", 9, 2, "the quick|brown fo…", false},
		{"sword", 1, 1, "", false},
		{"sword", 0, 3, "", false},
		{strings.Repeat("x", 100000), 4, 1, "xxx…", false},
	} {
		lines, whole := Face{Font: mono, Size: 10}.Wrap(c.text, vg.Length(6*c.characters), c.lines)
		if got := strings.Join(lines, "|"); got != c.want || whole != c.whole {
			t.Errorf("%.30q in %d characters: got %q, %v; want %q, %v", c.text, c.characters, got, whole, c.want, c.whole)
		}
	}
}

func FuzzDamagedFont(f *testing.F) {
	f.Add(uint32(12), []byte{0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, at uint32, damage []byte) {
		data := slices.Clone(gomono.TTF)
		copy(data[int(at)%len(data):], damage)
		if font, err := Parse(data); err == nil {
			if lines, _ := (Face{Font: font, Size: 7}).Wrap("Épée ≥ 5 AV, and more words", 50, 3); len(lines) > 3 {
				t.Errorf("%d lines", len(lines))
			}
		}
	})
}
