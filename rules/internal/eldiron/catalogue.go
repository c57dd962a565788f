package eldiron

import (
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
)

// catalogues are all the ids that one part of a ruleset may need of another.
type catalogues struct {
	abilities, actions, attributes, classes, conditions, icons, items catalogue
	kinds, presets, professions, races, recipes, skills, spells       catalogue

	required catalogue // "ability ID" and "spell ID", for those that an action requires
}

func cataloguesOf(root *value) catalogues {
	ids := func(noun string, path ...string) catalogue { return newCatalogue(noun, root.Get(path...).Keys()) }
	var items [][]string
	for _, group := range root.Get("items").Entries() {
		items = append(items, group.Keys())
	}
	required := newCatalogue("")
	for _, action := range root.Get("actions").Entries() {
		for _, noun := range []string{"ability", "spell"} {
			if id, ok := action.Get("requires", noun).Text(); ok {
				required.has[noun+" "+strings.TrimSpace(id)] = true
			}
		}
	}
	return catalogues{
		abilities: ids("ability", "abilities"), actions: ids("action", "actions"), attributes: declared(root),
		classes: ids("class", "classes"), conditions: ids("condition", "conditions"), icons: ids("icon", "icons"),
		items: newCatalogue("item", items...), kinds: ids("damage kind", "combat", "kinds"),
		presets: ids("preset", "fx", "presets"), professions: ids("profession", "professions"), races: ids("race", "races"),
		recipes: ids("recipe", "recipes"), skills: ids("skill", "skills"), spells: ids("spell", "spells"), required: required,
	}
}

func (c catalogues) all() []catalogue {
	return []catalogue{
		c.abilities, c.actions, c.attributes, c.classes, c.conditions, c.icons, c.items,
		c.kinds, c.presets, c.professions, c.races, c.recipes, c.skills, c.spells, c.required,
	}
}

func (c catalogues) equal(other catalogues) bool {
	return slices.EqualFunc(c.all(), other.all(), func(a, b catalogue) bool { return maps.Equal(a.has, b.has) })
}

// A catalogue is the ids of one kind that a ruleset defines.
type catalogue struct {
	noun  string
	has   map[string]bool
	names *diag.Names // of has, once that is complete
}

func newCatalogue(noun string, lists ...[]string) catalogue {
	has := map[string]bool{}
	c := catalogue{noun, has, diag.NamesFrom(func() []string { return slices.Collect(maps.Keys(has)) })}
	for _, ids := range lists {
		for _, id := range ids {
			c.has[id] = true
		}
	}
	return c
}

func (c catalogue) lacks(id string) string {
	return c.names.Unknown(c.noun, id)
}

// require fails at v unless id is in the catalogue.
func (c catalogue) require(v *value, id string) {
	if !c.has[id] {
		v.fail("%s", c.lacks(id))
	}
}

// check fails if v names something that is not in the catalogue.
func (c catalogue) check(v *value) {
	if id := v.text(); id != "" {
		c.require(v, id)
	}
}

// doubt is check for a reference that Eldiron lets pass.
func (c catalogue) doubt(v *value) {
	if id := v.text(); id != "" && !c.has[id] {
		v.warn("Eldiron does not check this, but there is %s", c.lacks(id))
	}
}

// checkAll is check for each item of a list.
func (c catalogue) checkAll(list *value) {
	for _, v := range list.items() {
		c.check(v)
	}
}
