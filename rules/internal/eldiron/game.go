package eldiron

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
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

const mostSetting = math.MaxInt16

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
			fields = append(fields, field(key, v.get(key).whole(min(max(n, 1), mostSetting))))
		}
	}
	return v.table(fields...)
}

// A pace is how a [game] table keeps time. The zero value is that of rules without one.
type pace struct {
	tick  float64 // seconds from one tick to the next
	speed float64 // tiles a second, at a script's speed of 1
	// perSecond is how many ticks the game counts for a written second. It is 0 for exact timers.
	perSecond float64
	byTurns   bool
}

// readPace reads [game], which a project's settings fill in, and which rules and scenarios may have too.
func (r *reader) readPace(v *value) (p pace) {
	if !v.need(tree.Table) {
		return p
	}
	v.only(append([]string{"simulation_mode", "collision_mode"}, gameNumbers...)...)
	number := func(key string, usual float64) float64 {
		n, given := v.Get(key).Int()
		if v.get(key).need(tree.Integer) && (n < 1 || n > mostSetting) {
			v.get(key).fail("must be from 1 to %d", mostSetting)
		}
		if !given {
			return usual
		}
		return float64(n)
	}
	written, frames := number("game_tick_ms", 250)/1000, number("target_fps", 30)
	p = pace{tick: written, speed: number("movement_units_per_sec", 4)}
	if own, _ := r.root.Get("combat", "tick").Number(); own > 0 { // as when turns come more slowly than they might
		p.tick = max(own, 1.0/model.Unit)
	}
	mode, onTiles := v.get("simulation_mode"), v.get("collision_mode").choice("tile", "mesh") == "tile"
	switch word := mode.choice(realtime, turnBased, hybrid, exact); {
	case word == exact || textAt(r.root.Node, "combat", "clock") == string(model.Rounds):
	case word == realtime:
		if p.perSecond = frames; p.slowness() > 1.1 {
			mode.warn("in this mode Eldiron's swings and regeneration take %.3g times as long as is written, and so they do here; "+
				"for true seconds, --set rules.game.simulation_mode=%s", p.slowness(), exact)
		}
	case onTiles:
		p.perSecond, p.byTurns, p.speed = 1/written, true, 1/p.tick
	default:
		p.perSecond, p.byTurns, p.speed = 1/written, true, p.speed*written/p.tick
	}
	return p
}

// slowness is how many true seconds a written one takes, on a timer that counts ticks.
func (p pace) slowness() float64 { return cmp.Or(p.perSecond*p.tick, 1) }

// paced returns the keys of [combat] that follow from the pace, for its own to go over.
func (r *reader) paced() *tree.Node {
	v, p := r.root.get("game"), r.pace
	if p.tick == 0 {
		return nil
	}
	// Up, so that a stride of a whole tile does not fall a hair short.
	tiles := func(x float64) *tree.Node {
		return v.real(min(math.Ceil(float64(x*model.Unit)-1e-6)/model.Unit, mostSetting))
	}
	keys := v.table(field("tick", v.real(p.tick)), field("speed", tiles(p.speed)))
	if p.perSecond == 0 {
		return keys
	}
	key := r.root.get("intents", "attack")
	loop := v.table(field("ticks_per_second", v.real(p.perSecond)), field("key_cooldown", key.get("cooldown").asMeasure()))
	if slices.Contains([]tree.Kind{tree.Integer, tree.Float}, key.Get("distance").Kind()) {
		loop = loop.With("key_range", key.get("distance").asMeasure())
	}
	if p.byTurns {
		loop = loop.With("top_speed", tiles(1/p.tick))
	}
	return keys.With("game_loop", loop)
}
