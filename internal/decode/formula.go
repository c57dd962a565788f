package decode

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/misread"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

func (d *Decoder) formula(n *tree.Node, r *rule) model.Formula {
	f := model.Formula{Text: n.String(), Place: n.Diagnose(d.path, "").Place()}
	switch n.Kind() {
	case tree.Integer, tree.Float:
		f.Root = formula.Const(d.number(n, &rule{}, MaxMagnitude))
	case tree.Bool:
		f.Root = formula.Const(float64(truth(n)))
	case tree.String:
		f.Text, _ = n.Text()
		if f.Root = d.parse(n, f.Text, r.dice); f.Root.Rolls() && !r.dice {
			d.fault(n, "takes no dice; roll them in a step, as in { let = { roll = %q } }", f.Text)
		}
		d.checkNames(n, f.Root)
		if r.whole {
			d.heed(n, misread.Formula(f.Text))
		}
	default:
		d.mismatch(n, "a number or a formula in quotes")
	}
	return f
}

// parse returns 0 after a fault. Where dice may stand, a name such as d20 is one unless it is declared.
func (d *Decoder) parse(n *tree.Node, text string, mayRoll bool) *formula.Node {
	root, plainErr := formula.Parse(text, formula.Extended)
	if plainErr == nil && (!mayRoll || d.Symbols == nil || !slices.ContainsFunc(root.Names(), func(name string) bool { return !d.knows(name) })) {
		return root
	}
	rolled, err := formula.ParseDice(text)
	switch {
	case err == nil && rolled.Kinds != nil:
		d.fault(n, "%q names a kind of damage, which means nothing here; leave it out", rolled.Kinds[0])
	case err == nil:
		return rolled.Root
	case plainErr == nil:
		return root
	default:
		d.fault(n, "%v", err)
	}
	return formula.Const(0)
}

// checkNames reports names that mean nothing here. A formula without any is
// tried at once, since it would fail in every fight.
func (d *Decoder) checkNames(n *tree.Node, root *formula.Node) {
	names := root.Names()
	if len(names) == 0 && !root.Rolls() {
		if _, err := root.Eval(formula.Decimal, nil); err != nil {
			d.doubt(n, "%v", err)
		}
	}
	if d.Symbols == nil {
		return
	}
	for _, name := range names {
		if f, known := d.familyOf(name); known {
			d.needNumber(n, f.noun, name[len(f.prefix):])
			continue
		}
		like := name
		if side, rest, foreign := misread.Side(name); foreign && d.knows(d.spelling(side+rest)) {
			like = side + rest
		}
		d.doubt(n, "no name %q%s", name, d.names().Hint(like))
	}
}

// A family is the names that are a prefix and then one of some words or an id.
type family struct {
	prefix string
	words  []string
	noun   string // of the ids; anyWord if every word will do
}

const anyWord = "*"

func words(list string) []family { return []family{{words: strings.Fields(list)}} }

func stats(prefix string) []family {
	return []family{{prefix: prefix, words: []string{"level"}, noun: "attribute"}}
}

func combatant(prefix string) []family {
	return append(stats(prefix), family{prefix: prefix + "trait.", noun: anyWord},
		family{prefix: prefix + "condition.", noun: "condition"}, family{prefix: prefix + "item.", noun: "item"},
		family{prefix: prefix + "curve.", noun: "curve"}, family{prefix: prefix, noun: "state"}, family{prefix: prefix + "tag.", noun: "tag"})
}

func gear(prefixes string) (families []family) {
	for prefix := range strings.FieldsSeq(prefixes) {
		families = append(families, family{prefix: prefix + ".", noun: "item attribute"})
	}
	return families
}

var (
	scene = []family{{prefix: "scene.", noun: anyWord}}
	own   = slices.Concat(combatant(""), scene, words("time allies enemies uses"), []family{{prefix: "actor.tag.", noun: "tag"}})
	aimed = slices.Concat(combatant("target."), words("distance cost overdraw"))
	// What the steps so far, or the event that a trigger answers, have come to.
	soFar = slices.Concat(words("nth natural total dc margin dealt overkill healed total_dealt"),
		[]family{{noun: "local"}, {prefix: "outcome.", noun: "outcome"}})

	// contexts holds the names that a formula may read, by its formula tag.
	contexts = map[string][]family{
		"action":     slices.Concat(own, aimed),
		"cost":       own,
		"steps":      slices.Concat(own, aimed, soFar),
		"outcome":    slices.Concat(own, aimed, soFar, words("degree")),
		"pulse":      slices.Concat(own, aimed, soFar, words("stacks")),
		"trigger":    slices.Concat(own, aimed, soFar, words("amount stacks")),
		"chance":     slices.Concat(own, soFar, words("amount stacks")),
		"initiative": slices.Concat(combatant(""), scene),
		"actor":      combatant(""),
		"derived":    slices.Concat(combatant(""), words("base")),
		"kill":       words("level target.level"),
		"level":      {{words: []string{"level"}}, {prefix: "curve.", noun: "curve"}},
		"stage": slices.Concat(words("value"), stats("attacker."), stats("defender."), gear(`source weapon armor equipped
			attacker.source attacker.weapon attacker.armor attacker.equipped defender.weapon defender.armor defender.equipped`)),
	}
)

// familyOf returns the family of a name, if a formula may read it here.
func (d *Decoder) familyOf(name string) (family, bool) {
	for _, f := range contexts[d.context] {
		if rest, ok := strings.CutPrefix(name, f.prefix); ok && rest != "" && (f.noun == anyWord || slices.Contains(f.words, rest) || d.Symbols.Has(f.noun, rest)) {
			return f, true
		}
	}
	return family{}, false
}

func (d *Decoder) knows(name string) bool {
	_, known := d.familyOf(name)
	return known
}

// names returns the names that a formula may read here, but for the open sets.
func (d *Decoder) names() *diag.Names {
	families, symbols := contexts[d.context], d.Symbols
	return symbols.Index("name in "+d.context, func() (names []string) {
		for _, f := range families {
			for _, word := range slices.Concat(f.words, symbols.All(f.noun)) {
				names = append(names, f.prefix+word)
			}
		}
		return names
	})
}

// spelling returns the name that matches a typed one in all but case, if exactly one does.
func (d *Decoder) spelling(typed string) string {
	matches := slices.DeleteFunc(d.names().Near(typed), func(name string) bool { return !strings.EqualFold(name, typed) })
	if len(matches) > 0 && !slices.ContainsFunc(matches, func(name string) bool { return name != matches[0] }) {
		return matches[0]
	}
	return typed
}

// respell returns root with the spelling of each unknown name.
func (d *Decoder) respell(root *formula.Node) *formula.Node {
	if root.Op == formula.Name && d.Symbols != nil && !d.knows(root.Name) {
		return formula.Var(d.spelling(root.Name))
	}
	if len(root.Args) == 0 {
		return root
	}
	args := make([]*formula.Node, len(root.Args))
	for i, arg := range root.Args {
		args[i] = d.respell(arg)
	}
	return &formula.Node{Op: root.Op, Term: root.Term, Args: args}
}
