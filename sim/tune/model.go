package tune

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A model predicts the goals near a surveyed position, by adding up what each knob did alone.
type model struct {
	*problem
	centre position
	slopes [][]slope // by knob
	reach  [][]int   // by knob, the cells that it may matter in
}

// apart marks the cells in which two positions may play differently.
func (m *model) apart(a, b position) []bool {
	cells := make([]bool, m.scenario.Len())
	for k := range a {
		for _, cell := range m.reach[k] {
			cells[cell] = cells[cell] || a[k] != b[k]
		}
	}
	return cells
}

// A slope is how one step up of a knob changes the level of a goal, below the centre and above it.
type slope struct {
	goal         int
	below, above float64
}

func (s slope) rise(steps int) float64 {
	if steps < 0 {
		return float64(s.below * float64(steps))
	}
	return float64(s.above * float64(steps))
}

// A forecast is a position and the figures that a model expects there.
type forecast struct {
	*model
	origin, at position
	levels     []float64 // by goal
	squares    float64   // the sum of the squared misses
	travelled  float64   // the distance of at
	price      float64   // of distance
}

// A move gives a knob the value with an index.
type move struct{ knob, value int }

// from returns a forecast that starts at what a candidate was seen to do.
func (m *model) from(c *candidate) *forecast {
	f := &forecast{model: m, origin: c.at, at: slices.Clone(c.at), travelled: c.distance, price: m.priceOfDistance()}
	for i := range m.goals {
		f.levels = append(f.levels, m.goals[i].level(c.figures[i].Value))
		f.squares += f.square(i, f.levels[i])
	}
	return f
}

func (f *forecast) square(goal int, level float64) float64 {
	g := &f.goals[goal]
	miss := g.miss(g.figure(level), g.margin)
	return float64(miss * miss)
}

// try returns the score after a move, as [explorer.score] would. It makes the move if keep is set.
func (f *forecast) try(m move, keep bool) float64 {
	was, centre, distances := f.at[m.knob], f.centre[m.knob], f.knobs[m.knob].Distances
	squares, travelled := f.squares, f.travelled+distances[m.value]-distances[was]
	for _, s := range f.slopes[m.knob] {
		level := f.levels[s.goal] + s.rise(m.value-centre) - s.rise(was-centre)
		squares += f.square(s.goal, level) - f.square(s.goal, f.levels[s.goal])
		if keep {
			f.levels[s.goal] = level
		}
	}
	if keep {
		f.at[m.knob], f.squares, f.travelled = m.value, squares, travelled
	}
	return math.Sqrt(max(squares, 0)) + float64(f.price*travelled)
}

// moves returns the turns of one knob that are worth a thought: a few steps either way,
// no further from the origin than the model is trusted, or back to the current rules.
func (f *forecast) moves() []move {
	const trustedStrides = 3
	var moves []move
	for k, value := range f.at {
		stride, knob := f.stride(k), f.knobs[k]
		values := []int{knob.Nearest()}
		for _, steps := range []int{1, 2, stride / 2, stride} {
			values = append(values, value-steps, value+steps)
		}
		slices.Sort(values)
		for _, v := range slices.Compact(values) {
			trusted := max(v-f.origin[k], f.origin[k]-v) <= trustedStrides*stride && len(f.slopes[k]) > 0
			if v != value && v >= 0 && v < len(knob.Values) && (trusted || v == knob.Nearest()) {
				moves = append(moves, move{k, v})
			}
		}
	}
	return moves
}

// A step is one move or two, and the score after it.
type step struct {
	moves []move
	score float64
}

func byScore(a, b step) int { return cmp.Compare(a.score, b.score) }

// singles returns every move as a step, the best first.
func (f *forecast) singles() []step {
	var steps []step
	for _, m := range f.moves() {
		steps = append(steps, step{[]move{m}, f.try(m, false)})
	}
	slices.SortStableFunc(steps, byScore)
	return steps
}

// pairs returns the more promising moves, each with the move of another knob that goes
// best with it, the best first. They find what coarse knobs can only do together.
func (f *forecast) pairs() []step {
	const mostFirstMoves = 128
	var steps []step
	singles := f.singles()
	for _, single := range singles[:min(len(singles), mostFirstMoves)] {
		first, after := single.moves[0], *f
		after.at, after.levels = slices.Clone(f.at), slices.Clone(f.levels)
		after.try(first, true)
		best := step{score: math.Inf(1)}
		for _, other := range singles {
			if second := other.moves[0]; second.knob != first.knob {
				if score := after.try(second, false); score < best.score {
					best = step{[]move{first, second}, score}
				}
			}
		}
		if best.moves != nil {
			steps = append(steps, best)
		}
	}
	slices.SortStableFunc(steps, byScore)
	return steps
}

// descend takes the best step for as long as one helps, and returns the positions on the way.
func (f *forecast) descend(ctx context.Context) []position {
	const leastGain = 1e-7 // above the residue of summing squares
	var route []position
	score := f.try(move{0, f.at[0]}, false)
	for ctx.Err() == nil {
		steps := f.singles()
		if len(steps) > 0 && steps[0].score > score-leastGain {
			steps = f.pairs()
		}
		if len(steps) == 0 || steps[0].score > score-leastGain {
			break
		}
		for _, m := range steps[0].moves {
			f.try(m, true)
		}
		route, score = append(route, slices.Clone(f.at)), steps[0].score
	}
	return route
}

// neighbours returns the n most promising positions that are one step away.
func (f *forecast) neighbours(n int) []position {
	steps := append(f.singles(), f.pairs()...)
	slices.SortStableFunc(steps, byScore)
	var positions []position
	for _, s := range steps {
		at := f.at
		for _, m := range s.moves {
			at = at.with(m.knob, m.value)
		}
		positions = append(positions, at)
	}
	positions = unseen(map[string]bool{}, positions)
	return positions[:min(n, len(positions))]
}
