package tables

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A cellReader turns the cells of one row into values.
type cellReader struct {
	*vocabulary
	at        tree.Origin
	separator rune
	poolName  string // what the row's class calls its pool
}

// meansNone reports whether a cell is empty, dashes, or a word for nothing.
func meansNone(text string) bool {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.Is(unicode.Dash, r) }) == "" || isAnyOf(text, "n/a", "na", "none")
}

func (c *cellReader) text(text string) (*tree.Node, error) { return tree.NewString(c.at, text), nil }

func (c *cellReader) id(noun, typed string, known spellings) (*tree.Node, error) {
	id, found := known.find(typed)
	if !found {
		return nil, errors.New(diag.Unknown(noun, typed, known.ids))
	}
	return c.text(id)
}

func (c *cellReader) damageKind(text string) (*tree.Node, error) {
	return c.id("damage kind", text, c.damageKinds)
}

// save also takes three or more first letters of a save, if they fit only one.
func (c *cellReader) save(text string) (*tree.Node, error) {
	if _, found := c.saves.find(text); !found {
		start := strings.TrimSuffix(fold(text), "save")
		fitting := slices.DeleteFunc(slices.Clone(c.saves.ids), func(id string) bool { return !strings.HasPrefix(fold(id), start) })
		if len(start) >= 3 && len(fitting) == 1 {
			text = fitting[0]
		}
	}
	return c.id("save", text, c.saves)
}

func (c *cellReader) conditions(text string) (*tree.Node, error) {
	var ids []*tree.Node
	for typed := range strings.SplitSeq(strings.ReplaceAll(text, ";", ","), ",") {
		id, err := c.id("condition", strings.TrimSpace(typed), c.vocabulary.conditions)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	if len(ids) == 1 {
		return ids[0], nil
	}
	return tree.NewArray(c.at, ids...), nil
}

var targetWords = []struct {
	target model.Target
	words  []string
}{
	{model.Hostile, []string{"enemy", "enemies", "foe", "hostile"}},
	{model.FriendlyOrSelf, []string{"ally", "allies", "friend", "friendly", "ally or self", "self or ally"}},
	{model.Friendly, []string{"other ally"}},
	{model.Self, []string{"caster"}},
	{model.AnyEntity, []string{"any", "anyone"}},
	{model.HostileOrNeutral, nil},
}

func (c *cellReader) target(text string) (*tree.Node, error) {
	for _, t := range targetWords {
		if isAnyOf(text, string(t.target)) || isAnyOf(text, t.words...) {
			return c.text(string(t.target))
		}
	}
	return nil, fmt.Errorf("no target %.60q; choose from enemy, ally, other ally, self, any", text)
}

// spreadsheetError matches what a spreadsheet saves in place of a formula that failed.
var spreadsheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])$`)

// value reads a cell of one of the columns that are keys of an action.
func (c *cellReader) value(col *column, text string) (*tree.Node, error) {
	if meansNone(text) {
		return nil, nil
	}
	return col.read(c, unguard(text))
}
