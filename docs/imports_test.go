package docs

import (
	"os/exec"
	"path"
	"strings"
	"testing"
)

const module = "github.com/balancelab/balancelab/"

// layers numbers the folders in the table of architecture.md by their row.
func layers(t *testing.T) map[string]int {
	rows := map[string]int{}
	for i, line := range readPage(t, "architecture.md").prose {
		if strings.HasPrefix(line, "| `") {
			for _, folder := range codeSpan.FindAllString(strings.Split(line, "|")[1], -1) {
				rows[strings.Trim(folder, "`")] = i
			}
		}
	}
	return rows
}

func TestImportsRunOneWay(t *testing.T) {
	rows := layers(t)
	rowOf := func(pkg string) int {
		for folder := pkg; folder != "."; folder = path.Dir(folder) {
			if row, ok := rows[folder]; ok {
				return row
			}
		}
		t.Fatalf("architecture.md has no row for %s", pkg)
		return 0
	}
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		names := strings.Fields(line)
		importer := strings.TrimPrefix(names[0], module)
		for _, name := range names[1:] {
			if imported, ours := strings.CutPrefix(name, module); ours && rowOf(imported) > rowOf(importer) {
				t.Errorf("%s imports %s, which is below it in architecture.md", importer, imported)
			}
		}
	}
}
