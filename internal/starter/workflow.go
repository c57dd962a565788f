package starter

import (
	"bytes"
	_ "embed"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"text/template"
)

//go:embed workflow.yml
var workflowText string

// addWorkflow adds the workflow of a project in dir. GitHub reads workflows, and runs them,
// only at the top of a repository, which may be above dir.
func (p project) addWorkflow(dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	up, folder := repositoryAround(dir)
	name := "balance.yml"
	if folder != "." { // a repository may hold several projects
		name = "balance-" + strings.ReplaceAll(folder, "/", "-") + ".yml"
	}
	var text bytes.Buffer
	err = template.Must(template.New("").Delims("<<", ">>").Funcs(template.FuncMap{"quote": quote}).Parse(workflowText)).
		Execute(&text, struct{ Folder, Version string }{folder, installable()})
	p[path.Join(up, ".github/workflows", name)] = text.Bytes()
	return err
}

// repositoryAround returns the slash-separated ways from dir up to the top of its git repository,
// and back down. A folder that is in none is taken for the top of a future one.
func repositoryAround(dir string) (up, down string) {
	for up, down = ".", "."; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return up, down
		}
		if dir == filepath.Dir(dir) {
			return ".", "."
		}
		up, down = path.Join(up, ".."), path.Join(filepath.Base(dir), down)
	}
}

// quote writes text as a YAML string in which GitHub finds no expression of the user's.
func quote(text string) string {
	return strconv.Quote(strings.ReplaceAll(text, "${{", "${{ '${{' }}"))
}

// installable returns a version that "go install" can find: this program's own if it was
// installed that way. One built from a checkout may be of a commit that was never published.
func installable() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Sum != "" {
		return info.Main.Version
	}
	return "latest"
}
