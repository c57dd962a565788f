package odds

import (
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/stage"
	"github.com/balancelab/balancelab/sim/result"
)

const maxPoints = 10_000

// A grid is the variants of a cell that Options ask for. Each is the cell with some
// settings, so the engine plays it as it would any other.
type grid struct {
	Options
	stage  *stage.Stage
	cell   *scenarios.Cell
	axes   []result.Axis
	points int
	paths  map[string][]string // that each axis sets
	always []scenarios.Setting
}

func newGrid(cell *scenarios.Cell, options Options) (*grid, error) {
	st, err := stage.New(cell, options.Caster, options.Target)
	if err != nil {
		return nil, err
	}
	g := &grid{Options: options, stage: st, cell: cell, points: 1, paths: map[string][]string{}}
	g.Actions = nil
	for _, name := range options.Actions {
		id, err := st.Action(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(g.Actions, id) {
			g.Actions = append(g.Actions, id)
		}
	}
	g.addAxis("level", options.Levels, g.levelPaths()...)
	if err := errors.Join(g.addDCs(), g.addSituations()); err != nil {
		return nil, err
	}
	if g.points > maxPoints {
		return nil, fmt.Errorf("the grid has more than the limit of %d points; give fewer levels or DCs", maxPoints)
	}
	return g, nil
}

func (g *grid) addAxis(name string, values []int, paths ...string) {
	if len(values) == 0 {
		return
	}
	axis := result.Axis{Name: name}
	for _, v := range values {
		axis.Values = append(axis.Values, int64(v))
	}
	g.axes, g.paths[name], g.points = append(g.axes, axis), paths, min(g.points*len(values), maxPoints+1)
}

// levelPaths leaves out companions, which have no table and follow their owners.
func (g *grid) levelPaths() (paths []string) {
	for _, c := range g.stage.Combatants {
		if !c.Companion {
			paths = append(paths, tree.Path{"combatants", c.Name, "level"}.String())
		}
	}
	return paths
}

func (g *grid) addDCs() error {
	if len(g.CastDCs)+len(g.ResistDCs) == 0 {
		return nil
	}
	if len(g.Actions) != 1 {
		return errors.New("a grid of DCs is of one action; name it after the scenario")
	}
	id := g.Actions[0]
	check := new(model.Check)
	if action := g.stage.Rules.Actions[id]; action != nil && action.D20 != nil {
		check = action.D20
	}
	switch {
	case len(g.CastDCs) > 0 && check.CastDC.Root == nil:
		return fmt.Errorf("%s has no cast roll, so there is no Cast DC to vary", id)
	case len(g.ResistDCs) > 0 && check.Save == "":
		return fmt.Errorf("%s has no resist roll, so there is no Resist DC to vary", id)
	}
	at := tree.Path{"rules", "actions", id, "d20"}
	g.addAxis("cast_dc", g.CastDCs, at.Child("cast_dc").String())
	g.addAxis("resist_dc", g.ResistDCs, at.Child("resist_dc").String())
	return nil
}

// addSituations takes the place of any that the rules have by the same ids.
func (g *grid) addSituations() error {
	add := func(id, key string, value int) {
		g.always = append(g.always, scenarios.Setting{Path: "rules.d20.situations." + id, Value: map[string]any{"when": 1, key: value}})
	}
	if g.OutOfCombat {
		add("out_of_combat", "cast_dc", d20.Cast{}.OutOfCombat().Need)
	}
	if g.Bonus != 0 {
		add("bonus", "cast", g.Bonus)
	}
	for _, action := range g.stage.Rules.Actions {
		if action.D20 != nil && action.D20.CastDC.Root != nil {
			return nil
		}
	}
	if len(g.always) > 0 {
		return errors.New("no action of these rules has a cast roll, which is all that a bonus or being out of combat changes")
	}
	return nil
}

func (g *grid) cellAt(at result.At) (*scenarios.Cell, error) {
	settings := slices.Clone(g.always)
	for _, c := range at {
		for _, path := range g.paths[c.Axis] {
			settings = append(settings, scenarios.Setting{Path: path, Value: c.Value})
		}
	}
	return g.cell.With(settings...)
}
