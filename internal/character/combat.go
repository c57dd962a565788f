package character

import (
	"math"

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
	b.KillXP, b.Speed = b.killXP(levels), b.pace()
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
			gains = append(gains, b.gain(p.Damage.Gain.Root))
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

// gain returns a formula of progression.damage, reading what the rules have it read.
func (b *builder) gain(n *formula.Node) *formula.Node {
	if !b.rules.Policy.GainsAsStored || n.Name == "level" {
		return n
	}
	if n.Op == formula.Name {
		return formula.Var(model.Stored + n.Name)
	}
	stored := *n
	stored.Args = nil
	for _, arg := range n.Args {
		stored.Args = append(stored.Args, b.gain(arg))
	}
	return &stored
}

// pace returns how fast the character walks: an Eldiron script follows a foe at a share of the game's speed.
func (b *builder) pace() model.Length {
	const fastest = 1e9
	combat := &b.rules.Combat
	speed := combat.Speed
	if share := b.Attributes[FollowSpeed]; share.Numeric() && b.rules.Policy.SwingsByIntent {
		speed = model.Length(min(math.Ceil(float64(b.times(max(share.Number, 0), float32(speed)))-1e-3), fastest))
	}
	if combat.Looped() && combat.Loop.TopSpeed > 0 {
		return min(speed, combat.Loop.TopSpeed)
	}
	return speed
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
