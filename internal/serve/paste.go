package serve

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/bestiary"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// fifthEdition is the ruleset for which stat blocks are imported.
const fifthEdition = "srd5"

// takesStatBlocks knows fifth edition by its checks, as a game may extend it or be a copy under any name.
func takesStatBlocks(r *rules.Ruleset) bool {
	checks := inside.Of(r).Model().Checks
	return checks["attack"] != nil && checks["save"] != nil && checks["death_save"] != nil
}

// A cast is a game's ruleset with the stat blocks that were pasted into a fight.
type cast struct {
	*rules.Ruleset            // without them
	pasted         *tree.Node // what they add to it; nil for none
	notes          []string   // on what they do not play
	roster         roster
}

type castKey struct{ ruleset, blocks string }

func (s stock) cast(g game, st state) (*cast, error) {
	r, err := s.ruleset(g)
	if err != nil {
		return nil, err
	}
	var blocks []string
	for _, m := range slices.Concat(st.Sides[:]...) {
		if m.Block != "" && !slices.Contains(blocks, m.Block) {
			blocks = append(blocks, m.Block)
		}
	}
	return load(s, castKey{g.Ruleset, strings.Join(blocks, "\x00")}, func() (*cast, error) {
		if blocks == nil {
			return &cast{Ruleset: r, roster: rosterOf(r)}, nil
		}
		imported, err := importBlocks(blocks...)
		if err != nil {
			return nil, err
		}
		doc, err := tree.Parse(pastedName, []byte(imported.TOML))
		if err != nil {
			return nil, err
		}
		c := &cast{Ruleset: r, pasted: doc.Delete("ruleset")}
		if replaced := doc.Get("ruleset", "remove"); replaced != nil {
			c.pasted = tree.Merge(tree.Nest(tree.Path{"ruleset", "remove"}, replaced), c.pasted)
		}
		for _, note := range imported.Notes {
			c.notes = append(c.notes, strings.TrimPrefix(note.Path+": "+note.Message, ": "))
		}
		whole, err := inside.Of(r).Override(c.pasted)
		if err != nil {
			return nil, err
		}
		c.roster = rosterOf(whole)
		return c, nil
	})
}

// pastedName stands for a stat block's file in messages.
const pastedName = "the stat block"

func importBlocks(blocks ...string) (*bestiary.Result, error) {
	sources := make([]bestiary.Source, len(blocks))
	for i, text := range blocks {
		sources[i] = bestiary.Source{Name: pastedName, Text: text}
	}
	return bestiary.Import(sources...)
}

// paste adds the creatures of a stat block to a side. One that is in the fight already takes the new block.
func (v *visit) paste(side int, text string) error {
	if v.cast == nil || !takesStatBlocks(v.cast.Ruleset) {
		return errors.New("stat blocks are for games that build on " + fifthEdition)
	}
	imported, err := importBlocks(text)
	if err != nil || len(imported.Creatures) == 0 {
		return cmp.Or(err, errors.New("paste a whole stat block, from its name to its last action"))
	}
	for _, c := range imported.Creatures {
		fresh := member{ID: c.ID, Kind: "creature", Count: 1, Block: text}
		if !slices.ContainsFunc(v.Sides[side], fresh.is) {
			v.Sides[side] = append(v.Sides[side], fresh)
		}
		for _, members := range v.Sides {
			for i, m := range members {
				if m.is(fresh) {
					members[i].Block = text
				}
			}
		}
	}
	return nil
}
