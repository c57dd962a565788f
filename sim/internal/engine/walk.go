package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/plane"
	"github.com/balancelab/balancelab/sim/result"
)

// A Course is where a body means to go: to a place, or after a quarry until it is a gap away.
type Course struct {
	To     plane.Vector
	Quarry *Body
	Gap    int64
}

// bearings are the squared distances from a body to others, as of one layout of the fight.
type bearings struct {
	taken             int
	nearest, furthest int64 // of the foes who stand
	threat            int   // the index of the nearest, or −1
	friends           int64 // the furthest of its own side, standing or not; −1 until that is asked
}

func (f *Fight) takeBearings(b *Body) {
	if b.taken != f.layout {
		f.measureFrom(b)
	}
}

func (f *Fight) measureFrom(b *Body) {
	here, nearest, furthest, threat := b.Place(), int64(math.MaxInt64), int64(0), -1
	for _, foe := range b.foes {
		d, stands := foe.Place().Minus(here).Squared(), int64(bit(foe.Stands()))
		furthest = max(furthest, d*stands)
		if d |= math.MaxInt64 * (1 - stands); d < nearest {
			nearest, threat = d, foe.Index
		}
	}
	b.taken, b.nearest, b.furthest, b.threat, b.friends = f.layout, nearest, furthest, threat, -1
}

// NearestFoe returns the first of those who stand nearest to b, or nil.
func (f *Fight) NearestFoe(b *Body) *Body {
	if f.takeBearings(b); b.threat < 0 {
		return nil
	}
	return f.Bodies[b.threat]
}

// Unreached returns those of some entries, from the first that may need a stride of b's.
func (f *Fight) Unreached(b *Body, entries []*Entry) []*Entry {
	if f.Plan.Plain {
		return entries
	}
	f.takeBearings(b)
	foes := [2]int64{b.furthest, min(b.furthest, b.nearest)}
	for i, e := range entries {
		if foes[bit(e.anyFoe)&1] > e.sure[0] || e.sure[1] != math.MaxInt64 && f.furthestFriend(b) > e.sure[1] {
			return entries[i:]
		}
	}
	return nil
}

func (f *Fight) furthestFriend(b *Body) int64 {
	if b.friends < 0 {
		for _, friend := range f.Sides[b.Side] {
			b.friends = max(b.friends, friend.Place().Minus(b.Place()).Squared())
		}
	}
	return b.friends
}

// forward is the way from b's side to the other, at the start.
func forward(b *Body) plane.Vector { return plane.Vector{X: int64(1 - 2*b.Side)} }

// layOutPlane gives the bodies their strides, and finds out whether any of them may move.
func (b *builder) layOutPlane(a *Arena) {
	places := make([]plane.Vector, len(a.seats))
	for i := range a.seats {
		s := &a.seats[i]
		sheet := s.Sheet
		if (s.Kind.Steered || sheet.Strategy != model.Hold) && !sheet.Structure {
			s.Stride = int64(sheet.Speed)
		}
		if b.Realtime && s.Stride > 0 {
			s.Stride = max(s.Stride*int64(a.Period)/model.Unit, 1)
		}
		places[i] = plane.Vector{X: int64(a.Initial[s.Frame+compile.X]), Y: int64(a.Initial[s.Frame+compile.Y])}
		if s.Stride > plane.Edge || !places[i].OnPlane() {
			b.Failf("%w", offPlane(s))
		}
		a.Mobile = a.Mobile || s.Kind.Pushed || s.Stride > 0 && (s.Kind.Steered || sheet.Strategy == model.KeepDistance)
	}
	for i := range a.seats {
		s := &a.seats[i]
		for written, action := range s.kind.actions {
			if written.Aim.Reach == 0 || action.Cause != program.Chosen {
				continue
			}
			far := slices.ContainsFunc(a.seats, func(target seat) bool {
				reach := int64(written.Aim.Reach)
				if written.Aim.Edges {
					reach += int64(s.Sheet.Radius + target.Sheet.Radius)
				}
				return s.sideOf(&a.seats[target.Index])&written.Aim.Among != 0 && !places[i].Minus(places[target.Index]).Within(reach)
			})
			a.ranged, a.Mobile = a.ranged || far, a.Mobile || far && s.Stride > 0
		}
	}
	a.ranged = a.ranged || a.Mobile
}

func offPlane(b *seat) error {
	return fmt.Errorf("combatants.%s: it would go past the limit of %d tiles from the origin; lower its speed, position or keep_distance",
		b.Sheet.Name, plane.Edge/model.Unit)
}

func (f *Fight) mayWalk(b *Body) bool {
	return bit(b.settled != f.layout)&bit(b.unspent > 0)&bit(b.Stands()) != 0 && !b.isHeld() && *b.At(compile.Rooted) <= f.now
}

// destination returns where one stride takes b, in rounds.
func (f *Fight) destination(b *Body) plane.Vector {
	switch b.unspent = b.Stride; {
	case !f.mayWalk(b) || !f.setsOff(b, false):
		return b.Place()
	case b.course.Quarry != nil:
		return b.Place().Towards(b.course.Quarry.Place(), b.course.Gap, b.Stride)
	}
	return b.course.To
}

// setsOff asks b for its course, and reports whether that leads anywhere.
func (f *Fight) setsOff(b *Body, again bool) bool {
	c, settled := b.policy.Course(f, b, b.unspent, again)
	if settled {
		b.settled = f.layout
		return false
	}
	b.course = c
	return c.Quarry != nil || c.To != b.Place()
}

// walkAll ends a real-time instant. Bodies move on ticks, together, after everyone has
// acted. Whoever stopped short then closes in once more, with what is left of its
// stride: or else a pursuer would always be one step behind. It reports whether anybody moved.
func (f *Fight) walkAll() (moved bool) {
	onTick := f.now%f.Period == 0
	for _, b := range f.Bodies {
		stays := bit(!onTick) | *b.At(compile.Acted)
		b.unspent, *b.At(compile.Acted), f.progress = b.Stride*int64(1-stays), 0, f.progress|restless*progress(stays)
		f.enlistWalker(b, false)
		b.setOff = b.walks
	}
	if moved = len(f.walking) > 0 && f.moveTogether(); moved {
		for _, b := range f.Bodies {
			f.enlistWalker(b, true)
		}
		f.moveTogether()
		f.finishChain()
	}
	return moved
}

func (f *Fight) enlistWalker(b *Body, again bool) {
	if f.mayWalk(b) && f.setsOff(b, again) {
		b.walks, f.walking = true, append(f.walking, b)
	}
}

// moveTogether follows all courses from where everybody stands now, and reports whether anybody moved.
func (f *Fight) moveTogether() (stirred bool) {
	for _, b := range f.walking {
		if c := &b.course; c.Quarry != nil {
			stride := b.unspent
			if c.Quarry.walks && c.Quarry.course.Quarry == b {
				stride = meetingStride(b, c.Quarry, b.Place().Minus(c.Quarry.Place()).Length())
			}
			c.To = b.Place().Towards(c.Quarry.Place(), c.Gap, stride)
		}
	}
	f.walking = f.walking[:0]
	for _, b := range f.order {
		if !b.walks {
			continue
		}
		b.walks = false
		if from := b.Place(); f.moveTo(b, b.course.To) {
			b.unspent -= b.course.To.Minus(from).Length()
			stirred = true
		}
	}
	return stirred
}

// meetingStride returns how far one goes of two that head for each other. They share
// the ground by their strides until the wider gap is reached, and the other goes on alone.
func meetingStride(own, other *Body, distance int64) int64 {
	if own.course.Gap < other.course.Gap {
		return min(own.unspent, distance-own.course.Gap-meetingStride(other, own, distance))
	}
	both := own.unspent + other.unspent
	return min(own.unspent, ((distance-own.course.Gap)*own.unspent+both-1)/both)
}

// moveTo reports whether b was anywhere else.
func (f *Fight) moveTo(b *Body, to plane.Vector) bool {
	from := b.Place()
	if to == from {
		return false
	}
	if !to.OnPlane() {
		f.Fail(offPlane(&b.seat))
		return false
	}
	*b.At(compile.X), *b.At(compile.Y) = int32(to.X), int32(to.Y)
	f.layout++
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventMove, Actor: b.Name, Position: f.shownPlace(b)})
	}
	if b.hearsAny(1 << onMoved) {
		f.raise(onMoved, b, b, int32(to.Minus(from).Length()/model.Unit))
	}
	return true
}
