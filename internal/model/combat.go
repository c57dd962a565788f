package model

import "github.com/balancelab/balancelab/internal/tree"

// A Clock is a way to keep time.
type Clock string

// The two clocks.
const (
	Realtime Clock = "realtime"
	Rounds   Clock = "rounds"
)

// Combat holds the rules that all actions share.
type Combat struct {
	Clock                 Clock     `toml:"clock" default:"realtime" enum:"realtime rounds"`
	Tick                  Span      `toml:"tick,seconds" default:"0.25" min:"0.001"`
	HealingRevives        bool      `toml:"healing_revives"`                           // healing may target, and stands up, a downed ally
	DefaultAttackCooldown Span      `toml:"default_attack_cooldown"`                   // of auto_attack; 0 means 1
	Speed                 Length    `toml:"speed" default:"4" min:"0"`                 // tiles a second or a round
	Gravity               int       `toml:"gravity_mm_per_tick2" default:"25" min:"1"` // ends a tool's lift
	AmbushCondition       string    `toml:"ambush_condition" ref:"condition"`          // what an ambushed side starts with
	Loop                  *GameLoop `toml:"game_loop"`
	DamageRules
	UnarmedDamage *Amount    `toml:"unarmed_damage"`
	Messages      *tree.Node `toml:"messages"`
	Notes
}

// A GameLoop plays real time as a game's frames do. Swings count whole ticks, the blows of an
// instant land together at its end, and one without autodamage takes a single blow in a tick.
type GameLoop struct {
	TicksPerSecond float64 `toml:"ticks_per_second,required" min:"0.001" max:"100000"` // that a swing's timer counts for a written second
	TopSpeed       Length  `toml:"top_speed" min:"0"`                                  // 0: none
	// The auto_attack of a player is a press of the attack key. These replace the attack action's numbers for it.
	KeyCooldown *Span   `toml:"key_cooldown"`
	KeyRange    *Length `toml:"key_range" min:"0"`
}

// Looped reports whether a game loop is played.
func (c *Combat) Looped() bool { return c.Loop != nil && c.Clock != Rounds }

// DamageRules are the damage-kind stages of the whole game, a race or a class.
type DamageRules struct {
	Kinds    map[string]*DamageKind `toml:"kinds"`
	Outgoing Formula                `toml:"outgoing_damage" formula:"stage"` // for kinds without a formula of their own
	Incoming Formula                `toml:"incoming_damage" formula:"stage"`
}

// A DamageKind adjusts damage as it leaves the attacker and as it reaches the
// defender. A formula for a stage, at any level, turns that stage's tables off.
type DamageKind struct {
	Damage    *Outgoing  `toml:"damage"`
	Reduction *Reduction `toml:"reduction"`
	Outgoing  Formula    `toml:"outgoing_damage" formula:"stage"`
	Incoming  Formula    `toml:"incoming_damage" formula:"stage"`
	Name      string     `toml:"name"`
	Notes
}

// Scaling is a flat bonus and floor(attribute / bonus_every) for each attribute named.
type Scaling struct {
	Bonus           float32  `toml:"bonus"`
	BonusAttribute  string   `toml:"bonus_attribute" ref:"attribute"`
	BonusAttributes []string `toml:"bonus_attributes" ref:"attribute"`
	BonusEvery      float32  `toml:"bonus_every"` // 0, and in schema 1 any value below 1, counts as 1
}

// Outgoing is added to damage of one kind.
type Outgoing struct {
	Scaling
	SourceBonusAttribute   string `toml:"source_bonus_attribute" ref:"item attribute"`
	AttackerBonusAttribute string `toml:"attacker_bonus_attribute" ref:"attribute"`
}

// Reduction is taken from damage of one kind.
type Reduction struct {
	Scaling
	Attribute              string `toml:"attribute" ref:"attribute"`
	EquippedArmorAttribute string `toml:"equipped_armor_attribute" ref:"item attribute"`
}
