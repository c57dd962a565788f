package features_test

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/sim/batch"
)

// In the cellar the hero strikes first and deals 5. A rat has 10 health, so each
// gets one bite of 4 out of the hero's 20.
const cellar = `
[rules]
combat.clock = "rounds"
progression = { xp.kill = "10", xp_table = { level_2 = 10, level_3 = 99 } }
items.supplies.potion = {}
items.supplies.pebble = {}
items.weapons.sword = { category = "blade", slot = "hand", damage = 8, triggers = ["chip"] }
triggers.chip = { on = "hit", wear = 50 }
triggers.rally = { on = "start", charges = 1 }
conditions.poisoned.periodic = { interval = 1, effects = [{ damage = 1 }] }
conditions.hale.modifiers = [{ attribute = "MAX_HP", add = 10 }]
classes.Squire.unlocks.level_2.abilities = ["smite"]

[rules.actions]
strike.result.damage = 5
swing.result.damage = "weapon"
bite.result.damage = 4
bolt = { cost.MP = 4, result.damage = 5 }
smite = { requires.ability = "smite", result.damage = 10 }
drink = { target = "self", consumes = ["potion"], result.healing = 3 }
swell = { target = "self", requires.when = "uses == 0", result.apply_condition = "hale" }
mend = { target = "self", requires.when = "uses == 0", result.healing = 99 }

[combatants]
hero = { attributes.MAX_HP = 20, priority = ["strike"] }
page = { attributes.MAX_HP = 4, priority = [] }
rat = { attributes.MAX_HP = 10, priority = ["bite"] }

[fight]
order = "listed"

[crawl]
party = ["hero"]
start = "stairs"
rooms.stairs = { enemies = ["rat"], exits = ["lair"] }
rooms.lair = { enemies = ["rat"] }
loot.shelf.entries = ["potion"]
`

const (
	shelf  = "crawl.rooms.stairs.loot=shelf"
	drinks = `combatants.hero.priority=["drink","strike"]`
	page   = `crawl.party=["hero","page"]`
)

func TestClearRate(t *testing.T) {
	// A strike kills half the time. A bite always does, so the hero has one try in each room.
	duels := settings{"rules.actions.strike={ d20.cast_dc = 11, result.damage = 10 }", "rules.actions.bite.result.damage=20"}
	sample(t, cellar, []variant{
		{"two even rooms", duels, figures{"cleared": 0.25, "win.a": 0.25, "reached.lair": 0.5, "wiped.stairs": 0.5, "wiped.lair": 0.25, "health.lair": 5, "pool.lair": 2.5}},
		// Two bites of 1d4 leave a hero of 6 standing in 10 ways of 16. The first never kills.
		{"wounds add up", settings{"rules.actions.bite.result.damage=1d4", "combatants.hero.attributes.MAX_HP=6"}, figures{"cleared": 10.0 / 16, "wiped.stairs": 0, "health.stairs": 3.5}},
	})
	sample(t, cellar+"rooms.door = {}\nrooms.hall.exits = [{ to = 'door', weight = 3 }, 'stairs']", []variant{
		{"a quarter take the stairs", append(duels, "crawl.start=hall"), figures{"reached.door": 0.75, "reached.stairs": 0.25, "cleared": 0.75 + 0.25/4}},
	})
}

func TestWhatCarriesOver(t *testing.T) {
	play(t, cellar, []variant{
		{"health", nil, figures{"cleared": 1, "health.stairs": 16, "health.lair": 12, "health_left.a1": 12, "duration": 4, "damage.a1": 20}},
		{"pool", settings{`combatants.hero.priority=["bolt","strike"]`}, figures{"pool.stairs": 2, "uses.a1.bolt": 2, "uses.a1.strike": 2}},
		{"items", settings{drinks, "combatants.hero.items.potion=1"}, figures{"uses.a1.drink": 1}},
		// 8 and 7 break the sword on the first rat. Fists need ten rounds for the second.
		{"wear", settings{"combatants.hero={ equipment = ['sword'], priority = ['swing'], attributes.MAX_HP = 99 }"}, figures{"duration": 12, "uses.a1.trigger.chip": 2}},
		{"experience, and what it unlocks", settings{"combatants.hero={ class = 'Squire', priority = ['smite', 'strike'] }"}, figures{"xp.a1": 20, "uses.a1.smite": 1, "duration": 3}},
		{"experience adds up", settings{"combatants.hero={ class = 'Squire', priority = ['smite', 'strike'] }", "rules.progression.xp_table.level_2=11"}, figures{"uses.a1.smite": 0}},
		{
			"a level moves what is derived from it", settings{"rules.derived_stats={ MAX_HP.formula = 'base + 5 * (level - 1)' }", "crawl.rooms.stairs.rest.health=1"},
			figures{"health.stairs": 25, "health.lair": 21},
		},
		{"the fallen stay down", settings{page}, figures{"cleared": 1, "survival.a2": 0, "health.stairs": 20, "health.lair": 16}},
		{"a timeout ends the crawl", settings{"fight.max_time=1"}, figures{"timeout": 1, "cleared": 0, "wiped.stairs": 0, "stalled.stairs": 1, "reached.lair": 0, "health.stairs": 0}},
	})
}

func TestEachFightIsANewScene(t *testing.T) {
	play(t, cellar, []variant{
		{"conditions end", settings{"rules.actions.bite.result.apply_condition=poisoned", "combatants.rat.attributes.MAX_HP=15"}, figures{"health.stairs": 11, "health.lair": 2}},
		{"cooldowns are ready", settings{"rules.actions.bolt.cooldown=99", `combatants.hero.priority=["bolt","strike"]`}, figures{"uses.a1.bolt": 2}},
		{"uses and charges start again", settings{"combatants.hero={ triggers = ['rally'], priority = ['mend', 'strike'] }"}, figures{"uses.a1.mend": 2, "uses.a1.trigger.rally": 2}},
		{"a room has its own scene", settings{"crawl.rooms.lair.scene=dark", `combatants.hero.priority=[{ action = "bolt", when = "scene.dark" }, "strike"]`}, figures{"pool.stairs": 10, "pool.lair": 2}},
		{"and its own ambush", settings{"crawl.rooms.lair.ambush=b"}, figures{"health.stairs": 16, "health.lair": 8}},
		{"health that a condition allowed ends with it", settings{`combatants.hero.priority=["swell","mend","strike"]`}, figures{"health.stairs": 20}},
		{"unless the hero always starts with it", settings{"combatants.hero.conditions=hale", "crawl.rooms.stairs.rest.health=0.1"}, figures{"health.stairs": 29, "health.lair": 25}},
	})
}

func TestADefaultListIsMadeForTheFirstFightMet(t *testing.T) {
	// Against the ghost of the lair, whose id sorts first, no attack is worth listing.
	play(t, cellar+`
[rules.traits.ghostly]
immunities = ["physical"]
[combatants.squire]
[combatants.ghost]
traits = ["ghostly"]
priority = []`, []variant{
		{"it smites in both", settings{"crawl.party=squire", "crawl.rooms.lair.enemies=ghost", "fight.max_time=1"}, figures{"uses.a1.smite": 2}},
	})
}

func TestRests(t *testing.T) {
	const half = "crawl.rooms.stairs.rest.health=0.5"
	play(t, cellar, []variant{
		{"shares of the maxima, rounded down", settings{`combatants.hero.priority=["bolt"]`, "crawl.rooms.stairs.rest={ health = 0.14, pool = 0.7 }"}, figures{"health.stairs": 18, "pool.stairs": 9}},
		{"no further than full", settings{half}, figures{"health.stairs": 20}},
		{"not for the fallen", settings{half, page}, figures{"health.stairs": 20}},
		{"unless healing revives", settings{half, page, "rules.combat.healing_revives=true"}, figures{"health.stairs": 22}},
	})
}

func TestLoot(t *testing.T) {
	const twoDrinkers = `crawl.party=["hero","hero"]`
	play(t, cellar, []variant{
		{"it refills the bag", settings{shelf, drinks}, figures{"uses.a1.drink": 1, "health.lair": 11}},
		{"in its quantity", settings{shelf, drinks, "crawl.loot.shelf.entries=[{ item = 'potion', quantity = 2 }]"}, figures{"uses.a1.drink": 2}},
		{"whoever has least takes it", settings{shelf, drinks, twoDrinkers, "crawl.loot.shelf.rolls=3"}, figures{"uses.a1.drink": 2, "uses.a2.drink": 1}},
		{"of those who can use it", settings{shelf, drinks, `crawl.party=["page","hero"]`, "combatants.page.attributes.MAX_HP=99"}, figures{"uses.a2.drink": 1}},
	})
	sample(t, cellar, []variant{{
		"two draws at 1 in 4", settings{shelf, drinks, "crawl.loot.shelf={ rolls = 2, entries = ['potion', 'pebble', { weight = 2 }] }"}, figures{"uses.a1.drink": 0.5},
	}})
}

func TestRoomsAreMeasuredInOrderOfTravel(t *testing.T) {
	s := load(t, cellar+"rooms.attic.exits = ['lair']", `crawl.rooms.stairs.exits=["lair","attic"]`)
	var rooms []string
	for _, m := range run(t, s, batch.Options{Trials: 1}).Cells[0].Metrics {
		if room, ok := strings.CutPrefix(m.Name, "reached."); ok {
			rooms = append(rooms, room)
		}
	}
	if got := strings.Join(rooms, " "); got != "stairs attic lair" {
		t.Error(got)
	}
}
