package compile

import (
	"math"
	"reflect"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// The first slots of every combatant's frame. As Health is never optional, a slot of 0 elsewhere means none.
const (
	Health Slot = iota
	Held        // how many of its conditions prevent actions
	Busy        // the cooldown that all of its actions share
	Rooted      // until when it is winding up or in the air
	X
	Y
	Acted // it has acted at this instant, and so does not also move
	Index // among the seats
	// Applied holds how many conditions it has, and the slots after it their indices, oldest first.
	Applied
)

// Never is the moment of what is not going to happen.
const Never = math.MaxInt32

// A Kind is what like combatants of one side have in common.
type Kind struct {
	Index, Side int
	Sheet       *model.Combatant
	Program     *program.Combatant
	Met         []*Kind // all that it shares a fight with, itself included
	Conditions  []*Condition
	Triggers    []*program.Trigger // with those of its conditions
	Pulses      []*Pulse           // of the conditions that it may apply

	Initial   []int32 // its frame
	Varying   []Slot  // all that play may change, but for its place
	Carried   []Slot  // those that outlast a room of a crawl
	Cooldowns []Slot  // moments from which something is ready
	Deadlines []Slot  // moments at which something happens; Never when idle

	Metrics []Metric

	InParty  bool // of a crawl
	CanLevel bool // it may gain a level and then have more fighting to do
	Steered  bool // a program of the user's may take it anywhere
	Pushed   bool // a step may move it
	// LoneFoe is the one that it ever fights, if there is just one.
	LoneFoe *Kind

	inCamp    []int32 // the start of its frame between rooms, where its starting conditions may change its maxima
	peers     bool    // there may be more than one of it
	written   map[string]*write
	states    map[string]*State
	counters  map[[2]string]Counter
	effective [expr.Own + 1]map[string]*expr.Expr
}

// A Pulse is what a condition does to the kinds that may get it from one source.
type Pulse struct {
	*program.Action
	Bearers []*Kind
}

// findKinds finds the kind of each seat of each fight.
func (c *Compiler) findKinds() {
	byName := map[string][]*Kind{}
	foes := map[*Kind]int{} // the most in one fight
	c.seats = make([][]*Kind, len(c.fights))
	for i, fight := range c.fights {
		if fight == nil {
			continue
		}
		var present []*Kind
		for side, sheets := range fight.Sides {
			for seat, sheet := range sheets {
				var k *Kind
				if i > 0 && side == 0 {
					k = c.seats[0][seat] // an ambush does not make it another
				} else {
					k = c.kindOf(sheet, side, byName)
				}
				if slices.Contains(present, k) {
					k.peers = true
				} else {
					present = append(present, k)
				}
				c.seats[i], foes[k] = append(c.seats[i], k), max(foes[k], len(fight.Sides[1-side]))
			}
		}
		for _, k := range present {
			k.Met = append(k.Met, present...)
		}
	}
	roles := c.Rules.Attributes.Roles
	for _, k := range c.Kinds {
		slices.SortFunc(k.Met, func(x, y *Kind) int { return x.Index - y.Index })
		k.Met = slices.Compact(k.Met)
		if enemies := k.Among(program.Foes); len(enemies) == 1 && foes[k] == 1 {
			k.LoneFoe = enemies[0]
		}
		k.CanLevel = c.KeepsExperience(k) && roles.Level != "" && k.Sheet.Level <= len(c.Rules.Progression.Thresholds) && (k.InParty || foes[k] > 1)
		k.Program = program.Lower(c.Rules, k.Sheet, k.CanLevel)
	}
}

func (c *Compiler) kindOf(sheet *model.Combatant, side int, byName map[string][]*Kind) *Kind {
	unseated := func(s model.Combatant) model.Combatant {
		s.Position, s.Summoner = nil, min(s.Summoner, 1)
		return s
	}
	for _, k := range byName[sheet.Name] {
		if k.Side == side && reflect.DeepEqual(unseated(*k.Sheet), unseated(*sheet)) {
			return k
		}
	}
	k := &Kind{
		Index: len(c.Kinds), Side: side, Sheet: sheet, InParty: c.Setup.Crawl != nil && side == 0,
		Initial: make([]int32, Applied, 64), Varying: []Slot{Health},
		written: map[string]*write{}, states: map[string]*State{}, counters: map[[2]string]Counter{},
	}
	c.Kinds, byName[sheet.Name] = append(c.Kinds, k), append(byName[sheet.Name], k)
	return k
}

// KeepsExperience reports whether kills add to an attribute of k's.
func (c *Compiler) KeepsExperience(k *Kind) bool {
	return k.Sheet.KillXP.Root != nil && c.Rules.Attributes.Roles.Experience != ""
}

// Among lists the kinds that k may meet on some sides.
func (k *Kind) Among(sides program.Sides) (kinds []*Kind) {
	for _, other := range k.Met {
		friend := other.Side == k.Side && (other != k || k.peers)
		if other == k && sides&program.Self != 0 || friend && sides&program.Friends != 0 || other.Side != k.Side && sides&program.Foes != 0 {
			kinds = append(kinds, other)
		}
	}
	return kinds
}

// Variable adds a slot that play may change.
func (k *Kind) Variable(initial int32) Slot {
	k.Initial = append(k.Initial, initial)
	k.Varying = append(k.Varying, Slot(len(k.Initial)-1))
	return Slot(len(k.Initial) - 1)
}

// Deadline adds a slot for the moment at which something happens.
func (k *Kind) Deadline() Slot {
	k.Deadlines = append(k.Deadlines, k.Variable(Never))
	return k.Deadlines[len(k.Deadlines)-1]
}

// Waits declares that Busy or Rooted is in use.
func (k *Kind) Waits(timer Slot) {
	if !slices.Contains(k.Cooldowns, timer) {
		k.Cooldowns, k.Varying = append(k.Cooldowns, timer), append(k.Varying, timer)
	}
}

// Condition returns k's place for a condition, or nil if it cannot come to bear it.
func (k *Kind) Condition(id string) *Condition {
	if i := slices.IndexFunc(k.Conditions, func(c *Condition) bool { return c.ID == id }); i >= 0 {
		return k.Conditions[i]
	}
	return nil
}

// A Condition is one as a kind may bear it.
type Condition struct {
	*program.Bearable
	Index   int32 // among its kind's
	Sources []*Kind

	Stacks, Expiry Slot
	NextPulse      Slot
	Source         Slot // the index of who applied it last
	Values         []*State

	Most            int32 // stacks
	Delay, Interval int32 // see Plan.Units
	Uptime          Counter
}

// KeepSource makes k remember who applied c.
func (k *Kind) KeepSource(c *Condition) Slot {
	if c.Source == 0 {
		c.Source = k.Variable(0)
	}
	return c.Source
}
