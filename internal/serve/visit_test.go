package serve

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/rules"
)

func TestAPathOpensItsGame(t *testing.T) {
	inGame(t)
	write(t, "fights/second.toml", strings.NewReplacer("rules.toml", "../rules.toml", "The duel", "Second").Replace(testDuel))
	write(t, "alone/rules.toml", testRules)
	write(t, "broken.toml", "ruleset = 'rules.toml'\n[fight")
	for path, want := range map[string]string{
		".":          "[{rules.toml [{broken.toml broken.toml} {duel.toml The duel} {fights/second.toml Second}] []}]",
		"duel.toml":  "[{rules.toml [{duel.toml The duel}] []}]",
		"rules.toml": "[{rules.toml [] []}]",
		"alone":      "[{alone [] []}]",
		"driftwood":  "[{driftwood [{driftwood-brawl ",
		"rookry":     `no such file, folder or bundled game; did you mean "rookery"?`,
	} {
		if found, err := findGames(path); !strings.Contains(strings.ReplaceAll(fmt.Sprint(found, err), `\`, "/"), want) {
			t.Errorf("%s: %v, %v; want %s", path, found, err, want)
		}
	}
}

func TestEveryBundledGameOpensOnAFightWithNumbers(t *testing.T) {
	c := open(t, "")
	for _, name := range rules.BundledNames() {
		c.ask(func(m message) bool { return m.Report == "" }, "game", name)
		if !strings.Contains(c.report(), "Who wins") || !strings.Contains(c.parts["numbers"], `name="set rules.`) {
			t.Errorf("%s: %s", name, c.text("numbers"))
		}
	}
}

func TestAnAnswerNarrows(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	var trials []string
	for _, report := range c.reports {
		trials = append(trials, regexp.MustCompile(`trials</dt><dd>([\d,]+)`).FindStringSubmatch(report)[1])
	}
	if !slices.Equal(trials, []string{"1,000", "2,000"}) {
		t.Errorf("the answers have %v trials", trials)
	}
}

func TestEditsAreListedAndUndone(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	before := c.report()
	c.do("set "+zapDC, "12", "set rules.actions.bash.result.damage", "1d10+1", "set "+zapDC, "15")
	c.want("changes", "Zap's cast DC 10 → 15 Undo Bash's damage 1d8 → 1d10+1")
	edited, address := c.report(), c.state

	c.do("set "+zapDC, "hard")
	c.want("numbers", `"hard"`)
	if c.state != address || c.report() != edited || edited == before {
		t.Error("a value that was refused has changed the answer, or one that was taken has not")
	}
	c.do("undo rules.actions.bash.result.damage", "", "set "+zapDC, "10")
	if c.text("changes") != "" || c.report() != before {
		t.Errorf("these are left: %s", c.text("changes"))
	}

	again := &client{t: t, lab: start(t, "."), state: address, parts: map[string]string{}}
	if again.do(); again.report() != edited {
		t.Error("the address does not bring the edits to another lab")
	}
}

func TestAnEditThatAFightCannotPlayIsKeptAndSaidSo(t *testing.T) {
	inGame(t)
	write(t, "sweep.toml", testDuel+`matrix = [{ name = "dc", path = "`+zapDC+`", values = [5, 15] }]`)
	c := open(t, ".")
	c.do("set "+zapDC, "12", "set rules.actions.bash.d20.cast_dc", "6", "scenario", "sweep.toml")
	c.want("changes", `12 Not played here. Axis "dc" overwrites this`)
	c.want("source", "balance run sweep.toml --set rules.actions.bash.d20.cast_dc=6")
	if strings.Contains(c.text("source"), zapDC) {
		t.Error("the command has the edit that is not played")
	}
	c.do("scenario", "duel.toml")
	c.want("source", zapDC+"=12")
}

func TestSidesAreSetUp(t *testing.T) {
	inGame(t)
	c := open(t, "rules.toml")
	c.do("drop b 0", "")
	c.want("status", "Add somebody to side b.")
	c.do("add b", "RAT", "add b", "cave_rat", "add b", "mage")
	if !strings.Contains(c.report(), "<h1>Mage against cave rat ×2, Mage</h1>") {
		t.Errorf("the fight is %s", c.state)
	}
	c.want("numbers", "Cave rat creature")
	c.do("add a", "Mgae", "count b 0", "0")
	c.want("fight", `did you mean "Mage"?`, "Give a whole number from 1 to 100")
	c.do("level a 0", "4", "add a", oddName)
	if strings.Count(c.state, `"level":4`) != 2 {
		t.Errorf("a class should join its side at the others' level: %s", c.state)
	}
}

// lurker is ours.
const lurker = `Bog Lurker
Medium monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 22 (4d8 + 4)
Speed 30 ft.
STR DEX CON INT WIS CHA
14 (+2) 12 (+1) 12 (+1) 3 (-4) 10 (+0) 5 (-3)
Senses passive Perception 10
Languages —
Challenge 1/2 (100 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 6 (1d8 + 2) piercing damage.
Dirge. The lurker sings, and each creature that hears it ages backwards and takes damage equal to its years.`

func TestAStatBlockIsPastedIntoASide(t *testing.T) {
	c := open(t, fifthEdition)
	c.do("view", "replay", "paste b", "Bog Lurker")
	if !strings.Contains(c.parts["fight"], `class="fault"`) || !strings.Contains(c.parts["fight"], "Bog Lurker</textarea>") {
		t.Errorf("half a block should be refused, and kept: %s", c.text("fight"))
	}
	c.do("drop b 0", "", "drop b 0", "", "paste b", lurker, "paste b", strings.Replace(lurker, "22 (4d8 + 4)", "44 (8d8 + 8)", 1))
	c.want("fight", "Dirge")
	c.want("numbers", "Bog lurker creature")
	if report := c.report(); !strings.Contains(report, " against Bog Lurker: ") || !strings.Contains(report, "b1 44/44") {
		t.Errorf("the second block should take the place of the first: %s", c.state)
	}
	c.do("paste a", strings.Replace(lurker, "Bog", "Fen", 1)+strings.Repeat("\n", maxState/2)+".")
	c.want("fight", "limited to 64 KiB")
}

func TestAGameThatBuildsOnFifthEditionTakesStatBlocks(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "rules.toml", `ruleset = { schema_version = "2", extends = "srd5" }`)
	c := &client{t: t, lab: start(t, "rules.toml"), parts: map[string]string{}}
	c.do("view", "replay", "paste b", lurker)
	c.want("fight", "Bog Lurker rated 0.5")
	c.do("set rules.creatures.bog_lurker.attributes.AC", "15", "view", "save")
	c.want("offers", "a pasted stat block has no file. 13 15")
}

func TestSearchFindsNumbersThatAreNotInPlay(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	if strings.Contains(c.text("numbers"), "Cave rat") {
		t.Error("the rat does not fight")
	}
	c.do("find", "hp RAT")
	if got := c.text("numbers"); got != "Numbers Cave rat creature MAX HP" {
		t.Errorf("found %q", got)
	}
	c.do("find", "actions.zap.cooldown", "set rules.actions.zap.cooldown", "2")
	c.want("numbers", "Zap action Cooldown")
	c.want("changes", "Zap's cooldown 0 → 2")
}

func TestAReplayIsToldStepByStep(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	c.do("trial", c.button("trial"))
	whole := strings.Count(c.report(), " uses ")
	c.want("offers", fmt.Sprintf("Step %d of %[1]d", whole))
	for step := range whole {
		if c.do("step", fmt.Sprint(step)); strings.Count(c.report(), " uses ") != step {
			t.Errorf("step %d tells %d actions", step, strings.Count(c.report(), " uses "))
		}
	}
}

func TestATuningIsAdopted(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	c.do("view", "tune", "vary "+zapDC, "on", "least", "70", "most", "85")
	if c.reports != nil {
		t.Error("a long job began unasked")
	}
	c.do("start", "")
	tuned := c.report()
	if c.do(); c.report() != tuned {
		t.Error("a reload loses the answer")
	}
	c.do("adopt", c.button("adopt"))
	c.want("changes", "Zap's cast DC 10 → ")
	if !regexp.MustCompile(`wins (7\d|8[0-4])\.\d% of fights`).MatchString(c.report()) {
		t.Errorf("the win rate is not in the band: %s", c.text("changes"))
	}
}

func TestATunedCountGoesToItsSide(t *testing.T) {
	inGame(t)
	c := open(t, "rules.toml")
	c.do("drop b 0", "", "add b", "rat", "view", "tune", "vary combatants.cave_rat.count", "on", "least", "20", "most", "80", "start", "")
	c.want("numbers", "In this fight Count Level")
	c.do("adopt", c.button("adopt"))
	if !strings.Contains(c.report(), "<h1>Mage against cave rat ×2</h1>") || c.text("changes") != "" {
		t.Errorf("the page is %s", c.state)
	}
}

func TestAFixLeavesWhatIsLocked(t *testing.T) {
	inGame(t)
	write(t, "rules.toml", strings.Replace(testRules, "2d6", "5d6", 1))
	c := open(t, ".")
	c.do("view", "fix", "start", "")
	path := regexp.MustCompile(`"path":"(.+?)"`).FindStringSubmatch(c.button("adopt"))[1]
	c.do("lock "+path, "on")
	c.want("tools", "It leaves "+describe(path)+" alone.")
	if other := c.button("adopt"); strings.Contains(other, path) {
		t.Errorf("%s is changed all the same: %s", path, other)
	}
}

func TestAnEditIsShownBesideHowItWas(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	was := regexp.MustCompile(`wins ([\d.]+%) of fights`).FindStringSubmatch(c.report())[1]
	c.do("set "+zapDC, "15")
	c.want("offers", "Before your changes, side a won "+was)

	fresh := &client{t: t, lab: start(t, "."), state: c.state, parts: map[string]string{}}
	fresh.do()
	fresh.want("offers", "Before your changes, side a won "+was)
}

func TestOnlyWhatDecidesAFightIsListed(t *testing.T) {
	inGame(t)
	write(t, "rules.toml", strings.Replace(testRules, `["zap"]`, `["zap"]
unlocks.level_3.attributes.MAX_HP = 4`, 1)+`
[actions.flurry]
requires = { ability = "zap", when = "HP > 3" }
steps = { use = "jolt", repeat = 2 }

[actions.jolt]
requires.ability = "jolt"
result.damage = "1d4"
`)
	c := open(t, "rules.toml")
	c.want("numbers", "Mage side a Flurry Times Zap Cast DC Damage Mage class MAX HP Jolt Damage")
	c.do("level a 0", "3")
	c.want("numbers", "MAX HP MAX HP at level 3")
	c.do("find", "when")
	c.want("numbers", "Flurry action Requires when")
}

func TestEldironsLooksAreLeftOutAndItsHealthIsExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "rules.toml", `attributes = { defaults = { HP = 10, MAX_HP = 10 }, roles = { health = "HP", max_health = "MAX_HP" } }
combat.unarmed_damage.roll = "1d3"
actions.swing = { kind = "attack", target = "hostile_entity", result.damage = "weapon" }
classes.Brawler.attributes = { HP = 12, MAX_HP = 12, hair_index = 4 }`)
	c := open(t, "rules.toml")
	if c.want("numbers", "HP MAX HP"); strings.Contains(c.text("numbers"), "Hair") {
		t.Error(c.text("numbers"))
	}
	c.do("set rules.classes.Brawler.attributes.MAX_HP", "-5")
	c.want("numbers", "MAX_HP comes to -5")
	c.do("set rules.classes.Brawler.attributes.MAX_HP", "20")
	c.want("changes", "A fight starts at HP")
	c.do("set rules.classes.Brawler.attributes.HP", "20")
	if strings.Contains(c.text("changes"), "starts") {
		t.Error(c.text("changes"))
	}
}

func TestAFieldRefusesToLeaveNoHealth(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	before := c.report()
	for typed, why := range map[string]string{"-5": "Mage's MAX_HP comes to -5, which leaves no room for health; make it 1 or more", "0": "starts with no health"} {
		c.do("set rules.classes.Mage.attributes.MAX_HP", typed)
		if c.want("numbers", why); c.text("changes") != "" || c.report() != before {
			t.Errorf("%s was taken: %s", typed, c.text("changes"))
		}
	}
	c.do("set "+zapDC, "0")
	c.want("changes", "10 → 0")
}

func TestAFixIsAdopted(t *testing.T) {
	inGame(t)
	write(t, "rules.toml", strings.Replace(testRules, "2d6", "5d6", 1))
	c := open(t, ".")
	c.do("view", "fix", "start", "")
	c.do("adopt", c.button("adopt"), "view", "fix", "start", "")
	if c.report(); c.text("changes") == "" || c.text("offers") != "" || savedRules(t) != strings.Replace(testRules, "2d6", "5d6", 1) {
		t.Errorf("with the changes %q, nothing should be left to fix, and no file written: %s", c.text("changes"), c.text("offers"))
	}
}

func TestSavingWritesWhatItShowed(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	c.do("set "+zapDC, "12", "view", "save")
	c.want("offers", "Zap's cast DC rules.toml:8 10 12")
	shown := c.button("save")

	c.do("set "+zapDC, "13", "save", shown)
	if c.want("notice", "Nothing is written"); savedRules(t) != testRules {
		t.Fatal("it wrote what it had not shown")
	}
	c.do("save", c.button("save"))
	c.want("notice", "Saved to rules.toml.")
	if got := savedRules(t); got != strings.Replace(testRules, "= 10 #", "= 13 #", 1) || c.text("changes") != "" {
		t.Errorf("the changes are %q, and the file is:\n%s", c.text("changes"), got)
	}
	c.saveElsewhere("duel.toml", testDuel+"\n")
	if c.want("notice", "Saved"); !strings.Contains(c.parts["numbers"], `value="13"`) {
		t.Error("the page has not read the file again")
	}
}

func TestSavingSparesAFileThatWasSavedElsewhere(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	c.do("set "+zapDC, "12", "view", "save")
	theirs := "# Theirs.\n" + testRules
	write(t, "rules.toml", theirs)
	c.do("save", c.button("save"))
	if files, _ := os.ReadDir("."); savedRules(t) != theirs || len(files) != 2 {
		t.Errorf("it wrote: %v", files)
	}
}

func TestFilesThatAreSavedElsewhereArePickedUp(t *testing.T) {
	for _, path := range []string{".", "rules.toml"} {
		t.Run(path, func(t *testing.T) {
			inGame(t)
			write(t, "rules.toml", strings.Replace(testRules, "cast_dc = 10", "cast_cd = 10", 1))
			c := open(t, path)
			c.want("status", "rules.toml:8", "cast_cd")
			c.saveElsewhere("rules.toml", testRules)
			first := c.report()
			c.saveElsewhere("rules.toml", strings.Replace(testRules, "2d6", "3d6", 1))
			if c.report() == first || c.text("status") != "" {
				t.Errorf("the answer is the same: %s", c.text("status"))
			}
		})
	}
}

func TestANewScenarioIsListed(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	c.saveElsewhere("new.toml", strings.Replace(testDuel, "The duel", "Newcomer", 1))
	c.want("fight", "Newcomer")
}

func TestADamagedAddressStartsAfresh(t *testing.T) {
	inGame(t)
	c := open(t, ".")
	first := c.report()
	c.state = c.state[:10]
	if c.do(); c.report() != first {
		t.Error("it shows another fight")
	}
	c.want("notice", "The address is damaged")
}
