package compile

import (
	"maps"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
)

// A write records how a state may change.
type write struct {
	sets     []model.Value // that it may be set to
	changed  bool          // by a step, and not only paid from
	fraction bool          // something that is not whole may be added
}

// A visit is an action that has been surveyed: for a pulse, on one bearer.
type visit struct {
	action *program.Action
	bearer *Kind
}

func (k *Kind) mark(state string) *write {
	if k.written[state] == nil {
		k.written[state] = &write{}
	}
	return k.written[state]
}

// survey finds all that can happen to each kind: the conditions that can reach it
// and the states that can be written. It errs on the side of too much.
func (c *Compiler) survey() {
	roles := c.Rules.Attributes.Roles
	for _, k := range c.Kinds {
		for state, changes := range map[string]bool{roles.Pool: roles.Pool != "", roles.Experience: c.KeepsExperience(k), roles.Level: k.CanLevel} {
			if changes {
				k.mark(state)
			}
		}
		k.mark(roles.Health)
		for resource := range c.Rules.Regen {
			k.mark(resource)
		}
	}
	for known := -1; known != c.found(); {
		known = c.found()
		c.surveyKinds()
	}
	if c.Setup.Crawl != nil {
		c.surveyLoot()
	}
}

// found grows with what a survey finds out that bears on the kinds it has passed: that actions are diverted, and
// the charges of conditions' triggers, with what gives them back.
func (c *Compiler) found() (n int) {
	for _, k := range c.Kinds {
		n += len(k.Program.Triggers) + len(k.Program.Rations)
	}
	if c.diverts {
		n++
	}
	return n
}

func (c *Compiler) surveyKinds() {
	c.surveyed = map[visit]bool{}
	for _, k := range c.Kinds {
		if k.InParty && k.Sheet.Summoner == 0 {
			for _, id := range slices.Sorted(maps.Keys(c.Rules.Rests)) { // taken or not, so that what they spend is counted in every cell
				k.Program.Rest(id)
			}
		}
	}
	for source, bearer := range c.Openings {
		for _, id := range bearer.Sheet.Conditions {
			c.surveyCondition(source, bearer.Kind, bearer.Kind.Program.Opening(id).Condition)
		}
	}
	for _, k := range c.Kinds {
		for _, e := range k.Program.Entries {
			c.surveyAction(k, e.Action)
		}
		if tool := k.Program.Tool; tool != nil {
			for _, blow := range tool.Blows {
				c.surveyAction(k, blow)
			}
		}
		for _, t := range slices.Concat(k.Program.Triggers, k.Triggers) {
			c.surveyAction(k, &t.Action)
		}
	}
}

// Openings yields each seat of each fight, by the kind that is the source of its starting conditions.
func (c *Compiler) Openings(yield func(source *Kind, bearer Seat) bool) {
	for i, fight := range c.fights {
		for seat, k := range c.seats[i] {
			source := k
			if summoner := summonerOf(fight, seat); summoner >= 0 {
				source = c.seats[i][summoner]
			}
			if !yield(source, Seat{Kind: k, Sheet: sheetAt(fight, seat)}) {
				return
			}
		}
	}
}

// Targets lists the kinds that an aim of k's may find. Those of the action under way are given.
func (c *Compiler) Targets(k *Kind, aim *program.Aim, ofAction []*Kind) []*Kind {
	if aim.Role == model.Targets {
		return ofAction
	}
	return k.Among(aim.Among | aim.Hits)
}

// TargetsOf lists the kinds that an action of k's may end up on.
func (c *Compiler) TargetsOf(k *Kind, a *program.Action) []*Kind {
	if c.diverts && a.Cause <= program.Struck {
		return k.Met
	}
	return c.Targets(k, &a.Aim, nil)
}

// Summoned lists the kinds that stand for a creature of k's.
func (k *Kind) Summoned(creature string) []*Kind {
	return slices.DeleteFunc(k.Among(program.Allies), func(other *Kind) bool { return other.Sheet.Summoner == 0 || other.Sheet.Name != creature })
}

func (c *Compiler) surveyAction(k *Kind, a *program.Action) {
	if a != nil && !c.surveyed[visit{action: a}] {
		c.surveyed[visit{action: a}] = true
		c.surveyOn(k, a, c.TargetsOf(k, a))
	}
}

func (c *Compiler) surveyOn(k *Kind, a *program.Action, targets []*Kind) {
	for _, cost := range a.Costs {
		k.mark(cost.State)
	}
	c.surveySteps(k, a.Rolls, targets, targets)
	c.surveySteps(k, a.Steps, targets, targets)
}

func (c *Compiler) surveySteps(actor *Kind, steps []program.Step, targets, ofAction []*Kind) {
	for _, s := range steps {
		f, recipients, inner := s.Footprint(), targets, targets
		if f.To == model.ToActor {
			recipients = []*Kind{actor}
		}
		for _, k := range recipients {
			for _, change := range f.Changes {
				k.surveyChange(change)
			}
			if f.Applies != nil {
				c.surveyCondition(actor, k, f.Applies)
			}
		}
		c.surveyAction(actor, f.Uses)
		c.diverts = c.diverts || f.Redirect
		if f.Aim != nil {
			inner = c.Targets(actor, f.Aim, ofAction)
		} else if f.Summons != nil {
			inner = actor.Summoned(f.Summons.Creature)
		}
		for _, steps := range f.Inner {
			c.surveySteps(actor, steps, inner, ofAction)
		}
	}
}

func (k *Kind) surveyChange(change program.Change) {
	if change.State == program.Place {
		k.Pushed = true
		return
	}
	w, added := k.mark(change.State), change.Add.Root
	if w.changed = true; added != nil && added.Op == formula.Multiply { // by a pulse's stacks
		added = added.Args[0]
	}
	if change.Text.Kind != model.Missing {
		w.sets = append(w.sets, change.Text)
	} else if added != nil && added.Op == formula.Number && added.Value != math.Floor(added.Value) {
		w.fraction = true
	}
}

func (c *Compiler) surveyCondition(source, bearer *Kind, rule *program.Bearable) {
	if slices.ContainsFunc(rule.ImmuneTraits, func(trait string) bool { return slices.Contains(bearer.Sheet.Traits, trait) }) {
		return
	}
	condition := bearer.Condition(rule.ID)
	if condition == nil {
		condition = &Condition{Bearable: rule}
		triggers := bearer.Program.TriggersOf(rule)
		bearer.Conditions, bearer.Triggers = append(bearer.Conditions, condition), append(bearer.Triggers, triggers...)
		for _, t := range triggers {
			c.surveyAction(bearer, &t.Action)
		}
	}
	if !slices.Contains(condition.Sources, source) {
		condition.Sources = append(condition.Sources, source)
	}
	if rule.Periodic == nil {
		return
	}
	i := slices.IndexFunc(source.Pulses, func(p *Pulse) bool { return p.ID == rule.ID })
	if i < 0 {
		i, source.Pulses = len(source.Pulses), append(source.Pulses, &Pulse{Action: source.Program.Pulse(rule)})
	}
	pulse := source.Pulses[i]
	if !slices.Contains(pulse.Bearers, bearer) {
		pulse.Bearers = append(pulse.Bearers, bearer)
	}
	if v := (visit{pulse.Action, bearer}); !c.surveyed[v] {
		c.surveyed[v] = true
		c.surveyOn(source, pulse.Action, []*Kind{bearer})
	}
}

// surveyLoot lets anybody of the party come to carry whatever can be found.
func (c *Compiler) surveyLoot() {
	for _, room := range c.Setup.Crawl.Rooms {
		for _, table := range room.Loot {
			for _, loot := range table.Entries {
				for _, k := range c.seats[0] {
					if loot.Item != "" {
						k.mark(program.Items + loot.Item)
					}
				}
			}
		}
	}
}
