package formula

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var values = map[string]float64{"WITS": 3, "target.level": 7, "Stärke": 2, "big": 4097, "true": 5}

func evaluate(text string, d Dialect) (float64, error) {
	root, err := Parse(text, d)
	if err != nil {
		return 0, err
	}
	return root.Eval(Single, func(name string) float64 { return values[name] })
}

var (
	infinity = "9" + strings.Repeat("0", 40)
	nan      = "(" + infinity + " * 0)"
)

var inBothDialects = map[string]float64{
	"1 + 2 * 4 - 6 / 4":     7.5,
	"9 - 4 - 2":             3,
	"24 / 4 / 2":            3,
	"- -+WITS":              3,
	"9 > 8 > 7":             0,
	"4 == 4 < 2":            1,
	"5 || 0 && 0":           1,
	"0.25 && -2":            1,
	"4 <= 4 && 4 >= 5":      0,
	"target.level-true":     2,
	".25 + 4.":              4.25,
	"\f1\t+\r\n1":           2,
	"ceil(0.3 * 50)":        16,
	"floor(0.53 * 100)":     52,
	"big * big - 16785408":  0,
	"0.00000011 == 0":       1,
	"0.00000011 != 0":       0,
	"0.00000011 > 0":        1,
	"0.00000013 == 0":       0,
	"round(4.5)":            5,
	"round(-4.5)":           -5,
	"floor(-0.5) * abs(-3)": -3,
	"clamp(-1, 2, 4)":       2,
	"clamp(3, 2, 4)":        3,
	"clamp(9, 2, 4)":        4,
	"max((WITS > 2), 0)":    1,

	"min(" + infinity + ", 8)": 8,
	"min(" + nan + ", 8)":      8,
	"max(8, " + nan + ")":      8,
	nan + " != 1":              0,
	nan + " && 1":              1,
}

func TestValues(t *testing.T) {
	for text, want := range inBothDialects {
		for _, d := range []Dialect{Eldiron, Extended} {
			if got, err := evaluate(text, d); err != nil || got != want {
				t.Errorf("%q in dialect %d = %v, %v; want %v", text, d, got, err, want)
			}
		}
	}
}

func TestOnlyInExtended(t *testing.T) {
	for text, want := range map[string]float64{
		"!WITS": 0, "!!WITS": 1, "!0 + 1": 2, "max(WITS > 2, 0)": 1, "abs(0 || 4)": 1, "Stärke * 2": 4, "1\u00a0+ 1": 2,
		"if(WITS, 4, 1 / 0)": 4, "mod(-1, WITS)": 2,
	} {
		if got, err := evaluate(text, Extended); err != nil || got != want {
			t.Errorf("%q = %v, %v; want %v", text, got, err, want)
		}
		if _, err := Parse(text, Eldiron); err == nil {
			t.Errorf("%q passes as Eldiron's", text)
		}
	}
}

func TestFailures(t *testing.T) {
	for text, want := range map[string]error{
		"1 / (WITS - 3)":           ErrDivisionByZero,
		"1 / -0.00000011":          ErrDivisionByZero,
		"0 && 2 / 0":               ErrDivisionByZero,
		"3 || 2 / 0":               ErrDivisionByZero,
		"clamp(1, 3, 2)":           ErrCrossedBounds,
		"clamp(1, " + nan + ", 2)": ErrCrossedBounds,
		"-" + infinity:             ErrNotFinite,
		nan:                        ErrNotFinite,
	} {
		if _, err := evaluate(text, Extended); !errors.Is(err, want) {
			t.Errorf("%q: error %v, want %v", text, err, want)
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for text, want := range map[string]string{
		" ":            "column 2: the formula is empty",
		"WITS +":       "column 7: the formula ends too early; add a number or a name",
		"Stärke = 2":   `column 8: expected an operator, found "="; compare with "=="`,
		"a and b":      `column 3: expected an operator, found "and"; write "&&"`,
		"2d6":          `column 2: expected an operator, found "d6"; a formula cannot roll dice`,
		"3 − 1":        `column 3: expected an operator, found "−"; write a plain "-"`,
		"2 * (1 + 3":   `column 5: "(" is never closed`,
		"(1 3)":        `column 4: expected an operator or ")", found "3"`,
		"1 + 1.2.3":    `column 5: "1.2.3" is not a number`,
		"1 + Max(1,2)": `column 5: no function "Max"`,
		"clamp(1, 2)":  "column 1: wrong number of arguments (2); write clamp(value, low, high)",

		strings.Repeat("(", 65) + "1":    "column 66: the formula nests deeper than the limit of 64",
		strings.Repeat("-", 65) + "1":    "column 66: the formula nests deeper than the limit of 64",
		strings.Repeat("1+", 2048) + "1": "column 4097: the formula is longer than the limit of 4096",
	} {
		if _, err := Parse(text, Extended); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: error %v, want %s", text, err, want)
		}
	}
}

func TestAtTheLimits(t *testing.T) {
	for text, want := range map[string]float64{
		strings.Repeat("(", MaxDepth) + "7" + strings.Repeat(")", MaxDepth): 7,
		strings.Repeat("+1", MaxLength/2):                                   MaxLength / 2,
	} {
		if got, err := evaluate(text, Eldiron); err != nil || got != want {
			t.Errorf("%.40q = %v, %v; want %v", text, got, err, want)
		}
	}
}

func TestNames(t *testing.T) {
	root := Call(Add, Var("b"), Call(Clamp, Var("a"), Const(1), Var("b")))
	if got := root.Names(); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("names = %q", got)
	}
}

func TestApplyDoesNotAllocate(t *testing.T) {
	for op := Negate; op <= Round; op++ {
		if n := testing.AllocsPerRun(5, func() { _, _ = Decimal.Apply(op, 1, 0, -1) }); n != 0 {
			t.Errorf("operation %d allocates %v times", op, n)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range inBothDialects {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		extended, extendedErr := evaluate(text, Extended)
		if !Finite(extended) {
			t.Errorf("%q = %v", text, extended)
		}
		eldiron, err := evaluate(text, Eldiron)
		if syntax, ok := errors.AsType[*SyntaxError](err); ok {
			if syntax.Column < 1 || syntax.Column > utf8.RuneCountInString(text)+1 {
				t.Errorf("%q: %v is outside the text", text, err)
			}
			return
		}
		if !errors.Is(extendedErr, err) || math.Float64bits(extended) != math.Float64bits(eldiron) {
			t.Errorf("%q is %v, %v to Eldiron, but %v, %v when extended", text, eldiron, err, extended, extendedErr)
		}
	})
}
