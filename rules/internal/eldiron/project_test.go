package eldiron

import (
	"encoding/json"
	"strings"
	"testing"
)

func saved(t *testing.T, project map[string]any) []byte {
	t.Helper()
	data, err := json.Marshal(project)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSelection(t *testing.T) {
	const rules = "[actions.x]"
	for _, c := range []struct {
		config, rules  string
		override, kept bool
		says           string // in the error, or else in a warning
	}{
		{"[ruleset]", rules, true, true, ""},
		{"[ruleset]\nversion = 'v1'", rules, true, true, ""},
		{"[ruleset]\nsource = 'project'\nid = 'mine'\nversion = '7'", rules, false, true, ""},
		{"[ruleset]\nsource = 'Project'", rules, true, true, "g.eldiron#config:2: ruleset.source: Eldiron reads anything but"},
		{"[game.ruleset]\nsource = 'project'", rules, false, true, "move this to [ruleset]"},
		{"[game]", rules, true, false, "discards the rules"},
		{"[game]", "[broken", true, false, "discards the rules"},
		{"[game]", "# nothing", true, false, ""},
		{"[ruleset", "", true, false, "not TOML"},
		{"[ruleset]\nid = 'mine'", rules, true, true, `need source = "project"`},
		{"[ruleset]\nversion = '1.1'", rules, true, true, "only version 1.0.0"},
		{"[ruleset]\nsource = 'project'\nschema_version = '2'", rules, false, true, `only schema "1"`},
		{"[ruleset]", "\n[broken", true, false, "g.eldiron#rules:2"},
	} {
		p, err := ReadProject("g.eldiron", saved(t, map[string]any{"config": c.config, "rules": c.rules}))
		said := p.Warnings.Error()
		if err != nil {
			said = err.Error()
		}
		if p.Override != c.override || (p.Rules.Len() > 0) != c.kept || !strings.Contains(said, c.says) || (said == "") != (c.says == "") {
			t.Errorf("%q with %q: override %v, rules %s, said %q", c.config, c.rules, p.Override, p.Rules, said)
		}
	}
}

func TestNotAProject(t *testing.T) {
	for data, want := range map[string]string{
		"":                    "which is JSON",
		"{\n\n\"rules\"}":     "g.eldiron:3",
		`{"rules": "a`:        "JSON is damaged",
		`{"items": {"1": 4}}`: "g.eldiron:1: items",
		`{"rules": 4}`:        "rules: not an Eldiron project",
		`{"name": "x"}`:       "no config, rules or characters",
	} {
		if _, err := ReadProject("g.eldiron", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", data, err, want)
		}
	}
}

func TestCharacters(t *testing.T) {
	character := func(name, data string) map[string]string { return map[string]string{"name": name, "data": data} }
	data := saved(t, map[string]any{"characters": map[string]any{
		"1": character("Cook", "[attributes]\r\nRANK = 2"), "2": character("Rat", "a = 1"), "3": character("Rat", "a = 2"), "4": character("Gull", "\n="),
	}})
	p, err := ReadProject("g.eldiron", append([]byte("\ufeff"), data...))
	if err != nil {
		t.Fatal(err)
	}
	if cook, err := p.Character("Cook"); err != nil || cook.Get("attributes", "RANK").String() != "2" {
		t.Errorf("got %s, %v", cook, err)
	}
	for name, want := range map[string]string{"cook": `did you mean "Cook"?`, "Rat": "2 characters named", "Gull": "g.eldiron#Gull:2"} {
		if _, err := p.Character(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestSettings(t *testing.T) {
	for config, want := range map[string]string{
		"[viewport]": "",
		"[game]":     `{ simulation_mode = "realtime", collision_mode = "tile" }`,
		"game = { simulation_mode = 'TurnBased', collision_mode = 'Mesh', game_tick_ms = 0, target_fps = 2.5 }": `{ simulation_mode = "turn_based", collision_mode = "mesh", game_tick_ms = 1 }`,
	} {
		p, err := ReadProject("g.eldiron", saved(t, map[string]any{"config": config}))
		if err != nil {
			t.Fatal(err)
		}
		if got := p.game; (got == nil) != (want == "") || got != nil && got.String() != want {
			t.Errorf("%s: got %s, want %s", config, got, want)
		}
	}
}

// BenchmarkArtwork reads a project of 100 MB, whose pixels are arrays of numbers as Eldiron saves them.
func BenchmarkArtwork(b *testing.B) {
	data := []byte(`{"config": "[ruleset]", "tiles": [` + strings.Repeat("255,17,0,", 100_000_000/9) + `0]}`)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := ReadProject("g.eldiron", data); err != nil {
			b.Fatal(err)
		}
	}
}
