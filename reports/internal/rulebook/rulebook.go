// Package rulebook lays out resolved rules as the tables of a rulebook.
package rulebook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/reports/internal/document"
)

// Blocks returns a section for each sort of thing that the rules define.
func Blocks(r *model.Rules) []document.Block {
	return []document.Block{
		document.Paragraph(r.Manifest.Description),
		document.Paragraph(map[model.Clock]string{model.Rounds: "Times are in rounds.", model.Realtime: "Times are in seconds."}[r.Combat.Clock]),
		attributes(r), levels(r), situations(r), checks(r), budget(r), races(r), traits(r), classes(r), unlocks(r), perks(r), creatures(r),
		actions(r), conditions(r), triggers(r), items(r), tools(r), recipes(r), rests(r),
	}
}

// section returns a heading and a table without its empty columns, or nothing if it has no rows.
func section(heading, header string, rows [][]string) document.Group {
	if len(rows) == 0 {
		return nil
	}
	table := document.Table{Rows: make([][]document.Cell, len(rows))}
	for column, name := range strings.Split(header, ", ") {
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[column] != "" }) {
			continue
		}
		table.Header = append(table.Header, name)
		for i, row := range rows {
			table.Rows[i] = append(table.Rows[i], document.Text(row[column]))
		}
	}
	return document.Group{document.Heading(heading), table}
}

// each returns what describe makes of each entry, in order of key.
func each[K string | int, V, R any](entries map[K]V, describe func(K, V) R) (results []R) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		results = append(results, describe(key, entries[key]))
	}
	return results
}

func attributes(r *model.Rules) document.Group {
	var rows [][]string
	for _, id := range r.Symbols.All("attribute") {
		derived := ""
		if stat := r.DerivedStats[id]; stat != nil {
			derived = stat.Formula.Text + bounds(stat.Minimum, stat.Maximum)
		}
		regen := ""
		if g := r.Regen[id]; g != nil {
			regen = number(g.Amount) + " every " + units(g.Per)
		}
		rows = append(rows, []string{id, value(r.Attributes.Defaults[id]), derived, regen})
	}
	return section("Attributes", "attribute, default, derived as, regenerates", rows)
}

func levels(r *model.Rules) document.Group {
	var rows [][]string
	thresholds := append([]int{0}, r.Progression.Thresholds...)
	for i := range max(len(thresholds), len(r.D20.LevelMod), len(r.D20.ResistMod)) {
		xp := ""
		if i > 0 && i < len(thresholds) {
			xp = number(thresholds[i])
		}
		rows = append(rows, []string{number(i + 1), xp, modifierAt(r.D20.LevelMod, i), modifierAt(r.D20.ResistMod, i)})
	}
	if len(rows) == 1 {
		return nil
	}
	return section("Levels", "level, experience, cast modifier, resist modifier", rows)
}

func modifierAt(byLevel []int, i int) string {
	if len(byLevel) == 0 {
		return ""
	}
	return signed(byLevel[min(i, len(byLevel)-1)])
}

func situations(r *model.Rules) document.Group {
	return section("Situations", "situation, when, cast, cast DC, resist, damage dice, cast advantage, resist advantage",
		each(r.D20.Situations, func(id string, s *model.Situation) []string {
			return []string{id, s.When.Text, s.Cast.Text, s.CastDC.Text, s.Resist.Text, s.DamageDice.Text, s.CastAdvantage.Text, s.ResistAdvantage.Text}
		}))
}

func races(r *model.Rules) document.Group {
	return section("Races", "race, attributes, traits, triggers, description", each(r.Races, func(id string, race *model.Race) []string {
		return []string{id, values(race.Attributes), list(race.Traits...), list(race.Triggers...), race.Description}
	}))
}

func traits(r *model.Rules) document.Group {
	return section("Traits", "trait, immune to, damage taken, modifiers, triggers", each(r.Traits, func(id string, t *model.Trait) []string {
		return []string{id, list(t.Immunities...), factors(t.Influence), list(modifiers(t.Modifiers), rolls(t.Influence)), list(t.Triggers...)}
	}))
}

func classes(r *model.Rules) document.Group {
	return section("Classes", "class, prestige of, key stat, pool, attributes, each level, traits, gear, description",
		each(r.Classes, func(id string, c *model.Class) []string {
			prestige, l := "", c.StartingLoadout
			if c.Prestige != nil {
				prestige = c.Prestige.Of + " " + number(c.Prestige.Level)
			}
			gear := slices.Concat(l.Equipment, l.Weapons, l.Armor, l.Clothing, l.Inventory, l.Items)
			return []string{id, prestige, c.KeyStat, c.PoolName, values(c.Attributes), growth(c), list(c.Traits...), list(gear...), c.Description}
		}))
}

func unlocks(r *model.Rules) document.Group {
	rows := func(id string, unlocks map[int]*model.Grants) [][]string {
		return each(unlocks, func(level int, g *model.Grants) []string { return []string{id, number(level), grants(g)} })
	}
	return section("Unlocks", "class or creature, level, gains", slices.Concat(append(
		each(r.Classes, func(id string, c *model.Class) [][]string { return rows(id, c.Unlocks) }),
		each(r.Creatures, func(id string, c *model.Creature) [][]string { return rows(id, c.Unlocks) })...)...))
}

func perks(r *model.Rules) document.Group {
	rows := func(house, clan string, perks map[string]*model.Perk) [][]string {
		return each(perks, func(id string, p *model.Perk) []string {
			return []string{house, clan, id, number(p.Level), list(slices.Concat(p.Races, p.Classes)...), grants(&p.Grants)}
		})
	}
	return section("Perks", "house, clan, perk, level, only for, gains", slices.Concat(each(r.Houses, func(house string, h *model.House) [][]string {
		byClan := each(h.Clans, func(clan string, c *model.Clan) [][]string { return rows(house, clan, c.Perks) })
		return append(rows(house, "", h.Perks), slices.Concat(byClan...)...)
	})...))
}

func creatures(r *model.Rules) document.Group {
	return section("Creatures", "creature, is, attributes, each level, traits, knows", each(r.Creatures, func(id string, c *model.Creature) []string {
		return []string{id, list(c.Race, c.Class, labelled("level", nonzero(c.Level))), values(c.Attributes), grants(&model.Grants{Attributes: c.PerLevel}), list(c.Traits...), list(slices.Concat(c.Abilities, c.Spells)...)}
	}))
}

func rests(r *model.Rules) document.Group {
	return section("Rests", "rest, share of health, share of pool, restores, description", each(r.Rests, func(id string, rest *model.RestRule) []string {
		return []string{id, nonzero(rest.Health), nonzero(rest.Pool), list(rest.Restores...), rest.Description}
	}))
}

func actions(r *model.Rules) document.Group {
	return section("Actions", "action, target, range, cost, cooldown, charges, cast DC, resist, effects", each(r.Actions, func(id string, a *model.Action) []string {
		target, reach, cast, resist := string(a.Target), units(a.Range.Distance), "", ""
		if a.Targets.Varies() || a.Targets.Fixed > 1 && a.Targets.Fixed < model.MaxTargets {
			target += " × " + variable(a.Targets, number)
		}
		if a.Range.Weapon {
			reach = "weapon"
		}
		if a.D20 != nil {
			cast, resist = a.D20.CastDC.Text, labelled(a.D20.Save, a.D20.ResistDC.Text)
		}
		return []string{
			id, words(target, area(a.Area)), reach, list(cost(a.Price), counts(a.Consumes...)), variable(a.Cooldown, units), charges(a.Price),
			cast, resist, list(effects(a.Result), steps(a.Steps)),
		}
	}))
}

func conditions(r *model.Rules) document.Group {
	return section("Conditions", "condition, lasts, stacking, effects, immune", each(r.Conditions, func(id string, c *model.Condition) []string {
		lasts, stacking, stuns := variable(c.Duration, units), string(c.Stacking), ""
		lasts = list(cmp.Or(lasts, "until removed"), labelled("at most", units(c.MaxDuration)), labelled("ends with its source's", c.EndsWith))
		if c.Dismisses {
			lasts += ", and then its bearer leaves"
		}
		if c.Stacking == model.Stack {
			stacking += " to " + number(c.MaxStacks)
		}
		if c.PreventsActions {
			stuns = "prevents actions"
		}
		influence := list(modifiers(c.Modifiers), labelled("immune to", list(c.Immunities...)), factors(c.Influence), rolls(c.Influence))
		return []string{id, lasts, stacking, list(stuns, labelled("carries", formulas(c.Values)), influence, pulses(c.Periodic), labelled("triggers", list(c.Triggers...))), list(c.ImmuneTraits...)}
	}))
}

func triggers(r *model.Rules) document.Group {
	return section("Triggers", "trigger, on, when, chance, cost, cooldown, charges, target, effects", each(r.Triggers, func(id string, t *model.Trigger) []string {
		on := list(string(t.On), t.Condition, nonzero(t.Threshold))
		if t.Of != model.Oneself {
			on += " of " + string(t.Of)
		}
		return []string{id, on, t.When.Text, variable(t.Chance, number), cost(t.Price), variable(t.Cooldown, units),
			charges(t.Price), string(t.Target), list(effects(t.Result), steps(t.Steps), labelled("wear", nonzero(t.Wear)))}
	}))
}

func items(r *model.Rules) document.Group {
	return section("Items", "item, group, category, slot, damage, attributes", slices.Concat(each(r.Items, func(group string, items map[string]*model.Item) [][]string {
		return each(items, func(id string, i *model.Item) []string {
			return []string{id, group, i.Category, i.Slot, amount(i.Damage), values(i.Attributes)}
		})
	})...))
}

func tools(r *model.Rules) document.Group {
	return section("Tools", "tool, action, blows, reach (mm), windup (ticks), recovery (ticks), stamina", each(r.Tools, func(id string, t *model.Tool) []string {
		var blows []string
		for _, blow := range t.Combo {
			blows = append(blows, amount(blow.Damage)+" at "+number(float64(blow.PowerPermille)/10)+"%")
		}
		return []string{id, string(t.Action), list(blows...), number(t.ReachMM), number(t.WindupTicks), number(t.RecoverTicks), nonzero(t.Stamina)}
	}))
}

func recipes(r *model.Rules) document.Group {
	return section("Recipes", "recipe, skill, consumes, produces", each(r.Recipes, func(id string, recipe *model.Recipe) []string {
		return []string{id, recipe.Skill, counts(recipe.Consumes...), counts(recipe.Produces...)}
	}))
}
