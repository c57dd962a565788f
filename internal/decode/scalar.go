package decode

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

func (d *Decoder) scalar(v reflect.Value, n *tree.Node, r *rule) {
	switch {
	case v.Kind() == reflect.String:
		v.SetString(d.word(n, r))
	case v.Kind() == reflect.Bool:
		b, ok := n.Bool()
		if !ok {
			d.mismatch(n, "true or false")
		}
		v.SetBool(b)
	case v.CanFloat():
		v.SetFloat(d.number(n, r, MaxMagnitude))
	case v.CanInt():
		v.SetInt(d.integer(n, r))
	case v.CanUint():
		i := d.integer(n, r)
		if i < 0 {
			d.mismatch(n, "at least 0")
		}
		v.SetUint(uint64(i))
	default:
		v.Set(reflect.ValueOf(n.Value()))
	}
}

func (d *Decoder) word(n *tree.Node, r *rule) string {
	word, ok := n.Text()
	switch {
	case !ok:
		d.mismatch(n, "text in quotes")
	case slices.Contains(r.also, word):
	case len(r.enum) > 0 && !slices.Contains(r.enum, word):
		d.doubt(n, "cannot be %q%s", word, diag.Hint(word, r.enum))
	case r.ref != "" && d.Symbols != nil:
		id, ok := d.Symbols.Find(r.ref, word)
		if !ok {
			d.doubt(n, "%s", d.Symbols.Unknown(r.ref, word, r.also...))
			break
		}
		if !r.text {
			d.needNumber(n, r.ref, id)
		}
		return id
	}
	return word
}

// needNumber refuses an attribute that holds text, where its value is read as a number.
func (d *Decoder) needNumber(n *tree.Node, noun, id string) {
	if d.Symbols != nil && strings.HasSuffix(noun, "attribute") && d.Symbols.HoldsText(noun, id) {
		d.doubt(n, model.TextAdvice, id)
	}
}

// number returns 0 after a fault.
func (d *Decoder) number(n *tree.Node, r *rule, limit float64) float64 {
	x, ok := n.Number()
	limit = cmp.Or(r.limit, limit)
	switch {
	case !ok || math.IsNaN(x):
		d.mismatch(n, "a number")
		return 0
	case math.Abs(x) > limit:
		d.fault(n, "%.10g is past the limit of %s", x, plain(limit))
		return 0
	case r.min != nil && r.max != nil && (x < *r.min || x > *r.max):
		d.doubt(n, "must be from %s to %s, not %s", plain(*r.min), plain(*r.max), n)
	case r.min != nil && x < *r.min:
		d.doubt(n, "must be at least %s, not %s", plain(*r.min), n)
	case r.max != nil && x > *r.max:
		d.doubt(n, "must be at most %s, not %s", plain(*r.max), n)
	}
	return x
}

func plain(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func (d *Decoder) integer(n *tree.Node, r *rule) int64 {
	x := d.number(n, r, MaxMagnitude)
	if i, ok := n.Int(); ok && x != 0 {
		return i // exact, where x is not
	}
	if x != math.Trunc(x) || math.Abs(x) >= math.MaxInt64 {
		d.mismatch(n, "a whole number")
		return 0
	}
	return int64(x)
}

// thousandths reads a number of units, and reports whether it needed no rounding.
func (d *Decoder) thousandths(n *tree.Node, r *rule) (value int64, exact bool) {
	x := float64(d.number(n, r, MaxUnits) * model.Unit)
	return int64(math.Round(x)), math.Abs(x-math.Round(x)) < 1e-6
}

func (d *Decoder) span(n *tree.Node, r *rule) model.Span {
	t, exact := d.thousandths(n, r)
	switch {
	case t < 0 && r.min == nil:
		d.doubt(n, "must be at least 0, not %s", n)
	case d.Clock == model.Rounds && !r.seconds && (!exact || t%model.Unit != 0):
		d.doubt(n, "must be a whole number of rounds, not %s", n)
	case !exact:
		d.doubt(n, "must be a whole number of milliseconds, not %s seconds", n)
	}
	return model.Span(t)
}

func (d *Decoder) length(n *tree.Node, r *rule) model.Length {
	mm, _ := d.thousandths(n, r)
	if x, _ := n.Number(); mm == 0 && x != 0 && math.Abs(x) < 1 && r.min != nil { // where 0 often means no limit
		d.doubt(n, "must be 0 or at least 0.001, a millimetre, not %s", n)
	}
	return model.Length(mm)
}
