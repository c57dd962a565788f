package tactics

import (
	"math"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// An appraiser values actions in points of health: dealt, given or spared.
type appraiser struct {
	rules      *model.Rules
	probe      *engine.Probe
	combatants []*model.Combatant // by seat, each with a list
	firstOfB   int

	attacks map[int]attack // each seat's best, once known
}

// An attack is an action and the damage expected of one use.
type attack struct {
	action string
	damage float64
}

func (a *appraiser) foeOf(seat int) int {
	if seat < a.firstOfB {
		return a.firstOfB
	}
	return 0
}

// side returns the first seat of a seat's side, and how many it has.
func (a *appraiser) side(seat int) (first, size int) {
	if seat < a.firstOfB {
		return 0, a.firstOfB
	}
	return a.firstOfB, len(a.combatants) - a.firstOfB
}

// expect returns the expected damage of an action on the first foe; 0 if it cannot aim there.
func (a *appraiser) expect(seat int, action string) float64 {
	worth, _ := a.probe.Appraise(seat, action, a.foeOf(seat))
	return worth.Damage
}

// staple returns the attack that a seat will mostly use: the best of those that it
// can repeat for some turns, or else the best of all.
func (a *appraiser) staple(seat int) attack {
	if known, ok := a.attacks[seat]; ok {
		return known
	}
	var best, repeatable attack
	for _, e := range a.combatants[seat].Priority {
		action := a.rules.Actions[e.Action]
		if action != nil && action.Result.Damage == nil {
			continue
		}
		this := attack{e.Action, a.expect(seat, e.Action)}
		if this.damage > best.damage {
			best = this
		}
		if this.damage > repeatable.damage && (action == nil || action.Cooldown <= model.Unit && 3*a.cost(action) <= a.probe.Pool(seat)) {
			repeatable = this
		}
	}
	if repeatable.action != "" {
		best = repeatable
	}
	if a.attacks == nil {
		a.attacks = map[int]attack{}
	}
	a.attacks[seat] = best
	return best
}

func (a *appraiser) cost(action *model.Action) float64 {
	return float64(action.Cost[a.rules.Attributes.Roles.Pool])
}

// turns guesses how many rounds or seconds the fight will last.
func (a *appraiser) turns() float64 {
	const fewest, most = 2, 30
	length := float64(most)
	for _, seat := range []int{0, a.firstOfB} {
		_, attackers := a.side(seat)
		first, defenders := a.side(a.foeOf(seat))
		health := 0
		for foe := first; foe < first+defenders; foe++ {
			left, _ := a.probe.Health(foe)
			health += left
		}
		if damage := a.staple(seat).damage; damage > 0 {
			length = min(length, float64(health)/float64(damage*float64(attackers)))
		}
	}
	return math.Ceil(max(length, fewest))
}

// lasts returns for how much of the fight a condition will tell.
func (a *appraiser) lasts(id string) float64 {
	left := max(a.turns()-1, 1)
	if duration := a.rules.Conditions[id].Duration; duration > 0 {
		return min(float64(duration)/model.Unit, left)
	}
	return left
}

// conditionWorth is what one more stack of a condition on bearer gains seat's side.
func (a *appraiser) conditionWorth(seat int, id string, bearer int) float64 {
	rule, opponent := a.rules.Conditions[id], a.foeOf(bearer)
	dealt, taken := a.staple(bearer), a.staple(opponent)
	before, ok := a.probe.SetStacks(bearer, id, 0)
	if !ok {
		return 0
	}
	margin := func() float64 { // the bearer's lead in damage a turn
		worth, _ := a.probe.Appraise(opponent, taken.action, bearer)
		return a.expect(bearer, dealt.action) - worth.Damage
	}
	var gain float64 // to the bearer, each turn
	if len(rule.Modifiers) > 0 || len(a.rules.D20.Situations) > 0 {
		gain = -margin()
		a.probe.SetStacks(bearer, id, 1)
		gain += margin()
	}
	a.probe.SetStacks(bearer, id, 1)
	if rule.PreventsActions {
		gain -= dealt.damage
	}
	if p := rule.Periodic; p != nil {
		pulse := -float64(a.probe.PulseDamage(seat, bearer, id))
		for _, effect := range p.Effects {
			pulse += float64(effect.Healing) + a.changeWorth(bearer, effect.Attribute+effect.Resource, effect.Add)
		}
		gain += float64(pulse*model.Unit) / float64(p.Interval)
	}
	a.probe.SetStacks(bearer, id, before)

	friendly := a.foeOf(bearer) == a.foeOf(seat)
	if !friendly {
		gain = -gain
	}
	if len(rule.Triggers) > 0 { // what they do cannot be foreseen, so it is taken on trust
		gain += a.staple(seat).damage / 2
	}
	turns := a.lasts(id)
	if friendly && rule.Periodic == nil && a.rules.Combat.Clock == model.Rounds {
		turns = max(turns-0.5, 0) // its first round has only the foes' half left
	}
	return float64(gain * turns)
}

// changeWorth is what adding to one of its stored values gains a bearer. A point
// of pool is reckoned at half a point of health.
func (a *appraiser) changeWorth(bearer int, field string, add float32) float64 {
	switch roles := a.rules.Attributes.Roles; field {
	case "":
		return 0
	case roles.Health:
		return float64(add)
	case roles.Pool:
		return max(float64(add), -a.probe.Pool(bearer)) / 2
	}
	return float64(add)
}

// A rating is what one use of an action is worth.
type rating struct {
	direct  float64 // damage and changes, less backlash
	healing float64
	lasting float64 // the conditions that it applies
}

func (a *appraiser) rate(seat int, id string) rating {
	action := a.rules.Actions[id]
	if action == nil { // auto_attack or a tool
		return rating{direct: max(a.expect(seat, id), 0.01)}
	}
	target := a.targetOf(seat, id)
	worth, err := a.probe.Appraise(seat, id, target)
	if err != nil {
		return rating{}
	}
	_, size := a.side(target)
	reached := float64(min(max(action.Targets, 1), size))
	onTarget := float64((worth.Resist[d20.Full] + float64(worth.Resist[d20.Partial]/2)) * reached)
	landing := func(r model.Recipient) (bearer int, times float64) {
		if r == model.ToActor {
			return seat, worth.Cast[d20.Landed] + worth.Cast[d20.Crit]
		}
		return target, onTarget
	}
	r := rating{direct: float64(worth.Damage*reached) - worth.Backlash, healing: float64(worth.Healing * reached)}
	for _, m := range action.Result.Modify {
		if bearer, times := landing(m.Recipient); m.Add != nil {
			if a.foeOf(bearer) != a.foeOf(seat) {
				times = -times
			}
			r.direct += float64(times * a.changeWorth(bearer, m.Field(), *m.Add))
		}
	}
	for _, applied := range action.Result.ApplyCondition {
		bearer, times := landing(applied.Recipient)
		r.lasting += float64(times * a.conditionWorth(seat, applied.ID, bearer))
	}
	return r
}

// targetOf picks a typical target: a foe if the action can have one, else itself, else an ally.
func (a *appraiser) targetOf(seat int, id string) int {
	first, size := a.side(seat)
	for _, target := range []int{a.foeOf(seat), seat} {
		if a.probe.Aims(seat, id, target) {
			return target
		}
	}
	return first + (seat-first+1)%size
}
