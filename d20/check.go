package d20

import "github.com/balancelab/balancelab/dice"

// A Check is the whole of an action against one target: the cast and, if that
// lands, the resist. A crit gives the resist one more disadvantage; the caster's
// own advantage has no effect on it.
type Check struct {
	Cast   Cast
	Resist Resist
}

// An Outcome is how a Check went. After a Misfire or a Fizzle no resist is
// rolled and nothing gets through, so Resist is Resisted.
type Outcome struct {
	Cast   CastOutcome
	Resist ResistOutcome
}

// Roll plays the check with dice from s, those of the cast first.
func (c Check) Roll(s *dice.Stream) Outcome {
	cast := c.Cast.Judge(Roll(s, c.Cast.Advantage))
	if cast < Landed {
		return Outcome{cast, Resisted}
	}
	resist := c.resistAfter(cast)
	return Outcome{cast, resist.Judge(Roll(s, resist.Advantage))}
}

// Odds returns the exact chance of each Outcome, indexed by its Cast and then
// its Resist.
func (c Check) Odds() [4][3]float64 {
	var casts [4]float64
	count(casts[:], c.Cast.Advantage, c.Cast.Judge)
	var odds [4][3]float64
	for cast := Misfire; cast <= Crit; cast++ {
		var resists [3]float64
		if cast < Landed {
			resists[Resisted] = pairs
		} else {
			resist := c.resistAfter(cast)
			count(resists[:], resist.Advantage, resist.Judge)
		}
		for i, n := range resists {
			odds[cast][i] = casts[cast] * n / (pairs * pairs)
		}
	}
	return odds
}

func (c Check) resistAfter(cast CastOutcome) Resist {
	if cast == Crit {
		c.Resist.Advantage--
	}
	return c.Resist
}
