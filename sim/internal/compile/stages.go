package compile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A pipeline builds the stages that damage passes between an attacker and a defender.
type pipeline struct {
	*Compiler
	attacker, defender who
	source             *model.Gear
	value              *expr.Expr // after the steps so far
	steps              []Part
}

func (p *pipeline) step(name string, value *expr.Expr) {
	if value != p.value {
		p.value, p.steps = value, append(p.steps, Part{name, value})
	}
}

// grade scales a weapon's own roll by its quality and condition.
func (p *pipeline) grade(flat *expr.Expr) {
	calc := p.Calc
	factor := func(percent *expr.Expr) *expr.Expr {
		percent = calc.Op(formula.Clamp, percent, expr.One, expr.Const(100))
		return calc.Add(expr.Const(0.75), calc.Div(percent, expr.Const(400)))
	}
	roll := calc.Sub(p.value, calc.Sub(calc.Op(formula.Ceil, flat), flat))
	scaled := calc.Mul(calc.Mul(roll, factor(expr.Const(p.source.Quality))), factor(p.attacker.conditionOf(p.source)))
	if scaled != p.value {
		p.step("weapon quality", calc.If(p.value, calc.Round(calc.Max(expr.One, scaled)), expr.Zero))
	}
}

func (w who) conditionOf(gear *model.Gear) *expr.Expr {
	if wear := w.states[program.WearOf+gear.Slot]; wear != nil {
		return w.read(wear)
	}
	return expr.Const(gear.Condition)
}

// runKind adds the outgoing stage, the incoming stage and the defender's traits and conditions.
func (p *pipeline) runKind(kind string) {
	global := []model.OwnedDamageRules{{Rules: &p.Rules.Combat.DamageRules}}
	reducer := p.defender
	if p.Rules.Policy.ReductionsFromAttacker {
		reducer = p.attacker
	}
	p.stage(kind, slices.Concat(global, p.attacker.Sheet.DamageRules), outgoing)
	p.stage(kind, slices.Concat(global, reducer.Sheet.DamageRules), incoming)
	p.runInfluences(kind)
}

// runInfluences applies the defender's factors from the least up, so resistances come first
// and the order of traits decides nothing. Immunities come last.
func (p *pipeline) runInfluences(kind string) {
	var factors, immunities []influence
	for in := range p.defender.influences {
		if _, ok := in.Vulnerabilities[kind]; ok {
			factors = append(factors, in)
		}
		if slices.Contains(in.Immunities, kind) {
			immunities = append(immunities, in)
		}
	}
	slices.SortStableFunc(factors, func(x, y influence) int { return cmp.Compare(x.Vulnerabilities[kind], y.Vulnerabilities[kind]) })
	calc, rounding := p.Calc, formula.Floor
	if p.Rules.D20.Halves == model.HalvesUp {
		rounding = formula.Ceil
	}
	for _, in := range factors {
		factor := calc.If(p.defender.strength(in), calc.Written(in.Vulnerabilities[kind]), expr.One)
		p.step(in.String(), calc.Op(rounding, calc.Mul(p.value, factor)))
	}
	for _, in := range immunities {
		p.step("immune as "+in.id, calc.If(p.defender.strength(in), expr.Zero, p.value))
	}
}

type direction string

const (
	outgoing direction = "outgoing_damage"
	incoming direction = "incoming_damage"
)

// stage chains the formulas of all levels or, if there are none, their tables.
func (p *pipeline) stage(kind string, levels []model.OwnedDamageRules, way direction) {
	calc, input, value, chained := p.Calc, p.value, p.value, false
	for _, level := range levels {
		if f := stageFormula(level.Rules, kind, way); f != nil {
			running := value
			bound := calc.Bind(f, func(name string) *expr.Expr { return p.name(name, running) })
			value, chained = calc.Max(expr.Zero, expr.At("", bound)), true
		}
	}
	if chained {
		p.step(string(way), expr.Try(calc.Round(value), input))
		return
	}
	for _, level := range levels {
		if name, change := p.tableChange(level.Rules.Kinds[kind], way); !change.Is(0) {
			p.step(strings.TrimSpace(level.Owner+" "+kind+" "+name), calc.Max(expr.Zero, calc.Add(p.value, change)))
		}
	}
	if p.value != input {
		p.value = calc.Round(p.value)
		p.steps[len(p.steps)-1].Value = p.value
	}
}

func stageFormula(rules *model.DamageRules, kind string, way direction) *formula.Node {
	own := cmp.Or(rules.Kinds[kind], &model.DamageKind{})
	if way == outgoing {
		return cmp.Or(own.Outgoing.Root, rules.Outgoing.Root)
	}
	return cmp.Or(own.Incoming.Root, rules.Incoming.Root)
}

// tableChange returns what one level's table adds to the damage.
func (p *pipeline) tableChange(kind *model.DamageKind, way direction) (name string, change *expr.Expr) {
	switch {
	case kind != nil && way == outgoing && kind.Damage != nil:
		t := kind.Damage
		return "bonus", p.Calc.Add(p.attacker.scaling(t.Scaling), p.sourceAttribute(t.SourceBonusAttribute), p.attacker.effective(t.AttackerBonusAttribute))
	case kind != nil && way == incoming && kind.Reduction != nil:
		t := kind.Reduction
		return "reduction", p.Calc.Op(formula.Negate, p.Calc.Add(p.defender.scaling(t.Scaling), p.defender.effective(t.Attribute),
			p.defender.gearSum("armor", t.EquippedArmorAttribute)))
	}
	return "", expr.Zero
}

func (w who) scaling(s model.Scaling) *expr.Expr {
	calc := w.c.Calc
	sum := calc.Written(s.Bonus)
	for _, name := range append([]string{s.BonusAttribute}, s.BonusAttributes...) {
		sum = calc.Add(sum, calc.Floor(calc.Div(w.effective(name), calc.Written(max(s.BonusEvery, 1)))))
	}
	return sum
}

func (p *pipeline) sourceAttribute(name string) *expr.Expr {
	if p.source == nil {
		return expr.Zero
	}
	return p.Calc.Written(p.source.Attributes[name])
}

// gearSum adds an attribute over the weapons, the armour or all that is equipped.
// What has worn out adds nothing.
func (w who) gearSum(group, name string) *expr.Expr {
	calc, sum := w.c.Calc, expr.Zero
	for _, gear := range w.Sheet.Worn {
		if group == "equipped" || group == "weapon" && gear.IsWeapon || group == "armor" && gear.IsArmor {
			sum = calc.Add(sum, calc.If(w.conditionOf(gear), calc.Written(gear.Attributes[name]), expr.Zero))
		}
	}
	return sum
}

// name binds a name of a stage's formula.
func (p *pipeline) name(name string, value *expr.Expr) *expr.Expr {
	if name == "value" {
		return value
	}
	var side who
	rest, ofDefender := strings.CutPrefix(name, "defender.")
	if ofDefender {
		side, name = p.defender, rest
	} else if rest, ok := strings.CutPrefix(name, "attacker."); ok {
		side, name = p.attacker, rest
	}
	switch group, attribute, dotted := strings.Cut(name, "."); {
	case dotted && group == "source" && !ofDefender:
		return p.sourceAttribute(attribute)
	case dotted && group == "armor":
		return cmp.Or(side, p.defender).gearSum(group, attribute)
	case dotted && (group == "weapon" || group == "equipped"):
		return cmp.Or(side, p.attacker).gearSum(group, attribute)
	case side.Kind != nil:
		return side.name(name)
	}
	return expr.Zero
}
