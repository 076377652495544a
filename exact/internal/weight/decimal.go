package weight

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

const (
	chunkDigits = 19
	chunk       = 1e19 // the largest power of ten in a word
	// chunkReciprocal is (2¹²⁸-1)/chunk - 2⁶⁴.
	chunkReciprocal = (1<<128-1)/10_000_000_000_000_000_000 - 1<<64
	// shortNumber is the most words for which plain long division beats splitting.
	shortNumber = 48
)

// A Printer writes numbers in decimal, keeping its room and its powers of ten
// from one number to the next. The zero Printer is ready for use.
type Printer struct {
	digits []byte
	rest   Nat
	splits []*split
}

// A split cuts a number in two at a power of ten.
type split struct {
	digits           int
	power, high, low big.Int
}

// Decimal returns the digits of x, which is trimmed.
func (p *Printer) Decimal(x Nat) string {
	n := (len(x) + len(x)/64 + 1) * chunkDigits // a word holds 19.27 digits
	if n > len(p.digits) {
		p.digits = make([]byte, n)
	}
	digits := p.digits[:n]
	p.fill(digits, x)
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	return string(digits)
}

// fill writes x into all of digits, a whole number of chunks, with leading zeros.
func (p *Printer) fill(digits []byte, x Nat) {
	if len(x) > shortNumber {
		s := p.splitFor(len(x))
		s.high.QuoRem(x.View(new(big.Int)), &s.power, &s.low)
		cut := len(digits) - s.digits
		p.fill(digits[cut:], s.low.Bits())
		p.fill(digits[:cut], append(Nat(nil), s.high.Bits()...)) // it may need the same split
		return
	}
	p.rest = append(p.rest[:0], x...)
	rest, end := p.rest, len(digits)
	for len(rest) > 0 {
		for _, c := range rest.divideByChunks() {
			if end > 0 {
				end -= chunkDigits
				putChunk(digits[end:end+chunkDigits], c)
			}
		}
		rest = rest.Trim()
	}
	for i := range digits[:end] {
		digits[i] = '0'
	}
}

// splitFor returns the largest split that is at most two thirds of so many words.
func (p *Printer) splitFor(words int) *split {
	for level, chunks := 0, shortNumber/2; ; level, chunks = level+1, chunks*2 {
		if level == len(p.splits) {
			s := &split{digits: chunks * chunkDigits}
			s.power.Exp(big.NewInt(10), big.NewInt(int64(s.digits)), nil)
			p.splits = append(p.splits, s)
		}
		if 3*chunks > words {
			return p.splits[level]
		}
	}
}

// divideByChunks takes the three lowest chunks off x. Each division waits for
// its last remainder, so three in one pass take little longer than one.
func (x Nat) divideByChunks() [3]uint {
	var r0, r1, r2 uint
	for i := len(x) - 1; i >= 0; i-- {
		var q uint
		q, r0 = divideByChunk(r0, uint(x[i]))
		q, r1 = divideByChunk(r1, q)
		q, r2 = divideByChunk(r2, q)
		x[i] = big.Word(q)
	}
	return [3]uint{r0, r1, r2}
}

// divideByChunk divides two words by multiplying (Möller and Granlund,
// "Improved division by invariant integers", 2011).
func divideByChunk(high, low uint) (q, r uint) {
	q, fraction := bits.Mul(high, chunkReciprocal)
	fraction, carry := bits.Add(fraction, low, 0)
	q, _ = bits.Add(q, high, carry)
	r = low - q*chunk - chunk
	_, over := bits.Sub(fraction, r, 0)
	q, r = q+1-over, r+chunk&-over
	if r >= chunk {
		return q + 1, r - chunk
	}
	return q, r
}

func putChunk(digits []byte, c uint) {
	top, rest := c/1e16, c%1e16
	digits[0], digits[1], digits[2] = byte('0'+top/100), byte('0'+top/10%10), byte('0'+top%10)
	putEight(digits[3:11], rest/1e8)
	putEight(digits[11:19], rest%1e8)
}

// putEight halves the number three times over, in all the lanes of one word at once.
func putEight(digits []byte, n uint) {
	fours := n/1e4 | n%1e4<<32
	hundreds := fours * 10486 >> 20 & 0x7f_0000_007f
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000f_000f_000f_000f
	binary.LittleEndian.PutUint64(digits, uint64(tens|(twos-10*tens)<<8|0x3030_3030_3030_3030))
}
