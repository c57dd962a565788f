package tables

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// This file holds the columns whose one cell stands for several keys: steps, or a condition.

// A mechanic is what such cells add to a row.
type mechanic struct {
	area   *tree.Node
	steps  []*tree.Node
	poison *tree.Node // a condition of the row's own
}

// poisonSuffix makes the id of a row's own condition from that of its action.
const poisonSuffix = "_poison"

func (c *cellReader) table(pairs ...any) *tree.Node {
	table := tree.NewTable(c.at)
	for pair := range slices.Chunk(pairs, 2) {
		value, _ := tree.From(c.at, pair[1]) // nil for a node that is absent
		table = table.With(pair[0].(string), value)
	}
	return table
}

var share = lazy.Regexp(`^(\d+(?:\.\d+)?) ?%$`)

func (c *cellReader) drain(m *mechanic, text string) error {
	amount := map[string]string{"all": "dealt", "half": "dealt/2"}[fold(text)]
	if percent := share().FindStringSubmatch(text); percent != nil {
		amount = "dealt*" + percent[1] + "/100"
	}
	if amount == "" {
		return fmt.Errorf("%.60q is not a share of the damage dealt; write 50%%, half or all", text)
	}
	m.steps = append(m.steps, c.table("heal", amount, "recipient", "actor"))
	return nil
}

var lasting = lazy.Regexp(`^(?i)(.+?),? for (.+)$`)

// poison reads damage in each round or second, as in "1d4 fire for 3 rounds".
func (c *cellReader) poison(m *mechanic, text string) error {
	parts := lasting().FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf(`%.60q does not say how much for how long; write as in "1d4 for 3 %s"`, text, c.timeUnits()[0])
	}
	damage, err := c.value(damageColumn, parts[1])
	if err != nil {
		return err
	}
	pulse := c.table("damage", damage)
	for _, kind := range c.implied {
		pulse = pulse.With("damage_kind", kind.value)
	}
	duration, err := c.cooldown(parts[2])
	if err == nil && (damage == nil || duration == nil) {
		err = errors.New("a poison needs damage and a time, both above 0")
	}
	m.poison = c.table("duration", duration, "periodic", c.table("interval", 1, "effects", []*tree.Node{pulse}))
	return err
}

var outline = lazy.Regexp(`^(?i)(?:(radius|cone|line) (.+)|(.+?)[ -](radius|cone|line))$`)

func (c *cellReader) area(m *mechanic, text string) error {
	parts := outline().FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf(`%.60q is not an area; write "radius 2", "cone 3" or "line 6", in tiles`, text)
	}
	size, err := c.unlessZero(c.number(parts[2]+parts[3], "tile", "tiles", "m"))
	if size != nil {
		m.area = c.table(strings.ToLower(parts[1]+parts[4]), size)
	}
	return err
}

var summons = lazy.Regexp(`^(?i)(?:(\d\S*?)(?: ?[x×])? )?(.+?)(?:,? for (.+))?$`)

// summon reads a creature, and perhaps how many and for how long, as in "2 wolf for 3 rounds".
func (c *cellReader) summon(m *mechanic, text string) error {
	parts := summons().FindStringSubmatch(text)
	creature, err := c.id("creature", parts[2], c.creatures)
	var count, duration *tree.Node
	if err == nil && parts[1] != "" {
		count, err = c.amount(parts[1])
		if count == nil && err == nil {
			err = fmt.Errorf("%.60q is nobody; write 1 or more", text)
		}
	}
	if err == nil && parts[3] != "" {
		duration, err = c.cooldown(parts[3])
	}
	m.steps = append(m.steps, c.table("summon", creature, "count", count, "duration", duration, "once", true))
	return err
}

// dropForeignColumns stops reading each such column in which no cell is ours. Many sheets have
// one headed Area, in feet or in words, that was never meant for the rules.
func (s *sheet) dropForeignColumns(rows []record) {
	for _, c := range columns {
		if c.adds == nil || !s.header.has(c) {
			continue
		}
		var why error
		ours := slices.ContainsFunc(rows, func(r record) bool {
			if meansNone(s.cell(r, c)) {
				return false
			}
			why = c.adds(&cellReader{vocabulary: s.vocabulary}, &mechanic{}, oneLine(s.cell(r, c)))
			return why == nil
		})
		if !ours && why != nil {
			s.warn(s.header.record, s.header.index[c], "this column is not read, as none of its cells can be: %v", why)
			delete(s.header.index, c)
		}
	}
}

// withMechanics adds what a row's cells of those columns stand for.
func (s *sheet) withMechanics(r record, row Row, action *tree.Node, cells *cellReader) *tree.Node {
	var m mechanic
	for _, c := range columns {
		if c.adds == nil || meansNone(s.cell(r, c)) {
			continue
		}
		cells.moveTo(s, r, s.header.index[c])
		steps := len(m.steps)
		if err := c.adds(cells, &m, oneLine(s.cell(r, c))); err != nil {
			s.fail(r, s.header.index[c], "%v", err)
			return action
		}
		if own := s.own.Get("actions", row.Action, "steps"); own != nil && len(m.steps) > steps {
			s.fail(r, s.header.index[c], "the steps at %s would replace this; write it among them", own.Origin())
		}
	}
	if m.area != nil {
		action = action.With("area", m.area)
	}
	if m.poison != nil {
		id := row.Action + poisonSuffix
		if other := s.poisons[id]; other != nil && !tree.Equal(other, m.poison) {
			s.failRow(r, "%s gives this ability another poison; rename one, or make the rows alike", other.Origin())
		}
		s.poisons[id] = m.poison
		path, applied := tree.Path{"result", "apply_condition"}, tree.NewString(m.poison.Origin(), id)
		if others := asList(action.Get(path...)); !slices.ContainsFunc(others, func(n *tree.Node) bool { return tree.Equal(n, applied) }) {
			action = set(action, path, tree.NewArray(applied.Origin(), append(others, applied)...))
		}
	}
	if m.steps != nil {
		// A summon runs once, for the first target, and so not at all if that one resists.
		whole, once := s.withOwnKeys(row, action), m.steps[len(m.steps)-1].Get("once") != nil
		if targets := whole.Get("targets"); once && whole.Get("d20", "save") != nil && (whole.Get("area") != nil || targets != nil && targets.String() != "1") {
			s.failRow(r, "a summon cannot follow the saves of several targets; take the save out, or write the ability as steps with a check")
		}
		var before []*tree.Node
		if steps := action.Get("steps"); steps != s.base.Get("actions", row.Action, "steps") { // inherited ones are replaced
			before = asList(steps)
		}
		action = action.With("steps", tree.NewArray(row.At, append(before, m.steps...)...))
	}
	return action
}

// asList returns the items of a list that one item may stand for.
func asList(n *tree.Node) []*tree.Node {
	if n == nil || n.Kind() == tree.Array {
		return n.Items()
	}
	return []*tree.Node{n}
}
