package sim_test

import (
	"math"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/result"
)

// oneCast has a Wizard cast once at a Druid who does nothing. It pins the numbers that
// tuning may move. The Wizard adds 4 for Wits and 1 for level, so lands on 7 or more: 70%.
// The Druid adds 1 for Finesse, so resists on 14 or more: 35%.
const oneCast = `
ruleset = "rookery"
fight = { a = ["caster"], b = ["target"], order = "listed", max_time = 1 }

[rules.actions]
firebolt = { cost.POOL = 4, d20 = { cast_dc = 12, resist_dc = 15 }, result.damage = "2d6" }
brine_lash.d20 = { cast_dc = 12, resist_dc = 15 }

[combatants]
caster = { class = "Wizard", attributes.MAX_POOL = 40, priority = [{ action = "firebolt", overdraw = true }, "brine_lash"] }
target = { class = "Druid", attributes.MAX_HP = 200, priority = [] }
`

func castWith(settings ...string) (*scenarios.Scenario, error) {
	return scenarios.Parse("cast.toml", []byte(oneCast), scenarios.Options{Set: settings})
}

func solveCast(t *testing.T, settings ...string) result.Metrics {
	t.Helper()
	s, err := castWith(settings...)
	if err != nil {
		t.Fatal(err)
	}
	solved, err := exact.Solve(t.Context(), s, exact.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return solved.Cells[0].Metrics
}

func landed(m result.Metrics, action string) (casts float64) {
	for _, grade := range []string{"resisted", "partial", "full"} {
		casts += m.Get(grade + ".a1." + action).Value
	}
	return casts
}

func expectClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s is %.6f, not %.6f", what, got, want)
	}
}

func TestRookerySituationsMoveTheOdds(t *testing.T) {
	const caster, target = "combatants.caster.", "combatants.target."
	for _, c := range []struct {
		name         string
		settings     []string
		lands, saves float64
	}{
		{"none", nil, 0.70, 0.35},
		{"leyline", []string{`fight.scene=["leyline"]`}, 0.80, 0.35},
		{"Azura", []string{`fight.scene=["azura"]`}, 0.85, 0.35},
		{"a tenth of the pool", []string{caster + "attributes.POOL=4"}, 0.60, 0.35},
		{"just over a tenth", []string{caster + "attributes.POOL=5"}, 0.70, 0.35},
		{"overdraw, which is not also a low pool", []string{caster + "attributes.POOL=0"}, 0.35, 0.35},
		{"a higher level", []string{target + "level=2"}, 0.70, 0.45},
		{"a non-magical target", []string{target + "class=Warrior"}, 0.70, 0.25},
		{"an ambush", []string{"fight.ambush=a"}, 0.70, 0.20},
		{"half health", []string{caster + "attributes.MAX_HP=50", caster + "attributes.HP=25"}, 0.60, 0.35},
		{"just over half", []string{caster + "attributes.MAX_HP=50", caster + "attributes.HP=26"}, 0.70, 0.35},
		{"distracted", []string{caster + `conditions=["distracted"]`}, 0.60, 0.35},
		{"injured and distracted count once", []string{caster + `conditions=["distracted"]`, caster + "attributes.HP=9"}, 0.60, 0.35},
		{"leyline and Azura add up", []string{`fight.scene=["leyline", "azura"]`}, 0.95, 0.35},
		{"a slow caster", []string{caster + `conditions=["slow"]`}, 0.60, 0.35},
		{"a slow target", []string{target + `conditions=["slow"]`}, 0.70, 0.30},
		{"a Paladin", []string{target + "class=Paladin", target + "level=6"}, 0.70, 0.55},
		{"a Paladin's oath at half health", []string{target + "class=Paladin", target + "level=6", target + "attributes.HP=100"}, 0.70, 0.65},
		{"a halfling target", []string{target + "race=Halfling"}, 0.70, 0.40},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := solveCast(t, c.settings...)
			expectClose(t, "the chance to land", landed(m, "firebolt"), c.lands)
			// One cast in twenty is a crit, which the target must resist on both of two dice.
			expectClose(t, "the chance to be resisted", m.Get("resisted.a1.firebolt").Value, (c.lands-0.05)*c.saves+0.05*c.saves*c.saves)
		})
	}
}

func TestRookeryFiguresWorkedOnPaper(t *testing.T) {
	const sure = "rules.actions.firebolt.d20.resist_dc=40"
	const caster, target = "combatants.caster.", "combatants.target."
	for _, c := range []struct {
		name     string
		settings []string
		metric   string
		want     float64
	}{
		{"a crit doubles the dice", []string{sure}, "damage.a1.firebolt", (0.70 + 0.05) * 7},
		{"Azura adds a die", []string{sure, `fight.scene=["azura"]`}, "damage.a1.firebolt", (0.85 + 0.05) * 10.5},
		{"a misfire costs 1d4", nil, "backlash.a1", 0.05 * 2.5},
		{"spam starts at the third use", []string{sure, "fight.max_time=4"}, "full.a1.firebolt", 0.70 + 0.70 + 0.65 + 0.60},
		{"an ambush lasts one round", []string{"fight.ambush=a", "fight.max_time=2"}, "resisted.a1.firebolt",
			0.65*0.20 + 0.05*0.20*0.20 + 0.65*0.35 + 0.05*0.35*0.35},
		{"prone resists on the lower die", []string{target + `conditions=["prone"]`}, "resisted.a1.firebolt", 0.70 * 0.35 * 0.35},
		{"stagger costs one turn", []string{caster + `conditions=["stagger"]`, "fight.max_time=3"}, "uses.a1.firebolt", 2},
		{"burn is three pulses through armour", []string{
			target + `conditions=["burn"]`, target + "attributes.ARMOUR=9", caster + "priority=[]", "fight.max_time=5",
		}, "health_left.b1", 200 - 3*3},
		{"a burn is 2 hotter from level 8", surely("fireball", caster+"level=8"), "health_left.b1", 200 - 0.95*3*5},
		{"drain takes 2 of the pool three times", surely("siphon", caster+"level=4"), "pool_left.b1", 16 - 0.95*3*2},
		{"drain feeds its source", surely("siphon", caster+"level=4"), "pool_left.a1", 40 - 10 + 0.95*3*2},
		{"drain takes no more than there is", surely("siphon", caster+"level=4", target+"attributes.POOL=3"), "pool_left.a1", 40 - 10 + 0.95*3},
		{"a crit doubles healing", surely("mend", caster+"attributes.HP=20", `rules.actions.mend.result.healing="2d6"`), "healing.a1.mend", (0.95 + 0.05) * 7},
		// The Shepherd adds 4 and 1 as the Wizard does, and with DC 40 nobody resists.
		{"a Shepherd on the Isles", shepherd(`[]`), "full.a1.brine_lash", 0.70},
		{"a Shepherd at sea", shepherd(`["at_sea"]`), "full.a1.brine_lash", 0.80},
		{"a Shepherd inland", shepherd(`["inland"]`), "uses.a1.brine_lash", 0},
		{"a leyline feeds only the arcane", shepherd(`["leyline"]`), "full.a1.brine_lash", 0.70},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, ok := solveCast(t, c.settings...).Lookup(c.metric)
			if !ok {
				t.Fatalf("there is no %s", c.metric)
			}
			expectClose(t, c.metric, got.Value, c.want)
		})
	}
}

// surely has the caster use an action once, for 10 of its pool and no damage. Only a natural 1 fails.
func surely(action string, settings ...string) []string {
	at := "rules.actions." + action
	if action != "mend" {
		settings = append(settings, at+".d20.resist_dc=40", at+".result.damage=0")
	}
	return append(settings, at+".d20.cast_dc=1", at+".cost.POOL=10", "fight.max_time=5",
		`combatants.caster.priority=[{ action = "`+action+`", when = "uses < 1" }]`)
}

func shepherd(scene string) []string {
	return []string{"combatants.caster.class=SeaShepherd", "rules.actions.brine_lash.d20.resist_dc=40", "fight.scene=" + scene}
}

func TestRookeryHealingRevives(t *testing.T) {
	// A burn fells the friend as round 2 starts. The Wizard adds 5 and so lands a DC of 11 on 6 or more.
	m := solveCast(t, `combatants.caster.priority=[{ action = "mend", when = "target.HP == 0" }]`, "rules.actions.mend.d20.cast_dc=11",
		"combatants.target.attributes.HP=1", `combatants.target.conditions=["burn"]`, "fight.max_time=2", `fight.a=["caster", "target"]`, `fight.b=["caster"]`)
	expectClose(t, "the friend's survival", m.Get("survival.a2").Value, 0.75)
}
