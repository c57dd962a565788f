package tables

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
)

var rulesShape = decode.ShapeOf[model.Rules]()

// A key is a place in a ruleset, or in one of its entries, that a cell gives the value of.
type key struct {
	path  tree.Path
	shape decode.Shape
}

// A keyColumn is a column that is headed by its key.
type keyColumn struct {
	key
	index int
}

// keyOf returns the key below a shape that some text names, whatever its case and spacing.
// An attribute's name alone stands for its value under attributes.
func (v *vocabulary) keyOf(within decode.Shape, text string) (key, error) {
	steps, err := tree.ParsePath(oneLine(text))
	if err != nil {
		return key{}, err
	}
	if _, isKey := spell(within.Keys()).find(steps[0]); !isKey && len(steps) == 1 {
		if _, isMap := within.At("attributes").IsMap(); isMap && v.isAttribute(steps[0]) {
			steps = tree.Path{"attributes", steps[0]}
		}
	}
	k := key{shape: within}
	for _, step := range steps {
		if isList, single := k.shape.IsList(); isList && !isIndex(step) {
			if k.shape = k.shape.At("0"); !single {
				k.path = k.path.Index(0)
			}
		}
		if noun, isMap := k.shape.IsMap(); isMap && noun == "attribute" {
			step, _ = v.attributes.find(step)
		}
		known := k.shape.Keys()
		if !slices.Contains(known, step) {
			step, _ = spell(known).find(step)
		}
		var ok bool
		if k.shape, ok = k.shape.Child(step); !ok {
			return key{}, errors.New(diag.Unknown("key", step, known))
		}
		k.path = append(k.path, step)
	}
	return k, nil
}

func (v *vocabulary) isAttribute(name string) bool {
	_, found := v.attributes.find(name)
	return found
}

func isIndex(step string) bool {
	_, err := strconv.ParseUint(step, 10, 16)
	return err == nil
}

// keyed returns what a row gives under the columns that are headed by keys.
func (s *sheet) keyed(r record, shape decode.Shape) *tree.Node {
	d := draft{at: s.origin(r)}
	for _, c := range s.header.keys {
		s.put(&d, r, c.index, c.key)
	}
	return d.node(shape)
}

// put reads cell i of a row into a draft.
func (s *sheet) put(d *draft, r record, i int, k key) {
	if r.cell(i) == "" {
		return
	}
	cells := cellReader{vocabulary: s.vocabulary, separator: s.header.separator}
	cells.moveTo(s, r, i)
	value, err := cells.ofKey(k, r.cell(i))
	if err == nil && value != nil {
		err = d.put(k.path, value)
	}
	if err != nil {
		s.fail(r, i, "%v", err)
	}
	for _, doubt := range cells.doubts {
		s.warn(r, i, "%s", doubt)
	}
}

func (c *cellReader) moveTo(s *sheet, r record, i int) {
	c.at, c.exact = s.originOf(r, i), r.saved(i).Kind == workbook.Number
}

// A draft gathers values by their paths, in any order.
type draft struct {
	at    tree.Origin
	value *tree.Node // if one cell gives all of it
	keys  []string
	below map[string]*draft
}

func (d *draft) put(path tree.Path, value *tree.Node) error {
	if d.value != nil || len(path) == 0 && d.keys != nil {
		return fmt.Errorf("this is also given at %s; keep one", d.at)
	}
	if len(path) == 0 {
		d.value = value
		return nil
	}
	if d.below == nil {
		d.below = map[string]*draft{}
	}
	if d.below[path[0]] == nil {
		d.keys, d.below[path[0]] = append(d.keys, path[0]), &draft{at: value.Origin()}
	}
	return d.below[path[0]].put(path[1:], value)
}

// node returns what was gathered. The items of a list follow their numbers, and gaps close up.
func (d *draft) node(shape decode.Shape) *tree.Node {
	if d.value != nil {
		return d.value
	}
	if isList, _ := shape.IsList(); isList && !slices.ContainsFunc(d.keys, func(key string) bool { return !isIndex(key) }) {
		slices.SortFunc(d.keys, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
		items := make([]*tree.Node, len(d.keys))
		for i, key := range d.keys {
			items[i] = d.below[key].node(shape.At(key))
		}
		return tree.NewArray(d.at, items...)
	}
	entries := make([]tree.Entry, len(d.keys))
	for i, key := range d.keys {
		entries[i] = tree.Entry{Key: key, Value: d.below[key].node(shape.At(key))}
	}
	return tree.NewTable(d.at, entries...)
}
