package setup

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/program"
	"github.com/balancelab/balancelab/internal/tree"
)

// withSummons adds a dormant seat for each creature that one of a side may summon, and so on for those.
func (b *builder) withSummons(at tree.Path, side []*model.Combatant) []*model.Combatant {
	if len(b.Rules.Symbols.All("summon")) == 0 {
		return side
	}
	for i := 0; i < len(side); i++ {
		seats := program.SummonSeats(b.Rules, side[i])
		for _, id := range slices.Sorted(maps.Keys(seats)) {
			creature := &Combatant{Strategy: model.Charge, Aim: model.AimFixed}
			creature.Creature, creature.Level = id, cmp.Or(b.Rules.Creatures[id].Level, side[i].Level)
			built, _ := b.build(tree.Path{"rules", "creatures", id}, id, creature)
			if built == nil {
				return nil
			}
			built.Companion, built.Summoner = true, i+1
			chain := []string{id}
			for by := i + 1; by > 0; by = side[by-1].Summoner {
				chain = slices.Insert(chain, 0, side[by-1].Name)
			}
			if len(side)+seats[id] > MaxSide {
				b.fail(at, "is past the limit of %d seats on a side, as %s; lower the summon's most, or give the creature a priority list without it",
					MaxSide, strings.Join(chain[:min(len(chain), 4)], " summons "))
				return nil
			}
			side = append(side, slices.Repeat([]*model.Combatant{built}, seats[id])...)
		}
	}
	return side
}
