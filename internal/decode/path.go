package decode

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// CheckPath reports whether a value may be set at a path of n, a tree that
// decodes into a T. The keys must be ones that the format allows, written or
// not, and the ids on the way must exist. Only the last step may be a new id.
func CheckPath[T any](n *tree.Node, path tree.Path, symbols *model.Symbols) error {
	_, err := Lookup[T](n, path, symbols)
	return err
}

// Lookup returns the value at a path that CheckPath accepts: the one written, or
// else its key's default, which has no origin, or else nil.
func Lookup[T any](n *tree.Node, path tree.Path, symbols *model.Symbols) (*tree.Node, error) {
	if written := n.Get(path...); written != nil {
		return written, nil
	}
	w := pathWalk{typ: reflect.TypeFor[T](), rule: &rule{}, node: n, symbols: symbols}
	for i, key := range path {
		if problem := w.step(key, i == len(path)-1); problem != "" {
			return nil, errors.New(problem)
		}
		w.node = w.node.Get(key)
	}
	return w.initial, nil
}

// A pathWalk goes down a type and a tree together.
type pathWalk struct {
	typ     reflect.Type
	rule    *rule
	node    *tree.Node
	initial *tree.Node // the default of the last key of a struct
	symbols *model.Symbols
}

// step returns what is wrong with key as the next step, or "".
func (w *pathWalk) step(key string, last bool) string {
	if w.typ == reflect.TypeFor[*tree.Node]() {
		return ""
	}
	t := longForm(w.typ)
	if t.Kind() == reflect.Slice && w.rule.single && w.node.Kind() != tree.Array {
		t = t.Elem()
	}
	switch {
	case t.Kind() == reflect.Map:
		w.typ = t.Elem()
		return w.checkMapKey(t.Key(), key, last)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		if w.typ = t.Elem(); w.node.Kind() != tree.Array || w.node.Get(key) == nil {
			return fmt.Sprintf("no item %q in a list of %d; items are numbered from 0", key, len(w.node.Items()))
		}
	case t.Kind() == reflect.Struct && len(layoutOf(t).fields) > 0:
		f := layoutOf(t).field(key)
		if f == nil {
			return unknownKey(t, key)
		}
		w.typ, w.rule, w.initial = f.typ, &f.rule, f.initial
	default:
		return "no key " + strconv.Quote(key) + ", as what comes before it is one value and not a table"
	}
	return ""
}

// unknownKey also looks one table down, since paths are often typed with a step left out.
func unknownKey(t reflect.Type, key string) string {
	for _, name := range layoutOf(t).keys {
		if inner := longForm(layoutOf(t).field(name).typ); inner.Kind() == reflect.Struct && layoutOf(inner).field(key) != nil &&
			diag.Suggest(key, layoutOf(t).keys) == "" {
			return fmt.Sprintf("no key %q; did you mean %q?", key, name+"."+key)
		}
	}
	return diag.Unknown("key", key, layoutOf(t).keys)
}

func (w *pathWalk) checkMapKey(t reflect.Type, key string, last bool) string {
	switch {
	case w.node.Get(key) != nil:
	case t.Kind() == reflect.Int:
		if _, ok := levelKey(key); !ok {
			return levelKeyAdvice
		}
	case w.rule.keys != "" && w.symbols != nil:
		if !w.symbols.Has(w.rule.keys, key) {
			return w.symbols.Unknown(w.rule.keys, key)
		}
	case !last:
		return diag.Unknown("id", key, w.node.Keys())
	}
	return ""
}

// longForm returns the type whose keys a value of type t may be written with.
func longForm(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch t {
	case reflect.TypeFor[model.Amount]():
		return reflect.TypeFor[rollTable]()
	case reflect.TypeFor[model.Range]():
		return reflect.TypeFor[rangeTable]()
	}
	return t
}
