package model

import "fmt"

// A Character is a combatant's sheet once race, class, level and gear are applied.
type Character struct {
	Race, Class string
	Level       int    // at least 1; equal to the level role's attribute if there is one
	KeyStat     string // added to cast rolls
	// Attributes holds stored values, with race, class and traits among them. Health
	// and pool are absent when they are to start at their effective maxima.
	Attributes map[string]Value
	Traits     []string

	KnowsAll  bool           // a character without a class knows every ability and spell
	Abilities map[string]int // id to the level from which it is known, which may be above Level
	Spells    map[string]int

	Items   map[string]int // carried counts
	Worn    []*Gear        // in slot order
	Weapon  *Gear          // one of Worn, or nil
	Unarmed *Amount        // damage without a weapon; nil for the attribute in the weapon_damage role

	// DamageRules are the race's and the class's own stages, in that order.
	DamageRules []OwnedDamageRules
	Triggers    []OwnedTrigger // all but those of conditions
	KillXP      Formula        // earned for a kill; reads level and target.level
}

// Stored goes before the name of an attribute in a formula that a character is built with, to read it as it is saved.
const Stored = "stored "

// Gear is an equipped item.
type Gear struct {
	ID, Slot           string
	Attributes         map[string]float32
	IsWeapon, IsArmor  bool // which of the two sums over gear it joins in formulas
	Quality, Condition int  // 1 to 100

	Damage     *Amount // nil: Unarmed is rolled, without quality
	DamageKind string
	Range      Length // 0: none of its own
	Cooldown   Span   // of auto_attack; 0: none of its own
	Ammunition ItemCount
}

// OwnedDamageRules are DamageRules with their owner's name, such as "race Orc".
type OwnedDamageRules struct {
	Owner string
	Rules *DamageRules
}

// An OwnedTrigger is a trigger that a character has.
type OwnedTrigger struct {
	ID   string
	Gear *Gear // the worn item that owns it, if one does
}

// CheckMaximum fails if a character's most health is below 0. One that is given health as well can fight all the same.
func (r *Rules) CheckMaximum(c *Character) error {
	name := r.Attributes.Roles.MaxHealth
	if most := c.Attributes[name].Number; most < 0 && r.DerivedStats[name] == nil {
		return fmt.Errorf("%s comes to %v, which leaves no room for health; make it 1 or more", name, most)
	}
	return nil
}
