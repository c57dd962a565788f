package tactics

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// newCandidate returns an entry without a when, with its limits but not yet its worth.
func (a *appraiser) newCandidate(s *stage, u use) candidate {
	c := candidate{entry: model.Entry{Action: u.action}, stock: math.Inf(1), until: math.Inf(1)}
	who, clock := a.combatants[u.seat], "action "+u.action
	c.cooldown.runs = a.probe.Cooldown(u.seat, u.action)
	if action := a.rules.Actions[u.action]; action != nil {
		pool := a.rules.Attributes.Roles.Pool
		c.cost = float64(action.Cost[pool].Fixed)
		for _, m := range action.Result.Modify {
			if m.Field() == pool && m.Add != nil && (m.Recipient == model.ToActor || u.target == u.seat) {
				c.refund += float64(m.Add.Fixed)
			}
		}
		for _, item := range action.Consumes {
			c.stock = min(c.stock, float64(who.Items[item.Item]/item.Quantity))
		}
		if action.CooldownGroup != "" {
			clock = "group " + action.CooldownGroup
		}
	} else if u.action == model.UseTool {
		tool := a.rules.Tools[who.Tool]
		c.cooldown.runs = span(a.rules.Combat.Tick * model.Span(tool.WindupTicks+tool.ReleaseTicks+tool.RecoverTicks))
	}
	c.cooldown.index = s.timer(clock)
	return c
}

// betterThanNothing is the least worth of an attack. A lucky roll may get through
// where the mean does not, and no fight is won without one.
const betterThanNothing = 0.01

// An option is an action that a seat knows, rated.
type option struct {
	candidate // for taking it at any time
	rating    rating
	action    *model.Action // nil for auto_attack and a tool
	targets   []int
	shortPool float64 // its worth when overdrawn, if it can be
}

func (a *appraiser) optionsOf(seat int, s *stage) (options []*option) {
	for _, known := range a.combatants[seat].Priority {
		if targets := a.targetsOf(seat, known.Action); targets != nil {
			options = append(options, a.option(s, use{seat, known.Action, targets[0]}, targets))
		}
	}
	return options
}

func (a *appraiser) option(s *stage, u use, targets []int) *option {
	o := &option{candidate: a.newCandidate(s, u), action: a.rules.Actions[u.action], targets: targets}
	o.rating = a.rate(u.seat, u.action, targets, a.opening)
	if o.action == nil {
		o.direct = max(o.rating.direct, betterThanNothing)
		return o
	}
	if o.from, o.until = a.window(u, targets); o.from > o.until {
		a.enable(s, u, o)
	}
	o.direct = o.rating.direct + o.rating.healing
	if o.action.Result.Damage != nil && !a.allied(u.seat, u.target) {
		o.direct = max(o.direct, betterThanNothing)
	}
	if a.rules.D20.Overdraw && o.cost > 0 {
		undo := a.probe.Suppose(a.length, a.healthAt(a.length)) // pools run short late in a fight
		a.probe.SetPool(u.seat, 0)
		short := a.rate(u.seat, u.action, targets, a.appraise)
		undo()
		o.shortPool = short.direct + short.healing + short.lasting
	}
	return o
}

// healthAt is the share of health that everybody is supposed to have left at time t.
func (a *appraiser) healthAt(t float64) float64 { return max(1-t/a.length, 0.1) }

// window returns the stretch of the fight in which an action's requirements hold, as time
// passes and health falls. If they never do, it ends before it starts.
func (a *appraiser) window(u use, targets []int) (from, until float64) {
	r := a.rules.Actions[u.action].Requires
	if r.When.Root == nil && len(r.Attributes)+len(r.TargetAttributes) == 0 {
		return 0, math.Inf(1)
	}
	from = math.Inf(1)
	for t := 0.0; t < fadesOut(a.length); t++ {
		undo := a.probe.Suppose(t, a.healthAt(t))
		if slices.ContainsFunc(targets, func(target int) bool { return a.probe.Permits(u.seat, u.action, target) }) {
			from, until = min(from, t), t+1
		}
		undo()
	}
	return from, until
}

// enable looks for a condition that the seat can apply and that meets an action's requirements.
func (a *appraiser) enable(s *stage, u use, o *option) {
	for _, known := range a.combatants[u.seat].Priority {
		other := a.rules.Actions[known.Action]
		if other == nil || len(other.Result.ApplyCondition) == 0 {
			continue
		}
		id := other.Result.ApplyCondition[0].ID
		for _, bearer := range []int{u.target, u.seat} {
			before, _ := a.probe.SetStacks(bearer, id, a.rules.Conditions[id].MaxStacks)
			enabled := a.probe.Permits(u.seat, u.action, u.target)
			if enabled {
				o.rating.direct = a.rateOn(u, a.appraise(u)).direct
				o.from, o.until, o.needs = 0, math.Inf(1), s.timer("condition "+id)
			}
			if a.probe.SetStacks(bearer, id, before); enabled {
				return
			}
		}
	}
}

// heals reports whether an option is only of use to the wounded.
func (o *option) heals() bool { return o.rating.healing > 0 && o.action.Result.Damage == nil }

// asHeal lists a heal for when its target is low.
func (a *appraiser) asHeal(seat int, o *option) *candidate {
	c := o.candidate
	c.entry.When, c.from = a.whenLow(seat), max(c.from, a.length/2)
	c.direct += o.rating.lasting
	if pace := a.sidePace(a.foeOf(seat)); pace > 0 {
		c.cooldown.runs = max(c.cooldown.runs, o.rating.healing/pace) // until the target is low again
	}
	return &c
}

// forms returns the ways to list an action that is no heal: for its conditions, while they are
// missing, and for the rest of it, at any time. A turn spent on it forgoes the worth of fallback.
func (a *appraiser) forms(seat int, s *stage, o *option, fallback float64) []*candidate {
	plain := o.candidate
	if o.action == nil {
		return []*candidate{&plain}
	}
	if o.rating.failed { // listed first, so that play reports the failure if it is real
		plain.direct = math.MaxFloat32
		return []*candidate{&plain}
	}
	result := &o.action.Result
	if len(result.ApplyCondition)+len(result.Modify) == 0 {
		plain.entry.When = a.whenHarmed(seat, result)
	}
	switch {
	case len(result.ApplyCondition) > 0:
		return a.applying(seat, s, o, fallback)
	case len(result.RemoveCondition) > 0 && o.rating.direct <= 0:
		return a.curing(seat, o)
	case o.refund > o.cost && result.Damage == nil:
		plain.entry.When, plain.from = a.whenSpent(seat), max(plain.from, a.length/2)
	}
	return []*candidate{&plain}
}

func (a *appraiser) applying(seat int, s *stage, o *option, fallback float64) []*candidate {
	applied, plain := o.action.Result.ApplyCondition[0], o.candidate
	rule, lasts := a.rules.Conditions[applied.ID], a.lasts(applied.ID)
	plain.applies = timer{s.timer("condition " + applied.ID), float64(lasts * o.rating.sticks)}
	fresh := plain
	fresh.lasting, fresh.lasts = o.rating.lasting, lasts
	if fresh.lasting < 0 { // a drawback, which comes either way
		return []*candidate{&fresh}
	}
	if rule.Stacking != model.Stack {
		fresh.lacks = plain.applies.index
	}
	tests := a.whenMissing(seat, applied)
	if shortfall := fallback - plain.direct; shortfall > 0 && fresh.lasting > shortfall && applied.Recipient != model.ToActor {
		// It pays only if the bearer stands for long enough.
		pays := lasts * shortfall / fresh.lasting
		tests = append(tests, a.whenLasting(o.targets[0], pays)...)
		fresh.until = min(fresh.until, max(a.length-pays, s.wait))
	} else if rule.Duration.Fixed > 0 && plain.cooldown.runs >= span(rule.Duration.Fixed) && plain.direct > 0 && a.alone(seat, o, applied.ID) {
		return []*candidate{&fresh} // its last one has always worn off
	}
	fresh.entry.When = all(tests...)
	if plain.direct <= 0 {
		return []*candidate{&fresh}
	}
	return []*candidate{&fresh, &plain}
}

// alone reports whether no other action of a seat's side applies a condition.
func (a *appraiser) alone(seat int, o *option, condition string) bool {
	for _, ally := range a.side(seat) {
		for _, e := range a.combatants[ally].Priority {
			other := a.rules.Actions[e.Action]
			if other != nil && (ally != seat || other != o.action) &&
				slices.ContainsFunc(other.Result.ApplyCondition, func(c model.ConditionEffect) bool { return c.ID == condition }) {
				return false
			}
		}
	}
	return true
}

// curing lists an action once for each condition that it is worth removing.
func (a *appraiser) curing(seat int, o *option) (cures []*candidate) {
	for _, removed := range o.action.Result.RemoveCondition {
		bearer := o.targets[0]
		if cmp.Or(removed.Recipient, model.ToTarget) == model.ToActor {
			bearer = seat
		}
		if worth := -a.conditionWorth(bearing{seat, removed.ID, bearer}); worth > 0 {
			cure := o.candidate
			cure.direct += float64(worth * o.rating.cast)
			cure.entry.When, cure.until = all(stacksOf(removed)), 0 // a rehearsal has no foe to cause it
			cures = append(cures, &cure)
		}
	}
	return cures
}
