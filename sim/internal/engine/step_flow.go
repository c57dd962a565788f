package engine

import (
	"fmt"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// This file holds the steps that choose, repeat and aim other steps.

type branch struct {
	test       compile.Quantity
	then, none step
}

func (s stepper) If(w *program.If) step {
	test := s.Holds(w.Test)
	switch holds, constant := test.Flat.Constant(); {
	case !constant || test.Dice != nil: // which fall whatever has folded, or those after them would shift
		return &branch{test, s.steps(w.Then), s.steps(w.Else)}
	case holds != 0:
		return s.steps(w.Then)
	}
	return s.steps(w.Else)
}

func (b *branch) run(f *Fight) step {
	var holds bool
	if b.test.Dice == nil {
		holds = f.Get(&b.test.Flat) != 0
	} else if holds = f.roll(&b.test, &f.amounts) != 0; f.Watcher != nil {
		f.tellTest(holds)
	}
	if holds {
		return b.then
	}
	return b.none
}

type repeat struct {
	next  step
	count compile.Quantity
	place string
	steps step
}

func (s stepper) Repeat(w *program.Repeat) step {
	s.last = false
	return &repeat{s.next, s.Whole(w.Count), w.Count.Place, s.alone(w.Steps)}
}

func (r *repeat) run(f *Fight) step {
	n := f.roll(&r.count, &f.amounts)
	if n > model.MaxRepeats {
		f.Fail(fmt.Errorf("%s: comes to %d, past the limit of %d; cap it with min", r.place, n, model.MaxRepeats))
	}
	if f.Watcher != nil {
		f.tellRoll("repeat", n)
	}
	for f.spend(max(n, 0)); n > 0 && f.Fault == nil; n-- {
		f.run(r.steps)
	}
	return r.next
}

type each struct {
	next  step
	aim   *aim   // nil for the action's targets, as they are
	steps []step // by the kind of the target
}

func (s stepper) Each(w *program.Each) step {
	e := &each{next: s.next, steps: make([]step, len(s.Kinds))}
	switch aim := &w.Aim; {
	case aim.Role != model.Targets || aim.Guards != nil || aim.Count.Root != nil || aim.Area != nil:
		e.aim = new(s.aim(s.Scope, aim, s.targets, nil))
		e.aim.centred = true
	case s.action.single && !s.aside:
		return s.steps(w.Steps)
	}
	s.aside, s.last = true, s.last && e.aim != nil && e.aim.lone
	for _, target := range s.Targets(s.Actor(), &w.Aim, s.targets) {
		s.Scope = s.On(target)
		e.steps[target.Index] = s.alone(w.Steps)
	}
	return e
}

func (e *each) run(f *Fight) step {
	outer, nth := f.target, *f.global(compile.Nth)
	if e.aim == nil || !e.aim.lone {
		e.runOnAll(f)
	} else if t := f.loneTarget(e.aim); t != nil {
		f.spend(1)
		e.runOn(f, t, 1)
	}
	f.note(compile.Nth, nth)
	f.aimAt(outer)
	return e.next
}

func (e *each) runOnAll(f *Fight) {
	from, to, found := f.first, f.last, len(f.targets)
	if e.aim != nil {
		f.gather(e.aim, nil)
		from, to = found, len(f.targets)
		f.spend(to - from)
	}
	for i := from; i < to && f.Fault == nil; i++ {
		if e.aim == nil {
			*f.global(compile.Dealt), *f.global(compile.Overkill), *f.global(compile.Healed) = 0, 0, 0
		}
		e.runOn(f, f.targets[i], int32(i-from+1))
	}
	f.targets = f.targets[:found]
}

func (e *each) runOn(f *Fight, target *Body, nth int32) {
	f.note(compile.Nth, nth)
	f.aimAt(target)
	f.run(e.steps[target.nth])
}

// A use step runs another action in the middle of this one.
type use struct {
	next   step
	action *action
	on     model.Recipient
}

func (s stepper) Use(w *program.Use) step {
	return &use{s.next, s.unchosen(s.kinds[s.Actor().Index], w.Action), w.On}
}

func (u *use) run(f *Fight) step {
	a, b, target := u.action, f.actor, f.recipient(recipientOf(u.on))
	var outer suspension
	if !b.Stands() || b.isHeld() || f.over || !f.suspend(&outer, a) {
		return u.next
	}
	f.start(b, a)
	f.startTotal(a)
	f.using++
	switch {
	case !f.passes(a):
	case u.on == "":
		f.nextDice(&b.actions)
		f.gather(&a.aim, nil)
	case a.aim.eligible(b, target) && f.admits(b, &a.aim, target, inReach):
		f.nextDice(&b.actions)
		f.gather(&a.aim, target)
	}
	if len(f.targets) > f.first {
		f.act()
	}
	// Later steps read its outcomes, and all that it dealt.
	f.using--
	dealt, saved := *f.global(compile.TotalDealt)*bit(a.totals), f.saved[outer.registers:]
	for _, r := range f.Plan.Outcomes {
		saved[r-compile.FirstRegister] = *f.global(r)
	}
	f.resumeCall(&outer)
	f.note(compile.Dealt, dealt)
	f.addDealt(dealt)
	return u.next
}

// A raise step raises an event of its recipient's, with the other party as the other.
type raise struct {
	onward
	to    recipient
	event event
}

func (s stepper) Raise(w *program.Raise) step {
	if !s.plan.heard.has(eventOf(w.Event)) {
		return s.next
	}
	return s.effect(&raise{to: recipientOf(w.To), event: eventOf(w.Event)})
}

func (r *raise) run(f *Fight) step {
	subject, other := f.recipient(r.to), f.recipient(!r.to)
	if r.to == toActor && f.action.Cause == program.Chosen && f.action.Rolls != nil {
		other = f.targets[f.first]
	}
	if !f.hasFelled(subject) {
		f.raiseTagged(r.event, subject, other, 0, f.action.tags)
	}
	return r.next
}
