package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/explain"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

func explained(t *testing.T, s *scenarios.Scenario, combatant, subject string) *explain.Explanation {
	t.Helper()
	e, err := explain.Combatant(s, explain.Options{Combatant: combatant, Subject: subject})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

var knight = []string{
	"rules.races.Orc={ attributes.ARMOR = 1, traits = ['scaly'] }", "rules.traits.scaly.modifiers=[{ attribute = 'ARMOR', add = 1 }]",
	"rules.classes.Knight={ attributes.ARMOR = 2, primary_attributes = ['ARMOR'], progression.level.primary_attribute_gain = 1 }",
	"rules.derived_stats.ARMOR.formula='base + STR'", "rules.conditions.rusty.modifiers=[{ attribute = 'ARMOR', multiply = 0.5 }]",
	"rules.equipment.armor_slots=['body']", "rules.items.armor.mail={ slot = 'body', attributes.ARMOR = 3 }",
	"rules.combat.kinds.physical.reduction.equipped_armor_attribute='ARMOR'",
	"combatants.post={ race = 'Orc', class = 'Knight', level = 3, attributes.STR = 1, equipment = ['mail'], conditions = ['rusty'] }",
}

func TestAnAttributeStepByStep(t *testing.T) {
	got := explained(t, simtest.Yard(t, knight...), "post", "ARMOR").Attributes[0]
	const want = "3 [{base 0} {race Orc 1} {class Knight 2} {level 3 4} {derived: base + STR 5} {trait scaly 6} {condition rusty 3}] [{mail 3}]"
	if diff := cmp.Diff(want, fmt.Sprint(got.Value, got.Steps, got.Worn)); diff != "" {
		t.Error(diff)
	}
}

func TestAHitStepByStep(t *testing.T) {
	e := explained(t, simtest.Yard(t, append(knight,
		"rules.d20.level_mod=[1, 2, 3]", "rules.d20.situations.dark={ cast = -2, cast_dc = 1, resist_advantage = 1, damage_dice = 1 }",
	)...), "a1", "bolt")
	got := fmt.Sprint(*e.Hit.Cast, *e.Hit.Resist, e.Hit.Damage.Dice, e.Hit.Damage.Bonus)
	for _, step := range e.Hit.Damage.Steps {
		got += fmt.Sprintf(" %s %v %v", step.Name, step.Outcomes[0].Value, step.Mean)
	}
	const want = "{ [{level 1} {dark -2}] [{DC 11} {dark 1}] []   [] []} {reflex [{level 3}] [{DC 11}] [{dark 1}]   [] []} [3d6] [{bonus 3}] roll 6 13.5 physical reduction 0 7.5"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if len(e.Attributes) != 1 || e.Attributes[0].Name != "ARMOR" || e.Attributes[0].Of.Name != "post" {
		t.Errorf("got attributes %v, want the target's ARMOR", e.Attributes)
	}
}

func TestTheStartOfTheFightCounts(t *testing.T) {
	s := simtest.Yard(t, "rules.conditions.unaware.modifiers=[{ attribute = 'DEX', add = -3 }]", "rules.combat.ambush_condition='unaware'", "fight.ambush='a'")
	for subject, want := range map[string][]result.Modifier{
		"DEX": {{Name: "base"}, {Name: "condition unaware", Value: -3}},
		"HP":  {{Name: "at the start", Value: 100}},
	} {
		if diff := cmp.Diff(want, explained(t, s, "post", subject).Attributes[0].Steps); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAnUnknownSubjectSuggestsOne(t *testing.T) {
	_, err := explain.Combatant(simtest.Yard(t), explain.Options{Subject: "ARMOUR"})
	if err == nil || !strings.Contains(err.Error(), `did you mean "ARMOR"?`) {
		t.Error(err)
	}
}

func ExampleCombatant() {
	s, err := scenarios.Load("rookery-duel", scenarios.Options{Set: []string{"combatants.wizard.attributes.WITS=7"}})
	if err != nil {
		panic(err)
	}
	e, err := explain.Combatant(s, explain.Options{Combatant: "wizard", Subject: "WITS"})
	if err != nil {
		panic(err)
	}
	for _, step := range e.Attributes[0].Steps {
		fmt.Println(step.Name)
	}
	fmt.Println(e.Attributes[0].Value)
	// Output:
	// base
	// class Wizard
	// explicit
	// 7
}
