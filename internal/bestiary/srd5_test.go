package bestiary_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules"
	"github.com/balancelab/balancelab/scenarios"
	"github.com/balancelab/balancelab/sim"
	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/exact"
	"github.com/balancelab/balancelab/sim/result"
)

func load(t testing.TB, source string) *rules.Ruleset {
	t.Helper()
	r, err := rules.Load(source, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// yard is one round of a hero against a post, which does nothing.
const yard = `
combatants.hero = {}
combatants.friend = { attributes.MAX_HP = 99, priority = [] }
combatants.post = { attributes = { MAX_HP = 200, AC = 16 }, priority = [] }
fight = { a = ["hero"], b = ["post"], order = "listed", max_time = 1 }
`

// scenario lays settings over the yard.
func scenario(t *testing.T, r *rules.Ruleset, settings string) *scenarios.Scenario {
	t.Helper()
	base, _ := tree.Parse("yard", []byte(yard))
	over, err := tree.Parse("settings", []byte(settings))
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenarios.Parse("yard.toml", []byte(tree.Merge(base, over).TOML()), scenarios.Options{Rules: r})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func solved(t *testing.T, r *rules.Ruleset, settings string) *result.Result {
	t.Helper()
	answer, err := exact.Solve(t.Context(), scenario(t, r, settings), exact.Options{})
	if err != nil {
		t.Fatalf("%s: %v", settings, err)
	}
	return answer
}

func solve(t *testing.T, r *rules.Ruleset, settings string) result.Metrics {
	t.Helper()
	return solved(t, r, settings).Cells[0].Metrics
}

func TestTheRulesOfSRD5(t *testing.T) {
	const (
		class   = "combatants.hero.class = "
		level   = "\ncombatants.hero.level = "
		list    = "\ncombatants.hero.priority = "
		post    = "\ncombatants.post."
		strikes = post + "priority = ['poke']\nrules.actions.poke.steps = "
		// The post fells the hero, whose friend keeps the fight going.
		falls = class + "'fighter'" + list + "[]\nfight.a = ['hero', 'friend']\nfight.max_time = 7" +
			"\nrules.actions.poke.charges = 1" + strikes
	)
	r := load(t, "srd5")
	for _, c := range []struct {
		name, settings, metric string
		want                   float64
	}{
		{"death saves", falls + "{ damage = 12 }", "uses.a1.trigger.death", 1 - 0.595125},
		{"massive damage", falls + "{ damage = 24 }", "uses.a1.trigger.death", 1},
		{"hit points", class + "'wizard'" + level + "5" + list + "[]", "health_left.a1", 6 + 4*4 + 5*2},
		{"extra attack and action surge", class + "'fighter'" + level + "5", "uses.a1.greatsword", 4},
		{"sneak attack needs a friend", class + "'rogue'", "damage.a1", 0.5*7.5 + 0.05*4.5},
		{"and then doubles on a crit", class + "'rogue'\nfight.a = ['hero', 'hero']", "damage.a1", 0.5*11 + 0.05*8},
		{"a save for half, upcast", class + "'wizard'" + level + "7" + list + "['fireball']", "damage.a1", 0.7*31.5 + 0.3*15.5},
		{"evasion", class + "'wizard'" + level + "7" + list + "['fireball']" + post + "traits = ['evasion']", "damage.a1", 0.7 * 15.5},
		{"magic resistance", class + "'cleric'" + list + "['sacred_flame']" + post + "traits = ['magic_resistance']", "damage.a1", 0.36 * 4.5},
		{"sunlight weakness", class + "'cleric'" + list + "['sacred_flame']\nfight.scene = 'sunlight'" + post + "traits = ['sunlight_weakness']", "damage.a1", 0.84 * 4.5},
		{"legendary resistance", class + "'cleric'" + list + "['sacred_flame']\nfight.max_time = 2" + post + "traits = ['legendary_resistance']" + post + "attributes.LEGENDARY_RESISTANCE = 1", "damage.a1", 0.36 * 4.5},
		{"slots run out", class + "'sorcerer'" + list + "['magic_missile']\nfight.max_time = 4", "uses.a1.slot_1", 2},
		{"concentration", class + "'cleric'" + list + "['shield_of_faith']\ncombatants.hero.spells = ['shield_of_faith']" + level + "3" + strikes + "{ damage = 1 }\nfight.max_time = 2", "uses.a1.shield_of_faith", 1.35},
		{"advantage and disadvantage cancel", class + "'rogue'" + post + "conditions = ['blinded', 'restrained']\ncombatants.hero.conditions = ['poisoned']", "miss.a1.rapier", 0.5},
		{"hits on the paralysed are crits", class + "'rogue'" + post + "conditions = ['paralyzed']", "crit.a1.rapier", 0.75},
		{"rage resists", class + "'barbarian'" + list + "['rage']" + strikes + "{ damage = 9, damage_kind = 'slashing' }", "damage.b1", 4},
		{"shield", class + "'sorcerer'" + list + "[]" + strikes + "{ check = 'attack', bonus = 4, on.hit = { damage = 4 } }", "damage.b1", 1},
		{"the surprised lose a turn", class + "'rogue'\nfight.ambush = 'b'\nfight.max_time = 2", "uses.a1.rapier", 1},
	} {
		if got := solve(t, r, c.settings).Get(c.metric).Value; math.Abs(got-c.want) > 1e-6 {
			t.Errorf("%s: %s is %v, want %v", c.name, c.metric, got, c.want)
		}
	}
}

func play(t *testing.T, r *rules.Ruleset, text string) []result.Cell {
	t.Helper()
	s, err := scenarios.Parse("all.toml", []byte(text), scenarios.Options{Rules: r})
	if err != nil {
		t.Fatal(err)
	}
	played, err := batch.Run(t.Context(), s, batch.Options{Trials: 10})
	if err != nil {
		t.Fatal(err)
	}
	return played.Cells
}

func TestRestsGiveBackWhatTheyShould(t *testing.T) {
	cells := play(t, load(t, "srd5"), `
combatants.hero = { level = 2, priority = ["burning_hands"] }
combatants.post = { attributes.MAX_HP = 1, priority = [] }
crawl = { party = ["hero"], start = "one", rooms.one = { enemies = ["post"], exits = ["two"] }, rooms.two.enemies = ["post"] }
matrix = [{ path = "combatants.hero.class", values = ["warlock", "wizard"] }, { path = "crawl.rooms.one.rest", values = ["none", "short", "long"] }]`)
	for i, want := range []float64{0, 1, 1, 0, 0, 1} {
		if got := cells[i].Metrics.Get("left.two.charges.slot_1").Value; got != want {
			t.Errorf("%v: %v slots are left, want %v", cells[i].At, got, want)
		}
	}
}

func TestEveryMonsterAndClassFights(t *testing.T) {
	r := load(t, "srd5")
	symbols := inside.Of(r).Model().Symbols
	quoted := func(noun string) string { return "['" + strings.Join(symbols.All(noun), "', '") + "']" }
	const fight = "fight = { a = ['hero'], b = ['foe', 'foe'], max_time = 20, distance = 30 }\n"
	cells := play(t, r, fight+fmt.Sprintf("combatants = { hero = {}, foe = { creature = 'commoner', attributes.MAX_HP = 40 } }\nmatrix = [{ path = 'combatants.hero.creature', values = %s }]", quoted("creature")))
	var harmless []any
	for _, c := range cells {
		if c.Metrics.Get("uses.a1.dodge").Value > 0 {
			harmless = append(harmless, c.At)
		}
	}
	if len(cells) != 334 || len(harmless) != 4 {
		t.Errorf("%d monsters, of which these do nothing: %v", len(cells), harmless)
	}
	for _, c := range play(t, r, fight+fmt.Sprintf("combatants = { hero = {}, foe.creature = 'zombie' }\n"+
		"matrix = [{ path = 'combatants.hero.class', values = %s }, { path = 'combatants.hero.level', values = [1, 5, 11, 20] }]", quoted("class"))) {
		if c.Metrics.Get("damage.a1").Value == 0 {
			t.Errorf("%v deals nothing", c.At)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load(b, "srd5")
	}
}

func BenchmarkEncounter(b *testing.B) {
	s, err := scenarios.Load("srd5-encounter", scenarios.Options{})
	if err == nil {
		s, err = s.With(scenarios.Setting{Path: "matrix.0.values", Value: []any{5}})
	}
	for err == nil && b.Loop() {
		_, err = batch.Run(b.Context(), s, batch.Options{Trials: 10_000})
	}
	if err != nil {
		b.Fatal(err)
	}
}

func TestAReplayQuotesNoLongFormula(t *testing.T) {
	s := scenario(t, load(t, "srd5"), "combatants.hero.class = 'rogue'\ncombatants.post.conditions = ['blinded']")
	replay, err := sim.Replay(s, sim.ReplayOptions{})
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(replay.Events, func(e result.Event) bool { return e.Kind == result.EventCheck })
	if i < 0 || fmt.Sprint(replay.Events[i].Advantage, replay.Events[i].Modifiers[0].Name) != "[{attack 1}]PROFICIENCY + DEX_MOD" {
		t.Errorf("the attack is event %d of %+v", i, replay.Events)
	}
}
