package engine

import (
	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// effects are what a move does to one recipient besides damage and healing.
type effects struct {
	changes [whole + 1][]change // by share
	remove  []*borne
	apply   []application
}

// A change gives a stored value its next value.
type change struct {
	stored
	integer number     // the next value of an integer, or the index of a symbol
	exact   *expr.Expr // the next value of a fraction
	symbols []model.Value
	limit   *number // a maximum that other changes may move; it is read once they are made
}

// origin tells actions, which count as hits, from triggers, which do not.
type origin bool

const (
	byAction  origin = true
	byTrigger origin = false
)

// land applies a hit. A target that goes down gets no more.
func (f *fight) land(a *aim, h hit, from origin) {
	actor, target := a.move.actor, a.target
	if h.damage >= 0 && f.stands(target) {
		taken := min(h.damage, f.Slots[target.health])
		if from == byAction {
			f.raiseBlow(actor.triggers.hit, a, taken)
			f.raise(target.triggers.beingHit, actor, taken)
		}
		f.hurt(actor, target, h.damage, cause{a.move.id, a.move.counters.damage})
		if !f.stands(target) {
			return
		}
	}
	if h.healing >= 0 && (f.stands(target) || a.move.revives) {
		f.heal(actor, target, h.healing, cause{a.move.id, a.move.counters.healing})
	}
	if h.grade == d20.Resisted {
		f.raise(target.triggers.resisting, actor, 0)
	} else if a.effects != nil {
		f.affect(actor, target, a.effects, effectShare[h.grade])
	}
}

// affectActor runs m's effects on its actor, once it has landed on f.targets.
func (f *fight) affectActor(m *move) {
	own := m.own
	for i, o := range f.targets {
		if o.aim.merged != nil {
			own = o.aim.merged[f.hits[i].grade]
		}
	}
	f.affect(m.actor, m.actor, own, whole)
}

// affect modifies, removes and applies, in that order.
func (f *fight) affect(actor, recipient *body, e *effects, s share) {
	if len(e.changes[s]) > 0 && f.stands(recipient) {
		f.modify(actor, recipient, e.changes[s])
	}
	if !f.stands(recipient) {
		return
	}
	for _, c := range e.remove {
		if f.Slots[c.stacks] > 0 {
			f.remove(c, actor, removed)
		}
	}
	for i := range e.apply {
		f.apply(actor, recipient, &e.apply[i], min(s, e.apply[i].share))
	}
	f.keepUnderCeilings(actor, recipient)
}

// modify works out all changes before it commits any.
func (f *fight) modify(actor, recipient *body, changes []change) {
	f.changed = f.changed[:0]
	for i := range changes {
		if c := &changes[i]; c.fraction {
			f.changed = append(f.changed, c.encode(f.Eval(c.exact)))
		} else {
			f.changed = append(f.changed, int32(f.Get(&c.integer)))
		}
	}
	health := f.Slots[recipient.health]
	for i := range changes {
		next := &f.Slots[changes[i].slot]
		*next, f.changed[i] = f.changed[i], *next
	}
	for i := range changes {
		c := &changes[i]
		if c.limit != nil {
			f.write(c.stored, min(f.read(c.stored), float64(f.Get(c.limit))))
		}
		if f.log != nil {
			f.log.modify(f, recipient, c, f.decode(c.stored, f.changed[i]))
		}
	}
	if f.Slots[recipient.health] != health {
		f.healthChanged(actor, recipient, health)
	}
}
