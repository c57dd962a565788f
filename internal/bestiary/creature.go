package bestiary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/statblock"
)

// A creature is a stat block on its way to the document.
type creature struct {
	Creature
	block *statblock.Block
	doc   *document
	notes []string

	attributes               table
	traits, triggers, spells []string
	spellDC                  int // as printed, or 0
	actions                  []*action
	later                    []definition // written after the creature itself
}

type definition struct {
	section, id string
	table
}

func translate(b *statblock.Block, doc *document) *creature {
	c := &creature{Creature: Creature{ID: b.ID, Name: b.Name}, block: b, doc: doc, notes: slices.Clone(b.Doubts)}
	c.readFigures()
	c.readDefences("vulnerable", b.Vulnerabilities)
	c.readDefences("resists", b.Resistances)
	c.readDefences("immune", b.Immunities)
	c.readActions()
	for _, e := range b.Entries {
		if e.Section == statblock.Traits || e.Section == statblock.Reactions || e.Section == statblock.OtherSection {
			c.readTrait(e)
		}
	}
	for _, a := range c.actions {
		c.writeAction(a)
	}
	c.writeLegendaryTurn()

	var rating any
	if b.Rating != nil {
		rating = *b.Rating
	}
	priority := c.priority()
	doc.define("creatures", c.ID, table{
		"name", b.Name, "rating", rating, "speed", b.Speed, "attributes", c.attributes, "traits", c.traits, "triggers", c.triggers,
		"abilities", []string{c.ID}[:min(len(c.actions), 1)], "spells", c.spells, "priority", priority, "unplayed", c.Unplayed,
	})
	for _, d := range c.later {
		doc.define(d.section, d.id, d.table)
	}
	return c
}

func (c *creature) define(section, id string, t table) {
	c.later = append(c.later, definition{section, id, t})
}

func (c *creature) set(attribute string, value int) {
	if at := slices.Index(c.attributes, any(attribute)); at >= 0 {
		c.attributes[at+1] = value
		return
	}
	c.attributes = append(c.attributes, attribute, value)
}

func (c *creature) has(traits ...string) { c.traits = addOnce(c.traits, traits...) }

func (c *creature) notef(format string, args ...any) {
	c.notes = append(c.notes, fmt.Sprintf(format, args...))
}

// skip reports something that is not played at all.
func (c *creature) skip(name string) {
	if !slices.Contains(c.Unplayed, name) {
		c.Unplayed = append(c.Unplayed, name)
		c.notef("not played: %s", name)
	}
}

// skipWords reports the words of an entry that is otherwise played.
func (c *creature) skipWords(name string, unread ...string) {
	if len(unread) == 0 {
		return
	}
	c.Unplayed = addOnce(c.Unplayed, name+" (in part)")
	c.notef("not played, of %s: %q", name, quoted(strings.Join(unread, " ... ")))
}

// quoted returns the start of some prose, as a note shows it.
func quoted(text string) string {
	words := strings.Fields(strings.NewReplacer(self+"'s", "its", self, "it").Replace(text))
	if len(words) > 30 {
		words = append(words[:30], "...")
	}
	return strings.Join(words, " ")
}

var creatureTypes = strings.Fields("aberration beast celestial construct dragon elemental fey fiend giant humanoid monstrosity ooze plant undead demon elf")

func (c *creature) readFigures() {
	b := c.block
	c.set("MAX_HP", b.HP)
	c.set("AC", b.AC)
	c.set("SIZE", cmp.Or(b.Size, 3))
	if b.Size == 0 {
		c.notef("has no size, and is played as Medium")
	}
	if r, ok := rollOf(b.HitDice); ok && int(r.mean) != b.HP {
		c.notef("its %d hit points are played, though %s averages %d", b.HP, r.text, int(r.mean))
	}
	for i, score := range b.Scores {
		c.set(strings.ToUpper(statblock.Abilities[i][:3]), score)
	}
	for i, save := range b.Saves {
		if modifier := statblock.Modifier(b.Scores[i]); save != nil && *save != modifier {
			c.set(strings.ToUpper(statblock.Abilities[i][:3])+"_SAVE_BONUS", bounded(*save)-modifier)
		}
	}
	if modifier := statblock.Modifier(b.Scores[1]); b.Initiative != nil && *b.Initiative != modifier {
		c.set("INITIATIVE_BONUS", bounded(*b.Initiative)-modifier)
	}
	for _, word := range letters().FindAllString(b.Type, -1) {
		if word = strings.TrimSuffix(word, "s"); slices.Contains(creatureTypes, word) {
			c.has(word)
		}
	}
	if strings.Contains(b.Senses, "blindsight") || strings.Contains(b.Senses, "truesight") {
		c.has("blindsight")
	}
}

var (
	letters    = lazy.Regexp(`[a-z]+`)
	nonmagical = lazy.Regexp(`(?:from )?non-? ?magical(?: weapons| attacks)?(?: (?:that aren't|not made with) \w+(?: weapons)?)?`)
)

// readDefences reads a list of damage kinds and conditions. Semicolons part its groups.
func (c *creature) readDefences(prefix, list string) {
	for group := range strings.SplitSeq(list, ";") {
		rest := nonmagical().ReplaceAllString(group, "")
		var traits []string
		understood := true
		for _, word := range letters().FindAllString(rest, -1) {
			word = strings.Replace(word, "paralysed", "paralyzed", 1)
			switch physical := slices.Contains(physicalKinds, word); {
			case physical && rest != group:
				traits = append(traits, prefix+"_nonmagical_"+word)
			case physical || slices.Contains(otherKinds, word) || prefix == "immune" && slices.Contains(conditions, word):
				traits = append(traits, prefix+"_"+word)
			case !slices.Contains([]string{"and", "damage", "exhaustion", "none"}, word):
				understood = false
			}
		}
		if understood {
			c.has(traits...)
		} else {
			c.skip(map[string]string{"vulnerable": "vulnerability", "resists": "resistance", "immune": "immunity"}[prefix] + " to " + strings.TrimSpace(group))
		}
	}
}
