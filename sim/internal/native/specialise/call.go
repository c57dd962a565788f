package specialise

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// call makes that at the end of a block, and returns the paths that come back.
func (s *Specialiser) call(b *ir.Block, args []value) *path {
	callee, args := s.resolve(b, args)
	if callee < 0 {
		s.abandon()
		return nil
	}
	fn := &s.Funcs[callee]
	args = args[:len(fn.Pointers)] // a closure that captures nothing takes no address of that
	inputs, inlines := slices.Clip(args), !fn.Apart && s.depth < maxDepth && s.Size() < maxNodes
	for _, key := range fn.Keys {
		v := args[key.Param]
		if key.Size != 0 {
			var ok bool
			if v, ok = s.load(s.cell(v, key.Offset, key.Class), key.Size); !ok {
				s.abandon()
				return nil
			}
			inputs = append(inputs, v)
		}
		inlines = inlines && v.Known()
	}
	if !inlines {
		r := s.request(callee, inputs)
		if max(r.Count(OpenKey)+r.Count(Passed), fn.Results) <= s.MaxWords {
			return s.callApart(r, inputs)
		} else if s.depth >= 2*maxDepth {
			s.abandon()
			return nil
		}
	}
	return s.inline(fn, args)
}

// resolve returns the function that is called, or −1 if that is not known or is left to Go.
func (s *Specialiser) resolve(b *ir.Block, args []value) (callee int32, _ []value) {
	switch b.End {
	case ir.Invoke:
		m := &s.Methods[b.Callee]
		if itab := args[0]; itab.Known() && itab.Bits != 0 {
			if i := slices.Index(m.Types, typeOf(itab.Bits).String()); i >= 0 {
				return m.Funcs[i], args[1:]
			}
		}
	case ir.CallClosure:
		if at := len(args) - 2; args[at].Known() {
			callee, args[at] = int32(args[at].Bits)-1, args[at+1]
			return callee, args
		}
	default:
		return b.Callee, args
	}
	return -1, nil
}

// typeOf returns the type within an interface that has methods, given its first word.
func typeOf(itab uint64) reflect.Type {
	words := [2]uint64{itab}
	return reflect.TypeOf(*(*interface{ any() })(unsafe.Pointer(&words)))
}

// request compiles a callee for its keys. One that has none is compiled for the pointers that are known.
func (s *Specialiser) request(callee int32, inputs []value) Request {
	fn, r := &s.Funcs[callee], Request{Func: callee, Locals: s.locals, Inputs: make([]Input, len(inputs))}
	for i, v := range inputs {
		key := i >= len(fn.Pointers) || slices.Contains(fn.Keys, ir.Key{Param: ir.Var(i)})
		switch {
		case v.Known() && (key || fn.Pointers[i] && (fn.Keys == nil || v.Bits == s.Root || s.isLocal(v))):
			r.Inputs[i] = Input{Known, v.Bits}
		case key:
			r.Inputs[i].When = OpenKey
		default:
			r.Inputs[i].When = Passed
		}
	}
	return r
}

func (s *Specialiser) callApart(r Request, inputs []value) *path {
	fn := &s.Funcs[r.Func]
	c := &graph.Call{Callee: s.Link(r), Reads: fn.Reads}
	for _, when := range []When{Passed, OpenKey} {
		for i, v := range inputs {
			if r.Inputs[i].When == when {
				c.Args = append(c.Args, v)
			}
		}
	}
	kept := s.room.Take(len(fn.Keeps))
	for i, key := range fn.Keeps {
		c := s.cell(inputs[key.Param], key.Offset, key.Class)
		if at, found := s.facts.find(&c); found && s.facts[at].value.Known() {
			kept[i] = s.facts[at]
		}
	}
	s.Call(c, fn.Results)
	s.forget(fn.Writes)
	s.facts = slices.DeleteFunc(s.facts, func(known fact) bool { return !known.value.Known() }) // or it would have to be saved
	for i, known := range kept {
		if now, ok := s.load(known.cell, fn.Keeps[i].Size); ok && !now.Known() {
			if s.require(s.Compare(ir.Equal, max(fn.Keeps[i].Size, 4), now, known.value)) {
				s.learn(known.cell, known.value)
			}
		}
	}
	results := s.values.Take(fn.Results)
	for i, n := range c.Results {
		results[i].Node = n
	}
	return s.suspend(results, nil)
}
