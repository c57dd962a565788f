package engine

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// writes records which stored attributes of a body may change, and how.
type writes map[string]*write

type write struct {
	sets     []model.Value // the values that it may be set to
	fraction bool          // something that is not whole may be added
}

func (w writes) mark(name string) *write {
	if w[name] == nil {
		w[name] = &write{}
	}
	return w[name]
}

func (w *write) add(v float32) { w.fraction = w.fraction || float64(v) != math.Floor(float64(v)) }

// survey finds all that can happen to each body: the conditions that can reach it
// and the attributes that can be written. It errs on the side of too much.
func (c *compiler) survey() {
	roles := c.rules.Attributes.Roles
	for _, d := range c.drafts {
		d.written.mark(roles.Health)
		if roles.Pool != "" {
			d.written.mark(roles.Pool)
		}
		for resource := range c.rules.Regen {
			d.written.mark(resource)
		}
		if c.keepsExperience(d) {
			d.written.mark(roles.Experience)
		}
		if c.canLevel(d) {
			d.written.mark(roles.Level)
		}
	}
	for _, d := range c.drafts {
		d.deeds = c.deedsOf(d)
		for _, id := range d.sheet.Conditions {
			c.surveyCondition(d, d, id)
		}
		for _, deed := range d.deeds {
			if deed.unusable == "" {
				for resource := range deed.action.Cost {
					d.written.mark(resource)
				}
				c.surveyEffects(d, c.candidates(d, deed.action), &deed.action.Result)
			}
		}
		for _, owned := range d.sheet.Triggers {
			c.surveyTrigger(d, owned.ID)
		}
	}
}

func (c *compiler) keepsExperience(d *draft) bool {
	return d.sheet.KillXP.Root != nil && c.rules.Attributes.Roles.Experience != ""
}

// canLevel reports whether d may gain a level and then have more fighting to do.
func (c *compiler) canLevel(d *draft) bool {
	return c.keepsExperience(d) && c.rules.Attributes.Roles.Level != "" &&
		d.sheet.Level <= len(c.rules.Progression.Thresholds) &&
		(c.inParty(d) || len(c.fight.Sides[1-d.side]) > 1)
}

func (c *compiler) surveyTrigger(owner *draft, id string) {
	rule := c.rules.Triggers[id]
	c.surveyEffects(owner, c.triggerCandidates(owner, rule), &rule.Result)
}

func (c *compiler) surveyEffects(actor *draft, targets []*draft, e *model.Effects) {
	recipients := func(r model.Recipient) []*draft {
		if r == model.ToActor {
			return []*draft{actor}
		}
		return targets
	}
	for _, m := range e.Modify {
		for _, d := range recipients(m.Recipient) {
			if w := d.written.mark(m.Field()); m.Add != nil {
				w.add(*m.Add)
			} else {
				w.sets = append(w.sets, m.Set)
			}
		}
	}
	for _, applied := range e.ApplyCondition {
		for _, d := range recipients(applied.Recipient) {
			c.surveyCondition(actor, d, applied.ID)
		}
	}
}

func (c *compiler) surveyCondition(source, bearer *draft, id string) {
	if c.immune(bearer, id) || slices.Contains(bearer.sources[id], source) {
		return
	}
	if bearer.sources[id] = append(bearer.sources[id], source); len(bearer.sources[id]) > 1 {
		return
	}
	rule := c.rules.Conditions[id]
	if rule.Periodic != nil {
		for _, p := range rule.Periodic.Effects {
			if field := p.Attribute + p.Resource; field != "" {
				bearer.written.mark(field).add(p.Add)
			}
		}
	}
	for _, trigger := range rule.Triggers {
		c.surveyTrigger(bearer, trigger)
	}
}

func (c *compiler) immune(d *draft, condition string) bool {
	return slices.ContainsFunc(c.rules.Conditions[condition].ImmuneTraits, func(trait string) bool {
		return slices.Contains(d.sheet.Traits, trait)
	})
}

// candidates lists whom an action may aim at.
func (c *compiler) candidates(actor *draft, action *model.Action) []*draft {
	return c.draftsWhere(func(d *draft) bool {
		switch action.Target {
		case model.Self:
			return d == actor
		case model.Hostile, model.HostileOrNeutral:
			return d.side != actor.side
		case model.Friendly:
			return d.side == actor.side && d != actor
		case model.FriendlyOrSelf:
			return d.side == actor.side
		case model.AnyEntity:
			if action.Result.Damage != nil {
				return d.side != actor.side
			}
			return action.Result.Healing == nil || d.side == actor.side
		default:
			return false
		}
	})
}

func (c *compiler) triggerCandidates(owner *draft, rule *model.Trigger) []*draft {
	return c.draftsWhere(func(d *draft) bool {
		switch rule.Target {
		case model.AtOther:
			return d != owner || !slices.Contains([]model.Event{model.OnHit, model.OnBeingHit, model.OnResisting, model.OnKill}, rule.On)
		case model.AtEnemies:
			return d.side != owner.side
		case model.AtAllies:
			return d.side == owner.side
		default:
			return d == owner
		}
	})
}

func (c *compiler) draftsWhere(keep func(*draft) bool) (kept []*draft) {
	for _, d := range c.drafts {
		if keep(d) {
			kept = append(kept, d)
		}
	}
	return kept
}
