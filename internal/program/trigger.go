package program

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// Sure is a chance of 1, in the millionths that chances are rolled in.
const Sure = 1_000_000

func (l *lowering) trigger(id string) *Trigger {
	rule := l.rules.Triggers[id]
	t := &Trigger{
		Action: Action{ID: "trigger." + id, Name: id, Cause: Triggered, Tags: append(slices.Clip(rule.Tags), id), Aim: aimAt(rule.Target)},
		On:     rule.On, Of: aimAt(cmp.Or(rule.Of, model.Oneself)).Among, About: rule.Condition, Threshold: rule.Threshold, Wear: rule.Wear,
	}
	defer func(outer context) { l.context = outer }(l.context)
	standsUp := (rule.On == model.OnDown || rule.WhileDown) && (rule.Target == model.Oneself || rule.Target == model.Subject)
	if l.context = (context{revives: heals(&rule.Result, rule.Steps) && (l.rules.Combat.HealingRevives || standsUp)}); l.revives {
		t.Aim.Fallen = Everyone
	}
	t.WhileDown = rule.WhileDown
	if rule.Result.UsesWeapon(rule.Steps) {
		l.weapon = l.Sheet.Weapon
	}
	if rule.Target == model.Other && t.Of == Self && slices.Contains([]model.Event{model.OnHit, model.OnBeingHit, model.OnResisting, model.OnKill}, rule.On) {
		t.Aim.Among = Friends | Foes // nobody answers their own blow
	}
	if rule.When.Root != nil {
		t.Aim.Guards = []Guard{{Test: rule.When}}
	}
	if rule.Chance.Varies() {
		t.Chance = scaled(rule.Chance.Formula, Sure)
	} else if rule.Chance.Fixed < 1 {
		t.Chance = unplaced(number(model.Rounded(rule.Chance.Fixed*Sure, "nearest")))
	}
	if len(rule.Spends) > 0 { // a reaction, which a stun prevents as it does an action
		t.Guards = []Guard{{Test: unplaced(not(name(IsHeld)))}}
	}

	own := t.ID // each owner of a trigger has its own cooldown and charges
	if l.owned[id]++; l.owned[id] > 1 {
		own += " " + strconv.Itoa(l.owned[id])
	}
	if l.price(&t.Action, &rule.Price, own); t.Cooldown != (Time{}) {
		t.Timer = Cooldown + own
	}
	after := t.Steps
	t.Steps = nil
	l.lowerBody(&t.Action, nil, &rule.Result, rule.Steps)
	t.Steps, t.Sourced = append(t.Steps, after...), rule.Target == model.Source
	Walk(t.Steps, func(f Footprint) { t.Sourced = t.Sourced || f.Aim != nil && f.Aim.Role == model.Source })
	return t
}

// TriggersOf lowers the triggers of a condition that the combatant may bear.
func (c *Combatant) TriggersOf(b *Bearable) (triggers []*Trigger) {
	if b.Periodic != nil && b.Periodic.On != "" {
		pulse := upkeep(b.Periodic.On)
		pulse.Pulses, triggers = true, append(triggers, pulse)
	}
	for _, id := range b.Triggers {
		triggers = append(triggers, c.lowering.trigger(id))
	}
	for _, t := range triggers {
		t.Condition, t.Stacks = b.ID, name(Condition+b.ID)
		if !strings.HasPrefix(string(t.On), "before_") && !t.Pulses { // the others run at once
			t.Keeps = []string{"stacks"}
		}
		if t.On == model.OnConditionRemoved || t.On == model.OnDown { // by when it has gone
			for _, value := range slices.Sorted(maps.Keys(b.Values)) {
				t.Keeps = append(t.Keeps, Condition+b.ID+"."+value)
			}
		}
	}
	return triggers
}

// Pulse lowers the pulse of a condition that the combatant may apply, or returns nil if it has none.
// Its target is the bearer.
func (c *Combatant) Pulse(b *Bearable) *Action {
	if b.Periodic == nil {
		return nil
	}
	l := c.lowering
	defer func(outer context) { l.context = outer }(l.context)
	l.context = context{}
	a := &Action{ID: b.ID, Name: b.ID, Cause: Pulsed, Tags: append(slices.Clip(b.Tags), b.ID), Aim: aimAt(model.Subject), Stacks: number(1)}
	if b.Hidden {
		a.Cause = Upkeep
	}
	if b.Stacking == model.Stack && b.MaxStacks > 1 {
		a.Stacks = name(Target + Condition + b.ID)
	}
	stacked := func(v model.Variable[float32]) Formula {
		f := within(formula.Multiply, l.written(v), a.Stacks)
		f.Place = cmp.Or(f.Place, "conditions."+b.ID+".periodic")
		return f
	}
	amount := func(v model.Variable[float32]) *Amount {
		if v.Varies() {
			return &Amount{Flat: within(formula.Floor, stacked(v))}
		}
		return &Amount{Flat: within(formula.Round, stacked(v))}
	}
	a.Rolled = b.Periodic.Steps != nil
	for _, p := range b.Periodic.Effects {
		a.Rolled = a.Rolled || p.Damage.Varies() || p.Healing.Varies() || p.Add.Varies()
		switch field := p.Attribute + p.Resource; {
		case field != "":
			change := Change{State: field, Add: stacked(p.Add), Minimum: p.Minimum, Maximum: p.Maximum}
			a.Steps = append(a.Steps, &Modify{To: model.ToTarget, Changes: []Change{change}, Spares: true}, &Settle{model.ToTarget})
		case p.Healing.Fixed > 0 || p.Healing.Varies():
			if l.healingWorks() {
				a.Steps = append(a.Steps, &Heal{To: model.ToTarget, Amount: amount(p.Healing)})
			}
		default:
			damage := amount(p.Damage)
			damage.Kind = p.DamageKind
			a.Steps = append(a.Steps, &Damage{To: model.ToTarget, Amount: damage})
		}
	}
	a.Steps = append(a.Steps, l.steps(b.Periodic.Steps)...)
	return a
}
