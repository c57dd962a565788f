package scenarios

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/character"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios/internal/setup"
)

// A Cell is one point of a scenario's matrix: one fight or crawl, ready to play.
type Cell struct {
	Index    int
	At       []any    // its value on each axis
	Warnings []string // about this cell alone; they name no file

	door
	setup *model.Setup
	of    *Scenario
}

// With returns the cell with settings laid over its axes, and under its layers.
func (c *Cell) With(settings ...Setting) (*Cell, error) {
	if c == nil || c.of == nil {
		return nil, errors.New("the cell is of no scenario; use one from Scenario.Cell")
	}
	changes, err := changesOf(settings)
	if err != nil {
		return nil, err
	}
	changed := *c.of
	changed.overAxes, changed.variants = slices.Concat(changed.overAxes, changes), new(variants)
	return changed.Cell(c.Index)
}

type door = inside.Door[internals]

// internals is what [inside.Of] returns for a cell.
type internals struct{ *Cell }

// Setup returns what the engine plays, which must not be changed.
func (c internals) Setup() *model.Setup { return c.setup }

// Written returns the cell's scenario as its files, overrides and settings give it, with its rules
// under "rules". That key is missing if an axis chooses among rulesets.
func (c internals) Written() *tree.Node {
	if len(c.of.rulesets) > 1 {
		return c.of.doc
	}
	return tree.Merge(c.of.doc, asScenario(c.of.base))
}

// Steps returns how the attributes of a combatant or a companion came about.
func (c internals) Steps(name string) ([]character.Step, error) {
	d, err := c.of.draft(c.Index)
	if err != nil {
		return nil, err
	}
	return setup.Steps(c.of.world(d.variant), d.doc, name)
}

// Cell builds the cell with an index from 0. Load has tried each axis by itself,
// but values of several may still fail together; the error then names the cell.
func (s *Scenario) Cell(index int) (*Cell, error) {
	if err := misuse.Unmade(s); err != nil {
		return nil, err
	}
	if index < 0 || index >= s.Len() {
		return nil, fmt.Errorf("no cell %d; %s has cells 0 to %d", index, s.source, s.Len()-1)
	}
	cell := &Cell{Index: index, At: make([]any, len(s.matrix.axes)), of: s}
	cell.door = inside.DoorTo(internals{cell})
	for i, a := range s.matrix.axes {
		cell.At[i] = copyOf(a.Values[a.digit(index)])
	}
	d, err := s.draft(index)
	if err != nil {
		return nil, s.inCell(index, err)
	}
	if cell.setup, cell.Warnings, err = setup.Build(s.world(d.variant), d.doc); err != nil {
		return nil, s.inCell(index, err)
	}
	for _, conflict := range d.conflicts {
		cell.Warnings = append(cell.Warnings, conflict.Path+": "+conflict.Message)
	}
	return cell, nil
}

// A draft is a cell with its axes and then its layers applied, and nothing built yet.
type draft struct {
	*variant
	doc       *tree.Node
	conflicts diag.List // between layers
}

func (s *Scenario) draft(index int) (draft, error) {
	var changes []change
	key := 0
	for _, a := range s.matrix.axes {
		for _, path := range a.paths {
			changes = append(changes, change{path, a.value(a.digit(index))})
		}
		if a.touches("ruleset", "rules", "layers") {
			key = key*len(a.Values) + a.digit(index)
		}
	}
	ofRules, others := splitRules(append(changes, s.overAxes...))
	edit, err := patch(s.doc, others...)
	if err != nil {
		return draft{}, err
	}
	doc := tree.Merge(s.doc, edit)
	v, err := s.variants.get(key, func() (*variant, error) {
		r := s.base
		if name, ok := edit.Get("ruleset").Text(); ok {
			r = s.rulesets[name]
		}
		r, err := changedRules(r, ofRules)
		if err != nil {
			return nil, err
		}
		return layered(r, doc.Get("layers"))
	})
	if err != nil {
		return draft{}, err
	}
	return v.layOver(doc)
}

func (s *Scenario) world(v *variant) setup.World {
	return setup.World{Rules: inside.Of(v).Model(), Characters: s.templates, Mentions: v.mentions}
}

// inCell says which cell each fault is in, unless it is there without the matrix too.
func (s *Scenario) inCell(index int, err error) error {
	if len(s.matrix.axes) == 0 {
		return err
	}
	plain := *s
	plain.matrix, plain.variants = matrix{cells: 1}, new(variants)
	everywhere := diag.From(plain.try(0))
	var at []string
	for _, a := range s.matrix.axes {
		at = append(at, a.Name+" = "+a.value(a.digit(index)).String())
	}
	faults := slices.Clone(diag.From(err))
	for i, d := range faults {
		if !slices.Contains(everywhere, d) {
			faults[i].Message += fmt.Sprintf(" (in cell %d: %s)", index, strings.Join(at, ", "))
		}
	}
	return faults.Err()
}

// ready gives a new scenario caches of its own, and tries some of its cells.
func (s *Scenario) ready(cells []int) error {
	s.variants, s.view, s.scenarioDoor = new(variants), sync.OnceValue(s.newView), inside.DoorTo(scenarioInternals{s})
	for _, index := range cells {
		if err := s.try(index); err != nil {
			return s.inCell(index, err)
		}
	}
	return nil
}

// try returns all the faults of a cell, even those of combatants that it leaves out.
func (s *Scenario) try(index int) error {
	d, err := s.draft(index)
	if err != nil {
		return err
	}
	_, _, err = setup.Build(s.world(d.variant), d.doc)
	return slices.Concat(diag.From(err), diag.From(setup.Check(s.world(d.variant), d.doc))).Err()
}
