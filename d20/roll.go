package d20

import "github.com/balancelab/balancelab/dice"

const sides = 20

// Die returns the dice of a check: 1d20, or 2d20kh1 when advantage is positive,
// or 2d20kl1 when it is negative.
func Die(advantage int) dice.Term {
	if advantage == 0 {
		return dice.Term{Count: 1, Sides: sides}
	}
	return dice.Term{Count: 2, Sides: sides, Keep: 1, Lowest: advantage < 0}
}

// Roll returns a natural roll. It is a quicker Die(advantage).Roll(s).
// Here and in every check, a nil stream rolls only ones.
func Roll(s *dice.Stream, advantage int) int {
	natural := s.Roll(sides)
	switch {
	case advantage > 0:
		return max(natural, s.Roll(sides))
	case advantage < 0:
		return min(natural, s.Roll(sides))
	}
	return natural
}

// pairs is the number of ways in which two d20 can fall.
const pairs = sides * sides

// ways returns how many of the pairs give a natural roll. Odds are counted in
// these and divided last, which makes them the same on every platform.
func ways(natural, advantage int) int {
	switch {
	case advantage > 0:
		return 2*natural - 1
	case advantage < 0:
		return 2*(sides-natural) + 1
	}
	return sides
}

// count adds to each outcome's total the pairs that judge gives it.
func count[Outcome ~uint8](totals []float64, advantage int, judge func(natural int) Outcome) {
	for natural := 1; natural <= sides; natural++ {
		totals[judge(natural)] += float64(ways(natural, advantage))
	}
}

// toChances turns numbers of pairs into chances.
func toChances(totals []float64) {
	for i := range totals {
		totals[i] /= pairs
	}
}
