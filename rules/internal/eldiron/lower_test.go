package eldiron

import (
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

func parse(t testing.TB, file, text string) *tree.Node {
	t.Helper()
	n, err := tree.Parse(file, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return n
}

// harbour returns the test ruleset with an override merged on.
func harbour(t testing.TB, override string) *tree.Node {
	t.Helper()
	base, err := tree.Disk.ReadFile("testdata/harbour.toml")
	if err != nil {
		t.Fatal(err)
	}
	return tree.Merge(base, parse(t, "over.toml", override))
}

// mustDecode fails unless schema 2 can read every value of a lowered tree.
func mustDecode(t testing.TB, lowered *tree.Node) {
	t.Helper()
	d := decode.Decoder{Rules: lowered}
	d.Decode(new(model.Rules), lowered)
	if len(d.Faults) > 0 {
		t.Fatalf("accepted, but does not decode:\n%v", d.Faults)
	}
}

func lower(t testing.TB, override string) *Lowered {
	t.Helper()
	l, err := Lower(harbour(t, override), nil)
	if err != nil {
		t.Fatalf("%s\nis refused: %v", override, err)
	}
	mustDecode(t, l.Tree)
	return l
}

func at(list diag.List, path string) (diag.Diagnostic, bool) {
	i := slices.IndexFunc(list, func(d diag.Diagnostic) bool { return d.Path == path })
	if i < 0 {
		return diag.Diagnostic{}, false
	}
	return list[i], true
}

func TestSoundRulesetHasNoWarnings(t *testing.T) {
	if l := lower(t, ""); len(l.Warnings)+len(l.Inert) > 0 {
		t.Errorf("got %v and %v", l.Warnings, l.Inert)
	}
}

func TestLowering(t *testing.T) {
	const bolt = "spells.gust = {}\n[actions.x]\nrequires.spell = 'gust'\n"
	for _, c := range []struct{ name, override, path, want string }{
		{"an attack is free and uses the weapon", "[actions.x]\nkind = ' Attack'\ncost.WIND = 2\nrequires.spell = 'squall'\nresult = { damage = 'WEAPON', apply_condition = 'soaked' }", "actions.x",
			`{ kind = "attack", target = "any_entity", range = 1.5, requires = {}, result = { damage = "weapon" }, with_weapon = true }`},
		{"a spell pays, reaches anyone and shares its timer", bolt + "cost.WIND = 2\nrequires.ability = 'swing'\nresult.damage = 'spells.squall.damage'", "actions.x",
			`{ target = "any_entity", range = 0.0, requires = { spell = "gust" }, cost = { WIND = 2 }, result = { damage = "spells.squall.damage", damage_kind = "spell" }, cooldown_group = "spells.gust", refuse_zero = true }`},
		{"a condition shuts out damage", bolt + "cost.WIND = 2\nresult = { damage = 'weapon', apply_condition = { id = 'soaked', recipient = 'Self' } }", "actions.x",
			`{ target = "any_entity", range = 1.5, requires = { spell = "gust" }, cost = { WIND = 2 }, result = { apply_condition = { id = "soaked", recipient = "actor" } }, refuse_futile = true }`},
		{"a spell heals before it harms", bolt + "result = { damage = 'weapon', healing = 'spells.squall.damage' }", "actions.x.result", `{ healing = "spells.squall.damage" }`},
		{"a friendly spell has no range", bolt + "target = 'friendly_entity'\nrange = 2\nresult.healing = 'spells.squall.damage'", "actions.x.range", ""},
		{"any other kind strikes", "[actions.x]\nkind = 'spell'\nresult.damage = 'weapon'", "actions.x.with_weapon", "true"},
		{"a script is kept", "[actions.x]\nresult = { damage = 'weapon', script = 'ring' }", "actions.x.result", `{ script = "ring" }`},
		{"an empty action stays out of fights", "[actions.x]", "actions.x.target", `"nobody"`},
		{"skill is a predicate", "[actions.swing]\nskill = 'knots'\nrequired_skill = 2.6", "actions.swing.requires.attributes", `[{ id = "skill_knots", at_least = 3 }]`},
		{"kind of the table first", "abilities.swing.damage.damage_kind = 'brine'\n[actions.swing]\ndamage_kind = 'physical'\nresult.damage = 'abilities.swing.damage'", "actions.swing.result", `{ damage = "abilities.swing.damage" }`},
		{"then of the action", "abilities.swing.damage_kind = 'physical'\n[actions.swing]\ndamage_kind = 'brine'\nresult.damage = 'abilities.swing.damage'", "actions.swing.result.damage_kind", `"brine"`},
		{"then of the ability", "abilities.swing.damage_kind = 'brine'\nactions.swing.result.damage = 'abilities.swing.damage'", "actions.swing.result.damage_kind", `"brine"`},
		{"a spell's kind is never the action's", "spells.squall.damage_kind = 'brine'\nactions.squall.damage_kind = 'physical'", "actions.squall.result.damage_kind", `"brine"`},
		{"any table can be a roll", "schema.big = { roll = ' +02 D 4', bonus = 1.5 }\nactions.swing.result.damage = ' schema . big.'", "actions.swing.result.damage", `{ roll = "2d4", bonus = 1.5 }`},
		{"weapon range falls back to melee", "actions.swing.range = 'weapon_range'", "actions.swing.range", `{ source = "weapon", fallback = 1.5 }`},
		{"other sources give the fallback", "actions.swing.range = { source = 'rope', fallback = 4 }", "actions.swing.range", "4.0"},
		{"a short duration is not for ever", "conditions.soaked.duration = 0.0001", "conditions.soaked.duration", "0.001"},
		{"stacks default to 99", "conditions.soaked.stacking = 'STACK'", "conditions.soaked.max_stacks", "99"},
		{"unarmed damage has no kind", "combat.unarmed_damage = { roll = 'd2', damage_kind = 'brine' }", "combat.unarmed_damage", `{ roll = "1d2" }`},
		{"unknown names in a stage are 0", "combat.received_damage = 'max(value - HIDE, defender.HIDE) + time'", "combat.incoming_damage", `"max(value - 0, defender.HIDE) + 0"`},
		{"a malformed stage always fails", "combat.outgoing_damage = 'value ^ 2'", "combat.outgoing_damage", `"value / 0"`},
		{"a stat knows nothing of the fight", "derived_stats.HIDE.formula = 'base + time + trait.wet + LUCK'", "derived_stats.HIDE.formula", `"base + 0 + 0 + LUCK"`},
		{"kill formula", "progression.xp.kill = 'defender.RANK * 9 - attacker.RANK'", "progression.xp.kill", `"target.level * 9 - level"`},
		{"numeric XP rows", "progression.xp_table = { 4 = 99 }\nprogression.level.max_level = 4", "progression.xp_table.level_4", "99"},
		{"two spellings of a level", "classes.Bosun.unlocks.level_01.abilities = ['swing']", "classes.Bosun.unlocks.level_1", `{ abilities = ["swing", "swing"], spells = ["squall"] }`},
		{"the one resource is the pool", "", "attributes.roles", `{ health = "HULL", level = "RANK", pool = "WIND", max_pool = "MAX_WIND" }`},
		{"two resources make no pool", "actions.squall.cost.HIDE = 1", "attributes.roles.pool", ""},
		{"a table without a roll", "abilities.swing.flat.bonus = 7\nactions.swing.result.damage = 'abilities.swing.flat'", "actions.swing.target", `"nobody"`},
		{"a spell is cast by the action of its name", "actions.a = { requires.spell = 'squall', cooldown = 9, cost.WIND = 7, result.damage = 'abilities.swing.damage' }\nactions.squall.cooldown = 2", "actions.a.cooldown", "2.0"},
		{"or else by the first", bolt + "result.damage = 'abilities.swing.damage'\n[actions.w]\nrequires.spell = 'gust'\nresult.damage = 'spells.squall.damage'", "actions.x.result.damage", `"spells.squall.damage"`},
		{"the id attack is the intent", "actions.attack.result.damage = 'weapon'", "actions.attack.intent", `"attack"`},
		{"and takes it from another", "actions.attack.result.damage = 'weapon'", "actions.swing.intent", ""},
		{"a cost overwrites a gain", "actions.x = { target = 'self', cost.WIND = 1, result.modify = [{ resource = 'WIND', add = 5 }] }", "actions.x.result.modify", "[]"},
		{"growth is never negative", "classes.Bosun.progression.level.primary_attribute_gain = -2", "classes.Bosun.progression.level.primary_attribute_gain", "0.0"},
		{"a modifier's case", "conditions.soaked.modifiers = [{ attribute = 'hide', add = 1 }]", "conditions.soaked.modifiers", `[{ attribute = "HIDE", add = 1 }]`},
		{"max_stat is max", "resource_regen.WIND.max_stat = 'HULL'", "resource_regen.WIND.max", `"HULL"`},
		{"regeneration", "resource_regen.WIND = { amount = 2, per_seconds = 5, when = 'ever' }", "resource_regen.WIND", `{ amount = 2, per_seconds = 5.0, when = "always" }`},
		{"quality beside the attributes", "items.weapons.hook.quality = 250", "items.weapons.hook.attributes", "{ attack_cooldown = 1.4, quality = 100 }"},
		{"our own settings", "combat = { tick = 0.1, speed = 2, clock = 'rounds', kinds = false }\nitems.weapons.hook.damage.damage_kind = ''", "combat", `{ clock = "rounds", tick = 0.1, speed = 2.0 }`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := lower(t, c.override).Tree.Get(strings.Split(c.path, ".")...)
			if want := parse(t, "", "[t]\n"+strings.Repeat("v = "+c.want, min(1, len(c.want)))).Get("t", "v"); !tree.Equal(got, want) {
				t.Errorf("%s is %s, want %s", c.path, got, want)
			}
		})
	}
}

func TestOriginsSurvive(t *testing.T) {
	got := lower(t, "\n\nactions.swing.cooldown = 7").Tree.Get("actions", "swing", "cooldown").Origin()
	if want := (tree.Origin{File: "over.toml", Line: 3}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct{ override, path, want string }{
		{"actions.swing.cooldwon = 2", "actions.swing.cooldwon", `did you mean "cooldown"?`},
		{"actions.swing.cooldown = 'slow'", "actions.swing.cooldown", "reads a number here, not text"},
		{"actions.swing.cost.WIND = 1", "actions.swing.cost", "is free"},
		{"actions.swing.target = 'hostile_entiy'", "actions.swing.target", `did you mean "hostile_entity"?`},
		{"actions.swing.kind = 'atack'", "actions.swing.kind", `did you mean "attack"?`},
		{"actions.swing.recipe = 'grog'", "actions.swing.recipe", `no recipe "grog"`},
		{"actions.swing.result.damage = 'classes.Bosun'", "actions.swing.result.damage", "never lets the action be used"},
		{"actions.x.result.healing = 'spells.squall.damage'", "actions.x.result.healing", "only with requires.spell"},
		{"derived_stats = 1", "derived_stats", "reads a table here"},
		{"derived_stats.HIDE.formula = 'HULLL / 0'", "derived_stats.HIDE.formula", `did you mean "HULL"?`},
		{"ruleset.schema_version = 2", "ruleset.schema_version", "reads text here"},
		{"ruleset.extends = 'other@1'", "ruleset.extends", "inherits nothing"},
		{"modules.races = false", "modules", "never reads"},
		{"action.x.cooldown = 1", "action", `did you mean "actions"?`},
		{"combat.clock = 'round'", "combat.clock", `"realtime" or "rounds"`},
		{"combat.default_damage_kind = 'brine'", "combat.default_damage_kind", "never reads"},
		{"items.weapons.hook.range = 3", "items.weapons.hook.range", "attributes table"},
		{"items.weapons.hook.damage.roll = '4294967295d6'", "items.weapons.hook.damage.roll", "played as 1000"},
		{"items.weapons.hook.damage.bonus_every = nan", "items.weapons.hook.damage.bonus_every", "left out"},
		{"items.weapons.hook.damage.bonus_attribute = 'hide'", "items.weapons.hook.damage.bonus_attribute", `did you mean "HIDE"?`},
		{"races.Selkie.combat.kinds.brine.reduction.bonus = 2", "races.Selkie.combat.kinds.brine.reduction", "does not protect"},
		{"progression.level.max_level = 5", "progression.xp_table", "2 of the 4 levels"},
	} {
		if d, _ := at(lower(t, c.override).Warnings, c.path); !strings.Contains(d.Message, c.want) {
			t.Errorf("%s: got %q at %s, want %q", c.override, d.Message, c.path, c.want)
		}
	}
}

func TestUnreadFieldsShareAWarning(t *testing.T) {
	l := lower(t, "[equipment.weapon_categories]\npole.base_cooldown = 1\nnet = { base_cooldown = 2, damage_kind = 'physical' }")
	if len(l.Warnings) != 1 || len(l.Inert) != 3 {
		t.Errorf("got warnings\n%v\nand inert\n%v", l.Warnings, l.Inert)
	}
}

func TestCheckPath(t *testing.T) {
	l := lower(t, "")
	for path, want := range map[string]string{
		"actions.douse.cooldown":         "",
		"actions.douse.damage_kind":      "",
		"actions.dive":                   "",
		"actions.douse.cost.HULL":        "",
		"classes.Bosun.attributes.WIND":  "",
		"combat.tick":                    "",
		"combat.unarmed_damage.bonus":    "",
		"actions.dowse.cooldown":         `did you mean "douse"?`,
		"actions.douse.coldown":          `did you mean "cooldown"?`,
		"actions.douse.d20.cast_dc":      `no key "d20"`,
		"classes.Bosun.attributes.WINDD": `did you mean "WIND"?`,
		"items.weapons.hook.damage.bons": `did you mean "bonus"?`,
		"conditions.soaked.modifiers.4":  "4",
	} {
		got := ""
		if err := l.CheckPath(strings.Split(path, ".")); err != nil {
			got = err.Error()
		}
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func FuzzLower(f *testing.F) {
	for _, c := range refusals {
		f.Add(c.override)
	}
	f.Add(harbour(f, "").TOML())
	base := harbour(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		override, err := tree.Parse("fuzz.toml", []byte(text))
		if err != nil {
			return
		}
		for _, rules := range []*tree.Node{override, tree.Merge(base, override)} {
			if l, err := Lower(rules, nil); err == nil {
				mustDecode(t, l.Tree)
			}
		}
	})
}

func summary(l *Lowered, err error) string {
	if err != nil {
		return err.Error()
	}
	return l.Tree.Hash() + l.Warnings.Error() + l.Inert.Error()
}

// Whatever takes the place of any one value, the result is a refusal with a place
// or a tree that decodes, and the memory of an earlier lowering does not change it.
func TestEveryValueMayBeOdd(t *testing.T) {
	base := harbour(t, "")
	previous, _ := Lower(base, nil)
	odd := parse(t, "odd.toml", `v = [true, -1, 0, 0.00001, 9223372036854775807, 1e30, -inf, nan, "", " a.b ", [], [1, "x", {}], {}, 2001-02-03]`).Get("v")
	var visit func(path tree.Path, n *tree.Node)
	visit = func(path tree.Path, n *tree.Node) {
		for key, child := range n.Entries() {
			visit(path.Child(key), child)
		}
		for i, item := range n.Items() {
			visit(path.Index(i), item)
		}
		for _, v := range odd.Items() {
			rules, err := base.Set(path, v)
			if err != nil || rules.Kind() != tree.Table {
				continue
			}
			l, err := Lower(rules, nil)
			if err == nil {
				mustDecode(t, l.Tree)
			}
			if again, errAgain := Lower(rules, previous); summary(again, errAgain) != summary(l, err) {
				t.Fatalf("%s = %s: with a memory\n%s\nbut without\n%s", path, v, summary(again, errAgain), summary(l, err))
			}
			for _, d := range diag.From(err) {
				if d.File == "" || d.Line == 0 || d.Path == "" {
					t.Fatalf("%s = %s: no place in %+v", path, v, d)
				}
			}
		}
	}
	visit(nil, base)
}

func BenchmarkLower(b *testing.B) {
	rules := harbour(b, "")
	for b.Loop() {
		if _, err := Lower(rules, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestWhatEldironReadsIsNotWarnedOf(t *testing.T) {
	if l := lower(t, "resource_regen.WIND.max_stat = 'HULL'\nconditions.soaked.modifiers = [{ attribute = 'hide', add = 1 }]"); len(l.Warnings) > 0 {
		t.Error(l.Warnings)
	}
}

func TestAnOlderReleaseIsNamed(t *testing.T) {
	_, err := Lower(parse(t, "old.toml", "ruleset.id = 'old'\nderived_stats.HULL.base = 3\nclasses.Bosun.progression.level.hp_per_level = 2"), nil)
	if faults := diag.From(err); len(faults) != 1 || faults[0].Line != 3 || !strings.Contains(faults[0].Message, "0.92.1 or earlier") {
		t.Errorf("got %v", err)
	}
}
