package model

// A Tool is a held thing with a reach and a rhythm. Ticks are combat.tick, so
// tools need the real-time clock.
type Tool struct {
	Action       ToolAction `toml:"action"`
	Ammo         string     `toml:"ammo"`
	ArcPermille  int        `toml:"arc_permille"` // cosine of half the swept arc
	Combo        []Blow     `toml:"combo"`
	DamageType   string     `toml:"damage_type"`
	HitStatus    string     `toml:"hit_status"`
	HugMM        int        `toml:"hug_mm"`
	LiftMM       int        `toml:"lift_mm_per_tick"`
	Projectile   string     `toml:"projectile"`
	ReachMM      int        `toml:"reach_mm"`
	RecoverTicks int        `toml:"recover_ticks"`
	ReleaseTicks int        `toml:"release_ticks"`
	SiegeDamage  int        `toml:"siege_damage"`
	Stamina      int        `toml:"stamina"` // 0: blows are free
	Targets      int        `toml:"targets"`
	WindupTicks  int        `toml:"windup_ticks"`
}

// A ToolAction is the mechanic that a tool drives.
type ToolAction string

// The mechanics. A work tool strikes as a melee tool does.
const (
	Melee  ToolAction = "melee"
	Ranged ToolAction = "ranged"
	Work   ToolAction = "work"
)

// A Blow is one step of a tool's combo.
type Blow struct {
	Damage        *Amount `toml:"damage"`
	PowerPermille int     `toml:"power_permille"` // scales damage and stamina; default 1000
	Ticks         int     `toml:"ticks"`          // until a human wielder's next blow; 0 means recover_ticks
}

// A Projectile is what a ranged tool fires.
type Projectile struct {
	SpeedMM int `toml:"speed_mm_per_tick"`
}
