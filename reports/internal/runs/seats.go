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
	table := document.Table{Title: "Each seat, on average", Header: []string{"seat"}}
	for _, seat := range c.Seats {
		table.Add(document.Text(seat.Seat + " " + seat.Name))
	}
	for _, family := range seatFamilies {
		addColumn(&table, family, func(row int) (document.Cell, bool) {
			return c.figure(family + "." + c.Seats[row].Seat)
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
	return unitOf(metric).Cell(value), value != 0
}

// ratio is like figure, for a metric divided by whole.
func (c cell) ratio(unit document.Unit, metric string, whole float64) (document.Cell, bool) {
	value, ok := c.values[metric]
	if !ok || whole == 0 {
		return document.Cell{}, false
	}
	return unit.Cell(value / whole), value != 0
}

// subjects returns the ends, such as a1.firebolt, of the metrics in some families, seat by seat.
func (c cell) subjects(families ...string) []string {
	bySeat := map[string][]string{}
	for _, m := range c.Metrics {
		family, subject, _ := strings.Cut(m.Name, ".")
		if seat, _, ok := strings.Cut(subject, "."); ok && slices.Contains(families, family) {
			bySeat[seat] = appendNew(bySeat[seat], subject)
		}
	}
	var subjects []string
	for _, seat := range c.Seats {
		subjects = append(subjects, bySeat[seat.Seat]...)
	}
	return subjects
}

// label turns a1.firebolt into "a1 firebolt".
func label(subject string) string { return strings.Replace(subject, ".", " ", 1) }

func (c cell) conditions() document.Block {
	families := []string{"uptime", "periodic_damage", "periodic_healing"}
	subjects := slices.DeleteFunc(c.subjects(families...), func(subject string) bool {
		return !slices.ContainsFunc(families, func(family string) bool { return c.values[family+"."+subject] != 0 })
	})
	table := document.Table{
		Title:  "Conditions: " + c.view.timeUnit() + " borne, and what each seat dealt through them",
		Header: []string{"condition"},
	}
	for _, subject := range subjects {
		table.Add(document.Text(label(subject)))
	}
	for _, family := range families {
		addColumn(&table, family, func(row int) (document.Cell, bool) { return c.figure(family + "." + subjects[row]) })
	}
	return table
}
