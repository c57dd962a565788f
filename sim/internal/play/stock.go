package play

import (
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/sim/internal/compile"
)

// A stock is something that a party takes from fight to fight and can run out of.
type stock struct {
	name     string // such as HP, item.potion or charges.bolt
	holdings []holding
}

type holding struct {
	seat  int
	state *compile.State
}

// stocksOf returns health, pool, and whatever lasts that a member pays with or a rest changes.
func stocksOf(members []member, roles model.Roles) (stocks []stock) {
	for _, m := range members {
		for _, name := range append([]string{roles.Health, roles.Pool}, m.spent()...) {
			h := holding{m.Index, m.Kind.State(name)}
			if h.state == nil || h.state.Symbols != nil || !slices.Contains(m.Kind.Carried, h.state.Slot) {
				continue
			}
			i := slices.IndexFunc(stocks, func(s stock) bool { return s.name == name })
			if i < 0 {
				i, stocks = len(stocks), append(stocks, stock{name: name})
			}
			if !slices.Contains(stocks[i].holdings, h) {
				stocks[i].holdings = append(stocks[i].holdings, h)
			}
		}
	}
	return stocks
}

func (m member) spent() (states []string) {
	pays := func(a *program.Action) {
		for _, cost := range a.Costs {
			states = append(states, cost.State)
		}
	}
	for _, e := range m.Kind.Program.Entries {
		if e.Action != nil {
			pays(e.Action)
		}
	}
	for _, t := range m.Kind.Program.Triggers {
		if pays(&t.Action); t.On == model.OnRest {
			program.Walk(t.Steps, func(f program.Footprint) {
				for _, change := range f.Changes {
					states = append(states, change.State)
				}
			})
		}
	}
	return states
}

// stockMetrics describes what takeStock samples after the fight in a room.
func (c *crawl) stockMetrics(room string) []Metric {
	metrics := []Metric{{Name: "standing." + room, Scale: 1}}
	for _, s := range c.stocks {
		metrics = append(metrics, Metric{Name: "left." + room + "." + s.name, Scale: compile.Thousandths})
	}
	return metrics
}

func (c *crawler) takeStock(samples []int64) {
	samples[0] = c.standing()
	for i, s := range c.stocks {
		for _, h := range s.holdings {
			samples[1+i] += int64(math.Round(max(c.Read(c.Bodies[h.seat], h.state), 0) * compile.Thousandths))
		}
	}
}

func (c *crawler) standing() (n int64) {
	for _, m := range c.members {
		n += int64(min(c.Bodies[m.Index].Health(), 1))
	}
	return n
}
