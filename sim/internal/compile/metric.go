package compile

// A Metric is one figure that each trial yields a sample of.
type Metric struct {
	Name  string
	Share bool  // each sample is 0 or 1
	Scale int64 // the figure is the sample divided by this
	// Paced is set if it depends on when things happened or in what order, which the exact solver forgets.
	Paced bool
	Adds  bool // its samples in the rooms of a crawl add up to the crawl's, and a share's to at most 1
	Timed bool // its samples are moments

	subject string // in a kind's, what follows the seat
}

// Every plan's first metrics.
const (
	WinA = iota
	WinB
	Draw
	Timeout
	Duration
	FirstMoverWins
	Comeback
	Downed // side a's and then side b's, as with the next two
	_
	DownedBeforeActing
	_
	DownedFromFull
	_
	firstOfSeats
)

// OutcomeNames are those of the first metrics.
var OutcomeNames = [firstOfSeats]string{
	"win.a", "win.b", "draw", "timeout", "duration", "first_mover_wins", "comeback",
	"downed.a", "downed.b", "downed_before_acting.a", "downed_before_acting.b", "downed_from_full.a", "downed_from_full.b",
}

// Thousandths is the scale of metrics that are not whole.
const Thousandths = 1000

// A Counter is the place of one of a kind's metrics, from 1. The zero Counter counts nothing.
type Counter int32

// Declare adds the metric family.SEAT.subject, once, and returns its counter.
func (k *Kind) Declare(family, subject string, m Metric) Counter {
	key := [2]string{family, subject}
	if k.counters[key] == 0 {
		m.Name, m.subject, m.Scale = family, subject, max(m.Scale, 1)
		k.Metrics = append(k.Metrics, m)
		k.counters[key] = Counter(len(k.Metrics))
	}
	return k.counters[key]
}

// Counter declares a whole number that adds up, such as uses.a1.bolt.
func (k *Kind) Counter(family, subject string) Counter {
	return k.Declare(family, subject, Metric{Adds: true})
}

// Stopwatch declares the time for which something holds. Starting it subtracts the time from its counter and
// stopping it adds the time, so running costs nothing. A round's length differs from room to room, so
// only real time adds up over a crawl.
func (c *Compiler) Stopwatch(k *Kind, family, subject string) Counter {
	return k.Declare(family, subject, Metric{Adds: c.Realtime, Timed: true})
}

// Metrics describes the samples of a fight.
func (l *Lineup) Metrics() []Metric {
	metrics := make([]Metric, firstOfSeats, l.Samples)
	for i, name := range OutcomeNames {
		metrics[i] = Metric{Name: name, Share: i != Duration, Scale: 1, Paced: i >= Comeback, Adds: i >= Downed && (i-Downed)%2 == 0}
	}
	metrics[Duration].Scale = int64(l.Unit / l.Stretch)
	for _, seat := range l.Seats {
		for _, m := range seat.Kind.Metrics {
			if m.subject == "" {
				m.Name += "." + seat.Name
			} else {
				m.Name += "." + seat.Name + "." + m.subject
			}
			if m.Timed {
				m.Scale = int64(l.Unit)
			}
			metrics = append(metrics, m)
		}
	}
	return metrics
}
