package audit_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/shard"
)

const sound = "testdata/sound.toml"

func flawed(names ...string) scenarios.Options {
	options := scenarios.Options{Ruleset: sound}
	for _, name := range names {
		options.Overrides = append(options.Overrides, "testdata/flaws/"+name+".toml")
	}
	return options
}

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

// Every true win rate here is a half, so with next to no margin each is on the edge of its
// band. Judged at 95% apiece, the three classes would fail about one audit in seven.
func TestFalseFailuresStayWithinTheBudget(t *testing.T) {
	const audits = 100
	game, failures, covered := load(t, flawed()), 0, 0
	for seed := range uint64(audits) {
		r, err := audit.Run(t.Context(), game, audit.Options{
			Seed: &seed, Trials: 200, Levels: []int{1}, Limits: audit.Limits{ClassMargin: 1e-9, MatchupMargin: 1e-9},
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

func TestSameBytesHoweverItIsPlayed(t *testing.T) {
	game := load(t, flawed("trap", "races", "unread", "misplayed"))
	options := audit.Options{Trials: 600, Levels: []int{1, 2}, Workers: 1}
	check := func(how string, want []byte, r *audit.Result, err error) []byte {
		if err != nil {
			t.Fatalf("%s: %v", how, err)
		}
		got := saved(t, r)
		if want != nil && !bytes.Equal(got, want) {
			t.Errorf("%s gives other bytes", how)
		}
		return got
	}
	r, err := audit.Run(t.Context(), game, options)
	want := check("one worker", nil, r, err)
	if !bytes.Contains(want, []byte(`"priority"`)) {
		t.Error("search found nothing, so its part goes untested")
	}

	options.Workers = 16
	r, err = audit.Run(t.Context(), game, options)
	check("16 workers", want, r, err)

	r, err = audit.Read(bytes.NewReader(want))
	check("reading it back", want, r, err)

	for _, count := range []int{1, 7} {
		paths := writeShards(t, game, options, count)
		slices.Reverse(paths)
		r, err = audit.Merge(paths...)
		check(fmt.Sprint(count, " shards"), want, r, err)
	}

	options.Checkpoint = filepath.Join(t.TempDir(), "checkpoint.json")
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := audit.Run(stopped, game, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("a cancelled audit returned %v", err)
	}
	for _, how := range []string{"resuming", "resuming once it is over"} {
		r, err = audit.Run(t.Context(), game, options)
		check(how, want, r, err)
	}
	options.Levels = []int{1, 3}
	if _, err := audit.Run(t.Context(), game, options); err == nil || !strings.Contains(err.Error(), "roster and levels") {
		t.Errorf("a checkpoint of other levels gave %v", err)
	}
}

func writeShards(t *testing.T, game *audit.Game, options audit.Options, count int) (paths []string) {
	t.Helper()
	for index := range count {
		var out bytes.Buffer
		if err := audit.RunShard(t.Context(), game, shard.Part{Index: index, Count: count}, options, &out); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, filepath.Join(t.TempDir(), "part.json"))
		if err := os.WriteFile(paths[index], out.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestAnEditLeavesOtherMatchupsAlone(t *testing.T) {
	options := audit.Options{Trials: 200, Levels: []int{1}}
	before, after := run(t, flawed(), options).Levels[0].Matchups, run(t, flawed("weak"), options).Levels[0].Matchups
	for i, m := range before {
		if same, want := m == after[i], m.B != "Rogue"; same != want {
			t.Errorf("%s against %s: unchanged is %v", m.A, m.B, same)
		}
	}
}

func TestWhoFights(t *testing.T) {
	prestige := `rules.classes.Paladin.prestige={ of = "Knight", level = 3 }`
	for _, c := range []struct {
		name    string
		game    scenarios.Options
		options audit.Options
		want    string
	}{
		{"neither prestige nor unrated classes", scenarios.Options{Ruleset: sound, Set: []string{prestige, `rules.classes.Rogue.tags=["unrated"]`}},
			audit.Options{}, "class 1: Knight Mage 2: Knight Mage 4: Knight Mage"},
		{"a prestige class once it opens", scenarios.Options{Ruleset: sound, Set: []string{prestige}},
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

func TestALargeRosterIsPlayedInFull(t *testing.T) {
	game := flawed("strong")
	for i := range 11 {
		game.Set = append(game.Set, fmt.Sprintf(`rules.classes.Guest%d.unlocks.level_1.abilities=["bolt"]`, i))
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
	game := load(t, scenarios.Options{Ruleset: sound, Set: []string{
		"rules.creatures.rat.level=1", `rules.classes.Paladin.prestige={ of = "Knight", level = 3 }`,
	}})
	for want, options := range map[string]audit.Options{
		`did you mean "Mage"`:           {Roster: []string{"Mgae"}},
		"both classes and creatures":    {Roster: []string{"Mage", "rat"}},
		"Paladin opens at level 3":      {Roster: []string{"Paladin"}, Levels: []int{2}},
		"run from 1 to 4":               {Levels: []int{5}},
		"trials must be from 1":         {Trials: -1},
		"for 45% to 55%, give 0.05":     {Limits: audit.Limits{ClassMargin: 5}},
		"the share of timeouts must be": {Limits: audit.Limits{MaxTimeouts: math.NaN()}},
	} {
		if _, err := audit.Run(t.Context(), game, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
