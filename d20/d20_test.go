package d20

import (
	"math"
	"testing"

	"github.com/balancelab/balancelab/dice"
)

func TestCastJudge(t *testing.T) {
	for _, c := range []struct {
		need, natural int
		want          string
	}{
		{8, 7, "fizzle"}, {8, 8, "landed"}, {8, 19, "landed"},
		{-5, 1, "misfire"}, {-5, 2, "landed"}, {30, 19, "fizzle"}, {30, 20, "crit"},
	} {
		if got := (Cast{Need: c.need}).Judge(c.natural).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestResistJudge(t *testing.T) {
	for _, c := range []struct {
		need, margin, natural int
		want                  string
	}{
		{11, 3, 11, "resisted"}, {11, 3, 10, "partial"}, {11, 3, 8, "partial"}, {11, 3, 7, "full"},
		{11, 0, 10, "full"}, {1, 3, 1, "resisted"}, {21, 3, 20, "partial"}, {24, 3, 20, "full"},
	} {
		if got := (Resist{Need: c.need, Margin: c.margin}).Judge(c.natural).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// naturals lists the natural roll of each of the 400 pairs of dice.
func naturals(advantage int) []int {
	var all []int
	die := Die(advantage)
	for i := range 400 {
		all = append(all, die.Total([]int{i/20 + 1, i%20 + 1}[:die.Count]))
	}
	return all
}

func TestOddsMatchEveryFallOfTheDice(t *testing.T) {
	for need := -2; need <= 25; need++ {
		for advantage := -2; advantage <= 2; advantage++ {
			cast, resist := Cast{need, advantage}, Resist{need, 3, advantage}
			skill := Skill{Rank: 2, Stat: -1, DC: need + 1, Advantage: advantage}
			var casts [4]float64
			var resists [3]float64
			for _, natural := range naturals(advantage) {
				casts[cast.Judge(natural)]++
				resists[resist.Judge(natural)]++
			}
			toChances(casts[:])
			toChances(resists[:])
			if cast.Odds() != casts || resist.Odds() != resists || skill.Odds() != resists[Resisted] {
				t.Errorf("need %d, advantage %d: odds %v %v %v, want %v %v", need, advantage, cast.Odds(), resist.Odds(), skill.Odds(), casts, resists)
			}
		}
	}
}

func TestRollIsTheRollOfDie(t *testing.T) {
	a, b := dice.NewStream(1), dice.NewStream(1)
	for i := range 1000 {
		advantage := i%5 - 2
		if got, want := Roll(&a, advantage), Die(advantage).Roll(&b); got != want || a != b {
			t.Fatalf("roll %d with advantage %d = %d, want %d and the same stream after", i, advantage, got, want)
		}
	}
}

func TestOnlyACritBurdensTheResist(t *testing.T) {
	for _, c := range []struct {
		caster, target          int
		afterLanded, afterACrit float64
	}{
		{0, 0, 0.5, 0.25}, {1, 0, 0.5, 0.25}, {-1, 0, 0.5, 0.25},
		{0, 1, 0.75, 0.5}, {0, 2, 0.75, 0.75}, {0, -1, 0.25, 0.25},
	} {
		check := Check{Cast{8, c.caster}, Resist{11, 3, c.target}}
		odds, casts := check.Odds(), check.Cast.Odds()
		landed, crit := odds[Landed][Resisted]/casts[Landed], odds[Crit][Resisted]/casts[Crit]
		if math.Abs(landed-c.afterLanded) > 1e-12 || math.Abs(crit-c.afterACrit) > 1e-12 {
			t.Errorf("%+v: resists %v of landed casts and %v of crits", c, landed, crit)
		}
	}
}

func TestRollsFollowTheOdds(t *testing.T) {
	const rolls = 200_000
	follows := func(hits int, p float64) bool {
		return math.Abs(float64(hits)-rolls*p) <= 5*math.Sqrt(rolls*p*(1-p))
	}
	s := dice.NewStream(1)
	for advantage := -1; advantage <= 1; advantage++ {
		check := Check{Cast{8, advantage}, Resist{11, 3, -advantage}}
		skill := Skill{Rank: 3, Stat: 1, DC: Hard, Advantage: advantage}
		var seen [4][3]int
		passed := 0
		for range rolls {
			outcome := check.Roll(&s)
			seen[outcome.Cast][outcome.Resist]++
			if skill.Roll(&s) {
				passed++
			}
		}
		for cast, odds := range check.Odds() {
			for resist, p := range odds {
				if !follows(seen[cast][resist], p) {
					t.Errorf("%+v: %v, %v came %d times at odds of %v", check, CastOutcome(cast), ResistOutcome(resist), seen[cast][resist], p)
				}
			}
		}
		if !follows(passed, skill.Odds()) {
			t.Errorf("%+v passed %d times at odds of %v", skill, passed, skill.Odds())
		}
	}
}
