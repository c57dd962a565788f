package program

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
)

// Rest gives the combatant a trigger for the charges and the steps of a rest, if it has any for it.
// Asked again, it adds the charges that the combatant has gained since.
func (c *Combatant) Rest(id string) {
	l, rule := c.lowering, c.lowering.rules.Rests[id]
	r := l.rests[id]
	if r == nil {
		r = &rest{Trigger: Trigger{Action: Action{ID: "rest." + id, Name: id, Cause: Triggered, Aim: aimAt(model.Oneself)}, On: model.OnRest, Of: Self, About: id}}
		r.WhileDown, l.rests[id] = l.rules.Combat.HealingRevives, r
		l.context = context{revives: r.WhileDown}
		l.lowerBody(&r.Action, nil, &model.Effects{}, rule.Steps)
		r.written = r.Steps
	}
	refill := &Modify{To: model.ToActor}
	for _, ration := range l.Rations {
		if isChargesOf(rule.Restores, ration.Name) {
			refill.Changes = append(refill.Changes, Change{State: ration.Name, Set: ration.Value})
		}
	}
	if refill.Changes != nil {
		r.Steps = append([]Step{refill}, r.written...)
	}
	if r.Steps != nil && !slices.Contains(c.Triggers, &r.Trigger) {
		c.Triggers = append(c.Triggers, &r.Trigger)
	}
}

type rest struct {
	Trigger
	written []Step // which follow the return of charges
}

// Lasts reports whether a ration outlasts a fight. Charges do if any rest of the rules gives them back.
func Lasts(rules *model.Rules, ration string) bool {
	for _, rest := range rules.Rests {
		if isChargesOf(rest.Recharged(), ration) {
			return true
		}
	}
	return false
}

// isChargesOf also knows those of a trigger's second owner, which have a number after a space.
func isChargesOf(ids []string, ration string) bool {
	return slices.ContainsFunc(ids, func(id string) bool {
		return ration == Charges+id || strings.HasPrefix(id, "trigger.") && strings.HasPrefix(ration, Charges+id+" ")
	})
}
