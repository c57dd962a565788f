// Package calculator works out formulas and dice apart from any ruleset, with
// the value of each name given by hand.
package calculator

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/formula"
)

// Values gives names their values.
type Values map[string]float64

// ParseValues reads arguments of the form NAME=VALUE.
func ParseValues(args []string) (Values, error) {
	values := Values{}
	for _, arg := range args {
		name, text, found := strings.Cut(arg, "=")
		if name = strings.TrimSpace(name); !found || name == "" {
			return nil, fmt.Errorf("%q is not NAME=VALUE; if it belongs to the expression, put all of that in quotes", arg)
		}
		v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil || !formula.Finite(v) {
			return nil, fmt.Errorf("%s: %q is not a number that fits 32 bits; write one such as 3 or -0.5", name, text)
		}
		if _, repeated := values[name]; repeated {
			return nil, fmt.Errorf("%s has two values; remove one", name)
		}
		values[name] = v
	}
	return values, nil
}

// Formula returns the value of a formula, in Eldiron's arithmetic if it is in Eldiron's dialect.
func (v Values) Formula(text string, dialect formula.Dialect) (float64, error) {
	root, err := formula.Parse(text, dialect)
	if err != nil {
		return 0, fmt.Errorf("%.80q: %w", text, err)
	}
	if err := v.checkNames(root, func(name string) string { return name }); err != nil {
		return 0, err
	}
	arithmetic := formula.Decimal
	if dialect == formula.Eldiron {
		arithmetic = formula.Single
	}
	value, err := root.Eval(arithmetic, func(name string) float64 { return v[name] })
	if err != nil {
		return 0, fmt.Errorf("%.80q: %w", text, err)
	}
	return arithmetic.Shown(value), nil
}

// Dice returns the distribution of dice notation, in which the case of a name
// does not matter, and notes on what it read that has no part in the odds.
func (v Values) Dice(text string) (d dice.Distribution, notes []string, err error) {
	read, err := formula.ParseDice(text)
	if err != nil {
		return d, nil, fmt.Errorf("%.80q: %w", text, err)
	}
	if err := v.checkNames(read.Root, v.spelling); err != nil {
		return d, nil, err
	}
	o := odds{lookup: func(name string) float64 { return v[v.spelling(name)] }}
	if d, err = o.distribution(read.Whole); err != nil {
		return d, nil, fmt.Errorf("%.80q: %w", text, err)
	}
	for _, kind := range read.Kinds {
		notes = append(notes, fmt.Sprintf("%q is read as a label, which does not change the odds", kind))
	}
	if read.Average != nil && math.Abs(*read.Average-d.Mean()) >= 1 {
		notes = append(notes, fmt.Sprintf("%v is read as a printed average, but the mean is %.2f; to multiply, write %[1]v * (…)", *read.Average, d.Mean()))
	}
	return d, notes, nil
}

func (v Values) checkNames(root *formula.Node, spelling func(string) string) error {
	var missing []error
	for _, name := range root.Names() {
		if _, given := v[spelling(name)]; !given {
			missing = append(missing, v.missing(name))
		}
	}
	return errors.Join(missing...)
}

// spelling returns name as it was written when given its value.
func (v Values) spelling(name string) string {
	if _, given := v[name]; given {
		return name
	}
	for _, given := range v.names() {
		if strings.EqualFold(given, name) {
			return given
		}
	}
	return name
}

func (v Values) missing(name string) error {
	if near := diag.Suggest(name, v.names()); near != "" {
		return fmt.Errorf("%s has no value; did you mean %s?", name, near)
	}
	return fmt.Errorf("%s has no value; give it one after the expression, as in %[1]s=3", name)
}

func (v Values) names() []string { return slices.Sorted(maps.Keys(v)) }
