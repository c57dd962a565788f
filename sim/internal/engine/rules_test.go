package engine_test

import (
	"strings"
	"testing"
)

// Bolt costs 4, has both DCs at 11 and deals 2d6+3. Its dice are the cast, the resist and the damage.
func TestTheCheck(t *testing.T) {
	const burns = "rules.actions.bolt.result.apply_condition = 'burning'\nfight.max_time = 9\nrules.actions.bolt.cooldown = 9\n"
	checkRules(t, `combatants.hero.priority = ["bolt"]`, []rule{
		{"meeting the DC lands", "", []int{11, 7, 2, 5}, "full.a1.bolt=1 damage.a1=10 pool_left.a1=6"},
		{"a fizzle still pays", "", []int{10}, "fizzle.a1.bolt=1 uses.a1.bolt=1 pool_left.a1=6"},
		{"a 1 misfires whatever the bonus, and backlash ignores armour",
			"rules.d20 = { level_mod = [30], backlash = '1d4' }\ncombatants.hero.attributes.ARMOR = 9", []int{1, 3}, "misfire.a1.bolt=1 health_left.a1=97"},
		{"backlash can lose the fight", "rules.d20.backlash = 100", []int{1}, "win.b=1"},
		{"a 20 lands whatever the DC, and doubles the dice alone", "rules.actions.bolt.d20.cast_dc = 99", []int{20, 19, 1, 1, 1, 1, 1}, "crit.a1.bolt=1 damage.a1=7"},
		{"the greatest crit", "", []int{20, 1, 19, 6, 6, 6, 6}, "damage.a1=27"},
		{"a crit doubles a bare die", "rules.actions.bolt.result.damage = 'd10'", []int{20, 1, 1, 10, 9}, "damage.a1=19"},
		{"double_total", "rules.d20.crit = 'double_total'", []int{20, 1, 1, 2, 5}, "damage.a1=20"},
		{"a crit without a bonus still burdens the save", "rules.d20.crit = 'none'", []int{20, 20, 1, 2, 5}, "damage.a1=10"},
		{"advantage stays out of the save", "rules.d20.situations.high.cast_advantage = 1", []int{1, 11, 11}, "resisted.a1.bolt=1 damage.a1=0"},
		{"advantage and a crit cancel", "rules.d20.situations.cover.resist_advantage = 1", []int{20, 11}, "resisted.a1.bolt=1"},
		{"a natural 20 does not save", "rules.actions.bolt.d20.resist_dc = 24", []int{11, 20, 1, 1}, "full.a1.bolt=1"},
		{"short by the margin is partial, and halves down", "", []int{11, 8, 2, 2}, "partial.a1.bolt=1 damage.a1=3"},
		{"halves up", "rules.d20.halves = 'up'", []int{11, 10, 2, 2}, "damage.a1=4"},
		{"armour comes after the half", "combatants.post.attributes.ARMOR = 2", []int{11, 10, 4, 3}, "damage.a1=3"},
		{"negative damage does not heal", "rules.actions.bolt.result.damage = '1d4-5'\ncombatants.post.attributes.HP = 50", []int{11, 1, 1}, "health_left.b1=50"},
		{"extra dice join before a crit", "rules.d20.situations.rich.damage_dice = 1", []int{20, 1, 1, 1, 1, 1, 1, 1, 1}, "damage.a1=9"},
		{"a partial condition lasts half as long", burns, []int{11, 10, 1, 1}, "uptime.b1.burning=2 health_left.b1=94"},
		{"half gives damage and no effect", burns + "rules.actions.bolt.d20.on_resist = 'half'", []int{11, 11, 4, 3}, "health_left.b1=95"},
		{"clean_hit gives all the damage", burns + "rules.actions.bolt.d20.on_resist = 'clean_hit'", []int{11, 11, 4, 3}, "health_left.b1=90"},
		{"the actor's effects run though the target resists", "rules.actions.bolt.result.modify = { recipient = 'actor', resource = 'MP', add = 3 }", []int{11, 11}, "pool_left.a1=9"},
		{"each target saves and is rolled for", "rules.actions.bolt.targets = 2\nfight.b = ['post', 'post', 'post']", []int{11, 11, 1, 6, 6}, "health_left.b1=100 health_left.b2=85 health_left.b3=100"},
		{"numbers are read before the cost is paid", "rules.d20.situations.low = { when = 'MP < 10', cast = -9 }\nfight.max_time = 2", []int{11, 11, 19}, "fizzle.a1.bolt=1 resisted.a1.bolt=1"},
		{"failed casts count as uses", "rules.d20.situations.spam.cast = '-uses'\nfight.max_time = 2", []int{2, 11}, "fizzle.a1.bolt=2"},
		{"overdrawing empties the pool", "rules.d20.overdraw = true\ncombatants.hero = { attributes.MP = 3, priority = [{ action = 'bolt', overdraw = true }] }", []int{2}, "uses.a1.bolt=1 pool_left.a1=0"},
	})
}

func TestRounds(t *testing.T) {
	const stun = "rules.conditions.burning = { duration = 1, prevents_actions = true }\nfight.max_time = 3\n" +
		"combatants = { hero.priority = ['torch'], post.priority = ['poke'] }\n"
	checkRules(t, "rules.actions.poke.result.damage = 1", []rule{
		{"a timeout is no loss", "fight.max_time = 7", nil, "timeout=1 win.a=0 win.b=0 draw=0 duration=7"},
		{"a pool of 10 pays for two casts of 4", "combatants.hero.priority = ['bolt']\nfight.max_time = 10", []int{2, 2}, "uses.a1.bolt=2 starved.a1=8"},
		{"cooldown 2 is every other turn", "combatants.hero.priority = ['poke']\nrules.actions.poke.cooldown = 2\nfight.max_time = 5", nil, "uses.a1.poke=3 idle.a1=2"},
		{"a stun by the first mover costs one turn", stun, nil, "held.b1=1 uses.b1.poke=2"},
		{"and so does one by the second", stun + "fight = { a = ['post'], b = ['hero'] }", nil, "held.a1=1 uses.a1.poke=2"},
		{"the fight ends at once", "combatants = { hero.priority = ['poke'], post = { priority = ['poke'], attributes.HP = 1 } }", nil, "win.a=1 uses.b1.poke=0 duration=1"},
		{"damage counts the health taken", "rules.actions.poke.result.damage = 5\ncombatants = { hero.priority = ['poke'], post.attributes.HP = 2 }", nil, "damage.a1=2 overkill.a1=3"},
		{"pulses can draw", "combatants = { hero = { conditions = ['burning'], attributes.HP = 2 }, post = { conditions = ['burning'], attributes.HP = 2 } }\nfight.max_time = 5", nil, "draw=1 duration=2"},
		{"the weakest is the default focus", "combatants = { hero.priority = ['poke'], weak = { priority = [], attributes.HP = 5 } }\nfight.b = ['post', 'weak']", nil, "health_left.b2=4"},
		{"healing revives", "rules.combat.healing_revives = true\nrules.actions.mend = { target = 'friendly_entity', result.healing = 200 }\n" +
			"combatants = { hero.priority = ['mend'], weak = { priority = [], attributes.HP = 1 }, post.priority = ['poke'] }\nfight = { a = ['post'], b = ['weak', 'hero'] }",
			nil, "health_left.b1=100 healing.b2.mend=100"},
	})
}

func TestEffects(t *testing.T) {
	const aid = "rules.actions.aid.result.modify = [{ resource = 'HP', add = 30 }, { attribute = 'MAX_HP', add = 20 }]"
	const rekindle = "rules.actions.aid.result = { apply_condition = 'burning', remove_condition = { id = 'burning', recipient = 'actor' } }\nfight.max_time = 2"
	checkRules(t, "rules.actions.aid = { target = 'self', cooldown = 9 }\ncombatants.hero.priority = ['aid']", []rule{
		{"health stops at the maximum that the same action gives", aid, nil, "health_left.a1=120"},
		{"on oneself, the actor's removal precedes the target's application", rekindle, nil, "health_left.a1=98"},
		{"also among several targets", rekindle + "\nrules.actions.aid = { target = 'friendly_or_self', targets = 2 }\nfight.a = ['post', 'hero']", nil, "health_left.a1=98 health_left.a2=98"},
		{"also with a save", rekindle + "\nrules.actions.aid.d20 = { resist_dc = 11, save = 'reflex' }", []int{1}, "health_left.a1=98"},
		{"which the target's part must get past", rekindle + "\nrules.actions.aid.d20 = { resist_dc = 11, save = 'reflex' }", []int{11}, "health_left.a1=100"},
		{"on oneself, both recipients' changes are made together", strings.Replace(aid, "add = 20", "add = 20, recipient = 'actor'", 1), nil, "health_left.a1=120"},
		{"and add up, the target's part halved", "rules.actions.aid = { d20 = { resist_dc = 11, save = 'reflex' }, " +
			"result.modify = [{ resource = 'HP', add = -30 }, { resource = 'HP', add = 5, recipient = 'actor' }] }", []int{10}, "health_left.a1=90"},
		{"a pool whose maximum reads health starts full", "rules.derived_stats.MAX_MP.formula = 'HP / 5'", nil, "pool_left.a1=20"},
		{"and falls with health", "rules.derived_stats.MAX_MP.formula = 'HP / 5'\nrules.actions.poke.result.damage = 25\ncombatants.post.priority = ['poke']", nil, "pool_left.a1=15"},
		{"weapon_damage is read at each blow", "rules.attributes.roles.weapon_damage = 'STR'\nrules.actions.aid.result.modify = { attribute = 'STR', add = 5 }\n" +
			"combatants.hero = { priority = ['aid', 'auto_attack'], attributes.STR = 2 }\nfight.max_time = 2", nil, "damage.a1=7"},
	})
}

func TestRealTime(t *testing.T) {
	const again = "rules.actions.torch = { cooldown = 2.5, requires.when = 'uses < 2' }\n"
	checkRules(t, "rules.combat.clock = 'realtime'\nfight.max_time = 20\ncombatants.hero.priority = ['torch']", []rule{
		{"the pulse at expiry fires", "", nil, "damage.a1=8 uptime.b1.burning=4"},
		{"also between ticks", "rules.conditions.burning = { duration = 0.3, periodic.interval = 0.1 }", nil, "damage.a1=6"},
		{"refresh keeps the beat", again, nil, "damage.a1=12 uptime.b1.burning=6.5"},
		{"replace starts it again", again + "rules.conditions.burning = { stacking = 'replace', periodic.initial_delay = 0.5 }", nil, "damage.a1=14 uptime.b1.burning=6.5"},
		{"stack scales the pulses", again + "rules.conditions.burning.stacking = 'stack'", nil, "damage.a1=20 uptime.b1.burning=6.5"},
		{"ignore changes nothing", again + "rules.conditions.burning.stacking = 'ignore'", nil, "damage.a1=8 uses.a1.torch=2"},
		{"an immune trait", "rules.conditions.burning.immune_traits = ['stone']\ncombatants.post.traits = ['stone']", nil, "damage.a1=0 uses.a1.torch=1"},
		{"an action without a cooldown waits a tick", "rules.actions.torch.cooldown = 0", nil, "uses.a1.torch=80 timeout=1 duration=20"},
		{"there is no global cooldown", "combatants.hero.priority = ['torch', 'poke']\nfight.max_time = 0.1", []int{3}, "uses.a1.torch=1 uses.a1.poke=1"},
		{"but there is reaction", "combatants.hero = { priority = ['torch', 'poke'], reaction = 0.1 }\nfight.max_time = 0.1", nil, "uses.a1.poke=0"},
		{"a point in 3 s arrives at 3 s", "rules.resource_regen.MP = { amount = 1, per_seconds = 3 }\nrules.actions.poke = { cost.MP = 1, result.damage = 100 }\n" +
			"combatants.hero = { priority = ['poke'], attributes.MP = 0 }", nil, "win.a=1 duration=3 starved.a1=3"},
		{"closing 8 tiles at 4 a second", "rules.actions.poke = { range = 1, result.damage = 100 }\ncombatants.hero.priority = ['poke']\nfight.distance = 9", nil, "duration=2"},
		{"one revived after its turn acts on the next tick", "rules.combat.healing_revives = true\n" +
			"rules.actions = { poke = { cooldown = 9, result.damage = 1 }, mend = { cooldown = 9, target = 'friendly_entity', result.healing = 5 } }\n" +
			"combatants = { hero.priority = ['mend'], weak = { priority = ['poke'], attributes.HP = 1 }, post.priority = ['poke'] }\n" +
			"fight = { a = ['post'], b = ['weak', 'hero'], max_time = 0.5 }", nil, "uses.b1.poke=1"},
		{"a periodic drain cannot kill", "rules.conditions.burning.periodic.effects = [{ resource = 'HP', add = -60 }]", nil, "timeout=1"},
	})
}
