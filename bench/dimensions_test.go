package bench

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/atomicfile"
	"github.com/balancelab/balancelab/internal/bestiary"
	"github.com/balancelab/balancelab/reports"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim/fix"
	"github.com/balancelab/balancelab/sim/rate"
	"github.com/balancelab/balancelab/sim/result"
)

// A job returns how much work it did, in a unit of its own.
type job func() (work float64)

// A dimension is a way in which a job grows. At size 1 the job is a usual one.
var dimensions = []struct {
	name    string
	prepare func(b *testing.B, size int) job
}{
	{"classes", moreClasses},
	{"cells", moreCells},
	{"combatants", moreCombatants},
	{"parties", moreParties},
	{"search", moreToSearch},
	{"import", moreToImport},
	{"rate", moreToRate},
	{"workbook", longerWorkbook},
	{"fix", moreToFix},
}

// moreClasses plays each class against the first at five levels.
func moreClasses(b *testing.B, size int) job {
	classes := 10 * size
	return run(b, fight(b, game(classes, 10), `combatants = { x.class = "C0", y.class = "C0" }
fight = { a = ["x"], b = ["y"] }
matrix = [{ path = "combatants.x.class", values = [`+numbered(classes, "'C%d',")+`] }, { path = "combatants.x.level", range = { from = 1, to = 5 } }]`), 100, cells)
}

func moreCells(b *testing.B, size int) job {
	return run(b, workload{source: "testdata/wide.toml", set: []string{fmt.Sprintf("matrix.dc.range={from=1,to=%d}", 10*size)}}, 100, cells)
}

// The work of moreCombatants is its actions, although each also has ten times the targets to choose from.
func moreCombatants(b *testing.B, size int) job {
	side := "[" + strings.Repeat(`"w", "f", "d", "r",`, size) + "]"
	dir := write(b, map[string]string{"fight.toml": `ruleset = "rookery@1.0.0"
fight = { a = ` + side + `, b = ` + side + ` }
[combatants]
w = { class = "Wizard", level = 5 }
f = { class = "Fighter", level = 5 }
d = { class = "Druid", level = 5 }
r = { class = "Ranger", level = 5 }`})
	return run(b, workload{source: filepath.Join(dir, "fight.toml")}, 2000, func(r *result.Result) float64 { return actionsPerFight(r.Cells[0]) })
}

// moreParties tries every four of 10 classes, which are 210, or of 17, which are 2,380.
func moreParties(b *testing.B, size int) job {
	classes := map[int]int{1: 10, 10: 17}[size]
	return run(b, fight(b, game(classes, 4), numbered(classes, "combatants.c%d.class = 'C%[1]d'\n")+`combatants.foe = { class = "C0", count = 4 }
fight.b = ["foe"]
matrix = [{ name = "party", path = "fight.a", choose = { from = [`+numbered(classes, "'c%d',")+`], size = 4, most = 3000 } }]`), 100, cells)
}

// moreToSearch searches for both lists of a duel, among more actions.
func moreToSearch(b *testing.B, size int) job {
	actions := 10 * size
	return run(b, fight(b, game(2, actions), `combatants.x = { class = "C0", level = 5, play = "searched" }
combatants.y = { class = "C1", level = 5, play = "searched" }
fight = { a = ["x"], b = ["y"] }`), 100, func(*result.Result) float64 { return float64(actions) })
}

// The Reed Stalker is ours.
const stalker = `Reed Stalker %d
Large monstrosity, unaligned
Armor Class 14
Hit Points 51 (6d10 + 18)
Speed 40 ft.
STR DEX CON INT WIS CHA
18 (+4) 12 (+1) 16 (+3) 4 (-3) 10 (+0) 7 (-2)
Challenge 2 (450 XP)
Actions
Multiattack. The stalker makes two bite attacks.
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage.

`

func moreToImport(b *testing.B, size int) job {
	source := bestiary.Source{Name: "blocks.txt", Text: numbered(300*size, stalker)}
	return func() float64 { return float64(len(must(bestiary.Import(source))(b).Creatures)) }
}

func moreToRate(b *testing.B, size int) job {
	files := game(4, 4)
	for i := range 100 * size {
		files["rules.toml"] += fmt.Sprintf("creatures.m%d = { class = 'C0', rating = %d, attributes.MAX_HP = %d }\n", i, 1+i%20, 20+10*(i%20))
	}
	dir := write(b, files)
	return func() float64 {
		r := must(rate.Creatures(b.Context(), must(rules.Load(dir, rules.Options{}))(b), rate.Options{}))(b)
		draw(b, reports.Ratings(r))
		return float64(len(r.Ratings))
	}
}

// longerWorkbook writes a ruleset as a workbook, and loads that.
func longerWorkbook(b *testing.B, size int) job {
	dir, book := write(b, game(50*size, 10)), filepath.Join(b.TempDir(), "game.xlsx")
	return func() float64 {
		if err := atomicfile.Write(book, must(rules.Load(dir, rules.Options{}))(b).WriteWorkbook); err != nil {
			b.Fatal(err)
		}
		return float64(len(must(rules.Load(book, rules.Options{}))(b).Actions()))
	}
}

// moreToFix has one frail class among 4, which make 6 pairs, or among 12, which make 66.
func moreToFix(b *testing.B, size int) job {
	classes := map[int]int{1: 4, 10: 12}[size]
	files := game(classes, 1)
	files["rules.toml"] += "classes.C0.attributes.MAX_HP = 30\n"
	dir := write(b, files)
	return func() float64 {
		r := must(fix.Run(b.Context(), must(fix.Load(dir, scenarios.Options{}))(b), fix.Options{Trials: 2000}))(b)
		if !r.Fixed || len(r.Changes) == 0 {
			b.Fatalf("the frail class was not mended: %q", r.Obstacles)
		}
		draw(b, reports.Fix(r))
		return float64(classes * (classes - 1) / 2)
	}
}

// game returns the files of a ruleset whose classes are alike, and learn their actions over five levels.
func game(classes, actions int) map[string]string {
	table := "class,name,level,cost,cast dc,damage\n"
	for a := range actions {
		level := 1 + 5*a/actions
		table += numbered(classes, fmt.Sprintf("C%%d,Move %%[1]d %d,%d,%d,%d,%dd6+%d\n", a, level, a%10, 8+a%10, 1+level, a%3))
	}
	return map[string]string{"table.csv": table, "rules.toml": `ruleset.schema_version = "2"
combat.clock = "rounds"
ability_tables = [{ file = "table.csv" }]
attributes.resources = ["HP", "MP"]
attributes.roles = { health = "HP", max_health = "MAX_HP", pool = "MP", max_pool = "MAX_MP", level = "LEVEL" }
attributes.defaults = { MAX_HP = 60, MAX_MP = 20, WITS = 3, LEVEL = 1 }
` + numbered(classes, "classes.C%d.key_stat = 'WITS'\n")}
}

// numbered joins n copies of a format, given the numbers from 0.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// write returns a new folder that holds the files.
func write(b *testing.B, files map[string]string) (dir string) {
	dir = b.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	return dir
}

func fight(b *testing.B, game map[string]string, scenario string) workload {
	game["fight.toml"] = "ruleset = 'rules.toml'\n" + scenario
	return workload{source: filepath.Join(write(b, game), "fight.toml")}
}

func run(b *testing.B, w workload, trials int, work func(*result.Result) float64) job {
	return func() float64 {
		r, _ := play(b, w.load(b), trials, 2)
		draw(b, must(reports.Run(r, reports.RunOptions{}))(b))
		return work(r)
	}
}

func cells(r *result.Result) float64 { return float64(len(r.Cells)) }

func draw(b *testing.B, report *reports.Report) {
	for _, format := range []reports.Format{reports.Table, reports.JSON} {
		if err := report.Write(io.Discard, format); err != nil {
			b.Fatal(err)
		}
	}
}

func must[T any](value T, err error) func(*testing.B) T {
	return func(b *testing.B) T {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
		return value
	}
}
