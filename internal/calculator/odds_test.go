package calculator

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
)

var values = Values{"level": 5, "STR": 3, "SIDES": 4}

func TestMeans(t *testing.T) {
	for text, want := range map[string]float64{
		"6d6/2": 10.25, "ceil(1d6/2)": 2, "(1d4+1)*3": 10.5, "1d4 x 10": 25, "1d4 - str/2": 1.5, "STR/2 + level/2": 3,
		"1d20 + STR >= 15": 0.45, "1d20>=15": 0.3, "(ceil(level/2))d8": 13.5, "(level)d10>=8": 1.5, "1d(SIDES)!": 10.0 / 3,
		"(1d4)d6": 8.75, "(level-9)d6": 0, "1d20+2 dis": 9.175, "if(1d20 >= 11, 2d6, 1)": 4, "if(1d6 > 6, 1/0, 2)": 2,
		"(max(1d4!, 1d6!) >= 4)": 5.0 / 8, "1000d6/2": 1749.75,
	} {
		if d, _, err := values.Dice(text); err != nil || math.Abs(d.Mean()-want) > 1e-9 {
			t.Errorf("%s: mean %v, want %v; error %v", text, d.Mean(), want, err)
		}
	}
}

// rolled is the obvious way to value a formula.
func rolled(n *formula.Node, face func(sides int) int) float64 {
	if !n.Rolls() {
		value, _ := n.Eval(formula.Decimal, nil)
		return value
	}
	var args [3]float64
	for i, arg := range n.Args {
		args[i] = rolled(arg, face)
	}
	switch {
	case n.Op == formula.Roll:
		term, _ := formula.Sized(n.Term, args[0], args[1])
		return float64(term.RollWith(face))
	case n.Op == formula.If && args[0] != 0:
		return args[1]
	case n.Op == formula.If:
		return args[2]
	}
	value, _ := formula.Decimal.Apply(n.Op, args[0], args[1], args[2])
	return value
}

// byEveryScript rolls a formula in every way that its dice can fall.
func byEveryScript(n *formula.Node, script []int, chance float64, chances map[int]float64) {
	drawn, wanted := 0, 0
	value := rolled(n, func(sides int) int {
		if drawn++; drawn <= len(script) {
			return script[drawn-1]
		}
		if wanted == 0 {
			wanted = sides
		}
		return 1
	})
	if wanted == 0 {
		chances[int(value)] += chance
	}
	for face := 1; face <= wanted; face++ {
		byEveryScript(n, append(script, face), chance/float64(wanted), chances)
	}
}

func TestOddsMatchEveryScript(t *testing.T) {
	s := dice.NewStream(1)
	pick := func(choices ...string) string { return choices[s.Roll(len(choices))-1] }
	leaf := func() any {
		return pick("1d3", "2d2kl1", "1dF", "1d2ro1", "(2d3>=2)", "(1d2)d2", "1d(1d3)", "2", "(7/2)")
	}
	shape := func() string {
		return pick("%s + %s", "-%s - %s", "%s * 1.5 + %s", "%s * %s", "%s / 2 - %s", "max(%s, %s)", "(%s) < %s",
			"round(%s / 2 + %s / 3)", "if(%s, %s, 5)", "mod(%s, 2) + %s", "clamp(%s, 1, 2) * !%s")
	}
	for range 300 {
		text := fmt.Sprintf(shape(), "("+fmt.Sprintf(shape(), leaf(), leaf())+")", leaf())
		read, err := formula.ParseDice(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		want := map[int]float64{}
		byEveryScript(read.Whole, nil, 1, want)
		d, _, err := values.Dice(text)
		if err != nil || want[d.Min] == 0 || want[d.Max()] == 0 {
			t.Fatalf("%s: %v, want %v; error %v", text, d, want, err)
		}
		sum := 0.0
		for i, chance := range d.P {
			if sum += want[d.Min+i]; math.Abs(chance-want[d.Min+i]) > 1e-12 {
				t.Fatalf("%s: chance of %d = %g, want %g", text, d.Min+i, chance, want[d.Min+i])
			}
		}
		if math.Abs(sum-1) > 1e-12 {
			t.Fatalf("%s: %v lacks totals of %v", text, d, want)
		}
	}
}

func TestOddsThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"6/(1d6-1)":         "division by zero",
		"1d10000*1d10000":   "more steps than the limit",
		"1000d1000/2":       "more steps than the limit",
		"(1d1000)d100":      "more steps than the limit",
		"1d1000*2000":       "more totals than the limit",
		"1d1*3000000000":    "limit of 2147483647",
		"1d6+2000000":       "limit of 1000000 for a number",
		"(level*1000)d6":    "comes to 5000",
		"1d(SIDES)r<5":      "every face is rolled again",
		"(levl)d6 + 1d(SZ)": "did you mean level",
	} {
		if _, _, err := values.Dice(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", text, err, want)
		}
	}
}
