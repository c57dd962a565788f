package rules

import (
	"slices"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/source"
	"github.com/balancelab/balancelab/rules/internal/tables"
)

// assemble lays a document over what it inherits, which may be nil. It carries out
// the keys that direct this, and leaves them out of the result.
func assemble(inherited, doc *tree.Node, reader *source.Reader) (tables.Merged, error) {
	inherited, removalErr := remove(inherited, doc.Get("ruleset", "remove"))
	doc, toolErr := reader.WithTools(doc.Delete("ruleset", "remove"))
	own, err := tables.Sections(inherited, doc, reader)
	if err != nil { // abilities would miss the classes and conditions that they name
		return own, slices.Concat(diag.From(removalErr), diag.From(toolErr), diag.From(err)).Err()
	}
	doc = own.Tree
	whole, tableErr := tables.Merge(inherited, doc, reader)
	whole.Warnings = append(own.Warnings, whole.Warnings...)
	var moduleErr error
	whole.Tree, moduleErr = dropModules(whole.Tree, doc)
	return whole, slices.Concat(diag.From(removalErr), diag.From(toolErr), diag.From(tableErr), diag.From(moduleErr)).Err()
}

// remove returns inherited without all that a list of paths and patterns reaches.
func remove(inherited, list *tree.Node) (*tree.Node, error) {
	if list == nil {
		return inherited, nil
	}
	var d decode.Decoder
	var patterns []string
	at := tree.Path{"ruleset", "remove"}
	if d.Decode(&patterns, list, at...); d.Err() != nil {
		return inherited, d.Err()
	}
	var faults diag.List
	left := inherited
	for i, text := range patterns {
		paths, err := removable(inherited, text)
		if err != nil {
			faults = append(faults, list.Items()[i].Diagnose(at.Index(i), "%v", err))
		}
		for _, path := range paths {
			left = left.Delete(path...)
		}
	}
	return left, faults.Err()
}

// removable returns the paths that a pattern reaches, or why there are none.
func removable(inherited *tree.Node, text string) ([]tree.Path, error) {
	pattern, err := tree.ParsePath(text)
	if err != nil {
		return nil, err
	}
	paths := slices.DeleteFunc(inherited.Match(pattern), func(path tree.Path) bool {
		return inherited.Get(path[:len(path)-1]...).Kind() == tree.Array // a list is replaced whole
	})
	if len(paths) > 0 {
		return paths, nil
	}
	var siblings []string
	for _, path := range inherited.Match(pattern[:len(pattern)-1].Child("*")) {
		siblings = append(siblings, path.String())
	}
	return nil, Diagnostic{Message: "nothing inherited is at " + text + diag.Hint(text, siblings)}
}

// moduleSections gives the sections that each key of [modules] stands for.
var moduleSections = map[string][]tree.Path{
	"attributes":  {{"attributes"}, {"derived_stats"}},
	"actions":     {{"actions"}},
	"conditions":  {{"conditions"}},
	"races":       {{"races"}, {"race_relations"}, {"identity", "defaults", "race"}},
	"classes":     {{"classes"}, {"identity", "defaults", "class"}},
	"levels":      {{"progression"}},
	"abilities":   {{"abilities"}, {"spells"}},
	"items":       {{"items"}, {"sets"}},
	"equipment":   {{"equipment"}},
	"crafting":    {{"crafting"}, {"recipes"}},
	"professions": {{"professions"}, {"skills"}},
	"factions":    {{"factions"}, {"reputation"}},
	"loot":        {{"loot"}, {"economy"}},
}

// dropModules takes the sections of modules that are off out of whole. It is a
// fault for doc, the part that was not inherited, to have any.
func dropModules(whole, doc *tree.Node) (*tree.Node, error) {
	var faults diag.List
	for module, setting := range whole.Get("modules").Entries() {
		if on, ok := setting.Bool(); on || !ok {
			continue
		}
		for _, section := range moduleSections[module] {
			if own := doc.Get(section...); own != nil {
				faults = append(faults, own.Diagnose(section, "is given, but modules.%s is false at %s", module, setting.Origin()))
			}
			whole = whole.Delete(section...)
		}
	}
	return whole, faults.Err()
}
