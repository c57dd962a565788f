package fix

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/writeback"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
)

// A Game is a ruleset or a scenario that is ready to fix, and its files as they were then.
type Game struct {
	scenario *scenarios.Scenario // for a ruleset, the one in which its audit stages duels
	sources  *writeback.Sources
	audited  *scenarios.Options // load a ruleset for its audit; nil for a scenario
}

// Load loads a ruleset or a scenario, whichever source is.
func Load(source string, options scenarios.Options) (g *Game, err error) {
	g = &Game{}
	if isScenario(tree.Store{FS: options.FS}, source) {
		g.scenario, err = scenarios.Load(source, options)
	} else {
		err = g.loadRuleset(source, options)
	}
	if err != nil {
		return nil, err
	}
	if g.sources, err = writeback.Remember(g.scenario, source); err != nil {
		return nil, err
	}
	return g, nil
}

func example(id string) (toml []byte) {
	all := scenarios.Examples()
	if i := slices.IndexFunc(all, func(e scenarios.Example) bool { return e.ID == id }); i >= 0 {
		return all[i].TOML
	}
	return nil
}

func isScenario(store tree.Store, source string) bool {
	if !store.Has(source) {
		return example(source) != nil
	}
	doc, _ := store.ReadFile(source) // what is no TOML is for the loader of rules to judge
	return doc.Get("ruleset").Kind() == tree.String || doc.Get("combatants") != nil
}

// loadRuleset reads the rules once, so that a file which is saved meanwhile changes no verdict.
func (g *Game) loadRuleset(source string, options scenarios.Options) (err error) {
	if options.Ruleset != "" || options.Rules != nil {
		return fmt.Errorf("%s is a ruleset, so no other can be given", source)
	}
	if options.Rules, err = rules.Load(source, rules.Options{Bases: options.Bases, FS: options.FS}); err != nil {
		return err
	}
	const stage = "duel"
	g.audited = &options
	g.scenario, err = scenarios.Parse(stage, example(stage), options)
	return err
}

// Files returns the files on disk that the game was read from.
func (g *Game) Files() []string {
	if misuse.Unmade(g) != nil {
		return nil
	}
	return g.scenario.Files()
}

func (g *Game) name() string {
	if g.audited == nil {
		return g.scenario.Name()
	}
	return cmp.Or(g.scenario.Rules().Name(), g.scenario.Rules().ID(), "Ruleset")
}

func (g *Game) judge(o Options) (judge, error) {
	switch {
	case g.audited != nil:
		return &auditor{load: *g.audited, stage: g.scenario, options: o}, nil
	case o.Levels != nil || o.Roster != nil || o.Limits != audit.Limits{}:
		return nil, errors.New("levels, a roster and margins are for a ruleset; a scenario is fixed to its [[expect]]")
	case len(g.scenario.Expectations()) == 0:
		return nil, fmt.Errorf("%s has no [[expect]] to aim for; add one, or fix its ruleset instead", g.scenario.Source())
	}
	return &tuner{g.scenario, o}, nil
}
