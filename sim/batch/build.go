package batch

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/ledger"
	"github.com/balancelab/balancelab/sim/internal/runner"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/summary"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// A header is all that a result needs besides the totals of its cells, so that shards
// merge without their scenario.
type header struct {
	Result outline      `json:"result"`
	Looks  []stats.Look `json:"looks"` // one, unless there is a precision
}

// An outline is a result before play. Its own fields keep what only play can fill in
// out of the JSON.
type outline struct {
	result.Result
	NoClock struct{} `json:"clock,omitzero"`
	NoCells struct{} `json:"cells,omitzero"`
}

// fits reports whether a header that was read can describe so many cells.
func (h header) fits(cells int) bool {
	if h.Result.Method != result.MonteCarlo || len(h.Looks) == 0 || cells == 0 {
		return false
	}
	product := 1.0
	for _, axis := range h.Result.Axes {
		product *= float64(len(axis.Values))
	}
	return product == float64(cells) && !slices.ContainsFunc(h.Looks, func(l stats.Look) bool { return l.Alpha <= 0 || l.Alpha >= 1 })
}

// playOn returns the next look of a cell that is not yet precise enough.
func (h header) playOn(played *runner.Played) (int64, error) {
	if len(h.Looks) == 1 || h.precise(played.Tally) {
		return 0, nil
	}
	return stats.LookAt(h.Looks, played.Tally.Trials()+1).Trials, nil
}

// precise reports whether both win rates are known to the precision asked for.
func (h header) precise(t *tally.Tally) bool {
	level := stats.NewLevel(stats.LookAt(h.Looks, t.Trials()).Alpha, t.Trials())
	narrow := func(wins int64) bool {
		e := level.Interval(stats.ShareOf(wins, t.Trials()))
		return e.High-e.Low <= 2*h.Result.Precision
	}
	a, b := t.Wins()
	return narrow(a) && narrow(b)
}

// A builder fills in a result as its cells finish, in any order.
type builder struct {
	header
	result *result.Result
}

func newBuilder(head header, cells int) builder {
	r := head.Result.Result
	r.Cells, r.IntervalVersion = make([]result.Cell, cells), stats.IntervalVersion
	return builder{head, &r}
}

func (b builder) finish(i int, total ledger.Total[summary.Facts]) error {
	t := total.Tally
	alpha := stats.LookAt(b.Looks, t.Trials()).Alpha
	bounds, open := t.Bounds(alpha)
	cell := result.Cell{
		At:        summary.At(b.result.Axes, i),
		Trials:    t.Trials(),
		Seats:     total.Facts.Seats,
		Metrics:   t.Metrics(alpha),
		Bounds:    bounds,
		Durations: t.Durations(),
		Notable:   t.Notable(),
	}
	cell.Warnings = total.Facts.Warnings(cell.Metrics)
	if doubt := b.doubt(t, open); doubt != "" {
		cell.Warnings = append(cell.Warnings, result.Warning{Kind: result.WarnImprecise, Message: doubt})
	}
	b.result.Cells[i] = cell
	if i == 0 {
		b.result.Clock = string(total.Facts.Clock)
	}
	return nil
}

// doubt says why a cell's intervals fall short, if they do. That of the percentile open is not closed.
func (b builder) doubt(t *tally.Tally, open string) string {
	switch {
	case t.Trials() == 1:
		return "one trial shows no spread, so only the intervals of shares mean anything"
	case b.result.Precision != 0 && !b.precise(t):
		return fmt.Sprintf("%d trials were too few for a precision of %s; allow more", t.Trials(), result.Label(b.result.Precision))
	case open != "":
		return fmt.Sprintf("%d trials are too few to bound %s, which may lie beyond all that were seen; play more", t.Trials(), open)
	}
	return ""
}
