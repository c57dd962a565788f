package serve

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/watch"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

// A game is a ruleset and the scenarios that are written for it. A page names only what is
// listed in a game, never a file of its own choosing.
type game struct {
	Ruleset   string // as a command takes it; empty for scenarios that name no one ruleset
	Scenarios []listing
	bases     []string
}

// Title returns the name of a bundled game, or else its path.
func (g game) Title() string {
	manifest, _ := fs.ReadFile(rules.Bundled(), strings.TrimPrefix(g.Ruleset, bundledPrefix)+"/ruleset.toml")
	doc, _ := tree.Parse(g.Ruleset, manifest) // a test loads every bundled game
	if name, ok := doc.Get("ruleset", "name").Text(); ok && !exists(g.Ruleset) {
		return name
	}
	return cmp.Or(g.Ruleset, "Several rulesets")
}

// A listing is a scenario that can be chosen.
type listing struct {
	Source string // as a command takes it
	Name   string
}

// firstGame is the bundled game that the lab opens on.
const firstGame = "rookery"

// findGames lists what is at a path, or the bundled games if it is empty.
func findGames(path string) ([]game, error) {
	var all games
	if path == "" {
		for _, name := range append([]string{firstGame}, rules.BundledNames()...) {
			all.of(bundled(name))
		}
	} else if slices.Contains(rules.BundledNames(), path) && !exists(path) {
		all.of(path)
	}
	for _, e := range scenarios.Examples() {
		doc, _ := tree.Parse(e.ID, e.TOML) // a test loads every example
		name, _ := doc.Get("ruleset").Text()
		// A file with an example's name would be loaded in its place, and one without combatants is only a stage.
		if !exists(e.ID) && (path == "" || path == name && !exists(path) || path == e.ID) && doc.Get("combatants", "a").String() != "{}" {
			g := all.of(bundled(name))
			g.Scenarios = append(g.Scenarios, listing{e.ID, e.Name})
		}
	}
	if all != nil {
		return all, nil
	}
	if !exists(path) {
		return nil, fmt.Errorf("%s: no such file, folder or bundled game%s", path, diag.Hint(path, rules.BundledNames()))
	}
	for _, file := range candidates(path) {
		all.addScenario(file)
	}
	if all == nil {
		all.of(path)
	}
	return all, nil
}

// candidates returns path if it is a file, and otherwise the TOML files in it and in the folders just below.
func candidates(path string) []string {
	entries, err := os.ReadDir(path)
	if err != nil {
		return []string{path}
	}
	files := watch.In(path)
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, watch.In(filepath.Join(path, entry.Name()))...)
		}
	}
	return files
}

type games []game

// of returns the game of a ruleset, which it adds if need be.
func (all *games) of(ruleset string) *game {
	i := slices.IndexFunc(*all, func(g game) bool { return g.Ruleset == ruleset })
	if i < 0 {
		i, *all = len(*all), append(*all, game{Ruleset: ruleset})
	}
	return &(*all)[i]
}

// rulesetLine finds a scenario's ruleset in a file that is no longer TOML, which must stay listed while it is mended.
var rulesetLine = regexp.MustCompile(`(?m)^\s*ruleset\s*=\s*["']([^"'\r\n]*)`)

// addScenario lists a file if it is a scenario.
func (all *games) addScenario(file string) {
	if !strings.EqualFold(filepath.Ext(file), ".toml") {
		return
	}
	doc, err := tree.Disk.ReadFile(file)
	ruleset, _ := doc.Get("ruleset").Text()
	if err != nil {
		text, _ := tree.Disk.ReadText(file) // loading reports what is wrong
		if found := rulesetLine.FindStringSubmatch(text); found != nil {
			ruleset = found[1]
		}
	}
	if ruleset == "" && (doc.Get("matrix") == nil || doc.Get("combatants") == nil) {
		return
	}
	from := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(file), filepath.FromSlash(path))
	}
	if name, _, _ := strings.Cut(ruleset, "@"); slices.Contains(rules.BundledNames(), name) && !exists(from(ruleset)) {
		ruleset = bundled(ruleset)
	} else if ruleset != "" && !strings.HasPrefix(ruleset, bundledPrefix) {
		ruleset = from(ruleset)
	}
	g := all.of(ruleset)
	name, _ := doc.Get("name").Text()
	g.Scenarios = append(g.Scenarios, listing{file, cmp.Or(name, filepath.Base(file))})
	for _, n := range append(slices.Clip(doc.Get("bases").Items()), doc.Get("bases")) {
		if base, ok := n.Text(); ok && !slices.Contains(g.bases, from(base)) {
			g.bases = append(g.bases, from(base))
		}
	}
}

const bundledPrefix = "bundled:"

// bundled returns how a command must name a bundled ruleset, for a path of that name would come first.
func bundled(name string) string {
	if exists(name) {
		return bundledPrefix + name
	}
	return name
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
