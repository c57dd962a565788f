package statblock

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
)

// A line is one of the text, without its markup. None is empty.
type line struct {
	text   string
	number int
	apart  bool // an empty line or a rule stands before it
	bold   bool // it starts with emphasis
}

var (
	breakTag  = lazy.Regexp(`(?i)<br\s*/?>|</(p|div|h\d|tr|li)>`)
	markup    = lazy.Regexp(`</?[a-zA-Z][^<>]*>|\{\{[\w,:#-]*|\}\}|::|\||\\(page|column)\w*|^[\s>]*([-+•]\s|#+)?`)
	link      = lazy.Regexp(`\[([^\[\]]*)\]\([^()]*\)`)
	emphasis  = strings.NewReplacer("*", "", "_", "", "`", "", `\`, "")
	startBold = lazy.Regexp(`^[\s>]*(\*\*|__)`)
)

func linesOf(text string) (lines []line) {
	apart := false
	for i, whole := range strings.Split(plain(html.UnescapeString(text)), "\n") {
		for _, raw := range breakTag().Split(whole, -1) {
			bare := emphasis.Replace(markup().ReplaceAllString(link().ReplaceAllString(raw, "$1"), " "))
			bare = strings.ReplaceAll(strings.Join(strings.Fields(bare), " "), " .", ".")
			if strings.Trim(bare, "-:= ") == "" {
				apart = true
				continue
			}
			lines, apart = append(lines, line{bare, i + 1, apart, startBold().MatchString(raw)}), false
		}
	}
	return lines
}

var (
	armorLine = lazy.Regexp(`(?i)^(armou?r class|ac)\b:? ?(\d|$)`)
	sizeLine  = lazy.Regexp(`(?i)^(?:size:? )?(` + strings.Join(Sizes, "|") + `)\b(?: or \w+)?,? ?([^,]*)`)
	typeWord  = lazy.Regexp(`(?i),|\b(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)s?\b`)
)

// readPasted finds each block by its armour class, above which stand its size and its name.
func readPasted(file, text string) (blocks []*Block, notes diag.List, err error) {
	lines := linesOf(text)
	var starts []int
	floor := 0
	for i, l := range lines {
		if !armorLine().MatchString(l.text) || i == floor || !hitPointsFollow(lines[i:]) {
			continue
		}
		name := i - 1
		for at := i - 1; at > max(i-4, floor); at-- {
			if sizeLine().MatchString(lines[at].text) && typeWord().MatchString(lines[at].text) {
				name = at - 1
				break
			}
		}
		starts, floor = append(starts, name), i+1
	}
	if starts == nil {
		first := append(lines, line{number: 1})[0]
		return nil, nil, diag.List{{File: file, Line: first.number, Message: `this is no stat block, which has a name, ` +
			`then a line such as "Armor Class 13" or "AC 13", and then "Hit Points 45" or "HP 45"`}}
	}
	if starts[0] > 0 {
		notes = diag.List{{File: file, Line: lines[0].number, Message: fmt.Sprintf("not read: what stands before the stat block on line %d", lines[starts[0]].number)}}
	}
	for i, start := range starts {
		end := len(lines)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		b := &Block{File: file, Line: lines[start].number, Name: lines[start].text, ID: ID(lines[start].text)}
		b.readEntries(b.readHead(lines[start+1 : end]))
		blocks = append(blocks, b)
	}
	return blocks, notes, nil
}

var hitPoints = lazy.Regexp(`(?i)\b(hit points|hp)\b:? ?(\d|$)`)

// hitPointsFollow tells a block's armour class from one that a wrapped sentence happens to put first on a line.
func hitPointsFollow(lines []line) bool {
	return !strings.HasSuffix(lines[0].text, ".") && !strings.ContainsAny(lines[0].text[:min(len(lines[0].text), 6)], ",;") &&
		slices.ContainsFunc(lines[:min(len(lines), 8)], func(l line) bool { return hitPoints().MatchString(l.text) })
}

var headings = map[string]Section{
	"traits": Traits, "special traits": Traits, "actions": Actions, "bonus actions": BonusActions, "reactions": Reactions,
	"legendary actions": LegendaryActions, "lair actions": OtherSection, "mythic actions": OtherSection,
	"villain actions": OtherSection, "regional effects": OtherSection,
}

func headingOf(l line) (Section, bool) {
	section, ok := headings[strings.ToLower(strings.TrimRight(l.text, ":."))]
	return section, ok
}

var (
	named      = lazy.Regexp(`^([\p{Lu}][\p{L}\d'/,& -]{0,60}?)((?: ?\([^()]*\))*)([.:!])(?: (.*))?$`)
	smallWords = strings.Fields("a an and as at by for from in into of on or the to with")
	// Labels stand first on a line of an entry, as its name does.
	labels = lazy.Regexp(`(?i)^(hit|miss|hit or miss|(\w+ )?failure.*|success|trigger|response|at will|cantrips|.*saving throw|(melee|ranged) .*attack( roll)?|` +
		`dc \d+|legendary action uses|` + strings.Join(Abilities[:], "|") + `)$`)
)

// cutName splits a line that starts an entry: with a few capitalised words, and a full stop.
func cutName(text string) (name, rest string, ok bool) {
	m := named().FindStringSubmatch(text)
	if m == nil || labels().MatchString(m[1]) {
		return "", "", false
	}
	words := strings.Fields(m[1])
	lower := slices.ContainsFunc(words, func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLower(first) && !slices.Contains(smallWords, word)
	})
	return m[1] + m[2], m[4], len(words) <= 7 && (!lower || len(words) <= 3 && startsAttack().MatchString(m[4]))
}

var (
	startsAttack  = lazy.Regexp(`(?i)^(melee|ranged) `)
	boldName      = lazy.Regexp(`^([^.:]{1,60})\. (.+)`)
	legendaryUses = lazy.Regexp(`(?i)(?:can take|action uses:?) (\d+)`)
	brokenWord    = lazy.Regexp(`[a-z]-$`)
)

// readEntries joins wrapped lines. An entry starts only where the one before has finished a sentence.
func (b *Block) readEntries(lines []line) {
	section, open, afterHeading := Traits, false, false
	for i, l := range lines {
		if len(b.Entries) > maxEntries {
			return
		}
		if s, ok := headingOf(l); ok {
			section, open, afterHeading = s, false, true
			continue
		}
		var last *Entry
		if open {
			last = &b.Entries[len(b.Entries)-1]
		}
		finished := !open || endsSentence(last.Text)
		name, text, ok := cutName(l.text)
		if m := boldName().FindStringSubmatch(l.text); !ok && l.bold && m != nil {
			name, text, ok = m[1], m[2], true
		}
		switch {
		case ok && (finished || l.bold || l.apart || text != "" && (startsAttack().MatchString(text) || strings.Contains(last.Name, "pellcasting"))):
			b.Entries, open = append(b.Entries, Entry{Section: section, Name: name, Text: text}), true
		case !open && afterHeading && section == LegendaryActions:
			if m := legendaryUses().FindStringSubmatch(l.text); m != nil {
				b.LegendaryUses = min(number(m[1]), 100)
			}
		case !open || l.apart && finished && !isRules().MatchString(l.text):
			if open || i == 0 || l.apart || afterHeading {
				b.doubtf("not read: the text from line %d, which is no trait or action", l.number)
			}
			open, afterHeading = false, false
		case len(last.Text) > maxEntryText:
		case brokenWord().MatchString(last.Text[max(len(last.Text)-2, 0):]):
			last.Text = last.Text[:len(last.Text)-1] + l.text
		default:
			last.Text = strings.TrimSpace(last.Text + " " + l.text)
		}
	}
}

var isRules = lazy.Regexp(`(?i)\d|\b(target|creature|saving throw|damage|at will)\b`)

func endsSentence(text string) bool {
	return text != "" && strings.ContainsAny(text[len(text)-1:], ".!") || strings.HasSuffix(text, "weapons:")
}

// A label starts a field of a block's head, and runs to the next.
var label = lazy.Regexp(`(?i)\b(armou?r class|ac|initiative|hit points|hp|speed|saving throws|saves|skills|(?:damage )?vulnerabilities|` +
	`(?:damage )?resistances?|(?:damage |condition )?immunities|gear|senses|languages|challenge(?: rating)?|cr|proficiency bonus|pb|s ?tr|strength)\b:?`)

var (
	leadingNumber = lazy.Regexp(`^[+-]? ?\d[\d,]*`)
	bracketedDice = lazy.Regexp(`\((\d+ ?d ?\d+(?: ?[+-] ?\d+)?)\)`)
	fraction      = lazy.Regexp(`^(\d+)(?:/([1-9]\d*)|\.(\d+))?`)
	printedSave   = lazy.Regexp(`\b(str|dex|con|int|wis|cha)[a-z]* ?([+-] ?\d+)`)
)

// readHead reads the figures, however they are spread over lines, and returns the lines that follow them.
func (b *Block) readHead(lines []line) (rest []line) {
	var head []string
	for len(lines) > 0 {
		_, isHeading := headingOf(lines[0])
		name, _, isEntry := cutName(lines[0].text)
		if isHeading || isEntry && label().FindString(name) != name && !strings.HasPrefix(lines[0].text, name+":") && !strings.HasSuffix(name, " ft") {
			break
		}
		if m := sizeLine().FindStringSubmatch(strings.ToLower(lines[0].text)); m != nil && b.Size == 0 {
			b.Size, b.Type = 1+slices.Index(Sizes, m[1]), m[2]
		} else {
			head = append(head, strings.ToLower(lines[0].text))
		}
		lines = lines[1:]
	}
	text, fields := strings.Join(head, " "), map[string]string{}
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
