// Package plane is the geometry of a fight, in whole millimetres.
package plane

import (
	"math"

	"github.com/balancelab/balancelab/internal/model"
)

// Edge bounds the plane, so that squared distances fit in 64 bits.
const Edge = 1_000_000_000

// A Vector is a place or a direction.
type Vector struct{ X, Y int64 }

// Plus returns v + w.
func (v Vector) Plus(w Vector) Vector { return Vector{v.X + w.X, v.Y + w.Y} }

// Minus returns v − w.
func (v Vector) Minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y} }

// Squared returns the square of its length.
func (v Vector) Squared() int64 { return v.X*v.X + v.Y*v.Y }

// Length rounds up, so a vector is within a reach exactly when its length is.
func (v Vector) Length() int64 {
	squared := v.Squared()
	n := int64(math.Sqrt(float64(squared)))
	for n*n < squared {
		n++
	}
	return n
}

// Within reports whether v is no longer than reach.
func (v Vector) Within(reach int64) bool { return reach >= 3*Edge || v.Squared() <= reach*reach }

// OnPlane reports whether v is inside the Edge.
func (v Vector) OnPlane() bool { return -Edge <= min(v.X, v.Y) && max(v.X, v.Y) <= Edge }

// Along returns the place no further than length from v, in a direction that is not zero.
func (v Vector) Along(direction Vector, length int64) Vector {
	unit := direction.Length()
	return Vector{v.X + direction.X*length/unit, v.Y + direction.Y*length/unit}
}

// Towards returns where a stride from v to goal ends, stopping at a gap from it.
func (v Vector) Towards(goal Vector, gap, stride int64) Vector {
	away := v.Minus(goal)
	length := away.Length()
	if length <= gap {
		return v
	}
	return goal.Along(away, max(length-stride, gap))
}

// InArc reports whether the angle between v and facing has a cosine of at least so many
// parts in scale. The edge of the arc is inside it.
func (v Vector) InArc(facing Vector, cosine, scale float64) bool {
	const slack = 1e-14
	along := float64(facing.X*v.X+facing.Y*v.Y) * scale
	needed := float64(cosine*cosine) * float64(facing.Squared()) * float64(v.Squared())
	if cosine < 0 {
		return along >= 0 || along*along <= needed*(1+slack)
	}
	return along >= 0 && along*along >= needed*(1-slack)
}

// Covers reports whether an area holds a place, when one who stands at from aims it at to,
// or if those are one then along facing.
func Covers(area *model.Area, from, to, facing, place Vector) bool {
	if to != from {
		facing = to.Minus(from)
	}
	v := place.Minus(from)
	switch {
	case area.Cone > 0:
		return v.Within(int64(area.Cone)) && v.InArc(facing, cosine(area.Angle), 1)
	case area.Line > 0:
		aside := float64(facing.X*v.Y - facing.Y*v.X)
		half := float64(area.Width) / 2
		return v.Within(int64(area.Line)) && v.InArc(facing, 0, 1) && aside*aside <= float64(half*half)*float64(facing.Squared())
	case area.Around == model.ToActor:
		return v.Within(int64(area.Radius))
	}
	return place.Minus(to).Within(int64(area.Radius))
}

// cosine returns that of half an angle, by a series that every platform rounds alike.
func cosine(degrees int) float64 {
	x, sum, term := float64(degrees)*math.Pi/360, 1.0, 1.0
	for n := 2.0; n <= 32; n += 2 {
		term = float64(-term*x) * x / float64(n*(n-1))
		sum += term
	}
	if math.Abs(sum) < 1e-12 {
		return 0
	}
	return sum
}
