// Package cost prices the solver's work before it is done, and meters it while
// it runs. Work is counted in ticks, each a few cycles of a processor. No clock
// is read, so a roll costs the same on every run.
package cost

import "math"

// A Cost is an amount of work and memory.
type Cost struct {
	Work  float64 // in ticks
	Bytes float64 // at the peak
}

// Then returns the cost of c followed by next.
func (c Cost) Then(next Cost) Cost {
	return Cost{c.Work + next.Work, max(c.Bytes, next.Bytes)}
}

// Beside returns the cost of c and other if both keep their memory.
func (c Cost) Beside(other Cost) Cost { return Cost{c.Work + other.Work, c.Bytes + other.Bytes} }

// Times returns the cost of doing c n times over.
func (c Cost) Times(n float64) Cost { return Cost{c.Work * n, c.Bytes} }

// Within reports whether c needs no more work and memory than limit.
func (c Cost) Within(limit Cost) bool { return c.Work <= limit.Work && c.Bytes <= limit.Bytes }

// Second is about how many ticks an ordinary computer gets through in a second.
const Second = 7e8

// The prices of small jobs, in ticks.
const (
	Call        = 300 // setting up one table or polynomial
	Instruction = 3   // one operation on one row
)

// Words returns how many machine words hold a number of so many bits.
func Words(bits float64) float64 { return math.Floor(bits/64) + 1 }

// Pass returns the work of adding, copying or scaling one number of so many words.
func Pass(words float64) float64 { return 4 + 0.7*words }

// Multiply returns the work of adding the product of an a-word and a b-word
// number to a third.
func Multiply(a, b float64) float64 {
	short, long := min(a, b), max(a, b)
	switch {
	case short < 8:
		return 3 + short*(2+0.7*long)
	case short < 64:
		return 60 + (2+0.4*short)*long
	}
	return 28 * long * math.Pow(short/64, 0.585) // Karatsuba's exponent
}

// Lookup returns the work of finding a row in a table of so many rows and
// columns. It grows as the table outgrows the caches.
func Lookup(rows, columns float64) float64 {
	return 8 + 2*columns + min(rows/4000, 90)
}

// Table returns the bytes of so many rows, each of some columns and a weight.
func Table(rows, columns, bits float64) float64 {
	return rows * 8 * (columns + Words(bits))
}

// Multisets returns how many ways n dice of so many faces can fall, order aside.
func Multisets(n, faces float64) float64 {
	ways := 1.0
	few, many := min(n, faces-1), max(n, faces-1)
	for i := 1.0; i <= few && ways < Endless; i++ {
		ways *= (many + i) / i
	}
	return min(ways, Endless)
}

// Endless caps counts that are past all hope, so that their products stay finite.
const Endless = 1e30
