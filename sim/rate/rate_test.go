package rate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/internal/encounter"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/rules"
)

// ladder has brutes whose health and damage grow with their rating, and a twin of the third.
func ladder(t *testing.T, twin string) *rules.Ruleset {
	t.Helper()
	text := `ruleset.schema_version = "2"
combat.clock = "rounds"
progression.level.max_level = 4
attributes = { resources = ["HP", "MAX_HP"], roles = { health = "HP", max_health = "MAX_HP" }, defaults = { MAX_HP = 60, MIGHT = 1, VENOM = 0 } }
conditions.numb = { duration = 2, prevents_actions = true }
actions.hit.steps = [{ damage = "1d4 * MIGHT" }, { apply = "numb", when = "VENOM" }]
classes.Guard.attributes.MIGHT = 2
creatures.twin = { priority = ["hit"], ` + twin + " }\n"
	for n := 1; n <= 6; n++ {
		text += fmt.Sprintf("creatures.brute%d = { rating = %[1]d, priority = ['hit'], attributes = { MAX_HP = %d, MIGHT = %[1]d } }\n", n, 30*n)
	}
	r, err := rules.Parse("ladder.toml", []byte(text), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestARatingComesFromPlayAlone(t *testing.T) {
	rating := func(twin string) float64 {
		r, err := Creatures(t.Context(), ladder(t, twin), Options{Creatures: []string{"twin"}})
		if err != nil {
			t.Fatal(err)
		}
		return r.Ratings["twin"]
	}
	const third = "attributes = { MAX_HP = 90, MIGHT = 3 }"
	plain := rating(third)
	if plain != 3 {
		t.Errorf("the twin of a creature rated 3 is rated %v", plain)
	}
	if got := rating("rating = 30, " + third); got != plain {
		t.Errorf("its own printed rating takes it from %v to %v", plain, got)
	}
	for _, stronger := range []string{"MIGHT = 6", "MIGHT = 3, VENOM = 1"} {
		if got := rating("attributes = { MAX_HP = 90, " + stronger + " }"); got <= plain {
			t.Errorf("with %s it is rated %v, and without %v", stronger, got, plain)
		}
	}
}

// This is a sample. .ci/ratings rates all of srd5.
func TestFifthEditionIsRankedAsInPrint(t *testing.T) {
	const ogre = `
[creatures.%[1]s]
attributes = { MAX_HP = 59, AC = 11 }
priority = ["%[1]s"]
[actions.%[1]s]
range = 5
tags = ["melee", "weapon"]
steps = { check = "attack", bonus = 6, on.hit = [%s] }`
	const club, paralysis = `{ damage = "2d8+4" }`, `{ check = "save", tags = "con", against = 10, on.failed = { apply = "paralyzed", duration = 1 } }`
	srd5, err := rules.Parse("ogres.toml", []byte(`ruleset = { schema_version = "2", extends = "srd5" }`+
		fmt.Sprintf(ogre, "plain", club)+fmt.Sprintf(ogre, "doubled", `{ damage = "4d8+8" }`)+fmt.Sprintf(ogre, "numbing", club+", "+paralysis)), rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	game := inside.Of(srd5).Model()
	printed, sample := printedRatings(game), map[string]float64{}
	for _, id := range anchorsAmong(game, printed)[:24] {
		sample[id] = printed[id]
	}
	party, _ := encounter.ParseSide(game, defaultParty(game))
	r := &Result{Levels: partyLevels(game, party)}
	threats, err := r.play(t.Context(), srd5, party, append(slices.Sorted(maps.Keys(sample)), "plain", "doubled", "numbing"), nil, Options{Trials: 40})
	if err != nil {
		t.Fatal(err)
	}
	if got := *rankCorrelation(sample, threats); got < 0.95 {
		t.Errorf("the rank correlation is %v", got)
	}
	for _, id := range []string{"doubled", "numbing"} {
		if threats[id] <= threats["plain"] {
			t.Errorf("the %s ogre's threat is %v, and the plain one's %v", id, threats[id], threats["plain"])
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for want, options := range map[string]Options{
		`no creature "twim"; did you mean "twin"?`: {Creatures: []string{"twim"}},
		`no class or creature "Gaurd"`:             {Party: "2 Gaurd"},
		"at least 1 Guard":                         {Party: "0 guards"},
	} {
		if _, err := Creatures(t.Context(), ladder(t, "level = 1"), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func BenchmarkSRD5(b *testing.B) {
	srd5, err := rules.Load("srd5", rules.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := Creatures(b.Context(), srd5, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAScaleRisesEvenAmongThoseRatedZero(t *testing.T) {
	s := newScale([]string{"a", "b", "c"}, "", map[string]float64{"a": 1, "b": 2, "c": 3}, map[string]float64{"a": 0, "b": 1, "c": 2})
	if low, high := s.at(0), s.at(0.5); low <= 0 || low >= high || s.at(2.5) != 1.5 {
		t.Errorf("the scale %v gives %v and %v", s, low, high)
	}
}
