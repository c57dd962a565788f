package character

import (
	"cmp"
	"math"
	"slices"

	"github.com/balancelab/balancelab/internal/model"
)

// perfect is the highest quality and condition.
const perfect = 100

// wear turns the equipped items into gear, in slot order.
func (b *builder) wear(worn []piece) {
	slots := b.slots()
	slices.SortStableFunc(worn, func(x, y piece) int { return cmp.Compare(slices.Index(slots, x.Slot), slices.Index(slots, y.Slot)) })
	for _, p := range worn {
		gear := b.gear(p)
		b.Worn = append(b.Worn, gear)
		if gear.IsWeapon && b.Weapon == nil {
			b.Weapon = gear
		}
		b.addTriggers(p.Triggers, gear)
	}
}

func (b *builder) gear(p piece) *model.Gear {
	policy := b.rules.Equipment
	g := &model.Gear{
		ID: p.id, Slot: p.Slot,
		Attributes: make(map[string]float32, len(p.Attributes)),
		IsWeapon:   slices.Contains(policy.WeaponSlots, p.Slot),
		IsArmor:    slices.Contains(policy.ArmorSlots, p.Slot) || p.group == model.Armor || p.group == model.Clothing,
		Quality:    p.percentage("quality"),
		Condition:  p.percentage("condition"),
		Damage:     p.Damage,
		DamageKind: cmp.Or(p.Attributes["damage_kind"].Text, model.Physical),
		Range:      cmp.Or(model.Length(p.thousandths("range")), p.category.Range),
		Cooldown:   model.Span(p.thousandths("attack_cooldown")),
	}
	for name, v := range p.Attributes {
		if v.Numeric() {
			g.Attributes[name] = v.Number
		}
	}
	if p.Damage != nil {
		g.DamageKind = cmp.Or(p.Damage.Kind, g.DamageKind)
	}
	if item := p.Attributes["ammunition"].Text; item != "" {
		g.Ammunition = model.ItemCount{Item: b.itemID(item), Quantity: p.count("ammunition_quantity")}
	}
	if recipe := b.recipeFor(cmp.Or(p.Attributes["ruleset_id"].Text, p.id)); recipe != nil {
		g.Quality, g.Condition = b.craftedQuality(recipe), perfect
		g.Attributes["quality"], g.Attributes["condition"] = float32(g.Quality), perfect
	}
	return g
}

// count reads an attribute that is a number of things, and at least 1.
func (p piece) count(name string) int {
	const most = 1e9 // fits a 32-bit int
	return int(min(max(round(p.Attributes[name].Number), 1), most))
}

func (p piece) percentage(name string) int {
	if !p.Attributes[name].Numeric() {
		return perfect
	}
	return min(p.count(name), perfect)
}

// thousandths reads a length or a time, and is 0 unless that is positive.
func (p piece) thousandths(name string) int64 {
	const most = 1e6
	return int64(math.Round(float64(min(max(p.Attributes[name].Number, 0), most)) * model.Unit))
}

// recipeFor returns the first recipe, by id, that produces an item.
func (b *builder) recipeFor(item string) *model.Recipe {
	first := ""
	for id, recipe := range b.rules.Recipes {
		if (first == "" || id < first) && slices.ContainsFunc(recipe.Produces, func(c model.ItemCount) bool { return c.Item == item }) {
			first = id
		}
	}
	return b.rules.Recipes[first]
}

// craftedQuality is that of starting gear, which Eldiron takes to be home-made:
// 25 + familiarity + skill / 2 + 2 × (attribute - 10) - difficulty / 4.
func (b *builder) craftedQuality(recipe *model.Recipe) int {
	if recipe.Skill == "" {
		return perfect
	}
	skill := b.Attributes["skill_"+recipe.Skill].Number
	familiarity, difficulty, talent := float32(25), recipe.RecommendedSkill, float32(0)
	if recipe.RecommendedSkill > 0 {
		familiarity = b.times(25, min(max(skill/recipe.RecommendedSkill, 0), 2))
	}
	if recipe.Difficulty != nil {
		difficulty = *recipe.Difficulty
	}
	if recipe.Attribute != "" {
		talent = 2 * b.add(b.Attributes[recipe.Attribute].Number, -10)
	}
	return int(min(max(round(b.add(b.add(b.add(b.add(25, familiarity), skill/2), talent), -difficulty/4)), 1), perfect))
}
