package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/explain"
	"github.com/balancelab/balancelab/sim/result"
)

// Explanation returns a report on the steps to a combatant's attributes or to one hit.
func Explanation(e *explain.Explanation) *Report {
	return newReport(e, func() *document.Document {
		v := &explanationView{Document: document.Document{Title: seatLabel(e.Combatant), Facts: cellFacts(e.Name, e.Cell)}}
		if h := e.Hit; h != nil {
			v.Title = fmt.Sprintf("%s: %s on %s", v.Title, h.Action, seatLabel(h.Target))
			v.roll("cast", h.Cast)
			v.roll("resist", h.Resist)
			for _, check := range h.Checks {
				v.roll(check.Check, &check)
			}
			v.amount("damage", h.Damage)
			v.amount("healing", h.Healing)
			for _, a := range h.Further {
				if a.Kind == "" {
					v.amount("further healing", &a)
				} else {
					v.amount("further damage", &a)
				}
			}
			if len(v.Blocks) == 0 {
				v.Add(document.Paragraph("It has no roll, no damage and no healing."))
			}
		}
		v.attributes(e.Attributes)
		if e.Hit != nil {
			v.Add(obstacleNote(e.Hit.Action, e.Hit.Obstacle))
		}
		v.Add(warningNotes(e.Warnings))
		v.Data = document.Data{Header: []string{"subject", "step", "value"}, Rows: slices.Values(v.rows)}
		return &v.Document
	})
}

type explanationView struct {
	document.Document
	rows [][]document.Cell
}

// record keeps a figure for CSV, and returns its cell.
func (v *explanationView) record(subject, step string, value float64) document.Cell {
	v.rows = append(v.rows, []document.Cell{document.Text(subject), document.Text(step), document.Number(value)})
	return document.Number(value)
}

func (v *explanationView) roll(name string, r *explain.Roll) {
	if r == nil {
		return
	}
	t := document.Table{Title: strings.TrimSpace(r.Save + " " + name + " roll"), Header: []string{"", "total", "from"}}
	if r.Outcome != "" {
		t.Title += ", taken as " + r.Outcome
	}
	add := func(subject string, dice []string, parts []result.Modifier) {
		total := 0.0
		for _, part := range parts {
			total += part.Value
			v.record(name+" "+subject, part.Name, part.Value)
		}
		t.Add(document.Text(subject), document.Number(total), document.Text(strings.Join(slices.Concat(dice, namedParts(parts)), ", ")))
	}
	add("bonus", r.Dice, r.Bonus)
	add("DC", r.DCDice, r.DC)
	if len(r.Advantage) > 0 {
		add("advantage", nil, r.Advantage)
	}
	v.Add(t)
}

func namedParts(parts []result.Modifier) (words []string) {
	for _, part := range parts {
		words = append(words, document.Number(part.Value).Text+" ("+part.Name+")")
	}
	return words
}

func (v *explanationView) amount(name string, a *explain.Amount) {
	if a == nil {
		return
	}
	for _, part := range a.Bonus {
		v.record(name+" bonus", part.Name, part.Value)
	}
	t := document.Table{Title: strings.TrimSpace(a.Kind + " " + name + " of a full hit"), Header: []string{"step", "min", "mean", "max"}}
	for i, step := range a.Steps {
		label := step.Name
		if terms := slices.Concat(a.Dice, namedParts(a.Bonus)); i == 0 && len(terms) > 0 {
			label = strings.ReplaceAll(strings.Join(terms, " + "), "+ -", "- ")
		}
		least := v.record(name+" min", label, step.Outcomes[0].Value)
		v.record(name+" mean", label, step.Mean)
		t.Add(document.Text(label), least, document.Amount.Cell(step.Mean), v.record(name+" max", label, step.Outcomes[len(step.Outcomes)-1].Value))
	}
	v.Add(t)
}

func (v *explanationView) attributes(attributes []explain.Attribute) {
	t := document.Table{Header: []string{"attribute", "step", "change", "value"}, Keys: 2}
	worn := false
	for _, a := range attributes {
		subject, before := a.Of.Name+" "+a.Name, 0.0
		for i, step := range a.Steps {
			name, change := document.Text(subject), document.Cell{}
			if i > 0 {
				name, change = document.Cell{}, signed(step.Value-before)
			}
			t.Add(name, document.Text(step.Name), change, v.record(subject, step.Name, step.Value))
			before = step.Value
		}
		for _, item := range a.Worn {
			change := signed(item.Value)
			change.Marked, worn = true, true
			v.record(subject, "item "+item.Name, item.Value)
			t.Add(document.Cell{}, document.Text("item "+item.Name), change)
		}
	}
	v.Add(t)
	if worn {
		v.Add(document.Paragraph("* Never added to its wearer's value. It counts only where a damage stage sums what is worn."))
	}
}

func signed(change float64) document.Cell {
	return document.Cell{Text: fmt.Sprintf("%+.7g", change), Numeric: true}
}

func seatLabel(s result.Seat) string { return s.Name + " (" + s.Seat + ")" }

func cellFacts(scenario string, at result.At) []document.Fact {
	facts := []document.Fact{{Name: "scenario", Value: scenario}}
	if len(at) > 0 {
		facts = append(facts, document.Fact{Name: "from cell", Value: at.String()})
	}
	return facts
}

func obstacleNote(action, obstacle string) document.Notes {
	if obstacle == "" {
		return nil
	}
	return document.Notes{{Tone: document.Muted, Label: "note", Text: action + " could not be used as the fight starts: " + obstacle}}
}

func warningNotes(warnings []string) (notes document.Notes) {
	for _, text := range warnings {
		notes = append(notes, document.Note{Tone: document.Warning, Label: "warning", Text: text})
	}
	return notes
}
