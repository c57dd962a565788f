// Package writeback writes changed values of a scenario and its rules where they came from: in
// TOML, JSON, an Eldiron project or a table. Nothing else in a file changes. What cannot be
// written there goes to an override file.
//
// Call [Remember] as soon as the scenario is loaded, then [Sources.Plan] to show what would
// be written, and [Sources.Apply] to write it.
package writeback

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/scenarios"
)

// An Edit is one value to be written in one place.
type Edit struct {
	Path string `json:"path"`
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Cell string `json:"cell,omitempty"` // of a table, as in D7
	// Old and New are as the file spells them. Old is empty if the value is added to the file.
	Old string `json:"old"`
	New string `json:"new"`
	// Override says that File is a new override, which counts only when it is given with --override.
	Override bool `json:"override,omitempty"`
	// Why is the reason that the value is not written where it came from, if it is not.
	Why string `json:"why,omitempty"`
}

// Place returns the file with its line or cell.
func (e Edit) Place() string {
	if e.Cell != "" {
		return e.File + ", cell " + e.Cell
	}
	return diag.Diagnostic{File: e.File, Line: e.Line}.Place()
}

// Sources are the files of a scenario as they were when it was loaded.
type Sources struct {
	scenario *scenarios.Scenario
	written  *tree.Node
	saved    map[string][]byte // the files that may be written
	stem     string            // starts the name of an override file
}

// Remember reads the files of a scenario that has just been loaded. An override file will be
// named after source, which is the scenario or the ruleset as the user gave it, and lie beside it.
func Remember(s *scenarios.Scenario, source string) (*Sources, error) {
	cell, err := s.Cell(0)
	if err != nil {
		return nil, err
	}
	src := &Sources{scenario: s, written: inside.Of(cell).Written(), saved: map[string][]byte{}}
	for _, file := range s.Files() {
		if slices.Contains(inside.Of(s.Rules()).Inherited(), file) {
			continue
		}
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
			continue // a pipe can be neither read again nor written
		}
		if src.saved[file], err = os.ReadFile(file); err != nil {
			return nil, err
		}
	}
	src.stem = filepath.Clean(strings.TrimPrefix(source, bundled))
	if base := filepath.Base(src.stem); base == "." || base == ".." { // inside a folder of rules, it would be read as a part of them
		if src.stem, err = filepath.Abs(src.stem); err != nil {
			return nil, err
		}
	}
	src.stem = strings.TrimSuffix(src.stem, filepath.Ext(src.stem))
	return src, nil
}

// bundled starts the name of a file that is built into the program.
const bundled = "bundled:"

// Plan returns the edits that Apply would make now, in the order of the settings. It writes nothing.
func (src *Sources) Plan(settings ...scenarios.Setting) ([]Edit, error) {
	p, err := src.plan(settings, src.unchanged)
	if err != nil {
		return nil, err
	}
	return p.edits, nil
}

// Apply writes the settings and returns what it wrote. Each file is replaced whole or not at all.
// To apply more afterwards, load the scenario again.
func (src *Sources) Apply(settings ...scenarios.Setting) ([]Edit, error) {
	p, err := src.plan(settings, func(file string) error { return cmp.Or(src.unchanged(file), atomicfile.Check(file)) })
	if err != nil {
		return nil, err
	}
	files := slices.Sorted(maps.Keys(p.drafts))
	for _, file := range files {
		if err := atomicfile.Check(file); err != nil {
			return nil, err
		}
	}
	for i, file := range files {
		err := atomicfile.Write(file, func(w io.Writer) error { _, err := w.Write(p.drafts[file]); return err })
		if err != nil && i > 0 {
			return nil, fmt.Errorf("%w; the changes to %s are written, and no others", err, strings.Join(files[:i], ", "))
		} else if err != nil {
			return nil, err
		}
	}
	return p.edits, nil
}

func (src *Sources) unchanged(file string) error {
	if now, err := os.ReadFile(file); err != nil || !slices.Equal(now, src.saved[file]) {
		return fmt.Errorf("%s has changed since it was read", file)
	}
	return nil
}

// overrideFile returns a name that no file has yet.
func (src *Sources) overrideFile() (string, error) {
	name := src.stem + ".override.toml"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			return name, nil
		} else if err != nil {
			return "", err
		}
		name = fmt.Sprintf("%s.override-%d.toml", src.stem, n)
	}
}
