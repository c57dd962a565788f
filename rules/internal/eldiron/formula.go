package eldiron

import (
	"errors"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// validFormula parses a formula and tries it as Eldiron's validator does.
func validFormula(text string) (*formula.Node, error) {
	root, err := formula.Parse(text, formula.Eldiron)
	if err == nil && !formula.Finite(try(root)) {
		err = errors.New("the result is too large for a 32-bit number")
	}
	return root, err
}

// try evaluates a formula with every name at 1. It forgives a division by zero,
// which gives 0, and a clamp with crossed bounds, which gives its value.
func try(n *formula.Node) float64 {
	switch n.Op {
	case formula.Number:
		return formula.Single.Narrow(n.Value)
	case formula.Name:
		return 1
	default:
	}
	var args [3]float64
	for i, arg := range n.Args {
		args[i] = try(arg)
	}
	result, err := formula.Single.Apply(n.Op, args[0], args[1], args[2])
	switch {
	case err == nil:
		return result
	case n.Op == formula.Clamp:
		return args[0]
	}
	return 0
}

// namePattern matches a name, with the parenthesis that makes it a function.
var namePattern = lazy.Regexp(`[A-Za-z_][\w.]*(\s*\()?`)

// renamed lowers the formula v, whose parsed form is root. rename gives the schema 2
// spelling of each name, or "" if Eldiron has no value for it and so reads 0.
func (v *value) renamed(root *formula.Node, rename func(name string) string) *tree.Node {
	changes := map[string]string{}
	for _, name := range root.Names() {
		switch lowered := rename(name); lowered {
		case name:
		case "":
			v.warn("Eldiron has no value for %q here, and reads it as 0", name)
			changes[name] = "0"
		default:
			changes[name] = lowered
		}
	}
	if len(changes) == 0 {
		return v.asText()
	}
	return v.word(namePattern().ReplaceAllStringFunc(v.text(), func(name string) string {
		if lowered, ok := changes[name]; ok {
			return lowered
		}
		return name
	}))
}

// damageFormula lowers the formula of a stage. Eldiron does not validate it: one
// that is malformed fails at every hit, so that the damage passes through.
func (v *value) damageFormula() *tree.Node {
	if v.text() == "" {
		return nil
	}
	root, err := formula.Parse(v.text(), formula.Eldiron)
	if err != nil {
		v.warn("Eldiron cannot evaluate this, so the stage changes no damage: %v", err)
		return v.word("value / 0")
	}
	return v.renamed(root, func(name string) string {
		if stageName().MatchString(name) {
			return name
		}
		return ""
	})
}

// stageName matches the names that have a value in the formula of a stage.
var stageName = lazy.Regexp(`^(value|(attacker|defender|(attacker\.)?source|((attacker|defender)\.)?(weapon|armor|equipped))\.\w+)$`)
