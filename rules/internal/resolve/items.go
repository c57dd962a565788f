package resolve

import (
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// categoryNouns gives the sort of category that each group of worn items has.
var categoryNouns = map[string]string{
	model.Weapons:  "weapon category",
	model.Armor:    "armor category",
	model.Clothing: "armor category",
}

// itemSettings are the attributes of an item that have a meaning of their own.
type itemSettings struct {
	Quantity           int          `toml:"quantity" min:"1"`
	Quality            int          `toml:"quality" min:"1" max:"100"`
	Condition          int          `toml:"condition" min:"1" max:"100"`
	Range              model.Length `toml:"range" min:"0"`
	AttackCooldown     model.Span   `toml:"attack_cooldown"`
	DamageKind         string       `toml:"damage_kind" ref:"damage kind"`
	Ammunition         string       `toml:"ammunition" ref:"item"`
	AmmunitionQuantity int          `toml:"ammunition_quantity" min:"1"`
}

var itemSettingKeys = decode.Keys[itemSettings]()

func (l *linker) items() {
	d := decode.For(l.rules)
	groups := map[string]string{}
	for _, group := range slices.Sorted(maps.Keys(l.rules.Items)) {
		for id, item := range l.rules.Items[group] {
			path := tree.Path{"items", group, id}
			if other, taken := groups[id]; taken {
				l.doubt(path, "is also in items.%s; an item's id must be unique", other)
			}
			groups[id] = group
			if noun := categoryNouns[group]; noun != "" && item.Category != "" {
				l.reference(path.Child("category"), noun, item.Category)
			}
			checkItemSettings(d, l.root, path.Child("attributes"))
		}
	}
	l.doubts = slices.Concat(l.doubts, d.Faults, d.Doubts)
}

func checkItemSettings(d *decode.Decoder, root *tree.Node, path tree.Path) {
	var settings []tree.Entry
	for key, value := range root.Get(path...).Entries() {
		if slices.Contains(itemSettingKeys, key) {
			settings = append(settings, tree.Entry{Key: key, Value: value})
		}
	}
	if len(settings) > 0 {
		d.Decode(new(itemSettings), tree.NewTable(tree.Origin{}, settings...), path...)
	}
}
