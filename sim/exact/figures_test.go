package exact

import (
	"math"
	"slices"
	"testing"

	"github.com/balancelab/balancelab/sim/batch"
	"github.com/balancelab/balancelab/sim/internal/simtest"
	"github.com/balancelab/balancelab/sim/result"
)

// The hero's two blows of 1d6 fell a post of 7 health with a chance of 21/36.
func TestFormulasAndPercentilesAreExact(t *testing.T) {
	s := simtest.Yard(t, `
combatants = { hero.priority = ["poke"], post.attributes.MAX_HP = 7 }
fight.max_time = 2
[metrics]
clean = "win.a * (overkill.a == 0)"
squared = "health_left.b * health_left.b"
short = "damage.a - 7"
paced = "damage.hero / duration"
median = "p50(damage.a)"
quarter = "p25(short)"
`)
	r, err := Solve(t.Context(), s, Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]float64{
		"clean": 6. / 36, "squared": (25 + 2*16 + 3*9 + 4*4 + 5) / 36., "short": -35. / 36, "paced": (7 - 35./36) / 2, "median": 7, "quarter": -2, "survivors.b": 15. / 36,
	} {
		if got, ok := r.Cells[0].Metrics.Lookup(name); !ok || math.Abs(got.Value-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestCountsTotalsAndFormulasAgreeWithSampling(t *testing.T) {
	for _, clock := range []string{"rounds", "realtime"} {
		s := simtest.Yard(t, "rules.combat.clock = '"+clock+"'", `
trials = 40000
rules.actions.poke.cooldown = 1
combatants.hero = { priority = ["poke"], attributes.MAX_HP = 14 }
combatants.post = { priority = ["poke"], attributes.MAX_HP = 3, count = 3 }
fight.max_time = 3
[metrics]
narrow = "win.a && health_left.a <= 3"
lead = "damage.a - damage.post"
busy = "uses.post.poke * lead / max(duration, 1)"
lasted = "time_alive.b > 2"
worst = "p90(damage_taken.a)"
`)
		solved, err := Solve(t.Context(), s, Options{})
		if err != nil {
			t.Fatal(err)
		}
		sampled, err := batch.Run(t.Context(), s, batch.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"narrow", "lead", "busy", "lasted", "worst", "damage.b", "survivors.post", "health_left.b", "damage_taken.a"} {
			want, got := solved.Cells[0].Metrics.Get(name), sampled.Cells[0].Metrics.Get(name)
			if want.Value == 0 || math.Abs(got.Value-want.Value) > got.High-got.Low {
				t.Errorf("in %s, %s is exactly %v, and sampled %v", clock, name, want, got)
			}
		}
	}
}

// The cell of one round could hold both, and would read as if the other had 0.
func TestWhatOneCellCannotHoldIsLeftOutOfAll(t *testing.T) {
	s := simtest.Yard(t, `
combatants = { hero.priority = ["poke"], post.attributes.MAX_HP = 1000 }
matrix = [{ path = "fight.max_time", values = [1, 30] }]
metrics = { cheap = "health_left.b < 900", dear = "damage.a * duration" }
`)
	r, err := Solve(t.Context(), s, Options{MaxStates: 1000})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range r.Cells {
		_, cheap := c.Metrics.Lookup("cheap")
		if _, dear := c.Metrics.Lookup("dear"); dear || !cheap {
			t.Errorf("at %s: has cheap %v, has dear %v", c.At, cheap, dear)
		}
	}
	if !slices.ContainsFunc(r.Warnings, func(w result.Warning) bool { return w.Kind == result.WarnLeftOut && w.Subject == "dear" }) {
		t.Errorf("warnings: %v", r.Warnings)
	}
}
