package tune

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// A table is where candidates play: all on the same dice, and up to the same looks.
// Each cell has trials of its own, so that cells are independent and average simply.
type table struct {
	*problem
	seed  uint64
	looks []stats.Look
	// patient keeps a goal open while an edge runs through its interval.
	patient bool
}

// A candidate is a setting of the knobs, and what it has played at one table.
type candidate struct {
	at       position // nil for the scenario as it is
	distance float64
	scenario *scenarios.Scenario
	batches  [][]reading       // by cell, and then one for the trials up to each look
	figures  []result.Estimate // by goal, as last judged
	trials   []int64           // in each cell, behind each figure

	// A twin is in the same field, and lends its batches in the cells that are not apart.
	twin  *candidate
	apart []bool
}

func (c *candidate) borrows(cell int) bool { return c.twin != nil && !c.apart[cell] }

// A reading is what one batch of trials gave: a sample of each metric of the problem.
type reading []stats.Sample

func (p *problem) newTable(seed uint64, first, last int64, alpha float64) *table {
	return &table{problem: p, seed: seed, looks: stats.Looks(first, min(last, p.mostTrials), alpha)}
}

// seat returns a candidate for each position that the rules allow. It fails if they allow none.
func (t *table) seat(ctx context.Context, positions ...position) ([]*candidate, error) {
	var seated []*candidate
	var refusal error
	for _, at := range positions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s, err := t.scenario.With(t.settings(at)...)
		if err != nil {
			refusal = summary.InCell(t.describe(at), err)
			continue
		}
		seated = append(seated, &candidate{
			at: at, distance: t.distance(at), scenario: s, batches: make([][]reading, s.Len()),
			figures: make([]result.Estimate, len(t.goals)), trials: make([]int64, len(t.goals)),
		})
	}
	if len(seated) == 0 {
		return nil, refusal
	}
	return seated, nil
}

// job plays a candidate's next batch in a cell.
func (t *table) job(c *candidate, cell int) runner.Job {
	first, look := int64(cell)*tally.MaxTrials, len(c.batches[cell])
	name := t.describe(c.at)
	job := runner.Job{
		Name: strings.Trim(name+": "+summary.CellName(t.axes, cell), ": "), Seed: t.seed, From: first, To: first + t.looks[look].Trials,
		Wanted: t.wanted,
		Plan: func() (*play.Plan, error) {
			plan, err := summary.Compile(c.scenario, t.axes, cell)
			return plan, summary.InCell(name, err)
		},
		Look: func(played *runner.Played) (int64, error) {
			b := make(reading, len(t.metrics))
			for i, metric := range t.metrics {
				b[i] = sampleOf(played.Tally, metric)
			}
			c.batches[cell] = append(c.batches[cell], b)
			return 0, nil
		},
	}
	if look > 0 {
		job.From += t.looks[look-1].Trials
	}
	return job
}

func (t *table) run(ctx context.Context, jobs []runner.Job, shareOfProgress float64) error {
	if len(jobs) == 0 {
		return ctx.Err()
	}
	return runner.Run(ctx, jobs, runner.Options{Workers: t.workers, Progress: t.progress.part(shareOfProgress)})
}

// figure returns a goal's, up to a look that the candidate has played.
func (c *candidate) figure(g *goal, look int, alpha float64) result.Estimate {
	if g.Before == nil {
		return c.sample(g, g.Cells, look).Strict(alpha)
	}
	return stats.Minus(c.sample(g, g.Cells, look).Strict(alpha/2), c.sample(g, g.Before, look).Strict(alpha/2))
}

// value is the figure of the first look, without the cost of an interval.
func (c *candidate) value(g *goal) float64 {
	return c.sample(g, g.Cells, 0).Mean - c.sample(g, g.Before, 0).Mean
}

func (c *candidate) sample(g *goal, cells []int, look int) stats.Sample {
	var samples []stats.Sample
	for _, cell := range cells {
		for _, b := range c.batches[cell][:look+1] {
			samples = append(samples, b[g.column])
		}
	}
	return stats.Pool(samples)
}

// contest plays a field look by look, and returns those that thin leaves. At each look it
// plays only the cells of goals that are unsettled for some candidate, and then for all
// of them, so that their figures stay paired. Thin also says whether to go on.
func (t *table) contest(ctx context.Context, field []*candidate, thin func([]*candidate) (left []*candidate, more bool)) ([]*candidate, error) {
	settled := make([]bool, len(t.goals))
	for look, more := 0, true; more && look < len(t.looks); look++ {
		if err := t.advance(ctx, field, settled, look); err != nil {
			return nil, err
		}
		field, more = thin(field)
		open := false
		for i := range t.goals {
			settled[i] = true
			for _, c := range field {
				settled[i] = settled[i] && t.goals[i].settled(c.figures[i]) && !t.awaits(c, i)
			}
			// A goal that a look passed over cannot be taken up again.
			settled[i] = settled[i] || field[0].trials[i] < t.looks[look].Trials
			open = open || !settled[i]
		}
		more = more && open
	}
	return field, nil
}

// awaits reports whether a candidate's verdict hangs on a goal that more trials may decide.
// Unless the trials were given, the cells of an average share the default number.
func (t *table) awaits(c *candidate, goal int) bool {
	g, e := &t.goals[goal], c.figures[goal]
	return t.patient && !g.sure(e) && !g.unknown(e) &&
		c.trials[goal] < cmp.Or(t.askedTrials, DefaultTrials/int64(len(g.Cells))) && t.standing(c).mayFit()
}

// advance brings the figures of unsettled goals up to a look.
func (t *table) advance(ctx context.Context, field []*candidate, settled []bool, look int) error {
	needed := make([]bool, t.scenario.Len())
	for i, g := range t.goals {
		for _, cell := range g.cells() {
			needed[cell] = needed[cell] || !settled[i]
		}
	}
	var jobs []runner.Job
	for _, c := range field {
		for _, cell := range t.cells {
			if needed[cell] && len(c.batches[cell]) == look && !c.borrows(cell) {
				jobs = append(jobs, t.job(c, cell))
			}
		}
	}
	if err := t.run(ctx, jobs, 0.03); err != nil {
		return err
	}
	for _, c := range field {
		for _, cell := range t.cells {
			if c.borrows(cell) {
				c.batches[cell] = slices.Clip(c.twin.batches[cell])
			}
		}
		for i := range t.goals {
			if !settled[i] {
				c.figures[i], c.trials[i] = c.figure(&t.goals[i], look, t.looks[look].Alpha), t.looks[look].Trials
			}
		}
	}
	return nil
}

// keepAll thins nothing, so that a contest goes on until every goal is settled.
func keepAll(field []*candidate) ([]*candidate, bool) { return field, true }
