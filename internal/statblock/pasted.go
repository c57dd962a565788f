package statblock

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
)

var (
	armor     = lazy.Regexp(`(?i)^(armou?r class|ac) ?:? ?\d`)
	hitPoints = lazy.Regexp(`(?i)\b(hit points|hp) ?:? ?\d`)
	sizeLine  = lazy.Regexp(`(?i)^(?:size:? )?(` + strings.Join(Sizes, "|") + `)\b(?: or \w+)?,? ?([^,]*)`)
	ratedName = lazy.Regexp(`^(.+?)[ ,-]+\(?(CR [\d/]+)\)?$`)
	typeWord  = lazy.Regexp(`(?i),|\b(aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)s?\b`)
)

// readPasted finds each block by its figures, above which stand its size and its name.
func readPasted(file, text string) (blocks []*Block, notes diag.List, err error) {
	lines := linesOf(text)
	var starts []int
	floor := 0
	for i := range lines {
		if i > floor && startsFigures(lines[i:], isSize(lines[i-1])) {
			starts, floor = append(starts, floor+nameAbove(lines[floor:i])), i+3
		}
	}
	if starts == nil {
		first := append(lines, line{number: 1})[0]
		return nil, nil, diag.List{{File: file, Line: first.number, Message: `this is no stat block, which has a name, ` +
			`then a line such as "Armor Class 13" or "AC 13", and then "Hit Points 45" or "HP 45"`}}
	}
	if len(withoutTitles(lines[:starts[0]])) > 0 {
		notes = diag.List{{File: file, Line: lines[0].number, Message: fmt.Sprintf("not read: what stands before the stat block on line %d", lines[starts[0]].number)}}
	}
	for i, start := range starts {
		end := len(lines)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		name, body := lines[start].text, withoutTitles(lines[start+1:end])
		if m := ratedName().FindStringSubmatch(name); m != nil {
			name, body = m[1], slices.Insert(slices.Clone(body), 0, line{text: m[2]})
		}
		b := &Block{File: file, Line: lines[start].number, Name: name, ID: ID(name)}
		b.readEntries(b.readHead(body))
		blocks = append(blocks, b)
	}
	return blocks, notes, nil
}

// startsFigures tells a block's armour class, or hit points that come before it, from those that a wrapped sentence happens to put first on a line.
func startsFigures(lines []line, afterSize bool) bool {
	const ahead = 8
	if !label().MatchString(lines[0].text[:min(len(lines[0].text), 12)]) || !afterSize && strings.ContainsAny(lines[0].text[:min(len(lines[0].text), 6)], ",;") {
		return false
	}
	var texts []string
	for _, l := range lines[:min(len(lines), ahead)] {
		texts = append(texts, l.text)
	}
	text := strings.Join(texts, " ")
	if at := hitPoints().FindStringIndex(text); at == nil || at[0] > 0 {
		return at != nil && armor().MatchString(text) && (afterSize || !endsAsProse().MatchString(text[:at[0]]))
	}
	return slices.ContainsFunc([]int{1, 2}, func(i int) bool { return i < len(texts) && armor().MatchString(strings.Join(texts[i:], " ")) })
}

var endsAsProse = lazy.Regexp(`;|\d\. |\. \p{Lu}\p{Ll}+ \p{Ll}`)

func isSize(l line) bool { return sizeLine().MatchString(l.text) && typeWord().MatchString(l.text) }

// nameAbove returns the index of the line above the size, or else above the figures.
func nameAbove(lines []line) int {
	name := len(lines) - 1
	for at := name; at > max(name-4, 0); at-- {
		if isSize(lines[at]) {
			return at - 1
		}
	}
	return name
}

// withoutTitles drops headings that nothing follows, such as that of the next family of monsters.
func withoutTitles(lines []line) []line {
	for len(lines) > 0 && lines[len(lines)-1].title {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// headings have no spaces, as small capitals are often copied with more.
var headings = map[string]Section{
	"traits": Traits, "specialtraits": Traits, "specialabilities": Traits, "abilities": Traits, "features": Traits,
	"actions": Actions, "action": Actions, "attacks": Actions, "bonusactions": BonusActions, "bonusaction": BonusActions,
	"reactions": Reactions, "reaction": Reactions, "legendaryactions": LegendaryActions,
	"lairactions": OtherSection, "mythicactions": OtherSection, "villainactions": OtherSection, "regionaleffects": OtherSection,
}

// headingOf refuses what may be the wrapped end of a sentence, as "Bonus Action." is.
func headingOf(l line) (Section, bool) {
	text := strings.TrimSuffix(l.text, ":")
	if l.bold || l.title || l.apart {
		text = strings.TrimSuffix(text, ".")
	}
	section, ok := headings[strings.ToLower(strings.ReplaceAll(text, " ", ""))]
	return section, ok && (text[0] <= 'Z' || l.apart)
}

var (
	named      = lazy.Regexp(`^([\p{Lu}][\p{L}\d'/,& -]{0,60}?)((?: ?\([^()]*\))*)(?:[.:!](?: (.*))?$| --? (.+))`)
	smallWords = strings.Fields("a an and as at by for from in into of on or the to with")
	// Labels stand first on a line of an entry, as its name does.
	labels = lazy.Regexp(`(?i)^(hit|miss|hit or miss|(\w+ )?failures?( .*)?|success|trigger|response|at will|cantrips|.*saving throw|(melee|ranged) .*attack( roll)?|` +
		`(dc|ac|hp) \d+|legendary action uses|` + strings.Join(Abilities[:], "|") + `)$`)
)

// cutName splits a line that starts an entry: with a few capitalised words, and a full stop.
func cutName(text string) (name, rest string, ok bool) {
	m := named().FindStringSubmatch(text)
	if m == nil || labels().MatchString(m[1]) {
		return "", "", false
	}
	words, rest := strings.Fields(m[1]), m[3]+m[4]
	lower := slices.ContainsFunc(words, func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLower(first) && !slices.Contains(smallWords, word)
	})
	return m[1] + m[2], rest, len(words) <= 7 && (!lower || len(words) <= 3 && (startsAttack().MatchString(rest) || limits().MatchString(m[2]) || strings.HasPrefix(rest, "The ") && !opener().MatchString(m[1])))
}

var (
	startsAttack  = lazy.Regexp(`(?i)^(melee|ranged)( |$)`)
	opener        = lazy.Regexp(`^(The|This|That|They|Its?|An?|If|On|Each|Otherwise|Roll|While|When|He|She)\b|\d|damage`) // of a short sentence, which is no name
	limits        = lazy.Regexp(`(?i)recharge|/day|costs \d`)
	boldName      = lazy.Regexp(`^([^.:]{1,60})\. (.+)`)
	legendaryUses = lazy.Regexp(`(?i)(?:can take|action uses:?) (\d+|(?:one|two|three|four|five)\b)`)
	isRules       = lazy.Regexp(`(?i)\d|\b(target|creature|saving throw|damage|at will|cantrips)\b`)
	strayFigures  = lazy.Regexp(`^((Hit Points|HP):? \d+ ?\(\d+d|(Challenge|CR):? [\d/]+ \((XP|[\d,]+ XP)|STR DEX CON)`)
	catalogued    = lazy.Regexp(`^(Habitat|Treasure|Environments?|Monster Tags|Source):`)
	pageNumber    = lazy.Regexp(`^\d{1,3}$`)
)

// entryAt returns the entry that some lines start with, and how many of them its name takes.
func entryAt(lines []line) (e Entry, length int) {
	l := lines[0]
	if name, text, ok := cutName(l.text); ok {
		return Entry{Name: name, Text: text}, 1
	}
	if m := boldName().FindStringSubmatch(l.text); l.bold && m != nil && !labels().MatchString(m[1]) {
		return Entry{Name: m[1], Text: m[2]}, 1
	}
	if name, _, ok := cutName(l.text + "."); ok && (l.title || l.bold) && len(lines) > 1 && !lines[1].title {
		return Entry{Name: name}, 1
	}
	text := l.text
	for i := 1; i < min(len(lines), 3) && !lines[i].apart && !lines[i].bold; i++ { // the limits after a name may be wrapped
		text = wrapped(text, lines[i].text)
		if name, rest, ok := cutName(text); ok && strings.HasSuffix(name, ")") && len(name) > len(l.text) {
			return Entry{Name: name, Text: rest}, i + 1
		}
	}
	return Entry{}, 0
}

// readEntries joins wrapped lines. An entry starts only where the one before has finished a sentence.
func (b *Block) readEntries(lines []line) {
	section, open, lost, preamble := Traits, false, false, ""
	for len(lines) > 0 && len(b.Entries) <= maxEntries {
		l, last := lines[0], new(Entry)
		if open {
			last = &b.Entries[len(b.Entries)-1]
		}
		finished := !open || endsSentence(last.Text)
		e, length := entryAt(lines)
		lines = lines[1:]
		switch s, isHeading := headingOf(l); {
		case isHeading:
			section, open, lost = s, false, false
		case strayFigures().MatchString(l.text):
			b.stray = l.number
			return
		case finished && pageNumber().MatchString(l.text) || catalogued().MatchString(l.text):
		case length > 0 && (finished || last.Text != "" && (l.bold || l.title || l.apart || followsAList(last, e) || startsAttack().MatchString(e.Text))):
			if section == Traits && (startsAttack().MatchString(e.Text) && strings.Contains(e.Text, ":") || strings.EqualFold(e.Name, "multiattack")) {
				section = Actions // whose heading is missing
			}
			e.Section = section
			b.Entries, open, lost, lines = append(b.Entries, e), true, false, lines[length-1:]
		case !open && !lost && section == LegendaryActions && len(preamble) < maxEntryText:
			preamble += " " + l.text
		case !open || l.title || l.apart && finished && !isRules().MatchString(l.text):
			if !lost {
				b.doubtf("not read: the text from line %d, which is no trait or action", l.number)
			}
			open, lost = false, true
		case len(last.Text) > maxEntryText:
			return
		default:
			last.Text = wrapped(last.Text, l.text)
		}
	}
	if m := legendaryUses().FindStringSubmatch(preamble); m != nil {
		inWords := 1 + slices.Index([]string{"one", "two", "three", "four", "five"}, strings.ToLower(m[1]))
		b.LegendaryUses = max(min(number(m[1]), 100), inWords)
	}
}

var spellList = lazy.Regexp(`(?i)(at will\)?|slots?\)|day( each)?):[^.:]*[^,:]$`)

// followsAList reports whether an entry comes after a list of spells, which ends without a full stop.
func followsAList(last *Entry, next Entry) bool {
	return next.Text != "" && spellList().MatchString(last.Text)
}

func endsSentence(text string) bool {
	text = strings.TrimRight(text, `)"`)
	return text != "" && strings.ContainsAny(text[len(text)-1:], ".!") || strings.HasSuffix(text, "weapons:")
}

var (
	brokenWord = lazy.Regexp(`[\pL\d]-$`)
	compound   = lazy.Regexp(`(?i)(\d\w*|-\w+|\bnon|\bstrength)-$`)
)

// wrapped joins two lines, and takes out a hyphen that only the break has put there.
func wrapped(text, next string) string {
	switch end := text[max(len(text)-16, 0):]; {
	case compound().MatchString(end) || strings.HasSuffix(end, "/"):
		return text + next
	case brokenWord().MatchString(end):
		return text[:len(text)-1] + next
	}
	return strings.TrimSpace(text + " " + next)
}
