package character

import (
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// arm works out what the game, the race and the class add to a fight.
func (b *builder) arm() {
	global := b.rules.Progression
	levels := []model.OwnProgression{{XP: global.XP, Damage: global.Damage}}
	add := func(noun, id string, h *model.Heritage) {
		levels = append(levels, h.Progression)
		if own := &h.Combat; len(own.Kinds) > 0 || own.Outgoing.Root != nil || own.Incoming.Root != nil {
			b.DamageRules = append(b.DamageRules, model.OwnedDamageRules{Owner: noun + " " + id, Rules: own})
		}
	}
	if b.race != nil {
		add("race", b.Race, &b.race.Heritage)
	}
	for _, c := range b.classes {
		add("class", c.id, &c.Heritage)
	}
	if b.Unarmed = b.rules.Combat.UnarmedDamage; b.Unarmed == nil {
		b.Unarmed = b.grownDamage(levels)
	}
	b.KillXP = b.killXP(levels)
}

// grownDamage is max(0, Σbase + (level - 1) × (Σper_level + Σgain)), or nil if no
// progression has a damage table.
func (b *builder) grownDamage(levels []model.OwnProgression) *model.Amount {
	var base, perLevel float32
	var gains []*formula.Node
	found := false
	for _, p := range levels {
		if p.Damage == nil {
			continue
		}
		found, base, perLevel = true, b.add(base, p.Damage.Base), b.add(perLevel, p.Damage.PerLevel)
		if p.Damage.Gain.Root != nil {
			gains = append(gains, p.Damage.Gain.Root)
		}
	}
	if !found {
		return nil
	}
	afterFirst := formula.Call(formula.Subtract, formula.Var("level"), formula.Const(1))
	growth := formula.Call(formula.Multiply, afterFirst, sum(formula.Const(b.widen(perLevel)), gains...))
	total := formula.Call(formula.Max, formula.Const(0), sum(formula.Const(b.widen(base)), growth))
	return &model.Amount{Text: "progression.damage", Flat: formula.Call(formula.Round, total), Place: "progression.damage"}
}

// killXP sums the kill tables. Only without any does it use the last formula.
func (b *builder) killXP(levels []model.OwnProgression) model.Formula {
	var written model.Formula
	var total model.KillXP
	found := false
	for _, p := range levels {
		switch kill := p.XP.Kill; {
		case kill == nil:
		case kill.Formula.Root != nil:
			written = kill.Formula
		default:
			found = true
			total.Base = b.add(total.Base, kill.Base)
			total.PerAttackerLevel = b.add(total.PerAttackerLevel, kill.PerAttackerLevel)
			total.PerDefenderLevel = b.add(total.PerDefenderLevel, kill.PerDefenderLevel)
		}
	}
	if found {
		written = model.Formula{Text: "progression.xp.kill", Place: "progression.xp.kill", Root: sum(formula.Const(b.widen(total.Base)),
			formula.Call(formula.Multiply, formula.Const(b.widen(total.PerAttackerLevel)), formula.Var("level")),
			formula.Call(formula.Multiply, formula.Const(b.widen(total.PerDefenderLevel)), formula.Var("target.level")))}
	}
	if written.Root != nil {
		written.Root = formula.Call(formula.Round, written.Root)
	}
	return written
}

func sum(first *formula.Node, rest ...*formula.Node) *formula.Node {
	for _, term := range rest {
		first = formula.Call(formula.Add, first, term)
	}
	return first
}
