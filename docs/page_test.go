package docs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A page is a Markdown file.
type page struct {
	path   string
	lines  []string
	prose  []string // the lines outside fences
	fences []*fence
}

// A fence is a block of code, on lines[start:end] of its page.
type fence struct {
	info       string // what follows the opening backticks
	start, end int
	body       []string
}

func pages(t *testing.T) []string {
	var paths []string
	for _, pattern := range []string{"*.md", "*/*.md", "../*.md"} {
		found, err := filepath.Glob(pattern)
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, found...)
	}
	return paths
}

func readPage(t *testing.T, path string) *page {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p := &page{path: path, lines: strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")}
	for i := 0; i < len(p.lines); i++ {
		info := strings.TrimLeft(p.lines[i], "`")
		ticks := strings.TrimSuffix(p.lines[i], info)
		if len(ticks) < 3 {
			p.prose = append(p.prose, p.lines[i])
			continue
		}
		length := slices.Index(p.lines[i+1:], ticks)
		if length < 0 {
			t.Fatalf("%s:%d: the fence is never closed", path, i+1)
		}
		f := &fence{info: strings.TrimSpace(info), start: i + 1, end: i + 1 + length}
		f.body = p.lines[f.start:f.end]
		p.fences = append(p.fences, f)
		i = f.end
	}
	return p
}

// save writes the page again if the body of a fence has changed.
func (p *page) save(t *testing.T) {
	lines := p.lines
	for _, f := range slices.Backward(p.fences) {
		lines = slices.Concat(lines[:f.start], f.body, lines[f.end:])
	}
	if slices.Equal(lines, p.lines) {
		return
	}
	if err := os.WriteFile(p.path, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
}
