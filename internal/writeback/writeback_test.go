package writeback

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
)

type files = map[string]string

const (
	duel = `ruleset = "game.toml"
combatants = { a = { class = "Mage" }, b = { class = "Mage", level = 1 } }
fight = { a = ["a"], b = ["b"] }
`
	game = `# A game
[ruleset]
id = "test.game"
schema_version = "2"

[attributes]
primary = ["WITS"]
resources = ["HP", "MAX_HP", "MP", "MAX_MP"]
roles = { health = "HP", max_health = "MAX_HP", pool = "MP", max_pool = "MAX_MP" }
defaults = { MAX_HP = 30, MAX_MP = 30, WITS = 1 }

[combat]
clock = "rounds"
kinds.fire = {}

[actions.jab]   # the plain blow
d20.cast_dc   = 11 # to hit
result = { damage = '1d8' }

[actions.hex]
d20.cast_dc = "9+WITS"
result = { damage = 1, apply_condition = "slow" }

[conditions.slow]
duration = 2
modifiers = [{ attribute = "WITS", add = -1 }, { attribute = "MAX_MP", add = -1 }]

[classes.Mage]
[classes.Monk]
`
	withTable = game + "[[ability_tables]]\nfile = \"t.csv\"\n"
	table     = "Spells,,,\nname,class,cast dc,damage,cooldown,cost\n" +
		"\"Bolt Lesser\",Mage, DC 12 ,\"2d6 fire\",,3 mana\nRay,Mage,9,d8 + Wits\nRay,Monk,9,d8 + Wits,,\n"
	derived = "[ruleset]\nschema_version = \"2\"\nextends = \"test.game\"\n"
)

// load writes files to a new current folder, and loads duel.toml there.
func load(t *testing.T, given files, options scenarios.Options) (*Sources, files) {
	t.Helper()
	t.Chdir(t.TempDir())
	all := files{"duel.toml": duel, "game.toml": game}
	maps.Copy(all, given)
	for name, text := range all {
		must(t, os.WriteFile(name, []byte(text), 0o666))
	}
	s, err := scenarios.Load("duel.toml", options)
	must(t, err)
	src, err := Remember(s, "duel.toml")
	must(t, err)
	return src, all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func onDisk(t *testing.T) files {
	t.Helper()
	names, err := filepath.Glob("*")
	must(t, err)
	all := files{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		must(t, err)
		all[name] = string(data)
	}
	return all
}

func TestAValueIsWrittenWhereItCameFromAndNothingElseChanges(t *testing.T) {
	utf16 := func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
		return text
	}
	tabled := func(table string) files { return files{"game.toml": withTable, "t.csv": table} }
	project := files{
		"duel.toml": "ruleset = \"p.eldiron\"\ncombatants = { a = {}, b = {} }\nfight = { a = [\"a\"], b = [\"b\"] }\n",
		"p.eldiron": `{"config": "[ruleset]\nsource = \"project\"", "rules": "# \u00e9 \ud83d\ude00 é\n[attributes]\nresources = [\"HP\"]\n` +
			`roles.health = \"HP\"\n[attributes.defaults]\nHP = 10\n", "maps": [1.0]}`,
	}
	armed := files{
		"game.toml": strings.NewReplacer(`"rounds"`, `"realtime"`, "[ruleset]\n", "[ruleset]\ntool_files = [\"tools.json\"]\n").Replace(game),
		"tools.json": "[\n  {\"id\": \"core:pick\", \"action\": \"work\", \"reach_mm\": 900, \"windup_ticks\": 2, \"recover_ticks\": 3},\n" +
			"  {\"id\": \"core:axe\", \"action\": \"melee\", \"reach_mm\": 900,\n   \"windup_ticks\" :  2, \"recover_ticks\": 3, \"combo\": [{\"damage\": 7}]}\n]\n",
	}
	for name, c := range map[string]struct {
		files    files
		options  scenarios.Options
		path     string
		value    any
		place    string
		old, new string // in the file of the place
	}{
		"a dotted key":     {nil, scenarios.Options{}, "rules.actions.jab.d20.cast_dc", 9, "game.toml:17", "= 11 #", "= 9 #"},
		"literal quotes":   {nil, scenarios.Options{}, "rules.actions.jab.result.damage", "1d8+1", "game.toml:18", "'1d8'", "'1d8+1'"},
		"a twin on a line": {nil, scenarios.Options{}, "rules.attributes.defaults.MAX_MP", 5, "game.toml:10", "MAX_MP = 30", "MAX_MP = 5"},
		"in a list":        {nil, scenarios.Options{}, "rules.conditions.slow.modifiers.1.add", -2, "game.toml:26", "-1 }]", "-2 }]"},
		"a new key":        {nil, scenarios.Options{}, "rules.actions.hex.cooldown", 2, "game.toml:23", "\"slow\" }\n", "\"slow\" }\ncooldown = 2\n"},
		"an empty table":   {nil, scenarios.Options{}, "rules.classes.Mage.attributes.MAX_HP", 25, "game.toml:29", "Mage]\n", "Mage]\nattributes.MAX_HP = 25\n"},
		"in a scenario":    {nil, scenarios.Options{}, "combatants.b.attributes.MAX_HP", 7, "duel.toml:2", "level = 1", "level = 1, attributes.MAX_HP = 7"},
		"in an override": {files{"o.toml": "actions.jab.cooldown = 1\n"}, scenarios.Options{Overrides: []string{"o.toml"}},
			"rules.actions.jab.cooldown", 3, "o.toml:1", "1", "3"},
		"saved by Windows": {files{"game.toml": "\ufeff" + strings.ReplaceAll(game, "\n", "\r\n")}, scenarios.Options{},
			"rules.conditions.slow.max_stacks", 1, "game.toml:27", "}]\r\n", "}]\r\nmax_stacks = 1\r\n"},
		"an inherited list": {files{"game.toml": derived, "base.toml": game}, scenarios.Options{Bases: []string{"base.toml"}},
			"rules.conditions.slow.modifiers.0.add", -3, "game.toml:6", "game\"\n",
			"game\"\n\n[conditions.slow]\nmodifiers = [{ attribute = \"WITS\", add = -3 }, { attribute = \"MAX_MP\", add = -1 }]\n"},
		"a bundled rule": {files{"duel.toml": "ruleset = \"rookery\"\ncombatants.a.class = \"Wizard\"\nfight = { a = [\"a\"], b = [\"a\"] }"}, scenarios.Options{},
			"rules.actions.firebolt.d20.cast_dc", 3, "duel.toml:6", "] }", "] }\n\n[rules.actions.firebolt.d20]\ncast_dc = 3\n"},
		"a DC as typed":  {tabled(table), scenarios.Options{}, `rules.actions.bolt_lesser.d20.cast_dc`, 8, "t.csv, cell C3", " DC 12 ", " DC 8 "},
		"a damage kind":  {tabled(table), scenarios.Options{}, `rules.actions.bolt_lesser.result.damage`, "2d4", "t.csv, cell D3", "2d6 fire", "2d4 fire"},
		"an empty cell":  {tabled(table), scenarios.Options{}, `rules.actions.bolt_lesser.cooldown`, 2, "t.csv, cell E3", ",,3 mana", ",2,3 mana"},
		"a shared row":   {tabled(table), scenarios.Options{}, `rules.actions.ray.cost.MP`, 4, "t.csv, cell F4", "Wits\nRay,Monk,9,d8 + Wits,,", "Wits,,4\nRay,Monk,9,d8 + Wits,,4"},
		"no such column": {tabled(table), scenarios.Options{}, `rules.actions.ray.targets`, 2, "game.toml:34", "csv\"\n", "csv\"\n\n[actions.ray]\ntargets = 2\n"},
		"UTF-16":         {tabled(utf16("\ufeff" + table)), scenarios.Options{}, `rules.actions.bolt_lesser.cost.MP`, 10, "t.csv, cell F3", utf16("3 mana"), utf16("10 mana")},
		"semicolons": {tabled("sep=;\rname;class;damage;cost\rRay;Mage;1d6;1,5\r"), scenarios.Options{},
			`rules.actions.ray.cost.MP`, 2.5, "t.csv, cell D2", "1,5", "2,5"},
		"a tool's JSON":    {armed, scenarios.Options{}, "rules.tools.axe.windup_ticks", 12, "tools.json:4", ":  2,", ":  12,"},
		"a blow of a tool": {armed, scenarios.Options{}, "rules.tools.axe.combo.0.damage", 9, "tools.json:4", ": 7}", ": 9}"},
		"a project":        {project, scenarios.Options{}, "rules.attributes.defaults.HP", 125, "p.eldiron#rules:6", "HP = 10", "HP = 125"},
		"new in a project": {project, scenarios.Options{}, "rules.attributes.defaults.NOTE", "x", "p.eldiron#rules:7", "HP = 10", `HP = 10\nNOTE = \"x\"`},
	} {
		t.Run(name, func(t *testing.T) {
			src, want := load(t, c.files, c.options)
			setting := scenarios.Setting{Path: c.path, Value: c.value}
			planned, err := src.Plan(setting)
			must(t, err)
			if diff := cmp.Diff(want, onDisk(t)); diff != "" {
				t.Fatalf("planning changed files:\n%s", diff)
			}
			edits, err := src.Apply(setting)
			must(t, err)
			if !cmp.Equal(planned, edits) || edits[0].Place() != c.place {
				t.Errorf("planned %+v and wrote %+v, want %s", planned, edits, c.place)
			}
			file := strings.TrimSuffix(edits[0].File, "#rules")
			want[file] = strings.Replace(want[file], c.old, c.new, 1)
			if diff := cmp.Diff(want, onDisk(t)); diff != "" {
				t.Errorf("files (-want +got):\n%s", diff)
			}
			checkPlaysAs(t, src, c.options, setting)
		})
	}
}

// checkPlaysAs loads the scenario again, and compares it with the one that was meant.
func checkPlaysAs(t *testing.T, src *Sources, options scenarios.Options, settings ...scenarios.Setting) {
	t.Helper()
	want, err := src.scenario.With(settings...)
	must(t, err)
	got, err := scenarios.Load("duel.toml", options)
	must(t, err)
	if got.Hash() != want.Hash() {
		t.Errorf("the files differ from what was meant: %q", got.ChangesFrom(want))
	}
}

func TestWhatMayNotBeOverwrittenGoesToANewOverride(t *testing.T) {
	for why, c := range map[string]struct {
		options   scenarios.Options
		meanwhile files
		path      string
	}{
		`game.toml:21 holds the formula "9+WITS"`: {path: "rules.actions.hex.d20.cast_dc"},
		"game.toml has changed since it was read": {meanwhile: files{"game.toml": game + "# saved again\n"}, path: "rules.actions.jab.d20.cast_dc"},
		"--set": {options: scenarios.Options{Set: []string{"rules.actions.jab.cooldown=1"}}, path: "rules.actions.jab.cooldown"},
	} {
		t.Run(why, func(t *testing.T) {
			src, want := load(t, files{"duel.override.toml": "# somebody's\n"}, c.options)
			for name, text := range c.meanwhile {
				must(t, os.WriteFile(name, []byte(text), 0o666))
				want[name] = text
			}
			settings := []scenarios.Setting{{Path: c.path, Value: 5}, {Path: "combatants.b.level", Value: 2}}
			edits, err := src.Apply(settings...)
			must(t, err)
			const override = "duel.override-2.toml"
			if e := edits[0]; !e.Override || e.File != override || !strings.Contains(e.Why, why) {
				t.Errorf("wrote %+v", e)
			}
			got := onDisk(t)
			want["duel.toml"], want[override] = strings.Replace(duel, "level = 1", "level = 2", 1), got[override]
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("files (-want +got):\n%s", diff)
			}
			checkPlaysAs(t, src, scenarios.Options{Overrides: []string{override}}, settings...)
		})
	}
}

func TestManyChangesToACopyOfABundledRulesetReadBack(t *testing.T) {
	for _, example := range []string{"rookery-duel", "driftwood-brawl", "emberfall-skirmish"} {
		name, _, _ := strings.Cut(example, "-")
		copied := filepath.Join(t.TempDir(), name)
		must(t, os.CopyFS(copied, os.DirFS("../../rules/bundled/"+name)))
		options := scenarios.Options{Ruleset: copied}
		s, err := scenarios.Load(example, options)
		must(t, err)
		src, err := Remember(s, copied)
		must(t, err)
		paths, err := s.Match("rules.actions.**", "rules.conditions.**")
		must(t, err)
		var settings []scenarios.Setting
		for i, path := range paths {
			steps, _ := tree.ParsePath(path)
			if n, ok := src.written.Get(steps...).Int(); ok && i%3 == 0 {
				if changed, err := s.With(scenarios.Setting{Path: path, Value: n + 1}); err == nil {
					s, settings = changed, append(settings, scenarios.Setting{Path: path, Value: n + 1})
				}
			}
		}
		edits, err := src.Apply(settings...)
		must(t, err)
		got, err := scenarios.Load(example, options)
		must(t, err)
		if len(settings) == 0 || got.RulesHash() != s.RulesHash() {
			t.Errorf("%s: after %d edits, the files differ from what was meant: %q", name, len(edits), got.ChangesFrom(s))
		}
	}
}
