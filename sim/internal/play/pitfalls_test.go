package play_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

func TestNeighbouringSeedsShareNoTrials(t *testing.T) {
	plan := compile(t, simtest.Yard(t, "combatants = { hero.priority = ['poke'], post.priority = ['poke'] }", "rules.actions.poke.result.damage = '1d1000'",
		"rules.attributes.defaults.MAX_HP = 100_000", "fight.max_time = 50"), play.Options{})
	player, seen := plan.NewPlayer(), map[[2]int64]bool{}
	for seed := uint64(101); seed <= 103; seed++ {
		for trial := range int64(100) {
			got := played(t, plan, player, seed, trial)
			dealt := [2]int64{got["damage.a1"], got["damage.b1"]}
			if seen[dealt] {
				t.Fatalf("trial %d of seed %d was played before", trial, seed)
			}
			seen[dealt] = true
		}
	}
}

func TestRandomFightsIgnoreAnActionThatNobodyUses(t *testing.T) {
	simtest.ForRandom(t, simtest.Large, 30, func(t *testing.T, s *scenarios.Scenario) {
		written, ok := s.Value("combatants.fighter0.priority")
		if !ok {
			t.Skip("the default list has no place for it")
		}
		if _, looped := s.Value("rules.combat.game_loop.ticks_per_second"); looped {
			t.Skip("in a game loop, whoever lists more than its swing acts among the commands")
		}
		idle := map[string]any{"action": "act1", "when": "HP > 1000"}
		changed, err := s.With(scenarios.Setting{Path: "combatants.fighter0.priority", Value: append([]any{idle}, written.([]any)...)})
		if err != nil {
			t.Fatal(err)
		}
		before, after := compile(t, s, play.Options{}), compile(t, changed, play.Options{})
		for i, seat := range before.Seats() {
			if seat.Name != "fighter0" && fmt.Sprint(texts(seat)) != fmt.Sprint(texts(after.Seats()[i])) {
				t.Skip("a default list answers the change")
			}
		}
		for trial := range int64(trialsPerCase / 2) {
			got, want := played(t, after, after.NewPlayer(), s.Seed(), trial), played(t, before, before.NewPlayer(), s.Seed(), trial)
			if found := differences(got, want); found != nil {
				t.Fatalf("trial %d: %q", trial, found)
			}
		}
	})
}

func texts(seat play.Seat) (entries []string) {
	for _, e := range seat.Priority {
		entries = append(entries, e.Action+e.When.Text)
	}
	return entries
}

func TestAnEndlessChainFailsNamingItsTriggerAndTrial(t *testing.T) {
	s := simtest.Yard(t, "rules.triggers.echo = { on = 'condition_applied', result.apply_condition = 'burning' }",
		"combatants = { hero.priority = ['torch'], post.triggers = ['echo'] }")
	_, err := compile(t, s, play.Options{}).NewPlayer().Play(1, 7)
	if err == nil || !strings.Contains(err.Error(), "triggers.echo") || !strings.Contains(err.Error(), "trial 7") {
		t.Errorf("got %v", err)
	}
}

// steps counts those of a fight without dice.
func steps(t *testing.T, s *scenarios.Scenario, options play.Options) (n int) {
	t.Helper()
	stepper, err := compile(t, s, options).NewStepper()
	if err != nil {
		t.Fatal(err)
	}
	var state play.State
	for now := int32(0); now < stepper.Horizon(); n++ {
		err := stepper.Step(state, func(b *play.Branch) bool {
			state, now = play.State(b.Next), now+b.Elapsed
			return true
		})
		if err != nil || len(state) == 0 {
			t.Fatal("the fight ended early:", err)
		}
	}
	return n
}

func TestRealTimeCostsItsEventsAndNotItsTicks(t *testing.T) {
	fight := func(tick string) *scenarios.Scenario {
		return simtest.Yard(t, "rules.combat = { clock = 'realtime', tick = "+tick+" }", "fight.max_time = 100",
			"rules.actions.poke = { cooldown = 10, cost.MP = 5, result.damage = 1 }", "rules.resource_regen.MP = { amount = 1, per_seconds = 4 }",
			"combatants = { hero.priority = ['poke', 'torch'], post.priority = [{ action = 'poke', when = 'HP < 1' }] }")
	}
	coarse, fine := steps(t, fight("1"), play.Options{}), steps(t, fight("0.001"), play.Options{})
	if everyTick := steps(t, fight("0.01"), play.Options{Plain: true}); fine > coarse+10 || coarse > 60 || everyTick < 10_000 {
		t.Errorf("100 ticks took %d steps and 100,000 took %d; 10,000 played plainly took %d", coarse, fine, everyTick)
	}
}
