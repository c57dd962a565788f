package compile

import (
	"cmp"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A Portion is the damage or healing of one step, for one kind of actor and one of recipient.
type Portion struct {
	Quantity
	Kind   string
	Place  string
	Stages *expr.Number // reads the Value register; nil if they change nothing
	Steps  []Part       // the running value after each stage
}

// Portion returns an amount of healing, or with a kind of damage.
func (s Scope) Portion(a *program.Amount, to model.Recipient) *Portion {
	c, calc := s.c, s.c.Calc
	p := &Portion{Kind: a.Kind, Place: cmp.Or(a.Flat.Place, s.Actor().Place(s.Action.Name))}
	for _, term := range a.Dice {
		p.Dice = append(p.Dice, Dice{Term: term, Crits: !term.Negative, Place: a.Flat.Place})
	}
	var values []*expr.Expr
	for _, summand := range (hoister{s, &p.Quantity, a.Flat.Place}).split(a.Flat.Root, nil, true) {
		value := s.Formula(model.Formula{Root: summand, Place: a.Flat.Place})
		if values = append(values, value); !value.Is(0) && !readsDice(summand) {
			p.Parts = append(p.Parts, Part{s.nameOf(summand), value})
		}
	}
	s.addExtraDice(p, a.Extra)

	// Only a roll table's bonus can be a fraction. It rounds as it would with the dice, above 0.
	flat := calc.Add(values...)
	rounded := calc.Add(flat, expr.Const(0.5))
	if flat.Integral() {
		rounded = flat
	} else if a.Graded {
		rounded = calc.Op(formula.Ceil, flat) // grade takes the excess off again
	}
	if s.finish(&p.Quantity, []*expr.Expr{rounded}); a.Kind == "" || a.Raw {
		return p
	}

	line := pipeline{Compiler: c, attacker: s.actor, defender: s.recipient(to), source: a.Weapon, value: expr.Whole(expr.Global, Value, s.likelySpan(p, flat))}
	if a.Graded {
		line.grade(flat)
	}
	if a.Power != 0 && a.Power != model.Unit {
		line.step("power", calc.Round(calc.Div(calc.Mul(line.value, expr.Const(a.Power)), expr.Const(model.Unit))))
	}
	line.runKind(a.Kind)
	if p.Steps = line.steps; p.Steps != nil {
		p.Stages = new(c.Tables.Sum(expr.At(p.Place+", after the stages and vulnerabilities of "+line.defender.Sheet.Name, line.value)))
	}
	return p
}

func (s Scope) nameOf(summand *formula.Node) string {
	if summand.Name == program.Unarmed {
		return cmp.Or(s.c.Rules.Attributes.Roles.WeaponDamage, "bonus")
	}
	if s.Action.Cause == program.Pulsed {
		return s.Action.Name
	}
	return cmp.Or(strings.Join(summand.Names(), " "), "bonus")
}

func (s Scope) addExtraDice(p *Portion, parts []program.Part) {
	if len(p.Dice) == 0 || parts == nil {
		return
	}
	first, extra := &p.Dice[0], s.Sum(parts...).Flat
	switch n, constant := extra.Constant(); {
	case constant && n == 0:
	case constant && first.classified().Simple && -first.Term.Count <= n && n <= first.Term.Count:
		first.Term.Count += n
	default:
		first.Extra = &extra
	}
}

// likelySpan covers a crit with a little to spare. It is a round number so that similar amounts share a table.
func (s Scope) likelySpan(p *Portion, flat *expr.Expr) int32 {
	most := int(min(max(s.c.atStart(flat, s.Actor(), s.Target()), 0), expr.Limit)) + 8
	for _, d := range p.Dice {
		if d.Term.Sides > 0 {
			_, hi := d.Term.Bounds()
			most += min(max(hi, 0), 2*d.Term.Count*d.Term.Sides)
		}
	}
	return int32(min(2*most, expr.Limit)/32+1) * 32
}
