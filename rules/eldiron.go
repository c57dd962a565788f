package rules

import (
	"errors"
	"os"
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
	if r.lowered == nil {
		return nil
	}
	return slices.Clone(r.lowered.Inert)
}

func isProject(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".eldiron") && !isFolder(name)
}

// isSchema1 reports whether a document is in Eldiron's format, as it is unless it says otherwise.
func isSchema1(doc *tree.Node) bool { return manifestText(doc, "schema_version") != "2" }

// insideCheckout returns the folder of the official ruleset if name is a
// checkout of Eldiron, and otherwise name.
func insideCheckout(name string) string {
	for _, folder := range []string{"crates/ruleset/rulesets/eldiron/v1", "rulesets/eldiron/v1"} {
		if inside := filepath.Join(name, folder); isFolder(inside) {
			return inside
		}
	}
	return name
}

func (l *loader) loadProject(name string) (*Ruleset, error) {
	data, err := os.ReadFile(name) // without the limit on rules, as a project holds its artwork too
	if err != nil {
		return nil, diag.List{{File: name, Message: errors.Unwrap(err).Error()}}
	}
	project, err := eldiron.ReadProject(name, data)
	if err != nil {
		return nil, err
	}
	l.reader.Files = append(l.reader.Files, name)
	r := Ruleset{written: project.Rules, project: project}
	if project.Override {
		if r.written, err = l.onOfficial(project.Rules, Diagnostic{File: name}); err != nil {
			return nil, err
		}
	}
	r.files = l.reader.Files
	return r.lower()
}

func (l *loader) loadSchema1(doc *tree.Node) (*Ruleset, error) {
	overrides, err := eldiron.Overrides(doc)
	if overrides && err == nil {
		doc, err = l.onOfficial(doc, doc.Get("ruleset", "source").Diagnose(tree.Path{"ruleset", "source"}, ""))
	}
	if err != nil {
		return nil, err
	}
	return Ruleset{written: doc, files: l.reader.Files}.lower()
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
