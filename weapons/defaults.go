package weapons

import "github.com/vantage-dice/vantage/dice"

// Defaults settle what a weapon table leaves open, when study.Load reads it.
type Defaults struct {
	// Die is the die of a bare count in a row that names none.
	Die *dice.Die
	// Hit says what a bare to-hit number means.
	Hit Direction
	// Sheet is the name or number of a workbook's sheet. By default it is the
	// first that holds a weapon table.
	Sheet string
	// ExplodeDepth is that of [dice.Parser], for damage.
	ExplodeDepth *int
}

// A Direction says which way a bare to-hit number is read. The zero value says
// neither, and such a number is then an error.
type Direction int

// The directions. Each counts the number itself as a hit.
const (
	Under Direction = iota + 1
	Over
)
