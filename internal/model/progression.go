package model

// Progression holds levels and experience.
type Progression struct {
	Level struct {
		MaxLevel   int     `toml:"max_level" min:"1" limit:"1000"` // 0: no cap
		XPForLevel Formula `toml:"xp_for_level" formula:"level"`   // for levels that xp_table lacks
	} `toml:"level"`
	XPTable map[int]int   `toml:"xp_table" min:"0" limit:"1000000000"` // written level_N
	XP      XP            `toml:"xp"`
	Damage  *DamageGrowth `toml:"damage"`

	// Thresholds is the total experience that reaches each level, from level 2 to the cap.
	Thresholds []int `toml:"-"`
}

// OwnProgression is a race's or a class's. Its XP and Damage add to the game's.
type OwnProgression struct {
	Level  Growth        `toml:"level"`
	XP     XP            `toml:"xp"`
	Damage *DamageGrowth `toml:"damage"`
}

// Growth is what each level after the first adds.
type Growth struct {
	ResourceGains        []ResourceGain `toml:"resource_gains"`
	PrimaryAttributeGain float32        `toml:"primary_attribute_gain"`
}

// A ResourceGain raises a resource, its maximum or both.
type ResourceGain struct {
	Attribute        string  `toml:"attribute" ref:"attribute"`
	MaximumAttribute string  `toml:"maximum_attribute" ref:"attribute"`
	PerLevel         float32 `toml:"per_level,required"`
}

// XP says how experience is earned.
type XP struct {
	Kill *KillXP `toml:"kill"`
}

// KillXP is the sum of its parts. A formula may be written in place of the table.
type KillXP struct {
	Base             float32 `toml:"base"`
	PerAttackerLevel float32 `toml:"per_attacker_level"`
	PerDefenderLevel float32 `toml:"per_defender_level"`
	Formula          Formula `toml:"formula,short" formula:"kill"`
}

// DamageGrowth is damage with neither a weapon nor combat.unarmed_damage:
// base + (level - 1) × (per_level + gain).
type DamageGrowth struct {
	Base     float32 `toml:"base"`
	PerLevel float32 `toml:"per_level"`
	Gain     Formula `toml:"gain" formula:"actor"`
}
