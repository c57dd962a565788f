package engine

import (
	"math"
	"math/bits"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/plane"
)

// An Entry is an action that a body may choose, under the conditions that come with it.
type Entry struct {
	*program.Entry
	Index   int // among those of its kind that can be used
	Uses    compile.Counter
	Wielded bool           // it is the blow of a tool
	Windup  compile.Moment // of that

	action *action // nil if it can never be used
	aim    aim
	// sole is the side of its target if that is always the same one: the actor, or a lone foe.
	sole   program.Sides
	sure   [2]int64       // the squared distances within which all foes, and all friends, are in reach
	anyFoe bool           // no guard rules out a foe who is in reach
	guards []compile.Part // whoever the target is
	tests  []expr.Part    // those and its costs, and with a sole target that one's guards too
	own    expr.Flags     // the tests, as for the first entry of a page
	late   *expr.Flags    // those of them that its page leaves out
}

// A Move is an entry and its first target.
type Move struct {
	Entry  *Entry
	Target *Body
	Aimed  bool // the target was chosen, and does not merely come first by the body's focus
}

// Wants says what stood in the way of some entries.
type Wants uint8

// An entry Lacks something only if it has all else, a target included.
const (
	LacksItems Wants = 1 << iota
	LacksCost
	Ready // one was not waiting for its cooldown

	lacking = LacksItems | LacksCost
)

// A page tests many entries at once. Each has three flags, pageLength apart: that its
// guards hold, that it has the items and that it can pay.
type page struct {
	entries [pageLength]*Entry
	next    *page
	all     uint64
	late    uint64    // those with tests that it leaves out
	direct  [2]uint64 // those whose flags tell all, as they have a sole target: without ranges, and with
	timers  *timer
	flags   expr.Flags
}

const (
	pageLength = 21
	permitted  = 1
	supplied   = permitted << pageLength
	affordable = supplied << pageLength
	usable     = permitted | supplied | affordable
)

// A timer is a cooldown, and the entries that do not wait for it.
type timer struct {
	ready  slot
	others uint64
	next   *timer
}

// Entries lists all that b may choose from, whether or not it can ever be used.
func (b *Body) Entries() []*Entry { return b.kind.entries }

// Legal returns the first move that b can make with its entries from an index on, and
// what stood in the way of those before it. The move's Entry is nil if there is none.
func (f *Fight) Legal(b *Body, from int) (Move, Wants) { return f.legalFrom(b, b.page, from) }

func (f *Fight) legalFrom(b *Body, p *page, from int) (Move, Wants) {
	open := p.cooled(b, f.now)
	if from > 0 {
		open &^= 1<<uint(from) - 1
	}
	f.face(b)
	flags := f.Test(&p.flags)
	items, costs, direct := flags>>pageLength, flags>>(2*pageLength), p.direct[bit(f.ranged)&1]
	sure := open & flags & items & costs & direct
	passed := open & flags & (sure - 1) &^ sure
	if sure == 0 || passed&^direct != 0 {
		return f.legalAmong(b, p, from, open, flags)
	}
	m := Move{Entry: p.entries[bits.TrailingZeros64(sure)], Target: b.foe}
	if m.Entry.sole == program.Self {
		m.Target = b
	}
	return m, Wants(bit(passed&^items != 0))*LacksItems | Wants(bit(passed&^costs != 0))*LacksCost
}

// cooled returns the entries that do not wait for a cooldown of b's.
func (p *page) cooled(b *Body, now moment) uint64 {
	open, frame := p.all, b.frame
	for t := p.timers; t != nil; t = t.next {
		if rest := open & t.others; *frame.At(t.ready) > now {
			open = rest
		}
	}
	return open
}

// legalAmong tries in turn the entries of a page that are not cooling down, and then the next page.
func (f *Fight) legalAmong(b *Body, p *page, from int, open, flags uint64) (m Move, wants Wants) {
	f.frontBy = 0
	for left := open & flags; left != 0; {
		at := uint(bits.TrailingZeros64(left))
		e, own := p.entries[at], flags>>at
		left &= left - 1
		if e.late != nil {
			f.face(b)
			if own &= f.Test(e.late); own&permitted == 0 {
				continue
			}
		}
		if target := f.aimOf(b, e); target == nil {
			continue
		} else if own&usable == usable {
			return Move{Entry: e, Target: target}, wants
		}
		if wants |= lacks(own); wants&LacksCost != 0 { // those that lack nothing else can tell no more
			left &= flags>>(2*pageLength) | ^flags>>pageLength | p.late
		}
	}
	if open != 0 {
		wants |= Ready
	}
	if p.next == nil {
		return Move{}, wants
	}
	m, more := f.legalFrom(b, p.next, from-pageLength)
	return m, wants | more
}

// aimOf returns the target of an entry whose own tests hold, or nil.
func (f *Fight) aimOf(b *Body, e *Entry) *Body {
	switch {
	case e.sole == program.Self:
		return b
	case e.sole == 0 || f.ranged:
		return f.best(b, &e.aim, inReach)
	}
	return b.foe
}

func lacks(flags uint64) Wants {
	return Wants(^flags/supplied&1)*LacksItems | Wants(^flags/affordable&1)*LacksCost
}

// face makes b the actor of formulas, and its first foe their target.
func (f *Fight) face(b *Body) { f.Frames[expr.Actor], f.Frames[expr.Target] = b.Frame, b.foe.Frame }

// Lacks reports whether an entry's own guards hold, and what it cannot pay. It overlooks its cooldown.
func (f *Fight) Lacks(b *Body, e *Entry) (wants Wants, allowed bool) {
	if e.action == nil {
		return 0, false
	}
	f.face(b)
	flags := f.Test(&e.own)
	return lacks(flags), flags&permitted != 0
}

// Allows reports whether b can make a move now.
func (f *Fight) Allows(b *Body, e *Entry, target *Body) bool {
	wants, allowed := f.Lacks(b, e)
	return allowed && wants == 0 && !f.Cools(b, e) && *b.At(compile.Busy) <= f.now && e.aim.eligible(b, target) && f.admits(b, &e.aim, target, inReach)
}

// Cools reports whether an entry is waiting for its cooldown.
func (f *Fight) Cools(b *Body, e *Entry) bool {
	return e.action.ready != 0 && *b.At(e.action.ready) > f.now
}

// Best returns the target that b would take for an entry, or nil. With anywhere, range is overlooked.
func (f *Fight) Best(b *Body, e *Entry, anywhere bool) *Body {
	f.face(b)
	f.frontBy = 0
	return f.best(b, &e.aim, reachTest(!anywhere))
}

// Reach returns how near a target must be for an entry, between centres. It is 0 if that does not matter.
func (e *Entry) Reach(b, target *Body) int64 {
	if b == target {
		return 0
	}
	return e.aim.on[target.nth].reach
}

func (b *builder) entries(k *kind) {
	index := 0
	for i := range k.Program.Entries {
		written := &k.Program.Entries[i]
		e := &Entry{Entry: written, Uses: k.Counter("uses", written.ID), Index: index, sure: [2]int64{math.MaxInt64, math.MaxInt64}}
		if k.entries = append(k.entries, e); written.Action != nil {
			b.entry(k, e)
			index++
		}
	}
	b.wield(k)
}

func (b *builder) entry(k *kind, e *Entry) {
	e.action = b.action(k, e.Action)
	s := b.Scope(k.Kind, k.Kind).OnItself()
	s.Action = e.Action
	e.aim = b.aim(s, &e.Action.Aim, nil, e.Targets)
	e.guards = s.Guards(model.ToActor, e.Guards, e.Action.Guards)
	guards := e.guards
	switch among := e.Action.Aim.Among; {
	case b.Plain:
	case among&program.Self != 0 && k.Among(among&^program.Self) == nil:
		e.sole, guards = program.Self, slices.Concat(guards, s.Guards(model.ToTarget, e.Action.Aim.Guards, e.Targets))
	case among == program.Foes && k.LoneFoe != nil: // who stands as long as the fight lasts
		e.sole, guards = among, slices.Concat(guards, e.aim.on[k.LoneFoe.Index].guards)
	}
	for side, among := range []program.Sides{program.Foes, program.Friends} {
		if reach := min(int64(e.Action.Aim.Reach), 3*plane.Edge); reach > 0 && e.Action.Aim.Among&among != 0 {
			e.sure[side] = reach * reach
		}
	}
	e.anyFoe = !slices.ContainsFunc(e.aim.on, func(c candidate) bool { return c.possible && !c.open })
	if e.Wielded = e.Action.Aim.Edges; e.Wielded { // it may want to be nearer than it must
		e.Windup, e.sure[0] = b.plan.ticks(e.Action.Steps[0].(*program.Swing).Windup), -1
	}
	e.tests = b.tests(k, s, guards, e.Overdraw)
	e.own = b.Tables.Flags(e.tests...)
}

// tests returns what must hold for the action of a scope, with the flags of a page's first entry.
func (b *builder) tests(k *kind, s compile.Scope, guards []compile.Part, overdraws bool) (tests []expr.Part) {
	for _, g := range guards {
		tests = append(tests, expr.Part{Expr: g.Value, Flags: permitted})
	}
	for _, cost := range s.Action.Costs {
		flag, chosen := uint64(permitted), s.Action.Cause == program.Chosen
		switch {
		case overdraws && k.State(cost.State) == k.pool:
			continue
		case cost.Kind == program.Item && chosen:
			flag = supplied
			b.watchStarvation(k, &k.starvedItems, "starved_items")
		case cost.Kind == program.Resource && chosen:
			flag = affordable
			b.watchStarvation(k, &k.starved, "starved")
		}
		tests = append(tests, expr.Part{Expr: s.Affords(cost), Flags: flag})
	}
	return tests
}

// paginate joins the tests of k's entries. One that is slow or may fail waits until its entry is reached.
func (b *builder) paginate(k *kind) {
	all := slices.DeleteFunc(slices.Clone(k.entries), func(e *Entry) bool { return e.action == nil })
	k.page = &page{}
	link := &k.page
	for entries := range slices.Chunk(all, pageLength) {
		p := &page{all: 1<<len(entries) - 1}
		copy(p.entries[:], entries)
		var tests []expr.Part
		for at, e := range entries {
			var late []expr.Part
			for _, t := range e.tests {
				if !b.Plain && t.Expr.Harmless() {
					tests = append(tests, expr.Part{Expr: t.Expr, Flags: t.Flags << at})
				} else {
					late = append(late, t)
				}
			}
			if late != nil {
				e.late, p.late = new(b.Tables.Flags(late...)), p.late|1<<at
			} else if e.sole != 0 {
				p.direct[0] |= 1 << at
				p.direct[1] |= uint64(bit(e.sole == program.Self)) << at
			}
			if ready := e.action.ready; ready != 0 {
				p.timerOf(ready).others &^= 1 << at
			}
		}
		p.flags = b.Tables.Flags(tests...)
		*link, link = p, &p.next
	}
}

func (p *page) timerOf(ready slot) *timer {
	for t := p.timers; t != nil; t = t.next {
		if t.ready == ready {
			return t
		}
	}
	p.timers = &timer{ready, p.all, p.timers}
	return p.timers
}
