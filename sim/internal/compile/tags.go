package compile

import (
	"slices"

	"github.com/balancelab/balancelab/sim/internal/expr"
)

// A TagSet is the tags of something that happens.
type TagSet struct {
	ID    int32 // sets that no trigger can tell apart have the same, and those like none 0
	names []string
}

// tags lets triggers read the tags of an event, all from one register.
type tags struct {
	sets  []*TagSet
	names []string     // those that a trigger reads
	reads []*expr.Expr // of each
}

// TagSet returns a set that is complete once the plan is.
func (c *Compiler) TagSet(names ...[]string) *TagSet {
	set := &TagSet{names: slices.Concat(names...)}
	c.tags.sets = append(c.tags.sets, set)
	return set
}

// Allows reports whether guards may hold for an event with these tags.
func (s *TagSet) Allows(guards []Part) bool {
	return !slices.ContainsFunc(guards, func(g Part) bool { return !g.Value.NeedsOnly(s.names) })
}

// read returns what is 1 where the event has a tag.
func (t *tags) read(name string) *expr.Expr {
	i := slices.Index(t.names, name)
	if i < 0 {
		i, t.names, t.reads = len(t.names), append(t.names, name), append(t.reads, expr.Member(name, expr.Whole(expr.Global, Tags, localSpan)))
	}
	return t.reads[i]
}

// number gives each set its ID.
func (t *tags) number() {
	has := make([]byte, len(t.names))
	ids := map[string]int32{string(has): 0}
	for _, set := range t.sets {
		for i, name := range t.names {
			if has[i] = 0; slices.Contains(set.names, name) {
				has[i] = 1
			}
		}
		id, known := ids[string(has)]
		if !known {
			id = int32(len(ids))
			ids[string(has)] = id
			for i, read := range t.reads {
				read.Extend(has[i] == 1)
			}
		}
		set.ID = id
	}
}
