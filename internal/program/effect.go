package program

import (
	"cmp"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// This file lowers the details of single effects.

func amountOf(a *model.Amount) *Amount {
	return &Amount{Dice: a.Dice, Flat: Formula{Root: a.Flat, Place: a.Place}}
}

func (l *lowering) healingWorks() bool {
	return !l.rules.Policy.HealsToMaximum || l.rules.Attributes.Roles.MaxHealth != ""
}

// damage resolves "weapon" for the weapon in hand, and settles the kind.
func (l *lowering) damage(written *model.Amount, kind string) *Amount {
	a, graded := amountOf(written), false
	if written.Weapon {
		source := l.Sheet.Unarmed
		if w := l.weapon; w != nil {
			source, kind, graded = cmp.Or(w.Damage, source), cmp.Or(kind, w.DamageKind), w.Damage != nil
		}
		if a.Flat.Root = name(Unarmed); source != nil {
			a = amountOf(source)
		}
	}
	a.Kind, a.Weapon, a.Graded = cmp.Or(kind, written.Kind, model.Physical), l.weapon, graded
	return a
}

// written returns a number of the rules as a formula.
func (l *lowering) written(v model.Variable[float32]) Formula {
	if v.Varies() {
		return v.Formula
	}
	return unplaced(number(l.rules.Policy.Arithmetic.Widen(v.Fixed)))
}

func wholeNumber(v model.Variable[int]) Formula {
	if v.Varies() {
		return v.Formula
	}
	return unplaced(number(v.Fixed))
}

func span(v model.Variable[model.Span]) Time {
	if v.Varies() {
		return Time{Varies: scaled(v.Formula, model.Unit)}
	}
	return Time{Fixed: v.Fixed}
}

func (l *lowering) change(m model.Modify) Change {
	c := Change{State: m.Field(), Minimum: m.Minimum, Maximum: m.Maximum, Cap: m.MaximumAttribute}
	switch {
	case m.Add != nil:
		c.Add = l.written(*m.Add)
	case m.SetTo.Root != nil:
		c.Set = m.SetTo
	default:
		c.Text, c.Set = m.Set, l.written(model.Variable[float32]{Fixed: m.Set.Number})
	}
	return c
}

// modifications makes one step for each recipient, the target first.
func (l *lowering) modifications(list []model.Modify, usual model.Recipient) (steps []Step) {
	for _, to := range []model.Recipient{model.ToTarget, model.ToActor} {
		var changes []Change
		for _, m := range list {
			if cmp.Or(m.Recipient, usual) == to {
				changes = append(changes, l.change(m))
			}
		}
		if changes != nil {
			steps = append(steps, &Modify{To: to, Changes: changes}, &Settle{to})
		}
	}
	return steps
}

func (l *lowering) bearable(id string) *Bearable {
	return &Bearable{ID: id, Condition: l.rules.Conditions[id]}
}

// Opening returns the step that gives the target a condition, with the condition's own numbers.
func (c *Combatant) Opening(id string) *Apply {
	return c.lowering.application(c.lowering.bearable(id), model.ToTarget, &model.Step{})
}

// application lays a step's details over the condition's own numbers.
func (l *lowering) application(c *Bearable, to model.Recipient, s *model.Step) *Apply {
	a := &Apply{To: to, Condition: c, Lasts: span(c.Duration), Stacks: s.Stacks}
	if s.Duration.Root != nil {
		a.Lasts = timeOf(s.Duration)
	}
	if c.Values != nil {
		values := maps.Clone(c.Values)
		maps.Copy(values, s.Values)
		a.Values = partsOf(values)
	}
	a.Values = append(a.Values, c.ModifierValues()...)
	return a
}

// ModifierValues returns those numbers of its modifiers that are worked out as it is applied.
func (c *Bearable) ModifierValues() (values []Part) {
	for i, m := range c.Modifiers {
		for j, v := range []*model.Variable[float32]{&m.Add, &m.Percent, m.Multiply} {
			if v != nil && v.Varies() {
				values = append(values, Part{Name: ModifierValue(i, []string{"add", "percent", "multiply"}[j]), Value: v.Formula})
			}
		}
	}
	return values
}

// roomForSummons is how many times over a summoner may call, where the rules set no bound.
const roomForSummons = 8

func (l *lowering) summon(s *model.Step) *Summon {
	summon := &Summon{Creature: s.Summon, Count: s.Count, Seats: s.Most, Capped: s.Most > 0, Steps: l.steps(s.Steps)}
	if s.Count.Root == nil {
		summon.Count = unplaced(number(1))
	}
	if !summon.Capped {
		each := roomForSummons
		if n := summon.Count.Root; n.Op == formula.Number {
			each = max(int(n.Value), 1)
		}
		summon.Seats = each * cmp.Or(l.charges, roomForSummons)
	}
	if s.Duration.Root != nil {
		stay := &Bearable{"summon.stay", &model.Condition{Stacking: model.Replace, MaxStacks: 1, Dismisses: true}, true}
		summon.Steps = slices.Insert(summon.Steps, 0, Step(l.application(stay, model.ToTarget, s)))
	}
	return summon
}

var sidesOf = map[model.Who]Sides{model.Oneself: Self, model.Allies: Allies, model.OtherAllies: Friends, model.Enemies: Foes}

func aimAt(who model.Who) Aim {
	if sides, ok := sidesOf[who]; ok {
		return Aim{Among: sides, Fallen: Self}
	}
	if who == model.Everyone {
		who = ""
	}
	return Aim{Among: Everyone, Fallen: Self, Role: who}
}

func (l *lowering) aimOfEach(s *model.Step) Aim {
	aim := aimAt(s.Each)
	aim.Count, aim.Focus, aim.Area, aim.Hits = s.Count, s.Focus, s.Area, aim.Among
	if s.Where.Root != nil {
		aim.Guards = []Guard{{Test: s.Where}}
	}
	if l.revives {
		aim.Fallen = Allies
	}
	return aim
}
