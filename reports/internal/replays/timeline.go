package replays

import (
	"math"

	"github.com/balancelab/balancelab/reports/internal/document"
	"github.com/balancelab/balancelab/sim/result"
)

// A chronicle gathers one fight's events into a timeline.
type chronicle struct {
	document.Timeline
	tracks map[string]int    // by seat
	lanes  map[[2]string]int // by seat and condition
}

// stillOn is the end of a span that has not ended.
const stillOn = math.MaxFloat64

func timeline(events []result.Event, timeAxis string) document.Timeline {
	c := chronicle{document.Timeline{TimeAxis: timeAxis, Measure: "health"}, map[string]int{}, map[[2]string]int{}}
	for _, e := range events {
		c.End = e.Time
		c.note(e)
		if e.Kind == result.EventEnd {
			break
		}
	}
	for _, lane := range c.Lanes {
		last := &lane.Spans[len(lane.Spans)-1]
		last.To = min(last.To, c.End)
	}
	return c.Timeline
}

func (c *chronicle) note(e result.Event) {
	switch {
	case e.Kind == result.EventEnter:
		c.tracks[e.Actor] = len(c.Tracks)
		c.Tracks = append(c.Tracks, document.Track{Name: e.Actor + " " + e.Subject, Steps: []document.Step{{Level: e.Left}}})
	case e.Kind == result.EventApply && e.Outcome == "":
		c.begin(e)
	case e.Kind == result.EventRemove:
		if span := c.open(e); span != nil {
			span.To = e.Time
		}
	default:
		seat, changed := healthOf(e)
		if i, known := c.tracks[seat]; changed && known {
			c.Tracks[i].Steps = append(c.Tracks[i].Steps, document.Step{Time: e.Time, Level: e.Left})
		}
	}
}

func (c *chronicle) begin(e result.Event) {
	if c.open(e) != nil {
		return
	}
	key := [2]string{e.Target, e.Subject}
	if _, ok := c.lanes[key]; !ok {
		c.lanes[key] = len(c.Lanes)
		c.Lanes = append(c.Lanes, document.Lane{Name: e.Target + " " + e.Subject, Track: c.tracks[e.Target]})
	}
	lane := &c.Lanes[c.lanes[key]]
	lane.Spans = append(lane.Spans, document.Span{From: e.Time, To: stillOn})
}

// open returns the running span of the condition that e is about, or nil.
func (c *chronicle) open(e result.Event) *document.Span {
	if i, ok := c.lanes[[2]string{e.Target, e.Subject}]; ok {
		if spans := c.Lanes[i].Spans; spans[len(spans)-1].To == stillOn {
			return &spans[len(spans)-1]
		}
	}
	return nil
}
