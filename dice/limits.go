package dice

import "math"

// The limits keep a slip of the keyboard from hanging either engine.
const (
	maxDice     = 10_000    // in one roll, and extra rolls of one exploding die
	maxFaces    = 10_000    // on one die
	maxOutcomes = 1_000_000 // of one measure
	maxLength   = 10_000    // characters of notation
	maxNesting  = 100       // brackets, lets and ifs inside one another
	maxChanges  = 8         // on one die, as each re-roll doubles the work of rolling it
)

// fits reports whether n fits 32 bits, as every value must.
func fits(n int) bool { return n >= math.MinInt32 && n <= math.MaxInt32 }
