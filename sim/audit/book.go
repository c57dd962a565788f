package audit

import (
	"math"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/sim/internal/ledger"
	"github.com/balancelab/balancelab/sim/internal/stats"
	"github.com/balancelab/balancelab/sim/internal/tally"
	"github.com/balancelab/balancelab/sim/result"
)

// A book holds the record of each duel of a design.
type book struct {
	*design
	duels   []booking
	index   map[duel]int
	records []record
}

// A record is the little that an audit needs of a duel's tally.
type record struct {
	outcomes
	firstMoverWins int64
	seats          [2]conduct     // unless the duel is paired
	list           []result.Entry // side a's, if search found it

	change    stats.Sample // in side a's wins, if the duel is paired
	unchanged bool         // each fight went just as in the other duel
}

// outcomes count fights from the view of one side.
type outcomes struct {
	trials, wins, losses, timeouts int64
	time                           float64
}

// conduct is what a seat's leader did.
type conduct struct {
	actions              []usage
	turns, starved, idle stats.Sample // in real time, seconds alive and starved
}

// usage is the sums for one action.
type usage struct {
	id           string
	uses, health float64
}

func newBook(d *design) *book {
	b := &book{design: d, duels: d.duels(), index: map[duel]int{}}
	for i, booked := range b.duels {
		b.index[booked.duel] = i
	}
	b.records = make([]record, len(b.duels))
	return b
}

func (b *book) of(d duel) *record { return &b.records[b.index[d]] }

// enter notes what a job found. It is safe to call for several jobs at once.
func (b *book) enter(job int, total ledger.Total[[]result.Entry]) error {
	t, r := total.Tally, &b.records[job]
	r.trials, r.list = t.Trials(), total.Facts
	r.wins, r.losses = t.Wins()
	r.timeouts, r.firstMoverWins = int64(math.Round(sum(t, "timeout"))), int64(math.Round(sum(t, "first_mover_wins")))
	r.time = sum(t, "duration")
	if total.Paired == nil {
		r.seats = [2]conduct{b.conductOf(t, "a1"), b.conductOf(t, "b1")}
		return nil
	}
	r.change = total.Paired.Sample("win.a")
	r.unchanged = !slices.ContainsFunc([]string{"win.a", "duration", "health_left.a1", "health_left.b1", "damage_taken.a1", "damage_taken.b1"},
		func(metric string) bool {
			change := total.Paired.Sample(metric)
			return change.Mean != 0 || change.Variance != 0
		})
	return nil
}

func sum(t *tally.Tally, metric string) float64 {
	return float64(t.Mean(metric) * float64(t.Trials()))
}

// triggerPrefix marks a trigger where a metric would name an action.
const triggerPrefix = "trigger."

func (b *book) conductOf(t *tally.Tally, seat string) conduct {
	c := conduct{turns: t.Sample("turns." + seat), starved: t.Sample("starved." + seat), idle: t.Sample("idle." + seat)}
	if items := t.Sample("starved_items." + seat); items.Mean > c.starved.Mean {
		c.starved = items
	}
	if !b.inRounds() {
		c.turns, c.idle = t.Sample("time_alive."+seat), c.starved
	}
	causes := map[echo]float64{} // the uses of all that lead to it
	for _, metric := range t.Names() {
		if id, ok := strings.CutPrefix(metric, "uses."+seat+"."); ok && !strings.HasPrefix(id, triggerPrefix) {
			u := usage{id, sum(t, metric), sum(t, "damage."+seat+"."+id) + sum(t, "healing."+seat+"."+id)}
			c.actions = append(c.actions, u)
			for _, e := range b.Actions[id].Echoes {
				causes[e] += u.uses
			}
		}
	}
	for i, u := range c.actions {
		for _, e := range b.Actions[u.id].Echoes {
			if u.uses > 0 {
				c.actions[i].health += sum(t, e.Family+"."+seat+"."+e.Of) * u.uses / causes[e]
			}
		}
	}
	return c
}

// A career is one fighter's duels against some foes, in both seats.
type career struct {
	outcomes
	conducts []*conduct
}

func (b *book) career(self entrant, t tier, foes ...entrant) (c career) {
	for _, foe := range foes {
		first := b.of(duel{a: self, b: foe, tier: t})
		c.add(first.outcomes)
		c.conducts = append(c.conducts, &first.seats[0])
		if foe != self {
			second := b.of(duel{a: foe, b: self, tier: t})
			c.add(second.swapped())
			c.conducts = append(c.conducts, &second.seats[1])
		}
	}
	return c
}

func (o *outcomes) add(more outcomes) {
	o.trials, o.wins, o.losses = o.trials+more.trials, o.wins+more.wins, o.losses+more.losses
	o.timeouts, o.time = o.timeouts+more.timeouts, o.time+more.time
}

func (o outcomes) swapped() outcomes {
	o.wins, o.losses = o.losses, o.wins
	return o
}

// won is the share of decided fights that were won.
func (o outcomes) won() stats.Sample { return shareOf(o.wins, o.wins+o.losses) }

func (o outcomes) timedOut() stats.Sample { return shareOf(o.timeouts, o.trials) }

// score counts a fight that nobody won as half.
func (o outcomes) score() float64 { return 0.5 + float64(o.wins-o.losses)/float64(2*o.trials) }

func (r *record) firstMover() stats.Sample { return shareOf(r.firstMoverWins, r.wins+r.losses) }

// shareOf takes a share of nothing to be a half.
func shareOf(hits, n int64) stats.Sample {
	if n == 0 {
		return stats.Sample{Mean: 0.5, Kind: stats.Share}
	}
	return stats.ShareOf(hits, n)
}

func (c career) usage(id string) (total usage, all float64) { return usageOf(id, c.conducts...) }

// usageOf sums up one action, and also returns the uses of all.
func usageOf(id string, conducts ...*conduct) (total usage, all float64) {
	for _, conduct := range conducts {
		for _, u := range conduct.actions {
			if all += u.uses; u.id == id {
				total.uses, total.health = total.uses+u.uses, total.health+u.health
			}
		}
	}
	return total, all
}

// A variant is what comes of a change to how a fighter plays, such as a ban.
type variant struct {
	outcomes              // with the change
	change   stats.Sample // in the share of all fights won
}

// paired sums up the duels against some foes that differ from the plain ones as d does.
func (b *book) paired(d duel, foes []entrant) (found variant) {
	var changes []stats.Sample
	for _, d.b = range foes {
		r := b.of(d)
		found.add(r.outcomes)
		changes = append(changes, r.change)
	}
	found.change = stats.Pool(changes)
	return found
}

func (d *design) inRounds() bool { return d.Result.Clock == "rounds" }
