package model

// A Clock is a way to keep time.
type Clock string

// The two clocks.
const (
	Realtime Clock = "realtime"
	Rounds   Clock = "rounds"
)

// Combat holds the rules that all actions share.
type Combat struct {
	Clock                 Clock  `toml:"clock"`                   // default realtime
	Tick                  Span   `toml:"tick"`                    // default 0.25 s
	HealingRevives        bool   `toml:"healing_revives"`         // healing may target, and stands up, a downed ally
	DefaultAttackCooldown Span   `toml:"default_attack_cooldown"` // of auto_attack; 0 means 1
	Speed                 Length `toml:"speed"`                   // tiles a second or a round; default 4
	Gravity               int    `toml:"gravity_mm_per_tick2"`    // ends a tool's lift; default 25
	AmbushCondition       string `toml:"ambush_condition"`        // what an ambushed side starts with
	DamageRules
}

// DamageRules are the damage-kind stages of the whole game, a race or a class.
type DamageRules struct {
	Kinds    map[string]*DamageKind `toml:"kinds"`
	Outgoing Formula                `toml:"outgoing_damage"` // for kinds without a formula of their own
	Incoming Formula                `toml:"incoming_damage"`
}

// A DamageKind adjusts damage as it leaves the attacker and as it reaches the
// defender. A formula for a stage, at any level, turns that stage's tables off.
type DamageKind struct {
	Damage    *Outgoing  `toml:"damage"`
	Reduction *Reduction `toml:"reduction"`
	Outgoing  Formula    `toml:"outgoing_damage"`
	Incoming  Formula    `toml:"incoming_damage"`
}

// Scaling is a flat bonus and floor(attribute / bonus_every) for each attribute named.
type Scaling struct {
	Bonus           float32  `toml:"bonus"`
	BonusAttribute  string   `toml:"bonus_attribute"`
	BonusAttributes []string `toml:"bonus_attributes"`
	BonusEvery      float32  `toml:"bonus_every"` // below 1 counts as 1
}

// Outgoing is added to damage of one kind.
type Outgoing struct {
	Scaling
	SourceBonusAttribute   string `toml:"source_bonus_attribute"`
	AttackerBonusAttribute string `toml:"attacker_bonus_attribute"`
}

// Reduction is taken from damage of one kind.
type Reduction struct {
	Scaling
	Attribute              string `toml:"attribute"`
	EquippedArmorAttribute string `toml:"equipped_armor_attribute"`
}
