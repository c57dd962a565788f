package features_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/exact"
)

// solveExactly checks variants against their exact answers.
func solveExactly(t *testing.T, scenario string, variants []variant) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			r, err := exact.Solve(t.Context(), load(t, scenario, v.set...), exact.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for name, want := range v.want {
				if got, ok := r.Cells[0].Metrics.Lookup(name); !ok || max(got.Value-want, want-got.Value) > 1e-6 {
					t.Errorf("%s is %v (measured: %t), want %v", name, got.Value, ok, want)
				}
			}
		})
	}
}

// In the ward x has 2 health of 9 and does nothing, and its conditions act at 1 s.
const ward = `
[rules.conditions]
ache = { duration = 1, periodic = { interval = 1, effects = [{ damage = 4 }] } }
balm = { duration = 1, periodic = { interval = 1, effects = [{ healing = 4 }] } }
fade = { duration = 1, modifiers = [{ attribute = "MAX_HP", add = 20 }] }
gloom = { duration = 1, modifiers = [{ attribute = "MAX_HP", add = -20 }] }
hex.triggers = ["sting"]
luck.triggers = ["soothe"]

[rules.triggers]
sting = { on = "start", result.damage = 4 }
soothe = { on = "start", result.healing = 4 }
bequest = { on = "down", target = "enemies", result.healing = 4 }
lash = { on = "condition_applied", target = "enemies", result.damage = 2 }
burst = { on = "health_above", threshold = 0.3, target = "enemies", result.damage = 9 }

[combatants]
x = { priority = [], attributes = { HP = 2, MAX_HP = 9 } }
y.priority = []

[fight]
a = ["x"]
b = ["y"]
max_time = 2
`

func TestABearersConditionsGoOldestFirst(t *testing.T) {
	with := func(ids string) string { return "combatants.x.conditions=" + ids }
	play(t, ward, []variant{
		{"healing that came first saves", settings{with(`["balm","ache"]`)}, figures{"health_left.a1": 2}},
		{"harm that came first kills", settings{with(`["ache","balm"]`)}, figures{"win.b": 1}},
		{"a refresh keeps its age", settings{with(`["ache","balm","ache"]`)}, figures{"win.b": 1}},
		{"a replacement is the youngest", settings{with(`["ache","balm","ache"]`), "rules.conditions.ache.stacking=replace"}, figures{"health_left.a1": 2}},
		{"so they expire", settings{with(`["gloom","fade"]`)}, figures{"health_left.a1": 2}},
		{"which can be fatal", settings{with(`["fade","gloom"]`)}, figures{"win.b": 1}},
		{"and so their triggers fire", settings{with(`["luck","hex"]`)}, figures{"health_left.a1": 2}},
		{"which can be fatal too", settings{with(`["hex","luck"]`)}, figures{"win.b": 1}},
	})
}

func TestTwinsWinEquallyOften(t *testing.T) {
	const twins = `fight.b=["x"]`
	even := figures{"win.a": 0.5, "win.b": 0.5}
	solveExactly(t, ward+"[rules.resource_regen]\nHP.amount = 0", []variant{
		{"by a pulse", settings{twins, "combatants.x={ conditions = ['ache'], triggers = ['bequest'] }"}, even},
		{"by a starting condition", settings{twins, "combatants.x={ conditions = ['balm'], triggers = ['lash'] }"}, even},
		{"by regeneration", settings{twins, "combatants.x.triggers=burst", "rules.resource_regen.HP.amount=1"}, even},
	})
}

func TestShotsThatArriveTogetherAllLand(t *testing.T) {
	twins := settings{`fight.b=["hero"]`, "combatants.hero.attributes.MAX_HP=10"}
	play(t, yard, []variant{
		{"two shots make a draw", append(twins, bow), figures{"draw": 1}},
		{"two blows go in fight order", twins, figures{"win.a": 1}},
	})
}

func TestFightOrderChangesNoChase(t *testing.T) {
	const chase = `
rules.actions.nip = { range = 1, cooldown = 1, result.damage = 1 }
combatants.hound = { priority = ["nip"], speed = 4 }
combatants.hare = { priority = [], strategy = "keep_distance", keep_distance = 2, speed = 4 }
fight = { a = ["hound"], b = ["hare"], order = "listed", max_time = 30, distance = 1 }`
	for i := range 36 {
		hare := fmt.Sprintf("combatants.hare={ speed = %d, keep_distance = %g }", 2+i%3, []float64{1, 1.5, 2, 6}[i/3%4])
		set := settings{hare, fmt.Sprint("fight.distance=", []int{1, 2, 9}[i/12])}
		var blows [2]float64
		for side, first := range []string{"a", "b"} {
			r, err := exact.Solve(t.Context(), load(t, chase, append(set, "fight.ambush="+first)...), exact.Options{})
			if err != nil {
				t.Fatal(err)
			}
			blows[side] = r.Cells[0].Metrics.Get("uses.a1.nip").Value
		}
		if blows[0] != blows[1] || i%3 == 0 && blows[0] < 25 {
			t.Errorf("with %s the hound lands %v blows if first, and %v if second", strings.Join(set, ", "), blows[0], blows[1])
		}
	}
	play(t, chase, []variant{{
		"two who charge meet, and do not pass",
		settings{`fight.b=["hound"]`, "fight.distance=1.5", "rules.actions.nip.range=0.01", "fight.max_time=0.3"},
		figures{"uses.a1.nip": 1, "uses.b1.nip": 1},
	}})
}

func TestAStunFromATriggerCostsAsManyTurnsAsItLasts(t *testing.T) {
	const stun = "rules.conditions.dazed.duration="
	shocking := settings{"combatants.y.triggers=shock", "fight.max_time=6"}
	play(t, oneBlow+`
rules.conditions.dazed = { duration = 1, prevents_actions = true }
rules.triggers.shock = { on = "being_hit", target = "other", charges = 1, result.apply_condition = "dazed" }`, []variant{
		{"one", shocking, figures{"held.a1": 1, "uses.a1.hit": 5}},
		{"two", append(shocking, stun+"2"), figures{"held.a1": 2, "uses.a1.hit": 4}},
		{"for whoever is last in the round", append(shocking, "fight.ambush=b"), figures{"held.a1": 1}},
		{"and outside its victim's turn", append(shocking, "rules.triggers.shock={ on = 'start', target = 'enemies' }"), figures{"held.a1": 1}},
	})
}
