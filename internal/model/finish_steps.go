package model

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// This file is finish.go for steps, checks, areas and turns.

var stepFields = sync.OnceValue(func() []reflect.StructField { return reflect.VisibleFields(reflect.TypeFor[Step]()) })

// Finish checks that a step has one verb, and only the details that go with it.
func (s *Step) Finish(report report) {
	var verbs, details []string
	v := reflect.ValueOf(s).Elem()
	for _, field := range stepFields() {
		if v.FieldByIndex(field.Index).IsZero() {
			continue
		}
		key, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		switch _, verb := stepVerbs[key]; {
		case key == "" || key == "when" || key == "repeat" || key == "once":
		case verb:
			verbs = append(verbs, key)
		default:
			details = append(details, key)
		}
	}
	switch {
	case len(verbs) > 1:
		report(fmt.Sprintf("has both %s and %s; a step does one thing, so make it two", verbs[0], verbs[1]))
		return
	case verbs == nil && s.Steps == nil:
		report("does nothing; give it one of " + strings.Join(slices.Sorted(maps.Keys(stepVerbs))[1:], ", "))
		return
	}
	verb := strings.Join(verbs, "")
	takes := append(strings.Fields(stepVerbs[verb]), "when", "repeat", "once")
	for _, key := range details {
		if !slices.Contains(takes, key) {
			report(fmt.Sprintf("means nothing beside %s, which takes %s", cmp.Or(verb, "steps"), strings.Join(takes, ", ")), key)
		}
	}
	if s.Each != "" && s.Steps == nil || s.If.Root != nil && s.Then == nil && s.Else == nil {
		report("has nothing to run; give it " + map[string]string{"each": "steps", "if": "then or else"}[verb])
	}
	if s.Focus != "" && s.Count.Root == nil {
		report("ranks only for a count; say how many to take, as in count = 1", "focus")
	}
	if s.Area != nil && s.Area.Hits != "" {
		report("is for an action's area; here each says whom it hits", "area", "hits")
	}
}

// Finish checks that there is one shape, and settles its measures.
func (a *Area) Finish(report report) {
	switch {
	case count(a.Radius > 0, a.Cone > 0, a.Line > 0) != 1:
		report("needs exactly one of radius, cone and line, in tiles")
	case a.Angle != 0 && a.Cone == 0:
		report("is only for a cone", "angle")
	case a.Width != 0 && a.Line == 0:
		report("is only for a line", "width")
	case a.Around == ToTarget && a.Radius == 0:
		report("is only for a radius; a cone or a line starts at the actor", "around")
	case a.Radius == 0:
		a.Around, a.Angle, a.Width = ToActor, cmp.Or(a.Angle, 90), cmp.Or(a.Width, Unit)
	}
}

// metricFamilies are taken, as an outcome's name is that of a metric.
var metricFamilies = strings.Fields(`win draw timeout duration decided uses damage healing damage_taken overkill backlash
	health_left pool_left survival time_alive turns held idle starved starved_items dps xp uptime periodic_damage
	periodic_healing whiffs stamina_spent damage_per_stamina time_to_kill cleared reached wiped stalled health pool`)

// Finish checks that every roll has an outcome, and every outcome a roll.
func (c *CheckRule) Finish(report report) {
	if len(c.Outcomes) == 0 {
		report(`needs at least one, as in [{ name = "hit", when = "margin >= 0" }, "miss"]`, "outcomes")
	}
	for i, o := range c.Outcomes {
		at, last := fmt.Sprint(i), i == len(c.Outcomes)-1
		first := c.Outcomes[slices.IndexFunc(c.Outcomes, func(other Outcome) bool { return other.Name == o.Name })]
		switch {
		case last && o.When.Root != nil:
			report("the last outcome takes every roll that is left, so it has no when; add one after it", "outcomes", at, "when")
		case !last && o.When.Root == nil:
			report("has no when, so the outcomes after it could never come; put it last", "outcomes", at)
		case slices.Contains(metricFamilies, o.Name) || o.Name == "" || strings.ContainsAny(o.Name, ". "):
			report(fmt.Sprintf("%q cannot name a metric, as an outcome does; choose another word, without dots or spaces", o.Name), "outcomes", at)
		case !last && c.Degree.Root == nil && slices.Contains(o.When.Root.Names(), "degree"):
			report(`reads degree, which this check does not give; add one, as in degree = "margin / 5"`, "outcomes", at, "when")
		case o.As != "" && !c.Has(o.As):
			report(fmt.Sprintf("no outcome %q in this check", o.As), "outcomes", at, "as")
		case first != o && (o.As != "" || o.Dice != 0 || o.Times != nil):
			report("give as, dice and times where "+o.Name+" is first listed", "outcomes", at)
		}
	}
}

// Has reports whether the check has an outcome.
func (c *CheckRule) Has(name string) bool {
	return slices.ContainsFunc(c.Outcomes, func(o Outcome) bool { return o.Name == name })
}

// Finish checks that there is one way for charges to come back.
func (r *Recharge) Finish(report report) {
	if count(r.On != "", r.Every != 0) != 1 {
		report(`needs exactly one of on, such as "turn_start", and every, a time`)
	}
}

// Finish settles what an action and a stride spend.
func (t *Turn) Finish(report report) {
	ids := slices.Sorted(maps.Keys(t.Budget))
	switch {
	case t.Spends != nil || ids == nil:
	case slices.Contains(ids, "action"):
		t.Spends = map[string]int{"action": 1}
	case len(ids) == 1:
		t.Spends = map[string]int{ids[0]: 1}
	default:
		report(fmt.Sprintf("needs spends, to say what an action takes unless it says so itself, as in spends = { %s = 1 }", ids[0]))
	}
	switch {
	case t.Moving != nil && !slices.ContainsFunc(slices.Collect(maps.Values(t.Moving)), func(n int) bool { return n > 0 }):
		report("a stride must spend something, or a turn would never end", "moving")
	case t.Moving != nil:
	case slices.Contains(ids, "move"):
		t.Moving = map[string]int{"move": 1}
	default:
		t.Moving = t.Spends
	}
}

// Finish checks that something pulses, and at one kind of time.
func (p *Periodic) Finish(report report) {
	if count(p.Interval != 0, p.On != "") != 1 {
		report(`needs the key "interval", or in its place on, such as "turn_start"`)
	}
	if p.On != "" && p.InitialDelay != nil {
		report("is only for an interval", "initial_delay")
	}
	if p.Effects == nil && p.Steps == nil {
		report(`needs the key "effects", or steps`)
	}
}

// Finish refuses dice in a modifier, which for a trait is never applied but always holds.
func (t *Trait) Finish(report report) {
	for i, m := range t.Modifiers {
		for _, v := range []*Variable[float32]{&m.Add, &m.Percent, m.Multiply} {
			if v != nil && v.Varies() && v.Formula.Root.Rolls() {
				report("a trait's modifier cannot roll; put it in a condition, which rolls as it is applied, or under rolls", "modifiers", fmt.Sprint(i))
			}
		}
	}
}
