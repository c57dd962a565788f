package eldiron

import (
	"fmt"
	"strings"
)

// An unread field is one that looks as if it bore on a fight, but that the game never reads.
type unread struct {
	pattern string // * stands for any id
	instead string // what applies instead
	same    string // a value that agrees with what applies, and so deserves no warning
}

var unreadFields = []unread{
	{"combat.critical_roll", "there are no critical hits", ""},
	{"combat.critical_multiplier", "there are no critical hits", ""},
	{"combat.global_cooldown", "each action has a timer of its own", ""},
	{"combat.default_cast_cooldown", "an action's cooldown is 0 unless it gives one", ""},
	{"combat.default_damage_kind", "damage without a kind is physical", "physical"},
	{"combat.unarmed_damage.damage_kind", "unarmed damage is physical", "physical"},
	{"equipment.weapon_categories.*.damage_kind", "each weapon gives its own kind", "physical"},
	{"equipment.weapon_categories.*.base_cooldown", "each weapon gives its own attack_cooldown", ""},
	{"equipment.armor_categories.*.armor_bonus", "only the attributes of the worn items count", ""},
	{"equipment.armor_categories.*.dex_penalty", "armour has no penalty", ""},
	{"classes.*.progression.damage.bonus_attribute", "this damage does not scale with an attribute", ""},
	{"classes.*.progression.damage.bonus_every", "this damage does not scale with an attribute", ""},
	{"schema.damage_rounding", "damage rounds to the nearest", "round"},
	{"schema.time_unit", "time is in seconds", "seconds"},
	{"schema.cooldown_unit", "cooldowns are in seconds", "seconds"},
	{"schema.distance_unit", "distances are in tiles", "tiles"},
	{"modules", `every module stays on; turning one off needs schema_version = "2"`, ""},
}

// reportUnread lists every unread value as inert, with one warning for each field and file.
func reportUnread(root *value) {
	for _, f := range unreadFields {
		var files []string
		byFile := map[string][]*value{}
		for _, v := range root.find(strings.Split(f.pattern, ".")) {
			root.log.inert = append(root.log.inert, v.diagnose("Eldiron never reads this: %s", f.instead))
			if text, _ := v.Text(); f.same != "" && text == f.same {
				continue
			}
			file := v.origin().File
			if byFile[file] == nil {
				files = append(files, file)
			}
			byFile[file] = append(byFile[file], v)
		}
		for _, file := range files {
			others := ""
			if n := len(byFile[file]) - 1; n > 0 {
				others = fmt.Sprintf(" or the %d like it", n)
			}
			byFile[file][0].warn("Eldiron never reads this%s: %s", others, f.instead)
		}
	}
}

// find returns the values at a pattern below v.
func (v *value) find(pattern []string) []*value {
	switch {
	case !v.present():
		return nil
	case len(pattern) == 0:
		return []*value{v}
	case pattern[0] != "*":
		return v.get(pattern[0]).find(pattern[1:])
	}
	var found []*value
	for _, key := range v.Keys() {
		found = append(found, v.get(key).find(pattern[1:])...)
	}
	return found
}
