package bestiary

import (
	"fmt"
	"slices"
	"strings"
)

// A clause is some words, and what they mean. It reports false if they make no sense where they stand.
type clause struct {
	pattern
	read func(r *reader, m []string) bool
}

func clauseOf(text string, read func(*reader, []string) bool) clause {
	return clause{patternOf("^(?:" + text + ")"), read}
}

func ignored(*reader, []string) bool { return true }

func gate(test func(m []string) string) func(*reader, []string) bool {
	return func(r *reader, m []string) bool {
		r.when = test(m)
		return true
	}
}

func amending(change func(*status, []string)) func(*reader, []string) bool {
	return func(r *reader, m []string) bool { return r.amend(func(s *status) { change(s, m) }) }
}

func inflicting(tags ...string) func(*reader, []string) bool {
	return func(r *reader, _ []string) bool { return r.inflict(slices.Clone(tags)...) != nil }
}

func doing(worth float64, step table) func(*reader, []string) bool {
	return func(r *reader, _ []string) bool { return r.add(effect{step: step, worth: worth}) }
}

// clauses are tried in order. Their words are those of both layouts.
var clauses = slices.Concat(damageClauses, saveClauses, gateClauses, statusClauses, endingClauses, otherClauses, idleClauses)

var damageClauses = []clause{
	clauseOf(`(?:loses? <roll> hit points|<roll> (<kind>) damage) at the (start|end) of each of (its|the target's|@'s) turns(?: due to<rest>)?`, readPulse),
	clauseOf(`at the (start|end) of each of (its|the target's|@'s) turns, <foe> (?:loses <roll> hit points(?: due to<rest>)?|takes <roll> (<kind>) damage)`,
		func(r *reader, m []string) bool { return readPulse(r, []string{"", m[3], m[4], m[5], m[1], m[2]}) }),
	clauseOf(`(?:or )?<roll> (?:<kind> )?damage (?:if (?:used|wielded) with two hands(?: to make a melee attack)?|while enlarged|with shillelagh|in small or medium form)`, ignored),
	clauseOf(`or <roll> (?:<kind> )?damage (if @ (?:has half of its hit points or fewer|is bloodied)|at range)`, func(r *reader, m []string) bool {
		other := r.damageOf(m[1], "")
		if len(r.effects) == 0 || r.effects[len(r.effects)-1].damage == nil || other == nil {
			return false
		}
		d := r.effects[len(r.effects)-1].damage
		if d.other, d.instead = other.roll, "HP * 2 <= MAX_HP"; m[2] == "at range" {
			d.instead = "distance > 5"
		}
		return true
	}),
	clauseOf(`<roll>(?: (<kind>)(?: or <kind>)?)? damage(?: in melee| \([\w@ ]+'s choice\)| from the attack)?`, func(r *reader, m []string) bool {
		d := r.damageOf(m[1], m[2])
		return d != nil && r.add(effect{damage: d})
	}),
}

func readPulse(r *reader, m []string) bool {
	d := r.damageOf(m[1]+m[2], m[3])
	if d != nil {
		s := r.inflict()
		if s.pulse = d; m[5] != "@'s" {
			s.pulseOn = "turn_" + m[4]
		}
	}
	return d != nil
}

var saveClauses = []clause{
	clauseOf(`(?:succeed on|make on|make) a dc (\d+) (<ability>)(?: or <ability>)? saving throw(?: \(target's choice\))?`+
		`( against (?:this magic|disease|poison|being magically petrified))?(?:,? (?:unless @ is|if @ isn't) incapacitated(?: and can see the creature)?)?(?: or\b)?`,
		func(r *reader, m []string) bool { return r.openSave(m[2], m[1], strings.Contains(m[3], "magic")) }),
	clauseOf(`(?:subjected to the following effect\. )?(<ability>) saving throw: dc (\d+)[.,]? (?:first )?failure:`,
		func(r *reader, m []string) bool { return r.openSave(m[1], m[2], false) }),
	clauseOf(`on a fail(?:ed save|ure)`, func(r *reader, _ []string) bool { return r.failing }),
	clauseOf(`(?:or )?half as much(?: damage)? on a success(?:ful (?:one|save))?|success: half damage(?: only)?|`+
		`(?:on a success(?:ful save)?|if the saving throw is successful), <foe> takes (?:only )?half <rest>`, func(r *reader, _ []string) bool {
		if r.save != nil {
			r.save.half = true
		}
		return r.save != nil
	}),
	clauseOf(`(?:if (?:<foe>'s saving throw is successful|<foe> succeeds on the saving throw)( or the effect ends for it)?|on a successful saving throw|success:|<foe> that succeeds on the saving throw),? `+
		`(?:<foe> )?is immune to <rest>24 hours`, func(r *reader, m []string) bool {
		if r.inures = whoSaves; m[1] != "" {
			r.inures = whoIsTried
		}
		return r.save != nil
	}),
}

var types = patternOf(`\b(?:` + strings.Join(creatureTypes, "|") + `)\b`)

var gateClauses = []clause{
	clauseOf(`if <foe> is (?:a )?<size> or smaller(?: creature)?(?: and (?:@|it) isn't<rest>?)?,`, gate(func(m []string) string { return fmt.Sprint("target.SIZE <= ", sizeOf(m[1])) })),
	clauseOf(`if <foe> is a creature (?:other than|that isn't|and not) ([^,.]*),`, func(r *reader, m []string) bool {
		var tests []string
		for _, name := range types().FindAllString(m[1], -1) {
			tests = append(tests, "!target.trait."+name)
		}
		if tests != nil {
			r.when = all(tests...)
		}
		return tests != nil
	}),
	clauseOf(`if <foe> is a creature that has (\d+) hit points or fewer,`, gate(func(m []string) string { return fmt.Sprint("target.HP <= ", number(m[1])) })),
	clauseOf(`if <foe> is a humanoid,`, gate(func([]string) string { return "target.trait.humanoid" })),
	clauseOf(`if <foe> is a creature(?: or a flammable object)?,`, gate(func([]string) string { return "" })),
	clauseOf(`if (?:the sav(?:ing throw|e) fails|<foe> fails the saving throw) by (\d+) or more,|failure by (\d+) or more:`, func(r *reader, m []string) bool {
		if r.failing {
			r.when = fmt.Sprint("margin <= -", number(m[1]+m[2]))
		}
		return r.failing
	}),
	clauseOf(`if its saving throw result is (\d+) or lower,`, func(r *reader, m []string) bool {
		if r.failing {
			r.when = fmt.Sprint("margin + dc <= ", number(m[1]))
		}
		return r.failing
	}),
}

var statusClauses = []clause{
	clauseOf(`instead (poisoned)`, inflicting("poisoned")),
	clauseOf(`prone(?: condition)?`, doing(1, table{"apply", "prone"})),
	clauseOf(`(?:magically )?begins to turn to stone and is restrained\. (?:it|<foe>) must repeat the saving throw at the end of its next turn`+
		`(?:\. on a success, the effect ends<rest>\. on a failure, <foe> is petrified<rest>|, becoming petrified on a failure<rest>)`, func(r *reader, _ []string) bool {
		if r.failing {
			r.inflict("restrained").ends = inStone
		}
		return r.failing
	}),
	clauseOf(`grappled(?: condition)?(?: \(escape dc \d+\))?(?: if (?:it is a <size> or smaller creature and )?@ (isn't already|doesn't have)[^.,]*)?`, func(r *reader, m []string) bool {
		if m[1] != "" {
			r.when = fmt.Sprint("target.SIZE <= ", sizeOf(m[1]))
		}
		r.inflict("grappled")
		return true
	}),
	clauseOf(`(blinded|deafened|frightened|incapacitated|paralyzed|poisoned|restrained|stunned|unconscious)(?: conditions?| by webbing)?`,
		func(r *reader, m []string) bool { return r.inflict(m[1]) != nil }),
	clauseOf(`(?:swallowed|engulfed)(?: by @)?(?:, and the grapple ends)?`, inflicting("restrained", "swallowed")),
	clauseOf(`total cover against attacks and other effects outside @`, inflicting("swallowed")),
	clauseOf(`instantly petrified\. otherwise, a creature that fails the save`, func(r *reader, _ []string) bool {
		r.add(effect{step: table{"apply", "petrified"}, worth: worthOfAStun})
		r.when = ""
		return true
	}),
	clauseOf(`@ can bite only the grappled creature and has advantage on attack rolls to do so`, func(r *reader, _ []string) bool {
		r.holds, r.gloats = true, true
		return true
	}),
	clauseOf(`@ can automatically hit the target with its \w+`, func(r *reader, _ []string) bool {
		r.sure = true
		return r.attack != nil
	}),
	clauseOf(`can't regain hit points(?: except by magical means)?`, inflicting("unhealable")),
	clauseOf(`can't use reactions, its speed is halved, and it can't make more than one attack on its turn\. in addition, <foe> can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both`, inflicting("slowed")),
	clauseOf(`disadvantage on strength-based attack rolls, strength checks, and strength saving throws`, inflicting("weakened")),
	clauseOf(`disadvantage on attack rolls(?: and ability checks)?`, inflicting("hampered")),
	clauseOf(`@ can't (?:bite|constrict|smother|use its \w+ on|make \w+ attacks against) (?:another target|other targets)`, func(r *reader, _ []string) bool {
		r.holds = true
		return true
	}),
}

var endingClauses = []clause{
	clauseOf(`(?:these effects last )?for (\d+)(?: \(\d+d\d+\))? (round|minute|hour|day)s?`, amending(func(s *status, m []string) {
		s.rounds = number(m[1]) * map[string]int{"round": 1, "minute": 10}[m[2]]
		if s.rounds > 10 { // longer than a fight
			s.rounds = 0
		}
	})),
	clauseOf(`until the end of @'s next turn`, amending(func(s *status, _ []string) { s.ends, s.rounds = withSourcesTurn, 2 })),
	clauseOf(`until the end of (?:its|<foe>'s) (?:next )?turn`, amending(func(s *status, _ []string) { s.ends = withOwnTurn })),
	clauseOf(`until the start of (?:@'s|its|<foe>'s) next turn`, amending(func(s *status, _ []string) { s.rounds = 1 })),
	clauseOf(`(?:can repeat the saving throw|repeats the save) (?:at the end of|on) each of its turns(, with disadvantage[^,]*)?, ending the (?:effect|\w+ condition)(?: on itself)?(?: early)? (?:on a success|with a successful save)`,
		func(r *reader, m []string) bool {
			return r.save != nil && r.amend(func(s *status) { s.repeats, s.hard = true, m[1] != "" })
		}),
	clauseOf(`(?:or until it|wakes up if it|this effect ends for a creature if the creature) takes damage<rest>`, amending(func(s *status, _ []string) { s.wakes = true })),
	clauseOf(`as an action, <foe> can make a dc (\d+) strength check,<rest>`, amending(func(s *status, m []string) { s.escape = number(m[1]) })),
}

var slay = table{"modify", steps{{"attribute", "FAILURES", "set", 3}, {"attribute", "HP", "set", 0}}}

var otherClauses = []clause{
	clauseOf(`(?:its|the target's) hit point maximum (?:is )?(?:reduced|decreases) by an amount equal to the (?:<kind> )?damage taken`,
		doing(1, table{"modify", table{"attribute", "DRAINED", "add", "drained"}})),
	clauseOf(`@ regains hit points equal to (?:that amount|the damage <foe> takes)`, doing(1, table{"heal", "drained", "recipient", "actor"})),
	clauseOf(`die\b`, doing(3*worthOfAStun, slay)),
	clauseOf(`drop to 0 hit points`, doing(2*worthOfAStun, table{"modify", table{"attribute", "HP", "set", 0}})),
	clauseOf(`(pushed|pulled|flung) (?:up (?:to )?)?(\d+) feet (?:straight )?(?:away from @|toward @|away)(?: in a random direction)?`, func(r *reader, m []string) bool {
		if m[1] == "pulled" {
			return r.add(effect{step: table{"move", fmt.Sprintf("-clamp(distance - 5, 0, %d)", number(m[2]))}})
		}
		return r.add(effect{step: table{"move", number(m[2])}, worth: 1})
	}),
	clauseOf(`(?:the target's|its) strength score is reduced by <roll>\. the target dies if this reduces its strength to 0`, func(r *reader, m []string) bool {
		d := r.damageOf(m[1], "")
		return d != nil && r.add(effect{step: table{"modify", table{"attribute", "STR", "add", "-(" + d.text + ")"}}, worth: d.mean}) &&
			r.add(effect{step: slay, when: "target.STR <= 0"})
	}),
	clauseOf(`(?:if <foe> is wearing nonmagical metal armor, its armor is partly corroded|nonmagical armor worn by the target is partly dissolved) and takes a permanent and cumulative -1 penalty to the ac it offers\.<rest>`,
		doing(1, table{"when", "target.trait.armored && target.AC > 10", "modify", table{"attribute", "AC", "add", -1}})),
}

// idleClauses say nothing that changes a fight here: they restate a rule, outlast the fight, or offer a choice that is never taken.
var idleClauses = []clause{
	clauseOf(strings.Join([]string{
		`until (?:this|the) (?:grapple|poison) ends|while (?:poisoned in this way|swallowed|poisoned)|for the same duration|if the attack hits|takes the bite's damage`,
		`until (?:the disease is cured|magic such as<rest>)|the poison lasts until<rest>|after \d+ minutes?, it succeeds automatically`,
		`(?:otherwise, )?(?:this|the) (?:reduction|curse)(?: to the target's hit point maximum)? lasts<rest>|dies if (?:this|the) (?:effect|attack|disease) reduces<rest>`,
		`every 24 hours that elapse<rest>|the disease is cured on a success|(?:its|the target's) hit point maximum decreases by <roll> (?:for )?every 24 hours<rest>`,
		`if (?:the curse reduces the target's|the target's) hit point maximum<rest>|contract a disease\.|cursed with (?:\w+ lycanthropy|\w+ rot\.)`,
		`(?:a humanoid slain|if a non-evil humanoid dies)<rest>|@ can have no more than \w+ zombies<rest>|if the target is killed by this damage<rest>`,
		`@ has \w+ \w+, each of which can grapple<rest>|from one of \w+ \w+|@ can't use the same \w+ on another target|(?:@|a \w+) can have only one \w+ (?:swallowed|engulfed)<rest>`,
		`(?:the webbing|the effect ends if the webbing)<rest>|(?:at risk of suffocating|unable to breathe|can't breathe)(?: unless<rest>)?`,
		`if the target is a flammable object<rest>|(?:the explosion ignites )?flammable objects<rest>|being underwater doesn't<rest>|ignites\.|until a \w+ takes an action to douse (?:the fire|@),`,
		`another creature can use an action to shake<rest>|emptying a vial<rest>|instead of dealing damage, @ can<rest>|@ can then fly up to half<rest>`,
		`if the poison damage reduces the target to 0 hit points<rest>|a creature reduced to 0 hit points by<rest>is stable<rest>|if @ dies, a swallowed<rest>`,
		`if (?:a thrown target strikes an object|the target is thrown at another creature|no unoccupied space is within range)<rest>|the petrification lasts<rest>`,
		`<foe> also ages<rest>|the aging effect<rest>|(?:when|if) @ moves, the engulfed<rest>|if the saving throw is successful, the target is pushed out<rest>`,
	}, "|"), ignored),
}
