package manual_test

import "testing"

// The hero owns the trigger t, and so does whoever is given it.
const (
	ownsT = "hero.triggers = ['t'];"
	// tells makes t deal the other party 1 more than the event's amount.
	tells = ownsT + "triggers.t = { target = 'other', result = { damage = '1 + amount', damage_kind = 'fire' } };"
)

// The foe is the second of its side, so that the other party cannot be right by default.
func TestTheEventsOfTriggers(t *testing.T) {
	const saves = "foe.priority = ['poke']; actions.poke.d20 = { resist_dc = 11, save = 'reflex' }; triggers.t.on = 'resist';"
	const cures = "hero.conditions = ['marked']; triggers.t.on = 'condition_removed';"
	checkBothClocks(t, twoFoes+"foe.attributes.HP = 50;"+tells, []rule{
		{"start, after all starting conditions", "triggers.t = { on = 'start', target = 'enemies', when = 'target.condition.marked' }; foe.conditions = ['marked']", nil, "@damage.target=b2 damage.a1=1"},
		{"its other is the owner", "triggers.t.on = 'start'", nil, "@damage.target=a1"},
		{"hit: the target, and the health taken", "triggers.t.on = 'hit'; hero.priority = ['hit']; foe.attributes.ARMOR = 3", nil, "@damage.target=b2,b2 damage.a1.trigger.t=8"},
		{"even 0", "triggers.t.on = 'hit'; hero.priority = ['hit']; foe.attributes.ARMOR = 30", nil, "damage.a1.trigger.t=1"},
		{"without overkill", "triggers.t = { on = 'hit', target = 'enemies' }; hero.priority = ['slay']", nil, "damage.a1.trigger.t=51"},
		{"for each target", "triggers.t.on = 'hit'; hero.priority = ['hit']; actions.hit.targets = 2", nil, "@damage.target=b2,b1,b2,b1 uses.a1.trigger.t=2"},
		{"not by an action without damage, nor its pulses", "triggers.t.on = 'hit'; hero.priority = ['torch']; fight.max_time = 3", nil, "uses.a1.trigger.t=0"},
		{"nor by one that fizzles or is negated", "triggers.t.on = 'hit'; hero.priority = ['bolt']; fight.max_time = 2", faces{10, 11, 11}, "uses.a1.trigger.t=0"},
		{"being_hit: the attacker, and the health taken", "triggers.t.on = 'being_hit'; foe.priority = ['hit']; hero.attributes.ARMOR = 4", nil, "health_left.b2=43 health_left.b1=100"},
		{"not by backlash", "triggers.t.on = 'being_hit'; hero.priority = ['jab']; d20.backlash = 5", faces{1}, "uses.a1.trigger.t=0"},
		{"crit: once, on the first target", "triggers.t.on = 'crit'; hero.priority = ['jab']; actions.jab.targets = 2; fight.max_time = 2", faces{19, 20}, "damage.a1.trigger.t=1 health_left.b2=47"},
		{"though it is resisted", "triggers.t.on = 'crit'; hero.priority = ['bolt']", faces{20, 11, 11}, "uses.a1.trigger.t=1"},
		{"resist: the caster", saves, faces{11}, "health_left.b2=49"},
		{"not a partial one", saves, faces{10}, "uses.a1.trigger.t=0"},
		{"kill, by a pulse", "triggers.t = { on = 'kill', target = 'enemies' }; hero.priority = ['torch']; foe.attributes.HP = 2; fight.max_time = 2", nil, "health_left.b1=99"},
		{"of an enemy alone", twoAllies + "triggers.t = { on = 'kill', target = 'enemies' }; hero.priority = ['slay']; actions.slay.target = 'friendly_entity'", nil, "uses.a1.trigger.t=0"},
		{"down: the cause", twoAllies + "triggers.t.on = 'down'; foe.priority = ['slay']", nil, "health_left.b2=49"},
		{"which for a pulse is its source", "triggers.t.on = 'down'; foe.priority = ['torch']; hero.attributes.HP = 2; fight.max_time = 2", nil, "health_left.b2=49"},
		{"condition_applied: its source, at each renewal", "triggers.t.on = 'condition_applied'; foe.priority = ['torch']; actions.torch.cooldown = 1; fight.max_time = 2", nil, "health_left.b2=48"},
		{"not when it is ignored", "triggers.t.on = 'condition_applied'; foe.priority = ['torch']; actions.torch.cooldown = 1; fight.max_time = 2; conditions.burning.stacking = 'ignore'", nil, "uses.a1.trigger.t=1"},
		{"condition_removed: who removed it", cures + "foe.priority = ['hex']; actions.hex.result.remove_condition = 'marked'", nil, "@damage.target=b2"},
		{"or itself", cures + "conditions.marked.duration = 1; fight.max_time = 2", nil, "@damage.target=a1"},
		{"of that condition only", cures + "triggers.t.condition = 'burning'; conditions.marked.duration = 1; fight.max_time = 2", nil, "uses.a1.trigger.t=0"},
		{"not by going down", cures + "hero.triggers = ['u', 't']; triggers.u = { on = 'down', result.healing = 5 }; foe.priority = ['slay']", nil, "survival.a1=1 uses.a1.trigger.t=0"},
		{"health_below: from the threshold to less, and the health lost", "triggers.t = { on = 'health_below', threshold = 0.9 }; foe.priority = ['hit']; fight.max_time = 3", nil, "@damage.left=90,80,39,70"},
		{"of the maximum as it is now", "triggers.t = { on = 'health_below', threshold = 0.5 }; foe.priority = ['hit']; hero.priority = ['aid']; actions.aid.result.modify = { attribute = 'MAX_HP', add = 90 }", nil, "uses.a1.trigger.t=1"},
		{"health_above: from less to the threshold", twoAllies + "triggers.t = { on = 'health_above', threshold = 0.5 }; hero.attributes.HP = 30; ally.priority = ['mend']; fight.max_time = 3", nil, "@heal|damage.target=a1,a1,a2,a1 damage.a1=1"},
	})
}

func TestTriggersOfTheFallen(t *testing.T) {
	const fallen = twoAllies + ownsT + "post.priority = ['slay']; actions.slay.charges = 1; hero.attributes.HP = 5; fight.max_time = 3; triggers.t.on = 'turn_start';"
	const rises = "triggers.t.steps = [{ modify = { attribute = 'ARMOR', add = 1 } }, { when = 'ARMOR == 3', heal = 7 }];"
	checkBothClocks(t, fallen, []rule{
		{"none answers", rises, nil, "uses.a1.trigger.t=1 health_left.a1=0"},
		{"but one while_down, which can modify and heal its owner", rises + "triggers.t.while_down = true", nil, "uses.a1.trigger.t=3 health_left.a1=7"},
	})
}

func TestWhatLimitsATrigger(t *testing.T) {
	checkBothClocks(t, ownsT+"triggers.t.on = 'hit'; hero.priority = ['poke']; fight.max_time = 3", []rule{
		{"a chance, to the millionth", "triggers.t.chance = 0.25", faces{250_000, 250_001, 1}, "@use|trigger.kind=use,trigger,use,use,trigger"},
		{"a failure spends no cooldown", "triggers.t = { chance = 0.5, cooldown = 9 }", faces{999_999, 1}, "uses.a1.trigger.t=1"},
		{"and no charge", "triggers.t = { chance = 0.5, charges = 1 }", faces{999_999, 1}, "uses.a1.trigger.t=1"},
		{"one chance serves all targets", twoFoes + "triggers.t = { chance = 0.5, target = 'enemies', result.damage = '1d6' }; fight.max_time = 1", faces{1, 2, 3}, "damage.a1.trigger.t=5"},
		{"a cooldown", "triggers.t.cooldown = 2", nil, "@use|trigger.kind=use,trigger,use,use,trigger"},
		{"holds within one action", twoFoes + "actions.poke.targets = 2; triggers.t.cooldown = 1", nil, "uses.a1.trigger.t=3"},
		{"each owner has its own charges", "fight.a = ['hero', 'hero']; triggers.t.charges = 2", nil, "uses.a1.trigger.t=2 uses.a2.trigger.t=2"},
		{"when is tested for each target", twoFoes + "triggers.t = { target = 'enemies', when = 'target.STR > STR', result.damage = 5 }; foe.attributes.STR = 1; fight.max_time = 1", nil, "health_left.b1=99 health_left.b2=95"},
		{"the default target is the owner", "triggers.t.result.healing = 2; hero.attributes.HP = 1", nil, "health_left.a1=7 healing.a1.trigger.t=6"},
		{"a target who is down is passed over", twoFoes + "post.attributes.HP = 1; triggers.t = { target = 'enemies', result.damage = 5 }; fight.max_time = 1", nil, "@damage.target=b1,b2"},
		{"with none left it does not fire", twoFoes + "post.attributes.HP = 1; triggers.t = { target = 'other', charges = 1, result.damage = 5 }", nil, "damage.a1.trigger.t=5"},
		{"it has no range", "fight.distance = 900; triggers.t = { target = 'other', result.damage = 5 }", nil, "damage.a1.trigger.t=15"},
		{"its damage passes the stages", "post.attributes.ARMOR = 2; triggers.t = { target = 'other', result.damage = 5 }", nil, "damage.a1.trigger.t=9"},
		{"and gains nothing by a crit", "hero.priority = ['jab']; triggers.t = { target = 'other', result.damage = '1d6' }; fight.max_time = 1", faces{20, 4}, "damage.a1.trigger.t=4"},
		{"a stun does not stop it", "triggers.t.on = 'being_hit'; post.priority = ['poke']; hero.conditions = ['stunned']; conditions.stunned.duration = 9", nil, "uses.a1.trigger.t=3"},
		{"an item's is not live in the bag", "hero = { triggers = [], items.coat = 1 }; items.armor.coat.triggers = ['t']", nil, "@trigger.subject="},
		{"nor once it is worn out", "hero = { triggers = [], equipment = ['coat'] }; items.armor.coat.triggers = ['t']; triggers.t.wear = 60", nil, "@wear.left=40,0"},
		{"a weapon's crit needs the weapon", "hero = { triggers = [], equipment = ['dagger'], priority = ['jab', 'swing'] }; items.weapons.dagger.triggers = ['t']; triggers.t.on = 'crit'; actions = { jab.cooldown = 9, swing.d20.cast_dc = 11 }; fight.max_time = 2", faces{20, 20}, "@use|trigger.subject=jab,swing,t"},
	})
}

func TestTheOrderOfTriggers(t *testing.T) {
	const phoenix = "triggers.t = { on = 'down', result.healing = 5 }; post.priority = ['slay'];"
	const echoes = "triggers.t = { on = 'condition_applied', result.apply_condition = 'marked' }; hero.conditions = ['marked'];"
	checkBothClocks(t, ownsT, []rule{
		{"they wait until the action is complete", "triggers.t.on = 'hit'; hero.priority = ['hit'];" + twoFoes + "actions.hit = { targets = 2, result.apply_condition = 'marked' }", nil, "@damage|apply|trigger.kind=damage,apply,damage,apply,trigger,trigger"},
		{"or the pulse", "triggers.t = { on = 'health_below', threshold = 1 }; hero.conditions = ['burning']; conditions.burning.periodic.effects = [{ damage = 1 }, { damage = 1 }]; fight.max_time = 2", nil, "@damage|trigger.kind=damage,damage,trigger"},
		{"in the order raised, and what they raise comes last", "triggers = { t = { on = 'hit', result.apply_condition = 'marked' }, u.on = 'condition_applied', v.on = 'being_hit' }; hero = { triggers = ['u', 't'], priority = ['hit'] }; post.triggers = ['v']", nil, "@trigger.subject=t,v,u"},
		{"start goes in fight order", postFirst + "triggers.t.on = 'start'; post.triggers = ['t']", nil, "@trigger.actor=b1,a1"},
		{"the owner's own as listed, then its conditions' oldest first", "triggers = { t.on = 'start', u.on = 'start', v.on = 'start', w.on = 'start' }; conditions = { marked.triggers = ['w'], burning.triggers = ['v'] }; hero = { triggers = ['u', 't'], conditions = ['marked', 'burning'] }", nil, "@trigger.subject=u,t,w,v"},
		{"several targets go by seat", twoFoes + "foe.attributes.HP = 9; triggers.t = { on = 'start', target = 'enemies', result.damage = 1 }", nil, "@damage.target=b1,b2"},
		{"the fight is judged after them", "triggers.t = { on = 'down', target = 'enemies', result.damage = 100 }; post.priority = ['slay']", nil, "draw=1"},
		{"thorns can fell the attacker in its turn", "triggers.t = { on = 'being_hit', target = 'other', result.damage = 100 }; post.priority = ['poke', 'hit']", nil, "win.a=1 uses.b1.hit=0"},
		{"an owner who is down runs only down", "triggers = { t = { on = 'being_hit', target = 'other', result.damage = 1 }, u = { on = 'health_below', threshold = 0.5 }, v.on = 'down' }; hero.triggers = ['t', 'u', 'v']; post.priority = ['slay']", nil, "@trigger.subject=v"},
		{"one that heals itself stands up, and its killer keeps the kill", phoenix + "progression.xp.kill = '7'; post.triggers = ['u']; triggers.u.on = 'kill'", nil, "timeout=1 health_left.a1=5 xp.b1=7 uses.b1.trigger.u=1"},
		{"a chain may be 16 deep", echoes + "triggers.t.charges = 16", nil, "uses.a1.trigger.t=16"},
		{"at 17 the run stops, naming the trigger", echoes + "triggers.t.charges = 17", nil, "fails: triggers.t: a chain"},
	})
}

// The sword deals 40.
func TestWear(t *testing.T) {
	checkBothClocks(t, "triggers.t = { on = 'hit', wear = 40 }; items.weapons.sword.triggers = ['t']; hero = { equipment = ['sword'], priority = ['swing'] }; post.attributes.MAX_HP = 999; fight.max_time = 4", []rule{
		{"the roll is scaled, and at 0 the bearer is unarmed", "", nil, "@damage.total=40,36,32,1 @wear.left=60,20,0"},
		{"from the condition that it starts in", "items.weapons.sword.attributes.condition = 50", nil, "@damage.total=35,31,1,1"},
		{"a worn-out weapon needs no ammunition", "items.weapons.sword.attributes.ammunition = 'arrow'; hero.items.arrow = 3", nil, "uses.a1.swing=4"},
		{"it still counts towards a set", "sets.s = { pieces = ['sword'], attributes.ARMOR = 4 }; post.priority = ['hit']", nil, "damage_taken.a1=24"},
	})
}
