package rules

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
)

func TestBundledRulesetsAreSound(t *testing.T) {
	for _, name := range BundledNames() {
		r, err := Load(name, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := r.CheckLayers(); err != nil || len(r.Warnings()) > 0 {
			t.Errorf("%s: %v %v", name, err, r.Warnings())
		}
	}
}

// everything returns a ruleset that uses each section of the format.
func everything(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/everything.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEverySectionLoads(t *testing.T) {
	r := parseRules(t, everything(t))
	m := inside.Of(r).Model()
	invoked, _ := m.Invoked("ka  ru")
	_, group := m.Item("pike")
	got := fmt.Sprintln(m.AttackAction, invoked, group, m.Sets["guard"].Needs, m.Tools["sling"].HitStatus, m.Houses["Hill"].Clans["Fox"].Perks["pet"].Companions,
		m.Classes["Squire"].AllowedArmor == nil, m.Classes["Squire"].AllowedWeapons == nil, m.Actions["swing"].WithWeapon, m.Actions["swing"].Range, r.CheckLayers())
	if want := "swing ward weapons 2 dazed [fox] false true true {true 1500} <nil>\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestHashIgnoresHowRulesAreKept(t *testing.T) {
	head, tail, _ := strings.Cut(small, "[d20]")
	inFolder(t, map[string]string{
		"one.toml":           small,
		"saved.toml":         "\ufeff# A comment.\r\n" + strings.ReplaceAll("[d20]"+tail+head, "\n", "\r\n"),
		"split/z.toml":       head,
		"split/a.TOML":       "[d20]" + tail,
		"split/locales.toml": "[en]\nhello = 'Hello'",
		"split/notes.txt":    "not rules",
	})
	for _, source := range []string{"one.toml", "saved.toml", "split"} {
		if r, err := Load(source, Options{}); err != nil || r.Hash() != parseRules(t, small).Hash() {
			t.Errorf("%s has another hash; error %v", source, err)
		}
	}
}

func manifest(id, extends string) string {
	return fmt.Sprintf("[ruleset]\nschema_version = '2'\nid = %q\nextends = %q\n", id, extends)
}

func TestExtends(t *testing.T) {
	inFolder(t, map[string]string{
		"checkout/rulesets/eldiron/v1/r.toml": small,
		"other.toml":                          "ruleset.id = 'other'",
		"middle.toml":                         manifest("middle", "test.small@1.2") + "[actions.bolt]\ncooldown = 3\nd20.cast_dc = 9",
		"top.toml":                            manifest("top", "middle") + "remove = ['actions.j*', 'actions.bolt.cost']\n[modules]\nclasses = false",
	})
	r, err := Load("top.toml", Options{Bases: []string{"other.toml", "checkout", "middle.toml"}})
	if err != nil {
		t.Fatal(err)
	}
	m := inside.Of(r).Model()
	bolt := m.Actions["bolt"]
	got := fmt.Sprintln(r.ID(), r.Version() == "", len(m.Actions), len(m.Classes), bolt.Cost, bolt.Cooldown.Fixed, bolt.D20.CastDC.Place, bolt.Result.Damage.Text)
	if want := "top true 1 0 map[] 3000 middle.toml:7: actions.bolt.d20.cast_dc 2d6+WITS\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	if files := r.Files(); len(files) != 3 || slices.Contains(files, "other.toml") {
		t.Errorf("read from %v", files)
	}
}

func TestLoadFaults(t *testing.T) {
	inFolder(t, map[string]string{
		"small.toml":    small,
		"a.toml":        manifest("a", "b"),
		"b.toml":        manifest("b", "a"),
		"newer.toml":    manifest("n", "test.small@1.20"),
		"slip.toml":     manifest("s", "test.smal@1"),
		"official.toml": manifest("o", "eldiron.official@1.0.0"),
		"twice/a.toml":  small,
		"twice/b.toml":  "\nactions.bolt.cost.MP = 3",
		"broken/a.toml": "x = ",
		"broken/b.toml": "\n[",
		"empty/a.txt":   "",
	})
	for source, want := range map[string]string{
		"a.toml":        "b.toml:4: ruleset.extends: a ruleset cannot build on itself: a -> b -> a",
		"newer.toml":    "newer.toml:4: ruleset.extends: needs version 1.20 of test.small, but found 1.2.0 at small.toml",
		"slip.toml":     `slip.toml:4: ruleset.extends: no ruleset "test.smal" to build on; give its file or folder with --base; did you mean "test.small"?`,
		"official.toml": `official.toml:4: ruleset.extends: no ruleset "eldiron.official" to build on; it is part of Eldiron: clone https://github.com/markusmoenig/Eldiron`,
		"twice":         "twice/b.toml:2: actions.bolt.cost.MP: is also given at twice/a.toml:15",
		"broken":        "broken/a.toml:1: \nbroken/b.toml:2: ",
		"empty":         "empty: the folder holds no .toml files",
		"nowhere":       "nowhere: no such file, folder or bundled ruleset",
	} {
		_, err := Load(source, Options{Bases: []string{"small.toml", "b.toml"}})
		wantFaults(t, err, want)
	}
}

func TestToolFiles(t *testing.T) {
	const axe = `"action": "melee", "reach_mm": 900, "windup_ticks": 2, "recover_ticks": 3`
	listing := func(files string) string { return strings.Replace(small, "\n", "\ntool_files = ["+files+"]\n", 1) }
	inFolder(t, map[string]string{
		"good/rules.toml": listing("'axe.json', 'pick.toml'"),
		"good/axe.json":   "\ufeff" + `[{"id": "core:axe", "damage_type": "core:fire", "ammo": null, "combo": [{"damage": 7}], ` + axe + `}]`,
		"good/pick.toml":  "id = 'core:pick'\naction = 'work'\nreach_mm = 1\nwindup_ticks = 1\nrecover_ticks = 1",
		"ids.toml":        listing("'ids.json', 'cut.json'"),
		"ids.json":        "{\n" + `"id": "axe",` + "\n" + `"hit_status": "burn", ` + axe + "}",
		"cut.json":        "{\n\"id\": ",
		"range.toml":      listing("'range.json'"),
		"range.json":      `{"id": "core:axe",` + "\n" + `"stamina": 0, ` + axe + "}",
	})
	r, err := Load("good", Options{})
	if err != nil {
		t.Fatal(err)
	}
	tools := inside.Of(r).Model().Tools
	if got := fmt.Sprintln(tools["axe"].DamageType, tools["axe"].Combo[0].PowerPermille, tools["pick"].Action); got != "fire 1000 work\n" {
		t.Errorf("got %s", got)
	}
	_, err = Load("ids.toml", Options{})
	wantFaults(t, err, "cut.json:2: unexpected end\nids.json:2: id: must be package:name\nids.json:3: hit_status: must be package:name")
	_, err = Load("range.toml", Options{})
	wantFaults(t, err, "range.json:2: tools.axe.stamina: must be at least 1")
}

func TestCheckPath(t *testing.T) {
	r := parseRules(t, small)
	for path, want := range map[string]string{
		"actions.jab.d20.on_resist": "<nil>",
		"actions.new":               "<nil>",
		"actions.bolt.result.apply_condition.recipient": "<nil>",
		"classes.Mage.unlocks.level_5.spells":           "<nil>",
		"ui.anything.at.all":                            "<nil>",
		"actions.blot.cooldown":                         `no id "blot"; did you mean "bolt"?`,
		"actions.jab.d20.castdc":                        `no key "castdc"; did you mean "cast_dc"?`,
		"actions.jab.cost.MQ":                           `no attribute "MQ"; did you mean "MP"?`,
		"attributes.primary.2":                          `no item "2" in a list of 2; items are numbered from 0`,
		"actions.jab.cooldown.x":                        `no key "x", as what comes before it is one value and not a table`,
	} {
		if got := fmt.Sprint(inside.Of(r).CheckPath(strings.Split(path, "."))); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestDiffTurnsOneIntoTheOther(t *testing.T) {
	a, b := parseRules(t, small), parseRules(t, everything(t))
	for _, pair := range [][2]*Ruleset{{a, b}, {b, a}} {
		changed, err := inside.Of(pair[0]).Override(parseTree(t, Diff(pair[0], pair[1])))
		if err != nil {
			t.Fatal(err)
		}
		if rest := Diff(changed, pair[1]); rest != "" {
			t.Errorf("still differs by:\n%s", rest)
		}
	}
}
