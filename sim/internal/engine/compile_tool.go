package engine

import (
	"cmp"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// maxShots limits the projectiles of one wielder that can be in the air at once.
const maxShots = 256

func (d deed) isTool() bool { return d.tool != nil }

// blowsOf returns a tool's combo. One without still has a stroke, for structures.
func blowsOf(tool *model.Tool) []model.Blow {
	if len(tool.Combo) == 0 {
		return []model.Blow{{PowerPermille: 1000}}
	}
	return tool.Combo
}

// toolReach is at least a millimetre, since to an action a reach of 0 is no limit.
func toolReach(tool *model.Tool) int64 { return int64(max(tool.ReachMM, 1)) }

// toolDeeds makes an action of each blow of d's tool.
func (c *compiler) toolDeeds(d *draft, base deed) (deeds []deed) {
	if base.tool = c.rules.Tools[d.sheet.Tool]; base.tool == nil {
		base.unusable = "the combatant holds no tool"
		return []deed{base}
	}
	if !c.realtime {
		c.failf(`combatants.%s.tool: tools keep time in ticks; set combat.clock = "realtime"`, d.sheet.Name)
	}
	tool := base.tool
	if base.reach = model.Length(toolReach(tool)); tool.Action != model.Ranged {
		base.reach = max(base.reach, model.Length(tool.HugMM))
	}
	for i, blow := range blowsOf(tool) {
		base.blow = i
		base.action = &model.Action{Target: model.Hostile, Result: model.Effects{Damage: blow.Damage, DamageKind: tool.DamageType}}
		if stamina := staminaOf(tool, blow); stamina > 0 {
			base.action.Cost = map[string]float32{c.staminaRole(d): float32(stamina)}
		}
		if tool.Ammo != "" {
			base.action.Consumes = []model.ItemCount{{Item: tool.Ammo, Quantity: 1}}
		}
		if tool.HitStatus != "" {
			base.action.Result.ApplyCondition = model.ConditionEffects{{ID: tool.HitStatus}}
		}
		deeds = append(deeds, base)
	}
	return deeds
}

func (c *compiler) staminaRole(d *draft) string {
	role := c.rules.Attributes.Roles.Stamina
	if role == "" {
		c.failf("attributes.roles.stamina: the tool of %s costs stamina; name the attribute that pays for it", d.sheet.Name)
	}
	return role
}

// staminaOf scales a tool's cost by the power of a blow, rounding up.
func staminaOf(tool *model.Tool, blow model.Blow) int64 {
	return (int64(tool.Stamina)*int64(blow.PowerPermille) + 999) / 1000
}

// timingOf returns the ticks before a blow falls, and those until the next can start.
func timingOf(tool *model.Tool, blow model.Blow, human bool) (windup, recovery int64) {
	switch {
	case !human:
		return int64(tool.WindupTicks), int64(tool.RecoverTicks)
	case tool.Action == model.Ranged:
		windup = int64(tool.ReleaseTicks)
	}
	return windup, int64(cmp.Or(blow.Ticks, tool.RecoverTicks))
}

func (c *compiler) compileSwing(d *draft, deed deed) *swing {
	if d.tool == nil {
		c.wield(d, deed.tool)
	}
	blow := blowsOf(deed.tool)[deed.blow]
	windup, recovery := timingOf(deed.tool, blow, d.sheet.Human)
	return &swing{index: int32(deed.blow), windup: c.ticks(windup), recovery: c.ticks(recovery), stamina: staminaOf(deed.tool, blow)}
}

func (c *compiler) wield(d *draft, tool *model.Tool) {
	facing := vector{x: int64(1 - 2*d.side)}
	if p := d.sheet.Facing; p != nil {
		facing = vector{int64(p[0]), int64(p[1])}
	}
	d.tool = &wielding{
		rule: tool, reach: toolReach(tool), blows: make([]*entry, len(blowsOf(tool))), combo: c.variable(0),
		strike: c.deadline(), blow: c.variable(0), target: c.variable(0),
		facingX: c.variable(int32(facing.x)), facingY: c.variable(int32(facing.y)),
		damage:     c.countDamage("damage", d, model.UseTool),
		whiffs:     c.count("whiffs", d, ""),
		timeToKill: c.declare(Metric{Name: "time_to_kill." + d.seat, Scale: int64(c.unit()), Paced: true}),
	}
	c.wielders = true
	c.needRooting(d)
	if tool.Stamina > 0 {
		d.tool.staminaSpent = c.count("stamina_spent", d, "")
		d.tool.damagePerStamina = c.declare(Metric{Name: "damage_per_stamina." + d.seat, Scale: thousandths, Paced: true})
	}
	if tool.LiftMM > 0 {
		gravity := int64(c.rules.Combat.Gravity)
		d.tool.airTime = c.ticks((2*int64(tool.LiftMM) + gravity - 1) / gravity)
		for _, foe := range c.draftsWhere(func(other *draft) bool { return other.side != d.side }) {
			c.needRooting(foe)
		}
	}
	if tool.Action == model.Ranged {
		c.layOutShots(d, tool)
	}
}

func (c *compiler) needRooting(d *draft) {
	if c.needBusy(d); d.rooted == zeroSlot {
		d.rooted = c.cooldown()
	}
}

// layOutShots makes room for as many shots as the longest flight can overlap.
func (c *compiler) layOutShots(d *draft, tool *model.Tool) {
	d.tool.flightSpeed = int64(c.rules.Projectiles[tool.Projectile].SpeedMM)
	most := int64(0)
	for _, blow := range blowsOf(tool) {
		windup, recovery := timingOf(tool, blow, d.sheet.Human)
		most = max(most, flightTicks(d.tool.reach, d.tool.flightSpeed)/(windup+recovery)+1)
	}
	if most > maxShots {
		c.failf("tools.%s: up to %d shots would be in the air at once, past the limit of %d; shorten reach_mm or speed up the projectile",
			d.sheet.Tool, most, maxShots)
		return
	}
	for range most {
		d.tool.shots = append(d.tool.shots, shot{c.deadline(), c.variable(0), c.variable(0), c.variable(0), c.variable(0)})
	}
}

func (c *compiler) siegeDamage(d *draft) *amount {
	damage := expr.Const(c.limited("tools."+d.sheet.Tool+".siege_damage", float64(d.tool.rule.SiegeDamage)))
	return &amount{flat: c.tables.Sum(damage), kind: "siege", parts: []part{{"siege_damage", damage}}}
}
