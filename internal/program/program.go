// Package program is the core language that every fight is played in, and the lowering
// of a ruleset to it.
//
// Whatever acts is an [Action]: a trigger, a pulse and a tool's blow are too. An action is
// steps (step.go), and a check is a step that holds steps for each of its outcomes. The d20
// and result tables, and with them Eldiron's schema 1, are shorthand for steps (shorthand.go).
//
// Numbers are formulas. Besides the names that files may use, lowering writes a few of its
// own, which have a space in them so that no file can (names.go).
package program

import (
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A Formula is absent if its Root is nil.
type Formula = model.Formula

// An Action is one thing that a combatant does, by choice or not.
//
// Its Rolls run first, and all that they read is the state before the action: their effects
// wait. Then its price is paid, those effects land in order, and last its Steps run, each
// after the one before.
type Action struct {
	ID    string // in metrics: bolt, trigger.thorns, burning
	Name  string // in replays
	Cause Cause
	Tags  []string

	Aim    Aim
	Guards []Guard // whoever the target is
	Costs  []Cost
	// Timer names the state that holds its cooldown. It is empty if it has none.
	Timer    string
	Cooldown Time

	Rolls, Steps []Step
	Stacks       *formula.Node // what its formulas read as stacks
	Keeps        []string      // "stacks" and states of the condition that owns it, which it reads as they stood at its event
	Recharge     *Apply        // the one of its Steps that brings its charges back, even if it is cancelled

	Priced     bool // the first of its Rolls works out its price
	Rolled     bool // a pulse or upkeep takes dice
	WhileDown  bool // its actor need not stand
	Armed      bool // it is made with a weapon
	RefuseZero bool // it is taken back if the amount for its first target comes to 0
}

// A Cause is why an action runs.
type Cause uint8

// Only what is Chosen or Struck hits. Upkeep is bookkeeping, which no metric or replay shows.
const (
	Chosen Cause = iota
	Struck       // the blow of a tool, once its windup is over
	Triggered
	Pulsed
	Upkeep
)

// Sides is a set of combatants, as the actor sees them.
type Sides uint8

// The members of Sides.
const (
	Self Sides = 1 << iota
	Friends
	Foes

	Allies   = Self | Friends
	Everyone = Allies | Foes
)

// An Aim finds targets.
type Aim struct {
	Among  Sides
	Fallen Sides     // those who may be aimed at though they are down
	Role   model.Who // narrows Among to the other, the subject, the source or the targets
	Guards []Guard
	// Count takes so many, best first. If it is absent all are taken: foes and then allies, as listed.
	Count Formula
	Focus model.Focus  // empty: the actor's own
	Reach model.Length // 0 reaches anyone
	Edges bool         // the reach is between the edges of bodies, not their centres
	// Area adds, or with no first target selects, all of Hits that are in it.
	Area *model.Area
	Hits Sides
}

// A Guard must hold for an action to run. It is a formula, or a predicate on text.
type Guard struct {
	Reason    string // for a report on an action that was never used
	Test      Formula
	Predicate *model.Predicate
}

// A Cost is taken from a state of the actor's, which it does not take below 0.
type Cost struct {
	State string
	Kind  CostKind
	Least Formula // what the actor must have
	Local string  // holds what it pays, in thousandths; empty if that is Least
}

// A CostKind says what the want of something counts as.
type CostKind uint8

// The want of a Resource or an Item is starvation. A Ration, such as a charge, just runs out.
const (
	Resource CostKind = iota
	Item
	Ration
)

// A Time is thousandths of a round or a second.
type Time struct {
	Fixed  model.Span
	Varies Formula // in place of Fixed
}

// An Amount is dice and a flat part, which may hold more dice.
type Amount struct {
	Dice  []dice.Term
	Extra []Part // added to the count of the first dice
	Flat  Formula

	// Only damage has these.
	Kind   string
	Weapon *model.Gear // the source, if any
	Graded bool        // the weapon's quality and condition scale the roll
	Power  int         // thousandths; 0 leaves the roll alone
	Raw    bool        // it passes no stage
}

// A Part is a named piece of a number. It rounds down.
type Part struct {
	Name        string
	When, Value Formula
}

// An Entry is an action that a combatant may choose.
type Entry struct {
	ID       string
	Line     int     // of the priority list, which may come to several entries
	Action   *Action // nil if it can never be used
	Unusable string  // why not
	Guards   []Guard // beside the action's own
	Targets  []Guard // likewise, for each target
	Overdraw bool    // it is usable on a short pool
}

// A Trigger is an action that answers an event.
type Trigger struct {
	Action
	On        model.Event
	Of        Sides   // whose events it answers
	About     string  // the condition that the event must be about, if any
	Threshold float64 // the share of maximum health that must be crossed
	Chance    Formula // in millionths; absent if it is sure
	Condition string  // it is live only while its owner bears this
	Sourced   bool    // it needs to know who applied that
	Pulses    bool    // it sets off that condition's pulse
	Refills   bool    // it fills the turn's budget, before any other trigger hears the event
	Gear      *model.Gear
	Wear      int
}

// A Tool is what a combatant's blows need once their windup is over.
type Tool struct {
	*model.Tool
	Swings []*Swing
	Blows  []*Action
}
