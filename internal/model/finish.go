package model

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/tree"
)

// This file holds the defaults and rules that span several keys of one table.
// The decoder calls each Finish once the table's keys are read.

// A report takes a problem and the path, below the table, at which it lies.
type report = func(message string, path ...string)

func count(facts ...bool) (n int) {
	for _, fact := range facts {
		if fact {
			n++
		}
	}
	return n
}

func checkBounds[T float32 | float64](minimum, maximum *T, report report) {
	if minimum != nil && maximum != nil && *minimum > *maximum {
		report(fmt.Sprintf("is above the maximum, %v", *maximum), "minimum")
	}
}

// Finish aims damage at enemies and healing at friends, unless told otherwise.
func (a *Action) Finish(report report) {
	a.WithWeapon = a.WithWeapon || a.Result.UsesWeapon(a.Steps)
	harms, heals := a.Result.Damage != nil, a.Result.Healing != nil
	WalkSteps(a.Steps, nil, func(s *Step, _ []string) {
		if s.Recipient != ToActor {
			harms, heals = harms || s.Damage != nil || s.Use != "" || s.Check != "", heals || s.Heal != nil
		}
	})
	switch {
	case a.Target != "":
	case harms:
		a.Target = Hostile
	case heals:
		a.Target = FriendlyOrSelf
	default:
		report(`needs the key "target", such as "hostile_entity" or "self", as it neither damages nor heals; if it should change an existing action, check the id`)
	}
}

// Finish settles the damage kind, and refuses a change that a later one would undo:
// all are worked out from the state before any.
func (e *Effects) Finish(report report) {
	for i, m := range e.Modify {
		if m.Field() != "" && slices.ContainsFunc(e.Modify[:i], func(earlier Modify) bool {
			return earlier.Field() == m.Field() && (earlier.Recipient == ToActor) == (m.Recipient == ToActor)
		}) {
			report("changes "+m.Field()+" twice for one recipient; make the two one", "modify")
		}
	}
	if e.Damage != nil && !e.Damage.Weapon {
		e.DamageKind = cmp.Or(e.DamageKind, e.Damage.Kind, Physical)
	}
}

// Finish checks that there is one test.
func (p *Predicate) Finish(report report) {
	if count(p.Equals.Kind != Missing, p.NotEquals.Kind != Missing, p.AtLeast != nil, p.AtMost != nil, p.Contains != "", p.NotContains != "") != 1 {
		report("needs exactly one of equals, not_equals, at_least, at_most, contains and not_contains")
	}
}

// Finish checks that there is one field and one change.
func (m *Modify) Finish(report report) {
	if count(m.Attribute != "", m.Resource != "", m.State != "") != 1 {
		report("needs exactly one of attribute, resource and state")
	}
	if count(m.Add != nil, m.Set.Kind != Missing) != 1 {
		report("needs exactly one of add and set")
	}
	checkBounds(m.Minimum, m.Maximum, report)
}

// Finish checks that a resist roll is whole.
func (c *Check) Finish(report report) {
	switch {
	case c.Save != "" && c.ResistDC.Root == nil:
		report("a save needs a resist_dc beside it", "save")
	case c.Save == "" && c.ResistDC.Root != nil:
		report("a resist_dc needs a save beside it", "resist_dc")
	}
}

// Finish refuses a step that would be played as 1.
func (s *Scaling) Finish(report report) {
	if s.BonusEvery != 0 && s.BonusEvery < 1 {
		report("must be at least 1; for more than a point for each, write a formula such as STR*2", "bonus_every")
	}
}

// Finish lets resist_mod follow level_mod.
func (d *D20) Finish(report) {
	if d.ResistMod == nil {
		d.ResistMod = d.LevelMod
	}
}

// Finish settles the most stacks.
func (c *Condition) Finish(report) {
	if c.Stacking == Stack {
		c.MaxStacks = cmp.Or(c.MaxStacks, 99)
	}
	c.MaxStacks = max(c.MaxStacks, 1)
}

// Finish checks the bounds.
func (m *Modifier) Finish(report report) { checkBounds(m.Minimum, m.Maximum, report) }

// Finish checks the bounds.
func (s *DerivedStat) Finish(report report) { checkBounds(s.Minimum, s.Maximum, report) }

// Finish checks that a pulse does one thing.
func (p *Pulse) Finish(report report) {
	if count(p.Damage.Given(), p.Healing.Given(), p.Attribute != "", p.Resource != "") > 1 {
		report("needs exactly one of damage, healing, attribute and resource; give each its own effect")
	}
	if p.Add.Given() && p.Attribute+p.Resource == "" {
		report("needs an attribute or a resource to add to", "add")
	}
	checkBounds(p.Minimum, p.Maximum, report)
}

// Finish checks that the keys suit the event.
func (t *Trigger) Finish(report report) {
	switch crossing := t.On == OnHealthBelow || t.On == OnHealthAbove; {
	case crossing && t.Threshold == 0:
		report("needs a threshold, a share of maximum health such as 0.5")
	case !crossing && t.Threshold != 0:
		report("is only for health_below and health_above", "threshold")
	}
	if t.On == OnKill && t.Target == Other {
		report(`could never fire, as the other is down by then; choose "self", "allies" or "enemies"`, "target")
	}
	if t.Condition != "" && !slices.Contains([]Event{OnConditionApplied, OnConditionRemoved, OnPulse, BeforeCondition}, t.On) {
		report("is only for condition_applied, condition_removed, pulse and before_condition", "condition")
	}
}

// Finish checks the id, the combo and what only ranged tools have.
func (t *Tool) Finish(report report) {
	const maxBlows = 16
	if _, ok := ContentName(t.ID); !ok && t.ID != "" {
		report(ContentIDAdvice, "id")
	}
	if len(t.Combo) > maxBlows {
		report(fmt.Sprintf("has %d blows; the most is %d", len(t.Combo), maxBlows), "combo")
	}
	if (t.Action == Ranged) != (t.Projectile != "") {
		report("a ranged tool needs a projectile, and no other may have one", "projectile")
	}
	if t.Action != Ranged && t.Ammo != "" {
		report("is only for ranged tools", "ammo")
	}
}

// Finish asks for every piece, unless told otherwise.
func (s *Set) Finish(report report) {
	if s.Needs = cmp.Or(s.Needs, len(s.Pieces)); s.Needs > len(s.Pieces) || s.Needs == 0 {
		report("has too few pieces ever to be worn as a set", "pieces")
	}
}

// Finish refuses a gain that would be rounded before it is multiplied.
func (g *Growth) Finish(report report) {
	if gain := float64(g.PrimaryAttributeGain); gain != math.Trunc(gain) {
		report("must be a whole number; for slower growth use resource_gains or a curve", "primary_attribute_gain")
	}
}

// Finish checks that something grows.
func (g *ResourceGain) Finish(report report) {
	if g.Attribute+g.MaximumAttribute == "" {
		report("needs an attribute, a maximum_attribute or both")
	}
}

// Finish checks that no slot is declared twice.
func (e *Equipment) Finish(report report) {
	slots := slices.Concat(e.WeaponSlots, e.ArmorSlots)
	for i, slot := range slots {
		if slices.Contains(slots[:i], slot) {
			report("declares the slot " + strconv.Quote(slot) + " twice")
		}
	}
}

// Finish checks that the keys suit the kind, and works out the values.
func (c *Curve) Finish(report report) {
	pointed := c.Kind == "steps" || c.Kind == "piecewise"
	misplaced := map[string]bool{
		"base":      c.Base != 0 && pointed,
		"per_level": c.PerLevel != 0 && c.Kind != "linear",
		"exponent":  c.Exponent != 0 && c.Kind != "power",
		"ratio":     c.Ratio != 0 && c.Kind != "geometric",
		"points":    len(c.Points) > 0 && !pointed,
	}
	for _, key := range slices.Sorted(maps.Keys(misplaced)) {
		if misplaced[key] {
			report("means nothing to a "+c.Kind+" curve", key)
		}
	}
	switch {
	case pointed && len(c.Points) == 0:
		report("needs points, such as { level_1 = 10, level_5 = 20 }")
	case c.Kind == "geometric" && c.Ratio == 0:
		report("needs a ratio above 0")
	default:
		checkBounds(&c.Minimum, &c.Maximum, report)
	}
	c.tabulate()
}

// Finish checks the path, and that the step does something.
func (s *LayerStep) Finish(report report) {
	if path, err := tree.ParsePath(s.Path); err != nil {
		report(err.Error(), "path")
	} else if len(path) < 2 || !slices.Contains([]string{"rules", "combatants", "fight", "crawl"}, path[0]) {
		report("must start with rules., combatants., fight. or crawl.", "path")
	}
	if count(s.Set != nil, s.Multiply != nil, s.Add != nil, s.Minimum != nil, s.Maximum != nil) == 0 {
		report("needs at least one of set, multiply, add, minimum and maximum")
	}
	checkBounds(s.Minimum, s.Maximum, report)
}
