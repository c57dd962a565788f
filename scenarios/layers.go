package scenarios

import (
	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/layers"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// layered returns the variant of r under the layers that a scenario's key chooses.
func layered(r *rules.Ruleset, key *tree.Node) (*variant, error) {
	var chosen layerChoice
	var d decode.Decoder
	if d.Decode(&chosen, tree.NewTable(key.Origin(), tree.Entry{Key: "layers", Value: key})); d.Err() != nil || len(chosen.Layers) == 0 {
		return newVariant(r), d.Err()
	}
	outcome, err := layers.Apply(asScenario(r), chosen.Layers)
	if err != nil {
		return nil, placed(err, key, tree.Path{"layers"})
	}
	changed, err := override(r, outcome.Override.Get("rules"))
	if err != nil {
		return nil, err
	}
	v := newVariant(changed)
	v.layers, v.unlayered, v.conflicts, v.partial = chosen.Layers, inside.Of(r).Tree(), outcome.Warnings, outcome.Partial
	return v, nil
}

type layerChoice struct {
	Layers []string `toml:"layers,single"`
}

// layOver applies the variant's layers to the rest of a cell.
func (v *variant) layOver(doc *tree.Node) (draft, error) {
	if !v.partial {
		return draft{v, doc, v.conflicts}, nil
	}
	outcome, err := layers.Apply(doc.With("rules", v.unlayered), v.layers)
	if err != nil {
		return draft{}, err
	}
	return draft{v, tree.Merge(doc, outcome.Override.Delete("rules")), outcome.Warnings}, nil
}
