package engine

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A compiler builds one arena. It first surveys what can change in the fight and
// gives that slots; everything else is a constant to the formulas compiled after.
type compiler struct {
	*arena
	fight    *model.Fight
	options  Options
	party    *party // nil outside a crawl
	drafts   []*draft
	counters map[string]counter
	notes    []string
	err      error

	situations []string // their ids, in order
}

// A draft is a body and what only the compiler needs to know of it.
type draft struct {
	*body
	deeds   []deed
	sources map[string][]*draft // for each condition that can reach it, who may apply it
	written writes
	dealt   []counter      // all that counts as its damage
	blocks  [][]*expr.Expr // the parts of each entry's blocks

	slots     map[string]*attribute
	items     map[string]slot
	wear      map[*model.Gear]slot
	effective map[string]*expr.Expr
	cooldowns map[string]slot
	uses      map[string]slot
	moves     map[deedKey]*compiledDeed
}

func newCompiler(rules *model.Rules, fight *model.Fight, options Options, party *party) *compiler {
	const usualMetrics = 128
	calc := expr.Calc{Arithmetic: rules.Policy.Arithmetic}
	c := &compiler{
		arena: &arena{
			rules:    rules,
			measures: measures{metrics: make([]Metric, 0, usualMetrics)},
			initial:  make([]int32, reservedSlots, 128),
			realtime: rules.Combat.Clock != model.Rounds,
			plain:    options.Plain,
			listed:   fight.Listed,
			crit:     critRules[rules.D20.Crit],
			margin:   rules.D20.PartialMargin,
			calc:     calc,
			tables:   expr.Tables{Calc: calc, Off: options.Plain},
		},
		fight: fight, options: options, party: party, counters: make(map[string]counter, usualMetrics),
		situations: slices.Sorted(maps.Keys(rules.D20.Situations)),
	}
	if rules.D20.Halves == model.HalvesUp {
		c.halfBias = 1
	}
	for side, sheets := range fight.Sides {
		for i, sheet := range sheets {
			c.seat(side, i, sheet)
		}
	}
	c.period = moment(len(c.bodies))
	if c.realtime {
		c.period = moment(rules.Combat.Tick)
	}
	c.horizon = c.moments(fight.MaxTime)
	c.survey()
	return c
}

func (c *compiler) seat(side, i int, sheet *model.Combatant) {
	b := &body{
		index: len(c.bodies), side: side, seat: "ab"[side:side+1] + strconv.Itoa(i+1),
		sheet: sheet, diceKey: uint64(side<<16 | i),
		focus: focuses[sheet.Focus], strategy: c.options.Strategies[sheet.Name],
	}
	d := &draft{
		body: b, sources: map[string][]*draft{}, written: writes{},
		slots: map[string]*attribute{}, items: map[string]slot{}, wear: map[*model.Gear]slot{},
		effective: map[string]*expr.Expr{}, cooldowns: map[string]slot{}, uses: map[string]slot{},
		moves: map[deedKey]*compiledDeed{},
	}
	if c.inParty(d) {
		d.written = c.party.written[i]
	}
	c.bodies, c.drafts = append(c.bodies, b), append(c.drafts, d)
}

func (c *compiler) inParty(d *draft) bool { return c.party != nil && d.side == 0 }

func (c *compiler) compile() (*arena, error) {
	if c.rules.Attributes.Roles.Health == "" {
		return nil, fmt.Errorf(`attributes.roles.health: a fight needs to know which attribute is health; name it, as in health = "LIFE"`)
	}
	c.declareOutcomes()
	c.layOut()
	for _, d := range c.drafts {
		c.compileBody(d)
	}
	for _, d := range c.drafts {
		for _, m := range d.moves {
			m.move.uses = d.uses[m.move.id]
		}
		c.declareTotals(d)
	}
	return c.arena, cmp.Or(c.err, c.tables.Err)
}

func (c *compiler) compileBody(d *draft) {
	d.maxHealth = c.tables.Sum(c.maxHealthOf(d))
	d.initiative = c.tables.Sum(scope{c: c, actor: d, target: d}.formula(c.rules.D20.Initiative))
	if c.fight.Ambush == d.seat[:1] {
		d.headStart = 4 * expr.Limit
	}
	if c.realtime {
		d.reaction = c.moments(d.sheet.Reaction)
	}
	c.declareBody(d)
	d.entries = slices.Grow(d.entries, len(d.deeds))
	for _, deed := range d.deeds {
		c.compileEntry(d, deed)
	}
	if !c.plain {
		c.compileSieve(d)
	}
	if d.reaction > 0 {
		c.needBusy(d)
	}
	c.compileConditions(d)
	c.compileTriggers(d)
	c.compileRegens(d)
	c.compileCeilings(d)
	c.compileGrowth(d)
	if len(c.options.Strategies) > 0 {
		d.attributes = map[string]*expr.Expr{}
		for _, name := range c.attributeNames(d) {
			d.attributes[name] = c.placedOf(d, name)
		}
	}
}

// fixed adds a slot that play does not change.
func (c *compiler) fixed(initial int32) slot {
	c.initial = append(c.initial, initial)
	return slot(len(c.initial) - 1)
}

// variable adds a slot that play may change.
func (c *compiler) variable(initial int32) slot {
	s := c.fixed(initial)
	c.varying = append(c.varying, s)
	return s
}

func (c *compiler) cooldown() slot {
	c.cooldowns = append(c.cooldowns, c.variable(0))
	return c.cooldowns[len(c.cooldowns)-1]
}

// timers adds a run of deadlines that runTimers scans by itself.
func (c *compiler) timers(n int) slotRange {
	from := slot(len(c.initial))
	for range n {
		c.deadlines = append(c.deadlines, c.variable(never))
	}
	return slotRange{from, from + slot(n)}
}

func (c *compiler) deadline() slot {
	s := c.timers(1).from
	c.toolTimers = append(c.toolTimers, s)
	return s
}

func (c *compiler) needBusy(d *draft) {
	if d.busy == zeroSlot {
		d.busy = c.cooldown()
	}
}

// atStart evaluates e in the initial state. What fails there fails again, with
// its place, if play comes to need it.
func (c *compiler) atStart(e *expr.Expr) float64 {
	if !c.tables.Fits(e) {
		return 0
	}
	v, _ := e.Eval(c.initial)
	return v
}

// limited returns v, and refuses the fight if that is past the limit.
func (c *compiler) limited(place string, v float64) float64 {
	if math.Abs(v) <= expr.Limit {
		return v
	}
	c.err = cmp.Or(c.err, expr.PastLimit(place, v))
	return 1
}

func (c *compiler) failf(format string, args ...any) {
	c.err = cmp.Or(c.err, fmt.Errorf(format, args...))
}

func (c *compiler) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(c.notes, note) {
		c.notes = append(c.notes, note)
	}
}
