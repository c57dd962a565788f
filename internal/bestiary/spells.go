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
	spellList   = patternOf(`(cantrips)(?: \(at will\))?:|at will:|(\d)(?:st|nd|rd|th)[- ]level \((\d+) slots?\) ?:|(\d+)e? ?/ ?day(?: each)? ?:`)
	fewSpells   = patternOf(`(?:innately cast|casts) (?:the )?((?:[a-z' /,]|\([^()]*\))+?)(?: spell)?( twice)?(?:\.|,? (?:requiring|using|on itself|on that creature|in response))`)
	castLevel   = patternOf(` ?\((?:level (\d) version|(?:cast )?(?:at |as an? )?(\d)(?:st|nd|rd|th)[- ]level(?: spell)?)\)`)
	comma       = patternOf(`,`)
	commaOr     = patternOf(`,(?: or )?| or `)
	spellDC     = patternOf(`save dc (\d+)`)
	spellAttack = patternOf(`([+-]\d+) to hit`)
	casterLevel = patternOf(`(\d+)(?:st|nd|rd|th)-level spellcaster`)
	castingStat = patternOf(`ability is (<ability>)|using (<ability>)|(<ability>) as`)
	aside       = patternOf(`\([^()]*\)| \* .*|\*|\. .*|-$| @ casts .*`)
)

// idleSpells cannot matter in a fight on open ground.
var idleSpells = strings.Fields(`alarm animal_friendship animal_messenger arcane_eye arcane_lock augury clairvoyance commune commune_with_nature
	comprehend_languages control_weather create_food_and_water create_or_destroy_water creation dancing_lights detect_evil_and_good detect_magic
	detect_poison_and_disease detect_thoughts disguise_self divination dream druidcraft feather_fall geas gentle_repose goodberry guidance heroes_feast
	identify knock legend_lore light locate_creature locate_object mage_hand mending message mind_blank minor_illusion nondetection pass_without_trace
	prestidigitation purify_food_and_drink raise_dead remove_curse resurrection scrying sending speak_with_animals speak_with_dead speak_with_plants
	thaumaturgy tongues water_breathing water_walk wind_walk zone_of_truth animate_dead longstrider elementalism find_familiar
	modify_memory create_undead unseen_servant`)

// readSpells gives the creature those of its spells that srd5 has.
func (c *creature) readSpells(e statblock.Entry) {
	text := c.prose(e.Text)
	c.readCaster(e, text)
	lists := spellList().FindAllStringSubmatchIndex(text, -1)
	if lists == nil {
		c.readChoice(e, text)
	}
	for i, at := range lists {
		end, head := len(text), spellList.find(text[at[0]:at[1]])
		if i+1 < len(lists) {
			end = lists[i+1][0]
		}
		if level := number(head[2]); level > 0 {
			c.set(fmt.Sprint("SLOTS_", level), number(head[3]))
		}
		use := statblock.Entry{Section: e.Section}
		if head[4] != "" {
			use.Name = "(" + head[4] + "/day)"
		}
		for _, s := range castingsOf(text[at[1]:end], comma) {
			c.learn(use, s, head[1]+head[2] == "")
		}
	}
}

// A casting is a spell's name, and the level at which it is cast if that is given.
type casting struct {
	name  string
	level int
}

func castingsOf(list string, separator pattern) (castings []casting) {
	list = aside().ReplaceAllString(castLevel().ReplaceAllString(strings.TrimSpace(list), "#$1$2"), "")
	for _, item := range separator().Split(list, -1) {
		name, level, _ := strings.Cut(item, "#")
		castings = append(castings, casting{strings.Trim(name, " .-"), min(number(strings.Trim(level, " .-")), 9)})
	}
	return castings
}

// readChoice reads an entry that casts one of a few spells. If its uses are limited, they all go to the best.
func (c *creature) readChoice(e statblock.Entry, text string) {
	m := fewSpells.find(text)
	if m == nil {
		c.skip(bare(e.Name))
		return
	}
	use, choices := statblock.Entry{Section: e.Section, Name: brackets().FindString(e.Name), Text: e.Text}, castingsOf(m[1], commaOr)
	worth := func(s casting) float64 {
		a := new(action)
		if spell := c.spellOf(s.name); spell != nil {
			describeSpell(a, spell, s.level)
		}
		return a.worth
	}
	slices.SortStableFunc(choices, func(x, y casting) int { return cmp.Compare(worth(y), worth(x)) })
	for i, s := range choices {
		if i > 0 && use.Name != "" && e.Section != statblock.Reactions && worth(s) > 0 {
			c.skip(s.name)
		} else {
			c.learn(use, s, true)
		}
	}
	if m[2] != "" {
		c.skipWords(bare(e.Name), m[2])
	}
}

// spellOf returns nil for a spell that srd5 lacks.
func (c *creature) spellOf(name string) *tree.Node {
	spell := c.doc.base.Get("actions", statblock.ID(name))
	if known, _ := spell.Get("requires", "spell").Text(); known == "" || known != statblock.ID(name) {
		return nil
	}
	return spell
}

// readCaster sets the figures of all its spells. Those that are printed come before those that are worked out.
func (c *creature) readCaster(e statblock.Entry, text string) {
	printed := number(append(spellDC.find(text), "", "")[1])
	if c.spellDC > 0 && printed > 0 && printed != c.spellDC {
		c.notef("%s: all its spells are played at DC %d, and not some at %d", bare(e.Name), printed, c.spellDC)
	} else if c.spellDC > 0 && printed == 0 {
		return
	}
	c.spellDC = printed
	modifier, rating := statblock.Modifier(c.block.Scores[5]), *cmp.Or(c.block.Rating, new(0.0))
	if m := castingStat.find(text); m != nil {
		modifier = statblock.Modifier(c.block.Scores[slices.Index(statblock.Abilities[:], m[1]+m[2]+m[3])])
	}
	dc := cmp.Or(printed, 8+modifier+2+int(max(rating-1, 0))/4)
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

// learn adds a spell. One that is innate takes no slot, and has the limits of its use.
func (c *creature) learn(use statblock.Entry, s casting, innate bool) {
	id, spell := statblock.ID(s.name), c.spellOf(s.name)
	isReaction := c.doc.base.Get("traits", id) != nil
	switch {
	case id == "" || slices.Contains(idleSpells, id):
		return
	case id == "mage_armor":
		if c.block.AC < 13+statblock.Modifier(c.block.Scores[1]) { // or else its armour class counts it already
			c.has(id)
		}
		return
	case spell == nil || isReaction && innate && (use.Section != statblock.Reactions || slices.Contains(c.attributes, any("SLOTS_1"))):
		c.skip(s.name)
		return
	}
	c.spells = addOnce(c.spells, id)
	c.has("spellcaster")
	switch {
	case isReaction:
		if c.has(id); innate { // nothing else of its spends a slot, so slots can count these uses
			c.set("SLOTS_3", cmp.Or(number(append(limited.find(use.Name), "", "")[1]), 99))
		}
	case innate && (levelOf(spell) > 0 || use.Name != "" || use.Section == statblock.LegendaryActions):
		use.Name = id + use.Name
		a := c.newAction(use)
		describeSpell(a, spell, s.level)
		if use.Section != statblock.BonusActions && use.Section != statblock.LegendaryActions {
			a.price = append(a.price, "spends", spell.Get("spends"))
		}
		a.steps = steps{innately(max(s.level, 1)), {"use", id}, innately(0)}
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

// describeSpell gives an action a spell's aim, and a worth by its level or a higher one at which it is cast.
func describeSpell(a *action, spell *tree.Node, level int) {
	reach, _ := spell.Get("range").Int()
	target, _ := spell.Get("target").Text()
	a.when, _ = spell.Get("requires", "when").Text()
	a.spell, a.reach, a.target, a.worth = true, int(reach), cmp.Or(target, "hostile_entity"), float64(5+7*levelOf(spell))
	a.bonus = a.bonus || spell.Get("spends") != nil && spell.Get("spends", "action") == nil
	if hasTag(spell, "upcast") {
		a.worth += float64(4 * max(level-levelOf(spell), 0))
	}
	switch {
	case hasTag(spell, "minor"):
		a.worth /= 3
	case spell.Get("area") != nil:
		a.worth *= 1.5
	}
}

// spellOptions returns the spells that the creature casts with slots or at will.
func (c *creature) spellOptions() (options []*action) {
	top := 9
	for top > 0 && !slices.Contains(c.attributes, any(fmt.Sprint("SLOTS_", top))) {
		top--
	}
	for _, id := range c.spells {
		if c.doc.base.Get("traits", id) == nil && !slices.ContainsFunc(c.actions, func(a *action) bool { return a.name == id }) {
			a := &action{id: id, ready: "TOP_SLOT"}
			describeSpell(a, c.doc.base.Get("actions", id), top)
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
