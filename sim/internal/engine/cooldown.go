package engine

// readiness is worked out from a body's slots, and kept for as long as it holds.
type readiness struct {
	open  uint64 // the entries of its first page that wait for no cooldown
	cools moment // when the next of its cooldowns ends, and so open must be worked out again
}

func (r *readiness) forget() { r.cools = 0 }

// A timer is a cooldown, and the entries of a page that do not wait for it.
type timer struct {
	ready  slot
	others uint64
}

// cooled returns the entries of b's first page that do not wait for a cooldown.
func (f *Fight) cooled(b *Body) uint64 {
	if f.now >= b.cools {
		b.cool(f.now)
	}
	return b.open
}

//go:noinline
func (b *Body) cool(now moment) { b.open, b.cools = b.page.cooled(b, now) }

func (p *page) cooled(b *Body, now moment) (open uint64, until moment) {
	open, frame, soonest := p.all, b.frame, uint32(never-now-1)
	for _, t := range p.timers {
		left := *frame.At(t.ready) - now - 1
		if rest := open & t.others; left >= 0 {
			open = rest
		}
		soonest = min(soonest, uint32(left))
	}
	return open, now + 1 + moment(soonest)
}

// startCooldown starts one that is not running.
func (b *Body) startCooldown(t timer, until moment) {
	*b.At(t.ready), b.open, b.cools = until, b.open&t.others, min(b.cools, until)
}

// setTimer sets any of b's cooldowns.
func (b *Body) setTimer(s slot, until moment) {
	*b.At(s) = until
	b.forget()
}
