package scenarios

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
)

// parse reads testdata/duel.toml, which has 13 lines, with more after it.
func parse(t testing.TB, more string, opts Options) (*Scenario, error) {
	t.Helper()
	text, err := os.ReadFile("testdata/duel.toml")
	if err != nil {
		t.Fatal(err)
	}
	return Parse("testdata/duel.toml", append(text, more...), opts)
}

func duel(t testing.TB, more string, set ...string) *Scenario {
	t.Helper()
	s, err := parse(t, more, Options{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func cell(t testing.TB, s *Scenario, index int) *Cell {
	t.Helper()
	c, err := s.Cell(index)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func writeFile(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// prints compares values, with a space between each two, to a text.
func prints(t testing.TB, want string, values ...any) {
	t.Helper()
	if got := strings.TrimSuffix(fmt.Sprintln(values...), "\n"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func castDC(c *Cell) string { return inside.Of(c).Setup().Rules.Actions["firebolt"].D20.CastDC.Text }

func matrixOf(path, values string) string {
	return fmt.Sprintf("[[matrix]]\npath = %q\n%s\n", path, values)
}

const dcPath = "rules.actions.firebolt.d20.cast_dc"

func TestDefaults(t *testing.T) {
	s := duel(t, "")
	f := inside.Of(cell(t, s, 0)).Setup().Fight
	prints(t, "Duel 1 10000 1 [] false 100000 1000", s.Name(), s.Seed(), s.Trials(), s.Len(), s.Warnings(), f.Listed, f.MaxTime, f.Distance)
	want := &model.Combatant{Name: "imp", Focus: model.Weakest, Speed: 3000, Strategy: model.Charge, Aim: model.AimFixed}
	if diff := cmp.Diff(want, f.Sides[1][1], cmpopts.IgnoreTypes(model.Character{})); diff != "" {
		t.Error(diff)
	}
	prints(t, "300000", inside.Of(cell(t, duel(t, "", "rules.combat.clock=realtime"), 0)).Setup().Fight.MaxTime)
}

func TestEveryKeyOfACombatant(t *testing.T) {
	s := duel(t, `[combatants.x]
conditions = ["slow", "slow"]
priority = ["ra ku", "auto_attack", { action = "tool", overdraw = true }]
banned = ["firebolt"]
random = true
focus = "strongest"
reaction = 0.25
position = [1.5, -2]
facing = [0, 1]
radius = 0.35
speed = 0
strategy = "keep_distance"
keep_distance = 4
aim = "track"
tool = "axe"
wielder = "human"
structure = true
[rules]
combat.clock = "realtime"
tools.axe = { action = "melee", reach_mm = 900, windup_ticks = 2, recover_ticks = 2, combo = [{ damage = 3 }] }`, "fight.a=x")
	want := &model.Combatant{
		Name: "x", Conditions: []string{"slow", "slow"},
		Priority: []model.Entry{{Action: "bite"}, {Action: model.AutoAttack}, {Action: model.UseTool, Overdraw: true}},
		Banned:   []string{"firebolt"}, Random: true, Focus: model.Strongest, Reaction: 250,
		Position: &model.Point{1500, -2000}, Facing: &model.Point{0, 1000}, Radius: 350,
		Strategy: model.KeepDistance, KeepDistance: 4000, Aim: model.AimTrack, Tool: "axe", Human: true, Structure: true,
	}
	if diff := cmp.Diff(want, inside.Of(cell(t, s, 0)).Setup().Fight.Sides[0][0], cmpopts.IgnoreTypes(model.Character{})); diff != "" {
		t.Error(diff)
	}
}

func TestEmptyPriorityIsNotTheDefault(t *testing.T) {
	if got := inside.Of(cell(t, duel(t, "", "combatants.imp.priority=[]"), 0)).Setup().Fight.Sides[1][0].Priority; got == nil {
		t.Error("an empty list asks for the default one")
	}
}

func TestCompanionsAndAmbush(t *testing.T) {
	s := duel(t, "ambush = 'b'\n"+matrixOf("combatants.mage.companions", "values = [true, false]"),
		`combatants.mage={house="Wild",level=3}`, `fight.a=["mage","imp"]`)
	sides := inside.Of(cell(t, s, 0)).Setup().Fight.Sides
	wolf := sides[0][2]
	prints(t, "imp wolf 3 bite first [slow dazed]", sides[0][1].Name, wolf.Name, wolf.Level, wolf.Priority[0].Action, wolf.Focus, wolf.Conditions)
	prints(t, "[dazed] []", sides[0][1].Conditions, sides[1][0].Conditions)
	prints(t, "2", len(inside.Of(cell(t, s, 1)).Setup().Fight.Sides[0]))
}

func TestEldironCharacters(t *testing.T) {
	const data = "[attributes]\nclass = 'Mage'\nRANK = 3\nMAX_LIFE = 7\nvisible = true\nsize = [1, 2]\n[input]\nw = 'forward'"
	file := writeFile(t, "hero.toml", data)
	project := writeFile(t, "p.eldiron", fmt.Sprintf(`{"config": "[ruleset]\nsource = 'project'", "rules": %q, "characters": {"1": {"name": "Hero", "data": %q}}}`,
		`attributes = { primary = ["WIT"], resources = ["LIFE", "MAX_LIFE"], progression = ["RANK"], defaults.WIT = 2, roles.level = "RANK" }
		classes.Mage = { primary_attributes = ["WIT"], progression.level.primary_attribute_gain = 1 }`, data))
	for name, ruleset := range map[string]string{file: "testdata/game.toml", "Hero": project} {
		text := fmt.Sprintf("combatants.x = { character = %q, attributes.MAX_LIFE = 9 }\nfight = { a = 'x', b = 'x' }", name)
		s, err := Parse("s.toml", []byte(text), Options{Ruleset: ruleset})
		if err != nil {
			t.Fatal(err)
		}
		x := inside.Of(cell(t, s, 0)).Setup().Fight.Sides[0][0]
		prints(t, "Mage 3 4 9", x.Class, x.Level, x.Attributes["WIT"].Number, x.Attributes["MAX_LIFE"].Number)
		if name == file && !slices.Contains(s.Files(), file) {
			t.Errorf("%s is not among %v", file, s.Files())
		}
	}
}

func TestMatrixOrderAndSharing(t *testing.T) {
	s := duel(t, matrixOf(dcPath, "values = [10, 14]")+`[[matrix]]
name = "level"
path = ["combatants.mage.level", "combatants.imp.level"]
range = { from = 2, to = 6, step = 2 }`)
	prints(t, "6 [{cast_dc [10 14]} {level [2 4 6]}]", s.Len(), s.Axes())
	c := cell(t, s, 4)
	sides := inside.Of(c).Setup().Fight.Sides
	prints(t, "[14 4] 14 5 4 []", c.At, castDC(c), sides[0][0].Attributes["WIT"].Number, sides[1][0].Level, c.Warnings)
	prints(t, "combatants.mage.level: level 6 plays as 5, the highest that progression.level.max_level allows", cell(t, s, 5).Warnings[0])
	if inside.Of(c).Setup().Rules != inside.Of(cell(t, s, 3)).Setup().Rules {
		t.Error("cells with the same rules resolved them twice")
	}
	if _, err := s.Cell(6); err == nil {
		t.Error("built a cell past the end")
	}
}

func TestRangesAreExact(t *testing.T) {
	for text, want := range map[string]string{
		"from = 0.1, to = 0.7, step = 0.2": "[0.1 0.3 0.5 0.7]",
		"from = 3, to = 0, step = -2":      "[3 1]",
		"from = 1, to = 2.9":               "[1 2]",
		"from = 4, to = 4":                 "[4]",
	} {
		prints(t, want, duel(t, matrixOf("fight.distance", "range = {"+text+"}")).Axes()[0].Values)
	}
}

func TestConcurrentCellsPastTheCache(t *testing.T) {
	s := duel(t, matrixOf("fight.distance", "values = [1, 2]")+matrixOf(dcPath, "range = { from = 0, to = 199 }"))
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for i := range s.Len() {
				if c, err := s.Cell(i); err != nil || castDC(c) != fmt.Sprint(i%200) {
					t.Errorf("cell %d has the wrong rules, or %v", i, err)
				}
			}
		})
	}
	workers.Wait()
}

func TestRulesetOnAnAxis(t *testing.T) {
	game, _ := os.ReadFile("testdata/game.toml")
	other := writeFile(t, "other.toml", strings.Replace(string(game), "cast_dc = 12", "cast_dc = 3", 1))
	s := duel(t, matrixOf("ruleset", fmt.Sprintf("values = ['game.toml', %q]", other)), "rules.combat.speed=9")
	prints(t, "12 3 9000", castDC(cell(t, s, 0)), castDC(cell(t, s, 1)), inside.Of(cell(t, s, 1)).Setup().Rules.Combat.Speed)
}

func TestLayersComeLast(t *testing.T) {
	s := duel(t, matrixOf("layers", `values = [[], "hard", ["flat", "hard"]]`), dcPath+"=10")
	for i, want := range []string{"10 8 0", "15 18 0", "5 18 1"} {
		c := cell(t, s, i)
		prints(t, want, castDC(c), inside.Of(c).Setup().Fight.Sides[1][0].Attributes["MAX_LIFE"].Number, len(c.Warnings))
	}
	prints(t, "[--set: "+dcPath+": has no effect under the layer flat, which sets it afterwards]", s.Warnings())
}

func TestExpectations(t *testing.T) {
	more := matrixOf("fight.scene", `values = [[], ["rain"]]`) + matrixOf("fight.distance", "range = { from = 1, to = 2, step = 0.5 }") + `
[[expect]]
metric = "win.a"
at_least = 0.4
where = { scene = ["rain"], distance = [1, 2] }
[[expect]]
metric = "duration"
between = [2, 9]`
	all := duel(t, more).Expectations()
	var covered []int
	for i := range 6 {
		if all[0].Covers(i) && all[1].Covers(i) {
			covered = append(covered, i)
		}
	}
	prints(t, "win.a 0.4 +Inf 21 2 9 [3 5]", all[0].Metric, all[0].Low, all[0].High, all[0].Line, all[1].Low, all[1].High, covered)
	prints(t, "1", len(duel(t, more, "matrix.distance.values=7").Expectations()))
}

func TestHashFollowsMeaningAlone(t *testing.T) {
	clean, _ := os.ReadFile("testdata/duel.toml")
	want := duel(t, "").Hash()
	tables := strings.Split(string(clean), "\n\n")
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(string(clean), "\n", "\r\n"),
		strings.Join([]string{"seed = 9 # another", tables[0], tables[3], tables[2], tables[1]}, "\n"),
	} {
		if s, err := Parse("testdata/saved.toml", []byte(text), Options{}); err != nil || s.Hash() != want {
			t.Errorf("%q has another hash, or %v", text, err)
		}
	}
	for _, s := range []*Scenario{
		duel(t, "", dcPath+"=3"), duel(t, "", "combatants.imp.level=2"), duel(t, "", "layers=hard"),
		duel(t, "max_time = 4"), duel(t, matrixOf(dcPath, "values = [1]")),
	} {
		if s.Hash() == want {
			t.Errorf("the hash misses a change in %s", s.doc)
		}
	}
}

func TestEveryBundledExampleLoadsCleanly(t *testing.T) {
	for _, e := range Examples() {
		s, err := Load(e.ID, Options{})
		if err != nil {
			t.Error(err)
			continue
		}
		if e.Name != s.Name() || len(s.Warnings())+len(s.Files()) > 0 {
			t.Errorf("%s: name %q, warnings %q, files %q", e.ID, e.Name, s.Warnings(), s.Files())
		}
		for i := range s.Len() {
			cell(t, s, i)
		}
	}
}

// BenchmarkCell builds cells that each have rules of their own, on 100 actions.
func BenchmarkCell(b *testing.B) {
	var more strings.Builder
	for i := range 100 {
		fmt.Fprintf(&more, "[rules.actions.a%d]\ntarget = 'hostile_entity'\nd20.cast_dc = 10\nresult.damage = '2d6+WIT'\n", i)
	}
	s := duel(b, more.String()+matrixOf(dcPath, "range = { from = 1, to = 1000 }"))
	for i := 0; b.Loop(); i++ {
		cell(b, s, i%s.Len())
	}
}
