package d20

// A Resist is the roll with which a target opposes a cast that has landed.
// A natural 1 or 20 means nothing special here.
type Resist struct {
	Need      int // the least natural roll that resists: the DC less all bonuses
	Margin    int // how far short of Need a roll may fall and still be Partial
	Advantage int // advantages less disadvantages; only the sign counts
}

// A ResistOutcome is how much of a cast gets through.
type ResistOutcome uint8

// The outcomes of a resist, from the target's best to its worst.
const (
	Resisted ResistOutcome = iota // the DC or more
	Partial                       // short by the margin or less
	Full                          // short by more
)

// String returns "resisted", "partial" or "full", and "unknown" for any other value.
func (o ResistOutcome) String() string {
	return [...]string{"resisted", "partial", "full", "unknown"}[min(o, Full+1)]
}

// Judge returns the outcome of a natural roll.
func (r Resist) Judge(natural int) ResistOutcome {
	// A sum of tests compiles without branches, which dice would defeat.
	short := r.Need - natural
	return oneIf(short > 0) + oneIf(short > max(r.Margin, 0))
}

func oneIf(test bool) ResistOutcome {
	if test {
		return 1
	}
	return 0
}

// Odds returns the exact chance of each ResistOutcome.
func (r Resist) Odds() [3]float64 {
	var odds [3]float64
	count(odds[:], r.Advantage, r.Judge)
	toChances(odds[:])
	return odds
}
