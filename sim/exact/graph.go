package exact

import (
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/play"
)

// branchesPerState bounds the work of a cell, with its limit on states: a fight with
// few states can still have too many ways of getting from one to another.
const branchesPerState = 100

// A stepper is an [play.Stepper], or a [tracker] around one.
type stepper interface {
	Horizon() int32
	DurationAt(t int32) int64
	Step(from play.State, visit func(*play.Branch) bool) error
	Wander(from play.State, choose func(ways int) int) (*play.Branch, error)
	TimeOut(state play.State, overshoot int32) []int64
}

// A graph holds the states that a fight has been seen to reach. Node 0 is before it begins.
type graph struct {
	stepper   stepper
	nodes     []node
	byState   map[play.State]int32
	maxStates int
	branches  int64
	scouted   bool
	// interrupted returns an error once the solution is no longer wanted.
	interrupted func() error

	// Scratch space for one expansion.
	sums  []float64
	edges []edge
	gains []gain
}

type node struct {
	state    play.State
	expanded bool
	elapsed  int32 // that all of its edges take, or -1
	edges    []edge
	gains    []gain  // what its step is expected to add to the metrics
	ending   float64 // the chance that its step ends the fight
	edgeAt   int32   // where the node being expanded may have its edge to this one
}

type edge struct {
	to, elapsed int32
	chance      float64
}

type gain struct {
	metric int
	mean   float64
}

func newGraph(stepper stepper, maxStates int, interrupted func() error) *graph {
	return &graph{stepper: stepper, nodes: make([]node, 1), byState: map[play.State]int32{}, maxStates: maxStates, interrupted: interrupted}
}

// expand plays every way on from a node.
func (g *graph) expand(id int32) error {
	if !g.scouted && g.branches > int64(g.maxStates/2) {
		g.scouted = true
		if err := g.scout(); err != nil {
			return err
		}
	}
	g.edges, g.gains = g.edges[:0], g.gains[:0]
	clear(g.sums)
	var ending float64
	var stop error
	err := g.stepper.Step(g.nodes[id].state, func(b *play.Branch) bool {
		g.sums = padded(g.sums, len(b.Samples))
		addSamples(g.sums, b.Samples, b.Chance)
		if b.Next == nil {
			ending += b.Chance
		} else {
			g.link(edge{g.intern(b.Next), b.Elapsed, b.Chance})
		}
		if g.branches++; g.branches%1024 == 0 || len(g.nodes) > g.maxStates {
			stop = g.mustStop()
		}
		return stop == nil
	})
	if err != nil {
		return err
	}
	for metric, mean := range g.sums {
		if mean != 0 {
			g.gains = append(g.gains, gain{metric, mean})
		}
	}
	n := &g.nodes[id]
	n.expanded, n.ending, n.edges, n.gains = true, ending, append([]edge(nil), g.edges...), append([]gain(nil), g.gains...)
	if n.elapsed = -1; len(n.edges) > 0 && !slices.ContainsFunc(n.edges, func(e edge) bool { return e.elapsed != n.edges[0].elapsed }) {
		n.elapsed = n.edges[0].elapsed
	}
	return stop
}

func padded(sums []float64, n int) []float64 {
	if n > len(sums) {
		return append(sums, make([]float64, n-len(sums))...)
	}
	return sums
}

// addSamples tests four at a time, as one step changes few of the metrics.
func addSamples(sums []float64, samples []int64, chance float64) {
	sums = sums[:len(samples)]
	add := func(i int) {
		if samples[i] != 0 {
			sums[i] += float64(chance * float64(samples[i]))
		}
	}
	i := len(samples) - 1
	for ; i >= 3; i -= 4 {
		add(i)
		add(i - 1)
		add(i - 2)
		add(i - 3)
	}
	for ; i >= 0; i-- {
		add(i)
	}
}

var errTooLarge = errors.New("sample it instead (leave out --exact, or use --precision), or raise --max-states")

func (g *graph) tooManyStates() error {
	return fmt.Errorf("the fight has more than the limit of %d states to solve exactly; %w", g.maxStates, errTooLarge)
}

func (g *graph) mustStop() error {
	switch {
	case len(g.nodes) > g.maxStates:
		return g.tooManyStates()
	case g.branches/branchesPerState > int64(g.maxStates):
		return fmt.Errorf("the fight's dice can fall in more than the limit of %d ways for each of %d states; %w", branchesPerState, g.maxStates, errTooLarge)
	}
	return g.interrupted()
}

// link adds e to the node being expanded, joining it to an equal edge if it finds one.
func (g *graph) link(e edge) {
	at := &g.nodes[e.to].edgeAt
	if int(*at) < len(g.edges) && g.edges[*at].to == e.to && g.edges[*at].elapsed == e.elapsed {
		g.edges[*at].chance += e.chance
		return
	}
	*at, g.edges = int32(len(g.edges)), append(g.edges, e)
}

// intern returns a state's node.
func (g *graph) intern(state []byte) int32 {
	id, known := g.byState[play.State(state)]
	if !known {
		id = int32(len(g.nodes))
		g.nodes = append(g.nodes, node{state: play.State(state)})
		g.byState[g.nodes[id].state] = id
	}
	return id
}
