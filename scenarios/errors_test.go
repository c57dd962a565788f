package scenarios

import (
	"strings"
	"testing"
)

// says checks the end of an error, which leaves out the folder of its file.
func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got  %v\nwant %s", err, want)
	}
}

func TestFaultsInAFile(t *testing.T) {
	levels := matrixOf("combatants.mage.level", "values = [1, 2]")
	for _, c := range [][2]string{
		{"oder = 'listed'", `duel.toml:14: fight.oder: unknown key; did you mean "order"?`},
		{"[figth]", `duel.toml:14: figth: unknown key; did you mean "fight"?`},
		{"max_time = 100001", "duel.toml:14: fight.max_time: 100001 is past the limit of 100000"},
		{"max_time = 2.5", "duel.toml:14: fight.max_time: must be a whole number of rounds, not 2.5"},
		{"[combatants.x]\npriority = [\n'bite',\n'firebolr']\n" + levels, `duel.toml:17: combatants.x.priority: no action "firebolr"; did you mean "firebolt"?`},
		{"[combatants.x]\npriority = [{ action = 'bite', when = 'LIF < 3' }]", `duel.toml:15: combatants.x.priority.0.when: no name "LIF"; did you mean "LIFE"?`},
		{"[combatants.x]\nclass = 'Mgae'", `duel.toml:15: combatants.x.class: no class "Mgae"; did you mean "Mage"?`},
		{"[combatants.x]\nattributes.WITS = 1", `duel.toml:15: combatants.x.attributes.WITS: no attribute "WITS"; did you mean "WIT"?`},
		{"[combatants.x]\nposition = [0, 1e6]", "duel.toml:15: combatants.x.position: 1000000 is past the limit of 100000"},
		{"[combatants.x]\nstrategy = 'keep_distance'", "duel.toml:15: combatants.x.strategy: needs keep_distance as well: the gap to hold, in tiles"},
		{"[rules.actions.bite]\ncooldwn = 1", `duel.toml:15: rules.actions.bite.cooldwn: unknown key; did you mean "cooldown"?`},
		{matrixOf("rules.actions.bit.cooldown", "values = [1]"), `duel.toml:15: rules.actions.bit.cooldown: no id "bit"; did you mean "bite"?`},
		{matrixOf("seed", "values = [1]"), `duel.toml:15: matrix.0.path: an axis cannot vary "seed"; choose from combatants, crawl, fight, layers, rules, ruleset`},
		{matrixOf("rules.actions.*.cooldown", "values = [1]"), "is a pattern; name each path in full"},
		{matrixOf(dcPath, "values = []"), "duel.toml:14: matrix.0: needs values = [...] with at least one value, or range = { from = 1, to = 10 }"},
		{matrixOf(dcPath, "values = [1, 1]"), "duel.toml:16: matrix.0.values: has 1 twice"},
		{matrixOf(dcPath, "range = { from = 3, to = 1 }"), "duel.toml:16: matrix.0.range.step: steps of 1 never lead from 3 to 1"},
		{matrixOf(dcPath, "range = { from = 0, to = 1, step = 1e-300 }"), "duel.toml:16: matrix.0.range: is past the limit of 1000000 cells"},
		{matrixOf(dcPath, "range = { from = 0, to = 1000 }") + matrixOf("fight.distance", "range = { from = 1, to = 1000 }"),
			"duel.toml:17: matrix.1: brings the matrix to 1001000 cells, past the limit of 1000000"},
		{levels + matrixOf("combatants.mage", "values = [{ level = 3 }]"),
			`duel.toml:17: matrix.1: overwrites combatants.mage.level, which axis "level" varies; join the two into one axis`},
		{levels + matrixOf("combatants.imp.level", "values = [1]"), `duel.toml:17: matrix.1: another axis is named "level"; give this one a name of its own`},
		{levels + matrixOf("combatants.imp.focus", "values = ['first', 'frist']"),
			`duel.toml:19: combatants.imp.focus: cannot be "frist"; did you mean "first"? (in cell 1: level = 1, focus = "frist")`},
		{"[[expect]]\nmetric = 'win.a'\nbetween = [2, 1]", "duel.toml:14: expect.0: the lower bound is above the upper one"},
		{"[[expect]]\nmetric = 'win.a'", "duel.toml:14: expect.0: needs between = [LOW, HIGH], at_least or at_most"},
		{levels + "[[expect]]\nmetric = 'win.a'\nat_most = 1\nwhere.levl = 1", `duel.toml:20: expect.0.where.levl: no axis "levl"; did you mean "level"?`},
		{levels + "[[expect]]\nmetric = 'win.a'\nat_most = 1\nwhere.level = [3]", "duel.toml:20: expect.0.where.level: axis level is never 3; it is 1, 2"},
	} {
		_, err := parse(t, c[0], Options{})
		says(t, err, c[1])
	}
}

func TestFaultsInASetting(t *testing.T) {
	for setting, want := range map[string]string{
		"rules.actions.firebolr.cooldown=2":        `--set: rules.actions.firebolr.cooldown: no id "firebolr"; did you mean "firebolt"?`,
		"rules.actions.firebolr={cooldown=2}":      `no id "firebolr"; did you mean "firebolt"?`,
		"rules.attributes.defaults.WTI=2":          `no key "WTI"; did you mean "WIT"?`,
		"rules.actions.bite.result.damage.bonus=1": `would lose rules.actions.bite.result.damage = "1d4", which is written as one value; set that whole`,
		"combatants.mag={level=2}":                 `no id "mag"; did you mean "mage"?`,
		"combatants.imp.attributes.MAX_LIFE=3O":    `must be a number, not "3O"`,
		"combatants.imp.priority=tool":             `lists "tool", but the combatant holds none; give it tool = ID`,
		"combatants.imp.character=nobody.toml":     "nobody.toml: no such file or directory",
		"fight.a=mag":                              `--set: fight.a: no combatant "mag"; did you mean "mage"?`,
		"fight.a=[]":                               `needs at least one combatant: a = ["NAME"], with a [combatants.NAME] table`,
		"fight.a=[mage]":                           `as in 'fight.scene=["rain"]'`,
		"fight.distance":                           "write PATH=VALUE, as in fight.max_time=20",
		"trials=0":                                 "--set: trials: must be at least 1, not 0",
		"layers=hrad":                              `--set: layers: no layer "hrad"; did you mean "hard"?`,
		"matrix.cd.values=1":                       `no axis "cd"; did you mean "dc"?`,
		"rules.actions.firebolt.d20={cast_dc=1}":   `axis "dc" overwrites this in its cells; to choose the axis's values, set matrix.dc.values`,

		"fight.a=[" + strings.Repeat("'imp',", 101) + "]": "is past the limit of 100 combatants on a side, companions included",
	} {
		_, err := parse(t, matrixOf(dcPath, "name = 'dc'\nvalues = [1, 2]"), Options{Set: []string{setting}})
		says(t, err, want)
	}
}

func TestSchema1RefusesMisspeltSettings(t *testing.T) {
	for _, setting := range []string{"rules.actions.jab.cooldwn=2", "rules.actions.jab={cooldwn=2}"} {
		ruleset := writeFile(t, "r.toml", "[actions.jab]\nname = 'Jab'\ncooldown = 1")
		_, err := Parse("s.toml", []byte("combatants.x = {}\nfight = { a = 'x', b = 'x' }"), Options{Ruleset: ruleset, Set: []string{setting}})
		says(t, err, `did you mean "cooldown"?`)
	}
}

func TestWrongFile(t *testing.T) {
	_, err := Load("testdata/game.toml", Options{})
	says(t, err, `this is a ruleset, not a scenario; a scenario names one, as in ruleset = "game.toml"`)
	_, err = Load(writeFile(t, "game.xlsx", "PK\x03\x04\xff"), Options{})
	says(t, err, `a workbook is a ruleset, not a scenario; audit it, or name it in a scenario, as in ruleset = "game.xlsx"`)
	id := Examples()[0].ID
	_, err = Load(id+"x", Options{})
	says(t, err, `no such scenario file or bundled example; did you mean "`+id+`"?`)
}

func TestWarnsOfWhatHasNoEffect(t *testing.T) {
	prints(t, `[testdata/duel.toml:14: fight.scene: nothing in the rules reads "rian"; did you mean "rain"?`+
		` testdata/duel.toml:15: combatants.spare: is in no fight, so nothing about it matters]`,
		duel(t, "scene = ['rian']\n[combatants.spare]\ntraits = ['hooded']").Warnings())
}

func TestWarnsOfAMisspeltTrait(t *testing.T) {
	prints(t, `[testdata/duel.toml:16: rules.d20.situations.hood.when: nobody has the trait "hoodde"; did you mean "hooded"?]`,
		duel(t, "[rules]\nclasses.Mage.traits = ['hooded']\nd20.situations.hood = { when = 'target.trait.hoodde || trait.winged || trait.unhooded || trait.hooked', cast = 1 }\n"+
			"[[matrix]]\npath = 'combatants.imp.traits'\nvalues = [[], ['hooked']]").Warnings())
}

// FuzzScenario checks that no file or setting panics, and that what loads can be built.
func FuzzScenario(f *testing.F) {
	f.Add(matrixOf(dcPath, "range = { from = 1, to = 2, step = 0.5 }")+"[[expect]]\nmetric = 'x'\nat_most = 1\nwhere.cast_dc = 1", "layers=hard")
	f.Add(matrixOf("combatants.imp", "values = [{ creature = 'wolf' }, { house = 'Wild', level = 2 }]"), "combatants.mage.priority.0.when=WIT")
	f.Add(matrixOf("layers", "name = 'n'\nvalues = ['flat', []]"), "matrix.n.values.0=hard")
	f.Add(cellar, "rules.conditions.slow.modifiers.0={add=1}")
	f.Fuzz(func(t *testing.T, more, setting string) {
		all := more + setting
		for _, readsFiles := range []string{"ruleset", "character", "bases", "file", `\`} {
			if strings.Contains(all, readsFiles) {
				t.Skip("it may name a file outside testdata")
			}
		}
		s, err := parse(t, more, Options{Set: []string{setting}})
		if err != nil {
			s, err = parseCrawl(more, setting)
		}
		if err != nil {
			return
		}
		cell(t, s, 0)
		path, _, _ := strings.Cut(setting, "=")
		s.Value(path)
		if again, err := s.With(); err != nil || again.Hash() != s.Hash() {
			t.Errorf("no settings changed the scenario, or %v", err)
		}
	})
}

func TestAMistypedPhraseSuggestsOne(t *testing.T) {
	_, err := Parse("x.toml", []byte(`ruleset = "emberfall"
combatants.x.priority = ["ASH VAL"]
fight = { a = ["x"], b = ["x"] }`), Options{})
	if err == nil || !strings.Contains(err.Error(), `did you mean "ASH VEL"?`) {
		t.Error(err)
	}
}
