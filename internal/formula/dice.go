package formula

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/inside"
	"github.com/balancelab/balancelab/internal/lazy"
)

// Limits on a formula that holds dice.
const (
	MaxDiceTerms  = 32
	MaxDiceLength = 1000 // characters
)

// Dice is a formula that may hold dice, and what its text says beside.
type Dice struct {
	Root *Node
	// Whole is Root as a whole number, as damage is: each term of its sum is
	// rounded down before its sign applies, even if none of them is rolled.
	Whole *Node

	Kinds      []string // the different labels, as first written: fire in "2d6[fire]" or "7 (2d6) fire"
	Unlabelled bool     // some of the dice have no label
	Average    *float64 // 7 in "7 (2d6)"
}

// ParseDice reads the whole language of schema 2: that of [Extended], with dice
// wherever a number can stand. Its error is a [*SyntaxError].
//
// What is rolled stays whole, by Floor nodes: a quotient of dice rounds down, and
// so does each term of a sum that has dice. Inside floor, ceil or round neither does.
func ParseDice(text string) (Dice, error) {
	runs := strings.Split(text, "`")
	for i := 0; i < len(runs); i += 2 { // the others are names in backquotes
		runs[i] = strings.Map(plain, runs[i])
	}
	text = strings.Join(runs, "`")
	if parts := pasted().FindStringSubmatch(text); parts != nil {
		text = strings.Repeat(" ", len(parts[1]+parts[3])) + parts[2] + parts[4] // so that columns stay
	}
	p, err := newParser(text, Extended)
	if err != nil {
		return Dice{}, err
	}
	p.dice = &diceState{}
	if p.dice.Root, err = p.described(); err != nil {
		return Dice{}, err
	}
	if len(p.dice.rolls) > 0 && p.length > MaxDiceLength {
		return Dice{}, token{column: MaxDiceLength + 1}.errorf("the dice are longer than the limit of %d characters", MaxDiceLength)
	}
	d := p.dice.Dice
	d.Whole, d.Unlabelled = d.Root, len(p.dice.unlabelled) > 0
	if d.Root == p.dice.lastSum {
		d.Whole = sumOf(p.dice.lastTerms, roundedDown)
	}
	return d, nil
}

// diceState is what a parser of dice knows beyond one of formulas.
type diceState struct {
	Dice
	rolls, unlabelled []*Node
	rounding          int // calls of floor, ceil and round that are open

	lastSum    *Node
	lastTerms  []addend
	afterCount int // the column of the token after the last count of successes
}

var notation = inside.Of(dice.Term{})

// plain undoes what word processors do to operators and spaces.
func plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Dash, r):
		return '-'
	case unicode.IsSpace(r):
		return ' '
	case r == '×':
		return '*'
	case r == '÷':
		return '/'
	}
	return r
}

var (
	// pasted is dice with the command of a chat or a dice program around them.
	pasted = lazy.Regexp(`^(?i)(?:( *(?:[/!](?:r|roll|gmroll|gr)|output) +)([\w(\[].*)|( *\[\[)(.*)\]\] *)$`)

	counted = lazy.Regexp(`^(?i)(\d*) *d *([\d%f(])`)
	// loneDie tells "d20kh1" from the names that begin alike, such as "dex", "DF" and "d20x".
	loneDie = lazy.Regexp(`^(?:[dD]|dF|(?i:d\d+(?:(?:k[hl]?|d[hl]|r[or]|cs|adv|dis)\d*|(?:[drxe]|min?|max?)\d+)*))$`)
)

// startsDice reports whether t, where an operand is due, is the start of dice.
func (t token) startsDice() bool {
	return counted().MatchString(t.rest) && (t.kind == numberToken || loneDie().MatchString(t.text))
}

// rolled reads an operand that may be dice, or their count, with any label.
func (p *parser) rolled() (n *Node, err error) {
	before := p.last
	if p.peek().startsDice() {
		n, err = p.roll(nil, before)
	} else if n, err = p.primary(); err == nil && p.last.text == ")" && p.peek().kind == nameToken && counted().MatchString(p.peek().rest) {
		n, err = p.roll(n, before)
	}
	if err == nil && p.peek().text == "[" {
		err = p.label(n)
	}
	if t := p.peek(); times().MatchString(t.text) {
		p.resume(t.rest[1:])
		p.tokens = slices.Insert(p.tokens, 0, token{symbolToken, "*", t.rest, t.column})
	}
	return n, err
}

// times is an x where an operator is due.
var times = lazy.Regexp(`^[xX](\d|$)`)

// roll reads one term of dice. Its count is given if that is a formula, and
// before is the token in front of it all.
func (p *parser) roll(count *Node, before token) (*Node, error) {
	start := p.peek()
	if len(p.dice.rolls) == MaxDiceTerms {
		return nil, start.errorf("more terms than the limit of %d; join like dice, as in 3d6", MaxDiceTerms)
	}
	head := counted().FindStringSubmatch(start.rest)
	countText, afterD := head[1], start.rest[len(head[0])-1:]
	if count != nil {
		countText = digits(count, dice.MaxCount)
	}
	var sides *Node
	if head[2] == "(" {
		p.resume(afterD)
		var err error
		if sides, err = p.primary(); err != nil {
			return nil, err
		}
		afterD = digits(sides, dice.MaxSides) + p.last.rest[1:]
		if next := p.peek(); next.kind == numberToken {
			return nil, p.unexpected(next, "an operator")
		}
	}
	text := countText + "d" + afterD
	term, rest, err := notation.Cut(text)
	if err == nil && !varies(sides) {
		err = notation.Check(term)
	}
	if err != nil {
		return nil, start.errorf("%v", err)
	}
	p.resume(rest)
	p.last = start
	if doubt := p.doubt(term, text[:len(text)-len(rest)], rest, before); doubt != "" {
		return nil, start.errorf("%s", doubt)
	}
	n := Rolling(term)
	if varies(count) {
		n.Term.Count, n.Args[0] = 0, count
	}
	if varies(sides) {
		n.Term.Sides, n.Args[1] = 0, sides
	}
	p.dice.rolls, p.dice.unlabelled = append(p.dice.rolls, n), append(p.dice.unlabelled, n)
	return n, nil
}

func varies(n *Node) bool { return n != nil && n.Op != Number }

// digits writes a count or sides for the reader of terms. One that varies is
// taken at its most, so that no rule is refused for wanting more.
func digits(n *Node, most int) string {
	if varies(n) {
		return strconv.Itoa(most)
	}
	return strconv.FormatFloat(math.Floor(n.Value), 'f', 0, 64)
}

// doubt says what to write instead, if a term that was written as text could
// mean two things. Mostly that is a comparison: touching the dice it counts
// successes, and after a space it compares.
func (p *parser) doubt(term dice.Term, text, rest string, before token) string {
	next, pool := p.peek(), term.Keep > 1 || term.Keep == 0 && term.Count-term.Drop > 1
	if rest = strings.TrimRight(rest, " "); rest == "" && endsInAdvantage().MatchString(text) && slices.ContainsFunc(p.dice.rolls, isD20) {
		return "advantage is for one die; write it right after the d20, as in 1d20 adv + 1d4, or as 2d4kh1"
	}
	inSum := before.isArithmetic() && before.column != p.dice.afterCount
	if strings.Contains(term.String(), "cs") {
		p.dice.afterCount = next.column
		if !strings.Contains(strings.ToLower(text), "cs") && (inSum || !pool && next.isArithmetic()) {
			return "this may count successes or compare a sum; write 5d10cs>=8 + 1 to count, or 1d20 + 1d4 >= 15, with spaces, to compare"
		}
		return ""
	}
	switch {
	case !pool || before.isArithmetic() || binaries[next.text].level != comparisonLevel:
		return ""
	case rest[0] != ' ':
		return "successes are counted against a plain number, as in 5d10>=8 or 5d10=10; to compare the total, put spaces around " + next.text
	}
	if target := p.tokens[1]; target.kind == numberToken && !target.startsDice() {
		if _, left, err := notation.Cut(term.String() + "cs" + next.text + target.text); err == nil && left == "" {
			return "this may count successes or compare the total; write 5d10>=8, without spaces, to count, or (5d10) >= 8 to compare"
		}
	}
	return ""
}

func (t token) isArithmetic() bool { return binaries[t.text].level >= sumLevel }
