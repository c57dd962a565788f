// Package character turns a race, a class, a level and gear into the sheet that
// the engine plays.
//
// Attributes come in layers that replace one another: defaults, race, class. Level
// growth, unlocks and perks then add to them. A key that the character gives for
// itself is explicit, and none of those steps changes it. Gear comes last.
package character

import (
	"fmt"
	"maps"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
)

// A Spec says who a character is. Every field is optional, and lies over the
// creature template's if there is one. Its tags are those of a scenario file.
type Spec struct {
	Creature string `toml:"creature" ref:"creature"`
	Race     string `toml:"race" ref:"race"`
	Class    string `toml:"class" ref:"class"`
	House    string `toml:"house" ref:"house"`
	Clan     string `toml:"clan"`
	Level    int    `toml:"level" min:"1" limit:"1000"` // 0: not given

	// Attributes are explicit. As in an Eldiron template, they may also hold race,
	// class, traits, abilities, spells and the loadout keys, such as start_items.
	Attributes map[string]model.Value `toml:"attributes"`
	Traits     []string               `toml:"traits,single"`
	Abilities  []string               `toml:"abilities,single" ref:"ability"`
	Spells     []string               `toml:"spells,single" ref:"spell"`
	Triggers   []string               `toml:"triggers,single" ref:"trigger"`
	Equipment  []string               `toml:"equipment,single" ref:"item"` // unless nil, worn instead of the class's
	Items      map[string]int         `toml:"items" keys:"item" min:"0"`   // how many it carries
}

// FollowSpeed is the attribute that holds the speed which an Eldiron script gives to follow_attack.
const FollowSpeed = "follow_speed"

// TemplateKeys are the attributes of an Eldiron template that bear on a fight, though no ruleset declares them.
var TemplateKeys = []string{FollowSpeed, "player", "autodamage"}

// A Sheet is a character and what came of building it.
type Sheet struct {
	model.Character
	Speed      model.Length // unless a scenario gives it another
	Companions []string     // creature ids
	Unplayed   []string     // of what it has been granted
	Warnings   diag.List    // each Path is the key of the Spec that it concerns
	Steps      []Step       // from Explain only
}

// A Step is one change to an attribute.
type Step struct {
	Attribute string
	Source    string      // such as "base", "race Orc", "level 5", "perk tidecall" or "explicit"
	Value     model.Value // after the step
}

// Build returns the character that spec describes. Its error is a [diag.List]
// whose paths are keys of the Spec.
func Build(rules *model.Rules, spec Spec) (*Sheet, error) {
	return (&builder{rules: rules, spec: spec}).build()
}

// Explain is Build, but also records the steps to each attribute, in order.
func Explain(rules *model.Rules, spec Spec) (*Sheet, error) {
	return (&builder{rules: rules, spec: spec, explain: true}).build()
}

type builder struct {
	Sheet
	rules   *model.Rules
	spec    Spec
	explain bool
	faults  diag.List

	creature *model.Creature // never nil: empty without a template
	house    *model.House
	race     *model.Race
	classes  []class // none, one, or a base and its prestige class
	explicit map[string]model.Value
}

type class struct {
	id string
	*model.Class
}

func (b *builder) build() (*Sheet, error) {
	if b.identify(); len(b.faults) > 0 {
		return nil, b.faults
	}
	b.layAttributes()
	b.settleLevel()
	if b.checkGates(); len(b.faults) > 0 {
		return nil, b.faults
	}
	b.grow()
	b.learn()
	b.layExplicit()
	b.warnOfText()
	b.warnOfDecimalHealth()
	b.outfit()
	b.grantSets()
	b.finishTraits()
	b.arm()
	if err := b.rules.CheckMaximum(&b.Character); err != nil {
		b.warn("attributes", "%v", err)
	}
	return &b.Sheet, nil
}

func (b *builder) fail(key, format string, args ...any) {
	b.faults = append(b.faults, diag.Diagnostic{Path: key, Message: fmt.Sprintf(format, args...)})
}

func (b *builder) warn(key, format string, args ...any) {
	b.Warnings = append(b.Warnings, diag.Diagnostic{Path: key, Message: fmt.Sprintf(format, args...)})
}

// overlay returns a new map with the entries of base and then those of over.
func overlay[V any](base, over map[string]V) map[string]V {
	merged := make(map[string]V, len(base)+len(over))
	maps.Copy(merged, base)
	maps.Copy(merged, over)
	return merged
}
