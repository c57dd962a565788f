package batch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/derive"
	"github.com/balancelab/balancelab/sim/internal/ledger"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tactics"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// kind marks the shards and checkpoints of this package.
const kind = "run"

// finestPrecision needs about 10¹⁰ trials, which is near what a tally holds.
const finestPrecision = 0.00001

// prepare turns a scenario into a job for each cell.
func prepare(ctx context.Context, s *scenarios.Scenario, o Options) (header, *ledger.Work[summary.Facts], error) {
	head, err := newHeader(s, o)
	if err != nil {
		return head, nil, err
	}
	if s, err = inside.Of(s).Steered(o.Strategies); err != nil {
		return head, nil, err
	}
	if err := summary.VetDefinitions(ctx, s); err != nil {
		return head, nil, err
	}
	inputs, err := inputsOf(s, o, head)
	if err != nil {
		return head, nil, err
	}
	seed, looks, wanted := head.Result.Seed, head.Looks, inside.Of(s).Wanted()
	jobs := make([]runner.Job, s.Len())
	inputWarnings := make([][]string, s.Len())
	provable := !derive.MayRefuse(wanted) && len(inside.Of(s).Strategies()) == 0
	for i := range jobs {
		name := summary.CellName(head.Result.Axes, i)
		jobs[i] = runner.Job{Name: name, Seed: seed, To: looks[0].Trials, Most: looks[len(looks)-1].Trials, Wanted: wanted, Look: head.playOn}
		var notebook tactics.Notebook
		jobs[i].Plan = func() (*play.Plan, error) {
			cell, err := s.Cell(i)
			if err != nil {
				return nil, err
			}
			inputWarnings[i] = cell.Warnings
			plan, err := notebook.Compile(inside.Of(cell).Setup(), play.Options{Strategies: inside.Of(s).Strategies()})
			return plan, summary.InCell(name, err)
		}
		if provable {
			jobs[i].Prove = func() (bool, error) {
				cell, err := s.Cell(i)
				if err != nil || !tactics.Provable(inside.Of(cell).Setup()) {
					return false, err
				}
				return true, summary.InCell(name, notebook.Write(inside.Of(cell).Setup()))
			}
		}
	}
	facts := func(i int, played *runner.Played) summary.Facts {
		f := summary.FactsOf(played.Plan, seed, played.Tally.Mean)
		f.Notes = slices.Concat(inputWarnings[i], f.Notes)
		return f
	}
	return head, &ledger.Work[summary.Facts]{Kind: kind, Inputs: inputs, Header: head, Jobs: jobs, Vet: true, Facts: facts}, nil
}

func newHeader(s *scenarios.Scenario, o Options) (header, error) {
	if err := tally.CheckTrials(o.Trials); err != nil {
		return header{}, err
	}
	if o.Precision != 0 && !(o.Precision >= finestPrecision && o.Precision < 0.5) {
		return header{}, fmt.Errorf("precision must be from %.5f to below 0.5, not %v; for half a point either way, give 0.005", finestPrecision, o.Precision)
	}
	head := header{Result: outline{Result: *summary.Header(s, *cmp.Or(o.Seed, new(s.Seed())), result.MonteCarlo)}}
	if o.Precision == 0 {
		head.Looks = []stats.Look{{Trials: cmp.Or(o.Trials, s.Trials()), Alpha: stats.Alpha}}
	} else {
		head.Looks = stats.PrecisionLooks(o.Precision, cmp.Or(o.Trials, tally.MaxTrials), stats.Alpha)
		head.Result.Precision, head.Result.MaxTrials = o.Precision, head.Looks[len(head.Looks)-1].Trials
	}
	return head, nil
}

// inputsOf lists all that shards and checkpoints must agree on.
func inputsOf(s *scenarios.Scenario, o Options, head header) (map[string]string, error) {
	labels, err := json.Marshal([]any{head.Result.Name, head.Result.Axes, head.Result.Expectations, head.Result.Warnings})
	digest := sha256.Sum256(append(labels, s.Hash()...))
	return map[string]string{
		"rules_hash":    s.RulesHash(),
		"scenario_hash": fmt.Sprintf("%x", digest[:8]),
		"seed":          fmt.Sprint(head.Result.Seed),
		"trials":        fmt.Sprint(head.Looks[len(head.Looks)-1].Trials),
		"precision":     fmt.Sprint(o.Precision),
		"strategies":    strings.Join(slices.Sorted(maps.Keys(inside.Of(s).Strategies())), ", "),
	}, err
}
