package gates

import (
	"strings"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/result"
)

// A family is a kind of metric: its first word, and how many steps follow that.
// So uses.a1.bolt and uses.b2.jab are of one family, and damage.a1 and damage.a1.bolt of two.
type family struct {
	word  string
	steps int
}

func familyOf(name string) family {
	word, _, _ := strings.Cut(name, ".")
	return family{word, min(strings.Count(name, "."), 2)} // an id may hold dots
}

// founding has the families that every result, of any version and method, holds wherever
// they can occur. Never add to it: baselines that lack the newcomer would start to fail.
var founding = [...]string{
	0: "draw timeout duration first_mover_wins cleared",
	1: "win survival health_left pool_left time_alive damage damage_taken backlash overkill starved starved_items " +
		"turns held idle xp whiffs stamina_spent reached wiped health pool",
	2: "uses damage healing misfire fizzle crit resisted partial full uptime periodic_damage periodic_healing",
}

// A vocabulary is the families that a result is known to measure. A metric of one of them
// that a cell lacks cannot occur there, and is 0. Of any other, the result says nothing.
type vocabulary map[family]bool

func vocabularyOf(r *result.Result) vocabulary {
	v := vocabulary{}
	for steps, words := range founding {
		for word := range strings.FieldsSeq(words) {
			v[family{word, steps}] = true
		}
	}
	for i := range r.Cells {
		for _, m := range r.Cells[i].Metrics {
			v[familyOf(m.Name)] = true
		}
	}
	return v
}

// has reports whether the result measures a metric. Totals and percentiles may just not have been asked for.
func (v vocabulary) has(name string) bool {
	_, _, isPercentile := metric.Percentile(name)
	return v[familyOf(name)] && !isPercentile && !metric.IsTotal(name)
}
