package bestiary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A description is what the text of an attack, a breath or an aura says.
type description struct {
	attack *attack
	save   *save
	reach  int      // feet; 0 is any
	area   table    // nil for single targets
	bolts  int      // how often it strikes, if more than once
	only   []string // tests of whom it can be aimed at
	holds  bool     // while it holds one creature, it cannot be used on another
	gloats bool     // it has advantage on whoever it holds
	sure   bool     // it cannot miss whoever it holds
	inures inuring
	tests  string // all the circumstances that it asks about

	effects []effect
	rolls   []roll   // all that the text prints
	unread  []string // what no clause accounts for
}

// An inuring says who is immune to a description from then on.
type inuring uint8

const (
	nobody inuring = iota
	whoSaves
	whoIsTried
)

type attack struct {
	bonus, short  int // short is the range beyond which it has disadvantage
	melee, ranged bool
	spell         bool
	edge          string // a test under which it has advantage
}

type save struct {
	ability string // three letters
	dc      int
	half    int  // how many of the effects come before the words that halve damage on a success
	orElse  bool // its failure is only the rest of its sentence
	magical bool
	when    string
}

// An effect is exactly one of damage, a status and a step that needs no more words.
type effect struct {
	onFailure bool // of the save; else it comes with the hit, or of itself
	when      string

	damage *damage
	status *status
	step   table
	worth  float64 // of the step, in points of damage
}

type damage struct {
	roll
	kind    string
	instead string // a test under which other is rolled
	other   roll
}

// A status is conditions that come and go together.
type status struct {
	tags    []string
	rounds  int // 0 is for the fight
	ends    ending
	worse   *status // what it turns into, if it ends inWorse
	repeats bool    // its save, at the end of each turn
	hard    bool    // with disadvantage
	wakes   bool    // damage ends it
	escape  int     // the DC of a Strength check that the victim spends its actions on
	pulse   *damage
	pulseOn string // an event of the victim's, or empty for the start of the source's turns
}

type ending uint8

const (
	inTime ending = iota
	withOwnTurn
	withSourcesTurn
	inWorse // at the end of its next turn, unless a second save succeeds
)

// A reader reads a description, from left to right.
type reader struct {
	description
	failing bool   // the effects that follow are those of a failed save
	when    string // and depend on this
}

var (
	attackLine = patternOf(`^(melee or ranged|melee|ranged)( weapon| spell)? attack(?: roll)? ?[:.]? ?([+-]? ?\d+)(?: to hit)?(.*?)[.,]? ?` +
		`(?:\bhit ?[:.] ?|\b(\d+ ?\(\d+ ?d|\d+d\d|\d+ <kind>))`)
	edge             = patternOf(`\(with advantage if ([^()]*)\)`)
	reachOf          = patternOf(`reach (\d+)`)
	rangeOf          = patternOf(`range (\d+)(?: feet)?(?: ?/ ?(\d+))?`)
	saveLine         = patternOf(`\b(<ability>) saving throw: dc (\d+)(.*?)[.,]? (?:(?:first|1st) failure:?|failure:)`)
	firstDescription = patternOf(`(?:must (?:then )?(?:succeed on|make)|to make) a dc \d+|\btakes \d|\bregains \d`)
	filler           = patternOf(`^(?:[ ,.;:]+|-- |(?:<foe>|and|then|also|plus|in addition|the|an?|is|be|becomes?|magically|must|to|takes?|taking|has|have|falls?|knocked|extra|additional)\b)`)
	// A qualifier takes back the clause before it, which would otherwise always hold.
	qualifier = patternOf(`^(?:if|unless|while|when|whenever|for (?:every|each)|every|at the|only|instead)\b`)
)

// readDescription reads prose.
func readDescription(text string) *description {
	r := &reader{}
	if m := attackLine.find(text); m != nil {
		r.readAttack(m)
		text = text[len(m[0])-len(m[5]):]
	} else if at := saveLine().FindStringSubmatchIndex(text); at != nil {
		r.readAim(text[:at[0]] + text[at[6]:at[7]])
		r.openSave(text[at[2]:at[3]], text[at[4]:at[5]], strings.Contains(text, "magic"))
		text = text[at[1]:]
	} else if at := firstDescription().FindStringIndex(text); at != nil {
		r.readAim(text[:at[0]])
		text = text[at[0]:]
	}
	r.readClauses(text)
	if !slices.ContainsFunc(r.effects, func(e effect) bool { return e.onFailure }) { // no save is made
		r.inures = nobody
	}
	return &r.description
}

func (r *reader) readAttack(m []string) {
	a := &attack{bonus: number(m[3]), melee: strings.Contains(m[1], "melee"), ranged: strings.Contains(m[1], "ranged"), spell: m[2] == " spell"}
	r.attack, r.reach = a, 5
	if reach := reachOf.find(m[4]); reach != nil {
		r.reach = max(number(reach[1]), 5)
	}
	if far := rangeOf.find(m[4]); far != nil && a.ranged {
		if r.reach = max(number(far[1]), number(far[2]), 5); far[2] != "" {
			a.short = number(far[1])
		}
	} else if !a.melee {
		r.reach = 0
	}
	aim := m[4]
	r.unread = append(r.unread, crowdIn(aim)...)
	if clause := edge.find(aim); clause != nil {
		if test, ok := r.testOf(clause[1]); ok && !strings.Contains(test, hadAdvantage) {
			a.edge, aim = test, strings.Replace(aim, clause[0], "", 1)
		}
	}
	if r.readWhom(aim); strings.Contains(aim, "advantage") || strings.Contains(aim, "(+") && !strings.Contains(aim, "shillelagh") {
		r.unread = append(r.unread, strings.Trim(cmp.Or(brackets().FindString(aim), aim), " (),"))
	}
}

var (
	cone     = patternOf(`(\d+)[- ]foot cone`)
	line     = patternOf(`(\d+)[- ]foot(?:-long,? (?:\d+-foot-wide )?| )line|line (?:of \w+ )?that is (\d+) feet long`)
	wide     = patternOf(`(\d+)(?: feet |-foot-)wide`)
	radius   = patternOf(`(\d+)-foot[- ](?:radius|sphere|emanation)|(?:each|every|any|\ball (?:other )?(?:creatures|enemies)) [^.]*?within (\d+) feet|each creature in @'s space|one or more`)
	within   = patternOf(`within (\d+) feet`)
	atAPoint = patternOf(`a point [^.]*?within (\d+) feet`)
	bolts    = patternOf(`creates (\w+) bolts`)
	crowd    = patternOf(`\b(?:each|every|all|(?:up to )?(?:two|three|four|five|six|\d+)) (?:\w+ )?(?:creatures?|targets?|enem(?:y|ies)|all(?:y|ies))\b[^.,]*?(?:[.,]|$)`)
	weighty  = patternOf(`\d+d\d+|\bdamage\b|advantage|underwater|ethereal|concentration|\bwall\b|^(?:if|while) @ (?:has|is)|^@ $`)
)

// readAim reads the words before a save, which say whom it falls on.
func (r *reader) readAim(text string) {
	if m := within.find(text); m != nil {
		r.reach = number(m[1])
	} else if strings.HasPrefix(text, "@ touches") {
		r.reach = 5
	}
	if m := cone.find(text); m != nil {
		r.reach, r.area = 0, table{"cone", max(number(m[1]), 5), "angle", 53}
	} else if m := line.find(text); m != nil {
		r.reach, r.area = 0, table{"line", max(number(m[1]+m[2]), 5), "width", max(number(append(wide.find(text), "", "")[1]), 5)}
	} else if m := radius.find(text); m != nil {
		r.area = table{"radius", max(cmp.Or(number(m[1]+m[2]), r.reach), 5)}
		if point := atAPoint.find(text); point != nil {
			r.reach = number(point[1])
		} else {
			r.reach, r.area = 0, append(r.area, "around", "actor")
		}
	} else if m := bolts.find(text); m != nil {
		r.bolts = count(m[1])
	}
	if r.readWhom(text); weighty.in(text) {
		r.unread = append(r.unread, text)
	} else if r.area == nil && r.bolts == 0 && !slices.Contains(r.only, "target.tag.grappled") { // it holds one at a time
		r.unread = append(r.unread, crowdIn(text)...)
	}
}

// crowdIn returns the words, if any, by which a text asks for several targets.
func crowdIn(text string) []string {
	if m := crowd.find(text); m != nil {
		return []string{strings.Trim(m[0], " .,")}
	}
	return nil
}

var whom = []struct {
	pattern
	test string
}{
	{patternOf(`grappled by @, incapacitated,? or restrained`), "(target.ROOTED || target.INCAPACITATED)"},
	{patternOf(`creatures? grappled by (?:@|it)|(?:it|@) is grappling`), "target.tag.grappled"},
	{patternOf(`charmed by (?:@|it)`), "target.tag.charmed"},
	{patternOf(`one prone|has the prone condition`), "target.tag.prone"},
	{patternOf(`one frightened`), "target.tag.frightened"},
	{patternOf(`not grappled`), "!target.tag.grappled"},
	{patternOf(`non-undead`), "!target.trait.undead"},
	{patternOf(`living creature`), "!target.trait.undead && !target.trait.construct"},
}

var (
	notOfType = patternOf(`that isn't an? (\w+)`)
	ofType    = patternOf(`\b(?:one|any|each|that is(?: an?)?) (` + strings.Join(creatureTypes, "|") + `)\b`)
	upToSize  = patternOf(`<size> or smaller`)
)

func (r *reader) readWhom(text string) {
	for _, w := range whom {
		if w.in(text) {
			r.only = append(r.only, w.test)
			break
		}
	}
	if m := notOfType.find(text); m != nil {
		r.only = append(r.only, "!target.trait."+m[1])
	}
	if m := ofType.find(text); m != nil {
		r.only = append(r.only, "target.trait."+m[1])
	}
	if m := upToSize.find(text); m != nil {
		r.only = append(r.only, fmt.Sprint("target.SIZE <= ", sizeOf(m[1])))
	}
}

// readClauses skips to the end of its sentence wherever it meets words that it does not know.
func (r *reader) readClauses(text string) {
	before, since := len(r.effects), text // the last clause that had an effect, if it is in this sentence
next:
	for text != "" {
		for _, c := range clauses {
			if m := c.find(text); m != nil {
				had := len(r.effects)
				if !c.read(r, m) {
					continue
				}
				if before = had; len(r.effects) > had {
					since = text
				}
				text = text[len(m[0]):]
				continue next
			}
		}
		if skipped := filler().FindString(text); skipped != "" && !strings.HasPrefix(text[len(skipped):], "'s") {
			if text = text[len(skipped):]; strings.Contains(skipped, ".") {
				before = len(r.effects)
			} else if strings.ContainsAny(skipped, ",;") && !strings.HasPrefix(text, "unless") || skipped == "and" {
				before = len(r.effects)
			}
			continue
		}
		if qualifier.in(text) && before < len(r.effects) {
			r.effects, text = r.effects[:before], since
		}
		sentence, rest, _ := strings.Cut(text, ".")
		r.unread, text, before = append(r.unread, sentence), rest, len(r.effects)
	}
}

func (r *reader) add(e effect) bool {
	e.onFailure, e.when = r.failing, all(r.when, e.when)
	r.effects = append(r.effects, e)
	return true
}

func (r *reader) openSave(ability, dc string, magical bool) bool {
	if r.save != nil {
		return false
	}
	r.save = &save{ability: ability[:3], dc: number(dc), magical: magical, when: r.when}
	r.failing, r.when = true, ""
	return true
}

func (r *reader) damageOf(text, kind string) *damage {
	roll, ok := rollOf(text)
	if !ok {
		return nil
	}
	r.rolls = append(r.rolls, roll)
	return &damage{roll: roll, kind: kind}
}

// lastStatus returns the status that the text is speaking of, or nil.
func (r *reader) lastStatus() *status {
	for _, e := range slices.Backward(r.effects) {
		if e.status != nil {
			return cmp.Or(e.status.worse, e.status)
		}
	}
	return nil
}

// inflict adds to the status of this branch, or starts one.
func (r *reader) inflict(tags ...string) *status {
	for _, e := range slices.Backward(r.effects) {
		if e.status != nil && e.onFailure == r.failing && e.when == r.when {
			e.status.tags = addOnce(e.status.tags, tags...)
			return e.status
		}
	}
	s := &status{tags: tags}
	if last := r.lastStatus(); last != nil && strings.HasPrefix(r.when, "margin") { // a worse failure, for as long
		s.rounds, s.ends, s.repeats = last.rounds, last.ends, last.repeats
	}
	r.add(effect{status: s})
	return s
}

// amend changes the last status, if there is one.
func (r *reader) amend(change func(*status)) bool {
	s := r.lastStatus()
	if s != nil {
		change(s)
	}
	return s != nil
}

// Rough worths, in points of damage, by which a creature's options are put in order.
const (
	worthOfAStun = 12
	worthOfAHex  = 3
	usualCrowd   = 2 // targets in an area
)

// worth is that of the description if it lands.
func (d *description) worth() (sum float64) {
	for _, e := range d.effects {
		part := e.worth
		switch {
		case e.damage != nil:
			part = e.damage.mean
		case e.status != nil && (e.status.stuns() || e.status.worse != nil):
			part = worthOfAStun
		case e.status != nil:
			part = worthOfAHex
		}
		if e.status != nil && e.status.pulse != nil {
			part += e.status.pulse.mean
		}
		if e.onFailure && d.attack != nil {
			part /= 2
		}
		sum += part
	}
	if d.area != nil {
		sum *= usualCrowd
	}
	return sum * float64(max(d.bolts, 1))
}

func (s *status) stuns() bool {
	return slices.ContainsFunc(s.tags, func(tag string) bool {
		return slices.Contains([]string{"incapacitated", "paralyzed", "stunned", "unconscious"}, tag)
	})
}
