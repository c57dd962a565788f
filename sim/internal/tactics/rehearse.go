package tactics

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// A candidate is an entry that may go into a list, and all that a rehearsal needs to know of it.
type candidate struct {
	entry model.Entry

	direct    float64 // worth at once
	lasting   float64 // worth spread evenly over lasts
	lasts     float64
	overdrawn float64 // the share of that worth that is left on a short pool; 0 waits for the pool

	cost, refund float64 // of pool
	stock        float64 // the uses that its items allow
	from, until  float64 // when it can be taken

	// The rest are timers of the stage. Timer 0 never runs.
	cooldown timer // a use starts it, and none can follow until it ends
	applies  timer // a use starts it, as it does a condition
	lacks    int   // must have ended
	needs    int   // must be running, unless it is 0

	used float64 // in the last rehearsal, each use weighted by the chance that the fight lasts so long
}

// A timer is a place among a stage's timers, and how long a use sets it for.
type timer struct {
	index int
	runs  float64
}

func (c *candidate) worth() float64 { return c.direct + c.lasting }

// sortByWorth puts the best first, and the cheaper first of two that are as good.
func sortByWorth(candidates []*candidate) {
	slices.SortStableFunc(candidates, func(x, y *candidate) int {
		return cmp.Or(cmp.Compare(math.Round(y.worth()*1e6), math.Round(x.worth()*1e6)), cmp.Compare(x.cost, y.cost))
	})
}

// A stage is where one seat rehearses: it plays a list alone, and every action has its mean result.
type stage struct {
	length      float64
	turn        float64 // that an action takes
	wait        float64 // before looking again, when nothing can be taken
	pool, regen float64
	timers      map[string]int
	ends        []float64 // of each timer
	taken       []float64 // by place in the list
}

func (a *appraiser) newStage(seat int, length float64) *stage {
	const finest = 0.25 // seconds; finer steps take longer and change no order
	s := &stage{length: length, turn: a.turn(seat), wait: 1, pool: a.probe.Pool(seat), timers: map[string]int{}, ends: []float64{0}}
	if !a.inRounds() {
		s.wait = finest
	}
	if regen := a.rules.Regen[a.rules.Attributes.Roles.Pool]; regen != nil {
		s.regen = regen.Amount / span(regen.Per)
	}
	return s
}

func (s *stage) timer(name string) int {
	if s.timers[name] == 0 {
		s.timers[name], s.ends = len(s.ends), append(s.ends, 0)
	}
	return s.timers[name]
}

// Luck makes a fight shorter or longer, so a rehearsal has it end at any time from half
// its length to one and a half, with even chances.
func fadesOut(length float64) float64 { return float64(1.5 * length) }

// alive returns the chance that the fight is still on at time t.
func (s *stage) alive(t float64) float64 { return min(max((fadesOut(s.length)-t)/s.length, 0), 1) }

// left returns the time that the fight is expected to run beyond t.
func (s *stage) left(t float64) float64 {
	alive := s.alive(t)
	return max(float64(s.length/2)-t, 0) + float64(alive*alive*s.length/2)
}

// gain returns what taking c at time t adds to a rehearsal.
func (s *stage) gain(c *candidate, t float64) float64 {
	gain := float64(c.direct * s.alive(t))
	if c.lasting != 0 {
		start := t + float64(s.turn/2)
		gain += c.lasting * (s.left(start) - s.left(start+c.lasts)) / c.lasts
	}
	return gain
}

// rehearse returns the worth of a list over a fight.
func (s *stage) rehearse(list []*candidate) (total float64) {
	clear(s.ends)
	s.taken = s.taken[:0]
	for _, c := range list {
		c.used, s.taken = 0, append(s.taken, 0)
	}
	for t, pool := 0.0, s.pool; t < fadesOut(s.length); {
		passed := s.wait
		if i := s.first(list, t, pool); i >= 0 {
			c := list[i]
			gain := s.gain(c, t)
			if c.cost > pool {
				gain = float64(gain * c.overdrawn)
			}
			total, pool, passed = total+gain, max(pool-c.cost, 0)+c.refund, s.turn
			c.used += s.alive(t)
			s.taken[i]++
			s.ends[c.cooldown.index] = t + max(c.cooldown.runs, s.wait)
			s.ends[c.applies.index] = t + c.applies.runs
			s.ends[0] = 0
		}
		t += passed
		pool = min(pool+float64(s.regen*passed), max(s.pool, pool))
	}
	return total
}

// first returns the place of the first candidate that can be taken, or -1.
func (s *stage) first(list []*candidate, t, pool float64) int {
	for i, c := range list {
		if s.ends[c.cooldown.index] <= t && s.ends[c.lacks] <= t && (c.needs == 0 || s.ends[c.needs] > t) &&
			c.from <= t && t < c.until && (c.cost <= max(pool, 0) || c.overdrawn > 0) && s.taken[i] < c.stock {
			return i
		}
	}
	return -1
}

// improve reorders all but the first fixed entries of a list. It makes the best move of one entry
// to another place, again and again, while that gains more than a rehearsal can be trusted to tell.
func (s *stage) improve(list []*candidate, fixed int) {
	const (
		mostMoved = 16 // a pass costs the cube of this
		mostMoves = 4
		trusted   = 0.005
	)
	end := min(len(list), fixed+mostMoved)
	most, tried, best := s.rehearse(list), slices.Clone(list), slices.Clone(list)
	for range mostMoves {
		enough := most + float64(math.Abs(most)*trusted)
		for from := fixed; from < end; from++ {
			for to := fixed; to < end; to++ {
				if to == from || to == from-1 { // the latter is the same as moving its neighbour down
					continue
				}
				copy(tried, list)
				tried = slices.Insert(slices.Delete(tried, from, from+1), to, list[from])
				if total := s.rehearse(tried); total > max(most, enough) {
					most = total
					copy(best, tried)
				}
			}
		}
		if most <= enough {
			break
		}
		copy(list, best)
	}
	s.rehearse(list) // leaves its own counts of uses
}
