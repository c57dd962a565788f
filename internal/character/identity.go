package character

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
)

// identify finds the creature, house, class and race.
func (b *builder) identify() {
	r := b.rules
	b.creature = cmp.Or(find(b, "creature", b.spec.Creature, r.Creatures), &model.Creature{})
	b.explicit = overlay(b.creature.Attributes, b.spec.Attributes)
	b.house = find(b, "house", b.spec.House, r.Houses)
	if b.house != nil {
		find(b, "clan", b.spec.Clan, b.house.Clans)
	} else if b.spec.Clan != "" && b.spec.House == "" {
		b.fail("clan", "a clan belongs to a house; give house as well")
	}

	find(b, "class", b.spec.Class, r.Classes)
	b.Class = cmp.Or(b.spec.Class, b.explicit["class"].Text, b.creature.Class, b.fallback("class", r.Identity.Defaults.Class))
	if own := r.Classes[b.Class]; own != nil {
		if own.Prestige != nil {
			b.classes = append(b.classes, class{own.Prestige.Of, r.Classes[own.Prestige.Of]})
		}
		b.classes = append(b.classes, class{b.Class, own})
	} else if b.Class != "" {
		b.warn("class", "plays without a class: %s", unknown("class", b.Class, r.Classes))
	}

	find(b, "race", b.spec.Race, r.Races)
	b.Race = cmp.Or(b.spec.Race, b.explicit["race"].Text, b.creature.Race, b.defaultRace())
	if b.race = r.Races[b.Race]; b.race == nil && b.Race != "" {
		b.warn("race", "plays without a race: %s", unknown("race", b.Race, r.Races))
	}
}

// find returns the definition with an id, which may be empty but not unknown.
func find[T any](b *builder, key, id string, defined map[string]*T) *T {
	if id != "" && defined[id] == nil {
		b.fail(key, "%s", unknown(key, id, defined))
	}
	return defined[id]
}

func unknown[T any](noun, id string, defined map[string]*T) string {
	return diag.Unknown(noun, id, slices.Collect(maps.Keys(defined)))
}

// fallback returns the race or class of one who names none. A creature template
// is complete as written, so it has no fallback.
func (b *builder) fallback(key, identity string) string {
	if b.spec.Creature != "" {
		return ""
	}
	return cmp.Or(b.rules.Attributes.Defaults[key].Text, identity)
}

// defaultRace is the ruleset's, or else the first that the house and class admit.
func (b *builder) defaultRace() string {
	usual := b.fallback("race", b.rules.Identity.Defaults.Race)
	gates := b.raceGates()
	candidates := []string{usual}
	for _, g := range gates {
		candidates = append(candidates, g.admitted...)
	}
	for _, race := range candidates {
		if !slices.ContainsFunc(gates, func(g gate) bool { return !admits(g.admitted, race) }) {
			return race
		}
	}
	return candidates[1] // none suits them all, which checkGates reports
}

// A gate is the list of those whom a house or a class admits.
type gate struct {
	noun, id string
	admitted []string
}

func (b *builder) raceGates() []gate {
	var gates []gate
	if b.house != nil {
		gates = append(gates, gate{"house", b.spec.House, b.house.Races})
	}
	for _, c := range b.classes {
		gates = append(gates, gate{"class", c.id, c.Races})
	}
	return gates
}

// admits reports whether a list is open to anyone or holds id.
func admits(admitted []string, id string) bool {
	return len(admitted) == 0 || slices.Contains(admitted, id)
}

// admitsClass is admits for the character's class. A prestige class also counts
// as its base.
func (b *builder) admitsClass(admitted []string) bool {
	return len(admitted) == 0 || slices.ContainsFunc(b.classes, func(c class) bool { return slices.Contains(admitted, c.id) })
}

func (b *builder) checkGates() {
	for _, g := range b.raceGates() {
		if !admits(g.admitted, b.Race) {
			b.refuse(g, "race", b.Race)
		}
	}
	if b.house != nil && !b.admitsClass(b.house.Classes) {
		b.refuse(gate{"house", b.spec.House, b.house.Classes}, "class", b.Class)
	}
	for _, c := range b.classes {
		if b.house != nil && !admits(c.Houses, b.spec.House) {
			b.refuse(gate{"class", c.id, c.Houses}, "house", b.spec.House)
		}
		if c.Prestige != nil && b.Level < c.Prestige.Level {
			b.fail("level", "class %s opens at level %d, and this is level %d; raise the level or use class %s",
				c.id, c.Prestige.Level, b.Level, c.Prestige.Of)
		}
	}
}

func (b *builder) refuse(g gate, key, id string) {
	b.fail(key, "%s %s is closed to %s %q; it admits %s", g.noun, g.id, key, id, strings.Join(g.admitted, ", "))
}
