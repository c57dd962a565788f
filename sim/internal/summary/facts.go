package summary

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/result"
)

// Facts is what a result needs of a plan besides its samples. Shards save it.
type Facts struct {
	Clock  model.Clock       `json:"clock"`
	Seats  []result.Seat     `json:"seats"`
	Notes  []string          `json:"notes,omitempty"`
	Unused map[string]string `json:"unused,omitempty"` // why, by the name of the uses metric
	Stock  []string          `json:"stock,omitempty"`  // the seats whose unused entries are no slip
}

// FactsOf describes a plan. If mean shows that a listed action went unused, it plays
// a few trials to learn why.
func FactsOf(plan *play.Plan, seed uint64, mean func(metric string) float64) Facts {
	f := Facts{Clock: plan.Clock(), Notes: slices.Clone(plan.Notes())}
	anyUnused := false
	for _, seat := range plan.Seats() {
		described := result.Seat{Seat: seat.Seat, Name: seat.Name}
		for _, entry := range seat.Priority {
			described.Priority = append(described.Priority, result.Entry{Action: entry.Action, When: entry.When.Text, Overdraw: entry.Overdraw})
			anyUnused = anyUnused || !seat.Stock && mean(usesMetric(seat.Seat, entry.Action)) == 0
		}
		if f.Seats = append(f.Seats, described); seat.Stock {
			f.Stock = append(f.Stock, seat.Seat)
		}
	}
	if anyUnused {
		f.Unused = plan.WhyUnused(seed)
	}
	return f
}

func usesMetric(seat, action string) string { return "uses." + seat + "." + action }

// Warnings returns all that a reader of these metrics should be told.
func (f Facts) Warnings(metrics result.Metrics) []result.Warning {
	var warnings []result.Warning
	warn := func(kind result.WarningKind, subject, message string) {
		w := result.Warning{Kind: kind, Subject: subject, Message: message}
		if message != "" && !slices.Contains(warnings, w) {
			warnings = append(warnings, w)
		}
	}
	for _, note := range f.Notes {
		warn(result.WarnNote, "", note)
	}
	warn(result.WarnTimeout, "", timeouts(metrics.Get("timeout").Value))
	for _, seat := range f.Seats {
		who, peers := Called(f.Seats, seat)
		if seat.Seat != peers[0] {
			continue
		}
		all := func(family, rest string) (mean float64) {
			for _, peer := range peers {
				mean += metrics.Get(family+peer+rest).Value / float64(len(peers))
			}
			return mean
		}
		for _, lack := range [...]struct{ metric, what string }{{"starved.", "could not pay"}, {"starved_items.", "lacked the items"}} {
			metric := lack.metric + seat.Seat
			if when := f.starvation(all, all(lack.metric, "")); when != "" {
				warn(result.WarnStarved, metric, fmt.Sprintf("%s %s for the action it wanted %s", who, lack.what, when))
			}
		}
		for _, entry := range seat.Priority {
			metric := usesMetric(seat.Seat, entry.Action)
			if _, listed := metrics.Lookup(metric); listed && !slices.Contains(f.Stock, seat.Seat) && all("uses.", "."+entry.Action) == 0 {
				warn(result.WarnUnused, metric, because(who+" never used "+entry.Action, f.Unused[metric]))
			}
		}
	}
	return warnings
}

// Called returns what to call a seat's combatant, and all the seats of that name on its side.
func Called(seats []result.Seat, seat result.Seat) (name string, peers []string) {
	const digits = "0123456789"
	name, side := seat.Name, strings.TrimRight(seat.Seat, digits)
	for _, other := range seats {
		switch {
		case other.Name != seat.Name:
		case strings.TrimRight(other.Seat, digits) == side:
			peers = append(peers, other.Seat)
		default:
			name = seat.Name + " (" + side + ")"
		}
	}
	return name, peers
}

func because(fact, reason string) string {
	if reason == "" {
		return fact
	}
	return fact + ": " + reason
}

func timeouts(share float64) string {
	if share == 0 {
		return ""
	}
	percent := tenths(100*share) + "%"
	if share < 0.001 {
		percent = "under 0.1%"
	}
	return percent + " of fights reached max_time, and count as neither a win nor a loss"
}

// starvation says when a seat was starved, if that matters: it does when it was so
// for most of its fight, or stood idle as well for a tenth of it. Falling back on a
// cheaper action for a while is ordinary play.
func (f Facts) starvation(mean func(family, rest string) float64, starved float64) string {
	if starved == 0 {
		return ""
	}
	if f.Clock != model.Rounds {
		if alive := mean("time_alive.", ""); starved > alive/2 {
			return fmt.Sprintf("for %s of its %s seconds a fight", tenths(starved), tenths(alive))
		}
		return ""
	}
	turns, idle := mean("turns.", ""), mean("idle.", "")
	when := fmt.Sprintf("in %s of its %s turns a fight", tenths(starved), tenths(turns))
	switch {
	case min(starved, idle) >= turns/10:
		return when + ", and did nothing in " + tenths(idle)
	case starved > turns/2:
		return when
	}
	return ""
}

func tenths(x float64) string { return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64) }
