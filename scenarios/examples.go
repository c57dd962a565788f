package scenarios

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

//go:embed examples
var examples embed.FS

// An Example is a scenario that is built into the program.
type Example struct {
	ID   string // what Load takes
	Name string // its name key
	TOML []byte // its file
}

// Examples returns the built-in scenarios, in order of their ids.
func Examples() []Example {
	var all []Example
	for _, id := range exampleIDs() {
		e := Example{ID: id}
		e.TOML, _ = readExample(id)
		doc, _ := tree.Parse(id, e.TOML) // a test loads every example
		e.Name, _ = doc.Get("name").Text()
		all = append(all, e)
	}
	return all
}

func exampleIDs() []string {
	files, _ := fs.Glob(examples, "examples/*.toml") // fails only on a malformed pattern
	for i, file := range files {
		files[i] = strings.TrimSuffix(strings.TrimPrefix(file, "examples/"), ".toml")
	}
	return files
}

func readExample(id string) ([]byte, error) { return examples.ReadFile("examples/" + id + ".toml") }

func loadExample(id string, opts Options) (*Scenario, error) {
	text, err := readExample(id)
	if err != nil {
		return nil, diag.List{{File: id, Message: whyNoScenario(tree.Store{FS: opts.FS}, id)}}
	}
	doc, err := tree.Parse(id, text)
	if err != nil {
		return nil, err
	}
	return loadSet(loader{Options: opts, bundled: true, s: &Scenario{source: id, doc: doc}})
}

func whyNoScenario(store tree.Store, source string) string {
	switch {
	case store.Has(source + ".toml"):
		return fmt.Sprintf("no such scenario file; did you mean %q?", source+".toml")
	case store.Has(source):
		return "this is a folder; name a scenario file, which says who fights whom by which ruleset"
	}
	return "no such scenario file or bundled example" + diag.Hint(source, exampleIDs())
}
