package eldiron

import (
	"fmt"
	"strings"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/tree"
)

var rollKeys = []string{"roll", "bonus", "bonus_attribute", "bonus_attributes", "bonus_every", "damage_kind"}

// parseDice reads NdM or dM, the only notation that Eldiron has.
func parseDice(text string) (count, sides uint64, ok bool) {
	left, right, found := strings.Cut(fold(text), "d")
	count, ok = 1, true
	if left = strings.TrimSpace(left); left != "" {
		count, ok = unsigned(left, 32)
	}
	sides, hasSides := unsigned(strings.TrimSpace(right), 32)
	return count, sides, found && ok && hasSides && count > 0 && sides > 0
}

// rolls reports whether a table has dice. Without them it comes to nothing, whatever its bonus.
func rolls(table *value) bool {
	_, _, ok := parseDice(table.get("roll").text())
	return ok
}

// checkRoll checks one of the roll tables that Eldiron validates, if it is there.
func checkRoll(v *value) {
	if !v.only(rollKeys...) {
		return
	}
	roll, every := v.get("roll"), v.get("bonus_every")
	if text := roll.needText(); text != "" {
		if _, _, ok := parseDice(text); !ok {
			roll.fail("%q is not NdM, such as 2d6; a number to add goes in bonus", text)
		}
	}
	if x, ok := every.number(); ok && float32(x) <= 0 {
		every.fail("must be above 0")
	}
}

// checkDamage is checkRoll for a table whose kind Eldiron validates too.
func (r *reader) checkDamage(v *value) {
	checkRoll(v)
	r.kinds.check(v.get("damage_kind"))
}

// roll lowers a roll table. Any table may be named as one.
func (r *reader) roll(v *value) *tree.Node {
	roll := v.get("roll")
	count, sides, ok := parseDice(roll.text())
	text := "0"
	if ok {
		text = fmt.Sprintf("%.0fd%.0f", roll.within(float64(count), 1, dice.MaxCount), roll.within(float64(sides), 1, dice.MaxSides))
	}
	return v.table(append(r.scaling(v), field("roll", roll.word(text)))...)
}

// scaling lowers the bonus of a roll table or of a stage of a damage kind.
func (r *reader) scaling(v *value) []tree.Entry {
	more := v.get("bonus_attributes")
	return []tree.Entry{
		field("bonus", v.get("bonus").asNumber()),
		field("bonus_attribute", r.attributeName(v.get("bonus_attribute"))),
		field("bonus_attributes", more.list(more.texts(), r.attributeName)),
		field("bonus_every", v.get("bonus_every").asNumber()),
	}
}

// ownRoll lowers the roll table, if there is one, of an ability, a spell or an item.
func (r *reader) ownRoll(v *value) *tree.Node {
	if !v.is(tree.Table) {
		return nil
	}
	return r.roll(v).With("damage_kind", v.get("damage_kind").asText())
}

// amount lowers the table that an action names. One that the lowered tree keeps
// is still named, so that a ruleset that extends this one can change it.
func (r *reader) amount(name, table *value) *tree.Node {
	p := table.path()
	if len(p) == 3 && (p[0] == "abilities" || p[0] == "spells") && (p[2] == "damage" || p[2] == "healing") && p.String() == strings.Join(p, ".") {
		return name.word(p.String())
	}
	if table.Kind() != tree.Table {
		return name.whole(0)
	}
	return r.ownRoll(table)
}
