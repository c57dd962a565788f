package dice

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/balancelab/balancelab/internal/lazy"
)

var head = lazy.Regexp(`^(?i)(\d*) *d *(\d+|%|f)`)

// cutTerm reads the term that text starts with, and returns the text after it.
//
// After "2d6", "d%" or "4dF" come rules, which apply in this order however they
// are written: reroll (r1, ro<3), explode (!, !!, !>=5), limit (min2, max5),
// keep or drop (kh3, kl, dl1, adv), and count (>=8, cs>=8, f1). A rule that could
// do nothing is an error. Term.check finds those that would never end.
func cutTerm(text string) (t Term, rest string, err error) {
	parts := head().FindStringSubmatch(text)
	if parts == nil {
		return Term{}, "", errors.New("dice look like 2d6, d% or 4d6kh3")
	}
	s := scanner{rest: text[len(parts[0]):]}
	if err := s.size(parts[1], parts[2]); err != nil {
		return Term{}, "", err
	}
	for more := true; more; {
		if more, err = s.rule(); err != nil {
			return Term{}, "", err
		}
	}
	if err := s.checkTogether(); err != nil {
		return Term{}, "", err
	}
	return s.Term, s.rest, nil
}

type scanner struct {
	Term
	rest string
}

var errCount = fmt.Errorf("the number of dice must be from 1 to the limit of %d", MaxCount)

func (s *scanner) size(count, sides string) error {
	var ok bool
	if s.Count, ok = within(cmp.Or(count, "1"), 0, MaxCount); !ok {
		return errCount
	}
	switch sides {
	case "%":
		sides = "100"
	case "f", "F":
		sides, s.rules.has = "3", fudges
	}
	if s.Sides, ok = within(sides, 1, MaxSides); !ok {
		return fmt.Errorf("the number of sides must be from 1 to the limit of %d", MaxSides)
	}
	return nil
}

// The arguments of rules.
const (
	number     = `(?: *(\d+))?`
	faces      = `(?: *((?:[<>]=?|=)? *\d+))?`
	tightFaces = `((?:[<>]=? *|=)?\d+)?` // "1d6! > 3" is a comparison
)

// spellings holds each way to write a rule, as a word and an argument. The first that fits is taken.
var spellings = []struct {
	pattern func() *regexp.Regexp
	read    func(s *scanner, word, argument string) error
}{
	{spelt(` *(?:with +)?(adv(?:antage)?|dis(?:adv(?:antage)?)?)()`), (*scanner).advantage},
	{spelt(`,? *((?:keep|drop)(?: +the)? +(?:highest|lowest|best|worst)|keep|k[hl]?|[dp][hl])` + number), (*scanner).keep},
	{spelt(`(d)(\d+)`), (*scanner).keep},
	{spelt(` *(min?|max?)` + number), (*scanner).limit},
	{spelt(` *(r[or]?)` + faces), (*scanner).reroll},
	{spelt(`(!!?[po]?|xo?| +explod(?:es?|ing)|e)` + tightFaces), (*scanner).explode},
	{spelt(` *(c[sf]|d?f)` + faces), (*scanner).count},
	{spelt(`()((?:[<>]=?|=) *\d+)`), (*scanner).count},
}

func spelt(pattern string) func() *regexp.Regexp { return lazy.Regexp(`^(?i)` + pattern) }

var (
	// factor is an x that multiplies, unless successes are counted after it.
	factor = spelt(`x *(?:(\d+)(cs)?|\()`)
	// comparedDice is a comparison with something other than a whole number.
	comparedDice = spelt(`(?:[<>]=?|=) *\d+(?:d[\d%(]|\.)`)
)

// rule reads one rule, if one comes next.
func (s *scanner) rule() (found bool, err error) {
	if x := factor().FindStringSubmatch(s.rest); x != nil && x[2] == "" {
		if _, isFace := within(x[1], 1, s.Sides); isFace {
			return false, fmt.Errorf("x%s may multiply or explode; write *%[1]s or !%[1]s", x[1])
		}
		return false, nil
	}
	if comparedDice().MatchString(s.rest) {
		return false, nil
	}
	for _, spelling := range spellings {
		parts := spelling.pattern().FindStringSubmatch(s.rest)
		if parts == nil {
			continue
		}
		rest := s.rest[len(parts[0]):]
		if next, _ := utf8.DecodeRuneInString(rest); parts[0][0] == ' ' && parts[2] == "" && unicode.IsLetter(next) {
			continue // the start of a word, as in "2d6 fire"
		}
		s.rest = rest
		return true, spelling.read(s, strings.ToLower(strings.TrimSpace(parts[1])), strings.ReplaceAll(parts[2], " ", ""))
	}
	return false, nil
}

func (s *scanner) advantage(word, _ string) error {
	if s.Count != 1 || s.Keep > 0 {
		return errors.New("advantage is for one die, as in 1d20 adv; for more, write 3d20kh1 or max(2d6, 2d6)")
	}
	s.Count, s.Keep, s.Lowest = 2, 1, word[0] == 'd'
	return nil
}

func (s *scanner) keep(word, argument string) error {
	if s.Keep+s.Drop > 0 {
		return errors.New("dice can be kept or dropped only once; remove one of the rules")
	}
	low := strings.HasSuffix(word, "l") || strings.HasSuffix(word, "lowest") || strings.HasSuffix(word, "worst")
	var ok bool
	if word[0] == 'k' {
		if s.Keep, ok = within(cmp.Or(argument, "1"), 1, s.Count); !ok {
			return fmt.Errorf("the number of dice kept must be from 1 to the %d rolled", s.Count)
		}
		s.Lowest = low
		return nil
	}
	if s.Drop, ok = within(cmp.Or(argument, "1"), 1, s.Count-1); !ok {
		return fmt.Errorf("the number of dice dropped must be at least 1 and below the %d rolled; join different dice with +", s.Count)
	}
	s.Lowest = !low && word != "d"
	return nil
}

func (s *scanner) limit(word, argument string) error {
	face, ok := within(argument, 1, s.Sides)
	if !ok {
		return fmt.Errorf("%s needs a face of the die, as in 2d6%[1]s3; to limit the total, write max(2d6, 3) or min(2d6, 9)", word)
	}
	if strings.HasPrefix(word, "mi") {
		s.rules.least = int16(face)
		return s.add(raises, word)
	}
	s.rules.most = int16(face)
	return s.add(caps, word)
}

func (s *scanner) reroll(word, argument string) error {
	once := word == "ro"
	if s.rules.does(rerolls) && s.rules.does(rerollsOnce) != once {
		return errors.New("dice are rolled again either once (ro) or until they stand (r); choose one")
	}
	if s.rules.has |= rerolls; once {
		s.rules.has |= rerollsOnce
	}
	return s.widen(&s.rules.reroll, word, argument, s.Sides)
}

func (s *scanner) explode(word, argument string) error {
	switch {
	case strings.HasSuffix(word, "p"), strings.HasSuffix(word, "o"):
		return errors.New("dice cannot penetrate or explode only once; write ! for dice that explode")
	case word[0] == '!' && strings.HasPrefix(argument, "="):
		return fmt.Errorf(`!%s may explode or compare; write !%s, or put a space before "!="`, argument, argument[1:])
	case s.rules.does(explodes) && (argument == "" || s.rules.explode == span{} || s.rules.does(compounds) != (word == "!!")):
		return errors.New("the dice explode twice; remove one of the rules")
	}
	if s.rules.has |= explodes; word == "!!" {
		s.rules.has |= compounds
	}
	if argument == "" {
		return nil
	}
	return s.widen(&s.rules.explode, word, argument, s.Sides)
}

func (s *scanner) count(word, argument string) error {
	switch {
	case word == "cf":
		return errors.New("cf differs between tools; write f1 to take a success off for each 1, or cs1 to count the 1s")
	case word == "cs" && s.Sides == 20 && s.kept() == 1 && !strings.Contains(argument, "="):
		return errors.New("cs on one d20 marks crits in some tools and counts in others; remove it, or write cs>=19 to count")
	case strings.HasSuffix(word, "f"):
		return cmp.Or(s.add(deducts, word), s.widen(&s.rules.failure, word, argument, MaxSides))
	}
	return cmp.Or(s.add(counts, "a target number"), s.widen(&s.rules.success, word, argument, MaxSides))
}

func (s *scanner) add(rule ruleSet, name string) error {
	if s.rules.does(rule) {
		return fmt.Errorf("%s is given twice; remove one", name)
	}
	s.rules.has |= rule
	return nil
}

// widen adds to a span the faces that an argument such as "1" or "<3" names.
func (s *scanner) widen(to *span, word, argument string, sides int) error {
	if argument == "" {
		return fmt.Errorf("%s needs a face or a comparison, as in %[1]s1 or %[1]s<=2", word)
	}
	digits := strings.TrimLeft(argument, "<>=")
	n, ok := within(digits, 0, MaxSides)
	named := span{int16(n), int16(n)}
	switch strings.TrimSuffix(argument, digits) {
	case "<":
		named = span{1, named.to - 1}
	case "<=":
		named.from = 1
	case ">":
		named = span{named.from + 1, upwards}
	case ">=":
		named = span{max(named.from, 1), upwards}
	}
	switch {
	case !ok || named.among(sides) == 0:
		return fmt.Errorf("%s%s fits no face of the die; < and > are strict, so write <= or >= to include the number", word, argument)
	case *to == span{}:
		*to = named
	case int(named.from) > int(to.to)+1 || int(to.from) > int(named.to)+1:
		return fmt.Errorf("the faces after %s must be neighbours, as in %[1]s1%[1]s2", word)
	default:
		*to = span{min(to.from, named.from), max(to.to, named.to)}
	}
	return nil
}

// checkTogether refuses rules that make no sense beside one another.
func (s *scanner) checkTogether() error {
	r := &s.rules
	highest := s.Sides
	if r.does(compounds) {
		highest *= maxExplosions + 1
	}
	succeeding := r.success.among(highest)
	switch {
	case r.does(fudges) && r.has != fudges:
		return errors.New("Fudge dice can only be kept or dropped; to compare their total, write 4dF >= 1, with spaces") //nolint:staticcheck // a name
	case r.does(caps) && r.least > r.most:
		return errors.New("min is above max; swap them")
	case r.does(explodes) && !r.does(compounds) && s.Keep+s.Drop > 0:
		return errors.New("extra dice cannot be kept or dropped by themselves; write !! to add each to the die that exploded")
	case r.does(deducts) && !r.does(counts):
		return errors.New("failures are taken off successes; give those a target number, as in 5d10>=8f1")
	case r.does(deducts) && (r.failure.among(highest) == 0 || r.failure.within(r.success).among(highest) > 0):
		return errors.New("a failure must be a face of the die that is not a success; change one of the numbers")
	case r.does(counts) && s.kept() > 1 && (succeeding == 0 || succeeding == highest):
		return errors.New("a comparison right after dice counts successes, and here every face would fare alike; to compare the total, put spaces around it, as in 2d6 >= 7")
	}
	return nil
}

func within(digits string, lo, hi int) (int, bool) {
	n, err := strconv.Atoi(digits)
	return n, err == nil && lo <= n && n <= hi
}
