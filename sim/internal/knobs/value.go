// Package knobs finds the values of a scenario that can be turned up or down, and
// the values that each may take.
package knobs

import (
	"fmt"
	"math"
	"strconv"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/jsonfile"
	"github.com/balancelab/balancelab/internal/lazy"
)

var (
	flatPart = lazy.Regexp(`\s*([+-])\s*(\d+)\s*$`)
	firstDie = lazy.Regexp(`\b(\d*[dD])(\d+)`)
)

// number returns a value that is a number.
func number(value any) (float64, bool) {
	switch v := value.(type) {
	case int64:
		return float64(v), true
	case float64:
		return v, true
	}
	return 0, false
}

// size returns a number, or the middle of a roll without its named bonuses. Other
// values have none, and cannot be turned.
func size(value any) (float64, bool) {
	text, ok := value.(string)
	if !ok {
		return number(value)
	}
	roll, err := dice.Parse(text)
	if err != nil || len(roll.Dice) == 0 && !flatPart().MatchString(text) {
		return 0, false
	}
	twice := 2 * roll.Flat
	for _, term := range roll.Dice {
		low, high := term.Bounds()
		twice += low + high
	}
	return float64(twice) / 2, true
}

// plus adds to a number, or to the flat part of a roll.
func plus(value any, amount float64) any {
	text, isRoll := value.(string)
	if !isRoll {
		n, _ := number(value)
		return like(value, n+amount)
	}
	if amount == 0 {
		return text
	}
	flat := int(amount)
	if m := flatPart().FindStringSubmatch(text); m != nil {
		written, _ := strconv.Atoi(m[1] + m[2])
		text, flat = text[:len(text)-len(m[0])], flat+written
	}
	if flat == 0 {
		return text
	}
	return fmt.Sprintf("%s%+d", text, flat)
}

// like returns x without the residue of decimal arithmetic, as a whole number if it is
// one, unless model is a decimal.
func like(model any, x float64) any {
	x = jsonfile.Round(x, 12)
	if math.Abs(x) < 1e-12 {
		x = 0
	}
	if _, decimal := model.(float64); decimal || x != math.Trunc(x) {
		return x
	}
	return int64(x)
}

// sides returns those of a roll's first die, or 0 if value is not a roll of dice.
func sides(value any) int {
	text, _ := value.(string)
	m := firstDie().FindStringSubmatch(text)
	if _, turnable := size(value); m == nil || !turnable {
		return 0
	}
	n, _ := strconv.Atoi(m[2])
	return n
}

// withSides gives a roll's first die so many sides.
func withSides(roll string, n int) string {
	at := firstDie().FindStringSubmatchIndex(roll)
	return roll[:at[4]] + strconv.Itoa(n) + roll[at[5]:]
}

// roundStep returns the greatest of 1, 2 and 5 times a power of ten that is at most limit,
// or a millionth.
func roundStep(limit float64) float64 {
	step := 1e-6
	for power := step; power <= limit; power *= 10 {
		for _, times := range [...]float64{1, 2, 5} {
			if next := jsonfile.Round(power*times, 3); next <= jsonfile.Round(limit, 9) {
				step = next
			}
		}
	}
	return step
}
