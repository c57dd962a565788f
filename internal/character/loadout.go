package character

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
)

// LoadoutKeys are the attributes through which an Eldiron template chooses its gear.
var LoadoutKeys = slices.Concat([]string{slotsKey}, carriedKeys, wornKeys)

const slotsKey = "inventory_slots"

// Of each list of gear, the first two keys replace the class's, and the last adds to it.
var (
	carriedKeys = []string{"start_items", "startup_items", "add_items"}
	wornKeys    = []string{"start_equipped_items", "startup_equipped_items", "add_equip_items"}
)

// A piece is an item with what the equipment policy says of it.
type piece struct {
	id, group string
	*model.Item
	category *model.Category // never nil
	isWeapon bool            // whether its category is judged by allowed_weapons
}

// outfit creates the carried items and then the worn ones.
func (b *builder) outfit() {
	b.Items = map[string]int{}
	carried, toWear := b.loadout()
	for _, id := range carried {
		b.create("items", id)
	}
	var worn []piece
	for _, id := range toWear {
		if p, ok := b.create("equipment", id); ok {
			worn = b.equip(worn, p)
		}
	}
	b.wear(worn)
	maps.Copy(b.Items, b.creature.Items)
	maps.Copy(b.Items, b.spec.Items)
}

func (b *builder) loadout() (carried, worn []string) {
	for _, c := range b.classes {
		l := c.StartingLoadout
		carried = slices.Concat(carried, l.Inventory, l.Items)
		worn = slices.Concat(worn, l.Equipment, l.Weapons, l.Armor, l.Clothing)
	}
	carried, worn = b.listed(carried, carriedKeys), b.listed(worn, wornKeys)
	for _, chosen := range [][]string{b.creature.Equipment, b.spec.Equipment} {
		if chosen != nil {
			worn = chosen
		}
	}
	return b.itemIDs(carried), b.itemIDs(worn)
}

// listed returns the class's list of gear as the character's own keys change it.
func (b *builder) listed(ids, keys []string) []string {
	if b.isExplicit(keys[0]) || b.isExplicit(keys[1]) {
		ids = slices.Concat(words(b.explicit[keys[0]]), words(b.explicit[keys[1]]))
	}
	return slices.Concat(ids, words(b.stored(keys[2])))
}

// itemIDs returns the items that some texts stand for, each once.
func (b *builder) itemIDs(texts []string) (ids []string) {
	for _, text := range texts {
		ids = appendNew(ids, b.itemID(text))
	}
	return ids
}

// itemID returns the id of the item that a text stands for. Eldiron takes an item's
// name before its id, and either in any case.
func (b *builder) itemID(text string) string {
	if !b.rules.Policy.GearNeedsSlots {
		return text
	}
	text = strings.TrimSpace(text)
	best, closest := text, -1
	for _, group := range b.rules.Items {
		for id, item := range group {
			is := func(key string) bool { return strings.EqualFold(item.Attributes[key].Text, text) }
			rank := slices.Index([]bool{
				item.Name == text, strings.EqualFold(item.Name, text), id == text,
				strings.EqualFold(id, text) || is("name") || is("ruleset_id") || is("source_id"),
			}, true)
			if rank >= 0 && (closest < 0 || rank < closest || rank == closest && id < best) {
				best, closest = id, rank
			}
		}
	}
	return best
}

// create puts a stack of an item in the bag, unless one is there already.
func (b *builder) create(key, id string) (piece, bool) {
	p := piece{id: id}
	if p.Item, p.group = b.rules.Item(id); p.Item == nil {
		b.warn(key, "%s is left out: the rules have no such item", id)
		return p, false
	}
	if _, has := b.Items[id]; !has {
		if slots := b.stored(slotsKey).Number; b.rules.Policy.GearNeedsSlots && float32(len(b.Items)) >= slots {
			b.warn(key, "%s is left out: it needs a free place in the bag, and %s is %g; raise that attribute", id, slotsKey, slots)
			return p, false
		}
		b.Items[id] = p.count("quantity")
	}
	weapon, armor := b.rules.Equipment.WeaponCategories[p.Category], b.rules.Equipment.ArmorCategories[p.Category]
	p.isWeapon = p.group == model.Weapons || weapon != nil && armor == nil
	if p.category = armor; p.isWeapon {
		p.category = weapon
	}
	p.category = cmp.Or(p.category, &model.Category{})
	return p, true
}

// equip moves p from the bag to its slot, whose earlier item goes back in the bag.
func (b *builder) equip(worn []piece, p piece) []piece {
	if why := b.refusal(worn, p); why != "" {
		b.warn("equipment", "%s stays in the bag: %s", p.id, why)
		return worn
	}
	delete(b.Items, p.id)
	i := slices.IndexFunc(worn, func(other piece) bool { return other.Slot == p.Slot })
	if i < 0 {
		return append(worn, p)
	}
	b.warn("equipment", "%s stays in the bag: %s takes slot %s after it", worn[i].id, p.id, p.Slot)
	b.Items[worn[i].id] = worn[i].count("quantity")
	worn[i] = p
	return worn
}

// refusal says why p cannot be worn with the others, or is empty if it can.
func (b *builder) refusal(worn []piece, p piece) string {
	if slots := b.slotsFor(p); p.Slot == "" || len(slots) > 0 && !slices.Contains(slots, p.Slot) {
		return "it has no slot among equipment.weapon_slots and equipment.armor_slots that suits it"
	}
	if allowed := b.allowed(p); allowed != nil && !slices.Contains(allowed, p.Category) {
		return fmt.Sprintf("class %s may not use category %q, only [%s]", b.Class, p.Category, strings.Join(allowed, ", "))
	}
	for _, other := range worn {
		if other.Slot == p.Slot {
			continue
		}
		for _, slot := range b.occupied(p) {
			if slices.Contains(b.occupied(other), slot) {
				return fmt.Sprintf("%s already occupies slot %s", other.id, slot)
			}
		}
	}
	return ""
}

// allowed returns the categories of p's sort that the class may use, or nil for
// any. A prestige class adds to its base's.
func (b *builder) allowed(p piece) []string {
	if len(b.classes) == 0 || p.Category == "" || !p.isWeapon && !b.isArmor(p) {
		return nil
	}
	of := func(c class) []string {
		if p.isWeapon {
			return c.AllowedWeapons
		}
		return c.AllowedArmor
	}
	allowed := of(b.classes[0])
	if allowed != nil && len(b.classes) > 1 {
		allowed = appendNew(slices.Clone(allowed), of(b.classes[1])...)
	}
	return allowed
}

func (b *builder) isArmor(p piece) bool {
	return p.group == model.Armor || p.group == model.Clothing || b.rules.Equipment.ArmorCategories[p.Category] != nil
}

// slotsFor returns where p may be worn, or nil for anywhere. Eldiron holds weapons and
// armour to their own slots, and anything else to none.
func (b *builder) slotsFor(p piece) []string {
	switch {
	case !b.rules.Policy.GearNeedsSlots:
		return b.slots()
	case p.isWeapon:
		return b.rules.Equipment.WeaponSlots
	case b.isArmor(p):
		return b.rules.Equipment.ArmorSlots
	}
	return nil
}

func (b *builder) occupied(p piece) []string {
	slots := append([]string{p.Slot}, p.category.OccupiesSlots...)
	if p.category.Handed == model.TwoHanded {
		slots = append(slots, b.rules.Equipment.WeaponSlots...)
	}
	return slots
}

// slots returns every equipment slot, in order.
func (b *builder) slots() []string {
	return slices.Concat(b.rules.Equipment.WeaponSlots, b.rules.Equipment.ArmorSlots)
}
