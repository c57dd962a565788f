package replays

import (
	"fmt"
	"iter"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// A document is built whole, so it tells at most so many events, and so many dice in them.
const (
	mostEvents = 50_000
	mostDice   = 1_000_000
)

// A window is the part of a trial that a document tells.
type window struct {
	from   int
	events []result.Event
	total  int          // of the whole trial
	last   result.Event // likewise
}

// look reads all events, and passes those before the window to skip.
func look(events iter.Seq[result.Event], from int, skip func(result.Event)) window {
	w, dice := window{from: from}, 0
	for e := range events {
		if w.total < from {
			skip(e)
		} else if len(w.events) < mostEvents && dice < mostDice {
			w.events = append(w.events, e)
			for _, roll := range e.Dice {
				dice += len(roll.Faces)
			}
		}
		w.total, w.last = w.total+1, e
	}
	return w
}

// notice says what is left out, if anything is.
func (w window) notice() document.Notes {
	if len(w.events) == w.total {
		return nil
	}
	next := w.from + len(w.events)
	text := fmt.Sprintf("The trial has %d events, counted from 0.", w.total)
	if len(w.events) == 0 {
		text += fmt.Sprintf(" There is none from %d on.", w.from)
	} else {
		text += fmt.Sprintf(" These are %d to %d.", w.from, next-1)
	}
	if next < w.total {
		text += fmt.Sprintf(" For the next, give --from %d.", next)
	}
	return document.Notes{{Tone: document.Warning, Label: "part", Text: text + " CSV and JSON hold them all."}}
}
