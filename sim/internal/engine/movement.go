package engine

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
)

// edge bounds the plane, so that squared distances fit in 64 bits.
const edge = 1_000_000_000

// motion is a body's place on the plane and its means of changing it.
type motion struct {
	x, y   slot
	stride int64 // millimetres in one tick or round
	acted  slot  // it has acted at this instant, and so does not also move
	rooted slot  // until when it is winding up or in the air
}

type vector struct{ x, y int64 }

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }

func (v vector) squared() int64 { return v.x*v.x + v.y*v.y }

// length rounds up, so a vector is within a reach exactly when its length is.
func (v vector) length() int64 {
	squared := v.squared()
	n := int64(math.Sqrt(float64(squared)))
	for n*n < squared {
		n++
	}
	return n
}

func (v vector) within(reach int64) bool { return reach >= 3*edge || v.squared() <= reach*reach }

func (f *fight) place(b *body) vector { return vector{int64(f.Slots[b.x]), int64(f.Slots[b.y])} }

func (f *fight) within(a, b *body, reach int64) bool {
	return f.place(a).minus(f.place(b)).within(reach)
}

// walkAll ends a real-time instant. Bodies move on ticks, after everyone has acted.
func (f *fight) walkAll() {
	onTick := f.now%f.period == 0
	for turn := range f.bodies {
		b := f.inOrder(int32(turn))
		free := onTick && f.Slots[b.acted] == 0
		if !free || f.walk(b) {
			f.restless = true
		}
		f.Slots[b.acted] = 0
	}
}

// walk takes one stride of b's strategy, and reports whether b moved.
func (f *fight) walk(b *body) bool {
	if b.stride == 0 || !f.stands(b) || f.Slots[b.held] > 0 || f.Slots[b.rooted] > f.now {
		return false
	}
	if b.strategy != nil {
		return f.steer(b)
	}
	keep := int64(0)
	if b.sheet.Strategy == model.KeepDistance {
		keep = int64(b.sheet.KeepDistance)
		if foe := f.nearestFoe(b); f.place(b).minus(f.place(foe)).length() < keep {
			return f.retreat(b, f.place(foe), keep)
		}
	}
	for i := range b.entries {
		e := &b.entries[i]
		if f.Get(&e.blocks) != 0 || f.bestTarget(e, inReach) != nil {
			continue
		}
		if o := f.bestTarget(e, anywhere); o != nil && (o.reach >= keep || o.target.side == b.side) {
			return f.approach(b, f.place(o.target), o.reach)
		}
	}
	return false
}

func (f *fight) nearestFoe(b *body) *body {
	var nearest *body
	least := int64(math.MaxInt64)
	for _, other := range f.bodies {
		if d := f.place(b).minus(f.place(other)).squared(); other.side != b.side && f.stands(other) && d < least {
			nearest, least = other, d
		}
	}
	return nearest
}

// approach strides towards goal, stopping at a gap from it.
func (f *fight) approach(b *body, goal vector, gap int64) bool {
	away := f.place(b).minus(goal)
	length := away.length()
	return length > gap && f.standAt(b, goal, away, max(length-b.stride, gap))
}

// retreat strides straight away from threat, stopping at a gap from it.
func (f *fight) retreat(b *body, threat vector, gap int64) bool {
	away := f.place(b).minus(threat)
	length := min(away.length()+b.stride, gap)
	if away == (vector{}) {
		away.x = int64(2*b.side - 1) // back towards its own side
	}
	return f.standAt(b, threat, away, length)
}

// standAt puts b no further than length from origin, in the given direction.
func (f *fight) standAt(b *body, origin, direction vector, length int64) bool {
	before, unit := f.place(b), direction.length()
	f.Slots[b.x] = onPlane(origin.x + direction.x*length/unit)
	f.Slots[b.y] = onPlane(origin.y + direction.y*length/unit)
	moved := f.place(b) != before
	if moved && f.log != nil {
		f.log.move(f, b)
	}
	return moved
}

func onPlane(coordinate int64) int32 { return int32(min(max(coordinate, -edge), edge)) }
