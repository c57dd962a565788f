package program

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A Check is a step that rolls, and runs the steps of the outcome.
type Check struct {
	ID       string
	Label    string // in replays; empty for the action's name
	Tags     []string
	ByTarget bool
	Under    bool
	Inherits bool // the Dice and Times of the outcome that it is made under
	// Shared rolls once for all of the action's targets, and holds that against each one's own DC.
	// The last outcome that any of them gives is the one, and the others are targets no more.
	Shared bool
	Roll   Formula

	Bonus, Against, Advantage []Part

	Outcomes []Outcome
	Judge    Formula // gives the index of the outcome
}

// An Outcome is one way that a check comes out.
type Outcome struct {
	Name, As  string
	Uncounted bool
	// Under it, damage and healing roll their dice so many times, and their totals are scaled by thousandths.
	Dice, Times int
	Steps       []Step
}

// Footprint implements [Step].
func (c *Check) Footprint() (f Footprint) {
	for _, o := range c.Outcomes {
		if f.Inner = append(f.Inner, o.Steps); !o.Uncounted {
			f.Counts = append(f.Counts, o.Name)
		}
	}
	return f
}

// OutcomesOf lists a check's outcomes, each once and without steps.
func OutcomesOf(rules *model.Rules, check string) (outcomes []Outcome) {
	switch check {
	case Cast:
		return castOutcomes(&rules.D20)
	case Resist:
		return resistOutcomes()
	}
	for _, o := range rules.Checks[check].Outcomes {
		if !slices.ContainsFunc(outcomes, func(known Outcome) bool { return known.Name == o.Name }) {
			lowered := Outcome{Name: o.Name, As: o.As, Dice: max(o.Dice, 1), Times: model.Unit}
			if o.Times != nil {
				lowered.Times = int(math.Round(*o.Times * model.Unit))
			}
			outcomes = append(outcomes, lowered)
		}
	}
	return outcomes
}

func (l *lowering) check(s *model.Step) *Check {
	rule := l.rules.Checks[s.Check]
	c := &Check{
		ID: s.Check, Label: s.Check, Tags: slices.Concat(rule.Tags, s.Tags), ByTarget: rule.By == model.ToTarget,
		Under: rule.Under, Inherits: rule.Inherits, Roll: rule.Roll, Outcomes: OutcomesOf(l.rules, s.Check),
	}
	c.Add("", Formula{}, rule.RollTerms)
	c.Add("", Formula{}, s.RollTerms)
	c.Judge = c.judge(rule)

	lowered := map[string][]Step{}
	for i := range c.Outcomes {
		o := &c.Outcomes[i]
		key := o.Name
		if _, own := s.On[key]; !own {
			key = o.As
		}
		if lowered[key] == nil {
			lowered[key] = l.steps(s.On[key])
		}
		if o.Steps = lowered[key]; o.Name == string(model.OnCrit) && !c.ByTarget {
			o.Steps = append([]Step{&Raise{model.ToActor, model.OnCrit}}, o.Steps...)
		}
	}
	return c
}

// longestName is that of a formula which can stand in a line of a replay.
const longestName = 48

// Add adds terms that count while when holds. Without a name, each goes by its formula, if that is short.
func (c *Check) Add(name string, when Formula, terms model.RollTerms) {
	add := func(parts *[]Part, f Formula, usual string) {
		if f.Root != nil {
			if f.Root.Op != formula.Number && len(f.Text) <= longestName {
				usual = f.Text
			}
			*parts = append(*parts, Part{cmp.Or(name, usual), when, f})
		}
	}
	add(&c.Bonus, terms.Bonus, "bonus")
	add(&c.Against, terms.Against, "DC")
	add(&c.Advantage, terms.Advantage, c.ID)
}

// judge tests the outcomes in order. The last has no test.
func (c *Check) judge(rule *model.CheckRule) (judge Formula) {
	for _, o := range slices.Backward(rule.Outcomes) {
		index := number(slices.IndexFunc(c.Outcomes, func(known Outcome) bool { return known.Name == o.Name }))
		if o.When.Root == nil || judge.Root == nil {
			judge.Root = index
			continue
		}
		judge.Place = o.When.Place
		judge.Root = formula.Call(formula.If, substituted(o.When.Root, "degree", rule.Degree.Root), index, judge.Root)
	}
	return judge
}

// substituted returns n with each use of a name replaced by a formula, unless that is nil.
func substituted(n *formula.Node, name string, with *formula.Node) *formula.Node {
	switch {
	case with == nil:
		return n
	case n.Op == formula.Name && n.Name == name:
		return with
	}
	copied := *n
	copied.Args = make([]*formula.Node, len(n.Args))
	for i, arg := range n.Args {
		copied.Args[i] = substituted(arg, name, with)
	}
	return &copied
}
