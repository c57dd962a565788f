package encounter

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
)

// A Member is some combatants of one class or creature.
type Member struct {
	ID      string
	Count   int
	IsClass bool
}

// ParseSide reads a list such as "2 ogre, 1 goblin" or "two ogres and a goblin". Case, plurals and punctuation do not matter.
func ParseSide(rules *model.Rules, list string) (side []Member, err error) {
	ids := slices.Concat(slices.Sorted(maps.Keys(rules.Classes)), slices.Sorted(maps.Keys(rules.Creatures)))
	for item := range strings.SplitSeq(list, ",") {
		parts := []string{item}
		if _, name := cutCount(item); find(ids, name) < 0 { // an "and" may be part of a name
			parts = strings.Split(strings.TrimPrefix(strings.TrimSpace(item), "and "), " and ")
		}
		for _, part := range parts {
			count, name := cutCount(part)
			at := find(ids, name)
			if at < 0 {
				return nil, fmt.Errorf("%q: %s", list, diag.Unknown("class or creature", name, ids))
			}
			if count < 1 {
				return nil, fmt.Errorf("%q: there must be at least 1 %s", list, ids[at])
			}
			if earlier := slices.IndexFunc(side, func(m Member) bool { return m.ID == ids[at] }); earlier >= 0 {
				side[earlier].Count += count
			} else {
				side = append(side, Member{ids[at], count, at < len(rules.Classes)})
			}
		}
	}
	return side, nil
}

var countWords = map[string]int{
	"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12,
}

// cutCount parts "2 dire wolves" into 2 and dire_wolves.
func cutCount(item string) (count int, name string) {
	words, count := strings.Fields(item), 1
	if len(words) > 1 {
		first := strings.ToLower(words[0])
		if n, err := strconv.ParseInt(strings.TrimRight(first, "x×"), 10, 32); err == nil {
			words, count = words[1:], int(n)
		} else if n, ok := countWords[first]; ok {
			words, count = words[1:], n
		}
	}
	return count, strings.Join(words, "_")
}

// find returns the index of the id that a name fits best, or -1.
func find(ids []string, name string) int {
	if at := slices.Index(ids, name); at >= 0 {
		return at
	}
	typed := wordsOf(name)
	for _, fits := range []func(typed, word string) bool{strings.EqualFold, isFormOf} {
		if at := slices.IndexFunc(ids, func(id string) bool { return slices.EqualFunc(typed, wordsOf(id), fits) }); at >= 0 {
			return at
		}
	}
	return -1
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSpace(r) })
}

// plurals gives the ending of a plural, and that of its singular.
var plurals = [][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ies", "y"}, {"ves", "f"}, {"men", "man"}, {"i", "us"}}

func isFormOf(typed, word string) bool {
	return slices.ContainsFunc(plurals, func(endings [2]string) bool {
		stem, ok := strings.CutSuffix(typed, endings[0])
		return ok && stem+endings[1] == word
	})
}
