// Package statblock reads fifth-edition stat blocks: the JSON of the 5e-database project, and
// text as people paste it. It finds their figures and entries, and leaves the entries' meaning to others.
package statblock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
)

// A Block is one creature.
type Block struct {
	File string
	Line int

	ID, Name   string
	Size       int    // from 1, Tiny
	Type       string // in lower case, with any subtype
	AC, HP     int
	HitDice    string
	Speed      int // its best, in feet
	Scores     [6]int
	Saves      [6]*int // where they are printed
	Initiative *int
	Rating     *float64

	// These are as printed, in lower case.
	Vulnerabilities, Resistances, Immunities, Senses string

	LegendaryUses int // 0 if it is not printed
	Entries       []Entry
	Doubts        []string // figures that disagree, and lines that were not understood

	stray int // a line of figures among its entries
}

// An Entry is a named paragraph.
type Entry struct {
	Section Section
	Name    string // with its limits, as in "Fire Breath (Recharge 5-6)"
	Text    string
	Dice    []string // its damage, where the source gives that apart from the text
}

// A Section is the heading that an entry stands under.
type Section uint8

// The sections.
const (
	Traits Section = iota
	Actions
	BonusActions
	Reactions
	LegendaryActions
	OtherSection // such as lair actions
)

// Abilities and Sizes are in the order of [Block.Scores] and [Block.Size].
var (
	Abilities = [6]string{"strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"}
	Sizes     = []string{"tiny", "small", "medium", "large", "huge", "gargantuan"}
)

// Limits, far above real use.
const (
	maxEntries   = 200
	maxEntryText = 20_000 // bytes
	maxPasted    = 2 << 20
)

// Read returns the blocks of a file's text, and a note on whatever lies outside them. Its error is a [diag.List].
func Read(file, text string) (blocks []*Block, notes diag.List, err error) {
	switch {
	case startsAsJSON().MatchString(text):
		blocks, err = readJSON(file, text)
	case len(text) > maxPasted:
		err = diag.List{{File: file, Message: fmt.Sprintf("is past the limit of %d MiB of pasted text; split it into several files", maxPasted>>20)}}
	default:
		blocks, notes, err = readPasted(file, text)
	}
	faults := diag.From(err)
	for _, b := range blocks {
		if fault := b.fault(); fault != "" {
			faults = append(faults, b.Diagnose(fault))
		}
	}
	if faults != nil {
		return nil, nil, faults.Err()
	}
	return blocks, notes, nil
}

var startsAsJSON = lazy.Regexp(`^\s*(\[\s*[{\]]|\{\s*["}])`)

func (b *Block) fault() string {
	switch {
	case b.ID == "":
		return "its name has no letter or digit to make an id of; give it one in Latin letters"
	case b.stray > 0:
		return fmt.Sprintf("line %d has figures, among its traits and actions; if they are another creature's, give that a line such as \"Armor Class 13\", and else move them up", b.stray)
	case b.AC <= 0 || b.AC > 1000:
		return "needs an armour class from 1 to 1000, as in \"Armor Class 13\""
	case b.HP <= 0 || b.HP > 1_000_000:
		return "needs hit points from 1 to 1000000, as in \"Hit Points 45 (7d8 + 14)\""
	case slices.ContainsFunc(b.Scores[:], func(score int) bool { return score <= 0 || score > 100 }):
		return "needs six ability scores from 1 to 100, as in \"STR DEX CON INT WIS CHA\" over \"16 (+3) 14 (+2) ...\""
	case len(b.Entries) > maxEntries || slices.ContainsFunc(b.Entries, func(e Entry) bool { return len(e.Text) > maxEntryText }):
		return fmt.Sprintf("is past the limit of %d traits and actions, of %d bytes each; paste the stat block alone", maxEntries, maxEntryText)
	}
	return ""
}

// Diagnose returns a message about the block.
func (b *Block) Diagnose(message string) diag.Diagnostic {
	return diag.Diagnostic{File: b.File, Line: b.Line, Path: b.Name, Message: message}
}

func (b *Block) doubtf(format string, args ...any) {
	b.Doubts = append(b.Doubts, fmt.Sprintf(format, args...))
}

// Modifier returns that of an ability score.
func Modifier(score int) int { return score/2 - 5 }

// ID returns a name in lower case, with underscores.
func ID(name string) string {
	plain := strings.Map(func(r rune) rune {
		if r == '\'' || unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ToLower(name)))
	return strings.Join(strings.FieldsFunc(plain, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }), "_")
}

var typography = strings.NewReplacer(
	"\t\r  ", " ", "-\u00ad‐‐", "-", // a space and a hyphen of the SRD's own PDF
	"\r\n", "\n", "\r", "\n", "\u00ad\r\n", "-\n", "\u00ad\n", "-\n", "\u00ad", "", "\u200b", "", "\ufeff", "", "\t", " ", "\f", " ",
	"−", "-", "–", "-", "‐", "-", "—", "--", "’", "'", "‘", "'", "⁄", "/",
)

// plain undoes a typesetter's work: ligatures, dashes and unusual spaces.
func plain(text string) string {
	return typography.Replace(norm.NFKC.String(strings.ToValidUTF8(text, "?")))
}

// number reads digits that a pattern has matched, with their sign. Too many give a number past every limit.
func number(text string) int {
	n, _ := strconv.ParseInt(strings.NewReplacer(" ", "", ",", "").Replace(text), 10, 32)
	return int(n)
}

var feet = lazy.Regexp(`\d+`)

func bestSpeed(text string) (best int) {
	for _, n := range feet().FindAllString(text, -1) {
		best = max(best, min(number(n), 1000))
	}
	return best
}
