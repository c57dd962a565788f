package model

// D20 holds the rules of the cast and resist check.
type D20 struct {
	LevelMod      []int                 `toml:"level_mod"`  // by level from 1; the last entry holds from there on
	ResistMod     []int                 `toml:"resist_mod"` // default level_mod
	PartialMargin int                   `toml:"partial_margin" default:"3" min:"0"`
	Backlash      *Amount               `toml:"backlash"` // taken, unreduced, on a misfire
	Crit          Crit                  `toml:"crit" default:"double_dice" enum:"double_dice double_total none"`
	Halves        Halves                `toml:"halves" default:"down" enum:"down up"`
	Overdraw      bool                  `toml:"overdraw"`                        // entries marked overdraw may cast on a short pool
	Initiative    Formula               `toml:"initiative" formula:"initiative"` // added to 1d20 for fight order
	Saves         map[string]string     `toml:"saves" ref:"attribute"`           // save to its attribute
	Situations    map[string]*Situation `toml:"situations"`
}

// Crit is what a natural 20 does to an amount.
type Crit string

// The crit rules.
const (
	DoubleDice  Crit = "double_dice"
	DoubleTotal Crit = "double_total"
	NoCritBonus Crit = "none"
)

// Halves is the way that half an odd amount rounds.
type Halves string

// The two roundings.
const (
	HalvesDown Halves = "down"
	HalvesUp   Halves = "up"
)

// A Situation modifies every check for which When holds. Each number rounds down.
type Situation struct {
	When            Formula `toml:"when"` // absent: always
	Cast            Formula `toml:"cast,dice"`
	CastDC          Formula `toml:"cast_dc,dice"`
	Resist          Formula `toml:"resist,dice"`
	DamageDice      Formula `toml:"damage_dice"`
	CastAdvantage   Formula `toml:"cast_advantage"`
	ResistAdvantage Formula `toml:"resist_advantage"`
	Name            string  `toml:"name"`
	Notes
}

// A Check is an action's cast roll, resist roll or both.
type Check struct {
	CastDC   Formula  `toml:"cast_dc,whole,dice"`   // absent: no cast roll
	ResistDC Formula  `toml:"resist_dc,whole,dice"` // given exactly when save is
	Save     string   `toml:"save" ref:"save"`      // absent: no resist roll
	Stat     string   `toml:"stat" ref:"attribute"` // default: the class's key stat
	OnResist OnResist `toml:"on_resist" default:"negate" enum:"negate half clean_hit"`
}

// OnResist says how much of an action survives a save.
type OnResist string

// The readings of a save.
const (
	Negate   OnResist = "negate"
	Half     OnResist = "half"
	CleanHit OnResist = "clean_hit"
)
