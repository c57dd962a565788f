package tables

import (
	"slices"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/internal/lazy"
)

var (
	// rateWords make a number part of something larger, whatever its column.
	rateWords = slices.Concat(roundUnits, secondUnits, []string{"%", "per", "level", "lvl", "rank", "tick", "ms", "time", "bonus", "mod", "modifier", "multiplier", "x"})
	perUse    = lazy.Regexp(`(?i)\bper (cast|use|target|hit)\b`)
)

// checkRemark looks at the brackets of a heading over numbers. It refuses one such as
// "Cost (HP)", under which cells would be misread, and warns of one that it cannot judge.
func (s *sheet) checkRemark(c *column) {
	heading := s.cell(s.header.record, c)
	fitting, clashing, meaning := s.remarksOn(c)
	if _, fit := columnOf(heading, s.spec); fit != fitsBeforeRemark || meaning == "" {
		return
	}
	said := strings.FieldsFunc(perUse().ReplaceAllString(remark().FindString(heading), "$1"), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '%' })
	if c != cooldownColumn && c != levelColumn {
		clashing = slices.Concat(clashing, rateWords)
	}
	clash := slices.IndexFunc(said, func(word string) bool { return isAnyOf(word, clashing...) && !isAnyOf(word, fitting...) })
	switch {
	case clash >= 0:
		s.fail(s.header.record, s.header.index[c], "a heading cannot say %q: %s", said[clash], meaning)
	case slices.ContainsFunc(said, func(word string) bool { return !isAnyOf(word, fitting...) && !isAnyOf(word, "in", "of") }):
		s.warn(s.header.record, s.header.index[c], "the remark is not read: %s", meaning)
	}
}

// remarksOn returns the words that suit a column, those that contradict it, and what its cells mean.
func (s *sheet) remarksOn(c *column) (fitting, clashing []string, meaning string) {
	rolled := []string{"dice", "roll", "hp", "health"}
	switch c {
	case costColumn:
		return s.costUnits(s.poolNames()...), slices.Concat(s.attributes.ids, []string{"hp", "health", "gold", "gp", "coins", "price"}),
			"these are points of the pool; give any other cost under [actions]"
	case cooldownColumn:
		return s.timeUnits(), slices.Concat(roundUnits, secondUnits, []string{"ms", "min", "minutes", "ticks"}),
			"these are " + s.timeUnits()[0] + "; convert any other unit"
	case damageColumn:
		return rolled, s.damageKinds.ids,
			`this is health taken from the target at once; give its kind in a "damage kind" column`
	case healingColumn:
		return rolled, slices.Concat(s.costUnits(), manaWords, spWords), "this is health given to the target at once; give other effects under [actions]"
	case castColumn, resistColumn:
		return []string{"dc", "d"}, nil, "this is the number that a d20 must reach; list any other column in ignore_columns"
	case targetsColumn:
		return []string{"max", "number"}, []string{"radius", "range", "ft", "feet", "m", "tiles"}, "this is a number of combatants"
	case levelColumn:
		return []string{"character", "class", "min", "required", "unlock"}, []string{"spell", "slot", "max"}, "this is the character's level that unlocks the row"
	}
	return nil, nil, ""
}

// poolNames returns what the classes call their pools, whole and word by word.
func (s *sheet) poolNames() (names []string) {
	for _, class := range s.written.Get("classes").Entries() {
		name := textAt(class, "pool_name")
		names = append(append(names, name), strings.Fields(name)...)
	}
	return names
}

// checkCostHeading looks at a heading such as "SP", which may not be the pool.
func (s *sheet) checkCostHeading(c *column) {
	heading := s.cell(s.header.record, c)
	unit := strings.TrimSuffix(fold(remark().ReplaceAllString(heading, "")), "cost")
	if _, fit := columnOf(heading, s.spec); c != costColumn || fit == fitsMap || s.pool == "" || isAnyOf(unit, append(s.costUnits(s.poolNames()...), "", "resource")...) {
		return
	}
	if s.isOtherThanPool(unit) {
		s.fail(s.header.record, s.header.index[c], "a row pays from the pool, %s, and this is another attribute; list it in ignore_columns, and give that cost under [actions]", s.pool)
	} else {
		s.warn(s.header.record, s.header.index[c], `this is read as a cost in %s; head it "cost", or list it in ignore_columns`, s.pool)
	}
}
