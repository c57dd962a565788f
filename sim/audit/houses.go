package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/printable"
	"github.com/balancelab/balancelab/internal/tree"
)

// A member is a class in a house, at a level that brings it perks.
type member struct {
	House
	Race string `json:"race,omitempty"` // if its usual one cannot join
}

// duel sets a member against its like without a house.
func (m member) duel() duel {
	outsider := entrant{name: m.Class, level: m.Level, race: m.Race}
	joined := outsider
	joined.house, joined.clan = m.House.House, m.Clan
	return duel{a: joined, b: outsider}
}

// surveyHouses enrols each class of the roster in each house and clan that admits it.
func (c *cast) surveyHouses(d *design) error {
	rules := c.game.rules
	if c.noun != ofClasses {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(rules.Houses)) {
		house := rules.Houses[id]
		for _, f := range d.top().Fighters {
			mirror, err := c.mirror(entrant{name: f.Name, level: d.top().Level})
			if err != nil {
				return err
			}
			usual := leader(mirror).Race
			races := append([]string{usual}, c.game.races(f.Name)...)
			i := slices.IndexFunc(races, func(race string) bool { return admits(house.Races, race) })
			if i < 0 || !admits(house.Classes, f.Name) {
				continue
			}
			for _, clan := range append([]string{""}, slices.Sorted(maps.Keys(house.Clans))...) {
				m := member{House: House{House: id, Clan: clan, Class: f.Name}}
				if races[i] != usual {
					m.Race = races[i]
				}
				d.enrol(m, house, races[i], f.OpensAt)
			}
		}
	}
	return nil
}

func admits(gate []string, id string) bool { return len(gate) == 0 || slices.Contains(gate, id) }

// enrol adds a member at each level that brings it perks, within the audit's levels and the house's cap.
func (d *design) enrol(m member, house *model.House, race string, opensAt int) {
	perks := house.Perks
	if m.Clan != "" {
		perks = house.Clans[m.Clan].Perks
	}
	low, high := max(d.Pools[0].Level, opensAt), min(d.top().Level, cmp.Or(house.MaxLevel, model.MaxLevel))
	byLevel := map[int][]string{}
	for _, id := range slices.Sorted(maps.Keys(perks)) {
		perk := perks[id]
		level := max(perk.Level, low)
		if high == 0 && perk.Level == 1 { // the game has no levels
			level = 0
		}
		if level <= high && admits(perk.Races, race) && admits(perk.Classes, m.Class) {
			byLevel[level] = append(byLevel[level], id)
		}
	}
	for _, m.Level = range slices.Sorted(maps.Keys(byLevel)) {
		m.Perks = byLevel[m.Level]
		d.Members = append(d.Members, m)
	}
}

// unreachedPerks reports those that come after the last level of their house.
func (in inspection) unreachedPerks() {
	for _, id := range slices.Sorted(maps.Keys(in.rules.Houses)) {
		house := in.rules.Houses[id]
		last := min(in.levelCap(), cmp.Or(house.MaxLevel, model.MaxLevel))
		report := func(owner tree.Path, perks map[string]*model.Perk) {
			for _, name := range slices.Sorted(maps.Keys(perks)) {
				if path := owner.Child("perks").Child(name); perks[name].Level > last {
					in.add(Finding{
						Kind: FieldInert, Severity: Note, Subject: path.String(),
						Message:  fmt.Sprintf("Nobody gains the perk %s of %s.", name, id),
						Evidence: fmt.Sprintf("It comes at level %d, and the house's members stop at %d.", perks[name].Level, last),
						Command:  in.anybody().across("level", "rules."+path.Child("level").String(), perks[name].Level).String(),
					})
				}
			}
		}
		report(tree.Path{"houses", id}, house.Perks)
		for _, clan := range slices.Sorted(maps.Keys(house.Clans)) {
			report(tree.Path{"houses", id, "clans", clan}, house.Clans[clan].Perks)
		}
	}
}

func (b *book) houses() (all []House) {
	for _, m := range b.Members {
		m.Gain = estimate(b.of(m.duel()).change)
		all = append(all, m.House)
	}
	return all
}

// idleHouses reports each house that changed no fight of any member.
func (b *book) idleHouses() (found []draft) {
	for i, m := range b.Members {
		id := m.House.House
		if i > 0 && b.Members[i-1].House.House == id || slices.ContainsFunc(b.Members, func(other member) bool {
			return other.House.House == id && !b.of(other.duel()).unchanged
		}) {
			continue
		}
		d := m.duel()
		found = append(found, draft{Finding: Finding{
			Kind: HouseNoEffect, Severity: Note, Subject: tree.Path{"houses", id}.String(),
			Message:  fmt.Sprintf("The house %s changes nothing in a duel.", id),
			Evidence: fmt.Sprintf("With %s, all of %s fights of %s went just as they did without a house.", list(m.Perks, "and"), printable.Count(b.of(d).trials), d.b),
			Command:  b.fight(d.b, d.b).across("house", "combatants.a", d.b.keys(ofClasses), d.a.keys(ofClasses)).String(),
		}})
	}
	return found
}
