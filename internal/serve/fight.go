package serve

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/writeback"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

// ownFile is the name of the scenario that stands for a fight set up on the page.
const ownFile = "lab-fight.toml"

// A fight is a scenario as its files have it, before any edit.
type fight struct {
	*scenarios.Scenario
	text    string // of ownFile, if it is that
	sources *writeback.Sources
	inPlay  func() []sheet
	index   func() []entry
	// winRate is side a's in a fight of one cell, once that has been played in full.
	winRate atomic.Pointer[float64]
}

// The keys of a shelf.
type (
	rulesetKey  string
	scenarioKey string
	ownKey      string
)

func (s stock) ruleset(g game) (*rules.Ruleset, error) {
	return load(s, rulesetKey(g.Ruleset), func() (*rules.Ruleset, error) {
		s.watch(g.Ruleset)
		return rules.Load(g.Ruleset, rules.Options{Bases: s.basesOf(g)})
	})
}

func (s stock) scenario(source string) (*fight, error) {
	return load(s, scenarioKey(source), func() (*fight, error) {
		loaded, err := scenarios.Load(source, scenarios.Options{Bases: s.bases})
		if err != nil {
			return nil, err
		}
		return newFight(loaded, source, "")
	})
}

// A hint is an error that only says what to do next.
type hint struct{ error }

// ownFight returns the fight that a state's sides make.
func (s stock) ownFight(g game, st state, c *cast) (*fight, error) {
	for i, side := range st.Sides {
		if len(side) == 0 {
			return nil, hint{fmt.Errorf("add somebody to side %s", sideNames[i])}
		}
	}
	text, err := writeFight(g, st, c)
	if err != nil {
		return nil, err
	}
	return load(s, ownKey(text), func() (*fight, error) {
		loaded, err := scenarios.Parse(ownFile, []byte(text), scenarios.Options{Rules: c.Ruleset})
		if err != nil {
			return nil, err
		}
		return newFight(loaded, g.Ruleset, text)
	})
}

func newFight(s *scenarios.Scenario, source, text string) (*fight, error) {
	if s.Len() > maxCells {
		return nil, fmt.Errorf("%s has %d cells, and the lab shows at most %d; play it with balance run", source, s.Len(), maxCells)
	}
	f := &fight{Scenario: s, text: text}
	f.inPlay = sync.OnceValue(f.findInPlay)
	f.index = sync.OnceValue(f.makeIndex)
	var err error
	f.sources, err = writeback.Remember(s, source)
	return f, err
}

var sideNames = [2]string{"a", "b"}

// writeFight returns the scenario file in which a state's sides meet.
func writeFight(g game, st state, c *cast) (string, error) {
	var at tree.Origin
	var titles [2]string
	var combatants, sides *tree.Node
	for i, side := range st.Sides {
		var names []*tree.Node
		var words []string
		for row, m := range side {
			who, known := c.roster.of(m)
			if !known {
				return "", fmt.Errorf("the rules have no %s %q; take it out of side %s", m.Kind, m.ID, sideNames[i])
			}
			name := st.names()[i][row]
			keys, title := tree.Nest(tree.Path{m.Kind}, tree.NewString(at, m.ID)), who.Name
			if m.Level != 0 {
				keys = keys.With("level", tree.NewInt(at, int64(m.Level)))
			}
			if m.Count != 1 {
				keys, title = keys.With("count", tree.NewInt(at, int64(m.Count))), fmt.Sprint(title, " ×", m.Count)
			}
			combatants, names, words = combatants.With(name, keys), append(names, tree.NewString(at, name)), append(words, title)
		}
		sides, titles[i] = sides.With(sideNames[i], tree.NewArray(at, names...)), strings.Join(words, ", ")
	}
	if st.Distance != 0 {
		sides = sides.With("distance", tree.NewInt(at, int64(st.Distance)))
	}
	doc := tree.Nest(tree.Path{"name"}, tree.NewString(at, titles[0]+" against "+titles[1])).With("ruleset", tree.NewString(at, g.Ruleset))
	if g.bases != nil {
		bases, _ := tree.From(at, g.bases) // it takes any list of texts
		doc = doc.With("bases", bases)
	}
	return doc.With("combatants", combatants).With("fight", sides).With("rules", c.pasted).TOML(), nil
}
