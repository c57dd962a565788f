package main

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// oddName would be markup, and would fetch a picture, if a page did not escape it.
const oddName = `<b>&<img src=x>`

var pageCommands = map[string]string{
	"run":         "run fight.toml --trials 200",
	"cell":        "run fight.toml --trials 200 --cell 0",
	"diff":        "diff fight.toml --trials 200 --set rules.actions.hit.d20.cast_dc=12",
	"sensitivity": "sensitivity fight.toml --trials 200",
	"tune":        "tune fight.toml --vary combatants.x.attributes.MAX_HP=5..20 --target win.a=0.3..0.9",
	"replay":      "replay fight.toml",
	"audit":       "audit rules.toml --trials 200",
}

// inspector opens each page at a phone's width and writes down what the browser made of it.
const inspector = `<!doctype html><body>%s<pre></pre><script>
onload = () => document.querySelector("pre").textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
  const page = frame.contentDocument, charts = [...page.querySelectorAll("main > figure .chart")];
  const hasInk = chart => [...chart.querySelectorAll("rect:not(.target), polyline, td[style]")].some(mark => mark.getBoundingClientRect().width > 1);
  return {
    name: frame.name, text: page.body.innerText, charts: charts.length, drawn: charts.filter(hasInk).length,
    foreign: page.querySelectorAll("img, script, link:not([href^='data:']), [src]").length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  };
}))</script>`

func TestPagesInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("BALANCE_BROWSER_TEST") == "required" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("there is no chromium on the PATH")
	}
	served := drawPages(t)
	var requests sync.Map
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Store(r.URL.Path, true)
		_, _ = io.WriteString(w, served[r.URL.Path])
	}))
	defer server.Close()

	var pages []struct {
		Name, Text                       string
		Charts, Drawn, Foreign, Overflow int
	}
	if err := json.Unmarshal(visit(t, browser, server.URL), &pages); err != nil || len(pages) != len(pageCommands) {
		t.Fatalf("%d pages were seen: %v", len(pages), err)
	}
	for _, p := range pages {
		if p.Charts == 0 || p.Drawn != p.Charts {
			t.Errorf("%s: %d of %d charts are drawn", p.Name, p.Drawn, p.Charts)
		}
		if !strings.Contains(p.Text, oddName) || p.Foreign > 0 {
			t.Errorf("%s: %d elements could fetch something, and %s should be text in:\n%.300s", p.Name, p.Foreign, oddName, p.Text)
		}
		if p.Overflow > 0 {
			t.Errorf("%s: the page is %d pixels wider than a phone", p.Name, p.Overflow)
		}
	}
	for path := range requests.Range {
		if served[path.(string)] == "" && path != "/favicon.ico" {
			t.Errorf("a page asked for %s", path)
		}
	}
}

// drawPages returns each kind of page by its path, and at / the inspector.
func drawPages(t *testing.T) map[string]string {
	t.Chdir(t.TempDir())
	save(t, "rules.toml", smallRules+fmt.Sprintf("classes = { %q = {}, Plain.attributes.MAX_HP = 12 }", oddName))
	save(t, "fight.toml", smallDuel+fmt.Sprintf(`name = %q
matrix = [{ name = %[1]q, path = "combatants.y.attributes.MAX_HP", values = [8, 9, 10] }, { path = "fight.max_time", values = [50, 60] }]`, oddName))
	served, frames := map[string]string{}, ""
	for name, line := range pageCommands {
		var page, stderr strings.Builder
		if balance(t.Context(), strings.Fields(line+" --format html"), &page, &stderr) == exitBadInput {
			t.Fatalf("%s: %s", line, &stderr)
		}
		served["/"+name] = page.String()
		frames += fmt.Sprintf(`<iframe name="%s" src="/%[1]s" width="390"></iframe>`, name)
	}
	served["/"] = fmt.Sprintf(inspector, frames)
	return served
}

// visit returns the text of the first pre element once the page's script has run.
func visit(t *testing.T, browser, url string) []byte {
	args := strings.Fields("--headless --disable-gpu --disable-dev-shm-usage --disable-breakpad --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium will not start as root otherwise
	}
	profile, err := os.MkdirTemp("", "chromium") // its helpers may outlive it, and would fail the clearing of t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, browser, append(args, "--user-data-dir="+profile, url)...)
	cmd.WaitDelay = 10 * time.Second
	dom, err := cmd.Output()
	found := regexp.MustCompile(`<pre>(.+)</pre>`).FindSubmatch(dom)
	if found == nil {
		t.Fatalf("the browser gave no answer: %v\n%s", err, dom)
	}
	return []byte(html.UnescapeString(string(found[1])))
}
