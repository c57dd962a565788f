package docs

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // without a scheme
	pagePath    = regexp.MustCompile(`docs/[\w/-]+\.md`)
	codeSpan    = regexp.MustCompile("`[^`]*`")
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

func TestRelativeLinksResolve(t *testing.T) {
	for _, path := range pages(t) {
		for _, line := range readPage(t, path).prose {
			for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(line, ""), -1) {
				file, anchor, _ := strings.Cut(match[1], "#")
				target := path
				if file != "" {
					target = filepath.Join(filepath.Dir(path), file)
				}
				if _, err := os.Stat(target); err != nil {
					t.Errorf("%s: link to %s: %v", path, match[1], err)
				} else if anchor != "" && filepath.Ext(target) == ".md" && !slices.Contains(anchors(t, target), anchor) {
					t.Errorf("%s: link to %s: no such heading", path, match[1])
				}
			}
		}
	}
}

// A link goes to the first heading of a name, so a second could not be reached.
func TestHeadingsAreDistinct(t *testing.T) {
	for _, path := range pages(t) {
		names := anchors(t, path)
		for i, name := range names {
			if slices.Contains(names[:i], name) {
				t.Errorf("%s has two headings for #%s", path, name)
			}
		}
	}
}

func TestPagesThatTheSourceNamesExist(t *testing.T) {
	project, mentions := os.DirFS(".."), 0
	err := fs.WalkDir(project, ".", func(path string, entry fs.DirEntry, err error) error {
		if path == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := fs.ReadFile(project, path)
		for _, page := range pagePath.FindAll(text, -1) {
			mentions++
			if _, err := fs.Stat(project, string(page)); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		return err
	})
	if err != nil || mentions == 0 {
		t.Fatalf("%d mentions; error %v", mentions, err)
	}
}

// anchors names a page's headings as GitHub does.
func anchors(t *testing.T, path string) []string {
	var names []string
	for _, line := range readPage(t, path).prose {
		if strings.HasPrefix(line, "#") {
			words := strings.TrimSpace(notInAnchor.ReplaceAllString(strings.ToLower(line), ""))
			names = append(names, strings.ReplaceAll(words, " ", "-"))
		}
	}
	return names
}
