// Package eldiron reads schema 1, the format of the game Eldiron 0.93.0.
//
// It accepts and refuses what the game does, and lowers what it accepts to a
// schema 2 tree that plays alike. Every quirk is settled on the way: what the
// game passes over is left out with a warning, and what it assumes is spelt out.
package eldiron

import (
	"maps"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// Policy is how the game differs from schema 2 in ways that no key can say.
var Policy = model.Policy{
	Arithmetic: formula.Single, ReductionsFromAttacker: true, GearNeedsSlots: true, StartAsStored: true, PassesMaxima: true,
	SwingsByIntent: true, HealsToMaximum: true, CostsSpare: true, GainsAsStored: true,
}

// Lowered is a schema 1 ruleset in the terms of schema 2.
type Lowered struct {
	// Tree keeps the origins of its values. Like the game, it may name attributes,
	// damage kinds and targets that nothing declares.
	Tree     *tree.Node
	Warnings diag.List
	// Cautions are the warnings but those of fields that the game never reads, which its own rules have too.
	Cautions diag.List
	// Inert has an entry for each value that the game never reads, also where
	// Warnings has one for many or none.
	Inert diag.List

	source *tree.Node
	known  catalogues
	memo   memo
}

var sections = []string{
	"ruleset", "schema", "attributes", "derived_stats", "identity", "progression", "combat", "resource_regen",
	"equipment", "items", "conditions", "actions", "invocation_schemes", "abilities", "spells", "races", "classes",
	"recipes", "crafting", "skills", "professions", "resources", "economy", "loot", "respawn", "dispositions",
	"race_relations", "reputation", "factions", "intents", "messages", "assets", "visuals", "visual_templates",
	"ui", "fx", "icons", "palette", "modules", "game",
}

// A reader checks and lowers one ruleset, in one pass.
type reader struct {
	root *value
	catalogues
	memo memo
	pace pace
	gear gearRules // once [equipment] has been read
}

func newReader(root *value, previous *Lowered) *reader {
	r := &reader{root: root, catalogues: cataloguesOf(root), memo: memo{}}
	if previous != nil && r.equal(previous.known) {
		r.memo = maps.Clone(previous.memo)
	}
	return r
}

// Lower judges a whole ruleset, with any override already merged onto it. If that
// is an edit of another, previous saves the work on what they share; otherwise it is
// nil. The error is a diag.List.
func Lower(rules *tree.Node, previous *Lowered) (*Lowered, error) {
	log := &findings{}
	r := newReader(&value{Node: rules, log: log}, previous)
	lowered := r.lower()
	r.checkBindings()
	r.checkHealing()
	r.checkPresentation()
	r.checkRelations()
	r.checkGathering()
	checkCrafting(r.root.get("crafting"))
	cautions := log.warnings.Sorted()
	reportUnread(r.root)
	if len(log.errors) > 0 {
		checkRelease(r.root)
		return nil, log.errors.Err()
	}
	return &Lowered{lowered, log.warnings.Sorted(), cautions, log.inert.Sorted(), rules, r.catalogues, r.memo}, nil
}

func (r *reader) lower() *tree.Node {
	r.root.only(sections...)
	section := func(key string, lower func(*value) *tree.Node) tree.Entry { return field(key, lower(r.root.get(key))) }
	equipment := r.root.Get("equipment")
	game, combat := r.root.Get("game"), r.root.Get("combat")
	r.pace = r.readPace(r.root.get("game"))
	return r.root.table(
		section("ruleset", r.remember(manifest)),
		section("attributes", r.attributeSection),
		section("derived_stats", r.remember(r.derivedStats)),
		section("combat", r.remember(r.combat, game, r.root.Get("intents"))),
		section("resource_regen", r.definitions(r.regen, game, combat)),
		section("progression", r.remember(r.progression, r.root.Get("attributes"))),
		section("conditions", r.definitions(r.condition)),
		section("invocation_schemes", r.definitions(lowerScheme)),
		section("abilities", r.definitions(r.ability)),
		section("spells", r.definitions(r.spell)),
		section("actions", r.actionSection),
		section("equipment", r.equipment), // before the items and the classes, which need r.gear
		section("items", r.definitions(r.itemGroup, equipment)),
		section("recipes", r.definitions(r.recipe)),
		section("identity", r.remember(r.identity)),
		section("races", r.definitions(r.race)),
		section("classes", r.definitions(r.class, equipment, r.root.Get("items"), r.root.Get("progression"))),
	)
}
