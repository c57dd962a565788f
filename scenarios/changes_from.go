package scenarios

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/balancelab/balancelab/internal/misuse"
	"github.com/balancelab/balancelab/internal/tree"
)

// ChangesFrom lists the written values of rules, combatants and fights that differ from
// those of another scenario, each as "PATH: OLD → NEW", and who is played by another strategy.
func (s *Scenario) ChangesFrom(base *Scenario) []string {
	if misuse.Unmade(s, base) != nil {
		return nil
	}
	played := func(s *Scenario) *tree.Node {
		all := asScenario(s.base)
		for _, key := range cellKeys {
			if key != "rules" && key != "ruleset" {
				all = all.With(key, s.doc.Get(key))
			}
		}
		return all
	}
	was := played(base)
	removed, edit := tree.Diff(was, played(s))
	var changes []string
	for path, value := range edit.Leaves() {
		changes = append(changes, fmt.Sprintf("%s: %s → %s", path, cmp.Or(was.Get(path...).String(), "unset"), value))
	}
	for _, path := range removed {
		changes = append(changes, path.String()+": removed")
	}
	for _, name := range sortedKeys(s.strategies) {
		if !reflect.DeepEqual(s.strategies[name], base.strategies[name]) {
			changes = append(changes, tree.Path{"combatants", name}.String()+": played by a strategy")
		}
	}
	for _, name := range sortedKeys(base.strategies) {
		if s.strategies[name] == nil {
			changes = append(changes, tree.Path{"combatants", name}.String()+": played by no strategy")
		}
	}
	return changes
}
