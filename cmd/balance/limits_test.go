package main

import (
	"archive/zip"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A trialRun is a command line, run beside a small duel, and the other files that it needs.
type trialRun struct {
	args  []string
	files [][2]string
}

func (r trialRun) with(name, text string) trialRun {
	r.files = append(r.files, [2]string{name, text})
	return r
}

const smallRules = `
ruleset.schema_version = "2"
attributes = { resources = ["HP"], progression = ["LEVEL"], roles = { health = "HP", max_health = "MAX_HP", level = "LEVEL" }, defaults = { MAX_HP = 10, MIGHT = 2 } }
combat.clock = "rounds"
actions.hit = { d20.cast_dc = 2, result.damage = "1d4" }
conditions.mark.stacking = "stack"
`

const smallDuel = `
ruleset = "rules.toml"
trials = 1
combatants = { x.priority = ["hit"], y.priority = ["hit"] }
fight = { a = ["x"], b = ["y"] }
`

// runInNewFolder returns the exit status and both outputs.
func runInNewFolder(t *testing.T, run trialRun) (status exitStatus, stdout, stderr string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, file := range run.with("rules.toml", smallRules).with("fight.toml", smallDuel).files {
		save(t, file[0], file[1])
	}
	var out, errs strings.Builder
	return balance(t.Context(), run.args, &out, &errs), out.String(), errs.String()
}

func save(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func command(format string, args ...any) trialRun {
	return trialRun{args: strings.Fields(fmt.Sprintf(format, args...))}
}

// overridden plays the duel with some TOML merged onto it.
func overridden(format string, args ...any) trialRun {
	return command("run fight.toml --format json --override change.toml").with("change.toml", fmt.Sprintf(format, args...))
}

func withTable(text string) trialRun {
	return command("rules check table.toml").with("t.csv", text).with("table.toml", "ability_tables = [{ file = 't.csv', class = 'C' }]"+smallRules)
}

const smallBlock = "\nAC 9\nHP 3\nSTR 9 DEX 9 CON 9 INT 9 WIS 9 CHA 9\n"

// claimingToHold returns an archive whose directory gives it a size.
func claimingToHold(size uint64) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: size}) // a Builder does not fail
	_ = archive.Close()
	return out.String()
}

// numbered joins the format's text for each number from 1 to n. %[2]d is the number before.
func numbered(n int64, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i+1, i)
	}
	return b.String()
}

func times(n int64, text string) string { return strings.Repeat(text, int(n)) }

// sized gives, for each limit that can be met exactly, a run of size n.
var sized = map[string]func(n int64) trialRun{
	"MiB in a ruleset, scenario, table or character file": func(n int64) trialRun { return overridden("%s", times(n<<20, "#")) },
	"Rows of a table or a sheet":                          func(n int64) trialRun { return withTable("name,damage\n" + numbered(n, "a%[1]d,1\n")) },
	"Columns of a table or a sheet":                       func(n int64) trialRun { return withTable("name,damage" + numbered(n-2, ",extra%[1]d") + "\na,1") },
	"Traits and actions of a stat block": func(n int64) trialRun {
		return command("import imp.txt").with("imp.txt", "Imp"+smallBlock+times(n, "Amphibious. It swims.\n"))
	},
	"A number, up or down":             func(n int64) trialRun { return overridden("combatants.x.attributes.MIGHT = -%d", n) },
	"Experience, and a curve's values": func(n int64) trialRun { return overridden("rules.progression.xp_table.level_2 = %d", n) },
	"A tool's counts, ticks and millimetres": func(n int64) trialRun {
		return overridden("[rules]\ncombat.clock = 'realtime'\ntools.t = { action = 'work', windup_ticks = 1, recover_ticks = 1, reach_mm = %d }", n)
	},
	"A time, in rounds or seconds": func(n int64) trialRun { return overridden("fight.max_time = %d", n) },
	"A distance, in tiles":         func(n int64) trialRun { return overridden("fight.distance = %d", n) },
	"A level":                      func(n int64) trialRun { return overridden("combatants.x.level = %d", n) },
	"Stacks of a condition":        func(n int64) trialRun { return overridden("rules.conditions.mark.max_stacks = %d", n) },
	"Targets of an action":         func(n int64) trialRun { return overridden("rules.actions.hit.targets = %d", n) },
	"Dice in a term":               func(n int64) trialRun { return command("roll %dd2", n) },
	"Sides of a die":               func(n int64) trialRun { return command("roll d%d", n) },
	"Terms of dice":                func(n int64) trialRun { return command("roll d2%s", times(n-1, "+d2")) },
	"Characters of dice":           func(n int64) trialRun { return trialRun{args: []string{"roll", "d2+" + times(n-4, " ") + "1"}} },
	"Characters of a formula":      func(n int64) trialRun { return trialRun{args: []string{"rules", "eval", "1+" + times(n-3, " ") + "1"}} },
	"Parentheses, calls and signs inside one another": func(n int64) trialRun {
		return command("rules eval %s1%s", times(n, "("), times(n, ")"))
	},
	"Combatants on a side, companions included": func(n int64) trialRun { return overridden("fight.a = [%s]", times(n, "'x',")) },
	"A combatant's count":                       func(n int64) trialRun { return overridden("combatants.x.count = %d", n) },
	"Names to choose parties from": func(n int64) trialRun {
		return overridden("matrix = [{ path = 'fight.a', choose = { from = [%s], size = 1 } }]\n%s", numbered(n, "'c%[1]d',"), numbered(n, "combatants.c%[1]d = {}\n"))
	},
	"Keys of `[metrics]`":                         func(n int64) trialRun { return overridden("[metrics]\n%s", numbered(n, "m%[1]d = 'win.a'\n")) },
	"A value of a key of `[metrics]`, up or down": func(n int64) trialRun { return overridden("metrics.m = '%d'", n) },
	"Rooms of a crawl": func(n int64) trialRun {
		return command("run crawl.toml").with("crawl.toml", "ruleset = 'rules.toml'\ntrials = 1\ncombatants.x = {}\n[crawl]\nparty = ['x']\nstart = 'r0'\n"+
			numbered(n-1, "rooms.r%[2]d.exits = ['r%[1]d']\n")+fmt.Sprintf("rooms.r%d.enemies = ['x']", n-1))
	},
	"Depth of a chain of triggers": func(n int64) trialRun {
		return overridden("combatants.y.triggers = ['echo']\nrules.actions.hit.result.apply_condition = 'mark'\n"+
			"rules.triggers.echo = { on = 'condition_applied', charges = %d, result.apply_condition = 'mark' }", n)
	},
	"Repeats of a step": func(n int64) trialRun {
		return overridden("rules.actions.hit.steps = { repeat = 'MIGHT + %d', damage = 0 }", n-2)
	},
	"A value in a fight, up or down": func(n int64) trialRun {
		return overridden("rules.actions.hit.result.damage = '1d1 + (MIGHT * %d * 16 + %d)'", (n-1)/32, (n-1)%32)
	},
}

// beyond gives a run past each of the other limits, which are too slow to meet or cannot be met exactly.
var beyond = map[string]trialRun{
	"MiB that a workbook unpacks to":       command("rules check game.xlsx").with("game.xlsx", claimingToHold(64<<20+1)),
	"MiB of pasted stat blocks in a file":  command("import long.txt").with("long.txt", times(2<<20+1, "x")),
	"Creatures in one `import`":            command("import many.txt").with("many.txt", numbered(5001, "Imp %[1]d"+smallBlock)),
	"Tables and arrays inside one another": overridden("a = %s%s", times(65, "["), times(65, "]")),
	"Totals in an exact distribution":      command("roll 101d10000"),
	"Steps to an exact distribution":       command("roll 1000d1000kh500"),
	"Steps of a formula with its derived stats written out": overridden("[rules]\nactions.hit.result.damage = '1d4 + S30'\nderived_stats.S0.formula = 'HP'\n%s",
		numbered(30, "derived_stats.S%[1]d.formula = 'min(S%[2]d, S%[2]d + 1)'\n")),
	"Cells":                      overridden("matrix = [{ path = 'fight.distance', range = { from = 1, to = 1001 } }, { path = 'fight.max_time', range = { from = 1, to = 1000 } }]"),
	"Parties on an axis":         overridden("matrix = [{ path = 'fight.a', choose = { from = ['x'], size = 1, most = 10001 } }]"),
	"Trials in a cell":           command("run fight.toml --trials 10000000001"),
	"Values of a knob in `tune`": command("tune fight.toml --vary combatants.x.attributes.MAX_HP=1..10001 --target win.a=0.5"),
	"Points in a grid of `odds`": command("odds fight.toml hit --levels 1..101 --cast-dc 1..100"),
	"Shards":                     command("run fight.toml --shard 0/1000001"),
	"Length of a chain of triggers": overridden("fight.b = [%s]\ncombatants.y.triggers = ['storm']\nrules.actions.hit.result.apply_condition = 'mark'\n"+
		"rules.triggers.storm = { on = 'condition_applied', target = 'allies', result.apply_condition = 'mark' }", times(4, "'y',")),
	"Actions and instants in one fight": overridden("fight.max_time = 100000\n[rules]\ncombat = { clock = 'realtime', tick = 0.001 }\n" +
		"actions.hit = { cooldown = 0.001, d20.cast_dc = 99, result.damage = 0 }"),
}

var limitRow = regexp.MustCompile(`(?m)^\| (.+) \| ([\d,]+) \|\r?$`)

func TestEachStatedLimitHolds(t *testing.T) {
	page, err := os.ReadFile("../../docs/reference/limits.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := limitRow.FindAllStringSubmatch(string(page), -1)
	if len(rows) != len(sized)+len(beyond) {
		t.Errorf("the page states %d limits, and %d are tried", len(rows), len(sized)+len(beyond))
	}
	for _, row := range rows {
		what, digits := row[1], strings.ReplaceAll(row[2], ",", "")
		t.Run(what, func(t *testing.T) {
			past := beyond[what]
			if ofSize := sized[what]; ofSize != nil {
				limit, _ := strconv.ParseInt(digits, 10, 64)
				if status, _, stderr := runInNewFolder(t, ofSize(limit)); status != exitDone {
					t.Errorf("at the limit: %v: %.300s", status, stderr)
				}
				past = ofSize(limit + 1)
			} else if past.args == nil {
				t.Fatal("this limit has no test")
			}
			status, stdout, stderr := runInNewFolder(t, past)
			if status != exitBadInput || stdout != "" || !regexp.MustCompile(`limit.*\b`+digits+`\b`).MatchString(stderr) {
				t.Errorf("past the limit: %v: %.100s%.300s", status, stdout, stderr)
			}
		})
	}
}

func TestNoInfinityReachesAResult(t *testing.T) {
	const damage = "rules.actions.hit.result.damage = "
	for change, want := range map[string]string{
		"combatants.x.attributes.MIGHT = nan":                        "must be a number, not nan",
		"fight.distance = inf":                                       "past the limit",
		damage + "'1d4 + 1 / (HP - HP)'":                             "division by zero",
		damage + "'1d4 + HP" + times(7, " * 1000000") + "'":          "actions.hit.result.damage: the result is not a finite number",
		damage + "'1d4 + MIGHT * 1000000 * 1000'":                    "actions.hit.result.damage: a value of 2e+09 is past the limit",
		"rules.actions.hit.d20.cast_dc = '0 / (MAX_HP - MIGHT * 5)'": "division by zero",
		"combatants.x.conditions = ['mark']\nrules.actions.hit.result = { damage = '1d4 + MIGHT', apply_condition = { id = 'mark', recipient = 'actor' } }\n" +
			"combatants.y.attributes.MAX_HP = 1000000\nrules.conditions.mark.modifiers = [{ attribute = 'MIGHT', multiply = 100000 }]": "past the limit",
	} {
		if status, stdout, stderr := runInNewFolder(t, overridden("%s", change)); status != exitBadInput || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s\n%v: %.100s%s\nwant %q", change, status, stdout, stderr, want)
		}
	}
}

func TestLargestNumbersAddUpExactly(t *testing.T) {
	run := overridden("trials = 20000\nfight.order = 'listed'\n[rules]\nattributes.defaults.MAX_HP = 1000000\nactions.slay.result.damage = '1000000'\n" +
		"[combatants.x]\npriority = ['slay']")
	_, stdout, stderr := runInNewFolder(t, run)
	for _, metric := range []string{"health_left.a1", "damage.a1.slay"} {
		if !regexp.MustCompile(`"` + metric + `": \{"value": ?1000000, "low": ?999807.9, "high": ?1000192\}`).MatchString(stdout) {
			t.Errorf("%s is not 1000000 with no spread, give or take 3.84 unseen trials:\n%s%s", metric, stdout, stderr)
		}
	}
}
