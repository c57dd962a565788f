package statblock

import (
	"html"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/internal/lazy"
)

// A line is one of the text, without its markup. None is empty.
type line struct {
	text   string
	number int
	apart  bool // an empty line or a rule stands before it
	bold   bool // it starts with emphasis
	title  bool // it is marked as a heading
}

var (
	breakTag   = lazy.Regexp(`(?i)<br\s*/?>|</(p|div|h\d|tr|li)>`)
	unseen     = lazy.Regexp(`!\[[^\[\]]*\]\([^()]*\)(\{[^{}]*\})?|<!--.*?-->|\[!\w+\][+-]?|^[\s>]*` + "```.*")
	markup     = lazy.Regexp(`</?[a-zA-Z][^<>]*>|\{\{[\w,:#-]*|\}\}|::|\||\\(page|column)\w*|^[\s>]*#*`)
	bullet     = lazy.Regexp(`^\s*[-+•]\s+(\D|\d+[/a-z])`) // and not the wrapped end of a roll
	inlineTag  = lazy.Regexp(`(?i)</?(a|b|i|u|em|strong)\b[^<>]*>`)
	link       = lazy.Regexp(`\[([^\[\]]*)\]\([^()]*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]`)
	startBold  = lazy.Regexp(`(?i)^[\s>]*(- )?(<p[^<>]*>|<em>|<i>|_)*(\*\*|__|<b>|<strong>)`)
	startTitle = lazy.Regexp(`(?i)^[\s>]*#|<h\d`)
	emphasis   = strings.NewReplacer("*", "", "_", "", "`", "", `\`, "")
	// A page's foot may fall in the middle of a sentence, and a book's page between a name and its size.
	furniture = lazy.Regexp(`(?i)^(not for resale\b.*|(\d+ )?system reference document [\d. ]+|legacy|(source: .*|\S{2,8},? )(p|pg|page)\.? ?\d+)$`)
)

func linesOf(text string) (lines []line) {
	apart := false
	for i, whole := range strings.Split(plain(html.UnescapeString(text)), "\n") {
		for _, raw := range breakTag().Split(whole, -1) {
			bare := inlineTag().ReplaceAllString(link().ReplaceAllString(unseen().ReplaceAllString(raw, ""), "$1$2"), "")
			bare = strings.Join(strings.Fields(emphasis.Replace(bullet().ReplaceAllString(markup().ReplaceAllString(bare, " "), "$1"))), " ")
			switch {
			case strings.Trim(bare, "-:= ") == "":
				apart = true
			case !furniture().MatchString(bare):
				first := len(lines)
				for _, part := range unjoin(strings.ReplaceAll(bare, " .", ".")) {
					lines = append(lines, line{text: part, number: i + 1})
				}
				l := &lines[first]
				l.apart, l.bold, l.title, apart = apart, startBold().MatchString(raw), startTitle().MatchString(raw), false
			}
		}
	}
	return lines
}

var (
	joinedHead = lazy.Regexp(`^(?:(.*\S),? )?((?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^.,]{3,40}?(?:\([^()]*\))?,[^.]{3,60}?) ((?:Armou?r Class|AC):? \d.*)`)
	// A seam is the end of a sentence, of the last figure of a head, or of a list of spells before the actions.
	seam = lazy.Regexp(`[.!] \p{Lu}|(?:XP|PB \+\d+)\) \p{Lu}|Bonus \+\d+ \p{Lu}|\b\p{Ll}+\)? A[cC]`)
)

// unjoin parts a line where a copy has lost the breaks: around the size, and before each heading and entry.
func unjoin(text string) (parts []string) {
	from := 0
	for _, at := range seam().FindAllStringIndex(text, -1) {
		next := at[0] + strings.LastIndexByte(text[at[0]:at[1]], ' ') + 1
		ahead := text[next:min(len(text), next+160)]
		title, _ := cutHeading(ahead)
		name, rest, isEntry := cutName(ahead)
		isEntry = isEntry && rest != "" && ahead[len(name)] == '.' && !unicode.IsLetter(rune(text[next-2])) && !strings.HasSuffix(text[:next], "ft. ")
		if head := joinedHead().FindStringSubmatch(ahead); title != "" || isEntry || head != nil && !strings.Contains(head[1], ".") {
			parts, from = append(parts, unjoinStart(text[from:next-1])...), next
		}
	}
	return append(parts, unjoinStart(text[from:])...)
}

func unjoinStart(text string) []string {
	if m := joinedHead().FindStringSubmatch(text); m != nil {
		return strings.FieldsFunc(strings.TrimSuffix(m[1], ",")+"\n"+m[2]+"\n"+m[3], func(r rune) bool { return r == '\n' })
	}
	if title, rest := cutHeading(text); rest != "" {
		return []string{title, rest}
	}
	return []string{text}
}

var joinedHeading = lazy.Regexp(`^((?i:traits|(?:bonus |legendary |lair )?actions|reactions)):?(?: (\p{Lu}.*))?$`)

// cutHeading splits a text that starts with a section's heading.
func cutHeading(text string) (title, rest string) {
	if m := joinedHeading().FindStringSubmatch(text); m != nil && text[0] <= 'Z' {
		return m[1], m[2]
	}
	return "", ""
}
