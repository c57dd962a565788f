package rulebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// These put the rule language into words.

func checks(r *model.Rules) document.Group {
	return section("Checks", "check, roll, by, to succeed, terms, outcomes", each(r.Checks, func(id string, c *model.CheckRule) []string {
		var outcomes []string
		for _, o := range c.Outcomes {
			effects := []string{labelled("counts as", o.As)}
			if o.Dice > 1 {
				effects = append(effects, "dice × "+number(o.Dice))
			}
			if o.Times != nil {
				effects = append(effects, "totals × "+number(*o.Times))
			}
			outcomes = append(outcomes, words(o.Name, labelled("if", o.When.Text), bracketed(list(effects...))))
		}
		direction := "roll high"
		if c.Under {
			direction = "roll low"
		}
		return []string{id, c.Roll.Text, string(c.By), direction, list(terms(c.RollTerms), labelled("degree", c.Degree.Text)), strings.Join(outcomes, "; else ")}
	}))
}

func budget(r *model.Rules) document.Group {
	return section("A turn", "part, each turn, an action takes, a stride takes", each(r.Turn.Budget, func(id string, n model.Variable[int]) []string {
		return []string{id, variable(n, number), nonzero(r.Turn.Spends[id]), nonzero(r.Turn.Moving[id])}
	}))
}

// words joins those that are not empty.
func words(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(word string) bool { return word == "" }), " ")
}

func bracketed(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func terms(t model.RollTerms) string {
	return list(labelled("bonus", t.Bonus.Text), labelled("against", t.Against.Text), labelled("advantage", t.Advantage.Text))
}

func formulas(named map[string]model.Formula) string {
	return list(each(named, func(name string, f model.Formula) string { return name + " = " + f.Text })...)
}

// cost returns what a price takes of resources and of the turn.
func cost(p model.Price) string {
	return list(slices.Concat(
		each(p.Cost, func(resource string, n model.Variable[float32]) string { return variable(n, number) + " " + resource }),
		each(p.Spends, func(part string, n model.Variable[int]) string { return variable(n, number) + " " + part }))...)
}

func charges(p model.Price) string {
	text := variable(p.Charges, nonzero)
	if r := p.Recharge; r != nil {
		text = list(text, words("regains", r.Amount.Text, labelled("on", string(r.On)), labelled("every", units(r.Every)), labelled("if", r.When.Text)))
	}
	return text
}

func area(a *model.Area) string {
	if a == nil {
		return ""
	}
	return words(labelled("in a radius of", units(a.Radius)), labelled("in a cone of", units(a.Cone)), labelled("in a line of", units(a.Line)),
		bracketed(list(labelled("angle", nonzero(a.Angle)), labelled("width", units(a.Width)), labelled("around the", string(a.Around)), labelled("hits", string(a.Hits)))))
}

// rolls returns what a trait or a condition does to checks.
func rolls(in model.Influence) string {
	var parts []string
	for i, all := range [][]model.RollModifier{in.Rolls, in.RollsAgainst} {
		for _, m := range all {
			whose := []string{"its " + cmp.Or(m.Check, "rolls"), cmp.Or(m.Check, "rolls") + " against it"}[i]
			parts = append(parts, words(whose, labelled("if", m.When.Text), bracketed(terms(m.RollTerms))))
		}
	}
	return list(parts...)
}

func factors(in model.Influence) string {
	return list(each(in.Vulnerabilities, func(kind string, factor float32) string { return kind + " × " + number(factor) })...)
}

func steps(all []model.Step) string {
	var parts []string
	for i := range all {
		s := &all[i]
		text := verb(s) + recipient(s.Recipient)
		if s.Once {
			text += " once"
		}
		parts = append(parts, words(text, labelled("×", s.Repeat.Text), labelled("when", s.When.Text)))
	}
	return strings.Join(parts, "; ")
}

func verb(s *model.Step) string {
	inner := bracketed(steps(s.Steps))
	switch {
	case s.Damage != nil:
		return words(s.DamageKind, "damage", s.Damage.Text)
	case s.Heal != nil:
		return "heals " + s.Heal.Text
	case s.Modify != nil:
		return changes(s.Modify)
	case s.Apply != "":
		return words("applies", s.Apply, labelled("for", s.Duration.Text), bracketed(list(labelled("stacks", s.Stacks.Text), formulas(s.Values))))
	case s.Remove != "":
		return words("removes", s.Remove, bracketed(labelled("stacks", s.Stacks.Text)))
	case s.Move.Root != nil:
		return "pushes " + s.Move.Text
	case s.Summon != "":
		return words("summons", s.Count.Text, s.Summon, labelled("for", s.Duration.Text), labelled("up to", nonzero(s.Most)), inner)
	case s.Use != "":
		return "uses " + s.Use
	case s.Let != nil:
		return "names " + formulas(s.Let)
	case s.If.Root != nil:
		return words("if", s.If.Text, bracketed(steps(s.Then)), labelled("else", bracketed(steps(s.Else))))
	case s.Each != "":
		return words("for", cmp.Or(s.Count.Text, "each"), string(s.Focus), "of", string(s.Each), area(s.Area), labelled("where", s.Where.Text), inner)
	case s.Check != "":
		outcomes := each(s.On, func(outcome string, then []model.Step) string { return labelled("on "+outcome, bracketed(steps(then))) })
		return words("rolls", s.Check, bracketed(terms(s.RollTerms)), list(outcomes...))
	case s.Change != nil:
		return "changes " + formulas(s.Change)
	case s.Cancel:
		return "cancels it"
	case s.Redirect != "":
		return "turns it on the " + string(s.Redirect)
	}
	return inner
}
