package reports

import (
	"fmt"
	"io"

	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/odds"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/tune"
)

// OpenOptions choose what a saved report shows. One that does not apply to its kind is an error.
type OpenOptions struct {
	Metrics []string // as in [RunOptions], or the figures of [Odds]
	Cell    *int     // as in [RunOptions]
	From    int      // as in [ReplayStream]
	Over    []string // as in [RunOptions]
}

// A kind is one sort of JSON that a report writes.
type kind struct {
	name string
	open func(*savedFile, OpenOptions) (*Report, error)
	// These say which options apply.
	metrics, cell, from bool
}

var runKind = kind{name: "a result", open: openRun, metrics: true, cell: true}

// kinds knows each kind by a key that no other has at its top level, since few files name their own.
var kinds = map[string]kind{
	"method":       runKind,
	"shard":        {name: "a shard", open: openShard},
	"roster":       {name: "an audit", open: openAudit},
	"trial":        {name: "a replay", open: openReplay, from: true},
	"caster":       {name: "a table of odds", open: openOdds, metrics: true},
	"chances":      {name: "a table of skill checks", open: drawnBy(SkillOdds)},
	"expression":   {name: "a roll", open: drawnBy((*roll).redraw)},
	"effects":      {name: "a ranking of knobs", open: drawnBy(Sensitivity)},
	"fresh_seed":   {name: "a tuning", open: drawnBy(func(r *tune.Result) *Report { return Tune(r, "") })},
	"fixed":        {name: "a fix", open: drawnBy(Fix)},
	"ratings":      {name: "a list of ratings", open: drawnBy(Ratings)},
	"error_budget": {name: "a check", open: drawnBy(Check)},
	"combatant":    {name: "an explanation", open: drawnBy(Explanation)},
	"errors":       {name: "a check of rules", open: drawnBy(func(c *rulesCheck) *Report { return newReport(c, c.describe) })},
	"values":       {name: "a list of values", open: drawnBy(func(v *rulesValues) *Report { return RulesValues(v.Values, v.Warnings) })},
	"rulesets":     {name: "a list", open: drawnBy((*savedList).redraw)},
}

// Open returns the report whose JSON or JSON Lines a file holds, whichever command saved it.
// A replay is read again each time that its report is written.
func Open(path string, options OpenOptions) (report *Report, err error) {
	f := &savedFile{path: path}
	k, err := f.identify()
	if err != nil {
		return nil, err
	}
	switch {
	case options.Metrics != nil && !k.metrics:
		return nil, fmt.Errorf("%s is %s, which has no metrics to choose; leave out --metric", path, k.name)
	case options.Cell != nil && !k.cell:
		return nil, fmt.Errorf("%s is %s, which has no cells to choose; leave out --cell", path, k.name)
	case options.Over != nil && !k.cell:
		return nil, fmt.Errorf("%s is %s, which has no axes to average; leave out --over", path, k.name)
	case options.From != 0 && !k.from:
		return nil, fmt.Errorf("%s is %s, which has no events to choose; leave out --from", path, k.name)
	}
	err = f.guard(func() (err error) {
		if report, err = k.open(f, options); err == nil {
			report.file = f
		}
		return err
	})
	return report, err
}

// drawnBy opens a kind that is its value in JSON and nothing more.
func drawnBy[T any](draw func(*T) *Report) func(*savedFile, OpenOptions) (*Report, error) {
	return func(f *savedFile, _ OpenOptions) (*Report, error) {
		value := new(T)
		if err := f.decode(value); err != nil {
			return nil, err
		}
		return draw(value), nil
	}
}

func openRun(f *savedFile, options OpenOptions) (*Report, error) {
	var r *result.Result
	if err := f.read(func(in io.Reader) (err error) { r, err = result.Read(in); return err }); err != nil {
		return nil, err
	}
	return Run(r, RunOptions{Metrics: options.Metrics, Cell: options.Cell, Over: options.Over})
}

func openShard(f *savedFile, _ OpenOptions) (*Report, error) {
	return nil, fmt.Errorf("%s: this is a shard or a checkpoint, not a result; join the shards with `balance merge`", f.path)
}

func openAudit(f *savedFile, _ OpenOptions) (*Report, error) {
	var r *audit.Result
	if err := f.read(func(in io.Reader) (err error) { r, err = audit.Read(in); return err }); err != nil {
		return nil, err
	}
	return Audit(r), nil
}

func openOdds(f *savedFile, options OpenOptions) (*Report, error) {
	r := new(odds.Result)
	if err := f.decode(r); err != nil {
		return nil, err
	}
	return Odds(r, options.Metrics...)
}
