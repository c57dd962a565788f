package policy

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/plane"
	"github.com/balancelab/balancelab/sim/strategy"
)

// Attributes holds the effective attributes of each kind, for strategies to see.
type Attributes []map[string]*expr.Expr

// BindAttributes binds them, before the plan is built.
func BindAttributes(c *compile.Compiler) Attributes {
	all := make(Attributes, len(c.Kinds))
	for i, k := range c.Kinds {
		all[i] = map[string]*expr.Expr{}
		for _, name := range c.Attributes(k) {
			all[i][name] = c.Alone(k).Attribute(name)
		}
	}
	return all
}

// Steered does as a Go program says.
type Steered struct {
	strategy strategy.Strategy
	view     view
}

// NewSteered returns the policy of a strategy.
func NewSteered(s strategy.Strategy, attributes Attributes) *Steered {
	return &Steered{s, view{attributes: attributes}}
}

func (s *Steered) ask(f *engine.Fight, b *engine.Body) strategy.Intent {
	s.view.f, s.view.self = f, b
	f.Stir()
	return s.strategy.Decide(&s.view)
}

// Decide implements [engine.Policy].
func (s *Steered) Decide(f *engine.Fight, b *engine.Body) bool {
	intent := s.ask(f, b)
	if intent.Action != "" && !slices.ContainsFunc(b.Entries(), func(e *engine.Entry) bool { return e.ID == intent.Action }) {
		f.Fail(fmt.Errorf("the strategy of %s chose %q, which is not in its priority list; add it there", b.Sheet.Name, intent.Action))
	}
	e := s.view.find(intent.Action, intent.Target)
	if e == nil {
		f.Pass(b, 0)
		return false
	}
	f.Apply(b, engine.Move{Entry: e, Target: f.Bodies[intent.Target], Aimed: true}, 0)
	return true
}

// Course implements [engine.Policy].
func (s *Steered) Course(f *engine.Fight, b *engine.Body, stride int64, again bool) (engine.Course, bool) {
	here := b.Place()
	if again {
		return engine.Course{To: here}, false
	}
	move := s.ask(f, b).Move
	way := plane.Vector{X: int64(move.X), Y: int64(move.Y)}
	for !way.OnPlane() { // so far that only its direction counts
		way = plane.Vector{X: way.X / 2, Y: way.Y / 2}
	}
	return engine.Course{To: here.Towards(here.Plus(way), 0, stride)}, false
}

// view implements [strategy.View].
type view struct {
	f          *engine.Fight
	self       *engine.Body
	attributes Attributes
}

func (v *view) Time() float64 { return v.f.ShownTime() }
func (v *view) Self() int     { return v.self.Index }
func (v *view) Count() int    { return len(v.f.Bodies) }

// body returns nil for an index out of range.
func (v *view) body(index int) *engine.Body {
	if index < 0 || index >= len(v.f.Bodies) {
		return nil
	}
	return v.f.Bodies[index]
}

func (v *view) Body(index int) strategy.Body {
	b := v.body(index)
	if b == nil {
		return strategy.Body{}
	}
	place := b.Place()
	return strategy.Body{
		Seat: b.Name, Hostile: b.Side != v.self.Side, Health: int(b.Health()), MaxHealth: v.f.MaxHealth(b),
		Position: strategy.Point{X: int(place.X), Y: int(place.Y)}, WindingUp: v.f.WindingUp(b),
	}
}

func (v *view) Attribute(index int, name string) float64 {
	if b := v.body(index); b != nil && v.attributes[b.Kind.Index][name] != nil {
		v.f.Frames[expr.Own] = b.Frame
		return v.f.Eval(v.attributes[b.Kind.Index][name])
	}
	return 0
}

func (v *view) Stacks(index int, condition string) int {
	if b := v.body(index); b != nil && b.Kind.Condition(condition) != nil {
		return int(*b.At(b.Kind.Condition(condition).Stacks))
	}
	return 0
}

func (v *view) Usable(action string, target int) bool { return v.find(action, target) != nil }

// find returns the first entry for the action that is usable on the target, or nil.
func (v *view) find(action string, target int) *engine.Entry {
	for _, e := range v.self.Entries() {
		if e.ID == action && v.body(target) != nil && v.f.Allows(v.self, e, v.body(target)) {
			return e
		}
	}
	return nil
}
