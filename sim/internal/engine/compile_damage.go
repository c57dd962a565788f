package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

const (
	defaultKind = "physical"
	wearSpan    = 101 // an item's condition runs from 0 to 100
)

// compileAmount compiles dice and a flat part. Only a roll table's bonus can be a
// fraction, and rounding says what becomes of it.
func (c *compiler) compileAmount(s scope, source *model.Amount, rounding func(*expr.Expr) *expr.Expr) *amount {
	a := &amount{dice: source.Dice, place: source.Place}
	for _, term := range summands(source.Flat) {
		name := strings.Join(term.Names(), " ")
		if value := s.bind(term, source.Place); !value.Is(0) {
			a.parts = append(a.parts, part{cmp.Or(name, "bonus"), value})
		}
	}
	a.flat = c.tables.Sum(rounding(c.calc.Add(exprsOf(a.parts)...)))
	return a
}

func summands(n *formula.Node) []*formula.Node {
	switch {
	case n == nil:
		return nil
	case n.Op == formula.Add:
		return append(summands(n.Args[0]), n.Args[1])
	}
	return []*formula.Node{n}
}

// roundHalfUp is how a flat part rounds when the whole, with the dice, is positive.
func (c *compiler) roundHalfUp(e *expr.Expr) *expr.Expr {
	return c.calc.Floor(c.calc.Add(e, expr.Const(0.5)))
}

func (c *compiler) ceil(e *expr.Expr) *expr.Expr { return c.calc.Op(formula.Ceil, e) }

func (c *compiler) compileDamage(s scope, result *model.Effects, deed deed) *amount {
	source, kind, graded := result.Damage, result.DamageKind, false
	if source.Weapon {
		source = s.actor.sheet.Unarmed
		if w := deed.weapon; w != nil {
			source, kind, graded = cmp.Or(w.Damage, source), cmp.Or(kind, w.DamageKind), w.Damage != nil
		}
	}
	rounding := c.roundHalfUp
	if graded {
		rounding = c.ceil // grade takes the excess off again, before it scales the roll
	}
	var a *amount
	if source != nil {
		a = c.compileAmount(s, source, rounding)
	} else {
		a = c.storedDamage(s.actor)
	}
	a.kind = cmp.Or(kind, defaultKind)

	p := pipeline{c: c, attacker: s.actor, defender: s.target, source: deed.weapon, value: expr.Whole(valueSlot, c.likelySpan(a))}
	if graded {
		p.grade(c.calc.Add(exprsOf(a.parts)...))
	}
	if deed.isTool() {
		if power := deed.tool.Combo[deed.blow].PowerPermille; power != 1000 {
			p.step("power", c.calc.Round(c.calc.Div(c.calc.Mul(p.value, expr.Const(power)), expr.Const(1000))))
		}
	}
	p.runKind(a.kind)
	if a.steps = p.steps; len(a.steps) > 0 {
		place := fmt.Sprintf("%s, after the stages and vulnerabilities of %s", a.place, s.target.sheet.Name)
		stages := c.tables.Sum(expr.At(place, p.value))
		a.stages = &stages
	}
	return a
}

// storedDamage is the last resort of a weapon attack: the stored attribute in the
// weapon_damage role, or else 1.
func (c *compiler) storedDamage(d *draft) *amount {
	name := c.rules.Attributes.Roles.WeaponDamage
	damage := c.calc.Round(c.storedOf(d, name))
	if !d.sheet.Attributes[name].Numeric() {
		damage = c.calc.If(damage, damage, expr.One) // until an action gives it one
	}
	place := placeOf(d.body, cmp.Or(name, "unarmed damage"))
	return &amount{place: place, parts: []part{{cmp.Or(name, "bonus"), damage}}, flat: c.tables.Sum(expr.At(place, damage))}
}

// likelySpan covers a crit of a with a little to spare. It is a round number so
// that similar amounts share a table.
func (c *compiler) likelySpan(a *amount) int32 {
	most := max(int(c.atStart(c.calc.Add(exprsOf(a.parts)...))), 0) + 8
	for _, term := range a.dice {
		_, hi := term.Bounds()
		most += max(hi, 0)
	}
	return int32(min(2*most, expr.Limit)/32+1) * 32
}

// A pipeline builds the stages that damage passes between an attacker and a defender.
type pipeline struct {
	c                  *compiler
	attacker, defender *draft
	source             *model.Gear
	value              *expr.Expr // after the steps so far
	steps              []part
}

func (p *pipeline) step(name string, value *expr.Expr) {
	if value != p.value {
		p.value, p.steps = value, append(p.steps, part{name, value})
	}
}

// grade scales a weapon's own roll by its quality and condition.
func (p *pipeline) grade(flat *expr.Expr) {
	factor := func(percent *expr.Expr) *expr.Expr {
		percent = p.c.calc.Op(formula.Clamp, percent, expr.One, expr.Const(100))
		return p.c.calc.Add(expr.Const(0.75), p.c.calc.Div(percent, expr.Const(400)))
	}
	roll := p.c.calc.Sub(p.value, p.c.calc.Sub(p.c.ceil(flat), flat))
	scaled := p.c.calc.Mul(p.c.calc.Mul(roll, factor(expr.Const(p.source.Quality))), factor(p.c.conditionOf(p.attacker, p.source)))
	if scaled != p.value {
		p.step("weapon quality", p.c.calc.If(p.value, p.c.calc.Round(p.c.calc.Max(expr.One, scaled)), expr.Zero))
	}
}

func (c *compiler) conditionOf(d *draft, gear *model.Gear) *expr.Expr {
	if wear := d.wear[gear]; wear != zeroSlot {
		return expr.Whole(wear, wearSpan)
	}
	return expr.Const(gear.Condition)
}

// runKind adds the outgoing stage, the incoming stage and the defender's traits.
func (p *pipeline) runKind(kind string) {
	global := []model.OwnedDamageRules{{Rules: &p.c.rules.Combat.DamageRules}}
	reducer := p.defender
	if p.c.rules.Policy.ReductionsFromAttacker {
		reducer = p.attacker
	}
	p.stage(kind, slices.Concat(global, p.attacker.sheet.DamageRules), outgoing)
	p.stage(kind, slices.Concat(global, reducer.sheet.DamageRules), incoming)
	p.runTraits(kind)
}

// runTraits applies the defender's factors from the least up, so resistances come first
// and the order of traits decides nothing. Immunities come last.
func (p *pipeline) runTraits(kind string) {
	traits, calc := p.c.rules.Traits, p.c.calc
	ids := slices.DeleteFunc(slices.Clone(p.defender.sheet.Traits), func(id string) bool { return traits[id] == nil })
	slices.SortStableFunc(ids, func(x, y string) int {
		return cmp.Compare(traits[x].Vulnerabilities[kind], traits[y].Vulnerabilities[kind])
	})
	rounding := calc.Floor
	if p.c.rules.D20.Halves == model.HalvesUp {
		rounding = p.c.ceil
	}
	for _, id := range ids {
		if factor, ok := traits[id].Vulnerabilities[kind]; ok {
			p.step("trait "+id, rounding(calc.Mul(p.value, calc.Written(factor))))
		}
	}
	for _, id := range ids {
		if slices.Contains(traits[id].Immunities, kind) {
			p.step("immune as "+id, expr.Zero)
		}
	}
}

type direction bool

const (
	outgoing direction = true
	incoming direction = false
)

// stage chains the formulas of all levels or, if there are none, their tables.
func (p *pipeline) stage(kind string, levels []model.OwnedDamageRules, way direction) {
	input, value, chained := p.value, p.value, false
	for _, level := range levels {
		if f := stageFormula(level.Rules, kind, way); f != nil {
			running := value
			bound := p.c.calc.Bind(f, func(name string) *expr.Expr { return p.name(name, running) })
			value, chained = p.c.calc.Max(expr.Zero, expr.At("", bound)), true
		}
	}
	if chained {
		p.step(map[direction]string{outgoing: "outgoing_damage", incoming: "incoming_damage"}[way], expr.Try(p.c.calc.Round(value), input))
		return
	}
	for _, level := range levels {
		name, change := p.tableChange(level.Rules.Kinds[kind], way)
		if !change.Is(0) {
			p.step(strings.TrimSpace(level.Owner+" "+kind+" "+name), p.c.calc.Max(expr.Zero, p.c.calc.Add(p.value, change)))
		}
	}
	if p.value != input {
		p.value = p.c.calc.Round(p.value)
		p.steps[len(p.steps)-1].value = p.value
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
	c := p.c
	switch {
	case kind != nil && way == outgoing && kind.Damage != nil:
		t := kind.Damage
		return "bonus", p.c.calc.Add(c.scaling(p.attacker, t.Scaling), p.sourceAttribute(t.SourceBonusAttribute),
			c.effectiveOf(p.attacker, t.AttackerBonusAttribute))
	case kind != nil && way == incoming && kind.Reduction != nil:
		t := kind.Reduction
		return "reduction", p.c.calc.Op(formula.Negate, p.c.calc.Add(c.scaling(p.defender, t.Scaling), c.effectiveOf(p.defender, t.Attribute),
			c.gearSum(p.defender, "armor", t.EquippedArmorAttribute)))
	}
	return "", expr.Zero
}

func (c *compiler) scaling(d *draft, s model.Scaling) *expr.Expr {
	sum := c.calc.Written(s.Bonus)
	for _, name := range append([]string{s.BonusAttribute}, s.BonusAttributes...) {
		sum = c.calc.Add(sum, c.calc.Floor(c.calc.Div(c.effectiveOf(d, name), c.calc.Written(max(s.BonusEvery, 1)))))
	}
	return sum
}

func (p *pipeline) sourceAttribute(name string) *expr.Expr {
	if p.source == nil {
		return expr.Zero
	}
	return p.c.calc.Written(p.source.Attributes[name])
}

// gearSum adds an attribute over the weapons, the armour or all that is equipped.
// What has worn out adds nothing.
func (c *compiler) gearSum(d *draft, group, name string) *expr.Expr {
	sum := expr.Zero
	for _, gear := range d.sheet.Worn {
		if group == "equipped" || group == "weapon" && gear.IsWeapon || group == "armor" && gear.IsArmor {
			sum = c.calc.Add(sum, c.calc.If(c.conditionOf(d, gear), c.calc.Written(gear.Attributes[name]), expr.Zero))
		}
	}
	return sum
}

// name binds a name of a stage's formula.
func (p *pipeline) name(name string, value *expr.Expr) *expr.Expr {
	if name == "value" {
		return value
	}
	var side *draft
	if rest, ok := strings.CutPrefix(name, "attacker."); ok {
		side, name = p.attacker, rest
	} else if rest, ok := strings.CutPrefix(name, "defender."); ok {
		side, name = p.defender, rest
	}
	switch group, attribute, dotted := strings.Cut(name, "."); {
	case dotted && group == "source" && side != p.defender:
		return p.sourceAttribute(attribute)
	case dotted && group == "armor":
		return p.c.gearSum(cmp.Or(side, p.defender), group, attribute)
	case dotted && (group == "weapon" || group == "equipped"):
		return p.c.gearSum(cmp.Or(side, p.attacker), group, attribute)
	case side != nil:
		return p.c.own(side, name)
	}
	return expr.Zero
}
