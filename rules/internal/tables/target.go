package tables

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// everybody is a number of targets that no side can exceed.
const everybody = 100

var targetWords = []struct {
	target           model.Target
	singular, plural []string
}{
	{model.Hostile, []string{"enemy", "foe", "hostile", "opponent"}, []string{"enemies", "foes", "opponents"}},
	{model.FriendlyOrSelf, []string{"ally", "friend", "friendly", "ally or self", "self or ally"}, []string{"allies", "friends"}},
	{model.Friendly, []string{"other ally"}, []string{"other allies"}},
	{model.Self, []string{"caster", "user", "you", "personal"}, nil},
	{model.AnyEntity, []string{"any", "anyone"}, nil},
	{model.HostileOrNeutral, nil, nil},
}

var (
	counted    = lazy.Regexp(`^(?i)(?:up to )?(\d+|all|every|single|one|two|three|four|five)(?: (.*))?$`)
	countWords = map[string]int{"all": everybody, "every": everybody, "single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
)

// target reads whom a row aims at, and perhaps how many. With a count alone, as in "all",
// the row's effects must tell the side.
func (c *cellReader) target(text string) (*tree.Node, error) {
	whom, count := oneLine(text), 0
	if isAnyOf(whom, "party", "whole party", "all party") {
		c.party, whom = true, "all allies"
	}
	if m := counted().FindStringSubmatch(whom); m != nil {
		if count = countWords[strings.ToLower(m[1])]; count == 0 {
			count, _ = strconv.Atoi(m[1])
		}
		if count < 1 {
			return nil, fmt.Errorf("%.60q is nobody; write 1 or more", text)
		}
		c.imply(targetsPath, tree.NewInt(c.at, int64(count)))
		if whom = m[2]; isAnyOf(whom, "", "target", "targets") {
			return nil, nil
		}
	}
	for _, t := range targetWords {
		plural := isAnyOf(whom, t.plural...)
		if plural || isAnyOf(whom, string(t.target)) || isAnyOf(whom, t.singular...) {
			c.uncounted = plural && count == 0
			return c.text(string(t.target))
		}
	}
	return nil, fmt.Errorf(`no target %.60q; choose from enemy, ally, other ally, self, any, with a count if need be, as in "2 enemies" or "all allies"`, text)
}

func (c *cellReader) targets(text string) (*tree.Node, error) {
	if isAnyOf(text, "all") {
		return tree.NewInt(c.at, everybody), nil
	}
	n, err := c.whole(text, 1, maxNumber, "target", "targets")
	return c.unlessZero(float64(n), err)
}

// impliedTarget returns the target of a row that names none, or nil where the
// default of any action will do: damage goes to enemies, and healing to allies.
func (s *sheet) impliedTarget(r record, row Row, action *tree.Node) *tree.Node {
	whole := s.withOwnKeys(row, action)
	damages, heals := whole.Get(damageColumn.path...) != nil, whole.Get(healingColumn.path...) != nil
	resisted := whole.Get("d20", "save") != nil
	switch {
	case whole.Get("target") != nil || s.hasFault(r):
	case s.poisons[row.Action+poisonSuffix] != nil && !damages && !heals:
		return tree.NewString(row.At, string(model.Hostile))
	case whole.Get("result").Len() == 0 && !resisted && slices.ContainsFunc(asList(whole.Get("steps")), func(step *tree.Node) bool { return step.Get("summon") == nil }):
		// Its steps tell the side, as they do in any action.
	case damages && !heals, heals && !damages && !resisted:
	case resisted && !heals:
		return tree.NewString(row.At, string(model.Hostile))
	case whole.Get("result").Len() == 0:
		return tree.NewString(row.At, string(model.Self))
	default:
		s.failRow(r, `this could be aimed at friend or foe; write enemy, ally or self in a "target" column`)
	}
	return nil
}

var healingWord = lazy.Regexp(`(?i)\b(heal(s|ing)?|cures?|mends?|restor(e|es|ing)|regains?|recovers?|revives?)\b`)

// checkAim looks for a row whose effects would land on the wrong side, or on too few.
func (s *sheet) checkAim(r record, row Row, action *tree.Node, cells *cellReader) {
	whole := s.withOwnKeys(row, action)
	damages, heals := whole.Get(damageColumn.path...) != nil, whole.Get(healingColumn.path...) != nil
	target := model.Target(textAt(whole, "target"))
	friendly := slices.Contains([]model.Target{model.Friendly, model.FriendlyOrSelf, model.Self}, target)
	switch {
	case damages && cells.party:
		s.fail(r, s.header.index[targetColumn], `whose party takes the damage? Write "all enemies" or "all allies"`)
	case cells.uncounted && whole.Get("targets") == nil && whole.Get("area") == nil:
		s.warn(r, s.header.index[targetColumn], `this is read as one target; for more write how many, as in "all %s"`, strings.ToLower(s.cell(r, targetColumn)))
	}
	switch {
	case damages && !meansNone(s.cell(r, damageColumn)) && friendly:
		s.warn(r, s.header.index[damageColumn], `this hurts the user's own side; if it heals, move it to a "healing" column`)
	case heals && !meansNone(s.cell(r, healingColumn)) && target == model.Hostile:
		s.warn(r, s.header.index[healingColumn], "this heals the enemy that the row aims at; to heal the user, write a drain")
	case damages && !heals && target == "" && s.header.has(damageColumn) && healingWord().MatchString(textAt(whole, "name")+" "+textAt(whole, "description")):
		s.warn(r, s.header.index[damageColumn], `the row speaks of healing, but deals this to an enemy; move it to a "healing" column, or write enemy in a "target" column`)
	}
}
