package tables

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

const maxNumber = 1_000_000

var (
	quantity  = regexp.MustCompile(`^\+?((?:\d+(?:[.,]\d+)?|\.\d+)(?:E[+-]\d+)?)[\s\pZ]*(\pL[\pL ]*)?\.?$`)
	thousands = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	levelWord = regexp.MustCompile(`^(?i)(level|lvl|lv|l)\.?[\s\pZ]*`)
)

// number reads a number of 0 or more, which one of some units may follow.
func (c *cellReader) number(text string, units ...string) (float64, error) {
	m := quantity.FindStringSubmatch(text)
	if m == nil {
		return 0, fmt.Errorf("%.60q is not a number of 0 or more; write one, or leave the cell empty for none", text)
	}
	digits, unit := m[1], m[2]
	if unit != "" && !isAnyOf(unit, units...) {
		return 0, fmt.Errorf("%.60q is not a unit of this column; write the number alone", unit)
	}
	// Where cells are split by semicolons, a dot may group thousands as a comma does elsewhere.
	if thousands.MatchString(digits) && (strings.Contains(digits, ",") || c.separator == ';') {
		return 0, fmt.Errorf("%q could be thousands or a fraction; remove the separator, or add a 0 to the fraction", digits)
	}
	v, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || v > maxNumber {
		return 0, fmt.Errorf("%.60s is above the limit of %d for a number in a table", digits, maxNumber)
	}
	return v, nil
}

func (c *cellReader) whole(text string, least, most int, units ...string) (int, error) {
	v, err := c.number(text, units...)
	if err != nil {
		return 0, err
	}
	if v != math.Trunc(v) || v < float64(least) || v > float64(most) {
		return 0, fmt.Errorf("%.60q must be a whole number from %d to %d", text, least, most)
	}
	return int(v), nil
}

// unlessZero returns a number as TOML would hold it. Typing 0 is one more way to say none.
func (c *cellReader) unlessZero(v float64, err error) (*tree.Node, error) {
	switch {
	case err != nil || v == 0:
		return nil, err
	case v == math.Trunc(v):
		return tree.NewInt(c.at, int64(v)), nil
	}
	return tree.NewFloat(c.at, v), nil
}

func (c *cellReader) level(text string) (int, error) {
	switch {
	case text == "": // as under a merged cell, where 1 would be a wrong guess
		return 0, errors.New("the level is missing; write it in every row")
	case meansNone(text):
		return 1, nil
	}
	level, err := c.whole(levelWord.ReplaceAllString(text, ""), 1, model.MaxLevel, "st", "nd", "rd", "th")
	if err != nil {
		return 0, fmt.Errorf("%.60q is not a level; write a whole number from 1 to %d", text, model.MaxLevel)
	}
	return level, nil
}

func (c *cellReader) cost(text string) (*tree.Node, error) {
	if isAnyOf(text, "free") {
		return nil, nil
	}
	cost, err := c.unlessZero(c.number(text, c.costUnits(c.poolName)...))
	if cost != nil && c.pool == "" {
		return nil, errors.New("the ruleset has no pool to pay from; name its attribute as attributes.roles.pool")
	}
	return cost, err
}

func (v *vocabulary) costUnits(poolNames ...string) []string {
	return append(poolNames, v.pool, "pool", "mana", "mp", "sp", "point", "points")
}

func (c *cellReader) cooldown(text string) (*tree.Node, error) {
	return c.unlessZero(c.number(text, c.timeUnits()...))
}

var (
	roundUnits  = []string{"rounds", "round", "turns", "turn"}
	secondUnits = []string{"seconds", "second", "secs", "sec", "s"}
)

func (v *vocabulary) timeUnits() []string {
	if v.rounds {
		return roundUnits
	}
	return secondUnits
}

func (c *cellReader) targets(text string) (*tree.Node, error) {
	n, err := c.whole(text, 1, maxNumber)
	return c.unlessZero(float64(n), err)
}
