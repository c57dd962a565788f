package scenarios

import (
	"fmt"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
)

func sideNames(t *testing.T, s *Scenario, side int) (names []string) {
	t.Helper()
	for _, c := range inside.Of(cell(t, s, 0)).Setup().Fight.Sides[side] {
		names = append(names, c.Name)
	}
	return names
}

func TestEachMentionStandsForTheCount(t *testing.T) {
	s := duel(t, "", "fight.b=['imp', 'mage', 'imp']", "combatants.imp.count=2")
	prints(t, "[imp imp mage imp imp]", sideNames(t, s, 1))
	s = duel(t, "", "fight.b=['imp', 'mage']", "combatants.imp.count=0")
	prints(t, "[mage]", sideNames(t, s, 1))
}

const three = "[combatants.x]\n[[matrix]]\npath = 'fight.a'\nchoose.from = ['mage', 'imp', 'x']\n"

func TestChoosingParties(t *testing.T) {
	prints(t, "[[mage imp] [mage x] [imp x]]", duel(t, three+"choose.size = 2").Axes()[0].Values)
	prints(t, "[[mage mage] [mage imp] [mage x] [imp imp] [imp x] [x x]]", duel(t, three+"choose.size = 2\nchoose.repeats = true").Axes()[0].Values)
	prints(t, "[[x]]", duel(t, three+"choose.size = 2", "matrix.a.values=[['x']]").Axes()[0].Values)
}

func TestTooManyPartiesAreSampledEvenly(t *testing.T) {
	s := duel(t, three+"choose.size = 60\nchoose.repeats = true\nchoose.most = 600")
	all := fmt.Sprint(s.Axes()[0].Values)
	for _, name := range []string{"mage", "imp", "x"} {
		if n := strings.Count(all, name); n < 11_000 || n > 13_000 {
			t.Errorf("%s has %d of 36,000 seats", name, n)
		}
	}
	says(t, s.Warnings()[0], "matrix.0.choose: plays 600 of the 1891 parties, drawn at random; most = N plays more")
}

func TestAPatternInASettingActsInItsPlace(t *testing.T) {
	s := duel(t, "", "combatants.mage.count=5", "combatants.*.count=2", "combatants.imp.count=3", "fight.b=imp")
	prints(t, "[mage mage] [imp imp imp]", sideNames(t, s, 0), sideNames(t, s, 1))
	s = duel(t, "[combatants.'imp*']\n", "combatants.imp*.count=2", "fight.b=['imp', 'imp*']")
	prints(t, "[imp imp* imp*]", sideNames(t, s, 1))
	_, err := parse(t, "", Options{Set: []string{"combatants.*.levl=2"}})
	says(t, err, `did you mean "level"?`)
	_, err = parse(t, "", Options{Set: []string{"combatants.x*.level=2"}})
	says(t, err, `--set: combatants.x*.level: matches nothing from "x*" on; choose from imp, mage`)
	s = duel(t, "", "combatants.mage.play=list", "combatants.*.play=random")
	for _, name := range []string{"mage", "imp"} {
		play, _ := s.Value("combatants." + name + ".play")
		prints(t, "random", play)
	}
}

func TestANameThatIsASeatStillPlaysInAnOlderFile(t *testing.T) {
	prints(t, "[]", cell(t, duel(t, "[combatants.a1]", "fight.a=a1"), 0).Warnings)
	prints(t, "[combatants.b1: is also the name of a seat or a side, which is what damage.b1 means; give the combatant another]",
		cell(t, duel(t, "[combatants.b1]", "fight.a=b1"), 0).Warnings)
}

func TestTheBandOfACurve(t *testing.T) {
	for keys, want := range map[string]string{
		"trend = 'rising'":                    "-0.01 +Inf",
		"trend = 'falling'\nmin_step = 0.1":   "-Inf -0.1",
		"trend = 'falling'\nmax_step = 0.2":   "-0.2 0.01",
		"max_step = 3":                        "-3 3",
		"trend = 'rising'\nmax_step = 0.005 ": "-0.005 0.005",
	} {
		e := duel(t, matrixOf("combatants.mage.level", "values = [1, 2]")+"[[expect]]\nmetric = 'win.a'\nalong = 'level'\n"+keys).Expectations()[0]
		prints(t, want, e.Low, e.High)
	}
}

func TestFaultsInQuestionsOfAParty(t *testing.T) {
	curve := matrixOf("combatants.mage.level", "values = [1, 2]") + "[[expect]]\nmetric = 'win.a'\n"
	for _, c := range [][2]string{
		{"[combatants.x]\ncount = 101", "duel.toml:15: combatants.x.count: 101 is past the limit of 100"},
		{"[combatants.x]\ncount = 60\n" + matrixOf("fight.b", "values = [['x', 'x']]"), `fight.b: is past the limit of 100 combatants on a side, companions included (in cell 0: b = ["x", "x"])`},
		{matrixOf("combatants.imp.count", "values = [1, 0]"), "fight.b: has nobody in it, as each count is 0; a side needs at least one combatant (in cell 1: count = 0)"},
		{"[combatants.b1]\ncount = 2\n" + matrixOf("fight.a", "values = ['b1']"), `combatants.b1: is also the name of a seat or a side, which is what damage.b1 means; give the combatant another (in cell 0: a = "b1")`},
		{three + "choose.size = 4", "matrix.0.choose.size: a party of 4 cannot be chosen from 3; add names, or repeats = true"},
		{three + "choose.size = 2\nvalues = [1]", "makes the axis's values, so give neither values nor range with it"},
		{matrixOf("fight.a", "choose = { from = ['imp', 'imp'], size = 1 }"), "has a name twice; for parties with two of a kind, add repeats = true"},
		{matrixOf("fight.a", "choose = { from = ['imp', 'mgae'], size = 2 }"), `duel.toml:16: fight.a: no combatant "mgae"; did you mean "mage"? (in cell 0: a = ["imp", "mgae"])`},
		{matrixOf("fight.scene", "choose = { from = ['imp'], size = 1 }"), "so the path is fight.a, fight.b, crawl.party or a room's enemies"},
		{"[metrics]\na1 = 'win.a'", "duel.toml:15: metrics.a1: a1 is the name of a seat or a side; choose another"},
		{"[metrics]\ndraw = 'win.a'", "metrics.draw: draw is the name of a built-in metric; choose another"},
		{"[metrics]\nlead.a = 'win.a'", "metrics.lead: the name of a metric is one word of letters, digits and _, without dots"},
		{"[metrics]\nx = 3", `must be a formula in quotes, such as "win.a * (damage_taken.a == 0)", not 3`},
		{"[metrics]\nx = 'y'\ny = 'x + 1'", "metrics.x: is made from itself: x -> y -> x"},
		{"[metrics]\nx = 'win.a * 1d6'", "so it holds no dice and no labels"},
		{"[metrics]\nx = 'p95(duration) - 1'", "a percentile stands alone, and is of one metric, as in p95(duration); give the formula a name of its own"},
		{"[metrics]\nx = 'p95(duration)'\ny = 'x + 1'", "metrics.y: x is a percentile, which no single trial has; read the metric that it is taken of"},
		{curve + "trend = 'rising'", `expect.0: needs along = "AXIS": the axis that the curve runs along`},
		{curve + "trend = 'rising'\nalong = 'levl'", `expect.0.along: no axis "levl"; did you mean "level"?`},
		{curve + "along = 'level'", `needs trend = "rising", trend = "falling" or max_step`},
		{curve + "along = 'level'\nat_least = 0.5", "put a band on the metric itself in an [[expect]] of its own"},
		{curve + "along = 'level'\ntrend = 'rising'\nmin_step = 2\nmax_step = 1", "expect.0.min_step: is above max_step"},
	} {
		_, err := parse(t, c[0], Options{})
		says(t, err, c[1])
	}
}

func TestSpacingDrawsEachSideUpInRanks(t *testing.T) {
	s := duel(t, "[combatants.x]\nposition = [7, 7]", "fight.a=['mage', 'x', 'mage']", "combatants.imp.count=5", "fight.b=imp", "fight.distance=30", "fight.spacing=10")
	var places [2][]model.Point
	for i, side := range inside.Of(cell(t, s, 0)).Setup().Fight.Sides {
		for _, c := range side {
			places[i] = append(places[i], model.Point{c.Position[0] / model.Unit, c.Position[1] / model.Unit})
		}
	}
	prints(t, "[[0 -5] [7 7] [0 5]] [[30 -10] [30 0] [30 10] [40 -5] [40 5]]", places[0], places[1])
}
