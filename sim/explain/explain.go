// Package explain shows, step by step, where a combatant's attributes and the numbers
// of one hit come from. All are the engine's own, at a fight's first instant.
package explain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/version"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/stage"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/result"
)

// Options say what to explain.
type Options struct {
	Cell      int    // from 0
	Combatant string // a name or a seat
	// Subject is an attribute or an action. Empty means every attribute.
	Subject string
	// Target is whom an action aims at: by default the first foe, or the combatant or an
	// ally for an action that cannot aim at a foe.
	Target string
}

// An Explanation is some attributes, or one Hit and the attributes that its rolls and stages name.
type Explanation struct {
	Format     int         `json:"format"`
	Name       string      `json:"name"`
	Version    string      `json:"version"`
	RulesHash  string      `json:"rules_hash"`
	Cell       result.At   `json:"cell"`
	Combatant  result.Seat `json:"combatant"`
	Hit        *Hit        `json:"hit,omitempty"`
	Attributes []Attribute `json:"attributes"`
	Warnings   []string    `json:"warnings,omitempty"`
}

// An Attribute is one effective value and the way to it.
type Attribute struct {
	Of    result.Seat `json:"of"`
	Name  string      `json:"name"`
	Value float64     `json:"value"`
	// Steps holds the value after each step: base, race, class, level, perk, set,
	// explicit, derived, trait and condition.
	Steps []result.Modifier `json:"steps"`
	// Worn holds what equipped items have of it. That is never added to Value, and counts
	// only where a damage stage sums it.
	Worn []result.Modifier `json:"worn,omitempty"`
}

// Combatant explains an attribute or an action of one combatant.
func Combatant(s *scenarios.Scenario, options Options) (*Explanation, error) {
	cell, err := s.Cell(options.Cell)
	if err != nil {
		return nil, err
	}
	st, err := stage.New(cell, options.Combatant, options.Target)
	if err != nil {
		return nil, err
	}
	own, err := attributesOf(cell, st, st.Actor)
	if err != nil {
		return nil, err
	}
	e := &Explanation{
		Format: result.Format, Name: s.Name(), Version: version.String(), RulesHash: s.RulesHash(),
		Cell: summary.At(summary.Header(s, 0, result.Exact).Axes, options.Cell), Combatant: st.Seats[st.Actor], Warnings: cell.Warnings,
	}
	names := slices.Sorted(maps.Keys(own))
	if options.Subject == "" {
		e.Attributes = only(own, names)
		return e, nil
	}
	if e.Attributes = only(own, []string{options.Subject}); len(e.Attributes) > 0 {
		return e, nil
	}
	action, err := st.Action(options.Subject)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", e.Combatant.Name, diag.Unknown("numeric attribute or action", options.Subject, append(names, st.Actions()...)))
	}
	return e, e.addHit(cell, st, action, own)
}

// only returns the named attributes that exist, each once.
func only(all map[string]Attribute, names []string) []Attribute {
	chosen := []Attribute{}
	for i, name := range names {
		if a, ok := all[name]; ok && !slices.Contains(names[:i], name) {
			chosen = append(chosen, a)
		}
	}
	return chosen
}

// attributesOf joins the steps that built a character to those that the engine takes from there.
func attributesOf(cell *scenarios.Cell, st *stage.Stage, body int) (map[string]Attribute, error) {
	who := st.Combatants[body]
	built, err := inside.Of(cell).Steps(who.Name)
	if err != nil {
		return nil, err
	}
	played, err := play.ExplainAttributes(st.Setup(), body)
	if err != nil {
		return nil, err
	}
	all := map[string]Attribute{}
	for name, breakdown := range played {
		a := Attribute{Of: st.Seats[body], Name: name}
		for _, step := range built {
			if step.Attribute == name {
				a.add(step.Source, formula.Decimal.Widen(step.Value.Number))
			}
		}
		if len(a.Steps) == 0 || a.Value != formula.Decimal.Widen(float32(breakdown.Stored)) {
			a.add("at the start", breakdown.Stored)
		}
		for _, step := range breakdown.Steps {
			a.add(step.Name, step.Value)
		}
		for _, gear := range who.Worn {
			if v := gear.Attributes[name]; v != 0 {
				a.Worn = append(a.Worn, result.Modifier{Name: gear.ID, Value: formula.Decimal.Widen(v)})
			}
		}
		all[name] = a
	}
	return all, nil
}

func (a *Attribute) add(source string, value float64) {
	a.Steps, a.Value = append(a.Steps, result.Modifier{Name: source, Value: value}), value
}
