package engine

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/plane"
	"github.com/balancelab/balancelab/sim/result"
)

// maxShots limits the projectiles of one wielder that can be in the air at once.
const maxShots = 256

// A tool is one in the hands of a kind.
type tool struct {
	*model.Tool
	swings []swing
	blows  []*action
	combo  slot // the index of the next blow
	// The blow under way: when it falls, which it is, on whom, and in what direction.
	strike, blow, target slot
	facingX, facingY     slot

	reach       int64 // from edge to edge
	flightSpeed int64 // millimetres a tick; 0 for a tool that fires nothing
	shots       []shot
	deadlines   []slot // of the blow and the shots

	damage, whiffs, staminaSpent, damagePerStamina, timeToKill compile.Counter
}

// A shot is room for one projectile in flight.
type shot struct{ arrival, blow, target, x, y slot }

// Why a blow or shot struck nobody.
const (
	interrupted = "interrupted"
	outOfArc    = "nobody in reach and arc"
	targetGone  = "the target is down or out of range"
	targetMoved = "the target has moved"
)

func (b *builder) wield(k *kind) {
	written := k.Program.Tool
	if written == nil {
		return
	}
	facing := [2]int32{int32(1 - 2*k.Side)}
	if p := k.Sheet.Facing; p != nil {
		facing = [2]int32{int32(p[0]), int32(p[1])}
	}
	t := &tool{
		Tool: written.Tool, reach: int64(max(written.ReachMM, 1)), combo: k.Count(program.Combo, int32(len(written.Blows))).Slot,
		strike: k.Deadline(), blow: k.Variable(0), target: k.Variable(0), facingX: k.Variable(facing[0]), facingY: k.Variable(facing[1]),
		damage: k.Counter("damage", model.UseTool), whiffs: k.Counter("whiffs", ""),
		timeToKill: k.Declare("time_to_kill", "", compile.Metric{Scale: model.Unit, Paced: true}),
	}
	k.tool, t.deadlines = t, []slot{t.strike}
	k.Waits(compile.Busy)
	k.Waits(compile.Rooted)
	if t.Stamina > 0 {
		t.staminaSpent = k.Counter("stamina_spent", "")
		t.damagePerStamina = k.Declare("damage_per_stamina", "", compile.Metric{Scale: compile.Thousandths, Paced: true})
	}
	if t.Action == model.Ranged {
		t.flightSpeed = int64(b.Rules.Projectiles[t.Projectile].SpeedMM)
	}
	inTheAir := int64(0)
	for i, s := range written.Swings {
		t.swings = append(t.swings, swing{s, b.plan.ticks(s.Windup), b.plan.ticks(s.Recovery)})
		if t.blows = append(t.blows, b.unchosen(k, written.Blows[i])); t.flightSpeed > 0 {
			inTheAir = max(inTheAir, flightTicks(t.reach, t.flightSpeed)/(s.Windup+s.Recovery)+1)
		}
	}
	if inTheAir > maxShots {
		b.Failf("tools.%s: up to %d shots would be in the air at once, past the limit of %d; shorten reach_mm or speed up the projectile",
			k.Sheet.Tool, inTheAir, maxShots)
		return
	}
	for range inTheAir {
		s := shot{k.Deadline(), k.Variable(0), k.Variable(0), k.Variable(0), k.Variable(0)}
		t.shots, t.deadlines = append(t.shots, s), append(t.deadlines, s.arrival)
	}
}

// ticks converts a count of ticks. One that outlasts the longest max_time is cut to a
// moment that still does, which no fight can tell from it.
func (p *Plan) ticks(n int64) moment { return moment(min(n*int64(p.Rules.Combat.Tick), 1<<28)) }

// flightTicks rounds up, and is at least 1.
func flightTicks(gap, speed int64) int64 { return max((gap+speed-1)/speed, 1) }

// WindingUp reports whether a blow of b's is yet to fall.
func (f *Fight) WindingUp(b *Body) bool {
	return b.kind.tool != nil && *b.At(b.kind.tool.strike) != never
}

// turnTo turns b towards target, unless the scenario pins its facing.
func (f *Fight) turnTo(b, target *Body) {
	if to := target.Place().Minus(b.Place()); b.Sheet.Facing == nil && to != (plane.Vector{}) {
		*b.At(b.kind.tool.facingX), *b.At(b.kind.tool.facingY) = int32(to.X), int32(to.Y)
	}
}

// runTools lands all shots that are due, even if one of them decides the fight. Blows
// then fall for as long as both sides stand. Both go in fight order.
func (f *Fight) runTools() {
	for _, b := range f.order {
		if t := b.kind.tool; t != nil {
			for _, s := range t.shots {
				if *b.At(s.arrival) <= f.now {
					f.arrive(b, s)
					f.finishChain()
				}
			}
		}
	}
	for _, b := range f.order {
		if t := b.kind.tool; t != nil && *b.At(t.strike) <= f.now && !f.over {
			f.nextDice(&b.actions)
			f.strike(b)
			f.finishChain()
		}
	}
}

// breakWindup ends b's windup, if any. Going down in one is no whiff.
func (f *Fight) breakWindup(b *Body) {
	if f.WindingUp(b) && b.Stands() {
		f.whiff(b, interrupted)
	}
	*b.At(b.kind.tool.strike) = never
}

func (f *Fight) whiff(b *Body, why string) {
	if b.count(b.kind.tool.whiffs, 1); f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventWhiff, Actor: b.Name, Subject: b.Sheet.Tool, Outcome: why})
	}
}

// strike ends b's windup: the blow falls or the shot leaves.
func (f *Fight) strike(b *Body) {
	t := b.kind.tool
	*b.At(t.strike) = never
	blow, aimedAt := t.blows[*b.At(t.blow)], f.Bodies[*b.At(t.target)]
	if t.flightSpeed > 0 {
		f.shoot(b, aimedAt)
		return
	}
	if b.Sheet.Aim == model.AimTrack {
		f.turnTo(b, aimedAt)
	}
	// The one aimed at comes first, then the nearest.
	f.start(b, blow)
	gap := func(target *Body) int64 {
		if target == aimedAt {
			return -1
		}
		return target.Place().Minus(b.Place()).Squared()
	}
	for _, foe := range b.foes {
		if foe.Stands() && f.sweeps(b, foe) && f.admits(b, &blow.aim, foe, !inReach) {
			at := len(f.targets)
			for f.targets = append(f.targets, foe); at > f.first && gap(foe) < gap(f.targets[at-1]); at-- {
				f.targets[at], f.targets[at-1] = f.targets[at-1], foe
			}
		}
	}
	if f.targets = f.targets[:min(len(f.targets), f.first+t.Targets)]; len(f.targets) == f.first {
		f.whiff(b, outOfArc)
	}
	f.perform()
	f.targets = f.targets[:f.first]
}

// sweeps reports whether b's blow covers target: it is hugged, or within reach and arc.
func (f *Fight) sweeps(b, target *Body) bool {
	t, to := b.kind.tool, target.Place().Minus(b.Place())
	radii, facing := int64(b.Sheet.Radius+target.Sheet.Radius), plane.Vector{X: int64(*b.At(t.facingX)), Y: int64(*b.At(t.facingY))}
	return to.Within(radii+int64(t.HugMM)) || to.Within(radii+t.reach) && to.InArc(facing, float64(t.ArcPermille), model.Unit)
}

func (f *Fight) shoot(b, target *Body) {
	t, to := b.kind.tool, target.Place().Minus(b.Place())
	radii := int64(b.Sheet.Radius + target.Sheet.Radius)
	if !target.Stands() || !to.Within(radii+t.reach) {
		f.whiff(b, targetGone)
		return
	}
	flight := f.Plan.ticks(flightTicks(to.Length()-radii, t.flightSpeed))
	for _, s := range t.shots {
		if *b.At(s.arrival) == never {
			f.schedule(b, s.arrival, f.now+flight)
			*b.At(s.blow), *b.At(s.target) = *b.At(t.blow), int32(target.Index)
			*b.At(s.x), *b.At(s.y) = *target.At(compile.X), *target.At(compile.Y)
			break
		}
	}
	f.tellOfTool(result.EventShoot, b, target, flight)
}

func (f *Fight) arrive(b *Body, s shot) {
	blow, target := b.kind.tool.blows[*b.At(s.blow)], f.Bodies[*b.At(s.target)]
	drift := target.Place().Minus(plane.Vector{X: int64(*b.At(s.x)), Y: int64(*b.At(s.y))})
	*b.At(s.arrival), *b.At(s.blow), *b.At(s.target), *b.At(s.x), *b.At(s.y) = never, 0, 0, 0, 0
	switch {
	case !target.Stands():
		f.whiff(b, targetGone)
	case b.Sheet.Aim != model.AimTrack && !drift.Within(int64(target.Sheet.Radius)):
		f.whiff(b, targetMoved)
	default:
		f.start(b, blow)
		f.nextDice(&b.actions)
		f.targets = append(f.targets, target)
		f.perform()
		f.targets = f.targets[:f.first]
	}
}

func (f *Fight) tellOfTool(kind result.EventKind, b, target *Body, lasts moment) {
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: kind, Actor: b.Name, Target: target.Name, Subject: b.Sheet.Tool, Lasts: f.shownSpan(lasts)})
	}
}

// timeKill keeps the time that was left at the first kill. It is 0 while there is none.
func (f *Fight) timeKill(b *Body) {
	left := b.Sample(b.kind.tool.timeToKill)
	*left = max(*left, int64(f.Horizon-f.now))
}

func (f *Fight) measureTool(b *Body) {
	t := b.kind.tool
	if t.staminaSpent != 0 {
		*b.Sample(t.damagePerStamina) = ratio(*b.Sample(t.damage), *b.Sample(t.staminaSpent))
	}
	*b.Sample(t.timeToKill) = int64(f.Horizon) - *b.Sample(t.timeToKill)
}
