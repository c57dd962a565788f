package play

import (
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// A Probe asks what single actions would do, without playing a fight. It starts at
// the first instant, with starting conditions on. Bodies go by their index in Seats.
type Probe struct {
	fight  *engine.Fight
	ways   *enumerator
	before engine.Snapshot
	gauge  gauge
}

// NewProbe returns a probe of a single fight. It is not safe for concurrent use.
func (p *Plan) NewProbe() (*Probe, error) {
	if p.crawl != nil {
		return nil, errors.New("a crawl has no single fight to look at")
	}
	f := p.newFight()
	f.Begin(dice.NewStream(0))
	probe := &Probe{fight: f, ways: newEnumerator(f)}
	f.Gauge = &probe.gauge
	return probe, f.Fault
}

// Health returns a body's health and its maximum.
func (p *Probe) Health(body int) (health, maximum int) {
	b := p.fight.Bodies[body]
	return int(b.Health()), p.fight.MaxHealth(b)
}

func (p *Probe) pool(body int) (*engine.Body, *compile.State) {
	b := p.fight.Bodies[body]
	return b, b.Kind.State(p.fight.Plan.Rules.Attributes.Roles.Pool)
}

// Pool returns what is in a body's pool.
func (p *Probe) Pool(body int) float64 {
	if b, pool := p.pool(body); pool != nil {
		return p.fight.Plan.Calc.Shown(p.fight.Read(b, pool))
	}
	return 0
}

// An Appraisal is the exact expectation of one use of an action on one target.
// Damage and healing are not capped by the target's health.
type Appraisal struct {
	Cast   [4]float64 // by d20.CastOutcome; without a cast roll it always lands
	Resist [3]float64 // by d20.ResistOutcome, summing to the chance that the cast lands
	// Outcomes holds how often each outcome of the ruleset's own checks comes, in the order of the checks.
	Outcomes []Outcome
	// Damage, Healing, Backlash and Cost, which is taken from the pool, are means over all outcomes.
	// Backlash is all the damage that the actor does to itself, unless it is its own target.
	Damage, Healing, Backlash, Cost float64
	// Obstacle says why the action could not be used on that target now; it is empty if it could.
	Obstacle string
}

// An Outcome is one of a check's, and the mean number of times that it comes in one use.
type Outcome struct {
	Check, Name string
	Times       float64
}

// A gauge notes one way that a rehearsal goes.
type gauge struct {
	cast                      d20.CastOutcome
	resist                    d20.ResistOutcome
	outcomes                  []checked
	actor, target             *engine.Body
	damage, healing, backlash int
}

type checked struct {
	check   *program.Check
	outcome int
}

func (g *gauge) Checked(check *program.Check, _ *compile.Roll, outcome int) int {
	switch check.ID {
	case program.Cast:
		g.cast = d20.CastOutcome(outcome)
	case program.Resist:
		g.resist = d20.ResistOutcome(outcome)
	default:
		g.outcomes = append(g.outcomes, checked{check, outcome})
	}
	return outcome
}

func (g *gauge) Weighed(w engine.Weight) {
	switch {
	case w.Healing:
		g.healing += w.Amount
	case w.Backlash || w.To == g.actor && w.To != g.target:
		g.backlash += w.Amount
	case w.To == g.target:
		g.damage += w.Amount
	}
}

// maxWays bounds the work of one appraisal.
const maxWays = 5_000_000

// measure enumerates a rehearsal, which returns its cost, and leaves the fight as it was.
func (p *Probe) measure(actor, target *engine.Body, rehearse func() float64) (a Appraisal, err error) {
	f, g, ways := p.fight, &p.gauge, 0
	f.Save(&p.before)
	p.ways.each(func() bool {
		*g = gauge{cast: d20.Landed, resist: d20.Full, outcomes: g.outcomes[:0], actor: actor, target: target}
		cost := rehearse()
		a.add(g, cost, p.ways.weight)
		if err = f.Fault; err == nil && ways == maxWays {
			err = fmt.Errorf("the dice of one use can fall in more than the limit of %d ways; sample it with balance run instead", maxWays)
		}
		ways++
		f.Load(&p.before)
		return err == nil
	})
	return a, err
}

func (a *Appraisal) add(g *gauge, cost, chance float64) {
	if a.Cast[g.cast] += chance; g.cast >= d20.Landed {
		a.Resist[g.resist] += chance
	}
	for _, c := range g.outcomes {
		first := slices.IndexFunc(a.Outcomes, func(o Outcome) bool { return o.Check == c.check.ID })
		if first < 0 {
			first = len(a.Outcomes)
			for _, o := range c.check.Outcomes {
				a.Outcomes = append(a.Outcomes, Outcome{Check: c.check.ID, Name: o.Name})
			}
		}
		a.Outcomes[first+c.outcome].Times += chance
	}
	a.Damage += float64(chance * float64(g.damage))
	a.Healing += float64(chance * float64(g.healing))
	a.Backlash += float64(chance * float64(g.backlash))
	a.Cost += float64(chance * cost)
}

// Appraise enumerates the rolls of one use. The action must be in the actor's list.
func (p *Probe) Appraise(actor int, action string, target int) (Appraisal, error) {
	e, err := p.find(actor, action, target)
	if err != nil {
		return Appraisal{}, err
	}
	f := p.fight
	b, t := f.Bodies[actor], f.Bodies[target]
	obstacle := obstacles[f.ObstacleTo(b, e, t).Test]
	a, err := p.measure(b, t, func() float64 { return f.Rehearse(b, e, t) })
	a.Obstacle = obstacle
	return a, err
}

var obstacles = map[engine.Test]string{
	engine.OwnGuard: "its requirements do not hold", engine.TargetGuard: "its requirements do not hold",
	engine.TargetDown: "the target is down", engine.OutOfReach: "the target is out of range",
	engine.Unpaid: "its cost or its items cannot be paid",
}

// Aims reports whether an action of the actor's list can ever have that target.
func (p *Probe) Aims(actor int, action string, target int) bool {
	b := p.fight.Bodies[actor]
	return slices.ContainsFunc(b.Entries(), func(e *engine.Entry) bool { return e.ID == action && e.Aims(b, p.fight.Bodies[target]) })
}

// ErrCannotAim marks the error for a target that an action can never have.
var ErrCannotAim = errors.New("cannot aim")

func (p *Probe) entry(actor int, action string) *engine.Entry {
	entries := p.fight.Bodies[actor].Entries()
	if i := slices.IndexFunc(entries, func(e *engine.Entry) bool { return e.ID == action }); i >= 0 {
		return entries[i]
	}
	return nil
}

func (p *Probe) find(actor int, action string, target int) (*engine.Entry, error) {
	b, t := p.fight.Bodies[actor], p.fight.Bodies[target]
	switch e := p.entry(actor, action); {
	case e == nil:
		return nil, fmt.Errorf("%s cannot use %s: it is not in its priority list", b.Sheet.Name, action)
	case e.Action == nil:
		return nil, fmt.Errorf("%s cannot use %s: %s", b.Sheet.Name, action, e.Unusable)
	case !e.Aims(b, t):
		return nil, fmt.Errorf("%s %w %s at %s; see the action's target", b.Sheet.Name, ErrCannotAim, action, t.Sheet.Name)
	default:
		return e, nil
	}
}
