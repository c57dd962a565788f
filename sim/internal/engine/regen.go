package engine

// A regen refills one resource of one body by gain/per points a tick, exactly.
type regen struct {
	body      *body
	resource  stored
	limit     number
	carry     slot // the part of a point gathered so far, in units of 1/per
	gain, per int64
	whileDown bool
}

func (f *fight) regenerates(r *regen) bool {
	return (r.whileDown || f.stands(r.body)) && f.read(r.resource) < float64(f.Get(&r.limit))
}

// regenerate runs one tick, in fight order. All of a body's resources read their limits
// before any of them grows, and what follows from its health comes last.
func (f *fight) regenerate() {
	for turn := range f.bodies {
		b := f.inOrder(int32(turn))
		f.limits = f.limits[:0]
		for _, r := range b.regens {
			limit := f.read(r.resource)
			if f.regenerates(r) {
				limit = float64(f.Get(&r.limit))
			}
			f.limits = append(f.limits, limit)
		}
		health := f.Slots[b.health]
		for i, r := range b.regens {
			f.refill(r, f.limits[i])
		}
		if f.Slots[b.health] != health {
			f.healthChanged(b, b, health)
			f.runTriggers()
		}
	}
}

// refill gives r one tick. At the limit the carry is frozen, not cleared.
func (f *fight) refill(r *regen, limit float64) {
	before := f.read(r.resource)
	if before >= limit {
		return
	}
	carry := int64(f.Slots[r.carry]) + r.gain
	f.Slots[r.carry] = int32(carry % r.per)
	if carry < r.per {
		return
	}
	f.write(r.resource, min(before+float64(carry/r.per), limit))
	if f.log != nil {
		f.log.regen(f, r, before)
	}
}

// regenerateUntil brings next forward to the first tick that yields a whole point,
// and credits the ticks that are skipped on the way there.
func (f *fight) regenerateUntil(next moment) moment {
	first, period := int64(f.nextTick()), int64(f.period)
	for _, r := range f.regens {
		if f.regenerates(r) {
			idle := (r.per - int64(f.Slots[r.carry]) - 1) / r.gain
			next = moment(min(int64(next), first+idle*period))
		}
	}
	if int64(next) > first {
		skipped := (int64(next) - first + period - 1) / period
		for _, r := range f.regens {
			if f.regenerates(r) {
				f.Slots[r.carry] += int32(skipped * r.gain)
			}
		}
	}
	return next
}
