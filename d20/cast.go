package d20

// A Cast is the roll that decides whether an action comes off.
type Cast struct {
	Need      int // the least natural roll that lands: the DC less all bonuses
	Advantage int // advantages less disadvantages; only the sign counts
}

// A CastOutcome is how a cast went.
type CastOutcome uint8

// The outcomes of a cast, from worst to best.
const (
	Misfire CastOutcome = iota // a natural 1, whatever the bonus
	Fizzle                     // short of the DC
	Landed                     // the DC or more
	Crit                       // a natural 20, whatever the DC
)

// String returns "misfire", "fizzle", "landed" or "crit", and "unknown" for any other value.
func (o CastOutcome) String() string {
	return [...]string{"misfire", "fizzle", "landed", "crit", "unknown"}[min(o, Crit+1)]
}

// Judge returns the outcome of a natural roll.
func (c Cast) Judge(natural int) CastOutcome {
	switch {
	case natural == 1:
		return Misfire
	case natural == sides:
		return Crit
	case natural >= c.Need:
		return Landed
	}
	return Fizzle
}

// Odds returns the exact chance of each CastOutcome.
func (c Cast) Odds() [4]float64 {
	var odds [4]float64
	count(odds[:], c.Advantage, c.Judge)
	toChances(odds[:])
	return odds
}

// OutOfCombat returns the cast as made at leisure, with its DC lowered by 3.
func (c Cast) OutOfCombat() Cast {
	c.Need -= 3
	return c
}
