package sim_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// melee rolls for every purpose: initiative, casts, resists, amounts, targets and triggers.
func melee(t *testing.T) *scenarios.Scenario {
	return simtest.Yard(t, `
seed = 7
fight = { a = ["hero", "hero"], b = ["post", "post"], order = "initiative", max_time = 30 }
combatants.hero = { priority = ["bolt", "poke"], focus = "random" }
combatants.post = { priority = ["torch", "jab", "poke"], random = true, triggers = ["thorns"] }
rules.attributes.defaults.MAX_HP = 14
rules.d20 = { backlash = "1d4", situations.spam = { when = "uses > 0", cast_advantage = 1 } }
rules.triggers.thorns = { on = "being_hit", chance = 0.5, target = "other", result.damage = "2d4kh1" }`)
}

// A change to this file changes every seeded result, and belongs in the changelog.
func TestTheDiceOfAFightArePinned(t *testing.T) {
	const golden = "testdata/dice.golden"
	replay, err := sim.Replay(melee(t), sim.ReplayOptions{Seed: 7, Trial: 3})
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, e := range replay.Events {
		fmt.Fprintln(&got, strings.Join(strings.Fields(fmt.Sprintln(e.Time, e.Kind, e.Actor, e.Target, e.Subject, e.Outcome, e.Dice, e.Total, e.Left)), " "))
	}
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got.String()); diff != "" {
		t.Error(diff)
	}
}

func saved(t *testing.T, s *scenarios.Scenario) string {
	t.Helper()
	r, err := batch.Run(t.Context(), s, batch.Options{Trials: 50})
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := r.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestFreshProcessesGiveOneResult(t *testing.T) {
	const child = "BALANCE_TEST_CHILD"
	want := saved(t, melee(t)) + saved(t, simtest.Random(1, simtest.Large).Load(t))
	if os.Getenv(child) != "" {
		fmt.Print(want)
		return
	}
	t.Setenv(child, "1")
	for range 20 {
		got, err := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$").Output()
		if err != nil || !strings.HasPrefix(string(got), want) {
			t.Fatal(err, cmp.Diff(want, string(got)))
		}
	}
}

func TestReorderedTablesGiveOneResult(t *testing.T) {
	reorder := func(text string) string {
		doc, err := tree.Parse("", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return backwards(doc).TOML()
	}
	for seed := range uint64(20) {
		c := simtest.Random(seed, simtest.Large)
		reordered := simtest.Case{Rules: reorder(c.Rules), Scenario: reorder(c.Scenario)}
		if diff := cmp.Diff(saved(t, c.Load(t)), saved(t, reordered.Load(t))); diff != "" {
			t.Errorf("seed %d: %s", seed, diff)
		}
	}
}

func backwards(n *tree.Node) *tree.Node {
	if n.Kind() == tree.Table {
		for _, key := range slices.Backward(n.Keys()) {
			n = n.Delete(key).With(key, backwards(n.Get(key)))
		}
	}
	return n
}

func TestNotableTrialsReplayAsTheBatchPlayedThem(t *testing.T) {
	s := melee(t)
	r, err := batch.Run(t.Context(), s, batch.Options{Trials: 500})
	if err != nil || len(r.Cells[0].Notable) < 4 {
		t.Fatal("too few notable trials:", err)
	}
	for _, notable := range r.Cells[0].Notable {
		replay, err := sim.Replay(s, sim.ReplayOptions{Seed: s.Seed(), Trial: notable.Trial})
		if err != nil {
			t.Fatal(err)
		}
		if end := replay.Events[len(replay.Events)-1]; end.Time != notable.Duration {
			t.Errorf("%+v ends in round %v alone", notable, end.Time)
		}
	}
}

func TestReplayRefusesWhatDoesNotExist(t *testing.T) {
	for want, options := range map[string]sim.ReplayOptions{"no trial -1": {Trial: -1}, "no cell 1": {Cell: 1}} {
		if _, err := sim.Replay(melee(t), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRandomPrioritiesPasteBackToTheSameResult(t *testing.T) {
	for seed := range uint64(20) {
		c := simtest.Random(seed, simtest.Large)
		s := c.Load(t)
		cell, err := s.Cell(0)
		if err != nil {
			t.Fatal(err)
		}
		lists, err := sim.Priorities(cell)
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(lists, "On side b it has another list") { // and so it says that it cannot be pasted
			continue
		}
		metrics := func(s *scenarios.Scenario) string {
			_, cells, _ := strings.Cut(saved(t, s), `"cells"`)
			return cells
		}
		if diff := cmp.Diff(metrics(s), metrics(c.With(t, lists).Load(t))); diff != "" {
			t.Errorf("seed %d: %s", seed, diff)
		}
	}
}
