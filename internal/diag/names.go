package diag

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Names is a list of candidates for many unknown words. It is sorted once, at the first
// question, and each answer then takes about the same time however long the list is.
// It is safe for concurrent use.
type Names struct {
	orders func() [2][]entry // by the start of each name, and by its end
}

type entry struct{ key, name string }

// reach is how many names on each side of a word are compared with it, in each order.
// A slip leaves the start or the end of a name intact, so it sorts near in one of the two.
const reach = 32

// NewNames returns the names in a list, which must not change afterwards.
func NewNames(list []string) *Names { return NamesFrom(func() []string { return list }) }

// NamesFrom returns the names that list gives, and calls it only if they are needed.
func NamesFrom(list func() []string) *Names {
	return &Names{sync.OnceValue(func() (orders [2][]entry) {
		for _, name := range list() {
			for i, key := range keysOf(name) {
				orders[i] = append(orders[i], entry{key, name})
			}
		}
		for i, order := range orders {
			slices.SortFunc(order, func(a, b entry) int { return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(a.name, b.name)) })
			orders[i] = slices.Compact(order)
		}
		return orders
	})}
}

func keysOf(name string) [2]string {
	name = strings.ToLower(name)
	backwards := []rune(name)
	slices.Reverse(backwards)
	return [2]string{name, string(backwards)}
}

// Near returns all the names if they are few, and otherwise those that sort close to word.
func (n *Names) Near(word string) (names []string) {
	for i, key := range keysOf(word) {
		order := n.orders()[i]
		few := len(order) <= 4*reach
		if !few {
			at, _ := slices.BinarySearchFunc(order, key, func(e entry, key string) int { return strings.Compare(e.key, key) })
			order = order[max(at-reach, 0):min(at+reach, len(order))]
		}
		for _, e := range order {
			names = append(names, e.name)
		}
		if few {
			break
		}
	}
	return names
}

// Suggest is [Suggest] among the names.
func (n *Names) Suggest(word string) string { return Suggest(word, n.Near(word)) }

// Hint is [Hint] among the names.
func (n *Names) Hint(word string) string { return Hint(word, n.Near(word)) }

// Unknown is [Unknown] among the names.
func (n *Names) Unknown(noun, word string) string { return Unknown(noun, word, n.Near(word)) }
