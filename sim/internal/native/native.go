// Package native runs a Go function as machine code that is compiled, as it is needed, for one value of its first parameter.
//
// The code never calls Go. Where it cannot go on it abandons the run, whose caller must be able to
// start afresh: with the code again once that has been extended, or else with the Go function.
//
//	translate   at go generate, the function's source to an ir.Program
//	specialise  that and all that is known, to a graph of the rest
//	amd64       a graph to machine code
package native

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/balancelab/balancelab/sim/internal/native/amd64"
	"github.com/balancelab/balancelab/sim/internal/native/specialise"
)

// A Machine is the code for one value. It is not safe for concurrent use.
type Machine struct {
	root         unsafe.Pointer // which keeps alive all that the code points to
	world        specialise.World
	data         *amd64.Data
	assembler    *amd64.Assembler
	text         *text
	callees      []callee
	byRequest    map[string]int
	runs, tuneAt int // that have returned
}

// A callee is a unit, or a family of them that calls look up by their keys.
type callee struct {
	specialise.Request
	at     int // in the text; 0 until it has been written
	unit   *amd64.Unit
	cases  []amd64.Case
	calls  []int // the places that are aimed at it
	misses int
}

// New returns a machine with nothing compiled. It asks for the program only where it can run one, whose
// root must take the pointer and then two words.
func New[T any](program func() (*Program, error), root *T) (*Machine, error) {
	text, err := newText()
	if err != nil {
		return nil, err
	}
	m := &Machine{root: unsafe.Pointer(root), data: new(amd64.Data), text: text}
	runtime.AddCleanup(m, release, text)
	p, err := program()
	if err != nil {
		return nil, err
	}
	locals := uint64(uintptr(unsafe.Pointer(&m.data.Locals)))
	m.world = specialise.World{
		Program: p.Program, Root: uint64(uintptr(m.root)), LocalsFrom: locals, LocalsTo: locals + uint64(unsafe.Sizeof(m.data.Locals)), MaxWords: amd64.MaxWords, Link: m.link,
	}
	if err := m.text.edit(m.startAfresh); err != nil {
		return nil, err
	}
	return m, nil
}

// rootCallee is the place of the first.
const rootCallee = 0

func (m *Machine) startAfresh() error {
	memory := m.text.memory()
	if m.assembler != nil {
		clear(memory[maxText:m.assembler.Counters()])
	}
	m.assembler = amd64.New(m.data, maxText, uintptr(unsafe.Pointer(&memory[0]))+uintptr(len(memory)))
	m.callees, m.byRequest, m.world.Watched = nil, map[string]int{}, map[uint64]specialise.Read{}
	m.runs, m.tuneAt = 0, 64
	inputs := []specialise.Input{{When: specialise.Known, Bits: m.world.Root}, {When: specialise.Passed}, {When: specialise.Passed}}
	m.link(specialise.Request{Locals: m.world.LocalsFrom, Inputs: inputs})
	return m.layOut()
}

// layOut writes all the text anew.
func (m *Machine) layOut() error {
	m.text.used = 0
	for id := range m.callees {
		m.callees[id].at, m.callees[id].calls = 0, nil
	}
	return m.place(m.assembler.Entry(rootCallee))
}

func (m *Machine) link(r specialise.Request) int {
	key := r.Key()
	id, known := m.byRequest[key]
	if !known {
		id, m.callees = len(m.callees), append(m.callees, callee{Request: r})
		m.byRequest[key] = id
	}
	return id
}

// An Outcome is how a run ended.
type Outcome uint8

// The last two leave undefined whatever the run may write.
const (
	Returned Outcome = iota
	Missing          // code that [Machine.Extend] can add
	Abandoned
)

// Run calls the root.
func (m *Machine) Run(first, second uint64) Outcome {
	m.data.Words[0], m.data.Words[1] = first, second
	enter(&m.text.bytes[0], m.data)
	switch m.data.Left {
	case amd64.Returned:
		m.runs++
		return Returned
	case amd64.Abandoned:
		return Abandoned
	}
	return Missing
}

// Refresh must follow any run of the Go function. That may have moved a slice, and then all code is dropped.
func (m *Machine) Refresh() error {
	for address, read := range m.world.Watched {
		if specialise.Peek(address, read.Size) != read.Bits {
			return m.text.edit(m.startAfresh)
		}
	}
	return nil
}

// Tune lays the code out by the ways that it has gone, after 64 runs and then ever less often. It reports
// whether it has. After an error the machine is of no use.
func (m *Machine) Tune() (tuned bool, err error) {
	if m.runs < m.tuneAt {
		return false, nil
	}
	m.tuneAt *= 2
	for _, c := range m.callees {
		tuned = c.unit != nil && c.unit.Count(m.text.memory()) || tuned
	}
	if tuned {
		err = m.text.edit(m.layOut)
	}
	return tuned, err
}

var specialisers = sync.Pool{New: func() any { return new(specialise.Specialiser) }}

// Extend compiles what the last run was missing, unless that is rare and has been missed no more than so many
// times. It reports whether it has. After an error the machine is of no use.
func (m *Machine) Extend(patience int) (extended bool, err error) {
	missed := int(m.data.Left)
	keys := slices.Clone(m.data.Words[:m.callees[missed].Count(specialise.OpenKey)])
	unit := m.link(m.callees[missed].With(keys))
	c := &m.callees[unit]
	if c.misses++; m.world.Funcs[c.Func].Rare && c.unit == nil && c.misses <= patience {
		return false, nil
	}
	return true, m.text.edit(func() error {
		if err := m.compile(unit); err != nil || unit == missed {
			return err
		}
		m.callees[missed].cases = append(m.callees[missed].cases, amd64.Case{Keys: keys, Callee: unit})
		return m.write(missed)
	})
}

func (m *Machine) compile(id int) error {
	if m.callees[id].unit != nil {
		return nil
	}
	s := specialisers.Get().(*specialise.Specialiser)
	defer specialisers.Put(s)
	unit := m.assembler.Unit(s.Unit(&m.world, m.callees[id].Request)) // which adds callees
	m.callees[id].unit = unit
	return m.write(id)
}

// write adds a callee to the text as it is now, and aims all its calls there.
func (m *Machine) write(id int) error {
	c := &m.callees[id]
	c.at = m.text.used
	for _, call := range c.calls {
		amd64.Aim(m.text.bytes, call, c.at)
	}
	if c.unit != nil {
		return m.place(m.assembler.Place(c.unit, c.at))
	}
	return m.place(m.assembler.LookUp(id, c.Count(specialise.Passed), c.Count(specialise.OpenKey), c.cases, c.at))
}

// place adds code to the text, with all that it calls and that is not there yet.
func (m *Machine) place(code []byte, calls []amd64.Call) error {
	if err := m.text.add(code); err != nil {
		return err
	}
	for _, call := range slices.Clone(calls) { // whose room the next code takes
		c := &m.callees[call.Callee]
		if c.calls = append(c.calls, call.At); c.at != 0 {
			amd64.Aim(m.text.bytes, call.At, c.at)
		} else if err := m.write(call.Callee); err != nil {
			return err
		}
	}
	return nil
}
