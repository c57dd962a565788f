package replays

import (
	"fmt"
	"math"
	"strings"

	"github.com/balancelab/balancelab/sim/result"
)

// sum writes an event's dice and modifiers, such as "2d6 [3 5] + 4 WITS".
func sum(e result.Event) string {
	var terms []string
	for _, r := range e.Dice {
		terms = append(terms, fmt.Sprint(r.Dice, " ", r.Faces))
	}
	return add(append(terms, named(e.Modifiers)...))
}

func named(modifiers []result.Modifier) []string {
	terms := make([]string, len(modifiers))
	for i, m := range modifiers {
		terms[i] = number(m.Value) + with(" ", m.Name)
	}
	return terms
}

// add joins terms with plus, or with minus in place of a term's own sign.
func add(terms []string) string {
	var b strings.Builder
	for i, term := range terms {
		if magnitude, negative := strings.CutPrefix(term, "-"); i == 0 {
			b.WriteString(term)
		} else if negative {
			b.WriteString(" - " + magnitude)
		} else {
			b.WriteString(" + " + term)
		}
	}
	return b.String()
}

func roll(e result.Event, total float64) string {
	if terms := sum(e); terms != "" {
		return terms + " = " + number(total)
	}
	return number(total)
}

// check writes a roll against its DC.
func check(e result.Event) string {
	text := roll(e, e.Total) + " against DC " + number(e.DC)
	if len(e.DCParts) > 0 {
		text += " (" + add(named(e.DCParts)) + ")"
	}
	for _, m := range e.Advantage {
		kind := "advantage"
		if m.Value < 0 {
			kind = "disadvantage"
		}
		if times := math.Abs(m.Value); times != 1 {
			kind += " ×" + number(times)
		}
		text += ", " + kind + " from " + m.Name
	}
	return text + ": " + e.Outcome
}

// amount writes how damage or healing came about.
func amount(e result.Event) string {
	text := sum(e)
	for _, step := range e.Steps {
		text += " → " + number(step.Value) + " (" + step.Name + ")"
	}
	return strings.TrimPrefix(text, " → ")
}
