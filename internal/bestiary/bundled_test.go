package bestiary_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
)

func text(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTheManualCountsWhatSRD5Plays(t *testing.T) {
	game := inside.Of(load(t, "srd5")).Model()
	var whole, spells int
	for _, c := range game.Creatures {
		if len(c.Unplayed) == 0 {
			whole++
		}
	}
	for id, a := range game.Actions {
		if a.Requires.Spell == id {
			spells++
		}
	}
	for _, claim := range []string{fmt.Sprintf("%d spells and the %d monsters", spells, len(game.Creatures)), fmt.Sprint(whole, " lack nothing")} {
		if !strings.Contains(text(t, "../../docs/srd5.md"), claim) {
			t.Errorf("the manual does not say %q", claim)
		}
	}
}

// The database is not in this repository.
func TestTheBundledMonstersAreWhatImportWrites(t *testing.T) {
	const database = "../../../shared/srd/monsters.json"
	if _, err := os.Stat(database); err != nil {
		t.Skip(err)
	}
	r := imported(t, text(t, database))
	_, written, _ := strings.Cut(r.TOML, "\n\n")
	if _, bundled, _ := strings.Cut(text(t, "../../rules/bundled/srd5/monsters.toml"), "\n\n"); written != bundled {
		t.Error("import writes other monsters than those of monsters.toml; write them again")
	}
	armed := 0
	for _, c := range r.Creatures {
		if !c.LacksDamage {
			armed++
		}
	}
	if claim := fmt.Sprint(armed, " have the damage"); !strings.Contains(text(t, "../../docs/srd5.md"), claim) {
		t.Errorf("the manual does not say %q", claim)
	}
}
