package serve

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/internal/tree"
)

// An entry is a path of a fight, and the words that find it.
type entry struct{ path, words string }

func searchable(text string) string { return strings.ToLower(spoken.ID(text)) }

func (f *fight) makeIndex() (index []entry) {
	health := inside.Of(f.Rules()).Model().Attributes.Roles.MaxHealth
	for _, text := range f.below(nil) {
		path, _ := tree.ParsePath(text) // Match wrote it
		if f.text != "" && path[0] != "rules" {
			continue // the sides have fields of their own
		}
		words := text + " " + spoken.Label(path)
		if path[len(path)-1] == health {
			words += " health hit points"
		}
		index = append(index, entry{text, searchable(words)})
	}
	return index
}

// search returns the first knobs of the whole game that have all the words, and how many more there are.
func (f *fight) search(words string) (groups []group, more int) {
	const most = 60
	var paths []string
	whole := "rules." + strings.TrimPrefix(strings.TrimSpace(words), "rules.")
	if _, err := f.knob(whole); err == nil && !slices.ContainsFunc(f.index(), func(e entry) bool { return e.path == whole }) {
		paths = append(paths, whole) // a default, which no file spells out
	}
	wanted := strings.Fields(searchable(words))
	for _, e := range f.index() {
		if slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(e.words, word) }) {
			continue
		}
		if _, err := f.knob(e.path); err == nil {
			paths = append(paths, e.path)
		}
	}
	var near, far []string // those of whoever fights go first
	for _, path := range paths {
		if f.isInPlay(path) {
			near = append(near, path)
		} else {
			far = append(far, path)
		}
	}
	groups = f.grouped(append(near, far...)[:min(most, len(paths))])
	for i := range groups {
		groups[i].Open = true
	}
	return groups, max(0, len(paths)-most)
}

// isInPlay reports whether a path is of something that has a group on a sheet.
func (f *fight) isInPlay(path string) bool {
	return slices.ContainsFunc(f.inPlay(), func(s sheet) bool {
		return slices.ContainsFunc(s.Groups, func(g group) bool { return strings.HasPrefix(path, g.prefix) })
	})
}
