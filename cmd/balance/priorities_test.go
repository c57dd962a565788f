package main

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/tree"
)

// oddGame names a combatant, its companion, an action, a condition and a trait after ID.
const oddGame = `
ruleset = "rules.toml"
trials = 20
fight = { a = [ID], b = ["y", "z"] }
[combatants]
ID = { class = "Keeper" }
y = { priority = [{ action = "hit", when = true }] }
z = { creature = ID }
[rules]
attributes.defaults.MAX_HP = 60
actions.ID = { target = "hostile_entity", d20.cast_dc = 2, result.apply_condition = [{ id = ID }] }
conditions.ID = { immune_traits = [ID], duration = 4, periodic = { interval = 1, effects = [{ damage = 5 }] } }
creatures.ID = { traits = [ID] }
classes.Keeper = { unlocks.level_1 = { companions = [ID] } }
`

func TestPrioritiesLoadAgainWhateverTheIDs(t *testing.T) {
	for _, id := range []string{"plain", "on fire", "on-fire", "a.b", `say "so"`, "it's", "back`quote`", `slash\`, "star*", "9lives", "火傷 é🔥", "a && b"} {
		game := strings.ReplaceAll(oddGame, "ID", tree.NewString(tree.Origin{}, id).String())
		printed := func(run trialRun) string {
			t.Helper()
			status, stdout, stderr := runInNewFolder(t, run.with("odd.toml", game))
			if status != exitDone {
				t.Fatalf("%s: %v: %s", id, run.args, stderr)
			}
			return stdout
		}
		lists := printed(command("priorities odd.toml"))
		for _, want := range []string{"target.condition.", "target.trait.", "[rules.creatures."} {
			if !strings.Contains(lists, want) {
				t.Errorf("%s: want %s in:\n%s", id, want, lists)
			}
		}
		for _, line := range []string{"priorities odd.toml", "run odd.toml --format csv"} {
			if diff := cmp.Diff(printed(command("%s", line)), printed(command("%s --override lists.toml", line).with("lists.toml", lists))); diff != "" {
				t.Errorf("%s: %s: %s", id, line, diff)
			}
		}
	}
}
