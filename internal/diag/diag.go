// Package diag describes faults in users' files: the place, the cause and the cure.
package diag

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// A Diagnostic is one fault or warning. Any part of its place may be unknown.
type Diagnostic struct {
	Path    string `json:"path"` // dotted, as in actions.bolt.cooldown
	Message string `json:"message"`
	File    string `json:"file"`
	Line    int    `json:"line"`           // from 1
	Cell    string `json:"cell,omitempty"` // in a workbook, as in Classes!D5; Line is then its row
}

// Place returns "file:line: path" or "file:cell: path", without the parts that are unknown.
func (d Diagnostic) Place() string {
	file := d.File
	if d.Cell != "" {
		file = strings.TrimPrefix(file+":"+d.Cell, ":")
	} else if file != "" && d.Line > 0 {
		file += ":" + strconv.Itoa(d.Line)
	}
	return join(file, d.Path)
}

func (d Diagnostic) sheet() string { return d.Cell[:max(0, strings.LastIndexByte(d.Cell, '!'))] }

// Error returns "file:line: path: message".
func (d Diagnostic) Error() string { return join(d.Place(), d.Message) }

func join(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + ": " + b
}

// A List is every fault that was found, so that all can be mended at once.
type List []Diagnostic

// Sorted returns a copy in order of file, line and path, without repeats.
func (l List) Sorted() List {
	sorted := slices.Clone(l)
	slices.SortFunc(sorted, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.sheet(), b.sheet()), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Cell, b.Cell), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(sorted)
}

// Err returns the sorted list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l.Sorted()
}

// Error returns the diagnostics in order, one on each line.
func (l List) Error() string {
	var lines []string
	for _, d := range l.Sorted() {
		lines = append(lines, d.Error())
	}
	return strings.Join(lines, "\n")
}

// From returns the diagnostics that err holds. Any other error becomes one
// without a place, and nil becomes none.
func From(err error) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if d, ok := errors.AsType[Diagnostic](err); ok {
		return List{d}
	}
	return List{{Message: err.Error()}}
}
