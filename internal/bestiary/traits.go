package bestiary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/statblock"
)

// idleEntries cannot matter in a fight on open, lit, dry ground between those who have seen each other.
var idleEntries = strings.Fields(`amphibious limited_amphibiousness water_breathing hold_breath false_appearance spider_climb ice_walk web_walker web_sense
	devils_sight echolocation blind_senses illumination variable_illumination ignited_illumination amorphous air_form water_form standing_leap running_leap
	immutable_form siege_monster rejuvenation hellish_rejuvenation inscrutable shielded_mind elemental_demise earth_glide tunneler wakeful
	mimicry telepathic_bond limited_telepathy probing_telepathy shark_telepathy divine_awareness sense_magic speak_with_beasts_and_plants tree_stride
	ethereal_sight faultless_tracker labyrinthine_recall beast_of_burden night_hag_items confer_fire_resistance iron_scent treasure_sense ephemeral
	transparent shapechanger shape_shift change_shape illusory_appearance read_thoughts heart_sight detect shriek bound tail_spike_regrowth
	shadow_stealth flyby reactive_heads move swarm magic_weapons abduct leap agile jumper compression training
	bubble_dash heartstone soul_bag spirit_jar forbiddance vampire_weakness vampiric_connection succubus_form incubus_form`)

// idleHarms cannot matter either, though they speak of damage or a save.
var idleHarms = strings.Fields(`incorporeal_movement ooze_cube antimagic_susceptibility water_susceptibility ink_cloud mucous_cloud mucus_cloud nightmare_haunting rock_catching
	misty_escape vampire_weaknesses harmed_by_running_water running_water stake_to_the_heart sunlight_hypersensitivity sunlight turn_defiance turning_defiance turn_resistance`)

// countedTraits add damage, and say so where that is already counted in their creature's attacks.
var countedTraits = strings.Fields(`brute heated_weapons angelic_weapons hellish_weapons`)

var (
	ofTheSenses   = patternOf(`^[^.]* (?:has advantage on (?:wisdom \(perception\)|dexterity \(stealth\)) checks|can breathe)[^.]*\.?$`)
	ofAnAfterlife = patternOf(`^if (?:destroyed|@ dies)[^.]* (?:gains a new body|returns to life|revives)[^.]*\.?`)
	harms         = patternOf(`\d\)? <kind> damage|dc \d+ <ability> saving throw|saving throw: dc|[+-]\d+ (?:bonus )?(?:to )?(?:its )?(?:ac|armor class|attack|damage)\b|advantage on [\w ]*(?:attack|saving throw)`)
	ofFighting    = patternOf(`attack|saving throw|damage`)
)

func cannotMatter(name, text string) bool {
	id := statblock.ID(bare(name))
	switch {
	case attackLine.in(text) || advances.in(text):
		return false
	case slices.Contains(idleHarms, id):
		return true
	case slices.Contains(countedTraits, id):
		return strings.Contains(text, "included")
	case slices.Contains(idleEntries, id) || ofAnAfterlife.in(text):
		return !harms.in(text) || slices.Contains([]string{"read_thoughts", "heart_sight"}, id)
	}
	return ofTheSenses.in(text) && !ofFighting.in(text)
}

var (
	usualFigures = patternOf(`within (?:5|30)\b|\b[01] hit points?|dc (?:of )?5\b|\bd20\b`)
	twist        = patternOf(`\d|\bonly (?:while|when|in)\b`)
)

// isAnother reports whether the words of a standard trait have a figure or proviso of their own.
func isAnother(text string) bool { return twist.in(usualFigures().ReplaceAllString(text, "")) }

// A traitRule is the words of a trait or a reaction, and what they give. It reports false if they cannot be played.
type traitRule struct {
	pattern
	read func(c *creature, e statblock.Entry, m []string) bool
}

var traitRules = []traitRule{
	{patternOf(`.*fails a saving throw, it can choose to succeed instead.*`), func(c *creature, e statblock.Entry, _ []string) bool {
		c.checkWording(e, usualLegend)
		c.has("legendary_resistance")
		c.set("LEGENDARY_RESISTANCE", max(number(append(limited.find(e.Name), "", "")[1]), 1))
		return true
	}},
	{patternOf(`.*adds (\d+) to its ac against (?:one melee|that) attack.*`), figureOf("parry", "PARRY", usualParry)},
	{patternOf(`.*takes (\d+) damage or less that would reduce it to 0 hit points.*`), figureOf("relentless", "RELENTLESS", usualRelentless)},
	{patternOf(`^@ regains (\d+) hit points at the start of (?:each of )?its turns?(.*)`), (*creature).readRegeneration},
	{patternOf(`.*extra \d+ \((\d+)d6\) damage .* within 5 feet of an ally.*`), func(c *creature, e statblock.Entry, m []string) bool {
		return figureOf(map[bool]string{true: "sneak_attack", false: "martial_advantage"}[strings.Contains(e.Text, "advantage")], "SNEAK_DICE", usualSneak)(c, e, m)
	}},
	{patternOf(`^if @ moves at least (\d+) feet straight toward an? \w+ and then hits it with (.*?) on the same turn, (.*)`), (*creature).readCharge},
	{patternOf(`^if @ surprises a creature and hits it .*, the target takes an extra <roll> damage.*`), func(c *creature, e statblock.Entry, m []string) bool {
		r, ok := rollOf(m[1])
		if ok {
			c.checkWording(e, usualSurprise)
			c.trigger(e.Name, table{"on", "before_dealing", "target", "other", "when", "tag.weapon && target.condition.surprised", "steps", table{
				"change", table{"amount", "amount + " + r.text + " + outcome.crit * (" + r.text + ")"},
			}})
		}
		return ok
	}},
	{patternOf(`^when @ dies, (.*)|^@ explodes when it dies\.(.*)`), func(c *creature, e statblock.Entry, m []string) bool {
		return c.readAura(e, m[1]+m[2], table{"on", "down", "target", "enemies"})
	}},
	{patternOf(`^(?:any|each|if a|when a) [\w @']*?starts its turn within \d+ feet.*|^<ability> saving throw: dc \d+, any [\w ]*starts its turn (?:with)?in (?:a )?\d.*`), func(c *creature, e statblock.Entry, m []string) bool {
		text, _, _ := strings.Cut(m[0], " a creature that isn't surprised can avert") // nobody does
		text, _, _ = strings.Cut(text, " unless the target is surprised")
		text, _, _ = strings.Cut(text, " unless surprised")
		return c.readAura(e, text, table{"on", "turn_start", "of", "enemies", "target", "subject"})
	}},
	{patternOf(`^at the (start|end) of each of @'s turns, (each creature (?:of @'s choice )?(?:with)?in .*?\.)(.*)`), func(c *creature, e statblock.Entry, m []string) bool {
		if more := thorns.find(m[3]); more == nil || !c.readThorns(e, more) {
			c.skipWords(bare(e.Name), strings.FieldsFunc(m[3], func(r rune) bool { return r == '.' })...)
		}
		return c.readAura(e, m[2], table{"on", "turn_" + m[1], "target", "enemies"})
	}},
	{thorns, (*creature).readThorns},
	{patternOf(`^whenever @ is subjected to (<kind>) damage, it (?:takes no damage and (?:instead )?)?regains.*`), (*creature).readAbsorption},
	{patternOf(`^if @ takes (<kind>) damage, it has (disadvantage .*)`), func(c *creature, e statblock.Entry, m []string) bool {
		r := &reader{}
		r.readClauses(m[2])
		if c.report(e, &r.description); r.effects != nil {
			c.trigger(e.Name, table{"on", "damaged", "when", "tag." + m[1], "steps", writer{c, &r.description, e.Name}.steps()})
		}
		return r.effects != nil
	}},
	{patternOf(`^when @ reduces a creature to 0 hit points with a melee attack on its turn, .* make an? (\w+) attack.*`), func(c *creature, e statblock.Entry, m []string) bool {
		a, _ := c.named(m[1:])
		if a != nil {
			c.checkWording(e, usualRampage)
			c.trigger(e.Name, table{"on", "kill", "spends", table{"bonus", 1}, "steps", table{"use", a.id}})
		}
		return a != nil
	}},
	{patternOf(`^@ has advantage on (?:wisdom \(perception\) checks and on |strength and dexterity )?saving throws (?:against|made against effects that would) ([^.]*)\.?$`), (*creature).readSteadiness},
}

func figureOf(trait, attribute string, usual wording) func(*creature, statblock.Entry, []string) bool {
	return func(c *creature, e statblock.Entry, m []string) bool {
		c.checkWording(e, usual)
		c.has(trait)
		c.set(attribute, min(number(m[1]), 400))
		return true
	}
}

func (c *creature) readTrait(e statblock.Entry) {
	text, id := c.prose(e.Text), statblock.ID(bare(e.Name))
	switch standard := standardTraits[id]; {
	case id == "swarm":
		c.triggers = addOnce(c.triggers, "unhealable")
		c.checkWording(e, usualSwarm)
		return
	case standard.trait != "" && e.Section == statblock.Traits && !isAnother(text):
		c.has(standard.trait)
		c.checkWording(e, standard.wording)
		return
	case e.Section != statblock.OtherSection && castsSpells.in(text) || cannotMatter(e.Name, text):
		return
	}
	for _, rule := range traitRules {
		if m := rule.find(text); m != nil && e.Section != statblock.OtherSection && rule.read(c, e, m) {
			before, after, _ := strings.Cut(text, m[0])
			for _, rest := range []string{before, after} {
				if rest = strings.Trim(rest, " ,."); rest != "" {
					c.skipWords(bare(e.Name), rest)
				}
			}
			return
		}
	}
	c.skip(bare(e.Name))
}

var (
	kinds   = patternOf(`\b<kind>\b`)
	stopped = patternOf(`^(?: if it has at least 1 hit\.? point(?: and isn't in sunlight or running water)?)?\.?(?: if (?:@|it) takes ([^.]*), this trait doesn't function<rest>\.?)?`)
)

func (c *creature) readRegeneration(e statblock.Entry, m []string) bool {
	c.has("regeneration")
	c.set("REGENERATION", number(m[1]))
	limits := stopped.find(m[2])
	if searing := kinds().FindAllString(limits[1], -1); searing != nil {
		c.trigger("seared", table{"on", "damaged", "when", "tag." + strings.Join(searing, " || tag."), "steps", table{"apply", "seared"}})
	}
	if rest := strings.TrimSpace(m[2][len(limits[0]):]); rest != "" {
		c.skipWords(bare(e.Name), rest)
	}
	return true
}

var followUp = patternOf(`if the target is prone, @ can make (.*?) against it as a bonus action\.?`)

// readCharge adds to the hit of an attack.
func (c *creature) readCharge(e statblock.Entry, m []string) bool {
	named := c.mentioned(m[2])
	if len(named) == 0 || named[0].description == nil || named[0].description.attack == nil {
		return strings.Contains(e.Name, "Form Only") // and this is not that form
	}
	r := &reader{}
	r.readClauses(followUp().ReplaceAllString(m[3], ""))
	for _, effect := range r.effects {
		if first := named[0].description.effects[0].damage; effect.damage != nil && effect.damage.kind == "" && first != nil {
			effect.damage.kind = first.kind
		}
	}
	more := append(steps{{"remove", "charging", "recipient", "actor"}}, writer{c, &r.description, e.Name}.steps()...)
	if next := followUp.find(m[3]); next != nil {
		for _, a := range c.mentioned(next[1]) {
			more = append(more, table{"when", "target.tag.prone && budget.bonus", "steps", steps{
				{"modify", table{"state", "budget.bonus", "set", 0}, "recipient", "actor"}, {"use", a.id, "recipient", "target"},
			}})
		}
	}
	c.report(e, &r.description)
	c.has("charger")
	named[0].more = append(named[0].more, table{"when", fmt.Sprint("condition.charging.feet >= ", number(m[1])), "steps", more})
	return true
}

// readAura makes a trigger of a description that falls on whoever is near.
func (c *creature) readAura(e statblock.Entry, text string, trigger table) bool {
	text, _, wakeful := strings.Cut(text, " unless @ has the incapacitated condition")
	d, near := readDescription(strings.TrimSpace(text)), within.find(text)
	if near == nil {
		near = radius.find(text)
	}
	if len(d.effects) == 0 || near == nil || d.attack != nil {
		return false
	}
	if c.report(e, d); recharge.in(e.Name) || limited.in(e.Name) {
		c.skipWords(bare(e.Name), strings.TrimSpace(brackets().FindString(e.Name)))
	}
	w, when := writer{c, d, bare(e.Name)}, ""
	if trigger[len(trigger)-2] == "when" {
		trigger, when = trigger[:len(trigger)-2], trigger[len(trigger)-1].(string)
	}
	if wakeful || strings.Contains(text, "t incapacitated") || strings.Contains(text, "@ is incapacitated") {
		when = all(when, "!INCAPACITATED")
	}
	c.trigger(bare(e.Name), append(trigger, "when", all(when, fmt.Sprint("distance <= ", max(number(near[1]), 5)), w.requirement()), "steps", w.steps()))
	return true
}

// readAbsorption takes back the immunity, which would leave no amount to heal by.
func (c *creature) readAbsorption(e statblock.Entry, m []string) bool {
	c.checkWording(e, usualAbsorption)
	c.traits = slices.DeleteFunc(c.traits, func(trait string) bool { return trait == "immune_"+m[1] })
	c.trigger(e.Name, table{"on", "before_damage", "when", "tag." + m[1], "steps", steps{{"heal", "amount"}, {"cancel", true}}})
	return true
}

// readSteadiness reads advantage on saves against some conditions.
func (c *creature) readSteadiness(_ statblock.Entry, m []string) bool {
	var traits []string
	for _, word := range letters().FindAllString(strings.Replace(m[1], "poison,", "poisoned,", 1), -1) {
		switch {
		case slices.Contains([]string{"blinded", "frightened", "stunned", "unconscious", "paralyzed", "prone", "poisoned", "spells"}, word):
			traits = append(traits, "steady_"+word)
		case !slices.Contains(strings.Fields("being and or knock knocked it as well to resist charmed deafened illusions"), word):
			return false
		}
	}
	c.has(traits...)
	return true
}

var thorns = patternOf(`a creature that (?:touches @ or )?hits (?:it|@) with a melee attack while within (\d+) feet of it (takes .*)`)

func (c *creature) readThorns(e statblock.Entry, m []string) bool {
	return c.readAura(e, "within "+m[1]+" feet "+m[2], table{"on", "rolled_against", "target", "other", "when", "tag.attack && tag.melee && outcome.hit"})
}
