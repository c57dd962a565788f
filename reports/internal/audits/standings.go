package audits

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/audit"
	"github.com/balancelab/balancelab/sim/result"
)

// mostInText is the largest roster whose matchups and actions the text formats show.
const mostInText = 12

// WinRates returns the win rates under a heading.
func (v View) WinRates(heading string) document.Group {
	field := v.field()
	table := field.Numbers()
	table.Title = "Against the field"
	outside := fmt.Sprintf("Shares of decided fights, with 95%% intervals. Those outside %s are marked.", around(v.Limits.ClassMargin))
	if v.Play == "searched" {
		outside += " All play by searched lists."
	}
	blocks := document.Group{
		document.Heading(heading),
		document.Figure{Title: table.Title, Caption: outside, Chart: field, Instead: []document.Block{table, document.Paragraph(outside)}},
	}
	for _, l := range v.Levels {
		if len(l.Matchups) == 0 {
			continue
		}
		grid := v.matchups(l)
		figure := document.Figure{Title: at("Matchups", l.Level), Chart: grid, Caption: fmt.Sprintf(
			"How often the row beats the column, over both seatings; side a won %s in all. Those outside %s are marked.",
			document.Share.Format(l.SeatA.Value), around(v.Limits.MatchupMargin))}
		if len(l.Standings) <= mostInText {
			figure.Instead = []document.Block{compact(figure.Title, grid)}
		}
		blocks = append(blocks, figure)
	}
	return blocks
}

// field has a row for each fighter and a column for each level.
func (v View) field() document.HeatMap {
	h := document.HeatMap{RowAxis: v.Roster, ColumnAxis: "level", Unit: document.Share, Even: true}
	for _, s := range v.Levels[len(v.Levels)-1].Standings {
		h.Rows, h.Tiles = append(h.Rows, s.Name), append(h.Tiles, slices.Repeat([]document.Tile{{Empty: true}}, len(v.Levels)))
	}
	for column, l := range v.Levels {
		if h.Columns = append(h.Columns, fmt.Sprint(l.Level)); l.Level == 0 {
			h.Columns[column] = "its own"
		}
		for _, s := range l.Standings {
			if row := slices.Index(h.Rows, s.Name); row >= 0 {
				h.Tiles[row][column] = tile(s.Wins, v.Limits.ClassMargin)
			}
		}
	}
	return h
}

func (v View) matchups(l audit.Level) document.HeatMap {
	h := document.HeatMap{RowAxis: v.Roster, ColumnAxis: "foe", Unit: document.Share, Even: true}
	index := map[string]int{}
	for i, s := range l.Standings {
		index[s.Name], h.Rows = i, append(h.Rows, s.Name)
		h.Tiles = append(h.Tiles, slices.Repeat([]document.Tile{{Empty: true}}, len(l.Standings)))
	}
	h.Columns = h.Rows
	for _, m := range l.Matchups {
		a, b, losses := index[m.A], index[m.B], result.Estimate{Value: 1 - m.Wins.Value, Low: 1 - m.Wins.High, High: 1 - m.Wins.Low}
		h.Tiles[a][b], h.Tiles[b][a] = tile(m.Wins, v.Limits.MatchupMargin), tile(losses, v.Limits.MatchupMargin)
	}
	return h
}

// compact numbers the columns and leaves out the intervals, so that a grid fits a terminal.
func compact(title string, grid document.HeatMap) document.Table {
	t := grid.Numbers()
	t.Title, t.Header[0] = title, "row beats column"
	for i, row := range t.Rows {
		t.Header[i+1], row[0].Text = fmt.Sprint(i+1), fmt.Sprintf("%d %s", i+1, row[0].Text)
		for j := range row[1:] {
			row[j+1].Text, row[j+1].Aside = strings.TrimSuffix(row[j+1].Text, "%"), ""
		}
	}
	return t
}

// play compares the tiers, and shows the lists that search found.
func (v View) play() document.Group {
	blocks := document.Group{
		document.Heading("Tiers of play"),
		document.Paragraph("Wins when everybody plays at random, by the default lists, and by lists that search improved; " +
			"the points that a searched list gains against default ones; how often the first mover wins the mirror match; and how often a rational player makes each pick."),
	}
	for _, l := range v.Levels {
		t := document.Table{Title: at("Play", l.Level), Header: []string{v.Roster, "random", "default", "searched", "skill", "first mover", "picked", "duration", "timeouts"}}
		lists := document.Table{Header: []string{v.Roster, "priority"}}
		for _, s := range l.Standings {
			t.Add(document.Text(s.Name), rate(s.Tiers.Random), rate(s.Tiers.Default), rate(s.Tiers.Searched), gain(s.Skill), rate(s.FirstMover),
				orBlank(document.Share, s.Mix), document.Amount.Cell(s.Duration), document.Share.Cell(s.Timeouts))
			if s.Priority != nil {
				lists.Add(document.Text(s.Name), document.Text(inWords(s.Priority)))
			}
		}
		blocks = append(blocks, t)
		if len(lists.Rows) > 0 {
			blocks = append(blocks, listed(at("Lists that beat the default", l.Level), lists, len(l.Standings) <= mostInText))
		}
	}
	return blocks
}

// listed folds lists away on a page. The text formats show them a line each, if the roster is small.
func listed(title string, lists document.Table, inText bool) document.Fold {
	fold := document.Fold{Title: title, Blocks: []document.Block{lists}}
	if inText {
		var notes document.Notes
		for _, row := range lists.Rows {
			notes = append(notes, document.Note{Label: row[0].Text, Text: row[1].Text})
		}
		fold.Instead = []document.Block{document.Paragraph(title + ":"), notes}
	}
	return fold
}

// gain is blank where nothing was gained or lost.
func gain(e result.Estimate) document.Cell {
	if e.Value == 0 {
		return document.Cell{}
	}
	return document.Points.Brief(document.Estimate(e))
}

func (v View) houses() document.Group {
	if len(v.Houses) == 0 {
		return nil
	}
	t := document.Table{Header: []string{"house", "class", "level", "new perks", "gain"}, Keys: 3}
	for _, h := range v.Houses {
		t.Add(document.Text(houseName(h)), document.Text(h.Class), document.Int(h.Level), document.Text(strings.Join(h.Perks, ", ")), gain(h.Gain))
	}
	return document.Group{
		document.Heading("Houses"),
		document.Paragraph("The points that all of a member's perks so far gain against its like without a house, at each level that brings one."),
		t,
	}
}

func houseName(h audit.House) string {
	if h.Clan == "" {
		return h.House
	}
	return h.House + ", " + h.Clan
}

func orBlank(unit document.Unit, value float64) document.Cell {
	if value == 0 {
		return document.Cell{}
	}
	return unit.Cell(value)
}

func inWords(list []result.Entry) string {
	var entries []string
	for _, e := range list {
		text := e.Action
		if e.When != "" {
			text += " when " + e.When
		}
		if e.Overdraw {
			text += ", overdrawing"
		}
		entries = append(entries, text)
	}
	return strings.Join(entries, "; ")
}
