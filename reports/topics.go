package reports

import (
	"github.com/vantage-dice/vantage/reports/internal/findings"
	"github.com/vantage-dice/vantage/reports/internal/folder"
	"github.com/vantage-dice/vantage/reports/internal/gallery"
	"github.com/vantage-dice/vantage/reports/internal/page"
	"github.com/vantage-dice/vantage/study"
)

// A topic adds to every part of a report, from a file of its own. Each function gives nothing for results that
// say nothing of the topic.
type topic struct {
	tables   func(*study.Results) []folder.File
	kinds    []gallery.Kind
	findings func(*study.Results) []findings.Finding
	sections func(*study.Results) []page.Section
}

// topics holds one from each topic's file, which adds it in init.
var topics []topic

func allKinds() []gallery.Kind {
	kinds := gallery.Kinds()
	for _, t := range topics {
		kinds = append(kinds, t.kinds...)
	}
	return kinds
}
