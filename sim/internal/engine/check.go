package engine

import "github.com/balancelab/balancelab/sim/internal/expr"

// The four numbers of a d20 check are packed in the lanes of one word. A need is
// the least natural roll that succeeds.
const (
	castNeed = iota
	castAdvantage
	resistNeed
	resistAdvantage
	checkLanes
)

const (
	checkWidth = expr.PackedBits / checkLanes
	checkBias  = 1 << (checkWidth - 1) // added to each lane, to keep it from borrowing
)

type checkWord int64

func (w checkWord) lane(i int) int {
	return int(w>>(i*checkWidth)&(1<<checkWidth-1)) - checkBias
}

func (c *compiler) packCheck(lanes [checkLanes][]*expr.Expr) number {
	longest := 1
	for _, parts := range lanes {
		longest = max(longest, len(parts))
	}
	n := c.tables.Pack(checkWidth, int64((checkBias-1)/longest), lanes[:]...)
	for i := range lanes {
		n.Offset(checkBias << (i * checkWidth))
	}
	return n
}

// needed returns the need and the advantage of a's cast or resist.
func (f *fight) needed(a *aim, roll int) (need, advantage int) {
	if !f.plain {
		if word, ok := f.Try(&a.needs); ok {
			return checkWord(word).lane(roll), checkWord(word).lane(roll + 1)
		}
	}
	sum := func(parts []*expr.Expr) (total int) {
		for _, e := range parts {
			total += int(f.Eval(e))
		}
		return total
	}
	return sum(a.check.lanes[roll]), sum(a.check.lanes[roll+1])
}
