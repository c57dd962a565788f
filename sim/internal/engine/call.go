package engine

import (
	"fmt"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/native/prelude"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
	"github.com/balancelab/balancelab/sim/result"
)

// A call is the action under way.
type call struct {
	action        *action
	actor, target *Body
	first, last   int // its targets, in Fight.targets
	parties       [3]*Body
	rolls         [2]dice.Stream // by the actor, and by its targets
	amounts       dice.Stream    // all other dice
	told          *result.Event  // how the latest amount came about, if anybody watches
	waited        int            // where its effects start in Fight.waiting
	stage
}

// A stage is how far a call has come.
type stage struct {
	owing   bool  // its price is yet to be paid, so its effects wait
	refused bool  // it has been taken back
	felled  int32 // 1 more than the index of one whom those effects have brought down, and so skip
}

func (f *Fight) hasFelled(b *Body) bool { return int(f.felled) == b.Index+1 }

// The parties of an event, beside the actor.
const (
	subject = iota
	other
	source
)

// A waiting step is an effect of an action's rolls, which lands once the price is paid.
type waiting struct {
	step   step
	target *Body
	amount int32
	rolled bool          // it holds an amount of the action's
	zero   bool          // the dice for its amount came to 0
	told   *result.Event // how the amount came about, if anybody watches
}

// atRest restates what holds whenever no action is under way, for compiled code to know.
func (f *Fight) atRest() {
	if prelude.Specialising {
		f.targets, f.waiting = f.targets[:0], f.waiting[:0]
	}
}

// start makes b the actor of a new call.
func (f *Fight) start(b *Body, a *action) {
	f.action, f.actor, f.first = a, b, len(f.targets)
	f.Frames[expr.Actor] = b.Frame
}

// startTotal gives an action that follows from another its own total_dealt, if it has one.
func (f *Fight) startTotal(a *action) {
	if a.totals {
		*f.global(compile.TotalDealt) = 0
	}
}

func (f *Fight) aimAt(target *Body) { f.target, f.Frames[expr.Target] = target, target.Frame }

// act is perform for an action that its actor means, which others may see coming.
func (f *Fight) act() {
	a, b := f.action, f.actor
	if f.Watcher != nil {
		f.tellUse()
	}
	if a.heard&(1<<beforeAction|1<<beforeTargeted) != 0 {
		f.declareTargets()
	}
	if !a.heard.has(onUsed) {
		f.perform()
		return
	}
	first := b
	if len(f.targets) > f.first {
		first = f.targets[f.first]
	}
	if f.perform() {
		f.raiseTagged(onUsed, b, first, 0, a.tags)
	}
}

// declareTargets lets triggers cancel the action, or cancel it for a target, or give it another.
func (f *Fight) declareTargets() {
	a, b := f.action, f.actor
	if len(f.targets) > f.first {
		f.target = f.targets[f.first]
	}
	if len(f.targets) > f.first && b.hearsAny(1<<beforeAction) && f.interrupt(beforeAction, b, f.targets[f.first], a.tags).cancelled {
		f.targets = f.targets[:f.first]
	}
	if a.heard.has(beforeTargeted) {
		kept := f.first
		for i, n := kept, len(f.targets); i < n; i++ {
			p := f.interrupt(beforeTargeted, f.targets[i], b, a.tags)
			if p.target == nil {
				p.target = f.targets[i]
			}
			if !p.cancelled && a.canHave(p.target) && placeOf(p.target, f.targets[f.first:kept]) < 0 {
				f.targets[kept] = p.target
				kept++
			}
		}
		f.targets = f.targets[:kept]
	}
	if !b.Stands() || b.isHeld() {
		f.targets = f.targets[:f.first]
	}
}

// perform runs the call's action on the targets that have been gathered. It reports false if that was taken back.
func (f *Fight) perform() bool {
	if f.first < len(f.targets) {
		f.performOn(f.targets[f.first])
	} else {
		f.priceAlone()
	}
	return !f.refused
}

func (f *Fight) performOn(first *Body) {
	f.last, f.waited, f.stage = len(f.targets), len(f.waiting), stage{owing: true}
	f.aimAt(first)
	f.note(compile.Nth, 1)
	f.run(*unchecked.Of(f.action.first).At(first.nth))
	if used := f.action.used; used != 0 && !f.refused {
		*f.actor.At(used)++
	}
}

func (f *Fight) landWaiting() {
	f.hold(waiting{target: f.target, told: f.told}) // to go on from
	for i, last := f.waited, len(f.waiting)-1; i <= last; i++ {
		f.landing = &f.waiting[i]
		f.told = f.landing.told
		f.aimAt(f.landing.target)
		for j, r := range f.Plan.ofRoll {
			*f.global(r) = f.held[i*len(f.Plan.ofRoll)+j]
		}
		if i < last {
			f.landing.step.run(f)
		}
	}
	f.waiting = f.waiting[:f.waited]
}

// hold makes an effect wait, with the roll that it comes under.
func (f *Fight) hold(w waiting) {
	f.held = f.held[:len(f.waiting)*len(f.Plan.ofRoll)]
	for _, r := range f.Plan.ofRoll {
		f.held = append(f.held, *f.global(r))
	}
	f.waiting = append(f.waiting, w)
}

// priceAlone pays for an action that has lost its targets, as for the first that it had.
func (f *Fight) priceAlone() {
	f.last, f.waited, f.stage = len(f.targets), len(f.waiting), stage{owing: true}
	if a := f.action; a.Priced || a.Recharge != nil {
		f.aimAt(f.target)
		f.run(a.unaimed[f.target.nth])
	} else {
		f.commit()
	}
}

// takeBack refuses the action free of charge if the last amount for its first target came
// to 0. It can be tried again a tick later.
func (f *Fight) takeBack() bool {
	zero, first := false, f.targets[f.first]
	for _, w := range f.waiting[f.waited:] {
		if w.target == first && w.rolled {
			zero = w.zero
		}
	}
	if !zero {
		return false
	}
	f.waiting, f.refused = f.waiting[:f.waited], true
	if ready := f.action.ready; ready != 0 && (f.realtime || f.budgeted) {
		f.actor.setTimer(ready, f.now+f.Period)
	}
	if f.Watcher != nil {
		f.Watcher.Refuse(f.actor.Name, f.action.Name)
	}
	return true
}

// A suspension is what an interrupted action needs in order to go on.
type suspension struct {
	call
	pending   pending
	frames    [4]slot
	registers int // their place in Fight.saved
}

// suspend sets the action under way aside for another, or reports false if they nest too deep.
func (f *Fight) suspend(outer *suspension, next *action) bool {
	if f.depth >= maxChainDepth {
		f.Fail(chainTooLong(next))
		return false
	}
	outer.call, outer.pending, outer.frames, outer.registers = f.call, f.pending, f.Frames, len(f.saved)
	f.saved = append(f.saved, f.registers...)
	f.depth++
	f.spend(1)
	return true
}

// resumeCall goes back to an action that was suspended.
func (f *Fight) resumeCall(outer *suspension) {
	copy(f.registers, f.saved[outer.registers:])
	f.saved, f.targets = f.saved[:outer.registers], f.targets[:f.first]
	f.call, f.pending, f.Frames = outer.call, outer.pending, outer.frames
	f.depth--
}

func chainTooLong(a *action) error {
	if a.Cause == program.Chosen {
		return fmt.Errorf("actions.%s: a chain of actions and triggers passed the limit of %d deep; give the step that uses it a when", a.Name, maxChainDepth)
	}
	return fmt.Errorf("triggers.%s: a chain of triggers passed the limit of %d deep or %d long; give it a cooldown, charges or a when",
		a.Name, maxChainDepth, maxChainLength)
}
