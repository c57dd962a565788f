package eldiron

import (
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// meleeRange is the reach, in tiles, of an action that gives none.
const meleeRange = 1.5

var (
	actionKeys = []string{
		"name", "description", "kind", "intent", "target", "range", "cooldown", "damage_kind", "requires", "skill",
		"required_skill", "cost", "consumes", "source", "result", "recipe", "invocations", "ui", "fx",
	}
	actionKinds   = []string{"attack", "spell", "interaction", "gather", "craft", "stance"}
	entityTargets = []string{
		string(model.AnyEntity), string(model.Self), string(model.Hostile), string(model.HostileOrNeutral),
		string(model.Friendly), string(model.FriendlyOrSelf),
	}
	positionTargets = []string{"world_position", "position", "terrain", "ground"}
	targets         = slices.Concat(entityTargets, positionTargets,
		[]string{"ground_item", "inventory_item", "any_item", "item", "resource_node", "resource"})
)

// An action is one entry of [actions], read and checked, before its route is chosen.
type action struct {
	*value
	kind, target string
	cost         *tree.Node
	predicates   []tree.Entry // of requires
	effects
	played *value // the action whose cooldown and items count: itself, but for a spell that another casts
}

func (a *action) aimsAtEntity() bool { return slices.Contains(entityTargets, a.target) }

func (r *reader) actionSection(v *value) *tree.Node {
	abilities, spells := r.root.Get("abilities"), r.root.Get("spells")
	return v.each(func(a *value) *tree.Node {
		played := []*tree.Node{a.Node}
		if spell := textAt(a.Node, "requires", "spell"); spell != "" {
			played = append(played, v.Get(r.spellAction(spell)))
		}
		reads := []*tree.Node{abilities, spells}
		for _, n := range played {
			reads = append(reads, n, r.follow(n.Get("result", "damage")).Node, r.follow(n.Get("result", "healing")).Node)
		}
		return r.remember(r.action, reads...)(a)
	})
}

func (r *reader) read(v *value) *action {
	a := &action{value: v, played: v, kind: actionKind(v.get("kind")), target: actionTarget(v.get("target"))}
	a.cost = r.cost(v.get("cost"))
	a.predicates = r.requirements(a)
	a.effects = r.effects(a)
	return a
}

// intent lowers an action's. Eldiron looks for an action with the id "attack" before one with that intent.
func (r *reader) intent(v *value) *tree.Node {
	const attack = "attack"
	intent := v.get("intent")
	switch {
	case v.key == attack:
		return intent.word(attack)
	case fold(intent.text()) == attack && r.actions.has[attack]:
		intent.ignore("the action with the id %q takes its place", attack)
		return nil
	}
	return intent.asFolded()
}

func (r *reader) action(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.needID()
	v.only(actionKeys...)
	a := r.read(v)
	r.sourceItem(a)
	r.recipes.doubt(v.get("recipe"))
	r.kinds.doubt(v.get("damage_kind"))
	r.icons.check(v.get("ui", "icon"))
	r.stages(v.get("fx"))
	v.get("cooldown").notNegative()
	route := r.route(a)
	consumes := a.played.get("consumes")
	if a.played != v {
		v.get("consumes").list(v.get("consumes").items(), r.consumed) // for its verdict
	}
	return v.table(append(route,
		field("name", v.get("name").asText()),
		field("kind", v.get("kind").word(a.kind)),
		field("intent", r.intent(v)),
		field("cooldown", a.played.get("cooldown").asMeasure()),
		field("consumes", consumes.list(consumes.items(), r.consumed)),
		field("invocations", invocations(v.get("invocations"))),
	)...)
}

// needID fails if v is defined under a blank key.
func (v *value) needID() {
	if strings.TrimSpace(v.key) == "" {
		v.fail("an id must not be empty")
	}
}

// actionKind returns the kind. A game may make up its own, so only a near miss is doubted.
func actionKind(v *value) string {
	kind := fold(v.text())
	if near := diag.Suggest(kind, actionKinds); near != "" && near != kind {
		v.warn("Eldiron gives the kind %q no meaning; did you mean %q?", kind, near)
	}
	return kind
}

func actionTarget(v *value) string {
	target := fold(v.text())
	if target == "" {
		return string(model.AnyEntity)
	}
	if !slices.Contains(targets, target) {
		v.warn("Eldiron has no target %q, so the action has no part in a fight%s", target, diag.Hint(target, targets))
	}
	return target
}

// reach lowers an action's range, which is unset when it has none.
func reach(v *value, unset float64) *tree.Node {
	source, fallback := v, v.real(meleeRange)
	switch v.Kind() {
	case tree.Absent:
		return v.real(unset)
	case tree.Integer, tree.Float:
		v.notNegative()
		return v.asMeasure()
	case tree.String:
	case tree.Table:
		v.only("source", "fallback")
		source = v.get("source")
		v.get("fallback").notNegative()
		if given := v.get("fallback").asMeasure(); given != nil {
			fallback = given
		}
	default:
		v.fail(`must be a number, "weapon" or a table with a source, not %s`, v.Kind())
		return nil
	}
	if name := fold(source.needText()); name != "weapon" && name != "weapon_range" {
		source.warn(`the only source of a range is "weapon", so the range is %s`, fallback)
		return fallback
	}
	return v.table(field("source", source.word("weapon")), field("fallback", fallback))
}

func (r *reader) cost(v *value) *tree.Node {
	return v.each(func(amount *value) *tree.Node {
		r.attributes.require(amount, amount.key)
		amount.notNegative()
		return amount.needAsNumber()
	})
}

func (r *reader) consumed(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.only("item", "quantity")
	item, quantity := v.get("item"), v.get("quantity")
	item.needText()
	r.items.check(item)
	return v.table(field("item", item.asText()), field("quantity", quantity.whole(quantity.count(1))))
}

// sourceItem checks the tool that a script action wears down.
func (r *reader) sourceItem(a *action) {
	v := a.get("source")
	if !v.need(tree.Table) {
		return
	}
	v.only("item", "condition_cost", "destroy_on_empty")
	item := v.get("item").needText()
	r.items.check(v.get("item"))
	v.get("condition_cost").notNegative()
	for _, cost := range a.get("consumes").items() {
		if fold(cost.get("item").text()) == fold(item) {
			v.get("item").fail("%q is also in consumes; an item is either worn down or used up", item)
		}
	}
	if a.script == nil {
		v.fail("works only with result.script")
	}
	if slices.Contains(positionTargets, a.target) {
		v.fail("does not work with a position as the target")
	}
}

// requirements checks requires and skill, and returns the lists of predicates.
func (r *reader) requirements(a *action) []tree.Entry {
	v := a.get("requires")
	v.need(tree.Table)
	v.only("ability", "spell", "profession", "attributes", "target_attributes")
	r.abilities.check(v.get("ability"))
	r.spells.check(v.get("spell"))
	r.professions.check(v.get("profession"))
	v.get("profession").ignore("anyone may use the action, whatever their profession")
	r.skills.check(a.get("skill"))
	if least, _ := a.get("required_skill").number(); a.get("skill").text() != "" && (!finite(least) || math.Round(least) < 0) {
		a.get("required_skill").fail("must be a finite number, 0 or more")
	}
	own, theirs := v.get("attributes"), v.get("target_attributes")
	if theirs.present() && !a.aimsAtEntity() {
		theirs.fail("needs an action whose target is a character, not %q", a.target)
	}
	return []tree.Entry{
		field("attributes", own.list(own.needItems(), predicate)),
		field("target_attributes", theirs.list(theirs.needItems(), predicate)),
	}
}

func predicate(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	keys := []string{"id", "equals", "not_equals", "at_least", "at_most", "contains", "not_contains"}
	v.only(keys...)
	id := v.get("id")
	id.needText()
	test := v.oneOf(keys[1:]...)
	if test == nil {
		return nil
	}
	var operand *tree.Node
	switch test.key {
	case "equals", "not_equals":
		operand = test.needScalar()
	case "at_least", "at_most":
		operand = test.needAsNumber()
	default:
		operand = test.word(test.needText())
	}
	return v.table(field("id", id.asText()), field(test.key, operand))
}

// needScalar returns a value that must be true, false, a finite number or some text.
func (v *value) needScalar() *tree.Node {
	switch v.Kind() {
	case tree.Bool:
		return v.Node
	case tree.Integer, tree.Float:
		return v.needAsNumber()
	case tree.String:
		return v.word(v.needText())
	default:
		v.fail("must be true, false, a number or text, not %s", v.Kind())
		return nil
	}
}
