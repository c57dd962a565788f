package serve

import (
	"context"
	"errors"
	"fmt"

	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/result"
)

// The views that others lead to.
const (
	runView    = "run"
	replayView = "replay"
	tuneView   = "tune"
	saveView   = "save"
)

// views are in the order of their tabs. Each is named after its command.
var views = []view{
	{ID: runView, Title: "Who wins", Doing: "Playing", plan: (*visit).run},
	{ID: "diff", Title: "Compare", Doing: "Comparing", plan: (*visit).diff},
	{ID: replayView, Title: "Watch", Doing: "Playing", plan: (*visit).replay},
	{ID: "sensitivity", Title: "What matters", Doing: "Turning each number", plan: (*visit).sensitivity,
		Start: "Rank the numbers", About: "Turns each number of this fight by one point, and ranks them by what that does to side a's wins."},
	{ID: tuneView, Title: "Tune", Doing: "Tuning", plan: (*visit).tune,
		Start: "Tune", About: "Finds the least change that meets a goal. It may change only the numbers that you tick."},
	{ID: "audit", Title: "Audit", Doing: "Auditing", plan: (*visit).audit,
		Start: "Audit the game", About: "Plays everybody against everybody, with your changes, and lists what is wrong, worst first."},
	{ID: "fix", Title: "Fix", Doing: "Fixing", plan: (*visit).fix,
		Start: "Find a fix", About: "Searches the whole game for the fewest and smallest changes with which its audit passes. It writes nothing."},
	{ID: saveView, Title: "Save", Doing: "Reading", plan: (*visit).planSave},
}

// live returns a job that plays ever more trials, up to the scenario's own number. Each answer is
// that of the command with --trials, and as a trial's dice never change, each holds the last one's.
func (v *visit) live(command string, play func(ctx context.Context, trials int64, progress func(done, total int64)) (*result.Result, error)) job {
	const firstFights, leastTrials, growth = 1000, 50, 20
	return job{command, func(ctx context.Context, progress func(done, total int64), show func(answer)) error {
		for trials := max(firstFights/int64(v.edited.Len()), leastTrials); ; trials *= growth {
			a := answer{Rough: 2*trials <= v.edited.Trials()}
			if a.Rough {
				a.Command = fmt.Sprint(command, " --trials ", trials)
			} else {
				trials = v.edited.Trials()
			}
			r, err := play(ctx, trials, progress)
			if err != nil {
				return err
			}
			if a.report, err = reports.Run(r, reports.RunOptions{Scenario: v.arguments()}); err != nil {
				return err
			}
			if len(r.Cells) == 1 {
				a.Watch = notables(r.Cells[0])
				if a.Before, err = v.before(ctx, r, a.Rough); err != nil {
					return err
				}
			}
			if show(a); !a.Rough {
				return nil
			}
		}
	}}
}

// before returns side a's win rate without the edits, to stand beside a run of one cell with them.
// A rough answer does not wait for it.
func (v *visit) before(ctx context.Context, r *result.Result, rough bool) (_ string, err error) {
	if r.Changes != nil {
		return "", nil
	}
	if v.base.winRate.Load() == nil && !rough {
		if len(v.played) > 0 {
			if r, err = batch.Run(ctx, v.base.Scenario, batch.Options{}); err != nil {
				return "", ctx.Err() // if it fails, the edits have mended the fight
			}
		}
		v.base.winRate.Store(new(r.Cells[0].Metrics.Get("win.a").Value))
	}
	if rate := v.base.winRate.Load(); rate != nil && len(v.played) > 0 {
		return fmt.Sprintf("%.1f%%", 100**rate), nil
	}
	return "", nil
}

func (v *visit) run() (job, error) {
	return v.live("balance run "+v.arguments(), func(ctx context.Context, trials int64, progress func(done, total int64)) (*result.Result, error) {
		return batch.Run(ctx, v.edited, batch.Options{Trials: trials, Progress: progress})
	}), nil
}

func (v *visit) diff() (job, error) {
	if len(v.played) == 0 {
		return job{}, hint{errors.New("change a number, and see here what it does, on the same dice as before")}
	}
	return v.live("balance diff "+v.arguments(), func(ctx context.Context, trials int64, progress func(done, total int64)) (*result.Result, error) {
		return compare.Diff(ctx, v.base.Scenario, v.edited, compare.Options{Trials: trials, Progress: progress})
	}), nil
}

// A notable is a button that leads to a trial.
type notable struct {
	Label string
	Trial int64
}

func notables(cell result.Cell) (all []notable) {
	labels := map[result.NotableKind]string{
		result.Shortest: "the shortest", result.Median: "a typical fight", result.Longest: "the longest", result.Upset: "an upset",
	}
	for _, n := range cell.Notable {
		all = append(all, notable{labels[n.Kind], n.Trial})
	}
	return all
}

// steps say how far a replay is told. A step is one action, or one turn without.
type steps struct{ Now, Last, Before, After int }

func (v *visit) replay() (job, error) {
	const mostEvents = 50_000 // that a report tells
	options := sim.ReplayOptions{Seed: v.edited.Seed(), Cell: v.cell(), Trial: v.Trial}
	command := "balance replay " + v.arguments()
	if options.Cell != 0 {
		command += fmt.Sprint(" --cell ", options.Cell)
	}
	return job{fmt.Sprint(command, " --trial ", v.Trial), func(ctx context.Context, _ func(done, total int64), show func(answer)) error {
		head, play, err := sim.Watch(v.edited, options)
		if err != nil {
			return err
		}
		var ends []int // of each step but the last, in events
		seen := 0
		failure := play(func(e result.Event) bool { // a trial that fails is shown up to the failure
			if e.Kind == result.EventUse || e.Kind == result.EventSkip {
				ends = append(ends, seen)
			}
			seen++
			return seen < mostEvents && ctx.Err() == nil
		})
		now, end := len(ends), -1
		if v.Step != nil && *v.Step >= 0 && *v.Step < now {
			now, end = *v.Step, ends[*v.Step]
		}
		events := func(yield func(result.Event) bool) {
			left := end
			_ = play(func(e result.Event) bool { left--; return left != -1 && ctx.Err() == nil && yield(e) }) // as failure
		}
		show(answer{report: reports.ReplayStream(head, events, 0), Steps: &steps{now, len(ends), max(0, now-1), min(now+1, len(ends))}})
		return failure
	}}, nil
}

func (v *visit) cell() int { return max(0, min(v.Cell, v.edited.Len()-1)) }
