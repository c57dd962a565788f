package formula

import (
	"errors"
	"math"
	"strconv"
	"unicode/utf8"
)

// A Dialect is a version of the language.
type Dialect uint8

const (
	// Eldiron accepts exactly what Eldiron does.
	Eldiron Dialect = iota
	// Extended also allows !, if, mod, comparisons inside arguments, and Unicode names and spaces.
	Extended
)

// Limits on a formula.
const (
	MaxLength = 4096 // characters
	MaxDepth  = 64   // parentheses, calls and signs inside one another
)

// Levels of binary operators, from the loosest. All group left to right.
const (
	orLevel = iota + 1
	andLevel
	comparisonLevel
	sumLevel
	productLevel
)

var binaries = map[string]struct {
	op    Op
	level int
}{
	"||": {Or, orLevel},
	"&&": {And, andLevel},
	"==": {Equal, comparisonLevel},
	"!=": {NotEqual, comparisonLevel},
	"<":  {Less, comparisonLevel},
	"<=": {LessOrEqual, comparisonLevel},
	">":  {Greater, comparisonLevel},
	">=": {GreaterOrEqual, comparisonLevel},
	"+":  {Add, sumLevel},
	"-":  {Subtract, sumLevel},
	"*":  {Multiply, productLevel},
	"/":  {Divide, productLevel},
}

var functions = map[string]struct {
	op    Op
	arity int
	usage string
}{
	"min":   {Min, 2, "min(a, b)"},
	"max":   {Max, 2, "max(a, b)"},
	"clamp": {Clamp, 3, "clamp(value, low, high)"},
	"abs":   {Abs, 1, "abs(value)"},
	"floor": {Floor, 1, "floor(value)"},
	"ceil":  {Ceil, 1, "ceil(value)"},
	"round": {Round, 1, "round(value)"},
	"mod":   {Mod, 2, "mod(value, divisor)"},
	"if":    {If, 3, "if(test, yes, no)"},
}

// Parse reads a formula. Its error is a [*SyntaxError].
func Parse(text string, d Dialect) (*Node, error) {
	p, err := newParser(text, d)
	if err != nil {
		return nil, err
	}
	root, err := p.binary(orLevel)
	if err != nil {
		return nil, err
	}
	if p.peek().kind != endToken {
		return nil, p.unexpected(p.peek(), "an operator")
	}
	return root, nil
}

func newParser(text string, d Dialect) (*parser, error) {
	p := &parser{dialect: d, length: utf8.RuneCountInString(text)}
	if p.length > MaxLength {
		return nil, token{column: MaxLength + 1}.errorf("the formula is longer than the limit of %d characters; move a part into a derived stat", MaxLength)
	}
	if p.resume(text); p.peek().kind == endToken {
		return nil, p.peek().errorf("the formula is empty; write a number, a name or a calculation")
	}
	return p, nil
}

type parser struct {
	dialect Dialect
	tokens  []token // those not yet read; the endToken stays
	last    token   // the one just read
	length  int     // of the text, in characters
	depth   int
	dice    *diceState // nil if the text may hold no dice, if or mod
}

// resume goes on from rest, which is the end of the text.
func (p *parser) resume(rest string) {
	p.tokens = scan(rest, p.dialect, p.length-utf8.RuneCountInString(rest)+1)
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.last, p.tokens = t, p.tokens[1:]
	}
	return t
}

func (p *parser) accept(symbol string) bool {
	if p.peek().text != symbol {
		return false
	}
	p.next()
	return true
}

// binary reads operands joined by operators of the given level or tighter.
func (p *parser) binary(level int) (*Node, error) {
	first := p.operand
	if p.dice != nil && level <= sumLevel {
		first = p.sum
	}
	left, err := first()
	if err != nil {
		return nil, err
	}
	for binaries[p.peek().text].level >= level {
		operator := binaries[p.next().text]
		right, err := p.binary(operator.level + 1)
		if err != nil {
			return nil, err
		}
		left = Call(operator.op, left, right)
		if operator.op == Divide && p.dice != nil && p.dice.rounding == 0 && left.Rolls() {
			left = Call(Floor, left)
		}
	}
	return left, nil
}

func (p *parser) operand() (*Node, error) {
	if p.dice != nil {
		return p.rolled()
	}
	return p.primary()
}

func (p *parser) primary() (*Node, error) {
	t := p.next()
	if p.depth > MaxDepth {
		return nil, t.errorf("the formula nests deeper than the limit of %d levels; move a part into a derived stat", MaxDepth)
	}
	p.depth++
	defer func() { p.depth-- }()

	switch {
	case t.kind == numberToken:
		return number(t)
	case t.kind == nameToken && p.peek().text == "(":
		return p.call(t)
	case t.kind == nameToken:
		return Var(t.text), nil
	case t.kind == quotedToken:
		return Var(t.unquoted()), nil
	case t.text == "(":
		return p.group(t)
	case t.text == "+":
		return p.operand()
	case t.text == "-":
		return p.unary(Negate)
	case t.text == "!" && p.dialect == Extended:
		return p.unary(Not)
	}
	return nil, p.unexpected(t, "a number or a name")
}

func number(t token) (*Node, error) {
	v, err := strconv.ParseFloat(t.text, 64)
	// A literal out of range is infinite, as in Eldiron, and fails only as a result.
	if errors.Is(err, strconv.ErrSyntax) {
		return nil, t.errorf("%q is not a number; write digits with at most one dot", t.text)
	}
	// Rounded twice, a very long literal could come to another Single than it does in Eldiron.
	if single, _ := strconv.ParseFloat(t.text, 32); Single.Narrow(v) != single {
		v = math.Nextafter(v, single)
	}
	return Const(v), nil
}

func (p *parser) unary(op Op) (*Node, error) {
	arg, err := p.operand()
	if err != nil {
		return nil, err
	}
	return Call(op, arg), nil
}

func (p *parser) group(open token) (*Node, error) {
	inner, err := p.binary(orLevel)
	if err != nil {
		return nil, err
	}
	return inner, p.close(open)
}

func (p *parser) close(open token) error {
	switch t := p.next(); {
	case t.text == ")":
		return nil
	case t.kind == endToken:
		return open.errorf(`"(" is never closed; add a ")"`)
	case binaries[t.text].level > 0:
		return t.errorf("schema 1 does not allow %q directly in an argument; put the argument in parentheses", t.text)
	default:
		return p.unexpected(t, `an operator or ")"`)
	}
}

func (p *parser) call(name token) (*Node, error) {
	function, known := functions[name.text]
	switch {
	case p.dialect == Eldiron && (!known || function.op >= Mod):
		return nil, name.errorf("no function %q; there are abs, ceil, clamp, floor, max, min and round", name.text)
	case !known:
		return nil, name.errorf("no function %q; there are abs, ceil, clamp, floor, if, max, min, mod and round", name.text)
	case p.dice != nil && function.op.rounds():
		p.dice.rounding++
		defer func() { p.dice.rounding-- }()
	}
	open := p.next()
	args, err := p.arguments()
	if err != nil {
		return nil, err
	}
	if err := p.close(open); err != nil {
		return nil, err
	}
	if len(args) != function.arity {
		return nil, name.errorf("wrong number of arguments (%d); write %s", len(args), function.usage)
	}
	return Call(function.op, args...), nil
}

func (p *parser) arguments() ([]*Node, error) {
	level := orLevel
	if p.dialect == Eldiron {
		level = sumLevel
	}
	var args []*Node
	for more := p.peek().text != ")"; more; more = p.accept(",") {
		arg, err := p.binary(level)
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	return args, nil
}
