package engine

import (
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/sim/result"
)

// ExplainAttributes returns, for each attribute of one body at the start of the
// fight, its value when stored, when derived, and as each active modifier joins in.
// The last is the effective value.
func ExplainAttributes(setup *model.Setup, body int) (map[string][]result.Modifier, error) {
	c := newCompiler(setup.Rules, &setup.Fight, Options{}, nil)
	if _, err := c.compile(); err != nil {
		return nil, err
	}
	d := c.drafts[body]
	c.bearStartingConditions(d)
	explained := map[string][]result.Modifier{}
	for _, name := range c.attributeNames(d) {
		if v := d.sheet.Attributes[name]; v.Kind != model.Missing && !v.Numeric() {
			continue
		}
		steps := []result.Modifier{{Name: "stored", Value: widen(c.atStart(c.storedOf(d, name)))}}
		derived := c.derivedOf(d, name)
		if stat := c.rules.DerivedStats[name]; stat != nil {
			steps = append(steps, result.Modifier{Name: "derived: " + stat.Formula.Text, Value: widen(c.atStart(derived))})
		}
		modifiers := c.modifiersOf(d, name)
		for i, m := range modifiers {
			if c.atStart(m.stacks) > 0 {
				steps = append(steps, result.Modifier{Name: m.owner, Value: widen(c.atStart(modified(derived, modifiers[:i+1])))})
			}
		}
		explained[name] = steps
	}
	return explained, c.tables.Err
}
