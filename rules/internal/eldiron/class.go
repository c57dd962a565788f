package eldiron

import (
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

var (
	heritageKeys = []string{"name", "description", "attributes", "combat", "progression", "icon", "ui"}
	raceKeys     = slices.Concat(heritageKeys, []string{"traits", "languages", "default_avatar"})
	classKeys    = slices.Concat(heritageKeys, []string{
		"role", "primary_attributes", "allowed_weapons", "allowed_armor", "unlocks", "starting_loadout", "action_bar",
	})
	loadoutLists = []string{"inventory", "items", "equipment", model.Weapons, model.Armor, model.Clothing}
	lessonLists  = []string{"abilities", "spells", "spell_lists"}
)

func (r *reader) identity(v *value) *tree.Node {
	defaults := v.get("defaults")
	if !v.need(tree.Table) || !defaults.need(tree.Table) {
		return nil
	}
	v.only("defaults")
	defaults.only("race", "class")
	choose := func(id *value, ids catalogue) tree.Entry {
		if id.present() {
			id.needText()
			ids.check(id)
		}
		return field(id.key, id.asText())
	}
	return v.table(field("defaults", defaults.table(choose(defaults.get("race"), r.races), choose(defaults.get("class"), r.classes))))
}

// heritage lowers what races and classes have in common. growth is nil for a race.
func (r *reader) heritage(v *value, growth *tree.Node) []tree.Entry {
	combat, progression := v.get("combat"), v.get("progression")
	combat.only(stageKeys...)
	progression.only("level", "xp", "damage")
	for _, kind := range combat.get("kinds").entries() {
		if reduction := kind.get("reduction"); reduction.present() {
			reduction.warn("Eldiron takes this from the attacker: it weakens the attacks of %s and does not protect it", v.key)
		}
	}
	return []tree.Entry{
		field("name", v.get("name").asText()),
		field("description", v.get("description").asText()),
		field("attributes", v.get("attributes").each((*value).asAttribute)),
		field("combat", combat.table(r.damageRules(combat)...)),
		field("progression", progression.table(field("level", growth),
			field("xp", r.experience(progression.get("xp"), false)), field("damage", r.damageGrowth(progression.get("damage"))))),
	}
}

func (r *reader) race(v *value) *tree.Node {
	v.only(raceKeys...)
	v.get("progression", "level").ignore("only a class grows with its level")
	return v.table(append(r.heritage(v, nil), field("traits", v.get("traits").asTexts()))...)
}

func (r *reader) class(v *value) *tree.Node {
	if !v.need(tree.Table) {
		return nil
	}
	v.only(classKeys...)
	for _, key := range lessonLists {
		for _, misplaced := range []*value{v.get(key), v.get("starting_loadout", key)} {
			if misplaced.present() {
				misplaced.fail("abilities and spells belong in unlocks.level_N")
			}
		}
	}
	r.checkWorn(v)
	r.checkActionBars(v.get("action_bar"))
	primary := v.get("primary_attributes")
	fields := append(r.heritage(v, r.growth(v.get("progression", "level"))),
		field("role", v.get("role").asText()),
		field("primary_attributes", primary.list(primary.texts(), r.attributeName)),
		field("unlocks", r.unlocks(v.get("unlocks"))),
		field("starting_loadout", r.grants(v.get("starting_loadout"), loadoutLists)),
	)
	for _, w := range []*wardrobe{r.gear[model.Weapons], r.gear[model.Armor]} {
		allowed := v.get(w.permission)
		allowed.needTexts()
		w.categories.checkAll(allowed)
		fields = append(fields, field(w.permission, allowed.asFoldedSet()))
	}
	return v.table(fields...)
}

func (r *reader) unlocks(v *value) *tree.Node {
	top, capped := r.maxLevel()
	lowered := v.table()
	for _, row := range v.entries() {
		digits, named := strings.CutPrefix(row.key, "level_")
		level, ok := unsigned(digits, 32)
		switch {
		case !named || !ok || level == 0:
			row.fail("the key must be level_N, with N from 1")
		case capped && level > top:
			row.fail("is above progression.level.max_level, which is %d", top)
		}
		row.need(tree.Table)
		r.checkUsed(row.get("abilities"), "ability")
		r.checkUsed(row.get("spells"), "spell")
		if lists := r.grants(row, []string{"abilities", "spells"}); level <= model.MaxLevel {
			lowered = lowered.With(levelKey(level), joined(lowered.Get(levelKey(level)), lists))
		}
	}
	return lowered
}

// joined adds the lists of table a to those of table b, as level_01 is level_1 too.
func joined(a, b *tree.Node) *tree.Node {
	for key, list := range a.Entries() {
		b = b.With(key, tree.NewArray(list.Origin(), slices.Concat(list.Items(), b.Get(key).Items())...))
	}
	return b
}

// checkUsed fails for each ability or spell in a list that no action requires.
func (r *reader) checkUsed(list *value, noun string) {
	for _, id := range list.texts() {
		if !r.required.has[noun+" "+id.text()] {
			id.fail("no action has requires.%s = %q", noun, id.text())
		}
	}
}

// grants checks a loadout or the unlocks of a level, and lowers the lists that count there.
func (r *reader) grants(v *value, counted []string) *tree.Node {
	var fields []tree.Entry
	for _, list := range v.entries() {
		if strings.HasPrefix(list.key, "level_") {
			list.need(tree.Table)
			r.grants(list, nil)
			list.ignore("a level has no meaning here")
			continue
		}
		ids, known := r.grantable(list.key)
		for _, id := range list.needItems() {
			if text, _ := id.Text(); known && id.is(tree.String) {
				ids.require(id, text)
			}
		}
		if slices.Contains(counted, list.key) {
			fields = append(fields, field(list.key, list.asTexts()))
		} else {
			list.unknown(diag.Hint(list.key, counted))
		}
	}
	return v.table(fields...)
}

// grantable returns the ids that a list of a loadout or an unlock may hold.
func (r *reader) grantable(list string) (ids catalogue, known bool) {
	switch list {
	case model.Weapons, model.Armor, model.Clothing:
		return newCatalogue("item in items."+list+" named", r.root.Get("items", list).Keys()), true
	case "inventory", "items", "equipment":
		return r.items, true
	case "abilities":
		return r.abilities, true
	case "spells", "spell_lists":
		return r.spells, true
	}
	return catalogue{}, false
}
