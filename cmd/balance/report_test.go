package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// savers has a command line for each kind of JSON.
var savers = []string{
	"run fight.toml --trials 50",
	"run fight.toml --exact",
	"diff fight.toml --trials 50 --set rules.actions.hit.d20.cast_dc=9",
	"sensitivity fight.toml --trials 100",
	"tune fight.toml --vary rules.actions.hit.d20.cast_dc=2..4 --target duration=1..9 --trials 200",
	"check expect.toml --trials 100 --max-trials 100",
	"audit driftwood --trials 20 --levels 1",
	"rate rookery@1 cliff_troll --trials 5",
	"replay fight.toml",
	"odds fight.toml",
	"odds fight.toml hit --cast-dc 8..10 --levels 1,2",
	"odds skill --stat 2",
	"roll 10d20 --at-least 100",
	"list",
	"rules check driftwood",
	"rules show driftwood actions",
	"rules explain fight.toml x hit",
}

func TestReportRedrawsEveryCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "rules.toml", smallRules)
	save(t, "fight.toml", smallDuel)
	save(t, "expect.toml", smallDuel+"expect = [{ metric = 'win.a', at_least = 0.9 }]")
	printed := func(line string) string {
		t.Helper()
		var stdout, stderr strings.Builder
		if balance(t.Context(), strings.Fields(line), &stdout, &stderr) == exitBadInput {
			t.Fatalf("%s: %s", line, &stderr)
		}
		return stdout.String()
	}
	for _, line := range savers {
		formats := map[string][]string{
			"check": {"junit", "github", "html"}, "replay": {"jsonl", "csv", "html"}, "rules": {"markdown"},
			"audit": {"csv"}, "tune": {"csv", "markdown"}, "run": {"csv"}, "rate": {"csv", "svg"},
		}[strings.Fields(line)[0]]
		if formats == nil {
			formats = []string{"csv", "html"}
		}
		saved := printed(line + " --format json")
		save(t, "saved.json", "\uFEFF"+strings.ReplaceAll(saved, "\n", "\r\n"))
		if !strings.HasPrefix(line, "run") { // whose table names the scenario's file
			formats = append(formats, "table")
		}
		for _, format := range append(formats, "json") {
			if diff := cmp.Diff(printed(line+" --format "+format), printed("report saved.json --format "+format)); diff != "" {
				t.Errorf("%s as %s: %s", line, format, diff)
			}
		}

		var members map[string]json.RawMessage
		if err := json.Unmarshal([]byte(saved), &members); err != nil {
			t.Fatal(err)
		}
		sorted, _ := json.Marshal(members)
		save(t, "sorted.json", string(sorted))
		if diff := cmp.Diff(printed("report saved.json"), printed("report sorted.json")); diff != "" {
			t.Errorf("%s with its keys sorted: %s", line, diff)
		}

		save(t, "cut.json", saved[:len(saved)-5])
		var stderr strings.Builder
		status := balance(t.Context(), strings.Fields("report cut.json --out cut.html"), &stderr, &stderr)
		if _, err := os.Stat("cut.html"); err == nil || status != exitBadInput || !strings.Contains(stderr.String(), "truncated") {
			t.Errorf("%s, cut short: %v: %s", line, status, &stderr)
		}
	}
	save(t, "lines.jsonl", printed("replay fight.toml --format jsonl"))
	if diff := cmp.Diff(printed("replay fight.toml --format json"), printed("report lines.jsonl --format json")); diff != "" {
		t.Error(diff)
	}
}

func TestReportRefuses(t *testing.T) {
	const skill = `{"format": 1, "ranks": [0], "dcs": [8], "chances": [[0.65]]}`
	for _, c := range [][3]string{
		{`{"size": 3}`, "", "saved.json: not a report"},
		{`[1, 2]`, "", "saved.json: not a report"},
		{`name = "duel"`, "", "saved.json: not a report"},
		{"// mine\n" + skill, "", "one that was edited: invalid character '/'"},
		{``, "", "is empty"},
		{skill + skill, "", "text follows its end"},
		{strings.Replace(skill, `"format": 1`, `"format": 7`, 1), "", "upgrade balance"},
		{strings.Replace(skill, "[0]", "[0, 1]", 1), "", "saved.json: the file is damaged"},
		{strings.Replace(skill, "[0]", `"none"`, 1), "", "saved.json: the file is damaged"},
		{skill, "--metric win.a", "leave out --metric"},
		{skill, "--cell 0", "leave out --cell"},
		{skill, "--from 3", "leave out --from"},
		{skill, "--format junit", `cannot be written as "junit"`},
	} {
		status, stdout, stderr := runInNewFolder(t, command("report saved.json %s", c[1]).with("saved.json", c[0]))
		if status != exitBadInput || stdout != "" || !strings.Contains(stderr, c[2]) {
			t.Errorf("%s %s: %v: %s%s", c[0], c[1], status, stdout, stderr)
		}
	}
}
