package formula

import (
	"cmp"

	"github.com/balancelab/balancelab/internal/lazy"
)

// cures answers what people bring along from other languages and from word processors.
var cures = map[string]string{
	"=":   `compare with "==", "<=" or ">="`,
	"&":   `write "&&"`,
	"and": `write "&&"`,
	"AND": `write "&&"`,
	"|":   `write "||"`,
	"or":  `write "||"`,
	"OR":  `write "||"`,
	"!":   `write "x == 0" for "not x"`,
	"%":   "write 50% as 0.5, and a remainder as a - b * floor(a / b)",
	"^":   "there are no powers, so write x * x",
	"?":   "a comparison is 1 or 0, so multiply by it",
	",":   "write decimals with a dot",
	")":   "check the parentheses",
	"−":   `write a plain "-"`,
	"–":   `write a plain "-"`,
	"×":   `write "*"`,
	"÷":   `write "/"`,
	"≤":   `write "<="`,
	"≥":   `write ">="`,
	"≠":   `write "!="`,
}

// diceCures answers what people bring along from dice programs and rulebooks.
var diceCures = map[string]string{
	"%":      "write 50% as 0.5, and a remainder as mod(a, b)",
	"?":      "write if(test, yes, no)",
	"!":      "write it right after the dice, as in 2d6!",
	"{":      "write the better of two rolls as max(1d8, 1d6)",
	"[":      "write the highest 3 of 4d6 as 4d6kh3, and a die that explodes as 1d6!",
	"(":      `write "*" to multiply, or a printed average first, as in 7 (2d6)`,
	"@":      "write the name alone, as in 1d20 + STR",
	"#":      "remove the comment",
	"plus":   `write "+", and each kind as a label, as in 1d8[slashing] + 2d6[fire]`,
	"reroll": "write 2d6ro1 to roll each 1 again once, or 2d6r1 until it is not 1",
}

var die = lazy.Regexp(`^[dD][0-9]`)

// unexpected describes a token that stands where something else is wanted.
func (p *parser) unexpected(t token, wanted string) error {
	cure := cures[t.text]
	if p.dice != nil {
		cure = cmp.Or(diceCures[t.text], cure)
	}
	switch {
	case t.kind == endToken:
		return t.errorf("the formula ends too early; add %s", wanted)
	case die().MatchString(t.text) && p.dice != nil:
		cure = `join dice with "+", and put a count that is not a whole number in parentheses, as in (level)d6`
	case die().MatchString(t.text):
		cure = "a formula cannot roll dice"
	case cure != "":
	case p.dialect == Eldiron && t.text[0] >= 0x80:
		cure = "schema 1 allows only ASCII in formulas"
	default:
		return t.errorf("expected %s, found %q", wanted, t.text)
	}
	return t.errorf("expected %s, found %q; %s", wanted, t.text, cure)
}
