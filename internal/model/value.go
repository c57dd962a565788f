package model

import (
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
)

// A Span is a length of time in thousandths of the clock's unit. Files give it
// in seconds or rounds.
type Span int64

// A Length is a distance in millimetres. Files give it in tiles of one metre.
type Length int64

// Unit is one second, one round or one tile.
const Unit = 1000

// A Point is a place on the plane, written [x, y].
type Point [2]Length

// A Formula is a number or a formula in text. Its Root is nil when it is absent.
type Formula struct {
	Text  string
	Root  *formula.Node
	Place string // "file:line: path", for a failure in play
}

// A Variable is a number, or in its place a formula or dice that give one in play.
type Variable[T comparable] struct {
	Fixed   T
	Formula Formula
}

// Varies reports whether it is the formula that counts.
func (v Variable[T]) Varies() bool { return v.Formula.Root != nil }

// Given reports whether it is anything but a plain zero.
func (v Variable[T]) Given() bool { return v != Variable[T]{} }

// Parts returns where the decoder puts a number and a formula.
func (v *Variable[T]) Parts() (fixed any, formula *Formula) { return &v.Fixed, &v.Formula }

// Limits in play.
const (
	MaxValue   = 1 << 24 // of any number in a fight; past it, 32-bit floats skip integers
	MaxTargets = 1000
	MaxRepeats = 1000
)

// An Amount is damage or healing: a number, dice notation, "weapon", a roll table
// or the dotted path of one.
type Amount struct {
	Text   string
	Weapon bool          // stands for the damage of the actor's weapon
	Dice   []dice.Term   // in written order
	Flat   *formula.Node // added to the dice; nil is 0. Whole but for a roll table's bonus.
	Place  string        // "file:line: path", for a failure in play
	Kind   string        // a roll table's own damage kind, if it names one
}

// A ValueKind tells which field of a Value holds it.
type ValueKind uint8

// The kinds of attribute values. Integers stay integers when they are modified.
const (
	Missing ValueKind = iota
	Integer
	Real
	Boolean
	Text
	List
)

// A Value is the value of an attribute.
type Value struct {
	Kind   ValueKind
	Number float32 // of an Integer or Real; 1 or 0 for a Boolean
	Text   string
	List   []string
}

// Numeric reports whether the value is an Integer or a Real.
func (v Value) Numeric() bool { return v.Kind == Integer || v.Kind == Real }
