package engine

import (
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// A party is what all arenas of a crawl must agree on for side a's stored values
// to lie in the same slots.
type party struct {
	written []writes // by seat, over all rooms
	items   []string
}

// A crawl is a compiled dungeon. Between rooms the party is kept in a camp: an
// arena without enemies, whose metrics are the crawl's.
type crawl struct {
	start   int
	rooms   []room
	members []member
	cleared counter
	shown   []counter // of the camp, in the order of the plan's metrics
}

type room struct {
	*model.Room
	arena                                 *arena    // nil without a fight
	into                                  []counter // for each of the arena's metrics, the camp's counter that it adds to
	reached, wiped, stalled, health, pool counter
}

// A member is what loot and rest need to know of one of the party.
type member struct {
	*body
	maxPool number
	items   map[string]slot
	needs   map[string]bool // the items that its actions consume
}

func compileCrawl(setup *model.Setup, options Options) (*Plan, error) {
	p := &party{}
	for range setup.Fight.Sides[0] {
		p.written = append(p.written, writes{})
	}
	// Every room is surveyed before any is laid out.
	camp := newCompiler(setup.Rules, &setup.Fight, options, p)
	compilers := make([]*compiler, len(setup.Crawl.Rooms))
	for i, r := range setup.Crawl.Rooms {
		if r.Fight != nil {
			compilers[i] = newCompiler(setup.Rules, r.Fight, options, p)
		}
	}
	members := p.stock(camp, setup.Crawl)
	if _, err := camp.compile(); err != nil {
		return nil, err
	}
	cr := &crawl{
		start: setup.Crawl.Start, rooms: make([]room, len(compilers)), members: members,
		cleared: camp.declare(Metric{Name: "cleared", Share: true, Scale: 1}),
	}
	for i, d := range camp.drafts {
		camp.bearStartingConditions(d) // they may change its maxima
		members[i].maxPool = camp.tables.Sum(camp.calc.Round(camp.placedOf(d, setup.Rules.Attributes.Roles.MaxPool)))
	}
	for _, i := range setup.Crawl.TravelOrder() { // which metrics, and so reports, keep
		var err error
		if cr.rooms[i], err = compileRoom(camp, &setup.Crawl.Rooms[i], compilers[i]); err != nil {
			return nil, err
		}
	}
	plan := &Plan{arena: camp.arena, crawl: cr, notes: camp.notes}
	for i, m := range camp.metrics {
		if i != firstMoverWins && !m.Paced && (m.adds || !m.timed) {
			plan.metrics, cr.shown = append(plan.metrics, m), append(cr.shown, counter(i+1))
		}
	}
	return plan, nil
}

// stock lists the items whose counts may change, and finds who needs which.
func (p *party) stock(camp *compiler, c *model.Crawl) (members []member) {
	for _, d := range camp.drafts {
		m := member{body: d.body, items: d.items, needs: map[string]bool{}}
		for _, deed := range d.deeds {
			if deed.unusable == "" {
				for _, item := range deed.consumed() {
					m.needs[item.Item] = true
				}
			}
		}
		members, p.items = append(members, m), slices.AppendSeq(p.items, maps.Keys(m.needs))
	}
	for _, r := range c.Rooms {
		for _, table := range r.Loot {
			for _, loot := range table.Entries {
				if loot.Item != "" {
					p.items = append(p.items, loot.Item)
				}
			}
		}
	}
	slices.Sort(p.items)
	p.items = slices.Compact(p.items)
	return members
}

// compileRoom compiles a room's fight, if c is not nil, and gives the camp its metrics.
func compileRoom(camp *compiler, source *model.Room, c *compiler) (r room, err error) {
	r = room{
		Room:    source,
		reached: camp.declare(Metric{Name: "reached." + source.ID, Share: true, Scale: 1}),
		wiped:   camp.declare(Metric{Name: "wiped." + source.ID, Share: true, Scale: 1}),
		stalled: camp.declare(Metric{Name: "stalled." + source.ID, Share: true, Scale: 1}),
		health:  camp.declare(Metric{Name: "health." + source.ID, Scale: 1}),
	}
	if camp.rules.Attributes.Roles.Pool != "" {
		r.pool = camp.declare(Metric{Name: "pool." + source.ID, Scale: 1})
	}
	if c == nil {
		return r, nil
	}
	if r.arena, err = c.compile(); err != nil {
		return r, err
	}
	r.into = make([]counter, len(c.metrics))
	for i, m := range c.metrics {
		if m.adds && m.side == 0 {
			r.into[i] = camp.declare(m)
		}
	}
	for _, note := range c.notes {
		camp.notef("%s", note)
	}
	return r, nil
}
