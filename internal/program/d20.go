package program

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// This file lowers the d20 table to two checks: a cast, and under it a resist for each target.

// Names of the latest roll, as lowering reads them.
const (
	Natural = "natural roll"
	Margin  = "margin of the roll"
)

var oneD20 = unplaced(formula.Rolling(d20.Die(0)))

func castOutcomes(rules *model.D20) []Outcome {
	outcomes := make([]Outcome, d20.Crit+1)
	for i := range outcomes {
		outcomes[i] = Outcome{Name: d20.CastOutcome(i).String(), Dice: 1, Times: model.Unit}
	}
	outcomes[d20.Landed].Uncounted = true
	crit := &outcomes[d20.Crit]
	switch crit.As = d20.Landed.String(); rules.Crit {
	case model.DoubleTotal:
		crit.Times *= 2
	case model.NoCritBonus:
	default:
		crit.Dice = 2
	}
	return outcomes
}

func resistOutcomes() []Outcome {
	outcomes := make([]Outcome, d20.Full+1)
	for i := range outcomes {
		outcomes[i] = Outcome{Name: d20.ResistOutcome(i).String(), Dice: 1, Times: model.Unit}
	}
	return outcomes
}

func choose(test, yes, no *formula.Node) *formula.Node {
	return formula.Call(formula.If, test, yes, no)
}

func atLeast(a, b *formula.Node) *formula.Node { return formula.Call(formula.GreaterOrEqual, a, b) }

var judgeCast = unplaced(choose(equal(name(Natural), number(1)), number(int(d20.Misfire)),
	choose(equal(name(Natural), number(20)), number(int(d20.Crit)),
		choose(atLeast(name(Margin), number(0)), number(int(d20.Landed)), number(int(d20.Fizzle))))))

// situations returns one key of each situation that has it.
func (l *lowering) situations(key func(*model.Situation) Formula) (parts []Part) {
	if l.situationIDs == nil {
		l.situationIDs = slices.Sorted(maps.Keys(l.rules.D20.Situations))
	}
	for _, id := range l.situationIDs {
		if s := l.rules.D20.Situations[id]; key(s).Root != nil {
			parts = append(parts, Part{id, s.When, key(s)})
		}
	}
	return parts
}

func (l *lowering) dc(f Formula) Part {
	if n := f.Root; n.Op == formula.Number && n.Value != math.Floor(n.Value) {
		l.notef("%s: a DC rounds down, so %v plays as %v", f.Place, n.Value, math.Floor(n.Value))
	}
	return Part{Name: "DC", Value: f}
}

// attribute returns an attribute as a part, or no part if none is named.
func attribute(prefix, id string) []Part {
	if id == "" {
		return nil
	}
	return []Part{{Name: id, Value: unplaced(name(prefix + Effective + id))}}
}

// cast returns the cast roll, under which landed runs.
func (l *lowering) cast(check *model.Check, landed []Step) *Check {
	c := &Check{
		ID: Cast, Roll: oneD20, Judge: judgeCast, Outcomes: castOutcomes(&l.rules.D20),
		Bonus: slices.Concat([]Part{{Name: "level", Value: unplaced(name(LevelMod))}}, attribute("", cmp.Or(check.Stat, l.Sheet.KeyStat)),
			l.situations(func(s *model.Situation) Formula { return s.Cast })),
		Against:   append([]Part{l.dc(check.CastDC)}, l.situations(func(s *model.Situation) Formula { return s.CastDC })...),
		Advantage: l.situations(func(s *model.Situation) Formula { return s.CastAdvantage }),
	}
	c.Outcomes[d20.Landed].Steps, c.Outcomes[d20.Crit].Steps = landed, append([]Step{&Raise{model.ToActor, model.OnCrit}}, hardToResist(landed)...)
	if backlash := l.rules.D20.Backlash; backlash != nil {
		amount := amountOf(backlash)
		amount.Raw = true
		c.Outcomes[d20.Misfire].Steps = []Step{&Each{Aim{Among: Self}, []Step{&Damage{To: model.ToActor, Amount: amount, Backlash: true}}}}
	}
	return c
}

// hardToResist returns the steps of a landed cast as they are under a crit, which is resisted with disadvantage.
func hardToResist(landed []Step) []Step {
	steps := slices.Clone(landed)
	for i, step := range steps {
		switch s := step.(type) {
		case *Each:
			steps[i] = &Each{s.Aim, hardToResist(s.Steps)}
		case *Check:
			resist := *s
			resist.Advantage, steps[i] = append(slices.Clip(s.Advantage), Part{Name: "crit", Value: unplaced(number(-1))}), &resist
		}
	}
	return steps
}

// resist returns the resist roll, with the steps for each of its outcomes.
func (l *lowering) resist(check *model.Check, steps func(d20.ResistOutcome) []Step) *Check {
	short := func(by int) *formula.Node { return formula.Call(formula.Less, name(Margin), number(-by)) }
	c := &Check{
		ID: Resist, Label: check.Save, ByTarget: true, Inherits: true, Roll: oneD20, Outcomes: resistOutcomes(),
		Judge: unplaced(formula.Call(formula.Add, short(0), short(l.rules.D20.PartialMargin))),
		Bonus: slices.Concat([]Part{{Name: "level", Value: unplaced(name(Target + ResistMod))}}, attribute(Target, l.rules.D20.Saves[check.Save]),
			l.situations(func(s *model.Situation) Formula { return s.Resist })),
		Against:   []Part{l.dc(check.ResistDC)},
		Advantage: l.situations(func(s *model.Situation) Formula { return s.ResistAdvantage }),
	}
	for i := range c.Outcomes {
		c.Outcomes[i].Steps = steps(d20.ResistOutcome(i))
	}
	return c
}
