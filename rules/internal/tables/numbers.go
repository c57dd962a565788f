package tables

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

const maxNumber = 1_000_000

var (
	quantity  = lazy.Regexp(`^\+?((?:\d+(?:[.,]\d+)?|\.\d+)(?:E[+-]\d+)?)[\s\pZ]*(\pL[\pL ]*)?\.?$`)
	thousands = lazy.Regexp(`^[1-9]\d{0,2}[.,]\d{3}$`)
	cantrip   = lazy.Regexp(`^(?i)(0([.,]0+|th)?|cantrip)$`)
	levelWord = lazy.Regexp(`^(?i)(level|lvl|lv|l)\.?[\s\pZ]*`)
)

// number reads a number of 0 or more, which one of some units may follow.
func (c *cellReader) number(text string, units ...string) (float64, error) {
	m := quantity().FindStringSubmatch(text)
	if m == nil {
		return 0, fmt.Errorf("%.60q is not a number of 0 or more; write one, or leave the cell empty for none", text)
	}
	digits, unit := m[1], m[2]
	if unit != "" && !isAnyOf(unit, units...) {
		return 0, fmt.Errorf("%.60q is not a unit of this column; convert the value, and write the number alone", unit)
	}
	v, err := c.decimal(digits)
	if err != nil && thousands().MatchString(digits) {
		return 0, err
	}
	if err != nil || v > maxNumber {
		return 0, fmt.Errorf("%.60s is above the limit of %d for a number in a table", digits, maxNumber)
	}
	return v, nil
}

// decimal reads digits with a dot or a comma among them.
func (c *cellReader) decimal(digits string) (float64, error) {
	// Where cells are split by semicolons, a dot may group thousands as a comma does elsewhere.
	if !c.exact && thousands().MatchString(strings.TrimLeft(digits, "+-")) {
		const advice = "%q could be thousands or a fraction; remove the separator, or add a 0 to the fraction"
		if strings.Contains(digits, ",") || c.separator == ';' {
			return 0, fmt.Errorf(advice, digits)
		}
		c.doubt(advice+"; it is read as a fraction", digits)
	}
	v, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil {
		return 0, fmt.Errorf("%.60s is too large a number", digits)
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

// isCantrip reports whether a level is that of something known from the start.
func isCantrip(text string) bool {
	return cantrip().MatchString(levelWord().ReplaceAllString(text, ""))
}

func (c *cellReader) level(text string) (int, error) {
	switch {
	case text == "": // as under a merged cell, where 1 would be a wrong guess
		return 0, errors.New("the level is missing; write it in every row")
	case meansNone(text), isCantrip(text):
		return 1, nil
	}
	level, err := c.whole(levelWord().ReplaceAllString(text, ""), 1, model.MaxLevel, "st", "nd", "rd", "th", "st level", "nd level", "rd level", "th level")
	if err != nil {
		return 0, fmt.Errorf("%.60q is not a level; write a whole number from 1 to %d", text, model.MaxLevel)
	}
	return level, nil
}

func (c *cellReader) cost(text string) (*tree.Node, error) {
	if isAnyOf(text, "free", "no cost", "at will") {
		return nil, nil
	}
	units := c.costUnits(c.poolName)
	if strings.HasSuffix(fold(text), "sp") && !isAnyOf("sp", units...) && !isAnyOf(c.pool, manaWords...) && !c.isOtherThanPool("sp") {
		c.doubt("sp is read as points of %s, not as silver; write the number alone", c.pool)
		units = append(units, "sp")
	}
	cost, err := c.unlessZero(c.number(text, units...))
	if cost != nil && c.pool == "" {
		return nil, errors.New("the ruleset has no pool to pay from; name its attribute as attributes.roles.pool")
	}
	return cost, err
}

var (
	manaWords  = []string{"mana", "mp", "magic points", "mana points"}
	spWords    = []string{"sp", "spell points", "skill points", "stamina"}
	pointWords = []string{"pool", "point", "points", "pts"}
)

// costUnits returns the words that certainly mean the pool. Any pool may be called mana, unless
// its name or another attribute says otherwise; sp is also silver, so it needs a pool of such a name.
func (v *vocabulary) costUnits(poolNames ...string) []string {
	names := append(slices.Clip(poolNames), v.pool)
	called := func(words []string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return isAnyOf(name, words...) })
	}
	var others []string
	if called(spWords) {
		others = spWords
	}
	if called(manaWords) || others == nil {
		others = slices.Concat(others, manaWords)
	}
	return slices.Concat(names, pointWords, slices.DeleteFunc(slices.Clone(others), v.isOtherThanPool))
}

func (v *vocabulary) isOtherThanPool(word string) bool {
	attribute, found := v.attributes.find(word)
	return found && attribute != v.pool
}

func (c *cellReader) cooldown(text string) (*tree.Node, error) {
	if isAnyOf(text, "no cooldown", "at will") {
		return nil, nil
	}
	if m := quantity().FindStringSubmatch(text); m != nil && !c.rounds && milliseconds[fold(m[2])] != 0 {
		n, err := c.number(text, m[2])
		return c.unlessZero(n*milliseconds[fold(m[2])]/model.Unit, err)
	}
	return c.unlessZero(c.number(text, c.timeUnits()...))
}

// milliseconds holds the length of each unit of real time but the second.
var milliseconds = map[string]float64{"ms": 1, "min": 60_000, "mins": 60_000, "minute": 60_000, "minutes": 60_000}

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
