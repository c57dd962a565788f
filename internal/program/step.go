package program

import (
	"cmp"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A Step is one of the types below. Its formulas read the actor and the present target.
type Step interface{ Footprint() Footprint }

// A Footprint is all that a step can touch.
type Footprint struct {
	To       model.Recipient
	Changes  []Change
	Applies  *Bearable
	Removes  string
	Uses     *Action
	Summons  *Summon
	Counts   []string // the families of the metrics that it adds to
	Aim      *Aim     // finds the targets of Inner; nil leaves them as they are
	Inner    [][]Step
	Redirect bool
}

type (
	// Damage takes health.
	Damage struct {
		To       model.Recipient
		Amount   *Amount
		Half     bool
		Backlash bool // it is no part of what the action deals
		Tags     []string
	}
	// Heal gives health.
	Heal struct {
		To      model.Recipient
		Amount  *Amount
		Half    bool
		Revives bool
		Tags    []string
	}
	// Modify works out all of its changes, and then makes them.
	Modify struct {
		To      model.Recipient
		Changes []Change
		Spares  bool // it leaves at least 1 health
	}
	// Apply gives a condition.
	Apply struct {
		To        model.Recipient
		Condition *Bearable
		Lasts     Time // 0 is for good
		Stacks    Formula
		Values    []Part
	}
	// Remove takes a condition away, or some of its stacks.
	Remove struct {
		To        model.Recipient
		Condition string
		Stacks    Formula
	}
	// Settle lowers health and pool to maxima that have fallen.
	Settle struct{ To model.Recipient }
	// Move takes its recipient away from the other party, or towards it if Distance is below 0.
	Move struct {
		To       model.Recipient
		Distance Formula // in millimetres
	}
	// Summon stands dormant seats up, and runs Steps on each.
	Summon struct {
		Creature string
		Count    Formula
		Seats    int  // that one summoner needs
		Capped   bool // running out of seats is a rule of the game, and no error
		Steps    []Step
	}
	// Use runs another action, free of its cooldown and its budget.
	Use struct {
		Action *Action
		On     model.Recipient // empty: it finds its own targets
	}
	// Let works out all of its values, and then names them.
	Let struct {
		Values  []Part
		Pending bool // they are numbers of what a trigger has interrupted
	}
	// Divert cancels what a trigger has interrupted, or with To gives it another target.
	Divert struct{ To model.Recipient }
	// If runs one of two lists.
	If struct {
		Test       Formula
		Then, Else []Step
	}
	// Repeat runs a list so many times.
	Repeat struct {
		Count Formula
		Steps []Step
	}
	// Each runs a list on each of some targets.
	Each struct {
		Aim   Aim
		Steps []Step
	}
	// Later runs a list among the effects of an action's Rolls, when its turn to land comes.
	Later struct{ Steps []Step }
	// Raise raises an event of its recipient's.
	Raise struct {
		To    model.Recipient
		Event model.Event
	}
	// Swing starts the windup of a blow of the actor's tool.
	Swing struct {
		Blow             int
		Windup, Recovery int64 // ticks
		Stamina          int64
	}
	// Lift keeps the target in the air for so many ticks.
	Lift struct{ Ticks int64 }
)

// A Change adds to, or sets, one state.
type Change struct {
	State            string
	Add, Set         Formula
	Text             model.Value // in place of Set
	Half             bool        // of Add, towards 0 for an integer
	Minimum, Maximum *float32
	Cap              string // an attribute that is another maximum
}

// A Bearable is a condition of the rules, or one that lowering made.
type Bearable struct {
	ID string
	*model.Condition
	Hidden bool // lowering made it, so no trigger hears of it
}

// Footprint implements [Step].
func (s *Damage) Footprint() Footprint {
	if s.Backlash {
		return Footprint{}
	}
	return Footprint{Counts: []string{"damage"}}
}

//revive:disable:exported These all implement Step.

func (s *Heal) Footprint() Footprint   { return Footprint{Counts: []string{"healing"}} }
func (s *Modify) Footprint() Footprint { return Footprint{To: s.To, Changes: s.Changes} }
func (s *Apply) Footprint() Footprint  { return Footprint{To: s.To, Applies: s.Condition} }
func (s *Remove) Footprint() Footprint { return Footprint{To: s.To, Removes: s.Condition} }
func (s *Settle) Footprint() Footprint { return Footprint{} }
func (s *Move) Footprint() Footprint   { return Footprint{To: s.To, Changes: []Change{{State: Place}}} }
func (s *Summon) Footprint() Footprint { return Footprint{Summons: s, Inner: [][]Step{s.Steps}} }
func (s *Use) Footprint() Footprint    { return Footprint{To: s.On, Uses: s.Action} }
func (s *Let) Footprint() Footprint    { return Footprint{} }
func (s *Divert) Footprint() Footprint { return Footprint{Redirect: s.To != ""} }
func (s *If) Footprint() Footprint     { return Footprint{Inner: [][]Step{s.Then, s.Else}} }
func (s *Repeat) Footprint() Footprint { return Footprint{Inner: [][]Step{s.Steps}} }
func (s *Each) Footprint() Footprint   { return Footprint{Aim: &s.Aim, Inner: [][]Step{s.Steps}} }
func (s *Later) Footprint() Footprint  { return Footprint{Inner: [][]Step{s.Steps}} }
func (s *Raise) Footprint() Footprint  { return Footprint{} }
func (s *Swing) Footprint() Footprint  { return Footprint{} }
func (s *Lift) Footprint() Footprint   { return Footprint{} }

//revive:enable:exported

// A Visitor makes a T of each kind of step. One that lacks a kind does not build.
type Visitor[T any] interface {
	Damage(*Damage) T
	Heal(*Heal) T
	Modify(*Modify) T
	Apply(*Apply) T
	Remove(*Remove) T
	Settle(*Settle) T
	Move(*Move) T
	Summon(*Summon) T
	Use(*Use) T
	Let(*Let) T
	Divert(*Divert) T
	If(*If) T
	Repeat(*Repeat) T
	Each(*Each) T
	Check(*Check) T
	Later(*Later) T
	Raise(*Raise) T
	Swing(*Swing) T
	Lift(*Lift) T
}

// Visit calls v's method for the kind of step.
func Visit[T any](step Step, v Visitor[T]) (made T) {
	switch s := step.(type) {
	case *Damage:
		return v.Damage(s)
	case *Heal:
		return v.Heal(s)
	case *Modify:
		return v.Modify(s)
	case *Apply:
		return v.Apply(s)
	case *Remove:
		return v.Remove(s)
	case *Settle:
		return v.Settle(s)
	case *Move:
		return v.Move(s)
	case *Summon:
		return v.Summon(s)
	case *Use:
		return v.Use(s)
	case *Let:
		return v.Let(s)
	case *Divert:
		return v.Divert(s)
	case *If:
		return v.If(s)
	case *Repeat:
		return v.Repeat(s)
	case *Each:
		return v.Each(s)
	case *Check:
		return v.Check(s)
	case *Later:
		return v.Later(s)
	case *Raise:
		return v.Raise(s)
	case *Swing:
		return v.Swing(s)
	case *Lift:
		return v.Lift(s)
	}
	return made
}

// Walk visits the footprint of each step and of all that are inside it.
func Walk(steps []Step, visit func(Footprint)) {
	for _, s := range steps {
		f := s.Footprint()
		visit(f)
		for _, inner := range f.Inner {
			Walk(inner, visit)
		}
	}
}

// steps lowers steps as a file has them.
func (l *lowering) steps(written []model.Step) (steps []Step) {
	for i := range written {
		s := &written[i]
		inner := l.verb(s)
		if s.When.Root != nil {
			inner = []Step{&If{Test: s.When, Then: inner}}
		}
		if s.Repeat.Root != nil {
			inner = []Step{&Repeat{Count: s.Repeat, Steps: inner}}
		}
		if s.Once {
			inner = []Step{&If{Test: unplaced(equal(name(Nth), number(1))), Then: inner}}
		}
		steps = append(steps, inner...)
	}
	return steps
}

func (l *lowering) verb(s *model.Step) []Step {
	to := cmp.Or(s.Recipient, model.ToTarget)
	switch {
	case s.Damage != nil:
		return []Step{&Damage{To: to, Amount: l.damage(s.Damage, s.DamageKind), Tags: s.Tags}}
	case s.Heal != nil:
		return []Step{&Heal{To: to, Amount: amountOf(s.Heal), Revives: l.revives, Tags: s.Tags}}
	case s.Modify != nil:
		return l.modifications(s.Modify, to)
	case s.Apply != "":
		return []Step{l.application(l.bearable(s.Apply), to, s), &Settle{to}}
	case s.Remove != "":
		return []Step{&Remove{to, s.Remove, s.Stacks}, &Settle{to}}
	case s.Move.Root != nil:
		return []Step{&Move{to, scaled(s.Move, model.Unit)}}
	case s.Summon != "":
		return []Step{l.summon(s)}
	case s.Use != "":
		return l.use(s)
	case s.Let != nil:
		return []Step{&Let{Values: partsOf(s.Let)}}
	case s.Change != nil:
		return []Step{&Let{Values: partsOf(s.Change), Pending: true}}
	case s.Cancel || s.Redirect != "":
		return []Step{&Divert{s.Redirect}}
	case s.If.Root != nil:
		return []Step{&If{s.If, l.steps(s.Then), l.steps(s.Else)}}
	case s.Each != "":
		return []Step{&Each{l.aimOfEach(s), l.steps(s.Steps)}}
	case s.Check != "":
		return []Step{l.check(s)}
	}
	return l.steps(s.Steps)
}

func partsOf(values map[string]Formula) (parts []Part) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, Part{Name: key, Value: values[key]})
	}
	return parts
}

// timeOf returns a formula of rounds or seconds as a Time.
func timeOf(f Formula) Time {
	if f.Root.Op == formula.Number && f.Root.Value >= 0 {
		return Time{Fixed: model.Span(model.Rounded(f.Root.Value*model.Unit, "nearest"))}
	}
	return Time{Varies: scaled(f, model.Unit)}
}
