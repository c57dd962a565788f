package tune

import (
	"context"
	"math"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/knobs"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
)

// screening is the number of trials after which a knob that has made no difference to a
// cell is taken to make none.
const screening = 64

// stride is how many values a survey turns a knob by.
func (p *problem) stride(knob int) int { return max(len(p.knobs[knob].Values)/8, 1) }

// survey turns each knob up from a position, on the same dice, and down too if that is cheap.
func (p *problem) survey(ctx context.Context, seed uint64, centre position) (*model, error) {
	const fights, fewestTrials, mostTrials = 1 << 17, 256, 4096
	trials := int64(min(max(fights/(2*len(p.knobs)*len(p.cells)), fewestTrials), mostTrials))
	t := p.newTable(seed, trials, trials, stats.Alpha)
	positions, bothWays := []position{centre}, trials > fewestTrials
	for k, value := range centre {
		last := len(p.knobs[k].Values) - 1
		if bothWays || value == last {
			positions = append(positions, centre.with(k, max(value-p.stride(k), 0)))
		}
		positions = append(positions, centre.with(k, min(value+p.stride(k), last)))
	}
	field, err := t.seat(ctx, unseen(map[string]bool{}, positions)...)
	if err != nil {
		return nil, err
	}
	m := &model{problem: p, centre: centre, slopes: make([][]slope, len(p.knobs))}
	if m.reach, err = t.playScreened(ctx, field[0], field[1:]); err != nil {
		return nil, err
	}
	for k := range p.knobs {
		turned := slices.DeleteFunc(slices.Clone(field), func(c *candidate) bool { return c.at[k] == centre[k] })
		m.slopes[k] = p.slopes(k, field[0], turned)
	}
	return m, nil
}

// A glimpse is what the centre's first trials in a cell showed, and who took part.
type glimpse struct {
	opening []stats.Sample
	cast    knobs.Cast
}

// playScreened plays one batch of each candidate in the cells that its knob may reach,
// and borrows the centre's for the others. Compiling a cell costs as much as hundreds of
// trials, so a knob of a class or an action is tried only where that takes part. It
// returns those cells, by knob.
func (t *table) playScreened(ctx context.Context, centre *candidate, others []*candidate) (reach [][]int, err error) {
	glimpses := make([]glimpse, t.scenario.Len())
	var jobs []runner.Job
	for _, cell := range t.cells {
		jobs = append(jobs, t.screenedJob(centre, cell, func(opening []stats.Sample, plan *play.Plan) (bool, error) {
			glimpses[cell] = glimpse{opening, knobs.Cast{}}
			return true, glimpses[cell].cast.Add(centre.scenario, cell, plan)
		}))
	}
	if err := t.run(ctx, jobs, 0.01); err != nil {
		return nil, err
	}
	for _, k := range t.knobs {
		cells := slices.DeleteFunc(slices.Clone(t.cells), func(cell int) bool { return !glimpses[cell].cast.Owns(k.Path) })
		if len(cells) == 0 {
			cells = t.cells
		}
		reach = append(reach, cells)
	}
	jobs = nil
	for _, c := range others {
		knob := 0
		for c.at[knob] == centre.at[knob] {
			knob++
		}
		for _, cell := range reach[knob] {
			jobs = append(jobs, t.screenedJob(c, cell, func(opening []stats.Sample, _ *play.Plan) (bool, error) {
				return !slices.Equal(opening, glimpses[cell].opening), nil
			}))
		}
	}
	err = t.run(ctx, jobs, 0.2)
	for _, c := range others {
		for _, cell := range t.cells {
			if c.batches[cell] == nil {
				c.batches[cell] = centre.batches[cell]
			}
		}
	}
	return reach, err
}

// screenedJob is a job that gives up after its opening trials, unless goOn says otherwise.
func (t *table) screenedJob(c *candidate, cell int, goOn func(opening []stats.Sample, plan *play.Plan) (bool, error)) runner.Job {
	job := t.job(c, cell)
	finish, end, screened := job.Look, job.To, false
	job.To, job.Most = min(job.From+screening, end), end
	job.Look = func(played *runner.Played) (int64, error) {
		if !screened {
			screened = true
			var opening []stats.Sample
			for _, metric := range append([]string{"duration", "damage.a1", "damage_taken.a1"}, t.metrics...) {
				opening = append(opening, sampleOf(played.Tally, metric))
			}
			if more, err := goOn(opening, played.Plan); !more || err != nil {
				return 0, err
			}
		}
		if played.Tally.Trials() < end-job.From {
			return end, nil
		}
		return finish(played)
	}
	return job
}

// slopes returns what one step of a knob does to each goal that it moves. A side that was
// not played is taken to be like the other.
func (p *problem) slopes(knob int, centre *candidate, turned []*candidate) []slope {
	var slopes []slope
	for i := range p.goals {
		g, s := &p.goals[i], slope{goal: i}
		for n, c := range turned { // down, and then up
			rise := g.level(c.value(g)) - g.level(centre.value(g))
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
// close to ln x and, unlike math.Log, the same on every platform. A signed figure has no logarithm.
func (g *goal) level(figure float64) float64 {
	if g.signed {
		return figure / g.scale
	}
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
	if g.signed {
		return float64(level * g.scale)
	}
	x := 1 + float64(min(max(level, -32), 32)/256)
	for range 8 {
		x = float64(x * x)
	}
	if g.share {
		return (float64(x*(1+cushion)) - cushion) / (1 + x)
	}
	return float64((x - cushion) * g.scale)
}
