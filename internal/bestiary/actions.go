package bestiary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/statblock"
)

// An action is one that the creature can take. It has a description, or else its own steps.
type action struct {
	id, name    string
	section     statblock.Section
	price       table
	ready       string // a test that it has a use left; empty if it always has
	description *description

	steps  steps
	target string
	reach  int
	when   string
	worth  float64
	bonus  bool // it leaves the turn's action free
	spell  bool
	hidden bool  // only other actions use it
	more   steps // that a trait adds to a hit
}

var (
	recharge = patternOf(`(?i)recharge (\d)`)
	limited  = patternOf(`(?i)(\d+) ?(?:/|per) ?(?:day|encounter|(?:short |long )?rest)|recharges? after`)
	// Forms are not played, so a creature has the actions of them all.
	knownLimit = patternOf(`(?i)recharge (\d|after)|recharges after|\d ?(/|per) ?(day|encounter|(short |long )?rest)|costs \d|forms?( only|\))|^ ?\((\w+ )?(melee|ranged|handed)\)`)
	// Only the first of two limits is played, and a recharge only up to 6.
	secondLimit = patternOf(`(?i)(\d|day|rest)[,;] ?[a-z]+ [a-z]|recharge \d ?- ?[1-5]`)
	onceARound  = patternOf(`(?i)can't take this action again until the start of its next turn`)
	costs       = patternOf(`(?i)costs (\d+) actions?`)
	isRoutine   = patternOf(`^(?:in \w+ form, )?(?:@|[\w' ]{1,30}?) (?:can )?(?:makes?|uses?) `)
	advances    = patternOf(`^@ (?:can )?(?:moves?|fl(?:y|ies)|teleports?) up to (half its|its|\d+) (?:(?:fly )?speed|feet)[^.,]*?,? and (?:then )?(?:it )?(makes .*)`)
	swallow     = patternOf(`^@ makes one (\w+) attack against ([^.]*grappling)\.`)
	heals       = patternOf(`(@|target) (?:magically )?regains <roll> hit points`)
	teleports   = patternOf(`^@ (?:magically )?teleports,? <rest>up to (\d+) feet to an unoccupied space<rest>\.? ?(.*)`)
	vanishes    = patternOf(`^@ (?:and its light )?magically (?:turns|become) invisible until \w+ attacks`)
	hurts       = patternOf(`\d\) <kind> damage|\d+d\d+<rest> damage|to hit\b|attack roll:`)
)

// readActions reads the plain actions first, since routines such as a multiattack name them.
func (c *creature) readActions() {
	var routines []statblock.Entry
	var family *statblock.Entry // whose options share its recharge
	for _, e := range c.block.Entries {
		if strings.Contains(strings.ToLower(e.Text), "weapon attacks are magical") {
			c.has("magic_weapons")
		}
		if e.Section != statblock.Actions && e.Section != statblock.BonusActions && e.Section != statblock.LegendaryActions {
			continue
		}
		text := c.prose(e.Text)
		switch {
		case cannotMatter(e.Name, text):
		case castsSpells.in(text):
			c.readSpells(e)
		case strings.Contains(text, "one of the following breath"):
			family = &e
		case family != nil && strings.HasSuffix(e.Name, "Breath"):
			c.readBreath(*family, e, text)
		case swallow.in(text) || advances.in(text) || isRoutine.in(text) && !firstDescription.in(text) && !saveLine.in(text) || castsAny.in(text) || strings.EqualFold(bare(e.Name), "multiattack"):
			routines = append(routines, e)
		default:
			c.readAction(e, text)
		}
	}
	for _, e := range c.block.Entries {
		if (e.Section == statblock.Traits || e.Section == statblock.Reactions) && castsSpells.in(c.prose(e.Text)) {
			c.readSpells(e)
		}
	}
	slices.SortStableFunc(routines, func(x, y statblock.Entry) int { return cmp.Compare(c.stage(x), c.stage(y)) })
	for _, e := range routines {
		switch text := c.prose(e.Text); {
		case swallow.in(text):
			c.readSwallow(e, text)
		case castsAny.in(text):
			c.readCasting(e, text)
		default:
			c.readRoutine(e, text)
		}
	}
}

// stage puts routines after all that they may name.
func (c *creature) stage(e statblock.Entry) int {
	if swallow.in(c.prose(e.Text)) {
		return 0
	}
	return int(e.Section)
}

// newAction adds an action with the limits that its name gives.
func (c *creature) newAction(e statblock.Entry) *action {
	a := &action{name: bare(e.Name), section: e.Section, target: "hostile_entity"}
	a.id = c.freeID(a.name, e.Section == statblock.LegendaryActions)
	if m := recharge.find(e.Name); m != nil {
		a.price, a.ready = table{"recharge", table{"on", "turn_start", "when", "1d6 >= " + m[1]}}, "charges."+a.id
	} else if m := limited.find(e.Name); m != nil {
		a.price, a.ready = table{"charges", min(max(number(m[1]), 1), 100)}, "charges."+a.id
	} else if onceARound.in(e.Text) {
		a.price, a.ready = table{"recharge", "turn_start"}, "charges."+a.id
	}
	for _, limit := range brackets().FindAllString(e.Name, -1) {
		if !knownLimit.in(limit) || secondLimit.in(limit) {
			c.skipWords(a.name, strings.TrimSpace(limit))
		}
	}
	switch e.Section {
	case statblock.BonusActions:
		a.price, a.bonus = append(a.price, "spends", table{"bonus", 1}), true
	case statblock.LegendaryActions:
		a.price, a.hidden = append(a.price, "cost", table{"LEGENDARY", legendaryCost(e.Name)}), true
	default:
	}
	c.actions = append(c.actions, a)
	return a
}

func legendaryCost(name string) int { return max(number(append(costs.find(name), "", "")[1]), 1) }

// freeID returns CREATURE_ACTION, unless that is taken: by this creature, by another, or by a spell.
func (c *creature) freeID(name string, legendary bool) string {
	taken := func(id string) bool {
		inBase := c.doc.base.Get("actions", id)
		owner, _ := inBase.Get("requires", "ability").Text()
		return inBase != nil && owner != c.ID || c.doc.defined["actions."+id] != nil || slices.ContainsFunc(c.actions, func(a *action) bool { return a.id == id })
	}
	stem := c.ID + "_" + cmp.Or(statblock.ID(name), "action")
	if legendary && taken(stem) {
		stem += "_legendary"
	}
	id := stem
	for n := 2; taken(id); n++ {
		id = fmt.Sprint(stem, "_", n)
	}
	return id
}

// abandon reports an entry of which nothing is played.
func (c *creature) abandon(e statblock.Entry, text string) {
	c.skip(bare(e.Name))
	c.LacksDamage = c.LacksDamage || hurts.in(text)
}

func (c *creature) readAction(e statblock.Entry, text string) *action {
	if m := heals.find(text); m != nil && !hurts.in(text) {
		if r, ok := rollOf(m[2]); ok {
			a := c.newAction(e)
			a.steps, a.worth, a.when = steps{{"heal", r.text}}, 2*r.mean, "target.HP * 2 < target.MAX_HP && (target.HP || target.DYING)"
			a.target = map[bool]string{true: "self", false: "friendly_entity"}[m[1] == self]
			c.skipWords(a.name, crowdIn(text)...)
			return a
		}
	}
	if m := teleports.find(text); m != nil {
		a := c.newAction(e)
		a.when, a.worth = fmt.Sprintf("distance > 5 && distance <= %d", number(m[1])+5), 0.5
		a.steps = steps{{"move", "5 - distance", "recipient", "actor"}}
		if then := c.mentioned(m[2]); len(then) == 1 {
			a.steps = append(a.steps, table{"use", then[0].id})
		} else if m[2] != "" {
			c.skipWords(a.name, m[2])
		}
		return a
	}
	if vanishes.in(text) {
		a := c.newAction(e)
		a.target, a.when, a.steps = "self", "!actor.tag.invisible", steps{{"apply", "concentrating"}, {"apply", "unseen"}}
		return a
	}
	return c.adopt(e, text, readDescription(text))
}

// adopt makes an action of a description, if enough of that was understood.
func (c *creature) adopt(e statblock.Entry, text string, d *description) *action {
	if len(d.effects) == 0 || d.attack == nil && d.save == nil && d.unread != nil || slices.Contains(d.only, "target.tag.charmed") {
		c.abandon(e, text)
		return nil
	}
	a := c.newAction(e)
	if a.description, a.reach, a.worth = d, d.reach, d.worth(); d.gloats {
		c.has("grappler")
	}
	c.report(e, d)
	c.LacksDamage = c.LacksDamage || slices.ContainsFunc(d.unread, hurts.in)
	return a
}

// report notes the words of a description that were not read, and its figures that disagree.
func (c *creature) report(e statblock.Entry, d *description) {
	c.skipWords(bare(e.Name), d.unread...)
	for _, r := range d.rolls {
		if r.printed != int(r.mean) {
			c.notef("%s: %s is played, which averages %d and not the printed %d", bare(e.Name), r.text, int(r.mean), r.printed)
		}
	}
	for _, text := range e.Dice {
		listed, ok := rollOf(text)
		if ok && !slices.ContainsFunc(d.rolls, func(r roll) bool { return r.text == listed.text }) && len(d.unread) == 0 {
			c.notef("%s: its text is played, which does not have the damage_dice %s", bare(e.Name), text)
		}
	}
}

// readBreath reads one of several breaths, which share a recharge. The family's own id stands for the first.
func (c *creature) readBreath(family, e statblock.Entry, text string) {
	a := c.readAction(e, text)
	if a == nil {
		return
	}
	a.price, a.ready = table{"cost", table{"BREATH", 1}}, "BREATH"
	if !slices.Contains(c.traits, "breath") {
		c.has("breath")
		c.set("BREATH", 1)
		c.set("BREATH_RECHARGE", cmp.Or(number(append(recharge.find(family.Name), "", "")[1]), 7))
		whole := c.newAction(statblock.Entry{Section: family.Section, Name: bare(family.Name)})
		whole.steps, whole.when, whole.hidden = steps{{"use", a.id}}, a.ready, true
	}
}

// readSwallow reads an attack that is another, with more to its hit.
func (c *creature) readSwallow(e statblock.Entry, text string) {
	m := swallow.find(text)
	bite, _ := c.named([]string{m[1]})
	if bite == nil || bite.description == nil || bite.description.attack == nil {
		c.abandon(e, text)
		return
	}
	r := &reader{description: description{attack: bite.description.attack, reach: bite.reach}}
	r.effects = slices.DeleteFunc(slices.Clone(bite.description.effects), func(e effect) bool { return e.damage == nil || e.onFailure })
	r.readWhom(m[2])
	r.readClauses(text[len(m[0]):])
	c.adopt(e, text, &r.description)
}

func (c *creature) writeAction(a *action) {
	var tags []string
	var area table
	if d := a.description; d != nil {
		w := writer{c, d, a.name}
		a.steps, a.when, tags, area = w.steps(), w.requirement(), d.tags(), d.area
		if d.bolts > 1 {
			a.steps = steps{{"repeat", d.bolts, "each", "enemies", "count", 1, "steps", a.steps}}
		}
		if a.more != nil {
			outcomes := a.steps[len(a.steps)-1][5].(table)
			outcomes[1] = append(outcomes[1].(steps), a.more...)
		}
	}
	target := a.target
	if target == "hostile_entity" && a.description != nil && (a.description.attack != nil || a.description.save != nil) {
		target = "" // the default, for an action with a check
	}
	c.define("actions", a.id, slices.Concat(
		table{"requires", table{"ability", c.ID, "when", a.when}, "target", target, "range", unlessZero(a.reach), "area", area, "tags", tags},
		a.price, table{"steps", a.steps}))
}

// priority lists the creature's actions and spells, the most telling first.
func (c *creature) priority() (entries []any) {
	options := slices.DeleteFunc(slices.Concat(c.actions, c.spellOptions()), func(a *action) bool { return a.hidden })
	slices.SortStableFunc(options, func(x, y *action) int { return cmp.Compare(y.worth, x.worth) })
	closesTo := 0 // the reach of a better action, for which it would rather walk than settle for less
	for _, a := range options {
		if closesTo > 0 && !a.bonus && (a.reach == 0 || a.reach > closesTo || a.target != "hostile_entity") {
			entries = append(entries, table{"action", a.id, "when", "!budget.move"})
		} else {
			entries = append(entries, a.id)
		}
		if closesTo == 0 && a.reach <= nearReach && a.target == "hostile_entity" && !a.bonus && a.ready == "" && !strings.Contains(a.when, "target.") {
			closesTo = a.reach
		}
		if a.reach == 0 && a.ready == "" && a.when == "" && a.description != nil && a.description.area == nil {
			break // nothing after it would be reached
		}
	}
	if len(entries) == 0 {
		return []any{"dodge"}
	}
	return append(entries, "dash")
}

// nearReach is the longest of a blow, in feet.
const nearReach = 20

// writeLegendaryTurn spends legendary actions after the turns of foes: one each time, the best for its cost.
func (c *creature) writeLegendaryTurn() {
	options := slices.DeleteFunc(slices.Clone(c.actions), func(a *action) bool { return a.section != statblock.LegendaryActions })
	if len(options) == 0 {
		return
	}
	value := func(a *action) float64 { return a.worth / float64(a.price[len(a.price)-1].(table)[1].(int)) }
	slices.SortStableFunc(options, func(x, y *action) int { return cmp.Compare(value(y), value(x)) })
	list := steps{{"let", table{"had", "LEGENDARY"}}, {"use", options[0].id}}
	for _, a := range options[1:] {
		list = append(list, table{"when", "LEGENDARY == had", "use", a.id})
	}
	uses := cmp.Or(c.block.LegendaryUses, 3)
	c.set("LEGENDARY", uses)
	c.set("MAX_LEGENDARY", uses)
	c.has("legendary")
	c.trigger("Legendary Action", table{"on", "turn_end", "of", "enemies", "when", "LEGENDARY && !INCAPACITATED && !condition.surprised", "steps", list})
}

func (c *creature) trigger(name string, t table) {
	id := c.ID + "_" + statblock.ID(name)
	for slices.Contains(c.triggers, id) || c.doc.defined["triggers."+id] != nil {
		id += "_too"
	}
	c.triggers = append(c.triggers, id)
	c.define("triggers", id, t)
}
