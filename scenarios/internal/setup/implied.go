package setup

import (
	"github.com/balancelab/balancelab/internal/character"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// Implied returns the numbers that a sound scenario comes to whether it writes
// them or not, in the shape of a scenario. Writing any of them changes nothing.
func Implied(w World, scenario *tree.Node) *tree.Node {
	b := newBuilder(w, scenario)
	b.decode(&b.fight, "fight")
	combatants := map[string]any{}
	for _, name := range scenario.Get("combatants").Keys() {
		if c := b.read(name); c != nil {
			combatants[name] = b.impliedOf(c)
		}
	}
	implied, _ := tree.From(tree.Origin{}, map[string]any{
		"combatants": combatants,
		"fight":      map[string]any{"max_time": Units(b.maxTime()), "distance": Units(b.fight.Distance)},
	}) // all are plain values
	return implied
}

func (b *builder) impliedOf(c *Combatant) map[string]any {
	implied := map[string]any{"count": int64(c.Count)}
	whole, err := character.Build(b.Rules, c.Spec)
	c.Equipment = []string{} // a set's bonus would be added again to a written attribute
	bare, bareErr := character.Build(b.Rules, c.Spec)
	if err != nil || bareErr != nil {
		return implied // it is in no fight, and its gates are shut
	}
	attributes := map[string]any{}
	for name, v := range bare.Attributes {
		if !v.Numeric() || name == b.Rules.Attributes.Roles.Level || !b.Rules.Symbols.Has("attribute", name) {
			continue
		}
		if attributes[name] = v.Number; v.Kind == model.Integer {
			attributes[name] = int64(v.Number)
		}
	}
	implied["level"], implied["attributes"], implied["items"] = whole.Level, attributes, whole.Items
	return implied
}

// Units returns a span or a length as a file would give it: whole if it can be.
func Units[T model.Span | model.Length](thousandths T) any {
	if thousandths%model.Unit == 0 {
		return int64(thousandths / model.Unit)
	}
	return float64(thousandths) / model.Unit
}
