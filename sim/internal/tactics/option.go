package tactics

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/engine"
)

// An option is an action that a role knows, and what it does in the opening scene.
type option struct {
	line    model.Entry
	entry   *engine.Entry
	target  *engine.Body // on whom it is judged
	spared  []string     // the traits of foes on whom it is wasted
	effect               // over a few kinds of foe, if it aims at them
	lasting float64      // the worth of what it leaves behind
	payoff  *option      // the attack that it sets up, and what that then does
	run     int          // the times that it is taken for one payoff

	// What its steps touch.
	applies, removes *mark
	lasts            bool // it changes more than health
	refills          bool
	strikes          bool
}

// A mark is a condition, on the actor or on the target.
type mark struct {
	id      string
	onActor bool
}

func (m *mark) bearer(actor, target *engine.Body) *engine.Body {
	if m.onActor {
		return actor
	}
	return target
}

func (o *option) hostile(r *rehearsal) bool { return o.target.Side != r.body.Side }

// stacks returns how many there are of what an option applies. All else that it leaves behind always holds.
func (o *option) stacks(r *rehearsal, target *engine.Body) int {
	if o.applies == nil {
		return math.MaxInt
	}
	bearer := o.applies.bearer(r.body, target)
	if c := bearer.Kind.Condition(o.applies.id); c != nil {
		return int(*bearer.At(c.Stacks))
	}
	return 0
}

// scene is the one after an option has taken hold so many times.
func (o *option) scene(target *engine.Body, times int) scene {
	return scene{allies: hurt, target: target, dry: o.refills && o.applies == nil, after: o, times: times}
}

// read notes what an action touches, with the actions that it uses.
func (o *option) read(rules *model.Rules, a *program.Action, seen map[*program.Action]bool) {
	seen[a] = true
	program.Walk(slices.Concat(a.Rolls, a.Steps), func(f program.Footprint) {
		onActor := f.To == model.ToActor
		if f.Applies != nil && rules.Conditions[f.Applies.ID] != nil && (o.applies == nil || o.applies.onActor && !onActor) {
			o.applies = &mark{f.Applies.ID, onActor}
		}
		if f.Removes != "" && o.removes == nil {
			o.removes = &mark{f.Removes, onActor}
		}
		for _, c := range f.Changes {
			o.lasts = o.lasts || c.State != rules.Attributes.Roles.Health
			o.refills = o.refills || c.State == rules.Attributes.Roles.Pool
		}
		o.lasts = o.lasts || f.Applies != nil || f.Removes != "" || f.Summons != nil
		o.strikes = o.strikes || slices.Contains(f.Counts, "damage")
		if f.Uses != nil && !seen[f.Uses] {
			o.read(rules, f.Uses, seen)
		}
	})
}

// options measures all that the role knows and has a target for.
func (r *rehearsal) options(menu []model.Entry) (options []*option) {
	for _, line := range menu {
		entries := r.Entries(r.body, line)
		if len(entries) == 0 || line.Overdraw {
			continue
		}
		o := &option{line: line, entry: entries[0], strikes: entries[0].Wielded}
		o.read(r.Plan.Rules, o.entry.Action, map[*program.Action]bool{})
		if targets := r.targets(o.entry); targets != nil {
			r.judge(o, targets)
			options = append(options, o)
		}
	}
	return options
}

// targets returns one each of a few kinds of foe if an entry can aim at foes, or else the actor, or else a friend.
func (r *rehearsal) targets(e *engine.Entry) (targets []*engine.Body) {
	const enough = 3
	for _, foe := range r.Sides[1-r.body.Side] {
		like := func(t *engine.Body) bool { return t.Kind == foe.Kind }
		if len(targets) < enough && foe.Summoner < 0 && e.Aims(r.body, foe) && !slices.ContainsFunc(targets, like) {
			targets = append(targets, foe)
		}
	}
	for _, ally := range append([]*engine.Body{r.body}, r.Sides[r.body.Side]...) {
		if targets == nil && e.Aims(r.body, ally) {
			targets = append(targets, ally)
		}
	}
	return targets
}

// judge takes the mean over the targets, but for those whom a trait sets apart and on whom the option is wasted.
func (r *rehearsal) judge(o *option, targets []*engine.Body) {
	effects := make([]effect, len(targets))
	var affected []string // traits
	wasted := func(e effect) bool { return e.harm == 0 && (o.applies == nil || e.sticks == 0) }
	for i, target := range targets {
		s := scene{allies: hurt, target: target}
		if target.Side == r.body.Side {
			s.allies = low
		}
		if effects[i] = r.try(o, s); !wasted(effects[i]) {
			affected = append(affected, target.Sheet.Traits...)
		}
	}
	first := max(slices.IndexFunc(effects, func(e effect) bool { return !wasted(e) }), 0)
	o.target, o.effect = targets[first], effects[first]
	worth, n := 0.0, 0.0
	for i, e := range effects {
		traits := targets[i].Sheet.Traits
		if at := slices.IndexFunc(traits, func(t string) bool { return !slices.Contains(affected, t) }); at >= 0 && wasted(e) && !wasted(o.effect) {
			o.spared = append(o.spared, traits[at])
		} else {
			worth, n = worth+e.worth, n+1
		}
	}
	o.worth = worth / n
}
