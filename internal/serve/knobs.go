package serve

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/internal/tree"
)

// A group is the knobs of one action, class, creature or other part of a game.
type group struct {
	Title, Note string
	Knobs       []knob
	Open        bool
	prefix      string // of their paths
}

// A knob is a number or a roll that the page can change.
type knob struct {
	Path, Label string
	Was         string // in the files
	Slider      *slider

	Value  string // and the rest: on one page
	Varied bool
}

// IsLong reports whether its value needs a line of its own.
func (k knob) IsLong() bool { return len(k.Was) > 18 }

type slider struct{ Min, Max, Step float64 }

// knob returns the knob at a path. Only numbers and rolls are knobs, so no edit can name a file.
func (f *fight) knob(text string) (knob, error) {
	path, err := tree.ParsePath(text)
	if err != nil {
		return knob{}, err
	}
	value, _ := f.Value(text)
	k := knob{Path: path.String(), Was: fmt.Sprint(value)}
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
	case path[0] == "combatants" && (key == "level" || key == "count"):
		return &slider{min(1, value), max(20, value), step}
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

// below returns the paths under one, without those that an axis sets.
func (f *fight) below(path tree.Path) []string {
	paths, _ := f.Match(path.Child("**").String()) // it fails if there are none
	return paths
}

// grouped returns the knobs among paths, by their owners.
func (f *fight) grouped(texts []string) (groups []group) {
	var knobs []knob
	var paths []tree.Path
	for _, text := range texts {
		if k, err := f.knob(text); err == nil {
			path, _ := tree.ParsePath(text) // knob has read it
			knobs, paths = append(knobs, k), append(paths, path)
		}
	}
	for i, label := range spoken.Labels(paths) {
		if owner := spoken.Owner(paths[i]); i == 0 || !slices.Equal(owner, spoken.Owner(paths[i-1])) {
			groups = append(groups, group{Title: spoken.Capital(spoken.ID(owner[len(owner)-1])), Note: spoken.Kind(owner), prefix: owner.String() + "."})
		}
		knobs[i].Label = spoken.Capital(label)
		last := &groups[len(groups)-1]
		last.Knobs = append(last.Knobs, knobs[i])
	}
	return groups
}
