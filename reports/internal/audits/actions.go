package audits

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/audit"
)

// actions shows those of the top level, and folds the other levels' away.
func (v View) actions() document.Group {
	blocks := document.Group{
		document.Heading("Actions"),
		document.Paragraph("Each action's share of all that its " + v.Roster + " does; the health that it takes or gives for each use and each point of pool; " +
			"and the points of win rate that a ban changes, by default lists on the same dice."),
	}
	top := v.Levels[len(v.Levels)-1]
	blocks = append(blocks, costliestBans(top))
	for _, l := range slices.Backward(v.Levels) {
		table := v.actionTable(l)
		if l.Level == top.Level && len(l.Standings) <= mostInText {
			blocks = append(blocks, table)
		} else {
			blocks = append(blocks, document.Fold{Title: table.Title, Blocks: []document.Block{table}})
		}
	}
	return blocks
}

func costliestBans(l audit.Level) document.Block {
	const most = 12
	actions := slices.SortedStableFunc(slices.Values(l.Actions), func(a, b audit.Action) int { return cmp.Compare(a.Banned.Value, b.Banned.Value) })
	bars := document.Bars{Axis: "action", Measure: "points of win rate", Unit: document.Points}
	for _, a := range actions[:min(most, len(actions))] {
		if a.Banned.High < 0 {
			bars.Rows = append(bars.Rows, document.Bar{Label: a.Fighter + ": " + a.Action, Estimate: document.Estimate(a.Banned)})
		}
	}
	if len(bars.Rows) == 0 {
		return document.Group{}
	}
	figure := document.Figure{Title: at("The costliest bans", l.Level), Chart: bars}
	if len(l.Standings) > mostInText {
		figure.Instead = []document.Block{bars.Numbers()}
	}
	return figure
}

func (v View) actionTable(l audit.Level) document.Table {
	t := document.Table{Title: at("Actions", l.Level), Header: []string{v.Roster, "action", "share", "per use", "per pool point", "if banned"}, Keys: 2}
	for _, a := range slices.SortedStableFunc(slices.Values(l.Actions), func(a, b audit.Action) int {
		return cmp.Or(cmp.Compare(a.Fighter, b.Fighter), cmp.Compare(b.Share, a.Share))
	}) {
		banned := document.Points.Brief(document.Estimate(a.Banned))
		if a.Banned.Low <= 0 && a.Banned.High >= 0 {
			banned = document.Cell{Text: "no change seen", Tone: document.Muted}
		}
		t.Add(document.Text(a.Fighter), document.Text(a.Action), document.Share.Cell(a.Share), orBlank(document.Amount, a.PerUse), orBlank(document.Amount, a.PerPoolPoint), banned)
	}
	return t
}
