package rules_test

import (
	"io/fs"
	"testing"

	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
)

// Loading takes bundled files to be sound TOML.
func TestBundledFilesAreSound(t *testing.T) {
	files, _ := fs.Glob(rules.Bundled(), "*/*.toml")
	if len(files) == 0 {
		t.Fatal("no files")
	}
	for _, file := range files {
		text, _ := fs.ReadFile(rules.Bundled(), file)
		judged, err := tree.Parse(file, text)
		if trusted, _ := tree.ParseSound(file, text); err != nil || !tree.Equal(judged, trusted) {
			t.Errorf("%s reads otherwise when it is judged: %v", file, err)
		}
	}
}
