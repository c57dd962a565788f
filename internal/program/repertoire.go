package program

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// This file says what a combatant could do, before it has a priority list.

// Playable reports whether an action has a target and an effect in a fight.
func Playable(action *model.Action) bool {
	r := &action.Result
	acts := r.Damage != nil || r.Healing != nil || len(r.Modify)+len(r.ApplyCondition)+len(r.RemoveCondition)+len(action.Steps) > 0
	// An action that does nothing on purpose is a way to wait.
	return among(action) != 0 && (acts || r.Script == "")
}

// KnownFrom returns the level from which a character knows an action, if it ever does.
func KnownFrom(who *model.Character, action *model.Action) (level int, known bool) {
	if who.KnowsAll {
		return 0, true
	}
	ability, hasAbility := who.Abilities[action.Requires.Ability]
	spell, hasSpell := who.Spells[action.Requires.Spell]
	return max(ability, spell), (hasAbility || action.Requires.Ability == "") && (hasSpell || action.Requires.Spell == "")
}

// Repertoire lists, by id, all that a combatant knows, may use and has not had banned.
// It has auto_attack only if it has no other attack.
func Repertoire(rules *model.Rules, c *model.Combatant) []model.Entry {
	entries, armed := []model.Entry{}, c.Tool != ""
	add := func(id string) {
		if !slices.Contains(c.Banned, id) && !c.Structure {
			entries = append(entries, model.Entry{Action: id})
		}
	}
	for id, action := range rules.Actions {
		if level, known := KnownFrom(&c.Character, action); known && level <= c.Level && Playable(action) {
			add(id)
			armed = armed || action.Result.Damage != nil || action.Steps != nil && among(action) == Foes
		}
	}
	slices.SortFunc(entries, func(x, y model.Entry) int { return cmp.Compare(x.Action, y.Action) })
	if c.Tool != "" {
		add(model.UseTool)
	}
	if !armed && (c.Weapon != nil || rules.AttackAction != "") {
		add(model.AutoAttack)
	}
	return entries
}

// AimsAtFoes reports whether an action can take a foe as its target.
func AimsAtFoes(action *model.Action) bool { return among(action)&Foes != 0 }

// SummonSeats returns how many seats a combatant needs for each creature that it can summon.
func SummonSeats(rules *model.Rules, sheet *model.Combatant) map[string]int {
	if sheet.Priority == nil || sheet.Play.LeavesItsList() {
		sheet = new(*sheet)
		sheet.Priority = slices.Concat(sheet.Priority, Repertoire(rules, sheet))
	}
	c, seats := Lower(rules, sheet, true), map[string]int{}
	seen := map[any]bool{}
	var visit func(a *Action)
	bear := func(b *Bearable) {
		if !seen[b.ID] {
			seen[b.ID] = true
			visit(c.Pulse(b))
			for _, t := range c.TriggersOf(b) {
				visit(&t.Action)
			}
		}
	}
	visit = func(a *Action) {
		if a == nil || seen[a] {
			return
		}
		seen[a] = true
		Walk(slices.Concat(a.Rolls, a.Steps), func(f Footprint) {
			if visit(f.Uses); f.Applies != nil {
				bear(f.Applies)
			} else if s := f.Summons; s != nil && s.Capped {
				seats[s.Creature] = max(seats[s.Creature], s.Seats)
			} else if s != nil {
				seats[s.Creature] += s.Seats
			}
		})
	}
	for _, e := range c.Entries {
		visit(e.Action)
	}
	for _, t := range c.Triggers {
		visit(&t.Action)
	}
	for _, id := range sheet.Conditions {
		bear(c.lowering.bearable(id))
	}
	return seats
}

// canSwing reports whether auto_attack has anything to deal.
func canSwing(rules *model.Rules) bool {
	named := rules.Actions[rules.AttackAction]
	return !rules.Policy.SwingsByIntent || named != nil && named.Result.Damage != nil
}
