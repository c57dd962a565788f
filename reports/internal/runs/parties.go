package runs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/worth"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// A ranking is an axis whose values are parties of one size, with every other axis averaged out.
type ranking struct {
	View
	axis           string
	columns        []string // the first is what it ranks by
	parties        []worth.Party
	order          []int // the best first
	members, pairs []worth.Worth
}

// rankings returns one for each axis over parties.
func (v View) rankings() (all []ranking) {
	for i, a := range v.Axes {
		letter, parties := v.partiesOn(i)
		if parties == nil {
			continue
		}
		var others []string
		for _, other := range v.varying() {
			if other.name != a.Name {
				others = append(others, other.name)
			}
		}
		r := ranking{View: v.averaged(others), axis: a.Name, columns: v.Metrics}
		if r.columns == nil {
			r.columns = appendNew([]string{"win." + letter, "duration"}, v.ownMetrics()...)
		}
		for cell, members := range parties {
			e := r.estimate(cell, r.columns[0])
			r.parties, r.order = append(r.parties, worth.Party{Members: members, Figure: e.Value, Margin: max(e.High-e.Value, e.Value-e.Low)}), append(r.order, cell)
		}
		slices.SortStableFunc(r.order, func(a, b int) int { return cmp.Compare(r.parties[b].Figure, r.parties[a].Figure) })
		r.members, r.pairs = worth.Of(r.parties)
		all = append(all, r)
	}
	return all
}

// partiesOn returns the values of an axis if they are lists of one length, of those who fight on one side.
func (v View) partiesOn(axis int) (letter string, parties [][]string) {
	const fewest = 3
	members := func(value any) (names []string) {
		list, _ := value.([]any)
		for _, item := range list {
			names = append(names, result.Label(item))
		}
		return names
	}
	for _, value := range v.Axes[axis].Values {
		if parties = append(parties, members(value)); len(parties[0]) < 2 || len(parties[len(parties)-1]) != len(parties[0]) {
			return "", nil
		}
	}
	whole := v.unaveraged()
	at := slices.IndexFunc(whole.Axes, func(a result.Axis) bool { return a.Name == v.Axes[axis].Name })
	for _, letter := range []string{"a", "b"} {
		lacksSome := func(c result.Cell) bool {
			return slices.ContainsFunc(members(c.At[at].Value), func(name string) bool {
				return !slices.ContainsFunc(c.Seats, func(s result.Seat) bool { return s.Name == name && strings.HasPrefix(s.Seat, letter) })
			})
		}
		if len(parties) >= fewest && !slices.ContainsFunc(whole.Cells, lacksSome) {
			return letter, parties
		}
	}
	return "", nil
}

func partyName(members []string) string {
	var seats []result.Seat
	for _, name := range members {
		seats = append(seats, result.Seat{Seat: "a1", Name: name})
	}
	return rosterOf(seats).names("a")
}

// answer says which party is best, and who makes the difference.
func (r ranking) answer() string {
	metric, best, worst := r.columns[0], r.parties[r.order[0]], r.parties[r.order[len(r.order)-1]]
	format, feat := r.unit(metric).Format, "has the highest "+metric
	if r.Metrics == nil {
		feat = "wins most"
	}
	if format(best.Figure) == format(worst.Figure) {
		return fmt.Sprintf("All %s parties%s have a %s of %s.", printable.Count(len(r.parties)), r.Averaging(), metric, format(best.Figure))
	}
	text := fmt.Sprintf("Of %s parties%s, [%s] %s, at %s; the last is [%s], at %s.",
		printable.Count(len(r.parties)), r.Averaging(), partyName(best.Members), feat, format(best.Figure), partyName(worst.Members), format(worst.Figure))
	if len(r.members) > 0 && r.members[0].Value > r.members[0].Margin {
		text += fmt.Sprintf(" The member that adds most is %s (%s).", r.members[0].Members[0], r.gain(r.members[0]))
	}
	if len(r.pairs) > 0 && r.pairs[0].Value > r.pairs[0].Margin {
		text += fmt.Sprintf(" The pair that gains most from being together is %s (%s).", strings.Join(r.pairs[0].Members, " and "), r.gain(r.pairs[0]))
	}
	return text
}

func (r ranking) gain(w worth.Worth) string {
	if r.IsShare(r.columns[0]) {
		return document.Points.Format(w.Value) + " points"
	}
	return document.Change.Format(w.Value)
}

func (r ranking) describe() document.Block {
	return document.Group{
		r.table(),
		r.worths("What each member adds, in place of an average other", "member", r.members, len(r.members)),
		r.worths("What each pair adds, beyond what its members add apart", "pair", r.pairs, 5),
	}
}

func (r ranking) table() document.Block {
	table := document.Table{Title: "Parties by " + r.columns[0] + r.Averaging(), Header: []string{"rank", r.axis}, Keys: 2}
	for rank, cell := range r.order {
		table.Add(document.Int(rank+1), document.Text(partyName(r.parties[cell].Members)))
	}
	for _, metric := range r.columns {
		addColumn(&table, metric, func(row int) (document.Cell, bool) {
			return r.unit(metric).Brief(r.estimate(r.order[row], metric)), true
		})
	}
	addColumn(&table, "cell", func(row int) (document.Cell, bool) { return document.Int(r.order[row]), r.whole == nil })
	return ends(table, 8, "parties")
}

// worths shows so many from each end. One whose interval holds 0 is greyed.
func (r ranking) worths(title, noun string, worths []worth.Worth, few int) document.Block {
	unit, measure := document.Change, r.columns[0]
	if r.IsShare(measure) {
		unit, measure = document.Points, measure+", in points"
	}
	table := document.Table{Title: title, Header: []string{noun, measure}}
	bars := document.Bars{Axis: noun, Measure: measure, Unit: unit}
	for i, w := range worths {
		name, e := strings.Join(w.Members, " and "), document.Estimate{Value: w.Value, Low: w.Value - w.Margin, High: w.Value + w.Margin}
		if table.Add(document.Text(name), unit.Estimate(e)); i < few || i >= len(worths)-few {
			bars.Rows = append(bars.Rows, document.Bar{Label: name, Estimate: e, Muted: math.Abs(w.Value) <= w.Margin})
		}
	}
	if len(worths) == 0 {
		return document.Group{}
	}
	return document.Group{document.Figure{Title: title, Caption: "A grey bar's interval holds 0.", Chart: bars}, ends(table, few, noun+"s")}
}

// ends shows the first and last few rows of a long table, and on a page all of it in a fold.
func ends(table document.Table, few int, nouns string) document.Block {
	n := len(table.Rows)
	if n <= 2*few+1 {
		return table
	}
	short := table
	gap := make([]document.Cell, max(table.Keys, 1))
	gap[len(gap)-1] = document.Cell{Text: fmt.Sprintf("(%s more)", printable.Count(n-2*few)), Tone: document.Muted}
	short.Rows = slices.Concat(table.Rows[:few], [][]document.Cell{gap}, table.Rows[n-few:])
	return document.Group{short, document.Fold{Title: fmt.Sprintf("All %s %s", printable.Count(n), nouns), Blocks: document.Group{table}}}
}

// describeRankings returns the answer and the tables of a matrix that has axes over parties.
func (v View) describeRankings(all []ranking) (answer string, tables document.Group) {
	const mostRows = 12 // of parties against another axis
	var answers, long []string
	for _, r := range all {
		answers, tables = append(answers, r.answer()), append(tables, r.describe())
		if len(r.parties) > mostRows {
			long = append(long, r.axis)
		}
	}
	if rest := v.averaged(long); len(v.varying()) > 1 && len(rest.Cells) > 1 {
		tables = append(tables, document.Heading("The matrix"+rest.Averaging()), rest.matrix())
	}
	return strings.Join(answers, " "), tables
}
