package serve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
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
	inPlay  func() []group
	paths   func() []string // of every value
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
	f.paths = sync.OnceValue(func() []string { return f.below(nil) })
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
		for _, m := range side {
			who, known := c.roster.of(m)
			if !known {
				return "", fmt.Errorf("the rules have no %s %q; take it out of side %s", m.Kind, m.ID, sideNames[i])
			}
			name := m.ID
			for n := 2; combatants.Get(name) != nil; n++ {
				name = fmt.Sprint(m.ID, "_", n)
			}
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
	doc := tree.Nest(tree.Path{"name"}, tree.NewString(at, titles[0]+" against "+titles[1])).With("ruleset", tree.NewString(at, g.Ruleset))
	if g.bases != nil {
		bases, _ := tree.From(at, g.bases) // it takes any list of texts
		doc = doc.With("bases", bases)
	}
	return doc.With("combatants", combatants).With("fight", sides).With("rules", c.pasted).TOML(), nil
}

// A fighter is a class, a creature or a character that a side can take.
type fighter struct {
	ID, Kind string
	Name     string // no other in its roster has it
	Level    int    // unless it is given another
	starts   bool   // it can be in the first fight that is shown
}

type roster []fighter

func rosterOf(r *rules.Ruleset) roster {
	var all roster
	taken := map[string]bool{}
	add := func(kind, id, name string, level int, starts bool) {
		if name = cmp.Or(name, spaced(id)); taken[strings.ToLower(name)] {
			name = fmt.Sprintf("%s (%s %s)", name, kind, id)
		}
		taken[strings.ToLower(name)] = true
		all = append(all, fighter{id, kind, name, level, starts})
	}
	model, written := inside.Of(r).Model(), inside.Of(r).Tree()
	inOrder := func(section string, ids []string) []string {
		slices.Sort(ids)
		keys := written.Get(section).Keys()
		slices.SortStableFunc(ids, func(a, b string) int { return slices.Index(keys, a) - slices.Index(keys, b) })
		return ids
	}
	for _, id := range inOrder("classes", slices.Collect(maps.Keys(model.Classes))) {
		add("class", id, model.Classes[id].Name, 1, model.Classes[id].Prestige == nil)
	}
	for _, id := range slices.Sorted(maps.Keys(model.Creatures)) {
		add("creature", id, model.Creatures[id].Name, max(1, model.Creatures[id].Level), true)
	}
	for _, name := range inside.Of(r).Characters() {
		add("character", name, name, 0, true)
	}
	return all
}

func (r roster) of(m member) (fighter, bool) {
	i := slices.IndexFunc(r, func(f fighter) bool { return f.member().is(m) })
	if i < 0 {
		return fighter{ID: m.ID, Kind: m.Kind, Name: m.ID}, false
	}
	return r[i], true
}

// find returns whoever has a name or an id, or else the only one whose name holds it.
func (r roster) find(name string) (member, error) {
	if name == "" {
		return member{}, errors.New("type the name of a class or a creature")
	}
	var names []string
	var partly roster
	for _, f := range r {
		if strings.EqualFold(f.Name, name) || f.ID == name {
			return f.member(), nil
		}
		if names = append(names, f.Name); strings.Contains(strings.ToLower(f.Name), strings.ToLower(name)) {
			partly = append(partly, f)
		}
	}
	switch len(partly) {
	case 0:
		return member{}, errors.New(diag.Unknown("class or creature", name, names))
	case 1:
		return partly[0].member(), nil
	}
	return member{}, fmt.Errorf("%d names hold %q, such as %s and %s; choose one", len(partly), name, partly[0].Name, partly[1].Name)
}

func (f fighter) member() member { return member{ID: f.ID, Kind: f.Kind, Count: 1} }

// firstSides returns a duel of the first two, or of the only one against itself.
func (r roster) firstSides() (sides [2][]member) {
	starters := slices.DeleteFunc(slices.Clone(r), func(f fighter) bool { return !f.starts })
	for i := range min(2, 2*len(starters)) {
		sides[i] = []member{starters[i%len(starters)].member()}
	}
	return sides
}
