package model

// A Tool is a held thing with a reach and a rhythm. Ticks are combat.tick, so
// tools need the real-time clock.
type Tool struct {
	Action       ToolAction `toml:"action,required" enum:"melee ranged work"`
	Ammo         string     `toml:"ammo" ref:"item"`
	ArcPermille  int        `toml:"arc_permille" min:"0" max:"1000"` // cosine of half the swept arc
	Combo        []Blow     `toml:"combo"`
	DamageType   string     `toml:"damage_type" ref:"damage kind" default:"physical"`
	HitStatus    string     `toml:"hit_status" ref:"condition"`
	HugMM        int        `toml:"hug_mm" min:"0" limit:"2147483647"`
	LiftMM       int        `toml:"lift_mm_per_tick" min:"0" limit:"2147483647"`
	Projectile   string     `toml:"projectile" ref:"projectile"`
	ReachMM      int        `toml:"reach_mm,required" min:"0" limit:"2147483647"`
	RecoverTicks int        `toml:"recover_ticks,required" min:"1" limit:"2147483647"`
	ReleaseTicks int        `toml:"release_ticks" min:"0" limit:"2147483647"`
	SiegeDamage  int        `toml:"siege_damage" min:"0" limit:"2147483647"`
	Stamina      int        `toml:"stamina" min:"1" limit:"2147483647"` // 0: blows are free
	Targets      int        `toml:"targets" default:"1" min:"1" max:"3"`
	WindupTicks  int        `toml:"windup_ticks,required" min:"1" limit:"2147483647"`

	ID   string `toml:"id"` // package:name, as the game knows it
	Name string `toml:"name"`
	Notes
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
	Damage        *Amount `toml:"damage,required,short"`
	PowerPermille int     `toml:"power_permille" default:"1000" min:"1" max:"100000"` // scales damage and stamina
	Ticks         int     `toml:"ticks" min:"0"`                                      // until a human wielder's next blow; 0 means recover_ticks
}

// A Projectile is what a ranged tool fires.
type Projectile struct {
	SpeedMM int `toml:"speed_mm_per_tick,required" min:"1"`
	Notes
}
