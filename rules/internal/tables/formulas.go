package tables

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/tree"
)

var (
	dcWord   = regexp.MustCompile(`^(?i)dc[\s\pZ:]*(\d)`)
	nameLike = regexp.MustCompile(`[\pL_][\pL\pM_0-9.]*\(?`)

	// fightNames are the plain names, other than attributes, that an action's formulas read.
	fightNames = []string{"level", "uses", "cost", "overdraw", "time", "allies", "enemies", "distance"}
)

// dc reads a whole number or a formula.
func (c *cellReader) dc(text string) (*tree.Node, error) {
	text = dcWord.ReplaceAllString(text, "$1")
	if n, err := c.whole(text, 0, maxNumber); err == nil {
		return tree.NewInt(c.at, int64(n)), nil
	}
	// Without a name it is no formula: 12-14 is a range, not -2.
	if root, err := formula.Parse(text, formula.Extended); err != nil || len(root.Names()) == 0 {
		return nil, fmt.Errorf("%.60q is not a DC; write a whole number or a formula, or leave the cell empty for no roll", text)
	}
	text, err := c.respell(text)
	if err != nil {
		return nil, err
	}
	return c.text(text)
}

func (c *cellReader) damage(text string) (*tree.Node, error) {
	if isAnyOf(text, "weapon") {
		return c.text("weapon")
	}
	return c.amount(text)
}

// amount reads a number or dice, and spells dice in one way so that the hash of
// the rules does not depend on how they were typed.
func (c *cellReader) amount(text string) (*tree.Node, error) {
	if n, err := c.whole(text, 0, maxNumber); err == nil {
		return c.unlessZero(float64(n), nil)
	}
	e, err := dice.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("cannot read %.60q as dice such as 2d6+3: %w", text, err)
	}
	if len(e.Dice)+len(e.Bonuses) == 0 {
		return nil, fmt.Errorf("%.60q is neither dice nor a number of 0 or more; write a range as dice, such as 3d8 for 3 to 24", text)
	}
	for i, bonus := range e.Bonuses {
		if e.Bonuses[i].Text, err = c.respell(bonus.Text); err != nil {
			return nil, err
		}
	}
	return c.text(notation(e))
}

func notation(e dice.Expr) string {
	var terms []string
	for _, t := range e.Dice {
		terms = append(terms, t.String())
	}
	terms = append(terms, bonuses(e)...)
	if e.Flat != 0 {
		terms = append(terms, strconv.Itoa(e.Flat))
	}
	return sum(terms)
}

func bonuses(e dice.Expr) []string {
	var terms []string
	for _, b := range e.Bonuses {
		if b.Negative {
			b.Text = "-" + b.Text
		}
		terms = append(terms, b.Text)
	}
	return terms
}

func sum(terms []string) string {
	var b strings.Builder
	for i, term := range terms {
		if i > 0 && !strings.HasPrefix(term, "-") {
			b.WriteByte('+')
		}
		b.WriteString(term)
	}
	return b.String()
}

// respell returns a formula with its attributes spelt as the ruleset spells them.
func (c *cellReader) respell(text string) (string, error) {
	root, err := formula.Parse(text, formula.Extended)
	if syntax, ok := errors.AsType[*formula.SyntaxError](err); ok {
		return "", fmt.Errorf("%.60q: %s", text, syntax.Message) // a column here would be the sheet's
	}
	spelt := map[string]string{}
	for _, name := range root.Names() {
		if spelt[name], err = c.name(name); err != nil {
			return "", err
		}
	}
	return nameLike.ReplaceAllStringFunc(text, func(word string) string {
		if name, read := spelt[word]; read {
			return name
		}
		return word
	}), nil
}

func (c *cellReader) name(typed string) (string, error) {
	own := strings.TrimPrefix(typed, "target.")
	// Dotted names, such as condition.burning, are checked with the rest of the ruleset.
	if slices.Contains(fightNames, own) || strings.Contains(own, ".") {
		return typed, nil
	}
	attribute, found := c.attributes.find(own)
	if !found {
		return "", errors.New(diag.Unknown("attribute", own, c.attributes.ids))
	}
	return strings.TrimSuffix(typed, own) + attribute, nil
}
