package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"html"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// oddName would be markup, and would fetch a picture, if a page did not escape it.
const oddName = `<b>&<img src=x>`

const (
	testRules = `# A comment that saving must keep.
ruleset.schema_version = "2"
attributes = { resources = ["HP"], roles = { health = "HP", max_health = "MAX_HP" }, defaults = { MAX_HP = 20 } }
combat.clock = "rounds"

[actions.zap]
requires.ability = "zap"
d20.cast_dc = 10 # hard enough
result.damage = "2d6"

[actions.bash]
requires.ability = "bash"
d20.cast_dc = 5
result.damage = "1d8"

[classes.Mage]
attributes.MAX_HP = 18
unlocks.level_1.abilities = ["zap"]

[classes."` + oddName + `"]
attributes.MAX_HP = 22
unlocks.level_1.abilities = ["bash"]

[creatures.cave_rat]
abilities = ["bash"]
attributes.MAX_HP = 5
`
	testDuel = `name = "The duel"
ruleset = "rules.toml"
trials = 2000
combatants = { mage.class = "Mage", other.class = "` + oddName + `" }
fight = { a = ["mage"], b = ["other"] }
`
	zapDC = "rules.actions.zap.d20.cast_dc"
)

// inGame moves the test to a folder that holds a game.
func inGame(t testing.TB) {
	t.Chdir(t.TempDir())
	write(t, "rules.toml", testRules)
	write(t, "duel.toml", testDuel)
}

func write(t testing.TB, name, text string) {
	t.Helper()
	draft := filepath.Join(filepath.Dir(name), ".draft") // so that the lab sees one change, and never half a file
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(draft, []byte(text), 0o666), os.Rename(draft, name)); err != nil {
		t.Fatal(err)
	}
}

func savedRules(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// start serves a lab until the test ends.
func start(t testing.TB, path string) *Lab {
	t.Helper()
	lab, err := Listen(Options{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan error)
	go func() { done <- lab.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-done; !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	})
	return lab
}

// A client does what the page's script does.
type client struct {
	t     testing.TB
	lab   *Lab
	state string
	parts map[string]string
	// reports are those that the last question brought.
	reports []string
}

func open(t testing.TB, path string) *client {
	c := &client{t: t, lab: start(t, path), parts: map[string]string{}}
	c.do()
	return c
}

func (l *Lab) origin() string { return "http://" + l.listener.Addr().String() }

// ask sends acts, as names and values in turn, and hangs up once see returns false.
func (c *client) ask(see func(message) bool, pairs ...string) {
	c.t.Helper()
	q := question{State: c.state}
	for i := 0; i < len(pairs); i += 2 {
		q.Acts = append(q.Acts, act{pairs[i], pairs[i+1]})
	}
	body, _ := json.Marshal(q)
	request, _ := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.lab.URL()+"ask", bytes.NewReader(body))
	request.Header.Set("Origin", c.lab.origin())
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	c.reports = nil
	for decoder := json.NewDecoder(response.Body); decoder.More(); {
		var m message
		if err := decoder.Decode(&m); err != nil {
			c.t.Fatal(response.Status, err)
		}
		if maps.Copy(c.parts, m.Parts); m.State != "" {
			c.state = m.State
		}
		if m.Report != "" {
			c.reports = append(c.reports, m.Report)
		}
		if !see(m) {
			return
		}
	}
}

func (c *client) do(pairs ...string) {
	c.t.Helper()
	c.ask(func(message) bool { return true }, pairs...)
}

var tag = regexp.MustCompile(`<[^>]*>`)

// text returns the words of a part of the page.
func (c *client) text(part string) string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(c.parts[part], " "))), " ")
}

func (c *client) want(part string, phrases ...string) {
	c.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(c.text(part), phrase) {
			c.t.Errorf("%s lacks %q:\n%.600s\nstatus: %s", part, phrase, c.text(part), c.text("status"))
		}
	}
}

// button returns the value of the button with a name among the offers.
func (c *client) button(name string) string {
	c.t.Helper()
	found := regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(c.parts["offers"])
	if found == nil {
		c.t.Fatalf("there is no button to %s: %s %s", name, c.text("offers"), c.text("status"))
	}
	return html.UnescapeString(found[1])
}

// report returns the last answer.
func (c *client) report() string {
	c.t.Helper()
	if c.reports == nil {
		c.t.Fatalf("there is no answer: %s", c.text("status"))
	}
	return c.reports[len(c.reports)-1]
}

// saveElsewhere writes a file, and asks again once the lab has noticed.
func (c *client) saveElsewhere(name, text string) {
	c.t.Helper()
	before := c.lab.shelf.edition()
	write(c.t, name, text)
	eventually(c.t, "the lab notices "+name, func() bool { return c.lab.shelf.edition() > before })
	c.do()
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}
