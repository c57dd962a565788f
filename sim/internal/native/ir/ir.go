// Package ir is Go code as data: functions over machine words, with explicit loads and stores.
//
// A struct, slice, string or interface is as many words as it has scalars. A word holds the bits of
// its value, with zeros above them. A func value is two words: its place in Program.Funcs plus 1, and
// the address of what it has captured.
package ir

// A Program is a root function and all that it may call.
type Program struct {
	Funcs     []Func // the root is first
	Methods   []Method
	Classes   []Stability
	Constants []uint64
	Text      string  // all string constants
	InText    []int32 // the constants that are offsets into that
}

// A Method is one of an interface's.
type Method struct {
	Types []string // that have it, as package reflect names them
	Funcs []int32
}

// A Var is a variable of a function, which may be set more than once. If it is negative, its
// complement is the place of a constant.
type Var int32

// A Func has its parameters in its first variables.
type Func struct {
	Name          string
	Pointers      []bool // for each parameter
	Results       int
	Vars          int
	Blocks        []Block // an edge leads to a later one, or to the head of a loop
	Reads, Writes Classes // with all that it calls, apart from their own locals
	Keys          []Key   // that it is compiled for anew
	Keeps         []Key   // that it is expected to leave as it found them
	Spoils        []Key   // that nothing reads after it, before setting them
	Apart         bool    // it is never inlined
	Rare          bool    // and is compiled only once it has been missed often
}

// A Key is a parameter of a function, or a word that one points to.
type Key struct {
	Param  Var
	Size   uint8 // 0 for the parameter itself
	Class  Class
	Offset int32
}

// A Block is some instructions, and then an End.
type Block struct {
	Live     []Var   // the variables that it or a later block reads
	Distinct []int32 // places in Live: paths that bring different constants there are not joined
	Loop     *Loop   // that it is the head of
	Instrs   []Instr

	End     Op
	Callee  int32 // a function or, for Invoke, a method
	Args    []Var // the condition of a branch, the arguments of a call, or what is returned
	Results []Var
	Next    []Edge
}

// An Edge gives a value to each of a block's live variables.
type Edge struct {
	To   int32
	Args []Var
}

// A Loop is the blocks from its head up to End.
type Loop struct {
	End     int32
	Carried []int32 // places in the head's Live that may change from round to round
	Writes  Classes
}

// An Instr sets a variable from up to three others.
type Instr struct {
	Op      Op
	Size    uint8 // in bytes: of the operands, of what is loaded or stored, or of one element
	Cond    Cond
	Class   Class
	To      Var
	A, B, C Var
	Offset  int32
}

// A Class is some places in memory: one field, or the elements and variables of one type.
// Places of different classes never overlap.
type Class uint16

// Stability says what may change the places of a class, locals aside.
type Stability uint8

// The stabilities, from the most stable.
const (
	Fixed   Stability = iota // nothing that the root may call
	Watched                  // only code that is left to Go
	Varying
)

// Classes is a set of them.
type Classes []uint64

// Has reports whether c is in the set.
func (s Classes) Has(c Class) bool { return int(c/64) < len(s) && s[c/64]>>(c%64)&1 != 0 }

// Add puts c in the set.
func (s *Classes) Add(c Class) {
	s.Join(append(make(Classes, c/64), 1<<(c%64)))
}

// Join adds all of other, and reports whether any was new.
func (s *Classes) Join(other Classes) (grew bool) {
	for i, word := range other {
		if i == len(*s) {
			*s = append(*s, 0)
		}
		grew = grew || word&^(*s)[i] != 0
		(*s)[i] |= word
	}
	return grew
}
