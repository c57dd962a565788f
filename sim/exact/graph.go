package exact

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/play"
)

// branchesPerState bounds the work of a cell, with its limit on states: a fight with
// few states can still have too many ways of getting from one to another.
const branchesPerState = 100

const recentBits = 10

// A stepper is an [play.Stepper], or a [tracker] around one.
type stepper interface {
	StateLen() int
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
	byState   map[string]int32
	maxStates int
	branches  int64
	scouted   bool
	// interrupted returns an error once the solution is no longer wanted.
	interrupted func() error

	recentStates play.State // end to end, by hash
	recentNodes  [1 << recentBits]int32

	// Scratch space for one expansion.
	key   []byte
	state play.State
	sums  []float64
	edges []edge
	gains []gain
}

type node struct {
	state    string // packed
	expanded bool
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
	return &graph{
		stepper: stepper, nodes: make([]node, 1), byState: map[string]int32{}, maxStates: maxStates, interrupted: interrupted,
		recentStates: make(play.State, stepper.StateLen()<<recentBits),
		state:        make(play.State, stepper.StateLen()),
	}
}

// expand plays every way on from a node.
func (g *graph) expand(id int32) error {
	if !g.scouted && g.branches > int64(g.maxStates/2) {
		g.scouted = true
		if err := g.scout(); err != nil {
			return err
		}
	}
	var from play.State
	if id > 0 {
		from = g.unpack(id)
	}
	g.edges, g.gains = g.edges[:0], g.gains[:0]
	clear(g.sums)
	var ending float64
	var stop error
	err := g.stepper.Step(from, func(b *play.Branch) bool {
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
	return stop
}

func padded(sums []float64, n int) []float64 {
	if n > len(sums) {
		return append(sums, make([]float64, n-len(sums))...)
	}
	return sums
}

// addSamples skips four at a time, as one step changes few of the metrics.
func addSamples(sums []float64, samples []int64, chance float64) {
	for ; len(samples) >= 4 && len(sums) >= 4; sums, samples = sums[4:], samples[4:] {
		if samples[0]|samples[1]|samples[2]|samples[3] != 0 {
			sums[0] += float64(chance * float64(samples[0]))
			sums[1] += float64(chance * float64(samples[1]))
			sums[2] += float64(chance * float64(samples[2]))
			sums[3] += float64(chance * float64(samples[3]))
		}
	}
	for i, sample := range samples {
		sums[i] += float64(chance * float64(sample))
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

// intern returns a state's node. Most branches lead where a recent one did, and are spared the map.
func (g *graph) intern(state play.State) int32 {
	i := int(hash(state) >> (64 - recentBits))
	recent := g.recentStates[i*len(state):][:len(state)]
	if g.recentNodes[i] == 0 || !slices.Equal(recent, state) {
		copy(recent, state)
		g.recentNodes[i] = g.lookUp(state)
	}
	return g.recentNodes[i]
}

func (g *graph) lookUp(state play.State) int32 {
	key := g.key[:0]
	for _, v := range state {
		key = binary.AppendUvarint(key, uint64(fold(v)))
	}
	g.key = key
	id, known := g.byState[string(key)]
	if !known {
		id = int32(len(g.nodes))
		g.nodes = append(g.nodes, node{state: string(key)})
		g.byState[g.nodes[id].state] = id
	}
	return id
}

func (g *graph) unpack(id int32) play.State {
	g.key = append(g.key[:0], g.nodes[id].state...)
	rest := g.key
	for i := range g.state {
		v, size := binary.Uvarint(rest)
		g.state[i], rest = unfold(uint32(v)), rest[size:]
	}
	return g.state
}

// fold maps the commonest values, small ones and the largest int32, which is an idle
// timer, to small numbers, so that most pack into one byte.
func fold(v int32) uint32 { return uint32(v+1)<<1 | uint32(v+1)>>31 }

func unfold(u uint32) int32 { return int32(u>>1|u<<31) - 1 }
