package character_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/character"
	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

func load(t *testing.T, source string) *model.Rules {
	t.Helper()
	r, err := rules.Load(source, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return inside.Of(r).Model()
}

// spec reads the keys of an inline table.
func spec(t *testing.T, keys string) (s character.Spec) {
	t.Helper()
	n, err := tree.ParseValue(tree.Origin{}, "{"+keys+"}")
	var d decode.Decoder
	if d.Decode(&s, n); err != nil || d.Err() != nil {
		t.Fatal(err, d.Err())
	}
	return s
}

// facts lists what a sheet holds, or the error, as texts that a case can ask for.
func facts(s *character.Sheet, err error) []string {
	if err != nil {
		return strings.Split(err.Error(), "\n")
	}
	var worn, triggers []string
	for _, g := range s.Worn {
		worn = append(worn, fmt.Sprintf("%s:%d", g.ID, g.Quality))
	}
	for _, trigger := range s.Triggers {
		triggers = append(triggers, trigger.ID)
	}
	all := []string{
		"race " + s.Race, "key " + s.KeyStat, fmt.Sprint("level ", s.Level), fmt.Sprint("traits ", s.Traits),
		fmt.Sprint("knows ", s.KnowsAll, s.Abilities), fmt.Sprint("bag ", s.Items), fmt.Sprint("worn ", worn),
		fmt.Sprint("triggers ", triggers), fmt.Sprint("companions ", s.Companions), fmt.Sprint(len(s.Warnings), " warnings"),
	}
	for _, name := range slices.Sorted(maps.Keys(s.Attributes)) {
		all = append(all, fmt.Sprint(name, "=", s.Attributes[name].Number))
	}
	if _, ok := s.Attributes["LIFE"]; !ok {
		all = append(all, "no LIFE")
	}
	return append(all, strings.Split(s.Warnings.Error(), "\n")...)
}

func checkFacts(t *testing.T, r *model.Rules, cases map[string][]string) {
	for keys, want := range cases {
		got := facts(character.Build(r, spec(t, keys)))
		for _, fact := range want {
			if !slices.Contains(got, fact) {
				t.Errorf("%s\nwant %q among %q", keys, fact, got)
			}
		}
	}
}

func TestLayersAndGrowth(t *testing.T) {
	checkFacts(t, load(t, "testdata/realm.toml"), map[string][]string{
		``: {"race Folk", "level 1", "BRAWN=5", "no LIFE", "knows true map[]"},
		// The class replaces the race's BRAWN and leaves its AIM.
		`race = "Troll", class = "Knight", traits = ["big", "hardy"]`: {
			"BRAWN=7", "AIM=2", "key BRAWN", "traits [hardy martial big]", "triggers [roar spark knit]", "0 warnings"},
		`class = "Knight", level = 3`:                             {"BRAWN=9", "MAX_LIFE=26", "no LIFE", "RANK=3", "knows false map[charge:4 cut:1]"},
		`class = "Knight", attributes = { RANK = 4 }`:             {"level 4", "PLATE=1"},
		`class = "Knight", level = 2, attributes = { RANK = 4 }`:  {"level 2", "RANK=2"},
		`class = "Knight", level = 5, attributes = { BRAWN = 1 }`: {"BRAWN=1", "MAX_LIFE=32"},
		`class = "Knight", abilities = ["charge"]`:                {"knows false map[charge:1 cut:1]"},
		`creature = "otter"`:                                      {"race ", "level 2", "MAX_LIFE=6", "knows false map[cut:1]", "bag map[bolts:1]"},
		`creature = "otter", level = 5, attributes.MAX_LIFE = 8`:  {"level 5", "MAX_LIFE=8"},
		`class = "Knight", level = 30`: {
			"RANK=10", "MAX_LIFE=47", "level: level 30 plays as 10, the highest that progression.level.max_level allows"},
		`class = "Nite"`: {`class: no class "Nite"; choose from Knight, Shaman, Templar`},
	})
}

func TestHousesAndPrestige(t *testing.T) {
	checkFacts(t, load(t, "testdata/realm.toml"), map[string][]string{
		`house = "Fen", level = 5`:                    {"race Troll", "AIM=3", "no LIFE", "traits [hardy]", "companions []"},
		`house = "Fen", level = 6, class = "Shaman"`:  {"AIM=5", "traits [hardy blessed]", "knows false map[hide:6]"},
		`house = "Fen", clan = "Otter", level = 2`:    {"companions []"},
		`house = "Fen", clan = "Otter", level = 3`:    {"companions [otter]"},
		`house = "Fen", attributes.AIM = 0`:           {"AIM=0", "attributes: AIM is given outright, so perk mud does not add to it"},
		`house = "Yard", class = "Knight", level = 9`: {"level 7", "level: level 9 plays as 7, the highest in house Yard"},
		`house = "Yard", class = "Templar", level = 7`: {
			"key BRAWN", "BRAWN=13", "MAX_LIFE=38", "MAX_ZEAL=2", "knows false map[charge:4 cut:1 smite:6]", "0 warnings"},
		`class = "Templar", level = 5`:    {"level: class Templar opens at level 6, and this is level 5; raise the level or use class Knight"},
		`class = "Shaman", race = "Folk"`: {`race: class Shaman is closed to race "Folk"; it admits Troll`},
		`class = "Shaman", house = "Yard"`: {
			`class: house Yard is closed to class "Shaman"; it admits Knight`, `house: class Shaman is closed to house "Yard"; it admits Fen`},
		`house = "Fen", clan = "Oter"`: {`clan: no clan "Oter"; did you mean "Otter"?`},
		`clan = "Otter"`:               {"clan: a clan belongs to a house; give house as well"},
	})
}

func TestEquipmentPolicy(t *testing.T) {
	checkFacts(t, load(t, "testdata/realm.toml"), map[string][]string{
		`class = "Knight"`:                                  {"worn [sword:100 buckler:40]", "bag map[bolts:12]"},
		`class = "Knight", items.bolts = 0`:                 {"bag map[bolts:0]"},
		`class = "Knight", equipment = []`:                  {"worn []", "triggers []"},
		`equipment = ["dirk", "sword"], attributes.AIM = 1`: {"worn [sword:100 dirk:100]", "AIM=4"},
		`equipment = ["dirk"]`:                              {"AIM=5"},
		`equipment = ["buckler", "pike"]`:                   {"worn [buckler:40]", "bag map[pike:1]", "equipment: pike stays in the bag: buckler already occupies slot left"},
		`equipment = ["sword", "sling"]`:                    {"worn [sling:100]", "equipment: sword stays in the bag: sling takes slot right after it"},
		`equipment = ["bolts"]`:                             {"bag map[bolts:12]", "1 warnings"},
		`class = "Knight", equipment = ["sling"]`: {
			`equipment: sling stays in the bag: class Knight may not use category "sling", only [blade, pike]`},
		`class = "Templar", level = 6, equipment = ["sling"]`: {"worn [sling:100]"},
		// 25 + 25 × 0/20 + 0/2 + 2 × (9 - 10) - 20/4, and 25 + 25 × 10/20 + 10/2 + 2 × (5 - 10) - 20/4 = 27.5.
		`class = "Knight", level = 3, equipment = ["pike"]`:    {"worn [pike:18]"},
		`equipment = ["pike"], attributes.skill_smithing = 10`: {"worn [pike:28]"},
	})
}

func TestEldironQuirks(t *testing.T) {
	checkFacts(t, load(t, "testdata/eldiron.toml"), map[string][]string{
		`class = "Guard", level = 3`:                                                          {"LIFE=26", "MAX_LIFE=26", "BRAWN=9", "worn [club:100]", "bag map[bread:3]"},
		`class = "Guard", attributes.MAX_LIFE = 5`:                                            {"LIFE=20"},
		`class = "Guard", level = 2, attributes.MAX_LIFE = 5`:                                 {"LIFE=5"},
		`class = "Guard", level = 2, attributes.MAX_LIFE = 50`:                                {"LIFE=23"},
		`class = "Guard", level = 2, attributes.LIFE = 1`:                                     {"LIFE=1", "MAX_LIFE=23"},
		`class = "Drifter", level = 3`:                                                        {"BRAWN=2", "1 warnings"},
		`level = 30`:                                                                          {"level 30"},
		`attributes.MAX_LIFE = -5`:                                                            {"1 warnings", "attributes: MAX_LIFE comes to -5, which leaves no room for health; make it 1 or more"},
		`attributes.class = "Ghost"`:                                                          {"knows true map[]", "1 warnings"},
		`attributes = { race = "Ghoul", traits = "a, b" }`:                                    {"race Ghoul", "traits [a b]"},
		`attributes = { class = "Guard", start_items = [], start_equipped_items = ["maul"] }`: {"worn [maul:100]", "bag map[]"},
		`attributes = { class = "Guard", add_items = ["bread"], add_equip_items = ["maul"] }`: {"worn [maul:100]", "bag map[bread:3 club:1]"},
		`class = "Guard", attributes.add_items = ["cheese"]`: {
			"worn []", "equipment: club is left out: it needs a free place in the bag, and inventory_slots is 2; raise that attribute"},
		`equipment = ["club"]`: {"worn []", "1 warnings"},
		`class = "Guard", attributes = { BRAWN = "5", source_id = "5" }`: {
			"1 warnings", `attributes: BRAWN is the text "5", which counts for nothing; write a number, without quotes`},
	})
}

func TestWeaponAndFormulas(t *testing.T) {
	r := load(t, "testdata/realm.toml")
	build := func(keys string) *character.Sheet {
		s, err := character.Build(r, spec(t, keys))
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	knight := build(`race = "Troll", class = "Knight", level = 4, equipment = ["pike"]`)
	names := map[string]float64{"level": 4, "target.level": 3, "BRAWN": 10}
	unarmed, _ := knight.Unarmed.Flat.Eval(formula.Decimal, func(name string) float64 { return names[name] })
	xp, _ := knight.KillXP.Root.Eval(formula.Decimal, func(name string) float64 { return names[name] })
	sling := build(`equipment = ["sling"]`)
	got := fmt.Sprintln(unarmed, xp, knight.Weapon.Range, knight.Weapon.Cooldown, knight.DamageRules[0].Owner,
		sling.Unarmed == nil, sling.Weapon.Range, sling.Weapon.Ammunition)
	// 1 + 3 × (0.5 + 10/4), and 5 + 10 × 4 + 100 × 3.
	if want := "10 345 2500 1150 race Troll true 6000 {bolts 1}\n"; got != want {
		t.Errorf("got %s want %s", got, want)
	}
}

func TestExplainGivesEachStep(t *testing.T) {
	s, err := character.Explain(load(t, "testdata/realm.toml"), spec(t, `class = "Knight", house = "Fen", level = 3, attributes.HARM = 4`))
	if err != nil {
		t.Fatal(err)
	}
	steps := map[string]string{}
	for _, step := range s.Steps {
		steps[step.Attribute] += fmt.Sprintf("%s %g; ", step.Source, step.Value.Number)
	}
	for name, want := range map[string]string{
		"BRAWN": "base 5; race Troll 9; class Knight 7; level 3 9; ",
		"AIM":   "base 5; race Troll 2; perk mud 3; ",
		"HARM":  "base 2; explicit 4; ",
	} {
		if steps[name] != want {
			t.Errorf("%s: got %q, want %q", name, steps[name], want)
		}
	}
}
