package bestiary

import (
	"fmt"
	"strings"
)

const (
	hadAdvantage = "favoured"
	ranFeet      = "condition.charging.feet"
)

// circumstances are what may follow an "if", each with its test.
var circumstances = []struct {
	pattern
	test func(m []string) string
}{
	{whole(`<foe> is a creature(?: or a flammable object(?: that isn't being worn or carried)?)?`), always("")},
	{whole(`<foe> is (?:a )?<size> or smaller(?: creature)?`), func(m []string) string { return fmt.Sprint("target.SIZE <= ", sizeOf(m[1])) }},
	{whole(`<foe> (?:is a creature that )?has (\d+) hit points or fewer`), func(m []string) string { return fmt.Sprint("target.HP <= ", number(m[1])) }},
	{whole(`<foe> is an? (non-)?(` + strings.Join(creatureTypes, "|") + `)(?: creature)?`), func(m []string) string {
		return map[bool]string{true: "!"}[m[1] != ""] + "target.trait." + m[2]
	}},
	{whole(`the target (?:is|has the) (` + strings.Join(conditions, "|") + `)(?: condition| by @)?`), func(m []string) string { return "target.tag." + m[1] }},
	{whole(`@ (?:has half of its hit points or fewer|is bloodied)`), always("HP * 2 <= MAX_HP")},
	{whole(`the target is bloodied`), always("target.HP * 2 <= target.MAX_HP")},
	{whole(`the target (?:doesn't have all|is missing any of) its hit points`), always("target.HP < target.MAX_HP")},
	{whole(`(?:the attack roll had advantage|@ had advantage on the attack roll)`), always(hadAdvantage)},
	{whole(`@ moved (?:at least )?(\d+)\+? feet straight toward <foe> immediately before the hit`), func(m []string) string { return fmt.Sprint(ranFeet, " >= ", number(m[1])) }},
}

func whole(text string) pattern { return patternOf("^" + text + "$") }

func always(test string) func([]string) string { return func([]string) string { return test } }

// testOf reads circumstances that "and" joins.
func (r *reader) testOf(text string) (test string, ok bool) {
next:
	for part := range strings.SplitSeq(strings.TrimSpace(text), " and ") {
		for _, c := range circumstances {
			if m := c.find(part); m != nil {
				test = all(test, c.test(m))
				continue next
			}
		}
		return "", false
	}
	if r.attack == nil && strings.Contains(test, hadAdvantage) {
		return "", false
	}
	r.tests = all(r.tests, test)
	return test, true
}
