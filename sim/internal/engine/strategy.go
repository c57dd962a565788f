package engine

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/strategy"
)

func (f *fight) ask(b *body) strategy.Intent {
	f.view = view{f, b}
	f.restless = f.realtime // it may change its mind at any tick
	return b.strategy.Decide(&f.view)
}

// steer returns where a body that a Go program plays gets in one stride.
func (f *fight) steer(b *body) vector {
	here, move := f.place(b), f.ask(b).Move
	way := vector{int64(move.X), int64(move.Y)}
	for !way.onPlane() { // so far that only its direction counts
		way = vector{way.x / 2, way.y / 2}
	}
	return f.approach(b, vector{here.x + way.x, here.y + way.y}, 0, b.stride)
}

// followStrategy is takeTurn for a body that a Go program plays.
func (f *fight) followStrategy(b *body) bool {
	intent := f.ask(b)
	if intent.Action == "" {
		return false
	}
	if !slices.ContainsFunc(b.sheet.Priority, func(e model.Entry) bool { return e.Action == intent.Action }) {
		f.Fail(fmt.Errorf("the strategy of %s chose %q, which is not in its priority list; add it there", b.sheet.Name, intent.Action))
	}
	e, first := f.view.find(intent.Action, intent.Target)
	if e == nil {
		return false
	}
	f.gatherTargets(b, e)
	if i := slices.Index(f.targets, first); i >= 0 {
		f.targets = slices.Delete(f.targets, i, i+1)
	} else {
		f.targets = f.targets[:len(f.targets)-1]
	}
	f.targets = slices.Insert(f.targets, 0, first)
	f.perform(b, e.move)
	return true
}

// view implements strategy.View.
type view struct {
	f    *fight
	self *body
}

func (v *view) Time() float64 { return v.f.shownTime() }
func (v *view) Self() int     { return v.self.index }
func (v *view) Count() int    { return len(v.f.bodies) }

func (v *view) Body(index int) strategy.Body {
	b := v.f.bodies[index]
	return strategy.Body{
		Seat:      b.seat,
		Hostile:   b.side != v.self.side,
		Health:    int(v.f.Slots[b.health]),
		MaxHealth: v.f.Get(&b.maxHealth),
		Position:  strategy.Point{X: int(v.f.Slots[b.x]), Y: int(v.f.Slots[b.y])},
		WindingUp: b.tool != nil && v.f.Slots[b.tool.strike] != never,
	}
}

func (v *view) Attribute(index int, name string) float64 {
	if e, ok := v.f.bodies[index].attributes[name]; ok {
		return v.f.Eval(e)
	}
	return 0
}

func (v *view) Stacks(index int, condition string) int {
	if c := v.f.bodies[index].condition(condition); c != nil {
		return int(v.f.Slots[c.stacks])
	}
	return 0
}

func (v *view) Usable(action string, target int) bool {
	e, _ := v.find(action, target)
	return e != nil
}

// find returns the first entry for the action that is usable on the target, or nil.
func (v *view) find(action string, target int) (*entry, *option) {
	if target < 0 || target >= len(v.f.bodies) || v.f.Slots[v.self.busy] > v.f.now {
		return nil, nil
	}
	for i := range v.self.entries {
		if e := &v.self.entries[i]; e.move.id == action && v.f.isReady(e) {
			if o := e.optionOn(v.f.bodies[target]); o != nil && v.f.admits(e, o, inReach) {
				return e, o
			}
		}
	}
	return nil, nil
}

// condition returns b's place for a condition, or nil if it cannot come to bear it.
func (b *body) condition(id string) *borne {
	if i := slices.IndexFunc(b.conditions, func(c *borne) bool { return c.id == id }); i >= 0 {
		return b.conditions[i]
	}
	return nil
}
