// Package setup turns the combatants, the fight and the crawl of one cell into the
// model that the engine plays.
package setup

import (
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/character"
	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// Format holds the keys of a scenario that this package reads.
type Format struct {
	Combatants map[string]*Combatant `toml:"combatants"`
	Fight      Fight                 `toml:"fight"`
	Crawl      *Crawl                `toml:"crawl"`
}

// A World is what a scenario's combatants refer to.
type World struct {
	Rules *model.Rules
	// Characters holds the attributes of each Eldiron template that a combatant names.
	Characters *tree.Node
	// Mentions reports whether a word occurs anywhere in the rules. Schema 1 lets
	// rules read attributes that they do not declare.
	Mentions func(word string) bool
}

// Build returns the setup that a scenario describes, and warnings that name no
// file. Its error is a [diag.List].
func Build(w World, scenario *tree.Node) (*model.Setup, []string, error) {
	return newBuilder(w, scenario).buildSetup()
}

// Steps returns how the attributes of a combatant or a companion came about.
func Steps(w World, scenario *tree.Node, name string) ([]character.Step, error) {
	b := newBuilder(w, scenario)
	if _, _, err := b.buildSetup(); err != nil {
		return nil, err
	}
	sheet, err := character.Explain(w.Rules, b.specs[name])
	if err != nil {
		return nil, err
	}
	return sheet.Steps, nil
}

func (b *builder) buildSetup() (*model.Setup, []string, error) {
	b.decode(&b.fight, "fight")
	b.decode(&b.crawl, "crawl")
	if len(b.faults) > 0 {
		return nil, nil, b.faults.Err()
	}
	s := &model.Setup{Rules: b.Rules}
	if b.crawl != nil {
		s.Fight, s.Crawl = b.buildCrawl()
	} else {
		s.Fight = b.buildFight()
	}
	if len(b.faults) > 0 {
		return nil, nil, b.faults.Err()
	}
	return s, b.warnings, nil
}

// Check returns the faults in the keys of every combatant, fighting or not.
func Check(w World, scenario *tree.Node) error {
	b := newBuilder(w, scenario)
	for _, name := range scenario.Get("combatants").Keys() {
		b.read(name)
	}
	return b.faults.Err()
}

type builder struct {
	World
	scenario *tree.Node
	fight    Fight
	crawl    *Crawl
	groups   map[string]group // by name, built when first listed
	specs    map[string]character.Spec

	faults   diag.List
	warnings []string
}

func newBuilder(w World, scenario *tree.Node) *builder {
	return &builder{World: w, scenario: scenario, groups: map[string]group{}, specs: map[string]character.Spec{}}
}

// decode reads the value at a path of the scenario.
func (b *builder) decode(target any, path ...string) {
	b.decodeNode(target, b.scenario.Get(path...), path...)
}

func (b *builder) decodeNode(target any, n *tree.Node, path ...string) {
	d := decode.For(b.Rules)
	d.Decode(target, n, path...)
	b.faults = slices.Concat(b.faults, d.Faults, d.Doubts)
}

func (b *builder) fail(path tree.Path, format string, args ...any) {
	b.faults = append(b.faults, b.scenario.Nearest(path...).Diagnose(path, format, args...))
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
