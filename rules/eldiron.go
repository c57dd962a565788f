package rules

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/eldiron"
	"github.com/balancelab/balancelab/rules/internal/resolve"
)

// Inert returns each value of a schema 1 ruleset that Eldiron accepts but never
// reads, in order. [Ruleset.Warnings] may have one entry for several of them.
func (r *Ruleset) Inert() []Diagnostic {
	if r == nil || r.lowered == nil {
		return nil
	}
	return slices.Clone(r.lowered.Inert)
}

func (l *loader) isProject(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".eldiron") && !l.store.IsFolder(name) || l.sourceManifest(name) != ""
}

// sourceManifest returns the manifest of the source project that name is, or is the folder of.
// A ruleset may have that file's name too, but not its tables, nor a .els file beside it.
func (l *loader) sourceManifest(name string) string {
	if l.store.IsFolder(name) {
		name = filepath.Join(name, eldiron.SourceManifest)
	}
	if !l.store.Has(name) || filepath.Base(name) != eldiron.SourceManifest {
		return ""
	}
	beside, _ := l.store.ReadDir(filepath.Dir(name))
	doc, _ := l.store.ReadFile(name) // whoever reads it next reports what is wrong
	if doc.Get("source") != nil || doc.Get("project") != nil || slices.ContainsFunc(beside, func(e fs.DirEntry) bool { return isSource(e.Name()) }) {
		return name
	}
	return ""
}

func isSource(name string) bool { return strings.EqualFold(filepath.Ext(name), ".els") }

// isSchema1 reports whether a document is in Eldiron's format, as it is unless it says otherwise.
func isSchema1(doc *tree.Node) bool { return manifestText(doc, "schema_version") != "2" }

// insideCheckout returns the folder of the official ruleset if name is a
// checkout of Eldiron, and otherwise name.
func (l *loader) insideCheckout(name string) string {
	for _, folder := range []string{"crates/ruleset/rulesets/eldiron/v1", "rulesets/eldiron/v1"} {
		if inside := filepath.Join(name, folder); l.store.IsFolder(inside) {
			return inside
		}
	}
	return name
}

func (l *loader) loadProject(name string) (*Ruleset, error) {
	project, files, err := l.readProject(name)
	if err != nil {
		return nil, err
	}
	l.reader.Files = append(l.reader.Files, files...)
	r := Ruleset{written: project.Rules, project: project, store: l.store}
	if project.Override {
		if r.written, err = l.onOfficial(project.Rules, Diagnostic{File: name}); err != nil {
			return nil, err
		}
	}
	if r.written, err = project.Complete(r.written); err != nil {
		return nil, err
	}
	r.files = l.reader.Files
	return r.lower()
}

func (l *loader) readProject(name string) (project *eldiron.Project, files []string, err error) {
	if manifest := l.sourceManifest(name); manifest != "" {
		return eldiron.ReadSources(l.store, manifest)
	}
	data, err := l.store.ReadUnlimited(name)
	if err != nil {
		return nil, nil, err
	}
	project, err = eldiron.ReadProject(name, data)
	return project, []string{name}, err
}

func (l *loader) loadSchema1(doc *tree.Node) (*Ruleset, error) {
	overrides, err := eldiron.Overrides(doc)
	if overrides && err == nil {
		doc, err = l.onOfficial(doc, doc.Get("ruleset", "source").Diagnose(tree.Path{"ruleset", "source"}, ""))
	}
	if err != nil {
		return nil, err
	}
	return Ruleset{written: doc, store: l.store, files: l.reader.Files}.lower()
}

// onOfficial merges an override onto Eldiron's own ruleset.
func (l *loader) onOfficial(override *tree.Node, at Diagnostic) (*tree.Node, error) {
	official, err := l.findBase(requirement{id: eldiron.Official, at: at})
	if err != nil {
		return nil, err
	}
	return tree.Merge(official, override), nil
}

func (r Ruleset) overrideSchema1(over *tree.Node) (*Ruleset, error) {
	if err := eldiron.CheckOverride(over); err != nil {
		return nil, err
	}
	r.written = tree.Merge(r.written, over)
	return r.lower()
}

// lower is resolve for schema 1. Eldiron's verdict stands, so what only schema 2 doubts is excused.
func (r Ruleset) lower() (*Ruleset, error) {
	var err error
	if r.lowered, err = eldiron.Lower(r.written, r.lowered); err != nil {
		return nil, err
	}
	r.resolved = resolve.Resolve(r.lowered.Tree, eldiron.Policy, r.resolved)
	r.warnings = r.lowered.Warnings
	if r.project != nil {
		r.warnings = slices.Concat(r.project.Warnings, r.warnings)
	}
	r.excused = map[string]bool{}
	for _, d := range r.resolved.Doubts {
		r.excused[d.Place()] = true
	}
	return r.finish()
}

// Character returns the data of a character in a .els file, or in the project that the ruleset came from.
func (r internals) Character(name string) (*tree.Node, error) {
	switch {
	case isSource(name):
		return eldiron.ReadCharacter(r.store, name)
	case r.project == nil:
		return nil, fmt.Errorf("no character %q, as the ruleset is not an Eldiron project; give the path of a character's .toml or .els file", name)
	}
	return r.project.Character(name)
}

// Characters returns the names of the characters in the project that the ruleset came from.
func (r internals) Characters() []string {
	if r.project == nil {
		return nil
	}
	return r.project.Characters()
}

// Cautions returns the warnings that bear on what is played, which Eldiron would keep to itself.
func (r internals) Cautions() diag.List {
	switch {
	case r.lowered == nil:
		return nil
	case r.project == nil:
		return r.lowered.Cautions
	}
	return slices.Concat(r.project.Warnings, r.lowered.Cautions)
}
