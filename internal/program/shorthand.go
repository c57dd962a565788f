package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
)

// A share is how much of an effect gets through a resist.
type share uint8

const (
	nothing share = iota
	half
	whole
)

var (
	effectShares = [...]share{d20.Resisted: nothing, d20.Partial: half, d20.Full: whole}
	damageShares = map[model.OnResist][3]share{
		model.Half:     {d20.Resisted: half, d20.Partial: half, d20.Full: whole},
		model.CleanHit: {d20.Resisted: whole, d20.Partial: whole, d20.Full: whole},
	}
	allTargets = Aim{Among: Everyone, Fallen: Everyone, Role: model.Targets}
)

// A shorthand is a result table, with the d20 table that it comes under and the steps that follow it.
type shorthand struct {
	*lowering
	action *Action
	check  *model.Check // never nil
	result *model.Effects
	after  []Step

	damage, healing *Amount
	// merges is set if the actor may be a target too. It then gets the effects for both
	// recipients in one go, once the other targets have had theirs.
	merges bool
}

const ownShare = "share as its own target"

// lowerBody gives a the steps of its d20 table, its result and its written steps.
func (l *lowering) lowerBody(a *Action, check *model.Check, result *model.Effects, written []model.Step) {
	s := shorthand{lowering: l, action: a, check: cmp.Or(check, &model.Check{}), result: result}
	if steps := l.steps(written); steps != nil && check == nil && result.Damage == nil && result.Healing == nil {
		a.Steps = []Step{&Each{allTargets, steps}}
	} else {
		s.after = steps
	}
	if result.Damage != nil {
		s.damage = l.damage(result.Damage, result.DamageKind)
	}
	if result.Healing != nil && l.healingWorks() {
		s.healing = amountOf(result.Healing)
	}
	if check != nil && s.damage != nil {
		s.addDice()
	}
	own := s.effects(model.ToActor, nothing, whole)
	if s.merges = own != nil && a.Aim.Among&Self != 0 && s.effects(model.ToTarget, whole, nothing) != nil; s.merges {
		a.Rolls = append(a.Rolls, &Let{Values: []Part{{Name: ownShare, Value: unplaced(number(int(nothing)))}}})
		for _, through := range []share{half, whole} {
			own = []Step{&If{unplaced(equal(name(Local+ownShare), number(int(through)))), s.effects(model.ToActor, through, whole), own}}
		}
	}
	landed := own
	if each := s.onTarget(); each != nil {
		landed = append([]Step{&Each{allTargets, each}}, own...)
	}
	if s.check.CastDC.Root == nil {
		a.Rolls = append(a.Rolls, landed...)
		return
	}
	cast := l.cast(check, landed)
	cast.Shared = !a.Aim.Single() && slices.ContainsFunc(cast.Against, Part.readsTarget)
	a.Rolls = append(a.Rolls, cast)
}

func (p Part) readsTarget() bool { return ReadsTarget(p.When.Root) || ReadsTarget(p.Value.Root) }

// addDice gives the damage the dice of situations, which read the first target.
func (s *shorthand) addDice() {
	s.damage.Extra = s.situations(func(s *model.Situation) Formula { return s.DamageDice })
	for i, p := range s.damage.Extra {
		if !s.action.Aim.Single() && p.readsTarget() {
			p.Name = "dice of " + p.Name
			s.action.Rolls = append(s.action.Rolls, &Let{Values: []Part{p}})
			s.damage.Extra[i] = Part{Name: p.Name, Value: unplaced(name(Local + p.Name))}
		}
	}
}

func (s *shorthand) onTarget() []Step {
	if s.check.Save == "" {
		return s.through(d20.Full)
	}
	return []Step{s.resist(s.check, s.through)}
}

// through returns what happens to a target after one outcome of its resist.
func (s *shorthand) through(outcome d20.ResistOutcome) (steps []Step) {
	effects := effectShares[outcome]
	damage := effects
	if shares, ok := damageShares[s.check.OnResist]; ok {
		damage = shares[outcome]
	}
	if s.damage != nil && damage != nothing {
		steps = append(steps, &Damage{To: model.ToTarget, Amount: s.damage, Half: damage == half})
	}
	if effects == nothing {
		return append(steps, &Raise{model.ToTarget, model.OnResisting})
	}
	if s.healing != nil {
		steps = append(steps, &Heal{To: model.ToTarget, Amount: s.healing, Half: effects == half, Revives: s.revives})
	}
	if others := s.effects(model.ToTarget, effects, nothing); s.merges {
		steps = append(steps, &If{unplaced(name(IsActor)), []Step{&Let{Values: []Part{{Name: ownShare, Value: unplaced(number(int(effects)))}}}}, others})
	} else {
		steps = append(steps, others...)
	}
	if s.after != nil {
		return append(steps, &Later{s.after})
	}
	return steps
}

// effects returns the modify, remove and apply steps for one who gets a share of those
// written for the target, and a share of those written for the actor.
func (s *shorthand) effects(to model.Recipient, asTarget, asActor share) (steps []Step) {
	shareOf := func(written model.Recipient) share {
		if written == model.ToActor {
			return asActor
		}
		return asTarget
	}
	var changes []Change
	for _, m := range s.result.Modify {
		if through := shareOf(m.Recipient); through != nothing {
			change := s.change(m)
			change.Half = through == half
			changes = append(changes, change)
		}
	}
	if changes != nil {
		steps = append(steps, &Modify{To: to, Changes: changes})
	}
	for _, e := range s.result.RemoveCondition {
		if shareOf(e.Recipient) != nothing {
			steps = append(steps, &Remove{To: to, Condition: e.ID})
		}
	}
	for _, e := range s.result.ApplyCondition {
		if through := shareOf(e.Recipient); through != nothing {
			apply := s.application(s.bearable(e.ID), to, &model.Step{})
			if through == half {
				apply.Lasts = apply.Lasts.halved()
			}
			steps = append(steps, apply)
		}
	}
	if steps == nil {
		return nil
	}
	return append(steps, &Settle{to})
}

func (t Time) halved() Time {
	if t.Varies.Root != nil {
		return Time{Varies: within(formula.Ceil, within(formula.Divide, t.Varies, number(2)))}
	}
	return Time{Fixed: (t.Fixed + 1) / 2}
}

// Single reports whether the aim takes one target at most.
func (a *Aim) Single() bool {
	one := a.Count.Root != nil && a.Count.Root.Op == formula.Number && a.Count.Root.Value == 1
	return a.Area == nil && (one || a.Among == Self || a.Role != "" && a.Role != model.Targets)
}

// ReadsTarget reports whether a formula, which may be nil, depends on who the target is.
func ReadsTarget(n *formula.Node) bool {
	return n != nil && (n.Name == "distance" || n.Name == IsActor || strings.HasPrefix(n.Name, Target) || slices.ContainsFunc(n.Args, ReadsTarget))
}
