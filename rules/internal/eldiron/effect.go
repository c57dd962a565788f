package eldiron

import (
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// effects are the parts of an action's result. Those that it lacks are nil.
type effects struct {
	damage, healing       *value // the roll table named, or the text "weapon"
	modify, apply, remove *tree.Node
	script                *tree.Node
	movesItem             bool // gives or takes one
}

// changesState reports whether there is a condition or a modify effect.
func (e effects) changesState() bool { return e.modify.Len() > 0 || e.apply != nil || e.remove != nil }

func (r *reader) effects(a *action) effects {
	v := a.get("result")
	v.only("damage", "healing", "item", "quantity", "take", "script", "apply_condition", "remove_condition", "modify")
	e := effects{
		damage:    r.amountSource(v.get("damage")),
		healing:   r.amountSource(v.get("healing")),
		modify:    modifications(a, v.get("modify")),
		apply:     r.conditionEffect(a, v.get("apply_condition")),
		remove:    r.conditionEffect(a, v.get("remove_condition")),
		movesItem: v.get("take").flag(),
	}
	if item := v.get("item"); item.text() != "" {
		r.items.check(item)
		v.get("quantity").count(1)
		e.movesItem = true
	}
	if script := v.get("script"); script.present() {
		e.script = script.word(script.needText())
	}
	if e.apply != nil && tree.Equal(e.apply, e.remove) {
		v.fail("applies and removes %s on the same recipient", e.apply.Get("id"))
	}
	if e.modify.Len() > 0 && (e.damage != nil || e.healing != nil || e.movesItem || a.get("recipe").text() != "") {
		v.get("modify").fail("cannot be combined with damage, healing, item, take or a recipe, even one that is inherited")
	}
	return e
}

// amountSource returns v if it is "weapon", or else the table at the path that it gives.
func (r *reader) amountSource(v *value) *value {
	text := v.text()
	if text == "" {
		return nil
	}
	if fold(text) == "weapon" {
		return v
	}
	source := r.follow(v.Node)
	if source.Kind() != tree.Table {
		v.fail(`no table at %q; write "weapon" or the path of a roll table, such as abilities.ID.damage`, text)
		return v
	}
	if !rolls(source) {
		v.warn("the table at %q has no roll such as 1d6, so Eldiron never lets the action be used", text)
	}
	return source
}

// follow returns the value at a dotted path, which is absent if the path is empty.
func (r *reader) follow(path *tree.Node) *value {
	text, _ := path.Text()
	v := r.root
	for step := range strings.SplitSeq(text, ".") {
		if step = strings.TrimSpace(step); step != "" {
			v = v.get(step)
		}
	}
	if v == r.root {
		return &value{}
	}
	return v
}

func (r *reader) conditionEffect(a *action, v *value) *tree.Node {
	if !v.present() {
		return nil
	}
	id := v
	if v.Kind() == tree.Table {
		v.only("id", "recipient")
		id = v.get("id")
	}
	id.needText()
	r.conditions.check(id)
	return v.table(field("id", id.asText()), field("recipient", v.word(recipient(a, v))))
}

// recipient returns whom an effect of an action lands on.
func recipient(a *action, effect *value) string {
	switch effect.get("recipient").choice("target", "actor", "self", "action_target") {
	case "actor", "self":
		return string(model.ToActor)
	}
	if !a.aimsAtEntity() {
		effect.fail(`cannot land on the target %q; aim at a character or set recipient = "actor"`, a.target)
	}
	return string(model.ToTarget)
}

func modifications(a *action, v *value) *tree.Node {
	seen := map[[2]string]bool{}
	return v.list(v.needItems(), func(m *value) *tree.Node {
		if !m.need(tree.Table) {
			return nil
		}
		m.only("recipient", "attribute", "resource", "add", "set", "minimum", "maximum", "maximum_attribute")
		who, what, how := recipient(a, m), modified(m), m.oneOf("add", "set")
		if what == nil || how == nil {
			return nil
		}
		key := [2]string{who, what.text()}
		if seen[key] {
			m.fail("modifies the %s's %s a second time", who, what.text())
		}
		seen[key] = true
		return m.table(append(operation(m, what, how), field("recipient", m.word(who)), field(what.key, what.asText()))...)
	})
}

// modified returns the attribute or the resource that a table names.
func modified(v *value) *value {
	attribute, resource := v.get("attribute"), v.get("resource")
	switch {
	case (attribute.text() == "") == (resource.text() == ""):
		v.fail("needs exactly one of attribute, resource")
		return nil
	case attribute.text() != "":
		return attribute
	}
	return resource
}

// operation lowers the add or set of modification m, with its bounds.
func operation(m, what, how *value) []tree.Entry {
	operand := how.needScalar
	if how.key == "add" {
		operand = how.needAsNumber
	}
	minimum, maximum := m.bounds()
	limit := m.get("maximum_attribute").asText()
	if maximum.Value != nil && limit != nil {
		m.fail("may have maximum or maximum_attribute, but not both")
	}
	if _, numeric := how.Number(); !numeric {
		if what.key == "resource" {
			what.fail("a resource can only be set to a number; use attribute instead")
		}
		if minimum.Value != nil || maximum.Value != nil || limit != nil {
			m.fail("can have bounds only when it adds or sets a number")
		}
	}
	return []tree.Entry{field(how.key, operand()), minimum, maximum, field("maximum_attribute", limit)}
}
