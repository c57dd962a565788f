package model

import "github.com/balancelab/balancelab/internal/tree"

// Identity gives the race and class of a character that names none.
type Identity struct {
	Defaults struct {
		Race  string `toml:"race" ref:"race"`
		Class string `toml:"class" ref:"class"`
	} `toml:"defaults"`
}

// A Heritage is what races and classes have in common.
type Heritage struct {
	Name        string           `toml:"name"`
	Attributes  map[string]Value `toml:"attributes" keys:"attribute"` // replace what was there
	Traits      []string         `toml:"traits"`
	Triggers    []string         `toml:"triggers" ref:"trigger"`
	Combat      DamageRules      `toml:"combat"`
	Progression OwnProgression   `toml:"progression"`
	Notes
}

// A Race is what a character is born as.
type Race struct {
	Heritage
	Languages     []string   `toml:"languages"`
	DefaultAvatar *tree.Node `toml:"default_avatar"`
}

// A Class is what a character is trained as.
type Class struct {
	Heritage
	Role              string          `toml:"role"`      // a label
	PoolName          string          `toml:"pool_name"` // for display
	KeyStat           string          `toml:"key_stat" ref:"attribute"`
	PrimaryAttributes []string        `toml:"primary_attributes" ref:"attribute"`
	Unlocks           map[int]*Grants `toml:"unlocks"` // written level_N
	StartingLoadout   Loadout         `toml:"starting_loadout"`
	AllowedWeapons    []string        `toml:"allowed_weapons" ref:"weapon category"` // nil allows all, and empty none
	AllowedArmor      []string        `toml:"allowed_armor" ref:"armor category"`
	Races             []string        `toml:"races" ref:"race"`   // who may take it; empty: anyone
	Houses            []string        `toml:"houses" ref:"house"` // likewise
	Prestige          *Prestige       `toml:"prestige"`
	ActionBar         *tree.Node      `toml:"action_bar"`
	Priority          []Entry         `toml:"priority"` // nil asks for the default list
}

// Prestige grafts a class onto another: its members are built as the base class,
// and then gain all that the prestige class itself gives.
type Prestige struct {
	Of    string `toml:"of,required" ref:"class"` // never itself a prestige class
	Level int    `toml:"level" default:"1" min:"1"`
}

// Grants are what a level, a perk or a set gives.
type Grants struct {
	Attributes map[string]float32 `toml:"attributes" keys:"attribute"` // added to what was there
	Traits     []string           `toml:"traits"`
	Abilities  []string           `toml:"abilities" ref:"ability"`
	Spells     []string           `toml:"spells" ref:"spell"`
	Triggers   []string           `toml:"triggers" ref:"trigger"`
	Companions []string           `toml:"companions" ref:"creature"` // fight on the same side
	Unplayed   []string           `toml:"unplayed"`                  // what the game gives with them and these rules do not
}

// A Loadout is starting gear. The carried lists are created first, and then the
// worn ones, in the order of these fields.
type Loadout struct {
	Inventory []string `toml:"inventory" ref:"item"`
	Items     []string `toml:"items" ref:"item"`
	Equipment []string `toml:"equipment" ref:"item"`
	Weapons   []string `toml:"weapons" ref:"item"`
	Armor     []string `toml:"armor" ref:"item"`
	Clothing  []string `toml:"clothing" ref:"item"`
}

// A House is where a character is from. It lays perks over any class.
type House struct {
	Name     string           `toml:"name"`
	Races    []string         `toml:"races" ref:"race"`    // who may join; empty: anyone
	Classes  []string         `toml:"classes" ref:"class"` // likewise
	MaxLevel int              `toml:"max_level" min:"1"`   // 0: no cap of its own
	Perks    map[string]*Perk `toml:"perks"`
	Clans    map[string]*Clan `toml:"clans"`
	Notes
}

// A Clan is a branch of a house, with further perks.
type Clan struct {
	Name  string           `toml:"name"`
	Perks map[string]*Perk `toml:"perks"`
	Notes
}

// A Perk is granted from a level on.
type Perk struct {
	Name    string   `toml:"name"`
	Level   int      `toml:"level" default:"1" min:"1"`
	Races   []string `toml:"races" ref:"race"`    // who gains it; empty: anyone
	Classes []string `toml:"classes" ref:"class"` // likewise
	Grants
	Notes
}

// A Creature is a template for a combatant, whose own keys are laid over it.
type Creature struct {
	Name       string             `toml:"name"`
	Race       string             `toml:"race" ref:"race"`
	Class      string             `toml:"class" ref:"class"`
	Level      int                `toml:"level" min:"1" limit:"1000"` // 0: not given; a companion then takes its owner's
	Attributes map[string]Value   `toml:"attributes" keys:"attribute"`
	PerLevel   map[string]float32 `toml:"per_level" keys:"attribute"` // added to Attributes for each level above Level, or above 1
	Unlocks    map[int]*Grants    `toml:"unlocks"`                    // written level_N
	Traits     []string           `toml:"traits"`
	Abilities  []string           `toml:"abilities" ref:"ability"`
	Spells     []string           `toml:"spells" ref:"spell"`
	Triggers   []string           `toml:"triggers" ref:"trigger"`
	Conditions []string           `toml:"conditions" ref:"condition"`
	Equipment  []string           `toml:"equipment" ref:"item"`
	Items      map[string]int     `toml:"items" keys:"item" min:"0"`
	Tool       string             `toml:"tool" ref:"tool"`
	Priority   []Entry            `toml:"priority"` // nil asks for the default list
	Focus      Focus              `toml:"focus" enum:"weakest strongest first random"`
	Notes

	Speed    *Length  `toml:"speed" min:"0"`  // nil: that of the rules
	Rating   *float64 `toml:"rating" min:"0"` // of its strength, as the game prints it; no fight reads it
	Unplayed []string `toml:"unplayed"`       // what the game gives it and these rules do not
}
