package setup

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/metric"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// MaxSide is the most combatants on one side, companions included.
const MaxSide = 100

// The lengths of a fight that gives no max_time.
const (
	defaultRounds  = 100 * model.Unit
	defaultSeconds = 300 * model.Unit
)

// Fight is the [fight] table. In a crawl it has no sides, and holds what the rooms share.
type Fight struct {
	A        []string     `toml:"a,single"`
	B        []string     `toml:"b,single"`
	Order    string       `toml:"order" default:"initiative" enum:"initiative listed"`
	MaxTime  model.Span   `toml:"max_time" min:"0.001"`
	Scene    []string     `toml:"scene,single"`
	Distance model.Length `toml:"distance" default:"1" min:"0"`
	Spacing  model.Length `toml:"spacing" min:"0" max:"1000"`
	Ambush   string       `toml:"ambush" enum:"a b none"`
}

func (b *builder) buildFight() model.Fight {
	sides := [2][]*model.Combatant{b.side(tree.Path{"fight", "a"}, b.fight.A), b.side(tree.Path{"fight", "b"}, b.fight.B)}
	return b.stage(b.fight, sides)
}

// side seats the named combatants as listed, and then their companions, so that a
// companion never changes the seat of anybody named.
func (b *builder) side(at tree.Path, names []string) []*model.Combatant {
	if len(names) == 0 {
		b.fail(at, `needs at least one combatant: %s = ["NAME"], with a [combatants.NAME] table`, at[len(at)-1])
	}
	var listed, companions []*model.Combatant
	defined := b.scenario.Get("combatants")
	known := diag.NamesFrom(defined.Keys)
	for _, name := range names {
		if defined.Get(name) == nil {
			b.fail(at, "%s", known.Unknown("combatant", name))
		} else {
			g := b.group(name)
			listed, companions = append(listed, g.listed...), append(companions, g.companions...)
		}
		if len(listed)+len(companions) > MaxSide {
			b.fail(at, "is past the limit of %d combatants on a side, companions included", MaxSide)
			return nil
		}
	}
	if len(listed) == 0 && len(b.faults) == 0 {
		b.fail(at, "has nobody in it, as each count is 0; a side needs at least one combatant")
	}
	seated := slices.Concat(listed, companions)
	b.checkNames(seated, at[len(at)-1] == "a" || at[len(at)-1] == "party")
	return b.withSummons(at, seated)
}

// checkNames finds combatants whose names metrics would take for somebody else's seat or side.
// Files that use neither count nor [metrics] have always been free to have such names.
func (b *builder) checkNames(side []*model.Combatant, isA bool) {
	letter := "b"
	if isA {
		letter = "a"
	}
	for i, c := range side {
		if !metric.Shadowed(c.Name) || c.Companion || c.Name == letter+strconv.Itoa(i+1) || c.Name == letter && len(side) == 1 {
			continue
		}
		at := tree.Path{"combatants", c.Name}
		message := fmt.Sprintf("is also the name of a seat or a side, which is what damage.%s means; give the combatant another", c.Name)
		if b.scenario.Get("metrics") != nil || b.scenario.Get(at.Child("count")...) != nil {
			b.fail(at, "%s", message)
		} else if warning := at.String() + ": " + message; !slices.Contains(b.warnings, warning) {
			b.warnings = append(b.warnings, warning)
		}
	}
}

// stage puts two sides on the ground that f describes. Each seat gets a combatant
// of its own.
func (b *builder) stage(f Fight, sides [2][]*model.Combatant) model.Fight {
	staged := model.Fight{Listed: f.Order == "listed", MaxTime: b.maxTime(), Scene: f.Scene, Distance: f.Distance}
	if f.Ambush != "none" {
		staged.Ambush = f.Ambush
	}
	for i, other := range [2]string{"b", "a"} {
		for _, c := range sides[i] {
			seated := *c
			if condition := b.Rules.Combat.AmbushCondition; f.Ambush == other && condition != "" {
				seated.Conditions = append(slices.Clip(c.Conditions), condition)
			}
			staged.Sides[i] = append(staged.Sides[i], &seated)
		}
		if f.Spacing > 0 {
			f.formRanks(i, staged.Sides[i])
		}
	}
	return staged
}

// formRanks draws up those of a side who have no place of their own, as nearly in a square as they go, the first in front.
func (f Fight) formRanks(side int, seated []*model.Combatant) {
	loose := slices.DeleteFunc(slices.Clone(seated), func(c *model.Combatant) bool { return c.Position != nil || c.Summoner > 0 })
	width := 1
	for width*width < len(loose) {
		width++
	}
	x, back := model.Length(side)*f.Distance, model.Length(2*side-1)*f.Spacing
	for rank := range slices.Chunk(loose, width) {
		for i, c := range rank {
			c.Position = &model.Point{x, model.Length(2*i+1-len(rank)) * f.Spacing / 2}
		}
		x += back
	}
}

func (b *builder) maxTime() model.Span {
	switch {
	case b.fight.MaxTime > 0:
		return b.fight.MaxTime
	case b.Rules.Combat.Clock == model.Rounds:
		return defaultRounds
	}
	return defaultSeconds
}
