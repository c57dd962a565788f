package mentions

import (
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// Steps lists all that an action may do, in either form, with that of the actions that it uses.
func (x *Index) Steps(action *model.Action) (all []*model.Step) {
	for queue := []*model.Action{action}; len(queue) > 0; queue = queue[1:] {
		model.WalkSteps(slices.Concat(longForm(&queue[0].Result), queue[0].Steps), nil, func(s *model.Step, _ []string) {
			if used := x.rules.Actions[s.Use]; used != nil && !slices.ContainsFunc(all, func(met *model.Step) bool { return met.Use == s.Use }) {
				queue = append(queue, used)
			}
			all = append(all, s)
		})
	}
	return all
}

func longForm(e *model.Effects) []model.Step {
	steps := []model.Step{{Damage: e.Damage}, {Heal: e.Healing}, {Modify: e.Modify}}
	for _, c := range e.RemoveCondition {
		steps = append(steps, model.Step{Remove: c.ID, Recipient: c.Recipient})
	}
	for _, c := range e.ApplyCondition {
		steps = append(steps, model.Step{Apply: c.ID, Recipient: c.Recipient})
	}
	return steps
}

// OnlyChanges reports whether all that an action does is to change attributes, and which.
func (x *Index) OnlyChanges(action *model.Action) (attributes []string, only bool) {
	if action.Result.Script != "" {
		return nil, false
	}
	for _, s := range x.Steps(action) {
		if s.Damage != nil || s.Heal != nil || s.Move.Root != nil || s.Remove+s.Summon != "" || s.Use == model.AutoAttack {
			return nil, false
		}
		for _, m := range s.Modify {
			if m.State != "" {
				return nil, false
			}
			attributes = append(attributes, m.Field())
		}
		if s.Apply == "" {
			continue
		}
		if !x.onlyModifies(s.Apply) {
			return nil, false
		}
		for _, m := range x.rules.Conditions[s.Apply].Modifiers {
			attributes = append(attributes, m.Attribute)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(attributes))), true
}

// onlyModifies reports whether a condition does nothing but through its modifiers.
func (x *Index) onlyModifies(id string) bool {
	c := x.rules.Conditions[id]
	influences := len(c.Triggers) + len(c.Rolls) + len(c.RollsAgainst) + len(c.Immunities) + len(c.Vulnerabilities)
	return influences == 0 && !c.PreventsActions && !c.Dismisses && c.Periodic == nil && !x.watchesAll && !x.read["condition."+id]
}
