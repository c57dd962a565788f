package tactics

import (
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/draw"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// strata is the number of takes in which a d20 shows each of its faces once.
const strata = 20

// evenDice is an [engine.Chance] that makes a mean over a few takes nearly exact, and smooth in the
// numbers of the rules. Each die goes through its faces evenly over the takes, in an order of its own
// (a Latin hypercube). A mirrored take has the same d20s, and the opposite face of every other die.
type evenDice struct {
	take     int
	mirrored bool
	matters  bool // a die has been rolled that the mirror would change
}

var orders = func() (orders [64][strata]uint8) {
	below := draw.New(0).Below
	for i := range orders {
		for j := range strata {
			k := below(j + 1)
			orders[i][j] = orders[i][k]
			orders[i][k] = uint8(j)
		}
	}
	return orders
}()

func (e *evenDice) Face(s *dice.Stream, sides int) int {
	stratum := int64(orders[s.Roll(len(orders))-1][e.take])
	face := 1 + int((2*stratum+1)*int64(sides)/(2*strata))
	if sides == strata {
		return face
	}
	if e.matters = true; e.mirrored {
		return sides + 1 - face
	}
	return face
}

func (e *evenDice) Roll(s *dice.Stream, t dice.Term, _ engine.Classifier) (total int) {
	var room [32]int
	plain := dice.Term{Count: t.Count, Sides: t.Sides, Keep: t.Keep, Lowest: t.Lowest}
	if t != plain || t.Count > len(room) {
		*s = s.Fork(uint64(e.take))
		return t.Roll(s)
	}
	faces := room[:t.Count]
	for i := range faces {
		faces[i] = e.Face(s, t.Sides)
	}
	if t.Keep > 0 && t.Keep < t.Count {
		if slices.Sort(faces); !t.Lowest {
			slices.Reverse(faces)
		}
		faces = faces[:t.Keep]
	}
	for _, face := range faces {
		total += face
	}
	return total
}

func (e *evenDice) Happens(s *dice.Stream, millionths int) bool {
	return e.Face(s, program.Sure) <= millionths
}

func (*evenDice) Order(*engine.Fight) []int32 { return nil }
