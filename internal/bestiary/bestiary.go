// Package bestiary turns fifth-edition stat blocks into creatures of the bundled srd5 ruleset.
//
// An entry's text is read clause by clause (clauses.go) into a description, which is then written as steps
// (steps.go). Words that no clause accounts for are reported, so nothing is dropped in silence.
package bestiary

import (
	"fmt"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/statblock"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// MaxCreatures is the most that one import takes.
const MaxCreatures = 5000

// A Source is the text of a file of stat blocks.
type Source struct{ Name, Text string }

// A Result is a ruleset that extends srd5.
type Result struct {
	TOML      string
	Creatures []Creature
	Notes     diag.List // what is not played, and figures that disagree
}

// A Creature is one that was imported.
type Creature struct {
	ID, Name    string
	Unplayed    []string // its traits, actions and spells that are not played, or not wholly
	LacksDamage bool     // an attack or an action's damage is among them
}

var srd5 = sync.OnceValues(func() (*tree.Node, error) {
	r, err := rules.Load("bundled:srd5", rules.Options{})
	if err != nil {
		return nil, err
	}
	return inside.Of(r).Tree(), nil
})

// Import reads stat blocks, pasted or as JSON. Its error is a [diag.List].
func Import(sources ...Source) (*Result, error) {
	var result Result
	blocks, err := result.read(sources)
	if err != nil {
		return nil, err
	}
	base, err := srd5()
	if err != nil {
		return nil, err
	}
	doc := newDocument(base)
	for _, b := range blocks {
		c := translate(b, doc)
		result.Creatures = append(result.Creatures, c.Creature)
		for _, note := range c.notes {
			result.Notes = append(result.Notes, b.Diagnose(note))
		}
	}
	result.TOML = doc.String()
	return &result, nil
}

func (r *Result) read(sources []Source) (blocks []*statblock.Block, err error) {
	var faults diag.List
	first := map[string]*statblock.Block{}
	for _, s := range sources {
		found, notes, err := statblock.Read(s.Name, s.Text)
		r.Notes, faults, blocks = append(r.Notes, notes...), append(faults, diag.From(err)...), append(blocks, found...)
		if len(blocks) > MaxCreatures {
			return nil, diag.List{blocks[MaxCreatures].Diagnose(fmt.Sprintf("is past the limit of %d creatures in one import", MaxCreatures))}
		}
	}
	for _, b := range blocks {
		if other := first[b.ID]; other != nil {
			faults = append(faults, b.Diagnose(fmt.Sprintf("has the id %s, as the one at %s:%d has; rename one, or leave it out", b.ID, other.File, other.Line)))
		} else {
			first[b.ID] = b
		}
	}
	return blocks, faults.Err()
}

// Summary says how much is played.
func (r *Result) Summary() string {
	var armed, whole int
	var ids []string
	for _, c := range r.Creatures {
		if ids = append(ids, c.ID); !c.LacksDamage {
			armed++
		}
		if c.Unplayed == nil {
			whole++
		}
	}
	imported := fmt.Sprint(len(ids), " creatures")
	if len(ids) <= 5 {
		imported = strings.Join(ids, ", ")
	}
	return fmt.Sprintf("Imported %s. With all attacks and damage played: %d. With all that matters in a fight: %d.", imported, armed, whole)
}
