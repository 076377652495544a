package kernel

import "math/bits"

// generators is the number of generators in a stream: one for each 64 bits of
// the widest vector.
const generators = 8

// A Stream is eight xoshiro256++ generators (Blackman and Vigna) that step
// together. s[w][g] is word w of generator g. One draw is the next output of
// each, in order: 512 bits, read as lanes from the lowest bit up.
type Stream [4][generators]uint64

// Seed starts the stream from 256 bits. Word w of the generators is the first
// eight outputs of SplitMix64 from seed[w].
func (s *Stream) Seed(seed [4]uint64) {
	for w, state := range seed {
		for g := range s[w] {
			state += 0x9e3779b97f4a7c15
			z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
			z = (z ^ z>>27) * 0x94d049bb133111eb
			s[w][g] = z ^ z>>31
		}
	}
}

// xoshiro returns one generator's output and its next state.
func xoshiro(a, b, c, d uint64) (out, _, _, _, _ uint64) {
	c, d, out = c^a, d^b, bits.RotateLeft64(a+d, 23)+a
	return out, a ^ d, b ^ c, c ^ b<<17, bits.RotateLeft64(d, 45)
}
