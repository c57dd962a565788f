package eldiron

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/balancelab/balancelab/internal/character"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// Official is the id of the ruleset that comes with the game.
const Official = "eldiron.official"

var officialVersions = []string{"1.0.0", "1.0", "1", "v1"}

// A Project is what a .eldiron file, or the sources of one, say about fights. A place in
// the TOML that the file holds is given as game.eldiron#rules and a line of that text.
type Project struct {
	Rules    *tree.Node
	Override bool // Rules is to be merged onto the official ruleset
	Warnings diag.List

	file              string
	game              *tree.Node // the settings that bear on a fight
	characters, items []template
}

// A template is a character or an item of a project.
type template struct {
	Name, Data string
	Source     string // its script

	id   string // that a source file gives it
	file string
}

func (t template) parse() (*tree.Node, error) { return tree.Parse(t.file, []byte(t.Data)) }

// ReadProject reads the contents of a .eldiron file. Its error is a diag.List.
func ReadProject(file string, data []byte) (*Project, error) {
	var saved struct {
		Config, Rules     *string
		Characters, Items map[string]template
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, jsonError(file, data, err)
	}
	if saved.Config == nil && saved.Rules == nil && saved.Characters == nil {
		return nil, diag.List{{File: file, Message: "not an Eldiron project: it has no config, rules or characters"}}
	}
	p := &Project{file: file, characters: inOrder(file, saved.Characters), items: inOrder(file, saved.Items)}
	config, err := tree.Parse(file+"#config", orEmpty(saved.Config))
	for _, d := range diag.From(err) {
		d.Message = "Eldiron ignores settings that are not TOML: " + d.Message
		p.Warnings = append(p.Warnings, d)
	}
	return p, p.choose(config, orEmpty(saved.Rules))
}

func inOrder(file string, byID map[string]template) (templates []template) {
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		t := byID[id]
		t.file = file + "#" + t.Name
		templates = append(templates, t)
	}
	return templates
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
		if bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
			d.Message = "the project's JSON is damaged: " + err.Error() + "; mend it here, or save it again from Eldiron"
		}
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		d.Line = 1 + bytes.Count(data[:wrong.Offset], []byte("\n"))
		d.Path, d.Message = fold(wrong.Field), "not an Eldiron project: unexpected JSON "+wrong.Value
	}
	return diag.List{d}
}

// choose reads the rules as the project's settings say.
func (p *Project) choose(config *tree.Node, rules []byte) error {
	log := &findings{warnings: p.Warnings}
	settings := &value{Node: config, log: log}
	p.game = ownSettings(settings.get("game"))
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

// Complete adds the project's settings and items to its rules, once those are whole.
func (p *Project) Complete(rules *tree.Node) (*tree.Node, error) {
	items, err := p.ownItems(rules.Get("items"))
	if items.Len() > 0 {
		rules = tree.Merge(rules, tree.Nest(tree.Path{"items", ownGroup}, items))
	}
	if p.game != nil {
		rules = rules.With("game", p.game)
	}
	return rules, err
}

// Characters returns the names of the character templates, in order.
func (p *Project) Characters() (names []string) {
	for _, c := range p.characters {
		names = append(names, c.Name)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Character returns the data of the character template with a name, or with an id in its source.
func (p *Project) Character(name string) (*tree.Node, error) {
	found := slices.DeleteFunc(slices.Clone(p.characters), func(c template) bool { return c.Name != name && c.id != name })
	switch {
	case len(found) == 0:
		return nil, fmt.Errorf("%s has %s", p.file, diag.Unknown("character", name, p.Characters()))
	case slices.ContainsFunc(found, func(c template) bool { return c.Data != found[0].Data }):
		return nil, fmt.Errorf("%s has %d characters named %q; rename all but one", p.file, len(found), name)
	}
	return found[0].character()
}

// followCall finds the speed in a script's follow_attack(target, speed), outside a comment.
var followCall = lazy.Regexp(`(?m)^(?:[^/\n]|/[^/\n])*?\bfollow_attack\s*\([^,;]*,\s*([\d.]+)\s*\)`)

// character returns the data, with the speed at which the script follows a foe as an attribute.
func (t template) character() (*tree.Node, error) {
	data, err := t.parse()
	if err != nil {
		return nil, err
	}
	at := tree.Origin{File: t.file}
	known := tree.NewTable(at)
	if call := followCall().FindStringSubmatch(t.Source); call != nil {
		if speed, err := strconv.ParseFloat(call[1], 64); err == nil {
			known = known.With(character.FollowSpeed, tree.NewFloat(at, speed))
		}
	}
	return tree.Merge(tree.Nest(tree.Path{"attributes"}, known), data), nil
}
