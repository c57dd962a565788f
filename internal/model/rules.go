package model

import (
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/formula"
)

// Rules is a whole ruleset.
type Rules struct {
	Manifest     Manifest                `toml:"ruleset"`
	Modules      Modules                 `toml:"modules"`
	Attributes   Attributes              `toml:"attributes"`
	DerivedStats map[string]*DerivedStat `toml:"derived_stats"`
	Combat       Combat                  `toml:"combat"`
	D20          D20                     `toml:"d20"`
	Turn         Turn                    `toml:"turn"`
	Checks       map[string]*CheckRule   `toml:"checks" formula:"steps"`
	Actions      map[string]*Action      `toml:"actions"`
	Conditions   map[string]*Condition   `toml:"conditions" formula:"steps"`
	Triggers     map[string]*Trigger     `toml:"triggers" formula:"trigger"`
	Traits       map[string]*Trait       `toml:"traits" formula:"actor"`
	Regen        map[string]*Regen       `toml:"resource_regen" keys:"attribute"`
	Curves       map[string]*Curve       `toml:"curves"`
	Tools        map[string]*Tool        `toml:"tools"`
	Projectiles  map[string]*Projectile  `toml:"projectiles"`
	Rests        map[string]*RestRule    `toml:"rests"`
	Progression  Progression             `toml:"progression"`

	Identity          Identity                     `toml:"identity"`
	Races             map[string]*Race             `toml:"races"`
	Classes           map[string]*Class            `toml:"classes"`
	Houses            map[string]*House            `toml:"houses"`
	Creatures         map[string]*Creature         `toml:"creatures"`
	Abilities         map[string]*Ability          `toml:"abilities"`
	Spells            map[string]*Ability          `toml:"spells"`
	InvocationSchemes map[string]*InvocationScheme `toml:"invocation_schemes"`
	Items             map[string]map[string]*Item  `toml:"items"` // by group, then by id
	Equipment         Equipment                    `toml:"equipment"`
	Sets              map[string]*Set              `toml:"sets"`
	Recipes           map[string]*Recipe           `toml:"recipes"`
	Layers            map[string]*Layer            `toml:"layers"`
	AbilityTables     []AbilityTable               `toml:"ability_tables"`
	Tables            []SectionTable               `toml:"tables"`
	OutOfCombat

	Symbols      *Symbols `toml:"-"`
	Policy       Policy   `toml:"-"`
	AttackAction string   `toml:"-"` // id of the action whose intent is "attack", if any
	// InvokedActions are the ids of the actions that have invocations, sorted.
	InvokedActions []string `toml:"-"`
}

// Policy holds the choices on which the schemas differ. The zero value is schema 2.
type Policy struct {
	// Arithmetic is that of formulas and of all other sums with decimals.
	Arithmetic formula.Arithmetic
	// ReductionsFromAttacker reads the incoming stage from the attacker's race and class.
	ReductionsFromAttacker bool
	// GearNeedsSlots creates starting gear only through free inventory_slots.
	GearNeedsSlots bool
	// StartAsStored leaves health and pool at their stored values instead of their maxima.
	StartAsStored bool
	// PassesMaxima lets a modify, or a maximum that falls, leave health and pool above their maxima.
	// Healing then takes the excess off.
	PassesMaxima bool
	// SwingsByIntent leaves auto_attack idle unless the action with the attack intent deals damage.
	SwingsByIntent bool
	// HealsToMaximum lets nothing heal without a max_health role.
	HealsToMaximum bool
	// CostsSpare lets a cost take all of a payer's health but the last point.
	CostsSpare bool
	// GainsAsStored has the gain of progression.damage read stored attributes, not effective ones.
	GainsAsStored bool
}

// Attributes declares the attributes and what they mean to the engine.
type Attributes struct {
	Primary     []string         `toml:"primary"`
	Resources   []string         `toml:"resources"`
	Combat      []string         `toml:"combat"`
	Progression []string         `toml:"progression"`
	Roles       Roles            `toml:"roles"`
	Defaults    map[string]Value `toml:"defaults"`
}

// Roles names the attributes that the engine reads. Each may be empty.
type Roles struct {
	Health       string `toml:"health" ref:"attribute"`
	MaxHealth    string `toml:"max_health" ref:"attribute"`
	Pool         string `toml:"pool" ref:"attribute"`
	MaxPool      string `toml:"max_pool" ref:"attribute"`
	Stamina      string `toml:"stamina" ref:"attribute"`
	Level        string `toml:"level" ref:"attribute"`
	Experience   string `toml:"experience" ref:"attribute"`
	WeaponDamage string `toml:"weapon_damage" ref:"attribute"`
	Armor        string `toml:"armor" ref:"attribute"`
}

// A DerivedStat is worked out from the stored value, named base, on every read.
type DerivedStat struct {
	Formula Formula  `toml:"formula,required" formula:"derived"`
	Minimum *float32 `toml:"minimum"`
	Maximum *float32 `toml:"maximum"`
	Notes
}

// A Trait gives its bearers immunities, vulnerabilities and lasting modifiers.
// A trait that is only a label needs no table.
type Trait struct {
	Influence
	Name string `toml:"name"`
	Notes
}

// Regen refills the resource that it is keyed by.
type Regen struct {
	Amount float64 `toml:"amount,required" min:"0"`
	Per    Span    `toml:"per_seconds" default:"1" min:"0.001"`        // in the clock's unit
	Max    string  `toml:"max" ref:"attribute"`                        // the capping attribute; default MAX_ and the resource
	When   string  `toml:"when" default:"active" enum:"active always"` // "active" stops while down
}

// HoldsNumber reports whether the rules declare an attribute to be a number. A listed one is,
// unless its default is something else than a number, in quotes or not.
func (r *Rules) HoldsNumber(name string) bool {
	a := &r.Attributes
	initial := a.Defaults[name]
	if initial.Numeric() || r.DerivedStats[name] != nil {
		return true
	}
	if _, err := strconv.ParseFloat(initial.Text, 64); err != nil && initial.Kind != Missing {
		return false
	}
	return slices.Contains(slices.Concat(a.Primary, a.Resources, a.Combat, a.Progression), name)
}
