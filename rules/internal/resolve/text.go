package resolve

import (
	"strconv"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// Text would count as 0, so this file keeps it apart from numbers. An attribute that is declared
// a number may not be given text, and one that is given text may not be read as a number.

func isText(n *tree.Node) bool { return n.Kind() == tree.String || n.Kind() == tree.Array }

func isQuotedNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// textAttributes returns the attributes that hold text, for the decoder to refuse wherever
// a number is read. It leaves out those whose text [linker.textForNumbers] refuses.
func textAttributes(root *tree.Node, listed map[string]bool) (names []string) {
	defaults := root.Get("attributes", "defaults")
	give := func(name string, value *tree.Node) {
		if text, _ := value.Text(); isText(value) && (defaults.Get(name) == nil || isText(defaults.Get(name))) &&
			root.Get("derived_stats", name) == nil && (!listed[name] || !isQuotedNumber(text)) {
			names = append(names, name)
		}
	}
	for name, value := range defaults.Entries() {
		give(name, value)
	}
	for _, section := range []string{"classes", "races", "creatures"} {
		for _, owner := range root.Get(section).Entries() {
			for name, value := range owner.Get("attributes").Entries() {
				give(name, value)
			}
		}
	}
	giveAll := func(holder *tree.Node) {
		for _, m := range oneOrMore(holder.Get("modify")) {
			for _, name := range texts(m.Get("attribute"), m.Get("resource")) {
				give(name, m.Get("set"))
			}
		}
	}
	for _, section := range []string{"actions", "triggers"} {
		for _, owner := range root.Get(section).Entries() {
			giveAll(owner.Get("result"))
		}
	}
	eachStep(root, giveAll)
	return names
}

// isMisplacedText reports whether v is text, and the attribute can only be a number. One that
// is merely listed may hold words, as a stance does.
func (l *linker) isMisplacedText(name string, v model.Value) bool {
	return (v.Kind == model.Text || v.Kind == model.List) && l.rules.HoldsNumber(name) &&
		(l.rules.Attributes.Defaults[name].Numeric() || l.rules.DerivedStats[name] != nil || isQuotedNumber(v.Text))
}

// textForNumbers refuses a value such as WITS = "4", and a level past the limit.
func (l *linker) textForNumbers() {
	check := func(values map[string]model.Value, table ...string) {
		for name, v := range values {
			switch {
			case v.Kind == model.Text && l.rules.HoldsNumber(name), l.isMisplacedText(name, v):
				path := tree.Path(table).Child(name)
				l.doubt(path, "must be a number, without quotes, not %s", l.root.Get(path...))
			case v.Kind == model.Boolean && l.rules.Attributes.Defaults[name].Numeric():
				l.warn(tree.Path(table).Child(name), "is a number by default, so this plays as %v; write the number", v.Number)
			case name == l.rules.Attributes.Roles.Level && v.Number > model.MaxLevel:
				l.doubt(tree.Path(table).Child(name), "%v is past the limit of %d for a level", v.Number, model.MaxLevel)
			}
		}
	}
	check(l.rules.Attributes.Defaults, "attributes", "defaults")
	for id, class := range l.rules.Classes {
		check(class.Attributes, "classes", id, "attributes")
	}
	for id, race := range l.rules.Races {
		check(race.Attributes, "races", id, "attributes")
	}
	for id, creature := range l.rules.Creatures {
		check(creature.Attributes, "creatures", id, "attributes")
	}
	for id, action := range l.rules.Actions {
		l.modifies(action.Result.Modify, tree.Path{"actions", id, "result"})
		l.predicates(action.Requires.Attributes, id, "attributes")
		l.predicates(action.Requires.TargetAttributes, id, "target_attributes")
	}
	for id, trigger := range l.rules.Triggers {
		l.modifies(trigger.Result.Modify, tree.Path{"triggers", id, "result"})
	}
}

func (l *linker) modifies(list []model.Modify, holder tree.Path) {
	for i, m := range list {
		at := func(key string) tree.Path {
			path := holder.Child("modify")
			if l.root.Get(path...).Kind() == tree.Array {
				path = path.Index(i)
			}
			return path.Child(key)
		}
		switch {
		case m.State != "":
			l.state(at("state"), m.State)
		case m.SetTo.Root == nil && l.isMisplacedText(m.Field(), m.Set):
			l.doubt(at("set"), "%s is a number, so set takes a number or a formula", m.Field())
		case m.Add != nil && l.rules.Symbols.HoldsText("attribute", m.Field()):
			l.doubt(at("add"), model.TextAdvice, m.Field())
		}
	}
}

func (l *linker) predicates(list []model.Predicate, action, key string) {
	for i, p := range list {
		at := func() tree.Path { return tree.Path{"actions", action, "requires", key}.Index(i) }
		switch {
		case l.isMisplacedText(p.ID, p.Equals), l.isMisplacedText(p.ID, p.NotEquals):
			l.doubt(at(), "%s is a number, which text never equals; write a number, without quotes, or use requires.when", p.ID)
		case (p.AtLeast != nil || p.AtMost != nil) && l.rules.Symbols.HoldsText("attribute", p.ID):
			l.doubt(at(), model.TextAdvice, p.ID)
		}
	}
}
