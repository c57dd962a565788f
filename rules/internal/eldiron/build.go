package eldiron

import (
	"math"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// The methods here make the nodes of the lowered tree, each with the origin of
// the value that it is called on. A nil node is left out of its table.

func field(key string, n *tree.Node) tree.Entry { return tree.Entry{Key: key, Value: n} }

func (v *value) table(fields ...tree.Entry) *tree.Node { return tree.NewTable(v.origin(), fields...) }

func (v *value) word(s string) *tree.Node {
	if s == "" {
		return nil
	}
	return tree.NewString(v.origin(), s)
}

func (v *value) real(x float64) *tree.Node { return tree.NewFloat(v.origin(), x) }

func (v *value) yes() *tree.Node { return tree.NewBool(v.origin(), true) }

// whole returns n, within the bounds of the engine.
func (v *value) whole(n int64) *tree.Node {
	return tree.NewInt(v.origin(), int64(v.within(float64(n), -decode.MaxMagnitude, decode.MaxMagnitude)))
}

// within clamps x, with a warning if that changes it.
func (v *value) within(x, least, most float64) float64 {
	played := min(max(x, least), most)
	if played != x {
		v.warn("%.10g is beyond what can be simulated, and is played as %.10g", x, played)
	}
	return played
}

// each lowers the values of a table, under the same keys.
func (v *value) each(lower func(*value) *tree.Node) *tree.Node {
	var fields []tree.Entry
	for _, entry := range v.entries() {
		fields = append(fields, field(entry.key, lower(entry)))
	}
	if fields == nil {
		return nil
	}
	return v.table(fields...)
}

// list lowers items, which belong to the array v.
func (v *value) list(items []*value, lower func(*value) *tree.Node) *tree.Node {
	if v.Kind() != tree.Array {
		return nil
	}
	nodes := make([]*tree.Node, 0, len(items))
	for _, item := range items {
		if n := lower(item); n != nil {
			nodes = append(nodes, n)
		}
	}
	return tree.NewArray(v.origin(), nodes...)
}

func (v *value) asText() *tree.Node { return v.word(v.text()) }

func (v *value) asFolded() *tree.Node { return v.word(fold(v.text())) }

func (v *value) asTexts() *tree.Node { return v.list(v.texts(), (*value).asText) }

func (v *value) asNumber() *tree.Node {
	x, ok := v.number()
	if !ok {
		return nil
	}
	switch {
	case math.IsNaN(x):
		v.warn("nan cannot be simulated, and is left out")
		return nil
	case math.Abs(x) <= decode.MaxMagnitude:
		return v.Node
	case v.Kind() == tree.Integer:
		n, _ := v.Int()
		return v.whole(n)
	}
	return v.real(v.within(x, -decode.MaxMagnitude, decode.MaxMagnitude))
}

// needAsNumber is asNumber for a value that must be a finite number if it is there.
func (v *value) needAsNumber() *tree.Node {
	if !v.needNumber() {
		return nil
	}
	return v.asNumber()
}

// asMeasure returns a time or a distance in the engine's thousandths. Nothing
// above zero becomes zero, which means "for ever" or "anywhere".
func (v *value) asMeasure() *tree.Node {
	x, ok := v.number()
	if !ok || math.IsNaN(x) {
		return v.asNumber()
	}
	if float32(x) <= 0 {
		return v.real(0)
	}
	return v.real(math.Round(v.within(x, 1.0/model.Unit, decode.MaxUnits)*model.Unit) / model.Unit)
}

// asAttribute returns a value that a character or an item can hold.
func (v *value) asAttribute() *tree.Node {
	switch v.Kind() {
	case tree.Integer, tree.Float:
		return v.asNumber()
	case tree.String, tree.Bool:
		return v.Node
	case tree.Array:
		return v.asTexts()
	default:
		v.ignore("an attribute cannot be %s", v.Kind())
		return nil
	}
}

// bounds returns the minimum and maximum of a table.
func (v *value) bounds() (minimum, maximum tree.Entry) {
	minimum = field("minimum", v.get("minimum").needAsNumber())
	maximum = field("maximum", v.get("maximum").needAsNumber())
	low, hasLow := v.Get("minimum").Number()
	high, hasHigh := v.Get("maximum").Number()
	if hasLow && hasHigh && float32(low) > float32(high) {
		v.get("minimum").fail("must not be above the maximum, %s", maximum.Value)
	}
	return minimum, maximum
}
