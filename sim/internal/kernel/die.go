package kernel

import "encoding/binary"

const (
	drawBytes  = 8 * generators
	maxPerLane = 8
	maxSmall   = 255 // sides, for a die that is thrown from 16-bit lanes

	// Slack is how far Dice may write past the end of its column.
	Slack = maxPerLane * drawBytes
)

// A Die says how to turn random lanes into faces.
//
// A lane of b bits, times Sides, has a face above those bits and a remainder
// within them. The remainder yields the next face in the same way. After k
// faces, the lanes whose remainder is at least 2^b mod Sides^k give every run
// of k faces equally often (Brackett-Rozinsky and Lemire, "Batched Ranged
// Random Integer Generation"). If any lane falls short, its whole step is
// thrown away. Lanes are independent, so that keeps the rest uniform, and it
// takes no branch.
type Die struct {
	Sides   uint64
	PerLane uint64 // k
	Floor   uint64 // 2^b mod Sides^k
}

// NewDie returns the die with 2 to 65,536 sides.
func NewDie(sides int) Die {
	n := uint64(sides)
	if n > maxSmall {
		return Die{n, 1, 1 << 32 % n}
	}
	// More dice from a lane save draws, until too many steps are thrown away.
	// The choice shapes the stream, so it is made in whole numbers.
	var best Die
	var bestYield uint64
	for k, runs := uint64(1), n; k <= maxPerLane && runs <= 1<<16; k, runs = k+1, runs*n {
		floor := 1 << 16 % runs
		kept := (1<<16 - floor) << 15 // the chance for one lane, in 2^-31
		for range 6 {                 // and for all 64
			kept = kept * kept >> 31
		}
		const stepCost, faceCost = 19, 5 // in vector instructions
		if yield := kept * k / (stepCost + faceCost*k); yield > bestYield {
			best, bestYield = Die{n, k, floor}, yield
		}
	}
	return best
}

// Width returns the width of the lanes that the die is thrown into.
func (d Die) Width() Width {
	if d.Sides > maxSmall {
		return Bits32
	}
	return Bits8
}

// dice8 takes two draws a step, x and y, as 16-bit lanes. They give PerLane
// runs of 64 faces: faces from x in the even bytes, and from y in the odd.
func dice8(dst []byte, s *Stream, d Die) {
	// Each word is split in two, so that a lane has room for its product.
	const low, carry = 0x0000ffff_0000ffff, 0x00010000_00010000
	step, n := d.PerLane*drawBytes, d.Sides
	lift := carry - d.Floor*(carry>>16) // makes a remainder carry if it reaches the floor
	for at := 0; at < len(dst); {
		out, kept := (*[Slack]byte)(dst[at:at+Slack]), uint64(carry)
		for g := range uint64(generators) {
			x, a, b, c, e := xoshiro(s[0][g], s[1][g], s[2][g], s[3][g])
			var y uint64
			y, s[0][g], s[1][g], s[2][g], s[3][g] = xoshiro(a, b, c, e)
			x0, x1, y0, y1 := x&low, x>>16&low, y&low, y>>16&low
			for i := 8 * g; i < step; i += drawBytes {
				x0, x1, y0, y1 = x0*n, x1*n, y0*n, y1*n
				faces := (x0&^low|y0&^low<<8)>>16 | x1&^low | y1&^low<<8
				binary.LittleEndian.PutUint64(out[i&(Slack-8):], faces) // the mask spares a bounds check
				x0, x1, y0, y1 = x0&low, x1&low, y0&low, y1&low
			}
			kept &= (x0 + lift) & (x1 + lift) & (y0 + lift) & (y1 + lift)
		}
		if kept == carry {
			at += int(step)
		}
	}
}

// dice32 takes one draw a step, and one face from each 32-bit lane.
func dice32(dst []byte, s *Stream, d Die) {
	for faces := As[uint32](dst); len(faces) > 0; {
		out, least := faces[:2*generators], ^uint32(0)
		for g := range generators {
			var x uint64
			x, s[0][g], s[1][g], s[2][g], s[3][g] = xoshiro(s[0][g], s[1][g], s[2][g], s[3][g])
			first, second := x&0xffffffff*d.Sides, x>>32*d.Sides
			out[2*g], out[2*g+1] = uint32(first>>32), uint32(second>>32)
			least = min(least, uint32(first), uint32(second))
		}
		if uint64(least) >= d.Floor {
			faces = faces[len(out):]
		}
	}
}
