package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^):\s]+)\)`) // without a scheme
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
