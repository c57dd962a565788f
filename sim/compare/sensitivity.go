package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/knobs"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// A Question says what [Sensitivity] turns and what it watches. The zero value asks what
// every knob in play is worth to side a's win rate, averaged over all cells.
type Question struct {
	Paths  []string // paths or patterns
	Metric string
	Cell   *int // the only one to play
}

// A Ranking is what a small turn of each knob does to one metric.
type Ranking struct {
	Format    int    `json:"format"`
	Name      string `json:"name"`
	Seed      uint64 `json:"seed"`
	Version   string `json:"version"`
	RulesHash string `json:"rules_hash"`

	Metric string    `json:"metric"`
	Share  bool      `json:"share,omitempty"` // the metric is from 0 to 1
	Cells  int       `json:"cells"`           // that the figures are averaged over
	At     result.At `json:"at,omitempty"`    // if one cell was chosen
	Trials int64     `json:"trials"`          // for each effect, over all the cells
	// Before is the metric under the current rules.
	Before result.Estimate `json:"before"`
	// Effects has those that were seen first, and otherwise the greatest first.
	Effects []Effect `json:"effects"`
}

// An Effect is what turning one knob does.
type Effect struct {
	Path string `json:"path"`
	From any    `json:"from"`
	To   any    `json:"to"`
	// Change is turned minus unturned, with a paired 95% interval.
	Change result.Estimate `json:"change"`
	// Seen says that it is beyond noise. All effects share one chance of 5% to be so by luck.
	Seen bool `json:"seen"`
}

// A survey is the work behind a Ranking.
type survey struct {
	scenario *scenarios.Scenario
	head     *result.Result
	metric   string
	wanted   *metric.Wanted
	cells    []int
	nudges   []knobs.Nudge
	before   []stats.Sample   // by cell
	changes  [][]stats.Sample // by nudge, then cell
}

// Sensitivity turns each knob by one point and ranks the knobs by what that does. The
// trials are shared out among the cells, as their average is what is wanted.
func Sensitivity(ctx context.Context, s *scenarios.Scenario, q Question, options Options) (*Ranking, error) {
	if err := misuse.Unmade(ctx, s); err != nil {
		return nil, err
	}
	const fewestInACell = 100 // for Student's interval to hold
	head, trials, err := options.begin(s)
	if err != nil {
		return nil, err
	}
	v := &survey{scenario: s, head: head, metric: cmp.Or(q.Metric, "win.a")}
	if v.wanted = inside.Of(inside.Of(s).Asking(v.metric)).Wanted(); v.wanted.IsPercentile(v.metric) {
		return nil, fmt.Errorf("%s is a percentile, which one point seldom moves; rank the knobs by a mean, or by a share such as \"duration > 10\" under [metrics]", v.metric)
	}
	if err := summary.VetDefinitions(ctx, s); err != nil {
		return nil, err
	}
	if q.Cell != nil {
		v.cells = []int{*q.Cell}
	} else {
		for cell := range s.Len() {
			v.cells = append(v.cells, cell)
		}
	}
	if err := v.findNudges(ctx, q.Paths); err != nil {
		return nil, err
	}
	cells := int64(len(v.cells))
	if err := runner.Run(ctx, v.jobs(max((trials+cells-1)/cells, fewestInACell)), options.playing()); err != nil {
		return nil, err
	}
	r := v.ranking()
	if q.Cell != nil {
		r.At = summary.At(head.Axes, *q.Cell)
	}
	return r, nil
}

// findNudges passes over what cannot be turned, unless that is all that a pattern fits.
func (v *survey) findNudges(ctx context.Context, patterns []string) error {
	cast, err := v.cast(ctx)
	if err != nil {
		return err
	}
	turned := map[string]bool{}
	add := func(paths []string, otherwise error) error {
		found := false
		for _, path := range paths {
			if !turned[path] && ctx.Err() == nil {
				nudges, err := knobs.Nudges(v.scenario, path)
				v.nudges, turned[path] = append(v.nudges, nudges...), err == nil
				otherwise = cmp.Or(otherwise, err)
			}
			found = found || turned[path]
		}
		if found {
			otherwise = nil
		}
		return cmp.Or(ctx.Err(), otherwise)
	}
	if len(patterns) == 0 {
		paths := knobs.Find(v.scenario, cast)
		if !v.readsSeat(v.metric) { // one more in front would put another in that seat
			paths = append(paths, knobs.Counts(v.scenario, cast)...)
		}
		return add(paths, errors.New("found no knobs to turn; name some, as in --vary 'rules.actions.**'"))
	}
	for _, pattern := range patterns {
		if strings.Contains(pattern, "=") {
			return fmt.Errorf("%s: give the path alone; each knob is turned by one point", pattern)
		}
		paths, err := v.scenario.Match(pattern)
		if err != nil {
			return err
		}
		if err := add(paths, nil); err != nil {
			return err
		}
	}
	return nil
}

func (v *survey) readsSeat(name string) bool {
	if d, defined := v.wanted.Lookup(name); defined {
		return slices.ContainsFunc(d.Reads(), v.readsSeat)
	}
	_, _, _, ok := metric.OfSeat(name)
	return ok
}

// cast returns who and what takes part, and checks that some cell has the metric.
func (v *survey) cast(ctx context.Context) (knobs.Cast, error) {
	cast, metrics := knobs.Cast{}, map[string]bool{}
	for _, cell := range v.cells {
		plan, err := summary.Compile(v.scenario, v.head.Axes, cell)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		sheet, err := derive.Of(plan, v.wanted)
		if err != nil {
			return nil, err
		}
		for _, m := range sheet.Figures() {
			metrics[m.Name] = true
		}
		if err := cast.Add(v.scenario, cell, plan); err != nil {
			return nil, err
		}
	}
	if !metrics[v.metric] {
		return nil, errors.New(diag.Unknown("metric", v.metric, slices.Sorted(maps.Keys(metrics))))
	}
	return cast, nil
}

// jobs gives each cell trials of its own, so that cells are independent and average simply.
func (v *survey) jobs(trials int64) (jobs []runner.Job) {
	v.before, v.changes = make([]stats.Sample, len(v.cells)), make([][]stats.Sample, len(v.nudges))
	for n := range v.nudges {
		v.changes[n] = make([]stats.Sample, len(v.cells))
	}
	for i, cell := range v.cells {
		base := lend(len(v.nudges), func() (*play.Plan, error) { return summary.Compile(v.scenario, v.head.Axes, cell) })
		unturned := &original{scenario: v.scenario, cell: cell}
		for n, nudge := range v.nudges {
			name, first := fmt.Sprintf("with %s=%s", nudge.Path, result.Label(nudge.To)), int64(i)*tally.MaxTrials
			jobs = append(jobs, runner.Job{
				Name: strings.TrimSuffix(name+": "+summary.CellName(v.head.Axes, cell), ": "), Seed: v.head.Seed, From: first, To: first + trials, Base: base,
				Wanted: v.wanted,
				Plan: func() (*play.Plan, error) {
					plan, err := summary.Compile(nudge.Scenario, v.head.Axes, cell)
					return plan, summary.InCell(name, err)
				},
				Look: func(played *runner.Played) (int64, error) {
					if err := unturned.markAlike(played, nudge.Scenario); err != nil {
						return 0, err
					}
					if v.changes[n][i] = played.Paired.Sample(v.metric); n == 0 {
						v.before[i] = played.Paired.Base.Sample(v.metric)
					}
					return 0, nil
				},
			})
		}
	}
	return jobs
}

// lend compiles a plan once for so many callers, and lets go of it after the last.
func lend(callers int, compile func() (*play.Plan, error)) func() (*play.Plan, error) {
	var served atomic.Int64
	once := sync.OnceValues(compile)
	return func() (*play.Plan, error) {
		plan, err := once()
		if served.Add(1) == int64(callers) {
			once = nil
		}
		return plan, err
	}
}

func (v *survey) ranking() *Ranking {
	before := stats.Pool(v.before)
	r := &Ranking{
		Format: result.Format, Name: v.head.Name, Seed: v.head.Seed, Version: v.head.Version, RulesHash: v.head.RulesHash,
		Metric: v.metric, Share: v.head.IsShare(v.metric), Cells: len(v.cells), Trials: before.N, Before: before.Interval(stats.Alpha),
	}
	for n, nudge := range v.nudges {
		change := stats.Pool(v.changes[n]).Interval(stats.Alpha)
		r.Effects = append(r.Effects, Effect{nudge.Path, nudge.From, nudge.To, change, stats.BeyondNoise(change, r.Trials, len(v.nudges))})
	}
	slices.SortStableFunc(r.Effects, func(a, b Effect) int {
		switch {
		case a.Seen == b.Seen:
			return cmp.Compare(math.Abs(b.Change.Value), math.Abs(a.Change.Value))
		case a.Seen:
			return -1
		}
		return 1
	})
	return r
}
