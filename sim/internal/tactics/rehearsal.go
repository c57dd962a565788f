package tactics

import (
	"math"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/spar"
)

// A rehearsal asks the engine what the moves of one body do, in points of health. It knows no rule.
type rehearsal struct {
	*spar.Ring
	role     spar.Role
	body     *engine.Body
	pool     *compile.State // nil without one
	overkill compile.Counter
	dice     evenDice
	tried    map[attempt]effect

	opening, scene engine.Snapshot
	health         []int32 // of each body in the scene
}

// The dice of a move, and of all that follows it.
var moveDice, laterDice = dice.NewStream(1), dice.NewStream(2)

// newRehearsal opens the fight, and lets the others wait until it is the role's turn.
func newRehearsal(ring *spar.Ring, role spar.Role) *rehearsal {
	b := ring.Body(role)
	r := &rehearsal{
		Ring: ring, role: role, body: b, pool: b.Kind.State(ring.Plan.Rules.Attributes.Roles.Pool),
		overkill: b.Kind.Counter("overkill", ""), health: make([]int32, len(ring.Bodies)), tried: map[attempt]effect{},
	}
	r.enter()
	if r.Start(moveDice); !b.Stands() && b.Summoner >= 0 {
		*b.At(compile.Health) = b.Kind.Initial[compile.Health]
		r.Slots[compile.StandingA+compile.Slot(b.Side)]++
	}
	r.Save(&r.opening)
	for range r.Bodies {
		next := r.Next()
		if next == b {
			r.Save(&r.opening)
		}
		if next == b || next == nil {
			break
		}
		r.Take(next, engine.Move{})
	}
	return r
}

// enter takes the ring over from another role's rehearsal.
func (r *rehearsal) enter() {
	r.Back(r.role.Side)
	r.Chance = &r.dice
}

// A scene is a supposed state of the fight: its opening, with some changes.
type scene struct {
	allies float64 // the share of their health that they have left
	target *engine.Body
	health int32 // the target's, unless it is 0
	uses   int   // of the action
	dry    bool  // the pool is empty
	bears  string
	after  *option // has just taken hold
	times  int     // so often
}

// Allies are hurt in every scene, or healing would count for nothing.
const hurt, low = 0.6, 0.2

func (r *rehearsal) set(s scene, e *engine.Entry) {
	r.Load(&r.opening)
	if s.dry {
		r.Write(r.body, r.pool, 0)
	}
	for take, held := 0, 0; take < strata && held < s.times; take++ {
		r.Save(&r.scene)
		r.dice = evenDice{take: take}
		if r.Rehearse(r.body, s.after.entry, s.after.target); s.after.stacks(r, s.after.target) > held {
			held++
			*s.after.target.At(compile.Health) = s.after.target.Kind.Initial[compile.Health]
		} else {
			r.Load(&r.scene)
		}
	}
	for _, ally := range r.Sides[r.body.Side] {
		*ally.At(compile.Health) = int32(math.Ceil(float64(ally.Health()) * s.allies))
	}
	if s.health > 0 {
		*s.target.At(compile.Health) = s.health
	}
	if s.uses > 0 {
		r.Write(r.body, r.body.Kind.State(compile.Uses+e.ID), float64(s.uses))
	}
	if s.bears != "" {
		r.Suppose(s.target, s.bears)
	}
	r.Deal(moveDice)
	r.Save(&r.scene)
	for i, b := range r.Bodies {
		r.health[i] = r.Spare(b)
	}
}

func (r *rehearsal) poolLeft() float64 {
	if r.pool == nil {
		return 0
	}
	return r.Read(r.body, r.pool)
}

// budgetLeft adds up the parts of the turn's budget that an option takes from.
func (r *rehearsal) budgetLeft(o *option) (left float64) {
	for _, c := range o.entry.Action.Costs {
		if strings.HasPrefix(c.State, program.Budget) {
			left += r.Read(r.body, r.body.Kind.State(c.State))
		}
	}
	return left
}

// move makes one, and reports whether it was legal. One that is not, or is a wind-up, is played on its target alone.
func (r *rehearsal) move(e *engine.Entry, target *engine.Body) (legal bool) {
	if legal = r.Allows(r.body, e, target); legal && !e.Wielded {
		r.Apply(r.body, engine.Move{Entry: e, Target: target, Aimed: true}, 0)
	} else {
		r.Rehearse(r.body, e, target)
	}
	return legal
}

// settle returns the health that allies have gained and foes have lost, and gives it back to all who stand.
// So a rehearsal goes on for as long as it is wanted.
func (r *rehearsal) settle() (allies, foes float64) {
	for i, b := range r.Bodies {
		change := r.Spare(b) - r.health[i]
		switch {
		case b.Summoner >= 0 && r.health[i] == 0:
			continue
		case b.Stands():
			*b.At(compile.Health) = max(b.Health()-change, 1)
		default:
			r.health[i] += change
		}
		if b.Side == r.body.Side {
			allies += float64(change)
		} else {
			foes -= float64(change)
		}
	}
	return allies, foes
}

// An effect is what a move does at once.
type effect struct {
	worth, variance float64 // harm, and what allies gain
	harm            float64 // to foes, whatever health they have left
	lands, least    float64 // the chance of any harm, and the least that it then comes to
	sticks          float64 // the chance that its lasting part takes hold
	cost            float64 // of pool
	spends          float64 // the share of its turn's budget
	legal, failed   bool
}

// try measures a move in a scene.
func (r *rehearsal) try(o *option, s scene) effect {
	if s.times == 0 {
		s.after = nil
	}
	e, known := r.tried[attempt{o.entry, s}]
	if !known {
		e = r.measure(o, s)
		r.tried[attempt{o.entry, s}] = e
	}
	return e
}

type attempt struct {
	entry *engine.Entry
	scene
}

func (r *rehearsal) measure(o *option, s scene) (e effect) {
	r.set(s, o.entry)
	pool, health := r.poolLeft(), append([]int32(nil), r.health...)
	budget := r.budgetLeft(o)
	for take := range strata {
		r.dice = evenDice{take: take}
		for again := true; again; r.dice.mirrored = true {
			r.Load(&r.scene)
			copy(r.health, health)
			e.legal = r.move(o.entry, s.target)
			again = r.dice.matters && !r.dice.mirrored
			weight := 1.0 / strata
			if again || r.dice.mirrored {
				weight /= 2
			}
			if r.Fault != nil {
				return effect{failed: true}
			}
			if o.stacks(r, s.target) > 0 {
				e.sticks += weight
			}
			if budget > 0 {
				e.spends += float64(weight * (1 - r.budgetLeft(o)/budget))
			}
			gained, harm := r.settle()
			harm += float64(*r.body.Sample(r.overkill))
			e.add(weight, gained, harm, pool-r.poolLeft())
		}
	}
	e.variance = max(e.variance-float64(e.worth*e.worth), 0)
	return e
}

func (e *effect) add(weight, gained, harm, cost float64) {
	worth := gained + harm
	e.worth += float64(weight * worth)
	e.variance += float64(weight * float64(worth*worth))
	e.harm += float64(weight * harm)
	e.cost += float64(weight * cost)
	if harm > 0 {
		if e.lands == 0 || harm < e.least {
			e.least = harm
		}
		e.lands += weight
	}
}

// A sequel is the mean of what comes of some rounds or seconds in which everybody attacks.
type sequel struct {
	dealt, taken   float64
	takenVariance  float64
	squares, worst float64 // of what is taken between two of its own turns
	regained       float64 // of pool, if nothing were spent
}

// decide has the role cash in on a set-up that it has made, and otherwise everybody attack.
func (r *rehearsal) decide(b *engine.Body, o *option) {
	if b == r.body && o != nil && o.payoff != nil && o.stacks(r, o.target) >= o.run && r.Allows(b, o.payoff.entry, o.payoff.target) {
		r.Take(b, engine.Move{Entry: o.payoff.entry, Target: o.payoff.target, Aimed: true})
	} else {
		r.Decide(b)
	}
}

// follow measures what comes after a move, or after a pass if o is nil. The pool that the move costs is given back.
func (r *rehearsal) follow(o *option, s scene, span int) (mean sequel) {
	r.set(s, nil)
	pool, health, start := r.poolLeft(), append([]int32(nil), r.health...), r.Now()
	for take := range strata {
		r.dice = evenDice{take: take}
		r.Load(&r.scene)
		copy(r.health, health)
		if o != nil {
			if r.move(o.entry, o.target); r.poolLeft() < pool {
				r.Write(r.body, r.pool, pool)
			}
			r.settle()
		}
		if r.Now() == start && r.On() {
			r.Stir()
			r.Take(r.body, engine.Move{})
		}
		r.Deal(laterDice)
		var dealt, taken, blows float64
		for end, before := start+int32(span)*r.Unit, r.poolLeft(); r.On() && r.Now() <= end; before = r.poolLeft() {
			b := r.Advance()
			if mean.regained += max(r.poolLeft()-before, 0) / strata; b != nil {
				r.decide(b, o)
			}
			gained, harm := r.settle()
			dealt, taken = dealt+harm, taken-gained
			if blows -= gained; b == r.body {
				mean.squares += float64(blows*blows) / strata
				blows = 0
			}
			mean.worst = max(mean.worst, blows)
		}
		mean.squares += float64(blows*blows) / strata
		mean.dealt += dealt / strata
		mean.taken += taken / strata
		mean.takenVariance += float64(taken*taken) / strata
	}
	mean.takenVariance = max(mean.takenVariance-float64(mean.taken*mean.taken), 0)
	return mean
}
