package eldiron

import (
	"math"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// A value is a node, which may be absent, with its place in the document.
//
// Eldiron reads a value in one of two ways. Most keys it takes if they have the
// type that it wants and otherwise passes over: the plain methods do so, with a
// warning. A few it insists on: the methods named need... report an error.
type value struct {
	*tree.Node
	parent *value
	key    string
	log    *findings
}

// get returns the value at a path of table keys below v.
func (v *value) get(keys ...string) *value {
	for _, key := range keys {
		var child *tree.Node
		if v.Kind() == tree.Table {
			child = v.Get(key)
		}
		v = &value{child, v, key, v.log}
	}
	return v
}

func (v *value) present() bool { return v.Node != nil }

func (v *value) path() tree.Path {
	if v.parent == nil {
		return nil
	}
	return append(v.parent.path(), v.key)
}

// origin returns where v, or else the table that lacks it, was written.
func (v *value) origin() tree.Origin {
	for !v.present() && v.parent != nil {
		v = v.parent
	}
	return v.Origin()
}

// is reports whether v is of a kind, and warns if it is of another.
func (v *value) is(kind tree.Kind) bool {
	if v.present() && v.Kind() != kind {
		v.ignore("it reads %s here, not %s", kind, v.Kind())
	}
	return v.Kind() == kind
}

// need reports whether v is of a kind, and fails if it is of another.
func (v *value) need(kind tree.Kind) bool {
	if v.present() && v.Kind() != kind {
		v.fail("must be %s, not %s", kind, v.Kind())
	}
	return v.Kind() == kind
}

// entries returns the values of a table.
func (v *value) entries() []*value {
	if !v.is(tree.Table) {
		return nil
	}
	values := make([]*value, 0, v.Len())
	for key, child := range v.Entries() {
		values = append(values, &value{child, v, key, v.log})
	}
	return values
}

// items returns the values of an array.
func (v *value) items() []*value {
	if !v.is(tree.Array) {
		return nil
	}
	values := make([]*value, v.Len())
	for i, item := range v.Items() {
		values[i] = &value{item, v, strconv.Itoa(i), v.log}
	}
	return values
}

// needItems returns the values of an array, which may be absent.
func (v *value) needItems() []*value {
	v.need(tree.Array)
	return v.items()
}

// text returns a string without the space around it. An empty one counts as absent.
func (v *value) text() string {
	v.is(tree.String)
	s, _ := v.Text()
	return strings.TrimSpace(s)
}

// needText returns a string that must be there and not be empty.
func (v *value) needText() string {
	s := v.text()
	switch {
	case !v.present():
		v.fail("is required")
	case v.need(tree.String) && s == "":
		v.fail("must not be empty")
	}
	return s
}

// texts returns the items of an array that are strings, and not empty.
func (v *value) texts() []*value {
	var values []*value
	for _, item := range v.items() {
		if item.text() != "" {
			values = append(values, item)
		}
	}
	return values
}

// needTexts returns the items of an array, which must all be strings.
func (v *value) needTexts() []*value {
	for _, item := range v.needItems() {
		item.needText()
	}
	return v.texts()
}

// choice returns a word in lower case, which must be one of words. The first is the default.
func (v *value) choice(words ...string) string {
	typed := fold(v.text())
	for _, word := range words {
		if typed == word || typed == "" {
			return word
		}
	}
	v.fail("%q is not allowed%s", typed, diag.Hint(typed, words))
	return words[0]
}

// number returns a number, which may be infinite or NaN.
func (v *value) number() (float64, bool) {
	x, ok := v.Number()
	if v.present() && !ok {
		v.ignore("it reads a number here, not %s", v.Kind())
	}
	return x, ok
}

// needNumber reports whether v is a finite number, which it must be unless it is absent.
func (v *value) needNumber() bool {
	x, ok := v.Number()
	if v.present() && (!ok || !finite(x)) {
		v.fail("must be a finite number, not %s", v.Node)
	}
	return ok && finite(x)
}

// notNegative fails if v is a number below zero or not finite.
func (v *value) notNegative() {
	if x, ok := v.number(); ok && (!finite(x) || float32(x) < 0) {
		v.fail("must be a finite number, 0 or more, not %s", v.Node)
	}
}

// needPositive fails unless v is a finite number above zero.
func (v *value) needPositive() {
	if x, ok := v.Number(); !ok || !finite(x) || float32(x) <= 0 {
		v.fail("must be a finite number above 0")
	}
}

// count returns an integer, which must be at least 1, or else fallback.
func (v *value) count(fallback int64) int64 {
	if !v.is(tree.Integer) {
		return fallback
	}
	n, _ := v.Int()
	if n < 1 {
		v.fail("must be at least 1, not %d", n)
	}
	return n
}

func (v *value) flag() bool {
	b, _ := v.Bool()
	return v.is(tree.Bool) && b
}

// oneOf returns the value of the only one of keys that the table has, or fails and returns nil.
func (v *value) oneOf(keys ...string) *value {
	var found []string
	for _, key := range keys {
		if v.Get(key) != nil {
			found = append(found, key)
		}
	}
	if len(found) != 1 {
		v.fail("needs exactly one of %s", strings.Join(keys, ", "))
		return nil
	}
	return v.get(found[0])
}

// finite reports whether x is finite in Eldiron's 32 bits.
func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat32 }

// fold returns a name as Eldiron compares it where it ignores case: only ASCII letters change.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, strings.TrimSpace(s))
}

// unsigned parses digits that may have a plus sign before them.
func unsigned(s string, bits int) (uint64, bool) {
	n, err := strconv.ParseUint(strings.TrimPrefix(s, "+"), 10, bits)
	return n, err == nil
}
