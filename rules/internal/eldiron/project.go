package eldiron

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// Official is the id of the ruleset that comes with the game.
const Official = "eldiron.official"

var officialVersions = []string{"1.0.0", "1.0", "1", "v1"}

// A Project is what a .eldiron file says about fights. A place in the TOML that
// the file holds is given as game.eldiron#rules and a line of that text.
type Project struct {
	Rules    *tree.Node
	Override bool // Rules is to be merged onto the official ruleset
	Warnings diag.List

	file       string
	characters map[string][]string // the data of the templates with each name
}

// ReadProject reads the contents of a .eldiron file. Its error is a diag.List.
func ReadProject(file string, data []byte) (*Project, error) {
	var saved struct {
		Config, Rules *string
		Characters    map[string]struct{ Name, Data string }
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, jsonError(file, data, err)
	}
	if saved.Config == nil && saved.Rules == nil && saved.Characters == nil {
		return nil, diag.List{{File: file, Message: "not an Eldiron project: it has no config, rules or characters"}}
	}
	p := &Project{file: file, characters: map[string][]string{}}
	for _, c := range saved.Characters {
		p.characters[c.Name] = append(p.characters[c.Name], c.Data)
	}
	return p, p.choose(orEmpty(saved.Config), orEmpty(saved.Rules))
}

func orEmpty(s *string) []byte {
	if s == nil {
		return nil
	}
	return []byte(*s)
}

func jsonError(file string, data []byte, err error) error {
	d := diag.Diagnostic{File: file, Message: "not an Eldiron project, which is JSON: " + err.Error()}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		d.Line = 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		d.Path, d.Message = fold(wrong.Field), "not an Eldiron project: unexpected JSON "+wrong.Value
	}
	return diag.List{d}
}

// choose reads the rules as the project's settings say.
func (p *Project) choose(config, rules []byte) error {
	log := &findings{}
	parsed, err := tree.Parse(p.file+"#config", config)
	for _, d := range diag.From(err) {
		d.Message = "Eldiron ignores settings that are not TOML: " + d.Message
		log.warnings = append(log.warnings, d)
	}
	settings := &value{Node: parsed, log: log}
	selection := settings.get("ruleset")
	own, err := tree.Parse(p.file+"#rules", rules)
	switch {
	case selection.Kind() == tree.Table:
	case settings.Get("game", "ruleset").Kind() == tree.Table:
		selection = settings.get("game", "ruleset")
		selection.warn("move this to [ruleset]: on opening a project without that table, Eldiron discards its rules")
	default:
		if err != nil || own.Len() > 0 {
			log.warnings = append(log.warnings, diag.Diagnostic{File: p.file, Path: "rules",
				Message: "Eldiron discards the rules of a project whose settings have no [ruleset], so the official rules apply"})
		}
		own, err = tree.NewTable(tree.Origin{File: p.file}), nil
	}
	p.Rules, p.Override = own, selectsOfficial(selection)
	p.Warnings = log.warnings.Sorted()
	return append(log.errors, diag.From(err)...).Err()
}

// selectsOfficial checks a selection and reports whether it builds on the official ruleset.
func selectsOfficial(v *value) bool {
	v.only("id", "version", "schema_version", "source", "update_policy")
	checkSchema(v.get("schema_version"))
	source, _ := v.Get("source").Text()
	if source == "project" {
		return false
	}
	if v.get("source").is(tree.String) && source != "official" {
		v.get("source").warn(`Eldiron reads anything but "project" as "official"`)
	}
	checkOfficial(v)
	return true
}

func checkOfficial(selection *value) {
	id, version := selection.get("id"), selection.get("version")
	if text, _ := id.Text(); id.is(tree.String) && text != Official {
		id.fail(`Eldiron has only %q to build on, not %q; rules that stand alone need source = "project"`, Official, text)
	}
	if text, _ := version.Text(); version.is(tree.String) && !slices.Contains(officialVersions, text) {
		version.fail("Eldiron %s has only version %s of %s, not %q", engineVersion, officialVersions[0], Official, text)
	}
}

// Overrides reports whether the rules of a file or a folder say, with source =
// "official", that they are an override of the official ruleset.
func Overrides(rules *tree.Node) (bool, error) {
	if source, _ := rules.Get("ruleset", "source").Text(); source != "official" {
		return false, nil
	}
	root := &value{Node: rules, log: &findings{}}
	checkOfficial(root.get("ruleset"))
	return true, root.log.errors.Err()
}

// Character returns the data of the character template with a name.
func (p *Project) Character(name string) (*tree.Node, error) {
	data := slices.Compact(slices.Clone(p.characters[name]))
	switch len(data) {
	case 0:
		return nil, fmt.Errorf("%s has %s", p.file, diag.Unknown("character", name, slices.Collect(maps.Keys(p.characters))))
	case 1:
		return tree.Parse(p.file+"#"+name, []byte(data[0]))
	}
	return nil, fmt.Errorf("%s has %d characters named %q; rename all but one", p.file, len(p.characters[name]), name)
}
