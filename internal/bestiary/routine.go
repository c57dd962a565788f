package bestiary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/statblock"
)

// A routine is a way to take an action that names others, such as a multiattack.
type routine []stroke

type stroke struct {
	*action
	times  int
	dice   string  // in place of times
	when   string  // empty: always
	better *action // used in its place when that can be
}

func (r routine) worth() (sum float64) {
	for _, s := range r {
		sum += float64(s.worth * float64(s.times))
	}
	return sum
}

var (
	routineWord  = patternOf(`\d+d\d+|[a-z0-9']+|:|--`)
	alternatives = patternOf(`(?:,|--)? ?\bor (?:it |@ )?((?:can )?(?:makes? |uses? |one |two |three |four |five ))`)
	replaces     = patternOf(`in place of|instead of|replace`)
	atMostOne    = patternOf(`,? only one of which can be (.*)`)
	heads        = patternOf(`has (\w+) heads`)
	restates     = patternOf(`^in \w+(?: form| @)?, it can attack like an? [\w@]+ or a humanoid`)
	addition     = patternOf(`^if (that attack hits|it has a \w+ drawn|@ is grappling a creature), (?:@|it) can (?:also )?(.*)`)
	spellcasting = patternOf(`spellcasting to cast|\bif available| on itself`)
	attacksOften = patternOf(`^(?:@|it|he|she|they) (?:can )?attacks? (once|twice|thrice|\w+ times)(.*)`)
	prelude      = patternOf(`^(?:@|it) (?:can use|uses) (?:its )?[a-z ]+$`)
)

// readRoutine makes an action of each way that the text allows. The first has the entry's own id.
func (c *creature) readRoutine(e statblock.Entry, text string) {
	var ways []routine
	var opening routine
	var unread []string
	stride := 0
	if m := advances.find(text); m != nil {
		text, stride = "@ "+m[2], cmp.Or(number(m[1]), map[bool]int{true: c.block.Speed / 2, false: c.block.Speed}[m[1] != "its"])
	}
	sentences := slices.DeleteFunc(strings.Split(strings.TrimSuffix(text, "."), ". "), onceARound.in)
	for i, sentence := range sentences {
		sentence, swap, _ := strings.Cut(sentence, ", each of which ")
		var understood bool
		switch m := addition.find(sentence); {
		case restates.in(sentence):
			understood = true
		case m != nil && ways != nil:
			more := c.strokes(m[2])
			for i := range more {
				more[i].when = map[bool]string{true: "outcome.hit"}[m[1] == "that attack hits"]
			}
			ways[0], understood = append(ways[0], more...), more != nil
		case replaces.in(sentence) && ways != nil:
			understood = c.replace(ways[0], sentence)
		case strings.HasPrefix(sentence, "if ") || strings.Contains(sentence, "can't"):
		case strings.HasPrefix(sentence, "in ") && !strings.Contains(sentence, " form"):
		case prelude.in(sentence) && i == 0 && len(sentences) > 1:
			opening = c.strokes(sentence)
			understood = opening != nil
		default:
			found := c.ways(sentence)
			ways, understood = append(ways, found...), found != nil || strings.HasPrefix(sentence, "in ")
			if swap != "" && found != nil && !c.replace(found[0], swap) {
				unread = append(unread, swap)
			}
		}
		if !understood {
			unread = append(unread, sentence)
		}
	}
	if ways == nil {
		c.abandon(e, text)
		c.LacksDamage = c.LacksDamage || strings.Contains(text, "attack")
		return
	}
	c.skipWords(bare(e.Name), unread...)
	for _, way := range ways {
		c.addRoutine(e, slices.Concat(opening, way), stride)
	}
}

// ways reads a sentence of alternatives. One that names an action which the creature lacks, as in another form, is none.
func (c *creature) ways(sentence string) (ways []routine) {
	if m := atMostOne.find(sentence); m != nil {
		rest, once := c.strokes(strings.Replace(sentence, m[0], "", 1)), c.mentioned(m[1])
		if len(rest) != 1 {
			return nil
		}
		other := c.best(func(a *action) bool { return !slices.Contains(once, a) })
		if other == nil || len(once) == 0 {
			return []routine{rest}
		}
		return []routine{{{action: other, times: rest[0].times - 1}, {action: c.best(func(a *action) bool { return a == other || a == once[0] }), times: 1}}}
	}
	if strings.Contains(sentence, "as it has heads") {
		for _, e := range c.block.Entries {
			if m := heads.find(e.Text); m != nil {
				sentence = strings.Replace(sentence, "as many", m[1], 1)
			}
		}
	}
	for part := range strings.SplitSeq(alternatives().ReplaceAllString(sentence, "|$1"), "|") {
		way := c.strokes(part)
		if len(way) == 1 && strings.Contains(part, "a different weapon") {
			first := way[0].action
			if second := c.best(func(a *action) bool { return a != first && a.description.attack.melee }); second != nil {
				way = routine{{action: first, times: 1}, {action: second, times: way[0].times - 1}}
			}
		}
		if way != nil && !slices.ContainsFunc(ways, func(known routine) bool { return slices.Equal(known, way) }) {
			ways = append(ways, way)
		}
		if len(way) == 1 && strings.Contains(part, "any combination") { // a weaker attack is of use where it reaches further
			for _, a := range c.mentioned(part) {
				if best := way[0]; a.ready == "" && a.reach > best.reach && best.reach > 0 {
					ways = append(ways, routine{{action: a, times: best.times, dice: best.dice}})
				}
			}
		}
	}
	return ways
}

var routineFiller = strings.Fields(`the it its his her their with to and or then either attack attacks makes make uses use can also if once
	other alternatively in any combination using of form like humanoid hybrid each different weapon against same target as has heads`)

var inCounts = strings.NewReplacer("once with", "one", "twice with", "two", "thrice with", "three", " times with", "")

// strokes reads one alternative: counts, each followed by what it counts. It returns nil if it meets a word that it does not know.
func (c *creature) strokes(text string) (r routine) {
	if _, rest, ok := strings.Cut(text, "form, "); ok && strings.HasPrefix(text, "in ") {
		text = rest
	}
	if m := attacksOften.find(text); m != nil {
		text = inCounts.Replace(m[1]+" with") + m[2]
	} else if at := isRoutine().FindStringIndex(text); at != nil {
		text = text[at[1]:]
	}
	text = strings.NewReplacer("each one with a", "", "like a", "", "one use of", "one").Replace(inCounts.Replace(brackets().ReplaceAllString(text, "")))
	text = spellcasting().ReplaceAllString(text, "")
	words := routineWord().FindAllString(text, -1)
	var open stroke // a count that has met no name yet
	var manner string
	settle := func() bool {
		if open.times > 0 {
			open.action = c.best(func(a *action) bool {
				return manner == "" || manner == "melee" && a.description.attack.melee || manner == "ranged" && a.description.attack.ranged
			})
			r = append(r, open)
		}
		return open.times == 0 || open.action != nil
	}
	for i, orElse := 0, false; i < len(words); i++ {
		word := words[i]
		a, length := c.named(words[i:])
		switch {
		case a != nil && orElse && open.times == 0 && r != nil:
			if last := &r[len(r)-1]; a.worth > last.worth && a.ready == "" {
				last.action = a
			}
		case a != nil:
			open.action, open.times = a, max(open.times, 1)
			r, open, manner = append(r, open), stroke{}, ""
		case word == ":" || word == "--":
			open = stroke{}
		case word == "twice" && r != nil:
			r[len(r)-1].times = 2
		case word == "melee" || word == "ranged":
			manner = word
		case count(word) > 0 || word[0] <= '9' && strings.Contains(word, "d"):
			if !settle() {
				return nil
			}
			if open, manner = (stroke{times: count(word)}), ""; open.times == 0 {
				dice, ok := rollOf(word)
				if open = (stroke{times: max(int(dice.mean), 1), dice: dice.text}); !ok || dice.mean > 20 {
					return nil
				}
			}
		case slices.Contains(routineFiller, word):
		case c.lacks(words[i:]) > 0: // which has been reported by itself
			i, open = i+c.lacks(words[i:])-1, stroke{}
		case !orElse:
			return nil
		}
		if orElse = word == "or" || orElse && slices.Contains([]string{"its", "with"}, word); a != nil {
			i += length - 1
		}
	}
	if !settle() {
		return nil
	}
	return r
}

// starts returns the length of a name if some words start with it, in the singular or the plural.
func starts(words []string, name string) int {
	own := routineWord().FindAllString(strings.ToLower(name), -1)
	if len(own) == 0 || len(own) > len(words) || !slices.EqualFunc(own, words[:len(own)], func(x, y string) bool {
		return strings.TrimSuffix(x, "s") == strings.TrimSuffix(y, "s")
	}) {
		return 0
	}
	return len(own)
}

// named returns the action whose name some words start with, and the length of that.
func (c *creature) named(words []string) (found *action, length int) {
	for _, a := range c.actions {
		if n := starts(words, a.name); n > length && a.section == statblock.Actions {
			found, length = a, n
		}
	}
	if found == nil && starts(words, "spellcasting") > 0 {
		for _, a := range c.actions {
			if a.spell && a.section == statblock.Actions && a.target == "hostile_entity" && (found == nil || a.worth > found.worth) {
				found, length = a, 1
			}
		}
	}
	for _, a := range c.actions { // "its touch" for a Healing Touch
		if own := strings.Fields(a.name); found == nil && len(own) == 2 && a.description != nil && a.section == statblock.Actions && starts(words, own[1]) > 0 && own[1] != "Attack" {
			found, length = a, 1
		}
	}
	return found, length
}

// lacks returns the length of the name that some words start with, if that is an action's which is not played.
func (c *creature) lacks(words []string) (length int) {
	for _, name := range c.Unplayed {
		length = max(length, starts(words, name))
	}
	return length
}

func (c *creature) mentioned(text string) (found []*action) {
	words := routineWord().FindAllString(text, -1)
	for i := 0; i < len(words); i++ {
		if a, length := c.named(words[i:]); a != nil {
			found, i = append(found, a), i+length-1
		}
	}
	return found
}

// best returns the most telling of the attacks that can always be made, and pass a test.
func (c *creature) best(test func(*action) bool) (best *action) {
	for _, a := range c.actions {
		if a.description != nil && a.description.attack != nil && a.ready == "" && a.description.only == nil && a.section == statblock.Actions && test(a) && (best == nil || a.worth > best.worth) {
			best = a
		}
	}
	return best
}

// replace lets an action stand in for one stroke, if it is the better.
func (c *creature) replace(way routine, sentence string) bool {
	sentence = spellcasting().ReplaceAllString(sentence, "")
	others := c.mentioned(sentence)
	stands, others := others[:min(len(others), 1)], others[min(len(others), 1):]
	if replaced, with, ok := strings.Cut(sentence, " with "); ok && strings.Contains(replaced, "replace") {
		stands, others = c.mentioned(with), c.mentioned(replaced)
	}
	if len(stands) == 0 {
		return false
	}
	stand := slices.MaxFunc(stands, func(x, y *action) int { return cmp.Compare(x.worth, y.worth) })
	var weakest *stroke
	for i := range way {
		if s := &way[i]; s.description != nil && s.description.attack != nil && (len(others) == 0 || slices.Contains(others, s.action)) && (weakest == nil || s.worth < weakest.worth) {
			weakest = s
		}
	}
	if weakest != nil && stand.worth > weakest.worth && !strings.Contains(sentence, "its two") && !strings.Contains(sentence, "two attacks") {
		weakest.better = stand
	}
	return weakest != nil
}

// addRoutine makes an action that first closes in by up to a stride, in feet.
func (c *creature) addRoutine(e statblock.Entry, way routine, stride int) {
	a := c.newAction(e)
	a.worth = way.worth()
	for _, s := range way {
		if s.reach > 0 && s.description != nil && s.description.attack != nil {
			a.reach = min(cmp.Or(a.reach, s.reach), s.reach)
		}
		if stride > 0 && a.steps == nil {
			a.steps = steps{{"move", fmt.Sprintf("-clamp(distance - %d, 0, %d)", max(s.reach, 5), stride), "recipient", "actor"}}
		}
		if s.better != nil {
			a.steps = append(a.steps, table{"if", cmp.Or(all(s.better.ready, s.better.usable()), "1"), "then", table{"use", s.better.id}, "else", table{"use", s.id}})
			s.times--
			if a.worth += s.better.worth - s.worth; s.better.ready != "" {
				a.worth++ // so that it comes before that action alone
			}
		}
		var repeat any
		if s.dice != "" {
			repeat = s.dice
		} else if s.times > 1 {
			repeat = s.times
		}
		if s.times > 0 {
			a.steps = append(a.steps, table{"when", s.when, "use", s.id, "repeat", repeat})
		}
	}
	if a.reach > 0 {
		a.reach += stride
	}
	switch {
	case len(a.steps) == 0:
		c.actions = c.actions[:len(c.actions)-1]
	case len(way) == 1 && way[0].times == 1:
		a.when = all(way[0].ready, way[0].usable())
	case e.Section == statblock.Actions:
		a.when = "!actor.tag.slowed"
	}
}

// usable returns a test that an action has a target, where it is choosy.
func (a *action) usable() string {
	if a.description == nil || a.description.only == nil {
		return ""
	}
	if a.description.swallows() {
		return all(all(a.description.only...), "!target.tag.swallowed")
	}
	return all(a.description.only...)
}
