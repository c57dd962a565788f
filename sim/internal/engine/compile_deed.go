package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// A deed is a priority entry with its action spelt out. One entry can make several:
// a blow of a combo each, or one for a weapon and one for when that has worn out.
type deed struct {
	deedKey
	entry     model.Entry
	action    *model.Action
	weapon    *model.Gear  // the source of the damage, if any
	reach     model.Length // 0 reaches anyone
	tool      *model.Tool
	fromLevel int    // the level that unlocks it, if that is yet to come
	unusable  string // why it can never be used
}

// A deedKey is the same for deeds that differ only in their when and overdraw.
type deedKey struct {
	id     string
	blow   int  // of a tool's combo
	broken bool // this is the deed for after the weapon has worn out
}

// meleeReach is that of auto_attack when the weapon has no range of its own.
const meleeReach = 1 * model.Unit

func (c *compiler) deedsOf(d *draft) []deed {
	deeds := make([]deed, 0, len(d.sheet.Priority))
	for _, e := range d.sheet.Priority {
		base := deed{deedKey: deedKey{id: e.Action}, entry: e, action: c.rules.Actions[e.Action]}
		switch {
		case slices.Contains(d.sheet.Banned, e.Action):
			base.unusable = "it is banned"
		case d.sheet.Structure:
			base.unusable = "a structure never acts"
		case base.action != nil:
			base.fromLevel, base.unusable = c.usability(d, e.Action)
		case e.Action == model.UseTool:
			deeds = append(deeds, c.toolDeeds(d, base)...)
			continue
		}
		if base.unusable != "" {
			deeds = append(deeds, base)
			continue
		}
		deeds = append(deeds, c.armed(base, d.sheet.Weapon))
		if deeds[len(deeds)-1].weapon != nil && c.wearsOut(d, d.sheet.Weapon) {
			base.broken = true
			deeds = append(deeds, c.armed(base, nil))
		}
	}
	return deeds
}

// armed completes a deed for the weapon in hand, which may be nil.
func (c *compiler) armed(d deed, weapon *model.Gear) deed {
	if d.action == nil {
		d.action = c.autoAttack(weapon)
	}
	if d.action.WithWeapon || d.action.Result.Damage != nil && d.action.Result.Damage.Weapon {
		d.weapon = weapon
	}
	d.reach = d.action.Range.Distance
	if d.action.Range.Weapon && weapon != nil {
		d.reach = cmp.Or(weapon.Range, d.reach)
	}
	return d
}

// autoAttack borrows the effects and predicates of the action whose intent is to
// attack, and nothing that restricts or pays for it.
func (c *compiler) autoAttack(weapon *model.Gear) *model.Action {
	attack := &model.Action{
		Target: model.Hostile, Targets: 1, WithWeapon: true,
		Range:  model.Range{Weapon: true, Distance: meleeReach},
		Result: model.Effects{Damage: &model.Amount{Weapon: true}},
	}
	if named := c.rules.Actions[c.rules.AttackAction]; named != nil {
		attack.Cooldown, attack.D20, attack.Requires = named.Cooldown, named.D20, named.Requires
		if named.Result.Damage != nil {
			attack.Result = named.Result
		}
	}
	if weapon != nil {
		attack.Cooldown = cmp.Or(weapon.Cooldown, attack.Cooldown)
	}
	attack.Cooldown = cmp.Or(attack.Cooldown, c.rules.Combat.DefaultAttackCooldown, model.Unit)
	return attack
}

// usability returns the level from which d knows an action, or why it has no use of it.
func (c *compiler) usability(d *draft, id string) (fromLevel int, unusable string) {
	action := c.rules.Actions[id]
	if action.Result.Script != "" {
		c.notef("actions.%s runs the script hook %q, which cannot run here; only its other effects are played", id, action.Result.Script)
	}
	if !Playable(action) {
		return 0, "it has no target or effect that can be played in a fight"
	}
	level, known := KnownFrom(&d.sheet.Character, action)
	switch {
	case !known:
		return 0, "the combatant never learns it"
	case level <= d.sheet.Level:
		return 0, ""
	case c.canLevel(d):
		return level, ""
	}
	return 0, fmt.Sprintf("it is not unlocked until level %d", level)
}

// Playable reports whether an action has a target and an effect in a fight.
func Playable(action *model.Action) bool {
	r := &action.Result
	targets := []model.Target{model.Self, model.Hostile, model.HostileOrNeutral, model.Friendly, model.FriendlyOrSelf, model.AnyEntity}
	acts := r.Damage != nil || r.Healing != nil || len(r.Modify)+len(r.ApplyCondition)+len(r.RemoveCondition) > 0
	// An action that does nothing on purpose is a way to wait.
	return slices.Contains(targets, action.Target) && (acts || r.Script == "")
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

func (c *compiler) wearsOut(d *draft, gear *model.Gear) bool {
	return slices.ContainsFunc(d.sheet.Triggers, func(t model.OwnedTrigger) bool {
		return t.Gear == gear && c.rules.Triggers[t.ID].Wear > 0
	})
}

// consumed lists the items that one use takes, ammunition included.
func (d deed) consumed() []model.ItemCount {
	items := slices.Clone(d.action.Consumes)
	if d.weapon != nil && d.weapon.Ammunition.Item != "" {
		items = append(items, d.weapon.Ammunition)
	}
	var merged []model.ItemCount
	for _, item := range items {
		if i := slices.IndexFunc(merged, func(m model.ItemCount) bool { return m.Item == item.Item }); i >= 0 {
			merged[i].Quantity += item.Quantity
		} else {
			merged = append(merged, item)
		}
	}
	return merged
}
