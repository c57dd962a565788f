package derive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/wildcard"
	"github.com/balancelab/balancelab/sim/internal/play"
	"github.com/balancelab/balancelab/sim/internal/tally"
)

// usualTotals are the families that every result has for each side and combatant.
var usualTotals = [...]string{"survivors", "health_left", "pool_left", "damage", "damage_taken"}

// A group is a side, or the seats of one combatant.
type group struct {
	name  string
	seats []string
}

func groupsOf(seats []play.Seat) []group {
	groups := []group{{name: "a"}, {name: "b"}}
	join := func(name, seat string) {
		i := slices.IndexFunc(groups, func(g group) bool { return g.name == name })
		if i < 0 {
			i, groups = len(groups), append(groups, group{name: name})
		}
		groups[i].seats = append(groups[i].seats, seat)
	}
	for _, s := range seats {
		if join(s.Seat[:1], s.Seat); !metric.Shadowed(s.Name) {
			join(s.Name, s.Seat)
		}
	}
	return groups
}

// A sum is a column that adds up some of the plan's.
type sum struct {
	column int
	parts  []part
}

type part struct {
	column int
	times  int64 // brings it to the sum's scale
}

// AddUp fills in the totals of a row of samples, or of their means.
func AddUp[T int64 | float64](s *Sheet, row []T) {
	for _, sum := range s.sums {
		var total T
		for _, p := range sum.parts {
			total += T(row[p.column] * T(p.times)) //nolint:unconvert // the conversion forbids fusing
		}
		row[sum.column] = total
	}
}

func (b *builder) addUsualTotals() {
	for _, g := range b.groups {
		for _, family := range usualTotals {
			b.total(family, g, "")
		}
	}
}

// MayRefuse reports whether [Of] can fail for any plan, as it does for a total of what does not add up.
func MayRefuse(wanted *metric.Wanted) bool {
	names := slices.Clone(wanted.Named)
	for _, d := range wanted.Defined {
		names = append(names, d.Reads()...)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		if of, _, ok := metric.Percentile(name); ok {
			name = of
		}
		family, _, _ := strings.Cut(name, ".")
		return !metric.AddsUp(family)
	})
}

// find returns the column of a name, which it adds if that is a total.
func (b *builder) find(name string) (column int, ok bool) {
	if column, ok = b.byName[name]; ok {
		return column, true
	}
	family, subject, _ := strings.Cut(name, ".")
	for _, g := range b.groups {
		rest, ok := strings.CutPrefix(subject, g.name)
		if !ok || rest != "" && rest[0] != '.' {
			continue
		}
		if !metric.AddsUp(family) && len(g.seats) > 1 {
			b.err = cmp.Or(b.err, fmt.Errorf("no metric %q: %s has %d seats, and %s does not add up; name one seat, as in %[4]s.%s, or count survivors.%[2]s",
				name, g.name, len(g.seats), family, g.seats[0]))
		} else if column, ok := b.total(family, g, rest); ok {
			return column, true
		}
	}
	return 0, false
}

// addMatching adds the totals that a pattern fits, for each group that it names in full.
func (b *builder) addMatching(pattern string) {
	for _, g := range b.groups {
		if !strings.Contains(pattern+".", "."+g.name+".") {
			continue
		}
		for _, m := range b.Columns[:b.played] {
			family, seat, rest, _ := metric.OfSeat(m.Name)
			if slices.Contains(g.seats, seat) && (metric.AddsUp(family) || len(g.seats) == 1) && wildcard.Matches(pattern, family+"."+g.name+rest) {
				b.total(family, g, rest)
			}
		}
	}
}

// total returns the column of family.GROUP and then rest, unless no seat of the group has such a metric.
func (b *builder) total(family string, g group, rest string) (column int, ok bool) {
	name := family + "." + g.name + rest
	if column, ok = b.byName[name]; ok {
		return column, true
	}
	if family == "survivors" {
		family = "survival"
	}
	var parts []part
	scale, sampled := int64(1), false // of two scales of one family, the less divides the greater
	for _, seat := range g.seats {
		if column, ok := b.byName[family+"."+seat+rest]; ok {
			parts, scale, sampled = append(parts, part{column: column}), max(scale, b.Columns[column].Scale), sampled || b.sampled[column]
		}
	}
	for i, p := range parts {
		parts[i].times = scale / b.Columns[p.column].Scale
	}
	switch same := slices.IndexFunc(b.sums, func(s sum) bool { return slices.Equal(s.parts, parts) }); {
	case len(parts) == 0:
		return 0, false
	case len(parts) == 1:
		column = parts[0].column
	case same >= 0:
		column = b.sums[same].column
	default:
		b.sums = append(b.sums, sum{len(b.Columns), parts})
		return b.add(tally.Metric{Name: name, Scale: scale}, sampled), true
	}
	b.byName[name], b.Views = column, append(b.Views, tally.View{Name: shared(name), Of: column})
	return column, true
}
