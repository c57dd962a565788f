package d20

import "github.com/balancelab/balancelab/dice"

// The usual DCs of a task.
const (
	Easy     = 8
	Moderate = 12
	Hard     = 16
	Extreme  = 20
)

// A Skill is a check outside combat: 1d20 + Rank + Stat against DC.
// A natural 1 or 20 means nothing special here.
type Skill struct {
	Rank, Stat int
	DC         int
	Advantage  int // advantages less disadvantages; only the sign counts
}

// Judge reports whether a natural roll passes.
func (k Skill) Judge(natural int) bool { return natural+k.Rank+k.Stat >= k.DC }

// Roll plays the check with dice from s and reports whether it passes.
func (k Skill) Roll(s *dice.Stream) bool { return k.Judge(Roll(s, k.Advantage)) }

// Odds returns the exact chance of passing.
func (k Skill) Odds() float64 {
	passing := 0
	for natural := 1; natural <= sides; natural++ {
		if k.Judge(natural) {
			passing += ways(natural, k.Advantage)
		}
	}
	return float64(passing) / pairs
}
