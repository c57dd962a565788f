package exact

import (
	"cmp"
	"context"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// Fights that are still going on when their chance falls below negligible are dropped.
// No sample is above largestSample, which bounds what that does to a mean.
const (
	negligible    = 1e-24
	largestSample = 1 << 47
)

// A wave is the chance of being in each of some states at one moment.
type wave struct {
	at     int32
	serial int32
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
	serial  int32
	places  []place   // by node
	visits  []float64 // by node: how often its step is expected to be played
	means   []float64 // by metric, from fights that timed out
	endings []tally.Weighted
}

// A place says where a node's share was put last, so that the next can join it.
type place struct{ wave, index int32 }

func solve(ctx context.Context, plan *engine.Plan, maxStates int) (result.Metrics, *result.Durations, error) {
	g, err := newGraph(plan, maxStates)
	if err != nil {
		return nil, nil, err
	}
	f := &flow{graph: g, places: make([]place, 1), visits: make([]float64, 1), means: make([]float64, len(plan.Metrics()))}
	f.add(f.waveAt(0), 0, 1)
	for len(f.waves) > 0 && f.remaining() >= negligible {
		if err := cmp.Or(ctx.Err(), f.push(ctx)); err != nil {
			return nil, nil, err
		}
	}
	return f.metrics(plan.Metrics()), tally.Describe(f.endings, plan.Metrics()[engine.Duration].Scale), nil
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
		f.waves = slices.Insert(f.waves, i, f.newWave(at))
	}
	return f.waves[i]
}

func (f *flow) newWave(at int32) *wave {
	f.serial++
	return &wave{at: at, serial: f.serial}
}

func (f *flow) add(w *wave, node int32, chance float64) {
	w.chance += chance
	if p := f.places[node]; p.wave == w.serial {
		w.parts[p.index].chance += chance
		return
	}
	f.places[node] = place{w.serial, int32(len(w.parts))}
	w.parts = append(w.parts, share{node, chance})
}

// push takes the earliest wave one step on.
func (f *flow) push(ctx context.Context) error {
	last := len(f.waves) - 1
	// A node that was fed into other waves in between may stand in this one twice.
	w := f.newWave(f.waves[last].at)
	w.parts = f.waves[last].parts[:0]
	for _, part := range f.waves[last].parts {
		f.add(w, part.node, part.chance)
	}
	f.waves = f.waves[:last]
	if w.at >= f.stepper.Horizon() {
		f.timeOut(w)
		return nil
	}
	var next *wave
	var ended float64
	for _, part := range w.parts {
		if !f.nodes[part.node].expanded {
			if err := f.expand(ctx, part.node); err != nil {
				return err
			}
			f.places = append(f.places, make([]place, len(f.nodes)-len(f.places))...)
			f.visits = append(f.visits, make([]float64, len(f.nodes)-len(f.visits))...)
		}
		n := &f.nodes[part.node]
		f.visits[part.node] += part.chance
		ended += float64(part.chance * n.ending)
		for _, e := range n.edges {
			if next == nil || next.at != w.at+e.elapsed {
				next = f.waveAt(w.at + e.elapsed)
			}
			f.add(next, e.to, float64(part.chance*e.chance))
		}
	}
	f.end(w.at, ended)
	return nil
}

func (f *flow) timeOut(w *wave) {
	horizon := f.stepper.Horizon()
	for _, part := range w.parts {
		for metric, sample := range f.stepper.TimeOut(f.unpack(part.node), w.at-horizon) {
			f.means[metric] += float64(part.chance * float64(sample))
		}
	}
	f.end(horizon, w.chance)
}

// end books the chance that the fight ends at a moment. Moments come in order.
func (f *flow) end(at int32, chance float64) {
	duration := f.stepper.DurationAt(at)
	f.means[engine.Duration] += float64(chance * float64(duration))
	if last := len(f.endings) - 1; last >= 0 && f.endings[last].Duration == duration {
		f.endings[last].Weight += chance
	} else if chance > 0 {
		f.endings = append(f.endings, tally.Weighted{Duration: duration, Weight: chance})
	}
}

func (f *flow) metrics(described []engine.Metric) (metrics result.Metrics) {
	for id, n := range f.nodes {
		for _, g := range n.gains {
			f.means[g.metric] += float64(f.visits[id] * g.mean)
		}
	}
	dropped := f.remaining()
	for i, m := range described {
		if m.Paced {
			continue
		}
		value, doubt := max(f.means[i], 0)/float64(m.Scale), dropped*largestSample/float64(m.Scale)
		if m.Share {
			value, doubt = min(value, 1), dropped
		}
		e := result.Estimate{Value: value, Low: max(value-doubt, 0), High: value + doubt}
		metrics = append(metrics, result.Metric{Name: m.Name, Estimate: e.Rounded(result.Exact)})
	}
	return metrics
}
