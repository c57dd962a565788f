package eldiron

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// Nothing checked in this file bears on a fight, but Eldiron refuses a ruleset
// in which it is wrong.

func (r *reader) checkPresentation() {
	avatars := newCatalogue("avatar", r.root.Get("assets", "avatars").Keys())
	avatars.check(r.root.get("visuals", "defaults", "avatar"))
	for _, race := range r.root.get("races").entries() {
		avatars.check(race.get("default_avatar"))
	}
	fallbacks(r.root.get("ui", "action_icon_fallbacks"), r.icons)
	fallbacks(r.root.get("ui", "item_icon_fallbacks"), r.icons)
	fallbacks(r.root.get("fx", "condition_fallbacks"), r.presets)
	for _, role := range r.root.get("fx", "action_fallbacks").entries() {
		role.need(tree.Table)
		fallbacks(role, r.presets)
	}
}

func fallbacks(v *value, ids catalogue) {
	for _, id := range v.entries() {
		id.need(tree.String)
		ids.check(id)
	}
}

// stages checks the fx table of an action or a condition.
func (r *reader) stages(v *value) {
	for _, stage := range v.entries() {
		if stage.Kind() != tree.String {
			stage = stage.get("preset")
			stage.needText()
		}
		r.presets.check(stage)
	}
}

func (r *reader) conditionStages(v *value) {
	names := []string{"apply", "active", "tick", "remove"}
	v.need(tree.Table)
	for _, key := range v.Keys() {
		if !slices.Contains(names, key) {
			v.get(key).fail("%s", diag.Unknown("stage", key, names))
		}
	}
	r.stages(v)
}

func (r *reader) checkActionBars(v *value) {
	for _, bar := range v.entries() {
		for _, command := range bar.needItems() {
			if id, ok := strings.CutPrefix(command.text(), "rules."); ok {
				r.actions.require(command, id)
			}
		}
	}
}

func (r *reader) checkRelations() {
	dispositions := newCatalogue("disposition", r.root.Get("dispositions").Keys())
	for _, race := range r.root.get("race_relations").entries() {
		r.races.require(race, race.key)
		race.need(tree.Table)
		for _, other := range race.entries() {
			r.races.require(other, other.key)
			if other.need(tree.String) {
				dispositions.require(other, other.text())
			}
		}
	}
	targetKinds := newCatalogue("target kind", []string{"entity", "item"})
	for _, intent := range r.root.get("intents").entries() {
		intent.need(tree.Table)
		dispositions.checkAll(intent.get("allowed_dispositions"))
		targetKinds.checkAll(intent.get("allowed_target_kinds"))
		distance := intent.get("distance")
		if _, ok := distance.Number(); distance.present() && !ok && distance.Kind() != tree.Table {
			distance.fail("must be a number or a table, not %s", distance.Kind())
		}
	}
}

func (r *reader) checkGathering() {
	for _, node := range r.root.get("resources").entries() {
		node.need(tree.Table)
		r.actions.check(node.get("action"))
		r.skills.check(node.get("skill"))
		r.items.check(node.get("produces", "item"))
	}
}

func checkCrafting(v *value) {
	gain := v.get("skill_gain")
	if !v.need(tree.Table) || !gain.need(tree.Table) {
		return
	}
	gain.get("enabled").need(tree.Bool)
	for _, key := range []string{"per_success", "below_recommended_bonus", "mastery_margin"} {
		gain.get(key).needNumber()
		gain.get(key).notNegative()
	}
}
