// Package odds gives the exact chances of one use of an action, and of skill checks.
// It has the engine play every way that the dice can fall at a fight's first instant.
package odds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/stage"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// Options say whose odds are wanted. The zero value gives those of every action that a1 knows.
type Options struct {
	Cell int // from 0
	// Caster and Target are names or seats. The target is by default the first foe, or
	// the caster or an ally for an action that cannot aim at a foe.
	Caster, Target string
	Actions        []string

	// Each of these that is not empty is an axis of the result. Levels are given to the
	// whole fight, and the DCs to the one action that Actions must then hold.
	Levels, CastDCs, ResistDCs []int

	OutOfCombat bool // lowers the Cast DC, as [d20.Cast.OutOfCombat] does
	Bonus       int  // is added to the cast roll
}

// A Result has a Row for each action at each point of its axes; the last varies fastest.
type Result struct {
	Format    int           `json:"format"`
	Name      string        `json:"name"`
	Version   string        `json:"version"`
	RulesHash string        `json:"rules_hash"`
	Cell      result.At     `json:"cell"`
	Caster    result.Seat   `json:"caster"`
	Axes      []result.Axis `json:"axes,omitempty"`
	Rows      []Row         `json:"rows"`
	Warnings  []string      `json:"warnings,omitempty"`
}

// A Row is one use of an action on one target.
type Row struct {
	Action string      `json:"action"`
	Target result.Seat `json:"target"`
	At     result.At   `json:"at"`

	// These five chances add up to 1. Without a resist roll, what lands is Full.
	Misfire  float64 `json:"misfire"`
	Fizzle   float64 `json:"fizzle"`
	Resisted float64 `json:"resisted"`
	Partial  float64 `json:"partial"`
	Full     float64 `json:"full"`
	// Crit is a part of the last three.
	Crit float64 `json:"crit"`
	// Outcomes are those of the ruleset's own checks, in the order in which they are made.
	Outcomes []Outcome `json:"outcomes,omitempty"`

	// These are means over all outcomes. Damage and Healing are what the action itself
	// deals, not its conditions, and are not capped by the target's health.
	Damage   float64 `json:"damage"`
	Healing  float64 `json:"healing"`
	Backlash float64 `json:"backlash"`
	Cost     float64 `json:"cost"` // in pool points
	// DamagePerPoint and HealingPerPoint are 0 for an action that is free.
	DamagePerPoint  float64 `json:"damage_per_point"`
	HealingPerPoint float64 `json:"healing_per_point"`

	// Obstacle says why the caster could not in fact use the action at that instant.
	Obstacle string `json:"obstacle,omitempty"`
}

// An Outcome is one of a check's, and the mean number of Times that it comes in one use.
// For a check that is made once, that is its chance.
type Outcome struct {
	Check string  `json:"check"`
	Name  string  `json:"name"`
	Times float64 `json:"times"`
}

// Actions returns the odds of actions in one cell of a scenario.
func Actions(ctx context.Context, s *scenarios.Scenario, options Options) (*Result, error) {
	if err := misuse.Unmade(ctx, s); err != nil {
		return nil, err
	}
	cell, err := s.Cell(options.Cell)
	if err != nil {
		return nil, err
	}
	g, err := newGrid(cell, options)
	if err != nil {
		return nil, err
	}
	r := &Result{
		Format: result.Format, Name: s.Name(), Version: version.String(), RulesHash: s.RulesHash(),
		Cell: summary.At(summary.Header(s, 0, result.Exact).Axes, options.Cell), Caster: g.stage.Seats[g.stage.Actor], Axes: g.axes,
	}
	for point := range g.points {
		at := summary.At(g.axes, point)
		if err := cmp.Or(ctx.Err(), summary.InCell(at.String(), r.addRows(g, at))); err != nil {
			return nil, err
		}
	}
	if len(r.Rows) == 0 {
		return nil, fmt.Errorf("%s knows no action that it can use on %s; name one, to see why", r.Caster.Name, cmp.Or(options.Target, "anybody"))
	}
	slices.SortStableFunc(r.Rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(slices.Index(g.Actions, a.Action), slices.Index(g.Actions, b.Action)), cmp.Compare(a.Action, b.Action))
	})
	slices.Sort(r.Warnings)
	r.Warnings = slices.Compact(r.Warnings)
	return r, nil
}

func (r *Result) addRows(g *grid, at result.At) error {
	cell, err := g.cellAt(at)
	if err != nil {
		return err
	}
	st, err := stage.New(cell, g.Caster, g.Target)
	if err != nil {
		return err
	}
	r.Warnings = append(r.Warnings, cell.Warnings...)
	actions := g.Actions
	if len(actions) == 0 {
		for _, e := range program.Repertoire(st.Rules, st.Combatants[st.Actor]) {
			actions = append(actions, e.Action)
		}
	}
	for _, action := range actions {
		switch use, err := st.Use(action); {
		case err == nil:
			r.Rows, r.Warnings = append(r.Rows, newRow(action, st.Seats[use.Target], at, use)), append(r.Warnings, use.Warnings...)
		case len(g.Actions) > 0 || !errors.Is(err, play.ErrCannotAim):
			return err
		}
	}
	return nil
}

func newRow(action string, target result.Seat, at result.At, u *stage.Use) Row {
	row := Row{
		Action: action, Target: target, At: at, Obstacle: u.Obstacle,
		Misfire: rounded(u.Cast[d20.Misfire]), Fizzle: rounded(u.Cast[d20.Fizzle]), Crit: rounded(u.Cast[d20.Crit]),
		Resisted: rounded(u.Resist[d20.Resisted]), Partial: rounded(u.Resist[d20.Partial]), Full: rounded(u.Resist[d20.Full]),
		Damage: rounded(u.Damage), Healing: rounded(u.Healing), Backlash: rounded(u.Backlash), Cost: rounded(u.Cost),
	}
	for _, o := range u.Outcomes {
		row.Outcomes = append(row.Outcomes, Outcome{o.Check, o.Name, rounded(o.Times)})
	}
	if u.Cost > 0 {
		row.DamagePerPoint, row.HealingPerPoint = rounded(u.Damage/u.Cost), rounded(u.Healing/u.Cost)
	}
	return row
}

func rounded(v float64) float64 { return result.Estimate{Value: v}.Rounded(result.Exact).Value }
