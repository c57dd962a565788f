package program

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A variant is an action as one combatant may come to use it.
type variant struct {
	id      string
	unarmed bool // after its weapon has worn out
	called  bool // by another's use step, and so without its cooldown and the turn's budget
}

// variants returns an action, and if its weapon can wear out then also the same without it.
func (l *lowering) variants(id string, called bool) []*Action {
	armed := l.action(variant{id: id, called: called})
	if !armed.Armed || !l.WearsOut(l.Sheet.Weapon) {
		return []*Action{armed}
	}
	return []*Action{armed, l.action(variant{id, true, called})}
}

// WearsOut reports whether a trigger wears a piece of gear.
func (c *Combatant) WearsOut(gear *model.Gear) bool {
	return slices.ContainsFunc(c.Sheet.Triggers, func(t model.OwnedTrigger) bool {
		return t.Gear == gear && c.lowering.rules.Triggers[t.ID].Wear > 0
	})
}

func (l *lowering) use(s *model.Step) []Step {
	v := l.variants(s.Use, true)
	if len(v) == 1 {
		return []Step{&Use{v[0], s.Recipient}}
	}
	return []Step{&If{unplaced(name(WearOf + l.Sheet.Weapon.Slot)), []Step{&Use{v[0], s.Recipient}}, []Step{&Use{v[1], s.Recipient}}}}
}

func (l *lowering) action(v variant) *Action {
	if a := l.actions[v]; a != nil {
		return a
	}
	weapon := l.Sheet.Weapon
	if v.unarmed {
		weapon = nil
	}
	rule := l.rules.Actions[v.id]
	if rule == nil {
		rule = l.autoAttack(weapon)
	}
	a := &Action{ID: v.id, Name: v.id, Tags: append(slices.Clip(rule.Tags), v.id), RefuseZero: rule.RefuseZero}
	l.actions[v] = a // its steps may use it again

	defer func(outer context) { l.context = outer }(l.context)
	l.context = context{revives: l.rules.Combat.HealingRevives && heals(&rule.Result, rule.Steps)}
	if rule.WithWeapon && weapon != nil {
		l.weapon, a.Armed = weapon, true
	}
	l.aim(a, rule, weapon)
	if (a.Armed || v.unarmed) && l.WearsOut(l.Sheet.Weapon) {
		whole := formula.Call(formula.Greater, name(WearOf+l.Sheet.Weapon.Slot), number(0))
		if v.unarmed {
			whole = not(whole)
		}
		a.Guards = append(a.Guards, Guard{Reason: requirementsFail, Test: unplaced(whole)})
	}
	l.requirements(a, rule)
	l.priceAction(a, rule, v.called)
	after := a.Steps
	a.Steps = nil
	l.lowerBody(a, rule.D20, &rule.Result, rule.Steps)
	a.Steps = append(a.Steps, after...)
	return a
}

func heals(result *model.Effects, steps []model.Step) bool {
	found := result.Healing != nil
	model.WalkSteps(steps, nil, func(s *model.Step, _ []string) { found = found || s.Heal != nil })
	return found
}

func among(rule *model.Action) Sides {
	switch rule.Target {
	case model.Self:
		return Self
	case model.Hostile, model.HostileOrNeutral:
		return Foes
	case model.Friendly:
		return Friends
	case model.FriendlyOrSelf:
		return Allies
	case model.AnyEntity:
		if rule.Result.Damage != nil {
			return Foes
		} else if rule.Result.Healing != nil {
			return Allies
		}
		return Everyone
	default:
		return 0
	}
}

func (l *lowering) aim(a *Action, rule *model.Action, weapon *model.Gear) {
	a.Aim = Aim{Among: among(rule), Count: wholeNumber(rule.Targets), Reach: rule.Range.Distance, Area: rule.Area}
	if rule.Range.Weapon && weapon != nil {
		a.Aim.Reach = cmp.Or(weapon.Range, a.Aim.Reach)
	}
	if l.revives {
		a.Aim.Fallen = Allies
	}
	if area := rule.Area; area != nil { // the first target is always one of those in it
		if a.Aim.Hits = a.Aim.Among; area.Hits != "" {
			a.Aim.Hits = aimAt(area.Hits).Among
		}
		a.Aim.Among = cmp.Or(a.Aim.Among&a.Aim.Hits, a.Aim.Hits)
		if size := area.Radius + area.Cone + area.Line; area.Around == model.ToActor {
			a.Aim.Reach = min(cmp.Or(a.Aim.Reach, size), size)
		}
	}
}

// autoAttack borrows the effects and predicates of the action whose intent is to
// attack, and nothing that restricts or pays for it.
func (l *lowering) autoAttack(weapon *model.Gear) *model.Action {
	attack := &model.Action{
		Targets: model.Variable[int]{Fixed: 1},
		Target:  model.Hostile, WithWeapon: true, Range: model.Range{Weapon: true, Distance: model.Unit},
		Result: model.Effects{Damage: &model.Amount{Weapon: true}},
	}
	if named := l.rules.Actions[l.rules.AttackAction]; named != nil {
		attack.Cooldown, attack.D20, attack.Requires, attack.Tags = named.Cooldown, named.D20, named.Requires, named.Tags
		if named.Result.Damage != nil || named.Steps != nil {
			attack.Result, attack.Steps = named.Result, named.Steps
		}
	}
	if weapon != nil && weapon.Cooldown != 0 {
		attack.Cooldown = model.Variable[model.Span]{Fixed: weapon.Cooldown}
	}
	attack.Cooldown.Fixed = cmp.Or(attack.Cooldown.Fixed, l.rules.Combat.DefaultAttackCooldown, model.Unit)
	if l.rules.Combat.Looped() {
		return l.onTicks(attack)
	}
	return attack
}

func (l *lowering) requirements(a *Action, rule *model.Action) {
	for i := range rule.Requires.Attributes {
		a.Guards = append(a.Guards, Guard{Reason: requirementsFail, Predicate: &rule.Requires.Attributes[i]})
	}
	for i := range rule.Requires.TargetAttributes {
		a.Aim.Guards = append(a.Aim.Guards, Guard{Reason: "no target meets its requirements", Predicate: &rule.Requires.TargetAttributes[i]})
	}
	a.Guards, a.Aim.Guards = split(a.Guards, a.Aim.Guards, requirementsFail, rule.Requires.When)

	need := func(reason string, test *formula.Node) {
		a.Guards, a.Aim.Guards = split(a.Guards, a.Aim.Guards, reason, unplaced(test))
	}
	for _, m := range rule.Result.Modify {
		if m.Add != nil {
			need("it adds to "+m.Field()+", which is not a number", not(name(of(m.Recipient)+IsText+m.Field())))
		}
		if m.MaximumAttribute != "" {
			need("its recipient has no "+m.MaximumAttribute, name(of(m.Recipient)+Has+m.MaximumAttribute))
		}
	}
	for _, s := range rule.Steps {
		if s.Summon != "" && s.Most > 0 && len(rule.Steps) == 1 {
			need("it always has as many summons as it may", formula.Call(formula.Less, name(Summons+s.Summon), number(s.Most)))
		}
	}
	if !rule.RefuseFutile {
		return
	}
	for _, e := range rule.Result.RemoveCondition {
		need(futile, name(of(e.Recipient)+Condition+e.ID))
	}
	for _, e := range rule.Result.ApplyCondition {
		if need("its recipient is immune", not(name(of(e.Recipient)+Immune+e.ID))); l.rules.Conditions[e.ID].Stacking == model.Ignore {
			need(futile, not(name(of(e.Recipient)+Condition+e.ID)))
		}
	}
}
