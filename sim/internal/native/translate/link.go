package translate

import (
	"fmt"
	"slices"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// link makes a program of the functions that the root can still reach once all that abandons is cut away.
func (t *translator) link() (*ir.Program, error) {
	t.foldBranches()
	t.spreadAbandoning()
	kept := t.reached()
	if kept[0].abandons() {
		return nil, fmt.Errorf("no run of %s can do without Go", t.hints.Root)
	}
	t.spreadAccesses(kept)
	p := &ir.Program{Classes: make([]ir.Stability, 1+len(t.classes))}
	for c := range ir.Class(len(p.Classes)) {
		if kept[0].Writes.Has(c) {
			p.Classes[c] = ir.Varying
		} else if t.written.Has(c) {
			p.Classes[c] = ir.Watched
		}
	}
	for _, m := range t.methods {
		var linked ir.Method
		for i, f := range m.funcs {
			if at := slices.Index(kept, f); at >= 0 {
				linked.Types, linked.Funcs = append(linked.Types, m.types[i]), append(linked.Funcs, int32(at))
			}
		}
		p.Methods = append(p.Methods, linked)
	}
	for _, f := range kept {
		for _, b := range f.blocks {
			b.Callee = int32(max(slices.Index(kept, b.callee), slices.Index(t.methods, b.method), 0))
		}
		if err := f.finish(); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, err)
		}
		p.Funcs = append(p.Funcs, f.Func)
	}
	for i, c := range t.constants {
		if c.text != "" {
			c.bits, p.Text, p.InText = uint64(len(p.Text)), p.Text+c.text, append(p.InText, int32(i))
		} else if c.closure != nil {
			c.bits = uint64(1 + slices.Index(kept, c.closure))
		}
		p.Constants = append(p.Constants, c.bits)
	}
	return p, nil
}

func (f *function) abandons() bool { return f.blocks[0].abandons }

// foldBranches makes jumps of those on a constant.
func (t *translator) foldBranches() {
	for _, f := range t.funcs {
		for _, b := range f.blocks {
			if b.End == ir.Branch && b.Args[0] < 0 {
				holds, _ := t.known(b.Args[0])
				b.End, b.Args, b.next = ir.Jump, nil, b.next[1-holds:][:1]
			}
		}
	}
}

// spreadAbandoning marks the blocks from which no way leads to a return.
func (t *translator) spreadAbandoning() {
	returns := map[*block]bool{}
	for changed := true; changed; {
		changed = false
		for _, f := range t.funcs {
			for _, b := range slices.Backward(f.blocks) {
				if !returns[b] && !b.abandons &&
					(b.End == ir.Return || slices.ContainsFunc(b.next, func(e edge) bool { return returns[e.to] })) &&
					(b.End < ir.Call || slices.ContainsFunc(t.callees(b), func(c *function) bool { return returns[c.blocks[0]] })) {
					returns[b], changed = true, true
				}
			}
		}
	}
	for _, f := range t.funcs {
		for _, b := range f.blocks {
			if !returns[b] {
				*b = block{abandons: true, Block: ir.Block{End: ir.Abandon}}
			}
		}
	}
}

func (t *translator) reached() []*function {
	kept := t.funcs[:1:1]
	for i := 0; i < len(kept); i++ {
		f := kept[i]
		f.blocks = reversePostorder(f.blocks[0])
		for _, b := range f.blocks {
			for _, callee := range t.callees(b) {
				if !callee.abandons() && !slices.Contains(kept, callee) {
					kept = append(kept, callee)
				}
			}
		}
	}
	return kept
}

// spreadAccesses finds what each function may read and write. Its keys count as read, as it passes them on.
func (t *translator) spreadAccesses(funcs []*function) {
	for _, f := range funcs {
		for _, key := range slices.Concat(f.Keys, f.Keeps) {
			f.Reads.Add(key.Class)
		}
		for _, b := range f.blocks {
			for _, instr := range b.Instrs {
				if instr.Op == ir.Load || instr.Op == ir.Copy {
					f.Reads.Add(instr.Class)
				}
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for _, f := range funcs {
			for _, b := range f.blocks {
				for _, callee := range t.callees(b) {
					b.writes.Join(callee.Writes)
					changed = f.Reads.Join(callee.Reads) || changed
				}
				changed = f.Writes.Join(b.writes) || changed
			}
		}
	}
}
