package eldiron

import (
	"math"

	"github.com/balancelab/balancelab/internal/tree"
)

// The values of simulation_mode. Exact is ours: true seconds, and damage that lands at once.
const (
	realtime  = "realtime"
	turnBased = "turn_based"
	hybrid    = "hybrid"
	exact     = "exact"
)

// gameNumbers are the whole numbers of [game] that bear on a fight.
var gameNumbers = []string{"game_tick_ms", "target_fps", "movement_units_per_sec"}

// ownSettings returns those of a project's [game] settings that bear on a fight, as the game takes them.
func ownSettings(v *value) *tree.Node {
	if !v.is(tree.Table) {
		return nil
	}
	given, mode := v.get("simulation_mode"), realtime
	switch word := fold(given.text()); word {
	case "", realtime:
	case turnBased, "turnbased":
		mode = turnBased
	case hybrid:
		mode = hybrid
	default:
		given.warn("Eldiron reads anything but %q and %q as %q", turnBased, hybrid, realtime)
	}
	collision := "tile"
	if fold(v.get("collision_mode").text()) == "mesh" {
		collision = "mesh"
	}
	fields := []tree.Entry{field(given.key, given.word(mode)), field("collision_mode", v.get("collision_mode").word(collision))}
	for _, key := range gameNumbers {
		if n, _ := v.Get(key).Int(); v.get(key).is(tree.Integer) {
			fields = append(fields, field(key, v.get(key).whole(min(max(n, 1), math.MaxInt16))))
		}
	}
	return v.table(fields...)
}
