package serve

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/rules"
)

// A fighter is a class, a creature or a character that a side can take.
type fighter struct {
	ID, Kind string
	Name     string // no other in its roster has it
	Level    int    // unless it is given another
	Rating   string // of a creature that has one in place of levels
	starts   bool   // it goes before others for the first fight that is shown
}

type roster []fighter

func rosterOf(r *rules.Ruleset) roster {
	var all roster
	taken := map[string]bool{}
	add := func(kind, id, name string, level int, starts bool) {
		if name = cmp.Or(name, spoken.ID(id)); taken[strings.ToLower(name)] {
			name = fmt.Sprintf("%s (%s %s)", name, kind, id)
		}
		taken[strings.ToLower(name)] = true
		all = append(all, fighter{ID: id, Kind: kind, Name: name, Level: level, starts: starts})
	}
	model, written := inside.Of(r).Model(), inside.Of(r).Tree()
	inOrder := func(section string, ids []string) []string {
		slices.Sort(ids)
		keys := written.Get(section).Keys()
		slices.SortStableFunc(ids, func(a, b string) int { return slices.Index(keys, a) - slices.Index(keys, b) })
		return ids
	}
	for _, id := range inOrder("classes", slices.Collect(maps.Keys(model.Classes))) {
		class := model.Classes[id]
		add("class", id, class.Name, 1, class.Prestige == nil && len(class.Unlocks) > 0)
	}
	for _, id := range slices.Sorted(maps.Keys(model.Creatures)) {
		creature := model.Creatures[id]
		add("creature", id, creature.Name, max(1, creature.Level), false)
		if creature.Rating != nil && creature.Class == "" && len(creature.PerLevel)+len(creature.Unlocks) == 0 {
			all[len(all)-1].Rating = fmt.Sprint(*creature.Rating)
		}
	}
	for _, name := range inside.Of(r).Characters() {
		add("character", name, name, 0, false)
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

// firstEncounter is what a game with all of these opens on, as nobody asks fifth edition for a duel.
var firstEncounter = [2][]member{
	{{"fighter", "class", 3, 1, ""}, {"cleric", "class", 3, 1, ""}, {"rogue", "class", 3, 1, ""}, {"wizard", "class", 3, 1, ""}},
	{{"ogre", "creature", 0, 2, ""}, {"goblin", "creature", 0, 3, ""}},
}

// firstSides returns that, or else a duel of the first two, or of the only one against itself.
func (r roster) firstSides() (sides [2][]member) {
	if !slices.ContainsFunc(slices.Concat(firstEncounter[:]...), func(m member) bool { _, known := r.of(m); return !known }) {
		return state{Sides: firstEncounter}.clone().Sides
	}
	starters := slices.DeleteFunc(slices.Clone(r), func(f fighter) bool { return !f.starts })
	if len(starters) < 2 {
		starters = r
	}
	for i := range min(2, 2*len(starters)) {
		sides[i] = []member{starters[i%len(starters)].member()}
	}
	return sides
}
