package eldiron

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// An item may have any key, for its looks. These are the ones that matter, or look like them.
var itemKeys = []string{
	"name", "category", "slot", "rarity", "icon", "attributes", "damage", "quality", "condition", "ammunition_quantity",
	"quantity", "range", "attack_cooldown", "ammunition", "damage_kind",
}

func (r *reader) itemGroup(group *value) *tree.Node {
	return group.each(r.remember(func(v *value) *tree.Node {
		if w := r.gear[group.key]; w != nil {
			v.need(tree.Table)
			w.categories.check(v.get("category"))
			w.slots.check(v.get("slot"))
		}
		if group.key == model.Weapons {
			r.checkDamage(v.get("damage"))
			r.kinds.check(v.get("attributes", "damage_kind"))
			r.items.check(v.get("attributes", "ammunition"))
		}
		if group.key == ownGroup {
			return r.ownItem(v)
		}
		return r.item(v)
	}, r.root.Get("equipment")))
}

// ownItem lowers an item of a project, which Eldiron does not validate.
func (r *reader) ownItem(v *value) *tree.Node {
	item, kind := r.item(v), v.get("damage", "damage_kind")
	if roll := v.get("damage", "roll"); v.Get("damage") != nil && item.Get("damage") == nil {
		roll.warn("is not NdM, such as 2d6, so Eldiron rolls unarmed damage for this weapon")
	}
	if kind.text() != "" && kind.text() != cmp.Or(v.get("attributes", "damage_kind").text(), model.Physical) {
		kind.ignore("a project's weapon takes damage_kind from its attributes")
	}
	return item.Delete("damage", "damage_kind")
}

func (r *reader) item(v *value) *tree.Node {
	if !v.mostly(itemKeys...) {
		return nil
	}
	r.icons.check(v.get("icon"))
	var damage *tree.Node
	if rolls(v.get("damage")) {
		damage = r.ownRoll(v.get("damage"))
	}
	return v.table(
		field("name", v.get("name").asText()),
		field("category", v.get("category").asFolded()),
		field("slot", v.get("slot").asFolded()),
		field("rarity", v.get("rarity").asText()),
		field("damage", damage),
		field("attributes", itemAttributes(v)),
	)
}

// itemAttributes lowers an item's attributes, with those that may stand beside them.
func itemAttributes(item *value) *tree.Node {
	v := item.get("attributes")
	attributes := v.each(func(a *value) *tree.Node {
		switch a.key {
		case "range", "attack_cooldown":
			return a.asMeasure()
		case "damage_kind", "ammunition":
			return a.asText()
		case "quantity", "ammunition_quantity":
			return a.asQuantity()
		case "quality", "condition":
			return a.asPercentage()
		}
		if a.Kind() == tree.Table || slices.ContainsFunc(a.Items(), func(n *tree.Node) bool { return n.Kind() != tree.String }) {
			return nil // data for scripts and for its looks
		}
		return a.asAttribute()
	})
	for _, beside := range []tree.Entry{
		field("quality", item.get("quality").asPercentage()),
		field("condition", item.get("condition").asPercentage()),
		field("ammunition_quantity", item.get("ammunition_quantity").asQuantity()),
	} {
		if beside.Value != nil && attributes.Get(beside.Key) == nil {
			attributes = cmp.Or(attributes, v.table()).With(beside.Key, beside.Value)
		}
	}
	for _, key := range []string{"quantity", "range", "attack_cooldown", "ammunition", "damage_kind"} {
		item.get(key).ignore("it belongs in the item's attributes table")
	}
	return attributes
}

func (v *value) asQuantity() *tree.Node {
	if n, _ := v.Int(); v.is(tree.Integer) {
		return v.whole(max(1, n))
	}
	return nil
}

func (v *value) asPercentage() *tree.Node {
	if x, ok := v.asNumber().Number(); ok && (x < 1 || x > 100) {
		return v.whole(int64(min(max(x, 1), 100)))
	}
	return v.asNumber()
}

func (r *reader) recipe(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.only("name", "description", "skill", "required_skill", "recommended_skill", "difficulty", "attribute",
		"profession_hint", "class_hint", "station", "time", "requires", "consumes", "produces", "icon", "ui", "fx")
	r.skills.check(v.get("skill"))
	r.professions.check(v.get("profession_hint"))
	r.classes.check(v.get("class_hint"))
	r.spells.check(v.get("requires", "spell"))
	return v.table(
		field("name", v.get("name").asText()),
		field("skill", v.get("skill").asText()),
		field("recommended_skill", v.get("recommended_skill").asNumber()),
		field("difficulty", v.get("difficulty").asNumber()),
		field("attribute", r.attributeName(v.get("attribute"))),
		field("consumes", r.ingredients(v.get("consumes"))),
		field("produces", r.ingredients(v.get("produces"))),
	)
}

func (r *reader) ingredients(v *value) *tree.Node {
	return v.list(v.items(), func(entry *value) *tree.Node {
		entry.need(tree.Table)
		item := entry.get("item")
		r.items.check(item)
		if item.text() == "" {
			return nil
		}
		return entry.table(field("item", item.asText()), field("quantity", entry.get("quantity").asQuantity()))
	})
}
