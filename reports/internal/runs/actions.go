package runs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/reports/internal/document"
)

func (c cell) actions() document.Block {
	// An action that is never chosen is a finding. Most triggers wait for what seldom happens.
	subjects := slices.DeleteFunc(c.subjects("uses"), func(s string) bool {
		return strings.Contains(s, ".trigger.") && c.values["uses."+s] == 0 && c.values["damage."+s] == 0 && c.values["healing."+s] == 0
	})
	table := document.Table{Title: "Each action, in an average trial", Header: []string{"action"}}
	for _, subject := range subjects {
		table.Add(document.Text(c.label(subject)))
	}
	column := func(header string, cellOf func(subject string) (document.Cell, bool)) {
		addColumn(&table, header, func(row int) (document.Cell, bool) { return cellOf(subjects[row]) })
	}
	own := c.ownOutcomes(subjects)
	for _, family := range append([]string{"uses", "damage", "healing"}, own...) {
		column(family, func(s string) (document.Cell, bool) { return c.figure(family + "." + s) })
	}
	plain := len(table.Header)
	for _, family := range []string{"misfire", "fizzle", "crit"} {
		if slices.Contains(own, family) {
			continue
		}
		column(family, func(s string) (document.Cell, bool) {
			return c.ratio(document.Share, family+"."+s, c.values["uses."+s])
		})
	}
	for _, family := range []string{"resisted", "partial", "full"} {
		if slices.Contains(own, family) {
			continue
		}
		column(family, func(s string) (document.Cell, bool) { return c.ratio(document.Share, family+"."+s, c.resists(s)) })
	}
	if len(table.Header) > plain {
		table.Title += ", with the shares of its cast rolls and of the resist rolls against it"
	}
	return table
}

// ownOutcomes returns those of the ruleset's own checks. They are counted, as an action may make a check many times.
func (c cell) ownOutcomes(subjects []string) (families []string) {
	for _, m := range c.gathered {
		family, subject, _ := strings.Cut(m.Name, ".")
		switch family {
		case "uses", "damage", "healing", "uptime", "periodic_damage", "periodic_healing":
			continue
		case "misfire", "fizzle", "crit":
			if c.rolled(subject, "misfire", "fizzle") {
				continue
			}
		case "resisted", "partial", "full":
			if c.rolled(subject, "resisted", "partial", "full") {
				continue
			}
		}
		if slices.Contains(subjects, subject) {
			families = appendNew(families, family)
		}
	}
	return families
}

// rolled reports whether an action counts all of some outcomes.
func (c cell) rolled(subject string, outcomes ...string) bool {
	return !slices.ContainsFunc(outcomes, func(outcome string) bool {
		_, counted := c.values[outcome+"."+subject]
		return !counted
	})
}

// resists returns how many resist rolls an action causes in an average trial.
func (c cell) resists(subject string) float64 {
	return c.values["resisted."+subject] + c.values["partial."+subject] + c.values["full."+subject]
}

func (c cell) fatesChart() document.Block {
	stacks := document.Stacks{Axis: "action", Parts: []string{"full", "partial", "resisted", "fizzle", "misfire"}, Graded: true}
	for _, subject := range c.subjects("uses") {
		if shares := c.fates(subject); shares != nil {
			stacks.Rows = append(stacks.Rows, document.Stack{Label: c.label(subject), Shares: shares})
		}
	}
	return document.Figure{Title: "How each use ends", Caption: "A use that lands without a resist roll counts as full.", Chart: stacks}
}

func (c cell) damageChart() document.Block {
	const mostBars = 12
	damage := document.Bars{Axis: "source", Measure: "damage in an average trial"}
	for _, source := range []struct{ family, suffix string }{{"damage", ""}, {"periodic_damage", " (periodic)"}} {
		for _, subject := range c.subjects(source.family) {
			if e := c.gathered.Get(source.family + "." + subject); e.Value > 0 {
				damage.Rows = append(damage.Rows, document.Bar{Label: c.label(subject) + source.suffix, Estimate: document.Estimate(e)})
			}
		}
	}
	slices.SortStableFunc(damage.Rows, func(a, b document.Bar) int { return cmp.Compare(b.Value, a.Value) })
	damage.Rows = damage.Rows[:min(len(damage.Rows), mostBars)]
	return document.Figure{Title: "The greatest sources of damage", Chart: damage}
}

// fates returns the shares of an action's uses that end full, partial, resisted, fizzled and
// misfired, or nil if it is unused or rolls no d20.
func (c cell) fates(subject string) []float64 {
	of := func(family string) float64 { return c.values[family+"."+subject] }
	uses, resists := of("uses"), c.resists(subject)
	d20 := c.rolled(subject, "misfire", "fizzle") || c.rolled(subject, "resisted", "partial", "full")
	if !d20 || uses == 0 || resists+of("misfire")+of("fizzle")+of("crit") == 0 {
		return nil
	}
	fizzle, misfire := of("fizzle")/uses, of("misfire")/uses
	landed := max(1-fizzle-misfire, 0)
	if resists == 0 {
		return []float64{landed, 0, 0, fizzle, misfire}
	}
	return []float64{landed * of("full") / resists, landed * of("partial") / resists, landed * of("resisted") / resists, fizzle, misfire}
}
