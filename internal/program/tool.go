package program

import (
	"cmp"

	"github.com/balancelab/balancelab/internal/model"
)

// swings returns an action for each blow of the combatant's tool, of which the next is usable.
// It only starts the windup. The blow itself is an action of the Tool's.
func (l *lowering) swings() (swings []*Action) {
	tool := l.rules.Tools[l.Sheet.Tool]
	if l.rules.Combat.Clock == model.Rounds {
		l.failf(`combatants.%s.tool: tools keep time in ticks; set combat.clock = "realtime"`, l.Sheet.Name)
	}
	combo := tool.Combo
	if len(combo) == 0 {
		combo = []model.Blow{{PowerPermille: model.Unit}} // it still has a stroke, for structures
	}
	aim := Aim{Among: Foes, Count: unplaced(number(1)), Reach: model.Length(max(tool.ReachMM, 1)), Edges: true}
	if tool.Action != model.Ranged {
		aim.Reach = max(aim.Reach, model.Length(tool.HugMM))
	}
	if len(tool.Combo) == 0 {
		aim.Guards = []Guard{{Reason: "it never has a target", Test: unplaced(name(Target + Structure))}}
	}
	l.Tool = &Tool{Tool: tool}
	for i, blow := range combo {
		swing := &Swing{Blow: i, Stamina: (int64(tool.Stamina)*int64(blow.PowerPermille) + model.Unit - 1) / model.Unit}
		swing.Windup, swing.Recovery = timingOf(tool, blow, l.Sheet.Human)
		a := &Action{
			ID: model.UseTool, Name: model.UseTool, Aim: aim, Steps: []Step{swing}, Costs: l.costsOf(tool, swing),
			Guards: []Guard{{Reason: requirementsFail, Test: unplaced(equal(name(Combo), number(i)))}},
		}
		swings, l.Tool.Swings, l.Tool.Blows = append(swings, a), append(l.Tool.Swings, swing), append(l.Tool.Blows, l.blow(tool, blow, aim))
	}
	return swings
}

func (l *lowering) costsOf(tool *model.Tool, swing *Swing) (costs []Cost) {
	if role := l.rules.Attributes.Roles.Stamina; swing.Stamina > 0 && role == "" {
		l.failf("attributes.roles.stamina: the tool of %s costs stamina; name the attribute that pays for it", l.Sheet.Name)
	} else if swing.Stamina > 0 {
		costs = append(costs, Cost{State: role, Least: unplaced(number(swing.Stamina))})
	}
	if tool.Ammo != "" {
		costs = append(costs, Cost{State: Items + tool.Ammo, Kind: Item, Least: unplaced(number(1))})
	}
	return append(costs, fixedSpending(l.rules.Turn.Spends)...)
}

// timingOf returns the ticks before a blow falls, and those until the next can start.
func timingOf(tool *model.Tool, blow model.Blow, human bool) (windup, recovery int64) {
	switch {
	case !human:
		return int64(tool.WindupTicks), int64(tool.RecoverTicks)
	case tool.Action == model.Ranged:
		windup = int64(tool.ReleaseTicks)
	}
	return windup, int64(cmp.Or(blow.Ticks, tool.RecoverTicks))
}

func (l *lowering) blow(tool *model.Tool, blow model.Blow, aim Aim) *Action {
	siege := &Amount{Flat: Formula{Root: number(tool.SiegeDamage), Place: "tools." + l.Sheet.Tool + ".siege_damage"}, Kind: "siege", Raw: true}
	strike := &If{Test: unplaced(name(Target + Structure)), Then: []Step{&Damage{To: model.ToTarget, Amount: siege}}}
	if blow.Damage != nil {
		damage := l.damage(blow.Damage, tool.DamageType)
		damage.Power = blow.PowerPermille
		strike.Else = []Step{&Damage{To: model.ToTarget, Amount: damage}}
	}
	if tool.HitStatus != "" {
		strike.Else = append(strike.Else, l.Opening(tool.HitStatus), &Settle{model.ToTarget})
	}
	if gravity := int64(l.rules.Combat.Gravity); tool.LiftMM > 0 {
		strike.Else = append(strike.Else, &Lift{(2*int64(tool.LiftMM) + gravity - 1) / gravity})
	}
	aim.Count, aim.Reach = Formula{}, 0
	return &Action{
		ID: model.UseTool, Name: model.UseTool, Cause: Struck, Tags: append([]string{model.UseTool}, tool.Tags...),
		Aim: aim, Rolls: []Step{&Each{allTargets, []Step{strike}}},
	}
}
