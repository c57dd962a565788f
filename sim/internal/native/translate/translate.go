// Package translate turns Go source into an [ir.Program], for go generate.
//
// It takes the part of Go that allocates nothing: numbers, pointers, structs, arrays, slices within their
// capacity, strings, closures, methods of interfaces, and sentinel errors. Whatever else it meets, such as a map, a global
// or the standard library, becomes [ir.Abandon], and so does all that can only lead there.
package translate

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/sim/internal/native/ir"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

// Hints say what to translate, and how best to compile it. They name a function or a method as
// in engine.Fight.run, a field as in engine.Plan.ofRoll, and a type as in engine.step.
type Hints struct {
	Package string // with those of the module that it imports
	Root    string // its first parameter is a pointer

	Funcs map[string]Hint
	// Distinct are types of pointers and interfaces. Paths that hold different ones are compiled apart.
	Distinct []string
	// Fixed are types and fields of slices whose elements never change, though others of their type do.
	// This must be true for results to be right.
	Fixed []string
}

// A Hint is about one function. It lists parameters, and fields of them such as f.actor or f.Frames.1.
type Hint struct {
	Is Placing
	// Keys are the values that it is compiled for anew. A call that does not know them all looks its callee up by them.
	Keys string
	// Keeps are fields that it may write, but puts back. Its callers make sure of that, and go on knowing them.
	Keeps string
	// Spoils are fields that nothing reads after it, before setting them anew. This must be true for results to be right.
	Spoils string
}

// A Placing says where a function's code goes.
type Placing uint8

// A function that is not inlined is compiled once for all its callers, and only when it is first reached.
const (
	Inlined  Placing = iota // if its keys are known
	Apart                   // never inlined
	Rare                    // and compiled only once it has been missed often
	LeftToGo                // it abandons the run
)

// A translator makes one program.
type translator struct {
	hints   Hints
	unused  map[string]bool // names in the hints
	source  *ssa.Program
	module  string
	ours    []*ssa.Package
	prelude *ssa.Package
	memory

	funcs     []*function
	byOrigin  map[*ssa.Function]*function
	closures  []*function
	methods   []*method
	constants []constant
}

// A constant is some bits, the address of a string, or the first word of a func value.
type constant struct {
	bits    uint64
	text    string
	closure *function
}

const preludeFolder = "/sim/internal/native/prelude"

// Translate returns the program for amd64.
func Translate(hints Hints) (*ir.Program, error) {
	t := &translator{hints: hints, unused: map[string]bool{}, byOrigin: map[*ssa.Function]*function{}}
	t.module, _, _ = strings.Cut(reflect.TypeFor[Hints]().PkgPath(), "/sim/")
	for _, name := range slices.Concat(slices.Collect(maps.Keys(hints.Funcs)), hints.Distinct, hints.Fixed) {
		t.unused[name] = true
	}
	all, err := t.load()
	if err != nil {
		return nil, err
	}
	t.findEscapes(all)
	root := slices.IndexFunc(all, func(f *ssa.Function) bool { return nameOf(f) == hints.Root })
	if root < 0 {
		return nil, fmt.Errorf("there is no function %s", hints.Root)
	}
	t.function(all[root])
	for _, f := range t.funcs {
		if f.err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name, f.err)
		}
	}
	if len(t.unused) > 0 {
		return nil, fmt.Errorf("%s never reaches %q; rename or drop those hints", hints.Root, slices.Sorted(maps.Keys(t.unused)))
	}
	return t.link()
}

// load returns all functions of our packages.
func (t *translator) load() (all []*ssa.Function, err error) {
	config := &packages.Config{
		Mode: packages.LoadAllSyntax, BuildFlags: []string{"-tags=specialising"},
		Env: append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0"),
	}
	loaded, err := packages.Load(config, t.hints.Package, t.module+preludeFolder)
	for p := range packages.Postorder(loaded) {
		for _, e := range p.Errors {
			err = errors.Join(err, e)
		}
	}
	if err != nil {
		return nil, err
	}
	t.source, _ = ssautil.AllPackages(loaded, ssa.InstantiateGenerics)
	for _, p := range t.source.AllPackages() {
		if t.owns(p.Pkg) {
			p.Build()
			t.ours = append(t.ours, p)
		}
	}
	slices.SortFunc(t.ours, func(a, b *ssa.Package) int { return strings.Compare(a.Pkg.Path(), b.Pkg.Path()) })
	t.prelude = t.source.ImportedPackage(t.module + preludeFolder)
	for f := range ssautil.AllFunctions(t.source) {
		if t.owns(packageOf(f)) {
			all = append(all, f)
		}
	}
	return all, nil
}

func (t *translator) owns(p *types.Package) bool {
	return p != nil && strings.HasPrefix(p.Path(), t.module+"/")
}

// hinted reports whether a list has a name, and notes that this is in use.
func (t *translator) hinted(list []string, name string) bool {
	found := slices.Contains(list, name)
	if found {
		delete(t.unused, name)
	}
	return found
}

func packageOf(f *ssa.Function) *types.Package {
	for f.Parent() != nil {
		f = f.Parent()
	}
	if f.Object() == nil {
		return nil
	}
	return f.Object().Pkg()
}

var ornaments = regexp.MustCompile(`[\w.-]*/|\[.*\]|[(*)]`)

// nameOf returns a function or a type as hints name it.
func nameOf(v fmt.Stringer) string { return ornaments.ReplaceAllString(v.String(), "") }

func (t *translator) constant(c constant) ir.Var {
	i := slices.Index(t.constants, c)
	if i < 0 {
		i, t.constants = len(t.constants), append(t.constants, c)
	}
	return ^ir.Var(i)
}

func (t *translator) bits(v uint64) ir.Var { return t.constant(constant{bits: v}) }

func (t *translator) whole(v int64) ir.Var { return t.bits(uint64(v)) }

// known returns the value of a constant number.
func (t *translator) known(v ir.Var) (bits uint64, ok bool) {
	if v >= 0 {
		return 0, false
	}
	return t.constants[^v].bits, t.constants[^v].text == "" && t.constants[^v].closure == nil
}
