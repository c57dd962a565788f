package model

import "github.com/balancelab/balancelab/internal/tree"

// A Manifest says what a ruleset is and what it builds on.
type Manifest struct {
	ID               string `toml:"id"`
	Name             string `toml:"name"`
	Version          string `toml:"version"`
	SchemaVersion    string `toml:"schema_version" enum:"1 2"`
	MinEngineVersion string `toml:"min_engine_version"` // of the game; not judged here
	Status           string `toml:"status"`
	Notes

	// The loader acts on these and takes them out, so they are empty once resolved.
	Extends   string   `toml:"extends"`    // id or id@version
	Remove    []string `toml:"remove"`     // paths or patterns to take out of the base
	ToolFiles []string `toml:"tool_files"` // TOML or JSON
}

// Modules turns parts of the format off. All are on unless set to false.
type Modules struct {
	Attributes  bool `toml:"attributes" default:"true"`
	Actions     bool `toml:"actions" default:"true"`
	Conditions  bool `toml:"conditions" default:"true"`
	Races       bool `toml:"races" default:"true"`
	Classes     bool `toml:"classes" default:"true"`
	Levels      bool `toml:"levels" default:"true"`
	Abilities   bool `toml:"abilities" default:"true"`
	Items       bool `toml:"items" default:"true"`
	Equipment   bool `toml:"equipment" default:"true"`
	Crafting    bool `toml:"crafting" default:"true"`
	Professions bool `toml:"professions" default:"true"`
	Factions    bool `toml:"factions" default:"true"`
	Loot        bool `toml:"loot" default:"true"`
}

// Notes describe a definition to people and to the game. No fight reads them.
type Notes struct {
	Description string     `toml:"description"`
	Tags        []string   `toml:"tags"`
	Icon        *tree.Node `toml:"icon"`
	UI          *tree.Node `toml:"ui"`
	FX          *tree.Node `toml:"fx"`
	Audio       *tree.Node `toml:"audio"`
}

// OutOfCombat holds the sections of a game's rules that load and are left alone.
type OutOfCombat struct {
	Assets          *tree.Node `toml:"assets"`
	Crafting        *tree.Node `toml:"crafting"`
	Dispositions    *tree.Node `toml:"dispositions"`
	Economy         *tree.Node `toml:"economy"`
	Factions        *tree.Node `toml:"factions"`
	FX              *tree.Node `toml:"fx"`
	Icons           *tree.Node `toml:"icons"`
	Intents         *tree.Node `toml:"intents"`
	Loot            *tree.Node `toml:"loot"`
	Messages        *tree.Node `toml:"messages"`
	Palette         *tree.Node `toml:"palette"`
	Professions     *tree.Node `toml:"professions"`
	RaceRelations   *tree.Node `toml:"race_relations"`
	Reputation      *tree.Node `toml:"reputation"`
	Resources       *tree.Node `toml:"resources"`
	Respawn         *tree.Node `toml:"respawn"`
	Schema          *tree.Node `toml:"schema"`
	Skills          *tree.Node `toml:"skills"`
	UI              *tree.Node `toml:"ui"`
	VisualTemplates *tree.Node `toml:"visual_templates"`
	Visuals         *tree.Node `toml:"visuals"`
}
