package decode

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/misread"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// rollHomes are the parts of a ruleset that an amount's dotted path may lead into.
var rollHomes = []tree.Path{{"abilities"}, {"spells"}, {"items"}, {"combat", "unarmed_damage"}}

// SameRolls reports whether every dotted path of an amount means in one
// ruleset's tree what it means in another's, as Update requires.
func SameRolls(a, b *tree.Node) bool {
	return !slices.ContainsFunc(rollHomes, func(home tree.Path) bool { return a.Get(home...) != b.Get(home...) })
}

// rollTable is the long form of an Amount.
type rollTable struct {
	Roll *tree.Node `toml:"roll"`
	model.Scaling
	DamageKind string `toml:"damage_kind" ref:"damage kind"`
}

func (d *Decoder) amount(n *tree.Node, r *rule) (a model.Amount) {
	text, _ := n.Text()
	path, isPath := rollPath(text)
	switch {
	case text == "weapon" && slices.Contains(r.also, text):
		a = model.Amount{Text: text, Weapon: true}
	case isPath:
		a = d.follow(n, path)
	default:
		a = d.roll(n)
	}
	a.Place = n.Diagnose(d.path, "").Place()
	return a
}

func rollPath(text string) (tree.Path, bool) {
	path := tree.Path(strings.Split(text, "."))
	return path, len(path) > 1 && slices.ContainsFunc(rollHomes, func(home tree.Path) bool { return path.HasPrefix(home...) })
}

// follow reads the roll at a path. Its problems are placed there, where they
// are found again when its owner is decoded.
func (d *Decoder) follow(n *tree.Node, path tree.Path) model.Amount {
	roll := d.Rules.Get(path...)
	if roll == nil {
		d.fault(n, "%s", d.rollPaths().Unknown("roll table", path.String()))
		return model.Amount{}
	}
	here := d.path
	d.path = slices.Clip(path)
	a := d.roll(roll)
	d.path = here
	if a.Kind == "" {
		a.Kind, _ = d.Rules.Get(path[:len(path)-1]...).Get("damage_kind").Text()
	}
	return a
}

func (d *Decoder) rollPaths() *diag.Names {
	if d.rolls == nil {
		var known []string
		for _, pattern := range []tree.Path{{"*", "*", "damage"}, {"*", "*", "healing"}} {
			for _, found := range d.Rules.Match(pattern) {
				known = append(known, found.String())
			}
		}
		d.rolls = diag.NewNames(known)
	}
	return d.rolls
}

func (d *Decoder) roll(n *tree.Node) model.Amount {
	if n.Kind() != tree.Table {
		return d.notation(n)
	}
	var t rollTable
	d.structure(reflect.ValueOf(&t).Elem(), n, earlier{})
	var a model.Amount
	if t.Roll != nil {
		d.enter("roll")
		a = d.notation(t.Roll)
		d.leave()
	}
	if t.Bonus != 0 {
		a.Flat, a.Text = sum(a.Flat, formula.Const(formula.Decimal.Widen(t.Bonus))), a.Text+fmt.Sprintf("%+g", t.Bonus)
	}
	every := max(1, t.BonusEvery)
	for _, name := range append([]string{t.BonusAttribute}, t.BonusAttributes...) {
		if name != "" {
			a.Flat = sum(a.Flat, formula.Call(formula.Floor, formula.Call(formula.Divide, formula.Var(name), formula.Const(formula.Decimal.Widen(every)))))
			a.Text += fmt.Sprintf("+%s/%g", name, every)
		}
	}
	a.Text, a.Kind = strings.TrimPrefix(a.Text, "+"), cmp.Or(t.DamageKind, a.Kind)
	return a
}

func (d *Decoder) notation(n *tree.Node) model.Amount {
	if _, ok := n.Number(); ok {
		flat := d.integer(n, &rule{})
		if flat < 0 {
			d.heed(n, misread.Amount(n.String(), dice.Expr{Flat: int(flat)}))
		}
		return model.Amount{Text: strconv.FormatInt(flat, 10), Flat: formula.Const(float64(flat))}
	}
	text, ok := n.Text()
	if !ok {
		d.mismatch(n, `a number or dice in quotes, such as "2d6+3"`)
		return model.Amount{}
	}
	expr, err := dice.Parse(text)
	if err != nil {
		return d.rolled(n, text)
	}
	d.heed(n, misread.Amount(text, expr))
	a := model.Amount{Text: text, Dice: expr.Dice}
	if flat := d.integer(tree.NewInt(n.Origin(), int64(expr.Flat)), &rule{}); flat != 0 {
		a.Flat = formula.Const(float64(flat))
	}
	for _, bonus := range expr.Bonuses {
		term := formula.Call(formula.Floor, d.respell(d.parse(n, bonus.Text, false)))
		d.checkNames(n, term)
		if bonus.Negative {
			term = formula.Call(formula.Negate, term)
		}
		a.Flat = sum(a.Flat, term)
	}
	return a
}

// rolled reads an amount that is more than a sum of plain dice and formulas.
func (d *Decoder) rolled(n *tree.Node, text string) model.Amount {
	parsed, err := formula.ParseDice(text)
	if err != nil {
		d.fault(n, "%v", err)
		return model.Amount{}
	}
	a := model.Amount{Text: text, Flat: d.respell(parsed.Whole)}
	d.checkNames(n, a.Flat)
	d.heed(n, misread.Formula(text))
	switch {
	case len(parsed.Kinds) > 1 || parsed.Kinds != nil && parsed.Unlabelled:
		d.fault(n, "has more than one kind of damage; give each a damage step of its own")
	case parsed.Kinds != nil:
		kind := strings.ToLower(parsed.Kinds[0])
		if d.Symbols != nil && d.Symbols.Has("damage kind", parsed.Kinds[0]) {
			kind = parsed.Kinds[0]
		}
		a.Kind = d.word(tree.NewString(n.Origin(), kind), &rule{ref: "damage kind"})
	}
	return a
}

// heed refuses text that cannot be meant as a sum, and warns of one that may not be.
func (d *Decoder) heed(n *tree.Node, f misread.Finding) {
	switch {
	case f.Risk == misread.Certain:
		d.doubt(n, "%s", f.Message)
	case f.Risk != misread.None:
		d.Warnings = append(d.Warnings, n.Diagnose(d.path, "%s", f.Message))
	}
}

func sum(a, b *formula.Node) *formula.Node {
	if a == nil {
		return b
	}
	return formula.Call(formula.Add, a, b)
}
