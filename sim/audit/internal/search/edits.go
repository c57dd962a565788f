package search

import (
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// edits returns a list and its neighbours, each once: an entry dropped or moved up a place,
// or an action put first in one of the ways to use it.
func edits(rules *model.Rules, list []model.Entry, actions []string) (lists [][]model.Entry) {
	add := func(edited []model.Entry) {
		if len(edited) > 0 && !slices.ContainsFunc(lists, func(known []model.Entry) bool { return slices.EqualFunc(known, edited, same) }) {
			lists = append(lists, edited)
		}
	}
	add(list)
	for i := range list {
		add(slices.Concat(list[:i], list[i+1:]))
		if i > 0 {
			add(slices.Concat(list[:i-1], []model.Entry{list[i], list[i-1]}, list[i+1:]))
		}
	}
	for _, id := range actions {
		for _, first := range ways(rules, id) {
			add(append([]model.Entry{first}, slices.DeleteFunc(slices.Clone(list), func(e model.Entry) bool { return same(e, first) })...))
		}
	}
	return lists
}

func same(a, b model.Entry) bool {
	return a.Action == b.Action && a.When.Text == b.When.Text && a.Overdraw == b.Overdraw
}

// ways returns the entries worth trying for an action.
func ways(rules *model.Rules, id string) (entries []model.Entry) {
	action, roles := rules.Actions[id], rules.Attributes.Roles
	if action == nil {
		return []model.Entry{{Action: id}}
	}
	when := func(text string) {
		if root, err := formula.Parse(text, formula.Extended); err == nil { // not every id can be written in a formula
			entries = append(entries, model.Entry{Action: id, When: model.Formula{Text: text, Root: root}})
		}
	}
	effects := &action.Result
	if effects.Damage != nil || len(effects.ApplyCondition) == 0 && effects.Healing == nil {
		entries = append(entries, model.Entry{Action: id})
	}
	if effects.Damage != nil && rules.D20.Overdraw && action.Cost[roles.Pool].Fixed > 0 {
		entries = append(entries, model.Entry{Action: id, Overdraw: true})
	}
	if effects.Healing != nil && roles.MaxHealth != "" {
		when("target." + roles.Health + " * 2 < target." + roles.MaxHealth)
	} else {
		when("uses < 1")
	}
	if applied := effects.ApplyCondition; len(applied) > 0 && applied[0].Recipient == model.ToActor {
		when("!condition." + applied[0].ID)
	} else if len(applied) > 0 {
		when("!target.condition." + applied[0].ID)
	}
	return entries
}
