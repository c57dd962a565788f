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
// Whoever stopped short then closes in once more, with what is left of its stride:
// or else a pursuer who is early in fight order would always be one step behind.
func (f *fight) walkAll() {
	onTick, stirred := f.now%f.period == 0, false
	for turn := range f.bodies {
		b := f.inOrder(int32(turn))
		f.unspent[b.index] = 0
		if from := f.place(b); !onTick || f.Slots[b.acted] != 0 {
			f.restless = true
		} else if f.walk(b) {
			f.unspent[b.index], stirred = b.stride-f.place(b).minus(from).length(), true
		} else {
			f.unspent[b.index] = b.stride
		}
		f.Slots[b.acted] = 0
	}
	if !stirred {
		return
	}
	f.restless = true
	for turn := range f.bodies {
		if b := f.inOrder(int32(turn)); f.unspent[b.index] > 0 && b.strategy == nil && f.canWalk(b) && !f.isCrowded(b) {
			f.closeIn(b, f.unspent[b.index])
		}
	}
}

// walk takes one stride of b's strategy, and reports whether b moved.
func (f *fight) walk(b *body) bool {
	switch {
	case !f.canWalk(b):
		return false
	case b.strategy != nil:
		return f.steer(b)
	case f.isCrowded(b):
		return f.retreat(b, f.place(f.nearestFoe(b)))
	}
	return f.closeIn(b, b.stride)
}

func (f *fight) canWalk(b *body) bool {
	return b.stride > 0 && f.stands(b) && f.Slots[b.held] == 0 && f.Slots[b.rooted] <= f.now
}

// gapKept returns how far b likes to be from its enemies.
func gapKept(b *body) int64 {
	if b.sheet.Strategy != model.KeepDistance {
		return 0
	}
	return int64(b.sheet.KeepDistance)
}

func (f *fight) isCrowded(b *body) bool {
	gap := gapKept(b)
	return gap > 0 && f.within(b, f.nearestFoe(b), gap-1)
}

// closeIn heads for the target of the first entry that lacks nothing but range. A
// wielder who is out of breath keeps up too.
func (f *fight) closeIn(b *body, stride int64) bool {
	foes, friends := f.spread(b)
	for i := range b.entries {
		e := &b.entries[i]
		if e.move.swing == nil && foes <= e.sureReach[0] && friends <= e.sureReach[1] && !f.plain {
			continue
		}
		if blocks := f.Get(&e.blocks); blocks != 0 && (blocks != lacksCost || e.move.swing == nil) {
			continue
		}
		o := f.bestTarget(e, inReach)
		if o == nil {
			o = f.bestTarget(e, anywhere)
		}
		if o == nil || o.reach == 0 || o.reach < gapKept(b) && o.target.side != b.side {
			continue
		}
		if gap := f.strikingGap(e.move, o); !f.within(b, o.target, gap) {
			return f.approach(b, f.place(o.target), gap, stride)
		}
	}
	return false
}

// spread returns the squared distances from b to its furthest standing foe and its furthest friend.
func (f *fight) spread(b *body) (foes, friends int64) {
	from := f.place(b)
	for _, other := range f.bodies {
		if d := f.place(other).minus(from).squared(); other.side == b.side {
			friends = max(friends, d)
		} else if f.stands(other) {
			foes = max(foes, d)
		}
	}
	return foes, friends
}

// sureReach returns the squared distance within which all of options are in reach.
func sureReach(options []option) int64 {
	reach := int64(3 * edge)
	for _, o := range options {
		if o.reach > 0 {
			reach = min(reach, o.reach)
		}
	}
	return reach * reach
}

// strikingGap is o's reach, less the ground that a target which backs away can give
// during m's windup. From the very edge of its reach, a wielder would never hit one.
func (f *fight) strikingGap(m *move, o *option) int64 {
	b, target := m.actor, o.target
	if m.swing == nil || m.swing.windup == 0 || gapKept(target) == 0 && target.strategy == nil {
		return o.reach
	}
	lead := target.stride * int64(m.swing.windup/f.period+1)
	return max(o.reach-lead, int64(b.sheet.Radius+target.sheet.Radius), gapKept(b))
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
func (f *fight) approach(b *body, goal vector, gap, stride int64) bool {
	away := f.place(b).minus(goal)
	length := away.length()
	return length > gap && f.standAt(b, goal, away, max(length-stride, gap))
}

// retreat strides straight away from threat, stopping at the gap that b keeps.
func (f *fight) retreat(b *body, threat vector) bool {
	away := f.place(b).minus(threat)
	length := min(away.length()+b.stride, gapKept(b))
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
