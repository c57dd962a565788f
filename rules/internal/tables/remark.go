package tables

import (
	"slices"
	"strings"
	"unicode"
)

// checkRemark looks at the brackets of a heading over amounts. It refuses one such as
// "Cost (HP)", under which cells would be misread, and warns of one that it cannot judge.
func (s *sheet) checkRemark(c *column) {
	heading := s.cell(s.header.record, c)
	fitting, clashing, meaning := s.remarksOn(c)
	if _, fit := columnOf(heading, s.spec); fit != fitsBeforeRemark || meaning == "" {
		return
	}
	said := strings.FieldsFunc(remark.FindString(heading), func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '%' })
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
		var poolNames []string
		for _, class := range s.written.Get("classes").Entries() {
			poolNames = append(poolNames, strings.Fields(textAt(class, "pool_name"))...)
		}
		return s.costUnits(poolNames...), slices.Concat(s.attributes.ids, []string{"%", "hp", "health"}),
			"these are points of the pool; give any other cost under [actions]"
	case cooldownColumn:
		return s.timeUnits(), slices.Concat(roundUnits, secondUnits, []string{"ms", "min", "minutes", "ticks"}),
			"these are " + s.timeUnits()[0] + "; convert any other unit"
	case damageColumn:
		return rolled, append([]string{"%"}, s.damageKinds.ids...),
			`this is health taken from the target at once; give its kind in a "damage kind" column`
	case healingColumn:
		return rolled, append(s.costUnits(), "%"), "this is health given to the target at once; give other effects under [actions]"
	}
	return nil, nil, ""
}
