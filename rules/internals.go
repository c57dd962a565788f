package rules

import (
	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/source"
)

type door = inside.Door[internals]

// internals is what [inside.Of] returns for a ruleset.
type internals struct{ *Ruleset }

// Model returns what the engine plays.
func (r internals) Model() *model.Rules { return r.resolved.Rules }

// Tree returns the rules as written, with bases and overrides merged: what paths address.
func (r internals) Tree() *tree.Node { return r.written }

// CheckPath reports whether a value may be set at a path: whether its keys are
// ones that the format allows and its ids exist.
func (r internals) CheckPath(path tree.Path) error {
	if r.lowered != nil {
		return r.lowered.CheckPath(path)
	}
	return decode.CheckPath[model.Rules](r.written, path, r.Model().Symbols)
}

// Override returns the ruleset with a table merged onto it: tables merge deeply,
// and other values replace. Its cost follows the size of the change.
func (r internals) Override(over *tree.Node) (*Ruleset, error) {
	if over == nil || over.Kind() == tree.Table && over.Len() == 0 {
		return r.Ruleset, nil
	}
	for _, key := range []string{"extends", "schema_version"} {
		if n := over.Get("ruleset", key); n != nil && !tree.Equal(n, r.written.Get("ruleset", key)) {
			return nil, diag.List{n.Diagnose(tree.Path{"ruleset", key}, "cannot be changed by an override")}
		}
	}
	if r.lowered != nil {
		return r.overrideSchema1(over)
	}
	reader := &source.Reader{Store: r.store, Bundle: Bundled(), Files: r.files}
	whole, err := assemble(r.written, over, reader)
	if err != nil {
		return nil, err
	}
	changed := *r.Ruleset
	changed.take(whole)
	changed.files = reader.Files
	return changed.resolve()
}
