package formula

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/balancelab/balancelab/dice"
)

// written spells a formula out with every step in parentheses.
func written(n *Node) string {
	var args []string
	for _, arg := range n.Args {
		args = append(args, written(arg))
	}
	for symbol, binary := range binaries {
		if binary.op == n.Op {
			return "(" + strings.Join(args, " "+symbol+" ") + ")"
		}
	}
	for name, function := range functions {
		if function.op == n.Op {
			return name + "(" + strings.Join(args, ", ") + ")"
		}
	}
	switch {
	case n.Op == Number:
		return fmt.Sprint(n.Value)
	case n.Op == Roll && (varies(n.Args[0]) || varies(n.Args[1])):
		return fmt.Sprintf("%v{%s}", n.Term, strings.Join(args, ", "))
	case n.Op == Roll:
		return n.Term.String()
	}
	return n.Name + map[Op]string{Negate: "-", Not: "!"}[n.Op] + strings.Join(args, "")
}

var diceAsTyped = map[string]string{
	"/r 2D6 + 3":               "(2d6 + 3)",
	"[[d20−2]]":                "(1d20 - 2)",
	"output 2 d 6":             "2d6",
	"`d6` × `on–fire`":         "(d6 * on–fire)",
	"output + 1":               "(output + 1)",
	"1d10+-1":                  "(1d10 - 1)",
	"d% + dF + d20kh + d6!":    "(((1d100 + 1dF) + 1d20kh1) + 1d6!)",
	"damage*d20x*dex*DC*DF*d":  "(((((damage * d20x) * dex) * DC) * DF) * d)",
	"d20_bonus*d6.size":        "(d20_bonus * d6.size)",
	"max(1d8!, 1d6!)":          "max(1d8!, 1d6!)",
	"(1d8+3)*2":                "((1d8 + 3) * 2)",
	"2d6 x 10":                 "(2d6 * 10)",
	"2d6x10":                   "(2d6 * 10)",
	"(1d6)x2 × x":              "((1d6 * 2) * x)",
	"8d6÷2*3":                  "(floor((8d6 / 2)) * 3)",
	"-8d6/2":                   "-floor((8d6 / 2))",
	"ceil(1d6/2 + 0.5)":        "ceil(((1d6 / 2) + 0.5))",
	"ceil(1) + 1d6/2":          "(ceil(1) + floor((1d6 / 2)))",
	"2d6 - WITS/2":             "(2d6 - floor((WITS / 2)))",
	"1d6 + (A/2 + B/2)":        "(1d6 + floor(((A / 2) + (B / 2))))",
	"A/2 + 0.5":                "((A / 2) + 0.5)",
	"(if(d2 == 1, 1.5, 1))*A":  "(if((1d2 == 1), 1.5, 1) * A)",
	"mod(1d6, 2)":              "mod(1d6, 2)",
	"1d20 + STR >= target.AC":  "((1d20 + floor(STR)) >= target.AC)",
	"1d20+5>=15":               "((1d20 + 5) >= 15)",
	"1d20>=15":                 "1d20cs>=15",
	"1d20>=DC":                 "(1d20 >= DC)",
	"1d20>1d20":                "(1d20 > 1d20)",
	"2d20kh1 >= 15":            "(2d20kh1 >= 15)",
	"2d6 >= 7":                 "(2d6 >= 7)",
	"2d6 > 2d4":                "(2d6 > 2d4)",
	"1 + 2d6 >= 5":             "((1 + 2d6) >= 5)",
	"(5d10) >= 8":              "(5d10 >= 8)",
	"5d10>=8 >= 3":             "(5d10cs>=8 >= 3)",
	"7d10>=8[a] - 4d10>=8 + 1": "((7d10cs>=8 - 4d10cs>=8) + 1)",
	"1 + 1d10cs>=8":            "(1 + 1d10cs>=8)",
	"(level)d6dl1":             "0d6dl1{level, 6}",
	"ceil(level/2)d8":          "0d8{ceil((level / 2)), 8}",
	"(SKILL)d10>=8":            "0d10cs>=8{SKILL, 10}",
	"2d(SIDES)!>=5":            "2d0!>=5{2, SIDES}",
	"(1d4)d(S)kh3":             "0d0kh3{1d4, S}",
	"(2)d(6.5)":                "2d6",
	"1d4 + 1d20 + 5 adv":       "((1d4 + 2d20kh1) + 5)",
	"1d8+1 with disadvantage":  "(2d8kl1 + 1)",
}

func TestDiceAsTyped(t *testing.T) {
	for text, want := range diceAsTyped {
		if d, err := ParseDice(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := written(d.Root); got != want {
			t.Errorf("%s reads as %s, want %s", text, got, want)
		}
	}
}

func TestSpellKeepsANameFromBeingDice(t *testing.T) {
	for _, name := range []string{"d", "d6", "dF", "d20kh1", "d20x"} {
		if d, err := ParseDice(Spell(name)); err != nil || d.Root.Name != name {
			t.Errorf("%s is spelt %s, which reads as %+v, %v", name, Spell(name), d.Root, err)
		}
	}
}

func TestWholeRoundsEachTermBeforeItsSign(t *testing.T) {
	for text, want := range map[string]string{
		"-A/2 + B/2 + 1": "((-floor((A / 2)) + floor((B / 2))) + 1)",
		"(A/2 + B/2)":    "floor(((A / 2) + (B / 2)))",
		"1d6*1.5":        "floor((1d6 * 1.5))",
		"A/2 > B/2":      "((A / 2) > (B / 2))",
	} {
		if d, err := ParseDice(text); err != nil || written(d.Whole) != want {
			t.Errorf("%s: %+v, error %v; want %s", text, d, err, want)
		}
	}
}

func TestLabelsAndPrintedAverages(t *testing.T) {
	for text, want := range map[string]string{
		"2d6":                          "2d6 [] true -",
		"2d6[fire]+3":                  "(2d6 + 3) [fire] false -",
		"1d8 + 3 [ cold iron ]":        "(1d8 + 3) [cold iron] false -",
		"1d8 + 2d6[fire]":              "(1d8 + 2d6) [fire] true -",
		"(1d8+1d4)[Fire] + 1d6[fire]":  "((1d8 + 1d4) + 1d6) [Fire] false -",
		"1d8[slashing] + 2d6[fire]":    "(1d8 + 2d6) [slashing fire] false -",
		"7 (2d6) fire":                 "2d6 [fire] false 7",
		"7 (2d6[cold]) fire":           "2d6 [cold fire] false 7",
		"10(2d6 + 3) piercing damage.": "(2d6 + 3) [piercing] false 10",
		"3.5 (1d6)":                    "1d6 [] true 3.5",
		"2d6 radiant damage":           "2d6 [radiant] false -",
		"1d8 + 2d6 fire damage":        "(1d8 + 2d6) [fire] true -",
		"2d6 damage":                   "2d6 [] true -",
	} {
		d, err := ParseDice(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		average := "-"
		if d.Average != nil {
			average = fmt.Sprint(*d.Average)
		}
		if got := fmt.Sprintf("%s %v %v %s", written(d.Root), d.Kinds, d.Unlabelled, average); got != want {
			t.Errorf("%s reads as %s, want %s", text, got, want)
		}
	}
}

func TestDiceThatAreRefused(t *testing.T) {
	for want, texts := range map[string][]string{
		"may count successes or compare a sum":     {"1d20+1d4>=3", "STR+1d20>=15", "1d20>=10+level", "1+2d6>=5"},
		"may count successes or compare the total": {"5d10 >= 8", "(N)d10 > 7"},
		"against a plain number":                   {"5d10>=TN", "5d10==10", "5d6>=2d4"},
		"column 8: the number of sides":            {"/r 1 + 1d0", "[[ 1 + 1d(0)]]"},
		"column 12: expected an operator":          {"2d6[é] x 2 3"},
		"every face is rolled again":               {"(N)d2r<3"},
		"not a whole number":                       {"1d6+1.5"},
		"left over":                                {"2d6 fire", "1d20 STR", "8d6 halved"},
		"expected an operator":                     {"2 damage", "7 (2d6) adv", "7 (2d6) x 2", "1d(6)5", "3-24 (avg 13)"},
		"printed average":                          {"2(1d6+1)", "2d6 (7)"},
		"advantage is for one die":                 {"1d20+1d4 adv", "1d20+1d20+1 adv", "2d6+1 adv", "5 adv", "(N)d20 adv"},
		"a label is words":                         {"2d6[1d4]", "2d6[fire", "2d6[]"},
		"as in (level)d6":                          {"level d6", "1.5d6", "3d6 d2"},
		"max(1d8, 1d6)":                            {"{1d8,1d6}kh1"},
		"as 4d6kh3":                                {"output [highest 3 of 4d6]"},
		"the name alone":                           {"1d20+@str"},
		"2d6ro1":                                   {"2d6 reroll 1s"},
		"if, max, min, mod":                        {"sqrt(4)"},
		"limit of 32":                              {strings.Repeat("d6+", 32) + "d6"},
		"limit of 64":                              {strings.Repeat("d(", 100)},
		"limit of 1000 characters":                 {"d6" + strings.Repeat("+1", 500)},
	} {
		for _, text := range texts {
			if _, err := ParseDice(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.40s: error %v, want %q", text, err, want)
			}
		}
	}
}

func TestIfAndMod(t *testing.T) {
	for text, want := range map[string]float64{
		"if(1, 2, 1/0)": 2, "if(0, 1/0, 3)": 3, "if(0, 1d6, 4)": 4, "mod(7, 3)": 1, "mod(-1, 3)": 2, "mod(7.5, 2)": 1.5, "mod(0.3, 0.1) == 0": 1,
	} {
		d, err := ParseDice(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := d.Root.Eval(Decimal, nil); got != want || err != nil {
			t.Errorf("%s = %v, %v; want %v", text, got, err, want)
		}
		if _, err := Parse(text, Eldiron); err == nil {
			t.Errorf("schema 1 accepts %s", text)
		}
	}
	for text, want := range map[string]error{"mod(1, 0)": ErrDivisionByZero, "1d6": ErrRolls} {
		d, _ := ParseDice(text)
		if _, err := d.Root.Eval(Decimal, nil); !errors.Is(err, want) {
			t.Errorf("%s: error %v, want %v", text, err, want)
		}
	}
}

func TestSized(t *testing.T) {
	d, err := ParseDice("(N)d(S)!")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		count, sides float64
		want         string
	}{
		{2.9, 6.5, "2d6!"}, {-3, 6, "0d6!"}, {3 - 1e-15, 6, "3d6!"},
		{1001, 6, "limit of 1000;"}, {math.NaN(), 6, "limit of 1000;"}, {1, 0.5, "from 1 to"}, {1, 1, "two rolls in three"},
	} {
		term, err := Sized(d.Root.Term, c.count, c.sides)
		if err == nil && term.String() != c.want || err != nil && (len(c.want) < 5 || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%v dice of %v sides: %v, %v; want %s", c.count, c.sides, term, err, c.want)
		}
	}
	if n := testing.AllocsPerRun(5, func() { _, _ = Sized(d.Root.Term, 2, 6) }); n != 0 {
		t.Errorf("Sized allocates %v times", n)
	}
}

// FuzzParseDice holds ParseDice to Parse, wherever that reads the text and no name in it is a die.
func FuzzParseDice(f *testing.F) {
	for text := range diceAsTyped {
		f.Add(text)
	}
	f.Add("7 (2d6[cold]) fire damage")
	f.Add("-a * -b / 2 - !c < 3 || clamp(a, 1, 2)")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := ParseDice(text)
		if syntax := (*SyntaxError)(nil); err != nil && (!errors.As(err, &syntax) || syntax.Column < 1) {
			t.Fatalf("%q: error %v has no place", text, err)
		}
		if err == nil && d.Whole.holds(misbuilt) || err == nil && !d.Whole.whole() {
			t.Fatalf("%q is built as %s", text, written(d.Whole))
		}
		plain, plainErr := Parse(text, Extended)
		if plainErr != nil || slices.ContainsFunc(plain.Names(), loneDie().MatchString) || pasted().MatchString(text) {
			return
		}
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		lookup := func(name string) float64 { return float64(len(name)) / 2 }
		want, wantErr := plain.Eval(Decimal, lookup)
		if got, err := d.Root.Eval(Decimal, lookup); got != want || !errors.Is(err, wantErr) {
			t.Errorf("%q = %v, %v; want %v, %v", text, got, err, want, wantErr)
		}
	})
}

func misbuilt(n *Node) bool {
	if n.Op != Roll {
		return n.Term != dice.Term{}
	}
	return n.Term.Negative || len(n.Args) != 2 ||
		!varies(n.Args[0]) && n.Args[0].Value != float64(n.Term.Count) || !varies(n.Args[1]) && n.Args[1].Value != float64(n.Term.Sides)
}
