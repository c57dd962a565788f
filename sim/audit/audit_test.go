package audit_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/exact"
)

const sound = "testdata/sound.toml"

func flawed(names ...string) scenarios.Options {
	options := scenarios.Options{Ruleset: sound}
	for _, name := range names {
		options.Overrides = append(options.Overrides, "testdata/flaws/"+name+".toml")
	}
	return options
}

// edited merges some lines of TOML onto a game.
func edited(t *testing.T, game scenarios.Options, lines ...string) scenarios.Options {
	t.Helper()
	path := filepath.Join(t.TempDir(), "edit.toml")
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	game.Overrides = append(game.Overrides, path)
	return game
}

const paladin = `classes.Paladin.prestige = { of = "Knight", level = 3 }`

func load(t *testing.T, options scenarios.Options) *audit.Game {
	t.Helper()
	game, err := audit.Load(options)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func run(t *testing.T, game scenarios.Options, options audit.Options) *audit.Result {
	t.Helper()
	r, err := audit.Run(t.Context(), load(t, game), options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func saved(t *testing.T, r *audit.Result) []byte {
	t.Helper()
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestFiguresAgreeWithTheExactSolver(t *testing.T) {
	level := run(t, flawed("strong"), audit.Options{Trials: 20_000, Levels: []int{1}, Roster: []string{"Knight", "Mage"}}).Levels[0]
	solve := func(metric string, settings ...string) float64 {
		options := flawed("strong")
		options.Set = append([]string{"combatants.a.class=Knight", "combatants.b.class=Mage"}, settings...)
		s, err := scenarios.Load("duel", options)
		if err != nil {
			t.Fatal(err)
		}
		r, err := exact.Solve(t.Context(), s, exact.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return r.Cells[0].Metrics.Get(metric).Value
	}
	knight, cleave := level.Standings[0], level.Actions[0]
	wins, cleaves := solve("win.a"), solve("uses.a1.cleave")
	perUse := solve("damage.a1.cleave") / cleaves
	for _, c := range []struct {
		name              string
		got, want, within float64
	}{
		{"matchup", level.Matchups[0].Wins.Value, wins, 0.012},
		{"field", knight.Wins.Value, wins, 0.012},
		{"the other's field", level.Standings[1].Wins.Value, 1 - wins, 0.012},
		{"against the mix", level.Standings[1].AgainstMix, 1 - wins, 0.012},
		{"mix", knight.Mix, 1, 0},
		{"side a", level.SeatA.Value, 0.5, 0.012},
		{"first mover", knight.FirstMover.Value, solve("first_mover_wins", "combatants.b.class=Knight"), 0.025},
		{"duration", knight.Duration, solve("duration"), 0.1},
		{"share", cleave.Share, cleaves / solve("turns.a1"), 0.005},
		{"per use", cleave.PerUse, perUse, 0.1},
		{"per pool point", cleave.PerPoolPoint, perUse / 2, 0.05},
		{"ban", cleave.Banned.Value, solve("win.a", "combatants.a.banned=cleave") - wins, 0.025},
	} {
		if math.Abs(c.got-c.want) > c.within {
			t.Errorf("%s is %v, want %v within %v", c.name, c.got, c.want, c.within)
		}
	}
}

// In four rounds the mage wards itself and pokes three times. The ward heals twice for 3, and
// answers one blow for 5.
func TestAnActionIsCreditedWithItsPulsesAndTriggers(t *testing.T) {
	game := edited(t, flawed(),
		`attributes.defaults = { MAX_HP = 1000, HP = 500, MAX_POOL = 2 }`,
		`triggers.thorns = { on = "being_hit", target = "other", charges = 1, result.damage = 5 }`,
		`conditions.warded = { duration = 2, triggers = ["thorns"], periodic = { interval = 1, effects = [{ healing = 3 }] } }`,
		`actions.ward = { target = "self", cost.POOL = 2, result.apply_condition = "warded" }`,
		`creatures = { mage.priority = ["ward", "poke"], rat.priority = ["poke"] }`,
		`actions.poke.result.damage = 1`)
	game.Set = []string{"fight.max_time=4"}
	actions := run(t, game, audit.Options{Trials: 100, Roster: []string{"mage", "rat"}}).Levels[0].Actions
	want := []audit.Action{
		{Fighter: "mage", Action: "poke", Share: 0.75, PerUse: 1},
		{Fighter: "mage", Action: "ward", Share: 0.25, PerUse: 11, PerPoolPoint: 5.5},
		{Fighter: "rat", Action: "poke", Share: 1, PerUse: 1},
	}
	if diff := cmp.Diff(want, actions, cmpopts.IgnoreFields(audit.Action{}, "Banned")); diff != "" {
		t.Error(diff)
	}
}

// Every true win rate here is a half, so with next to no margin each is on the edge of its
// band. Judged at 95% apiece, the three classes would fail about one audit in seven.
func TestFalseFailuresStayWithinTheBudget(t *testing.T) {
	const audits = 100
	game, failures, covered := load(t, flawed()), 0, 0
	for seed := range uint64(audits) {
		r, err := audit.Run(t.Context(), game, audit.Options{
			Seed: &seed, Play: "list", Trials: 200, Levels: []int{1}, Limits: audit.Limits{ClassMargin: 1e-9, MatchupMargin: 1e-9},
		})
		if err != nil {
			t.Fatal(err)
		}
		if r.Verdict == audit.Fail {
			failures++
		}
		if wins := r.Levels[0].Standings[0].Wins; wins.Low <= 0.5 && 0.5 <= wins.High {
			covered++
		}
	}
	if failures > audits/20 {
		t.Errorf("%d of %d audits of a sound ruleset failed", failures, audits)
	}
	if covered < audits*88/100 {
		t.Errorf("only %d of %d intervals against the field held the true value", covered, audits)
	}
}

func TestAnEditLeavesOtherMatchupsAlone(t *testing.T) {
	options := audit.Options{Trials: 200, Levels: []int{1}, Play: "list"}
	before, after := run(t, flawed(), options).Levels[0].Matchups, run(t, flawed("weak"), options).Levels[0].Matchups
	for i, m := range before {
		if same, want := m == after[i], m.B != "Rogue"; same != want {
			t.Errorf("%s against %s: unchanged is %v", m.A, m.B, same)
		}
	}
}

func TestWhoFights(t *testing.T) {
	for _, c := range []struct {
		name    string
		game    scenarios.Options
		options audit.Options
		want    string
	}{
		{"neither prestige nor unrated classes", edited(t, flawed(), paladin, `classes.Rogue.tags = ["unrated"]`),
			audit.Options{}, "class 1: Knight Mage 2: Knight Mage 4: Knight Mage"},
		{"a prestige class once it opens", edited(t, flawed(), paladin),
			audit.Options{Roster: []string{"Paladin", "Mage"}}, "class 1: Mage 2: Mage 4: Mage Paladin"},
		{"levels in order, each once", flawed(), audit.Options{Roster: []string{"Mage"}, Levels: []int{3, 1, 3}}, "class 1: Mage 3: Mage"},
		{"creatures without classes", scenarios.Options{Ruleset: "driftwood"}, audit.Options{}, "creature 0: hermit jelly lobster"},
		{"creatures beside classes", scenarios.Options{Ruleset: "emberfall"}, audit.Options{Roster: []string{"slag_brute"}}, "creature 0: slag_brute"},
	} {
		c.options.Trials = 1
		r := run(t, c.game, c.options)
		got := r.Roster
		for _, l := range r.Levels {
			got += fmt.Sprintf(" %d:", l.Level)
			for _, s := range l.Standings {
				got += " " + s.Name
			}
		}
		if saved(t, r); got != c.want { // JSON has no room for a NaN
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestLevelsArePlayedIfAnyRuleReadsThem(t *testing.T) {
	const flat = `
ruleset = { id = "flat", version = "1.0.0", schema_version = "2" }
attributes = { defaults = { HP = 9, LEVEL = 1 }, roles = { health = "HP", level = "LEVEL" } }
classes = { A = {}, B = {} }
actions.hit = { d20.cast_dc = 5, result.damage = "1d6" }
`
	for rule, want := range map[string]int{
		"":                         1,
		"d20.level_mod = [0, 1]":   3,
		"d20.initiative = 'LEVEL'": 3,
		"actions.kick.result.damage = '1 + level'":                                                3,
		"curves.up = { kind = 'linear', per_level = 1 }\nactions.kick.result.damage = 'curve.up'": 3,
	} {
		ruleset, err := rules.Parse("flat.toml", []byte(flat+rule), rules.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := len(run(t, scenarios.Options{Rules: ruleset}, audit.Options{Trials: 1}).Levels); got != want {
			t.Errorf("with %q it played %d levels, want %d", rule, got, want)
		}
	}
}

func TestALargeRosterIsPlayedInFull(t *testing.T) {
	game := flawed("strong")
	for i := range 11 {
		game = edited(t, game, fmt.Sprintf(`classes.Guest%d.unlocks.level_1.abilities = ["bolt"]`, i))
	}
	r := run(t, game, audit.Options{Trials: 200, Levels: []int{1}})
	if got := len(r.Levels[0].Matchups); got != 14*13/2 {
		t.Errorf("there are %d matchups", got)
	}
	for _, s := range r.Levels[0].Standings {
		if s.Tiers.Random.High-s.Tiers.Random.Low > 0.2 {
			t.Errorf("%s has too few random fights: %+v", s.Name, s.Tiers.Random)
		}
	}
	if diff := cmp.Diff([]string{"fail class_out_of_band classes.Knight"}, summaries(r)[:1]); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	game := load(t, edited(t, flawed(), paladin, "creatures.rat.level = 1"))
	for want, options := range map[string]audit.Options{
		`did you mean "Mage"`:           {Roster: []string{"Mgae"}},
		"both classes and creatures":    {Roster: []string{"Mage", "rat"}},
		"Paladin opens at level 3":      {Roster: []string{"Paladin"}, Levels: []int{2}},
		"run from 1 to 4":               {Levels: []int{5}},
		"play must be":                  {Play: "optimal"},
		"trials must be from 1":         {Trials: -1},
		"for 45% to 55%, give 0.05":     {Limits: audit.Limits{ClassMargin: 5}},
		"the share of timeouts must be": {Limits: audit.Limits{MaxTimeouts: math.NaN()}},
	} {
		if _, err := audit.Run(t.Context(), game, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
