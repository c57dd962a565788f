package play

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// An enumerator is an [engine.Chance] that takes every way in turn. The caller plays the same
// stretch of a fight again and again, and each time gets the next combination.
type enumerator struct {
	fight  *engine.Fight
	path   []fork
	rooms  [][]way // for the ways that are worked out for one fork alone
	depth  int
	weight float64 // the chance of the combination so far

	// wander, if set, chooses the first way of each decision, from 0 to n−1, whatever its chance.
	wander func(n int) int

	distributions map[dice.Term][]way
	orders        [][]int32
	orderOdds     []way
}

// A way is one value of a decision.
type way struct {
	value  int
	chance float64
}

// A fork is one random decision on the path.
type fork struct {
	ways  []way // none has a chance of 0
	taken int
}

func newEnumerator(f *engine.Fight) *enumerator {
	e := &enumerator{fight: f, distributions: map[dice.Term][]way{}}
	f.Chance = e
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
		if f := &e.path[len(e.path)-1]; f.taken+1 < len(f.ways) {
			f.taken++
			return true
		}
	}
	return false
}

// isNew reports whether the next decision is yet to be opened.
func (e *enumerator) isNew() bool { return e.depth == len(e.path) }

// room returns some for the ways of the next decision.
func (e *enumerator) room() []way {
	for len(e.rooms) <= e.depth {
		e.rooms = append(e.rooms, make([]way, 0, 8))
	}
	return e.rooms[e.depth]
}

func (e *enumerator) open(ways []way) {
	if e.path = append(e.path, fork{ways: ways}); e.wander != nil {
		e.path[e.depth].taken = e.wander(len(ways))
	}
}

// take returns the present way of the next decision.
func (e *enumerator) take() int {
	f := &e.path[e.depth]
	e.depth++
	e.weight *= f.ways[f.taken].chance
	return f.ways[f.taken].value
}

// Roll takes one total of each class.
func (e *enumerator) Roll(_ *dice.Stream, t dice.Term, alike engine.Classifier) int {
	if e.isNew() {
		e.open(e.classes(e.distribution(t), alike))
	}
	return e.take()
}

func (e *enumerator) classes(ways []way, alike engine.Classifier) []way {
	if alike == nil {
		return ways
	}
	classes, merged := make([]int, 0, 8), e.room()
	for _, w := range ways {
		class := alike.Class(w.value)
		if i := slices.Index(classes, class); i >= 0 {
			merged[i].chance += w.chance
		} else {
			classes, merged = append(classes, class), append(merged, w)
		}
	}
	return merged
}

func (e *enumerator) distribution(t dice.Term) []way {
	if ways := e.distributions[t]; ways != nil {
		return ways
	}
	d, err := dice.DistributionOf([]dice.Term{t}, 0)
	if err != nil {
		e.fight.Fail(err)
		return []way{{chance: 1}}
	}
	e.distributions[t] = waysOf(d)
	return e.distributions[t]
}

func waysOf(d dice.Distribution) (ways []way) {
	for i, p := range d.P {
		if p > 0 {
			ways = append(ways, way{d.Min + i, p})
		}
	}
	return ways
}

func (e *enumerator) Face(s *dice.Stream, sides int) int {
	return e.Roll(s, dice.Term{Count: 1, Sides: sides}, nil)
}

func (e *enumerator) Happens(_ *dice.Stream, millionths int) bool {
	p := float64(millionths) / program.Sure
	if p <= 0 || p == 1 {
		return p == 1
	}
	if e.isNew() {
		e.open(append(e.room(), way{1, p}, way{0, 1 - p}))
	}
	return e.take() == 1
}

// maxOrdered is the most combatants whose fight orders are listed one by one.
const maxOrdered = 7

func (e *enumerator) Order(f *engine.Fight) []int32 {
	if e.orders == nil {
		var rollers []int32
		bonuses := make([]int, len(f.Bodies))
		for i, b := range f.Bodies {
			if b.Summoner < 0 {
				rollers, bonuses[i] = append(rollers, int32(i)), f.Initiative(b)
			}
		}
		if len(rollers) > maxOrdered {
			f.Fail(fmt.Errorf(`initiative among more than the limit of %d combatants has too many orders to solve exactly; set fight.order = "listed", or sample`, maxOrdered))
			return rollers
		}
		e.orders = permutations(rollers)
		for i, order := range e.orders {
			if chance := chanceOfOrder(order, bonuses); chance > 0 {
				e.orderOdds = append(e.orderOdds, way{i, chance})
			}
		}
	}
	if e.isNew() {
		e.open(e.orderOdds)
	}
	return e.orders[e.take()]
}

func permutations(of []int32) [][]int32 {
	all := [][]int32{{}}
	for i, next := range of {
		var longer [][]int32
		for _, p := range all {
			for at := range i + 1 {
				longer = append(longer, slices.Insert(slices.Clone(p), at, next))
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
