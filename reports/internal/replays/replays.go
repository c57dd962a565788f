// Package replays describes one trial, blow by blow.
package replays

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// Describe returns the report on a trial, which shows a window of its events that starts
// at the one numbered from.
func Describe(r *result.Replay, events iter.Seq[result.Event], from int) *document.Document {
	cell := strconv.Itoa(r.Cell)
	if len(r.At) > 0 {
		cell += " (" + r.At.String() + ")"
	}
	doc := &document.Document{Title: r.Name + ": replay", Facts: document.FactsOf(r.RulesHash, r.Version,
		document.Fact{Name: "cell", Value: cell},
		document.Fact{Name: "trial", Value: strconv.FormatInt(r.Trial, 10)},
		document.Fact{Name: "seed", Value: strconv.FormatUint(r.Seed, 10)},
	)}
	n := newNarrator(r)
	w := look(events, from, n.note)
	doc.Names = func(g spoken.Glossary) {
		for _, e := range w.events {
			g.AddIDs(e.Subject, e.Outcome)
		}
	}
	doc.Add(w.notice())
	for _, scene := range scenes(w.events) {
		if scene[0].Kind == result.EventRoom {
			n.note(scene[0])
			doc.Add(document.Heading("Room " + scene[0].Subject))
			scene = scene[1:]
		}
		if chart := timeline(scene, n.timeAxis()); len(chart.Tracks) > 0 {
			doc.Add(document.Figure{Title: "Health and conditions", Chart: chart})
		}
		doc.Add(n.log(condense(scene)))
	}
	if w.from+len(w.events) < w.total {
		doc.Add(document.Paragraph("The last event of all:"), n.log([]result.Event{w.last}), w.notice())
	}
	return doc
}

// scenes splits events where a room begins.
func scenes(events []result.Event) [][]result.Event {
	var all [][]result.Event
	for i, e := range events {
		if i == 0 || e.Kind == result.EventRoom {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], e)
	}
	return all
}

var tones = map[result.EventKind]document.Tone{
	result.EventDown: document.Bad, result.EventRevive: document.Good, result.EventEnd: document.Good,
	result.EventPay: document.Muted, result.EventRegen: document.Muted, result.EventMove: document.Muted,
}

func (n *narrator) log(events []result.Event) document.Table {
	table := document.Table{Header: []string{n.timeAxis(), "what happens", "health"}}
	for i, e := range events {
		row := []document.Cell{{}, {Text: n.tell(e), Tone: tones[e.Kind]}, {}}
		if i == 0 || e.Time != events[i-1].Time {
			row[0] = document.Number(e.Time)
		}
		if seat, ok := healthOf(e); ok {
			row[2] = document.Text(fmt.Sprintf("%s %s/%s", seat, number(e.Left), number(e.Max)))
		}
		table.Add(row...)
	}
	return table
}

// healthOf returns the seat whose health an event gives, in Left and Max.
func healthOf(e result.Event) (seat string, ok bool) {
	if e.Kind == result.EventEnter || e.Kind == result.EventPay {
		return e.Actor, e.Max > 0
	}
	return e.Target, e.Max > 0
}

// Data has a row for every event.
func Data(r *result.Replay, events iter.Seq[result.Event]) document.Data {
	header := []string{"time", "kind", "actor", "target", "subject", "outcome", "total", "left", "text"}
	return document.Data{Header: header, Rows: func(yield func([]document.Cell) bool) {
		n := newNarrator(r)
		for e := range events {
			if !yield([]document.Cell{
				document.Number(e.Time), document.Text(string(e.Kind)), document.Text(e.Actor), document.Text(e.Target),
				document.Text(e.Subject), document.Text(e.Outcome), document.Number(e.Total), document.Number(e.Left), document.Text(n.tell(e)),
			}) {
				return
			}
		}
	}}
}
