package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
)

// A crawler is the changing state of a crawl.
type crawler struct {
	*crawl
	camp    *fight
	fights  []*fight // by room
	samples []int64
}

func (p *Plan) newCrawler(log *recorder) *crawler {
	c := &crawler{crawl: p.crawl, camp: newFight(p.arena, log), samples: make([]int64, len(p.metrics))}
	for _, r := range c.rooms {
		var f *fight
		if r.arena != nil {
			f = newPlayedFight(r.arena, log)
		}
		c.fights = append(c.fights, f)
	}
	return c
}

func (c *crawler) play(trial dice.Stream) ([]int64, error) {
	camp := c.camp
	camp.reset()
	outcome := WinA
	for at := c.start; at >= 0 && outcome == WinA; {
		r, stream := &c.rooms[at], trial.Fork(keyOf(c.rooms[at].ID))
		camp.tally[r.reached] = 1
		if camp.log != nil {
			camp.log.room(r.ID)
		}
		if f := c.fights[at]; f != nil {
			if outcome = c.fight(r, f, stream); f.Fault != nil {
				return nil, f.Fault
			}
		}
		if outcome == WinA {
			at = c.leave(r, stream)
		}
		c.measure(r, outcome)
	}
	camp.samples()[outcome] = 1
	camp.tally[c.cleared] = camp.samples()[WinA]
	camp.measureBodies()
	if camp.log != nil {
		camp.log.endCrawl(camp.metrics[outcome].Name)
	}
	for i, shown := range c.shown {
		c.samples[i] = camp.tally[shown]
	}
	return c.samples, camp.Fault
}

func (c *crawler) measure(r *room, outcome int) {
	camp := c.camp
	switch outcome {
	case WinB, Draw:
		camp.tally[r.wiped] = 1
		return
	case Timeout:
		camp.tally[r.stalled] = 1
		return
	}
	for _, m := range c.members {
		camp.tally[r.health] += int64(camp.Slots[m.health])
		camp.tally[r.pool] += int64(max(camp.read(m.pool), 0))
	}
}

// keyOf hashes a room's id (FNV-1a), so that its dice do not move when rooms are added.
func keyOf(id string) uint64 {
	key := uint64(14695981039346656037)
	for i := range len(id) {
		key = (key ^ uint64(id[i])) * 1099511628211
	}
	return key
}

func (c *crawler) fight(r *room, f *fight, stream dice.Stream) (outcome int) {
	from, to := f.carried[0], f.carried[1]
	f.reset()
	copy(f.Slots[from:to], c.camp.Slots[from:to])
	samples, _ := f.play(stream) // the caller reads f.Fault
	copy(c.camp.Slots[from:to], f.Slots[from:to])
	for i, sample := range samples {
		c.camp.tally[r.into[i]] += sample
	}
	c.camp.samples()[Duration] += samples[Duration]
	for _, m := range c.members {
		c.camp.lowerToCeilings(m.body) // the fight's conditions are over
	}
	return f.outcome()
}

// leave loots and rests, and returns the next room or −1.
func (c *crawler) leave(r *room, stream dice.Stream) int {
	exits, loot := stream.Skip(streamGap), stream
	for _, table := range r.Loot {
		for range table.Rolls {
			c.give(draw(c, &loot, table.Entries, func(l model.Loot) int { return l.Weight }))
		}
	}
	for i := range c.members {
		c.rest(&c.members[i], r.Rest)
	}
	if len(r.Exits) == 0 {
		return -1
	}
	return draw(c, &exits, r.Exits, func(e model.Exit) int { return e.Weight }).To
}

func draw[T any](c *crawler, s *dice.Stream, rows []T, weight func(T) int) T {
	sum := 0
	for _, row := range rows {
		sum += weight(row)
	}
	i := 0
	for n := c.roll(s, sum); n > weight(rows[i]); i++ {
		n -= weight(rows[i])
	}
	return rows[i]
}

// roll rolls a die between rooms. The log gets a copy of s, which so stays off the heap.
func (c *crawler) roll(s *dice.Stream, sides int) int {
	if c.camp.log == nil {
		return s.Roll(sides)
	}
	watched := *s
	face := c.camp.log.face(&watched, sides)
	*s = watched
	return face
}

// give hands loot to whoever has least of it, among the standing who can use it if any can.
func (c *crawler) give(loot model.Loot) {
	if loot.Item == "" {
		return
	}
	camp := c.camp
	rank := func(m member) int64 {
		order := int64(camp.Slots[m.items[loot.Item]])
		if !m.needs[loot.Item] {
			order += 1 << 32
		}
		if !camp.stands(m.body) {
			order += 1 << 33
		}
		return order
	}
	taker := slices.MinFunc(c.members, func(a, b member) int { return cmp.Compare(rank(a), rank(b)) })
	count := &camp.Slots[taker.items[loot.Item]]
	*count = int32(camp.limited(taker.body, loot.Item, float64(*count+int32(loot.Quantity))))
	if camp.log != nil {
		camp.log.loot(taker.body, loot, *count)
	}
}

// rest gives back shares of the maxima, rounded down. It stands up the fallen only
// where healing would.
func (c *crawler) rest(m *member, rest model.Rest) {
	camp := c.camp
	if !camp.stands(m.body) && !camp.rules.Combat.HealingRevives {
		return
	}
	refill := func(s stored, limit *number, share float64) {
		before, most := camp.read(s), int64(camp.Get(limit))
		after := min(before+float64(most*int64(math.Round(share*million))/million), float64(most))
		if after > before {
			camp.write(s, after)
			if camp.log != nil {
				camp.log.rest(camp, m.body, s, before)
			}
		}
	}
	refill(stored{name: camp.rules.Attributes.Roles.Health, slot: m.health}, &m.maxHealth, rest.Health)
	if m.pool.slot != zeroSlot {
		refill(m.pool, &m.maxPool, rest.Pool)
	}
}
