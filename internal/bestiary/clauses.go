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

// draining is a step that reads the damage before it, so it needs some.
func draining(step table) func(*reader, []string) bool {
	return func(r *reader, _ []string) bool {
		return slices.ContainsFunc(r.effects, func(e effect) bool { return e.damage != nil }) && r.add(effect{step: step, worth: 1})
	}
}

// clauses are tried in order. Their words are those of both layouts.
var clauses = slices.Concat(damageClauses, saveClauses, gateClauses, statusClauses, endingClauses, otherClauses, idleClauses)

var damageClauses = []clause{
	clauseOf(`(?:loses? <roll> hit points|<roll> (<kind>) damage) at the (start|end) of each of (its|the target's|@'s) turns(?: due to<rest>)?`, readPulse),
	clauseOf(`at the (start|end) of each of (its|the target's|@'s) turns, <foe> (?:loses <roll> hit points(?: due to<rest>)?|takes <roll> (<kind>) damage)`,
		func(r *reader, m []string) bool { return readPulse(r, []string{"", m[3], m[4], m[5], m[1], m[2]}) }),
	clauseOf(`(?:or )?<roll> (?:<kind> )?damage (?:if (?:used|wielded) with two hands(?: to make a melee attack)?|while enlarged|with shillelagh|in small or medium form)`, ignored),
	clauseOf(`or <roll> (?:<kind> )?damage (?:if ([^,.-]*?)(?:[,.]| --|$)|at range)`, func(r *reader, m []string) bool {
		test, ok := "distance > 5", true
		if m[2] != "" {
			test, ok = r.testOf(m[2])
		}
		other := r.damageOf(m[1], "")
		if !ok || test == "" || len(r.effects) == 0 || r.effects[len(r.effects)-1].damage == nil || other == nil {
			return false
		}
		d := r.effects[len(r.effects)-1].damage
		d.other, d.instead = other.roll, test
		return true
	}),
	clauseOf(`<roll> (<kind>) damage if ([^,.]*)(?:\.|$)`, func(r *reader, m []string) bool {
		test, ok := r.testOf(m[3])
		d := r.damageOf(m[1], m[2])
		return ok && d != nil && r.add(effect{damage: d, when: test})
	}),
	clauseOf(`starts burning`, func(r *reader, _ []string) bool { return readPulse(r, []string{"", "1d4", "", "fire", "start", "its"}) }),
	clauseOf(`<roll>(?: (<kind>)(?: or <kind>)?)? damage(?: in melee| \([\w@ ]+'s choice\)| from the attack)?`, func(r *reader, m []string) bool {
		d := r.damageOf(m[1], m[2])
		return d != nil && r.add(effect{damage: d})
	}),
	clauseOf(`<roll> (<kind>)\b`, func(r *reader, m []string) bool {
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
		`( against (?:this magic|disease|poison|being magically petrified))?(?:,? (?:unless @ is|if @ isn't) incapacitated(?: and can see the creature)?)?( or\b)?`,
		func(r *reader, m []string) bool {
			opened := r.openSave(m[2], m[1], strings.Contains(m[3], "magic"))
			if opened {
				r.save.orElse = m[4] != ""
			}
			return opened
		}),
	// A sentence that is whole by itself no longer hangs on an "if" or an "or" of the last.
	clauseOf(`\. <foe> (?:also )?(?:must\b|takes <roll> (<kind>) damage(?:\.|$))`, func(r *reader, m []string) bool {
		if !r.failing || r.save.orElse && m[1] != "" {
			r.failing, r.when = false, ""
		}
		d := r.damageOf(m[1], m[2])
		return m[1] == "" || d != nil && r.add(effect{damage: d})
	}),
	clauseOf(`(?:subjected to the following effect\. |make the following saving throw\. )?(<ability>) saving throw: dc (\d+)[.,]? (?:(?:first|1st) failure:?|failure:)`,
		func(r *reader, m []string) bool { return r.openSave(m[1], m[2], false) }),
	clauseOf(`on a fail(?:ed save|ure)`, func(r *reader, _ []string) bool { return r.failing }),
	clauseOf(`(?:or )?half as much(?: damage)? on a success(?:ful (?:one|save))?|success: half damage(?: only)?|`+
		`(?:on a success(?:ful save)?|if the saving throw is successful), <foe> takes (?:only )?half <rest>`, func(r *reader, _ []string) bool {
		if r.save != nil {
			r.save.half = len(r.effects)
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
	clauseOf(`if <foe> is (?:a )?<size> or smaller(?: creature)? and (?:@|it) isn't<rest>?,`, gate(func(m []string) string { return fmt.Sprint("target.SIZE <= ", sizeOf(m[1])) })),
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
	clauseOf(`if ([^,.]*),`, func(r *reader, m []string) bool {
		test, ok := r.testOf(m[1])
		if ok {
			r.when = test
		}
		return ok
	}),
	clauseOf(`otherwise\b`, func(r *reader, _ []string) bool {
		ok := strings.HasPrefix(r.when, "target.HP") || strings.HasPrefix(r.when, "target.SIZE")
		if ok {
			r.when = "!(" + r.when + ")"
		}
		return ok
	}),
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
			s := r.inflict("restrained")
			s.ends, s.worse = inWorse, &status{tags: []string{"petrified"}}
		}
		return r.failing
	}),
	clauseOf(`(?:until the end of its next turn, (?:at which point|when) it repeats the save|repeats the save at the end of its next turn<rest>)\. (?:second|2nd) failure:? `+
		`<foe> has the (petrified|paralyzed|stunned|unconscious) condition(?:,? instead of the \w+ condition)?`, func(r *reader, m []string) bool {
		return r.failing && r.amend(func(s *status) { s.ends, s.worse = inWorse, &status{tags: []string{m[1]}} })
	}),
	clauseOf(`disadvantage on the next attack roll it makes before the end of its next turn`, doing(1, table{"apply", "mocked"})),
	clauseOf(`grappled(?: condition)?(?: \(escape dc \d+\))?(?: if (?:it is a <size> or smaller creature and )?@ (isn't already|doesn't have)[^.,]*)?`, func(r *reader, m []string) bool {
		if m[1] != "" {
			r.when = fmt.Sprint("target.SIZE <= ", sizeOf(m[1]))
		}
		r.inflict("grappled")
		return true
	}),
	clauseOf(`(blinded|deafened|frightened|incapacitated|paralyzed|poisoned|restrained|stunned|unconscious)(?: conditions?| by webbing)?`,
		func(r *reader, m []string) bool { return r.inflict(m[1]) != nil }),
	clauseOf(`(?:(?:swallowed|engulfed)(?: by @)?|@ swallows the target)(?:, and the grapple(?:d condition)? ends|, which is no longer grappled)?`, inflicting("restrained", "swallowed")),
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
	clauseOf(`can't use reactions, its speed is halved, and it can't make more than one attack on its turn\. in addition, <foe> can (?:use|take) either an action or a bonus action on its turn, (?:but )?not both|`+
		`can't take reactions; its speed is halved; and it can take either an action or a bonus action on its turn, not both`, inflicting("slowed")),
	clauseOf(`disadvantage on strength-based attack rolls, strength checks, and strength saving throws`, inflicting("weakened")),
	clauseOf(`disadvantage on (?:ability checks and )?attack rolls(?: and ability checks)?`, inflicting("hampered")),
	clauseOf(`@ can't (?:bite|constrict|smother|use its \w+ on|make \w+ attacks against) (?:another target|other targets)`, func(r *reader, _ []string) bool {
		r.holds = true
		return true
	}),
}

var endingClauses = []clause{
	clauseOf(`(?:these effects last )?for (\d+|an?|`+strings.Join(counts, "|")+`)(?: \(\d+d\d+\))? (round|minute|hour|day)s?`, amending(func(s *status, m []string) {
		s.rounds = max(number(m[1]), count(m[1])) * map[string]int{"round": 1, "minute": 10}[m[2]]
		if s.rounds > 10 { // longer than a fight
			s.rounds = 0
		}
	})),
	clauseOf(`for (\d+d\d+(?: ?[+-] ?\d+)?) rounds`, func(r *reader, m []string) bool {
		dice, ok := rollOf(m[1])
		if ok = ok && r.amend(func(s *status) { s.rounds = max(int(dice.mean), 1) }); ok {
			r.unread = append(r.unread, fmt.Sprintf("%s, which is played as %d", m[0], r.lastStatus().rounds))
		}
		return ok
	}),
	clauseOf(`until the end of @'s next turn`, amending(func(s *status, _ []string) { s.ends, s.rounds = withSourcesTurn, 2 })),
	clauseOf(`(?:this effect lasts )?until the end of (?:its|<foe>'s) (?:next )?turn`, amending(func(s *status, _ []string) { s.ends = withOwnTurn })),
	clauseOf(`until the start of (?:@'s|its|<foe>'s) next turn`, amending(func(s *status, _ []string) { s.rounds = 1 })),
	clauseOf(`(?:(?:can repeat the saving throw|repeats? the sav(?:e|ing throw)) (?:at the end of|on) each of its turns|at the end of each of its turns, <foe> (?:repeats the save|can repeat the saving throw))(, with disadvantage[^,]*)?, ending the (?:effect|\w+ condition)(?: on itself)?(?: early)? (?:on a success|with a successful save)`,
		func(r *reader, m []string) bool {
			return r.save != nil && r.amend(func(s *status) { s.repeats, s.hard = true, m[1] != "" })
		}),
	clauseOf(`(?:(?:or )?until it|wakes up if it|(?:this effect|which) ends (?:early |for <foe> )?if <foe>) takes (?:any )?damage<rest>`, amending(func(s *status, _ []string) { s.wakes = true })),
	clauseOf(`as an action, <foe> can make a dc (\d+) strength check,<rest>`, amending(func(s *status, m []string) { s.escape = number(m[1]) })),
}

var slay = table{"modify", steps{{"attribute", "FAILURES", "set", 3}, {"attribute", "HP", "set", 0}}}

var otherClauses = []clause{
	clauseOf(`(?:its|the target's) hit point maximum (?:is )?(?:reduced|decreases) by an amount equal to the (?:<kind> )?damage taken`,
		draining(table{"modify", table{"attribute", "DRAINED", "add", "drained"}})),
	clauseOf(`@ regains hit points equal to (?:that amount|the damage <foe> takes)`, draining(table{"heal", "drained", "recipient", "actor"})),
	clauseOf(`dies?(?:\.|$)`, doing(3*worthOfAStun, slay)),
	clauseOf(`drops? to 0 hit points`, doing(2*worthOfAStun, table{"modify", table{"attribute", "HP", "set", 0}})),
	clauseOf(`(?:@ )?(push|pull|flung)(?:ed|e?s the target)? (?:up (?:to )?)?(\d+) feet (?:straight )?(?:(?:away from|toward) (?:@|itself)|away)(?: in a random direction)?`, func(r *reader, m []string) bool {
		if m[1] == "pull" {
			return r.add(effect{step: table{"move", fmt.Sprintf("-clamp(distance - 5, 0, %d)", number(m[2]))}})
		}
		return r.add(effect{step: table{"move", number(m[2])}, worth: 1})
	}),
	clauseOf(`(?:the target's|its) strength score (?:is reduced|decreases) by <roll>\. the target dies if this reduces (?:its strength|that score) to 0`, func(r *reader, m []string) bool {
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
		`(?:failure or success: )?(?:@ can't take this action again until the start of its next turn|being underwater doesn't<rest>|if @ dies outside<rest>)`,
		`hit or miss: the \w+ magically returns<rest>|from (?:both|all) (?:of @'s front |\w+ )?(?:claws|talons|tentacles)|if a humanoid is slain<rest>|a humanoid reduced to 0<rest>rises<rest>`,
		`until (?:this|the) (?:grapple|poison) ends|while (?:poisoned in this way|swallowed|poisoned|grappled|deafened)|suffocating(?: unless it can breathe water)?|for the same duration|if the attack hits|takes the bite's damage`,
		`until (?:the disease is cured|magic such as<rest>)|the poison lasts until<rest>|after \d+ minutes?, it succeeds automatically`,
		`(?:otherwise, )?(?:this|the) (?:reduction|curse)(?: to the target's hit point maximum)? lasts<rest>|dies if (?:this|the) (?:effect|attack|disease) reduces<rest>`,
		`every 24 hours that elapse<rest>|the disease is cured on a success|(?:its|the target's) hit point maximum decreases by <roll> (?:for )?every 24 hours<rest>`,
		`if (?:the curse reduces the target's|the target's) hit point maximum<rest>|contract a disease\.|cursed with (?:\w+ lycanthropy|\w+ rot\.)`,
		`(?:a humanoid slain|if a non-evil humanoid dies)<rest>|@ can have no more than \w+ zombies<rest>|if the target is killed by this damage<rest>`,
		`@ has \w+ \w+, each of which can grapple<rest>|from one of \w+ \w+|@ can't use the same \w+ on another target|(?:@|a \w+) can have only one \w+ (?:swallowed|engulfed)<rest>`,
		`(?:the webbing|the effect ends if the webbing)<rest>|(?:at risk of suffocating|unable to breathe|can't breathe)(?: unless<rest>)?`,
		`if the target is a flammable object<rest>|(?:the explosion ignites )?flammable objects<rest>|ignites\.|until a \w+ takes an action to douse (?:the fire|@),`,
		`another creature can use an action to shake<rest>|emptying a (?:vial|flask)<rest>|instead of dealing damage, @ can<rest>|@ can then fly up to half<rest>`,
		`if the poison damage reduces the target to 0 hit points<rest>|a creature reduced to 0 hit points by<rest>is stable<rest>|if @ dies, a swallowed<rest>`,
		`if (?:a thrown target strikes an object|the target is thrown at another creature|no unoccupied space is within range)<rest>|the petrification lasts<rest>`,
		`<foe> also ages<rest>|the aging effect<rest>|(?:when|if) @ moves, the engulfed<rest>|if the saving throw is successful, the target is pushed out<rest>`,
	}, "|"), ignored),
}
