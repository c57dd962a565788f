package eldiron

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// ownGroup is the group of [items] that a project's own join, so that a path reaches them.
const ownGroup = "project"

// ownItems returns the project's items in the shape of a ruleset's. The editor keeps a copy
// of each of the ruleset's too, and renews it on opening, so those are left out.
func (p *Project) ownItems(ruled *tree.Node) (*tree.Node, error) {
	names, ids := map[string]bool{}, map[string]bool{}
	for _, group := range ruled.Entries() {
		for id, item := range group.Entries() {
			names[cmp.Or(textAt(item, "name"), id)], ids[id] = true, true
		}
	}
	var own []tree.Entry
	var faults diag.List
	for _, t := range p.items {
		data, err := t.parse()
		if faults = append(faults, diag.From(err)...); err != nil {
			continue
		}
		if path := strings.Split(textAt(data, "attributes", "ruleset_path"), "."); len(path) == 3 && ruled.Get(path[1:]...) != nil {
			continue
		}
		if names[t.Name] {
			p.Warnings = append(p.Warnings, diag.Diagnostic{File: t.file, Message: "is left out, as Eldiron keeps one item of a name and there is another; rename it"})
			continue
		}
		choices := []string{textAt(data, "attributes", "ruleset_id"), textAt(data, "attributes", "source_id"), t.Name, ownGroup + " " + t.Name}
		id := choices[max(0, slices.IndexFunc(choices, func(id string) bool { return id != "" && !ids[id] }))]
		names[t.Name], ids[id] = true, true
		own = append(own, field(id, t.item(data)))
	}
	return tree.NewTable(tree.Origin{File: p.file}, own...), faults.Err()
}

func (t template) item(data *tree.Node) *tree.Node {
	at, attributes := tree.Origin{File: t.file}, data.Get("attributes")
	if name := data.Get("name"); name != nil && attributes.Kind() == tree.Table && attributes.Get("name") == nil {
		attributes = attributes.With("name", name)
	}
	damage := cmp.Or(data.Get("ruleset", "damage"), data.Get("damage"))
	return tree.NewTable(at,
		field("name", tree.NewString(at, t.Name)),
		field("category", attributes.Get("category")),
		field("slot", cmp.Or(data.Get("slot"), attributes.Get("slot"))),
		field("damage", damage),
		field("attributes", attributes),
	)
}

func textAt(n *tree.Node, path ...string) string {
	text, _ := n.Get(path...).Text()
	return strings.TrimSpace(text)
}
