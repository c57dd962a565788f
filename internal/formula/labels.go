package formula

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
)

const advantageWords = `(?i)(with +)?(adv(antage)?|dis(adv(antage)?)?) *$`

var (
	label           = lazy.Regexp(`^\[ *(\pL[^\[\]\d]*?) *\]`)
	advantage       = lazy.Regexp(`^` + advantageWords)
	endsInAdvantage = lazy.Regexp(` ` + advantageWords)
	// kind is the end of "7 (2d6) fire" or of "2d6 fire damage".
	kind = lazy.Regexp(`^(?i)(?:damage|([\pL\pM_]+)( +damage)?)\.? *$`)
)

// described reads the whole text: a formula, and the words that stat blocks and
// chats put around one.
func (p *parser) described() (*Node, error) {
	first := p.peek()
	printed := first.kind == numberToken && p.tokens[1].text == "("
	read := func() (*Node, error) { return p.binary(orLevel) }
	if printed {
		average, err := number(p.next())
		if err != nil {
			return nil, err
		}
		p.dice.Average = &average.Value
		read = func() (*Node, error) { return p.group(p.next()) }
	}
	root, err := read()
	if err != nil {
		return nil, err
	}
	end := p.peek()
	words := kind().FindStringSubmatch(end.rest)
	switch {
	case advantage().MatchString(end.rest) && !printed:
		return root, p.withAdvantage(end)
	case advantage().MatchString(end.rest), end.kind != endToken && (words == nil || words[1] == "" && !root.Rolls()):
		return nil, p.unexpected(end, "an operator")
	case words != nil && words[1] != "" && (printed || words[2] != ""):
		p.dice.addKind(words[1])
		// In "1d8 + 2d6 fire damage", only the last dice are sure to be fire.
		p.dice.unlabelled = slices.DeleteFunc(p.dice.unlabelled, func(roll *Node) bool {
			return printed || roll == p.dice.rolls[len(p.dice.rolls)-1]
		})
	case words != nil && words[1] != "":
		return nil, end.errorf("%q is left over; write a kind of damage as 2d6[%s], and join a name with + or *", end.text, words[1])
	case printed && first.rest[len(first.text)] == '(':
		return nil, first.errorf("%s may multiply or be a printed average; write %[1]s * (…), or %[1]s (…) with a space", first.text)
	}
	return root, nil
}

// withAdvantage applies the words at the end of "1d20 + 1d4 + 5 adv" to the d20, or to the only dice.
func (p *parser) withAdvantage(words token) error {
	rolls := p.dice.rolls
	if len(rolls) > 1 {
		rolls = slices.DeleteFunc(slices.Clone(rolls), func(n *Node) bool { return !isD20(n) })
	}
	if len(rolls) == 1 && rolls[0].Term.Count == 1 {
		if term, _, err := notation.Cut(rolls[0].Term.String() + " " + words.rest); err == nil {
			*rolls[0] = *Rolling(term)
			return nil
		}
	}
	return words.errorf("advantage is for one die; write it right after that die, as in 1d20 adv + 1d4")
}

func isD20(roll *Node) bool { return roll.Term.Sides == 20 }

// label reads "[fire]" after an operand. It covers the dice of that operand, or
// if there are none, as in "1d8+3[fire]", those before it.
func (p *parser) label(operand *Node) error {
	open := p.peek()
	parts := label().FindStringSubmatch(open.rest)
	if parts == nil {
		return open.errorf("a label is words in square brackets, as in 2d6[fire]; use round ones for a calculation")
	}
	p.dice.addKind(parts[1])
	p.dice.unlabelled = slices.DeleteFunc(p.dice.unlabelled, func(roll *Node) bool {
		return !operand.Rolls() || operand.holds(func(n *Node) bool { return n == roll })
	})
	afterCount := p.dice.afterCount == open.column
	p.resume(open.rest[len(parts[0]):])
	if afterCount {
		p.dice.afterCount = p.peek().column
	}
	return nil
}

func (d *Dice) addKind(kind string) {
	if !slices.ContainsFunc(d.Kinds, func(known string) bool { return strings.EqualFold(known, kind) }) {
		d.Kinds = append(d.Kinds, kind)
	}
}
