package engine

// An entry is one line of a priority list.
type entry struct {
	ready slot // the move's cooldown
	// blocks adds up what stands in the entry's way, whoever the target is.
	blocks number
	// only is the target when there is nothing to choose or test.
	only          *option
	single        bool // its best target is all that it takes
	overdraws     bool
	move          *move
	options       []option // in listed order
	foes, friends []option // the two ends of options
	sureReach     [2]int64 // of foes and of friends
	guards        []part   // what must hold, with the reason to give when it does not
}

// The weights in entry.blocks. Each guard that fails adds barred.
const (
	lacksItems = 1 << iota
	lacksCost
	barred
)

// takeTurn lets b take its first usable entry, and reports whether it had one.
func (f *fight) takeTurn(b *body) bool {
	if f.Slots[b.health] == 0 || f.Slots[b.held] > 0 || f.Slots[b.busy] > f.now {
		f.wait(b, f.Slots[b.busy] <= f.now, 0)
		return false
	}
	if b.strategy != nil {
		return f.followStrategy(b)
	}
	if b.sheet.Random {
		return f.takeAny(b)
	}
	wants, waiting := 0, false
	for i := range b.entries {
		e := &b.entries[i]
		if f.Slots[e.ready] > f.now {
			continue
		}
		waiting = true
		blocks := f.Get(&e.blocks)
		if blocks >= barred {
			continue
		}
		first := e.only
		if first == nil {
			if first = f.bestTarget(e, inReach); first == nil {
				continue
			}
		}
		if blocks == 0 {
			if !f.realtime {
				f.starve(b, wants)
			}
			f.use(b, e, first)
			return true
		}
		wants |= blocks
	}
	f.wait(b, waiting, wants)
	return false
}

// wait records a turn without an action, and whether more than a timer stops b.
func (f *fight) wait(b *body, waiting bool, wants int) {
	f.waiting = f.waiting || waiting && f.realtime
	f.starve(b, wants)
}

// takeAny is takeTurn for a combatant that plays at random, and so wants every entry.
func (f *fight) takeAny(b *body) bool {
	f.usable = f.usable[:0]
	wants := 0
	for i := range b.entries {
		e := &b.entries[i]
		if f.Slots[e.ready] > f.now {
			continue
		}
		if blocks := f.Get(&e.blocks); blocks < barred && f.bestTarget(e, inReach) != nil {
			if wants |= blocks; blocks == 0 {
				f.usable = append(f.usable, e)
			}
		}
	}
	if len(f.usable) == 0 {
		f.wait(b, true, wants)
		return false
	}
	if !f.realtime {
		f.starve(b, wants)
	}
	e := f.usable[f.pick(b, len(f.usable))]
	f.use(b, e, f.bestTarget(e, inReach))
	return true
}

// isReady reports whether all that e lacks, if anything, is a target.
func (f *fight) isReady(e *entry) bool { return f.Slots[e.ready] <= f.now && f.Get(&e.blocks) == 0 }

// starve records what b wanted and could not pay for: a turn, or a stretch of real time.
func (f *fight) starve(b *body, wants int) {
	if f.realtime {
		f.setStopwatch(b.counters.starved, wants&lacksCost != 0)
		f.setStopwatch(b.counters.starvedItems, wants&lacksItems != 0)
	} else {
		f.tally[b.counters.starved.counter] += int64(wants & lacksCost / lacksCost)
		f.tally[b.counters.starvedItems.counter] += int64(wants & lacksItems)
	}
}

// use performs e, whose best target is first.
func (f *fight) use(b *body, e *entry, first *option) {
	if e.single {
		f.targets = append(f.targets[:0], first)
	} else {
		f.gatherTargets(b, e)
	}
	f.perform(b, e.move)
}
