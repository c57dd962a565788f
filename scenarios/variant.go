package scenarios

import (
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// A variant is the rules of the cells that agree on every axis that changes rules.
type variant struct {
	*rules.Ruleset
	words func() map[string]bool

	layers    []string   // the chosen ones, which the Ruleset has been through
	unlayered *tree.Node // the rules before that
	conflicts diag.List  // between their steps on the rules
	partial   bool       // they have steps on more than the rules
}

func newVariant(r *rules.Ruleset) *variant {
	return &variant{Ruleset: r, words: sync.OnceValue(func() map[string]bool {
		words := map[string]bool{}
		collectWords(inside.Of(r).Tree(), words)
		return words
	})}
}

// mentions reports whether a word occurs in any key or text of the rules.
func (v *variant) mentions(word string) bool { return v.words()[word] }

// collectWords notes each key and text below n, and each name within a text.
func collectWords(n *tree.Node, words map[string]bool) {
	if text, ok := n.Text(); ok {
		words[text] = true
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			words[word] = true
		}
	}
	for _, item := range n.Items() {
		collectWords(item, words)
	}
	for key, child := range n.Entries() {
		words[key] = true
		collectWords(child, words)
	}
}

// variants remembers a fixed number of variants, so that memory does not grow with
// the matrix. Their keys count up from 0, so few matrices have two for one slot.
type variants [64]atomic.Pointer[variantSlot]

type variantSlot struct {
	key  int
	load func() (*variant, error)
}

func (vs *variants) get(key int, build func() (*variant, error)) (*variant, error) {
	place := &vs[key%len(vs)]
	slot := place.Load()
	if slot == nil || slot.key != key {
		slot = &variantSlot{key, sync.OnceValues(build)}
		place.Store(slot)
	}
	return slot.load()
}
