package tune

import (
	"context"
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
)

// screening is the number of trials after which a knob that has made no difference to a
// cell is taken to make none. In a round robin that spares most cells for most knobs.
const screening = 64

// stride is how many values a survey turns a knob by.
func (p *problem) stride(knob int) int { return max(len(p.knobs[knob].Values)/8, 1) }

// survey turns each knob down and up from a position, on the same dice.
func (p *problem) survey(ctx context.Context, seed uint64, centre position) (*model, error) {
	const fights, fewestTrials, mostTrials = 1 << 17, 256, 4096
	trials := int64(min(max(fights/(2*len(p.knobs)*len(p.cells)), fewestTrials), mostTrials))
	t := p.newTable(seed, trials, trials, stats.Alpha)
	positions := []position{centre}
	for k, value := range centre {
		last := len(p.knobs[k].Values) - 1
		positions = append(positions, centre.with(k, max(value-p.stride(k), 0)), centre.with(k, min(value+p.stride(k), last)))
	}
	field, err := t.seat(ctx, unseen(map[string]bool{}, positions)...)
	if err != nil {
		return nil, err
	}
	if err := t.playScreened(ctx, field[0], field[1:]); err != nil {
		return nil, err
	}
	m := &model{problem: p, centre: centre, slopes: make([][]slope, len(p.knobs))}
	for k := range p.knobs {
		turned := slices.DeleteFunc(slices.Clone(field), func(c *candidate) bool { return c.at[k] == centre[k] })
		m.slopes[k] = p.slopes(k, field[0], turned)
	}
	return m, nil
}

// playScreened plays one batch of each candidate in each cell, but borrows the centre's
// where the first trials went as they did for the centre.
func (t *table) playScreened(ctx context.Context, centre *candidate, others []*candidate) error {
	openings := make([][]stats.Sample, t.scenario.Len())
	screened := func(c *candidate) (jobs []runner.Job) {
		for _, cell := range t.cells {
			job := t.job(c, cell)
			finish, end := job.Look, job.To
			job.To, job.Most = min(job.From+screening, end), end
			job.Look = func(played *runner.Played) (int64, error) {
				if played.Tally.Trials() == t.looks[0].Trials {
					return finish(played)
				}
				opening := []stats.Sample{played.Tally.Sample("duration"), played.Tally.Sample("damage.a1"), played.Tally.Sample("damage.b1")}
				for _, metric := range t.metrics {
					opening = append(opening, sampleOf(played.Tally, metric))
				}
				if c == centre {
					openings[cell] = opening
				} else if slices.Equal(opening, openings[cell]) {
					c.batches[cell] = centre.batches[cell]
					return 0, nil
				}
				return end, nil
			}
			jobs = append(jobs, job)
		}
		return jobs
	}
	if err := t.run(ctx, screened(centre), 0); err != nil {
		return err
	}
	var jobs []runner.Job
	for _, c := range others {
		jobs = append(jobs, screened(c)...)
	}
	return t.run(ctx, jobs, 0.15)
}

// slopes returns what one step of a knob does to each goal that it moves. A side that was
// not played is taken to be like the other.
func (p *problem) slopes(knob int, centre *candidate, turned []*candidate) []slope {
	var slopes []slope
	for i := range p.goals {
		g, s := &p.goals[i], slope{goal: i}
		for n, c := range turned { // down, and then up
			rise := g.level(c.sample(g, 0).Mean) - g.level(centre.sample(g, 0).Mean)
			if s.above = rise / float64(c.at[knob]-centre.at[knob]); n == 0 {
				s.below = s.above
			}
		}
		if s.below != 0 || s.above != 0 {
			slopes = append(slopes, s)
		}
	}
	return slopes
}

// cushion keeps the level of a figure of 0, or of a share of 1, finite.
const cushion = 0.02

// level puts a figure on a scale on which the effects of knobs roughly add up: the
// logarithm of an amount, or of the odds of a share. It is 256·(x^(1/256) - 1), which is
// close to ln x and, unlike math.Log, the same on every platform.
func (g *goal) level(figure float64) float64 {
	x := figure/g.scale + cushion
	if g.share {
		x /= 1 - figure + cushion
	}
	for range 8 {
		x = math.Sqrt(x)
	}
	return float64(256 * (x - 1))
}

// figure is the inverse of level.
func (g *goal) figure(level float64) float64 {
	x := 1 + float64(min(max(level, -32), 32)/256)
	for range 8 {
		x = float64(x * x)
	}
	if g.share {
		return (float64(x*(1+cushion)) - cushion) / (1 + x)
	}
	return float64((x - cushion) * g.scale)
}
