package engine

import (
	"math"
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

// Entries lists all that b may choose from, whether or not it can ever be used.
func (b *Body) Entries() []*Entry { return b.kind.entries }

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
			b.watchStarvation(k, LacksItems)
		case cost.Kind == program.Resource && chosen:
			flag = affordable
			b.watchStarvation(k, LacksCost)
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
		p := &page{length: uint(len(entries)), all: 1<<len(entries) - 1}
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
		}
		p.flags = b.Tables.Flags(tests...)
		*link, link = p, &p.next
	}
	k.eager = k.Steered || k.page.next != nil
	for p := k.page; p != nil; p = p.next {
		for _, ready := range k.Cooldowns {
			if t := p.timer(ready); t.others != p.all || p == k.page && b.Realtime {
				p.timers = append(p.timers, t)
			}
		}
	}
}

func (p *page) timer(ready slot) timer {
	t := timer{ready, p.all}
	for at, e := range p.entries {
		if e != nil && e.action.ready == ready {
			t.others &^= 1 << at
		}
	}
	return t
}
