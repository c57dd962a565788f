// Package misread finds amounts that parse as a sum, but that people write to mean
// something else: a range, values by rank, so much for each level. Rulesets, ability
// tables and the dice calculator all ask here.
package misread

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/lazy"
)

// A Risk is how likely it is that a sum is not what its author meant.
type Risk int

// The risks, from least to greatest.
const (
	None     Risk = iota
	Possible      // always a warning
	Likely        // a warning in TOML, whose authors write formulas, and refused in a table
	Certain       // always refused
)

// A Finding is another meaning of some text.
type Finding struct {
	Risk    Risk
	Message string // with the cure
}

func finding(risk Risk, text, format string, args ...any) Finding {
	return Finding{risk, fmt.Sprintf("%.60q ", text) + fmt.Sprintf(format, args...)}
}

const (
	number = `\d+(?:\.\d+)?`
	name   = `[\pL_][\pL\pM_0-9]*`
	before = `(?:^|[-+(])`
	after  = `(?:$|[-+)])`
)

var (
	call         = lazy.Regexp(name + `\([^()]*\)`)
	group        = lazy.Regexp(`\(([^()]*)\)`)
	ranks        = lazy.Regexp(`(?:^|[-+(*])` + number + `/` + number + `/` + number)
	fraction     = lazy.Regexp(before + `(` + number + `)/(` + number + `)` + after)
	span         = lazy.Regexp(`(?:^|\()(\d+)-+(\d+)` + after)
	perUnit      = lazy.Regexp(before + number + `/(` + name + `)` + after + `|[^/]/((?i)level)` + after)
	either       = lazy.Regexp(before + `(` + name + `)/(` + name + `)` + after)
	tensAndUnits = lazy.Regexp(`^(?i)d(66|666|88)$`)
)

// Formula judges a sum of numbers and names, such as a DC.
func Formula(text string) Finding { return sum(text, false) }

// sum judges a sum, in which each term may be rounded down on its own.
func sum(text string, termsRounded bool) Finding {
	if !strings.ContainsFunc(text, func(r rune) bool { return r == '/' || unicode.Is(unicode.Dash, r) }) {
		return Finding{}
	}
	bare := withoutCalls(squeeze(text))
	if ranks().MatchString(bare) {
		return finding(Certain, text, "looks like values by rank, or a date, and would be divided; write one value, with an action for each rank")
	}
	if m := span().FindStringSubmatch(bare); m != nil && value(m[1]) < value(m[2]) {
		return finding(Certain, text, "looks like a range, and would be subtracted; write one number or, for an amount, %s", asDice(value(m[1]), value(m[2])))
	}
	if m := fraction().FindStringSubmatch(bare); m != nil && value(m[2]) != 0 {
		risk := Likely
		if a := value(m[1]); 0 < a && a < value(m[2]) && (termsRounded || m[0] == bare) {
			risk = Certain // the term would be 0
		}
		return finding(risk, text, "looks like values by rank, a share or a date, and would be divided; write one whole number for %s/%s", m[1], m[2])
	}
	if m := perUnit().FindStringSubmatch(bare); m != nil {
		return finding(Likely, text, "looks like an amount for each %s, and would be divided by it; multiply, as in 2*level, or put a true division inside floor()", m[1]+m[2])
	}
	if m := either().FindStringSubmatch(bare); m != nil {
		return finding(Likely, text, "looks like a choice, and would be divided; write max(%s, %s), or put a true division inside floor()", m[1], m[2])
	}
	return Finding{}
}

// Amount judges damage or healing, which e is the parsed form of.
func Amount(text string, e dice.Expr) Finding {
	if f := sum(text, true); f.Risk != None || len(e.Dice) == 0 && e.Flat >= 0 && len(e.Bonuses) == 0 {
		return f
	}
	low, high := e.Flat, e.Flat
	for _, t := range e.Dice {
		lo, hi := t.Bounds()
		low, high = low+lo, high+hi
	}
	switch adds := slices.ContainsFunc(e.Bonuses, func(b dice.Bonus) bool { return !b.Negative }); {
	case !adds && high <= 0 && !strings.Contains(text, "margin"): // which is below 0 for a roll that fails
		return finding(Likely, text, "is never above 0, so it does nothing; a negative amount does not heal: write healing and damage each as a positive amount")
	case len(e.Dice) == 2 && !e.Dice[0].Negative && e.Dice[1].Negative && low+high < 2*e.Flat:
		return finding(Likely, text, "looks like a range of dice, and would be subtracted; write one roll")
	}
	return TensAndUnits(text)
}

// TensAndUnits finds d66 and its like. Written with a count, as 1d66, they are plain dice.
func TensAndUnits(text string) Finding {
	if !strings.Contains(text, "66") && !strings.Contains(text, "88") {
		return Finding{}
	}
	for term := range strings.FieldsFuncSeq(squeeze(text), func(r rune) bool { return r == '+' || r == '-' }) {
		if m := tensAndUnits().FindStringSubmatch(term); m != nil {
			digits := m[1]
			ones := value(strings.Repeat("1", len(digits)))
			return finding(Possible, term, "is one die of %s sides here, with a mean of %g, not a d%c each for tens and units, with a mean of %g; "+
				"write 1d%[1]s if one die is meant", digits, (1+value(digits))/2, digits[0], (ones+value(digits))/2)
		}
	}
	return Finding{}
}

// asDice returns the dice that give each number of a range the same chance.
func asDice(low, high float64) string {
	switch {
	case high-low >= dice.MaxSides:
		return "dice, such as 3d6 for 3 to 18"
	case low == 1:
		return fmt.Sprintf("dice, such as 1d%.0f", high)
	}
	return fmt.Sprintf("dice, such as 1d%.0f%+.0f for an even spread", high-low+1, low-1)
}

// squeeze drops spaces, and makes every dash a minus sign.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		return r
	}, text)
}

// withoutCalls replaces each call of a function by a mark: whoever writes one is doing arithmetic.
func withoutCalls(text string) string {
	for group().MatchString(text) {
		if call().MatchString(text) {
			text = call().ReplaceAllString(text, "#")
		} else {
			text = group().ReplaceAllString(text, "{$1}") // so that a call around it becomes innermost
		}
	}
	return strings.NewReplacer("{", "(", "}", ")").Replace(text)
}

func value(digits string) float64 {
	v, _ := strconv.ParseFloat(digits, 64) // too many digits give infinity, which compares well enough
	return v
}
