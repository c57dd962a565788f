package character

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/model"
)

// layAttributes lays down the defaults, the race and the class. Explicit keys wait
// for layExplicit, so that an explanation shows what they replaced.
func (b *builder) layAttributes() {
	const spare = 8 // identity, level and explicit keys
	b.Attributes = make(map[string]model.Value, len(b.rules.Attributes.Defaults)+spare)
	b.lay("base", b.rules.Attributes.Defaults)
	if b.race != nil {
		b.lay("race "+b.Race, b.race.Attributes)
		if len(b.race.Traits) > 0 {
			b.Attributes["traits"] = model.Value{Kind: model.List, List: b.race.Traits}
		}
	}
	for _, c := range b.classes {
		b.lay("class "+c.id, c.Attributes)
		b.KeyStat = cmp.Or(c.KeyStat, b.KeyStat)
	}
}

func (b *builder) layExplicit() {
	b.lay("creature "+b.spec.Creature, b.creature.Attributes)
	b.growCreature()
	b.lay("explicit", b.spec.Attributes)
	if role := b.rules.Attributes.Roles.Level; role != "" && b.Attributes[role].Number != float32(b.Level) {
		b.set("level", role, whole(float32(b.Level)))
	}
	for key, id := range map[string]string{"race": b.Race, "class": b.Class} {
		if id != "" {
			b.Attributes[key] = model.Value{Kind: model.Text, Text: id}
		}
	}
}

// warnOfText catches what loading lets through, as Eldiron does: LEVEL = "3".
func (b *builder) warnOfText() {
	var names []string
	for name, v := range b.Attributes {
		if v.Kind == model.Text && (name == slotsKey || b.rules.HoldsNumber(name)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		b.warn("attributes", "%s is the text %q, which counts for nothing; write a number, without quotes", name, b.Attributes[name].Text)
	}
}

// warnOfDecimalHealth tells of a quirk that is not kept, as nobody can mean it.
func (b *builder) warnOfDecimalHealth() {
	if name := b.rules.Attributes.Roles.Health; b.rules.Policy.StartAsStored && b.Attributes[name].Kind == model.Real {
		b.warn("attributes", "%s is written as a decimal, which Eldiron cannot damage, though here it can be; write a whole number", name)
	}
}

func (b *builder) lay(source string, values map[string]model.Value) {
	if !b.explain {
		maps.Copy(b.Attributes, values)
		return
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		b.set(source, name, values[name])
	}
}

func (b *builder) set(source, name string, v model.Value) {
	b.Attributes[name] = v
	if b.explain {
		b.Steps = append(b.Steps, Step{name, source, v})
	}
}

// stored returns the value that an attribute has so far, explicit ones included.
func (b *builder) stored(name string) model.Value {
	if v, ok := b.explicit[name]; ok {
		return v
	}
	return b.Attributes[name]
}

func (b *builder) isExplicit(name string) bool { return b.explicit[name].Kind != model.Missing }

// startsFull reports whether name is health or pool and is to stay absent, so that
// the engine starts it at its effective maximum.
func (b *builder) startsFull(name string) bool {
	roles := b.rules.Attributes.Roles
	return !b.rules.Policy.StartAsStored && (name == roles.Health || name == roles.Pool) && b.Attributes[name].Kind == model.Missing
}

func (b *builder) settleLevel() {
	r := b.rules
	asked := b.askedLevel()
	b.Level = int(min(max(asked, 1), model.MaxLevel))
	lower := func(limit int, whose string) {
		if limit > 0 && b.Level > limit {
			b.warn("level", "level %d plays as %d, the highest %s", b.Level, limit, whose)
			b.Level = limit
		}
	}
	if r.Policy.StartAsStored && r.Attributes.Roles.Level == "" {
		lower(1, "without attributes.roles.level")
	}
	if len(b.classes) > 0 || !r.Policy.StartAsStored { // Eldiron leaves the classless alone
		lower(r.Progression.Level.MaxLevel, "that progression.level.max_level allows")
	}
	if b.house != nil {
		lower(b.house.MaxLevel, "in house "+b.spec.House)
	}
}

func (b *builder) askedLevel() float32 {
	role := b.rules.Attributes.Roles.Level
	return round(cmp.Or(float32(b.spec.Level), b.spec.Attributes[role].Number, float32(b.creature.Level), b.stored(role).Number))
}

// grow adds what the levels after the first give. A prestige class counts those
// from the level at which it opens.
func (b *builder) grow() {
	for _, c := range b.classes {
		levels := float32(b.Level - 1)
		if c.Prestige != nil {
			levels = float32(b.Level - c.Prestige.Level)
		}
		if levels == 0 {
			continue
		}
		source := "level " + strconv.Itoa(b.Level)
		for _, gain := range c.Progression.Level.ResourceGains {
			b.growResource(source, gain, round(b.times(gain.PerLevel, levels)))
		}
		if gain := round(c.Progression.Level.PrimaryAttributeGain); gain != 0 {
			for _, name := range c.PrimaryAttributes {
				b.growAttribute(source, name, b.times(gain, levels), math.MaxFloat32)
			}
		}
	}
}

// growCreature moves a template's attributes from its own level to the combatant's, up or down, and
// adds those of its unlocks. A whole number stays whole, rounding down.
func (b *builder) growCreature() {
	add := func(source, name string, amount float32) {
		if amount != 0 && (b.isExplicit(name) || !b.startsFull(name)) {
			b.set(source, name, b.plus(b.Attributes[name], amount))
		}
	}
	levels := float32(b.Level - max(b.creature.Level, 1))
	for _, name := range slices.Sorted(maps.Keys(b.creature.PerLevel)) {
		gain := b.times(b.creature.PerLevel[name], levels)
		if b.Attributes[name].Kind != model.Real {
			gain = float32(math.Floor(float64(gain)))
		}
		add("level "+strconv.Itoa(b.Level), name, gain)
	}
	for _, level := range slices.Sorted(maps.Keys(b.creature.Unlocks)) {
		gains := b.creature.Unlocks[level].Attributes
		for _, name := range slices.Sorted(maps.Keys(gains)) {
			if level <= b.Level {
				add("unlock at level "+strconv.Itoa(level), name, gains[name])
			}
		}
	}
}

func (b *builder) growResource(source string, gain model.ResourceGain, amount float32) {
	limit := float32(math.MaxFloat32)
	if name := gain.MaximumAttribute; name != "" {
		b.growAttribute(source, name, amount, limit)
		// In schema 2 the stored part of a derived maximum is no limit.
		if b.rules.Policy.StartAsStored || b.rules.DerivedStats[name] == nil {
			limit = b.stored(name).Number
		}
	}
	if gain.Attribute != "" {
		b.growAttribute(source, gain.Attribute, amount, limit)
	}
}

func (b *builder) growAttribute(source, name string, amount, limit float32) {
	if b.isExplicit(name) || b.startsFull(name) {
		return
	}
	v := b.Attributes[name]
	if v.Kind == model.Real && b.rules.Policy.StartAsStored {
		b.warn("level", "%s grows from 0, as in Eldiron, because it is written as a decimal; write a whole number", name)
		v = whole(0)
	}
	v = b.plus(v, amount)
	v.Number = min(v.Number, limit)
	b.set(source, name, v)
}

// plus keeps a whole number whole if it can.
func (b *builder) plus(v model.Value, amount float32) model.Value {
	sum := whole(b.add(v.Number, amount))
	if v.Kind == model.Real || amount != round(amount) {
		sum.Kind = model.Real
	}
	return sum
}

func (b *builder) widen(v float32) float64 { return b.rules.Policy.Arithmetic.Widen(v) }

// add and times work on numbers as they were written, so that 0.7 × 5 is 3.5.
func (b *builder) add(x, y float32) float32   { return float32(b.widen(x) + b.widen(y)) }
func (b *builder) times(x, y float32) float32 { return float32(b.widen(x) * b.widen(y)) }

func whole(n float32) model.Value { return model.Value{Kind: model.Integer, Number: n} }

func round(v float32) float32 { return float32(math.Round(float64(v))) }

// words returns the items of a list, or of a text with commas between them.
func words(v model.Value) []string {
	if v.Kind != model.Text {
		return v.List
	}
	var items []string
	for item := range strings.SplitSeq(v.Text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
