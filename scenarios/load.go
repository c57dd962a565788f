package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/shell"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/sim/strategy"
)

// Options change a scenario as it is loaded. Their paths start from the current folder.
type Options struct {
	// Bases hold rulesets that others build on. They come before the scenario's own.
	Bases []string
	// Overrides are files to merge on, in order. Each has the shape of a scenario or
	// that of a ruleset.
	Overrides []string
	// Set holds settings written PATH=VALUE, applied last. A value is TOML or a bare word,
	// and a path may be a pattern, as for [Scenario.Match].
	Set []string
	// Ruleset takes the place of the scenario's ruleset key.
	Ruleset string
	// Rules does the same with a ruleset that is already loaded.
	Rules *rules.Ruleset
	// FS, if set, holds every file in place of the disk, and paths start from its root.
	FS fs.FS
	// Strategies play the combatants of these names in place of their priority lists, in whatever
	// is done with the scenario: batches, comparisons, tuning, checks, exact answers and replays.
	Strategies map[string]strategy.Strategy
}

func (o Options) flags() string {
	flags := shell.Flag("--base", o.Bases...) + shell.Flag("--override", o.Overrides...) + shell.Flag("--set", o.Set...)
	if o.Ruleset == "" {
		return flags
	}
	return shell.Flag("--ruleset", o.Ruleset) + flags
}

// Load reads a scenario from a file. A source that is no such file is the name of
// a bundled example. [rules.Diagnostics] takes its error apart.
func Load(source string, opts Options) (*Scenario, error) {
	store := tree.Store{FS: opts.FS}
	info, err := store.Stat(source)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return loadExample(source, opts)
	}
	if err == nil && workbook.Is(source) {
		return nil, diag.List{{File: source, Message: fmt.Sprintf("a workbook is a ruleset, not a scenario; audit it, or name it in a scenario, as in ruleset = %q", filepath.Base(source))}}
	}
	doc, err := store.ReadFile(source)
	if err != nil {
		return nil, err
	}
	return loadSet(loader{Options: opts, dir: filepath.Dir(source), s: &Scenario{source: source, doc: doc, files: []string{source}}})
}

// Parse is Load for TOML that is already in memory. The name stands for its file
// in diagnostics, and other files are looked for beside it.
func Parse(name string, toml []byte, opts Options) (*Scenario, error) {
	doc, err := tree.Parse(name, toml)
	if err != nil {
		return nil, err
	}
	return loadSet(loader{Options: opts, dir: filepath.Dir(name), s: &Scenario{source: name, doc: doc}})
}

// A loader fills in one Scenario.
type loader struct {
	Options
	s       *Scenario
	dir     string // that the scenario's own paths start from
	bundled bool   // a ruleset's name means the bundled one, whatever the current folder holds

	overrides       []*tree.Node // in the shape of a scenario
	ruleEdits       []*tree.Node // the [rules] of the scenario and of each override
	settings        []change
	eldironWarnings diag.List // that the rulesets had before any edit
	cautions        diag.List // those of them that bear on what is played, and any about override files
}

func (l *loader) load() (*Scenario, error) {
	for _, step := range []func() error{
		l.readOverrides, l.readSettings, l.s.readHeader, l.loadRulesets, l.setRules, l.s.checkAxes, l.loadTemplates,
		func() error { return l.s.ready(l.s.matrix.probes()) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	l.s.warnings = l.lint()
	return inside.Of(l.s).Steered(l.Strategies)
}

func (l *loader) readOverrides() error {
	s := l.s
	l.ruleEdits, s.doc = []*tree.Node{s.doc.Get("rules")}, s.doc.Delete("rules")
	for _, file := range l.Overrides {
		over, err := s.store.ReadFile(file)
		if err != nil {
			return err
		}
		if over.Len() == 0 {
			l.cautions = append(l.cautions, diag.Diagnostic{File: file, Message: "an override is empty, and changes nothing"})
		}
		if !isScenarioShaped(over) {
			over = tree.Nest(tree.Path{"rules"}, over)
		}
		l.overrides, l.ruleEdits = append(l.overrides, over), append(l.ruleEdits, over.Get("rules"))
		s.doc, s.files = tree.Merge(s.doc, over.Delete("rules")), append(s.files, file)
	}
	for _, edit := range l.ruleEdits {
		if edit != nil && edit.Kind() != tree.Table {
			return edit.Diagnose(tree.Path{"rules"}, "must be a table of changes; the key that names a ruleset is ruleset")
		}
	}
	return nil
}

// isScenarioShaped tells a scenario's override from a ruleset's. The keys that
// both may have, ruleset and layers, are tables only in a ruleset.
func isScenarioShaped(over *tree.Node) bool {
	for key, value := range over.Entries() {
		if value.Kind() != tree.Table || slices.Contains([]string{"rules", "combatants", "fight", "crawl", "metrics"}, key) {
			return key != "ability_tables"
		}
	}
	return false
}

// readSettings applies those that decide which rules to load, and leaves the rest to setRules.
func (l *loader) readSettings() error {
	_, others := splitRules(l.settings)
	return l.s.changeDoc(others)
}

func (s *Scenario) readHeader() error {
	var f struct {
		header
		Rules      *tree.Node `toml:"rules"`
		Layers     *tree.Node `toml:"layers"`
		Combatants *tree.Node `toml:"combatants"`
		Fight      *tree.Node `toml:"fight"`
		Crawl      *tree.Node `toml:"crawl"`
	}
	if n := s.doc.Get("ruleset"); n.Kind() == tree.Table {
		return n.Diagnose(tree.Path{"ruleset"}, "this is a ruleset, not a scenario; a scenario names one, as in ruleset = %q", filepath.Base(s.source))
	}
	var d decode.Decoder
	if d.Decode(&f, s.doc); d.Err() != nil {
		return d.Err()
	}
	s.header = f.header
	s.header.Name = cmp.Or(f.Name, strings.TrimSuffix(filepath.Base(s.source), ".toml"))
	var err error
	if s.matrix, err = newMatrix(f.Matrix, s.doc.Get("matrix")); err != nil {
		return err
	}
	if s.definitions, err = metric.Define(s.doc.Get("metrics")); err != nil {
		return err
	}
	s.expectations, err = newExpectations(f.Expect, s.doc.Get("expect"), s.matrix)
	return err
}

// loadRulesets loads each that the scenario names, in its ruleset key or on an axis.
func (l *loader) loadRulesets() error {
	s := l.s
	named := s.written("ruleset")
	if l.Rules != nil || l.Ruleset != "" {
		if a := s.matrix.driver(tree.Path{"ruleset"}); a != nil {
			return a.table.Diagnose(tree.Path{"matrix"}, "axis %q chooses the ruleset, so no other can be given", a.Name)
		}
		named = []*tree.Node{tree.NewString(tree.Origin{}, l.Ruleset)}
	}
	if len(named) == 0 {
		return s.doc.Diagnose(nil, `needs ruleset = "NAME", a bundled ruleset or a path from this file%s`, diag.Hint("", rules.BundledNames()))
	}
	s.rulesets = map[string]*rules.Ruleset{}
	for _, n := range named {
		name, _ := n.Text()
		if s.rulesets[name] != nil {
			continue
		}
		r, err := l.loadRuleset(n)
		if err != nil {
			return err
		}
		if inside.Of(r).Model().Policy.StartAsStored {
			l.eldironWarnings = append(l.eldironWarnings, r.Warnings()...)
			l.cautions = append(l.cautions, inside.Of(r).Cautions()...)
		}
		for _, edit := range l.ruleEdits {
			if r, err = override(r, edit); err != nil {
				return err
			}
		}
		s.rulesets[name], s.base = r, cmp.Or(s.base, r)
	}
	return nil
}

func (l *loader) loadRuleset(n *tree.Node) (*rules.Ruleset, error) {
	opts := rules.Options{Bases: slices.Clone(l.Bases), FS: l.FS}
	for _, base := range l.s.header.Bases {
		opts.Bases = append(opts.Bases, l.resolve(base))
	}
	name, _ := n.Text()
	switch {
	case l.Rules != nil:
		return l.Rules, misuse.Unmade(l.Rules)
	case l.Ruleset != "":
		return rules.Load(l.Ruleset, opts)
	case name == "":
		return nil, n.Diagnose(tree.Path{"ruleset"}, "must be the name or the path of a ruleset, not %s", n)
	case l.bundled && slices.Contains(rules.BundledNames(), name):
		name = "bundled:" + name
	}
	opts.Dir = l.dir
	r, err := rules.Load(filepath.FromSlash(name), opts)
	return r, placed(err, n, tree.Path{"ruleset"})
}

// placed moves an error that has no line, such as that of a missing file, to where
// its subject is named.
func placed(err error, name *tree.Node, at tree.Path) error {
	if faults := diag.From(err); len(faults) == 1 && faults[0].Line == 0 && faults[0].Path == "" {
		return name.Diagnose(at, "%v", err)
	}
	return err
}

// resolve returns a path that was written in the scenario.
func (l *loader) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(l.dir, path)
}

func (l *loader) setRules() error {
	if err := l.s.checkNotDriven(l.settings); err != nil {
		return err
	}
	ruleChanges, _ := splitRules(l.settings)
	return l.s.changeRules(ruleChanges)
}
