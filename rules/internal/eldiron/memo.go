package eldiron

import (
	"slices"

	"github.com/balancelab/balancelab/internal/tree"
)

// A memo remembers what came of each section and definition, so that lowering an
// edit of a ruleset, as each cell of a matrix is, costs what the edit touches.
// What is untouched also lowers to the same node, which saves the decoder its work.
// A memo holds only while the ruleset's catalogues stay the same.
type memo map[memoKey]outcome

type memoKey struct {
	section string
	source  *tree.Node
	id      string
}

type outcome struct {
	reads   []*tree.Node
	lowered *tree.Node
	log     findings
}

// remember returns lower, with a memory. It must have no effect but on the log,
// and read nothing but its value, the catalogues and the nodes given.
func (r *reader) remember(lower func(*value) *tree.Node, reads ...*tree.Node) func(*value) *tree.Node {
	return func(v *value) *tree.Node {
		key := memoKey{v.parent.key, v.Node, v.key}
		known, ok := r.memo[key]
		if !ok || !slices.Equal(known.reads, reads) {
			known = outcome{reads: reads}
			*v.log, known.log = known.log, *v.log
			known.lowered = lower(v)
			*v.log, known.log = known.log, *v.log
			r.memo[key] = known
		}
		v.log.add(known.log)
		return known.lowered
	}
}

// definitions returns a function that lowers a table of definitions, with a
// memory of the whole and of each.
func (r *reader) definitions(lower func(*value) *tree.Node, reads ...*tree.Node) func(*value) *tree.Node {
	return r.remember(func(v *value) *tree.Node { return v.each(r.remember(lower, reads...)) }, reads...)
}
