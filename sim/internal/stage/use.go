package stage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/play"
)

// A Use is one action of the actor, on one target.
type Use struct {
	play.Appraisal
	Target   int
	Warnings []string

	probe  *play.Probe
	actor  int
	action string
}

// Use appraises an action. Unless a target was named, it takes the first foe that the
// action can aim at, or else the actor, or else an ally.
func (s *Stage) Use(action string) (*Use, error) {
	plan, err := play.Compile(s.Setup(action), play.Options{})
	if err != nil {
		return nil, err
	}
	probe, err := plan.NewProbe()
	if err != nil {
		return nil, err
	}
	u := &Use{Target: s.target, Warnings: append(plan.Notes(), s.chanceOpenings()...), probe: probe, actor: s.Actor, action: action}
	if u.Target < 0 {
		targets := s.usualTargets()
		u.Target = targets[max(slices.IndexFunc(targets, func(t int) bool { return probe.Aims(s.Actor, action, t) }), 0)]
	}
	u.Appraisal, err = probe.Appraise(s.Actor, action, u.Target)
	u.Obstacle = cmp.Or(s.ignorance(action), u.Obstacle)
	return u, err
}

// Explain names every number of the use.
func (u *Use) Explain() (play.Breakdown, error) {
	return u.probe.Explain(u.actor, u.action, u.Target)
}

func (s *Stage) usualTargets() []int {
	var foes, allies []int
	for i, seat := range s.Seats {
		if seat.Seat[0] == s.Seats[s.Actor].Seat[0] {
			allies = append(allies, i)
		} else {
			foes = append(foes, i)
		}
	}
	return slices.Concat(foes, []int{s.Actor}, allies)
}

// ignorance says why the actor would not know an action in a real fight.
func (s *Stage) ignorance(id string) string {
	actor, action := s.Combatants[s.Actor], s.Rules.Actions[id]
	if action == nil {
		return ""
	}
	switch level, known := program.KnownFrom(&actor.Character, action); {
	case !known:
		return actor.Name + " never learns it"
	case level > actor.Level:
		return fmt.Sprintf("it is not unlocked until level %d", level)
	}
	return ""
}

// chanceOpenings warns of start triggers that roll, as the probe sees only one way they can go.
func (s *Stage) chanceOpenings() (warnings []string) {
	rolls := func(a *model.Amount) bool { return a != nil && (a.Weapon || len(a.Dice) > 0) }
	for _, c := range s.Combatants {
		for _, owned := range c.Triggers {
			if t := s.Rules.Triggers[owned.ID]; t.On == model.OnStart && (t.Chance.Fixed < 1 || rolls(t.Result.Damage) || rolls(t.Result.Healing) || model.StepsRoll(t.Steps)) {
				warnings = append(warnings, fmt.Sprintf("triggers.%s rolls dice as the fight starts; these figures follow one fixed roll of them", owned.ID))
			}
		}
	}
	return warnings
}
