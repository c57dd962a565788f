package features_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/batch"
)

const hitFor = "rules.actions.hit.result.damage="

// solveAndSample holds the solver and the sampler to the same figures.
func solveAndSample(t *testing.T, scenario string, variants []variant) {
	t.Run("exact", func(t *testing.T) { solveExactly(t, scenario, variants) })
	t.Run("sampled", func(t *testing.T) { sample(t, scenario, variants) })
}

func TestACritRollsEachAddedTermTwice(t *testing.T) {
	solveAndSample(t, oneBlow+"rules.actions.hit.d20.cast_dc = 99", []variant{
		{"but no penalty", settings{hitFor + "1d4+10-1d6"}, figures{"damage.a1": (5 + 10 - 3.5) / 20}},
		{"nor one that stands alone", settings{hitFor + "10-1d6"}, figures{"damage.a1": 6.5 / 20}},
		{"each roll keeps its own best", settings{hitFor + "2d2kh1"}, figures{"damage.a1": 2 * 1.75 / 20}},
	})
}

func TestOneCastMeetsEachTargetsOwnDC(t *testing.T) {
	const volley = oneBlow + `
rules.actions.hit.targets = 2
rules.actions.hit.d20.cast_dc = "target.MIGHT"
rules.d20.situations.edge = { when = "target.MIGHT == 6", cast = 0 }`
	foes := func(b string) settings {
		return settings{hitFor + "20", "combatants.y.attributes.MIGHT=6", "combatants.z.attributes.MIGHT=16", "fight.b=" + b}
	}
	solveAndSample(t, strings.Replace(volley, "y.priority = []", "y.priority = [], z.priority = []", 1), []variant{
		{"the easier first", foes(`["y","z"]`), figures{"damage_taken.b1": 15, "damage_taken.b2": 5, "fizzle.a1.hit": 0.2, "crit.a1.hit": 0.05}},
		{"the harder first", foes(`["z","y"]`), figures{"damage_taken.b1": 5, "damage_taken.b2": 15, "fizzle.a1.hit": 0.2}},
		{"one die serves both", append(foes(`["z","y"]`), "rules.attributes.defaults.MAX_HP=20"), figures{"win.a": 0.25}},
		{"modifiers read the first", append(foes(`["y","z"]`), "rules.d20.situations.edge.cast=2"), figures{"damage_taken.b1": 17, "damage_taken.b2": 7}},
	})
}

func TestResistancesComeFirstAndRoundAsHalvesDo(t *testing.T) {
	hides := func(traits string) settings {
		return settings{hitFor + "9", "rules.traits.t.vulnerabilities.physical=3", "rules.traits.u.vulnerabilities.physical=0.25", "combatants.y.traits=" + traits}
	}
	play(t, oneBlow, []variant{
		{"down", hides(`["t","u"]`), figures{"damage.a1": 6}},
		{"in either order", hides(`["u","t"]`), figures{"damage.a1": 6}},
		{"or up", append(hides(`["t","u"]`), "rules.d20.halves=up"), figures{"damage.a1": 9}},
	})
}

func TestAMaximumOfNothingBringsItsOwnerDown(t *testing.T) {
	const drain = `rules.actions.hit.result={ damage = 0, modify = [{ attribute = "MAX_HP", add = -400 }] }`
	play(t, oneBlow+`
rules.progression.xp.kill = "7"
rules.conditions.husk.modifiers = [{ attribute = "MAX_HP", multiply = 0 }]`, []variant{
		{"by a modify", settings{drain, "fight.max_time=9"}, figures{"win.a": 1, "duration": 3, "xp.a1": 7, "damage.a1": 0}},
		{"by a condition", settings{"rules.actions.hit.result.apply_condition=husk"}, figures{"win.a": 1, "health_left.b1": 0}},
		{"though it began above it", settings{drain, "fight.max_time=9", "combatants.y.attributes.HP=2000"}, figures{"win.a": 1, "duration": 3}},
	})
}

func TestDamageToOneselfIsNotDealt(t *testing.T) {
	play(t, ward, []variant{
		{"by a pulse", settings{"combatants.y.conditions=ache"}, figures{"damage.b1": 0, "damage_taken.b1": 4, "dps.b1": 0}},
		{"by a trigger", settings{"combatants.y.triggers=sting"}, figures{"damage.b1": 0, "damage_taken.b1": 4}},
	})
	play(t, oneBlow, []variant{{"by an action", settings{"rules.actions.hit.target=self"}, figures{"damage.a1": 0, "damage_taken.a1": 100}}})
}

func TestDPSCountsTheLastCooldown(t *testing.T) {
	paced := func(more ...string) settings {
		return append(settings{"rules.combat.clock=realtime", "rules.actions.hit.cooldown=4", "fight.max_time=99"}, more...)
	}
	const frail = "combatants.y.attributes.MAX_HP=100"
	play(t, oneBlow, []variant{
		{"ten blows", paced(), figures{"dps.a1": 25, "duration": 36}},
		{"one", paced(frail), figures{"dps.a1": 25, "duration": 0}},
		{"whatever the tick", paced(frail, "rules.combat.tick=0.01"), figures{"dps.a1": 25}},
		{"or where time runs out", paced("fight.max_time=5"), figures{"dps.a1": 25}},
	})
}

func TestRandomPlayStarves(t *testing.T) {
	poor := settings{"combatants.x.random=true", "rules.actions.hit.cost.MP=4", "fight.max_time=5"}
	play(t, oneBlow, []variant{
		{"in turns", poor, figures{"starved.a1": 3}},
		{"in seconds", append(poor, "rules.combat.clock=realtime", "rules.actions.hit.cooldown=1"), figures{"starved.a1": 3}},
	})
}

func TestOneWithoutAClassKnowsWhatItLists(t *testing.T) {
	play(t, oneBlow+`
rules.actions.hit.requires.ability = "hit"
rules.actions.wave = { requires.ability = "wave", result.damage = 1 }`, []variant{
		{"all, if it lists nothing", nil, figures{"uses.a1.hit": 1}},
		{"what it lists", settings{`combatants.x.abilities=["hit"]`}, figures{"uses.a1.hit": 1}},
		{"and no more", settings{`combatants.x.abilities=["wave"]`}, figures{"uses.a1.hit": 0}},
		{"which may be none", settings{`combatants.x.abilities=[]`}, figures{"uses.a1.hit": 0}},
	})
}

func TestAnUnusedActionBlamesWhatIsAlwaysShort(t *testing.T) {
	const costly = oneBlow + `
rules.actions.hit.cost = { EDGE = 2, MP = 11 }
rules.actions.hone = { target = "self", result.modify = [{ attribute = "EDGE", add = 1 }] }`
	r := run(t, load(t, costly, `combatants.x.priority=["hit","hone"]`, "fight.max_time=4"), batch.Options{Trials: 1})
	if text, err := json.Marshal(r); err != nil || !strings.Contains(string(text), "never enough MP for it") {
		t.Errorf("MP is not blamed in %s (%v)", text, err)
	}
}

func TestWhatIsPastALimitIsRefusedByName(t *testing.T) {
	refuses(t, oneBlow+`rules.derived_stats.MAX_HP.formula = "base"`, map[string]string{
		"rules.derived_stats.MAX_HP.formula=base*base*base": "combatants.x: MAX_HP: a value of 1e+09 is past the limit",
	})
	refuses(t, strings.Replace(oneBlow, "t = {}", "t.vulnerabilities.physical = 1000000", 1)+`
rules.conditions.rot.periodic = { interval = 1, initial_delay = 0, effects = [{ damage = 99 }] }`, map[string]string{
		"combatants.y.traits=t":                                 "hit.result.damage, after the stages and vulnerabilities of y",
		"combatants.y={ traits = ['t'], conditions = ['rot'] }": "conditions.rot.periodic, after the stages and vulnerabilities of y",
		hitFor + "MIGHT*167772+100d100":                         "hit.result.damage: a value of",
	})
	refuses(t, strings.Replace(cellar, `xp.kill = "10"`, `xp.kill = "9000000"`, 1), map[string]string{
		"crawl.start=stairs": "combatants.hero: XP: a value of 1.8e+07",
	})
	refuses(t, `
rules = { combat.clock = "rounds", actions.nip = { range = 1, result.damage = 1 } }
combatants = { hare = { priority = [], strategy = "keep_distance", keep_distance = 100000, speed = 100000 }, hound.priority = ["nip"] }
fight = { a = ["hare"], b = ["hound"], max_time = 99 }`, map[string]string{
		"combatants.hound.speed=99000": "combatants.hare: it would go past the limit",
	})
	refuses(t, strings.Replace(yard, "post = { ", "post = { structure = true, ", 1), map[string]string{
		"rules.tools.sword.siege_damage=20000000": "tools.sword.siege_damage: a value of 2e+07",
	})
}
