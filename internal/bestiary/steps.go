package bestiary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/statblock"
)

// A writer writes a description as steps.
type writer struct {
	*creature
	*description
	name string // of the entry
}

// tags returns those of the action.
func (d *description) tags() (tags []string) {
	switch a := d.attack; {
	case a == nil:
		return nil
	case a.melee:
		tags = []string{"melee"}
	default:
		tags = []string{"ranged"}
	}
	if d.attack.short > 0 {
		tags = append(tags, "long_range")
	}
	if d.attack.edge != "" {
		tags = append(tags, "edged")
	}
	if d.attack.spell {
		return tags
	}
	return append(tags, "weapon")
}

// immunity returns the condition of those whom the description can no longer touch.
func (w writer) immunity() string { return "inured_to_" + cmp.Or(statblock.ID(w.name), "it") }

// requirement returns the test of whom the description can be aimed at.
func (w writer) requirement() string {
	tests := slices.Clone(w.only)
	if w.inures != nobody {
		tests = append(tests, "!target.condition."+w.immunity())
	}
	if w.holds {
		tests = append(tests, "(!condition.holding || target.tag.grappled)")
	}
	if slices.ContainsFunc(w.actions, func(a *action) bool { return a.description != nil && a.description.swallows() }) {
		tests = append(tests, "!target.tag.swallowed")
	}
	return all(tests...)
}

func (d *description) swallows() bool {
	return slices.ContainsFunc(d.effects, func(e effect) bool { return e.status != nil && slices.Contains(e.status.tags, "swallowed") })
}

func (w writer) steps() (list steps) {
	sure := slices.DeleteFunc(slices.Clone(w.effects), func(e effect) bool { return e.onFailure })
	failed := slices.DeleteFunc(slices.Clone(w.effects), func(e effect) bool { return !e.onFailure })
	landed := w.effectSteps(sure, false)
	if len(failed) > 0 {
		rolls, check := w.saveSteps(failed)
		list, landed = rolls, append(landed, check)
	}
	if strings.Contains(w.tests, ranFeet) {
		w.has("charger")
		landed = append(landed, table{"remove", "charging", "recipient", "actor"})
	}
	if w.attack == nil {
		return append(list, landed...)
	}
	list = append(list, w.advantageSteps()...)
	if w.sure {
		list = append(list, table{"let", table{"caught", "condition.holding"}}, table{"when", "caught", "steps", landed})
	}
	return append(list, table{"check", "attack", "bonus", w.attack.bonus, "on", table{"hit", landed}, "when", map[bool]string{true: "!caught"}[w.sure]})
}

// advantageSteps name what the attack check reads, and whether it has advantage if the description asks.
func (w writer) advantageSteps() (list steps) {
	asks, far := strings.Contains(w.tests, hadAdvantage), ""
	if w.attack.short > 0 {
		far = fmt.Sprint("distance > ", w.attack.short)
	}
	for _, name := range [][2]string{{"far", far}, {"edge", w.attack.edge}} {
		if name[1] != "" || asks {
			list = append(list, table{"let", table{name[0], cmp.Or(name[1], "0")}})
		}
	}
	if asks { // a check does not tell
		advantage, _ := w.doc.base.Get("checks", "attack", "advantage").Text()
		list = append(list, table{"let", table{hadAdvantage, "(" + strings.Join(strings.Fields(advantage), " ") + ") > 0"}})
	}
	return list
}

// saveSteps returns the save, and what must come before it: in an area, damage is rolled once for all.
func (w writer) saveSteps(failed []effect) (rolls steps, check table) {
	s := w.save
	var saved []effect
	var shared table
	for i, e := range failed {
		if e.damage == nil {
			continue
		}
		whole := *e.damage
		if w.area != nil && w.attack == nil {
			whole.text = "rolled" + strings.Repeat("_too", len(shared)/2)
			shared = append(shared, whole.text, e.damage.text)
		}
		failed[i].damage = &whole
		if half := whole; i < s.half-(len(w.effects)-len(failed)) {
			half.text = "floor((" + whole.text + ") / 2)"
			if shared != nil {
				half.text = whole.text + " / 2"
			}
			saved = append(saved, effect{damage: &half, when: e.when})
		}
	}
	if shared != nil {
		rolls = steps{{"once", true, "let", shared}}
	}
	evadable := s.half > 0 && s.ability == "dex"
	onFailure, onSuccess := w.effectSteps(failed, evadable), w.effectSteps(saved, evadable)
	when := s.when
	if w.area != nil {
		when = all(when, w.requirement())
	}
	if w.inures != nobody {
		w.define("conditions", w.immunity(), table{"stacking", "ignore"})
		if onSuccess = append(onSuccess, table{"apply", w.immunity()}); w.inures == whoIsTried {
			onFailure = append(onFailure, table{"apply", w.immunity()})
		}
	}
	return rolls, table{"when", when, "check", "save", "tags", w.saveTags(failed), "against", s.dc, "on", table{"failed", onFailure, "saved", onSuccess}}
}

// saveTags say which save it is, and what it is against.
func (w writer) saveTags(failed []effect) []string {
	tags := []string{w.save.ability}
	if w.save.magical {
		tags = append(tags, "magical")
	}
	for _, e := range failed {
		switch {
		case e.status != nil:
			tags = addOnce(tags, e.status.tags...)
		case e.damage != nil && e.damage.kind == "poison":
			tags = addOnce(tags, "poison")
		case slices.Contains(e.step, any("prone")):
			tags = addOnce(tags, "prone")
		}
	}
	return tags
}

func (w writer) effectSteps(effects []effect, evadable bool) (list steps) {
	drains := slices.ContainsFunc(w.effects, func(e effect) bool { return strings.Contains(fmt.Sprint(e.step), "drained") })
	for i, e := range effects {
		var own steps
		switch {
		case e.damage != nil:
			var tags []string
			leads := i+1 < len(effects) && effects[i+1].damage != nil && effects[i+1].when == e.when
			if leads {
				tags = append(tags, "leading")
			}
			if evadable {
				tags = append(tags, "evadable")
			}
			if own = (steps{w.damageStep(e.damage, tags)}); drains && !leads {
				own = append(own, table{"let", table{"drained", "dealt"}})
			}
		case e.status != nil:
			own = w.statusSteps(e)
		default:
			own = steps{e.step}
		}
		switch {
		case e.when == "":
			list = append(list, own...)
		case len(own) == 1 && own[0][0] != "when":
			list = append(list, append(table{"when", e.when}, own[0]...))
		default:
			list = append(list, table{"when", e.when, "steps", own})
		}
	}
	return list
}

func (w writer) damageStep(d *damage, tags []string) table {
	kind := d.kind
	if slices.Contains(physicalKinds, kind) && (slices.Contains(w.traits, "magic_weapons") || w.attack != nil && w.attack.spell) {
		kind = "magical_" + kind
	}
	step := func(amount string) table { return table{"damage", amount, "damage_kind", kind, "tags", tags} }
	if d.instead != "" {
		return table{"if", d.instead, "then", step(d.other.text), "else", step(d.text)}
	}
	return step(d.text)
}

// statusSteps applies a condition whose id says all that it does, so that like effects of two creatures do not add up.
func (w writer) statusSteps(e effect) (list steps) {
	s := e.status
	tags := slices.Clone(s.tags)
	words := slices.Clone(tags)
	var triggers, immune []string
	var endsWith string
	if len(tags) > 0 && slices.Contains(conditions, tags[0]) && !slices.Contains(tags, "swallowed") {
		immune = []string{"immune_" + tags[0]}
	}
	if len(tags) > 1 && tags[0] == "poisoned" && slices.Contains(conditions, tags[1]) && w.save != nil {
		immune = append(immune, "immune_"+tags[1])
	}
	switch {
	case w.holds && slices.Contains(tags, "grappled"):
		endsWith, words, triggers = "holding", append(words, "alone"), []string{"release"}
	case slices.Contains(tags, "grappled"):
		endsWith, words = "holding", append(words, "fast")
	case slices.Contains(tags, "swallowed") || slices.Equal(tags, []string{"frightened"}):
		endsWith = "standing"
	}
	for _, tag := range []string{"slowed", "swallowed", "unhealable"} {
		if slices.Contains(tags, tag) {
			triggers = append(triggers, tag)
		}
	}
	if s.pulse != nil {
		words = append(words, statblock.ID(strings.NewReplacer("+", " plus ", "-", " less ").Replace(s.pulse.text)), s.pulse.kind, strings.TrimPrefix(s.pulseOn, "turn_"))
	}
	words = append(words, w.endingWords(e)...)
	id := strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), "_")
	if id == "frightened" {
		id += "_of_it"
	}
	if endsWith != "" {
		list = steps{{"apply", endsWith, "recipient", "actor"}}
	}
	list = append(list, table{"apply", id, "duration", unlessZero(s.rounds)})
	if slices.Contains(conditions, id) {
		return list
	}
	periodic, own := w.endings(id, e)
	w.define("conditions", id, table{
		"tags", tags, "prevents_actions", s.stuns(), "immune_traits", immune, "ends_with", endsWith, "periodic", periodic, "triggers", append(triggers, own...),
	})
	return list
}

func (w writer) endingWords(e effect) (words []string) {
	s := e.status
	if s.repeats || s.ends == inWorse {
		words = append(words, w.save.ability, fmt.Sprint(w.save.dc), map[bool]string{true: "magical"}[w.save.magical], map[bool]string{true: "hard"}[s.hard])
	}
	if s.escape > 0 {
		words = append(words, "escape", fmt.Sprint(s.escape))
	}
	words = append(words, map[bool]string{true: "until_hurt"}[s.wakes], [...]string{withOwnTurn: "for_its_turn", withSourcesTurn: "for_a_round", inWorse: "then"}[s.ends])
	if s.worse != nil {
		words = slices.Concat(words, s.worse.tags, w.endingWords(effect{status: s.worse}))
	}
	return words
}

// endings returns a condition's pulse, and defines the triggers for all else that it does in time.
func (w writer) endings(id string, e effect) (periodic table, triggers []string) {
	s, end := e.status, table{"remove", id}
	on := func(event string, list steps, more ...any) {
		if periodic == nil && more == nil && event != "damaged" {
			periodic = table{"on", event, "steps", list}
			return
		}
		triggers = append(triggers, fmt.Sprint(id, "_", len(triggers)+1))
		w.define("triggers", triggers[len(triggers)-1], slices.Concat(table{"on", event}, more, table{"steps", list}))
	}
	if s.pulse != nil && s.pulseOn == "" {
		periodic = table{"interval", 1, "steps", table{"damage", s.pulse.text, "damage_kind", s.pulse.kind}}
	} else if s.pulse != nil {
		on(s.pulseOn, steps{{"damage", s.pulse.text, "damage_kind", s.pulse.kind}})
	}
	if s.repeats || s.ends == inWorse {
		tags := addOnce([]string{w.save.ability}, s.tags...)
		if w.save.magical {
			tags = append(tags, "magical")
		}
		if s.hard {
			tags = append(tags, "hard")
		}
		outcomes := table{"saved", end}
		if s.ends == inWorse {
			outcomes = append(outcomes, "failed", append(steps{end}, w.statusSteps(effect{status: s.worse})...))
		}
		on("turn_end", steps{{"check", "save", "tags", tags, "against", w.save.dc, "on", outcomes}})
	}
	if s.escape > 0 {
		on("turn_start", steps{{"when", "!target.INCAPACITATED", "steps", steps{
			{"modify", table{"state", "budget.action", "set", 0}}, {"check", "escape", "against", s.escape, "on", table{"escaped", end}},
		}}})
	}
	if s.wakes {
		on("damaged", steps{end})
	}
	switch s.ends {
	case withOwnTurn:
		on("turn_end", steps{end})
	case withSourcesTurn: // the first turn to end with a round left, of two, is the source's next
		on("turn_end", steps{end}, "of", "everyone", "when", "condition."+id+".remaining <= 1")
	default:
	}
	return periodic, triggers
}
