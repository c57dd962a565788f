package eldiron

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// gearRules says where the items of each group that can be worn go.
type gearRules map[string]*wardrobe

// A wardrobe is the slots and categories of weapons, or of armour and clothing.
// An item must spell them exactly, but the rules of wearing ignore case.
type wardrobe struct {
	slots, categories catalogue
	occupies          map[string][]string // by category; both in lower case
	permission        string              // the key of the list of categories that a class may use
}

func (r *reader) equipment(v *value) *tree.Node {
	v.only("weapon_slots", "armor_slots", "weapon_categories", "armor_categories", "avatar_anchors")
	weapons, weaponSlots := newWardrobe(v, "weapon", "allowed_weapons")
	armor, armorSlots := newWardrobe(v, "armor", "allowed_armor")
	r.gear = gearRules{model.Weapons: weapons, model.Armor: armor, model.Clothing: armor}
	slots := newCatalogue("slot", weaponSlots, armorSlots)
	checkAnchors(v.get("avatar_anchors"), slots)

	fields := []tree.Entry{
		field("weapon_categories", weapons.lower(v.get("weapon_categories"), slots, func(c *value) []tree.Entry {
			c.only("name", "description", "handed", "occupies_slots", "range", "damage_kind", "base_cooldown", "crafting_family")
			handed := c.get("handed").choice("one_handed", model.TwoHanded)
			if handed == model.TwoHanded {
				weapons.occupies[fold(c.key)] = append(weapons.occupies[fold(c.key)], weaponSlots...)
			}
			return []tree.Entry{field("handed", c.get("handed").word(handed)), field("range", c.get("range").asMeasure())}
		})),
		field("armor_categories", armor.lower(v.get("armor_categories"), slots, func(c *value) []tree.Entry {
			c.only("name", "description", "occupies_slots", "armor_bonus", "dex_penalty", "crafting_family")
			return nil
		})),
	}
	for _, key := range []string{"weapon_slots", "armor_slots"} {
		fields = append(fields, field(key, v.get(key).asFoldedSet()))
	}
	return v.table(fields...)
}

// newWardrobe also returns the slots in lower case.
func newWardrobe(equipment *value, sort, permission string) (*wardrobe, []string) {
	w := &wardrobe{
		slots:      newCatalogue(sort + " slot"),
		categories: newCatalogue(sort+" category", equipment.Get(sort+"_categories").Keys()),
		occupies:   map[string][]string{},
		permission: permission,
	}
	var folded []string
	for _, slot := range equipment.get(sort + "_slots").needTexts() {
		if slices.Contains(folded, fold(slot.text())) {
			slot.fail("repeats the slot %q; case does not count", slot.text())
		}
		folded = append(folded, fold(slot.text()))
		w.slots.has[slot.text()] = true
	}
	return w, folded
}

// lower lowers the categories. own reads the keys that only weapons, or only armour, have.
func (w *wardrobe) lower(v *value, slots catalogue, own func(category *value) []tree.Entry) *tree.Node {
	var fields []tree.Entry
	for _, c := range v.entries() {
		c.need(tree.Table)
		id, occupies := fold(c.key), c.get("occupies_slots")
		w.occupies[id] = nil
		for _, slot := range occupies.needTexts() {
			slots.require(slot, fold(slot.text()))
			w.occupies[id] = append(w.occupies[id], fold(slot.text()))
		}
		fields = append(fields, field(id, c.table(append(own(c), field("occupies_slots", occupies.asFoldedSet()))...)))
	}
	return v.table(fields...)
}

func checkAnchors(v *value, slots catalogue) {
	v.need(tree.Table)
	seen := map[string]bool{}
	for _, anchor := range v.entries() {
		slots.require(anchor, fold(anchor.key))
		anchor.needText()
		anchor.choice("main_hand", "off_hand")
		if seen[fold(anchor.key)] {
			anchor.fail("repeats a slot; case does not count")
		}
		seen[fold(anchor.key)] = true
	}
}

// checkWorn fails unless a class may wear all of its starting gear at once.
func (r *reader) checkWorn(class *value) {
	wearer := map[string]string{}
	for _, group := range []string{model.Weapons, model.Armor, model.Clothing} {
		w := r.gear[group]
		for _, id := range class.get("starting_loadout", group).texts() {
			item := r.root.get("items", group, id.text())
			slot, category := fold(item.get("slot").text()), fold(item.get("category").text())
			if slot == "" {
				continue
			}
			w.checkPermission(class, id, category)
			for _, taken := range slices.Compact(slices.Sorted(slices.Values(append([]string{slot}, w.occupies[category]...)))) {
				if other, ok := wearer[taken]; ok {
					id.fail("%q and %q both occupy the slot %q", other, id.text(), taken)
				} else {
					wearer[taken] = id.text()
				}
			}
		}
	}
}

func (w *wardrobe) checkPermission(class, id *value, category string) {
	allowed := class.get(w.permission)
	switch {
	case category == "":
		id.fail("%q has a slot but no category, so it cannot be worn", id.text())
	case allowed.present() && !slices.ContainsFunc(allowed.texts(), func(v *value) bool { return fold(v.text()) == category }):
		id.fail("%q is of the category %q, which is not in the class's %s", id.text(), category, w.permission)
	}
}

// asFoldedSet lowers a list of slots or categories.
func (v *value) asFoldedSet() *tree.Node { return v.list(v.texts(), (*value).asFolded) }
