package model

// Rules is a whole ruleset.
type Rules struct {
	Attributes   Attributes              `toml:"attributes"`
	DerivedStats map[string]*DerivedStat `toml:"derived_stats"`
	Combat       Combat                  `toml:"combat"`
	D20          D20                     `toml:"d20"`
	Actions      map[string]*Action      `toml:"actions"`
	Conditions   map[string]*Condition   `toml:"conditions"`
	Triggers     map[string]*Trigger     `toml:"triggers"`
	Traits       map[string]*Trait       `toml:"traits"`
	Regen        map[string]*Regen       `toml:"resource_regen"`
	Curves       map[string]*Curve       `toml:"curves"`
	Tools        map[string]*Tool        `toml:"tools"`
	Projectiles  map[string]*Projectile  `toml:"projectiles"`
	Progression  Progression             `toml:"progression"`

	Policy       Policy `toml:"-"`
	AttackAction string `toml:"-"` // id of the action whose intent is "attack", if any
}

// Policy holds the choices on which the schemas differ. The zero value is schema 2.
type Policy struct {
	// ReductionsFromAttacker reads the incoming stage from the attacker's race and class.
	ReductionsFromAttacker bool
	// GearNeedsSlots creates starting gear only through free inventory_slots.
	GearNeedsSlots bool
	// StartAsStored leaves health and pool at their stored values instead of their maxima.
	StartAsStored bool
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
	Health       string `toml:"health"`
	MaxHealth    string `toml:"max_health"`
	Pool         string `toml:"pool"`
	MaxPool      string `toml:"max_pool"`
	Stamina      string `toml:"stamina"`
	Level        string `toml:"level"`
	Experience   string `toml:"experience"`
	WeaponDamage string `toml:"weapon_damage"`
	Armor        string `toml:"armor"`
}

// A DerivedStat is worked out from the stored value, named base, on every read.
type DerivedStat struct {
	Formula Formula  `toml:"formula"`
	Minimum *float32 `toml:"minimum"`
	Maximum *float32 `toml:"maximum"`
}

// A Trait gives its bearers immunities, vulnerabilities and lasting modifiers.
// A trait that is only a label needs no table.
type Trait struct {
	Immunities      []string           `toml:"immunities"`      // damage kinds that deal nothing
	Vulnerabilities map[string]float32 `toml:"vulnerabilities"` // damage kind to factor; below 1 resists
	Modifiers       []Modifier         `toml:"modifiers"`
}

// Regen refills the resource that it is keyed by.
type Regen struct {
	Amount float64 `toml:"amount"`
	Per    Span    `toml:"per_seconds"` // in the clock's unit
	Max    string  `toml:"max"`         // the capping attribute; default MAX_ and the resource
	When   string  `toml:"when"`        // "active" (default) stops while down; "always" does not
}

// A Curve is a number that depends on level. Formulas read it as curve.ID.
type Curve struct {
	ByLevel []float32 `toml:"-"` // from level 1; the last entry holds from there on
}

// Progression holds levels and experience.
type Progression struct {
	// Thresholds is the total experience that reaches each level, from level 2 to the cap.
	Thresholds []int `toml:"-"`
}
