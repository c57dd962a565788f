package dice

import "math/bits"

// A Stream is a seeded sequence of die rolls, the same on every platform.
//
// It is SplitMix64 (Steele, Lea and Flood, 2014): a counter and a hash. Unlike
// the standard library's generators it can jump ahead for free, which lets a
// fight give each action its own dice and so keeps variants of a fight paired.
type Stream struct{ counter uint64 }

const (
	goldenGamma = 0x9e3779b97f4a7c15
	// seedOffset hashes seeds apart from keys. Without it, fork 2 of seed 1
	// would be fork 1 of seed 2.
	seedOffset = 0x6a09e667f3bcc909
)

// NewStream returns the stream of a seed. Neighbouring seeds are unrelated.
func NewStream(seed uint64) Stream { return Stream{mix(seed + seedOffset)} }

// Fork returns an independent stream that depends only on s and key.
func (s Stream) Fork(key uint64) Stream { return Stream{mix(s.counter ^ mix(key+goldenGamma))} }

// Skip returns the stream as it would be after n rolls.
func (s Stream) Skip(n uint64) Stream { return Stream{s.counter + n*goldenGamma} }

// Roll returns a number from 1 to sides. Its bias is below sides/2⁶⁴.
// A nil stream, or a die without sides, rolls 1.
func (s *Stream) Roll(sides int) int {
	if s == nil {
		return 1
	}
	face := s.Peek(sides)
	s.counter += goldenGamma
	return face
}

// Peek returns what Roll would, and leaves the stream as it is.
func (s Stream) Peek(sides int) int {
	face, _ := bits.Mul64(scramble(s.counter+goldenGamma), uint64(max(sides, 0)))
	return int(face) + 1
}

// PeekSum returns the total of the next count rolls, and leaves the stream as it is.
// As with a [Term], a count that is negative or past 16,777,216 gives 0.
func (s Stream) PeekSum(count, sides int) int {
	if !rollable(count) {
		return 0
	}
	total := count
	for ; count > 0; count-- {
		s.counter += goldenGamma
		face, _ := bits.Mul64(scramble(s.counter), uint64(max(sides, 0)))
		total += int(face)
	}
	return total
}

// scramble is mix without its last step, which only stirs the low bits. A face
// comes from the high ones.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	return (x ^ x>>27) * 0x94d049bb133111eb
}

func mix(x uint64) uint64 {
	x = scramble(x)
	return x ^ x>>31
}
