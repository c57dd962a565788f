package engine

// A cause is what gets the credit for damage or healing.
type cause struct {
	name    string
	counter counter
}

// growth is how a body earns experience and levels.
type growth struct {
	reward     []number // by victim
	experience stored   // zeroSlot if it keeps none
	level      slot     // zeroSlot if it cannot rise in this fight
}

// hurt takes health. Only what the target had counts as damage; the rest is overkill.
// What a body does to itself is taken, but not dealt.
func (f *fight) hurt(source, target *body, damage int32, by cause) {
	before := f.Slots[target.health]
	taken := min(damage, before)
	f.Slots[target.health] = before - taken
	if source != target {
		f.tally[by.counter] += int64(taken)
	}
	f.tally[target.counters.damageTaken] += int64(taken)
	if f.log != nil {
		f.log.health(f, damageEvent, source, target, by.name, damage)
	}
	if taken == before || target.triggers.below != nil || target.tiedToHealth {
		if source != target {
			f.tally[source.counters.overkill] += int64(damage - taken)
		}
		f.healthChanged(source, target, before)
	}
}

// heal gives health up to the maximum. Health that is above it stays, unless it is Eldiron's.
func (f *fight) heal(source, target *body, healing int32, by cause) {
	before := f.Slots[target.health]
	var limit int32
	if roles := &f.rules.Attributes.Roles; roles.MaxHealth != "" {
		limit = int32(f.Get(&target.maxHealth))
	} else {
		limit = int32(f.limited(target, roles.Health, float64(before+healing)))
	}
	given := max(min(healing, limit-before), 0)
	f.Slots[target.health] = before + given
	f.tally[by.counter] += int64(given)
	if f.log != nil {
		f.log.health(f, healEvent, source, target, by.name, given)
	}
	if before > limit && f.rules.Policy.PassesMaxima {
		f.lowerTo(target, stored{name: f.rules.Attributes.Roles.Health, slot: target.health}, float64(limit))
	}
	f.healthChanged(source, target, before)
}

// healthChanged draws the consequences of a write to b's health.
func (f *fight) healthChanged(source, b *body, before int32) {
	if b.tiedToHealth && f.stands(b) {
		f.lowerToCeilings(b)
	}
	after := f.Slots[b.health]
	if after != before {
		f.raiseThresholds(b, source, before, after)
	}
	switch {
	case before > 0 && after == 0:
		f.fall(source, b)
	case before == 0 && after > 0:
		f.Slots[f.standing[b.side]]++
		f.judge()
		f.restless = f.realtime // its turn in this instant may have passed
		f.tally[b.counters.timeAlive] -= int64(f.now)
		if f.log != nil {
			f.log.revive(f, b)
		}
	}
}

func (f *fight) fall(source, b *body) {
	f.Slots[f.standing[b.side]]--
	f.judge()
	f.tally[b.counters.timeAlive] += int64(f.now)
	if f.log != nil {
		f.log.down(f, source, b)
	}
	f.raise(b.triggers.down, source, 0)
	for _, c := range f.oldestFirst(b, &f.ended) {
		f.remove(c, source, bearerDown)
	}
	if b.tool != nil {
		f.interrupt(b)
	}
	if source.side != b.side && f.stands(source) {
		f.creditKill(source, b)
	}
}

func (f *fight) creditKill(killer, victim *body) {
	f.raise(killer.triggers.kill, victim, 0)
	if killer.tool != nil {
		f.timeKill(killer.tool)
	}
	g := killer.growth
	if g == nil {
		return
	}
	earned := max(f.Get(&g.reward[victim.index]), 0)
	f.tally[killer.counters.xp] += int64(earned)
	if g.experience.slot != zeroSlot {
		total := f.limited(killer, g.experience.name, f.read(g.experience)+float64(earned))
		f.write(g.experience, total)
		thresholds := f.rules.Progression.Thresholds
		for g.level != zeroSlot && int(f.Slots[g.level]) <= len(thresholds) &&
			int(total) >= thresholds[max(f.Slots[g.level], 1)-1] {
			f.Slots[g.level]++
		}
	}
	if f.log != nil {
		f.log.xp(f, killer, earned)
	}
}
