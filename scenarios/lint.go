package scenarios

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
)

// lint returns warnings about whatever was written to no effect.
func (l *loader) lint() diag.List {
	return slices.Concat(l.ruleWarnings(), l.overwritten(), l.setByLayers(), l.s.benched(), l.s.sampledAxes(), l.s.unreadLabels(), l.s.misspeltTraits()).Sorted()
}

// ruleWarnings returns those of the rules, but for the many of fields that Eldiron never reads.
func (l *loader) ruleWarnings() diag.List {
	list := diag.List(l.s.base.Warnings())
	for _, index := range l.s.matrix.probes() {
		if d, err := l.s.draft(index); err == nil {
			list = append(list, d.Warnings()...)
		}
	}
	old := map[diag.Diagnostic]bool{}
	for _, d := range l.eldironWarnings {
		old[d] = true
	}
	return append(underRules(slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return old[d] })), l.cautions...)
}

// overwritten finds values of override files that an axis replaces. That is no
// error, as one file may serve many scenarios.
func (l *loader) overwritten() (list diag.List) {
	for _, over := range l.overrides {
		for path, value := range over.Leaves() {
			if a := l.s.matrix.driver(path); a != nil {
				list = append(list, value.Diagnose(path, "%v", drivenBy(a)))
			}
		}
	}
	return list
}

// setByLayers finds settings and axes whose value a chosen layer replaces.
func (l *loader) setByLayers() (list diag.List) {
	changes := slices.Clone(l.settings)
	for _, a := range l.s.matrix.axes {
		changes = append(changes, a.changes()[:len(a.paths)]...)
	}
	chosen := map[string]bool{}
	for _, n := range l.s.written("layers") {
		collectWords(n, chosen)
	}
	for id, layer := range inside.Of(l.s.base).Model().Layers {
		for _, step := range layer.Steps {
			pattern, _ := tree.ParsePath(step.Path) // the rules have checked it
			for _, c := range changes {
				if chosen[id] && step.Set != nil && slices.ContainsFunc(c.leaves(), pattern.Matches) {
					list = append(list, c.value.Diagnose(c.path, "has no effect under the layer %s, which sets it afterwards", id))
				}
			}
		}
	}
	return list
}

// sampledAxes tells of parties that are left out.
func (s *Scenario) sampledAxes() (list diag.List) {
	for i, a := range s.matrix.axes {
		if a.choose != nil && a.choose.sampled() {
			list = append(list, a.table.Get("choose").Diagnose(tree.Path{"matrix"}.Index(i).Child("choose"),
				"plays %d of the %s parties, drawn at random; most = N plays more", a.choose.Most, a.choose.possible()))
		}
	}
	return list
}

// benched finds combatants that are in no fight.
func (s *Scenario) benched() (list diag.List) {
	listed := map[string]bool{}
	for _, n := range slices.Concat(s.written("fight"), s.written("crawl")) {
		collectWords(n, listed)
	}
	for name, n := range s.doc.Get("combatants").Entries() {
		if !listed[name] {
			list = append(list, n.Diagnose(tree.Path{"combatants", name}, "is in no fight, so nothing about it matters"))
		}
	}
	return list
}

// unreadLabels finds scenes and traits, which need no declaring, that nothing reads.
func (s *Scenario) unreadLabels() (list diag.List) {
	read := map[string]bool{}
	for _, doc := range s.documents() {
		collectWords(doc.Get("rules"), read)
		for _, path := range doc.Match(tree.Path{"combatants", "*", "priority"}) {
			collectWords(doc.Get(path...), read)
		}
	}
	for _, r := range s.rulesets {
		collectWords(inside.Of(r).Tree(), read)
	}
	names := diag.NamesFrom(func() []string { return sortedKeys(read) })
	for _, doc := range s.documents() {
		for _, pattern := range []string{"fight.scene", "crawl.rooms.*.scene", "combatants.*.traits"} {
			for _, path := range doc.Match(strings.Split(pattern, ".")) {
				list = append(list, unread(doc.Get(path...), path, read, names)...)
			}
		}
	}
	return list
}

func unread(labels *tree.Node, at tree.Path, read map[string]bool, names *diag.Names) (list diag.List) {
	for _, n := range append(labels.Items(), labels) {
		if label, ok := n.Text(); ok && !read[label] {
			list = append(list, n.Diagnose(at, "nothing in the rules reads %q%s", label, names.Hint(label)))
		}
	}
	return list
}
