package program

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// TimerOf names the state that holds an action's cooldown.
func TimerOf(rules *model.Rules, action string) string {
	if rule := rules.Actions[action]; rule != nil && rule.CooldownGroup != "" {
		return Cooldown + "group " + rule.CooldownGroup
	}
	return Cooldown + action
}

func (l *lowering) priceAction(a *Action, rule *model.Action, called bool) {
	price := rule.Price
	if called {
		price.Spends, price.Cooldown = map[string]model.Variable[int]{}, model.Variable[model.Span]{}
	}
	l.price(a, &price, a.ID)
	items := slices.Clone(rule.Consumes)
	if l.weapon != nil && l.weapon.Ammunition.Item != "" {
		items = append(items, l.weapon.Ammunition)
	}
	for _, item := range items {
		if i := slices.IndexFunc(a.Costs, func(c Cost) bool { return c.State == Items+item.Item }); i >= 0 {
			a.Costs[i].Least.Root = number(a.Costs[i].Least.Root.Value + float64(item.Quantity))
		} else {
			a.Costs = append(a.Costs, Cost{State: Items + item.Item, Kind: Item, Least: unplaced(number(item.Quantity))})
		}
	}
	if called {
		return
	}
	if price.Spends == nil {
		a.Costs = append(a.Costs, fixedSpending(l.rules.Turn.Spends)...)
	}
	a.Timer = TimerOf(l.rules, a.ID)
	// An action that takes no time must still end: it waits for the next tick, or the next turn.
	spends := slices.ContainsFunc(a.Costs, func(c Cost) bool {
		return strings.HasPrefix(c.State, Budget) && c.Least.Root.Op == formula.Number && c.Least.Root.Value > 0
	})
	least := model.Span(0)
	if l.rules.Combat.Clock != model.Rounds {
		least = l.rules.Combat.Tick
	} else if len(l.rules.Turn.Budget) > 0 && !spends {
		least = model.Unit
	}
	if varies := a.Cooldown.Varies; varies.Root != nil {
		a.Cooldown.Varies.Root = choose(formula.Call(formula.Greater, varies.Root, number(0)), varies.Root, number(least))
	} else if a.Cooldown.Fixed == 0 {
		a.Cooldown.Fixed = least
	}
}

// price lowers what actions and triggers have in common. The id sets their charges apart.
func (l *lowering) price(a *Action, p *model.Price, id string) {
	var worked []Part
	cost := func(state string, kind CostKind, f Formula) {
		c := Cost{State: state, Kind: kind, Least: f}
		if f.Root.Op == formula.Number && f.Root.Value <= 0 {
			return
		} else if f.Root.Op != formula.Number {
			c.Least.Root, c.Local = atItsLeast(f.Root, false), "cost of "+state
			worked = append(worked, Part{Name: c.Local, Value: scaled(within(formula.Max, f, number(0)), model.Unit)})
		}
		a.Costs = append(a.Costs, c)
	}
	for _, resource := range slices.Sorted(maps.Keys(p.Cost)) {
		if amount := l.written(p.Cost[resource]); l.rules.Policy.CostsSpare && resource == l.rules.Attributes.Roles.Health {
			l.bleed(a, resource, amount)
		} else {
			cost(resource, Resource, amount)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.Spends)) {
		cost(Budget+id, Ration, wholeNumber(p.Spends[id]))
	}
	if a.Cooldown = span(p.Cooldown); a.Cooldown.Varies.Root != nil {
		worked = append(worked, Part{Name: "its cooldown", Value: a.Cooldown.Varies})
		a.Cooldown.Varies.Root = name(Local + "its cooldown")
	}
	if a.Priced = worked != nil; a.Priced {
		a.Rolls = append(a.Rolls, &Let{Values: worked})
	}
	if charges := cmp.Or(p.Charges, model.Variable[int]{Fixed: 1}); p.Charges.Given() || p.Recharge != nil {
		cost(Charges+id, Ration, unplaced(number(1)))
		l.recharge(a, Charges+id, within(formula.Floor, wholeNumber(charges)), p.Recharge)
		if p.Recharge == nil && !p.Charges.Varies() {
			l.charges = p.Charges.Fixed
		}
	}
}

// bleed lowers a fixed cost in health that cannot bring its payer down. The point that is left stands for none.
func (l *lowering) bleed(a *Action, health string, amount Formula) {
	if price := math.Ceil(amount.Root.Value); price > 0 {
		a.Guards = append(a.Guards, Guard{Reason: "it cannot pay its " + health, Test: unplaced(atLeast(name(Stored+health), number(max(price, 2))))})
		a.Rolls = append(a.Rolls, &Modify{To: model.ToActor, Changes: []Change{{State: health, Add: unplaced(number(-price))}}, Spares: true})
	}
}

// atItsLeast returns a formula with its dice at the totals that make it least, or with most greatest.
func atItsLeast(n *formula.Node, most bool) *formula.Node {
	if !n.Rolls() {
		return n
	}
	if n.Op == formula.Roll {
		one := n.Term
		one.Count, one.Keep, one.Drop = 1, 0, 0
		if n.Args[0].Op == formula.Number {
			one = n.Term
		}
		bound, hi := one.Bounds()
		if most {
			bound = hi
		}
		if n.Args[0].Op == formula.Number {
			return number(bound)
		}
		return formula.Call(formula.Multiply, atItsLeast(n.Args[0], most), number(bound))
	}
	args := make([]*formula.Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = atItsLeast(arg, most != (n.Op == formula.Negate || i == 1 && (n.Op == formula.Subtract || n.Op == formula.Divide)))
	}
	return formula.Call(n.Op, args...)
}

// recharge declares charges, and what brings them back: a trigger, or a condition that pulses.
func (l *lowering) recharge(a *Action, state string, most Formula, r *model.Recharge) {
	known := slices.ContainsFunc(l.Rations, func(p Part) bool { return p.Name == state })
	if !known {
		l.Rations = append(l.Rations, Part{Name: state, Value: most})
	}
	if r == nil {
		return
	}
	gain := most
	if r.Amount.Root != nil {
		gain = r.Amount
	} else if r.Every > 0 {
		gain = unplaced(number(1))
	}
	spent := within(formula.Greater, most, name(state))
	refill := model.Step{When: r.When, Modify: []model.Modify{{State: state, SetTo: within(formula.Min, within(formula.Add, gain, name(state)), most.Root)}}}
	if r.Every > 0 {
		id := "recharge." + a.ID
		waiting := &model.Condition{Stacking: model.Ignore, MaxStacks: 1, Periodic: &model.Periodic{
			Interval: r.Every, Steps: []model.Step{refill, {Remove: id, When: within(formula.Not, spent)}},
		}}
		a.Recharge = &Apply{To: model.ToActor, Condition: &Bearable{id, waiting, true}}
		if a.Steps = append(a.Steps, a.Recharge); !known { // going down ends it
			t := upkeep(model.OnRevived, a.Recharge)
			t.Guards, l.Triggers = []Guard{{Test: spent}}, append(l.Triggers, t)
		}
	} else if !known {
		t := upkeep(r.On, l.steps([]model.Step{refill})...)
		t.Guards, t.Rolled, l.Triggers = []Guard{{Test: spent}}, true, append(l.Triggers, t) // it takes no dice while nothing is spent
	}
}

func upkeep(on model.Event, steps ...Step) *Trigger {
	return &Trigger{Action: Action{ID: "upkeep", Cause: Upkeep, Aim: aimAt(model.Oneself), Steps: steps}, On: on, Of: Self}
}
