package engine

import (
	"cmp"
	"math"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// checkParts names the pieces of an aim's numbers.
type checkParts struct {
	cast, resist rollParts
	extraDice    []part
	save         string
	lanes        [checkLanes][]*expr.Expr
}

type rollParts struct{ bonus, dc, advantage []part }

// compileAim returns nil if the deed cannot strike the scope's target.
func (c *compiler) compileAim(s scope, m *move, deed deed) *aim {
	result := &deed.action.Result
	a := &aim{move: m, target: s.target.body, damageShare: effectShare}
	switch {
	case deed.isTool() && s.target.sheet.Structure:
		a.damage = c.siegeDamage(s.actor)
		return a
	case deed.isTool() && result.Damage == nil:
		return nil
	case deed.action.D20 != nil:
		c.compileCheck(s, a, deed.action.D20)
	}
	c.compileResult(s, a, result, deed)
	return a
}

func (c *compiler) compileResult(s scope, a *aim, result *model.Effects, deed deed) {
	if result.Damage != nil {
		a.damage = c.compileDamage(s, result, deed)
	}
	if result.Healing != nil {
		a.healing = c.compileAmount(s, result.Healing, c.roundHalfUp)
	}
	a.effects = c.compileEffects(s.target, result, model.ToTarget)
	if s.target == s.actor && a.move.own != nil && a.effects != nil {
		a.effects, a.merged = nil, new([3]*effects)
		for outcome, through := range effectShare {
			a.merged[outcome] = c.mergeEffects(s.actor, result, through)
		}
	}
}

var damageShares = map[model.OnResist][3]share{
	model.Negate:   {d20.Resisted: nothing, d20.Partial: half, d20.Full: whole},
	model.Half:     {d20.Resisted: half, d20.Partial: half, d20.Full: whole},
	model.CleanHit: {d20.Resisted: whole, d20.Partial: whole, d20.Full: whole},
}

func (c *compiler) compileCheck(s scope, a *aim, check *model.Check) {
	rules := &c.rules.D20
	p := &checkParts{save: check.Save}
	stat := cmp.Or(check.Stat, s.actor.sheet.KeyStat)
	c.include(&p.cast.bonus, "level", c.byLevel(rules.LevelMod, s.actor))
	c.include(&p.cast.bonus, stat, c.placedOf(s.actor, stat))
	c.include(&p.cast.dc, "DC", s.formula(check.CastDC))
	resistMod := rules.ResistMod
	if len(resistMod) == 0 {
		resistMod = rules.LevelMod
	}
	c.include(&p.resist.bonus, "level", c.byLevel(resistMod, s.target))
	c.include(&p.resist.bonus, rules.Saves[check.Save], c.placedOf(s.target, rules.Saves[check.Save]))
	c.include(&p.resist.dc, "DC", s.formula(check.ResistDC))

	for _, dc := range []model.Formula{check.CastDC, check.ResistDC} {
		if n := dc.Root; n != nil && n.Op == formula.Number && n.Value != float64(int(n.Value)) {
			c.notef("%s: a DC rounds down, so %v plays as %v", dc.Place, n.Value, math.Floor(n.Value))
		}
	}

	a.resists = check.Save != ""
	for _, id := range c.situations {
		c.situate(s, a, p, id)
	}
	if a.move.casts {
		p.lanes[castNeed], p.lanes[castAdvantage] = c.need(p.cast), exprsOf(p.cast.advantage)
	}
	if a.move.casts && a.move.targets > 1 {
		a.castDC = c.tables.Sum(exprsOf(p.cast.dc)...)
	}
	if a.resists {
		p.lanes[resistNeed], p.lanes[resistAdvantage] = c.need(p.resist), exprsOf(p.resist.advantage)
		a.damageShare = damageShares[cmp.Or(check.OnResist, model.Negate)]
	}
	a.needs, a.extraDice, a.check = c.packCheck(p.lanes), c.tables.Sum(exprsOf(p.extraDice)...), p
}

// situate adds one situation to the parts of a check. It binds only what the
// check can use, since a name such as uses costs a slot.
func (c *compiler) situate(s scope, a *aim, p *checkParts, id string) {
	situation := c.rules.D20.Situations[id]
	var holds *expr.Expr
	add := func(used bool, parts *[]part, f model.Formula) {
		if !used || f.Root == nil {
			return
		}
		if holds == nil {
			holds = s.lazyTest(situation.When)
		}
		if !holds.Is(0) {
			c.include(parts, id, c.calc.If(holds, s.formula(f), expr.Zero))
		}
	}
	add(a.move.casts, &p.cast.bonus, situation.Cast)
	add(a.move.casts, &p.cast.dc, situation.CastDC)
	add(a.move.casts, &p.cast.advantage, situation.CastAdvantage)
	add(a.resists, &p.resist.bonus, situation.Resist)
	add(a.resists, &p.resist.advantage, situation.ResistAdvantage)
	add(true, &p.extraDice, situation.DamageDice)
}

// lazyTest is test, but gives no slot to a uses that folds away.
func (s scope) lazyTest(f model.Formula) *expr.Expr {
	if f.Root == nil {
		return expr.One
	}
	readsUses := false
	trial := s.c.calc.Bind(f.Root, func(name string) *expr.Expr {
		if name == "uses" && !s.c.has(s.actor, name) {
			readsUses = true
			return expr.Whole(zeroSlot, 0)
		}
		return s.name(name)
	})
	if _, constant := trial.Constant(); constant || !readsUses {
		return expr.At(f.Place, trial)
	}
	return s.formula(f)
}

// include adds a part, rounded down, unless it is always 0.
func (c *compiler) include(parts *[]part, name string, value *expr.Expr) {
	if value = c.calc.Floor(value); !value.Is(0) {
		*parts = append(*parts, part{name, value})
	}
}

// need returns the parts of the natural roll that meets the DC.
func (c *compiler) need(p rollParts) []*expr.Expr {
	terms := exprsOf(p.dc)
	for _, bonus := range p.bonus {
		terms = append(terms, c.calc.Op(formula.Negate, bonus.value))
	}
	return terms
}

func (c *compiler) byLevel(table []int, d *draft) *expr.Expr {
	list := make([]float64, len(table))
	for i, v := range table {
		list[i] = float64(v)
	}
	return expr.Index(list, c.calc.Sub(c.levelOf(d), expr.One))
}
