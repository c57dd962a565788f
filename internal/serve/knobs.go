package serve

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/tree"
)

// A group is the knobs of one action, class, creature or other part of a game.
type group struct {
	Title, Note string
	Knobs       []knob
	Open        bool
	owner       tree.Path
}

// A knob is a number or a roll that the page can change.
type knob struct {
	Path, Label string
	Was         string // in the files
	Slider      *slider

	Value  string // and the rest: on one page
	Varied bool
}

type slider struct{ Min, Max, Step float64 }

// knob returns the knob at a path. Only numbers and rolls are knobs, so no edit can name a file.
func (f *fight) knob(text string) (knob, error) {
	path, err := tree.ParsePath(text)
	if err != nil {
		return knob{}, err
	}
	value, _ := f.Value(text)
	k := knob{Path: path.String(), Label: label(path[len(ownerOf(path)):]), Was: fmt.Sprint(value)}
	if len(path) > 1 && slices.Contains([]string{"rules", "combatants", "fight", "crawl"}, path[0]) && !namesFile(path) {
		switch value := value.(type) {
		case int64:
			k.Slider = sliderFor(path, float64(value), 1)
			return k, nil
		case float64:
			k.Was, k.Slider = strconv.FormatFloat(value, 'f', -1, 64), sliderFor(path, value, decimalStep(value))
			return k, nil
		case string:
			if isRoll(value) && !slices.Contains([]string{"name", "description", "id", "icon"}, path[len(path)-1]) {
				return k, nil
			}
		}
	}
	return knob{}, fmt.Errorf("%s is not a number or a roll of this fight", text)
}

func namesFile(path tree.Path) bool {
	return path.HasPrefix("rules", "ruleset") || path.HasPrefix("rules", "ability_tables") || path[len(path)-1] == "character"
}

// isRoll reports whether text is dice or a formula with a number in it, such as 2d6 or 10+WITS.
func isRoll(text string) bool {
	roll, err := dice.Parse(text)
	return err == nil && len(roll.Bonuses) == 0 || strings.ContainsAny(text, "+-*/<>=(") && strings.ContainsAny(text, "0123456789")
}

// sliderFor gives a slider room either side of a value. The field beside it takes any number.
func sliderFor(path tree.Path, value, step float64) *slider {
	reach := max(2*math.Abs(value), 10*step)
	switch key := path[len(path)-1]; {
	case strings.HasSuffix(key, "dc"):
		return &slider{min(1, value), max(30, value), step}
	case key == "level" || key == "targets":
		return &slider{min(1, value), reach, step}
	case value < 0:
		return &slider{-reach, reach, step}
	}
	return &slider{0, reach, step}
}

// decimalStep returns a power of ten that is at most a tenth of a value, and at most 1.
func decimalStep(value float64) float64 {
	if value == 0 {
		return 0.1
	}
	return math.Pow10(min(0, int(math.Floor(math.Log10(math.Abs(value))))-1))
}

// ownerOf returns the start of a path that names the action, class or other part that it is of.
func ownerOf(path tree.Path) tree.Path {
	n := 1
	switch {
	case path.HasPrefix("rules", "items"):
		n = 4
	case path.HasPrefix("rules"):
		n = 3
	case path.HasPrefix("combatants"):
		n = 2
	}
	return path[:max(0, min(n, len(path)-1))]
}

// findInPlay returns the knobs of the combatants in the first cell: of their actions, of
// themselves, and of the conditions, triggers and gear that those name.
func (f *fight) findInPlay() []group {
	cell, err := f.Cell(0)
	if err != nil {
		return nil // playing reports it
	}
	setup, written := inside.Of(cell).Setup(), inside.Of(cell).Written()
	var groups []group
	seen := map[string]bool{}
	add := func(note string, owner ...string) {
		if path := tree.Path(owner); !seen[path.String()] && written.Get(owner...) != nil {
			seen[path.String()], groups = true, append(groups, group{Note: note, owner: path})
		}
	}
	combatants := slices.Concat(setup.Fight.Sides[:]...)
	if setup.Crawl != nil {
		for _, room := range setup.Crawl.Rooms {
			if room.Fight != nil {
				combatants = append(combatants, room.Fight.Sides[1]...)
			}
		}
	}
	for _, who := range combatants {
		entries := who.Priority
		if entries == nil {
			entries = program.Repertoire(setup.Rules, who)
		}
		for _, entry := range entries {
			add(spaced(who.Name), "rules", "actions", entry.Action)
		}
		creature, _ := written.Get("combatants", who.Name, "creature").Text()
		add("", "rules", "classes", who.Class)
		add("", "rules", "creatures", creature)
		add("", "rules", "tools", who.Tool)
		for _, gear := range who.Worn {
			for _, kind := range written.Get("rules", "items").Keys() {
				add(spaced(who.Name), "rules", "items", kind, gear.ID)
			}
		}
		if f.text == "" {
			add("", "combatants", who.Name)
		}
	}
	for i := 0; i < len(groups); i++ {
		owner := written.Get(groups[i].owner...)
		for _, path := range owner.Match(tree.Path{"**"}) {
			if id, ok := owner.Get(path...).Text(); ok {
				for _, section := range []string{"abilities", "spells", "conditions", "triggers"} {
					add("", "rules", section, id)
				}
			}
		}
	}
	var found []group
	for _, g := range groups {
		for _, made := range f.grouped(f.below(g.owner)) {
			if g.Note != "" {
				made.Note = g.Note
			}
			made.Open = g.owner.HasPrefix("rules", "actions") && len(found) < 3
			found = append(found, made)
		}
	}
	return found
}

// below returns the paths under one, without those that an axis sets.
func (f *fight) below(path tree.Path) []string {
	paths, _ := f.Match(path.Child("**").String()) // it fails if there are none
	return paths
}

// search returns the first knobs of the whole game that have all the words, and how many more there are.
func (f *fight) search(words string) (groups []group, more int) {
	const most = 60
	var paths []string
	if whole := "rules." + strings.TrimPrefix(strings.TrimSpace(words), "rules."); !slices.Contains(f.paths(), whole) {
		if _, err := f.knob(whole); err == nil { // a default, which no file spells out
			paths = append(paths, whole)
		}
	}
	wanted := strings.Fields(strings.ToLower(spaced(words)))
	for _, path := range f.paths() {
		text := strings.ToLower(spaced(path))
		if slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) }) || f.text != "" && !strings.HasPrefix(path, "rules.") {
			continue
		}
		if _, err := f.knob(path); err == nil {
			paths = append(paths, path)
		}
	}
	groups = f.grouped(paths[:min(most, len(paths))])
	for i := range groups {
		groups[i].Open = true
	}
	return groups, max(0, len(paths)-most)
}

// grouped returns the knobs among paths, by their owners.
func (f *fight) grouped(paths []string) (groups []group) {
	for _, text := range paths {
		k, err := f.knob(text)
		if err != nil {
			continue
		}
		path, _ := tree.ParsePath(text) // knob has read it
		if owner := ownerOf(path); len(groups) == 0 || !slices.Equal(groups[len(groups)-1].owner, owner) {
			groups = append(groups, group{Title: title(owner), Note: kindOf(owner), owner: owner})
		}
		last := &groups[len(groups)-1]
		last.Knobs = append(last.Knobs, k)
	}
	return groups
}
