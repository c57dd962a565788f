// Package rules loads rulesets: the attributes, actions, conditions, classes and
// items that fights are played by.
//
// [Load] reads the files, lays them over the ruleset that they extend, applies
// defaults and checks every key, reference and formula. It reports all faults at
// once, each with its file and line. The format is described in docs/reference/rulesets.md.
package rules

import (
	"cmp"
	"slices"
	"sync"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/eldiron"
	"github.com/balancelab/balancelab/rules/internal/resolve"
	"github.com/balancelab/balancelab/rules/internal/tables"
)

// A Diagnostic is an error or a warning: a Message about the dotted Path, which
// was written at File and Line.
type Diagnostic = diag.Diagnostic

// Diagnostics returns the separate faults that an error of this package holds, in order.
func Diagnostics(err error) []Diagnostic { return diag.From(err).Sorted() }

// A Ruleset is a checked set of rules. It never changes, and is safe for concurrent use.
// The methods of one that is nil or was never loaded return an error, or else zero values.
type Ruleset struct {
	door
	written  *tree.Node       // all its parts as one tree, in their own schema
	resolved resolve.Result   // in schema 2
	lowered  *eldiron.Lowered // nil unless written is in schema 1
	project  *eldiron.Project // nil unless it came from one
	// excused holds the places of the doubts that came with a lenient base.
	excused  map[string]bool
	warnings diag.List
	rows     []tables.Row
	store    tree.Store
	files    []string
	// own and inherited split the files that Load read into the ruleset's and its bases'.
	own, inherited []string
	hash           func() string
}

func (r *Ruleset) orZero() *Ruleset { return cmp.Or(r, &Ruleset{}) }

// ID returns the id that the ruleset gives itself, if any.
func (r *Ruleset) ID() string { return manifestText(r.orZero().written, "id") }

// Name returns the ruleset's name for people, if it has one.
func (r *Ruleset) Name() string { return manifestText(r.orZero().written, "name") }

// Version returns the version of the ruleset's content, if it has one.
func (r *Ruleset) Version() string { return manifestText(r.orZero().written, "version") }

func manifestText(doc *tree.Node, key string) string {
	text, _ := doc.Get("ruleset", key).Text()
	return text
}

// Warnings returns what is allowed but probably not meant, in order.
func (r *Ruleset) Warnings() []Diagnostic {
	r = r.orZero()
	return slices.Concat(r.warnings, r.resolved.Warnings).Sorted()
}

// Files returns the files on disk that the ruleset was read from, its bases' included.
// One that came from [Options.FS] has none.
func (r *Ruleset) Files() []string {
	if r == nil || r.store.FS != nil {
		return nil
	}
	return slices.Clone(r.files)
}

// Hash identifies the resolved rules. It does not depend on comments, the order
// of tables, how files are split or encoded, or where they lie.
func (r *Ruleset) Hash() string {
	if misuse.Unmade(r) != nil {
		return ""
	}
	return r.hash()
}

// take makes an assembled tree the written one of a new Ruleset.
func (r *Ruleset) take(whole tables.Merged) {
	r.written = whole.Tree
	r.rows = append(slices.Clip(r.rows), whole.Rows...)
	r.warnings = append(slices.Clip(r.warnings), whole.Warnings...)
}

// resolve brings the rest of a new Ruleset into line with its written tree.
func (r Ruleset) resolve() (*Ruleset, error) {
	r.resolved = resolve.Resolve(r.written, model.Policy{}, r.resolved)
	return r.finish()
}

// finish returns the ruleset, unless something is wrong with its resolved form.
func (r Ruleset) finish() (*Ruleset, error) {
	doubts := slices.DeleteFunc(slices.Clone(r.resolved.Doubts), func(d Diagnostic) bool { return r.excused[d.Place()] })
	if err := slices.Concat(r.resolved.Faults, doubts).Err(); err != nil {
		return nil, err
	}
	r.hash = sync.OnceValue(r.resolved.Tree.Hash)
	r.door = inside.DoorTo(internals{&r})
	return &r, nil
}
