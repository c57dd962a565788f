package engine

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
)

func (c *compiler) compileTriggers(d *draft) {
	for _, owned := range d.sheet.Triggers {
		t := c.compileTrigger(d, owned.ID)
		if gear := owned.Gear; gear != nil {
			t.wear, t.onWeapon = stored{name: gear.ID, slot: d.wear[gear]}, gear.IsWeapon
		} else if t.rule.Wear > 0 {
			c.notef("triggers.%s: its wear does nothing for %s, who has it from no item; list it in an item's triggers", owned.ID, d.sheet.Name)
		}
	}
	for _, b := range d.conditions {
		for _, id := range c.rules.Conditions[b.id].Triggers {
			c.compileTrigger(d, id).owner = b.rank
		}
	}
}

func (c *compiler) compileTrigger(d *draft, id string) *trigger {
	rule := c.rules.Triggers[id]
	m := &move{
		id: id, actor: d.body, cooldown: c.moments(rule.Cooldown),
		revives:  rule.Result.Healing != nil && (c.rules.Combat.HealingRevives || rule.On == model.OnDown && rule.Target == model.AtSelf),
		own:      c.compileEffects(d, &rule.Result, model.ToActor),
		counters: c.declareMove(d, "trigger."+id, &rule.Result, nil),
	}
	t := &trigger{
		rule: rule, move: m,
		millionths: int(math.Round(rule.Chance * million)),
		threshold:  int64(math.Round(rule.Threshold * million)),
	}
	if m.cooldown > 0 {
		m.ready = c.cooldown()
	}
	var source deed
	if damage := rule.Result.Damage; damage != nil && damage.Weapon {
		source.weapon = d.sheet.Weapon
	}
	firings := "trigger." + id
	for _, target := range c.triggerCandidates(d, rule) {
		s := scope{c: c, actor: d, target: target, action: firings}
		a := &aim{move: m, target: target.body}
		c.compileResult(s, a, &rule.Result, source)
		t.options = append(t.options, option{target: target.body, aim: a, blocks: c.tables.Sum(c.failures([]part{{value: s.test(rule.When)}})...)})
	}
	// Each owner of the trigger counts its own firings.
	if t.fired = d.uses[firings]; t.fired == zeroSlot && rule.Charges > 0 {
		t.fired = c.variable(0)
	}
	delete(d.uses, firings)

	list := d.triggers.on(rule.On)
	*list = append(*list, t)
	c.opens = c.opens || rule.On == model.OnStart
	return t
}
