package engine

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A compiledDeed is what all entries for one action of one body share.
type compiledDeed struct {
	move    *move
	targets []*draft
	aims    []*aim // by target
}

func (c *compiler) compileEntry(d *draft, deed deed) {
	if deed.unusable != "" {
		m := &move{id: deed.id, actor: d.body}
		m.counters.uses = c.count("uses", d, deed.id)
		d.dormant = append(d.dormant, entry{move: m, guards: []part{{deed.unusable, expr.Zero}}})
		return
	}
	compiled := c.compileDeed(d, deed)
	e := entry{move: compiled.move, ready: compiled.move.ready, guards: c.actorGuards(d, deed)}
	e.overdraws = deed.entry.Overdraw && c.rules.D20.Overdraw
	e.options = slices.Grow(e.options, len(compiled.targets))
	for i, target := range compiled.targets {
		o := option{target: target.body, index: i, health: target.health, aim: compiled.aims[i], guards: c.targetGuards(d, target, deed)}
		if reach := deed.reachOf(d, target); deed.reach > 0 && target != d {
			if c.mobile {
				o.reach = reach
			} else if !c.startOf(d).minus(c.startOf(target)).within(reach) {
				o.guards = append(o.guards, part{outOfReach, expr.Zero})
			}
		}
		e.options = append(e.options, o)
	}
	blocks := c.failures(e.guards)
	// A lone enemy stands as long as the fight lasts, and the actor stands too.
	if o := e.options; !c.plain && len(o) == 1 && o[0].reach == 0 && (o[0].target == d.body || len(c.fight.Sides[1-d.side]) == 1 && o[0].target.side != d.side) {
		e.only = &o[0]
		blocks = append(blocks, c.failures(o[0].guards)...)
	} else {
		for i := range o {
			o[i].blocks = c.tables.Sum(c.failures(o[i].guards)...)
			blocked, constant := o[i].blocks.Constant()
			o[i].open = constant && blocked == 0 && o[i].reach == 0
		}
	}
	blocks = append(blocks, c.shortfalls(d, deed, compiled.move)...)
	e.blocks = c.tables.Sum(blocks...)
	e.single = e.only != nil || e.move.targets == 1 && d.focus != focusRandom
	e.foes, e.friends = bySide(e.options, d.side)
	e.sureReach = [2]int64{sureReach(e.foes), sureReach(e.friends)}
	if deed.isTool() && d.tool.blows[deed.blow] == nil {
		d.tool.blows[deed.blow] = &e
	}
	d.entries, d.blocks = append(d.entries, e), append(d.blocks, blocks)
}

// bySide splits options, in which side a comes first.
func bySide(options []option, own int) (foes, friends []option) {
	i := slices.IndexFunc(options, func(o option) bool { return o.target.side == 1 })
	if i < 0 {
		i = len(options)
	}
	sides := [2][]option{options[:i], options[i:]}
	return sides[1-own], sides[own]
}

func (c *compiler) startOf(d *draft) vector {
	return vector{int64(c.initial[d.x]), int64(c.initial[d.y])}
}

// failures weighs each guard that does not hold as barred.
func (c *compiler) failures(guards []part) (weighed []*expr.Expr) {
	for _, g := range guards {
		weighed = append(weighed, c.calc.If(g.value, expr.Zero, expr.Const(barred)))
	}
	return weighed
}

func (c *compiler) scopeOf(actor, target *draft, deed deed) scope {
	pool := c.rules.Attributes.Roles.Pool
	return scope{c: c, actor: actor, target: target, action: deed.id, cost: c.costOf(actor, deed.action, pool)}
}

// costOf rounds up for a resource that is an integer.
func (c *compiler) costOf(d *draft, action *model.Action, resource string) float64 {
	cost := c.calc.Widen(action.Cost[resource])
	if cost == 0 || d.slots[resource].fraction {
		return cost
	}
	return math.Ceil(cost)
}

// Reasons for which an entry is not taken.
const (
	whenFails         = "its when is never true"
	requirementsFail  = "its requirements never hold"
	outOfReach        = "no target is ever in range"
	hasNothingToDoFor = "it would have no effect on its recipient"
)

func (c *compiler) actorGuards(d *draft, deed deed) (guards []part) {
	if deed.fromLevel > 0 {
		guards = append(guards, part{"the level that unlocks it is never reached", c.calc.AtLeast(c.levelOf(d), expr.Const(deed.fromLevel))})
	}
	if wear := d.wear[d.sheet.Weapon]; wear != zeroSlot && (deed.broken || deed.weapon != nil) {
		guards = append(guards, part{requirementsFail, c.calc.Op(formula.Equal, c.calc.Not(expr.Whole(wear, wearSpan)), expr.Bool(deed.broken))})
	}
	if deed.isTool() {
		next := expr.Whole(d.tool.combo, int32(len(d.tool.blows)))
		guards = append(guards, part{requirementsFail, c.calc.Op(formula.Equal, next, expr.Const(deed.blow))})
	}
	for _, p := range deed.action.Requires.Attributes {
		guards = append(guards, part{requirementsFail, c.predicate(d, p)})
	}
	guards = append(guards, c.whenGuards(c.scopeOf(d, d, deed), deed, false)...)
	return append(guards, c.effectGuards(d, deed.action, model.ToActor)...)
}

func (c *compiler) targetGuards(d, target *draft, deed deed) (guards []part) {
	for _, p := range deed.action.Requires.TargetAttributes {
		guards = append(guards, part{"no target meets its requirements", c.predicate(target, p)})
	}
	guards = append(guards, c.whenGuards(c.scopeOf(d, target, deed), deed, true)...)
	return append(guards, c.effectGuards(target, deed.action, model.ToTarget)...)
}

// whenGuards returns the pieces of the deed's formulas that do, or do not, read the target.
func (c *compiler) whenGuards(s scope, deed deed, ofTarget bool) (guards []part) {
	for i, f := range []model.Formula{deed.action.Requires.When, deed.entry.When} {
		for _, piece := range conjuncts(f.Root) {
			if readsTarget(piece) == ofTarget {
				guards = append(guards, part{[]string{requirementsFail, whenFails}[i], s.bind(piece, f.Place)})
			}
		}
	}
	return guards
}

// effectGuards refuses an action whose effects on d, its recipient r, cannot be carried out.
func (c *compiler) effectGuards(d *draft, action *model.Action, r model.Recipient) (guards []part) {
	for _, m := range action.Result.Modify {
		if !isFor(r, m.Recipient) {
			continue
		}
		if a := d.slots[m.Field()]; m.Add != nil && a.symbols != nil {
			guards = append(guards, part{"it adds to " + m.Field() + ", which is not a number", expr.Zero})
		}
		if m.MaximumAttribute != "" && !c.has(d, m.MaximumAttribute) {
			guards = append(guards, part{"its recipient has no " + m.MaximumAttribute, expr.Zero})
		}
	}
	if !action.RefuseFutile {
		return guards
	}
	for _, e := range action.Result.RemoveCondition {
		if isFor(r, e.Recipient) {
			guards = append(guards, part{hasNothingToDoFor, c.stacksOf(d, e.ID)})
		}
	}
	for _, e := range action.Result.ApplyCondition {
		switch b := d.condition(e.ID); {
		case !isFor(r, e.Recipient):
		case b == nil:
			guards = append(guards, part{"its recipient is immune", expr.Zero})
		case b.ignores:
			guards = append(guards, part{hasNothingToDoFor, c.calc.Not(b.count)})
		}
	}
	return guards
}

func isFor(r, written model.Recipient) bool { return cmp.Or(written, model.ToTarget) == r }

// shortfalls weighs what d cannot pay as lacksCost and lacksItems.
func (c *compiler) shortfalls(d *draft, deed deed, m *move) []*expr.Expr {
	cost, items := expr.Zero, expr.Zero
	overdraws := deed.entry.Overdraw && c.rules.D20.Overdraw
	for i, p := range m.payments {
		switch {
		case i >= len(m.payments)-len(deed.consumed()):
			items = c.calc.Max(items, c.calc.Less(c.countOf(d, p.name), expr.Const(p.amount)))
			c.watchStarvation(d, &d.counters.starvedItems, "starved_items")
		case !overdraws || p.name != c.rules.Attributes.Roles.Pool:
			cost = c.calc.Max(cost, c.calc.Less(c.storedOf(d, p.name), expr.Const(p.amount)))
			c.watchStarvation(d, &d.counters.starved, "starved")
		}
	}
	return []*expr.Expr{c.calc.Mul(cost, expr.Const(lacksCost)), c.calc.Mul(items, expr.Const(lacksItems))}
}

func (c *compiler) compileDeed(d *draft, deed deed) *compiledDeed {
	if compiled := d.moves[deed.deedKey]; compiled != nil {
		return compiled
	}
	action := deed.action
	m := &move{
		id: deed.id, actor: d.body, targets: max(action.Targets, 1), freeZero: action.RefuseZero,
		casts:    action.D20 != nil && action.D20.CastDC.Root != nil,
		revives:  action.Result.Healing != nil && c.rules.Combat.HealingRevives,
		armed:    deed.weapon != nil,
		payments: c.payments(d, deed),
		own:      c.compileEffects(d, &action.Result, model.ToActor),
	}
	m.counters = c.declareMove(d, deed.id, &action.Result, action.D20)
	if deed.isTool() {
		m.swing = c.compileSwing(d, deed)
		m.counters.damage = d.tool.damage
	} else {
		c.timeMove(d, m, action)
	}
	if backlash := c.rules.D20.Backlash; m.casts && backlash != nil {
		m.backlash = c.compileAmount(c.scopeOf(d, d, deed), backlash, c.roundHalfUp)
		d.counters.backlash = c.count("backlash", d, "")
	}
	compiled := &compiledDeed{move: m}
	for _, target := range c.candidates(d, action) {
		if a := c.compileAim(c.scopeOf(d, target, deed), m, deed); a != nil {
			compiled.targets, compiled.aims = append(compiled.targets, target), append(compiled.aims, a)
		}
	}
	d.moves[deed.deedKey] = compiled
	return compiled
}

// payments lists the costs, and then the items.
func (c *compiler) payments(d *draft, deed deed) (payments []payment) {
	for _, resource := range slices.Sorted(maps.Keys(deed.action.Cost)) {
		if cost := c.costOf(d, deed.action, resource); cost > 0 {
			payments = append(payments, payment{d.slots[resource].stored, cost})
		}
	}
	for _, item := range deed.consumed() {
		payments = append(payments, payment{stored{name: item.Item, slot: d.items[item.Item]}, float64(item.Quantity)})
	}
	return payments
}

// timeMove gives m its cooldown. In real time, one without is ready a tick later.
func (c *compiler) timeMove(d *draft, m *move, action *model.Action) {
	m.cooldown = c.moments(action.Cooldown)
	if c.realtime && m.cooldown == 0 {
		m.cooldown = c.period
	}
	timer := "action " + m.id
	if action.CooldownGroup != "" {
		timer = "group " + action.CooldownGroup
	} else if !c.realtime && m.cooldown <= c.period {
		return // it is ready by the next turn anyway
	}
	if d.cooldowns[timer] == zeroSlot {
		d.cooldowns[timer] = c.cooldown()
	}
	m.ready = d.cooldowns[timer]
}
