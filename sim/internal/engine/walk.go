package engine

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/plane"
	"github.com/balancelab/balancelab/sim/result"
)

// A Walker chooses where a body goes when it does not act.
type Walker interface {
	// Course is asked of a body that is free to take a stride. In real time it is asked again,
	// with what is left of that stride, once all have moved.
	Course(f *Fight, b *Body, stride int64, again bool) Course
}

// A Course is where a body means to go: to a place, or after a quarry until it is a gap away.
type Course struct {
	To          plane.Vector
	Quarry      *Body
	Gap, Stride int64
}

// Place returns where b stands.
func (f *Fight) Place(b *Body) plane.Vector { return placeIn(f.Slots, b) }

func placeIn(slots []int32, b *Body) plane.Vector {
	x := int(b.Frame) + int(compile.X)
	return plane.Vector{Y: int64(slots[x+1]), X: int64(slots[x])}
}

// Furthest returns the squared distance to the furthest of a side who stands, or with fallen to the furthest of all.
func (f *Fight) Furthest(from plane.Vector, side int, fallen bool) (squared int64) {
	for _, frame := range f.frames[side] {
		if slots := f.Slots[frame:][:compile.Y+1]; fallen || slots[compile.Health] > 0 {
			squared = max(squared, plane.Vector{X: int64(slots[compile.X]), Y: int64(slots[compile.Y])}.Minus(from).Squared())
		}
	}
	return squared
}

// forward is the way from b's side to the other, at the start.
func forward(b *Body) plane.Vector { return plane.Vector{X: int64(1 - 2*b.Side)} }

// layOutPlane gives the bodies their strides, and finds out whether any of them may move.
func (b *builder) layOutPlane(a *Arena) {
	places := make([]plane.Vector, len(a.Bodies))
	for i, body := range a.Bodies {
		sheet := body.Sheet
		if (body.Kind.Steered || sheet.Strategy != model.Hold) && !sheet.Structure {
			body.Stride = int64(sheet.Speed)
		}
		if b.Realtime && body.Stride > 0 {
			body.Stride = max(body.Stride*int64(a.Period)/model.Unit, 1)
		}
		if places[i] = placeIn(a.Initial, body); body.Stride > plane.Edge || !places[i].OnPlane() {
			b.Failf("%w", offPlane(body))
		}
		a.Mobile = a.Mobile || body.Kind.Pushed || body.Stride > 0 && (body.Kind.Steered || sheet.Strategy == model.KeepDistance)
	}
	for _, body := range a.Bodies {
		for written, action := range body.kind.actions {
			if written.Aim.Reach == 0 || action.Cause != program.Chosen {
				continue
			}
			far := slices.ContainsFunc(a.Bodies, func(target *Body) bool {
				reach := int64(written.Aim.Reach)
				if written.Aim.Edges {
					reach += int64(body.Sheet.Radius + target.Sheet.Radius)
				}
				return sidesOf(body, target)&written.Aim.Among != 0 && !places[body.Index].Minus(places[target.Index]).Within(reach)
			})
			a.ranged, a.Mobile = a.ranged || far, a.Mobile || far && body.Stride > 0
		}
	}
	a.ranged = a.ranged || a.Mobile
}

func offPlane(b *Body) error {
	return fmt.Errorf("combatants.%s: it would go past the limit of %d tiles from the origin; lower its speed, position or keep_distance",
		b.Sheet.Name, plane.Edge/model.Unit)
}

func (f *Fight) mayWalk(b *Body) bool {
	frame := f.Slots[b.Frame:][:compile.Rooted+1]
	return frame[compile.Health] > 0 && frame[compile.Held] == 0 && frame[compile.Rooted] <= f.now
}

// destination returns where one stride takes b, in rounds.
func (f *Fight) destination(b *Body) plane.Vector {
	if b.Stride <= 0 || !f.mayWalk(b) {
		return f.Place(b)
	}
	c := f.Walkers[b.Kind.Index].Course(f, b, b.Stride, false)
	if c.Quarry != nil {
		return f.Place(b).Towards(f.Place(c.Quarry), c.Gap, c.Stride)
	}
	return c.To
}

// walkAll ends a real-time instant. Bodies move on ticks, together, after everyone has
// acted. Whoever stopped short then closes in once more, with what is left of its
// stride: or else a pursuer would always be one step behind.
func (f *Fight) walkAll() {
	onTick := f.now%f.Period == 0
	for i, b := range f.Bodies {
		if f.unspent[i] = b.Stride; !onTick || *f.At(b, compile.Acted) != 0 {
			f.unspent[i], *f.At(b, compile.Acted) = 0, 0
			f.Stir()
		}
	}
	if onTick && f.moveTogether(false) {
		f.Stir()
		f.moveTogether(true)
		f.finishChain()
	}
}

// moveTogether follows all courses from where everybody stands now, and reports whether anybody moved.
func (f *Fight) moveTogether(again bool) (stirred bool) {
	for i, b := range f.Bodies {
		if f.unspent[i] > 0 && f.mayWalk(b) {
			f.courses[i] = f.Walkers[b.Kind.Index].Course(f, b, f.unspent[i], again)
		} else {
			f.courses[i] = Course{To: f.Place(b)}
		}
	}
	for i, b := range f.Bodies {
		if c := &f.courses[i]; c.Quarry != nil {
			stride := c.Stride
			if other := &f.courses[c.Quarry.Index]; other.Quarry == b {
				stride = meetingStride(c, other, f.Place(b).Minus(f.Place(c.Quarry)).Length())
			}
			c.To = f.Place(b).Towards(f.Place(c.Quarry), c.Gap, stride)
		}
	}
	for _, b := range f.order {
		if to, from := f.courses[b.Index].To, f.Place(b); to != from && f.moveTo(b, to) {
			f.unspent[b.Index] -= to.Minus(from).Length()
			stirred = true
		}
	}
	return stirred
}

// meetingStride returns how far one goes of two that head for each other. They share
// the ground by their strides until the wider gap is reached, and the other goes on alone.
func meetingStride(own, other *Course, distance int64) int64 {
	if own.Gap < other.Gap {
		return min(own.Stride, distance-own.Gap-meetingStride(other, own, distance))
	}
	both := own.Stride + other.Stride
	return min(own.Stride, ((distance-own.Gap)*own.Stride+both-1)/both)
}

// moveTo reports whether b was anywhere else.
func (f *Fight) moveTo(b *Body, to plane.Vector) bool {
	from := f.Place(b)
	if to == from {
		return false
	}
	if !to.OnPlane() {
		f.Fail(offPlane(b))
		return false
	}
	*f.At(b, compile.X), *f.At(b, compile.Y) = int32(to.X), int32(to.Y)
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventMove, Actor: b.Name, Position: f.shownPlace(b)})
	}
	if b.hears.has(onMoved) {
		f.raise(onMoved, b, b, int32(to.Minus(from).Length()/model.Unit))
	}
	return true
}
