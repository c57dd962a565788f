package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/internal/plane"
	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// An aim finds the targets of one kind of actor.
type aim struct {
	*program.Aim
	among, fallen program.Sides     // copies of the Aim's, the second within the first
	on            []candidate       // by kind
	count         *compile.Quantity // nil takes all, unranked
	weight        int32             // of health, in a ranking: the least comes first
	which         int8              // the party of an event that it takes, or −1
	random        bool
	centred       bool // its area is around the present target, and not around one that it finds
	single        bool // its best target is all that it takes
	lone          bool // it looks at one party of an event, or at the actor, and takes no dice
	// All of its candidates are in reach within the least squared distance, and none beyond the most.
	least, most int64
}

// A candidate is an aim on one kind of target.
type candidate struct {
	possible bool
	open     bool  // it has no guard to test
	shut     bool  // it has one that never holds
	reach    int64 // millimetres between centres; 0 reaches anyone
	squared  int64 // the greatest squared distance that is in reach
	flags    expr.Flags
	guards   []compile.Part
}

func (b *builder) aim(s compile.Scope, written *program.Aim, ofAction []*compile.Kind, more []program.Guard) aim {
	a := aim{Aim: written, among: written.Among, fallen: written.Among & written.Fallen, on: make([]candidate, len(b.Kinds)), least: math.MaxInt64}
	focus := written.Focus
	if focus == "" {
		focus = s.Actor().Sheet.Focus
	}
	a.weight, a.random = map[model.Focus]int32{"": 1, model.Weakest: 1, model.Strongest: -1}[focus], focus == model.RandomFocus
	if written.Count.Root != nil {
		a.count = new(s.Whole(written.Count))
	}
	a.which = int8(slices.Index([]model.Who{subject: model.Subject, other: model.Other, source: model.Source}, written.Role))
	a.lone = written.Area == nil && written.Role != model.Targets && (written.Among == program.Self || a.which >= 0) &&
		(a.count == nil || written.Count.Root.Op == formula.Number && written.Count.Root.Value >= 1)
	a.single = b.single(s.Actor(), written) && (!a.random || written.Among&program.Foes == 0 && written.Focus == "")
	for _, target := range b.Targets(s.Actor(), written, ofAction) {
		c := candidate{possible: true, reach: int64(written.Reach), guards: s.On(target).Guards(model.ToTarget, written.Guards, more)}
		if written.Edges {
			c.reach += int64(s.Actor().Sheet.Radius + target.Sheet.Radius)
		}
		if c.squared = math.MaxInt64; c.reach != 0 && c.reach < 3*plane.Edge {
			c.squared = c.reach * c.reach
		}
		var tests []expr.Part
		for _, g := range c.guards {
			tests = append(tests, expr.Part{Expr: g.Value, Flags: permitted})
		}
		c.flags = b.Tables.Flags(tests...)
		flags, constant := c.flags.Constant()
		c.open, c.shut = constant && flags&permitted != 0, constant && flags&permitted == 0
		a.on[target.Index], a.least, a.most = c, min(a.least, c.squared), max(a.most, c.squared)
	}
	return a
}

// single reports whether an aim of k's takes one target at most, and always has room for that.
func (b *builder) single(k *compile.Kind, a *program.Aim) bool {
	n := a.Count.Root
	return a.Single() || !b.Plain && k.LoneFoe != nil && a.Among == program.Foes && a.Area == nil && n != nil && n.Op == formula.Number && n.Value >= 1
}

// party returns the one that a lone aim looks at.
func (a *aim) party(actor *Body, parties *[3]*Body) *Body {
	if a.which < 0 {
		return actor
	}
	return parties[a.which]
}

type reachTest bool

const inReach reachTest = true

func (s *seat) sideOf(target *seat) program.Sides {
	if s == target {
		return program.Self
	}
	return s.sees[target.Side&1]
}

func sidesOf(b, target *Body) program.Sides { return b.sideOf(&target.seat) }

// eligible reports whether a target is on the right side, and stands if it must.
func (a *aim) eligible(b, target *Body) bool {
	side := b.sideOf(&target.seat)
	return side&a.fallen&target.whenDown != 0 || side&a.among != 0 && target.Stands()
}

// admits reports whether an eligible target is in reach and passes its guards. It may set the target of formulas.
func (f *Fight) admits(b *Body, a *aim, target *Body, test reachTest) bool {
	c := a.candidate(target)
	if f.ranged && test == inReach && b.Place().Minus(target.Place()).Squared() > c.squared {
		return false
	}
	f.Frames[expr.Target] = target.Frame
	return c.open || c.possible && f.Test(&c.flags)&permitted != 0
}

func (a *aim) candidate(target *Body) *candidate { return unchecked.Of(a.on).At(target.nth) }

// best returns the highest ranked target that an aim admits, or nil. Foes come before allies.
func (f *Fight) best(b *Body, a *aim, test reachTest) *Body {
	if a.among&program.Foes == 0 {
		return f.bestAlly(b, a, test)
	}
	reached := true
	if a.least != math.MaxInt64 && f.ranged && test == inReach {
		f.takeBearings(b)
		reached = b.furthest <= a.least && !f.Plan.Plain
	}
	var tried *Body
	if reached { // most aims admit the foremost foe, so all the entries of one decision share the search for it
		if f.frontBy != a.weight+frontKnown {
			f.front, f.frontBy = leastBy(b.foes, a.weight), a.weight+frontKnown
		}
		if tried = f.front; tried != nil && (a.candidate(tried).open || f.admits(b, a, tried, !inReach)) {
			return f.front
		}
	}
	if reached || b.nearest <= a.most || f.Plan.Plain {
		if best := f.bestFoe(b, a, tried, reachTest(!reached)); best != nil {
			return best
		}
	}
	if a.among&program.Allies == 0 {
		return nil
	}
	return f.bestAlly(b, a, test)
}

func (f *Fight) bestAlly(b *Body, a *aim, test reachTest) (best *Body) {
	for _, ally := range b.allies {
		if a.eligible(b, ally) && f.admits(b, a, ally, test) && (best == nil || f.outranks(b, a, ally, best)) {
			best = ally
		}
	}
	return best
}

func (f *Fight) bestFoe(b *Body, a *aim, tried *Body, test reachTest) (best *Body) {
	least := int32(math.MaxInt32)
	for _, foe := range b.foes {
		if health := foe.Health(); health > 0 && foe != tried && health*a.weight < least && f.admits(b, a, foe, test) {
			best, least = foe, health*a.weight
		}
	}
	return best
}

// frontKnown sets every weight apart from 0.
const frontKnown = 2

// leastBy returns the first who stands with the least health times a weight, or nil.
func leastBy(side Roster, weight int32) (first *Body) {
	least := uint32(math.MaxUint32) // what a health of 0 wraps around to
	for _, b := range side {
		if weight == 0 && b.Stands() {
			return b
		}
		if key := uint32(b.Health()*weight - 1); key < least {
			first, least = b, key
		}
	}
	return first
}

// outranks reports whether b strictly prefers x to y. Unless the aim has a focus of its
// own, allies go by their share of health.
func (f *Fight) outranks(b *Body, a *aim, x, y *Body) bool {
	switch {
	case x.Side != y.Side:
		return x.Side != b.Side
	case x.Side == b.Side && a.Focus == "":
		return int64(x.Health())*int64(f.MaxHealth(y)) < int64(y.Health())*int64(f.MaxHealth(x))
	default:
		return x.Health()*a.weight < y.Health()*a.weight
	}
}

// gather adds the targets of an aim of the actor's to f.targets. If first is not nil, it leads them.
func (f *Fight) gather(a *aim, first *Body) {
	switch {
	case a.single && first != nil:
	case a.lone && first == nil:
		first = f.loneTarget(a)
	case a.single && a.Role == "" && a.Fallen&program.Foes == 0 && !f.Plan.Plain:
		f.frontBy = 0
		first = f.best(f.actor, a, inReach)
	default:
		f.gatherSeveral(a, first)
		return
	}
	if first != nil {
		f.targets = append(f.targets, first)
	}
}

func (f *Fight) loneTarget(a *aim) *Body {
	if t := a.party(f.actor, &f.parties); t != nil && a.eligible(f.actor, t) && f.admits(f.actor, a, t, inReach) {
		return t
	}
	return nil
}

func (f *Fight) gatherSeveral(a *aim, first *Body) {
	from, room := len(f.targets), len(f.Bodies)
	if a.count != nil {
		room = min(room, f.roll(a.count, &f.amounts))
	}
	switch {
	case room <= 0:
	case a.Area != nil && a.centred:
		f.gatherAmong(a, room, f.target)
	case a.Area != nil:
		if f.gatherAmong(a, 1, nil); first != nil {
			f.targets = append(f.targets[:from], first)
		}
		if len(f.targets) > from {
			f.sweepArea(a, room)
		}
	default:
		if f.gatherAmong(a, room, nil); first != nil {
			at := placeOf(first, f.targets[from:])
			if at < 0 {
				at = len(f.targets) - from - 1
			}
			copy(f.targets[from+1:], f.targets[from:from+at])
			f.targets[from] = first
		}
	}
}

// gatherAmong adds as many as there is room for. With a centre, it takes only those in the aim's area.
func (f *Fight) gatherAmong(a *aim, room int, centre *Body) {
	b, from, kept := f.actor, len(f.targets), room
	if a.random {
		kept = len(f.Bodies) // any of them may be drawn
	}
	for _, side := range f.considered(a) {
		for _, t := range side {
			if t == nil || !a.eligible(b, t) || centre != nil && !f.covers(a.Area, centre, t) {
				continue
			}
			at := len(f.targets)
			if at-from == kept && !f.outranks(b, a, t, f.targets[at-1]) || !f.admits(b, a, t, inReach) {
				continue
			}
			at = min(at, from+kept-1)
			for f.targets = append(f.targets[:at], t); a.count != nil && at > from && f.outranks(b, a, t, f.targets[at-1]); at-- {
				f.targets[at], f.targets[at-1] = f.targets[at-1], t
			}
		}
	}
	found := f.targets[from:]
	if a.random && a.count != nil {
		drawn := len(found)
		for a.Focus == "" && drawn > 0 && found[drawn-1].Side == b.Side { // a body's own focus is for foes
			drawn--
		}
		for i := range min(room, drawn-1) {
			j := i + f.Pick(b, drawn-i)
			found[i], found[j] = found[j], found[i]
		}
	}
	f.targets = f.targets[:from+min(room, len(found))]
}

// considered returns those whom an aim looks at, in order.
func (f *Fight) considered(a *aim) (sides [2][]*Body) {
	switch {
	case a.which >= 0:
		return [2][]*Body{f.parties[a.which:][:1]}
	case a.Role == model.Targets:
		return [2][]*Body{f.targets[f.first:f.last]}
	case a.Among == program.Self:
		return [2][]*Body{f.Bodies[f.actor.Index : f.actor.Index+1]}
	}
	if a.Among&program.Foes != 0 {
		sides[0] = f.Sides[f.actor.Side^1]
	}
	if a.Among&program.Allies != 0 {
		sides[1] = f.Sides[f.actor.Side]
	}
	return sides
}

// sweepArea adds, to the one target that has been found, those who stand in the area around it.
func (f *Fight) sweepArea(a *aim, room int) {
	b, from := f.actor, len(f.targets)-1
	centre := f.targets[from]
	for _, side := range [...]int{b.Side ^ 1, b.Side} {
		for _, t := range f.Sides[side] {
			spared := t == b && a.Area.Around == model.ToActor && a.Area.Radius == 0 // a cone or a line starts in front of it
			if t != centre && !spared && len(f.targets)-from < room && sidesOf(b, t)&a.Hits != 0 && t.Stands() && f.covers(a.Area, centre, t) {
				f.targets = append(f.targets, t)
			}
		}
	}
}

func (f *Fight) covers(area *model.Area, centre, t *Body) bool {
	return plane.Covers(area, f.actor.Place(), centre.Place(), forward(f.actor), t.Place())
}
