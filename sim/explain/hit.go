package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/dice"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/stage"
	"github.com/balancelab/balancelab/sim/result"
)

// A Hit is one use of an action on one target. What the action lacks is nil.
type Hit struct {
	Action  string      `json:"action"`
	Target  result.Seat `json:"target"`
	Cast    *Roll       `json:"cast,omitempty"`
	Resist  *Roll       `json:"resist,omitempty"`
	Damage  *Amount     `json:"damage,omitempty"`
	Healing *Amount     `json:"healing,omitempty"`
	// Checks are those that the ruleset defines, and Further is all damage and healing after the first of each.
	Checks  []Roll   `json:"checks,omitempty"`
	Further []Amount `json:"further,omitempty"`
	// Obstacle says why the combatant could not in fact use the action at that instant.
	Obstacle string `json:"obstacle,omitempty"`
}

// A Roll is what is added to a d20, what it must meet, and its advantages. Each adds up.
type Roll struct {
	Save      string            `json:"save,omitempty"`
	Bonus     []result.Modifier `json:"bonus,omitempty"`
	DC        []result.Modifier `json:"dc,omitempty"`
	Advantage []result.Modifier `json:"advantage,omitempty"`

	// Check names one of the ruleset's own, and Outcome the one that the hit goes on with.
	Check   string `json:"check,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	// Dice and DCDice are all that is rolled for the total and for the DC, unless that is one d20.
	Dice   []string `json:"dice,omitempty"`
	DCDice []string `json:"dc_dice,omitempty"`
}

// An Amount is the damage or healing of a full hit that is no crit, before the
// target's health caps it.
type Amount struct {
	Kind  string            `json:"kind,omitempty"` // empty for healing
	Dice  []string          `json:"dice,omitempty"`
	Bonus []result.Modifier `json:"bonus,omitempty"`
	Steps []Step            `json:"steps"` // the roll, and then each stage
}

// A Step is an amount after one stage.
type Step struct {
	Name     string    `json:"name"`
	Mean     float64   `json:"mean"`
	Outcomes []Outcome `json:"outcomes"` // ascending
}

// An Outcome is one value that an amount can have.
type Outcome struct {
	Value  float64 `json:"value"`
	Chance float64 `json:"chance"`
}

func (e *Explanation) addHit(cell *scenarios.Cell, st *stage.Stage, action string, own map[string]Attribute) error {
	use, err := st.Use(action)
	if err != nil {
		return err
	}
	b, err := use.Explain()
	if err != nil {
		return err
	}
	theirs, err := attributesOf(cell, st, use.Target)
	if err != nil {
		return err
	}
	e.Hit = &Hit{Action: action, Target: st.Seats[use.Target], Obstacle: use.Obstacle}
	e.Hit.add(b)
	e.Warnings = slices.Concat(e.Warnings, use.Warnings)

	var read reads
	read.hit(e.Hit)
	if e.Hit.Damage != nil {
		read.stages(e.Hit.Damage.Kind, st, use.Target)
	}
	if use.Target == st.Actor {
		read = reads{actor: append(read.actor, read.target...)}
	}
	e.Attributes = append(only(own, read.actor), only(theirs, read.target)...)
	return nil
}

func (h *Hit) add(b play.Breakdown) {
	for _, r := range b.Rolls {
		roll := Roll{Bonus: r.Bonus, DC: r.DC, Advantage: r.Advantage, Dice: texts(r.Dice), DCDice: texts(r.DCDice)}
		if slices.Equal(roll.Dice, []string{"1d20"}) {
			roll.Dice = nil
		}
		switch r.Check {
		case program.Cast:
			h.Cast = cmp.Or(h.Cast, &roll)
		case program.Resist:
			roll.Save, h.Resist = r.Label, cmp.Or(h.Resist, &roll)
		default:
			roll.Check, roll.Outcome = r.Check, r.Outcome
			h.Checks = append(h.Checks, roll)
		}
	}
	for _, a := range b.Amounts {
		switch amount := newAmount(a); {
		case a.Healing && h.Healing == nil:
			h.Healing = amount
		case !a.Healing && h.Damage == nil:
			h.Damage = amount
		default:
			h.Further = append(h.Further, *amount)
		}
	}
}

func texts(terms []dice.Term) (all []string) {
	for _, term := range terms {
		if term.Count > 0 {
			all = append(all, term.String())
		}
	}
	return all
}

func newAmount(b *play.AmountBreakdown) *Amount {
	a := &Amount{Kind: b.Kind, Dice: texts(b.Dice), Bonus: b.Parts}
	for _, after := range b.Steps {
		step := Step{Name: after.Name}
		for _, value := range slices.Sorted(maps.Keys(after.Odds)) {
			step.Mean += float64(value * after.Odds[value])
			step.Outcomes = append(step.Outcomes, Outcome{value, rounded(after.Odds[value])})
		}
		step.Mean = rounded(step.Mean)
		a.Steps = append(a.Steps, step)
	}
	return a
}

func rounded(v float64) float64 { return result.Estimate{Value: v}.Rounded(result.Exact).Value }

// reads gathers the words of a hit that may be attributes of its actor or its target.
type reads struct{ actor, target []string }

func (r *reads) hit(h *Hit) {
	if h.Cast != nil {
		r.parts(h.Cast.Bonus)
	}
	if h.Resist != nil {
		for _, part := range h.Resist.Bonus {
			r.target = append(r.target, part.Name)
		}
	}
	for _, check := range h.Checks {
		r.parts(slices.Concat(check.Bonus, check.DC))
	}
	for _, a := range h.Further {
		r.parts(a.Bonus)
	}
	for _, a := range []*Amount{h.Damage, h.Healing} {
		if a != nil {
			r.parts(a.Bonus)
		}
	}
}

func (r *reads) parts(parts []result.Modifier) {
	for _, part := range parts {
		for _, name := range strings.Fields(part.Name) {
			r.name(name)
		}
	}
}

// name takes one of a formula, such as WITS, target.AC or defender.PLATE.
func (r *reads) name(name string) {
	whose, _, _ := strings.Cut(name, ".")
	attribute := name[strings.LastIndex(name, ".")+1:]
	if whose == "target" || whose == "defender" || whose == model.Armor {
		r.target = append(r.target, attribute)
	} else {
		r.actor = append(r.actor, attribute)
	}
}

func (r *reads) stages(kind string, st *stage.Stage, target int) {
	levels := slices.Concat([]model.OwnedDamageRules{{Rules: &st.Rules.Combat.DamageRules}}, st.Combatants[st.Actor].DamageRules, st.Combatants[target].DamageRules)
	for _, level := range levels {
		formulas := []model.Formula{level.Rules.Outgoing, level.Rules.Incoming}
		if k := level.Rules.Kinds[kind]; k != nil {
			formulas = append(formulas, k.Outgoing, k.Incoming)
			if t := k.Damage; t != nil {
				r.actor = slices.Concat(r.actor, []string{t.AttackerBonusAttribute, t.SourceBonusAttribute, t.BonusAttribute}, t.BonusAttributes)
			}
			if t := k.Reduction; t != nil {
				r.target = slices.Concat(r.target, []string{t.Attribute, t.EquippedArmorAttribute, t.BonusAttribute}, t.BonusAttributes)
			}
		}
		for _, f := range formulas {
			if f.Root != nil {
				for _, name := range f.Root.Names() {
					r.name(name)
				}
			}
		}
	}
}
