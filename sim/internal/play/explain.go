package play

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/result"
)

// An AttributeBreakdown is the way from a stored value to the effective one.
type AttributeBreakdown struct {
	Stored float64
	Steps  []result.Modifier // the value once derived, and as each active modifier joins in
}

// ExplainAttributes breaks down each numeric attribute of one body at the first instant.
func ExplainAttributes(setup *model.Setup, body int) (map[string]AttributeBreakdown, error) {
	c, err := compile.New(setup, false)
	if err != nil {
		return nil, err
	}
	derivations := map[*compile.Kind]map[string]compile.Derivation{}
	for _, k := range c.Kinds {
		derivations[k] = map[string]compile.Derivation{}
		for _, name := range c.Attributes(k) {
			if v := k.Sheet.Attributes[name]; v.Kind == model.Missing || v.Numeric() {
				derivations[k][name] = c.Alone(k).Derive(name)
			}
		}
	}
	plan, err := build(c, Options{})
	if err != nil {
		return nil, err
	}
	probe, err := plan.NewProbe()
	if err != nil {
		return nil, err
	}
	f, explained := probe.fight, map[string]AttributeBreakdown{}
	f.Frames[expr.Own] = f.Bodies[body].Frame
	value := func(e *expr.Expr) (v float64) {
		if c.Tables.Fits(e) {
			v, _ = e.Eval(&f.State) // what fails does so again, with its place, if play comes to need it
		}
		return c.Calc.Shown(v)
	}
	for name, d := range derivations[f.Bodies[body].Kind] {
		b := AttributeBreakdown{Stored: value(d.Stored)}
		for i, step := range d.Steps {
			if value(d.Active[i]) > 0 {
				b.Steps = append(b.Steps, result.Modifier{Name: step.Name, Value: value(step.Value)})
			}
		}
		explained[name] = b
	}
	return explained, c.Tables.Err
}

// A Breakdown names every number of one use of an action on one target, when each check
// has its plainest outcome that does something.
type Breakdown struct {
	Rolls   []*RollBreakdown
	Amounts []*AmountBreakdown
}

// A RollBreakdown is what a check gets added, must meet, and is rolled with.
type RollBreakdown struct {
	Check, Label, Outcome string
	Dice, DCDice          []dice.Term // the natural roll and those of the bonus; those of the DC
	Bonus, DC, Advantage  []result.Modifier
}

// An AmountBreakdown is the way of some damage or healing.
type AmountBreakdown struct {
	Healing bool
	Kind    string
	Dice    []dice.Term       // with those that situations add
	Parts   []result.Modifier // added to the dice
	Steps   []Stage           // the roll, and then each stage
}

// A Stage is the distribution of an amount after one step.
type Stage struct {
	Name string
	Odds map[float64]float64
}

// An explainer is a gauge that steers every check one way, and notes all that it meets once.
type explainer struct {
	Breakdown
	probe   *Probe
	rolls   []*compile.Roll
	amounts []*compile.Portion
	met     []sighting // in the present way
}

type sighting struct {
	amount *AmountBreakdown
	values []float64 // after each step
}

// Explain breaks one use down. The action must be in the actor's list.
func (p *Probe) Explain(actor int, action string, target int) (Breakdown, error) {
	e, err := p.find(actor, action, target)
	if err != nil {
		return Breakdown{}, err
	}
	f, x := p.fight, &explainer{probe: p}
	f.Gauge = x
	defer func() { f.Gauge = &p.gauge }()
	totals := map[*AmountBreakdown]float64{}
	_, err = p.measure(f.Bodies[actor], f.Bodies[target], func() float64 {
		x.met = x.met[:0]
		f.Rehearse(f.Bodies[actor], e, f.Bodies[target])
		for _, s := range x.met {
			totals[s.amount] += p.ways.weight
			for i, v := range s.values {
				s.amount.Steps[i].Odds[v] += p.ways.weight
			}
		}
		return 0
	})
	for a, total := range totals { // one that is repeated, or in a branch, is shown for the times that it comes
		for _, stage := range a.Steps {
			for v := range stage.Odds {
				stage.Odds[v] /= total
			}
		}
	}
	return x.Breakdown, err
}

// plainest returns the outcome that has steps and scales nothing, or else any that has steps.
func plainest(check *program.Check) int {
	switch check.ID {
	case program.Cast:
		return int(d20.Landed)
	case program.Resist:
		return int(d20.Full)
	}
	plain := slices.IndexFunc(check.Outcomes, func(o program.Outcome) bool {
		return o.Steps != nil && o.Dice == 1 && o.Times == model.Unit && o.As == ""
	})
	return cmp.Or(plain+1, slices.IndexFunc(check.Outcomes, func(o program.Outcome) bool { return o.Steps != nil })+1, 1) - 1
}

func (x *explainer) Checked(check *program.Check, roll *compile.Roll, _ int) int {
	f, outcome := x.probe.fight, plainest(check)
	if !slices.Contains(x.rolls, roll) {
		x.rolls, x.Rolls = append(x.rolls, roll), append(x.Rolls, &RollBreakdown{
			Check: check.ID, Label: check.Label, Outcome: check.Outcomes[outcome].Name,
			Dice: append(f.Terms(&roll.Natural), f.Terms(&roll.Bonus)...), DCDice: f.Terms(&roll.Against),
			Bonus: f.Named(slices.Concat(roll.Natural.Parts, roll.Bonus.Parts)), DC: f.Named(roll.Against.Parts), Advantage: f.Named(roll.Advantage.Parts),
		})
	}
	return outcome
}

func (x *explainer) Weighed(w engine.Weight) {
	f, i := x.probe.fight, slices.Index(x.amounts, w.Portion)
	if i < 0 {
		a := &AmountBreakdown{Healing: w.Healing, Kind: w.Kind, Dice: f.Terms(&w.Quantity), Parts: f.Named(w.Parts), Steps: []Stage{{"roll", map[float64]float64{}}}}
		for _, step := range w.Steps {
			a.Steps = append(a.Steps, Stage{step.Name, map[float64]float64{}})
		}
		i, x.amounts, x.Amounts = len(x.amounts), append(x.amounts, w.Portion), append(x.Amounts, a)
	}
	values := []float64{float64(w.Rolled)}
	for _, step := range w.Steps {
		values = append(values, f.Plan.Calc.Shown(f.Eval(step.Value)))
	}
	x.met = append(x.met, sighting{x.Amounts[i], values})
}
