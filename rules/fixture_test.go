package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
)

// small is the ruleset that tests add to.
const small = `[ruleset]
id = "test.small"
version = "1.2.0"
schema_version = "2"
[attributes]
primary = ["STR", "WITS"]
resources = ["HP", "MP"]
[combat]
clock = "rounds"
kinds.fire = {}
[d20]
saves = { reflex = "WITS" }
[actions.bolt]
requires = { spell = "bolt" }
cost = { MP = 2 }
d20 = { cast_dc = 12 }
result = { damage = "2d6+WITS", apply_condition = "burn" }
[actions.jab]
result = { damage = 1 }
[conditions.burn]
duration = 2
[classes.Mage]
unlocks.level_1.spells = ["bolt"]
`

func parseTree(t testing.TB, text string) *tree.Node {
	t.Helper()
	n, err := tree.Parse("x.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func parseRules(t testing.TB, text string) *Ruleset {
	t.Helper()
	r, err := Parse("small.toml", []byte(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// smallWith returns small under an override.
func smallWith(t testing.TB, override string) *Ruleset {
	t.Helper()
	r, err := inside.Of(parseRules(t, small)).Override(parseTree(t, override))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// inFolder makes the current folder a new one that holds the given files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// wantFaults checks that err is as many faults as want has lines, each starting as its line does.
func wantFaults(t *testing.T, err error, want string) {
	t.Helper()
	got, lines := Diagnostics(err), strings.Split(want, "\n")
	ok := len(got) == len(lines)
	for i := 0; ok && i < len(got); i++ {
		ok = strings.HasPrefix(filepath.ToSlash(got[i].Error()), lines[i])
	}
	if !ok {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}
