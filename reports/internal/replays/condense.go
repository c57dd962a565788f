package replays

import (
	"slices"

	"github.com/balancelab/balancelab/sim/result"
)

// condense returns events with each stretch of walking and regeneration told once
// for each body, at its end. At twenty ticks a second they would bury all else.
func condense(events []result.Event) []result.Event {
	var told []result.Event
	stretch := 0 // where in told it starts
	for _, e := range events {
		if e.Kind != result.EventMove && e.Kind != result.EventRegen {
			stretch = len(told) + 1
		} else if i := slices.IndexFunc(told[stretch:], func(earlier result.Event) bool { return continues(earlier, e) }); i >= 0 {
			e.Total += told[stretch+i].Total
			told = slices.Delete(told, stretch+i, stretch+i+1)
		}
		told = append(told, e)
	}
	return told
}

func continues(earlier, e result.Event) bool {
	return earlier.Kind == e.Kind && earlier.Actor == e.Actor && earlier.Target == e.Target && earlier.Subject == e.Subject
}
