package tactics

import (
	"math"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/model"
)

// poolPoint is what a point of pool is reckoned at, in health.
const poolPoint = 0.5

// A rating is what one use of an action is worth.
type rating struct {
	direct  float64 // damage and changes, less backlash
	healing float64
	lasting float64 // the conditions that it applies, if they run their course
	cast    float64 // the chance that the cast lands
	sticks  float64 // the chance that its first condition is applied
	failed  bool    // a formula failed, so nothing is known
}

// rate returns the mean rating of an action over its targets.
func (a *appraiser) rate(seat int, id string, targets []int, appraise func(use) opening) (mean rating) {
	n := float64(len(targets))
	for _, target := range targets {
		u := use{seat, id, target}
		r := a.rateOn(u, appraise(u))
		mean.direct += r.direct / n
		mean.healing += r.healing / n
		mean.lasting += r.lasting / n
		mean.cast += r.cast / n
		mean.sticks += r.sticks / n
		mean.failed = mean.failed || r.failed
	}
	return mean
}

func (a *appraiser) rateOn(u use, o opening) rating {
	reached := a.reached(u)
	r := rating{
		direct: float64(o.Damage*reached) - o.Backlash, healing: float64(o.Healing * reached),
		cast: o.Cast[d20.Landed] + o.Cast[d20.Crit], failed: o.failed,
	}
	action := a.rules.Actions[u.action]
	if action == nil { // auto_attack or a tool
		return r
	}
	// landing says who gets an effect, and how many get it whole and halved.
	landing := func(recipient model.Recipient) (bearer int, whole, halved float64) {
		if recipient == model.ToActor {
			return u.seat, r.cast, 0
		}
		return u.target, float64(o.Resist[d20.Full] * reached), float64(o.Resist[d20.Partial] * reached)
	}
	for _, m := range action.Result.Modify {
		if m.Add == nil {
			continue
		}
		bearer, whole, halved := landing(m.Recipient)
		worth := float64((whole + float64(halved/2)) * a.changeWorth(bearer, m.Field(), m.Add.Fixed))
		switch {
		case !a.allied(u.seat, bearer):
			r.direct -= worth
		case m.Field() == a.rules.Attributes.Roles.Health && worth > 0:
			r.healing += worth
		default:
			r.direct += worth
		}
	}
	for i, applied := range action.Result.ApplyCondition {
		bearer, whole, halved := landing(applied.Recipient)
		if lasts := a.lasts(applied.ID); a.inRounds() {
			whole += float64(halved*math.Ceil(lasts/2)) / math.Ceil(lasts)
		} else {
			whole += float64(halved / 2)
		}
		r.lasting += float64(whole * a.conditionWorth(bearing{u.seat, applied.ID, bearer}))
		if i == 0 {
			r.sticks = min(whole, 1)
		}
	}
	return r
}

// changeWorth is what adding to one of its stored values gains a bearer.
func (a *appraiser) changeWorth(bearer int, field string, add float32) float64 {
	if field != "" && field == a.rules.Attributes.Roles.Pool {
		return float64(max(float64(add), -a.probe.Pool(bearer)) * poolPoint)
	}
	return float64(add)
}

// lasts returns for how long a condition can matter.
func (a *appraiser) lasts(id string) float64 {
	if duration := a.rules.Conditions[id].Duration.Fixed; duration > 0 {
		return min(span(duration), fadesOut(a.length))
	}
	return fadesOut(a.length)
}

// A bearing is a condition that a seat puts on a bearer.
type bearing struct {
	seat      int
	condition string
	bearer    int
}

// conditionWorth is what one stack, over its whole duration, gains the seat's side.
func (a *appraiser) conditionWorth(b bearing) float64 {
	if known, ok := a.conditions[b]; ok {
		return known
	}
	opponent := a.foeOf(b.bearer)
	if !a.allied(b.seat, b.bearer) {
		opponent = b.seat
	}
	acting, struck, steady := a.gains(b, opponent)
	// In rounds it ends just before the applier's turn, so that side has one turn fewer of it.
	lasts := a.lasts(b.condition)
	shorter := lasts
	if a.inRounds() {
		shorter--
	}
	worth := float64(acting*shorter) + float64((struck+steady)*lasts)
	if opponent == b.seat {
		worth = -float64(struck*shorter) - float64((acting+steady)*lasts)
	}
	a.conditions[b] = worth
	return worth
}

// gains returns what a condition gains its bearer in a round or a second: as it
// attacks, as it is attacked, and whatever anybody does.
func (a *appraiser) gains(b bearing, opponent int) (acting, struck, steady float64) {
	rule, own, theirs := a.rules.Conditions[b.condition], a.offence(b.bearer), a.offence(opponent)
	attack, attacked := use{b.bearer, own.typical, opponent}, use{opponent, theirs.typical, b.bearer}
	theirs.rate = float64(theirs.rate*float64(len(a.side(opponent)))) / float64(len(a.side(b.bearer)))

	dealt, taken := a.opening(attack), a.opening(attacked)
	before, reaches := a.probe.SetStacks(b.bearer, b.condition, 0)
	if !reaches {
		return 0, 0, 0
	}
	defer a.probe.SetStacks(b.bearer, b.condition, before)
	if before > 0 {
		dealt, taken = a.appraise(attack), a.appraise(attacked)
	}
	a.probe.SetStacks(b.bearer, b.condition, 1)
	acting = float64((a.appraise(attack).Damage - dealt.Damage) * own.rate)
	struck = float64((taken.Damage - a.appraise(attacked).Damage) * theirs.rate)
	if rule.PreventsActions {
		acting = -own.pace
	}
	if p := rule.Periodic; p != nil {
		pulse := -a.probe.PulseDamage(b.seat, b.bearer, b.condition)
		for _, effect := range p.Effects {
			pulse += float64(effect.Healing.Fixed) + a.changeWorth(b.bearer, effect.Attribute+effect.Resource, effect.Add.Fixed)
		}
		steady = pulse / span(p.Interval)
	}
	for _, id := range rule.Triggers {
		t := a.rules.Triggers[id]
		switch worth := a.firingWorth(b, id, opponent); t.On {
		case model.OnHit:
			acting += float64(worth * a.firings(b, t, own.rate, hits(dealt)))
		case model.OnCrit:
			acting += float64(worth * a.firings(b, t, own.rate, dealt.Cast[d20.Crit]))
		case model.OnBeingHit:
			struck += float64(worth * a.firings(b, t, theirs.rate, hits(taken)))
		case model.OnResisting:
			struck += float64(worth * a.firings(b, t, theirs.rate, taken.Resist[d20.Resisted]))
		default: // say once
			steady += worth / a.lasts(b.condition)
		}
	}
	return acting, struck, steady
}

func hits(o opening) float64 { return o.Resist[d20.Full] + o.Resist[d20.Partial] }

// firings returns how often a trigger fires in a round or a second, when a share of attacks raise it.
func (a *appraiser) firings(b bearing, t *model.Trigger, attacks, share float64) float64 {
	rate := attacks * share * t.Chance.Fixed
	if t.Cooldown.Fixed > 0 {
		rate = min(rate, 1/span(t.Cooldown.Fixed))
	}
	if t.Charges.Fixed > 0 {
		rate = min(rate, float64(t.Charges.Fixed)/a.lasts(b.condition))
	}
	return rate
}

// firingWorth is what one firing of a condition's trigger gains the bearer. One that neither
// damages nor heals is taken on trust, as half a round or second of the applier's attacks.
func (a *appraiser) firingWorth(b bearing, id string, opponent int) float64 {
	t := a.rules.Triggers[id]
	if t.Result.Damage == nil && t.Result.Healing == nil {
		if a.allied(b.seat, b.bearer) {
			return a.offence(b.seat).pace / 2
		}
		return -a.offence(b.seat).pace / 2
	}
	if t.Target == model.Oneself || t.Target == model.Allies {
		return -a.probe.TriggerHarm(b.bearer, id, b.bearer)
	}
	return a.probe.TriggerHarm(b.bearer, id, opponent)
}
