// Package decode turns a tree into structs, strictly, and reports every fault at
// once with its file and line. Struct tags state the format:
//
//	toml:"key,options"  required; short (a plain value stands for a table with this key alone);
//	                    single (one value stands for a list); seconds (a Span on either clock);
//	                    text (the attribute named may hold text, and is not read as a number);
//	                    whole (a Formula for one whole number, which a range or ranks cannot be);
//	                    dice (a Formula that may roll, as a Variable always may)
//	default:"value"     for an absent key
//	min:"0" max:"1"     the range of a number
//	limit:"1e9"         the greatest magnitude, in place of MaxMagnitude
//	enum:"a b"          the words allowed
//	ref:"noun"          an id among the model.Symbols; also:"a b" allows further words
//	keys:"noun"         likewise, for the keys of a map
//	formula:"context"   the names that formulas may read, here and in structs below; default "action"
//
// All but the first two apply to the values inside lists, maps and pointers. A map
// with int keys is written level_N. A *tree.Node takes anything. The model's Span,
// Length, Point, Range, Value, Formula and Amount are read as their comments say.
package decode

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Finisher is a struct with defaults or rules that span several keys. Finish
// is called once its keys have decoded without a fault, and must not write through
// the struct's pointers, lists or maps, which may be shared.
type Finisher interface {
	// Finish reports each problem with the path below the struct at which it lies.
	Finish(report func(message string, path ...string))
}

// A Decoder collects the problems of any number of calls to Decode.
type Decoder struct {
	Symbols   *model.Symbols // nil leaves references and names unchecked
	Clock     model.Clock    // on the rounds clock, spans must be whole
	TextStays bool           // text that is set on a number is no formula, as in schema 1
	Rules     *tree.Node     // where the dotted path of a roll table is looked up

	// Faults left a value undecoded. Doubts did not, so a lenient format may pass them.
	Faults, Doubts diag.List
	// Warnings are about values that may mean something else than they are read as.
	Warnings diag.List

	path    tree.Path
	context string      // of formulas
	rolls   *diag.Names // the paths of roll tables, once one is missed
}

// For returns a decoder for values that refer to a ruleset.
func For(rules *model.Rules) *Decoder {
	return &Decoder{Symbols: rules.Symbols, Clock: rules.Combat.Clock}
}

// Err returns the faults and the doubts as a [diag.List], or nil.
func (d *Decoder) Err() error { return slices.Concat(d.Faults, d.Doubts).Err() }

// Decode stores n, which is at path, in the zero value that target points to.
// If n is nil, a struct gets its defaults.
func (d *Decoder) Decode(target any, n *tree.Node, path ...string) {
	d.Update(target, n, nil, nil, path...)
}

// Update is Decode for an edit of a tree, was, which decoded under the same
// settings into what previous points to. Parts that the edit left alone are
// shared and not looked at again, so the cost follows the size of the edit.
func (d *Decoder) Update(target any, n *tree.Node, previous any, was *tree.Node, path ...string) {
	d.path, d.context = slices.Clone(path), "action"
	var old earlier
	if was != nil {
		old = earlier{was, reflect.ValueOf(previous).Elem()}
	}
	d.value(reflect.ValueOf(target).Elem(), n, &rule{}, old)
}

// earlier is a node from before an edit and what it decoded to. Its node is nil if there is none.
type earlier struct {
	node  *tree.Node
	value reflect.Value
}

func (d *Decoder) fault(n *tree.Node, format string, args ...any) {
	d.Faults = append(d.Faults, n.Diagnose(d.path, format, args...))
}

func (d *Decoder) doubt(n *tree.Node, format string, args ...any) {
	d.Doubts = append(d.Doubts, n.Diagnose(d.path, format, args...))
}

func (d *Decoder) mismatch(n *tree.Node, want string) {
	got := n.String()
	if n.Kind() == tree.Table || n.Kind() == tree.Array {
		got = n.Kind().String()
	}
	d.fault(n, "must be %s, not %s", want, got)
}

func (d *Decoder) enter(key string) { d.path = append(d.path, key) }
func (d *Decoder) leave()           { d.path = d.path[:len(d.path)-1] }

func (d *Decoder) value(v reflect.Value, n *tree.Node, r *rule, old earlier) {
	switch {
	case n == nil:
		if hasKeys(v.Type()) {
			d.structure(v, nil, earlier{})
		}
	case n == old.node && v.Kind() >= reflect.Array && v.Kind() != reflect.String:
		v.Set(old.value) // plain values are read again, as a Finisher may have changed them
	case d.special(v, n, r):
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		if old.node != nil {
			old.value = old.value.Elem()
		}
		d.value(v.Elem(), n, r, old)
	case v.Kind() == reflect.Struct:
		d.structure(v, n, old)
	case v.Kind() == reflect.Map:
		d.table(v, n, r, old)
	case v.Kind() == reflect.Slice:
		d.list(v, n, r)
	default:
		d.scalar(v, n, r)
	}
}

func (d *Decoder) structure(v reflect.Value, n *tree.Node, old earlier) {
	l, faults := layoutOf(v.Type()), len(d.Faults)
	if n != nil && n.Kind() != tree.Table {
		if l.short == "" {
			d.mismatch(n, "a table")
			return
		}
		n = tree.Nest(tree.Path{l.short}, n)
	}
	var room [64]*tree.Node // so that the usual struct allocates nothing
	given := append(room[:0], make([]*tree.Node, len(l.fields))...)
	misspelt := d.sortKeys(n, l, given)
	for i, child := range given {
		f := &l.fields[i]
		if f.required && n != nil && child == nil && !slices.Contains(misspelt, f.key) {
			d.fault(n, "needs the key %q%s", f.key, diag.Choices(f.enum))
		}
		if child != nil || f.initial != nil || f.nested {
			d.field(v, cmp.Or(child, f.initial), f, old)
		}
	}
	switch part := v.Addr().Interface().(type) {
	case *model.Modify:
		d.setTo(part, n.Get("set"))
	case *model.Action:
		if part.Area != nil && n.Get("targets") == nil {
			part.Targets.Fixed = model.MaxTargets
		}
	}
	if finisher, ok := v.Addr().Interface().(Finisher); ok && len(d.Faults) == faults {
		finisher.Finish(func(message string, path ...string) {
			d.Doubts = append(d.Doubts, n.Nearest(path...).Diagnose(d.path.Child(path...), "%s", message))
		})
	}
}

// sortKeys puts each value at the place of its field. It reports the keys that a struct lacks, and returns what they probably meant.
func (d *Decoder) sortKeys(n *tree.Node, l *layout, given []*tree.Node) (meant []string) {
	for key, child := range n.Entries() {
		if i := slices.Index(l.keys, key); i >= 0 {
			given[i] = child
		} else {
			d.enter(key)
			d.fault(child, "unknown key%s", diag.Hint(key, l.keys))
			d.leave()
			meant = append(meant, diag.Suggest(key, l.keys))
		}
	}
	return meant
}

func (d *Decoder) field(v reflect.Value, n *tree.Node, f *field, old earlier) {
	if old.node = old.node.Get(f.key); old.node != nil {
		old.value = old.value.FieldByIndex(f.index)
	}
	outer := d.context
	d.context = cmp.Or(f.formula, outer)
	d.enter(f.key)
	d.value(v.FieldByIndex(f.index), n, &f.rule, old)
	d.leave()
	d.context = outer
}

func (d *Decoder) table(v reflect.Value, n *tree.Node, r *rule, old earlier) {
	if n.Kind() != tree.Table {
		d.mismatch(n, "a table")
		return
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), n.Len()))
	key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	for name, child := range n.Entries() {
		d.enter(name)
		if d.mapKey(key, name, child, r) {
			if r.keys != "" && element.Type() != reflect.TypeFor[model.Value]() {
				d.needNumber(child, r.keys, name)
			}
			was := earlier{node: old.node.Get(name)}
			if was.node != nil {
				was.value = old.value.MapIndex(key)
			}
			element.SetZero()
			d.value(element, child, r, was)
			v.SetMapIndex(key, element)
		}
		d.leave()
	}
}

func (d *Decoder) mapKey(key reflect.Value, name string, n *tree.Node, r *rule) bool {
	if key.Kind() == reflect.String {
		key.SetString(name)
		if r.keys != "" && d.Symbols != nil && !d.Symbols.Has(r.keys, name) {
			d.doubt(n, "%s", d.Symbols.Unknown(r.keys, name))
		}
		return true
	}
	level, ok := levelKey(name)
	if !ok {
		d.fault(n, "%s", levelKeyAdvice)
	}
	key.SetInt(int64(level))
	return ok
}

var levelKeyAdvice = "the key must be a level, from level_1 to the limit of level_" + strconv.Itoa(model.MaxLevel)

func levelKey(name string) (level int, ok bool) {
	level, err := strconv.Atoi(strings.TrimPrefix(name, "level_"))
	return level, err == nil && level >= 1 && level <= model.MaxLevel && name == "level_"+strconv.Itoa(level)
}

func (d *Decoder) list(v reflect.Value, n *tree.Node, r *rule) {
	switch {
	case n.Kind() == tree.Array:
		v.Set(reflect.MakeSlice(v.Type(), n.Len(), n.Len()))
		for i, item := range n.Items() {
			d.enter(strconv.Itoa(i))
			d.value(v.Index(i), item, r, earlier{})
			d.leave()
		}
	case r.single:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		d.value(v.Index(0), n, r, earlier{})
	default:
		d.mismatch(n, "a list in [brackets]")
	}
}
