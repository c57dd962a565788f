package rules

import (
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/source"
	"github.com/balancelab/balancelab/rules/internal/tables"
)

//go:embed bundled
var bundle embed.FS

// Bundled returns the rulesets that are built into the program, a folder for each.
// An earlier version of one is in the folder NAME@VERSION.
func Bundled() fs.FS {
	folders, _ := fs.Sub(bundle, "bundled") // fails only on a malformed name
	return folders
}

// BundledNames returns the names of the built-in rulesets, in order.
func BundledNames() []string {
	return slices.DeleteFunc(bundledFolders(), func(folder string) bool { return strings.Contains(folder, "@") })
}

// bundledFolders returns every version of the built-in rulesets, the present one of each first.
func bundledFolders() []string {
	var names []string
	entries, _ := fs.ReadDir(Bundled(), ".") // embedded, so it is there
	for _, e := range entries {
		if e.IsDir() {
			names = append(names, e.Name())
		}
	}
	return names
}

// Options say where rulesets are found.
type Options struct {
	// Dir is the folder that a relative source starts from. The default is the current one.
	Dir string
	// Bases are files and folders that hold rulesets which others build on. They
	// are searched in order, before the bundled ones.
	Bases []string
	// FS, if set, holds every file in place of the disk, and paths start from its root.
	FS fs.FS
}

// Load reads a ruleset from a TOML file, a folder of them, a workbook, a folder of its sheets as CSV,
// an .eldiron project or a checkout of Eldiron. A source that is no such path is the name of a bundled
// ruleset, and "bundled:NAME" always is. "NAME@1" and "NAME@1.0.0" pin its version.
// [Diagnostics] takes its error apart.
func Load(source string, opts Options) (*Ruleset, error) {
	l := newLoader(opts)
	name, err := l.locate(source, opts.Dir)
	if err != nil {
		return nil, err
	}
	r, err := l.loadNamed(name)
	if err != nil {
		return nil, err
	}
	r.inherited, r.warnings = l.inherited, slices.Concat(r.warnings, l.warnings)
	r.own = slices.DeleteFunc(r.Files(), func(file string) bool { return slices.Contains(l.inherited, file) })
	return r, nil
}

func (l *loader) loadNamed(name string) (*Ruleset, error) {
	if l.isProject(name) {
		return l.loadProject(name)
	}
	doc, err := l.read(l.reader, l.insideCheckout(name))
	if err != nil {
		return nil, err
	}
	if doc.Len() == 0 {
		return nil, diag.List{{File: name, Message: "there are no rules in it; `balance init` writes some to start from"}}
	}
	return l.load(doc)
}

// Parse is Load for TOML that is already in memory. The name stands for its file
// in diagnostics, and other files are looked for beside it.
func Parse(name string, toml []byte, opts Options) (*Ruleset, error) {
	doc, err := tree.Parse(name, toml)
	if err != nil {
		return nil, err
	}
	return newLoader(opts).load(doc)
}

// locate returns the name under which a reader finds a ruleset.
func (l *loader) locate(name, dir string) (string, error) {
	bare, onlyBundled := strings.CutPrefix(name, source.Bundled)
	if dir != "" && !filepath.IsAbs(name) && !onlyBundled {
		name = filepath.Join(dir, name)
	}
	if _, err := l.store.Stat(name); !onlyBundled && !errors.Is(err, fs.ErrNotExist) {
		return name, nil
	}
	if slices.Contains(BundledNames(), bare) {
		return source.Bundled + bare, nil
	}
	if short, version, _ := strings.Cut(bare, "@"); slices.Contains(BundledNames(), short) {
		doc, err := newLoader(Options{}).findBase(requirement{id: short, version: version, at: Diagnostic{File: bare}})
		return doc.Origin().File, err
	}
	return "", diag.List{{File: name, Message: "no such file, folder or bundled ruleset" + diag.Hint(bare, BundledNames())}}
}

// A loader loads one ruleset and those that it builds on.
type loader struct {
	bases     []string
	store     tree.Store
	reader    *source.Reader
	chain     []*tree.Node // the documents that are waiting for their base
	warnings  diag.List    // about the tables of a workbook that are not read
	inherited []string     // the files of bases
}

func newLoader(opts Options) *loader {
	store := tree.Store{FS: opts.FS}
	return &loader{bases: opts.Bases, store: store, reader: &source.Reader{Store: store, Bundle: Bundled()}}
}

// read returns the document that a ruleset starts from.
func (l *loader) read(reader *source.Reader, name string) (*tree.Node, error) {
	if !tables.IsBook(name, reader) {
		return reader.Read(name)
	}
	book, err := tables.ReadBook(name, reader)
	if reader == l.reader { // and not a base, whose other sheets are its keeper's concern
		l.warnings = book.Warnings
	}
	return book.Tree, err
}

func (l *loader) load(doc *tree.Node) (*Ruleset, error) {
	if name := doc.Get("ruleset"); name.Kind() == tree.String && doc.Get("combatants") != nil {
		return nil, name.Diagnose(tree.Path{"ruleset"}, "this is a scenario, not a ruleset; it plays by the ruleset %s", name)
	}
	if isSchema1(doc) {
		return l.loadSchema1(doc)
	}
	r := Ruleset{store: l.store}
	var inherited *tree.Node
	if extends := doc.Get("ruleset", "extends"); extends != nil {
		base, err := l.loadBase(doc, extends)
		if err != nil {
			return nil, err
		}
		inherited, r.excused = base.resolved.Tree.Delete("ruleset"), base.excused
		doc = doc.Delete("ruleset", "extends")
	}
	whole, err := assemble(inherited, doc, l.reader)
	if err != nil {
		return nil, err
	}
	r.take(whole)
	r.files = l.reader.Files
	return r.resolve()
}
