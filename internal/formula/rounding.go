package formula

import (
	"math"
	"slices"
)

// An addend is a term of a sum, apart from its sign.
type addend struct {
	*Node
	negative bool
	start    token
}

// sum reads terms joined by + and -. If some are rolled, each is rounded down
// before its sign applies, so that 1d4 - STR/2 takes off what 1d4 + STR/2 adds.
func (p *parser) sum() (*Node, error) {
	var terms []addend
	for more := true; more; more = binaries[p.peek().text].level == sumLevel {
		var a addend
		for binaries[p.peek().text].level == sumLevel {
			a.negative = a.negative != (p.next().text == "-")
		}
		var err error
		a.start = p.peek()
		if a.Node, err = p.binary(productLevel); err != nil {
			return nil, err
		}
		terms = append(terms, a)
	}
	each := func(n *Node) *Node { return n }
	if len(terms) > 1 && p.dice.rounding == 0 && slices.ContainsFunc(terms, addend.Rolls) {
		for _, a := range terms {
			if a.Op == Number && !a.whole() {
				return nil, a.start.errorf("%v is not a whole number; round it", a.Value)
			}
		}
		each = roundedDown
	}
	p.dice.lastSum, p.dice.lastTerms = sumOf(terms, each), terms
	return p.dice.lastSum, nil
}

func sumOf(terms []addend, each func(*Node) *Node) *Node {
	sum := each(terms[0].Node)
	if terms[0].negative {
		sum = Call(Negate, sum)
	}
	for _, a := range terms[1:] {
		op := Add
		if a.negative {
			op = Subtract
		}
		sum = Call(op, sum, each(a.Node))
	}
	return sum
}

func roundedDown(n *Node) *Node {
	if n.whole() {
		return n
	}
	return Call(Floor, n)
}

// whole reports whether n is a whole number whatever its names stand for.
func (n *Node) whole() bool {
	switch {
	case n.Op == Number:
		return n.Value == math.Floor(n.Value)
	case n.Op == Name, n.Op == Divide:
		return false
	case n.Op == Roll, n.Op.rounds(), n.Op == Not, Equal <= n.Op && n.Op <= Or:
		return true
	case n.Op == If:
		return n.Args[1].whole() && n.Args[2].whole()
	}
	return !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.whole() })
}

func (op Op) rounds() bool { return op == Floor || op == Ceil || op == Round }
