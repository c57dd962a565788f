package resolve

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// homes gives the table whose keys are the ids of each noun.
var homes = map[string]tree.Path{
	"ability":           {"abilities"},
	"action":            {"actions"},
	"armor category":    {"equipment", "armor_categories"},
	"attribute":         {"attributes", "defaults"},
	"budget":            {"turn", "budget"},
	"check":             {"checks"},
	"class":             {"classes"},
	"condition":         {"conditions"},
	"creature":          {"creatures"},
	"curve":             {"curves"},
	"damage kind":       {"combat", "kinds"},
	"house":             {"houses"},
	"invocation scheme": {"invocation_schemes"},
	"layer":             {"layers"},
	"projectile":        {"projectiles"},
	"race":              {"races"},
	"rest":              {"rests"},
	"save":              {"d20", "saves"},
	"spell":             {"spells"},
	"tool":              {"tools"},
	"trigger":           {"triggers"},
	"weapon category":   {"equipment", "weapon_categories"},
}

// declared returns the ids of each noun. It reads the tree and not the model, so
// that one pass can both decode a reference and check it.
func declared(root *tree.Node) map[string][]string {
	ids := make(map[string][]string, len(homes)+3)
	for noun, home := range homes {
		ids[noun] = root.Get(home...).Keys()
	}
	add := func(noun string, more ...string) { ids[noun] = append(ids[noun], more...) }
	add("damage kind", model.Physical)
	add("attribute", root.Get("derived_stats").Keys()...)
	listed := map[string]bool{}
	for _, group := range []string{"primary", "resources", "combat", "progression"} {
		for _, name := range texts(root.Get("attributes", group).Items()...) {
			add("attribute", name)
			listed[name] = true
		}
	}
	add(model.TextOf("attribute"), textAttributes(root, listed)...)
	for _, action := range root.Get("actions").Entries() {
		if requires := action.Get("requires"); requires != nil {
			add("ability", texts(requires.Get("ability"))...)
			add("spell", texts(requires.Get("spell"))...)
		}
	}
	declareLanguage(root, add)
	equipment := root.Get("equipment")
	add("slot", texts(slices.Concat(equipment.Get("weapon_slots").Items(), equipment.Get("armor_slots").Items())...)...)
	add("item attribute", ids["attribute"]...)
	for _, group := range root.Get("items").Entries() {
		add("item", group.Keys()...)
		for _, item := range group.Entries() {
			for name, value := range item.Get("attributes").Entries() {
				if ids["item attribute"] = append(ids["item attribute"], name); isText(value) {
					add(model.TextOf("item attribute"), name)
				}
			}
		}
	}
	return ids
}

func texts(nodes ...*tree.Node) (words []string) {
	for _, n := range nodes {
		if word, ok := n.Text(); ok {
			words = append(words, word)
		}
	}
	return words
}
