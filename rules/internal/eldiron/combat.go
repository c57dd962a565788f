package eldiron

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

var (
	formulaKeys = []string{"outgoing_damage", "incoming_damage", "received_damage"}
	stageKeys   = slices.Concat(formulaKeys, []string{"kinds", "messages", "audio"})
	combatKeys  = slices.Concat(stageKeys, []string{
		"unarmed_damage", "default_attack_cooldown", "default_damage_kind", "default_cast_cooldown",
		"global_cooldown", "critical_roll", "critical_multiplier", "clock", "tick", "speed",
	})
	kindKeys    = slices.Concat(formulaKeys, []string{"name", "description", "damage", "reduction", "messages", "audio"})
	scalingKeys = []string{"bonus", "bonus_attribute", "bonus_attributes", "bonus_every"}
)

func (r *reader) combat(v *value) *tree.Node {
	v.only(combatKeys...)
	fields := append(r.damageRules(v), settings(v, (*value).warn)...)
	if unarmed := v.get("unarmed_damage"); unarmed.is(tree.Table) {
		checkRoll(unarmed)
		fields = append(fields, field("unarmed_damage", r.roll(unarmed)))
	}
	return tree.Merge(r.paced(), v.table(append(fields, field("default_attack_cooldown", v.get("default_attack_cooldown").asMeasure()))...))
}

// settings lowers the keys that are ours: the game keeps its like outside the rules.
// It passes those that are wrong to reject.
func settings(combat *value, reject func(v *value, format string, args ...any)) []tree.Entry {
	var fields []tree.Entry
	take := func(v *value, valid bool, wanted string, lower func() *tree.Node) {
		if valid {
			fields = append(fields, field(v.key, lower()))
		} else if v.present() {
			reject(v, "must be %s, not %s", wanted, v.Node)
		}
	}
	clock, tick, speed := combat.get("clock"), combat.get("tick"), combat.get("speed")
	name, _ := clock.Text()
	take(clock, name == string(model.Realtime) || name == string(model.Rounds), `"realtime" or "rounds"`, clock.asText)
	seconds, _ := tick.Number()
	take(tick, float32(seconds) > 0, "a number of seconds above 0", tick.asMeasure)
	tiles, ok := speed.Number()
	take(speed, ok && tiles >= 0, "a number of tiles, 0 or more", speed.asMeasure)
	return fields
}

// CheckOverride refuses wrong settings of our own in a scenario's override. In a
// game's rules they are only warned of, as the game loads them.
func CheckOverride(override *tree.Node) error {
	root := &value{Node: override, log: &findings{}}
	settings(root.get("combat"), (*value).fail)
	return root.log.errors.Err()
}

// damageRules lowers the combat table of the game, a race or a class.
func (r *reader) damageRules(v *value) []tree.Entry {
	return append(stageFormulas(v), field("kinds", v.get("kinds").each(r.damageKind)))
}

func stageFormulas(v *value) []tree.Entry {
	incoming, alias := v.get("incoming_damage").damageFormula(), v.get("received_damage")
	if incoming != nil {
		alias.ignore("incoming_damage takes its place")
	}
	return []tree.Entry{
		field("outgoing_damage", v.get("outgoing_damage").damageFormula()),
		field("incoming_damage", cmp.Or(incoming, alias.damageFormula())),
	}
}

func (r *reader) damageKind(v *value) *tree.Node {
	v.only(kindKeys...)
	return v.table(append(stageFormulas(v),
		field("damage", r.stage(v.get("damage"), "attacker_bonus_attribute", "source_bonus_attribute")),
		field("reduction", r.stage(v.get("reduction"), "attribute", "equipped_armor_attribute")),
	)...)
}

// stage lowers a table that adjusts damage by an attribute of a character and one of its gear.
func (r *reader) stage(v *value, ofCharacter, ofGear string) *tree.Node {
	if !v.only(append([]string{ofCharacter, ofGear}, scalingKeys...)...) {
		return nil
	}
	return v.table(append(r.scaling(v),
		field(ofCharacter, r.attributeName(v.get(ofCharacter))), field(ofGear, v.get(ofGear).asText()))...)
}

func (r *reader) regen(v *value) *tree.Node {
	if !v.only("amount", "per_seconds", "max", "max_stat", "when") {
		return nil
	}
	amount, per, when := v.get("amount"), v.get("per_seconds"), v.get("when")
	points, _ := amount.asNumber().Number()
	if seconds, given := per.asNumber().Number(); points <= 0 || given && float32(seconds) <= 0 {
		return nil
	}
	mode := fold(when.text())
	if mode != "" && mode != "active" && mode != "always" {
		when.warn(`Eldiron reads anything but "active" as "always"`)
		mode = "always"
	}
	period := per.asMeasure()
	if slowness := r.pace.slowness(); math.Abs(slowness-1) > 1e-9 {
		seconds, _ := period.Number()
		period = (&value{per.real(cmp.Or(seconds, 1) * slowness), v, per.key, v.log}).asMeasure()
	}
	limit := v.get("max_stat")
	if v.Get("max") != nil {
		limit.ignore("max takes its place")
		limit = v.get("max")
	}
	return v.table(field("amount", amount.asNumber()), field("per_seconds", period),
		field("max", r.attributeName(limit)), field("when", when.word(mode)))
}

func (r *reader) ability(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.only("name", "description", "kind", "school", "tags", "icon", "ui", "fx", "damage_kind", "damage", "healing")
	r.kinds.check(v.get("damage_kind"))
	r.checkDamage(v.get("damage"))
	return v.table(
		field("name", v.get("name").asText()), field("kind", v.get("kind").asText()), field("school", v.get("school").asText()),
		field("damage", r.ownRoll(v.get("damage"))), field("healing", r.ownRoll(v.get("healing"))),
	)
}

func (r *reader) spell(v *value) *tree.Node {
	checkRoll(v.get("healing"))
	return r.ability(v)
}

// checkHealing warns of healing in rules that have no maximum to heal towards.
func (r *reader) checkHealing() {
	if slices.ContainsFunc(r.root.Get("attributes", "roles").Keys(), func(role string) bool { return fold(role) == "max_health" }) {
		return
	}
	for _, v := range r.root.find([]string{"actions", "*", "result", "healing"}) {
		v.warn("heals nothing, as Eldiron needs attributes.roles.max_health for that")
	}
}
