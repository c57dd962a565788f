package tables

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/misread"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

var (
	dcWord   = lazy.Regexp(`^(?i)dc[\s\pZ:]*(\d)`)
	nameLike = lazy.Regexp(`[\pL_][\pL\pM_0-9.]*\(?`)

	// fightNames are the plain names, other than attributes, that an action's formulas read.
	fightNames = []string{"level", "uses", "cost", "overdraw", "time", "allies", "enemies", "distance", "nth", "natural", "total", "dc", "margin"}
)

// dc reads a whole number or a formula.
func (c *cellReader) dc(text string) (*tree.Node, error) {
	text = dcWord().ReplaceAllString(text, "$1")
	if n, err := c.whole(text, 0, maxNumber); err == nil {
		return tree.NewInt(c.at, int64(n)), nil
	}
	// Without a name it is no formula: 12-14 is a range, not -2.
	if root, err := formula.Parse(text, formula.Extended); err != nil || len(root.Names()) == 0 {
		return nil, misreading(fmt.Sprintf("%.60q is not a DC; write a whole number or a formula, or leave the cell empty for no roll", text))
	}
	if err := refusal(misread.Formula(text)); err != nil {
		return nil, err
	}
	text, err := c.respell(text)
	if err != nil {
		return nil, err
	}
	return c.text(text)
}

func (c *cellReader) castDC(text string) (*tree.Node, error) {
	dc, err := c.dc(text)
	c.doubtOwnDefence(textAt(dc))
	return dc, err
}

// A misreading is a refusal that already names what the cell holds.
type misreading string

func (m misreading) Error() string { return string(m) }

// refusal refuses a cell that probably means something else than it parses as.
func refusal(f misread.Finding) error {
	if f.Risk >= misread.Likely {
		return misreading(f.Message)
	}
	return nil
}

// withOurSides returns text with each name such as b.def written as formulas here write it.
func (c *cellReader) withOurSides(text string) string {
	return nameLike().ReplaceAllStringFunc(text, func(name string) string {
		side, rest, foreign := misread.Side(name)
		if !foreign {
			return name
		}
		attribute, _ := c.attributes.find(rest)
		return side + attribute
	})
}

// doubtOwnDefence finds the DEF of "ATK - DEF", which is the attacker's unless it says otherwise.
func (c *cellReader) doubtOwnDefence(text string) {
	for _, name := range nameLike().FindAllString(text, -1) {
		if isAnyOf(name, c.armor, "ac", "armor", "armour", "def", "defence", "defense", "eva", "evasion", "mdef", "mdf", "res") {
			c.doubt("%s is the user's own; for that of the one it aims at, write target.%[1]s", name)
		}
	}
}

var (
	// labelled matches an amount and a word after it, as in "2d6 fire damage" or "20 HP".
	labelled = lazy.Regexp(`^(.*[\pL\d)!}]) (\pL[\pL_]*)$`)
	// averaged matches a mean and its dice, as stat blocks give them: "7 (2d6)".
	averaged = lazy.Regexp(`^(\d+) ?\(([^()]*\d[dD]\d[^()]*)\)$`)
	noDice   = lazy.Regexp(`^0 ?[dD] ?\d+$`)
	// spanAfter matches a range that is added to something, as in "STR + 3-18".
	spanAfter = lazy.Regexp(`\+ ?\d+ ?\p{Pd} ?\d+$`)
)

// withoutLabel returns text without a last word that is one of some labels.
func withoutLabel(text string, labels ...string) string {
	if m := labelled().FindStringSubmatch(text); m != nil && isAnyOf(m[2], labels...) {
		return m[1]
	}
	return text
}

// withoutKind returns damage without the kind that may follow it, which it implies.
func (c *cellReader) withoutKind(text string) string {
	text = withoutLabel(oneLine(text), "damage", "dmg", "hp")
	if m := labelled().FindStringSubmatch(text); m != nil {
		if kind, found := c.damageKinds.find(m[2]); found {
			c.imply(damageKindPath, tree.NewString(c.at, kind))
			return m[1]
		}
	}
	return text
}

func (c *cellReader) damage(text string) (*tree.Node, error) {
	text = c.withoutKind(text)
	if isAnyOf(text, "weapon") {
		return c.text("weapon")
	}
	return c.amount(text)
}

func (c *cellReader) healing(text string) (*tree.Node, error) {
	return c.amount(withoutLabel(oneLine(text), "healing", "health", "hp"))
}

// amount reads a number or dice, and spells dice in one way so that the hash of
// the rules does not depend on how they were typed.
func (c *cellReader) amount(text string) (*tree.Node, error) {
	if n, err := c.whole(text, 0, maxNumber); err == nil || noDice().MatchString(text) {
		return c.unlessZero(float64(n), nil)
	}
	if m := averaged().FindStringSubmatch(text); m != nil {
		if roll := RollOf(&model.Amount{Text: m[2]}); roll.Plus != "" || m[1] != strconv.Itoa(int(roll.Mean)) {
			return nil, misreading(fmt.Sprintf("%s is not the mean of %.60s; keep one of the two", m[1], m[2]))
		}
		text = m[2]
	}
	e, err := dice.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("cannot read %.60q as dice such as 2d6+3: %w", text, err)
	}
	if err := refusal(misread.Amount(text, e)); err != nil {
		return nil, err
	}
	if spanAfter().MatchString(text) {
		return nil, misreading(fmt.Sprintf("%.60q may end in a range; write that as dice, or else as one number", text))
	}
	if len(e.Dice) == 0 && !nameLike().MatchString(text) {
		return nil, fmt.Errorf("%.60q is neither dice nor a number of 0 or more; write one number, or dice such as 2d6+3", text)
	}
	for i, bonus := range e.Bonuses {
		if e.Bonuses[i].Text, err = c.respell(bonus.Text); err != nil {
			return nil, err
		}
		if bonus.Negative {
			c.doubtOwnDefence(e.Bonuses[i].Text)
		}
	}
	if f := misread.TensAndUnits(text); f.Risk != misread.None {
		c.doubt("%s", f.Message)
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
	return c.respellNames(text, root.Names())
}

// rolled reads a cell in the whole language of dice and formulas, which any number of an action
// may be written in. It returns nil for anything else, and for what a sheet may mean otherwise.
func (c *cellReader) rolled(col *column, text string) *tree.Node {
	if col == damageColumn {
		c.implied = nil
		text = c.withoutKind(text)
	}
	parsed, err := formula.ParseDice(text)
	if err != nil || reworded(text, nil) != nil || misread.Formula(text).Risk != misread.None || strings.HasPrefix(text, "-") {
		return nil
	}
	if _, err := dice.Parse(text); err == nil && (col == damageColumn || col == healingColumn) {
		return nil // plain dice, which have been refused for a reason
	}
	names := parsed.Root.Names()
	if parsed.Kinds != nil || len(names) == 0 && !parsed.Root.Rolls() || col == costColumn && c.pool == "" {
		return nil
	}
	if text, err = c.respellNames(text, names); err != nil {
		return nil
	}
	return tree.NewString(c.at, text)
}

func (c *cellReader) respellNames(text string, names []string) (_ string, err error) {
	spelt := map[string]string{}
	for _, name := range names {
		if spelt[name], err = c.name(name); err != nil {
			return "", err
		}
	}
	return nameLike().ReplaceAllStringFunc(text, func(word string) string {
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
	if !found && strings.EqualFold(own, "level") {
		attribute, found = "level", true
	}
	if !found {
		return "", errors.New(c.attributes.names.Unknown("attribute", own))
	}
	return strings.TrimSuffix(typed, own) + attribute, nil
}
