package exact

import (
	"iter"
	"slices"
	"strconv"

	"github.com/vantage-dice/vantage/exact/internal/weight"
)

// A Fraction is a chance in lowest terms, as decimal digits.
type Fraction struct {
	Numerator, Denominator string
}

// String returns the fraction as in "5/36".
func (f Fraction) String() string { return f.Numerator + "/" + f.Denominator }

// rememberedDigits caps what is kept to save printing a number twice.
const rememberedDigits = 32 << 20

// Fractions yields each outcome, rising, with its chance. It is many times
// faster than printing each [Distribution.Chance].
func (d *Distribution) Fractions() iter.Seq2[int, Fraction] {
	return func(yield func(int, Fraction) bool) {
		fraction := d.shortFraction
		if d.weights.Width > 1 {
			fraction = (&fractionPrinter{of: d, denominators: map[string]string{}}).fraction
		}
		for i, outcome := range d.outcomes {
			if !yield(outcome, fraction(i)) {
				return
			}
		}
	}
}

func (d *Distribution) shortFraction(i int) Fraction {
	w, total := uint64(d.weights.Words[i]), d.weights.Total.Uint64()
	common := weight.GCD(total, w)
	return Fraction{strconv.FormatUint(w/common, 10), strconv.FormatUint(total/common, 10)}
}

// A fractionPrinter prints the chances of a distribution in order. Most of
// them share a few denominators, and sums of dice are symmetric.
type fractionPrinter struct {
	of           *Distribution
	denominators map[string]string // by divisor
	first        []Fraction        // of the lowest outcomes
	remembered   int

	printer   weight.Printer
	divisor   weight.Divisor
	numerator weight.Nat
	key       []byte
}

func (p *fractionPrinter) fraction(i int) Fraction {
	weights := p.of.weights
	mirror := weights.Len() - 1 - i
	symmetric := slices.Equal(weights.Slot(i), weights.Slot(mirror))
	if symmetric && mirror < len(p.first) {
		return p.first[mirror]
	}
	p.numerator = append(p.numerator[:0], weights.At(i)...)
	numerator := p.printer.Decimal(p.of.factors().Reduce(p.numerator, &p.divisor))
	f := Fraction{numerator, p.denominator()}
	if symmetric && i == len(p.first) && p.remember(numerator) {
		p.first = append(p.first, f)
	}
	return f
}

func (p *fractionPrinter) denominator() string {
	p.key = p.divisor.AppendKey(p.key[:0])
	digits, known := p.denominators[string(p.key)]
	if !known {
		digits = p.printer.Decimal(p.of.factors().Over(&p.divisor))
		if p.remember(digits) {
			p.denominators[string(p.key)] = digits
		}
	}
	return digits
}

func (p *fractionPrinter) remember(digits string) bool {
	p.remembered += len(digits)
	return p.remembered <= rememberedDigits
}
