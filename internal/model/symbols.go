package model

import (
	"maps"
	"slices"
)

// Physical is the damage kind of whatever names none. It needs no table.
const Physical = "physical"

// Symbols holds the ids that a ruleset declares, by the noun that messages and
// ref tags use: "attribute", "action", "damage kind"...
type Symbols struct {
	lists map[string][]string
	sets  map[symbol]bool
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
func (s *Symbols) Has(noun, id string) bool { return s.sets[symbol{noun, id}] }

// All returns the ids of a noun, sorted and distinct.
func (s *Symbols) All(noun string) []string {
	return slices.Compact(slices.Sorted(slices.Values(s.lists[noun])))
}

// Are reports whether s was made from equal lists.
func (s *Symbols) Are(lists map[string][]string) bool {
	return maps.EqualFunc(s.lists, lists, slices.Equal)
}
