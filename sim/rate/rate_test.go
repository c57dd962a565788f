package rate

import (
	"fmt"
	"strings"
	"testing"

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
