package runs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/sim/result"
)

// A combatant is the seats of one name on one side. Its first seat stands for them all.
type combatant struct {
	name  string
	seats []string
}

func (c combatant) side() string { return c.seats[0][:1] }

// counted returns the name and, if there are several, how many: "goblin ×3".
func (c combatant) counted() string {
	if len(c.seats) == 1 {
		return c.name
	}
	return c.name + " ×" + strconv.Itoa(len(c.seats))
}

// A roster is who fights in a cell, in the order of their seats.
type roster []combatant

func rosterOf(seats []result.Seat) (r roster) {
	for _, s := range seats {
		if !metric.IsSeat(s.Seat) {
			continue
		}
		i := slices.IndexFunc(r, func(c combatant) bool { return c.name == s.Name && c.side() == s.Seat[:1] })
		if i < 0 {
			i, r = len(r), append(r, combatant{name: s.Name})
		}
		r[i].seats = append(r[i].seats, s.Seat)
	}
	return r
}

func (r roster) at(seat string) (combatant, bool) {
	if i := slices.IndexFunc(r, func(c combatant) bool { return slices.Contains(c.seats, seat) }); i >= 0 {
		return r[i], true
	}
	return combatant{}, false
}

func (r roster) onBothSides(name string) bool {
	return len(slices.DeleteFunc(slices.Clone(r), func(c combatant) bool { return c.name != name })) > 1
}

// label names a combatant so that it is like no other.
func (r roster) label(c combatant) string {
	if r.onBothSides(c.name) {
		return c.counted() + " (" + c.side() + ")"
	}
	return c.counted()
}

// names lists a side, as in "goblin ×3, ogre".
func (r roster) names(side string) string {
	var names []string
	for _, c := range r {
		if c.side() == side {
			names = append(names, c.counted())
		}
	}
	return strings.Join(names, ", ")
}

func (r roster) seatsOn(side string) (n int) {
	for _, c := range r {
		if c.side() == side {
			n += len(c.seats)
		}
	}
	return n
}

// gather returns a cell's metrics with those of each combatant's seats added up in its first, or
// averaged if they do not add up. Intervals are added too, which can only overstate them.
func (r roster) gather(metrics result.Metrics) (gathered result.Metrics) {
	places := map[string]int{}
	for _, m := range metrics {
		times := 1.0
		if family, seat, rest, ok := metric.OfSeat(m.Name); ok {
			if c, ok := r.at(seat); ok && !metric.OfRoom(family) {
				if m.Name = family + "." + c.seats[0] + rest; !metric.AddsUp(family) {
					times /= float64(len(c.seats))
				}
			}
		}
		i, known := places[m.Name]
		if !known {
			i, places[m.Name], gathered = len(gathered), len(gathered), append(gathered, result.Metric{Name: m.Name})
		}
		gathered[i].Estimate = plus(gathered[i].Estimate, m.Estimate, times)
	}
	return gathered
}

// Spoken returns how to name each of a comparison's metrics in a cell: by combatant, as in
// uses.wizard.bolt, where that is the same figure. It returns "" for one that only repeats another.
func Spoken(cell *result.Cell) func(name string) string {
	r, named, repeats := rosterOf(cell.Seats), map[string]string{}, map[string]bool{}
	for _, c := range r {
		// If the change seats somebody else here, the seat's figures are not the combatant's.
		stays := func(whole string) bool {
			return !slices.ContainsFunc([]string{"health_left.", "damage.", "damage_taken."}, func(family string) bool {
				return cell.Before.Get(family+whole).Value != cell.Before.Get(family+c.seats[0]).Value
			})
		}
		if len(c.seats) == 1 && !r.onBothSides(c.name) && !metric.Shadowed(c.name) && stays(c.name) {
			named[c.seats[0]], repeats[c.name] = c.name, true
		}
		repeats[c.side()] = r.seatsOn(c.side()) == 1 && stays(c.side())
	}
	return func(name string) string {
		switch family, seat, rest, ofSeat := metric.OfSeat(name); {
		case ofSeat && named[seat] != "" && !metric.OfRoom(family):
			return family + "." + named[seat] + rest
		case metric.IsTotal(name) && (repeats[seat] || repeats[seat+rest]):
			return ""
		}
		return name
	}
}
