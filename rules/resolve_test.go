package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/resolve"
)

func TestDefaults(t *testing.T) {
	m := inside.Of(smallWith(t, "d20.level_mod = [1, 2]\nconditions.sore.stacking = 'stack'\nactions.mend.result.healing = 2")).Model()
	bolt := m.Actions["bolt"]
	got := fmt.Sprintln(m.Combat.Tick, m.Combat.Speed, m.D20.PartialMargin, m.D20.ResistMod, bolt.Target, bolt.D20.OnResist,
		bolt.Result.DamageKind, m.Actions["mend"].Target, m.Conditions["burn"].MaxStacks, m.Conditions["sore"].MaxStacks, bolt.D20.CastDC.Place)
	if want := "250 4000 3 [1 2] hostile_entity negate physical friendly_or_self 1 99 small.toml:16: actions.bolt.d20.cast_dc\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestAmounts(t *testing.T) {
	stats := map[string]float64{"STR": 7, "WITS": 3, "target.STR": 5, "level": 2}
	for amount, want := range map[string]string{
		`4`:                          "[] 4 physical",
		`"1d8+str"`:                  "[1d8] 7 physical",
		`"d8 + Wits - 1"`:            "[1d8] 2 physical",
		`"2d6 + STR/2 + WITS/2"`:     "[2d6] 4 physical", // 3 + 1, not 5
		`"1d4 - target.str/2"`:       "[1d4] -2 physical",
		`"1d4 + 2d6 + level"`:        "[1d4 2d6] 2 physical",
		`"abilities.smash.damage"`:   "[1d10] 3.5 fire",
		`{ roll = "d6", bonus = 1 }`: "[1d6] 1 physical",
	} {
		result := inside.Of(smallWith(t, "actions.jab.result.damage = "+amount+`
			abilities.smash.damage = { roll = "1d10", bonus = 0.5, bonus_attributes = ["STR", "WITS"], bonus_every = 3, damage_kind = "fire" }`)).Model().Actions["jab"].Result
		flat, err := result.Damage.Flat.Eval(formula.Decimal, func(name string) float64 { return stats[name] })
		if got := fmt.Sprint(result.Damage.Dice, " ", flat, " ", result.DamageKind); err != nil || got != want {
			t.Errorf("%s is %s, %v; want %s", amount, got, err, want)
		}
	}
}

func TestCurves(t *testing.T) {
	for curve, want := range map[string]string{ // at levels 1, 2, 4, 9 and 1000
		`kind = "constant", base = 3`:                                        "[3 3 3 3 3]",
		`kind = "linear", base = 10, per_level = 2.5, maximum = 50`:          "[10 12.5 17.5 30 50]",
		`kind = "power", base = 100, exponent = 1.5, round = "down"`:         "[100 282 800 2700 3.162277e+06]",
		`kind = "power", base = 36, exponent = -1`:                           "[36 18 9 4 0.036]",
		`kind = "geometric", base = 100, ratio = 1.15, round = "down"`:       "[100 115 152 305 1e+09]",
		`kind = "geometric", ratio = 1000`:                                   "[0 0 0 0 0]",
		`kind = "steps", points = { level_2 = 5, level_4 = 7, level_9 = 1 }`: "[5 5 7 1 1]",
		`kind = "piecewise", points = { level_2 = 10, level_10 = 30 }`:       "[10 10 15 27.5 30]",
	} {
		c := inside.Of(smallWith(t, "curves.c = {"+curve+"}")).Model().Curves["c"]
		if got := fmt.Sprint([]float32{c.At(1), c.At(2), c.At(4), c.At(9), c.At(1000)}); got != want {
			t.Errorf("%s is %s, want %s", curve, got, want)
		}
	}
}

func TestExperienceFromTableThenFormula(t *testing.T) {
	r := smallWith(t, `curves.xp = { kind = "power", base = 10, exponent = 2 }
		progression = { xp_table.level_2 = 15, level = { max_level = 4, xp_for_level = "curve.xp + level" } }`)
	if got := fmt.Sprint(inside.Of(r).Model().Progression.Thresholds); got != "[15 93 164]" {
		t.Errorf("got %s", got)
	}
}

var edits = []string{
	"actions.bolt.d20.cast_dc = 15",
	"actions.jab.result.damage = 'weapon'",
	"spells.bolt.damage.roll = '1d4'\nactions.jab.result.damage = 'spells.bolt.damage'",
	"spells.bolt.damage = { roll = '3d4', damage_kind = 'fire' }",
	"conditions.burn.stacking = 'stack'",
	"conditions.burn.stacking = 'replace'",
	"d20.level_mod = [1]",
	"d20.level_mod = [2]",
	"actions.jab.intent = 'attack'",
	"ruleset.remove = ['actions.*.intent', 'actions.bolt.cost']",
	"progression.level = { max_level = 3, xp_for_level = 'curve.c' }\ncurves.c = { kind = 'constant', base = 1 }",
	"curves.c.base = 2",
}

// wantAsIfLoaded checks a ruleset against the slow way: resolving all of its tree.
func wantAsIfLoaded(t *testing.T, r *Ruleset) {
	t.Helper()
	whole := resolve.Resolve(inside.Of(r).Tree(), model.Policy{}, resolve.Result{})
	if len(whole.Faults)+len(whole.Doubts) > 0 {
		t.Fatalf("the override passed, but its result has %v %v", whole.Faults, whole.Doubts)
	}
	if diff := cmp.Diff(whole.Rules, inside.Of(r).Model(), cmp.Comparer(tree.Equal),
		cmp.AllowUnexported(model.Symbols{}), cmpopts.IgnoreFields(model.Symbols{}, "names"), cmpopts.EquateComparable(dice.Term{})); diff != "" {
		t.Errorf("-whole +overridden:\n%s", diff)
	}
}

func TestOverrideEqualsLoading(t *testing.T) {
	first := parseRules(t, small)
	r := first
	for _, edit := range edits {
		var err error
		if r, err = inside.Of(r).Override(parseTree(t, edit)); err != nil {
			t.Fatal(err)
		}
		wantAsIfLoaded(t, r)
	}
	wantAsIfLoaded(t, first)
}

func TestOverrideSharesWhatItLeavesAlone(t *testing.T) {
	before := parseRules(t, small)
	after, err := inside.Of(before).Override(parseTree(t, edits[0]))
	if err != nil || inside.Of(after).Model().Actions["jab"] != inside.Of(before).Model().Actions["jab"] || after.Hash() == before.Hash() {
		t.Errorf("jab was decoded again, or the hash is unchanged; error %v", err)
	}
}

func FuzzOverride(f *testing.F) {
	for _, edit := range edits {
		f.Add(edit)
	}
	f.Add(everything(f))
	base := parseRules(f, small)
	f.Fuzz(func(t *testing.T, text string) {
		over, err := tree.Parse("x.toml", []byte(text))
		if err != nil || over.Get("ruleset", "tool_files") != nil || over.Get("ability_tables") != nil {
			return
		}
		if r, err := inside.Of(base).Override(over); err == nil {
			wantAsIfLoaded(t, r)
			_ = r.CheckLayers() // may fail, but must not panic
		}
	})
}

func manyActions(n int) string {
	var b strings.Builder
	b.WriteString(small)
	for i := range n {
		fmt.Fprintf(&b, `[actions.a%d]
			requires.ability = "a%[1]d"
			cost.MP = 2
			d20 = { cast_dc = 12, resist_dc = "10 + WITS", save = "reflex" }
			result = { damage = "2d6+STR", apply_condition = "burn" }
			`, i)
	}
	return b.String()
}

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{100, 1000} {
		b.Run(fmt.Sprint("actions=", n), func(b *testing.B) {
			text := manyActions(n)
			for b.Loop() {
				parseRules(b, text)
			}
		})
	}
}

func BenchmarkOverride(b *testing.B) {
	r, over := parseRules(b, manyActions(100)), parseTree(b, edits[0])
	b.ReportAllocs()
	for b.Loop() {
		if _, err := inside.Of(r).Override(over); err != nil {
			b.Fatal(err)
		}
	}
}
