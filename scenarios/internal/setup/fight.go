package setup

import (
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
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
		} else if g := b.group(name); len(g) > 0 {
			listed, companions = append(listed, g[0]), append(companions, g[1:]...)
		}
		if len(listed)+len(companions) > MaxSide {
			b.fail(at, "is past the limit of %d combatants on a side, companions included", MaxSide)
			return nil
		}
	}
	return append(listed, companions...)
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
	}
	return staged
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
