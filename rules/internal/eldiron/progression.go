package eldiron

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/formula"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// mostXP is the highest threshold that can be simulated.
const mostXP = 1_000_000_000

func levelKey(level uint64) string { return "level_" + strconv.FormatUint(level, 10) }

// maxLevel returns the cap on levels, if there is one.
func (r *reader) maxLevel() (level uint64, capped bool) {
	n, ok := r.root.Get("progression", "level", "max_level").Int()
	return uint64(max(1, n)), ok
}

func (r *reader) progression(v *value) *tree.Node {
	if !v.only("level", "xp_table", "xp", "damage", "messages") {
		return nil
	}
	level := v.get("level")
	level.only("max_level", "xp_for_level")
	var top *tree.Node
	if limit := level.get("max_level"); limit.need(tree.Integer) {
		top = limit.whole(int64(limit.within(float64(limit.count(1)), 1, model.MaxLevel)))
	}
	curve := xpFormula(level.get("xp_for_level"))
	return v.table(
		field("level", level.table(field("max_level", top), field("xp_for_level", curve))),
		field("xp_table", r.xpTable(v.get("xp_table"), curve != nil)),
		field("xp", r.experience(v.get("xp"), true)),
		field("damage", r.damageGrowth(v.get("damage"))),
	)
}

func xpFormula(v *value) *tree.Node {
	if !v.is(tree.String) {
		return nil
	}
	text, _ := v.Text()
	root, err := validFormula(text)
	if err != nil {
		v.fail("%v", err)
		return nil
	}
	return v.renamed(root, func(name string) string {
		if name != "level" {
			return ""
		}
		return name
	})
}

// A threshold is a row of the XP table.
type threshold struct {
	*value
	level uint64
	xp    int64
}

func (r *reader) xpTable(v *value, hasFormula bool) *tree.Node {
	rows := r.thresholds(v)
	var fields []tree.Entry
	for i, row := range rows {
		if i > 0 && row.xp <= rows[i-1].xp {
			row.fail("must be above the %d of %s", rows[i-1].xp, rows[i-1].key)
		}
		if row.level <= model.MaxLevel {
			fields = append(fields, field(levelKey(row.level), tree.NewInt(row.origin(), int64(row.within(float64(row.xp), 0, mostXP)))))
		}
	}
	if top, capped := r.maxLevel(); capped && !hasFormula && uint64(len(rows)) < top-1 {
		v.warn("has rows for %d of the %d levels from 2 to max_level, so experience cannot reach them all", len(rows), top-1)
	}
	return v.table(fields...)
}

// thresholds returns the rows of the XP table in order of level.
func (r *reader) thresholds(v *value) []threshold {
	top, capped := r.maxLevel()
	var rows []threshold
	for _, row := range v.entries() {
		level, ok := unsigned(strings.TrimPrefix(row.key, "level_"), 32)
		xp, whole := row.Int()
		switch {
		case !ok || level < 2:
			row.fail("the key must be level_N, with N from 2")
		case !whole || xp < 0:
			row.fail("must be a whole number, 0 or more, not %s", row.Node)
		case capped && level > top:
			row.fail("is above progression.level.max_level, which is %d", top)
		default:
			rows = append(rows, threshold{row, level, xp})
		}
	}
	slices.SortFunc(rows, func(a, b threshold) int { return cmp.Or(cmp.Compare(a.level, b.level), cmp.Compare(a.key, b.key)) })
	return rows
}

// experience lowers the reward for a kill. Only the game's own may be a formula.
func (r *reader) experience(v *value, global bool) *tree.Node {
	v.mostly("kill")
	kill := v.get("kill")
	if global && kill.Kind() == tree.String {
		return v.table(field("kill", kill.lenientFormula(r.killName)))
	}
	keys := []string{"base", "per_attacker_level", "per_defender_level"}
	if !kill.only(keys...) {
		return nil
	}
	var fields []tree.Entry
	for _, key := range keys {
		fields = append(fields, field(key, kill.get(key).asNumber()))
	}
	return v.table(field("kill", kill.table(fields...)))
}

// killName returns what a name in the formula for a kill is in schema 2.
func (r *reader) killName(name string) string {
	side, attribute, _ := strings.Cut(name, ".")
	if level, _ := r.root.Get("attributes", "roles", "level").Text(); attribute == level && level != "" {
		attribute = "level"
	}
	switch {
	case attribute == "" || strings.Contains(attribute, "."):
	case side == "attacker":
		return attribute
	case side == "defender":
		return "target." + attribute
	}
	return ""
}

func (r *reader) damageGrowth(v *value) *tree.Node {
	if !v.only("base", "per_level", "gain", "bonus_attribute", "bonus_every") {
		return nil
	}
	gain := v.get("gain")
	return v.table(field("base", v.get("base").asNumber()), field("per_level", v.get("per_level").asNumber()),
		field("gain", gain.lenientFormula(func(name string) string { return r.statName(gain, name) })))
}

// lenientFormula lowers a formula that Eldiron does not validate, and takes as 0 if it is malformed.
func (v *value) lenientFormula(rename func(string) string) *tree.Node {
	if v.text() == "" {
		return nil
	}
	root, err := formula.Parse(v.text(), formula.Eldiron)
	if err != nil {
		v.ignore("%v", err)
		return nil
	}
	return v.renamed(root, rename)
}

// growth lowers what a class gains with each level.
func (r *reader) growth(v *value) *tree.Node {
	if !v.only("resource_gains", "primary_attribute_gain", "hp_per_level", "mp_per_level") {
		return nil
	}
	for _, old := range []*value{v.get("hp_per_level"), v.get("mp_per_level")} {
		if old.present() {
			old.fail("is no longer supported; use resource_gains")
		}
	}
	gains, seen := v.get("resource_gains"), map[string]bool{}
	rows := gains.list(gains.needItems(), func(gain *value) *tree.Node { return r.resourceGain(gain, seen) })
	primary := v.get("primary_attribute_gain")
	points, _ := primary.asNumber().Number()
	if points < 0 {
		primary.ignore("attributes never fall with a level")
	}
	return v.table(field("resource_gains", rows), field("primary_attribute_gain", primary.real(max(0, math.Round(points)))))
}

func (r *reader) resourceGain(v *value, seen map[string]bool) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.only("attribute", "maximum_attribute", "per_level")
	current, most, step := v.get("attribute"), v.get("maximum_attribute"), v.get("per_level")
	for _, name := range []*value{current, most} {
		name.needText()
		r.attributes.check(name)
	}
	if n, _ := step.Int(); n < 1 || n > math.MaxInt32 {
		step.fail("must be a whole number from 1 to %d", math.MaxInt32)
	}
	if seen[fold(current.text())] {
		current.fail("%q has a row already", current.text())
	}
	seen[fold(current.text())] = true
	return v.table(field("attribute", current.asText()), field("maximum_attribute", most.asText()), field("per_level", step.asNumber()))
}
