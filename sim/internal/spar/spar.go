// Package spar plays practice fights, for those who write priority lists. A fight is compiled once,
// with a menu of entries for each role in training, and then plays any list that is drawn from the menu.
package spar

import (
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/policy"
)

// A Ring is a fight to practise in. It is not safe for concurrent use.
type Ring struct {
	*engine.Fight
	Compiler *compile.Compiler // binds formulas that read only what the fight already keeps
	// Work counts the steps that have been played. It is the measure of every budget, and never time.
	Work int

	side     int
	step     int // the work of one, which grows with the crowd
	menus    Lists
	policies []engine.Policy // by kind
	whole    [2]float64      // the health of each side at the start
}

// New compiles a fight in which all but the roles with menus have their lists.
func New(rules *model.Rules, fight model.Fight, menus Lists) (*Ring, error) {
	c, err := compile.New(&model.Setup{Rules: rules, Fight: menus.Given(fight)}, false)
	if err != nil {
		return nil, err
	}
	plan, err := engine.Build(c)
	if err != nil {
		return nil, err
	}
	r := &Ring{Compiler: c, menus: menus}
	for _, k := range c.Kinds {
		var plays engine.Policy = &policy.List{}
		if k.Sheet.Random {
			plays = &policy.Random{}
		} else if _, trains := menus[RoleOf(k)]; trains {
			plays = &policy.Picked{}
		}
		r.policies = append(r.policies, plays)
	}
	r.Fight = plan.NewFight(r.policies)
	for _, b := range r.Bodies {
		r.whole[b.Side] += float64(b.Health())
	}
	r.step = 1 + len(r.Bodies)/8
	return r, nil
}

// RoleOf returns the role of a kind.
func RoleOf(k *compile.Kind) Role { return roleOf(k.Sheet, k.Side) }

// Back makes results those of one side. That side always gets side a's dice, so that
// what is learnt does not depend on where it stands.
func (r *Ring) Back(side int) {
	r.side = side
	for s, bodies := range r.Sides {
		for nth, b := range bodies {
			b.DiceKey = uint64((s^side)<<16 | nth)
		}
	}
}

// Body returns the first that has a role.
func (r *Ring) Body(role Role) *engine.Body {
	side := r.Sides[role.Side]
	return side[slices.IndexFunc(side, func(b *engine.Body) bool { return RoleOf(b.Kind) == role })]
}

// Entries returns the usable entries that a line of b's menu has come to.
func (r *Ring) Entries(b *engine.Body, line model.Entry) (entries []*engine.Entry) {
	for _, e := range b.Entries() {
		if e.Usable() && Same(b.Kind.Sheet.Priority[e.Line], line) {
			entries = append(entries, e)
		}
	}
	return entries
}

// Use has a role play by a list from its menu.
func (r *Ring) Use(role Role, list []model.Entry) {
	var last *compile.Kind
	for _, b := range r.Sides[role.Side] {
		picked, ok := r.policies[b.Kind.Index].(*policy.Picked)
		if !ok || b.Kind == last || RoleOf(b.Kind) != role {
			continue
		}
		var entries []*engine.Entry
		for _, line := range list {
			entries = append(entries, r.Entries(b, line)...)
		}
		picked.Pick(entries)
		last = b.Kind
	}
}

// Start begins a fight.
func (r *Ring) Start(trial dice.Stream) {
	r.Work += r.step
	r.Reset(r.Arena)
	r.Begin(trial)
}

// Next plays until somebody must decide. It returns nil once the fight has ended.
func (r *Ring) Next() *engine.Body {
	for r.On() {
		r.Work += r.step
		if b := r.Advance(); b != nil {
			return b
		}
	}
	return nil
}

// Take makes a move, or passes if it has no entry.
func (r *Ring) Take(b *engine.Body, m engine.Move) {
	if m.Entry == nil {
		r.Pass(b, engine.Ready)
	} else {
		r.Apply(b, m, 0)
	}
}

// PlayOut plays a fight to its end. The caller looks at Fault.
func (r *Ring) PlayOut() Result {
	for b := r.Next(); b != nil; b = r.Next() {
		r.Decide(b)
	}
	if r.Outcome() == compile.WinA+r.side {
		return Result{Won: 1, Lead: r.share(r.side)}
	}
	return Result{Lead: -r.share(1 - r.side)}
}

// Play plays one whole fight.
func (r *Ring) Play(trial dice.Stream) Result {
	r.Start(trial)
	return r.PlayOut()
}

// Left returns the health of a side. A summon's does not count, as nobody mourns it.
func (r *Ring) Left(side int) (health int) {
	for _, b := range r.Sides[side] {
		if b.Summoner < 0 {
			health += int(max(b.Health(), 0))
		}
	}
	return health
}

func (r *Ring) share(side int) float64 { return min(float64(r.Left(side))/r.whole[side], 1) }

// A Result is how a fight went for the side that is backed.
type Result struct {
	Won  float64 // 0 or 1
	Lead float64 // the share of its health that a winner has left, or else less that of its foes
}

// Score blends the two. The lead tells lists apart in fewer fights, and even where none ever
// wins, but only wins reward a gamble.
func (r Result) Score(leadWeight float64) float64 {
	return float64(r.Won*(1-leadWeight)) + float64(r.Lead*leadWeight)
}
