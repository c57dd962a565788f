package tables

import (
	"slices"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// A vocabulary holds the words of a ruleset that cells may use.
type vocabulary struct {
	attributes, saves, damageKinds, conditions, classes, creatures spellings

	pool   string // the attribute that pays costs
	armor  string // the attribute in that role
	rounds bool   // the clock
}

func vocabularyOf(rules *tree.Node) *vocabulary {
	attributes := slices.Concat(rules.Get("attributes", "defaults").Keys(), rules.Get("derived_stats").Keys())
	for _, group := range []string{"primary", "resources", "combat", "progression"} {
		attributes = append(attributes, texts(rules.Get("attributes", group))...)
	}
	return &vocabulary{
		attributes:  spell(attributes),
		saves:       spell(rules.Get("d20", "saves").Keys()),
		damageKinds: spell(append(rules.Get("combat", "kinds").Keys(), "physical")),
		conditions:  spell(rules.Get("conditions").Keys()),
		classes:     spell(rules.Get("classes").Keys()),
		creatures:   spell(rules.Get("creatures").Keys()),
		pool:        textAt(rules, "attributes", "roles", "pool"),
		armor:       textAt(rules, "attributes", "roles", "armor"),
		rounds:      textAt(rules, "combat", "clock") == "rounds",
	}
}

// pathOf returns where a column's value lies in an action.
func (v *vocabulary) pathOf(c *column) tree.Path {
	if c == costColumn {
		return c.path.Child(v.pool)
	}
	return c.path
}

// spellings finds ids whatever their case and spacing.
type spellings struct {
	ids    []string
	byFold map[string][]string
	names  *diag.Names // those that the ruleset declares
}

func spell(ids []string) spellings {
	s := spellings{byFold: map[string][]string{}, names: diag.NewNames(ids)}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		s.add(id)
	}
	return s
}

func (s *spellings) add(id string) {
	s.ids = append(s.ids, id)
	s.byFold[fold(id)] = append(s.byFold[fold(id)], id)
}

// find returns the id that typed stands for, unless there is none or it could be several.
func (s spellings) find(typed string) (string, bool) {
	alike := s.byFold[fold(typed)]
	if len(alike) == 1 {
		return alike[0], true
	}
	return typed, slices.Contains(alike, typed)
}

// fold drops the differences of case and spacing.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune("_-.:", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}

func isAnyOf(typed string, words ...string) bool {
	if len(words) > 0 {
		typed = fold(typed)
	}
	return slices.ContainsFunc(words, func(word string) bool { return fold(word) == typed })
}

// idOf returns the id of the action with a name.
func idOf(name string) string { return strings.ToLower(strings.ReplaceAll(name, " ", "_")) }

// oneLine leaves one plain space between words.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func textAt(n *tree.Node, path ...string) string {
	text, _ := n.Get(path...).Text()
	return text
}

func texts(list *tree.Node) []string {
	var all []string
	for _, item := range list.Items() {
		if text, ok := item.Text(); ok {
			all = append(all, text)
		}
	}
	return all
}
