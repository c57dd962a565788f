package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/simtest"
)

// oldYard is a fight of one second by rules of schema 1.
var oldYard = simtest.Case{
	Rules: `
attributes = { defaults = { HP = 20, MAX_HP = 20 }, roles = { health = "HP", max_health = "MAX_HP" } }
spells.mend.healing = { roll = "1d1" }
conditions.marked = { duration = 9, stacking = "stack" }
[actions]
mend = { target = "self", cooldown = 9, requires.spell = "mend", result.healing = "spells.mend.healing" }
mark = { target = "hostile_entity", cooldown = 0.5, result.apply_condition = "marked" }
[actions.reap]
kind = "attack"
target = "hostile_entity"
requires.target_attributes = [{ id = "condition_marked_stacks", at_least = 2 }]
result.damage = "weapon"
`,
	Scenario: `
combatants = { hero.priority = ["mend", "mark", "reap"], post.priority = [] }
fight = { a = ["hero"], b = ["post"], order = "listed", max_time = 1 }
`,
}

func TestEldironsQuirks(t *testing.T) {
	plan := compile(t, oldYard.With(t, "combatants.hero.attributes.HP = 50").Load(t), engine.Options{})
	got := play(t, plan, plan.NewPlayer(), 1, 0)
	if health, healed := got["health_left.a1"], got["healing.a1.mend"]; health != 20 || healed != 0 {
		t.Errorf("a heal above the maximum left %d health and counted %d, want 20 and 0", health, healed)
	}
	if uses := got["uses.a1.reap"]; uses != 2 {
		t.Errorf("reap was used %d times, want 2: at 0.5 s and 0.75 s, on two stacks", uses)
	}
}

func TestQuirksThatAreNotKeptAreReported(t *testing.T) {
	s := oldYard.With(t, "combatants.hero.attributes.HP = 14.0",
		"rules.actions.reap.requires.target_attributes = [{ id = 'condition_marked_remaining', at_least = 2 }]").Load(t)
	cell, err := s.Cell(0)
	if err != nil {
		t.Fatal(err)
	}
	said := fmt.Sprint(cell.Warnings, compile(t, s, engine.Options{}).Notes())
	for _, want := range []string{"HP is written as a decimal", "condition_marked_remaining is always 0"} {
		if !strings.Contains(said, want) {
			t.Errorf("%s lacks %q", said, want)
		}
	}
}
