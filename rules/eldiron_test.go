package rules_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// ferry stands in for the official ruleset.
const ferry = `
ruleset = { id = "eldiron.official", version = "1.0.0" }
attributes = { defaults = { KEEL = 7, OAR = 2 }, roles.health = "KEEL" }
combat.critical_multiplier = 3
abilities.ram.damage.roll = "1d4"
actions.ram = { kind = "attack", cooldown = 2, cost.OAR = 1, result.damage = "abilities.ram.damage" }
actions.bail = { target = "ground_item", result.take = true }
`

func writeUnder(t testing.TB, dir, name, text string) string {
	t.Helper()
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return name
}

func writeProject(t testing.TB, config, text string) string {
	t.Helper()
	data, err := json.Marshal(map[string]any{"config": config, "rules": text,
		"characters": map[string]any{"1": map[string]string{"name": "Pilot", "data": "attributes.KEEL = 3"}}})
	if err != nil {
		t.Fatal(err)
	}
	return writeUnder(t, t.TempDir(), "game.eldiron", string(data))
}

func ferryCheckout(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	writeUnder(t, dir, "crates/ruleset/rulesets/eldiron/v1/ruleset.toml", ferry)
	writeUnder(t, dir, "crates/ruleset/rulesets/eldiron/v1/locales.toml", "actions.ram = 'Ram!'")
	return dir
}

func TestEveryWayToBuildOnEldiron(t *testing.T) {
	checkout := ferryCheckout(t)
	const change = "abilities.ram.damage.roll = '3d4'\n"
	for source, want := range map[string]string{
		checkout:                             "1d4",
		writeProject(t, "[ruleset]", change): "3d4",
		writeProject(t, "[game]", change):    "1d4",
		writeUnder(t, t.TempDir(), "a.toml", change+"ruleset.source = 'official'"):                                      "3d4",
		writeUnder(t, t.TempDir(), "b.toml", change+"ruleset = { schema_version = '2', extends = 'eldiron.official' }"): "3d4",
	} {
		r, err := rules.Load(source, rules.Options{Bases: []string{checkout}})
		if err != nil {
			t.Fatal(err)
		}
		if ram := inside.Of(r).Model().Actions["ram"]; ram.Result.Damage.Text != want || len(ram.Cost) > 0 || ram.Result.DamageKind != "physical" {
			t.Errorf("%s: got %+v with %+v, want a free %s", source, ram, ram.Result.Damage, want)
		}
	}
}

func TestProject(t *testing.T) {
	name := writeProject(t, "[ruleset]", "")
	if _, err := rules.Load(name, rules.Options{}); err == nil || !strings.Contains(err.Error(), "github.com/markusmoenig/Eldiron") {
		t.Errorf("without a base: got %v", err)
	}
	r, err := rules.Load(name, rules.Options{Bases: []string{ferryCheckout(t)}})
	if err != nil {
		t.Fatal(err)
	}
	if pilot, err := inside.Of(r).Character("Pilot"); err != nil || pilot.Get("attributes", "KEEL").String() != "3" {
		t.Errorf("got %s, %v", pilot, err)
	}
	var inert []string
	for _, d := range r.Inert() {
		inert = append(inert, d.Path)
	}
	if want := []string{"combat.critical_multiplier", "actions.ram.cost"}; !slices.Equal(inert, want) || !slices.Contains(r.Files(), name) {
		t.Errorf("inert %v, want %v; files %v", inert, want, r.Files())
	}
}

func overridden(r *rules.Ruleset, text string) (*rules.Ruleset, error) {
	over, err := tree.Parse("over.toml", []byte(text))
	if err != nil {
		return nil, err
	}
	return inside.Of(r).Override(over)
}

func TestOverridesOfSchema1AreSchema1(t *testing.T) {
	base, err := rules.Parse("ferry.toml", []byte(ferry), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := overridden(base, "combat.tick = 0.1\nactions.ram.kind = 'shove'\nactions.ram.result.script = 'splash'")
	if err != nil {
		t.Fatal(err)
	}
	if m := inside.Of(r).Model(); m.Combat.Tick != 100 || m.Actions["ram"].Result.Damage != nil || !m.Policy.StartAsStored || r.Hash() == base.Hash() {
		t.Errorf("got %+v and %+v", m.Combat, m.Actions["ram"])
	}
	if inside.Of(base).Model().Actions["ram"].Result.Damage == nil {
		t.Error("the override changed its base")
	}
	for _, text := range []string{"abilities.ram.damage.roll = '1d4+1'", "combat.clock = 'round'"} {
		if _, err := overridden(base, text); err == nil || !strings.HasPrefix(err.Error(), "over.toml:1: ") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

// eldironData returns the path of something of Eldiron's, which is not part of this module.
func eldironData(t testing.TB, name string) string {
	t.Helper()
	name = filepath.Join("..", "..", "shared", "eldiron", name)
	if _, err := os.Stat(name); err != nil {
		t.Skip("Eldiron's data is not beside the module")
	}
	return name
}

func TestOfficialRevisions(t *testing.T) {
	for name, loads := range map[string]bool{"official": true, "official-2026-07": true, "official-2026-06": false, "official-2026-05": false} {
		_, err := rules.Load(eldironData(t, name), rules.Options{})
		if (err == nil) != loads {
			t.Errorf("%s: got %v", name, err)
		}
		for _, d := range rules.Diagnostics(err) {
			if filepath.Ext(d.File) != ".toml" || d.Line == 0 {
				t.Errorf("%s: no place in %v", name, d)
			}
		}
	}
}

func TestEldironsVerdicts(t *testing.T) {
	data, err := os.ReadFile(eldironData(t, "vectors/validation.json"))
	if err != nil {
		t.Fatal(err)
	}
	var vectors []struct {
		Name, Mode, Config, TOML, Verdict string
		Lenient                           bool
		WarningPaths                      []string `json:"warning_paths"`
		Merged                            map[string]json.RawMessage
	}
	if err := json.Unmarshal(data, &vectors); err != nil || len(vectors) == 0 {
		t.Fatalf("%d vectors: %v", len(vectors), err)
	}
	for _, v := range vectors {
		if v.Config == "" {
			v.Config = map[string]string{"standalone": "ruleset.source = 'project'", "override": "[ruleset]"}[v.Mode]
		}
		r, err := rules.Load(writeProject(t, v.Config, v.TOML), rules.Options{Bases: []string{eldironData(t, "official")}})
		if (err == nil) != (v.Verdict == "ok") {
			t.Errorf("%s: got %v, want %s", v.Name, err, v.Verdict)
		}
		if err != nil {
			continue
		}
		own := slices.ContainsFunc(r.Warnings(), func(d rules.Diagnostic) bool { return strings.HasSuffix(d.File, "#rules") })
		if v.Lenient && !own {
			t.Errorf("%s: no warning", v.Name)
		}
		for _, path := range v.WarningPaths {
			if !slices.ContainsFunc(r.Warnings(), func(d rules.Diagnostic) bool { return d.Path == path }) {
				t.Errorf("%s: no warning at %s", v.Name, path)
			}
		}
		for path, want := range v.Merged {
			if got := inside.Of(r).Tree().Get(strings.Split(path, ".")...); !sameJSON(got.Value(), want) {
				t.Errorf("%s: %s is %s, want %s", v.Name, path, got, want)
			}
		}
	}
}

func sameJSON(value any, text json.RawMessage) bool {
	var parsed any
	err := json.Unmarshal(text, &parsed)
	a, _ := json.Marshal(value)
	b, _ := json.Marshal(parsed)
	return err == nil && string(a) == string(b)
}

func BenchmarkLoadOfficial(b *testing.B) {
	folder := eldironData(b, "official")
	for b.Loop() {
		if _, err := rules.Load(folder, rules.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkOverrideOfficial(b *testing.B) {
	r, err := rules.Load(eldironData(b, "official"), rules.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for name, text := range map[string]string{"action": "actions.guard.cooldown = 5", "item": "items.weapons.hand_axe.damage.bonus = 2"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := overridden(r, text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAMissingCheckoutSaysWhereToGetIt(t *testing.T) {
	for _, bases := range [][]string{nil, {"no-such-folder"}} {
		_, err := rules.Load(writeProject(t, "[ruleset]", ""), rules.Options{Bases: bases})
		if err == nil || !strings.Contains(err.Error(), "github.com/markusmoenig/Eldiron") || !strings.Contains(err.Error(), strings.Join(bases, "")) {
			t.Errorf("with bases %q: %v", bases, err)
		}
	}
}
