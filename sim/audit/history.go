package audit

import "slices"

// uses is what became of an action, by tier.
type uses [3]usage

func (u uses) chosen() bool { return u[byDefault].uses+u[bySearch].uses > 0 }
func (u uses) ever() bool   { return u.chosen() || u[atRandom].uses > 0 }

func (b *book) usesIn(p pool, i int, id string) (u uses) {
	self := p.entrant(i)
	u[byDefault], _ = b.career(self, byDefault, p.panel(i)...).usage(id)
	u[atRandom], _ = b.career(self, atRandom, p.panel(i)...).usage(id)
	u[bySearch], _ = b.career(self, bySearch, append(p.field(i), self)...).usage(id)
	return u
}

// A knower is a fighter that knows some action.
type knower struct {
	pool pool
	i    int
}

// knowers lists who knows an action and can pay for it, in the order in which they are heard.
func (b *book) knowers(id string) (all []knower) {
	for _, p := range b.Pools {
		for i, f := range p.Fighters {
			if slices.ContainsFunc(f.Knows, func(k known) bool { return k.ID == id && k.Shortfall == "" }) {
				all = append(all, knower{p, i})
			}
		}
	}
	return all
}

// isLastToKnow picks the one hearing that judges an action for all who know it.
func (h *hearing) isLastToKnow(id string) bool {
	all := h.knowers(id)
	last := all[len(all)-1]
	return last.pool.Level == h.pool.Level && last.i == h.i
}

// A history is what became of an action with everybody at every level.
type history struct {
	uses, health float64
	chosen       bool  // by a default or a searched list
	mattered     bool  // some fight went otherwise with a placebo for it
	placebos     int64 // the fights with one, of duels that mostly have it used
}

func (b *book) history(id string) (all history) {
	for _, k := range b.knowers(id) {
		u := b.usesIn(k.pool, k.i, id)
		for _, tier := range u {
			all.uses, all.health = all.uses+tier.uses, all.health+tier.health
		}
		all.chosen = all.chosen || u.chosen()
		b.tryPlacebos(&all, k, id)
		steps, _ := b.ladder(k.pool.Fighters[k.i])
		for _, step := range steps { // these cover the levels between those of the pools
			seats := &b.of(step).seats
			used, _ := usageOf(id, &seats[0], &seats[1])
			all.uses, all.health, all.chosen = all.uses+used.uses, all.health+used.health, all.chosen || used.uses > 0
		}
	}
	return all
}

func (b *book) tryPlacebos(all *history, k knower, id string) {
	if b.Actions[id].WorksThrough == nil {
		return
	}
	for _, foe := range k.pool.panel(k.i) {
		d := duel{a: k.pool.entrant(k.i), b: foe, placebo: id}
		usual := b.of(d.plain())
		all.mattered = all.mattered || !b.of(d).unchanged
		if used, _ := usageOf(id, &usual.seats[0]); 2*used.uses > float64(usual.trials) {
			all.placebos += b.of(d).trials
		}
	}
}
