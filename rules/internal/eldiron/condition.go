package eldiron

import (
	"cmp"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

func (r *reader) condition(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.needID()
	v.only("name", "description", "duration", "stacking", "max_stacks", "tags", "immune_traits", "modifiers", "periodic", "fx")
	v.get("duration").notNegative()
	r.conditionStages(v.get("fx"))
	stacking := v.get("stacking").choice(string(model.Refresh), string(model.Replace), string(model.Stack), string(model.Ignore))
	return v.table(
		field("name", v.get("name").asText()),
		field("duration", v.get("duration").asMeasure()),
		field("stacking", v.get("stacking").word(stacking)),
		field("max_stacks", maxStacks(v.get("max_stacks"), model.Stacking(stacking))),
		field("immune_traits", v.get("immune_traits").asTexts()),
		field("modifiers", r.modifiers(v.get("modifiers"))),
		field("periodic", r.periodic(v.get("periodic"))),
	)
}

func maxStacks(v *value, stacking model.Stacking) *tree.Node {
	if stacking == model.Stack {
		return v.whole(v.count(99))
	}
	if v.count(1) > 1 {
		v.fail(`must be 1 unless stacking = "stack"`)
	}
	return nil
}

func (r *reader) modifiers(v *value) *tree.Node {
	seen := map[string]bool{}
	return v.list(v.needItems(), func(m *value) *tree.Node {
		if !m.need(tree.Table) {
			return nil
		}
		m.only("attribute", "add", "multiply", "minimum", "maximum")
		attribute := m.get("attribute").needText()
		if seen[attribute] {
			m.fail("modifies %s a second time; put both changes in one modifier", attribute)
		}
		seen[attribute] = true
		if cmp.Or(m.Get("add"), m.Get("multiply"), m.Get("minimum"), m.Get("maximum")) == nil {
			m.fail("needs at least one of add, multiply, minimum, maximum")
		}
		m.get("multiply").notNegative()
		minimum, maximum := m.bounds()
		return m.table(field("attribute", r.attributeInAnyCase(m.get("attribute"))), field("add", m.get("add").needAsNumber()),
			field("multiply", m.get("multiply").needAsNumber()), minimum, maximum)
	})
}

func (r *reader) periodic(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.only("interval", "initial_delay", "effects")
	interval, delay, effects := v.get("interval"), v.get("initial_delay"), v.get("effects")
	interval.needPositive()
	delay.notNegative()
	if len(effects.Items()) == 0 {
		effects.fail("must be a list of at least one effect")
	}
	return v.table(field("interval", interval.asMeasure()), field("initial_delay", delay.asMeasure()),
		field("effects", effects.list(effects.items(), r.pulse)))
}

func (r *reader) pulse(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.only("damage", "damage_kind", "healing", "attribute", "resource", "add", "minimum", "maximum")
	if v.Get("damage") == nil && v.Get("healing") == nil && cmp.Or(v.Get("attribute"), v.Get("resource")) != nil {
		return addingPulse(v)
	}
	amount := v.oneOf("damage", "healing", "attribute", "resource")
	if amount == nil {
		return nil
	}
	amount.needPositive()
	if amount.key == "healing" {
		return v.table(field("healing", amount.asNumber()))
	}
	kind := v.get("damage_kind")
	name := cmp.Or(kind.text(), "physical")
	r.kinds.require(kind, name)
	return v.table(field("damage", amount.asNumber()), field("damage_kind", kind.word(name)))
}

func addingPulse(v *value) *tree.Node {
	what, add := modified(v), v.get("add")
	if what == nil {
		return nil
	}
	if !add.present() {
		add.fail("is required")
	}
	minimum, maximum := v.bounds()
	return v.table(field(what.key, what.asText()), field("add", add.needAsNumber()), minimum, maximum)
}
