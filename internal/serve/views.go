package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/tune"
)

// The views that others lead to.
const (
	runView     = "run"
	compareView = "diff"
	replayView  = "replay"
	tuneView    = "tune"
	saveView    = "save"
)

// views are in the order of their tabs. Each is named after its command.
var views = []view{
	{ID: runView, Title: "Who wins", Doing: "Playing", plan: (*visit).run},
	{ID: compareView, Title: "Compare", Doing: "Comparing", plan: (*visit).diff},
	{ID: replayView, Title: "Watch", Doing: "Playing", plan: (*visit).replay},
	{ID: "sensitivity", Title: "What matters", Doing: "Turning each number", plan: (*visit).sensitivity,
		Start: "Rank the numbers", About: "Turns each number of this fight by one point, and ranks them by what that does to side a's wins."},
	{ID: tuneView, Title: "Tune", Doing: "Tuning", plan: (*visit).tune,
		Start: "Tune", About: "Finds the least change to the ticked numbers that meets a goal."},
	{ID: "audit", Title: "Audit", Doing: "Auditing", plan: (*visit).audit,
		Start: "Audit the game", About: "Plays everybody against everybody, with your changes, and lists what is wrong, worst first."},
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
			}
			if show(a); !a.Rough {
				return nil
			}
		}
	}}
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

// once returns a job that has one answer.
func once(command string, run func(ctx context.Context, progress func(done, total int64)) (answer, error)) job {
	return job{command, func(ctx context.Context, progress func(done, total int64), show func(answer)) error {
		a, err := run(ctx, progress)
		if err == nil {
			show(a)
		}
		return err
	}}
}

func (v *visit) sensitivity() (job, error) {
	return once("balance sensitivity "+v.arguments(), func(ctx context.Context, progress func(done, total int64)) (answer, error) {
		r, err := compare.Sensitivity(ctx, v.edited, compare.Question{}, compare.Options{Progress: progress})
		return answer{report: reports.Sensitivity(r)}, err
	}), nil
}

func (v *visit) tune() (job, error) {
	options := tune.Options{Sweeps: true}
	for _, k := range v.varied() {
		if s := k.Slider; s != nil && s.Step == 1 {
			k.Path += fmt.Sprintf("=%.0f..%.0f", s.Min, s.Max)
		}
		options.Vary = append(options.Vary, k.Path)
	}
	if options.Vary == nil {
		return job{}, hint{errors.New("tick the numbers that the lab may change, under Numbers")}
	}
	if band := v.band(); !v.Expected {
		if band[0] >= band[1] {
			return job{}, hint{errors.New("give the lower share first")}
		}
		options.Targets = []string{fmt.Sprintf("decided.a=%g..%g", float64(band[0])/100, float64(band[1])/100)}
		if axes := v.axes(); axes != nil {
			options.Targets[0] += " over " + strings.Join(axes, ",")
		}
	}
	command := "balance tune " + v.arguments() + flags("--vary", options.Vary...) + flags("--target", options.Targets...)
	return once(command, func(ctx context.Context, progress func(done, total int64)) (answer, error) {
		options.Progress = progress
		r, err := tune.Run(ctx, v.edited, options)
		if err != nil {
			return answer{}, err
		}
		var changes []edit
		for _, k := range r.Knobs {
			if k.Changed {
				changes = append(changes, edit{k.Path, fmt.Sprint(r.Best[k.Path])})
			}
		}
		return answer{report: reports.Tune(r, ""), Proposal: propose(changes)}, nil
	}), nil
}

// varied returns the knobs of this fight that are ticked.
func (v *visit) varied() (knobs []knob) {
	for _, path := range v.Vary {
		if k, err := v.base.knob(path); err == nil {
			knobs = append(knobs, k)
		}
	}
	return knobs
}

func (v *visit) axes() (names []string) {
	for _, axis := range v.base.Axes() {
		names = append(names, axis.Name)
	}
	return names
}

// propose returns what the button holds that adopts edits, or nothing if there are none.
func propose(edits []edit) string {
	if len(edits) == 0 {
		return ""
	}
	text, _ := json.Marshal(edits) // it holds only text
	return string(text)
}

// wholeGame returns how to load the ruleset alone, with the edits to it, and the same as a command's arguments.
func (v *visit) wholeGame() (scenarios.Options, string, error) {
	if v.Game == "" {
		return scenarios.Options{}, "", hint{errors.New("this scenario plays several rulesets; start the lab on one of them")}
	}
	r, err := v.stock.ruleset(v.game)
	if err != nil {
		return scenarios.Options{}, "", err
	}
	ofRules := slices.DeleteFunc(slices.Clone(v.Edits), func(e edit) bool {
		path, _ := tree.ParsePath(e.Path) // one that is no path is no knob
		_, err := v.base.knob(e.Path)
		return err != nil || path[0] != "rules" || inside.Of(r).CheckPath(path[1:]) != nil
	})
	o := scenarios.Options{Ruleset: v.Game, Bases: v.stock.basesOf(v.game), Set: setFlags(ofRules)}
	return o, shell.Word(o.Ruleset) + flags("--base", o.Bases...) + flags("--set", o.Set...), nil
}

func (v *visit) audit() (job, error) {
	options, arguments, err := v.wholeGame()
	return once("balance audit "+arguments, func(ctx context.Context, progress func(done, total int64)) (answer, error) {
		game, err := audit.Load(options)
		if err != nil {
			return answer{}, err
		}
		r, err := audit.Run(ctx, game, audit.Options{Progress: progress})
		return answer{report: reports.Audit(r)}, err
	}), err
}
