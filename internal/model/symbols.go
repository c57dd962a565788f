package model

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
)

// Physical is the damage kind of whatever names none. It needs no table.
const Physical = "physical"

// Symbols holds the ids that a ruleset declares, by the noun that messages and
// ref tags use: "attribute", "action", "damage kind"...
type Symbols struct {
	lists map[string][]string
	sets  map[symbol]bool
	names sync.Map // a key of Index to its *diag.Names
}

type symbol struct{ noun, id string }

// NewSymbols returns the symbols with the given ids for each noun.
func NewSymbols(lists map[string][]string) *Symbols {
	s := &Symbols{lists: lists, sets: map[symbol]bool{}}
	for noun, ids := range lists {
		for _, id := range ids {
			s.sets[symbol{noun, id}] = true
		}
	}
	return s
}

// Has reports whether an id is declared.
func (s *Symbols) Has(noun, id string) bool {
	return s.sets[symbol{noun, id}] || slices.ContainsFunc(implied[noun], func(from spelling) bool {
		rest, before := strings.CutPrefix(id, from.prefix)
		rest, after := strings.CutSuffix(rest, from.suffix)
		return before && after && s.sets[symbol{from.noun, rest}]
	})
}

// A spelling makes an id of one noun from that of another.
type spelling struct{ prefix, noun, suffix string }

// implied gives the ids that need no declaring: whatever happens has its id as a tag, and the rest are states.
var implied = map[string][]spelling{
	"tag": {{noun: "action"}, {noun: "trigger"}, {noun: "condition"}, {noun: "check"}, {noun: "damage kind"}},
	"state": {
		{"cooldown.", "action", ""}, {"charges.", "owner of charges", ""}, {"budget.", "budget", ""}, {"summons.", "summon", ""},
		{"condition.", "condition", ".remaining"}, {"condition.", "condition", ".mine"}, {"condition.", "condition value", ""},
	},
}

func (s *Symbols) list(noun string) []string {
	ids := slices.Clone(s.lists[noun])
	for _, from := range implied[noun] {
		for _, id := range s.lists[from.noun] {
			ids = append(ids, from.prefix+id+from.suffix)
		}
	}
	return ids
}

// TextOf is the noun for those ids of an attribute's noun that are given text.
func TextOf(noun string) string { return "text " + noun }

// HoldsText reports whether an "attribute" or an "item attribute" is given text.
func (s *Symbols) HoldsText(noun, id string) bool { return s.Has(TextOf(noun), id) }

// TextAdvice is the format of the refusal to read such an attribute as a number.
const TextAdvice = "%s is given text, which would count as 0 here; give it only numbers, without quotes, or write a formula under derived_stats"

// Index returns the names that list gives, kept under a key for every later suggestion.
func (s *Symbols) Index(key string, list func() []string) *diag.Names {
	names, ok := s.names.Load(key)
	if !ok {
		names, _ = s.names.LoadOrStore(key, diag.NamesFrom(list))
	}
	return names.(*diag.Names)
}

// Unknown returns the message for an id that is neither declared nor among some others.
func (s *Symbols) Unknown(noun, id string, others ...string) string {
	near := s.Index(noun, func() []string { return s.list(noun) }).Near(id)
	return diag.Unknown(noun, id, append(near, others...))
}

// Find returns the declared id that a reference means: itself, or else the name
// in a content id such as core:sword.
func (s *Symbols) Find(noun, reference string) (id string, ok bool) {
	if s.Has(noun, reference) {
		return reference, true
	}
	id, ok = ContentName(reference)
	return id, ok && s.Has(noun, id)
}

var contentID = lazy.Regexp(`^[a-z][a-z0-9_]{0,31}:[a-z][a-z0-9_]{0,95}$`)

// ContentIDAdvice describes a sound content id.
const ContentIDAdvice = `must be package:name, as in "core:sword": each a lower-case letter and then lower-case letters, digits or _, at most 32 and 96 long`

// ContentName returns the name in a content id, package:name, if that is well formed.
func ContentName(id string) (name string, ok bool) {
	_, name, _ = strings.Cut(id, ":")
	return name, contentID().MatchString(id)
}

// All returns the ids of a noun, sorted and distinct.
func (s *Symbols) All(noun string) []string {
	return slices.Compact(slices.Sorted(slices.Values(s.list(noun))))
}

// Are reports whether s was made from equal lists.
func (s *Symbols) Are(lists map[string][]string) bool {
	return maps.EqualFunc(s.lists, lists, slices.Equal)
}
