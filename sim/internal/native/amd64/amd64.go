// Package amd64 turns graphs into machine code, and writes the code that enters, leaves and looks up units.
//
// Units run on a stack of their own and never call Go. To leave, they drop that whole stack.
package amd64

import (
	"slices"
	"unsafe"

	"github.com/balancelab/balancelab/sim/internal/native/graph"
	"github.com/balancelab/balancelab/sim/internal/native/ir"
)

// Data is the memory that units have to themselves. It holds no pointer that the collector must know of.
type Data struct {
	Left  int64            // why the last run ended: Returned, Abandoned, or the callee that it did not find
	Words [MaxWords]uint64 // given to the root, or left by that call

	stack, goStack, goFrame uint64

	literals [1024]int64
	Locals   [2048]uint64
}

// The other values of Data.Left.
const (
	Returned  = -1
	Abandoned = -2
)

// An Assembler writes code for one Data. What it returns lasts until its next call, and is for the offset that it was given.
type Assembler struct {
	code
	made  []Call
	homes graph.Pool[home]
	lists graph.Pool[*graph.Node]

	data           *Data
	origin         uint64
	literals       map[int64]int
	leave, abandon int
	counters       int // the offset of the first that is free
}

// A Call is the place of a target in the code.
type Call struct{ At, Callee int }

// New returns an assembler. Its units count from one offset on, which must be zeroed, and have their stack below an address.
func New(d *Data, counters int, stackTop uintptr) *Assembler {
	d.stack = uint64(stackTop)
	return &Assembler{data: d, origin: uint64(uintptr(unsafe.Pointer(d))), literals: map[int64]int{}, counters: counters}
}

// Counters returns the offset at which they end.
func (a *Assembler) Counters() int { return a.counters }

// Entry writes the code at offset 0, which takes the address of the Data in r14 and calls the root.
func (a *Assembler) Entry(root int) (code []byte, calls []Call) {
	d := a.data
	a.begin(0)
	a.store(8, field(&d.goStack, d), rsp.operand())
	a.store(8, field(&d.goFrame, d), rbp.operand())
	a.load(rsp, field(&d.stack, d))
	a.load(homes[0], field(&d.Words[0], d))
	a.load(homes[1], field(&d.Words[1], d))
	a.made = append(a.made, Call{a.call(0), root})
	a.store(8, field(&d.Left, d), operand{kind: constant, bits: Returned})
	a.leave = a.here()
	a.load(rsp, field(&d.goStack, d))
	a.load(rbp, field(&d.goFrame, d))
	a.ret()
	a.abandon = a.here()
	a.leaveFor(Abandoned)
	return a.bytes, a.made
}

func (a *Assembler) begin(at int) { a.start, a.bytes, a.made = at, a.bytes[:0], a.made[:0] }

func (a *Assembler) leaveFor(why int) {
	a.store(8, field(&a.data.Left, a.data), operand{kind: constant, bits: int64(why)})
	a.jump(always, a.leave)
}

func field[T any](f *T, d *Data) operand {
	return origin.plus(int64(uintptr(unsafe.Pointer(f)) - uintptr(unsafe.Pointer(d))))
}

func (a *Assembler) near(address uint64) bool { return fits32(int64(address - a.origin)) }

// literal returns a constant as a place in memory, if there is room for it.
func (a *Assembler) literal(v int64) (at operand, ok bool) {
	i, known := a.literals[v]
	if !known {
		if i = len(a.literals); i == len(a.data.literals) {
			return at, false
		}
		a.literals[v], a.data.literals[i] = i, v
	}
	return field(&a.data.literals[i], a.data), true
}

// A Case is the callee for some values of another's keys.
type Case struct {
	Keys   []uint64
	Callee int
}

// LookUp writes the code that goes on to a callee's case, by the keys that follow so many other words, or else leaves.
func (a *Assembler) LookUp(callee, passed, keys int, cases []Case, at int) (code []byte, calls []Call) {
	a.begin(at)
	for _, jump := range a.sort(homes[passed:][:keys], cases) {
		a.aim(jump, a.here())
	}
	for i, r := range homes[passed:][:keys] {
		a.store(8, field(&a.data.Words[i], a.data), r.operand())
	}
	a.leaveFor(callee)
	return a.bytes, a.made
}

// sort goes to the case for the last few keys, and returns the jumps that are taken if there is none. It tries
// their values in turn, as that is foreseen wrongly once at most. The common ones tend to have been met first.
func (a *Assembler) sort(keys []register, cases []Case) (missing []int) {
	var alike [][]Case
	var jumps []int
	key := func(c Case) uint64 { return c.Keys[len(c.Keys)-len(keys)] }
	for _, c := range cases {
		if i := slices.IndexFunc(alike, func(others []Case) bool { return key(others[0]) == key(c) }); i >= 0 {
			alike[i] = append(alike[i], c)
			continue
		}
		a.alu(aluCmp, 8, keys[0], operand{kind: constant, bits: int64(key(c))})
		alike, jumps = append(alike, []Case{c}), append(jumps, a.jump(conditions[ir.Equal], 0))
	}
	missing = append(missing, a.jump(always, 0))
	for i, some := range alike {
		if len(keys) == 1 {
			a.made = append(a.made, Call{jumps[i], some[0].Callee})
		} else {
			a.aim(jumps[i], a.here())
			missing = append(missing, a.sort(keys[1:], some)...)
		}
	}
	return missing
}
