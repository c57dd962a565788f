package source

import (
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// WithTools returns doc with the tools of the files that ruleset.tool_files lists,
// in place of that list. A file holds one tool, a JSON list of them or [[tools]].
// Each goes by the name in its id.
func (r *Reader) WithTools(doc *tree.Node) (*tree.Node, error) {
	files := doc.Get("ruleset", "tool_files")
	if files.Kind() != tree.Array {
		return doc, nil
	}
	doc = doc.Delete("ruleset", "tool_files")
	var faults diag.List
	for i, file := range files.Items() {
		name, ok := file.Text()
		if !ok {
			faults = append(faults, file.Diagnose(tree.Path{"ruleset", "tool_files"}.Index(i), "must be a file's name in quotes"))
			continue
		}
		content, err := r.parse(Beside(file.Origin(), name))
		faults = append(faults, diag.From(err)...)
		for _, tool := range toolsIn(content) {
			if name, ok := toolName(tool, &faults); ok {
				doc = Join(doc, tree.Nest(tree.Path{"tools", name}, tool), &faults)
			}
		}
	}
	return doc, faults.Err()
}

func toolsIn(content *tree.Node) []*tree.Node {
	if list := content.Get("tools"); list.Kind() == tree.Array && content.Len() == 1 {
		return list.Items()
	}
	if content.Kind() == tree.Array || content == nil {
		return content.Items()
	}
	return []*tree.Node{content}
}

// toolName returns the name in a tool's id, and checks the form of every id in it.
func toolName(tool *tree.Node, faults *diag.List) (name string, ok bool) {
	for _, key := range []string{"ammo", "damage_type", "hit_status", "id"} {
		text, _ := tool.Get(key).Text()
		if name, ok = model.ContentName(text); !ok && (tool.Get(key) != nil || key == "id") {
			*faults = append(*faults, tool.Nearest(key).Diagnose(tree.Path{key}, "%s", model.ContentIDAdvice))
		}
	}
	return name, ok
}
