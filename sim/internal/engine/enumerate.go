package engine

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
)

// An enumerator is a chance that takes every way in turn. The caller plays the same
// stretch of a fight again and again, and each time gets the next combination.
type enumerator struct {
	fight  *fight
	path   []fork
	depth  int
	weight float64 // the chance of the combination so far
	// wander, if set, chooses the first way of each decision, whatever its chance.
	wander func(ways int) int

	distributions map[dice.Term]dice.Distribution
	orders        [][]int32
	orderOdds     []float64
}

// A fork is one random decision on the path.
type fork struct {
	odds  []float64
	small [4]float64 // room for the odds of a check
	first int        // the value of odds[0]
	taken int
}

func newEnumerator(f *fight) *enumerator {
	e := &enumerator{fight: f, distributions: map[dice.Term]dice.Distribution{}}
	f.chance = e
	return e
}

// each calls play once for every combination of the decisions that play makes,
// for as long as it returns true. Within play, weight ends as the combination's chance.
func (e *enumerator) each(play func() bool) {
	e.path = e.path[:0]
	for more := true; more; more = e.next() {
		e.depth, e.weight = 0, 1
		if !play() {
			return
		}
	}
}

func (e *enumerator) next() bool {
	for ; len(e.path) > 0; e.path = e.path[:len(e.path)-1] {
		if e.path[len(e.path)-1].advance() {
			return true
		}
	}
	return false
}

// advance moves to the next way that can happen.
func (f *fork) advance() bool {
	for f.taken++; f.taken < len(f.chances()); f.taken++ {
		if f.chances()[f.taken] > 0 {
			return true
		}
	}
	return false
}

func (f *fork) chances() []float64 {
	if f.odds != nil {
		return f.odds
	}
	return f.small[:]
}

// unexplored reports whether the next decision is new, and so must be opened.
func (e *enumerator) unexplored() bool { return e.depth == len(e.path) }

func (e *enumerator) open(f fork) {
	e.path = append(e.path, f)
	opened := &e.path[len(e.path)-1]
	if opened.taken = -1; e.wander != nil {
		opened.taken += e.wander(len(opened.chances()))
	}
	if !opened.advance() {
		opened.taken = -1
		opened.advance()
	}
}

func (e *enumerator) take() int {
	f := &e.path[e.depth]
	e.depth++
	e.weight *= f.chances()[f.taken]
	return f.first + f.taken
}

func (e *enumerator) cast(_ *dice.Stream, c d20.Cast) d20.CastOutcome {
	if e.unexplored() {
		e.open(fork{small: c.Odds()})
	}
	return d20.CastOutcome(e.take())
}

func (e *enumerator) resist(_ *dice.Stream, r d20.Resist) d20.ResistOutcome {
	if e.unexplored() {
		odds := r.Odds()
		e.open(fork{small: [4]float64{odds[0], odds[1], odds[2]}})
	}
	return d20.ResistOutcome(e.take())
}

func (e *enumerator) sum(_ *dice.Stream, t dice.Term) int {
	if e.unexplored() {
		d, ok := e.distributions[t]
		if !ok {
			var err error
			if d, err = dice.DistributionOf([]dice.Term{t}, 0); err != nil {
				e.fight.Fail(err)
				d.P = []float64{1}
			}
			e.distributions[t] = d
		}
		e.open(fork{odds: d.P, first: d.Min})
	}
	return e.take()
}

func (e *enumerator) pick(_ *dice.Stream, n int) int {
	return e.sum(nil, dice.Term{Count: 1, Sides: n}) - 1
}

func (e *enumerator) happens(_ *dice.Stream, millionths int) bool {
	if e.unexplored() {
		p := float64(millionths) / million
		e.open(fork{small: [4]float64{p, 1 - p}})
	}
	return e.take() == 0
}

// maxOrdered is the most combatants whose fight orders are listed one by one.
const maxOrdered = 7

func (e *enumerator) order(f *fight) {
	if len(f.bodies) > maxOrdered {
		f.Fail(fmt.Errorf(`initiative among more than the limit of %d combatants has too many orders to solve exactly; set fight.order = "listed", or sample`, maxOrdered))
		return
	}
	if e.orders == nil {
		bonuses := make([]int, len(f.bodies))
		for i, b := range f.bodies {
			bonuses[i] = f.initiativeOf(b)
		}
		e.orders = permutations(len(bonuses))
		for _, order := range e.orders {
			e.orderOdds = append(e.orderOdds, chanceOfOrder(order, bonuses))
		}
	}
	if e.unexplored() {
		e.open(fork{odds: e.orderOdds})
	}
	copy(f.Slots[f.order:], e.orders[e.take()])
}

func permutations(n int) [][]int32 {
	all := [][]int32{{}}
	for i := range n {
		var longer [][]int32
		for _, p := range all {
			for at := range i + 1 {
				longer = append(longer, slices.Insert(slices.Clone(p), at, int32(i)))
			}
		}
		all = longer
	}
	return all
}

// chanceOfOrder sweeps the possible totals from the highest down. At each, the next
// k of the order may all have rolled it, and then fall in that order one time in k!.
func chanceOfOrder(order []int32, bonuses []int) float64 {
	var totals []int
	for _, bonus := range bonuses {
		for natural := 1; natural <= 20; natural++ {
			totals = append(totals, bonus+natural)
		}
	}
	slices.Sort(totals)
	placed := make([]float64, len(order)+1) // the chance that the first i have higher totals
	placed[0] = 1
	for _, total := range slices.Backward(slices.Compact(totals)) {
		for i := len(order) - 1; i >= 0; i-- {
			p := placed[i]
			for k := 1; i+k <= len(order); k++ {
				if natural := total - bonuses[order[i+k-1]]; natural < 1 || natural > 20 {
					break
				}
				p /= float64(20 * k)
				placed[i+k] += p
			}
		}
	}
	return placed[len(order)]
}
