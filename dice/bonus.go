package dice

import (
	"errors"
	"fmt"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
)

var (
	word       = lazy.Regexp(`[\pL\pM_0-9.]+`)
	nameWord   = lazy.Regexp(`^[\pL_]`)
	numberWord = lazy.Regexp(`^(\d+\.?\d*|\.\d+)$`)
	diceWord   = lazy.Regexp(`^(?i)(\d+d\d|d\d+(k[hl]?\d*|d[hl]?\d+|x\d+)?$)`)
	// group is an innermost pair of parentheses, with the function that they may belong to.
	group = lazy.Regexp(`([\pL_][\pL\pM_0-9.]* *)?\([^()]*\)`)
	// product is what a bonus looks like once each word and group has become "x".
	product = lazy.Regexp(`^x( *[*/][ +-]*x)*$`)
)

// checkBonus refuses mistyped dice and leftover text, which would otherwise
// pass for a bonus. What stands between parentheses is the caller's to judge.
func checkBonus(text string) error {
	for _, w := range word().FindAllString(text, -1) {
		switch {
		case diceWord().MatchString(w):
			return errors.New("dice look like 2d6, d% or 4d6kh3, and can only be added or subtracted, outside parentheses")
		case w == text && numberWord().MatchString(w):
			return errors.New("not a whole number; round it")
		case !nameWord().MatchString(w) && !numberWord().MatchString(w):
			return fmt.Errorf("%q is neither dice, a number nor a name; join terms with + or -", w)
		}
	}
	for group().MatchString(text) {
		text = group().ReplaceAllString(text, " x ")
	}
	if strings.ContainsAny(text, "()") {
		return errors.New("the parentheses do not match")
	}
	if !product().MatchString(strings.TrimSpace(word().ReplaceAllString(text, "x"))) {
		return errors.New("text is left over; write dice, whole numbers and names joined by + or -, as in 2d6+STR/2")
	}
	return nil
}
