package chart

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var (
	gallery     = flag.String("gallery", "", "write every sample chart to this folder, to look at")
	gallerySize = flag.String("size", "", "the size of the gallery's charts")
	galleryFont = flag.String("font", "", "the font file of the gallery's charts")
	layouts     = flag.Int("layouts", 104, "how many random sizes to lay out")
)

func render(t testing.TB, d *Drawing, format Format) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := d.Write(&b, format); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func sized(t testing.TB, text string) Style {
	t.Helper()
	if text == "" {
		return Style{}
	}
	size, err := ParseSize(text)
	if err != nil {
		t.Fatal(err)
	}
	return Style{Size: size}
}

func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("give -gallery FOLDER to write the sample charts")
	}
	style := sized(t, *gallerySize)
	if *galleryFont != "" {
		var err error
		if style.Font, err = LoadFont(*galleryFont); err != nil {
			t.Fatal(err)
		}
	}
	for _, theme := range []string{"color", "print"} {
		style.Theme, _ = ParseTheme(theme)
		for _, s := range allSamples() {
			d := Render(s.chart, style)
			for _, w := range d.Warnings() {
				t.Log(s.name, w)
			}
			for _, format := range []Format{SVG, PDF, PNG} {
				path := filepath.Join(*gallery, theme+"-"+s.name+"."+string(format))
				if err := os.WriteFile(path, render(t, d, format), 0o600); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}
