package tactics

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// list orders what a seat knows: heals for whoever is low, and then the rest as it rehearses best.
func (a *appraiser) list(seat int) []model.Entry {
	s := a.newStage(seat, a.length)
	options := a.optionsOf(seat, s)
	fallback := a.fallback(s, options)
	// A heal that gives less than a free attack deals, and less than a foe takes back, only puts off the end.
	worthATurn := min(fallback, float64(a.offence(a.foeOf(seat)).pace*s.turn))
	revives := a.rules.Combat.HealingRevives && len(a.side(seat)) > 1

	var heals, others []*candidate
	for _, o := range options {
		var forms []*candidate
		if !o.heals() {
			forms = a.forms(seat, s, o, fallback)
			others = append(others, forms...)
		} else if heal := a.asHeal(seat, o); heal.worth() >= worthATurn || revives {
			forms = []*candidate{heal}
			heals = append(heals, heal)
		}
		for _, c := range forms {
			if share := o.shortPool / (o.direct + o.rating.lasting); o.shortPool > 0 && float64(share*c.worth()) > float64(fallback*overdrawMargin) {
				c.overdrawn, c.entry.Overdraw = share, true
			}
		}
	}
	sortByWorth(heals)
	sortByWorth(others)
	if s.turn == 0 {
		// Conditions go first, so that the attacks of the same instant gain by them.
		attack := func(c *candidate) bool { return c.applies.index == 0 }
		others = slices.Concat(slices.DeleteFunc(slices.Clone(others), attack),
			slices.DeleteFunc(others, func(c *candidate) bool { return !attack(c) }))
	}
	list := slices.Concat(heals, others)
	list = slices.DeleteFunc(list, func(c *candidate) bool { return !earnsItsPlace(s, c, list) })
	s.improve(list, len(heals))
	return a.reachable(s, list)
}

// overdrawMargin is how much better than a free action an overdrawn one must look, as it
// also throws away the rest of the pool.
const overdrawMargin = 1.15

// fallback returns the worth of the best thing that a seat can do in every turn for nothing.
func (a *appraiser) fallback(s *stage, options []*option) (best float64) {
	for _, o := range options {
		if s.turn > 0 && o.cost == 0 && o.cooldown.runs <= s.turn && o.from == 0 && o.needs == 0 && !o.heals() &&
			min(o.until, o.stock) >= a.length {
			best = max(best, o.direct)
		}
	}
	return best
}

// earnsItsPlace reports whether c is worth something, or makes another usable, or
// takes neither a turn nor pool and so may as well be tried.
func earnsItsPlace(s *stage, c *candidate, list []*candidate) bool {
	enables := func(other *candidate) bool { return other.needs != 0 && other.needs == c.applies.index }
	return c.worth() > 0 || slices.ContainsFunc(list, enables) || c.worth() == 0 && s.turn == 0 && c.cost == 0
}

// reachable returns the entries that no earlier one always comes before.
func (a *appraiser) reachable(s *stage, list []*candidate) []model.Entry {
	entries := []model.Entry{}
	for i, c := range list {
		if !slices.ContainsFunc(list[:i], func(earlier *candidate) bool { return a.shadows(s, earlier, c) }) {
			entries = append(entries, c.entry)
		}
	}
	return entries
}

// shadows reports whether x can be taken whenever y can.
func (a *appraiser) shadows(s *stage, x, y *candidate) bool {
	if x.entry.When.Root != nil || !x.entry.Overdraw && (x.cost > y.cost || x.cost > 0 && y.entry.Overdraw) {
		return false
	}
	action := a.rules.Actions[x.entry.Action]
	if x.entry.Action == y.entry.Action || action == nil || !a.inRounds() {
		return x.entry.Action == y.entry.Action
	}
	r := action.Requires
	return x.cooldown.runs <= s.turn && action.CooldownGroup == "" && action.Range == model.Range{} &&
		action.Target != model.Friendly && !action.WithWeapon && !action.RefuseFutile && r.When.Root == nil &&
		(len(action.Cost) == 0 || len(action.Cost) == 1 && x.cost > 0) &&
		len(action.Consumes)+len(r.Attributes)+len(r.TargetAttributes) == 0
}
