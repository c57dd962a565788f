package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Version 0.1.0 wrote the files of testdata/format1, and every later version must open
// them. Never write them again: a new format gets a new folder.
func TestFormat1StillOpens(t *testing.T) {
	const folder = "testdata/format1"
	testscript.Run(t, testscript.Params{
		Dir:   folder,
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(folder)) },
	})
}
