package engine

import (
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/result"
)

// An AttributeBreakdown is the way from a stored value to the effective one.
type AttributeBreakdown struct {
	Stored float64
	Steps  []result.Modifier // the value once derived, and as each active modifier joins in
}

// ExplainAttributes breaks down each numeric attribute of one body at the first instant.
func ExplainAttributes(setup *model.Setup, body int) (map[string]AttributeBreakdown, error) {
	c := newCompiler(setup.Rules, &setup.Fight, Options{}, nil)
	a, err := c.compile()
	if err != nil {
		return nil, err
	}
	probe, err := (&Plan{arena: a}).NewProbe()
	if err != nil {
		return nil, err
	}
	copy(c.initial, probe.fight.Slots)
	d := c.drafts[body]
	explained := map[string]AttributeBreakdown{}
	for _, name := range c.attributeNames(d) {
		if v := d.sheet.Attributes[name]; v.Kind != model.Missing && !v.Numeric() {
			continue
		}
		b := AttributeBreakdown{Stored: c.calc.Shown(c.atStart(c.storedOf(d, name)))}
		derived := c.derivedOf(d, name)
		if stat := c.rules.DerivedStats[name]; stat != nil {
			b.Steps = append(b.Steps, result.Modifier{Name: "derived: " + stat.Formula.Text, Value: c.calc.Shown(c.atStart(derived))})
		}
		modifiers := c.modifiersOf(d, name)
		for i, m := range modifiers {
			owner := "trait " + m.owner
			if borne := d.condition(m.owner); borne != nil && borne.count == m.stacks {
				owner = "condition " + m.owner
			}
			if c.atStart(m.stacks) > 0 {
				b.Steps = append(b.Steps, result.Modifier{Name: owner, Value: c.calc.Shown(c.atStart(c.modified(derived, modifiers[:i+1])))})
			}
		}
		explained[name] = b
	}
	return explained, c.tables.Err
}

// A Breakdown names every number of one use of an action on one target.
type Breakdown struct {
	Cast, Resist    *RollBreakdown // nil without that roll
	Damage, Healing *AmountBreakdown
}

// A RollBreakdown is what a d20 gets added, must meet, and is rolled with.
type RollBreakdown struct {
	Save                 string
	Bonus, DC, Advantage []result.Modifier
}

// An AmountBreakdown is the way of a full hit that is no crit.
type AmountBreakdown struct {
	Kind  string
	Dice  []dice.Term       // with those that situations add
	Parts []result.Modifier // added to the dice
	Steps []Stage           // the roll, and then each stage
}

// A Stage is the distribution of an amount after one step.
type Stage struct {
	Name string
	Odds map[float64]float64
}

// Explain breaks one use down. The action must be in the actor's list.
func (p *Probe) Explain(actor int, action string, target int) (Breakdown, error) {
	_, a, err := p.find(actor, action, target)
	if err != nil {
		return Breakdown{}, err
	}
	f := p.fight
	roll := func(parts rollParts, save string) *RollBreakdown {
		return &RollBreakdown{save, f.named(parts.bonus), f.named(parts.dc), f.named(parts.advantage)}
	}
	b := Breakdown{Damage: p.explainAmount(a.damage, f.Get(&a.extraDice)), Healing: p.explainAmount(a.healing, 0)}
	if a.move.casts {
		b.Cast = roll(a.check.cast, "")
	}
	if a.resists {
		b.Resist = roll(a.check.resist, a.check.save)
	}
	return b, f.Fault
}

func (p *Probe) explainAmount(a *amount, extraDice int) *AmountBreakdown {
	if a == nil {
		return nil
	}
	f := p.fight
	b := &AmountBreakdown{Kind: a.kind, Dice: slices.Clone(a.dice), Parts: f.named(a.parts), Steps: []Stage{{"roll", map[float64]float64{}}}}
	if len(b.Dice) > 0 {
		b.Dice[0] = f.grown(b.Dice[0], extraDice)
	}
	for _, step := range a.steps {
		b.Steps = append(b.Steps, Stage{step.name, map[float64]float64{}})
	}
	p.ways.each(func() bool {
		rolled := f.rollAmount(a, false, extraDice)
		b.Steps[0].Odds[float64(rolled)] += p.ways.weight
		f.Slots[valueSlot] = int32(rolled)
		for i, step := range a.steps {
			b.Steps[i+1].Odds[f.calc.Shown(f.Eval(step.value))] += p.ways.weight
		}
		return f.Fault == nil
	})
	return b
}
