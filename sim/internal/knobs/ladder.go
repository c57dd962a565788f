package knobs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// mostValues is the most that one knob may take.
const mostValues = 10_000

// decimalSteps is the least number of steps in a range of decimals that names no step.
const decimalSteps = 20

// A ladder is the VALUES of PATTERN=VALUES.
type ladder interface {
	// around returns the values for one path. Its error is the rest of a sentence about the path.
	around(current any) ([]any, error)
}

type (
	// A span is LOW..HIGH or LOW..HIGH:STEP.
	span struct {
		low, high, step float64
		decimal         bool // it was written with a point
	}
	// A reach is +-N or +-N%, with or without :STEP. The zero reach is the default.
	reach struct {
		amount, step float64
		percent      bool
	}
	// dieSizes are d4,d6,d8.
	dieSizes []int
	// A list is any other values, with commas between them.
	list []any
)

const decimal = `\d{1,9}(?:\.\d{1,6})?`

var (
	spanText  = lazy.Regexp(`^(-?` + decimal + `)\.\.(-?` + decimal + `)(?::(` + decimal + `))?$`)
	reachText = lazy.Regexp(`^(?:\+-|±)(` + decimal + `)(%?)(?::(` + decimal + `))?$`)
	diceText  = lazy.Regexp(`^d\d{1,6}(?:\s*,\s*d\d{1,6})*$`)

	errLadder = errors.New("write the values as 8..18, 0.5..2:0.25, +-3, +-25%, d4,d6,d8 or a list such as 1d8,2d6")
	errNoSize = errors.New("is not a number or a roll; list the values to try, as in PATH=a,b,c")
)

func parseLadder(text string) (ladder, error) {
	read := func(digits string) float64 {
		x, _ := strconv.ParseFloat(digits, 64) // 0 if it is left out
		return x
	}
	if m := spanText().FindStringSubmatch(text); m != nil {
		s := span{read(m[1]), read(m[2]), read(m[3]), strings.Contains(m[1]+m[2], ".")}
		if s.low > s.high || m[3] != "" && s.step == 0 {
			return nil, errors.New("a range runs upwards, by a step above 0")
		}
		return s, nil
	}
	if m := reachText().FindStringSubmatch(text); m != nil && read(m[1]) > 0 {
		return reach{read(m[1]), read(m[3]), m[2] != ""}, nil
	}
	switch {
	case text == "":
		return reach{}, nil
	case diceText().MatchString(text):
		var sizes dieSizes
		for die := range strings.SplitSeq(text, ",") {
			sizes = append(sizes, int(read(strings.Trim(die, " d"))))
		}
		slices.Sort(sizes)
		return slices.Compact(sizes), nil
	case strings.Contains(text, "..") || strings.HasPrefix(text, "+-") || strings.HasPrefix(text, "±"):
		return nil, errLadder
	}
	return parseList(text)
}

// parseList reads TOML values, or else bare words.
func parseList(text string) (ladder, error) {
	if all, err := tree.ParseValue(tree.Origin{}, "["+text+"]"); err == nil && all.Len() > 0 {
		return list(all.Value().([]any)), nil
	}
	var values list
	for word := range strings.SplitSeq(text, ",") {
		if word = strings.TrimSpace(word); word == "" {
			return nil, errLadder
		}
		if n, err := tree.ParseValue(tree.Origin{}, word); err == nil {
			values = append(values, n.Value())
		} else {
			values = append(values, word)
		}
	}
	return values, nil
}

func (l list) around(current any) ([]any, error) {
	if _, isTable := current.(map[string]any); isTable {
		return nil, errors.New("is a table; name a value inside it")
	}
	var values []any
	sized := true
	for _, value := range l {
		if !slices.ContainsFunc(values, func(old any) bool { return same(old, value) }) {
			_, ok := size(value)
			values, sized = append(values, value), sized && ok
		}
	}
	if sized {
		slices.SortStableFunc(values, bySize)
	}
	return values, nil
}

func bySize(a, b any) int {
	x, _ := size(a)
	y, _ := size(b)
	return cmp.Compare(x, y)
}

func (d dieSizes) around(current any) ([]any, error) {
	if sides(current) == 0 {
		return nil, errors.New("is not a roll of dice; list whole rolls, as in PATH=1d6,1d8")
	}
	values := make([]any, len(d))
	for i, n := range d {
		values[i] = withSides(current.(string), n)
	}
	return values, nil
}

func (s span) around(current any) ([]any, error) {
	now, isNumber := number(current)
	if !isNumber && current != nil {
		return nil, errors.New("is not a number; for a roll give +-2, d4,d6,d8 or a list such as 1d8,2d6")
	}
	step := s.step
	if _, isDecimal := current.(float64); step == 0 && (s.decimal || isDecimal) {
		step = roundStep((s.high - s.low) / decimalSteps)
	}
	step = cmp.Or(step, 1)
	steps, err := stepsIn(s.high-s.low, step)
	var values []any
	for i := 0; i <= steps; i++ {
		values = append(values, like(current, s.low+float64(float64(i)*step)))
	}
	// Leaving a value alone is always a choice, if it is in range and no step was asked for.
	if i, found := slices.BinarySearchFunc(values, current, bySize); isNumber && !found && s.step == 0 && s.low <= now && now <= s.high {
		values = slices.Insert(values, i, current)
	}
	return values, err
}

func (r reach) around(current any) ([]any, error) {
	now, ok := size(current)
	if !ok {
		return nil, errNoSize
	}
	_, isDecimal := current.(float64)
	_, isRoll := current.(string)
	amount := r.amount
	switch {
	case r.percent:
		amount *= math.Abs(now) / 100
	case amount == 0 && isDecimal && now != 0:
		amount = math.Abs(now) / 2
	case amount == 0:
		amount = max(3, math.Abs(now)/2)
	}
	step := cmp.Or(r.step, 1)
	if r.step == 0 && !isRoll && (isDecimal || !r.percent && r.amount != math.Trunc(r.amount)) {
		step = roundStep(2 * amount / decimalSteps)
	}
	if isRoll && step != math.Trunc(step) {
		return nil, errors.New("is a roll, which moves by whole steps")
	}
	steps, err := stepsIn(amount, step)
	var values []any
	for i := -steps; i <= steps; i++ {
		// A cost or a duration that turns negative would be another rule altogether.
		if move := float64(float64(i) * step); now < 0 || now+move > -1e-9 {
			values = append(values, plus(current, move))
		}
	}
	return values, err
}

func stepsIn(width, step float64) (int, error) {
	steps := math.Floor(width/step + 1e-9)
	if steps >= mostValues {
		return 0, fmt.Errorf("would take more than the limit of %d values; give a longer step, as in 0..1000:10", mostValues)
	}
	return int(steps), nil
}
