// Package scenarios loads scenario files: who fights whom under which rules, the
// matrix of variants to try, and the figures expected of them.
//
// A [Scenario] is a matrix of cells. Each [Cell] is built when it is asked for, so
// a million cost no more memory than one. The format is described in
// docs/reference/scenarios.md.
package scenarios

import (
	"cmp"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios/internal/setup"
	"github.com/balancelab/balancelab/sim/strategy"
)

// format is a scenario file.
type format struct {
	header
	Rules *tree.Node `toml:"rules"`
	layerChoice
	setup.Format
}

// header holds the keys that can be read without the rules.
type header struct {
	Name        string                `toml:"name"`
	Description string                `toml:"description"`
	Ruleset     string                `toml:"ruleset"`
	Bases       []string              `toml:"bases,single"`
	Seed        uint64                `toml:"seed" default:"1" limit:"1e19"`
	Trials      int64                 `toml:"trials" default:"10000" min:"1" limit:"1e10"`
	Matrix      []axisFormat          `toml:"matrix"`
	Expect      []expectFormat        `toml:"expect"`
	Metrics     map[string]*tree.Node `toml:"metrics"`
}

// cellKeys are the keys of a scenario that may differ from cell to cell.
var cellKeys = []string{"ruleset", "rules", "layers", "combatants", "fight", "crawl"}

// A Scenario is a checked scenario. It never changes, and is safe for concurrent use.
// One that is nil or was never loaded has no cells: its methods return an error, or else zero values.
type Scenario struct {
	scenarioDoor
	source string
	flags  string // that stand for its Options
	header header
	doc    *tree.Node // with overrides and settings, but without [rules]
	// rulesets holds the rules, with the scenario's changes, for each value that the
	// ruleset key takes; base is the one that holds without any axis.
	rulesets  map[string]*rules.Ruleset
	base      *rules.Ruleset
	templates *tree.Node // the attributes of each Eldiron character in use, by name

	matrix       matrix
	overAxes     []change // from Cell.With
	expectations []Expectation
	definitions  []metric.Definition
	asked        []string // metrics, from Asking
	strategies   map[string]strategy.Strategy
	warnings     []rules.Diagnostic
	store        tree.Store
	files        []string

	variants *variants
	view     func() *tree.Node
}

func (s *Scenario) orZero() *Scenario { return cmp.Or(s, &Scenario{}) }

// Name returns the scenario's name, or else that of its file.
func (s *Scenario) Name() string { return s.orZero().header.Name }

// Source returns the path or the example's name that the scenario was loaded by.
func (s *Scenario) Source() string { return s.orZero().source }

// Seed returns the seed of the dice.
func (s *Scenario) Seed() uint64 { return s.orZero().header.Seed }

// Trials returns the number of fights to play in each cell.
func (s *Scenario) Trials() int64 { return s.orZero().header.Trials }

// Len returns the number of cells: the product of the axes, or 1 without any.
func (s *Scenario) Len() int { return s.orZero().matrix.cells }

// Axes returns the axes of the matrix. From cell to cell, the last varies fastest.
func (s *Scenario) Axes() []Axis {
	axes := make([]Axis, len(s.orZero().matrix.axes))
	for i := range axes {
		axes[i] = Axis{s.matrix.axes[i].Name, copyOf(s.matrix.axes[i].Values).([]any)}
	}
	return axes
}

// Expectations returns the [[expect]] tables, in order.
func (s *Scenario) Expectations() []Expectation {
	all := slices.Clone(s.orZero().expectations)
	for i := range all {
		all[i].Over = slices.Clone(all[i].Over)
	}
	return all
}

// Warnings returns what is allowed but probably not meant, each with its file and
// line. Those of the ruleset itself are left to [rules.Ruleset.Warnings].
func (s *Scenario) Warnings() []rules.Diagnostic { return slices.Clone(s.orZero().warnings) }

// Files returns the files on disk that the scenario was read from, its rules' included.
// Those of [Options.FS] are left out.
func (s *Scenario) Files() []string {
	if misuse.Unmade(s) != nil {
		return nil
	}
	var files []string
	if s.store.FS == nil {
		files = slices.Clone(s.files)
	}
	for _, r := range s.rulesets {
		files = append(files, r.Files()...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Rules returns the ruleset with the scenario's changes, but without those of any axis.
func (s *Scenario) Rules() *rules.Ruleset { return s.orZero().base }

// RulesHash identifies [Scenario.Rules].
func (s *Scenario) RulesHash() string { return s.orZero().base.Hash() }

// RuleValues returns every value of [Scenario.Rules] as TOML, by a path that starts with "rules".
func (s *Scenario) RuleValues() map[string]string {
	if misuse.Unmade(s) != nil {
		return nil
	}
	values := map[string]string{}
	for path, value := range tree.Nest(tree.Path{"rules"}, inside.Of(s.base).Tree()).Leaves() {
		values[path.String()] = value.String()
	}
	return values
}

// Hash identifies all that decides the results but the seed and the number of
// trials. Like [rules.Ruleset.Hash], it does not depend on how files are laid out.
func (s *Scenario) Hash() string {
	if misuse.Unmade(s) != nil {
		return ""
	}
	var at tree.Origin
	inputs := s.doc
	for _, key := range []string{"name", "description", "ruleset", "bases", "seed", "trials", "expect"} {
		inputs = inputs.Delete(key)
	}
	loaded := []*tree.Node{tree.NewString(at, s.base.Hash())}
	for _, name := range slices.Sorted(maps.Keys(s.rulesets)) {
		loaded = append(loaded, tree.NewString(at, s.rulesets[name].Hash()))
	}
	return tree.NewArray(at, inputs, tree.NewArray(at, loaded...), s.templates).Hash()
}
