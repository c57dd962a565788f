package dice

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
)

// notation writes an expression in one standard way.
func notation(e Expr) string {
	var terms []string
	for _, t := range e.Dice {
		terms = append(terms, t.String())
	}
	if e.Flat != 0 || len(e.Dice)+len(e.Bonuses) == 0 {
		terms = append(terms, fmt.Sprint(e.Flat))
	}
	for _, b := range e.Bonuses {
		if b.Negative {
			b.Text = "-" + b.Text
		}
		terms = append(terms, b.Text)
	}
	return strings.Join(terms, " + ")
}

var typed = []struct {
	text, want string
	bonuses    int
}{
	{"2D6 + 3", "2d6 + 3", 0},
	{"d8", "1d8", 0},
	{"9+2d6", "2d6 + 9", 0},
	{"1d10+-1", "1d10 + -1", 0},
	{"1d10--1", "1d10 + 1", 0},
	{"1d20−2", "1d20 + -2", 0},
	{"1d20 – 2", "1d20 + -2", 0},
	{"\t+02 d 06\u00a0+\u202f1\r\n", "2d6 + 1", 0},
	{"d%", "1d100", 0},
	{"-d4+1d6+1+2", "-1d4 + 1d6 + 3", 0},
	{"4d6kh3", "4d6kh3", 0},
	{"4D6 K3", "4d6kh3", 0},
	{"2d20KL", "2d20kl1", 0},
	{"0", "0", 0},
	{"2d6+(INT/2)", "2d6 + (INT/2)", 1},
	{"1d8+str", "1d8 + str", 1},
	{"dex+d6-d", "1d6 + dex + -d", 2},
	{"amount / 2 - target.level", "amount / 2 + -target.level", 2},
	{"1d6+STR * -0.5+1", "1d6 + 1 + STR * -0.5", 1},
	{"1d6 + max(0, (STR−10) / 2) * 2", "1d6 + max(0, (STR-10) / 2) * 2", 1},
	{"1d4+(level >= 5)", "1d4 + (level >= 5)", 1},
	{"1d6+Stärke+力+शक्ति", "1d6 + Stärke + 力 + शक्ति", 3},
}

func TestParse(t *testing.T) {
	for _, c := range typed {
		e, err := Parse(c.text)
		if err != nil || notation(e) != c.want || len(e.Bonuses) != c.bonuses {
			t.Errorf("Parse(%q) = %s with %d bonuses, %v; want %s with %d", c.text, notation(e), len(e.Bonuses), err, c.want, c.bonuses)
		}
	}
}

var refused = map[string][]string{
	"no dice given":            {"", " \t"},
	"ends with a sign":         {"2d6+", "-", "1d4 + - "},
	"number of dice must be":   {"0d6", "1001d6", "99999999999999999999d6"},
	"number of sides must be":  {"1d0", "d10001"},
	"dice kept must be":        {"2d6kh3", "2d6kl0"},
	"limit of 1000000":         {"1d6+1000001"},
	"limit of 32":              {strings.Repeat("d6+", 32) + "1"},
	"limit of 1000 characters": {strings.Repeat("(", 1001)},
	"dice look like":           {"2d6 fire", "2d6*2", "2*d6", "(1d6+2)", "2d6 3", "4d6dl1", "1d6!", "2d6x", "max(d6, 2)"},
	"not a whole number":       {"1d6+1.5"},
	"neither dice":             {"2d", "1d6+2STR", "1d6+1e3", "1.5d6", "2w6"},
	"parentheses do not match": {"1d6+(STR", "1d6+STR)"},
	"text is left over":        {"1d6+3 fire", "3-24 (avg 13)", "see text", "1d6+1,5", "1d6+STR>2", "1d6+STR*", "1d6+50%", "\xff"},
}

func TestParseRefuses(t *testing.T) {
	for want, texts := range refused {
		for _, text := range texts {
			if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("Parse(%.40q): error %v, want %q", text, err, want)
			}
		}
	}
}

func TestTheLargestSumFitsInt32WhenDoubled(t *testing.T) {
	largest := fmt.Sprintf("+%dd%d", MaxCount, MaxSides)
	e, err := Parse(strings.Repeat(largest, maxTerms))
	if err != nil {
		t.Fatal(err)
	}
	var sum int64
	for _, term := range e.Dice {
		_, hi := term.Bounds()
		sum += int64(max(hi, maxNumber))
	}
	if 2*sum > math.MaxInt32/2 {
		t.Errorf("the largest sum, %d, leaves little room when doubled", sum)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range typed {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil {
			return
		}
		s := NewStream(1)
		for _, term := range e.Dice {
			lo, hi := term.Bounds()
			if got := term.Roll(&s); got < lo || got > hi {
				t.Errorf("%v rolled %d", term, got)
			}
		}
		standard := notation(e)
		if len(standard) > maxLength || max(e.Flat, -e.Flat) > maxNumber {
			return
		}
		if again, err := Parse(standard); err != nil || !reflect.DeepEqual(again, e) {
			t.Errorf("%q reads as %+v, but %q as %+v, %v", text, e, standard, again, err)
		}
	})
}
