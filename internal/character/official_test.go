package character_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/balancelab/balancelab/internal/character"
)

// eldironData holds Eldiron's official ruleset and figures for it, which are not part of this module.
const eldironData = "../../../shared/eldiron/"

type officialCharacter struct {
	Race, Class       string
	Level             int
	HP, MP            float32
	Stored            map[string]float32
	Abilities, Spells []string
	Equipped          map[string]string
	Inventory         map[string]int
	Quality           int `json:"weapon_quality"`
}

func TestOfficialCharacters(t *testing.T) {
	data, err := os.ReadFile(eldironData + "vectors/official-values.json")
	if err != nil {
		t.Skip(err)
	}
	var vectors struct{ Characters []officialCharacter }
	if err := json.Unmarshal(data, &vectors); err != nil || len(vectors.Characters) == 0 {
		t.Fatal("no characters:", err)
	}
	r := load(t, eldironData+"official")
	for _, want := range vectors.Characters {
		s, err := character.Build(r, character.Spec{Race: want.Race, Class: want.Class, Level: want.Level})
		if err != nil || len(s.Warnings) > 0 {
			t.Fatal(err, s)
		}
		got := officialCharacter{
			Race: s.Race, Class: s.Class, Level: s.Level, HP: s.Attributes["HP"].Number, MP: s.Attributes["MP"].Number,
			Stored: map[string]float32{}, Abilities: knownAt(s.Level, s.Abilities), Spells: knownAt(s.Level, s.Spells),
			Equipped: map[string]string{}, Inventory: s.Items, Quality: s.Weapon.Quality,
		}
		for name := range want.Stored {
			got.Stored[name] = s.Attributes[name].Number
		}
		for _, g := range s.Worn {
			got.Equipped[g.Slot] = g.ID
		}
		slices.Sort(want.Abilities)
		slices.Sort(want.Spells)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func knownAt(level int, from map[string]int) []string {
	known := []string{}
	for id, first := range from {
		if first <= level {
			known = append(known, id)
		}
	}
	slices.Sort(known)
	return known
}
