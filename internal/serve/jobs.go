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
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/fix"
	"github.com/balancelab/balancelab/sim/tune"
)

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
		return job{}, hint{errors.New("tick at least one box under Numbers, such as a DC or a count")}
	}
	if band := v.band(); !v.aimsAsExpected() {
		if band[0] >= band[1] {
			return job{}, hint{errors.New("give the lower share first")}
		}
		options.Targets = []string{fmt.Sprintf("decided.a=%g..%g", float64(band[0])/100, float64(band[1])/100)}
		if axes := v.axes(); axes != nil {
			options.Targets[0] += " over " + strings.Join(axes, ",")
		}
	}
	command := "balance tune " + v.arguments() + shell.Flag("--vary", options.Vary...) + shell.Flag("--target", options.Targets...)
	return once(command, func(ctx context.Context, progress func(done, total int64)) (answer, error) {
		options.Progress = progress
		r, err := tune.Run(ctx, v.edited, options)
		if err != nil {
			return answer{}, err
		}
		var changes proposal
		for _, k := range r.Knobs {
			if k.Changed {
				changes = append(changes, edit{k.Path, fmt.Sprint(r.Best[k.Path])})
			}
		}
		return answer{report: reports.Tune(r, ""), Proposal: changes}, nil
	}), nil
}

func (v *visit) aimsAsExpected() bool { return v.Expected && len(v.base.Expectations()) > 0 }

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

// A proposal is the edits that a job has found.
type proposal []edit

// JSON returns what the button holds that adopts it.
func (p proposal) JSON() string {
	text, _ := json.Marshal(p) // it holds only text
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
	return o, shell.Word(o.Ruleset) + shell.Flag("--base", o.Bases...) + shell.Flag("--set", o.Set...), nil
}

// quickTrials are the fights in a matchup of a quick audit.
const quickTrials = 1000

func (v *visit) audit() (job, error) {
	options, arguments, err := v.wholeGame()
	var trials int64
	if v.Quick {
		trials, arguments = quickTrials, fmt.Sprint(arguments, " --trials ", quickTrials)
	}
	return once("balance audit "+arguments, func(ctx context.Context, progress func(done, total int64)) (answer, error) {
		game, err := audit.Load(options)
		if err != nil {
			return answer{}, err
		}
		r, err := audit.Run(ctx, game, audit.Options{Trials: trials, Progress: progress})
		return answer{report: reports.Audit(r)}, err
	}), err
}

func (v *visit) fix() (job, error) {
	options, arguments, err := v.wholeGame()
	source := options.Ruleset
	if options.Ruleset = ""; v.aimsAsExpected() {
		source, arguments, err = v.base.Source(), v.arguments(), nil
		options = scenarios.Options{Bases: v.stock.bases, Set: setFlags(v.played)}
	}
	return once("balance fix "+arguments+shell.Flag("--lock", v.Lock...), func(ctx context.Context, progress func(done, total int64)) (answer, error) {
		game, err := fix.Load(source, options)
		if err != nil {
			return answer{}, err
		}
		r, err := fix.Run(ctx, game, fix.Options{Lock: v.Lock, Progress: progress})
		if err != nil {
			return answer{}, err
		}
		var changes proposal
		for _, c := range r.Changes {
			changes = append(changes, edit{c.Path, fmt.Sprint(c.After)})
		}
		return answer{report: reports.Fix(r), Proposal: changes, CanLock: true}, nil
	}), err
}
