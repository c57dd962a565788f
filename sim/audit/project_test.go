package audit_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/audit"
)

func TestAProjectsCharactersAreAudited(t *testing.T) {
	const rules = `
attributes = { defaults = { HP = 10 }, roles.health = "HP" }
combat.unarmed_damage.roll = "1d4"
actions.swing = { kind = "attack", intent = "attack", target = "hostile_entity", cooldwon = 1, result.damage = "weapon" }
classes.Bosun = {}
`
	data, _ := json.Marshal(map[string]any{"config": "ruleset.source = 'project'", "rules": rules, "characters": map[string]any{ // it holds only text
		"1": map[string]string{"name": "Kraken", "data": "attributes.HP = 900", "source": "follow_attack(value, 1);"},
		"2": map[string]string{"name": "Gull", "data": "attributes = { HP = 1, add_items = ['fish'] }"},
	}})
	project := scenarios.Options{Ruleset: filepath.Join(t.TempDir(), "g.eldiron")}
	if err := os.WriteFile(project.Ruleset, data, 0o644); err != nil {
		t.Fatal(err)
	}
	r := run(t, project, audit.Options{Trials: 100})
	for _, want := range []string{"note warning actions.swing.cooldwon", "note warning characters.Gull", "note character_standing characters.Gull"} {
		if !slices.Contains(summaries(r), want) {
			t.Errorf("no %q in %q", want, summaries(r))
		}
	}
	if !slices.ContainsFunc(r.Findings, func(f audit.Finding) bool {
		return f.Message == "Kraken at level 1 wins 100% against Bosun."
	}) {
		t.Errorf("the Kraken is not measured: %v", r.Findings)
	}
	r = run(t, project, audit.Options{Trials: 100, Roster: []string{"Gull", "Kraken"}})
	if want := "fail class_out_of_band characters.Kraken"; r.Roster != "character" || !slices.Contains(summaries(r), want) {
		t.Errorf("no %q in %q", want, summaries(r))
	}
}
