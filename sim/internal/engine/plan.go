// Package engine holds the state of one fight, and the rules that move it. It is the only place
// that knows them: batches, replays, odds, the exact solver and the bots all drive or watch it.
//
// A driver has three verbs. [Fight.Advance] goes on until somebody must decide, [Fight.Legal]
// lists that body's moves, and [Fight.Apply] makes one, or [Fight.Pass] none. An instant is:
//
//	timers.go   regeneration, pulses, expiries, and the shots and blows of tools
//	clock.go    the start of a round and of a turn; decisions, in fight order; their ends
//	call.go     for each move: its rolls, its price, its effects, its steps
//	event.go    who hears all of this, and trigger.go what they do about it
//	loop.go     in a game loop, the blows that are owed
//	walk.go     strides
//	realtime.go the jump to the next instant, and approach.go over a long walk
//
// Each kind of step has a file, step_*.go, which builds and runs it. All chance passes
// through dice.go.
package engine

import (
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

type (
	slot   = compile.Slot
	moment = compile.Moment
)

const never = compile.Never

// A Plan is a cell that is ready to play. It is immutable, so workers share it.
type Plan struct {
	*compile.Plan
	Arenas []*Arena // one for each of the Lineups

	traits
	ofRoll []slot  // the registers of the latest roll, if files read it
	opener *action // gives the conditions that bodies start with
}

// traits are what play asks of a plan at every turn, so each fight has a copy at hand.
type traits struct {
	realtime  bool
	looped    bool   // it plays a game loop
	forgets   bool   // files read some registers, which so must be cleared between actions
	budgeted  bool   // a turn goes on until its owner passes
	byTurns   bool   // one move ends a turn, and nobody hears of that
	heard     events // by anybody
	overheard events // by others than their subjects
}

// A kind is a compiled kind, with all that it does built.
type kind struct {
	*compile.Kind
	entries    []*Entry
	page       *page // the first
	eager      bool  // it is asked to decide even while all of that cools down
	conditions []*condition
	pulsing    []*condition                // of those
	holdable   bool                        // one of those prevents actions
	triggers   [len(eventNames)][]*trigger // its own, and not those of its conditions
	hears      events                      // by those, or through anybody who overhears
	mayHear    events                      // by those of its conditions
	overhears  events
	hearsDown  events
	actions    map[*program.Action]*action
	refill     *action // of its budget
	tool       *tool

	maxHealth, initiative expr.Number
	pool                  *compile.State // nil without one
	ceilings              []ceiling
	tiedToHealth          bool // a ceiling moves with its health
	regens                []regen
	growth                *growth // nil if kills earn nothing
	reaction              moment
	owed                  debt
	moving                []payment
	counters
}

// A builder makes a Plan.
type builder struct {
	*compile.Compiler
	plan      *Plan
	kinds     []*kind
	built     []*action
	checks    []*check
	listeners []*trigger
}

// Build makes a plan of a cell that has been laid out.
func Build(c *compile.Compiler) (*Plan, error) {
	p := &Plan{Plan: c.Plan, traits: traits{realtime: c.Realtime, budgeted: len(c.Rules.Turn.Budget) > 0, looped: c.Rules.Combat.Looped()}}
	b := &builder{Compiler: c, plan: p}
	for _, k := range c.Kinds {
		b.kinds = append(b.kinds, &kind{Kind: k, actions: map[*program.Action]*action{}})
		for _, t := range k.Triggers {
			p.heard |= 1 << eventOf(t.On)
		}
	}
	for _, phase := range []func(*kind){b.declare, b.conditions, b.ceilings, b.entries, b.triggers, b.pulses, b.upkeep} {
		for _, k := range b.kinds {
			phase(k)
		}
	}
	openings := b.openings()
	p.byTurns = !p.realtime && !p.budgeted && p.heard&turnEvents == 0
	for _, a := range b.built { // only now is it known which states are read
		a.link(b)
	}
	for _, k := range b.kinds {
		b.paginate(k)
		k.hears |= p.overheard
	}
	for _, a := range b.built {
		a.timer = a.owner.page.timer(a.ready)
	}
	for _, check := range b.checks {
		check.quick = check.quick && !p.ReadsRoll
	}
	if _, err := c.Finish(); err != nil {
		return nil, err
	}
	if p.forgets = p.ReadsRegisters; p.forgets && (p.ReadsRoll || p.ReadsOutcomes || p.Plain) {
		p.ofRoll = append([]slot{compile.Natural, compile.Margin, compile.Total, compile.DC}, p.Outcomes...)
	}
	p.Arenas = make([]*Arena, len(p.Lineups))
	for i, l := range p.Lineups {
		if l != nil {
			p.Arenas[i] = b.arena(l, openings)
		}
	}
	return p, c.Err()
}

// upkeep builds what happens to a kind whatever it does.
func (b *builder) upkeep(k *kind) {
	own := b.Alone(k.Kind)
	k.maxHealth, k.initiative = b.Tables.Sum(own.MaxHealth()), b.Tables.Sum(own.Formula(b.Rules.D20.Initiative))
	if b.Realtime && k.Sheet.Reaction > 0 {
		k.reaction = moment(k.Sheet.Reaction)
		k.Waits(compile.Busy)
	}
	k.moving = b.payments(own, k.Program.Moving)
	b.loop(k)
	b.regens(k)
	b.growth(k)
}

// An Arena is one fight of a plan.
type Arena struct {
	compile.Lineup
	Mobile bool // somebody may move

	seats        []seat
	ranged       bool // somebody may be out of somebody's reach
	busyOpenings bool // an instant may open with more than pulses and expiries
	wielders     bool
	regenerates  bool
	overhears    bool
	opens        bool // somebody has a starting condition or a start trigger
	summons      bool
	approach     approach
}

func (b *builder) arena(l *compile.Lineup, openings map[opening]step) *Arena {
	a := &Arena{Lineup: *l, seats: make([]seat, len(l.Seats)), opens: b.plan.heard.has(onStart), busyOpenings: b.Plain || b.plan.heard&turnEvents != 0}
	for i := range a.seats {
		s := &a.seats[i]
		s.Seat, s.kind = l.Seats[i], b.kinds[l.Seats[i].Kind.Index]
		s.nth, s.page, s.counters = int32(s.kind.Index), s.kind.page, s.kind.counters
		s.sees[s.Side], s.sees[1-s.Side], s.whenDown = program.Friends, program.Foes, program.Everyone
		source := s
		if s.Summoner >= 0 {
			source, a.summons, s.whenDown = &a.seats[s.Summoner], true, program.Self
			source.summons = append(source.summons, i)
			if count := source.Kind.State(program.Summons + s.Sheet.Name); count != nil {
				s.tally = count.Slot
			}
		}
		for _, id := range s.Sheet.Conditions {
			s.opening, a.opens = append(s.opening, openings[opening{source.Kind, s.Kind, id}]), true
		}
		a.regenerates, a.wielders, a.overhears = a.regenerates || s.kind.regens != nil, a.wielders || s.kind.tool != nil, a.overhears || s.kind.overhears != 0
	}
	a.busyOpenings = a.busyOpenings || a.regenerates || a.wielders
	b.layOutPlane(a)
	a.approach = b.approach(a)
	for i := range a.seats {
		a.seats[i].direct = a.seats[i].page.direct[bit(a.ranged)]
	}
	return a
}
