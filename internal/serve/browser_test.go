//go:build browser

package serve

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A tab is a page of the lab in Chromium.
type tab struct {
	*testing.T
	ctx context.Context
}

// TestInABrowser needs chromium on the PATH; .ci/browser runs it.
func TestInABrowser(t *testing.T) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.StartTimeout(2*time.Minute))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root otherwise
	}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	defer cancel()
	ctx, cancel = chromedp.NewContext(ctx)
	defer cancel()
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]func(tab){
		"edit, reload and undo": editReloadAndUndo, "a bad value": badValue, "set up and watch": setUpAndWatch, "tune and save": tuneAndSave,
		"audit and stop": auditAndStop, "a broken file": brokenFile, "every view on a phone": everyViewOnAPhone, "quick edits": quickEdits,
		"a stat block": statBlock, "search by keyboard": searchByKeyboard, "fix": fixAnotherWay,
	} {
		t.Run(name, func(t *testing.T) {
			inGame(t)
			ctx, cancel := context.WithTimeout(ctx, 8*time.Minute)
			defer cancel()
			b := tab{t, ctx}
			b.do(chromedp.ResetViewport(), chromedp.Navigate(start(t, ".").URL()))
			b.see("#report", "The duel")
			test(b)
			if b.is(`document.querySelector("img") !== null`) {
				t.Error("a name has become markup")
			}
		})
	}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, script string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		b.Fatalf("%s: %v", script, err)
	}
	return value
}

func (b tab) is(script string) bool { b.Helper(); return evaluate[bool](b, script) }

func element(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ")"
}

func named(name string) string { return "[name=" + strconv.Quote(name) + "]:not([type=range])" }

func (b tab) text(selector string) string {
	b.Helper()
	return evaluate[string](b, element(selector)+`?.innerText ?? ""`)
}

func (b tab) idle() {
	b.Helper()
	eventually(b, "the page is idle", func() bool { return b.is(`!document.body.hasAttribute("aria-busy")`) })
}

// see waits for text, and then for the page to be idle.
func (b tab) see(selector, text string) {
	b.Helper()
	eventually(b, selector+" has "+text, func() bool { return strings.Contains(b.text(selector), text) })
	b.idle()
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
	b.idle()
}

// keys types over what a field holds.
func (b tab) keys(name, keys string) {
	b.Helper()
	b.is(fmt.Sprintf("%s.focus(), %[1]s.select(), true", element(named(name))))
	b.do(chromedp.KeyEvent(keys))
	b.idle()
}

func (b tab) choose(name, value string) {
	b.Helper()
	b.is(fmt.Sprintf(`%s.value = %q, %[1]s.dispatchEvent(new Event("input", {bubbles: true}))`, element(named(name)), value))
	b.idle()
}

func (b tab) turnTo(view string) { b.Helper(); b.click("#tabs [value=" + view + "]") }

const verdict = "#report > p"

func editReloadAndUndo(b tab) {
	before := b.text(verdict)
	b.keys("set "+zapDC, "14"+kb.ArrowUp)
	b.see("#changes", "Zap's cast DC 10 → 15")
	after := b.text(verdict)
	if after == before || !b.is(`document.activeElement.value === "15" && document.activeElement.previousElementSibling.value === "15"`) {
		b.Errorf("the answer or the slider has not moved, or the field has lost the keyboard: %s", after)
	}
	b.do(chromedp.Reload())
	b.see(verdict, after)
	b.see("#command", "balance run duel.toml --set "+zapDC+"=15")
	b.turnTo("diff")
	b.see("#report", "Side a's win rate falls")
	b.turnTo("run")
	b.click(named("undo " + zapDC))
	b.see(verdict, before)
	b.is("history.back(), true")
	b.see(verdict, after)
}

func badValue(b tab) {
	before := b.text(verdict)
	b.keys("set rules.actions.zap.result.damage", "lots")
	b.see(".knob .fault", "lots")
	if b.text(verdict) != before || b.text("#changes") != "" {
		b.Error("the last good answer is gone")
	}
}

func setUpAndWatch(b tab) {
	b.choose("scenario", "")
	b.see("#report h1", "Mage against "+oddName)
	b.keys("add a", "rat"+kb.Enter)
	b.keys("count a 1", "3")
	b.see("#report h1", "Mage, cave rat ×3 against "+oddName)
	b.click(".watch button")
	b.click("#steps .main") // from the start
	b.click("#steps .main")
	b.do(chromedp.KeyEvent(kb.Enter)) // the button has kept the keyboard
	b.see("#steps", "Step 2 of")
	if n := strings.Count(b.text("#report section"), " uses "); n != 2 {
		b.Errorf("%d actions are told", n)
	}
}

func statBlock(b tab) {
	b.do(chromedp.Navigate(start(b, "").URL()))
	b.see("#report h1", "Wizard against ")
	b.click("#elsewhere button")
	b.see("#fight", "Paste a stat block")
	b.click(named("drop b 1"))
	b.click(named("drop b 0"))
	b.click("#pasting summary")
	b.is(fmt.Sprintf("%s.value = %q, true", element("textarea"), lurker))
	b.click("#paste [value=b]")
	b.see("#report h1", "against Bog Lurker")
	b.see("#unplayed", "Dirge")
}

func tuneAndSave(b tab) {
	b.turnTo("tune")
	b.click(named("vary " + zapDC))
	b.keys("most", "85")
	b.keys("least", "70")
	b.click("#start")
	b.click(named("adopt"))
	b.see("#before", "Before your changes")
	b.turnTo("save")
	b.see("#offers", "rules.toml:8")
	b.click(named("save"))
	b.see("#notice", "Saved to rules.toml.")
	if savedRules(b) == testRules || b.text("#changes") != "" {
		b.Error("the change is not in the file")
	}
}

func searchByKeyboard(b tab) {
	if b.do(chromedp.KeyEvent("/")); !b.is(`document.activeElement.id === "find"`) {
		b.Fatal("/ does not lead to the search")
	}
	b.keys("find", "rat health")
	eventually(b, "only the rat's is left", func() bool {
		return strings.Join(strings.Fields(b.text("#numbers")), " ") == "Numbers Cave rat creature MAX HP"
	})
	b.do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.ArrowUp))
	b.see("#changes", "Cave rat's MAX HP 5 → 6")
}

func fixAnotherWay(b tab) {
	b.keys("set rules.actions.zap.result.damage", "5d6")
	b.turnTo("fix")
	b.click("#start")
	b.click("#proposal .plain")
	b.see("#tools", "It leaves ")
	b.click(named("adopt"))
	b.see("#offers", "rules.toml:")
}

func auditAndStop(b tab) {
	b.turnTo("audit")
	b.click("#start")
	b.see("#report h1", "Audit of")
	b.see("#report", oddName)
	write(b, "duel.toml", strings.Replace(testDuel, "2000", "10_000_000_000", 1))
	b.do(chromedp.Click(chromedp.CSS("#tabs [value=run]")))
	eventually(b, "the endless run is under way", func() bool { return strings.Contains(b.text("#command"), "--trials 20000") })
	b.click("#stop")
	b.see("#notice", "Stopped")
	b.see("#command", "--trials ")
}

func brokenFile(b tab) {
	before := b.text(verdict)
	write(b, "rules.toml", strings.Replace(testRules, `"2d6"`, `"2d6`, 1))
	b.see("#status", "rules.toml:9")
	if b.text(verdict) != before || !b.is(element("#answer.stale")+" !== null") {
		b.Error("the last good answer should stay, and be marked as old")
	}
	write(b, "rules.toml", strings.Replace(testRules, "2d6", "9d6", 1))
	eventually(b, "the answer moves", func() bool { return b.text(verdict) != before && b.text("#status") == "" })
}

func everyViewOnAPhone(b tab) {
	b.do(chromedp.EmulateViewport(360, 740))
	b.keys("set "+zapDC, "12")
	for _, w := range views {
		if b.turnTo(w.ID); b.is(element("#start:enabled") + " !== null") {
			b.click("#start")
		}
		if b.is(`[...document.querySelectorAll("html, main, aside")].some(e => e.scrollWidth > e.clientWidth)`) {
			b.Errorf("%s is wider than the screen", w.Title)
		}
	}
}

// quickEdits moves two sliders faster than they are answered, and loses no move.
func quickEdits(b tab) {
	b.is(`(() => {
		const sliders = [...document.querySelectorAll("[type=range][name$=cast_dc]")];
		for (let i = 0; i <= 200; i++) for (const slider of sliders) {
			slider.value = 1 + i % 13;
			slider.dispatchEvent(new Event("input", {bubbles: true}));
		}
		return true;
	})()`)
	b.see("#command", "balance run duel.toml --set "+zapDC+"=6 --set rules.actions.bash.d20.cast_dc=6")
}
