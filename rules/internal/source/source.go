// Package source reads the files of a ruleset, from a store or from those that are
// built into the program, into one tree.
package source

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
)

// Bundled starts the name of a file or folder that is built in.
const Bundled = "bundled:"

// A Reader reads files, and remembers those that are not built in.
type Reader struct {
	Store  tree.Store
	Bundle fs.FS
	Files  []string

	books map[string]*workbook.Book
}

// Holding returns a reader that has a workbook in memory, under a name.
func Holding(name string, data []byte) (*Reader, error) {
	book, err := workbook.Open(data)
	return &Reader{books: map[string]*workbook.Book{name: book}}, err
}

// Workbook opens a workbook, once for all its sheets.
func (r *Reader) Workbook(name string) (*workbook.Book, error) {
	if book := r.books[name]; book != nil {
		return book, nil
	}
	data, err := r.ReadFile(name)
	if err != nil {
		return nil, err
	}
	book, err := workbook.Open(data)
	if err != nil {
		return nil, diag.List{{File: name, Message: err.Error()}}
	}
	// A copy, as a Reader that was copied for a trial must leave its original alone.
	books := map[string]*workbook.Book{name: book}
	maps.Copy(books, r.books)
	r.books = books
	return book, nil
}

// ReadFile returns the bytes of a file.
func (r *Reader) ReadFile(name string) ([]byte, error) {
	if inside, ok := strings.CutPrefix(name, Bundled); ok {
		return fs.ReadFile(r.Bundle, inside)
	}
	if !slices.Contains(r.Files, name) {
		r.Files = append(slices.Clip(r.Files), name)
	}
	return r.Store.ReadBytes(name)
}

// ReadDir returns what a folder holds, in order of name.
func (r *Reader) ReadDir(name string) ([]fs.DirEntry, error) {
	if inside, ok := strings.CutPrefix(name, Bundled); ok {
		return fs.ReadDir(r.Bundle, path.Clean(inside))
	}
	return r.Store.ReadDir(name)
}

// Beside returns the name of a file that another refers to.
func Beside(at tree.Origin, name string) string {
	if inside, ok := strings.CutPrefix(at.File, Bundled); ok {
		return Bundled + path.Join(path.Dir(inside), name)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(at.File), name)
}

// Read returns the tree of a TOML file, or of a folder of them.
func (r *Reader) Read(name string) (*tree.Node, error) {
	parts, isFolder := r.list(name)
	if !isFolder {
		return r.parse(name)
	}
	if len(parts) == 0 {
		return nil, diag.List{{File: name, Message: "the folder holds no .toml files of rules"}}
	}
	var docs []*tree.Node
	var faults diag.List
	var tools []string
	for _, part := range parts {
		doc, err := r.parse(part)
		docs, faults = append(docs, doc), append(faults, diag.From(err)...)
		for _, file := range doc.Get("ruleset", "tool_files").Items() {
			text, _ := file.Text()
			tools = append(tools, Beside(file.Origin(), text))
		}
	}
	whole := tree.NewTable(tree.Origin{File: name})
	for i, doc := range docs {
		if !slices.Contains(tools, parts[i]) {
			whole = Join(whole, doc, &faults)
		}
	}
	return whole, faults.Err()
}

func (r *Reader) parse(name string) (*tree.Node, error) {
	data, err := r.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(name), ".json") {
		return tree.ParseJSON(name, data)
	}
	if strings.HasPrefix(name, Bundled) {
		return tree.ParseSound(name, data)
	}
	return tree.Parse(name, data)
}

// list returns the files of a folder that hold rules, in order of name.
func (r *Reader) list(name string) (parts []string, isFolder bool) {
	join := filepath.Join
	if strings.HasPrefix(name, Bundled) {
		join = path.Join
	}
	entries, err := r.ReadDir(name)
	for _, e := range entries {
		file := strings.ToLower(e.Name())
		if !e.IsDir() && path.Ext(file) == ".toml" && file != "locales.toml" && file[0] != '.' {
			parts = append(parts, join(name, e.Name()))
		}
	}
	return parts, err == nil
}

// Join returns two parts of one ruleset as a whole. Tables combine, and so do
// the top level's [[lists]]; any other key in both is a fault, since nothing says
// which part should win.
func Join(a, b *tree.Node, faults *diag.List) *tree.Node { return join(a, b, nil, faults) }

func join(a, b *tree.Node, at tree.Path, faults *diag.List) *tree.Node {
	switch {
	case a == nil || b == nil:
		return tree.Merge(a, b)
	case len(at) == 1 && a.Kind() == tree.Array && b.Kind() == tree.Array:
		return tree.NewArray(a.Origin(), slices.Concat(a.Items(), b.Items())...)
	case a.Kind() != tree.Table || b.Kind() != tree.Table:
		*faults = append(*faults, b.Diagnose(at, "is also given at %s; keep one", a.Origin()))
		return a
	}
	var entries []tree.Entry
	for key, child := range a.Entries() {
		entries = append(entries, tree.Entry{Key: key, Value: child})
	}
	for key, child := range b.Entries() {
		entries = append(entries, tree.Entry{Key: key, Value: join(a.Get(key), child, at.Child(key), faults)})
	}
	return tree.NewTable(a.Origin(), entries...)
}
