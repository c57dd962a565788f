package model

import (
	"maps"
	"slices"
)

// The groups of items that have a meaning. Any other is only a heading.
const (
	Weapons  = "weapons"
	Armor    = "armor"
	Clothing = "clothing"
)

// An Item is something to carry or wear.
type Item struct {
	Name     string  `toml:"name"`
	Category string  `toml:"category"`
	Slot     string  `toml:"slot" ref:"slot"`
	Damage   *Amount `toml:"damage"`
	// Attributes never add to the wearer's. These have a meaning of their own: quantity,
	// quality, condition, range, attack_cooldown, damage_kind, ammunition, ammunition_quantity.
	Attributes map[string]Value `toml:"attributes"`
	Triggers   []string         `toml:"triggers" ref:"trigger"` // live while it is worn
	Rarity     string           `toml:"rarity"`
	Notes
}

// Item returns the item with an id and its group, or nil.
func (r *Rules) Item(id string) (item *Item, group string) {
	for _, group := range slices.Sorted(maps.Keys(r.Items)) {
		if item := r.Items[group][id]; item != nil {
			return item, group
		}
	}
	return nil, ""
}

// Equipment declares where gear is worn.
type Equipment struct {
	WeaponSlots      []string             `toml:"weapon_slots"` // the first that is occupied holds the weapon
	ArmorSlots       []string             `toml:"armor_slots"`
	WeaponCategories map[string]*Category `toml:"weapon_categories"`
	ArmorCategories  map[string]*Category `toml:"armor_categories"`
	AvatarAnchors    map[string]string    `toml:"avatar_anchors" keys:"slot"`
}

// TwoHanded weapons occupy every weapon slot.
const TwoHanded = "two_handed"

// A Category is a sort of weapon or armour.
type Category struct {
	Handed        string   `toml:"handed" enum:"one_handed two_handed"`
	OccupiesSlots []string `toml:"occupies_slots" ref:"slot"`
	Range         Length   `toml:"range" min:"0"` // of a weapon that gives none
	Notes
}

// A Set rewards wearing its pieces together.
type Set struct {
	Name   string   `toml:"name"`
	Pieces []string `toml:"pieces,required" ref:"item"`
	Needs  int      `toml:"needs" min:"1"` // how many must be worn; default all
	Grants
	Notes
}

// A Recipe matters here only for the quality of the starting gear that it produces.
type Recipe struct {
	Name             string      `toml:"name"`
	Skill            string      `toml:"skill"`
	RequiredSkill    float32     `toml:"required_skill"`
	RecommendedSkill float32     `toml:"recommended_skill"` // 0: none
	Difficulty       *float32    `toml:"difficulty"`        // absent: the recommended skill
	Attribute        string      `toml:"attribute" ref:"attribute"`
	Consumes         []ItemCount `toml:"consumes"`
	Produces         []ItemCount `toml:"produces"`
	Station          string      `toml:"station"`
	Time             float32     `toml:"time"`
	Notes
}
