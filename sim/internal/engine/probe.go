package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
)

// A Probe asks what single actions would do, without playing a fight. It starts at
// the first instant, with starting conditions on. Bodies go by their index in Seats.
type Probe struct {
	fight *fight
	ways  *enumerator
}

// NewProbe returns a probe of a single fight. It is not safe for concurrent use.
func (p *Plan) NewProbe() (*Probe, error) {
	if p.crawl != nil {
		return nil, errors.New("a crawl has no single fight to look at")
	}
	f := newFight(p.arena, nil)
	f.reset()
	f.deal(dice.NewStream(0))
	f.begin()
	return &Probe{f, newEnumerator(f)}, f.Fault
}

// SetStacks makes a body bear a condition, as far as formulas and modifiers can tell,
// and returns the stacks that it had. It reports false if nothing in the plan can
// give the body that condition.
func (p *Probe) SetStacks(body int, condition string, stacks int) (before int, ok bool) {
	c := p.fight.bodies[body].condition(condition)
	if c == nil {
		return 0, false
	}
	before = int(p.fight.Slots[c.stacks])
	p.fight.Slots[c.stacks] = min(int32(stacks), c.maxStacks)
	return before, true
}

// Health returns a body's health and its maximum.
func (p *Probe) Health(body int) (health, maximum int) {
	b := p.fight.bodies[body]
	return int(p.fight.Slots[b.health]), p.fight.Get(&b.maxHealth)
}

// Pool returns what is in a body's pool.
func (p *Probe) Pool(body int) float64 {
	return p.fight.calc.Shown(p.fight.read(p.fight.bodies[body].pool))
}

// PulseDamage returns the damage of one pulse of a condition, at its present stacks.
func (p *Probe) PulseDamage(source, bearer int, condition string) (damage int) {
	if c := p.fight.bodies[bearer].condition(condition); c != nil && c.pulses != nil {
		for _, pulse := range c.pulses[source] {
			if pulse.damage != nil {
				damage += p.fight.Get(pulse.damage)
			}
		}
	}
	return damage
}

// An Appraisal is the exact expectation of one use of an action on one target.
// Damage and healing are not capped by the target's health.
type Appraisal struct {
	Cast   [4]float64 // by d20.CastOutcome; without a cast roll it always lands
	Resist [3]float64 // by d20.ResistOutcome, summing to the chance that the cast lands
	// Damage, Healing, Backlash and Cost, which is taken from the pool, are means over all outcomes.
	Damage, Healing, Backlash, Cost float64
	// Obstacle says why the action could not be used on that target now; it is empty if it could.
	Obstacle string
}

// Appraise enumerates the rolls of one use. The action must be in the actor's list.
func (p *Probe) Appraise(actor int, action string, target int) (Appraisal, error) {
	e, a, err := p.find(actor, action, target)
	if err != nil {
		return Appraisal{}, err
	}
	f := p.fight
	worth, cost := Appraisal{Obstacle: f.obstacleNow(e, e.optionOn(a.target))}, 0.0
	for _, paid := range a.move.payments {
		if paid.slot == a.move.actor.pool.slot {
			cost = f.calc.Shown(paid.amount)
		}
	}
	p.ways.each(func() bool {
		cast, h, backlash := f.cast(a), hit{}, 0
		if cast >= d20.Landed {
			h = f.weigh(a, cast == d20.Crit, f.Get(&a.extraDice))
			worth.Resist[h.grade] += p.ways.weight
		} else if cast == d20.Misfire && a.move.backlash != nil {
			backlash = f.rollAmount(a.move.backlash, false, 0)
		}
		worth.Cast[cast] += p.ways.weight
		worth.Damage += float64(p.ways.weight * float64(max(h.damage, 0)))
		worth.Healing += float64(p.ways.weight * float64(max(h.healing, 0)))
		worth.Backlash += float64(p.ways.weight * float64(backlash))
		if !a.move.freeZero || !h.rolledZero {
			worth.Cost += float64(p.ways.weight * cost)
		}
		return f.Fault == nil
	})
	return worth, f.Fault
}

// obstacleNow says what keeps an entry from an option at this instant, if anything does.
func (f *fight) obstacleNow(e *entry, o *option) string {
	switch found := f.obstacleToOption(e, o); {
	case found == outranked:
		return ""
	case found.reason == outOfReach:
		return "the target is out of range"
	case found.reason == "":
		return "the target is down"
	case f.failing(e.guards)+f.failing(o.guards) != "":
		return "its requirements do not hold"
	}
	return "its cost or its items cannot be paid"
}

// Aims reports whether an action of the actor's list can ever have that target.
func (p *Probe) Aims(actor int, action string, target int) bool {
	return slices.ContainsFunc(p.fight.bodies[actor].entries, func(e entry) bool {
		return e.move.id == action && e.optionOn(p.fight.bodies[target]) != nil
	})
}

// ErrCannotAim marks the error for a target that an action can never have.
var ErrCannotAim = errors.New("cannot aim")

func (p *Probe) find(actor int, action string, target int) (*entry, *aim, error) {
	b := p.fight.bodies[actor]
	named := func(e entry) bool { return e.move.id == action }
	i := slices.IndexFunc(b.entries, named)
	if i < 0 {
		why := "it is not in its priority list"
		if i = slices.IndexFunc(b.dormant, named); i >= 0 {
			why = b.dormant[i].guards[0].name
		}
		return nil, nil, fmt.Errorf("%s cannot use %s: %s", b.sheet.Name, action, why)
	}
	o := b.entries[i].optionOn(p.fight.bodies[target])
	if o == nil {
		return nil, nil, fmt.Errorf("%s %w %s at %s; see the action's target", b.sheet.Name, ErrCannotAim, action, p.fight.bodies[target].sheet.Name)
	}
	return &b.entries[i], o.aim, nil
}
