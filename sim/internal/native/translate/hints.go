package translate

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
	"golang.org/x/tools/go/ssa"
)

func (f *function) takeHints() {
	hint := f.hints.Funcs[f.Name]
	delete(f.unused, f.Name)
	f.Apart, f.Rare = hint.Is != Inlined, hint.Is == Rare
	f.Keys, f.Keeps, f.Spoils = f.keys(hint.Keys), f.keys(hint.Keeps), f.keys(hint.Spoils)
	f.abandonIf(hint.Is == LeftToGo)
}

func (f *function) keys(paths string) (keys []ir.Key) {
	for path := range strings.FieldsSeq(paths) {
		found := f.keysAt(strings.Split(path, "."))
		if keys = append(keys, found...); found == nil {
			f.err = fmt.Errorf("%s is no parameter, and no field that lies within one or within what it points to", path)
		}
	}
	return keys
}

func (f *function) keysAt(path []string) (keys []ir.Key) {
	i := slices.IndexFunc(f.origin.Params, func(p *ssa.Parameter) bool { return p.Name() == path[0] })
	if i < 0 {
		return nil
	}
	param := f.values[f.origin.Params[i]]
	t, inMemory := f.origin.Params[i].Type(), false
	if len(path) > 1 && isA[*types.Pointer](t) {
		t, inMemory = elem(t), true
	}
	words, from := wordsOf(t, nil), 0
	for _, name := range path[1:] {
		if n, err := strconv.Atoi(name); err == nil {
			t = elem(t)
			from += n * len(wordsOf(t, nil))
			continue
		}
		field, indices, indirect := types.LookupFieldOrMethod(t, false, packageOf(f.origin), name)
		if field == nil || indirect {
			return nil
		}
		for _, n := range indices {
			from, t = from+wordsBefore(t, n), t.Underlying().(*types.Struct).Field(n).Type()
		}
	}
	for at := from; at < from+len(wordsOf(t, nil)); at++ {
		if w := words[at]; inMemory {
			keys = append(keys, ir.Key{Param: param[0], Size: w.size, Class: f.classOf(w), Offset: int32(w.offset)})
		} else {
			keys = append(keys, ir.Key{Param: param[at]})
		}
	}
	return keys
}

func (f *function) noteDistinct(vars []ir.Var, t types.Type) {
	if len(vars) == 0 {
		return
	}
	for i, w := range wordsOf(t, nil) {
		if !isA[*types.Slice](w.of) && f.hinted(f.hints.Distinct, nameOf(w.of)) {
			f.distinct[vars[i]] = true
		}
	}
}
