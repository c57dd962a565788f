package tactics

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A candidate is an entry that may go into a list.
type candidate struct {
	entry model.Entry
	worth float64
	cost  float64 // to the pool
	every float64 // turns until it is worth taking again
	// staple is set if nothing can stop it, so that no later entry is ever reached.
	staple bool
}

// list orders what a seat knows: heals for when an ally is low, and then the rest by
// worth. A condition is applied only where it is missing, which keeps buffs up.
func (a *appraiser) list(seat int) []model.Entry {
	var heals, others []candidate
	for _, known := range a.combatants[seat].Priority {
		r := a.rate(seat, known.Action)
		plain := a.candidate(known, r.direct)
		action := a.rules.Actions[known.Action]
		switch {
		case action == nil:
			others = append(others, plain)
		case r.healing > 0 && action.Result.Damage == nil:
			plain.entry.When, plain.worth = a.whenLow(seat), r.healing
			heals = append(heals, plain)
		default:
			others = append(others, a.uses(seat, action, plain, r)...)
		}
	}
	// With no turns to spend, only what is paid for has to earn its place.
	free := a.rules.Combat.Clock == model.Realtime && a.combatants[seat].Reaction == 0
	others = slices.DeleteFunc(others, func(c candidate) bool { return c.worth < 0 || c.worth == 0 && (!free || c.cost > 0) })
	if others = a.budgeted(seat, others); free {
		// Conditions go first, so that the attacks of the same instant gain by them.
		always := func(c candidate) bool { return c.entry.When.Root == nil }
		others = slices.Concat(slices.DeleteFunc(slices.Clone(others), always),
			slices.DeleteFunc(others, func(c candidate) bool { return !always(c) }))
	}
	entries := []model.Entry{}
	for _, c := range slices.Concat(ranked(heals, 0), others) {
		if entries = append(entries, c.entry); c.staple && c.entry.When.Root == nil {
			break
		}
	}
	return entries
}

func (a *appraiser) candidate(e model.Entry, worth float64) candidate {
	c := candidate{entry: e, worth: worth, every: 1}
	if action := a.rules.Actions[e.Action]; action != nil {
		r := action.Requires
		c.cost, c.every = a.cost(action), max(float64(action.Cooldown)/model.Unit, 1)
		c.staple = a.rules.Combat.Clock == model.Rounds && c.every == 1 && action.Range == model.Range{} &&
			action.Target != model.Friendly && !action.WithWeapon && !action.RefuseFutile && r.When.Root == nil &&
			len(action.Cost)+len(action.Consumes)+len(r.Attributes)+len(r.TargetAttributes) == 0
	}
	return c
}

// uses returns the ways to list an action: for its conditions, while they are
// missing, and for the rest of it, at any time.
func (a *appraiser) uses(seat int, action *model.Action, plain candidate, r rating) (uses []candidate) {
	applied, removed := action.Result.ApplyCondition, action.Result.RemoveCondition
	switch {
	case len(applied) > 0 && r.lasting >= 0:
		fresh := plain
		fresh.worth += r.lasting
		fresh.entry.When = a.whenMissing(applied[0])
		if a.rules.Conditions[applied[0].ID].Stacking != model.Stack {
			fresh.every = max(fresh.every, a.lasts(applied[0].ID))
		}
		if r.lasting > 0 || r.direct <= 0 {
			uses = append(uses, fresh)
		}
	case len(applied) > 0:
		plain.worth += r.lasting // a drawback
	case len(removed) > 0 && r.direct <= 0:
		cure := plain
		cure.worth, cure.entry.When = -a.conditionWorth(seat, removed[0].ID, a.targetOf(seat, plain.entry.Action)), whenPresent(removed[0])
		uses = append(uses, cure)
	}
	if plain.worth > 0 {
		uses = append(uses, plain)
	}
	return uses
}

// budgeted ranks candidates by worth less a price for each point of pool. It tries
// the prices at which the order can change, and keeps the one that rehearses best.
func (a *appraiser) budgeted(seat int, candidates []candidate) []candidate {
	fallback := 0.0
	for _, c := range candidates {
		if c.cost == 0 && c.every == 1 && c.entry.When.Root == nil {
			fallback = max(fallback, c.worth)
		}
	}
	best := ranked(candidates, 0)
	most := a.rehearse(seat, best)
	for _, c := range candidates {
		if c.cost > 0 && c.worth > fallback {
			// Just short of the price at which c stops paying.
			order := ranked(candidates, float64(0.99*(c.worth-fallback))/c.cost)
			if total := a.rehearse(seat, order); total > most+0.01 {
				best, most = order, total
			}
		}
	}
	return best
}

func ranked(candidates []candidate, price float64) []candidate {
	net := func(c candidate) float64 { return math.Round((c.worth - float64(price*c.cost)) * 1e6) }
	return slices.SortedStableFunc(slices.Values(candidates), func(x, y candidate) int { return cmp.Compare(net(y), net(x)) })
}

// rehearse adds up what a list would be worth over a fight without dice.
func (a *appraiser) rehearse(seat int, order []candidate) (total float64) {
	pool, ready := a.probe.Pool(seat), make([]float64, len(order))
	for turn, turns := 0.0, a.turns(); turn < turns; turn++ {
		for i, c := range order {
			if ready[i] <= turn && c.cost <= max(pool, 0) {
				total, pool, ready[i] = total+c.worth, pool-c.cost, turn+c.every
				break
			}
		}
	}
	return total
}

// whenLow holds for a target with less than a third of its health.
func (a *appraiser) whenLow(seat int) model.Formula {
	roles := a.rules.Attributes.Roles
	health, limitText, limit := "target."+roles.Health, "target."+roles.MaxHealth, formula.Var("target."+roles.MaxHealth)
	if roles.MaxHealth == "" {
		_, most := a.probe.Health(seat)
		limitText, limit = fmt.Sprint(most), formula.Const(float32(most))
	}
	tripled := formula.Call(formula.Multiply, formula.Var(health), formula.Const(3))
	return model.Formula{Text: health + " * 3 < " + limitText, Root: formula.Call(formula.Less, tripled, limit)}
}

func whenPresent(e model.ConditionEffect) model.Formula {
	name := "target.condition." + e.ID
	if e.Recipient == model.ToActor {
		name = "condition." + e.ID
	}
	return model.Formula{Text: name, Root: formula.Var(name)}
}

func (a *appraiser) whenMissing(e model.ConditionEffect) model.Formula {
	stacks := whenPresent(e)
	if rule := a.rules.Conditions[e.ID]; rule.Stacking == model.Stack && rule.MaxStacks > 1 {
		room := formula.Call(formula.Less, stacks.Root, formula.Const(float32(rule.MaxStacks)))
		return model.Formula{Text: fmt.Sprintf("%s < %d", stacks.Text, rule.MaxStacks), Root: room}
	}
	return model.Formula{Text: "!" + stacks.Text, Root: formula.Call(formula.Not, stacks.Root)}
}
