package tables

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
)

// A cellReader turns the cells of one row into values.
type cellReader struct {
	*vocabulary
	at        tree.Origin
	separator rune
	exact     bool   // the cell is a number in a workbook, so its dot is a decimal point
	poolName  string // what the row's class calls its pool

	implied   []setting // by the last cell, beside the key of its own column
	doubts    []string  // about the last cell, which was read all the same
	party     bool      // the target is "party"
	uncounted bool      // the target is a plural without a count
}

// A setting is a value for one key of an action.
type setting struct {
	path  tree.Path
	value *tree.Node
}

func (c *cellReader) imply(path tree.Path, value *tree.Node) {
	c.implied = append(c.implied, setting{path, value})
}

func (c *cellReader) doubt(format string, args ...any) {
	c.doubts = append(c.doubts, fmt.Sprintf(format, args...))
}

// meansNone reports whether a cell is empty, dashes, or a word for nothing.
func meansNone(text string) bool {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.Is(unicode.Dash, r) }) == "" || isAnyOf(text, "n/a", "na", "none")
}

func (c *cellReader) text(text string) (*tree.Node, error) { return tree.NewString(c.at, text), nil }

func (c *cellReader) id(noun, typed string, known spellings) (*tree.Node, error) {
	id, found := known.find(typed)
	if !found {
		return nil, errors.New(known.names.Unknown(noun, typed))
	}
	return c.text(id)
}

func (c *cellReader) damageKind(text string) (*tree.Node, error) {
	return c.id("damage kind", text, c.damageKinds)
}

// saveOutcome matches a save and what it does, as in "Dex half" or "Will (negates)".
var saveOutcome = lazy.Regexp(`^(?i)(.+?)[\s,;:(]+(?:for )?(?:(negates?|neg\.?)|half|halves|1/2|½)(?: damage)?\)?$`)

// save also takes three or more first letters of a save, if they fit only one.
func (c *cellReader) save(text string) (*tree.Node, error) {
	if _, found := c.saves.find(text); !found {
		if isAnyOf(text, "no", "no save") {
			return nil, nil
		}
		if m := saveOutcome().FindStringSubmatch(oneLine(text)); m != nil {
			outcome := model.Half
			if m[2] != "" {
				outcome = model.Negate
			}
			c.imply(tree.Path{"d20", "on_resist"}, tree.NewString(c.at, string(outcome)))
			text = m[1]
		}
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

// spreadsheetError matches what a spreadsheet saves in place of a formula that failed.
var spreadsheetError = lazy.Regexp(`^#(N/A|[A-Z/0]+[!?])$`)

// value reads a cell of one of the columns that are keys of an action.
func (c *cellReader) value(col *column, text string) (*tree.Node, error) {
	c.implied, c.doubts = nil, nil
	if meansNone(text) {
		return nil, nil
	}
	text = unguard(text)
	// Healing is a gain either way. Elsewhere +3 is added to something that the cell does not name.
	if col.numeric && col != healingColumn && strings.HasPrefix(text, "+") {
		return nil, fmt.Errorf("%.60q is a bonus or a gain, not the %s itself; write the whole value, without the sign", text, col.name)
	}
	if col.numeric && c.withOurSides(text) != text {
		return nil, fmt.Errorf("%.60q names the sides as another tool does; write %.100s", text, c.withOurSides(text))
	}
	value, err := col.read(c, text)
	if _, worded := errors.AsType[misreading](err); err != nil && col.numeric && (!worded || col == castColumn || col == resistColumn) {
		if rolled := c.rolled(col, text); rolled != nil {
			return rolled, nil
		}
	}
	if _, worded := errors.AsType[misreading](err); err != nil && col.numeric && !worded {
		err = reworded(text, err)
	}
	return value, err
}
