package engine

import (
	"slices"

	"github.com/balancelab/balancelab/d20"
	"github.com/balancelab/balancelab/internal/model"
)

// declare adds a metric, once, and returns its counter.
func (c *compiler) declare(m Metric) counter {
	if c.counters[m.Name] == 0 {
		c.metrics = append(c.metrics, m)
		c.counters[m.Name] = counter(len(c.metrics))
	}
	return c.counters[m.Name]
}

func metricName(family string, d *draft, subject string) string {
	if subject == "" {
		return family + "." + d.seat
	}
	return family + "." + d.seat + "." + subject
}

// count declares a whole number that adds up, such as uses.a1.bolt.
func (c *compiler) count(family string, d *draft, subject string) counter {
	return c.declare(Metric{Name: metricName(family, d, subject), Scale: 1, adds: true, side: d.side})
}

// countDamage declares a count that is part of d's total damage.
func (c *compiler) countDamage(family string, d *draft, subject string) counter {
	counted := c.count(family, d, subject)
	if !slices.Contains(d.dealt, counted) {
		d.dealt = append(d.dealt, counted)
	}
	return counted
}

// stopwatch declares the time for which a slot is above 0. A round's length differs
// from room to room, so only real time adds up over a crawl.
func (c *compiler) stopwatch(family string, d *draft, subject string, running slot) stopwatch {
	s := stopwatch{running, c.declare(Metric{Name: metricName(family, d, subject), Scale: int64(c.unit()), adds: c.realtime, timed: true, side: d.side})}
	c.stopwatches = append(c.stopwatches, s)
	return s
}

func (c *compiler) declareOutcomes() {
	for _, name := range []string{WinA: "win.a", WinB: "win.b", Draw: "draw", Timeout: "timeout"} {
		c.declare(Metric{Name: name, Share: true, Scale: 1})
	}
	duration := Metric{Name: "duration", Scale: 1}
	if c.realtime {
		duration.Scale = model.Unit
	}
	c.declare(duration)
	c.declare(Metric{Name: "first_mover_wins", Share: true, Scale: 1})
}

func (c *compiler) declareBody(d *draft) {
	k := &d.counters
	k.healthLeft = c.declare(Metric{Name: metricName("health_left", d, ""), Scale: 1})
	if d.pool.slot != zeroSlot {
		left := Metric{Name: metricName("pool_left", d, ""), Scale: 1}
		if d.pool.fraction {
			left.Scale = thousandths
		}
		k.poolLeft = c.declare(left)
	}
	k.survival = c.declare(Metric{Name: metricName("survival", d, ""), Share: true, Scale: 1})
	k.timeAlive = c.stopwatch("time_alive", d, "", d.health).counter
	k.damage, k.damageTaken, k.overkill = c.count("damage", d, ""), c.count("damage_taken", d, ""), c.count("overkill", d, "")
	if c.realtime {
		k.dps = c.declare(Metric{Name: metricName("dps", d, ""), Scale: thousandths, Paced: true})
		return
	}
	k.turns, k.idle = c.count("turns", d, ""), c.count("idle", d, "")
	if d.held != zeroSlot {
		k.held = c.count("held", d, "")
	}
}

func (c *compiler) declareTotals(d *draft) {
	c.totals = append(c.totals, total{d.counters.damage, d.dealt})
}

func (c *compiler) watchStarvation(d *draft, s *stopwatch, family string) {
	switch {
	case s.counter != 0:
	case c.realtime:
		*s = c.stopwatch(family, d, "", c.variable(0))
	default:
		s.counter = c.count(family, d, "")
	}
}

func (c *compiler) declareMove(d *draft, id string, result *model.Effects, check *model.Check) (k moveCounters) {
	k.uses = c.count("uses", d, id)
	if result.Damage != nil {
		k.damage = c.countDamage("damage", d, id)
	}
	if result.Healing != nil {
		k.healing = c.count("healing", d, id)
	}
	if check != nil && check.CastDC.Root != nil {
		for _, outcome := range []d20.CastOutcome{d20.Misfire, d20.Fizzle, d20.Crit} {
			k.casts[outcome] = c.count(outcome.String(), d, id)
		}
	}
	if check != nil && check.Save != "" {
		for _, outcome := range []d20.ResistOutcome{d20.Resisted, d20.Partial, d20.Full} {
			k.resists[outcome] = c.count(outcome.String(), d, id)
		}
	}
	return k
}
