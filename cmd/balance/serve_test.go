package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"html"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestThePageShowsWhatItsCommandWrites runs the command under each answer, rough ones too, and compares the bytes.
func TestThePageShowsWhatItsCommandWrites(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the commands need a POSIX shell")
	}
	t.Chdir(t.TempDir())
	save(t, "the rules.toml", smallRules+`classes = { "O'Neil & <b>" = { attributes.MAX_HP = 9 }, Plain.attributes.MAX_HP = 12 }`)
	save(t, "it's.toml", strings.NewReplacer("rules.toml", "the rules.toml", "trials = 1", "trials = 1500").Replace(smallDuel)+`
matrix = [{ name = "hp", path = "combatants.y.attributes.MAX_HP", values = [9, 11] }, { path = "fight.max_time", values = [50, 60] }]
expect = [{ metric = "win.a", between = [0.3, 0.7] }]`)
	address := startLab(t, ".")
	edits := []string{"set rules.actions.hit.d20.cast_dc", "6", "set rules.actions.hit.result.damage", "1d4 + 1"}
	own := []string{"scenario", "", "add b", "Plain", "level a 0", "2", "distance", "3", "quick", "on", "lock rules.actions.hit.d20.cast_dc", "on", `set rules.classes."O'Neil & <b>".attributes.MAX_HP`, "30"}
	for _, fight := range [][]string{nil, own} {
		for _, view := range [][]string{
			{"view", "run"}, {"view", "diff"}, {"cell", "3", "trial", "7"}, {"view", "sensitivity", "start", ""}, {"view", "audit", "start", ""},
			{"view", "tune", "vary rules.actions.hit.d20.cast_dc", "on", "start", ""}, {"view", "fix", "expected", "on", "start", ""},
		} {
			answers := askLab(t, address, fight, edits, view)
			if answers == nil {
				t.Errorf("%q %q: no answer", fight, view)
			}
			for _, a := range answers {
				if file := regexp.MustCompile(`download="(.+?)".* href="data:.*?,(.+?)"`).FindStringSubmatch(a.Parts["source"]); file != nil {
					text, _ := url.PathUnescape(html.UnescapeString(file[2]))
					save(t, file[1], text)
				}
				command := html.UnescapeString(regexp.MustCompile(`<pre.*?>(.+)</pre>`).FindStringSubmatch(a.Parts["source"])[1])
				var stderr strings.Builder
				run := exec.CommandContext(t.Context(), "sh", "-c", command+" --format html")
				run.Stderr = &stderr
				if page, _ := run.Output(); string(page) != a.Report { // an audit or a tuning may exit 1
					t.Errorf("%s writes another report\n%s", command, &stderr)
				}
			}
		}
	}
}

// startLab runs balance serve until the test ends, and returns the address that it prints.
func startLab(t *testing.T, path string) *url.URL {
	ctx, interrupt := context.WithCancel(t.Context())
	stdout, printed := io.Pipe()
	status := make(chan exitStatus, 1)
	go func() {
		status <- balance(ctx, []string{"serve", path}, printed, io.Discard)
		printed.Close()
	}()
	t.Cleanup(func() {
		if interrupt(); <-status != exitInterrupted {
			t.Error("the lab ended by itself")
		}
	})
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	address, err := url.ParseRequestURI(strings.TrimSpace(line))
	if err != nil {
		t.Fatal(err)
	}
	return address
}

type labAnswer struct {
	Parts  map[string]string
	Report string
}

// askLab does what the lists say, as names and values in turn, on a new page.
func askLab(t *testing.T, address *url.URL, lists ...[]string) (answers []labAnswer) {
	var acts []map[string]string
	for _, pairs := range lists {
		for i := 0; i < len(pairs); i += 2 {
			acts = append(acts, map[string]string{"name": pairs[i], "value": pairs[i+1]})
		}
	}
	body, _ := json.Marshal(map[string]any{"acts": acts})
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, address.String()+"ask", bytes.NewReader(body))
	request.Header.Set("Origin", "http://"+address.Host)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	for decoder := json.NewDecoder(response.Body); decoder.More(); {
		var a labAnswer
		if err := decoder.Decode(&a); err != nil {
			t.Fatal(err)
		}
		for _, part := range a.Parts {
			if strings.Contains(part, `role="alert"`) {
				t.Fatalf("%q: %s", lists, part)
			}
		}
		if a.Report != "" {
			answers = append(answers, a)
		}
	}
	return answers
}
