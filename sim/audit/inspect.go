package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/sim/audit/internal/mentions"
)

// An inspection makes the findings that need no fights.
type inspection struct {
	*Game
	*design
	index *mentions.Index
}

func (g *Game) inspect(d *design, index *mentions.Index) {
	in := inspection{g, d, index}
	users := map[string]entrant{} // the first to know each action
	for _, p := range d.Pools {
		for i, f := range p.Fighters {
			for _, k := range f.Knows {
				if _, ok := users[k.ID]; !ok {
					users[k.ID] = p.entrant(i)
				}
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(g.rules.Actions)) {
		if user, ok := users[id]; ok {
			in.knownAction(id, user)
		} else {
			in.unknownAction(id)
		}
	}
	in.unreadValues()
	in.unreadAttributes()
	in.unreachedConditions()
	in.unreachedPerks()
}

func (in inspection) add(f Finding) { in.Result.Findings = append(in.Result.Findings, f) }

// anybody is a mirror match, for a command that any fight would serve.
func (in inspection) anybody() command { return in.fight(in.top().entrant(0), in.top().entrant(0)) }

func (in inspection) knownAction(id string, user entrant) {
	action := in.rules.Actions[id]
	facts := in.factsOf(id, action)
	changed, _ := in.index.OnlyChanges(action)
	in.Actions[id] = facts
	if !facts.Void || !facts.Taught && !facts.Lingers { // what anybody can do for no effect is a way to wait
		return
	}
	f := Finding{Kind: ActionNoEffect, Severity: Fail, Subject: actionPath(id), Message: id + " does nothing."}
	shown := in.fight(user, user)
	if len(changed) > 0 {
		f.Evidence = fmt.Sprintf("All that it changes is %s, which no rule of a fight reads.", list(changed, "and"))
		shown = shown.acrossAttribute(changed[0])
	} else {
		f.Evidence = "It has no damage, no healing and no change that a rule of a fight reads."
		shown = shown.only(id)
	}
	f.Command = shown.String()
	in.add(f)
}

func (in inspection) factsOf(id string, action *model.Action) actionFacts {
	cost := action.Cost[in.rules.Attributes.Roles.Pool]
	facts := actionFacts{
		Cost:       float64(cost.Fixed),
		CostVaries: cost.Varies(),
		Taught:     action.Requires.Ability+action.Requires.Spell != "",
		Basic:      id == in.rules.AttackAction,
		Part:       in.index.Names("use", id),
		ForGroups:  action.Targets.Fixed > 1 || action.Targets.Varies() || action.Area != nil || action.Target == model.Friendly,
	}
	var applied []string
	modifies := false
	for _, s := range in.index.Steps(action) {
		modifies = modifies || len(s.Modify) > 0
		facts.Harms = facts.Harms || s.Damage != nil || s.Use == model.AutoAttack
		facts.Lingers = facts.Lingers || modifies || s.Apply+s.Remove+s.Summon+s.Use != "" || s.Move.Root != nil
		facts.ForGroups = facts.ForGroups || slices.Contains([]model.Who{model.Allies, model.OtherAllies, model.Enemies, model.Everyone}, s.Each)
		for _, e := range in.echoes(action, s) {
			if !slices.Contains(facts.Echoes, e) {
				facts.Echoes = append(facts.Echoes, e)
			}
		}
		if s.Apply != "" && !slices.Contains(applied, s.Apply) {
			applied = append(applied, s.Apply)
		}
	}
	changed, only := in.index.OnlyChanges(action)
	facts.Void = only && !slices.ContainsFunc(changed, in.index.Reads)
	if only && !facts.Void && !modifies {
		facts.WorksThrough = applied
	}
	return facts
}

// echoes lists the pulses of the condition that a step applies, and the triggers that it gives the action's user.
func (in inspection) echoes(action *model.Action, s *model.Step) (all []echo) {
	if s.Apply == "" {
		return nil
	}
	all = []echo{{"periodic_damage", s.Apply}, {"periodic_healing", s.Apply}}
	if s.Recipient == model.ToActor || action.Target == model.Self || action.Target == model.FriendlyOrSelf {
		for _, id := range in.rules.Conditions[s.Apply].Triggers {
			all = append(all, echo{"damage", triggerPrefix + id}, echo{"healing", triggerPrefix + id})
		}
	}
	return all
}

// unknownAction reports an action that nobody in the audit knows, if nobody else can either.
func (in inspection) unknownAction(id string) {
	action := in.rules.Actions[id]
	if !program.Playable(action) || in.index.Names("use", id) {
		return
	}
	for i, name := range []string{action.Requires.Ability, action.Requires.Spell} {
		if noun := []string{"ability", "spell"}[i]; name != "" && !in.index.Names(noun, name) {
			in.add(Finding{
				Kind: ActionNotUnlocked, Severity: Fail, Subject: actionPath(id),
				Message:  fmt.Sprintf("No %s unlocks %s.", in.Result.Roster, id),
				Evidence: fmt.Sprintf("It requires the %s %s, which no class, perk, set or creature gives at a level that can be reached.", noun, name),
				Command:  in.anybody().only(id).String(),
			})
			return
		}
	}
}

// unreadValues reports what the ruleset's own game ignores. Values that differ in one id
// and are ignored for one reason make one finding.
func (in inspection) unreadValues() {
	rules := in.stage.Rules()
	warned := map[string]bool{}
	for _, d := range rules.Warnings() {
		warned[d.Path] = true
	}
	var order []string
	alike := map[string][]string{}
	for _, d := range rules.Inert() {
		key := d.Path[strings.LastIndex(d.Path, ".")+1:] + "\n" + d.Message
		if alike[key] == nil {
			order = append(order, key)
		}
		alike[key] = append(alike[key], d.Path)
	}
	for _, key := range order {
		_, reason, _ := strings.Cut(key, "\n")
		paths := alike[key]
		if !slices.ContainsFunc(paths, func(path string) bool { return warned[path] }) {
			continue // they all agree with what applies instead
		}
		f := Finding{Kind: FieldInert, Severity: Note, Subject: paths[0], Message: paths[0] + " is never read.", Evidence: sentence(reason)}
		if len(paths) > 1 {
			f.Evidence += fmt.Sprintf(" The same goes for %s.", list(paths[1:], "and"))
		}
		path, _ := tree.ParsePath(paths[0]) // it was written from one
		f.Command = in.anybody().acrossRule(path, inside.Of(rules).Tree().Get(path...)).String()
		in.add(f)
	}
}

func (in inspection) unreadAttributes() {
	declared := in.rules.Attributes
	for _, name := range slices.Concat(declared.Primary, declared.Resources, declared.Combat) {
		if in.index.Reads(name) {
			continue
		}
		in.add(Finding{
			Kind: FieldInert, Severity: Note, Subject: tree.Path{"attributes", "defaults", name}.String(),
			Message:  fmt.Sprintf("The attribute %s changes nothing in a fight.", name),
			Evidence: "No formula, roll, cost, requirement or damage kind reads it, by itself or through a derived stat.",
			Command:  in.anybody().acrossAttribute(name).String(),
		})
	}
}

func (in inspection) unreachedConditions() {
	for _, id := range slices.Sorted(maps.Keys(in.rules.Conditions)) {
		if in.index.Names("condition", id) {
			continue
		}
		path := tree.Path{"conditions", id}
		in.add(Finding{
			Kind: FieldInert, Severity: Note, Subject: path.String(),
			Message:  fmt.Sprintf("Nothing applies the condition %s.", id),
			Evidence: "No action, trigger or creature names it, so only a scenario can give it.",
			Command:  in.anybody().across("duration", "rules."+path.Child("duration").String(), 1, 100).String(),
		})
	}
}
