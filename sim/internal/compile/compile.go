// Package compile turns the programs of a cell's kinds of combatant into an immutable [Plan]:
// where each value lies, what each formula comes to, and what is counted. It knows nothing of play.
//
// A survey finds what can change, and gives that a slot in the frame of each kind. All else is a
// constant, which formulas fold around. Slots are relative to the actor or the target, so forty
// goblins share one compiled goblin, and all rooms of a crawl one compiled party. Only a
// [Lineup], which seats the kinds for one fight, grows with their number.
package compile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A Slot is the place of a value in a frame.
type Slot = expr.Slot

// The global slots of every state.
const (
	Now       Slot = iota
	Unit           // moments in a round or a second
	Time           // as formulas read it
	NextRound      // in real time
	Room           // the index of the lineup
	StandingA      // and then side b's
	_

	// The rest are registers: what the action under way has come to so far. They
	// mean nothing between actions.

	Value // an amount on its way through the stages of damage
	Amount
	Natural
	Margin // plus MarginBias
	Total
	DC
	Dealt
	Overkill
	Healed
	TotalDealt
	Nth
	Overdrawn
	Tags // of the event that a trigger answers, as the ID of a TagSet
	FixedGlobals

	FirstRegister = Value
)

// MarginBias keeps the Margin register above 0, where tables reach.
const MarginBias = 128

// A Plan is a compiled cell.
type Plan struct {
	Rules   *model.Rules
	Calc    expr.Calc
	Tables  expr.Tables
	Kinds   []*Kind
	Lineups []*Lineup // the fight; or the party in its camp, and then each room, nil without a fight
	Notes   []string

	Realtime bool
	Plain    bool // optimisations are off
	Globals  Slot // how many there are

	ReadsTime      bool
	ReadsDistance  bool
	ReadsTimers    bool   // some formula reads how long a cooldown or a condition has left
	registersRead  uint64 // by formulas, of the first few
	ReadsRoll      bool   // some formula reads a roll after its check has judged it
	ReadsOutcomes  bool   // some formula of a file reads how a check came out
	ReadsRegisters bool   // some formula of a file reads any register, so they must be 0 between actions
	Outcomes       []Slot // the registers of checks
}

// A Compiler builds a Plan. Between [New] and [Compiler.Finish], scopes bind formulas to it.
type Compiler struct {
	*Plan
	Setup *model.Setup

	fights   []*model.Fight
	seats    [][]*Kind // of each fight
	named    map[string]Slot
	scenes   map[string]*expr.Expr
	tags     tags
	surveyed map[visit]bool
	diverts  bool // an action may end up on anybody
	scratch  expr.State
	err      error
}

// New surveys and lays out a cell whose combatants all have their priority lists.
func New(setup *model.Setup, plain bool) (*Compiler, error) {
	rules := setup.Rules
	if rules.Attributes.Roles.Health == "" {
		return nil, errors.New(`attributes.roles.health: a fight needs to know which attribute is health; name it, as in health = "LIFE"`)
	}
	calc := expr.Calc{Arithmetic: rules.Policy.Arithmetic}
	c := &Compiler{
		Plan: &Plan{
			Rules: rules, Calc: calc, Tables: expr.Tables{Calc: calc, Off: plain},
			Realtime: rules.Combat.Clock != model.Rounds, Plain: plain, Globals: FixedGlobals,
		},
		Setup: setup, fights: []*model.Fight{&setup.Fight}, named: map[string]Slot{}, scenes: map[string]*expr.Expr{},
	}
	if setup.Crawl != nil {
		for _, room := range setup.Crawl.Rooms {
			c.fights = append(c.fights, room.Fight)
		}
	}
	c.findKinds()
	c.survey()
	for _, k := range c.Kinds {
		c.layOut(k)
	}
	return c, c.Err()
}

// Finish seats the kinds, whose frames may grow no further.
func (c *Compiler) Finish() (*Plan, error) {
	c.tags.number()
	c.Lineups = make([]*Lineup, len(c.fights))
	for i, fight := range c.fights {
		if fight != nil {
			c.Lineups[i] = c.lineUp(fight, c.seats[i])
			c.Lineups[i].Initial[Room] = int32(i)
		}
	}
	for _, k := range c.Kinds {
		for _, note := range k.Program.Notes {
			c.Notef("%s", note)
		}
	}
	return c.Plan, c.Err()
}

// Err returns the first thing that went wrong.
func (c *Compiler) Err() error {
	for _, k := range c.Kinds {
		c.err = cmp.Or(k.Program.Err, c.err)
	}
	return cmp.Or(c.err, c.Tables.Err)
}

// Failf records an error, unless an earlier one stands.
func (c *Compiler) Failf(format string, args ...any) {
	c.err = cmp.Or(c.err, fmt.Errorf(format, args...))
}

// Notef records a warning, once.
func (c *Compiler) Notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}

// Register returns the global slot of a local or an outcome.
func (c *Compiler) Register(name string) Slot {
	if c.named[name] == 0 {
		c.named[name], c.Globals = c.Globals, c.Globals+1
		if strings.HasPrefix(name, program.Outcomes) {
			c.Outcomes = append(c.Outcomes, c.named[name])
		}
	}
	return c.named[name]
}

// read returns a register for a formula. There must be no other way to one that machine code writes only if it is read.
func (c *Compiler) read(r Slot, span int32) *expr.Expr {
	c.registersRead |= 1 << r
	return expr.Whole(expr.Global, r, span)
}

// Reads reports whether some formula may read a register.
func (p *Plan) Reads(r Slot) bool { return r >= 64 || p.registersRead>>r&1 != 0 }

// Units converts thousandths of a round or a second to whole rounds, rounded up, or to milliseconds.
func (p *Plan) Units(thousandths int64) int32 {
	if p.Realtime {
		return int32(thousandths)
	}
	return int32((thousandths + model.Unit - 1) / model.Unit)
}
