package explain_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/explain"
	"github.com/balancelab/balancelab/sim/result"
)

// eldironData holds Eldiron's official ruleset and figures for it, which are not part of this module.
const eldironData = "../../../shared/eldiron/"

type officialFighter struct {
	Race, Class string
	Level       int
	Conditions  []string
	Unarmed     bool
	Wields      string `json:"equip_at_quality_100"`

	MaxHP     float64 `json:"MAX_HP"`
	MaxMP     float64 `json:"MAX_MP"`
	Effective map[string]float64
	Reduction map[string]float64
	XP        float64 `json:"xp_awarded_to_killer"`
	Interval  struct {
		Weapon float64 `json:"weapon_seconds"`
		Named  float64 `json:"named_action_seconds"`
	} `json:"attack_interval"`
}

type officialAmount struct {
	Outcomes float64
	Ways     map[int]int
}

type officialValues struct {
	rules      *rules.Ruleset
	Characters []officialFighter
	Damage     []struct {
		Attacker, Defender officialFighter
		Action             string
		Kind               string `json:"damage_kind"`
		Final              officialAmount
	}
	Healing []struct {
		Caster    officialFighter
		Action    string
		BeforeCap officialAmount `json:"before_cap"`
	}
}

func official(t *testing.T) (v officialValues) {
	data, err := os.ReadFile(eldironData + "vectors/official-values.json")
	if err != nil {
		t.Skip(err)
	}
	if err := json.Unmarshal(data, &v); err != nil || len(v.Characters)*len(v.Damage)*len(v.Healing) == 0 {
		t.Fatal("no vectors:", err)
	}
	if v.rules, err = rules.Load(eldironData+"official", rules.Options{}); err != nil {
		t.Fatal(err)
	}
	return v
}

func (v officialValues) duel(t *testing.T, a, b officialFighter, settings ...string) *scenarios.Scenario {
	t.Helper()
	text := `fight = { a = ["a"], b = ["b"], order = "listed" }`
	for i, f := range []officialFighter{a, b} {
		conditions, _ := json.Marshal(append([]string{}, f.Conditions...))
		text += fmt.Sprintf("\n[combatants.%c]\nrace = %q\nclass = %q\nlevel = %d\nconditions = %s\npriority = []\n", 'a'+i, f.Race, f.Class, f.Level, conditions)
		if f.Unarmed {
			text += "equipment = []"
		} else if f.Wields != "" {
			text += fmt.Sprintf("equipment = [%q]", f.Wields)
		}
	}
	if a.Wields != "" {
		settings = append(settings, "rules.recipes."+a.Wields+".skill=''") // what needs no skill is made at quality 100
	}
	s, err := scenarios.Parse("duel.toml", []byte(text), scenarios.Options{Rules: v.rules, Set: settings})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (want officialAmount) differsFrom(a *explain.Amount) string {
	got := map[int]int{}
	for _, o := range a.Steps[len(a.Steps)-1].Outcomes {
		got[int(o.Value)] = int(math.Round(o.Chance * want.Outcomes))
	}
	return cmp.Diff(want.Ways, got)
}

func TestOfficialHits(t *testing.T) {
	v := official(t)
	for _, want := range v.Damage {
		got := explained(t, v.duel(t, want.Attacker, want.Defender), "a", want.Action).Hit.Damage
		if diff := want.Final.differsFrom(got); diff != "" || got.Kind != want.Kind {
			t.Errorf("%+v: kind %s\n%s", want, got.Kind, diff)
		}
	}
	for _, want := range v.Healing {
		if diff := want.BeforeCap.differsFrom(explained(t, v.duel(t, want.Caster, want.Caster), "a", want.Action).Hit.Healing); diff != "" {
			t.Errorf("%+v:\n%s", want, diff)
		}
	}
}

func TestOfficialAttributes(t *testing.T) {
	v := official(t)
	for _, want := range v.Characters {
		want.Effective["MAX_HP"], want.Effective["MAX_MP"] = want.MaxHP, want.MaxMP
		got := map[string]float64{}
		for _, a := range explained(t, v.duel(t, want, want), "a", "").Attributes {
			if _, listed := want.Effective[a.Name]; listed {
				got[a.Name] = a.Value
			}
		}
		if diff := cmp.Diff(want.Effective, got); diff != "" {
			t.Errorf("%s %s %d: %s", want.Race, want.Class, want.Level, diff)
		}
		for kind, reduction := range want.Reduction {
			steps := explained(t, v.duel(t, want, want, "rules.spells.holy_light.damage={ bonus = 50, damage_kind = '"+kind+"' }"), "a", "holy_light").Hit.Damage.Steps
			taken := 0.0
			if last := len(steps) - 1; steps[last].Name == kind+" reduction" {
				taken = steps[last-1].Mean - steps[last].Mean
			}
			if taken != reduction {
				t.Errorf("%s %s %d takes %v from %s, want %v", want.Race, want.Class, want.Level, taken, kind, reduction)
			}
		}
	}
}

func TestOfficialIntervalsAndExperience(t *testing.T) {
	v := official(t)
	for _, want := range v.Characters {
		for action, interval := range map[string]float64{"auto_attack": want.Interval.Weapon, "basic_attack": want.Interval.Named} {
			s := v.duel(t, want, want, "combatants.a.priority=['"+action+"']", "combatants.b.attributes.HP=25")
			replay, err := sim.Replay(s, sim.ReplayOptions{})
			if err != nil {
				t.Fatal(err)
			}
			byKind := map[result.EventKind][]result.Event{}
			for _, e := range replay.Events {
				byKind[e.Kind] = append(byKind[e.Kind], e)
			}
			if second, xp := byKind[result.EventUse][1].Time, byKind[result.EventXP][0].Total; second != interval || xp != want.XP {
				t.Errorf("%s %s %d: %s every %v s, want %v; %v XP, want %v", want.Race, want.Class, want.Level, action, second, interval, xp, want.XP)
			}
		}
	}
}
