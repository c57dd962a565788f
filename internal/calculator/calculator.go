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

// maxBonus keeps a sum of bonuses within an int32.
const maxBonus = 1_000_000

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
	return v.evaluate(text, dialect, func(name string) string { return name })
}

// Dice returns the distribution of dice notation, in which the case of a name does not matter.
func (v Values) Dice(text string) (dice.Distribution, error) {
	e, err := dice.Parse(text)
	if err != nil {
		return dice.Distribution{}, err
	}
	for _, bonus := range e.Bonuses {
		value, err := v.evaluate(bonus.Text, formula.Extended, v.spelling)
		if err != nil {
			return dice.Distribution{}, err
		}
		whole := math.Floor(value)
		if math.Abs(whole) > maxBonus {
			return dice.Distribution{}, fmt.Errorf("%q is %g, past the limit of %d for a number in dice", bonus.Text, value, maxBonus)
		}
		if bonus.Negative {
			whole = -whole
		}
		e.Flat += int(whole)
	}
	return dice.DistributionOf(e.Dice, e.Flat)
}

func (v Values) evaluate(text string, dialect formula.Dialect, spelling func(string) string) (float64, error) {
	root, err := formula.Parse(text, dialect)
	if err != nil {
		return 0, fmt.Errorf("%.80q: %w", text, err)
	}
	var missing []error
	for _, name := range root.Names() {
		if _, given := v[spelling(name)]; !given {
			missing = append(missing, v.missing(name))
		}
	}
	if missing != nil {
		return 0, errors.Join(missing...)
	}
	arithmetic := formula.Decimal
	if dialect == formula.Eldiron {
		arithmetic = formula.Single
	}
	value, err := root.Eval(arithmetic, func(name string) float64 { return v[spelling(name)] })
	if err != nil {
		return 0, fmt.Errorf("%.80q: %w", text, err)
	}
	return arithmetic.Shown(value), nil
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
