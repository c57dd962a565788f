package tables

import (
	"slices"
	"strconv"
	"time"
)

// This file holds the doubts that no one cell shows, but a whole column does.

// survey looks over the rows of a table once each has been read.
func (s *sheet) survey(rows []record) {
	for _, c := range columns {
		if c.numeric && s.header.has(c) && s.tab == "" { // a workbook says which cells are dates
			s.warnOfDates(rows, c)
		}
	}
	s.doubtCastHeading(rows)
	s.warnOfSpellLevels(rows)
	if len(s.idle) > 0 {
		others := "this row does nothing"
		if len(s.idle) > 1 {
			others = "this row and " + strconv.Itoa(len(s.idle)-1) + " more do nothing"
		}
		s.warn(s.idle[0], s.header.index[nameColumn], "%s in a fight; fill in damage, healing or a condition, or write a result under [actions]", others)
	}
}

// Spreadsheets count days from dayZero. These are the first days of 2000 and of 2040.
const firstDay, lastDay = 36526, 51136

var dayZero = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)

// warnOfDates finds what was typed as 1-6 or 8/7/6 and saved as the number of a day.
// Among other numbers of that size, such a one is just a number.
func (s *sheet) warnOfDates(rows []record, c *column) {
	var dated []record
	for _, r := range rows {
		switch n, _ := strconv.Atoi(s.cell(r, c)); {
		case n >= firstDay && n < lastDay && n%500 != 0:
			dated = append(dated, r)
		case n >= firstDay/4:
			return
		}
	}
	for _, r := range dated {
		n, _ := strconv.Atoi(s.cell(r, c))
		s.warn(r, s.header.index[c], "%d may be the date %s, which a spreadsheet makes of a range such as 1-6; if so, format the column as text and write the value again",
			n, dayZero.AddDate(0, 0, n).Format("2 January 2006"))
	}
}

// leastDC is below any DC in real use, and above most casting times.
const leastDC = 5

// doubtCastHeading lets the cells settle whether "Cast" is a DC or a casting time.
func (s *sheet) doubtCastHeading(rows []record) {
	if !s.header.has(castColumn) || s.spec.Columns[mapKey(castColumn)] != "" || !isAnyOf(remark().ReplaceAllString(s.cell(s.header.record, castColumn), ""), "cast") ||
		isAnyOf(remark().FindString(s.cell(s.header.record, castColumn)), "(dc)", "[dc]") {
		return
	}
	bare, highest := false, 0
	for _, r := range rows {
		if n, err := strconv.ParseUint(s.cell(r, castColumn), 10, 31); err == nil {
			bare, highest = true, max(highest, int(n))
		}
	}
	const cure = `head it "cast dc", or list it in ignore_columns`
	switch {
	case bare && highest < leastDC:
		s.fail(s.header.record, s.header.index[castColumn], "numbers this low look like casting times, which are not played, and not like DCs; %s", cure)
	case bare:
		s.warn(s.header.record, s.header.index[castColumn], "this is read as the DC to cast, not as a time or a bonus; %s", cure)
	}
}

// warnOfSpellLevels finds a table of cantrips and spells, whose levels are not the caster's.
func (s *sheet) warnOfSpellLevels(rows []record) {
	first := slices.IndexFunc(rows, func(r record) bool { return isCantrip(s.cell(r, levelColumn)) })
	if first >= 0 && isAnyOf(s.cell(s.header.record, levelColumn), "level", "lvl", "lv") && slices.ContainsFunc(rows, func(r record) bool {
		level, _ := new(cellReader).level(s.cell(r, levelColumn))
		return level > 1
	}) {
		s.warn(rows[first], s.header.index[levelColumn], `this looks like a spell's level, but the column is read as the character's level that unlocks a row; `+
			`write those, and head it "unlock level"`)
	}
}
