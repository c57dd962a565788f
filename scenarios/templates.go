package scenarios

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
)

// loadTemplates reads the Eldiron characters that any cell uses, unless it has them.
func (l *loader) loadTemplates() error {
	s := l.s
	s.templates, s.files = cmp.Or(s.templates, tree.NewTable(tree.Origin{})), slices.Clip(s.files)
	for _, n := range s.written("combatants", "*", "character") {
		name, _ := n.Text()
		if name == "" || s.templates.Get(name) != nil {
			continue
		}
		template, err := l.readTemplate(name)
		if err != nil {
			return placed(err, n, tree.Path{"character"})
		}
		attributes := template.Get("attributes")
		if attributes.Kind() != tree.Table {
			return n.Diagnose(tree.Path{"character"}, "%s has no [attributes] table", name)
		}
		s.templates = s.templates.With(name, plainAttributes(attributes))
	}
	return nil
}

func (l *loader) readTemplate(name string) (*tree.Node, error) {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".toml":
		l.s.files = append(l.s.files, l.resolve(name))
		return l.s.store.ReadFile(l.resolve(name))
	case ".els":
		name = l.resolve(name)
		l.s.files = append(l.s.files, name)
	}
	return inside.Of(l.s.base).Character(name)
}

// plainAttributes leaves out what Eldiron does: all but numbers, truths, texts and
// lists of texts.
func plainAttributes(attributes *tree.Node) *tree.Node {
	for name, v := range attributes.Entries() {
		if v.Kind() == tree.Table || v.Kind() == tree.Date ||
			slices.ContainsFunc(v.Items(), func(item *tree.Node) bool { return item.Kind() != tree.String }) {
			attributes = attributes.Delete(name)
		}
	}
	return attributes
}
