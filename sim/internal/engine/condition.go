package engine

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/result"
)

// A condition is one as a kind may bear it.
type condition struct {
	*compile.Condition
	triggers []*trigger
	hears    events    // by those
	pulses   []*action // by the kind of its source
	tags     *compile.TagSet
	sustains bool // others end with it
}

func (k *kind) condition(id string) *condition {
	if c := k.Condition(id); c != nil {
		return k.conditions[c.Index]
	}
	return nil
}

func (b *builder) conditions(k *kind) {
	for _, compiled := range k.Conditions {
		c := &condition{Condition: compiled, tags: b.TagSet(compiled.Tags, []string{compiled.ID})}
		c.Uptime = b.Stopwatch(k.Kind, "uptime", c.ID)
		c.sustains = slices.ContainsFunc(k.Met, func(met *compile.Kind) bool {
			return slices.ContainsFunc(met.Conditions, func(dependent *compile.Condition) bool { return dependent.EndsWith == c.ID })
		})
		k.conditions, k.holdable = append(k.conditions, c), k.holdable || c.PreventsActions
		if c.NextPulse != 0 {
			k.pulsing = append(k.pulsing, c)
		}
	}
}

// pulses builds those of the conditions that k may apply.
func (b *builder) pulses(k *kind) {
	for _, p := range k.Pulses {
		a := b.actionOn(k, p.Action, p.Bearers)
		for _, bearer := range p.Bearers {
			c := b.kinds[bearer.Index].condition(p.ID)
			if c.pulses == nil {
				c.pulses = make([]*action, len(b.Kinds))
			}
			c.pulses[k.Index] = a
		}
	}
}

// An opening is a condition that a kind starts with, from itself or from its summoner.
type opening struct {
	source, bearer *compile.Kind
	id             string
}

func (b *builder) openings() map[opening]step {
	openings := map[opening]step{}
	b.plan.opener = &action{Action: &program.Action{Cause: program.Upkeep}}
	for source, bearer := range b.Openings {
		for _, id := range bearer.Sheet.Conditions {
			if key := (opening{source, bearer.Kind, id}); openings[key] == nil {
				s := stepper{builder: b, Scope: b.Scope(source, bearer.Kind)}
				openings[key] = s.Apply(source.Program.Opening(id))
			}
		}
	}
	return openings
}

// open gives b the conditions that it starts with.
func (f *Fight) open(source, b *Body) {
	if b.opening == nil || !b.Stands() {
		f.keepUnderCeilings(source, b)
		return
	}
	f.start(source, f.Plan.opener)
	f.aimAt(b)
	f.amounts = b.choices.Skip(purposeGap + uint64(f.now)*actionGap)
	for _, s := range b.opening {
		f.run(s)
	}
	f.keepUnderCeilings(source, b)
}

// condition returns the nth oldest of those that b has, from 1.
func (b *Body) condition(nth int32) *condition {
	return b.kind.conditions[*b.At(compile.Applied + nth)]
}

// noteConditions pushes the indices of b's conditions onto f.values, where they stay as they are, and returns their place.
func (f *Fight) noteConditions(b *Body) (from int) {
	from, count := len(f.values), compile.Applied
	for i := range *b.At(count) {
		f.values = append(f.values, *b.At(count + 1 + i))
	}
	return from
}

// enrol puts c, which b lacks, at the end of the order of age.
func (b *Body) enrol(c *condition) {
	n := b.At(compile.Applied)
	*n++
	*b.At(compile.Applied + *n), b.hears = c.Index, b.hears|c.hears
}

// strikeOff takes c, which b has, out of the order of age.
func (b *Body) strikeOff(c *condition) {
	count := compile.Applied
	at, later := count+*b.At(count), int32(0)
	for ; at > count; at-- {
		if *b.At(at), later = later, *b.At(at); later == c.Index {
			break
		}
	}
	if *b.At(count)--; c.hears != 0 {
		b.listenAfresh()
	}
}

// apply gives b so many stacks of c until a moment.
func (f *Fight) apply(source, b *Body, c *condition, stacks int32, expiry moment) {
	if c.sustains && c.Stacking == model.Replace && *b.At(c.Stacks) > 0 {
		if f.endDependents(b, c); !b.Stands() {
			return
		}
	}
	had := *b.At(c.Stacks)
	if had == 0 {
		b.count(c.Uptime, -int64(f.now))
		if c.PreventsActions {
			*b.At(compile.Held)++
		}
	}
	fresh := had == 0 || c.Stacking == model.Replace
	switch left := *b.At(c.Expiry); {
	case fresh:
		if had = 0; *b.At(c.Stacks) > 0 {
			b.strikeOff(c)
		}
		b.enrol(c)
	case c.Stacking == model.Extend && expiry != never && left != never:
		expiry = min(left+expiry-f.now, f.Horizon+never/4)
	default:
		expiry = max(expiry, left)
	}
	if c.MaxDuration > 0 {
		expiry = min(expiry, f.after(f.Plan.Units(int64(c.MaxDuration))))
	}
	*b.At(c.Stacks) = min(had+stacks, c.Most)
	f.schedule(b, c.Expiry, expiry)
	if c.Source != 0 {
		*b.At(c.Source) = int32(source.Index)
	}
	if c.NextPulse != 0 && fresh {
		f.schedulePulse(b, c, f.after(c.Delay))
	}
	if f.Watcher != nil {
		f.tellApplied(source, b, c)
	}
	if c.PreventsActions && b.kind.tool != nil {
		f.breakWindup(b)
	}
	f.raiseAbout(onConditionApplied, b, source, c)
}

// An ending is why a condition was removed.
type ending string

const (
	expired    ending = "expired"
	removed    ending = "removed"
	bearerDown ending = "down"
)

// remove takes c from b, if it has it.
func (f *Fight) remove(b *Body, c *condition, by *Body, why ending) {
	if *b.At(c.Stacks) == 0 {
		return
	}
	if why != bearerDown {
		f.raiseAbout(onConditionRemoved, b, by, c)
	}
	*b.At(c.Stacks), *b.At(c.Expiry) = 0, never
	b.strikeOff(c)
	if c.NextPulse != 0 {
		*b.At(c.NextPulse) = never
	}
	if c.Source != 0 {
		*b.At(c.Source) = 0
	}
	for _, v := range c.Values {
		*b.At(v.Slot) = 0
	}
	if c.PreventsActions {
		*b.At(compile.Held)--
	}
	b.count(c.Uptime, int64(f.now))
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventRemove, Target: b.Name, Subject: c.ID, Outcome: string(why)})
	}
	if c.sustains {
		f.endDependents(b, c)
	}
	if c.Dismisses && b.Stands() {
		f.dismiss(b)
	}
}

// endDependents removes all that source has applied which ends with a condition of its own.
func (f *Fight) endDependents(source *Body, sustaining *condition) {
	for _, b := range f.order {
		from := f.noteConditions(b)
		for i, to := from, len(f.values); i < to; i++ {
			if c := b.kind.conditions[f.values[i]]; c.EndsWith == sustaining.ID && int(*b.At(c.Source)) == source.Index {
				f.remove(b, c, source, removed)
				f.keepUnderCeilings(source, b)
			}
		}
		f.values = f.values[:from]
	}
}

// runPulse runs the periodic effects of one of b's conditions once, with its source as the actor.
func (f *Fight) runPulse(b *Body, c *condition) { f.pulseFrom(f.Bodies[*b.At(c.Source)], b, c) }

func (f *Fight) pulseFrom(from, b *Body, c *condition) {
	a := c.pulses[from.Kind.Index]
	f.start(from, a)
	f.parties = [3]*Body{subject: b, other: from, source: from}
	if a.Rolled {
		f.nextDice(&b.triggers)
	}
	f.targets = append(f.targets, b)
	*f.global(compile.TotalDealt) = 0
	f.performOn(b)
	f.targets = f.targets[:f.first]
	f.raiseAbout(onPulse, b, from, c)
}
