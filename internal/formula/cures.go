package formula

import "regexp"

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

var die = regexp.MustCompile(`^[dD][0-9]`)

// unexpected describes a token that stands where something else is wanted.
func (p *parser) unexpected(t token, wanted string) error {
	cure := cures[t.text]
	switch {
	case t.kind == endToken:
		return t.errorf("the formula ends too early; add %s", wanted)
	case die.MatchString(t.text):
		cure = "a formula cannot roll dice"
	case cure != "":
	case p.dialect == Eldiron && t.text[0] >= 0x80:
		cure = "schema 1 allows only ASCII in formulas"
	default:
		return t.errorf("expected %s, found %q", wanted, t.text)
	}
	return t.errorf("expected %s, found %q; %s", wanted, t.text, cure)
}
