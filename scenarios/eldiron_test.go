package scenarios_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/scenarios"
)

// quay stands in for Eldiron's official ruleset.
const quay = `
ruleset = { id = "eldiron.official", version = "1.0.0" }
attributes = { defaults = { HP = 9, inventory_slots = 5 }, roles.health = "HP" }
equipment = { weapon_slots = ["hand"], armor_slots = ["back"], weapon_categories.pole = {}, armor_categories.cloth = {} }
items.armor.oil_coat = { name = "Oilskin Coat", category = "cloth", slot = "back", attributes.HIDE = 2 }
`

// castOff loads the character Pilot of a project among some files, and returns it with all warnings.
func castOff(t *testing.T, ruleset, character string, files map[string]string) (*model.Combatant, string, error) {
	t.Helper()
	dir := t.TempDir()
	files["quay.toml"] = quay
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text := "bases = ['quay.toml']\nfight = { a = ['x'], b = ['x'] }\nruleset = '" + ruleset + "'\ncombatants.x.character = '" + character + "'"
	s, err := scenarios.Parse(filepath.Join(dir, "fight.toml"), []byte(text), scenarios.Options{})
	if err != nil {
		return nil, "", err
	}
	if again, err := scenarios.Parse("fight.toml", []byte(text), scenarios.Options{FS: os.DirFS(dir)}); err != nil || again.Hash() != s.Hash() {
		t.Errorf("from an FS it is another scenario: %v", err)
	}
	cell, err := s.Cell(0)
	if err != nil {
		return nil, "", err
	}
	return inside.Of(cell).Setup().Fight.Sides[0][0], diag.List(s.Warnings()).Error() + strings.Join(cell.Warnings, "\n"), nil
}

func savedProject(config, rules, pilot string, items map[string]string) map[string]string {
	templates := map[string]any{}
	for name, data := range items {
		templates[name] = map[string]string{"name": name, "data": data}
	}
	data, _ := json.Marshal(map[string]any{"config": config, "rules": rules, "items": templates, // it holds only text
		"characters": map[string]any{"1": map[string]string{"name": "Pilot", "data": "[attributes]\n" + pilot}}})
	return map[string]string{"g.eldiron": string(data)}
}

func worn(c *model.Combatant) (ids []string) {
	for _, gear := range c.Worn {
		ids = append(ids, gear.ID)
	}
	return ids
}

func TestGearGoesByAnyOfItsNames(t *testing.T) {
	items := map[string]string{
		"Boat Hook":    "attributes = { source_id = 'hook', name = 'Old Hook', tiling = [1.0, 2.0], category = 'pole', slot = 'hand' }\ndamage.roll = '3d7'",
		"Charm":        "slot = 'neck'",
		"Oilskin Coat": "attributes = { ruleset_path = 'items.armor.oil_coat', slot = 'hand' }",
	}
	for pilot, want := range map[string][]string{
		"start_equipped_items = ['oil_coat']":                          {"oil_coat"},
		"start_equipped_items = ['Oilskin Coat', 'OIL_COAT']":          {"oil_coat"},
		"startup_equipped_items = 'boat hook, oilskin coat'":           {"hook", "oil_coat"},
		"start_equipped_items = ['HOOK']\nadd_equip_items = ['Charm']": {"Charm", "hook"},
		"add_equip_items = ['old hook']":                               {"hook"},
	} {
		c, warnings, err := castOff(t, "g.eldiron", "Pilot", savedProject("[ruleset]", "", pilot, items))
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(worn(c), want) || warnings != "" || slices.Contains(want, "hook") && c.Weapon.Damage.Text != "3d7" {
			t.Errorf("%s: wears %q and warns %q, want %q", pilot, worn(c), warnings, want)
		}
	}
}

func TestAProjectSaysWhatIsNotPlayed(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"discards the rules":      savedProject("[viewport]", "attributes.defaults.HP = 1", "", nil),
		`reads no key "cooldwon"`: savedProject("[ruleset]", "actions.x.cooldwon = 1", "", nil),
		"one item of a name":      savedProject("[ruleset]", "", "", map[string]string{"Oilskin Coat": ""}),
		"rolls unarmed damage":    savedProject("[ruleset]", "", "", map[string]string{"Oar": "damage.roll = '1d6+1'"}),
		"g.eldiron#Oar:2":         savedProject("[ruleset]", "", "", map[string]string{"Oar": "\n[attributes"}),
	} {
		_, said, err := castOff(t, "g.eldiron", "Pilot", files)
		if err != nil {
			said = err.Error()
		}
		if !strings.Contains(said, want) {
			t.Errorf("got %q, want %q", said, want)
		}
	}
}

const pilotSource = `# the "pilot }
Character "river_pilot" {
  data {
    [attributes]
    HP = 4
    greeting = "a } in a text"
    start_equipped_items = ["Boat Hook"]
  }
  script {
    // follow_attack(value, 9)
    fn event(event, value) { follow_attack( target(),  0.6); }
  }
}
`

func sources(pilot string) map[string]string {
	return map[string]string{
		"src/eldiron.toml":         "[game]",
		"src/main.els":             `Item "hook" { name = "Boat Hook" data { attributes = { category = "pole", slot = "hand" } } }`,
		"src/characters/pilot.els": pilot,
	}
}

func TestSourceProjects(t *testing.T) {
	for character, ruleset := range map[string]string{"River Pilot": "src", "river_pilot": "src/eldiron.toml", "src/characters/pilot.els": "src"} {
		c, _, err := castOff(t, ruleset, character, sources("\ufeff"+strings.ReplaceAll(pilotSource, "\n", "\r\n")))
		if err != nil {
			t.Fatal(err)
		}
		if c.Attributes["HP"].Number != 4 || c.Attributes["follow_speed"].Number != 0.6 || !slices.Equal(worn(c), []string{"Boat Hook"}) {
			t.Errorf("%s: got %v in %q", character, c.Attributes, worn(c))
		}
	}
	for want, edit := range map[string][2]string{
		"pilot.els:5":                           {"HP = 4", "HP ="},
		"pilot.els:2: the { on this line":       {"0.6); }", "0.6);"},
		"pilot.els:13: this } closes nothing":   {"script {", "script"},
		"pilot.els:2: needs an id in quotation": {`"river_pilot" `, ""},
		"pilot.els:7: a quotation mark":         {`Hook"]`, `Hook]`},
	} {
		if _, _, err := castOff(t, "src", "river_pilot", sources(strings.Replace(pilotSource, edit[0], edit[1], 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
