// Package docs holds the manual, and tests that it is true.
//
// Each page is acted out from top to bottom in an empty folder. A fence opened with
// "file=NAME" after its language is written to NAME, and one with "rows=BOOK!SHEET" is typed into
// that sheet of a workbook. In a console fence each "$ " line is run:
// it must exit with 0, or with N if it ends in "# exit N", and print the lines under it, if
// there are any. There, a line "..." stands for any lines, and " ..." for the rest of a line.
//
// "go test ./docs -update" rewrites the outputs that are shown in full.
package docs

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the outputs that pages show in full")

var (
	fileFence = regexp.MustCompile(`\bfile=(\S+)`)
	rowsFence = regexp.MustCompile(`\brows=(\S+)!(\S+)`)
	exitNote  = regexp.MustCompile(`\s+# exit (\d+)$`)
	runnable  = regexp.MustCompile(`^(\w+=\S* )*(balance|cat|cd|cmp|cp|mkdir)\b`)
)

func TestExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	bin := buildProgram(t)
	for _, path := range pages(t) {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "../"), func(t *testing.T) {
			t.Parallel()
			p := readPage(t, path)
			r := reader{t: t, page: path, bin: bin, dir: t.TempDir()}
			for _, f := range p.fences {
				r.follow(f)
			}
			if *update {
				p.save(t)
			}
		})
	}
}

// buildProgram returns a folder that holds the program.
func buildProgram(t *testing.T) string {
	// The test cache sees only the files that this process looks at, and not the compiler's.
	err := filepath.WalkDir("..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return filepath.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, "../cmd/balance").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return bin
}

// A reader does what one page says.
type reader struct {
	t              *testing.T
	page, bin, dir string
}

func (r *reader) follow(f *fence) {
	if match := fileFence.FindStringSubmatch(f.info); match != nil {
		path := filepath.Join(r.dir, match[1])
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(strings.Join(f.body, "\n")+"\n"), 0o666))
		if err != nil {
			r.t.Fatal(err)
		}
	} else if match := rowsFence.FindStringSubmatch(f.info); match != nil {
		if err := addRows(filepath.Join(r.dir, match[1]), match[2], f.body); err != nil {
			r.t.Fatal(err)
		}
	} else if f.info == "console" {
		f.body = r.console(f)
	}
}

// console runs a fence's commands and returns its body, brought up to date if that was asked.
func (r *reader) console(f *fence) []string {
	var body []string
	for rest := f.body; len(rest) > 0; {
		place := fmt.Sprintf("%s:%d", r.page, f.start+len(f.body)-len(rest)+1)
		var typed, shown []string
		typed, shown, rest = nextCommand(rest)
		printed := r.run(place, strings.Join(typed, "\n"))
		if len(shown) > 0 && !matches(shown, printed) {
			if *update && !slices.ContainsFunc(shown, isElided) {
				shown = printed
			} else {
				r.t.Errorf("%s: the page shows\n%s\nbut the command prints\n%s", place, strings.Join(shown, "\n"), strings.Join(printed, "\n"))
			}
		}
		body = slices.Concat(body, typed, shown)
		for len(rest) > 0 && rest[0] == "" {
			body, rest = append(body, ""), rest[1:]
		}
	}
	return body
}

// nextCommand splits off a command, which may go on after a backslash, and its output.
func nextCommand(lines []string) (typed, shown, rest []string) {
	n := 1
	for n < len(lines) && strings.HasSuffix(lines[n-1], `\`) {
		n++
	}
	end := n
	for i := n; i < len(lines) && !strings.HasPrefix(lines[i], "$ "); i++ {
		if lines[i] != "" {
			end = i + 1
		}
	}
	return lines[:n], lines[n:end], lines[end:]
}

func (r *reader) run(place, line string) []string {
	line = strings.ReplaceAll(strings.TrimPrefix(line, "$ "), "go run ./cmd/balance", "balance")
	if !runnable.MatchString(line) {
		r.t.Fatalf("%s: %q cannot be run here; put it in an sh fence", place, line)
	}
	if dir, ok := strings.CutPrefix(line, "cd "); ok {
		r.dir = filepath.Join(r.dir, dir)
		return nil
	}
	want := "0"
	if match := exitNote.FindStringSubmatch(line); match != nil {
		want = match[1]
	}
	cmd := exec.Command("sh", "-c", line)
	cmd.Dir = r.dir
	cmd.Env = []string{"PATH=" + r.bin + string(os.PathListSeparator) + os.Getenv("PATH")}
	out, err := cmd.CombinedOutput()
	if got := strconv.Itoa(cmd.ProcessState.ExitCode()); got != want {
		r.t.Fatalf("%s: %s\nexit status %s, want %s (%v)\n%s", place, line, got, want, err, out)
	}
	return strings.Split(strings.TrimRight(string(out), "\n"), "\n")
}

func isElided(line string) bool { return line == "..." || strings.HasSuffix(line, " ...") }

func matches(shown, printed []string) bool {
	var pattern strings.Builder
	for _, line := range shown {
		switch {
		case line == "...":
			pattern.WriteString(`(?:.*\n)*`)
		case isElided(line):
			pattern.WriteString(regexp.QuoteMeta(strings.TrimSuffix(line, " ...")) + `.*\n`)
		default:
			pattern.WriteString(regexp.QuoteMeta(strings.TrimRight(line, " ")) + ` *\n`)
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(strings.Join(printed, "\n") + "\n")
}

func TestMatches(t *testing.T) {
	printed := []string{"a 1", "b", "c"}
	for shown, want := range map[string]bool{
		"a 1|b|c": true, "...|c": true, "a ...|...": true, "a 1|...|b|...": true,
		"a 1|b": false, "b|c": false, "...|c|b": false, "a 2|...": false, "a|b|c": false,
	} {
		if got := matches(strings.Split(shown, "|"), printed); got != want {
			t.Errorf("%q matches: %v, want %v", shown, got, want)
		}
	}
}
