// Package eldiron reads schema 1, the format of the game Eldiron 0.93.0.
//
// It accepts and refuses what the game does, and lowers what it accepts to a
// schema 2 tree that plays alike. Every quirk is settled on the way: what the
// game passes over is left out with a warning, and what it assumes is spelt out.
package eldiron

import (
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// Policy is how the game differs from schema 2 in ways that no key can say.
var Policy = model.Policy{ReductionsFromAttacker: true, GearNeedsSlots: true, StartAsStored: true}

// Lowered is a schema 1 ruleset in the terms of schema 2.
type Lowered struct {
	// Tree keeps the origins of its values. Like the game, it may name attributes,
	// damage kinds and targets that nothing declares. It is nil if there are errors.
	Tree     *tree.Node
	Warnings diag.List
	// Inert has an entry for each value that the game never reads, also where
	// Warnings has one for many or none.
	Inert diag.List
	// Unknown holds the warnings about keys that the format lacks.
	Unknown diag.List
}

var sections = []string{
	"ruleset", "schema", "attributes", "derived_stats", "identity", "progression", "combat", "resource_regen",
	"equipment", "items", "conditions", "actions", "invocation_schemes", "abilities", "spells", "races", "classes",
	"recipes", "crafting", "skills", "professions", "resources", "economy", "loot", "respawn", "dispositions",
	"race_relations", "reputation", "factions", "intents", "messages", "assets", "visuals", "visual_templates",
	"ui", "fx", "icons", "palette", "modules",
}

// A reader checks and lowers one ruleset, in one pass.
type reader struct {
	root *value

	abilities, actions, attributes, classes, conditions, icons, items catalogue
	kinds, presets, professions, races, recipes, skills, spells       catalogue

	// These fill as the sections are read.
	gear     gearRules
	schemes  map[string]*scheme
	bound    map[[2]string]*value // the first claim to each intent and phrase
	required map[[2]string]bool   // the abilities and spells that actions require
	costs    map[string]bool      // the attributes that actions cost
}

func newReader(root *value) *reader {
	ids := func(noun string, path ...string) catalogue { return newCatalogue(noun, root.Get(path...).Keys()) }
	var items [][]string
	for _, group := range root.Get("items").Entries() {
		items = append(items, group.Keys())
	}
	return &reader{
		root:      root,
		abilities: ids("ability", "abilities"), actions: ids("action", "actions"), attributes: declared(root),
		classes: ids("class", "classes"), conditions: ids("condition", "conditions"), icons: ids("icon", "icons"),
		items: newCatalogue("item", items...), kinds: ids("damage kind", "combat", "kinds"),
		presets: ids("preset", "fx", "presets"), professions: ids("profession", "professions"), races: ids("race", "races"),
		recipes: ids("recipe", "recipes"), skills: ids("skill", "skills"), spells: ids("spell", "spells"),
		schemes: map[string]*scheme{}, bound: map[[2]string]*value{}, required: map[[2]string]bool{}, costs: map[string]bool{},
	}
}

// Lower judges a whole ruleset, with any override already merged onto it. Its
// error is a diag.List. The warnings are given either way.
func Lower(rules *tree.Node) (Lowered, error) {
	log := &findings{}
	r := newReader(&value{Node: rules, log: log})
	lowered := r.lower()
	r.checkPresentation()
	r.checkRelations()
	r.checkGathering()
	checkCrafting(r.root.get("crafting"))
	reportUnread(r.root)

	refused := map[string]bool{}
	for _, d := range log.errors {
		refused[d.Path] = true
		lowered = nil
	}
	warnings := slices.DeleteFunc(log.warnings, func(d diag.Diagnostic) bool { return refused[d.Path] })
	return Lowered{lowered, warnings.Sorted(), log.inert.Sorted(), log.unknown.Sorted()}, log.errors.Err()
}

func (r *reader) lower() *tree.Node {
	r.root.only(sections...)
	section := func(key string, lower func(*value) *tree.Node) tree.Entry { return field(key, lower(r.root.get(key))) }
	each := func(key string, lower func(*value) *tree.Node) tree.Entry {
		return field(key, r.root.get(key).each(lower))
	}
	// The order matters: a section may need what the reader learnt from one above it.
	return r.root.table(
		section("ruleset", manifest),
		each("invocation_schemes", r.scheme),
		each("actions", r.action),
		section("attributes", r.attributeSection),
		section("derived_stats", r.derivedStats),
		section("combat", r.combat),
		each("resource_regen", r.regen),
		each("conditions", r.condition),
		each("abilities", r.ability),
		each("spells", r.spell),
		section("equipment", r.equipment),
		each("items", r.itemGroup),
		each("recipes", r.recipe),
		section("progression", r.progression),
		section("identity", r.identity),
		each("races", r.race),
		each("classes", r.class),
	)
}
