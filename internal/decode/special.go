package decode

import (
	"reflect"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// special reads the types that have a written form of their own, and reports
// whether v is one.
func (d *Decoder) special(v reflect.Value, n *tree.Node, r *rule) bool {
	switch target := v.Addr().Interface().(type) {
	case **tree.Node:
		*target = n
	case *model.Span:
		*target = d.span(n, r)
	case *model.Length:
		*target = d.length(n, r)
	case *model.Point:
		*target = d.point(n)
	case *model.Range:
		*target = d.reach(n)
	case *model.Value:
		*target = d.attribute(n)
	case *model.Formula:
		*target = d.formula(n, r)
	case variable:
		fixed, f := target.Parts()
		if n.Kind() == tree.String {
			*f = d.formula(n, &rule{dice: true, whole: true})
		} else {
			d.value(reflect.ValueOf(fixed).Elem(), n, r, earlier{})
		}
	case *model.Amount:
		*target = d.amount(n, r)
	default:
		return false
	}
	return true
}

func (d *Decoder) point(n *tree.Node) model.Point {
	items := n.Items()
	if len(items) != 2 {
		d.fault(n, "must be two numbers, [x, y], not %s", n)
		return model.Point{}
	}
	return model.Point{d.length(items[0], &rule{}), d.length(items[1], &rule{})}
}

// rangeTable is the long form of a Range.
type rangeTable struct {
	Source   string       `toml:"source,required,short" enum:"weapon"`
	Fallback model.Length `toml:"fallback" min:"0"`
}

func (d *Decoder) reach(n *tree.Node) model.Range {
	if _, ok := n.Number(); ok {
		return model.Range{Distance: d.length(n, &rule{min: new(0.0)})}
	}
	var t rangeTable
	d.structure(reflect.ValueOf(&t).Elem(), n, earlier{})
	return model.Range{Weapon: true, Distance: t.Fallback}
}

func (d *Decoder) attribute(n *tree.Node) (v model.Value) {
	switch n.Kind() {
	case tree.Integer:
		v.Kind, v.Number = model.Integer, float32(d.number(n, &rule{}, MaxMagnitude))
	case tree.Float:
		v.Kind, v.Number = model.Real, float32(d.number(n, &rule{}, MaxMagnitude))
	case tree.Bool:
		v.Kind, v.Number = model.Boolean, truth(n)
	case tree.String:
		v.Kind, v.Text = model.Text, d.word(n, &rule{})
	case tree.Array:
		v.Kind = model.List
		d.list(reflect.ValueOf(&v.List).Elem(), n, &rule{})
	default:
		d.mismatch(n, "a number, true or false, text or a list of texts")
	}
	return v
}

func truth(n *tree.Node) float32 {
	if b, _ := n.Bool(); b {
		return 1
	}
	return 0
}

// A variable is a model.Variable of any type.
type variable interface {
	Parts() (fixed any, formula *model.Formula)
}

// setTo reads the text that is set on a number as a formula.
func (d *Decoder) setTo(m *model.Modify, set *tree.Node) {
	if m.Set.Kind == model.Text && d.Symbols != nil && !d.TextStays && !d.Symbols.HoldsText("attribute", m.Field()) {
		d.enter("set")
		m.SetTo = d.formula(set, &rule{dice: true, whole: true})
		d.leave()
	}
}
