package manual_test

import "testing"

// The hero uses the action x, whose steps a case gives.
const (
	usesX = "hero.priority = ['x']; actions.x.target = 'hostile_entity';"
	onTwo = twoFoes + "actions.x.targets = 2;"
	// d6 is a check that hits on 4 and crits on 6.
	d6 = "checks.c = { roll = '1d6', against = 4, outcomes = [{ name = 'crit', when = 'natural == 6', as = 'hit', dice = 2 }, { name = 'hit', when = 'margin >= 0' }, 'miss'] };"
)

func does(steps string) string { return "actions.x.steps = [" + steps + "];" }

func TestSteps(t *testing.T) {
	const stacking = "conditions.marked.stacking = 'stack';"
	const stacks = "{ damage = 'target.condition.marked' }"
	checkBothClocks(t, usesX, []rule{
		{"the price is paid first", "actions.x.cost.MP = 3;" + does("{ damage = 'MP' }"), nil, "damage.a1=7"},
		{"all for one target, then for the next", onTwo + does("{ damage = 1 }, { damage = '10 * nth' }"), nil, "@damage.target=b1,b1,b2,b2 @damage.total=1,10,1,20"},
		{"each sees what the last has done", does("{ damage = 40 }, { damage = 'target.HP / 2' }"), nil, "damage.a1=70"},
		{"after a result, in full, unless resisted", onTwo + "actions.x = { d20 = { resist_dc = 11, save = 'reflex' }, result.damage = 10 };" + does("{ damage = 'dealt + 1' }"), faces{11, 10}, "@damage.total=5,6 damage_taken.b1=0"},
		{"and once there too", onTwo + "actions.x.d20.cast_dc = 2;" + does("{ damage = 'nth' }, { damage = 7, once = true }"), faces{10}, "@damage.total=1,7,2"},
		{"after a result without a roll", onTwo + "actions.x.result.damage = 5;" + does("{ damage = 'dealt + 1' }"), nil, "@damage.total=5,6,5,6"},
		{"each under its own resist", onTwo + "actions.x.d20 = { resist_dc = 19, save = 'reflex' };" + does("{ damage = 'natural' }"), faces{3, 7}, "@damage.total=3,7"},
		{"no end is put off", "fight.max_time = 5; actions.x.charges = 1; conditions.ever = {};" + does("{ apply = 'ever' }, { modify = { state = 'condition.ever.remaining', add = 2 } }"), nil, "uptime.b1.ever=5"},
		{"a total that is set stays so", d6 + "hero.triggers = ['fix']; triggers.fix = { on = 'before_roll', steps.change = { natural = 5, total = 9 } };" + does("{ check = 'c' }, { damage = 'total' }"), faces{1}, "damage.a1=9"},
		{"a recipient", does("{ damage = 3, recipient = 'actor' }, { heal = 2, recipient = 'actor' }"), nil, "health_left.a1=99 health_left.b1=100"},
		{"one who is down takes nothing", twoFoes + d6 + does("{ damage = 100 }, { damage = 1 }, { check = 'c' }, { apply = 'marked' }, { modify = { attribute = 'STR', add = 1 } }"), nil, "@damage|check|apply|modify.kind=damage"},
		{"a kind of damage", "post.attributes.ARMOR = 3;" + does("{ damage = 5 }, { damage = 5, damage_kind = 'fire' }"), nil, "@damage.total=2,5"},
		{"a weapon's damage", "hero.equipment = ['sword'];" + does("{ damage = 'weapon' }"), nil, "damage.a1=40"},
		{"modify takes dice", does("{ modify = { attribute = 'STR', set = '1d6 + 1' } }, { damage = 'target.STR' }"), faces{4}, "damage.a1=5"},
		{"a cooldown can be changed", "fight.max_time = 3; actions.x.cooldown = 9;" + does("{ modify = { state = 'cooldown.x', add = -7 }, recipient = 'actor' }, { damage = 'cooldown.x' }"), nil, "@damage.total=2,2"},
		{"the target's, unless it says otherwise", "fight.max_time = 3; actions.x.charges = 1; post.priority = ['poke'];" + does("{ modify = { state = 'cooldown.poke', set = 1 } }"), nil, "uses.b1.poke=2"},
		{"which is said if that has none", does("{ modify = { state = 'cooldown.x', set = 0 } }"), nil, "warns: changes the cooldown.x of its target"},
		{"a state stops at 0", "hero.items.herb = 2;" + does("{ modify = { state = 'item.herb', add = -5 }, recipient = 'actor' }, { damage = 'item.herb + 1' }"), nil, "damage.a1=1"},
		{"apply for a time", "fight.max_time = 5; actions.x.charges = 1;" + does("{ apply = 'burning', duration = '1d4' }"), faces{2}, "uptime.b1.burning=2"},
		{"for no time, it applies nothing", does("{ apply = 'marked', duration = 'STR' }, { apply = 'burning', stacks = 'STR' }"), nil, "@apply.subject="},
		{"apply and remove stacks", stacking + does("{ apply = 'marked', stacks = 5 }, { remove = 'marked', stacks = 2 },"+stacks+", { remove = 'marked' },"+stacks), nil, "@damage.total=3,0"},
		{"push and pull", "fight.distance = 2;" + does("{ move = 3 }, { damage = 'distance' }, { move = -1, recipient = 'actor' }, { damage = 'distance' }, { move = -9 }, { damage = 'distance' }"), nil, "@damage.total=5,4,0"},
		{"use finds its own targets", twoFoes + does("{ use = 'hit', repeat = 2 }") + "post.attributes.HP = 10", nil, "@damage.target=b1,b2 uses.a1.hit=2"},
		{"unless it is given one", twoFoes + "foe.attributes.HP = 50;" + does("{ each = 'enemies', steps = { use = 'hit', recipient = 'target' } }"), nil, "@damage.target=b1,b2"},
		{"it pays its cost", "actions.hit.cost.MP = 4;" + does("{ use = 'hit', repeat = 3 }"), nil, "uses.a1.hit=2 pool_left.a1=2"},
		{"and its charges, but waits for no cooldown", "actions.hit = { charges = 2, cooldown = 9 };" + does("{ use = 'hit', repeat = 3 }"), nil, "uses.a1.hit=2"},
		{"and must meet its requirements", "actions.hit.requires.when = 'target.HP > 85';" + does("{ use = 'hit', repeat = 3 }"), nil, "uses.a1.hit=2"},
		{"it reads what its user has named", "actions.hit.result.damage = 'n';" + does("{ let.n = 7 }, { use = 'hit' }"), nil, "damage.a1.hit=7"},
		{"a use without end is stopped, by name", does("{ use = 'x' }"), nil, "fails: actions.x: a chain of actions and triggers passed the limit of 16"},
		{"an interrupt with no amount reads 0", "post.triggers = ['t', 'u']; triggers.t = { on = 'damaged', steps.use = 'poke' }; triggers.u = { on = 'before_action', when = 'amount', steps.cancel = true };" + does("{ damage = 5 }"), nil, "@divert.kind="},
		{"let lasts for later targets, and rounds down", onTwo + does("{ let.n = '1d6 * 1.5', once = true }, { damage = 'n * 2' }"), faces{3}, "@damage.total=8,8"},
		{"if", onTwo + does("{ if = '(1d6) > 3', then = { damage = 1 }, else = { damage = 2 } }"), faces{4, 3}, "@damage.total=1,2"},
		{"each", twoFoes + twoAllies + does("{ each = 'everyone', steps = { damage = 1 } }, { each = 'other_allies', steps = { damage = 1 } }, { each = 'self', steps = { damage = 1 } }"), nil, "@damage.target=b1,b2,a1,a2,a2,a1"},
		{"of the targets", onTwo + does("{ once = true, each = 'targets', steps = { damage = 'nth' } }"), nil, "@damage.total=1,2"},
		{"where", twoFoes + "foe.attributes.STR = 1;" + does("{ each = 'enemies', where = 'target.STR', steps = { damage = 1 } }"), nil, "@damage.target=b2"},
		{"the best by focus", twoFoes + "post.attributes.HP = 5;" + does("{ each = 'enemies', count = 1, focus = 'strongest', steps = { damage = 1 } }, { damage = 1 }"), nil, "@damage.target=b2,b1"},
		{"when is tested at each repeat", does("{ repeat = '1d6', when = 'target.HP > 80', steps = [{ damage = 4 }, { damage = 6 }] }"), faces{5}, "damage.a1=20"},
		{"repeats have a limit", does("{ repeat = 'HP * 11', damage = 0 }"), nil, "fails: past the limit of 1000"},
		{"a cost, a cooldown and targets from formulas", twoFoes + "fight.max_time = 3; actions.x = { cost.MP = 'level * 3', cooldown = 'level + 1', targets = 'level + 1' };" + does("{ damage = 1 }"), nil, "uses.a1.x=2 damage.a1=4 pool_left.a1=4"},
		{"a cost with dice needs its least, and takes what there is", "fight.max_time = 3; hero.attributes.MP = 7; actions.x.cost.MP = '1d6+1';" + does("{ damage = 1 }"), faces{4, 6}, "uses.a1.x=2 pool_left.a1=0"},
	})
}

func TestWhatStepsRead(t *testing.T) {
	const tell = "{ damage = 'dealt', recipient = 'actor' }"
	checkBothClocks(t, usesX+d6+twoFoes+"hero.focus = 'first';", []rule{
		{"dealt and overkill", does("{ damage = 107 }, { damage = 'dealt / 2 + overkill', recipient = 'actor' }"), nil, "damage_taken.a1=57"},
		{"a check forgets them", does("{ damage = 7 }, { check = 'c' }," + tell), faces{1}, "damage_taken.a1=0"},
		{"so does damage that is cancelled", ownsT + "triggers.t = { on = 'before_dealing', when = 'amount == 5', steps = { cancel = true } };" + does("{ damage = 7 }, { damage = 5 },"+tell), nil, "damage_taken.a1=0"},
		{"dealt after a use", "actions.hit.targets = 2;" + does("{ use = 'hit' },"+tell), nil, "damage_taken.a1=20"},
		{"healed", "post.attributes.HP = 97;" + does("{ heal = 9 }, { damage = 'healed', recipient = 'actor' }"), nil, "damage_taken.a1=3"},
		{"total_dealt", onTwo + does("{ damage = 'total_dealt + 3' }, { use = 'poke' }"), nil, "@damage.total=3,1,7,1"},
		{"starts afresh with each action", "fight.max_time = 2;" + does("{ damage = 'total_dealt + 3' }"), nil, "@damage.total=3,3"},
		{"the latest check", does("{ check = 'c', bonus = 3 }, { damage = 'natural' }, { damage = 'total' }, { damage = 'dc' }, { damage = 'margin' }"), faces{2}, "@damage.total=2,5,4,1"},
		{"its outcome, and what that counts as", does("{ check = 'c' }, { damage = 'outcome.crit + 2 * outcome.hit + 4 * outcome.miss' }"), faces{6}, "damage.a1=3"},
		{"a trigger reads them as they stood", ownsT + "triggers.t = { on = 'hit', target = 'other', steps = { damage = 'n' } };" + does("{ let.n = 3 }, { damage = 0 }, { let.n = 5 }, { damage = 0 }"), nil, "@damage.total=0,0,3,5"},
		{"an action's tags and id", "actions.x.tags = ['loud'];" + does("{ damage = 'tag.loud + 2 * tag.x + 4 * tag.poke' }"), nil, "damage.a1=3"},
		{"damage has those of its action, step and kind", "actions.x.tags = ['loud']; post.triggers = ['t']; triggers.t = { on = 'damaged', target = 'other', steps = { damage = 'tag.loud + 2 * tag.sharp + 4 * tag.fire' } };" + does("{ damage = 1, tags = 'sharp' }, { damage = 1, damage_kind = 'fire' }"), nil, "@damage.total=1,1,3,5"},
		{"a trigger hears only the uses that have its tags", "actions.poke.tags = ['loud']; hero = { priority = ['hex', 'poke'], triggers = ['t', 'u'] }; fight.max_time = 3; triggers = { t = { on = 'used', when = 'tag.loud && HP > 0' }, u = { on = 'before_action', when = 'tag.loud && tag.hex || !tag.loud' } }", nil, "uses.a1.trigger.t=2 uses.a1.trigger.u=1"},
		{"a combatant's tags", "traits.bony.tags = ['undead']; conditions.marked.tags = ['cursed']; creatures.bat.tags = ['winged']; hero.traits = ['bony']; post = { creature = 'bat', conditions = ['marked'] };" + does("{ damage = 'actor.tag.undead + 2 * target.tag.cursed + 4 * target.tag.winged + 8 * target.tag.undead' }"), nil, "damage.a1=7"},
		{"charges", "fight.max_time = 3; actions.x.charges = 2;" + does("{ damage = 'charges.x' }"), nil, "@damage.total=1,0"},
	})
}

func TestChecks(t *testing.T) {
	rolls := does("{ check = 'c', on = { hit = { damage = '1d4+10' }, miss = { damage = 1 } } }")
	const nested = "checks.d = { roll = '1d2', outcomes = ['any'] }; actions.x.steps = [{ check = 'c', on.hit = { check = 'd', on.any = { damage = '1d4' } } }];"
	const marked = "hero.conditions = ['marked'];"
	checkBothClocks(t, usesX+d6+rolls, []rule{
		{"the first outcome that holds", "fight.max_time = 2", faces{3, 4, 2}, "@damage.total=1,12 miss.a1.x=1 hit.a1.x=1 crit.a1.x=0"},
		{"one that counts as another, with more dice", "", faces{6, 1, 2}, "damage.a1=13 crit.a1.x=1 hit.a1.x=0"},
		{"its own steps, if it has any", does("{ check = 'c', on = { hit = { damage = 1 }, crit = { heal = '1d4', recipient = 'actor' } } }") + "hero.attributes.HP = 1", faces{6, 1, 2}, "damage.a1=0 health_left.a1=4"},
		{"times rounds down", "checks.c.outcomes = [{ name = 'hit', when = 'margin >= 0', times = 0.5 }, 'miss']", faces{4, 3}, "damage.a1=6"},
		{"and not again what has been dealt", "hero.attributes.HP = 1; checks.c.outcomes = [{ name = 'hit', when = 'margin >= 0', times = 2 }, 'miss'];" + does("{ check = 'c', on.hit = [{ damage = 5 }, { heal = 'dealt', recipient = 'actor' }, { damage = 1 }] }"), faces{4}, "healing.a1.x=10 damage.a1=12"},
		{"the scale ends with the outcome", does("{ check = 'c' }, { damage = '1d4' }"), faces{6, 3}, "damage.a1=3"},
		{"a check under it starts afresh", nested, faces{6, 1, 3}, "damage.a1=3"},
		{"both outcomes' dice then multiply", nested + "checks.d = { inherits = true, outcomes = [{ name = 'any', dice = 2 }] }", faces{6, 1, 1, 2, 3, 4}, "damage.a1=10"},
		{"unless it inherits", nested + "checks.d.inherits = true", faces{6, 1, 3, 4}, "damage.a1=7"},
		{"by the target, with the actor's names", "checks.c = { by = 'target', bonus = 'STR' }; hero.attributes.STR = 1", faces{3, 1}, "@check.actor=b1 hit.a1.x=1"},
		{"opposed", "checks.c.against = '1d8'; fight.max_time = 2", faces{6, 5, 2, 2, 1}, "@check.outcome=miss,hit"},
		{"under", "checks.c.under = true; fight.max_time = 2", faces{5, 4, 1}, "@check.outcome=miss,hit"},
		{"advantage", "checks.c.advantage = 2", faces{1, 4, 1}, "hit.a1.x=1"},
		{"disadvantage", "checks.c.advantage = -1", faces{4, 1}, "miss.a1.x=1"},
		{"advantage, under", "checks.c = { advantage = 1, under = true }", faces{5, 2, 1}, "hit.a1.x=1"},
		{"degree", "checks.c = { degree = 'natural * 2', outcomes = [{ name = 'hit', when = 'degree == 2' }, 'miss'] }", faces{1, 1}, "hit.a1.x=1"},
		{"terms add up", marked + "checks.c.bonus = 1; conditions.marked.rolls = { bonus = 4, against = 10 }; traits.shy.rolls_against = { bonus = 8, against = 20 }; post.traits = ['shy'];" + does("{ check = 'c', bonus = 2, against = 100 }"), faces{1}, "@check.total=16 @check.dc=134"},
		{"advantages cancel", marked + "checks.c.advantage = 1; conditions.marked.rolls.advantage = -1", faces{1}, "miss.a1.x=1"},
		{"rolls is for the one who rolls", marked + "checks.c.by = 'target'; conditions.marked = { rolls.bonus = 1, rolls_against.bonus = -2 }", faces{3}, "@check.total=1"},
		{"only for the check that it names", marked + "conditions.marked.rolls = { check = 'cast', bonus = 1 }; actions.x.d20.cast_dc = 11", faces{10, 3}, "@cast|check.total=11,3"},
		{"with the bearer's names, and the roll's tags", "post = { conditions = ['marked'], attributes.STR = 2 }; hero.attributes.STR = 7; actions.x.tags = ['loud']; conditions.marked.rolls_against = [{ when = 'tag.loud', against = 'STR * 10 + target.STR' }, { when = 'tag.poke', against = 100 }]", faces{1}, "@check.dc=31"},
		{"an outcome named crit raises that event", ownsT + "triggers.t.on = 'crit'; fight.max_time = 2", faces{5, 1, 6, 1, 1}, "uses.a1.trigger.t=1"},
	})
}

func TestWhatConditionsCarry(t *testing.T) {
	const once = "actions.x.charges = 1; fight.max_time = 6;"
	marks := does("{ apply = 'marked' }")
	pulsesOn := func(event string) string {
		return "conditions.marked.periodic = { on = '" + event + "', steps = { damage = 1 } }; post.conditions = ['marked']; hero.priority = []; fight.max_time = 2;"
	}
	checkBothClocks(t, usesX, []rule{
		{"values, set anew by each application", "conditions.marked.values.n = '1d6';" + does("{ apply = 'marked' }, { damage = 'target.condition.marked.n' }, { apply = 'marked', values.n = 2 }, { damage = 'target.condition.marked.n' }"), faces{5}, "@damage.total=5,2"},
		{"changed only while it is borne", "conditions.marked.values.n = 1;" + does("{ repeat = 2, steps = [{ modify = { state = 'condition.marked.n', add = 4 } }, { damage = 'target.condition.marked.n' }, { apply = 'marked' }] }"), nil, "@damage.total=0,5"},
		{"the time left can be read and changed", once + does("{ apply = 'burning' }, { modify = { state = 'condition.burning.remaining', add = -1 } }, { damage = 'target.condition.burning.remaining' }"), nil, "damage.a1.x=3 uptime.b1.burning=3"},
		{"without an end it reads 0", does("{ apply = 'marked' }, { damage = 'target.condition.marked.remaining' }"), nil, "damage.a1=0"},
		{"mine is for the last to apply it", twoAllies + "ally.priority = ['x'];" + does("{ damage = 'target.condition.marked.mine' }, { apply = 'marked' }, { damage = 'target.condition.marked.mine' }"), nil, "@damage.total=0,1,0,1"},
		{"extend", "actions.x.charges = 2; fight.max_time = 9; conditions.marked = { duration = 3, stacking = 'extend' };" + marks, nil, "uptime.b1.marked=6"},
		{"up to max_duration", "actions.x.charges = 2; fight.max_time = 9; conditions.marked = { duration = 3, stacking = 'extend', max_duration = 4 };" + marks, nil, "uptime.b1.marked=5"},
		{"ends with its source's", once + "conditions.marked.ends_with = 'burning';" + does("{ apply = 'burning', recipient = 'actor', duration = 2 }, { apply = 'marked' }"), nil, "uptime.b1.marked=2"},
		{"and not with another's", once + "post.conditions = ['burning']; conditions.burning.duration = 2; conditions.marked.ends_with = 'burning';" + does("{ apply = 'marked' }"), nil, "uptime.b1.marked=6"},
		{"or when that is replaced", "conditions = { marked.ends_with = 'burning', burning.stacking = 'replace' };" + does("{ apply = 'burning', recipient = 'actor' }, { apply = 'marked' }, { apply = 'burning', recipient = 'actor' }"), nil, "@remove.subject=marked"},
		{"dismisses, with no kill", once + ownsT + "triggers.t.on = 'kill'; conditions.marked = { duration = 2, dismisses = true };" + marks, nil, "win.a=1 uses.a1.trigger.t=0 @down.kind="},
		{"immunities and vulnerabilities", "conditions.marked = { immunities = ['fire'], vulnerabilities.physical = 2 };" + does("{ damage = 3 }, { apply = 'marked' }, { damage = 3 }, { damage = 3, damage_kind = 'fire' }"), nil, "@damage.total=3,6,0"},
		{"a pulse's steps are its source's, and read stacks", "actions.x.charges = 1; fight.max_time = 2; hero.attributes.STR = 5; conditions.marked = { stacking = 'stack', periodic = { interval = 1, effects = [{ damage = '1d4' }], steps = [{ damage = 1 }, { damage = 'STR * stacks' }] } };" + does("{ apply = 'marked', stacks = 2 }"), faces{3}, "@damage.total=6,1,10 periodic_damage.a1.marked=17"},
		{"pulses on its bearer's turns", pulsesOn("turn_start"), nil, "damage_taken.b1=2"},
		{"on what it uses", pulsesOn("used") + "post.priority = ['hex']", nil, "damage_taken.b1=1"},
		{"on being hit", pulsesOn("being_hit") + "hero.priority = ['hit']", nil, "damage_taken.b1=22"},
		{"on moving", pulsesOn("moved") + "hero.priority = ['x'];" + does("{ move = 1 }"), nil, "damage_taken.b1=2"},
		{"modifiers are worked out once, by whoever applies it", "hero.attributes.STR = 3; conditions.marked.modifiers = [{ attribute = 'DEX', add = 'STR + 1d4' }];" + does("{ apply = 'marked' }, { modify = { attribute = 'STR', set = 50 }, recipient = 'actor' }, { damage = 'target.DEX' }"), faces{2}, "damage.a1=5"},
		{"a trait's at every read", "hero.traits = ['wild']; traits.wild.modifiers = [{ attribute = 'STR', add = '100 - HP' }];" + does("{ damage = 7, recipient = 'actor' }, { damage = 'STR' }"), nil, "damage_taken.b1=7"},
	})
}

// The hero is at the origin. Its first target, the post, is 4 ahead; the foe and the ally are placed by each case.
func TestAreas(t *testing.T) {
	at := func(foe string) string { return "foe.position = [" + foe + "];" }
	checkBothClocks(t, usesX+twoFoes+twoAllies+"hero.position = [0, 0]; post.position = [4, 0]; ally.position = [3, 0];"+does("{ damage = 1 }"), []rule{
		{"a circle around the target", at("4, 2") + "actions.x.area.radius = 2", nil, "@damage.target=b1,b2"},
		{"and no further", at("4, 2.1") + "actions.x.area.radius = 2", nil, "@damage.target=b1"},
		{"around the actor", at("-4, 0") + "actions.x.area = { radius = 4, around = 'actor' }", nil, "@damage.target=b1,b2"},
		{"a cone", at("2, 1.9") + "actions.x.area.cone = 5", nil, "@damage.target=b1,b2"},
		{"of 90 degrees", at("2, 2.1") + "actions.x.area.cone = 5", nil, "@damage.target=b1"},
		{"or more", at("2, 2.1") + "actions.x.area = { cone = 5, angle = 120 }", nil, "@damage.target=b1,b2"},
		{"a line", at("7, 0.5") + "actions.x.area.line = 8", nil, "@damage.target=b1,b2"},
		{"one tile wide", at("7, 0.6") + "actions.x.area.line = 8", nil, "@damage.target=b1"},
		{"or wider", at("7, 0.6") + "actions.x.area = { line = 8, width = 2 }", nil, "@damage.target=b1,b2"},
		{"hits", at("9, 9") + "actions.x.area = { line = 8, hits = 'everyone' }", nil, "@damage.target=b1,a2"},
		{"up to targets", at("4, 1") + "actions.x = { area.radius = 2, targets = 1 }", nil, "@damage.target=b1"},
		{"in an each, around the present target", at("4, 3") + does("{ each = 'everyone', area.radius = 2, steps = { damage = 1 } }"), nil, "@damage.target=b1,a2"},
	})
}

func TestSummons(t *testing.T) {
	calls := func(details string) string { return does("{ summon = 'imp'" + details + " }") }
	const once = "actions.x.charges = 1;"
	checkBothClocks(t, usesX+"actions.poke.cooldown = 1; creatures.imp = { attributes.MAX_HP = 5, priority = ['poke'] };", []rule{
		{"it acts right after its summoner, from a later seat", twoAllies + once + "ally.priority = ['hit'];" + calls(""), nil, "@use.actor=a1,a3,a2"},
		{"where its summoner stands, and at its level", once + "hero.level = 3; fight.distance = 6; actions.poke.result.damage = 'level * 10 + distance';" + calls(""), nil, "damage_taken.b1=36"},
		{"or its own", once + "hero.level = 3; creatures.imp.level = 2; actions.poke.result.damage = 'level';" + calls(""), nil, "damage_taken.b1=2"},
		{"its side has not lost while it stands", once + "post = { priority = ['slay'], focus = 'first' };" + calls(""), nil, "timeout=1 survival.a1=0"},
		{"count", calls(", count = '1d4', most = 4"), faces{3}, "damage_taken.b1=3"},
		{"most", "fight.max_time = 3;" + calls(", count = 2, most = 3"), nil, "damage_taken.b1=8 uses.a1.x=2"},
		{"duration", once + "fight.max_time = 5;" + calls(", duration = 2"), nil, "damage_taken.b1=2 @leave.actor=a2"},
		{"steps", once + "actions.poke.result.damage = 'STR';" + calls(", steps = { modify = { attribute = 'STR', set = 9 } }"), nil, "damage_taken.b1=9"},
		{"one that is called again is fresh", "fight.max_time = 2; post.priority = ['hit']; actions.poke.charges = 1;" + calls(", most = 1"), nil, "@damage.target=b1,a2,b1,a2"},
		{"summons counts those that stand", does("{ summon = 'imp', count = 2, most = 2 }, { damage = 'summons.imp' }"), nil, "damage.a1=2"},
		{"its events", once + ownsT + "creatures.imp.triggers = ['u']; triggers = { u.on = 'start', t = { on = 'summoned', of = 'allies' } };" + calls(""), nil, "@trigger.subject=u,t"},
		{"without most there is room for 8 calls", "fight.max_time = 8;" + calls(""), nil, "uses.a1.x=8"},
		{"and the ninth stops the run", "fight.max_time = 9;" + calls(""), nil, "fails: passed the limit of its seats for imp"},
	})
}

func TestWhatOutlastsAnInterruption(t *testing.T) {
	const (
		parry = "triggers.parry = { on = 'before_targeted', steps.cancel = true };"
		slow  = "fight.max_time = 5; actions.x.recharge.every = 1;"
		haste = "fight.max_time = 5; actions.x.cooldown = 3; post.priority = ['poke']; actions.poke.charges = 1; hero.triggers = ['t']; triggers.t.on = 'being_hit';"
		spent = "fight.max_time = 4; conditions.stunned.duration = 1; actions.y = { target = 'self', steps.apply = 'stunned' };"
	)
	check(t, usesX+does("{ damage = 1 }"), []rule{
		{"a cooldown is cut by whole rounds in another's turn", haste + "triggers.t.steps.modify = { state = 'cooldown.x', add = -1 }", nil, "@use.time=1,1,3"},
		{"and put off", haste + "triggers.t.steps.modify = { state = 'cooldown.x', add = 1 }", nil, "@use.time=1,1,5"},
		{"a cancelled action is priced by the target that it had", parry + twoFoes + "fight.max_time = 5; post.attributes.STR = 9; foe = { attributes = { STR = 2, HP = 5 }, triggers = ['parry'] }; actions.x.cooldown = 'target.STR'", nil, "@use.time=1,3,5"},
		{"and still recharges", parry + slow + "post.triggers = ['parry']", nil, "uses.a1.x=5"},
		{"a recharge is no condition", slow + "hero.triggers = ['ward']; triggers.ward = { on = 'before_condition', steps.cancel = true }", nil, "uses.a1.x=5"},
		{"and raises no event", slow + "hero.triggers = ['t', 'u']; triggers.t = { on = 'condition_applied', result.damage = 1 }; triggers.u = { on = 'modified', result.damage = 1 }", nil, "damage_taken.a1=0"},
		{"it goes on once its owner stands again", slow + "hero = { attributes.HP = 1, triggers = ['t'] }; post.priority = ['poke']; triggers.t = { on = 'down', result.healing = 50 }", nil, "uses.a1.x=4"},
		{"a condition's trigger reads what it had", "fight.max_time = 3; actions.x.charges = 1; conditions.bomb = { duration = 1, stacking = 'stack', max_stacks = 5, values.power = 2, triggers = ['t'] };" +
			"triggers.t = { on = 'condition_removed', steps.damage = 'stacks + 10 * condition.bomb.power' };" + does("{ apply = 'bomb', stacks = 3 }"), nil, "damage_taken.b1=23"},
		{"a trigger reads its event's total", "hero = { attributes.HP = 1, triggers = ['t'] }; triggers.t = { on = 'used', steps.heal = 'total_dealt' };" + does("{ damage = 4 }, { damage = 5 }"), nil, "health_left.a1=10"},
		{"unless it has its own", "hero.triggers = ['t']; triggers.t = { on = 'used', target = 'other', steps = [{ damage = 2 }, { damage = 'total_dealt' }] }", nil, "@damage.total=1,2,2"},
		{"a blow that finds its target down deals nothing", "post.triggers = ['t']; triggers.t = { on = 'before_damage', when = 'amount == 2', steps.damage = 500 }; hero.attributes.HP = 1;" + does("{ damage = 7 }, { damage = 2 }, { heal = 'dealt', recipient = 'actor' }"), nil, "health_left.a1=1"},
		{"a stun on oneself counts the present turn", spent + does("{ apply = 'stunned', recipient = 'actor' }"), nil, "uses.a1.x=4"},
		{"through a use too", spent + does("{ use = 'y' }"), nil, "uses.a1.x=4"},
		{"once, among summons", "creatures.imp = { attributes.MAX_HP = 9, priority = [] }; actions.x.charges = 1;" + does("{ summon = 'imp', count = 2, steps = { damage = 'nth' } }"), nil, "@damage.total=1,2"},
	})
}
