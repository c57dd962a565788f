package statblock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
)

// A label starts a field of a block's head, and runs to the next.
var label = lazy.Regexp(`(?i)\b(armou?r class|ac|initiative|hit points|hp|speed|saving throws|saves|skills|(?:damage )?vulnerabilities|` +
	`(?:damage )?resistances?|(?:damage |condition )?immunities|gear|senses|languages|challenge(?: rating)?|cr|proficiency bonus|pb|s ?tr|strength)\b:?`)

var (
	leadingNumber = lazy.Regexp(`^[+-]? ?\d[\d,]*`)
	bracketedDice = lazy.Regexp(`\((\d+ ?d ?\d+(?: ?[+-] ?\d+)?)\)`)
	fraction      = lazy.Regexp(`^(\d+)(?:/([1-9]\d*)|\.(\d+))?`)
	printedSave   = lazy.Regexp(`\b(str|dex|con|int|wis|cha)[a-z]* ?([+-] ?\d+)`)
)

var (
	challenge  = lazy.Regexp(`(?i)\b(challenge|cr)\b`)
	otherField = lazy.Regexp(`(?i)^(xp|alignment|type|size|environments?|habitat|treasure|source|dex|con|int|wis|cha|passive perception)$| ft$`)
	gluedScore = lazy.Regexp(`\bstr(\d|dex)`)
	metres     = lazy.Regexp(`\d ?m\b`)
	prose      = lazy.Regexp(`^\p{Lu}\S*( \S+)?( \p{Ll}\S*){3}`)
)

// endsHead reports whether the figures are over. Once the challenge rating has been given, any sentence ends them.
func endsHead(lines []line, rated bool) bool {
	if _, isHeading := headingOf(lines[0]); isHeading {
		return true
	}
	e, length := entryAt(lines)
	if at := label().FindStringIndex(lines[0].text); at != nil && at[0] == 0 { // but "Speed Burst" is a trait
		return len(e.Name) > at[1] && !strings.ContainsAny(e.Name, "0123456789") && prose().MatchString(e.Text)
	}
	if length > 0 && e.Name != lines[0].text {
		return !otherField().MatchString(e.Name)
	}
	return lines[0].title || rated && (length > 0 || prose().MatchString(lines[0].text))
}

// readHead reads the figures, however they are spread over lines, and returns the lines that follow them.
func (b *Block) readHead(lines []line) (rest []line) {
	var head []string
	for rated := false; len(lines) > 0 && !endsHead(lines, rated); {
		rated = rated || challenge().MatchString(lines[0].text)
		if m := sizeLine().FindStringSubmatch(strings.ToLower(lines[0].text)); m != nil && b.Size == 0 {
			b.Size, b.Type = 1+slices.Index(Sizes, m[1]), m[2]
		} else {
			head = append(head, strings.ToLower(lines[0].text))
		}
		lines = lines[1:]
	}
	text, fields := gluedScore().ReplaceAllString(strings.Join(head, " "), "str $1"), map[string]string{}
	marks := append(label().FindAllStringSubmatchIndex(text, 200), []int{len(text)})
	for i, m := range marks[:len(marks)-1] {
		key, value := strings.TrimPrefix(strings.TrimPrefix(text[m[2]:m[3]], "damage "), "condition "), strings.TrimSpace(text[m[1]:marks[i+1][0]])
		switch key {
		case "immunities":
			fields[key] += "; " + value
		case "str", "s tr", "strength":
			if _, read := fields["scores"]; !read {
				fields["scores"] = value
			} else {
				fields["saves"] += " str " + value
			}
		default:
			fields[key] = cmp.Or(fields[key], value)
		}
	}
	b.readFields(func(keys ...string) (value string) {
		for _, key := range keys {
			value += fields[key]
		}
		return value
	})
	return lines
}

func (b *Block) readFields(field func(keys ...string) string) {
	health := field("hit points", "hp")
	b.AC, b.HP = number(leadingNumber().FindString(field("armor class", "armour class", "ac"))), number(leadingNumber().FindString(health))
	if m := bracketedDice().FindStringSubmatch(health); m != nil {
		b.HitDice = m[1]
	}
	b.Speed, b.Senses = bestSpeed(cmp.Or(field("speed"), "30")), field("senses")
	if metres().MatchString(field("speed")) {
		b.doubtf("its distances are in metres, and are played as so many feet; write them in feet")
	}
	b.Vulnerabilities, b.Resistances, b.Immunities = field("vulnerabilities"), field("resistances", "resistance"), field("immunities")
	if text := leadingNumber().FindString(field("initiative")); text != "" {
		b.Initiative = new(number(text))
	}
	if m := fraction().FindStringSubmatch(field("challenge", "challenge rating", "cr")); m != nil {
		var rating float64
		_, _ = fmt.Sscan(m[1]+"."+m[3]+"0", &rating) // it has only digits
		b.Rating = new(min(rating/float64(max(number(m[2]), 1)), 1000))
	}
	b.readScores(field("scores"))
	for _, m := range printedSave().FindAllStringSubmatch(field("saving throws")+" "+field("saves"), -1) {
		b.Saves[slices.IndexFunc(Abilities[:], func(a string) bool { return a[:3] == m[1] })] = new(number(m[2]))
	}
}

var figure = lazy.Regexp(`[+-] ?\d+|\(\d+\)|\d+`)

// readScores takes six numbers without a sign. Those with one that follow each are its modifier and its save.
func (b *Block) readScores(text string) {
	at, signed := -1, 0
	figures := figure().FindAllString(text, 40)
	stacked := len(figures) >= 12 && !strings.ContainsAny(strings.Join(figures[:6], ""), "+-(") // a row of scores over a row of modifiers
	for i, f := range figures {
		n := number(strings.Trim(f, "()"))
		switch {
		case stacked && i >= 6:
			at, signed = i%6, i/6-1
		case n != 0 && !strings.ContainsAny(f, "+-("):
			if at, signed = at+1, 0; at == len(b.Scores) {
				return
			}
			b.Scores[at] = n
			continue
		case at < 0:
			continue
		}
		if signed++; signed == 2 {
			b.Saves[at] = &n
		} else if score := b.Scores[at]; signed == 1 && n != Modifier(score) {
			b.doubtf("%s %d gives %+d, which is played, and not the printed %+d", Abilities[at], score, Modifier(score), n)
		}
	}
}
