package engine

import (
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/result"
)

// healthChanged draws the consequences of a write to b's health.
func (f *Fight) healthChanged(source, b *Body, before int32) {
	if b.kind.tiedToHealth && b.Stands() {
		f.LowerToCeilings(b)
	}
	after, crossing := b.Health(), onHealthAbove
	if after < before {
		crossing = onHealthBelow
		f.noteWound(b, before)
	}
	if after != before && b.hearsAny(1<<crossing) {
		f.queue(&happening{event: crossing, subject: b, other: source, amount: max(before-after, 0), before: before})
	}
	switch {
	case before > 0 && after == 0:
		f.fall(source, b)
	case before == 0 && after > 0:
		if f.standUp(b); f.Watcher != nil {
			f.Tell(result.Event{Kind: result.EventRevive, Target: b.Name})
		}
		f.raise(onRevived, b, source, 0)
	}
}

// standUp counts b among the standing again.
func (f *Fight) standUp(b *Body) {
	f.recount(b, 1)
	f.Stir() // its turn in this instant may have passed
}

func (f *Fight) recount(b *Body, change int32) {
	*f.global(compile.StandingA + slot(b.Side)) += change
	f.layout++
	f.judge()
	b.count(b.timeAlive, -int64(change)*int64(f.now))
	if b.Summoner >= 0 {
		f.countSummons(f.Bodies[b.Summoner])
	}
}

func (f *Fight) fall(source, b *Body) {
	f.measureFall(b)
	if f.recount(b, -1); f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventDown, Actor: source.Name, Target: b.Name})
	}
	f.raise(onDown, b, source, 0)
	f.strip(source, b)
	if source.Side != b.Side && source.Stands() {
		f.creditKill(source, b)
	}
}

// dismiss takes b out of the fight. It does not go down, so nobody has killed it.
func (f *Fight) dismiss(b *Body) {
	*b.At(compile.Health) = 0
	if f.recount(b, -1); f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventLeave, Actor: b.Name})
	}
	f.strip(b, b)
}

// strip ends the conditions and the windup of one who stands no more.
func (f *Fight) strip(source, b *Body) {
	for *b.At(compile.Applied) > 0 {
		f.remove(b, b.condition(1), source, bearerDown)
	}
	if b.kind.tool != nil {
		f.breakWindup(b)
	}
}

// A ceiling ties health or pool to a maximum that can fall during a fight.
type ceiling struct {
	*compile.State
	limit expr.Number
}

func (b *builder) ceilings(k *kind) {
	for _, state := range []*compile.State{k.State(b.Rules.Attributes.Roles.Health), k.pool} {
		if state == nil {
			continue
		}
		if limit := b.Alone(k.Kind).Ceiling(state); limit != nil {
			k.ceilings = append(k.ceilings, ceiling{state, b.Tables.Sum(limit)})
			k.tiedToHealth = k.tiedToHealth || limit.Reads(expr.Own, compile.Health)
		}
	}
}

// keepUnderCeilings follows whatever source did that may have lowered b's maxima. That
// is no damage, but a maximum health of 0 brings b down.
func (f *Fight) keepUnderCeilings(source, b *Body) {
	if b.kind.ceilings == nil {
		return
	}
	stood := b.Stands()
	if f.LowerToCeilings(b); stood && !b.Stands() {
		f.fall(source, b)
	}
}

// LowerToCeilings brings b's health and pool down to their maxima, and draws no consequences.
func (f *Fight) LowerToCeilings(b *Body) {
	for i := range b.kind.ceilings {
		c := &b.kind.ceilings[i]
		f.lowerTo(b, c.State, float64(f.Of(b, &c.limit)))
	}
}

func (f *Fight) lowerTo(b *Body, s *compile.State, limit float64) {
	if before := *b.At(s.Slot); f.Read(b, s) > limit {
		if f.Write(b, s, limit); f.Watcher != nil {
			f.Tell(f.Changed(result.EventModify, b, s, before))
		}
	}
}

// growth is how a kind earns experience and levels.
type growth struct {
	reward            []expr.Number  // by the kind of the victim
	experience, level *compile.State // nil if it keeps none, or cannot rise
	xp                compile.Counter
}

func (b *builder) growth(k *kind) {
	if k.Sheet.KillXP.Root == nil {
		return
	}
	roles := b.Rules.Attributes.Roles
	k.growth = &growth{reward: make([]expr.Number, len(b.Kinds)), xp: k.Counter("xp", "")}
	for _, victim := range k.Met {
		if victim.Side != k.Side {
			k.growth.reward[victim.Index] = b.Tables.Sum(b.Calc.Round(expr.Try(b.Scope(k.Kind, victim).Formula(k.Sheet.KillXP), expr.Zero)))
		}
	}
	if b.KeepsExperience(k.Kind) {
		k.growth.experience = k.State(roles.Experience)
	}
	if k.CanLevel {
		k.growth.level = k.State(roles.Level)
	}
}

func (f *Fight) creditKill(killer, victim *Body) {
	f.raise(onKill, killer, victim, 0)
	if killer.kind.tool != nil {
		f.timeKill(killer)
	}
	g := killer.kind.growth
	if g == nil {
		return
	}
	frames := f.Frames
	f.Frames[expr.Actor], f.Frames[expr.Target] = killer.Frame, victim.Frame
	earned, level := max(f.Get(&g.reward[victim.Kind.Index]), 0), int32(killer.Sheet.Level)
	f.Frames = frames
	killer.count(g.xp, int64(earned))
	if g.experience != nil {
		f.Write(killer, g.experience, f.Read(killer, g.experience)+float64(earned))
	}
	if g.level != nil {
		thresholds, total := f.Plan.Rules.Progression.Thresholds, int(f.Read(killer, g.experience))
		for level = *killer.At(g.level.Slot); int(level) <= len(thresholds) && total >= thresholds[max(level, 1)-1]; {
			level++
		}
		*killer.At(g.level.Slot) = level
	}
	if f.Watcher != nil {
		f.Tell(result.Event{Kind: result.EventXP, Actor: killer.Name, Total: float64(earned), Left: float64(level)})
	}
}
