package features_test

import "testing"

// In the yard a tick is a tenth of a second. The hero's sword deals 10, winds up for
// 3 ticks and recovers for 7. The post stands 1 tile away and has 100 health.
const yard = `
[rules]
combat.tick = 0.1
resource_regen.STAMINA.amount = 0
items.supplies.arrow = {}
projectiles.arrow.speed_mm_per_tick = 1000
conditions.bleeding = { duration = 0.5, periodic = { interval = 0.25, effects = [{ damage = 1 }] } }
conditions.stunned = { duration = 0.1, prevents_actions = true }
traits.padded.vulnerabilities.physical = 0.5
actions.poke = { range = 1, result.damage = 1 }
tools.sword = { action = "melee", reach_mm = 1000, arc_permille = 500, windup_ticks = 3, recover_ticks = 7, combo = [10] }
tools.club = { action = "melee", reach_mm = 1000, windup_ticks = 3, recover_ticks = 7, combo = [5] }

[rules.tools.bow]
action = "ranged"
projectile = "arrow"
ammo = "arrow"
reach_mm = 10000
windup_ticks = 3
release_ticks = 2
recover_ticks = 7
combo = [10]

[combatants]
hero = { tool = "sword", priority = ["tool"], strategy = "hold", items.arrow = 99 }
post = { priority = [] }
near = { priority = [], position = [0.6, 0.1] }
far = { priority = [], position = [0.8, -0.1] }
bait = { priority = [], position = [0.9, 50], attributes.MAX_HP = 1 }

[fight]
a = ["hero"]
b = ["post"]
order = "listed"
max_time = 20
`

const (
	human = "combatants.hero.wielder=human"
	bow   = "combatants.hero.tool=bow"
)

func TestRhythm(t *testing.T) {
	play(t, yard, []variant{
		{"an AI's tenth blow falls at 9.3 s", nil, figures{"time_to_kill.a1": 9.3, "duration": 9.3, "dps.a1": 10, "uses.a1.tool": 10, "whiffs.a1": 0}},
		{"a human's falls at 9 × 0.7 s", settings{human}, figures{"time_to_kill.a1": 6.3, "dps.a1": 10 / 0.7}},
		{"10 a second on a post that outlasts it", settings{"combatants.post.attributes.MAX_HP=999"}, figures{"dps.a1": 10, "time_to_kill.a1": 20}},
		{"the first of two kills is timed", settings{`fight.b=["post","post"]`}, figures{"time_to_kill.a1": 9.3, "duration": 19.3}},
		{"a kill at once", settings{human, "combatants.post.attributes.MAX_HP=10"}, figures{"time_to_kill.a1": 0, "dps.a1": 10 / 0.7}},
		{
			"dying early is no quick kill, and no whiff",
			settings{"combatants.hero.attributes.MAX_HP=2", "combatants.post.priority=poke"},
			figures{"duration": 0.1, "time_to_kill.a1": 20, "uses.a1.tool": 1, "whiffs.a1": 0},
		},
		{"a blow that comes too late is no whiff", settings{`fight.a=["hero","hero"]`, "combatants.post.attributes.MAX_HP=10"}, figures{"whiffs.a2": 0}},
		{"the damage type meets the target's traits", settings{"combatants.post.traits=['padded']"}, figures{"time_to_kill.a1": 19.3}},
		{"of two blows at one instant, the first in fight order falls first", settings{"combatants.post.tool=club", "combatants.post.priority=tool"}, figures{"health_left.a1": 55}},
		{
			"the status pulses twice a blow", settings{"rules.tools.sword.hit_status=bleeding", "fight.max_time=3"},
			figures{"damage.a1.tool": 30, "periodic_damage.a1.bleeding": 6, "dps.a1": 12},
		},
	})
	sample(t, yard, []variant{
		{"twenty blows of 2d6", settings{`rules.tools.sword.combo=["2d6"]`, "combatants.post.attributes.MAX_HP=999"}, figures{"dps.a1": 7}},
	})
}

func TestCombosAndStamina(t *testing.T) {
	// Powers of ½, 1 and 2½ deal 2 + 4 + 10, and cost 2 + 3 + 8 once rounded up.
	const combo = `rules.tools.sword={ stamina = 3, combo = [
		{ damage = 4, power_permille = 500, ticks = 2 }, { damage = 4, ticks = 3 }, { damage = 4, power_permille = 2500, ticks = 5 }] }`
	const cost, short = "rules.tools.sword.stamina=4", "combatants.hero.attributes={ STAMINA = 10, MAX_STAMINA = 10 }"
	play(t, yard, []variant{
		{
			"a human's combo takes a second", settings{combo, human, "fight.max_time=3"},
			figures{"uses.a1.tool": 9, "dps.a1": 16, "stamina_spent.a1": 39, "damage_per_stamina.a1": 48.0 / 39},
		},
		{"an AI's takes three, and starts over", settings{combo, "fight.max_time=4"}, figures{"damage.a1": 18, "stamina_spent.a1": 15}},
		{"10 stamina buys two blows of 4", settings{cost, short}, figures{"uses.a1.tool": 2, "starved.a1": 18, "damage_per_stamina.a1": 2.5}},
		{"at a point a second: 0, 1, 2, 6, 10, 14, 18", settings{cost, short, "rules.resource_regen.STAMINA.amount=1"}, figures{"uses.a1.tool": 7}},
		{
			"other actions' damage is not the stamina's", settings{cost, short, `combatants.hero.priority=["tool","poke"]`},
			figures{"damage.a1": 100, "damage_per_stamina.a1": 2.5},
		},
	})
}

func TestReachAndArc(t *testing.T) {
	oneBlow := func(name, sword, position string, damage float64) variant {
		return variant{name, settings{
			"fight.max_time=1", "combatants.hero.facing=[1,0]", "rules.tools.sword={ reach_mm = 2000, " + sword + " }", "combatants.post.position=" + position,
		}, figures{"uses.a1.tool": 1, "damage.a1": damage, "whiffs.a1": 1 - damage/10}}
	}
	const wide, thin = "combatants.hero.radius=0.3", "combatants.post.radius=0.2"
	crowd := func(targets string) settings {
		return settings{"fight.max_time=1", `fight.b=["post","far","near","post"]`, "rules.tools.sword.targets=" + targets}
	}
	play(t, yard, []variant{
		oneBlow("59.999° is inside 60°", "arc_permille = 500", "[0.5,0.866]", 10),
		oneBlow("60.03° is outside", "arc_permille = 500", "[0.5,0.867]", 0),
		oneBlow("and so on the other side", "arc_permille = 500", "[0.5,-0.867]", 0),
		oneBlow("the very edge is inside", "arc_permille = 600", "[0.6,0.8]", 10),
		oneBlow("1000 strikes straight ahead", "arc_permille = 1000", "[1,0]", 10),
		oneBlow("and not a millimetre aside", "arc_permille = 1000", "[1,0.001]", 0),
		oneBlow("0 strikes abreast", "arc_permille = 0", "[0,1]", 10),
		oneBlow("and not behind", "arc_permille = 0", "[-0.001,1]", 0),
		oneBlow("a hug strikes behind", "hug_mm = 500", "[-0.5,0]", 10),
		oneBlow("and no further", "hug_mm = 499", "[-0.5,0]", 0),
		{"an unpinned wielder turns round", settings{"combatants.post.position=[-1,0]"}, figures{"time_to_kill.a1": 9.3}},
		{"reach is from edge to edge", settings{wide, thin, "fight.distance=1.5"}, figures{"time_to_kill.a1": 9.3}},
		{"and no further", settings{wide, thin, "fight.distance=1.501"}, figures{"uses.a1.tool": 0}},
		{"no reach still strikes what it touches", settings{wide, thin, "rules.tools.sword.reach_mm=0", "combatants.hero.strategy=charge"}, figures{"win.a": 1, "whiffs.a1": 0}},
		{"the one aimed at, and then the nearest", crowd("2"), figures{"damage_taken.b1": 10, "damage_taken.b2": 0, "damage_taken.b3": 10}},
		{"three at most", crowd("3"), figures{"damage.a1": 30, "damage_taken.b4": 0}},
	})
}

func TestLeavingTheArcDuringAWindup(t *testing.T) {
	// On its way to the bait the post goes 0.9 tiles in the windup: from dead ahead to 45°.
	passing := settings{
		"fight.max_time=1", `fight.a=["hero","bait"]`, "rules.tools.sword={ reach_mm = 2000, arc_permille = 800 }",
		`combatants.post={ position = [0.9, 0], speed = 3, priority = [{ action = "poke", when = "target.MAX_HP == 1" }] }`,
	}
	play(t, yard, []variant{
		{"37° misses", passing, figures{"whiffs.a1": 1, "damage.a1": 0}},
		{"46° hits", append(passing, "rules.tools.sword.arc_permille=700"), figures{"whiffs.a1": 0, "damage.a1": 10}},
		{"tracking hits", append(passing, "combatants.hero.aim=track"), figures{"whiffs.a1": 0, "damage.a1": 10}},
		{"a human has no windup", append(passing, human, "fight.max_time=0.5"), figures{"whiffs.a1": 0, "damage.a1": 10}},
	})
}

func TestProjectiles(t *testing.T) {
	const away, frail = "fight.distance=4.5", "combatants.post.attributes.MAX_HP=10"
	fleeing := settings{bow, away, "fight.max_time=1", "combatants.post={ strategy = 'keep_distance', keep_distance = 9, speed = 1, radius = 0.1 }"}
	play(t, yard, []variant{
		{"3 ticks of windup and 5 of flight", settings{bow, away, frail}, figures{"time_to_kill.a1": 0.8}},
		{"a human releases in 2", settings{bow, away, frail, human}, figures{"time_to_kill.a1": 0.7}},
		{"flight is from edge to edge", settings{bow, away, frail, "combatants.post.radius=0.5"}, figures{"time_to_kill.a1": 0.7}},
		{"three arrows", settings{bow, "combatants.hero.items.arrow=3"}, figures{"damage.a1": 30, "starved_items.a1": 17}},
		{"slow shots overlap", settings{bow, away, "rules.projectiles.arrow.speed_mm_per_tick=100"}, figures{"time_to_kill.a1": 13.8, "uses.a1.tool": 14}},
		{"out of range", settings{bow, "fight.distance=10.001", "rules.tools.bow.hug_mm=20000"}, figures{"uses.a1.tool": 0}},
		{"a shot flies to where its target stood", fleeing, figures{"whiffs.a1": 1, "damage.a1": 0}},
		{"which a broad one still covers", append(fleeing, "combatants.post.radius=0.5"), figures{"damage.a1": 10}},
		{"or tracks it", append(fleeing, "combatants.hero.aim=track"), figures{"damage.a1": 10}},
	})
}

func TestLiftAndInterruption(t *testing.T) {
	const lift = "rules.tools.sword={ lift_mm_per_tick = 100, recover_ticks = 10 }"
	pokes := settings{human, lift, "combatants.post.priority=poke", "fight.max_time=3"}
	clubs := settings{human, "combatants.post={ tool = 'club', priority = ['tool'] }", "fight.ambush=b", "fight.max_time=0.5"}
	play(t, yard, []variant{
		{"2 × 100 / 25 ticks in the air leave 2 of 10", pokes, figures{"uses.b1.poke": 6}},
		{"gravity of 45 makes it 5 ticks", append(pokes, "rules.combat.gravity_mm_per_tick2=45"), figures{"uses.b1.poke": 15}},
		{"a plain blow leaves a windup alone", clubs, figures{"whiffs.b1": 0, "damage.b1": 5}},
		{"lift breaks it", append(clubs, lift), figures{"whiffs.b1": 1, "damage.b1": 0}},
		{"so does a stun, however short", append(clubs, "rules.tools.sword.hit_status=stunned"), figures{"whiffs.b1": 1, "damage.b1": 0}},
	})
}

func TestSiege(t *testing.T) {
	const wall, siege, noCombo = "combatants.post.structure=true", "rules.tools.sword.siege_damage=30", "rules.tools.sword.combo=[]"
	play(t, yard, []variant{
		{"four blows of 30, whatever its traits", settings{wall, siege, "combatants.post.traits=['padded']"}, figures{"time_to_kill.a1": 3.3, "overkill.a1": 20}},
		{"a tool without any leaves no mark", settings{wall}, figures{"damage.a1": 0}},
		{"a structure never acts", settings{wall, siege, "combatants.post.priority=poke"}, figures{"damage.b1": 0}},
		{"a work tool needs no combo", settings{wall, siege, noCombo, "rules.tools.sword.action=work"}, figures{"time_to_kill.a1": 3.3}},
		{"but then never strikes a body", settings{siege, noCombo}, figures{"uses.a1.tool": 0}},
	})
}

func TestTheWholeRangeOfAToolPlays(t *testing.T) {
	const most = "=2147483647"
	const sword = "rules.tools.sword."
	play(t, yard, []variant{
		{"reach", settings{sword + "reach_mm" + most, sword + "hug_mm" + most, "fight.distance=100000"}, figures{"time_to_kill.a1": 9.3}},
		{"windup", settings{sword + "windup_ticks" + most, sword + "recover_ticks" + most}, figures{"uses.a1.tool": 1, "damage.a1": 0}},
		{"lift", settings{human, sword + "lift_mm_per_tick" + most, "combatants.post.priority=poke"}, figures{"damage.b1": 0}},
		{"stamina", settings{sword + "stamina" + most}, figures{"uses.a1.tool": 0}},
		{"siege", settings{sword + "siege_damage" + most}, figures{"time_to_kill.a1": 9.3}},
	})
}

func TestFaultyTools(t *testing.T) {
	refuses(t, yard, map[string]string{
		"rules.tools.sword.arc_permille=1001":                         "from 0 to 1000",
		"rules.tools.sword.targets=4":                                 "from 1 to 3",
		"rules.tools.sword.windup_ticks=0":                            "at least 1",
		"rules.tools.sword.reach_mm=2147483648":                       "past the limit",
		"rules.tools.sword.id=Core:sword":                             "package:name",
		"rules.tools.sword.ammo=arrow":                                "only for ranged tools",
		"rules.tools.sword.action=ranged":                             "needs a projectile",
		"rules.tools.sword.combo=['weapon']":                          `no name "weapon"`,
		"rules.tools.sword.combo=[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]": "the most is 16",
	})
}
