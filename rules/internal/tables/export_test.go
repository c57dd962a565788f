package tables

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

func export(t testing.TB, rules *tree.Node, separator rune) (string, diag.List) {
	t.Helper()
	var b strings.Builder
	table, notes, err := Export(rules, "diver")
	if err == nil {
		err = table.Write(&b, separator)
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.String(), notes
}

func TestExportOfATableIsThatTable(t *testing.T) {
	got, notes := export(t, mustMerge(t, game, clean, "").Tree, ',')
	if want := "\ufeff" + replaced(",0,", ",,"); got != want || notes != nil {
		t.Errorf("got:\n%s\nwant:\n%s\nnotes: %v", got, want, notes)
	}
}

func TestFormulasStayTextAndComeBack(t *testing.T) {
	rules := mustMerge(t, game, "name,damage,notes\n=Sum,-1d4+9,@home\n''+x,1,'-\n'Tis,1,\"two\nlines\"", "").Tree
	for _, separator := range ",\t" {
		table, _ := export(t, rules, separator)
		for _, want := range []string{"\n'=Sum", "'-1d4+9", "'@home", "\n''+x", "'-\n", "\n'Tis"} {
			if !strings.Contains(table, want) {
				t.Errorf("no %q in:\n%s", want, table)
			}
		}
		checkEqual(t, mustMerge(t, game, table, "").Tree, rules)
	}
}

func TestKeysWithoutANamedColumnGetTheirOwn(t *testing.T) {
	rules := strings.Replace(game, `pool_name = "Breath"`, `unlocks.level_3.spells = ["water"]`, 1) + `
[actions.wave]
name = "Great Wave"
range = 3
requires.spell = "water"
cost = { TIDE = 2.0, GRIT = 1 }
d20 = { cast_dc = "9+level", on_resist = "half" }
result = { damage = "d6 + wits", apply_condition = [{ id = "soaked", recipient = "actor" }] }
`
	table, notes := export(t, parse(t, rules), ',')
	const want = "name,unlock level,cost,cast dc,resist dc,resist type,damage,description,action id,action.range,cost.GRIT,requires.spell," +
		"d20.on_resist,result.apply_condition.0.id,result.apply_condition.0.recipient\nGreat Wave,3,2,9+level,,,d6 + wits,,wave,3,1,water,half,soaked,actor\n"
	if table != want {
		t.Errorf("got:\n%s\nwant:\n%s", table, want)
	}
	checkMessages(t, notes)
	checkEqual(t, mustMerge(t, rules, table, "").Tree, parse(t, rules))
}

func TestExportRefuses(t *testing.T) {
	for class, want := range map[string]string{"Divr": `did you mean "Diver"?`, "Pilot": "unlocks no actions"} {
		if _, _, err := Export(parse(t, game), class); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", class, err, want)
		}
	}
}

// FuzzMerge checks that a table is refused with a place, or else exports to one that
// changes nothing when read over it.
func FuzzMerge(f *testing.F) {
	f.Add(clean)
	f.Add("sep=;\nname;level;healing;target;cooldown;condition;class;action id\n=A;2;d4+grit;ally;1,5;soaked;Diver;a")
	f.Add("title\r\nname\tcast dc\tdamage type\ttargets\r\nB\t9+level\tcold\t\"2\"")
	f.Add("name,damage,targets,area,drain,poison,resist dc,resist type,steps.0.heal\nC,2d6,,cone 3,50%,1d4 cold for 2 rounds,,,\nD,1,2,,half,,,,\nE,1,,,all,,12,ref,1")
	base, own := parse(f, game), parse(f, declaration)
	f.Fuzz(func(t *testing.T, table string) {
		m, err := Merge(base, own, holding(table))
		for _, fault := range diag.From(err) {
			if fault.File != "t.csv" {
				t.Errorf("%v has no place", fault)
			}
		}
		if err != nil || len(taughtBy(m.Tree, "Diver")) == 0 {
			return
		}
		exported, _ := export(t, m.Tree, ',')
		again, err := Merge(m.Tree, own, holding(exported))
		if err != nil {
			t.Fatalf("%v\nin:\n%s", err, exported)
		}
		checkEqual(t, again.Tree, m.Tree)
	})
}
