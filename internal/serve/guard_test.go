package serve

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOnlyTheLabsOwnPageIsAnswered(t *testing.T) {
	lab := start(t, "")
	address := lab.listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		t.Fatalf("it listens on %v", address)
	}
	own, token, local := lab.origin(), "/"+lab.token, fmt.Sprint("localhost:", address.Port)
	for name, c := range map[string]struct {
		method, path, host, origin, body string
		want                             int
	}{
		"the page":               {"GET", token + "/", "", "", "", 200},
		"the page without its /": {"GET", token, "", "", "", 200},
		"a question":             {"POST", token + "/ask", "", own, "{}", 200},
		"by the name localhost":  {"POST", token + "/ask", local, "http://" + local, "{}", 200},
		"no token":               {"GET", "/", "", "", "", 403},
		"a question without it":  {"POST", "/ask", "", own, "{}", 403},
		"half a token":           {"GET", token[:9] + "/", "", "", "", 403},
		"another host":           {"GET", token + "/", fmt.Sprint("other.example:", address.Port), "", "", 403},
		"and its own origin":     {"POST", token + "/ask", "other.example", "http://other.example", "{}", 403},
		"another origin":         {"POST", token + "/ask", "", "http://other.example", "{}", 403},
		"another that reads":     {"GET", token + "/edition", "", "http://other.example", "", 403},
		"a sandboxed origin":     {"POST", token + "/ask", "", "null", "{}", 403},
		"no origin":              {"POST", token + "/ask", "", "", "{}", 403},
		"a question by GET":      {"GET", token + "/ask", "", "", "", 405},
		"a file by its name":     {"GET", token + "/serve.go", "", "", "", 404},
		"a template":             {"GET", token + "/answer.tmpl", "", "", "", 404},
		"no JSON":                {"POST", token + "/ask", "", own, "{", 400},
		"the longest request":    {"POST", token + "/ask", "", own, strings.Repeat(" ", maxRequest-2) + "{}", 200},
		"a longer one":           {"POST", token + "/ask", "", own, strings.Repeat(" ", maxRequest-1) + "{}", 413},
		"too many acts":          {"POST", token + "/ask", "", own, `{"acts":[` + strings.Repeat("{},", maxEdits) + "{}]}", 400},
	} {
		request, _ := http.NewRequestWithContext(t.Context(), c.method, own+c.path, strings.NewReader(c.body))
		if c.host != "" {
			request.Host = c.host // only the header: the request still goes to the lab
		}
		if c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(name, err)
		}
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%s: %s, want %d", name, response.Status, c.want)
		}
	}
	if other := start(t, ""); other.token == lab.token {
		t.Error("two labs have one token")
	}
}

func TestNoFileOutsideTheGameIsRead(t *testing.T) {
	const mark = "Elsewhere"
	outside := t.TempDir()
	rules, duel, character := filepath.Join(outside, "rules.toml"), filepath.Join(outside, "duel.toml"), filepath.Join(outside, "1d4.toml")
	write(t, rules, strings.ReplaceAll(testRules, "cave_rat", mark))
	write(t, duel, strings.ReplaceAll(testDuel, "The duel", mark))
	write(t, character, mark+" is not TOML")
	inGame(t)
	write(t, "1d4+1.toml", "attributes.MAX_HP = 9")
	write(t, "duel.toml", strings.Replace(testDuel, `mage.class = "Mage"`, `mage = { class = "Mage", character = "1d4+1.toml" }`, 1))
	c := open(t, ".")
	unchanged, first := c.report(), c.state

	for path, value := range map[string]string{
		"ruleset": rules, "bases": rules, "rules.ruleset.extends": rules, "combatants.mage.character": character,
		"rules.ability_tables": fmt.Sprintf("[{file = %q}]", rules), "combatants.mage": fmt.Sprintf("{character = %q}", character),
		"trials": "1000000000",
	} {
		c.state = first
		if c.do("set "+path, value); c.state != first {
			t.Errorf("%s was set", path)
		}
		c.state = state{Game: "rules.toml", Scenario: "duel.toml", Edits: []edit{{path, value}}}.String()
		if c.do(); c.report() != unchanged {
			t.Errorf("%s was played", path)
		}
		c.want("changes", "Not played here. This fight has no such number")
	}
	for want, s := range map[string]state{
		"is not a scenario of this game": {Game: "rules.toml", Scenario: duel},
		"This lab has no game":           {Game: rules},
		"the rules have no character":    {Game: "rules.toml", Sides: [2][]member{{{ID: character, Kind: "character", Count: 1}}, {{ID: "Mage", Kind: "class", Count: 1}}}},
	} {
		c.state = s.String()
		c.do()
		c.parts["status"] += c.parts["notice"]
		if c.want("status", want); strings.Contains(fmt.Sprint(c.parts, c.reports), mark) {
			t.Errorf("%v was read", s)
		}
	}
	c.do("game", rules)
	c.want("notice", "This lab has no game")
}

func TestABundledGameIsNeverWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	c := open(t, "")
	c.do("set rules.actions.firebolt.d20.cast_dc", "11", "view", "save")
	c.want("offers", "[rules.actions.firebolt.d20] cast_dc = 11")
	c.do("save", "")
	c.want("notice", "Nothing is written")
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("it wrote %v", files)
	}
}

func TestWhatIsPastALimitIsRefused(t *testing.T) {
	inGame(t)
	for name, to := range map[string]int{"wide.toml": maxCells, "wider.toml": maxCells + 1} {
		write(t, name, testDuel+fmt.Sprintf(`matrix = [{ path = "fight.max_time", range = { from = 1, to = %d } }]`, to))
	}
	c := open(t, ".")
	c.do("view", "audit", "scenario", "wide.toml")
	c.want("tools", "Audit the game")
	c.do("scenario", "wider.toml")
	c.want("status", "has 1001 cells, and the lab shows at most 1000")

	c.state = state{Game: "rules.toml", Edits: make([]edit, maxEdits+1)}.String()
	c.do()
	c.want("notice", "at most 200 changes")

	mage := member{ID: "Mage", Kind: "class", Level: 1, Count: 1}
	c.state = state{Game: "rules.toml", View: "audit", Sides: [2][]member{slices.Repeat([]member{mage}, maxMembers), {mage}}}.String()
	c.do("add a", "cave rat")
	c.want("fight", "A side has at most 20 rows")
}

func TestUsersTextStaysText(t *testing.T) {
	inGame(t)
	write(t, "duel.toml", strings.Replace(testDuel, "The duel", oddName, 1))
	c := open(t, ".")
	for _, step := range [][]string{
		{"scenario", ""}, {"set " + `rules.classes."` + oddName + `".attributes.MAX_HP`, "30"}, {"set " + zapDC, oddName},
		{"add a", oddName + "?"}, {"find", oddName}, {"view", "save"}, {"view", "replay"}, {"game", oddName}, {"scenario", oddName},
	} {
		c.do(step...)
		if page := fmt.Sprint(c.parts, c.reports); strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img") {
			t.Errorf("after %q the name is not text", step)
		}
	}
}
