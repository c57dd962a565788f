package main

import (
	"bytes"
	"io/fs"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

func compileSchema(t *testing.T, name string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(schemas[name]()))
	if err == nil {
		err = compiler.AddResource(name, doc)
	}
	if err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile(name)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func validateTOML(t *testing.T, schema *jsonschema.Schema, text []byte) error {
	t.Helper()
	doc, err := tree.Parse("file", text)
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(doc.Value())
}

func TestBundledFilesFitTheirSchemas(t *testing.T) {
	ruleset, scenario := compileSchema(t, "ruleset"), compileSchema(t, "scenario")
	files, err := fs.Glob(rules.Bundled(), "*/*.toml")
	if err != nil || len(files) == 0 {
		t.Fatalf("no bundled files: %v", err)
	}
	for _, file := range files {
		text, _ := fs.ReadFile(rules.Bundled(), file)
		if err := validateTOML(t, ruleset, text); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	for _, example := range scenarios.Examples() {
		if err := validateTOML(t, scenario, example.TOML); err != nil {
			t.Errorf("%s: %v", example.ID, err)
		}
	}
}

func TestSchemasRefuseSlips(t *testing.T) {
	scenario := compileSchema(t, "scenario")
	for _, text := range []string{
		"trails = 5", "fight.order = 'random'", "rules.actions.a.cooldown = -1", "rules.classes.A.unlocks.one = {}", "rules.tools.t.targets = 4",
	} {
		if validateTOML(t, scenario, []byte(text)) == nil {
			t.Errorf("accepted %s", text)
		}
	}
}

func TestTheRulesetSchemaTakesEldironsKeysUnlessAFileIsInSchema2(t *testing.T) {
	ruleset := compileSchema(t, "ruleset")
	for text, eldirons := range map[string]bool{
		"combat.critical_roll = 20": true, "actions.dig.target = 'resource_node'": true, "items.tools.pick.max_stack = 1": true, "de.greeting = 'Hallo'": true,
		"actions.dig.cooldwn = 1": false, "actions.dig.target = 'foe'": false, "combta.tick = 1": false,
	} {
		for header, want := range map[string]bool{"": eldirons, "ruleset.schema_version = '1'\n": eldirons, "ruleset.schema_version = '2'\n": false} {
			if err := validateTOML(t, ruleset, []byte(header+text)); (err == nil) != want {
				t.Errorf("%s%s: got %v", header, text, err)
			}
		}
	}
}
