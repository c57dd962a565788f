package eldiron

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/jsonschema"
)

// ownKeys are the keys that Eldiron's rulesets have, or had in 2026, and schema 2 lacks.
// In a path, * is any id.
var ownKeys = map[string]string{
	"ruleset":                       "source update_policy",
	"abilities.*":                   "cooldown duration effects range",
	"spells.*":                      "cast_time cooldown cost_mp duration effects range",
	"actions.*":                     strings.Join(actionKeys, " "),
	"actions.*.requires":            "profession",
	"actions.*.result":              "item quantity take",
	"classes.*":                     "abilities spells spell_lists",
	"classes.*.combat":              strings.Join(stageKeys, " "),
	"classes.*.combat.kinds.*":      strings.Join(kindKeys, " "),
	"classes.*.progression.damage":  "bonus_attribute bonus_every",
	"classes.*.progression.level":   "hp_per_level mp_per_level",
	"classes.*.starting_loadout":    strings.Join(lessonLists, " "),
	"classes.*.unlocks.*":           strings.Join(slices.Concat(lessonLists, loadoutLists), " "),
	"combat":                        strings.Join(combatKeys, " "),
	"combat.kinds.*":                strings.Join(kindKeys, " "),
	"derived_stats.*":               "base bonus_attribute bonus_attributes bonus_every clamp_max clamp_min level_bonus secondary_bonus_attribute secondary_bonus_every",
	"equipment.armor_categories.*":  "name armor_bonus crafting_family dex_penalty",
	"equipment.weapon_categories.*": "name base_cooldown crafting_family damage_kind",
	"progression":                   "messages",
	"progression.damage":            "bonus_attribute bonus_every",
	"progression.level":             "ability_unlocks attribute_points_per_level",
	"progression.xp":                "quest_major quest_minor",
	"races.*.combat":                strings.Join(stageKeys, " "),
	"races.*.combat.kinds.*":        strings.Join(kindKeys, " "),
	"races.*.progression.damage":    "bonus_attribute bonus_every",
	"recipes.*":                     "class_hint profession_hint requires",
}

// Widen makes the JSON Schema of schema 2 accept Eldiron's files as well.
func Widen(s *jsonschema.Schema) {
	allow := func(table *jsonschema.Schema, keys []string) {
		for _, key := range keys {
			if table.Properties[key] == nil {
				table.Properties[key] = &jsonschema.Schema{Description: "Only in Eldiron's schema 1."}
			}
		}
	}
	allow(s, sections)
	for path, keys := range ownKeys {
		allow(s.At(strings.Split(path, ".")...), strings.Fields(keys))
	}
	target := s.At("actions", "*", "target")
	target.Enum = slices.Compact(slices.Sorted(slices.Values(slices.Concat(target.Enum, targets))))
	s.At("items", "*", "*").Others = nil // scripts and artwork read keys of their own
	s.At("items", "*", "*", "attributes").Others = nil
	s.Patterns = map[string]*jsonschema.Schema{"^[a-z]{2}([-_][A-Za-z]+)?$": {Type: "object"}} // the languages of locales.toml
}
