package manual_test

import "testing"

// Each seat's faces are its d20 and its lot.
func TestFightOrder(t *testing.T) {
	checkBothClocks(t, twoAllies+"fight.order = 'initiative'; hero.priority = ['poke']; ally.priority = ['poke']; post.priority = ['poke']", []rule{
		{"highest first, whatever the lots", "", faces{5, 999, 20, 1, 6, 1}, "@use.actor=a2,b1,a1 @initiative.total=20,6,5"},
		{"drawn once", "fight.max_time = 2", faces{1, 1, 2, 1, 3, 1}, "@use.actor=b1,a2,a1,b1,a2,a1"},
		{"a tie goes by lot", "", faces{9, 1, 9, 2, 9, 3}, "@use.actor=b1,a2,a1"},
		{"either way", "", faces{9, 3, 9, 1, 9, 2}, "@use.actor=a1,b1,a2"},
		{"the formula adds", "d20.initiative = 'DEX'; post.attributes.DEX = 3", faces{10, 2, 12, 2, 8, 1}, "@use.actor=a2,b1,a1"},
		{"and a tie of totals goes by lot too", "d20.initiative = 'DEX'; post.attributes.DEX = 3", faces{11, 1, 11, 3, 8, 2}, "@use.actor=a2,b1,a1"},
		{"it rounds down", "d20.initiative = 'DEX / 2'; hero.attributes.DEX = -1; post.attributes.DEX = 1", faces{10, 3, 10, 2, 10, 1}, "@use.actor=a2,b1,a1"},
		{"it reads the scene", "d20.initiative = 'scene.fog * level'; fight.scene = ['fog']; post.level = 3", faces{10, 1, 9, 1, 9, 1}, "@use.actor=b1,a1,a2"},
		{"listed ignores it", "fight.order = 'listed'; d20.initiative = 'DEX'; post.attributes.DEX = 30", nil, "@use.actor=a1,a2,b1"},
		{"an ambush beats any roll", postFirst + "d20.initiative = 'DEX'; ally.attributes.DEX = 900", faces{20, 1, 20, 1, 1, 1}, "@use.actor=b1,a2,a1"},
		{"and the listed order", postFirst + "fight.order = 'listed'", nil, "@use.actor=b1,a1,a2"},
		{"side a can ambush too", "fight.ambush = 'a'", faces{1, 1, 2, 1, 20, 1}, "@use.actor=a2,a1,b1"},
		{"the ambushed all start with the condition", postFirst + "fight.order = 'listed'; combat.ambush_condition = 'marked'", nil, "@apply.target=a1,a2"},
		{"and without an ambush nobody does", "fight.order = 'listed'; combat.ambush_condition = 'marked'", nil, "@apply.target="},
		{"the first mover's side wins", "hero.priority = ['slay']", faces{1, 1, 20, 1, 10, 1}, "win.a=1 first_mover_wins=1"},
		{"or loses", "hero.priority = ['slay']", faces{2, 1, 1, 1, 10, 1}, "win.a=1 first_mover_wins=0"},
		{"or is side b", "post.priority = ['slay']; actions.slay.targets = 2", faces{2, 1, 1, 1, 10, 1}, "win.b=1 first_mover_wins=1"},
	})
}

func TestAnInstant(t *testing.T) {
	const smoulders = "fight.max_time = 2; conditions.burning.duration = 1; hero.conditions = ['burning'];"
	const aches = "conditions.marked = { duration = 1, periodic = { interval = 1, effects = [{ damage = 1 }] } };"
	checkBothClocks(t, "", []rule{
		{"regeneration, pulses, expiries, actions", smoulders + "resource_regen.MP.amount = 1; hero = { attributes.MP = 0, priority = ['poke'] }; actions.poke.cost.MP = 1",
			nil, "@regen|damage|remove|use.kind=regen,damage,remove,use,damage"},
		{"so regeneration can outlast a pulse", smoulders + "resource_regen.HP.amount = 1; hero.attributes.HP = 2", nil, "health_left.a1=1"},
		{"the last pulse has the condition's modifiers", smoulders + "conditions.burning = { modifiers = [{ attribute = 'ARMOR', add = 2 }], periodic.effects = [{ damage = 5 }] }", nil, "health_left.a1=97"},
		{"all pulses come before any expiry", smoulders + "conditions.marked = { duration = 1, modifiers = [{ attribute = 'ARMOR', add = 2 }] }; hero.conditions = ['marked', 'burning']; conditions.burning.periodic.effects = [{ damage = 5 }]", nil, "health_left.a1=97"},
		{"a pulse ends the fight before anybody acts", smoulders + "hero.attributes.HP = 2; post.priority = ['poke']; actions.poke.result.damage = 0", nil, "win.b=1 uses.b1.poke=1"},
		{"pulses can draw", smoulders + "hero.attributes.HP = 2; post = { conditions = ['burning'], attributes.HP = 2 }", nil, "draw=1 win.a=0 win.b=0 timeout=0 first_mover_wins=0"},
		{"bearers go in fight order", postFirst + smoulders + "post.conditions = ['burning']; resource_regen.HP.amount = 1; hero.attributes.HP = 9; post.attributes.HP = 9", nil, "@regen|damage|remove.target=b1,a1,b1,a1,b1,a1"},
		{"their conditions oldest first, whatever the names", smoulders + aches + "hero.conditions = ['marked', 'burning']", nil, "@damage|remove.subject=marked,burning,marked,burning"},
		{"one that is refreshed keeps its age", smoulders + aches + "hero.conditions = ['burning', 'marked', 'burning']", nil, "@damage.subject=burning,marked"},
		{"one that is replaced is the youngest", smoulders + aches + "hero.conditions = ['burning', 'marked', 'burning']; conditions.burning.stacking = 'replace'", nil, "@damage.subject=marked,burning"},
		{"the fight stops at the action that decides it", twoAllies + "hero.priority = ['slay']; ally.priority = ['mend']; post.priority = ['poke']", nil, "win.a=1 @use.actor=a1"},
		{"and not while one foe stands", twoFoes + "hero.priority = ['slay']", nil, "timeout=1 survival.b1=0 survival.b2=1"},
		{"an action that fells both sides draws", "hero.priority = ['slay']; actions.slay.result.modify = { recipient = 'actor', resource = 'HP', add = -100 }", nil, "draw=1"},
		{"a timeout is no loss", "fight.max_time = 7", nil, "timeout=1 win.a=0 win.b=0 draw=0 duration=7 first_mover_wins=0"},
		{"a win at the last instant is no timeout", "fight.max_time = 10; post.priority = ['hit']", nil, "win.b=1 timeout=0"},
		{"and one after it is", "fight.max_time = 9; post.priority = ['hit']", nil, "timeout=1 health_left.a1=10"},
		{"nor does a pulse fall at the time limit", smoulders + "fight.max_time = 1", nil, "health_left.a1=100"},
	})
	checkIn(t, yardWith(`fight = { a = ["hero"], b = ["post"], order = "listed" }`), "", []rule{
		{"the limit is 100 rounds", "", nil, "duration=100"},
		{"or 300 seconds", realtime, nil, "duration=300"},
	})
}

func TestBeingDown(t *testing.T) {
	const medic = twoFoes + "foe.priority = ['mend']; actions.mend.target = 'friendly_entity';"
	checkBothClocks(t, "hero.priority = ['slay']; actions.slay.cooldown = 9; fight.max_time = 3", []rule{
		{"it does not act", twoFoes + "post.priority = ['poke']", nil, "uses.b1.poke=0"},
		{"it loses its conditions", twoFoes + "post.conditions = ['burning', 'marked']", nil, "@remove.outcome=down,down @damage.subject=slay uptime.b1.marked=0"},
		{"it is not aimed at", twoFoes + "hero.priority = ['slay', 'poke']", nil, "@use.target=b1,b2,b2"},
		{"nor healed", medic, nil, "uses.b2.mend=0 health_left.b1=0"},
		{"unless healing revives", medic + revives + "post.priority = ['poke']", nil, "health_left.b1=30 survival.b1=1 uses.b1.poke=2 @revive.target=b1"},
		{"it stands up without its conditions", medic + revives + "post.conditions = ['burning']", nil, "health_left.b1=30"},
		{"the revived keep their side in the fight", medic + revives + "actions.mend = { cooldown = 9, result.healing = 200 }; foe.attributes.HP = 101; actions.slay = { cooldown = 1, result.damage = 200 }; hero.focus = 'strongest'; post.attributes.HP = 102", nil, "@down.target=b1,b2,b1 win.a=1"},
		{"only healing reaches the fallen", medic + revives + "foe.priority = ['aid']; actions.aid = { target = 'friendly_entity', result.modify = { resource = 'HP', add = 5 } }", nil, "uses.b2.aid=0"},
		{"and never a fallen foe", twoFoes + revives + "hero.priority = ['slay', 'mend']; actions.mend.target = 'hostile_entity'", nil, "@use.target=b1,b2,b2"},
		{"a maximum of 0 brings it down, and is a kill", "progression.xp.kill = '7'; hero.priority = ['hex']; actions.hex.result.modify = { attribute = 'MAX_HP', add = -100 }", nil, "win.a=1 xp.a1=7 damage.a1=0"},
		{"by a condition too", "hero.priority = ['torch']; conditions.burning.modifiers = [{ attribute = 'MAX_HP', percent = -100 }]", nil, "win.a=1 @down.actor=a1"},
		{"a maximum of 1 does not", "hero.priority = ['hex']; actions.hex.result.modify = { attribute = 'MAX_HP', add = -99 }", nil, "health_left.b1=1"},
	})
}
