package rulebook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
)

// These put parts of the rules into words. Each gives "" for what is absent.

type numeric interface{ int | float32 | float64 }

func number[T numeric](v T) string {
	if single, ok := any(v).(float32); ok {
		return strconv.FormatFloat(float64(single), 'f', -1, 32)
	}
	return strconv.FormatFloat(float64(v), 'f', -1, 64)
}

func nonzero[T numeric](v T) string {
	if v == 0 {
		return ""
	}
	return number(v)
}

func signed[T numeric](v T) string {
	if v < 0 {
		return number(v)
	}
	return "+" + number(v)
}

func units[T model.Span | model.Length](v T) string { return nonzero(float64(v) / model.Unit) }

// variable writes a formula in brackets, and a number as the caller would.
func variable[T comparable](v model.Variable[T], fixed func(T) string) string {
	if v.Varies() {
		return "(" + v.Formula.Text + ")"
	}
	return fixed(v.Fixed)
}

func list(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), ", ")
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + " " + text
}

func bounds(minimum, maximum *float32) (text string) {
	if minimum != nil {
		text += " (at least " + number(*minimum) + ")"
	}
	if maximum != nil {
		text += " (at most " + number(*maximum) + ")"
	}
	return text
}

func value(v model.Value) string {
	switch {
	case v.Numeric():
		return number(v.Number)
	case v.Kind == model.Boolean:
		return fmt.Sprint(v.Number != 0)
	}
	return v.Text + strings.Join(v.List, "/")
}

func values(attributes map[string]model.Value) string {
	return list(each(attributes, func(id string, v model.Value) string { return labelled(id, value(v)) })...)
}

func amount(a *model.Amount) string {
	if a == nil {
		return ""
	}
	return a.Text
}

func counts(items ...model.ItemCount) string {
	var parts []string
	for _, c := range items {
		parts = append(parts, number(c.Quantity)+" "+c.Item)
	}
	return list(parts...)
}

func growth(c *model.Class) string {
	var parts []string
	g := c.Progression.Level
	for _, gain := range g.ResourceGains {
		parts = append(parts, cmp.Or(gain.MaximumAttribute, gain.Attribute)+" "+signed(gain.PerLevel))
	}
	for _, attribute := range c.PrimaryAttributes {
		if g.PrimaryAttributeGain != 0 {
			parts = append(parts, attribute+" "+signed(g.PrimaryAttributeGain))
		}
	}
	return list(parts...)
}

func grants(g *model.Grants) string {
	added := each(g.Attributes, func(id string, add float32) string { return id + " " + signed(add) })
	return list(list(slices.Concat(g.Abilities, g.Spells, added)...), labelled("traits", list(g.Traits...)),
		labelled("triggers", list(g.Triggers...)), labelled("companions", list(g.Companions...)))
}

func modifiers(all []model.Modifier) string {
	var parts []string
	for _, m := range all {
		text := m.Attribute
		if m.Add.Given() {
			text += " " + variable(m.Add, signed)
		}
		if m.Percent.Given() {
			text += " " + variable(m.Percent, signed) + "%"
		}
		if m.Multiply != nil {
			text += " × " + variable(*m.Multiply, number)
		}
		parts = append(parts, text+bounds(m.Minimum, m.Maximum))
	}
	return list(parts...)
}

func pulses(p *model.Periodic) string {
	if p == nil {
		return ""
	}
	var parts []string
	for _, e := range p.Effects {
		parts = append(parts, labelled(e.DamageKind+" damage", variable(e.Damage, nonzero)), labelled("heals", variable(e.Healing, nonzero)))
		if field := e.Attribute + e.Resource; field != "" {
			parts = append(parts, field+" "+variable(e.Add, signed)+bounds(e.Minimum, e.Maximum))
		}
	}
	return cmp.Or(labelled("on", string(p.On)), "every "+units(p.Interval)) + ": " + list(append(parts, steps(p.Steps))...)
}

func effects(e model.Effects) string {
	parts := []string{labelled(strings.TrimSpace(e.DamageKind+" damage"), amount(e.Damage)), labelled("heals", amount(e.Healing))}
	parts = append(parts, changes(e.Modify))
	for _, c := range e.RemoveCondition {
		parts = append(parts, "removes "+c.ID+recipient(c.Recipient))
	}
	for _, c := range e.ApplyCondition {
		parts = append(parts, "applies "+c.ID+recipient(c.Recipient))
	}
	return list(append(parts, labelled("script", e.Script))...)
}

func changes(all []model.Modify) string {
	var parts []string
	for _, m := range all {
		change := "= " + value(m.Set)
		if m.Add != nil {
			change = variable(*m.Add, signed)
		}
		parts = append(parts, m.Field()+" "+change+bounds(m.Minimum, m.Maximum)+recipient(m.Recipient))
	}
	return list(parts...)
}

func recipient(r model.Recipient) string {
	if r == model.ToActor {
		return " (actor)"
	}
	return ""
}
