package serve

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/spoken"
	"github.com/balancelab/balancelab/reports"
)

// A view is one question that the lab answers.
type view struct {
	ID, Title string
	Doing     string // while it works
	// Start is the button that starts a long job. Without one, the view is live.
	Start string
	// About says what a long job does.
	About string
	// plan returns the work that answers it for a visit.
	plan func(*visit) (job, error)
}

// A job is what one command does.
type job struct {
	command string
	// run calls show for each answer that is better than the last.
	run func(ctx context.Context, progress func(done, total int64), show func(answer)) error
}

// An answer is a report, and what the page offers beside it.
type answer struct {
	report   *reports.Report
	page     string // the report as HTML
	Command  string // that gives exactly this report, if it is not the job's
	Rough    bool   // a better one is on its way
	Before   string // side a's win rate without the edits
	Watch    []notable
	Steps    *steps
	Proposal proposal
	CanLock  bool // each of its edits can be ruled out
	Saving   *saving
}

// An answerKey is that of a long job's answer on the shelf.
type answerKey struct{ fight, command string }

func (s state) view() view {
	return views[max(0, slices.IndexFunc(views, func(w view) bool { return w.ID == s.View }))]
}

// A status says what the lab is doing, or why it is not.
type status struct {
	Doing       string
	Done, Total int64
	Long        bool          // it was started by a button
	Took        time.Duration // so far
	Hint        string
	Faults      []string
}

// Percent returns how far the work is.
func (s status) Percent() int64 { return 100 * s.Done / max(1, s.Total) }

// answer sends the first message, and then the answers of the view.
func (v *visit) answer(ctx context.Context, first message) {
	w, err := v.view(), v.broken
	var j job
	if err == nil {
		j, err = w.plan(v)
	}
	if err != nil {
		first.Parts["status"] = v.status(status{}, err)
		v.send(first)
		return
	}
	key := answerKey{v.scenarioFor(j.command), j.command}
	kept, isKept := v.stock.get(key).(answer)
	if w.Start != "" && !v.started && !isKept {
		first.Parts["status"] = v.status(status{}, nil)
		v.send(first)
		return
	}
	working := status{Doing: w.Doing, Long: w.Start != ""}
	first.Parts["status"] = v.status(working, nil)
	v.send(first)
	if isKept {
		v.show(kept, status{})
		return
	}
	var undrawn error
	began := time.Now()
	err = j.run(ctx, func(done, total int64) {
		working.Done, working.Total, working.Took = done, total, time.Since(began).Round(time.Second)
		v.send(message{Parts: map[string]string{"status": v.status(working, nil)}})
	}, func(a answer) {
		if a.Command = cmp.Or(a.Command, j.command); a.report != nil {
			var page strings.Builder
			if undrawn = a.report.Write(&page, reports.HTML); undrawn != nil {
				return
			}
			a.page, a.report = page.String(), nil
		}
		if w.Start != "" {
			v.stock.put(key, a)
		}
		if a.Rough {
			v.show(a, working)
		} else {
			v.show(a, status{})
		}
	})
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		v.show(answer{Command: j.command}, status{})
		err = context.Cause(ctx)
	}
	if err = cmp.Or(err, undrawn); err != nil {
		v.send(message{Parts: map[string]string{"status": v.status(status{}, err)}})
	}
}

// scenarioFor returns the text of the scenario file that must be saved before a command is run, if any must.
func (v *visit) scenarioFor(command string) string {
	if !strings.Contains(command, " "+ownFile) {
		return ""
	}
	return v.base.text
}

func (v *visit) show(a answer, s status) {
	source := struct {
		Command, File, Text string
		HasReport           bool
	}{a.Command, ownFile, v.scenarioFor(a.Command), a.page != ""}
	v.send(message{Report: a.page, Parts: map[string]string{
		"status": v.status(s, nil), "offers": draw("offers", a), "source": draw("source", source),
	}})
}

func (v *visit) status(s status, err error) string {
	const mostFaults = 20
	if isHint(err) {
		s.Hint = spoken.Capital(err.Error()) + "."
	} else if err != nil {
		s.Faults = strings.Split(printable.Lines(err.Error()), "\n")
		s.Faults = s.Faults[:min(len(s.Faults), mostFaults)]
	}
	return draw("status", s)
}
