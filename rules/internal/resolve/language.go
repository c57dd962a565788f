package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// This file declares the names that steps and checks bring with them, and checks what a step
// needs of the place where it stands.

func oneOrMore(n *tree.Node) []*tree.Node {
	if n.Kind() == tree.Table {
		return []*tree.Node{n}
	}
	return n.Items()
}

// eachStep visits the steps of a tree, which may not decode.
func eachStep(root *tree.Node, visit func(*tree.Node)) {
	var walk func(list *tree.Node)
	walk = func(list *tree.Node) {
		if list == nil {
			return
		}
		for _, step := range oneOrMore(list) {
			visit(step)
			for _, outcome := range step.Get("on").Entries() {
				walk(outcome)
			}
			for _, key := range []string{"then", "else", "steps"} {
				walk(step.Get(key))
			}
		}
	}
	for _, section := range []string{"actions", "triggers", "conditions", "rests"} {
		for _, owner := range root.Get(section).Entries() {
			walk(owner.Get("steps"))
			walk(owner.Get("periodic", "steps"))
		}
	}
}

// declareLanguage adds the locals, outcomes, tags and states that formulas may read.
func declareLanguage(root *tree.Node, add func(noun string, ids ...string)) {
	tags := func(n *tree.Node) {
		if list := n.Get("tags"); list != nil {
			add("tag", texts(append([]*tree.Node{list}, list.Items()...)...)...)
		}
	}
	eachStep(root, func(step *tree.Node) {
		add("local", step.Get("let").Keys()...)
		add("summon", texts(step.Get("summon"))...)
		tags(step)
	})
	add("pending number", "amount", "natural", "total", "dc")
	add("outcome", "misfire", "fizzle", "landed", "crit", "resisted", "partial", "full")
	for _, check := range root.Get("checks").Entries() {
		for _, o := range check.Get("outcomes").Items() {
			add("outcome", texts(o, o.Get("name"))...)
		}
	}
	add("tag", "cast", "resist", model.Physical, model.AutoAttack, model.UseTool)
	for _, home := range []string{"actions", "triggers", "conditions", "checks", "traits", "classes", "races", "creatures", "tools", "combat.kinds"} {
		for id, definition := range root.Get(strings.Split(home, ".")...).Entries() {
			tags(definition)
			for _, value := range definition.Get("values").Keys() {
				add("condition value", id+"."+value)
			}
			if definition.Get("charges") != nil || definition.Get("recharge") != nil {
				add("owner of charges", map[string]string{"triggers": "trigger."}[home]+id)
			}
		}
	}
}

// steps checks every list of steps in its place.
func (l *linker) steps() {
	for id, action := range l.rules.Actions {
		if action.Steps != nil {
			l.stepsAt(tree.Path{"actions", id, "steps"}, action.Steps, nil)
		}
	}
	for id, trigger := range l.rules.Triggers {
		if trigger.Steps != nil {
			l.stepsAt(tree.Path{"triggers", id, "steps"}, trigger.Steps, trigger)
		}
	}
	for id, condition := range l.rules.Conditions {
		if p := condition.Periodic; p != nil && p.Steps != nil {
			l.stepsAt(tree.Path{"conditions", id, "periodic", "steps"}, p.Steps, &model.Trigger{})
		}
		for name := range condition.Values {
			if name == "remaining" || name == "mine" {
				l.doubt(tree.Path{"conditions", id, "values", name}, "has a meaning of its own in formulas; give the value another name")
			}
		}
	}
	for id, rest := range l.rules.Rests {
		l.rest(tree.Path{"rests", id}, rest)
	}
	for _, id := range []string{"cast", "resist"} {
		if l.rules.Checks[id] != nil {
			l.doubt(tree.Path{"checks", id}, "is a check of the d20 table; choose another name")
		}
	}
}

// rest refuses what would not last until the next fight.
func (l *linker) rest(path tree.Path, rest *model.RestRule) {
	l.stepsAt(path.Child("steps"), rest.Steps, nil)
	model.WalkSteps(rest.Steps, path.Child("steps"), func(s *model.Step, keys []string) {
		fleeting := slices.ContainsFunc(s.Modify, func(m model.Modify) bool { return m.State != "" && !strings.HasPrefix(m.State, "charges.") })
		if fleeting || s.Apply+s.Remove+s.Summon+s.Use != "" || s.Move.Root != nil {
			l.doubt(l.written(keys), "conditions, summons, cooldowns and positions start afresh in each fight, and a rest uses no action; heal, or modify an attribute or charges")
		}
	})
	for _, id := range rest.Recharged() {
		var recharge *model.Recharge
		if action := l.rules.Actions[id]; action != nil {
			recharge = action.Recharge
		} else if trigger := l.rules.Triggers[strings.TrimPrefix(id, "trigger.")]; trigger != nil {
			recharge = trigger.Recharge
		}
		if recharge != nil && recharge.Every > 0 {
			l.doubt(path, "%s recharges with time, and so starts each fight full; leave it out of the rest", id)
		}
	}
}

// stepsAt checks the steps of a trigger or a pulse, or with a nil trigger those of an action.
func (l *linker) stepsAt(path tree.Path, steps []model.Step, trigger *model.Trigger) {
	var pending []string
	if trigger != nil {
		pending = model.Pending[trigger.On]
	}
	model.WalkSteps(steps, path, func(s *model.Step, keys []string) {
		at := l.written(keys)
		l.modifies(s.Modify, at)
		for _, wish := range slices.Concat(slices.Collect(maps.Keys(s.Change)), only(s.Cancel, "cancel"), only(s.Redirect != "", "redirect")) {
			if !slices.Contains(pending, wish) && (l.rules.Symbols.Has("pending number", wish) || s.Change == nil) {
				l.doubt(at, "%s is only for a trigger on %s", wish, eventsThatAllow(wish))
			}
		}
		if trigger == nil && (s.Each == model.Other || s.Each == model.Subject || s.Each == model.Source) {
			l.doubt(at.Child("each"), "%s is a party to an event, and so only for a trigger or a pulse", s.Each)
		}
		for name := range s.Let {
			if l.rules.Symbols.Has("attribute", name) || slices.Contains(reserved, name) || strings.ContainsAny(name, ". ") {
				l.doubt(at.Child("let", name), "is taken, or has a dot or a space; choose another name, or change an attribute with modify")
			}
		}
		if check := l.rules.Checks[s.Check]; check != nil {
			var names []string
			for _, o := range check.Outcomes {
				names = append(names, o.Name)
			}
			l.known(at.Child("on"), "outcome", slices.Collect(maps.Keys(s.On)), names)
		}
		if condition := l.rules.Conditions[s.Apply]; condition != nil {
			l.known(at.Child("values"), "value", slices.Collect(maps.Keys(s.Values)), slices.Sorted(maps.Keys(condition.Values)))
			if n := s.Stacks.Root; n != nil && n.Op == formula.Number && n.Value > 1 && condition.Stacking != model.Stack {
				l.doubt(at.Child("stacks"), `%s holds one stack at most; give it stacking = "stack"`, s.Apply)
			}
		}
	})
}

var reserved = strings.Fields(`level time allies enemies distance uses cost overdraw amount stacks degree base value
	nth natural total dc margin dealt overkill healed total_dealt`)

func only(wanted bool, word string) []string {
	if wanted {
		return []string{word}
	}
	return nil
}

// written returns a path without the indices of lists that the file gives as one table.
func (l *linker) written(keys []string) (path tree.Path) {
	for _, key := range keys {
		if key != "0" || l.root.Get(path...).Kind() == tree.Array {
			path = path.Child(key)
		}
	}
	return path
}

func (l *linker) known(at tree.Path, noun string, given, known []string) {
	for _, name := range given {
		if !slices.Contains(known, name) {
			l.doubt(at.Child(name), "%s", diag.Unknown(noun, name, slices.Compact(known)))
		}
	}
}

func eventsThatAllow(wish string) string {
	var events []string
	for _, event := range slices.Sorted(maps.Keys(model.Pending)) {
		if slices.Contains(model.Pending[event], wish) {
			events = append(events, string(event))
		}
	}
	return strings.Join(events, " or ")
}

// state checks one that a modify changes.
func (l *linker) state(at tree.Path, name string) {
	family, id, _ := strings.Cut(name, ".")
	switch {
	case family == "condition" && l.rules.Conditions[id] != nil:
		l.doubt(at, "change the stacks of a condition with apply or remove, which take stacks")
	case family == "item":
		l.reference(at, "item", id)
	case !l.rules.Symbols.Has("state", name):
		l.doubt(at, "%s", l.rules.Symbols.Unknown("state", name))
	case family == "summons" || strings.HasSuffix(name, ".mine"):
		l.doubt(at, "%s can be read, but not changed", name)
	}
}
