package apitest

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/compare"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/explain"
	"github.com/balancelab/balancelab/sim/fix"
	"github.com/balancelab/balancelab/sim/gates"
	"github.com/balancelab/balancelab/sim/odds"
	"github.com/balancelab/balancelab/sim/rate"
	"github.com/balancelab/balancelab/sim/result"
	"github.com/balancelab/balancelab/sim/shard"
	"github.com/balancelab/balancelab/sim/tune"
)

const combatant = "boxer"

const rulesText = `
ruleset = { id = "test.ring", version = "1.0.0", schema_version = "2" }
combat.clock = "rounds"
d20.level_mod = [0]
classes.Boxer = {}
classes.Slugger = {}

[attributes]
resources = ["HP", "MAX_HP"]
roles = { health = "HP", max_health = "MAX_HP" }
defaults = { MAX_HP = 2 }

[actions.jab]
target = "hostile_entity"
d20 = { cast_dc = 7 }
result = { damage = "1d2" }
`

// Its axis has values with insides of their own.
const scenarioText = `
ruleset = "rules.toml"
trials = 20
combatants = { boxer.class = "Boxer", slugger = { class = "Slugger", priority = ["jab"] } }
fight = { a = ["boxer"], b = ["slugger"], max_time = 5 }
matrix = [{ name = "list", path = "combatants.boxer.priority", values = [["jab"], [{ action = "jab" }]] }]
expect = [{ metric = "win.a", between = [0.01, 0.99], over = ["list"] }, { metric = "timeout", at_most = 0.9 }]
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// goodCalls returns a call that works for each exported function, and values whose methods are
// to be tried beside those of what the calls return. A method needs a call here only to be given
// better arguments than zeros.
func goodCalls(t *testing.T) (calls []call, receivers []any) {
	t.Chdir(t.TempDir())
	var shardOfRun, shardOfAudit, savedRun, savedAudit bytes.Buffer
	save := func(name string, content []byte) { must(0, os.WriteFile(name, content, 0o666)) }
	save("rules.toml", []byte(rulesText))
	save("ring.toml", []byte(scenarioText))

	const dc = "rules.actions.jab.d20.cast_dc"
	var (
		ctx       = context.Background()
		whole     = shard.Part{Count: 1}
		setting   = scenarios.Setting{Path: dc, Value: 9}
		question  = compare.Question{Paths: []string{dc}, Cell: new(0)}
		tuning    = tune.Options{Vary: []string{dc + "=7..8"}, Targets: []string{"win.a=0.01..0.99"}, Trials: 100}
		auditing  = audit.Options{Trials: 20}
		fixing    = fix.Options{Trials: 20, Lock: []string{"**"}}
		rating    = rate.Options{Trials: 2, Creatures: []string{"dummy"}}
		monsters  = must(rules.Load("sandbox", rules.Options{}))
		checking  = gates.Options{MaxTrials: 40}
		casting   = odds.Options{Caster: combatant}
		asking    = explain.Options{Combatant: combatant}
		skills    = odds.SkillOptions{Ranks: []int{1}, DCs: []int{10}}
		term      = dice.Term{Count: 3, Sides: 6, Keep: 2}
		stream    = new(dice.NewStream(1))
		ruleset   = must(rules.Load("rules.toml", rules.Options{}))
		rookery   = must(rules.Load("rookery", rules.Options{}))
		s         = must(scenarios.Load("ring.toml", scenarios.Options{}))
		changed   = must(s.With(setting))
		cell      = must(s.Cell(1))
		game      = must(audit.Load(scenarios.Options{Ruleset: "rules.toml"}))
		mendable  = must(fix.Load("ring.toml", scenarios.Options{}))
		suite     = must(gates.Load([]string{"ring.toml"}, scenarios.Options{}))
		run       = must(batch.Run(ctx, s, batch.Options{}))
		diff      = must(compare.Diff(ctx, s, changed, compare.Options{}))
		audited   = must(audit.Run(ctx, game, auditing))
		replay    = must(sim.Replay(s, sim.ReplayOptions{}))
		report    = must(reports.Run(run, reports.RunOptions{}))
		totals    = must(dice.DistributionOf([]dice.Term{term}, 1))
		values, _ = must2(ruleset.Values("actions.*.d20.*"))
	)
	must(0, errors.Join(batch.RunShard(ctx, s, whole, batch.Options{}, &shardOfRun), audit.RunShard(ctx, game, whole, auditing, &shardOfAudit),
		run.WriteJSON(&savedRun), reports.Audit(audited).Write(&savedAudit, reports.JSON)))
	save("result.json", savedRun.Bytes())
	save("run.json", shardOfRun.Bytes())
	save("audit.json", shardOfAudit.Bytes())

	return []call{
		good(d20.Die, 1),
		good(d20.Roll, stream, 1),
		good(d20.Check.Roll, d20.Check{}, stream),
		good(d20.Skill.Roll, d20.Skill{}, stream),
		good(dice.DistributionOf, []dice.Term{term}, 1),
		good(dice.NewStream, uint64(1)),
		good(dice.Parse, "2d6+1"),
		good(dice.Stream.PeekSum, *stream, 2, 6),
		good(dice.Term.Roll, term, stream),
		good(dice.Term.Roll, dice.Term{Count: 1, Sides: 6}, stream),
		good(dice.Term.RollWith, term, stream.Peek),
		good(dice.Term.Total, term, []int{1, 2, 3}),

		good(rules.Bundled),
		good(rules.BundledNames),
		good(rules.Diagnostics, io.EOF),
		good(rules.Diff, ruleset, changed.Rules()),
		good(rules.JSONSchema),
		good(rules.Load, "rules.toml", rules.Options{}),
		good(rules.Parse, "rules.toml", []byte(rulesText), rules.Options{}),
		good((*rules.Ruleset).TableRows, rookery),
		good((*rules.Ruleset).Values, ruleset, "actions.*.d20.*", []string{}),
		good((*rules.Ruleset).WriteTable, rookery, io.Discard, "Wizard", ','),

		good(scenarios.Examples),
		good(scenarios.JSONSchema),
		good(scenarios.Load, "ring.toml", scenarios.Options{}),
		good(scenarios.Parse, "ring.toml", []byte(scenarioText), scenarios.Options{}),
		good((*scenarios.Cell).With, cell, []scenarios.Setting{setting}),
		good((*scenarios.Scenario).ChangesFrom, changed, s),
		good((*scenarios.Scenario).Match, s, []string{"rules.actions.*.d20.*"}),
		good((*scenarios.Scenario).OverrideTOML, s, []scenarios.Setting{setting}),
		good((*scenarios.Scenario).Value, s, "fight"),
		good((*scenarios.Scenario).With, s, []scenarios.Setting{setting}),

		good(sim.Priorities, cell),
		good(sim.Replay, s, sim.ReplayOptions{}),
		good(sim.Watch, s, sim.ReplayOptions{}),
		good(audit.Compare, ctx, game, game, "before", auditing),
		good(audit.Holds, "audit.json"),
		good(audit.Load, scenarios.Options{Ruleset: "rules.toml"}),
		good(audit.Merge, []string{"audit.json"}),
		good(audit.Read, bytes.NewReader(savedAudit.Bytes())),
		good(audit.Run, ctx, game, auditing),
		good(audit.RunShard, ctx, game, whole, auditing, io.Discard),
		good(batch.Merge, []string{"run.json"}),
		good(batch.Run, ctx, s, batch.Options{}),
		good(batch.RunShard, ctx, s, whole, batch.Options{}, io.Discard),
		good(compare.Diff, ctx, s, changed, compare.Options{}),
		good(compare.Moves, diff, func(int, string) bool { return true }),
		good(compare.Sensitivity, ctx, s, question, compare.Options{}),
		good(exact.Solve, ctx, s, exact.Options{}),
		good(explain.Combatant, s, asking),
		good(fix.Load, "ring.toml", scenarios.Options{}),
		good(fix.Run, ctx, mendable, fixing),
		good(rate.Creatures, ctx, monsters, rating),
		good(reports.Ratings, must(rate.Creatures(ctx, monsters, rating))),
		good(gates.Load, []string{"ring.toml"}, scenarios.Options{}),
		good(gates.Of, run, run.Expectations[0]),
		good((*gates.Suite).Check, suite, ctx, checking),
		good(odds.Actions, ctx, s, casting),
		good(odds.Skills, skills),
		good(result.IsShare, "win.a"),
		good(result.JSONSchema),
		good(result.Label, 1.5),
		good(result.Read, bytes.NewReader(savedRun.Bytes())),
		good((*result.At).UnmarshalJSON, new(result.At), []byte(`{"dc": 1}`)),
		good((*result.Axis).UnmarshalJSON, new(result.Axis), []byte(`{"name": "dc"}`)),
		good((*result.Metrics).UnmarshalJSON, new(result.Metrics), []byte(`{}`)),
		good((*result.Result).WriteJSON, run, io.Discard),
		good(shard.Parse, "auto", func(name string) string { return loneTask[name] }),
		good(tune.Run, ctx, s, tuning),

		good(reports.Audit, audited),
		good(reports.Fix, must(fix.Run(ctx, mendable, fixing))),
		good(reports.Check, must(suite.Check(ctx, checking))),
		good(reports.Explanation, must(explain.Combatant(s, asking))),
		good(reports.List, []reports.Listed{{Name: "a"}}, []reports.Listed{{Name: "b"}}),
		good(reports.Moved, report, report),
		good(reports.Odds, must(odds.Actions(ctx, s, casting)), []string{}),
		good(reports.Open, "result.json", reports.OpenOptions{}),
		good(reports.Replay, replay),
		good(reports.ReplayStream, replay, slices.Values(replay.Events), 0),
		good(reports.Roll, "3d6kh2+1", totals, []int{7}),
		good(reports.Rulebook, ruleset),
		good(reports.RulesCheck, ruleset, nil),
		good(reports.RulesValues, values, []rules.Diagnostic{}),
		good(reports.Run, diff, reports.RunOptions{}),
		good(reports.Run, run, reports.RunOptions{}),
		good(reports.Sensitivity, must(compare.Sensitivity(ctx, s, question, compare.Options{}))),
		good(reports.SkillOdds, odds.Skills(skills)),
		good(reports.Tune, must(tune.Run(ctx, s, tuning)), ""),
		good((*reports.Report).Write, report, io.Discard, reports.Table),
	}, []any{d20.Cast{}, d20.Resist{}, d20.Crit, d20.Full}
}

func must2[A, B any](a A, b B, err error) (A, B) { return must(a, err), b }

var loneTask = map[string]string{"SLURM_ARRAY_TASK_ID": "0", "SLURM_ARRAY_TASK_MIN": "0", "SLURM_ARRAY_TASK_MAX": "0", "SLURM_ARRAY_TASK_COUNT": "1"}
