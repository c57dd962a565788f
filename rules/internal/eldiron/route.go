package eldiron

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// outsideFights is the target of an action that does nothing to a combatant.
const outsideFights = "nobody"

// route lowers the parts of an action that depend on its shape. Eldiron runs the
// first of these routes that fits, and drops whatever that route has no use for.
func (r *reader) route(a *action) []tree.Entry {
	switch {
	case a.kind == "attack" && a.damage != nil:
		return r.strike(a, "an attack")
	case a.changesState():
		return a.change()
	case a.get("requires", "spell").text() != "":
		return r.cast(r.caster(a))
	case a.damage != nil && a.script == nil && !a.movesItem && a.kind != "gather" && a.kind != "craft":
		return r.strike(a, "an action without requires.spell")
	}
	return a.errand()
}

// strike deals damage as a weapon does.
func (r *reader) strike(a *action, subject string) []tree.Entry {
	a.get("cost").ignore("%s that deals damage is free", subject)
	a.get("requires", "spell").ignore("an attack needs only requires.ability")
	a.drop(subject+" that deals damage does nothing else", "healing", "apply_condition", "remove_condition", "script")
	ability, kind := a.get("requires", "ability"), a.get("damage_kind")
	if a.damage.Kind() == tree.Table && !rolls(a.damage) {
		return a.refused()
	}
	result := a.table(field("damage", a.damage.word("weapon")))
	if a.damage.Kind() == tree.Table {
		result = a.table(field("damage", r.amount(a.get("result", "damage"), a.damage)),
			fallbackKind(a.damage, kind.asText(), r.root.get("abilities", ability.text(), "damage_kind").asText()))
	} else if kind.text() != "" {
		kind.ignore("weapon damage is of the weapon's kind")
	}
	return []tree.Entry{
		field("target", a.get("target").word(a.target)),
		field("range", reach(a.get("range"), meleeRange)),
		field("requires", a.requires(ability).With("attributes", a.withSkill())),
		field("result", result),
		field("with_weapon", a.yes()),
	}
}

// change applies and removes conditions and modifies attributes.
func (a *action) change() []tree.Entry {
	a.drop("an action with a condition deals no damage and does not heal", "damage", "healing")
	return []tree.Entry{
		field("target", a.get("target").word(a.target)),
		field("range", reach(a.get("range"), meleeRange)),
		field("requires", a.requires(a.get("requires", "ability"), a.get("requires", "spell")).With("attributes", a.withSkill())),
		field("cost", a.cost),
		field("result", a.table(field("modify", a.unpaidChanges()), field("remove_condition", a.remove),
			field("apply_condition", a.apply), field("script", a.script))),
		field("refuse_futile", a.yes()),
	}
}

// unpaidChanges returns the modifications but those of the actor's that the cost overwrites:
// Eldiron works out what will be left first, and stores that last.
func (a *action) unpaidChanges() *tree.Node {
	if a.modify == nil {
		return nil
	}
	return tree.NewArray(a.modify.Origin(), slices.DeleteFunc(slices.Clone(a.modify.Items()), func(m *tree.Node) bool {
		name := textAt(m, "attribute") + textAt(m, "resource")
		price, _ := a.cost.Get(name).Number()
		lost := price > 0 && (a.target == string(model.Self) || textAt(m, "recipient") == string(model.ToActor))
		if lost {
			a.get("cost", name).warn("Eldiron stores what this leaves last, so the action's change to %s is lost", name)
		}
		return lost
	})...)
}

// spellAction returns the id of the action by which Eldiron casts a spell, whichever
// action asks for it: the one named after the spell, or else the first to require it.
func (r *reader) spellAction(spell string) string {
	actions := r.root.Get("actions")
	ids := append([]string{spell}, slices.Sorted(slices.Values(actions.Keys()))...)
	return ids[max(0, slices.IndexFunc(ids, func(id string) bool { return textAt(actions.Get(id), "requires", "spell") == spell }))]
}

// caster returns the action that is played in place of a, and which a then stands for.
func (r *reader) caster(a *action) *action {
	spell := a.get("requires", "spell")
	id := r.spellAction(spell.text())
	if id == a.key {
		return a
	}
	spell.warn("Eldiron casts this spell by the action %s, with that one's target, range, cost, cooldown and result", id)
	quiet := &value{Node: r.root.Node, log: &findings{}} // it reports for itself
	other := r.read(quiet.get("actions", id))
	for i, list := range a.predicates {
		if list.Value != nil {
			other.predicates[i].Value = tree.NewArray(list.Value.Origin(), slices.Concat(list.Value.Items(), other.predicates[i].Value.Items())...)
		}
	}
	a.played = other.value
	return other
}

// cast heals or else damages as a spell does.
func (r *reader) cast(a *action) []tree.Entry {
	source, key := a.damage, "damage"
	if a.healing != nil {
		source, key = a.healing, "healing"
	}
	if source == nil {
		return a.errand()
	}
	if a.healing != nil {
		a.drop("a spell that heals deals no damage", "damage")
	}
	a.drop("a spell that heals or deals damage runs no script", "script")
	a.get("requires", "ability").ignore("a spell that heals or deals damage needs only requires.spell")
	a.get("skill").ignore("a spell that heals or deals damage needs no skill")
	a.get("damage_kind").ignore("a spell takes its kind from its roll table or from [spells]")
	if source.Kind() != tree.Table {
		source.warn("a spell has no weapon to roll, so it comes to 0 and is never cast")
	}
	if source.Kind() == tree.Table && !rolls(source) {
		return a.refused()
	}
	spell := a.get("requires", "spell")
	result := a.table(field(key, r.amount(a.get("result", key), source)))
	if key == "damage" {
		result = result.With("damage_kind", fallbackKind(source, r.root.get("spells", spell.text(), "damage_kind").asText(), a.word("spell")).Value)
	}
	distance := reach(a.get("range"), 0)
	if target := model.Target(a.target); target == model.Friendly || target == model.FriendlyOrSelf {
		distance = nil // a side is a party, within which Eldiron does not measure
	}
	return []tree.Entry{
		field("target", a.get("target").word(a.target)),
		field("range", distance),
		field("requires", a.requires(spell)),
		field("cost", a.cost),
		field("result", result),
		field("cooldown_group", spell.word("spells."+spell.text())),
		field("refuse_zero", a.yes()),
	}
}

// errand is an action that runs a script, gathers, crafts, takes or does nothing.
func (a *action) errand() []tree.Entry {
	a.drop("healing works only with requires.spell", "healing")
	a.drop("an action that runs a script, gathers, crafts or takes deals no damage", "damage")
	target := a.target
	if a.script == nil && a.aimsAtEntity() {
		target = outsideFights
	}
	return []tree.Entry{
		field("target", a.get("target").word(target)),
		field("range", reach(a.get("range"), meleeRange)),
		field("requires", a.requires(a.get("requires", "ability"), a.get("requires", "spell")).With("attributes", a.withSkill())),
		field("result", a.table(field("script", a.script))),
	}
}

// refused is an action that Eldiron never lets anyone use.
func (a *action) refused() []tree.Entry {
	return []tree.Entry{field("target", a.get("target").word(outsideFights)), field("requires", a.requires(a.get("requires", "ability"), a.get("requires", "spell")))}
}

// fallbackKind gives the first of kinds to damage whose roll table names none.
func fallbackKind(table *value, kinds ...*tree.Node) tree.Entry {
	if table.get("damage_kind").text() != "" {
		kinds = nil
	}
	return field("damage_kind", cmp.Or(kinds...))
}

// drop warns of the parts of the result that the route leaves out.
func (a *action) drop(why string, keys ...string) {
	for _, key := range keys {
		a.get("result", key).ignore("%s", why)
	}
}

// requires returns the predicates and those of the ability and the spell that count.
func (a *action) requires(known ...*value) *tree.Node {
	table := a.get("requires").table(a.predicates...)
	for _, v := range known {
		table = table.With(v.key, v.asText())
	}
	return table
}

// withSkill returns the actor's predicates, and one more if the action needs skill.
func (a *action) withSkill() *tree.Node {
	own, skill := a.predicates[0].Value, a.get("skill")
	least, _ := a.get("required_skill").Number()
	if least = math.Round(least); skill.text() == "" || !(least > 0) {
		return own
	}
	test := skill.table(field("id", skill.word("skill_"+skill.text())), field("at_least", skill.whole(int64(min(least, math.MaxInt32)))))
	return tree.NewArray(skill.origin(), append([]*tree.Node{test}, own.Items()...)...)
}
