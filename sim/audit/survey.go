package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/sim/audit/internal/mentions"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/result"
)

// Trials for each matchup.
const (
	usualTrials  = 10_000    // ±1 point
	levelTrials  = 2_000_000 // in a whole round robin, past which matchups get fewer
	fewestTrials = 400
	mostTrials   = 100_000_000
	leastEffort  = 2000 // for a roster that is given fewer trials because it is large
)

// survey reads the rules and builds every fighter, without playing the audit.
func (g *Game) survey(o Options) (*design, *cast, error) {
	noun, names, err := g.roster(o.Roster)
	if err != nil {
		return nil, nil, err
	}
	levels, err := g.levels(noun, names, o.Levels)
	if err != nil {
		return nil, nil, err
	}
	d, err := g.newDesign(o, noun, len(names))
	if err != nil {
		return nil, nil, err
	}
	c := &cast{game: g, noun: noun, actions: d.Actions}
	for _, level := range levels {
		p := pool{Level: level}
		for _, name := range names {
			if g.opensAt(noun, name) > level {
				continue
			}
			f, err := c.describe(entrant{name: name, level: level})
			if err != nil {
				return nil, nil, err
			}
			p.Fighters = append(p.Fighters, f)
		}
		if len(p.Fighters) > 0 {
			d.Pools = append(d.Pools, p)
		}
	}
	for _, name := range names {
		if opens := g.opensAt(noun, name); opens > levels[len(levels)-1] {
			return nil, nil, fmt.Errorf("roster: %s opens at level %d; add such a level, or leave it out", name, opens)
		}
		if noun == ofClasses {
			mirror, err := c.mirror(entrant{name: name, level: d.top().Level})
			if err != nil {
				return nil, nil, err
			}
			if others := slices.DeleteFunc(g.races(name), func(race string) bool { return race == leader(mirror).Race }); len(others) > 0 {
				d.Races[name] = others
			}
		}
	}
	if err := c.surveyHouses(d); err != nil {
		return nil, nil, err
	}
	g.inspect(d, mentions.In(g.rules))
	return d, c, g.surveyProject(d, o.Roster)
}

func (g *Game) newDesign(o Options, noun string, fighters int) (*design, error) {
	limits := Limits{cmp.Or(o.Limits.ClassMargin, 0.05), cmp.Or(o.Limits.MatchupMargin, 0.2), cmp.Or(o.Limits.MaxTimeouts, 0.01)}
	within := func(x, most float64) bool { return x > 0 && x <= most }
	how := model.Play(cmp.Or(o.Play, string(model.Searched)))
	switch {
	case how != model.Searched && how != model.ByList:
		return nil, fmt.Errorf("play must be %q or %q, not %q", model.Searched, model.ByList, o.Play)
	case o.Trials < 0 || o.Trials > mostTrials:
		return nil, fmt.Errorf("trials must be from 1 to the limit of %d, not %d", mostTrials, o.Trials)
	case !within(limits.ClassMargin, 0.5) || !within(limits.MatchupMargin, 0.5):
		return nil, fmt.Errorf("a margin must be above 0 and at most 0.5; for 45%% to 55%%, give 0.05")
	case !within(limits.MaxTimeouts, 1):
		return nil, fmt.Errorf("the share of timeouts must be above 0 and at most 1; for 1%%, give 0.01")
	}
	pairs := int64(max(fighters*(fighters-1)/2, 1))
	trials := cmp.Or(o.Trials, max(min(usualTrials, levelTrials/pairs/100*100), fewestTrials))
	r := g.stage.Rules()
	return &design{
		Result: Result{
			Format: format, Kind: kind, Name: cmp.Or(r.Name(), r.ID(), "Ruleset"),
			Seed: *cmp.Or(o.Seed, new(g.stage.Seed())), Version: version.String(), RulesHash: r.Hash(),
			Clock: string(g.rules.Combat.Clock), Roster: noun, Trials: trials, Limits: limits, Play: string(how),
		},
		Arguments: g.arguments,
		Effort:    cmp.Or(o.Trials, max(trials, leastEffort)),
		Races:     map[string][]string{},
		Actions:   map[string]actionFacts{},
	}, nil
}

// describe finds what an entrant knows, and what stands in the way of each action.
func (c *cast) describe(e entrant) (fighter, error) {
	f := fighter{Name: e.name, OpensAt: c.game.opensAt(c.noun, e.name)}
	plan, err := c.plan(duel{a: e, b: e, tier: atRandom})
	if err != nil {
		return f, err
	}
	probe, err := plan.NewProbe()
	if err != nil {
		return f, fmt.Errorf("%s: %w", e, err)
	}
	mirror, err := c.mirror(e)
	if err != nil {
		return f, err
	}
	obstacles := plan.WhyUnused(1)
	for _, id := range repertoire(mirror) {
		f.Knows = append(f.Knows, known{id, shortfall(mirror, probe, id), obstacles["uses.a1."+id]})
	}
	return f, nil
}

func leader(s *model.Setup) *model.Combatant { return s.Fight.Sides[0][0] }

// repertoire returns the ids of what side a's leader may use. A creature with a list
// of its own may use what that names.
func repertoire(s *model.Setup) (ids []string) {
	entries := leader(s).Priority
	if entries == nil {
		entries = program.Repertoire(s.Rules, leader(s))
	}
	for _, e := range entries {
		ids = append(ids, e.Action)
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// shortfall says what an action takes that side a's leader does not start with.
func shortfall(s *model.Setup, probe *play.Probe, id string) string {
	action, who := s.Rules.Actions[id], leader(s)
	if action == nil {
		return ""
	}
	say := func(takes float64, what string, has float64) string {
		return fmt.Sprintf("it takes %s %s, and the kit has %s", result.Label(takes), what, result.Label(has))
	}
	items := action.Consumes
	if action.WithWeapon && who.Weapon != nil && who.Weapon.Ammunition.Item != "" {
		items = append(slices.Clip(items), who.Weapon.Ammunition)
	}
	for _, item := range items {
		if has := who.Items[item.Item]; has < item.Quantity {
			return say(float64(item.Quantity), item.Item, float64(has))
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(action.Cost)) {
		has := float64(who.Attributes[resource].Number)
		switch roles := s.Rules.Attributes.Roles; resource {
		case roles.Pool:
			has = probe.Pool(0)
		case roles.Health:
			health, _ := probe.Health(0)
			has = float64(health)
		}
		if cost := float64(action.Cost[resource].Fixed); has < cost {
			return say(cost, resource, has)
		}
	}
	return ""
}
