// Package expr is arithmetic over the state of a fight.
//
// An Expr is a formula whose names have been bound to constants and slots; what
// is constant folds away as it is built. A Number is an Expr made fast: it
// remembers its value for each state of the few slots that it reads.
package expr

import (
	"fmt"
	"math"

	"github.com/balancelab/balancelab/internal/formula"
)

// A Slot is the place of one value in a frame.
type Slot = int32

// A Frame is a run of slots. Combatants of one kind have frames of one shape, so an
// Expr serves them all.
type Frame uint8

// The frames that an Expr can read.
const (
	Global Frame = iota
	Actor
	Target
	Own // of whoever a number is asked about, in the middle of another's action

	frames
)

// State is all the values of a fight, and where each frame starts among them for now.
type State struct {
	Slots  []int32
	Frames [frames]Slot

	tracing bool // what is read goes on the path
	path    []turn
}

func (s *State) read(e *Expr) int32 { return s.Slots[s.Frames[e.frame]+e.slot] }

// squared returns the square of a length.
func (s *State) squared(e *Expr) int64 {
	dx, dy := int64(s.read(e.args[0]))-int64(s.read(e.args[2])), int64(s.read(e.args[1]))-int64(s.read(e.args[3]))
	return dx*dx + dy*dy
}

func (s *State) nearer(e *Expr) int32 {
	if s.squared(e) < e.square {
		return 1
	}
	return 0
}

// An Expr is an immutable expression over the state of a fight.
type Expr struct {
	kind     kind
	op       formula.Op
	in       formula.Arithmetic
	atom     bool // it is a comparison that a tree takes as one fork
	mayFail  bool
	integral bool // its value never has a fraction
	value    float64
	key            // a whole slot is expected to lie in [0, span); span is 0 if that is not known
	steps    int32 // the size of the tree, saturating
	args     []*Expr
	*detail
}

// A detail is what only a few kinds need. Apart, it leaves the others half the size.
type detail struct {
	list     []float64 // of a lookup
	set      string    // the name of that list, if it is not yet known
	location string    // of a located Expr
	square   int64     // of the least length that is not nearer
}

type kind uint8

const (
	constant kind = iota
	whole         // an integer slot
	fraction      // a slot that holds the bits of a float
	operation
	choice
	fallback
	lookup
	length
	nearer // a length is below some bound
	located
)

// MaxSteps limits the size of a formula once its derived stats are written out.
const MaxSteps = 100_000

// Zero and One are also false and true.
var (
	Zero = Const(0)
	One  = Const(1)
)

// Most constants are small and whole, so one copy of each is shared.
const smallest = -128

var small = func() (all [-2 * smallest]Expr) {
	for i := range all {
		all[i] = Expr{steps: 1, value: float64(smallest + i), integral: true}
	}
	return all
}()

// Const returns a constant.
func Const[T ~int | ~int32 | ~float64](v T) *Expr {
	if v >= smallest && v < -smallest && T(int(v)) == v {
		return &small[int(v)-smallest]
	}
	return &Expr{steps: 1, value: float64(v), integral: math.Trunc(float64(v)) == float64(v)}
}

// Written returns a constant of the rules.
func (c Calc) Written(v float32) *Expr { return Const(c.Widen(v)) }

// Bool returns One or Zero.
func Bool(b bool) *Expr {
	if b {
		return One
	}
	return Zero
}

// Whole reads an integer slot. Values outside [0, span) are right, but slow.
func Whole(f Frame, s Slot, span int32) *Expr {
	return &Expr{kind: whole, key: key{s, span, f}, steps: 1, integral: true}
}

// Fraction reads a slot that holds the bits of a float32.
func (c Calc) Fraction(f Frame, s Slot) *Expr {
	return &Expr{kind: fraction, in: c.Arithmetic, key: key{slot: s, frame: f}, steps: 1}
}

// Constant returns the value of e if it does not depend on the state.
func (e *Expr) Constant() (float64, bool) { return e.value, e.kind == constant }

// Integral reports whether e never has a fraction.
func (e *Expr) Integral() bool { return e.integral }

// Is reports whether e is the constant v.
func (e *Expr) Is(v float64) bool { return e.kind == constant && e.value == v }

// Eval walks the tree. Numbers call it only for a state that they have not met.
func (e *Expr) Eval(s *State) (float64, error) {
	if e.atom && s.tracing {
		s.tracing = false
		way := e.verdict(s)
		s.tracing = true
		s.note(fork{span: 2, test: e}, way)
		return float64(way), nil
	}
	switch e.kind {
	case constant:
		return e.value, nil
	case whole:
		if s.tracing {
			s.note(fork{slot: e.slot, span: e.span, frame: e.frame}, s.read(e))
		}
		return float64(s.read(e)), nil
	case fraction:
		s.tracing = false
		return e.in.Widen(math.Float32frombits(uint32(s.read(e)))), nil
	case fallback:
		if v, err := e.args[0].Eval(s); err == nil && finite(v) {
			return v, nil
		}
		return e.args[1].Eval(s)
	case located:
		return e.evalLocated(s)
	case choice:
		test, err := e.args[0].Eval(s)
		if err != nil {
			return 0, err
		}
		if e.in.Holds(test) {
			return e.args[1].Eval(s)
		}
		return e.args[2].Eval(s)
	case length:
		s.tracing = false
		return math.Sqrt(float64(s.squared(e))), nil
	case nearer:
		return float64(s.nearer(e)), nil
	default:
		return e.evalOperation(s)
	}
}

func (e *Expr) evalOperation(s *State) (v float64, err error) {
	var args [3]float64
	for i, arg := range e.args {
		if args[i], err = arg.Eval(s); err != nil {
			return 0, err
		}
		if (e.op == formula.And || e.op == formula.Or) && !e.args[1].mayFail && e.in.Holds(e.in.Narrow(args[0])) == (e.op == formula.Or) {
			break // which settles it
		}
	}
	if e.kind == lookup {
		return entry(e.list, args[0]), nil
	}
	return e.in.Apply(e.op, args[0], args[1], args[2])
}

func entry(list []float64, i float64) float64 {
	return list[int(min(max(i, 0), float64(len(list)-1)))]
}

func (e *Expr) evalLocated(s *State) (float64, error) {
	v, err := e.args[0].Eval(s)
	if err == nil && !finite(v) {
		err = formula.ErrNotFinite
	}
	if err != nil && e.location != "" { // a failure without a place is one that a Try forgives
		err = fmt.Errorf("%s: %w", e.location, err)
	}
	if err != nil {
		return 0, err
	}
	return v, nil
}

func finite(v float64) bool { return formula.Finite(v) }
