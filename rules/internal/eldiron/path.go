package eldiron

import (
	"errors"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// The tables whose keys are ids, and those whose keys are attributes.
var (
	idTables = patterns(`actions conditions classes races abilities spells recipes items items.* derived_stats
		resource_regen invocation_schemes combat.kinds equipment.weapon_categories equipment.armor_categories`)
	attributeTables = patterns("classes.*.attributes races.*.attributes actions.*.cost")
)

func patterns(list string) (paths []tree.Path) {
	for text := range strings.FieldsSeq(list) {
		paths = append(paths, strings.Split(text, "."))
	}
	return paths
}

// CheckPath reports whether a value may be set at a path of the ruleset: whether
// its keys are ones that the format has, and its ids exist. Only the last step
// may be a new id.
func (l *Lowered) CheckPath(path tree.Path) error {
	written := 0
	for written < len(path) && l.source.Get(path[:written+1]...) != nil {
		written++
	}
	if written == len(path) {
		return nil
	}
	fits := func(steps int) func(tree.Path) bool {
		return func(pattern tree.Path) bool { return pattern.Matches(path[:steps]) }
	}
	last := len(path) - 1
	if written < last && slices.ContainsFunc(idTables, fits(written)) {
		return errors.New(diag.Unknown("id", path[written], l.source.Get(path[:written]...).Keys()))
	}
	if slices.ContainsFunc(attributeTables, fits(last)) && !l.holdable(path[last]) {
		return errors.New(l.known.attributes.lacks(path[last]))
	}
	return l.probe(path)
}

// holdable reports whether an attribute means anything to the ruleset.
func (l *Lowered) holdable(name string) bool {
	return l.known.attributes.has[name] || name == "inventory_slots" || strings.HasPrefix(name, "skill_") ||
		len(l.source.Match(tree.Path{"*", "*", "attributes", name})) > 0
}

// probe puts something at a path, and returns what the reader says of a key on the way.
func (l *Lowered) probe(path tree.Path) error {
	here := tree.Origin{File: "probe"}
	rules, err := l.source.Set(path, tree.NewArray(here))
	if err != nil {
		return err
	}
	log := &findings{}
	newReader(&value{Node: rules, log: log}, l).lower()
	for _, d := range log.unknown {
		if at, _ := tree.ParsePath(d.Path); path.HasPrefix(at...) {
			return errors.New(d.Message)
		}
	}
	return nil
}
