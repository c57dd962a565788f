package runs

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
)

// seatFamilies are the metrics of a seat, in the order shown.
var seatFamilies = []string{
	"survival", "health_left", "pool_left", "damage", "damage_taken", "overkill", "backlash", "dps",
	"held", "starved", "starved_items", "whiffs", "stamina_spent", "damage_per_stamina", "time_to_kill", "xp",
}

func (c cell) seats() document.Table {
	table := document.Table{Title: "Each combatant, on average", Header: []string{"combatant"}}
	for _, who := range c.roster {
		table.Add(document.Text(c.roster.label(who)))
	}
	if len(c.roster) < len(c.Seats) {
		table.Title += ", with the points of several of a kind added up"
	}
	for _, family := range seatFamilies {
		addColumn(&table, family, func(row int) (document.Cell, bool) {
			return c.figure(family + "." + c.roster[row].seats[0])
		})
	}
	return table
}

// addColumn adds a column, unless none of its cells is worth showing.
func addColumn(table *document.Table, header string, cellOf func(row int) (cell document.Cell, worthShowing bool)) {
	cells := make([]document.Cell, len(table.Rows))
	show := false
	for row := range cells {
		cell, worth := cellOf(row)
		cells[row], show = cell, show || worth
	}
	if !show {
		return
	}
	table.Header = append(table.Header, header)
	for row, cell := range cells {
		table.Rows[row] = append(table.Rows[row], cell)
	}
}

// figure returns a metric, blank if it is absent, and whether it is other than 0.
func (c cell) figure(metric string) (document.Cell, bool) {
	value, ok := c.values[metric]
	if !ok {
		return document.Cell{}, false
	}
	return c.view.unit(metric).Cell(value), value != 0
}

// ratio is like figure, for a metric divided by whole.
func (c cell) ratio(unit document.Unit, metric string, whole float64) (document.Cell, bool) {
	value, ok := c.values[metric]
	if !ok || whole == 0 {
		return document.Cell{}, false
	}
	return unit.Cell(value / whole), value != 0
}

// subjects returns the ends, such as a1.firebolt, of the metrics in some families, combatant by combatant.
func (c cell) subjects(families ...string) []string {
	bySeat := map[string][]string{}
	for _, m := range c.gathered {
		family, subject, _ := strings.Cut(m.Name, ".")
		if seat, _, ok := strings.Cut(subject, "."); ok && slices.Contains(families, family) {
			bySeat[seat] = appendNew(bySeat[seat], subject)
		}
	}
	var subjects []string
	for _, who := range c.roster {
		subjects = append(subjects, bySeat[who.seats[0]]...)
	}
	return subjects
}

// label turns a1.firebolt into "wizard firebolt".
func (c cell) label(subject string) string {
	seat, id, _ := strings.Cut(subject, ".")
	who, _ := c.roster.at(seat)
	return c.roster.label(who) + " " + id
}

func (c cell) conditions() document.Block {
	families := []string{"uptime", "periodic_damage", "periodic_healing"}
	subjects := slices.DeleteFunc(c.subjects(families...), func(subject string) bool {
		return !slices.ContainsFunc(families, func(family string) bool { return c.values[family+"."+subject] != 0 })
	})
	table := document.Table{
		Title:  "Conditions: " + c.view.timeUnit() + " under each, and what each combatant dealt through them",
		Header: []string{"condition"},
	}
	for _, subject := range subjects {
		table.Add(document.Text(c.label(subject)))
	}
	for _, family := range families {
		addColumn(&table, family, func(row int) (document.Cell, bool) { return c.figure(family + "." + subjects[row]) })
	}
	return table
}
