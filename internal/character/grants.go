package character

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/model"
)

// learn gathers what the race, the class's unlocks, the perks and the character's
// own lists give.
func (b *builder) learn() {
	lists := b.spec.Abilities != nil || b.spec.Spells != nil || b.isExplicit("abilities") || b.isExplicit("spells")
	b.KnowsAll = len(b.classes) == 0 && b.spec.Creature == "" && !lists
	b.Abilities, b.Spells = map[string]int{}, map[string]int{}
	b.Traits = appendNew(nil, words(b.stored("traits"))...)
	if b.race != nil {
		b.addTriggers(b.race.Triggers, nil)
	}
	for _, c := range b.classes {
		b.grant("", 1, &model.Grants{Traits: c.Traits, Triggers: c.Triggers})
		for _, level := range slices.Sorted(maps.Keys(c.Unlocks)) {
			b.grant("unlock at level "+strconv.Itoa(level), level, c.Unlocks[level])
		}
	}
	for _, level := range slices.Sorted(maps.Keys(b.creature.Unlocks)) {
		unlock := *b.creature.Unlocks[level]
		unlock.Attributes = nil // they wait for the creature's own
		b.grant("", level, &unlock)
	}
	if b.house != nil {
		b.grantPerks(b.house.Perks)
		if clan := b.house.Clans[b.spec.Clan]; clan != nil {
			b.grantPerks(clan.Perks)
		}
	}
	b.grant("", 1, &model.Grants{
		Traits:    slices.Concat(b.creature.Traits, b.spec.Traits),
		Abilities: slices.Concat(words(b.stored("abilities")), b.creature.Abilities, b.spec.Abilities),
		Spells:    slices.Concat(words(b.stored("spells")), b.creature.Spells, b.spec.Spells),
		Triggers:  slices.Concat(b.creature.Triggers, b.spec.Triggers),
	})
}

func (b *builder) grantPerks(perks map[string]*model.Perk) {
	ids := slices.SortedFunc(maps.Keys(perks), func(x, y string) int {
		return cmp.Or(cmp.Compare(perks[x].Level, perks[y].Level), cmp.Compare(x, y))
	})
	for _, id := range ids {
		if perk := perks[id]; admits(perk.Races, b.Race) && b.admitsClass(perk.Classes) {
			b.grant("perk "+id, perk.Level, &perk.Grants)
		}
	}
}

// grantSets comes after the explicit keys, so that a set's bonus adds to them too.
func (b *builder) grantSets() {
	b.explicit = nil
	firstWorn := func(id string) int {
		return slices.IndexFunc(b.Worn, func(g *model.Gear) bool { return slices.Contains(b.rules.Sets[id].Pieces, g.ID) })
	}
	bySlot := func(x, y string) int { return cmp.Or(cmp.Compare(firstWorn(x), firstWorn(y)), cmp.Compare(x, y)) }
	for _, id := range slices.SortedFunc(maps.Keys(b.rules.Sets), bySlot) {
		set, worn := b.rules.Sets[id], 0
		for _, gear := range b.Worn {
			if slices.Contains(set.Pieces, gear.ID) {
				worn++
			}
		}
		if worn > 0 && worn >= cmp.Or(set.Needs, len(set.Pieces)) {
			b.grant("set "+id, 1, &set.Grants)
		}
	}
}

// grant gives g from a level on. Abilities and spells are noted even before that
// level, which the character may reach during a crawl.
func (b *builder) grant(source string, level int, g *model.Grants) {
	noteEarliest(b.Abilities, g.Abilities, level)
	noteEarliest(b.Spells, g.Spells, level)
	if level > b.Level {
		return
	}
	b.Traits = appendNew(b.Traits, g.Traits...)
	b.Companions = append(b.Companions, g.Companions...)
	b.Unplayed = append(b.Unplayed, g.Unplayed...)
	b.addTriggers(g.Triggers, nil)
	for _, name := range slices.Sorted(maps.Keys(g.Attributes)) {
		switch {
		case b.isExplicit(name):
			b.warn("attributes", "%s is given outright, so %s does not add to it", name, source)
		case !b.startsFull(name):
			b.set(source, name, b.plus(b.Attributes[name], g.Attributes[name]))
		}
	}
}

func noteEarliest(known map[string]int, ids []string, level int) {
	for _, id := range ids {
		if from, ok := known[id]; !ok || level < from {
			known[id] = level
		}
	}
}

func (b *builder) addTriggers(ids []string, gear *model.Gear) {
	for _, id := range ids {
		b.Triggers = appendNew(b.Triggers, model.OwnedTrigger{ID: id, Gear: gear})
	}
}

// finishTraits adds the traits' own triggers, and lets predicates read the traits.
func (b *builder) finishTraits() {
	for _, id := range b.Traits {
		if trait := b.rules.Traits[id]; trait != nil {
			b.addTriggers(trait.Triggers, nil)
		}
	}
	// Eldiron has no such attribute on one without traits, so even not_contains fails there.
	if len(b.Traits) > 0 || !b.rules.Policy.StartAsStored {
		b.Attributes["traits"] = model.Value{Kind: model.List, List: b.Traits}
	}
}

// appendNew appends the items that list lacks.
func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
