package resolve

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

func (l *linker) warn(path tree.Path, format string, args ...any) {
	l.warnings = append(l.warnings, l.root.Nearest(path...).Diagnose(path, format, args...))
}

// modifiers warns of one on current health or pool, which formulas see but damage and costs do not.
func (l *linker) modifiers() {
	roles := l.rules.Attributes.Roles
	check := func(list []model.Modifier, section, id string) {
		for i, m := range list {
			const advice = "%s is the current %s: a modifier changes what formulas read, but not what %s; put it on %s, or change %[1]s itself with %[5]s"
			at := func() tree.Path { return tree.Path{section, id, "modifiers"}.Index(i).Child("attribute") }
			switch m.Attribute {
			case "":
			case roles.Health:
				l.warn(at(), advice, m.Attribute, "health", "damage must take", cmp.Or(roles.MaxHealth, "a maximum"), "healing or damage")
			case roles.Pool:
				l.warn(at(), advice, m.Attribute, "pool", "there is to spend", cmp.Or(roles.MaxPool, "a maximum"), "modify")
			}
		}
	}
	for id, condition := range l.rules.Conditions {
		check(condition.Modifiers, "conditions", id)
	}
	for id, trait := range l.rules.Traits {
		check(trait.Modifiers, "traits", id)
	}
}

// unplayed warns of keys that mean nothing without another.
func (l *linker) unplayed() {
	for id, c := range l.rules.Conditions {
		if c.MaxStacks > 1 && c.Stacking != model.Stack {
			l.warn(tree.Path{"conditions", id, "max_stacks"}, `is not played without stacking = "stack"`)
		}
	}
	for id, a := range l.rules.Actions {
		if a.D20 != nil && a.D20.Save == "" && a.D20.OnResist != model.Negate {
			l.warn(tree.Path{"actions", id, "d20", "on_resist"}, "is not played without a save and a resist_dc")
		}
		if a.Target == model.Self && a.Targets.Fixed > 1 {
			l.warn(tree.Path{"actions", id, "targets"}, `is not played, as the target is "self"`)
		}
	}
}

// stillHolding returns the decoder's warnings about the values that an edit left alone.
func stillHolding(previous Result, root *tree.Node) diag.List {
	return slices.DeleteFunc(slices.Clone(previous.misread), func(d diag.Diagnostic) bool {
		path, err := tree.ParsePath(d.Path)
		return err != nil || root.Nearest(path...) != previous.Tree.Nearest(path...)
	})
}
