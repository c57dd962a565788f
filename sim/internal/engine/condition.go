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
		c.Uptime = b.Stopwatch(k.Kind, "uptime", c.ID, c.Stacks).Counter
		c.sustains = slices.ContainsFunc(k.Met, func(met *compile.Kind) bool {
			return slices.ContainsFunc(met.Conditions, func(dependent *compile.Condition) bool { return dependent.EndsWith == c.ID })
		})
		if k.conditions = append(k.conditions, c); c.NextPulse != 0 {
			k.pulsing = append(k.pulsing, c.NextPulse)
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

var opener = &action{Action: &program.Action{Cause: program.Upkeep}}

// open gives b the conditions that it starts with.
func (f *Fight) open(source, b *Body) {
	if b.opening == nil || !f.Stands(b) {
		f.keepUnderCeilings(source, b)
		return
	}
	f.start(source, opener)
	f.aimAt(b)
	f.amounts = f.seats[b.Index].choices.Skip(purposeGap + uint64(f.now)*actionGap)
	f.run(b.opening)
	f.keepUnderCeilings(source, b)
}

// conditionsOf returns the indices of the conditions that b has, oldest first.
func (f *Fight) conditionsOf(b *Body) []int32 {
	at := b.Frame + b.Kind.Applied
	return f.Slots[at+1:][:f.Slots[at]]
}

// noteConditions pushes conditionsOf onto f.values, where they stay as they are, and returns their place.
func (f *Fight) noteConditions(b *Body) (from int) {
	from = len(f.values)
	f.values = append(f.values, f.conditionsOf(b)...)
	return from
}

// makeYoungest moves c, which b may lack, to the end of the order of age.
func (f *Fight) makeYoungest(b *Body, c *condition) {
	f.forget(b, c)
	n := f.At(b, b.Kind.Applied)
	*n++
	*f.At(b, b.Kind.Applied+*n) = c.Index
}

func (f *Fight) forget(b *Body, c *condition) {
	list := f.conditionsOf(b)
	if i := slices.Index(list, c.Index); i >= 0 {
		for ; i+1 < len(list); i++ {
			list[i] = list[i+1]
		}
		list[i] = 0
		*f.At(b, b.Kind.Applied)--
	}
}

// apply gives b so many stacks of c until a moment.
func (f *Fight) apply(source, b *Body, c *condition, stacks int32, expiry moment) {
	had := *f.At(b, c.Stacks)
	if had == 0 {
		f.count(b, c.Uptime, -int64(f.now))
		if c.PreventsActions {
			*f.At(b, compile.Held)++
		}
	} else if c.Stacking == model.Replace && c.sustains {
		f.endDependents(b, c)
	}
	fresh := had == 0 || c.Stacking == model.Replace
	switch left := *f.At(b, c.Expiry); {
	case fresh:
		had = 0
		f.makeYoungest(b, c)
	case c.Stacking == model.Extend && expiry != never && left != never:
		expiry = min(left+expiry-f.now, f.Horizon+never/4)
	default:
		expiry = max(expiry, left)
	}
	if c.MaxDuration > 0 {
		expiry = min(expiry, f.after(f.Plan.Units(int64(c.MaxDuration))))
	}
	*f.At(b, c.Stacks) = min(had+stacks, c.Most)
	f.schedule(b, c.Expiry, expiry)
	if c.Source != 0 {
		*f.At(b, c.Source) = int32(source.Index)
	}
	if c.NextPulse != 0 && fresh {
		f.schedule(b, c.NextPulse, f.after(c.Delay))
	}
	if f.Watcher != nil {
		f.tellApplied(source, b, c)
	}
	if c.PreventsActions && b.kind.tool != nil {
		f.breakWindup(b)
	}
	f.raiseAbout(onConditionApplied, b, source, c)
}

func (f *Fight) raiseAbout(e event, b, other *Body, c *condition) {
	if b.hears.has(e) {
		f.queue(&happening{event: e, subject: b, other: other, about: c, tags: c.tags})
	}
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
	if *f.At(b, c.Stacks) == 0 {
		return
	}
	if why != bearerDown {
		f.raiseAbout(onConditionRemoved, b, by, c)
	}
	*f.At(b, c.Stacks), *f.At(b, c.Expiry) = 0, never
	f.forget(b, c)
	if c.NextPulse != 0 {
		*f.At(b, c.NextPulse) = never
	}
	if c.Source != 0 {
		*f.At(b, c.Source) = 0
	}
	for _, v := range c.Values {
		*f.At(b, v.Slot) = 0
	}
	if c.PreventsActions {
		*f.At(b, compile.Held)--
	}
	f.count(b, c.Uptime, int64(f.now))
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventRemove, Target: b.Name, Subject: c.ID, Outcome: string(why)})
	}
	if c.sustains {
		f.endDependents(b, c)
	}
	if c.Dismisses && f.Stands(b) {
		f.dismiss(b)
	}
}

// endDependents removes all that source has applied which ends with a condition of its own.
func (f *Fight) endDependents(source *Body, sustaining *condition) {
	for _, b := range f.order {
		from := f.noteConditions(b)
		for i, to := from, len(f.values); i < to; i++ {
			if c := b.kind.conditions[f.values[i]]; c.EndsWith == sustaining.ID && int(*f.At(b, c.Source)) == source.Index {
				f.remove(b, c, source, removed)
				f.keepUnderCeilings(source, b)
			}
		}
		f.values = f.values[:from]
	}
}

// pulse runs the periodic effects of one of b's conditions once, with its source as the actor.
func (f *Fight) pulse(b *Body, c *condition) {
	from := f.Bodies[*f.At(b, c.Source)]
	a := c.pulses[from.Kind.Index]
	f.start(from, a)
	f.parties = [3]*Body{subject: b, other: from, source: from}
	if a.Rolled {
		f.nextDice(&f.seats[b.Index].triggers)
	}
	f.targets = append(f.targets, b)
	f.perform()
	f.targets = f.targets[:f.first]
	f.raiseAbout(onPulse, b, from, c)
}
