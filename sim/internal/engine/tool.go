package engine

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/result"
)

// A wielding is a tool in one body's hands.
type wielding struct {
	rule  *model.Tool
	blows []*entry // the combo; the options of each hold every foe
	combo slot     // the index of the next blow
	// The blow under way: when it falls, which it is, on whom, and in what direction.
	strike, blow, target slot
	facingX, facingY     slot

	reach       int64 // from edge to edge
	flightSpeed int64 // millimetres a tick; 0 for a tool that fires nothing
	shots       []shot
	airTime     moment

	damage, whiffs, staminaSpent, damagePerStamina, timeToKill counter
}

// A shot is room for one projectile in flight.
type shot struct{ arrival, blow, target, x, y slot }

// A swing is the timing of one blow.
type swing struct {
	index            int32
	windup, recovery moment
	stamina          int64
}

// A miss is why a blow or shot struck nobody.
type miss string

const (
	interrupted miss = "interrupted"
	outOfArc    miss = "nobody in reach and arc"
	targetGone  miss = "the target is down or out of range"
	targetMoved miss = "the target has moved"
)

// windUp starts a blow that has been paid for.
func (f *fight) windUp(b *body, m *move, first *aim) {
	w, s := b.tool, m.swing
	f.tally[w.staminaSpent] += s.stamina
	f.Slots[w.combo] = (s.index + 1) % int32(len(w.blows))
	f.Slots[w.blow], f.Slots[w.target] = s.index, int32(first.target.index)
	f.Slots[b.busy] = max(f.Slots[b.busy], f.now+s.windup+s.recovery)
	f.face(b, first.target)
	if s.windup == 0 {
		f.strike(b)
		return
	}
	f.Slots[b.rooted] = f.now + s.windup
	f.schedule(w.strike, f.now+s.windup)
	if f.log != nil {
		f.log.toolEvent(f, result.EventWindup, b, first.target, s.windup)
	}
}

// face turns b towards target, unless the scenario pins its facing.
func (f *fight) face(b, target *body) {
	if to := f.place(target).minus(f.place(b)); b.sheet.Facing == nil && to != (vector{}) {
		f.Slots[b.tool.facingX], f.Slots[b.tool.facingY] = int32(to.x), int32(to.y)
	}
}

// runTools lands all shots that are due, even if one of them decides the fight. Blows
// then fall for as long as both sides stand. Both go in fight order.
func (f *fight) runTools() {
	for turn := range f.bodies {
		if b := f.inOrder(int32(turn)); b.tool != nil {
			for _, s := range b.tool.shots {
				if f.Slots[s.arrival] <= f.now {
					f.arrive(b, s)
					f.runTriggers()
				}
			}
		}
	}
	for turn := range f.bodies {
		if b := f.inOrder(int32(turn)); b.tool != nil && f.Slots[b.tool.strike] <= f.now && !f.over {
			f.nextDice(&f.seats[b.index].actions)
			f.strike(b)
			f.runTriggers()
		}
	}
}

// interrupt ends b's windup, if any. Going down in one is no whiff.
func (f *fight) interrupt(b *body) {
	if f.Slots[b.tool.strike] != never && f.stands(b) {
		f.whiff(b, interrupted)
	}
	f.Slots[b.tool.strike] = never
}

func (f *fight) whiff(b *body, why miss) {
	f.tally[b.tool.whiffs]++
	if f.log != nil {
		f.log.whiff(f, b, why)
	}
}

// strike ends b's windup: the blow falls or the shot leaves.
func (f *fight) strike(b *body) {
	w := b.tool
	f.Slots[w.strike] = never
	blow, target := w.blows[f.Slots[w.blow]], f.bodies[f.Slots[w.target]]
	if w.flightSpeed > 0 {
		f.shoot(b, target)
		return
	}
	if b.sheet.Aim == model.AimTrack {
		f.face(b, target)
	}
	// The one aimed at comes first, then the nearest.
	f.targets = f.targets[:0]
	for i := range blow.options {
		if o := &blow.options[i]; f.stands(o.target) && f.sweeps(b, o.target) {
			at := len(f.targets)
			f.targets = append(f.targets, o)
			for ; at > 0 && f.struckBefore(b, target, o.target, f.targets[at-1].target); at-- {
				f.targets[at], f.targets[at-1] = f.targets[at-1], o
			}
		}
	}
	if f.targets = f.targets[:min(len(f.targets), w.rule.Targets)]; len(f.targets) == 0 {
		f.whiff(b, outOfArc)
	}
	f.landBlow(b)
}

func (f *fight) struckBefore(b, aimedAt, x, y *body) bool {
	return x == aimedAt || y != aimedAt && f.place(x).minus(f.place(b)).squared() < f.place(y).minus(f.place(b)).squared()
}

// sweeps reports whether b's blow covers target: it is hugged, or within reach and arc.
func (f *fight) sweeps(b, target *body) bool {
	rule, to := b.tool.rule, f.place(target).minus(f.place(b))
	radii := int64(b.sheet.Radius + target.sheet.Radius)
	if to.within(radii + int64(rule.HugMM)) {
		return true
	}
	facing := vector{int64(f.Slots[b.tool.facingX]), int64(f.Slots[b.tool.facingY])}
	// cos θ ≥ arc/1000, squared on both sides. The slack keeps the edge of the arc inside it.
	along := float64(facing.x*to.x+facing.y*to.y) * 1000
	needed := float64(rule.ArcPermille*rule.ArcPermille) * float64(facing.squared()) * float64(to.squared())
	return to.within(radii+b.tool.reach) && along >= 0 && along*along >= needed*(1-1e-14)
}

func (f *fight) shoot(b, target *body) {
	w, to := b.tool, f.place(target).minus(f.place(b))
	radii := int64(b.sheet.Radius + target.sheet.Radius)
	if !f.stands(target) || !to.within(radii+w.reach) {
		f.whiff(b, targetGone)
		return
	}
	flight := f.ticks(flightTicks(to.length()-radii, w.flightSpeed))
	for _, s := range w.shots {
		if f.Slots[s.arrival] == never {
			f.schedule(s.arrival, f.now+flight)
			f.Slots[s.blow], f.Slots[s.target] = f.Slots[w.blow], int32(target.index)
			f.Slots[s.x], f.Slots[s.y] = f.Slots[target.x], f.Slots[target.y]
			break
		}
	}
	if f.log != nil {
		f.log.toolEvent(f, result.EventShoot, b, target, flight)
	}
}

// flightTicks rounds up, and is at least 1.
func flightTicks(gap, speed int64) int64 { return max((gap+speed-1)/speed, 1) }

// ticks converts a count of ticks. One that outlasts the longest max_time is cut to a
// moment that still does, which no fight can tell from it.
func (a *arena) ticks(n int64) moment { return moment(min(n*int64(a.period), 1<<28)) }

func (f *fight) arrive(b *body, s shot) {
	blow, target := b.tool.blows[f.Slots[s.blow]], f.bodies[f.Slots[s.target]]
	drift := f.place(target).minus(vector{int64(f.Slots[s.x]), int64(f.Slots[s.y])})
	f.Slots[s.arrival] = never
	f.Slots[s.blow], f.Slots[s.target], f.Slots[s.x], f.Slots[s.y] = 0, 0, 0, 0
	switch {
	case !f.stands(target):
		f.whiff(b, targetGone)
	case b.sheet.Aim != model.AimTrack && !drift.within(int64(target.sheet.Radius)):
		f.whiff(b, targetMoved)
	default:
		f.nextDice(&f.seats[b.index].actions)
		f.targets = append(f.targets[:0], blow.optionOn(target))
		f.landBlow(b)
	}
}

// landBlow strikes f.targets, and lifts those that still stand.
func (f *fight) landBlow(b *body) {
	for i, o := range f.targets {
		f.hits[i] = f.weigh(o.aim, false, 0)
	}
	for i, o := range f.targets {
		f.land(o.aim, f.hits[i], byAction)
		if t := o.target; b.tool.airTime > 0 && f.stands(t) && !t.sheet.Structure {
			landing := f.now + b.tool.airTime
			f.Slots[t.busy], f.Slots[t.rooted] = max(f.Slots[t.busy], landing), landing
			if f.log != nil {
				f.log.toolEvent(f, result.EventLift, b, t, b.tool.airTime)
			}
			if t.tool != nil {
				f.interrupt(t)
			}
		}
	}
}

// timeKill keeps the time that was left at the first kill. It is 0 while there is none.
func (f *fight) timeKill(w *wielding) {
	f.tally[w.timeToKill] = max(f.tally[w.timeToKill], int64(f.horizon-f.now))
}

func (f *fight) measureTool(w *wielding) {
	f.tally[w.damagePerStamina] = ratio(f.tally[w.damage], f.tally[w.staminaSpent])
	f.tally[w.timeToKill] = int64(f.horizon) - f.tally[w.timeToKill]
}

func (e *entry) optionOn(target *body) *option {
	for i := range e.options {
		if e.options[i].target == target {
			return &e.options[i]
		}
	}
	return nil
}
