package spoken

import (
	"iter"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Glossary has the words for the names in one report. Text that only looks like a name is left alone.
type Glossary map[string]string

// AddIDs takes in ids.
func (g Glossary) AddIDs(ids ...string) {
	for _, id := range ids {
		if _, known := g[id]; !known && strings.Contains(id, "_") {
			g[id] = ID(id)
		}
	}
}

// AddMetric takes in a metric, and its parts, which tables show apart.
func (g Glossary) AddMetric(name string) {
	if _, known := g[name]; known {
		return
	}
	g[name] = Metric(name)
	parts := strings.Split(name, ".")
	g.AddIDs(parts...)
	if len(parts) > 3 {
		g[strings.Join(parts[2:], ".")] = ID(strings.Join(parts[2:], " "))
	}
}

// AddPaths takes in paths, all at once so that no two get the same words.
func (g Glossary) AddPaths(texts ...string) {
	var names []string
	var paths []tree.Path
	for _, text := range slices.Compact(slices.Sorted(slices.Values(texts))) {
		if path, err := tree.ParsePath(text); err == nil {
			names, paths = append(names, text), append(paths, path)
		}
	}
	for i, label := range Labels(paths) {
		g[names[i]] = ofOwner(paths[i], label)
	}
}

// name matches what may be a path, a metric or an id. It takes in slashes, so that no part of a file's name is one.
var name = lazy.Regexp(`p[\d.]+\([^()]+\)|[\pL\pN_/\\-]+(?:\.(?:[\pL\pN_/\\-]+|"(?:[^"\\]|\\.)*"))*`)

// Say yields text piece by piece: the words to show and, if those stand for a name, the name.
func (g Glossary) Say(text string) iter.Seq2[string, string] {
	return func(yield func(words, name string) bool) {
		from := 0
		if g[text] != "" || len(g) > 0 && strings.ContainsAny(text, "._(") {
			for _, at := range name().FindAllStringIndex(text, -1) {
				found := text[at[0]:at[1]]
				// A metric in parentheses follows its own words.
				isAside := strings.Contains(found, ".") && strings.HasSuffix(text[:at[0]], "(") && strings.HasPrefix(text[at[1]:], ")")
				if words := g[found]; words != "" && words != found && !isAside {
					if at[0] > from && !yield(text[from:at[0]], "") || !yield(words, found) {
						return
					}
					from = at[1]
				}
			}
		}
		if from < len(text) {
			yield(text[from:], "")
		}
	}
}
