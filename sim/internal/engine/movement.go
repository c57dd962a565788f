package engine

import (
	"fmt"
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

// A course is where a body means to go: to a place, or after a quarry until it is a gap away.
type course struct {
	to          vector
	quarry      *body
	gap, stride int64
}

func (f *fight) stay(b *body) course { return course{to: f.place(b)} }

// walkAll ends a real-time instant. Bodies move on ticks, together, after everyone has
// acted. Whoever stopped short then closes in once more, with what is left of its
// stride: or else a pursuer would always be one step behind.
func (f *fight) walkAll() {
	onTick := f.now%f.period == 0
	for i, b := range f.bodies {
		f.courses[i], f.unspent[i] = f.stay(b), 0
		if !onTick || f.Slots[b.acted] != 0 {
			f.restless = true
		} else {
			f.courses[i], f.unspent[i] = f.courseOf(b), b.stride
		}
		f.Slots[b.acted] = 0
	}
	if !f.moveTogether() {
		return
	}
	f.restless = true
	for i, b := range f.bodies {
		if f.courses[i] = f.stay(b); f.unspent[i] > 0 && b.strategy == nil && f.canWalk(b) && !f.isCrowded(b) {
			f.courses[i] = f.closeIn(b, f.unspent[i])
		}
	}
	f.moveTogether()
}

// moveTogether follows all courses from where everybody stands now, and reports whether anybody moved.
func (f *fight) moveTogether() (stirred bool) {
	for i, b := range f.bodies {
		if c := &f.courses[i]; c.quarry != nil {
			stride := c.stride
			if other := f.courses[c.quarry.index]; other.quarry == b {
				stride = meetingStride(*c, other, f.place(b).minus(f.place(c.quarry)).length())
			}
			c.to = f.approach(b, f.place(c.quarry), c.gap, stride)
		}
	}
	for turn := range f.bodies {
		b := f.inOrder(int32(turn))
		if to, from := f.courses[b.index].to, f.place(b); f.moveTo(b, to) {
			f.unspent[b.index] -= to.minus(from).length()
			stirred = true
		}
	}
	return stirred
}

// meetingStride returns how far one goes of two that head for each other. They share
// the ground by their strides until the wider gap is reached, and the other goes on alone.
func meetingStride(own, other course, distance int64) int64 {
	if own.gap < other.gap {
		return min(own.stride, distance-own.gap-meetingStride(other, own, distance))
	}
	both := own.stride + other.stride
	return min(own.stride, ((distance-own.gap)*own.stride+both-1)/both)
}

// walk takes one stride of b's strategy, in rounds, and reports whether b moved.
func (f *fight) walk(b *body) bool {
	c := f.courseOf(b)
	if c.quarry != nil {
		c.to = f.approach(b, f.place(c.quarry), c.gap, c.stride)
	}
	return f.moveTo(b, c.to)
}

func (f *fight) courseOf(b *body) course {
	switch {
	case !f.canWalk(b):
		return f.stay(b)
	case b.strategy != nil:
		return course{to: f.steer(b)}
	case f.isCrowded(b):
		return course{to: f.retreat(b, f.place(f.nearestFoe(b)))}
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
func (f *fight) closeIn(b *body, stride int64) course {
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
			return course{quarry: o.target, gap: gap, stride: stride}
		}
	}
	return f.stay(b)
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

// approach returns where b gets in a stride towards goal, stopping at a gap from it.
func (f *fight) approach(b *body, goal vector, gap, stride int64) vector {
	away := f.place(b).minus(goal)
	length := away.length()
	if length <= gap {
		return f.place(b)
	}
	return goal.along(away, max(length-stride, gap))
}

// retreat returns where b gets in a stride straight away from threat, stopping at the gap that b keeps.
func (f *fight) retreat(b *body, threat vector) vector {
	away := f.place(b).minus(threat)
	length := min(away.length()+b.stride, gapKept(b))
	if away == (vector{}) {
		away.x = int64(2*b.side - 1) // back towards its own side
	}
	return threat.along(away, length)
}

// along returns the place no further than length from v, in the given direction.
func (v vector) along(direction vector, length int64) vector {
	unit := direction.length()
	return vector{v.x + direction.x*length/unit, v.y + direction.y*length/unit}
}

// moveTo reports whether b was anywhere else.
func (f *fight) moveTo(b *body, to vector) bool {
	if to == f.place(b) {
		return false
	}
	if !to.onPlane() {
		f.Fail(offPlane(b))
		return false
	}
	f.Slots[b.x], f.Slots[b.y] = int32(to.x), int32(to.y)
	if f.log != nil {
		f.log.move(f, b)
	}
	return true
}

func (v vector) onPlane() bool { return -edge <= min(v.x, v.y) && max(v.x, v.y) <= edge }

func offPlane(b *body) error {
	return fmt.Errorf("combatants.%s: it would go past the limit of %d tiles from the origin; lower its speed, position or keep_distance",
		b.sheet.Name, edge/model.Unit)
}
