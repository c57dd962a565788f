package encounter

import (
	"fmt"
	"testing"

	"github.com/balancelab/balancelab/internal/model"
)

func TestASideIsReadAsPeopleSayIt(t *testing.T) {
	rules := &model.Rules{Classes: map[string]*model.Class{"Bard": nil}, Creatures: map[string]*model.Creature{}}
	for _, id := range []string{"dire_wolf", "harpy", "rat", "rats", "swarm_of_bats", "will_o_wisp", "hammer_and_anvil", "axeman"} {
		rules.Creatures[id] = nil
	}
	for list, want := range map[string]string{
		"2 bards, bard":                    "[{Bard 3 true}]",
		"Two Dire Wolves and a harpy":      "[{dire_wolf 2 false} {harpy 1 false}]",
		"3x harpies, and 2 swarms of bats": "[{harpy 3 false} {swarm_of_bats 2 false}]",
		"rats, Will-o'-Wisp, 4 axemen":     "[{rats 1 false} {will_o_wisp 1 false} {axeman 4 false}]",
		"hammer and anvil":                 "[{hammer_and_anvil 1 false}]",
	} {
		if side, err := ParseSide(rules, list); err != nil || fmt.Sprint(side) != want {
			t.Errorf("%s: got %v, %v; want %s", list, side, err, want)
		}
	}
}
