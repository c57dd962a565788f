package simtest

import "fmt"

var (
	stats  = []string{"STR", "DEX", "WIT", "ARMOR"}
	kinds  = []string{"physical", "fire", "frost"}
	traits = []string{"undead", "swift"}
	goods  = []string{"arrow", "herb"}
	moods  = []string{"calm", "wild", "grim"}
	gear   = []string{"sword", "bow", "dagger", "stick", "mail", "helm"}
)

// variable returns a name that an action's or a trigger's formulas may read.
func (g *generator) variable() string {
	whose := pick(g, "", "target.")
	switch g.IntN(8) {
	case 0, 1:
		return whose + pick(g, stats...)
	case 2:
		return whose + pick(g, "HP", "MP", "MAX_HP", "MAX_MP", "level", "XP", "AWAKE")
	case 3:
		return whose + "condition." + pick(g, g.conditions...)
	case 4:
		return whose + pick(g, "trait."+pick(g, traits...), "item."+pick(g, goods...), g.curveName())
	case 5:
		if g.inTrigger {
			return "amount"
		}
		return pick(g, "uses", "uses", "cost", "overdraw")
	case 6:
		return pick(g, "allies", "enemies", "scene.night")
	}
	return pick(g, "time", "distance", whose+"HP")
}

// curveName returns what reads a curve, or the level in schema 1, which has none.
func (g *generator) curveName() string {
	if g.eldiron {
		return "level"
	}
	return "curve.vigour"
}

// number returns a formula whose value is small, and which cannot fail.
func (g *generator) number() string {
	x := g.variable()
	switch g.IntN(7) {
	case 0:
		return fmt.Sprintf("min(%s, %d)", x, g.between(1, 3))
	case 1:
		return fmt.Sprintf("max(1 - %s, -3)", x)
	case 2:
		return fmt.Sprintf("clamp(%s - %s, -2, 2)", x, g.variable())
	case 3:
		return fmt.Sprintf("min(%s(%s / 3), 3)", pick(g, "floor", "ceil", "round", "abs"), x)
	case 4:
		return fmt.Sprintf("min(%s * 0.7, 2.5)", x)
	}
	return fmt.Sprint(g.between(-2, 3))
}

// test returns a formula that is true or false.
func (g *generator) test() string {
	switch g.IntN(7) {
	case 0:
		return g.test() + pick(g, " && ", " || ") + g.test()
	case 1:
		return "!(" + g.test() + ")"
	case 2:
		whose := pick(g, "", "target.")
		return fmt.Sprintf("%sHP * 2 %s %[1]sMAX_HP", whose, pick(g, "<", ">="))
	}
	return fmt.Sprint(g.variable(), pick(g, " < ", " <= ", " > ", " >= ", " == ", " != "), g.between(0, 4))
}

func (g *generator) dice() string { return fmt.Sprintf("%dd%d", g.upTo(1, 3), 2*g.upTo(2, 4)) }

// rollTable returns an amount as Eldiron writes it.
func (g *generator) rollTable() table {
	t := table{"roll": g.dice()}
	g.maybe(2, t, "bonus", pick[any](g, -3, -1, 0, 1, 2, 1.5))
	if g.oneIn(2) {
		t["bonus_attribute"], t["bonus_every"] = pick(g, stats...), g.between(1, 3)
		g.maybe(4, t, "bonus_attributes", g.some(2, stats))
	}
	return t
}

func (g *generator) amount() any {
	switch g.IntN(9) {
	case 0:
		return g.between(0, 4)
	case 1:
		return g.rollTable()
	case 2, 3:
		return g.dice() + "+" + pick(g, stats...)
	case 4:
		return g.dice() + pick(g, "-1", "+2", "+1d2", "-1d2", "+(WIT/2)")
	case 5:
		return pick(g, "2d3kh1", "3d2kl2", "1d4-2")
	case 6:
		return pick(g, "2", g.dice()) + " + " + g.number()
	}
	return g.dice()
}
