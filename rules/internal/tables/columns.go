package tables

import "github.com/balancelab/balancelab/internal/tree"

// A column is one thing that a row can say.
type column struct {
	name    string
	aliases []string
	usual   bool // exported even when empty
	numeric bool // holds numbers, dice or formulas

	// The rest is set for the columns that are a key of the action.
	path  tree.Path
	read  func(*cellReader, string) (*tree.Node, error) // nil for a cell that means none
	write func(*tree.Node) (string, bool)               // false for a value that no cell can hold

	// adds is set for the columns whose cell stands for several keys. They are exported as those.
	adds func(*cellReader, *mechanic, string) error
}

// The keys that a cell of another column may imply, as "2d6 fire" and "all enemies" do.
var (
	damageKindPath = tree.Path{"result", "damage_kind"}
	targetsPath    = tree.Path{"targets"}
)

// The columns that say which action a row is, and who learns it when.
var (
	nameColumn  = &column{name: "name", usual: true, aliases: []string{"ability", "ability name", "spell", "spell name", "action", "action name", "skill", "skill name"}}
	levelColumn = &column{name: "unlock level", usual: true, aliases: []string{"level", "lvl", "lv", "unlock", "unlock lvl", "unlocks at", "min level", "required level"}}
	classColumn = &column{name: "class", aliases: []string{"class name"}}
	idColumn    = &column{name: "action id"}
)

// The columns that are keys of the action, and that other code singles out.
var (
	costColumn = &column{
		name: "cost", numeric: true, usual: true, aliases: []string{"pool", "pool cost", "resource cost", "mana", "mana cost", "mp", "mp cost", "sp", "sp cost", "spell points"},
		path: tree.Path{"cost"}, read: (*cellReader).cost, write: writePlain, // the pool's name ends the path
	}
	castColumn = &column{
		name: "cast dc", numeric: true, usual: true, aliases: []string{"cast", "casting dc", "action dc"},
		path: tree.Path{"d20", "cast_dc"}, read: (*cellReader).castDC, write: writePlain,
	}
	resistColumn = &column{
		name: "resist dc", numeric: true, usual: true, aliases: []string{"save dc", "saving throw dc", "resistance dc"},
		path: tree.Path{"d20", "resist_dc"}, read: (*cellReader).dc, write: writePlain,
	}
	targetColumn = &column{
		name: "target", aliases: []string{"target type"},
		path: tree.Path{"target"}, read: (*cellReader).target, write: writePlain,
	}
	targetsColumn = &column{
		name: "targets", numeric: true, aliases: []string{"max targets", "number of targets"},
		path: targetsPath, read: (*cellReader).targets, write: writePlain,
	}
	damageColumn = &column{
		name: "damage", numeric: true, usual: true, aliases: []string{"dmg", "damage dice", "damage roll"},
		path: tree.Path{"result", "damage"}, read: (*cellReader).damage, write: writePlain,
	}
	cooldownColumn = &column{
		name: "cooldown", numeric: true, aliases: []string{"cd"},
		path: tree.Path{"cooldown"}, read: (*cellReader).cooldown, write: writePlain,
	}
	healingColumn = &column{
		name: "healing", numeric: true, aliases: []string{"heal", "heals", "healing dice"},
		path: tree.Path{"result", "healing"}, read: (*cellReader).healing, write: writePlain,
	}
)

// columns are in the order of an exported table.
var columns = []*column{
	nameColumn,
	levelColumn,
	costColumn,
	castColumn,
	resistColumn,
	{
		name: "resist type", usual: true, aliases: []string{"save", "save type", "saving throw", "resist"},
		path: tree.Path{"d20", "save"}, read: (*cellReader).save, write: writePlain,
	},
	damageColumn,
	{
		name: "damage kind", aliases: []string{"damage type", "dmg type"},
		path: damageKindPath, read: (*cellReader).damageKind, write: writePlain,
	},
	healingColumn,
	targetColumn,
	targetsColumn,
	cooldownColumn,
	{
		name: "condition", aliases: []string{"conditions", "applies", "apply condition", "status effect"},
		path: tree.Path{"result", "apply_condition"}, read: (*cellReader).conditions, write: writeList,
	},
	{
		name: "description", usual: true, aliases: []string{"desc", "notes", "note", "text", "flavour", "flavor"},
		path: tree.Path{"description"}, read: (*cellReader).text, write: writePlain,
	},
	{name: "area", aliases: []string{"aoe", "area of effect"}, adds: (*cellReader).area},
	{name: "drain", aliases: []string{"lifesteal"}, adds: (*cellReader).drain},
	{name: "poison", aliases: []string{"dot", "damage over time"}, adds: (*cellReader).poison},
	{name: "summon", aliases: []string{"summons"}, adds: (*cellReader).summon},
	classColumn,
	idColumn,
}
