// Package starter writes the first files of a project: a ruleset, a scenario and a CI workflow.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
)

// The places of a project's parts.
const (
	Scenario    = "duel.toml"
	rulesFolder = "rules"
	rulesBook   = "game.xlsx"
	suite       = "balance.toml"
)

// The line of a scenario that names its rules.
const (
	namesFolder = `ruleset = "` + rulesFolder + `" # the folder beside this file`
	namesBook   = `ruleset = "` + rulesBook + `" # the workbook beside this file`
)

//go:embed files
var small embed.FS

// A project is the content of files, by slash-separated path from its folder.
type project map[string][]byte

// Create writes a project into dir and returns the paths of its files. It copies the bundled
// ruleset from, or a small one if that is empty. If a file is in the way, it writes none.
func Create(dir, from string, asWorkbook bool) ([]string, error) {
	p := project{}
	if err := errors.Join(p.fill(from), p.addWorkflow(dir)); err != nil {
		return nil, err
	}
	if asWorkbook {
		if err := p.bindRules(); err != nil {
			return nil, err
		}
		return p.write(dir)
	}
	// Files that are already among the rules would become part of them.
	if entries, _ := os.ReadDir(filepath.Join(dir, rulesFolder)); len(entries) > 0 {
		return nil, inTheWay(filepath.Join(dir, rulesFolder))
	}
	return p.write(dir)
}

// write takes back what it wrote if it cannot write everything.
func (p project) write(dir string) (written []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Lstat(target); err == nil {
			return nil, inTheWay(target)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p)) {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := createFile(target, p[name]); err != nil {
			for _, done := range written {
				os.Remove(done)
			}
			return nil, err
		}
		written = append(written, target)
	}
	return written, nil
}

// bindRules turns the project's folder of rules into a workbook, and points its scenarios at that.
func (p project) bindRules() error {
	dir, err := os.MkdirTemp("", "balance-init-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	folder := maps.Clone(p)
	maps.DeleteFunc(folder, func(name string, _ []byte) bool { return path.Dir(name) != rulesFolder })
	if _, err := folder.write(dir); err != nil {
		return err
	}
	ruleset, err := rules.Load(rulesFolder, rules.Options{Dir: dir})
	if err != nil {
		return err
	}
	for name, text := range p {
		if p[name] = bytes.Replace(text, []byte(namesFolder), []byte(namesBook), 1); folder[name] != nil {
			delete(p, name)
		}
	}
	var book bytes.Buffer
	err = ruleset.WriteWorkbook(&book)
	p[rulesBook] = book.Bytes()
	return err
}

func inTheWay(path string) error {
	return fmt.Errorf("%s already exists, so nothing was written; name a new folder", path)
}

func (p project) fill(from string) error {
	if from == "" {
		return p.copy(small, "files", ".")
	}
	if !slices.Contains(rules.BundledNames(), from) {
		return errors.New(diag.Unknown("bundled ruleset", from, rules.BundledNames()))
	}
	if err := p.addExamples(from); err != nil {
		return err
	}
	return p.copy(rules.Bundled(), from, rulesFolder)
}

func (p project) copy(source fs.FS, from, to string) error {
	return fs.WalkDir(source, from, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			p[path.Join(to, name[len(from):])], err = fs.ReadFile(source, name)
		}
		return err
	})
}

// firstExpectation is for a duel that the ruleset's examples give none.
const firstExpectation = `
# "balance check" fails when an edit moves a figure out of its band: here, when a fight becomes a walkover.
[[expect]]
metric = "win.a"
between = [0.1, 0.9]
`

// addExamples adds a ruleset's duel, or else the first example named after it, and the example
// that holds its gates and its recipes if it has any. They are pointed at the project's copy of the rules.
func (p project) addExamples(ruleset string) error {
	naming := regexp.MustCompile(`(?m)^ruleset = "` + regexp.QuoteMeta(ruleset) + `".*$`)
	for _, example := range scenarios.Examples() {
		recipe := strings.HasPrefix(example.ID, "recipe-")
		if !recipe && !strings.HasPrefix(example.ID, ruleset) || !naming.Match(example.TOML) {
			continue
		}
		text := naming.ReplaceAll(example.TOML, []byte(namesFolder))
		switch {
		case recipe:
			p[example.ID+".toml"] = text
		case example.ID == ruleset+"-balance":
			p[suite] = bytes.ReplaceAll(text, []byte(example.ID), []byte(suite))
		case example.ID == ruleset+"-duel" || p[Scenario] == nil:
			p[Scenario] = text
		}
	}
	if p[Scenario] == nil {
		return fmt.Errorf("the ruleset %s has no example to start from", ruleset)
	}
	if !bytes.Contains(p[Scenario], []byte("[[expect]]")) {
		p[Scenario] = append(p[Scenario], firstExpectation...)
	}
	return nil
}

// createFile fails if something is at the path, and leaves nothing there if it fails later.
func createFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	if err = errors.Join(err, f.Close()); err != nil {
		os.Remove(path)
	}
	return err
}
