package engine

// A Policy plays one kind of combatant. It may keep scratch space, so each fight has its own.
type Policy interface {
	// Decide takes one of Apply and Pass for b, and reports whether that was a move.
	Decide(f *Fight, b *Body) (moved bool)
	// Course is asked of a body that is free to take a stride. In real time it is asked again,
	// with what is left of that stride, once all have moved. If it is settled, it will not
	// want a stride until somebody moves, goes down or stands up.
	Course(f *Fight, b *Body, stride int64, again bool) (c Course, settled bool)
}

// Decide leaves a decision to b's policy, and reports whether that made a move.
func (f *Fight) Decide(b *Body) bool { return b.policy.Decide(f, b) }

// Apply makes a legal move of b's. It passed over others for want of something.
func (f *Fight) Apply(b *Body, m Move, wants Wants) {
	e := m.Entry
	f.atRest()
	f.start(b, e.action)
	f.nextDice(&b.actions)
	if wants&lacking != 0 && !f.realtime {
		f.starve(b, wants)
	}
	if e.aim.single && e.action.heard == 0 && f.Watcher == nil {
		f.targets = f.targets[:1]
		f.targets[0] = m.Target
		f.performOn(m.Target)
	} else {
		f.aimAndAct(m)
	}
	f.targets = f.targets[:0]
	f.spend(1)
	f.finishChain()
	if f.over || !f.byTurns {
		f.afterMove()
	} else {
		f.nextTurn()
	}
}

func (f *Fight) aimAndAct(m Move) {
	if f.target = m.Target; m.Aimed || m.Entry.aim.single {
		f.gather(&m.Entry.aim, m.Target)
	} else {
		f.gather(&m.Entry.aim, nil)
	}
	f.act()
}

// afterMove ends the turn, if one move is all that it holds.
func (f *Fight) afterMove() {
	switch {
	case f.over && f.looped:
		f.settleDebts()
		fallthrough
	case f.realtime:
		if f.progress&stalled != 0 {
			f.progress |= restless
		}
	case f.over:
	case f.budgeted:
		f.progress |= did
	default:
		f.endTurn()
	}
}

// Pass makes no move, for want of something. In rounds b then takes a stride if it wishes.
func (f *Fight) Pass(b *Body, wants Wants) {
	if f.realtime {
		f.wait(b, wants)
		f.turn++
		return
	}
	f.starve(b, wants)
	held := b.isHeld()
	to := b.Place()
	if f.Mobile && !held && f.affords(b, b.kind.moving) {
		to = f.destination(b)
	}
	goesOn := to != b.Place() && b.kind.moving != nil
	if f.Watcher != nil && f.progress&did == 0 && !goesOn {
		f.tellSkip(b)
	}
	switch {
	case f.moveTo(b, to):
		f.progress |= did
		f.payAll(b, b.kind.moving)
		if f.finishChain(); goesOn || f.over {
			return
		}
	case f.progress&did != 0:
	case held:
		b.count(b.held, 1)
	default:
		b.count(b.idle, 1)
	}
	f.endTurn()
}
