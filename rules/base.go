package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/eldiron"
	"github.com/balancelab/balancelab/rules/internal/source"
)

const officialAdvice = "; it is part of Eldiron: clone https://github.com/markusmoenig/Eldiron and give that folder with --base"

// A requirement names a base, by its id or its bundled name. Its version is the leading parts of those that will do.
type requirement struct {
	id, version string
	at          Diagnostic // where it was written
}

func (q requirement) names(doc *tree.Node) bool {
	folder, bundled := strings.CutPrefix(doc.Origin().File, source.Bundled)
	name, _, _ := strings.Cut(folder, "@")
	return manifestText(doc, "id") == q.id || bundled && name == q.id
}

func (q requirement) metBy(doc *tree.Node) bool {
	return q.names(doc) && (q.version == "" || strings.HasPrefix(manifestText(doc, "version")+".", q.version+"."))
}

func (q requirement) fail(format string, args ...any) error {
	q.at.Message = fmt.Sprintf(format, args...)
	return diag.List{q.at}
}

// loadBase loads the ruleset that doc extends.
func (l *loader) loadBase(doc, extends *tree.Node) (*Ruleset, error) {
	text, _ := extends.Text()
	q := requirement{at: extends.Diagnose(tree.Path{"ruleset", "extends"}, "")}
	if q.id, q.version, _ = strings.Cut(text, "@"); q.id == "" {
		return nil, q.fail(`must be a ruleset's id and version, as in "example.core@1.0.0"`)
	}
	l.chain = append(l.chain, doc)
	if i := slices.IndexFunc(l.chain, q.metBy); i >= 0 {
		var ids []string
		for _, link := range l.chain[i:] {
			ids = append(ids, manifestText(link, "id"))
		}
		return nil, q.fail("a ruleset cannot build on itself: %s -> %s", strings.Join(ids, " -> "), q.id)
	}
	base, err := l.findBase(q)
	if err != nil {
		return nil, err
	}
	before := len(l.reader.Files)
	r, err := l.load(base)
	l.inherited = append(l.inherited, l.reader.Files[before:]...)
	return r, err
}

// findBase returns the first document, among the bases and then the bundled
// rulesets, that meets a requirement.
func (l *loader) findBase(q requirement) (*tree.Node, error) {
	var ids, versions []string
	for _, name := range l.candidates() {
		trial := *l.reader // so that only the files of the one chosen are remembered
		doc, err := l.read(&trial, name)
		if err != nil && !l.store.Has(name) && q.id == eldiron.Official {
			return nil, q.fail("no ruleset %q to build on, as there is no %s%s", q.id, name, officialAdvice)
		} else if err != nil {
			return nil, err
		}
		if q.metBy(doc) {
			l.inherited = append(l.inherited, trial.Files[len(l.reader.Files):]...)
			*l.reader = trial
			return doc, nil
		}
		if id := manifestText(doc, "id"); q.names(doc) {
			versions = append(versions, cmp.Or(manifestText(doc, "version"), "no version")+" at "+name)
		} else if id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	switch {
	case len(versions) > 0:
		return nil, q.fail("needs version %s of %s, but found %s", q.version, q.id, strings.Join(versions, " and "))
	case q.id == eldiron.Official:
		return nil, q.fail("no ruleset %q to build on%s", q.id, officialAdvice)
	}
	return nil, q.fail("no ruleset %q to build on; give its file or folder with --base%s", q.id, diag.Hint(q.id, append(ids, BundledNames()...)))
}

func (l *loader) candidates() []string {
	var names []string
	for _, name := range l.bases {
		names = append(names, l.insideCheckout(name))
	}
	for _, name := range bundledFolders() {
		names = append(names, source.Bundled+name)
	}
	return names
}
