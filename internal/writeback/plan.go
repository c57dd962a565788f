package writeback

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
)

// A plan is edits, and the files as they will be after them.
type plan struct {
	*Sources
	writable func(file string) error
	edits    []Edit
	drafts   map[string][]byte
}

// A change is a setting on its way to a file.
type change struct {
	scenarios.Setting
	path     tree.Path
	from, to *tree.Node // from is nil if no value is written
	edits    []Edit
	why      error     // it is not written where it came from
	added    tree.Path // where in its file, if it is a new key
}

// An elsewhere is why a value cannot be replaced, though it may be added to a file that is laid over it.
type elsewhere struct{ error }

func (src *Sources) plan(settings []scenarios.Setting, writable func(string) error) (*plan, error) {
	if _, err := src.scenario.With(settings...); err != nil {
		return nil, err
	}
	p := &plan{Sources: src, writable: writable, drafts: map[string][]byte{}}
	var changes []*change
	for _, setting := range settings {
		path, _ := tree.ParsePath(strings.TrimSpace(setting.Path)) // With has read both
		to, _ := tree.From(tree.Origin{}, setting.Value)
		changes = slices.DeleteFunc(changes, func(c *change) bool { return slices.Equal(c.path, path) })
		if from := src.written.Get(path...); !tree.Equal(from, to) {
			changes = append(changes, &change{Setting: setting, path: path, from: from, to: to})
		}
	}
	// Values are found by their lines, so all are replaced before any line is added.
	for _, c := range changes {
		c.why = p.attempt(c, p.replace)
	}
	for _, c := range changes {
		if _, ok := errors.AsType[elsewhere](c.why); ok {
			c.why = cmp.Or(p.attempt(c, p.add), c.why)
		}
	}
	if err := p.override(changes); err != nil {
		return nil, err
	}
	for _, c := range changes {
		for _, e := range c.edits {
			if c.added != nil {
				e.Line = p.parse(e.File).Nearest(c.added...).Origin().Line
			}
			if e.Path = c.path.String(); c.why != nil {
				e.Why = c.why.Error()
			}
			p.edits = append(p.edits, e)
		}
	}
	return p, nil
}

// attempt takes a step for a change, and undoes all of it if it fails.
func (p *plan) attempt(c *change, step func(*change) error) error {
	before := maps.Clone(p.drafts)
	err := step(c)
	if err != nil {
		p.drafts, c.edits, c.added = before, nil, nil
	}
	return err
}

// replace writes a change over the value that it replaces.
func (p *plan) replace(c *change) error {
	at := p.written.Nearest(c.path...).Origin()
	switch {
	case c.path[0] == "rules" && p.written.Get("rules") == nil:
		return errors.New("the scenario plays several rulesets")
	case at.File == "--set":
		return errors.New("it was given with --set, which wins over any file and must now be left out")
	case isFormula(c.from) && !isFormula(c.to):
		return fmt.Errorf("%s holds the formula %s", at, c.from)
	case c.from != nil && p.isDocument(at.File):
		return p.replaceValue(c, at)
	}
	if err := p.replaceCells(c); err != nil || c.edits != nil {
		return err
	}
	switch _, mine := p.saved[at.File]; {
	case c.from == nil:
		return elsewhere{errors.New("it was not written anywhere")}
	case mine:
		return elsewhere{fmt.Errorf("the row at %s has no cell for it", at)}
	case strings.HasPrefix(at.File, bundled) || at.File == p.scenario.Source():
		return elsewhere{fmt.Errorf("%s is built into the program", at.File)}
	case slices.Contains(inside.Of(p.scenario.Rules()).Inherited(), at.File):
		return elsewhere{fmt.Errorf("%s is part of a base ruleset", at.File)}
	}
	return fmt.Errorf("%s is not a file that can be written", at.File)
}

// isFormula reports whether a value is text that reads a name, as 10+WITS and 1d6+WITS do.
func isFormula(n *tree.Node) bool {
	text, _ := n.Text()
	roll, err := dice.Parse(text)
	return err == nil && len(roll.Bonuses) > 0
}

// add writes a change as a new key of the file that is laid directly over its value.
func (p *plan) add(c *change) error {
	place, path := p.home(c.path)
	if place == "" {
		return c.why
	}
	doc, value := p.parse(place), c.to
	// A list is replaced whole, so a file that lacks one must hold all of it.
	above := len(c.path) - len(path)
	for n := range path {
		list := p.written.Get(c.path[:above+n]...)
		if list.Kind() != tree.Array {
			continue
		}
		if held := doc.Get(path[:n]...); held == nil {
			var err error
			if value, err = list.Set(path[n:], value); err != nil {
				return err
			}
			path = path[:n]
		} else if held.Len() != list.Len() {
			return fmt.Errorf("its list is not all in %s", place)
		}
		break
	}
	c.edits, c.added = []Edit{{File: place, New: c.to.String()}}, path
	return p.edit(place, func(text []byte) (splice, error) { return setKey(text, path, value) })
}

// home returns the TOML to which a value is added, and the value's path there. For a rule that is
// the part of the user's own ruleset that says most about it, and otherwise the scenario.
func (p *plan) home(path tree.Path) (place string, within tree.Path) {
	r := inside.Of(p.scenario.Rules())
	from := p.written.Nearest(path...).Origin().File
	ofRuleset := from == r.Embedded() || strings.HasPrefix(from, bundled) || slices.Contains(r.Own(), from) || slices.Contains(r.Inherited(), from)
	if path[0] == "rules" && ofRuleset {
		best := -1
		for _, part := range append(slices.Clip(r.Own()), r.Embedded()) {
			if !p.isDocument(part) || isJSON(part) {
				continue
			}
			doc, score := p.parse(part), 0
			for n := 2; n <= len(path) && doc.Get(path[1:n]...) != nil; n++ {
				score += 2
			}
			if doc.Get("ruleset") != nil {
				score++
			}
			if score > best {
				best, place = score, part
			}
		}
		if place != "" {
			return place, path[1:]
		}
	}
	if source := p.scenario.Source(); p.isDocument(source) && (ofRuleset || from == source) {
		return source, path
	}
	return "", nil
}

// override writes the changes that have found no place to a new file.
func (p *plan) override(changes []*change) error {
	file, err := p.overrideFile()
	if err != nil {
		return err
	}
	var placed, others []scenarios.Setting
	for _, c := range changes {
		if c.edits != nil {
			placed = append(placed, c.Setting)
			continue
		}
		others, c.edits = append(others, c.Setting), []Edit{{File: file, New: c.to.String(), Override: true}}
	}
	if others == nil {
		return nil
	}
	s, err := p.scenario.With(placed...) // a list is written whole, with what was changed in place
	if err != nil {
		return err
	}
	text, err := s.OverrideTOML(others...)
	p.drafts[file] = []byte("# Changes that could not be written where their values came from. Give this file with --override.\n" + text)
	return err
}
