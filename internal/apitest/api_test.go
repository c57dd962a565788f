package apitest

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/balancelab/balancelab/reports"
)

const module = "github.com/balancelab/balancelab/"

// A call is a function and its arguments. A method's first is its receiver.
type call struct {
	name     string // such as sim/gates.Suite.Check
	function reflect.Value
	args     []reflect.Value
}

func good(function any, args ...any) call {
	f := reflect.ValueOf(function)
	name := strings.TrimPrefix(runtime.FuncForPC(f.Pointer()).Name(), module)
	return newCall(strings.NewReplacer("(*", "", ")", "").Replace(name), f, args...)
}

// newCall takes arguments that are missing or nil to be zero.
func newCall(name string, function reflect.Value, args ...any) call {
	c := call{name: name, function: function}
	for i := range function.Type().NumIn() {
		c.args = append(c.args, reflect.New(function.Type().In(i)).Elem())
		if i < len(args) && args[i] != nil {
			c.args[i].Set(reflect.ValueOf(args[i]))
		}
	}
	return c
}

// do makes the call. Work that is merely long, such as a huge number of trials, is cut short after
// patience. A report is written too, as only then is it drawn.
func (c call) do(t *testing.T, patience time.Duration) []reflect.Value {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	args := slices.Clone(c.args)
	for i, arg := range args {
		switch arg := arg.Interface().(type) {
		case context.Context:
			args[i] = reflect.ValueOf(ctx)
		case io.Seeker:
			must(arg.Seek(0, io.SeekStart))
		}
	}
	invoke := c.function.Call
	if c.function.Type().IsVariadic() {
		invoke = c.function.CallSlice
	}
	results := invoke(args)
	for _, r := range results {
		if report, ok := r.Interface().(*reports.Report); ok {
			for _, format := range []reports.Format{reports.Table, reports.JSON, reports.CSV, reports.HTML, reports.JUnit, reports.GitHub} {
				_ = report.Write(io.Discard, format) // an error is a fair answer
			}
		}
	}
	return results
}

// everyCall returns the good calls, and one for each other method of what they take and return.
func everyCall(t *testing.T) []call {
	calls, receivers := goodCalls(t)
	named := map[string]bool{}
	for _, c := range calls {
		named[c.name] = true
	}
	addMethods := func(v reflect.Value, _ bool) {
		kind := v.Type()
		if kind.Kind() == reflect.Pointer {
			kind = kind.Elem()
		}
		pkg, ours := strings.CutPrefix(kind.PkgPath(), module)
		if !ours || strings.Contains(pkg, "internal") || v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer && v.IsNil() {
			return
		}
		for method := range v.Type().Methods() {
			if name := pkg + "." + kind.Name() + "." + method.Name; !named[name] {
				named[name], calls = true, append(calls, newCall(name, method.Func, v.Interface()))
			}
		}
	}
	for _, receiver := range receivers {
		walk(reflect.ValueOf(receiver), addMethods)
	}
	listed := len(calls)
	for i := 0; i < len(calls); i++ {
		c := calls[i]
		results := c.do(t, time.Minute)
		if len(results) > 0 && i < listed {
			if err, ok := results[len(results)-1].Interface().(error); ok {
				t.Errorf("the good call of %s fails: %v", c.name, err)
			}
		}
		for _, v := range slices.Concat(c.args, results) {
			walk(v, addMethods)
		}
	}
	return calls
}

// exported returns the names of the module's exported functions and methods.
func exported(t *testing.T) []string {
	var names []string
	root := os.DirFS("../..")
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "internal" || entry.Name() == "testdata" || entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file := must(parser.ParseFile(token.NewFileSet(), name, must(fs.ReadFile(root, name)), parser.SkipObjectResolution))
		for _, declaration := range file.Decls {
			f, ok := declaration.(*ast.FuncDecl)
			if !ok || !f.Name.IsExported() || file.Name.Name == "main" {
				continue
			}
			if f.Recv == nil {
				names = append(names, path.Dir(name)+"."+f.Name.Name)
			} else if receiver := strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*"); ast.IsExported(receiver) {
				names = append(names, path.Dir(name)+"."+receiver+"."+f.Name.Name)
			}
		}
		return nil
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d functions: %v", len(names), err)
	}
	return names
}

func TestEveryExportedFunctionIsTried(t *testing.T) {
	names := exported(t)
	calls := everyCall(t)
	for _, name := range names {
		if !slices.ContainsFunc(calls, func(c call) bool { return c.name == name }) {
			t.Errorf("%s is never called; add it to goodCalls", name)
		}
	}
}

var ourFrame = regexp.MustCompile(`(?s)panic\(.*?\n` + module + `.*?\n\t(\S+)`)

func TestNoMisusePanics(t *testing.T) {
	for _, c := range everyCall(t) {
		t.Run(c.name, func(t *testing.T) {
			for i, arg := range c.args {
				for _, m := range misusesOf(arg) {
					func() {
						defer func() {
							if cause := recover(); cause != nil {
								t.Errorf("argument %d, %s: %v, at %s", i, m.name, cause, ourFrame.FindSubmatch(debug.Stack())[1])
							}
						}()
						misused := call{c.name, c.function, slices.Clone(c.args)}
						misused.args[i] = m.value
						misused.do(t, 100*time.Millisecond)
					}()
				}
			}
		})
	}
}

// TestNothingReturnedIsShared wipes what each call returns, and wants the same from it again.
// Calls that are given a result, or a stream to draw from, may of course return parts of it.
func TestNothingReturnedIsShared(t *testing.T) {
	for _, c := range everyCall(t) {
		if slices.Contains([]string{"sim/compare.Moves", "sim/gates.Of"}, c.name) || strings.HasSuffix(c.name, ".Roll") {
			continue
		}
		first := c.do(t, time.Minute)
		before := contents(first)
		erase(first)
		if !maps.Equal(before, contents(c.do(t, time.Minute))) {
			t.Errorf("changing what %s returned changes what it returns next", c.name)
		}
	}
}

// TestWhatWasNeverMadeIsAnError wants more than no panic of a call that can return an error:
// it says so when it is given no context, writer, scenario, ruleset or the like.
func TestWhatWasNeverMadeIsAnError(t *testing.T) {
	for _, c := range everyCall(t) {
		signature := c.function.Type()
		if signature.NumOut() == 0 || signature.Out(signature.NumOut()-1) != reflect.TypeFor[error]() {
			continue
		}
		for i, arg := range c.args {
			if arg.Kind() != reflect.Pointer && arg.Kind() != reflect.Interface {
				continue
			}
			misused := call{c.name, c.function, slices.Clone(c.args)}
			misused.args[i] = reflect.Zero(arg.Type())
			if results := misused.do(t, time.Minute); results[len(results)-1].IsNil() {
				t.Errorf("%s takes nil for argument %d, and returns no error", c.name, i)
			}
		}
	}
}
