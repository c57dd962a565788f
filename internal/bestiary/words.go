package bestiary

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/balancelab/balancelab/internal/statblock"
)

// self stands in a text for the creature whose text it is.
const self = "@"

var (
	physicalKinds = []string{"bludgeoning", "piercing", "slashing"}
	otherKinds    = strings.Fields("acid cold fire force lightning necrotic poison psychic radiant thunder")
	conditions    = strings.Fields("blinded charmed deafened frightened grappled incapacitated paralyzed petrified poisoned prone restrained stunned unconscious")
	counts        = strings.Fields("one two three four five six seven eight nine ten")
)

// A pattern is a regular expression with the shorthands below. It is compiled when it is first
// used, so that no other command pays for it.
type pattern func() *regexp.Regexp

func patternOf(text string) pattern {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.NewReplacer(
			"<roll>", `(\d+ ?\( ?\d+ ?d ?\d+(?: ?[+-] ?\d+(?:d\d+)?)* ?\)|\d+d\d+(?: ?[+-] ?\d+(?:d\d+)?)*|\d+)`,
			"<kind>", "(?:"+strings.Join(slices.Concat(physicalKinds, otherKinds), "|")+")",
			"<ability>", "(?:"+strings.Join(statblock.Abilities[:], "|")+")",
			"<size>", "("+strings.Join(statblock.Sizes, "|")+")",
			"<foe>", `(?:(?:the|that|a|each|an?y) (?:\w+ )?(?:target|creature)|target|it)`,
			"<rest>", `[^.]*`,
		).Replace(text))
	})
}

func (p pattern) in(text string) bool { return p().MatchString(text) }

func (p pattern) find(text string) []string { return p().FindStringSubmatch(text) }

var (
	feetAtAnEnd = patternOf(`\bft\.+( [A-Z]|$)`)
	feetWithin  = patternOf(`\bft\b\.?`)
	feetOfAreas = patternOf(`(\d)(?:[- ]?feet\.?|')[- ](cone|line|radius|sphere|emanation)`)
	squareDice  = patternOf(`\[(\d+d\d+(?: ?[+-] ?\d+)?)\]`)
	averageLast = patternOf(`\b(\d+d\d+(?: ?[+-] ?\d+)?) \((\d+)\)`)
	bareDice    = patternOf(`([a-z:] )\((\d+d\d+(?: ?[+-] ?\d+)?)\)`)
	nounPhrase  = patternOf(`\b(?:the|this)((?: [a-z-]+){1,4})`)
	brackets    = patternOf(` ?\([^()]*\)`)
)

// prose returns an entry's text in lower case, with one spelling of feet, of rolls and of the creature itself.
func (c *creature) prose(text string) string {
	text = feetWithin().ReplaceAllString(feetAtAnEnd().ReplaceAllString(text, "feet.$1"), "feet")
	text = strings.NewReplacer(self, "", "paralysed", "paralyzed", " .", ".", "spell-casting", "spellcasting", "--", " -- ").Replace(strings.ToLower(text))
	text = feetOfAreas().ReplaceAllString(strings.Join(strings.Fields(text), " "), "$1-foot $2")
	text = bareDice().ReplaceAllString(averageLast().ReplaceAllString(squareDice().ReplaceAllString(text, "($1)"), "$2 ($1)"), "$1$2")
	own := strings.Fields(strings.NewReplacer(",", "", "(", "", ")", "", "/", " ").Replace(strings.ToLower(c.Name) + " " + c.block.Type))
	isOwn := func(word string) bool {
		return !slices.Contains([]string{"of", "the", "form", "target", "creature"}, word) &&
			slices.ContainsFunc(own, func(name string) bool { return name == word || len(word) > 4 && strings.HasSuffix(name, word) })
	}
	var out strings.Builder
	for {
		at := nounPhrase().FindStringSubmatchIndex(text)
		if at == nil {
			return out.String() + text
		}
		end := at[2]
		for word := range strings.FieldsSeq(text[at[2]:at[3]]) {
			if !isOwn(word) {
				break
			}
			end += 1 + len(word)
		}
		if end == at[2] || strings.HasPrefix(text[end:], " damage") {
			out.WriteString(text[:end])
		} else {
			out.WriteString(text[:at[0]] + self)
		}
		text = text[end:]
	}
}

// bare returns an entry's name without its limits.
func bare(name string) string { return brackets().ReplaceAllString(name, "") }

// number reads digits that a pattern has matched.
func number(text string) int {
	n, _ := strconv.Atoi(strings.ReplaceAll(text, " ", "")) // at its greatest if there are too many
	return bounded(n)
}

// bounded keeps a figure within what the rules can hold.
func bounded(n int) int { return min(max(n, -10_000), 10_000) }

// count reads a number from one to ten, or returns 0.
func count(word string) int {
	if word == "a" || word == "an" {
		return 1
	}
	if n := number(word); n <= len(counts) && n > 0 {
		return n
	}
	return 1 + slices.Index(counts, word)
}

func sizeOf(word string) int { return 1 + slices.Index(statblock.Sizes, word) }

// A roll is dice or a plain number.
type roll struct {
	text    string
	mean    float64
	printed int // the average beside the dice, or else their own
}

var (
	rollParts = patternOf(`^(?:(\d+)\()?([1-9]\d{0,2}d[1-9]\d{0,2}(?:\+[1-9]\d{0,2}d[1-9]\d{0,2}|[+-]\d+){0,5})\)?$`)
	rollTerm  = patternOf(`([+-]?\d+)(?:d(\d+))?`)
)

func rollOf(text string) (r roll, ok bool) {
	text = strings.ReplaceAll(text, " ", "")
	m := rollParts.find(text)
	if m == nil || !strings.Contains(text, "d") {
		n := number(text)
		return roll{strconv.Itoa(n), float64(n), n}, text != "" && strings.Trim(text, "0123456789") == ""
	}
	flat, most := 0, 0
	for _, term := range rollTerm().FindAllStringSubmatch(m[2], -1) {
		n, sides := number(term[1]), number(term[2])
		if sides == 0 {
			flat += n
			continue
		}
		r.text, r.mean, most = fmt.Sprintf("%s+%dd%d", r.text, n, sides), r.mean+float64(n*(sides+1))/2, most+n*sides
	}
	if r.text, r.mean = r.text[1:], r.mean+float64(flat); flat != 0 {
		r.text += fmt.Sprintf("%+d", flat)
	}
	if r.printed = int(r.mean); m[1] != "" {
		r.printed = number(m[1])
	}
	return r, most+flat > 0
}
