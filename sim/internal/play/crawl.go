package play

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
	"github.com/balancelab/balancelab/sim/internal/engine"
	"github.com/balancelab/balancelab/sim/internal/expr"
	"github.com/balancelab/balancelab/sim/result"
)

// A crawl is a compiled dungeon. Between rooms the party is in its camp, the plan's first arena.
// Its frames and its counters lie at the same places in every room.
type crawl struct {
	*model.Crawl
	rooms   []room
	maxPool []expr.Number // by kind

	shown   []int // the camp's samples that are the crawl's first
	adds    []int // those of them that add up over the rooms
	cleared int   // the place of that sample
	carried []compile.Slot
	members []member
	stocks  []stock
	items   map[string]string // the name of the state of each that can be found
}

type room struct {
	key               uint64 // of its dice, which so do not move when rooms are added
	first, stock, end int    // the places of its samples, and among them of what is left after its fight
}

// The samples of a room.
const (
	reached = iota
	wiped
	stalled
	healthLeft
	poolLeft
)

// A member is what loot and rest need to know of one of the party.
type member struct {
	compile.Seat
	health, pool *compile.State
	needs        map[string]bool // the items that its actions consume
}

// newCrawl binds what a crawl needs, before the plan is built.
func newCrawl(c *compile.Compiler) *crawl {
	cr := &crawl{Crawl: c.Setup.Crawl, rooms: make([]room, len(c.Setup.Crawl.Rooms)), maxPool: make([]expr.Number, len(c.Kinds))}
	for i, k := range c.Kinds {
		if k.InParty {
			cr.maxPool[i] = c.Tables.Sum(c.Calc.Round(c.Alone(k).Attribute(c.Rules.Attributes.Roles.MaxPool)))
		}
	}
	cr.items = map[string]string{}
	for _, room := range cr.Rooms {
		for _, table := range room.Loot {
			for _, loot := range table.Entries {
				cr.items[loot.Item] = program.Items + loot.Item
			}
		}
	}
	return cr
}

// measure returns the metrics of the crawl, given those of the camp.
func (c *crawl) measure(p *engine.Plan, camp []Metric) (metrics []Metric) {
	for i, m := range camp {
		if i != compile.FirstMoverWins && (m.Adds || !m.Paced && !m.Timed) {
			metrics, c.shown = append(metrics, m), append(c.shown, i)
		}
		if m.Adds || i == Duration {
			c.adds = append(c.adds, i)
		}
	}
	roles := p.Rules.Attributes.Roles
	for _, b := range p.Arenas[0].Seats {
		if b.Summoner >= 0 {
			continue
		}
		m := member{b, b.Kind.State(roles.Health), b.Kind.State(roles.Pool), map[string]bool{}}
		for _, e := range b.Kind.Program.Entries {
			for i := 0; e.Action != nil && i < len(e.Action.Costs); i++ {
				m.needs[e.Action.Costs[i].State] = true
			}
		}
		for _, s := range b.Kind.Carried {
			c.carried = append(c.carried, b.Frame+s)
		}
		c.members = append(c.members, m)
	}
	c.stocks = stocksOf(c.members, roles)
	c.cleared, metrics = len(metrics), append(metrics, Metric{Name: "cleared", Share: true, Scale: 1})
	for _, i := range c.TravelOrder() { // which metrics, and so reports, keep
		id, hash := c.Rooms[i].ID, fnv.New64a()
		hash.Write([]byte(id))
		c.rooms[i] = room{key: hash.Sum64(), first: len(metrics)}
		for j, family := range []string{reached: "reached.", wiped: "wiped.", stalled: "stalled.", healthLeft: "health.", poolLeft: "pool."} {
			if j != poolLeft || roles.Pool != "" {
				metrics = append(metrics, Metric{Name: family + id, Share: j < healthLeft, Scale: 1})
			}
		}
		if c.rooms[i].stock = len(metrics); c.Rooms[i].Fight != nil {
			metrics = append(metrics, c.stockMetrics(id)...)
		}
		c.rooms[i].end = len(metrics)
	}
	return metrics
}

// A crawler is the changing state of a crawl.
type crawler struct {
	*crawl
	*engine.Fight
	party      []int32 // what is carried
	sums       []int64 // by the camp's metrics
	samples    []int64
	loot, exit dice.Stream
}

func (p *Plan) newCrawler(f *engine.Fight) *crawler {
	return &crawler{
		crawl: p.crawl, Fight: f, party: make([]int32, len(p.crawl.carried)),
		sums: make([]int64, p.engine.Arenas[0].Samples), samples: make([]int64, len(p.metrics)),
	}
}

func (c *crawler) play(trial dice.Stream) []int64 {
	clear(c.sums)
	clear(c.samples)
	outcome := compile.WinA
	for at := c.Start; at >= 0 && outcome == compile.WinA && c.Fault == nil; {
		r, stream, samples := &c.Rooms[at], trial.Fork(c.rooms[at].key), c.samples[c.rooms[at].first:c.rooms[at].end]
		samples[reached] = 1
		c.tell(result.Event{Kind: result.EventRoom, Subject: r.ID})
		if arena := c.Plan.Arenas[1+at]; arena != nil {
			if outcome = c.fight(arena, stream); c.Fault != nil {
				return nil
			}
			c.takeStock(c.samples[c.rooms[at].stock:])
		}
		if outcome == compile.WinA {
			if at = c.leave(r, stream); r.Rest.ID != "" && c.standing() == 0 {
				outcome = compile.WinB
			}
		}
		if outcome != compile.WinA {
			clear(samples[wiped:])
		}
		switch outcome {
		case compile.WinA:
			for _, m := range c.members {
				if samples[healthLeft] += int64(c.Bodies[m.Index].Health()); m.pool != nil {
					samples[poolLeft] += int64(max(c.Read(c.Bodies[m.Index], m.pool), 0))
				}
			}
		case compile.Timeout:
			samples[stalled] = 1
		default:
			samples[wiped] = 1
		}
	}
	copy(c.Tally, c.sums)
	for _, i := range [...]int{compile.Downed, compile.DownedBeforeActing, compile.DownedFromFull} {
		c.Tally[i] = min(c.Tally[i], 1)
	}
	c.Tally[outcome] = 1
	c.MeasureBodies()
	for i, shown := range c.shown {
		c.samples[i] = c.Tally[shown]
	}
	c.samples[c.cleared] = c.Tally[compile.WinA]
	if r, watched := c.Watcher.(*recorder); watched {
		r.ended = true
		c.tell(result.Event{Kind: result.EventEnd, Outcome: compile.OutcomeNames[outcome]})
	}
	return c.samples
}

func (c *crawler) tell(e result.Event) {
	if c.Watcher != nil {
		c.Tell(e)
	}
}

// enter takes the party, with what it carries, to an arena.
func (c *crawler) enter(arena *engine.Arena) {
	for i, s := range c.carried {
		c.party[i] = c.Slots[s]
	}
	c.Reset(arena)
	for i, s := range c.carried {
		c.Slots[s] = c.party[i]
	}
}

func (c *crawler) fight(arena *engine.Arena, stream dice.Stream) (outcome int) {
	c.enter(arena)
	if c.Play(stream); c.Fault != nil {
		return 0
	}
	c.book()
	outcome = c.Outcome()
	c.enter(c.Plan.Arenas[0])
	for _, m := range c.members {
		c.LowerToCeilings(c.Bodies[m.Index]) // the fight's conditions are over
	}
	return outcome
}

// book adds what a fight or a rest has counted to the crawl's sums.
func (c *crawler) book() {
	for _, i := range c.adds {
		c.sums[i] += c.Tally[i]
	}
}

// restKey sets the dice of a rest apart from those of every seat.
const restKey = 1 << 32

// leave loots and rests, and returns the next room or −1.
func (c *crawler) leave(r *model.Room, stream dice.Stream) int {
	c.loot, c.exit = stream, stream.Skip(engine.StreamGap)
	for _, table := range r.Loot {
		for range table.Rolls {
			c.give(draw(c.Fight, &c.loot, table.Entries, func(l model.Loot) int { return l.Weight }))
		}
	}
	for _, m := range c.members {
		c.rest(m, r.Rest)
	}
	if r.Rest.ID != "" {
		c.Rest(r.Rest.ID, stream.Fork(restKey))
		c.book()
		clear(c.Tally)
	}
	if len(r.Exits) == 0 {
		return -1
	}
	return draw(c.Fight, &c.exit, r.Exits, func(e model.Exit) int { return e.Weight }).To
}

func draw[T any](f *engine.Fight, s *dice.Stream, rows []T, weight func(T) int) T {
	sum := 0
	for _, row := range rows {
		sum += weight(row)
	}
	i := 0
	for n := f.Face(s, sum); n > weight(rows[i]); i++ {
		n -= weight(rows[i])
	}
	return rows[i]
}

// give hands loot to whoever has least of it, among the standing who can use it if any can.
func (c *crawler) give(loot model.Loot) {
	if loot.Item == "" {
		return
	}
	name := c.items[loot.Item]
	rank := func(m member) int64 {
		order := int64(c.Read(c.Bodies[m.Index], m.Kind.State(name)))
		if !m.needs[name] {
			order += 1 << 32
		}
		if !c.Bodies[m.Index].Stands() {
			order += 1 << 33
		}
		return order
	}
	taker := slices.MinFunc(c.members, func(a, b member) int { return cmp.Compare(rank(a), rank(b)) })
	count := c.Read(c.Bodies[taker.Index], taker.Kind.State(name)) + float64(loot.Quantity)
	c.Write(c.Bodies[taker.Index], taker.Kind.State(name), count)
	c.tell(result.Event{Kind: result.EventLoot, Target: taker.Name, Subject: loot.Item, Total: float64(loot.Quantity), Left: count})
}

// rest gives back shares of the maxima, rounded down. It stands up the fallen only
// where healing would.
func (c *crawler) rest(m member, rest model.Rest) {
	if !c.Bodies[m.Index].Stands() && !c.Plan.Rules.Combat.HealingRevives {
		return
	}
	refill := func(s *compile.State, most int, share float64) {
		const million = 1_000_000
		slot, before := *c.Bodies[m.Index].At(s.Slot), c.Read(c.Bodies[m.Index], s)
		if after := min(before+float64(int64(most)*int64(math.Round(share*million))/million), float64(most)); after > before {
			if c.Write(c.Bodies[m.Index], s, after); c.Watcher != nil {
				c.Tell(c.Changed(result.EventRest, c.Bodies[m.Index], s, slot))
			}
		}
	}
	if refill(m.health, c.MaxHealth(c.Bodies[m.Index]), rest.Health); m.pool != nil {
		refill(m.pool, c.Of(c.Bodies[m.Index], &c.maxPool[m.Kind.Index]), rest.Pool)
	}
}
