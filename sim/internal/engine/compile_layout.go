package engine

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// An attribute is a stored value that has a slot.
type attribute struct {
	stored
	span    int32         // see expr.Whole
	capped  bool          // it is health or pool, and never passes its maximum
	drains  bool          // it is health or pool, and its maximum starts above 0 and may come to nothing
	symbols []model.Value // if it is not a number, the slot indexes these
}

func (a *attribute) symbol(v model.Value) int {
	return slices.IndexFunc(a.symbols, func(s model.Value) bool { return reflect.DeepEqual(s, v) })
}

// layOut gives a slot to all that the survey found. The party's stored values come
// first, so that they lie at the same place in every room of a crawl.
func (c *compiler) layOut() {
	c.carried[0] = slot(len(c.initial))
	for _, d := range c.drafts {
		c.layOutStores(d)
		if c.inParty(d) {
			c.carried[1] = slot(len(c.initial))
		}
	}
	c.standing = [2]slot{c.variable(0), c.variable(0)}
	c.layOutOrder()
	for _, d := range c.drafts {
		c.layOutConditions(d)
	}
	c.layOutTimers()
	c.layOutPlane()
	for _, d := range c.drafts {
		c.fillUp(d)
	}
}

func (c *compiler) layOutStores(d *draft) {
	for _, name := range slices.Sorted(maps.Keys(d.written)) {
		c.layOutAttribute(d, name, d.written[name])
	}
	if c.plain {
		for _, name := range slices.Sorted(maps.Keys(d.sheet.Attributes)) {
			if d.written[name] == nil && d.sheet.Attributes[name].Numeric() {
				c.layOutAttribute(d, name, &write{})
			}
		}
	}
	roles := c.rules.Attributes.Roles
	d.health = d.slots[roles.Health].slot
	if roles.Pool != "" {
		d.pool = d.slots[roles.Pool].stored
	}
	for _, id := range c.changingItems(d) {
		d.items[id] = c.variable(int32(c.limited(placeOf(d.body, id), float64(d.sheet.Items[id]))))
	}
	for _, gear := range d.sheet.Worn {
		if c.wearsOut(d, gear) {
			d.wear[gear] = c.variable(int32(gear.Condition))
		}
	}
}

func (c *compiler) changingItems(d *draft) (ids []string) {
	if c.inParty(d) {
		return c.party.items
	}
	for _, deed := range d.deeds {
		if deed.unusable == "" {
			for _, item := range deed.consumed() {
				ids = append(ids, item.Item)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (c *compiler) layOutAttribute(d *draft, name string, w *write) {
	start := d.sheet.Attributes[name]
	a := &attribute{stored: stored{name: name}}
	d.slots[name] = a
	values := append([]model.Value{start}, w.sets...)
	roles := c.rules.Attributes.Roles
	counted := name == roles.Health || name == roles.Level
	if slices.ContainsFunc(values, func(v model.Value) bool { return v.Kind != model.Missing && !v.Numeric() }) {
		if counted || name == roles.Pool {
			c.failf("combatants.%s: %s has a role and so must stay a number; remove what gives it text", d.sheet.Name, name)
		}
		a.symbols, a.slot = values, c.variable(0)
		return
	}
	a.fraction = !counted && (start.Kind == model.Missing && w.fraction ||
		slices.ContainsFunc(values, func(v model.Value) bool { return v.Kind == model.Real }))
	if !a.fraction {
		start.Number = float32(math.Round(float64(start.Number)))
	}
	a.slot = c.variable(a.encode(c.limited(placeOf(d.body, name), float64(start.Number))))
}

func (c *compiler) layOutOrder() {
	order := slices.Clone(c.bodies)
	if c.fight.Ambush == "b" {
		slices.SortStableFunc(order, func(x, y *body) int { return cmp.Compare(y.side, x.side) })
	}
	c.order = slot(len(c.initial))
	for _, b := range order {
		c.variable(int32(b.index))
	}
}

// fillUp starts health and pool at their effective maxima where the sheet leaves
// them out. With starting values known, it can say what span each slot will keep to.
func (c *compiler) fillUp(d *draft) {
	c.bearStartingConditions(d)
	roles := c.rules.Attributes.Roles
	limits := map[string]float64{}
	health, pool := [2]string{roles.Health, roles.MaxHealth}, [2]string{roles.Pool, roles.MaxPool}
	for _, pair := range [][2]string{health, pool, health} { // either maximum may read the other's value
		if name, limit := pair[0], pair[1]; name != "" && limit != "" {
			limits[name] = c.limited(placeOf(d.body, limit), c.atStart(c.calc.Round(c.effectiveOf(d, limit))))
			if _, set := d.sheet.Attributes[name]; !set && !c.rules.Policy.StartAsStored {
				c.initial[d.slots[name].slot] = d.slots[name].encode(max(limits[name], 0))
			}
			start := c.atStart(c.storedOf(d, name))
			d.slots[name].drains = !c.rules.Policy.PassesMaxima && limits[name] > 0
			d.slots[name].capped = d.slots[name].drains && start <= limits[name]
		}
	}
	for _, b := range d.conditions {
		c.initial[b.stacks] = 0
	}
	if c.initial[d.health] <= 0 {
		c.failf("combatants.%s: it starts with no health; give it some, as in attributes = { %s = 20 }",
			d.sheet.Name, cmp.Or(roles.MaxHealth, roles.Health))
	}
	for name, a := range d.slots {
		const headroom = 16 // for what has no known maximum
		if limit, ok := limits[name]; ok {
			a.span = max(c.initial[a.slot], int32(limit)) + 1
		} else {
			a.span = max(c.initial[a.slot], 0) + headroom
		}
	}
	clear(d.effective) // they were built without spans
}

// bearStartingConditions puts their stacks in the initial state, for atStart to see.
func (c *compiler) bearStartingConditions(d *draft) {
	for _, id := range d.sheet.Conditions {
		if b := d.condition(id); b != nil {
			c.initial[b.stacks] = min(c.initial[b.stacks]+1, b.maxStacks)
		}
	}
}

// layOutPlane places the bodies, and finds out whether any of them may move.
func (c *compiler) layOutPlane() {
	places := make([]vector, len(c.drafts))
	for i, d := range c.drafts {
		places[i] = vector{x: int64(d.side) * int64(c.fight.Distance)}
		if p := d.sheet.Position; p != nil {
			places[i] = vector{int64(p[0]), int64(p[1])}
		}
		if (d.strategy != nil || d.sheet.Strategy != model.Hold) && !d.sheet.Structure {
			d.stride = int64(d.sheet.Speed)
		}
		if c.realtime && d.stride > 0 {
			d.stride = max(d.stride*int64(c.period)/model.Unit, 1)
		}
		if d.stride > edge || !places[i].onPlane() {
			c.err = cmp.Or(c.err, offPlane(d.body))
		}
	}
	c.mobile = slices.ContainsFunc(c.drafts, func(d *draft) bool { return c.mayMove(d, places) })
	for i, d := range c.drafts {
		add := c.fixed
		if c.mobile && d.stride > 0 {
			add = c.variable
		}
		d.x, d.y = add(int32(places[i].x)), add(int32(places[i].y))
		if c.mobile && c.realtime {
			d.acted = c.variable(0)
		}
	}
}

func (c *compiler) mayMove(d *draft, places []vector) bool {
	if d.stride == 0 {
		return false
	}
	if d.strategy != nil || d.sheet.Strategy == model.KeepDistance {
		return true
	}
	for _, deed := range d.deeds {
		if deed.unusable != "" || deed.reach == 0 {
			continue
		}
		for _, target := range c.candidates(d, deed.action) {
			if !places[d.index].minus(places[target.index]).within(deed.reachOf(d, target)) {
				return true
			}
		}
	}
	return false
}

// reachOf returns the deed's reach between centres. A tool's is from edge to edge.
func (d deed) reachOf(actor, target *draft) int64 {
	if d.isTool() {
		return int64(d.reach + actor.sheet.Radius + target.sheet.Radius)
	}
	return int64(d.reach)
}
