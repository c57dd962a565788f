package bestiary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/statblock"
	"github.com/balancelab/balancelab/internal/tree"
)

var (
	castsSpells = patternOf(`level spellcaster|spellcasting ability|innately cast`)
	castsAny    = patternOf(`^@ casts a (cantrip|spell)`)
	spellList   = patternOf(`(cantrips)(?: \(at will\))?:|at will:|(\d)(?:st|nd|rd|th)[- ]level \((\d+) slots?\):|(\d+) ?/ ?day(?: each)?:`)
	oneSpell    = patternOf(`(?:innately cast|casts) (?:the )?([a-z' /]+?)(?: spell)?(?: \(|,|\.| requiring| using)`)
	spellDC     = patternOf(`save dc (\d+)`)
	spellAttack = patternOf(`([+-]\d+) to hit`)
	casterLevel = patternOf(`(\d+)(?:st|nd|rd|th)-level spellcaster`)
	castingStat = patternOf(`ability is (<ability>)|using (<ability>)|(<ability>) as`)
	aside       = patternOf(`\([^()]*\)| \* .*|\*|\. .*|-$`)
)

// idleSpells cannot matter in a fight on open ground.
var idleSpells = strings.Fields(`alarm animal_friendship animal_messenger arcane_eye arcane_lock augury clairvoyance commune commune_with_nature
	comprehend_languages control_weather create_food_and_water create_or_destroy_water creation dancing_lights detect_evil_and_good detect_magic
	detect_poison_and_disease detect_thoughts disguise_self divination dream druidcraft feather_fall geas gentle_repose goodberry guidance heroes_feast
	identify knock legend_lore light locate_creature locate_object mage_hand mending message mind_blank minor_illusion nondetection pass_without_trace
	prestidigitation purify_food_and_drink raise_dead remove_curse resurrection scrying sending speak_with_animals speak_with_dead speak_with_plants
	thaumaturgy tongues water_breathing water_walk wind_walk zone_of_truth animate_dead longstrider`)

// readSpells gives the creature those of its spells that srd5 has.
func (c *creature) readSpells(e statblock.Entry) {
	text := c.prose(e.Text)
	c.readCaster(text)
	lists := spellList().FindAllStringSubmatchIndex(text, -1)
	if m := oneSpell.find(text); lists == nil && m != nil {
		c.learn(e, m[1], true, max(number(append(limited.find(e.Name), "", "")[1]), 0))
	} else if lists == nil {
		c.skip(bare(e.Name))
	}
	for i, at := range lists {
		end, head := len(text), spellList.find(text[at[0]:at[1]])
		if i+1 < len(lists) {
			end = lists[i+1][0]
		}
		if level := number(head[2]); level > 0 {
			c.set(fmt.Sprint("SLOTS_", level), number(head[3]))
		}
		for name := range strings.SplitSeq(aside().ReplaceAllString(strings.TrimSpace(text[at[1]:end]), ""), ",") {
			c.learn(e, strings.Trim(name, " .-"), head[1]+head[2] == "", number(head[4]))
		}
	}
}

func (c *creature) readCaster(text string) {
	modifier, rating := statblock.Modifier(c.block.Scores[5]), *cmp.Or(c.block.Rating, new(0.0))
	if m := castingStat.find(text); m != nil {
		modifier = statblock.Modifier(c.block.Scores[slices.Index(statblock.Abilities[:], m[1]+m[2]+m[3])])
	}
	dc := 8 + modifier + 2 + int(max(rating-1, 0))/4
	if m := spellDC.find(text); m != nil {
		dc = number(m[1])
	}
	attack, level := dc-8, max(int(rating), 1)
	if m := spellAttack.find(text); m != nil {
		attack = number(m[1])
	}
	if m := casterLevel.find(text); m != nil {
		level = number(m[1])
	}
	c.set("SPELL_DC", dc)
	c.set("SPELL_ATTACK", attack)
	c.set("SPELL_MOD", modifier)
	c.set("CASTER_LEVEL", level)
}

// learn adds a spell. One that is innate takes no slot, and may be limited to so many uses.
func (c *creature) learn(e statblock.Entry, name string, innate bool, uses int) {
	id := statblock.ID(name)
	spell := c.doc.base.Get("actions", id)
	switch known, _ := spell.Get("requires", "spell").Text(); {
	case id == "" || slices.Contains(idleSpells, id):
	case id == "mage_armor":
		c.has(id)
	case known != id || innate && c.doc.base.Get("traits", id) != nil:
		c.skip(name)
	case c.doc.base.Get("traits", id) != nil: // a reaction
		c.spells = addOnce(c.spells, id)
		c.has("spellcaster", id)
	case !innate || levelOf(spell) == 0 && uses == 0:
		c.spells = addOnce(c.spells, id)
		c.has("spellcaster")
	default:
		c.spells = addOnce(c.spells, id)
		c.has("spellcaster")
		a := c.newAction(statblock.Entry{Section: e.Section, Name: id + map[bool]string{true: fmt.Sprintf(" (%d/day)", uses)}[uses > 0]})
		describeSpell(a, spell)
		if e.Section != statblock.BonusActions && e.Section != statblock.LegendaryActions {
			a.price = append(a.price, "spends", spell.Get("spends"))
		}
		a.steps = steps{innately(1), {"use", id}, innately(0)}
	}
}

func innately(value int) table {
	return table{"modify", table{"attribute", "INNATE", "set", value}, "recipient", "actor"}
}

func hasTag(spell *tree.Node, tag string) bool {
	return slices.ContainsFunc(spell.Get("tags").Items(), func(n *tree.Node) bool { text, _ := n.Text(); return text == tag })
}

func levelOf(spell *tree.Node) int {
	level, _ := spell.Get("requires", "attributes", "0", "at_least").Int()
	return int(level)
}

// describeSpell gives an action a spell's aim, and a worth by its level.
func describeSpell(a *action, spell *tree.Node) {
	reach, _ := spell.Get("range").Int()
	target, _ := spell.Get("target").Text()
	a.when, _ = spell.Get("requires", "when").Text()
	a.reach, a.target, a.worth = int(reach), cmp.Or(target, "hostile_entity"), float64(5+7*levelOf(spell))
	switch {
	case hasTag(spell, "minor"):
		a.worth /= 3
	case spell.Get("area") != nil:
		a.worth *= 1.5
	}
}

// spellOptions returns the spells that the creature casts with slots or at will.
func (c *creature) spellOptions() (options []*action) {
	for _, id := range c.spells {
		if c.doc.base.Get("traits", id) == nil && !slices.ContainsFunc(c.actions, func(a *action) bool { return a.name == id }) {
			a := &action{id: id, ready: "TOP_SLOT"}
			describeSpell(a, c.doc.base.Get("actions", id))
			options = append(options, a)
		}
	}
	return options
}

// readCasting reads a legendary action that casts the best cantrip, or the best spell.
func (c *creature) readCasting(e statblock.Entry, text string) {
	var best *action
	for _, a := range c.spellOptions() {
		fits := castsAny.find(text)[1] == "spell" || levelOf(c.doc.base.Get("actions", a.id)) == 0
		if fits && a.target == "hostile_entity" && (best == nil || a.worth > best.worth) {
			best = a
		}
	}
	if best == nil {
		c.abandon(e, text)
		return
	}
	a := c.newAction(e)
	a.steps, a.worth = steps{{"use", best.id}}, best.worth
	if level := levelOf(c.doc.base.Get("actions", best.id)); level > 0 {
		a.when = all(fmt.Sprint("TOP_SLOT >= ", level), best.when)
	} else {
		a.worth *= 3 // a legendary caster's cantrips have grown
	}
}
