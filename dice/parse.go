package dice

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/balancelab/balancelab/internal/lazy"
)

// Limits on dice notation. Within them any sum, even doubled, fits in an int32.
const (
	MaxCount = 1000   // dice in a term
	MaxSides = 10_000 // sides of a die

	maxNumber = 1_000_000 // a plain number
	maxTerms  = 32        // dice terms, numbers and bonuses together
	maxLength = 1000      // characters
)

// An Expr is a parsed sum of dice, whole numbers and bonuses.
type Expr struct {
	Dice    []Term // in written order
	Flat    int    // the sum of the whole numbers
	Bonuses []Bonus
}

// A Bonus is a term that is neither dice nor a whole number, such as WITS or
// (INT/2). The caller evaluates Text, rounds it down, and then applies the sign.
type Bonus struct {
	Text     string
	Negative bool
}

var wholeNumber = lazy.Regexp(`^\d+$`)

// Parse reads dice notation as people type it: "2D6 + 3", "d%", "4d6kh3",
// "1d10+-1", "1d8 + STR / 2". Typographic dashes count as minus signs.
// Any text left over is an error. Its terms are plain dice, of which some may be
// kept.
func Parse(text string) (Expr, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return Expr{}, fmt.Errorf("the dice are longer than the limit of %d characters", maxLength)
	}
	rest := strings.TrimSpace(strings.Map(plain, text))
	if rest == "" {
		return Expr{}, errors.New("no dice given; write something like 2d6+3")
	}
	var e Expr
	for terms := 0; rest != ""; terms++ {
		if terms == maxTerms {
			return Expr{}, fmt.Errorf("more terms than the limit of %d; join like dice, as in 3d6", maxTerms)
		}
		unsigned := strings.TrimLeft(rest, "+- ")
		negative := strings.Count(rest[:len(rest)-len(unsigned)], "-")%2 == 1
		end := termEnd(unsigned)
		if end == 0 {
			return Expr{}, fmt.Errorf("%q ends with a sign; add a term or remove the sign", text)
		}
		if err := e.add(strings.TrimSpace(unsigned[:end]), negative); err != nil {
			return Expr{}, err
		}
		rest = unsigned[end:]
	}
	return e, nil
}

// plain undoes what word processors do to minus signs and spaces.
func plain(r rune) rune {
	switch {
	case unicode.Is(unicode.Dash, r):
		return '-'
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// termEnd finds the sign that starts the next term: one outside parentheses
// that does not belong to a factor, as in "STR * -1".
func termEnd(text string) int {
	depth, last := 0, ' '
	for i, r := range text {
		switch {
		case r == ' ':
			continue
		case r == '(':
			depth++
		case r == ')':
			depth--
		case (r == '+' || r == '-') && depth <= 0 && !strings.ContainsRune("*/+-", last):
			return i
		}
		last = r
	}
	return len(text)
}

func (e *Expr) add(text string, negative bool) error {
	if wholeNumber().MatchString(text) {
		n, ok := within(text, 0, maxNumber)
		if !ok {
			return fmt.Errorf("%s is above the limit of %d for a number in dice", text, maxNumber)
		}
		if negative {
			n = -n
		}
		e.Flat += n
		return nil
	}
	notBonus := checkBonus(text)
	if notBonus == nil {
		e.Bonuses = append(e.Bonuses, Bonus{text, negative})
		return nil
	}
	t, rest, err := cutTerm(text)
	switch {
	case !head().MatchString(text), err == nil && (rest != "" || !t.plain() || t.Drop > 0):
		err = notBonus
	case err == nil && t.Count == 0:
		err = errCount
	}
	if err != nil {
		return fmt.Errorf("%q: %w", text, err)
	}
	t.Negative = negative
	e.Dice = append(e.Dice, t)
	return nil
}
