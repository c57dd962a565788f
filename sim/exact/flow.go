package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tally"
)

// Fights that are still going on when their chance falls below negligible are dropped.
// No sample is above [tally.MaxSample], which bounds what that does to a mean.
const (
	negligible = 1e-24
	dust       = negligible * 1e-4 // a single state that is less likely is dropped at once
)

// A wave is the chance of being in each of some states at one moment.
type wave struct {
	at     int32
	joined bool // no node stands in it twice
	parts  []share
	chance float64
}

type share struct {
	node   int32
	chance float64
}

// A flow pushes probability through a graph.
type flow struct {
	*graph
	waves   []*wave // the latest first
	pool    pool
	dropped float64   // the chance of all the dust, and at the end of the fights that go on
	visits  []float64 // by node: how often its step is expected to be played
	means   []float64 // by metric; until the end, only from fights that timed out
	endings []tally.Weighted
}

// A pool joins the shares of equal nodes.
type pool struct {
	chances []float64 // by node
	nodes   []int32   // those whose chance is not 0
}

// add takes a chance along some edges. It is the innermost loop, and stays in registers as long as it is apart and calls nothing.
//
//go:noinline
func (p *pool) add(chance float64, edges []edge) {
	chances := p.chances
	for _, e := range edges {
		sum := &chances[e.to]
		if math.Float64bits(*sum) == 0 {
			p.nodes = p.nodes[:len(p.nodes)+1]
			p.nodes[len(p.nodes)-1] = e.to
		}
		*sum += float64(chance * e.chance)
	}
}

func (p *pool) drainInto(w *wave) {
	parts, total := w.parts, w.chance
	for _, node := range p.nodes {
		if chance := p.chances[node]; chance > 0 {
			parts, total = append(parts, share{node, chance}), total+chance
		}
		p.chances[node] = 0
	}
	p.nodes, w.joined, w.parts, w.chance = p.nodes[:0], len(w.parts) == 0, parts, total
}

func (w *wave) add(node int32, chance float64) {
	w.parts, w.chance, w.joined = append(w.parts, share{node, chance}), w.chance+chance, false
}

// run plays a flow to its end. Its means have room for at least so many samples.
func run(s stepper, samples, maxStates int, interrupted func() error) (*flow, error) {
	f := &flow{graph: newGraph(s, maxStates, interrupted), means: make([]float64, samples)}
	f.grow()
	f.waveAt(0).add(0, 1)
	for len(f.waves) > 0 && f.remaining() >= negligible {
		if err := cmp.Or(interrupted(), f.push()); err != nil {
			return nil, err
		}
	}
	f.means = padded(f.means, len(f.sums))
	for id, n := range f.nodes {
		for _, g := range n.gains {
			f.means[g.metric] += float64(f.visits[id] * g.mean)
		}
	}
	f.dropped += f.remaining()
	return f, nil
}

// grow makes room for the nodes that the graph has gained.
func (f *flow) grow() {
	more := len(f.nodes) - len(f.visits)
	f.pool.chances = append(f.pool.chances, make([]float64, more)...)
	f.visits = append(f.visits, make([]float64, more)...)
}

func (f *flow) remaining() (chance float64) {
	for _, w := range f.waves {
		chance += w.chance
	}
	return chance
}

func (f *flow) waveAt(at int32) *wave {
	i, found := slices.BinarySearchFunc(f.waves, at, func(w *wave, at int32) int { return cmp.Compare(at, w.at) })
	if !found {
		f.waves = slices.Insert(f.waves, i, &wave{at: at})
	}
	return f.waves[i]
}

// pop takes the earliest wave, with each node once.
func (f *flow) pop() *wave {
	w := f.waves[len(f.waves)-1]
	f.waves = f.waves[:len(f.waves)-1]
	if !w.joined {
		f.pool.nodes = slices.Grow(f.pool.nodes, len(w.parts))
		for _, part := range w.parts {
			f.pool.add(part.chance, []edge{{to: part.node, chance: 1}})
		}
		w.parts, w.chance = w.parts[:0], 0
		f.pool.drainInto(w)
	}
	return w
}

// push takes the earliest wave one step on. What takes as long as its first edge does,
// which in rounds is everything, is joined at once.
func (f *flow) push() error {
	w := f.pop()
	if w.at >= f.stepper.Horizon() {
		f.timeOut(w)
		return nil
	}
	usual, ended := int32(-1), 0.0
	for _, part := range w.parts {
		if part.chance < dust {
			f.dropped += part.chance
			continue
		}
		if !f.nodes[part.node].expanded {
			if err := f.expand(part.node); err != nil {
				return err
			}
			f.grow()
		}
		n := &f.nodes[part.node]
		f.visits[part.node] += part.chance
		ended += float64(part.chance * n.ending)
		if usual < 0 && len(n.edges) > 0 {
			usual = n.edges[0].elapsed
		}
		if f.pool.nodes = slices.Grow(f.pool.nodes, len(n.edges)); n.elapsed == usual {
			f.pool.add(part.chance, n.edges)
			continue
		}
		for i, e := range n.edges {
			if e.elapsed == usual {
				f.pool.add(part.chance, n.edges[i:i+1])
			} else {
				f.waveAt(w.at+e.elapsed).add(e.to, float64(part.chance*e.chance))
			}
		}
	}
	if usual >= 0 {
		next := f.waveAt(w.at + usual)
		if next.parts == nil {
			next.parts = w.parts[:0]
		}
		f.pool.drainInto(next)
	}
	f.end(w.at, ended)
	return nil
}

func (f *flow) timeOut(w *wave) {
	horizon := f.stepper.Horizon()
	for _, part := range w.parts {
		samples := f.stepper.TimeOut(f.nodes[part.node].state, w.at-horizon)
		f.means = padded(f.means, len(samples))
		for metric, sample := range samples {
			f.means[metric] += float64(part.chance * float64(sample))
		}
	}
	f.end(horizon, w.chance)
}

// end books the chance that the fight ends at a moment. Moments come in order.
func (f *flow) end(at int32, chance float64) {
	duration := f.stepper.DurationAt(at)
	f.means[play.Duration] += float64(chance * float64(duration))
	if last := len(f.endings) - 1; last >= 0 && f.endings[last].Sample == duration {
		f.endings[last].Weight += chance
	} else if chance > 0 {
		f.endings = append(f.endings, tally.Weighted{Sample: duration, Weight: chance})
	}
}
