package tables

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/tree"
)

// A Cell is where a row holds one value of its action.
type Cell struct {
	At        tree.Origin // of the row
	Column    int         // from 0
	Name      string      // as a spreadsheet gives it: D7
	Separator rune

	column *column
	reader cellReader
}

// CellsOf returns the cells for a path of the rules: one for each class that shares the
// action, and none if its table has no such column.
func CellsOf(rules *tree.Node, rows []Row, path tree.Path) []Cell {
	var cells []Cell
	for _, row := range rows {
		if !path.HasPrefix("actions", row.Action) {
			continue
		}
		v := vocabularyOf(rules)
		for _, c := range columns {
			if h := row.header; c.path != nil && h.has(c) && slices.Equal(v.pathOf(c), path[2:]) {
				reader := cellReader{vocabulary: v, separator: h.separator, poolName: textAt(rules, "classes", row.Class, "pool_name")}
				cells = append(cells, Cell{row.At, h.index[c], letters(h.index[c]) + strconv.Itoa(row.number), h.separator, c, reader})
			}
		}
	}
	return cells
}

var (
	firstNumber = regexp.MustCompile(`\d+(?:[.,]\d+)?`)
	lastWords   = regexp.MustCompile(`[\pL\d)]((?: \pL+)+)$`)
)

// Retype returns what to write in place of a cell's text, which gives the value from, so that
// it gives the value to and implies all that it did. It keeps what it can of the way the cell
// was typed, as in "DC 12" or "2d6 fire".
func (c Cell) Retype(text string, from, to *tree.Node) (string, bool) {
	was, err := c.reader.value(c.column, text)
	implied := c.reader.implied
	bare, held := cellFor(c.column, to)
	if err != nil || !held || !tree.Equal(was, from) {
		return "", false
	}
	n, isNumber := to.Number()
	if isNumber && n != math.Trunc(n) && (c.Separator == ';' || strings.Contains(text, ",")) {
		bare = strings.Replace(bare, ".", ",", 1)
	}
	wanted, err := c.reader.value(c.column, bare)
	if err != nil {
		return "", false
	}
	var spellings []string
	if at := firstNumber.FindStringIndex(text); at != nil && isNumber {
		spellings = append(spellings, text[:at[0]]+bare+text[at[1]:])
	}
	if m := lastWords.FindStringSubmatch(text); m != nil {
		spellings = append(spellings, bare+m[1])
	}
	for _, spelling := range append(spellings, bare) {
		is, err := c.reader.value(c.column, spelling)
		if err == nil && tree.Equal(is, wanted) && slices.EqualFunc(c.reader.implied, implied, setting.equal) {
			return spelling, true
		}
	}
	return "", false
}

func (s setting) equal(other setting) bool {
	return slices.Equal(s.path, other.path) && tree.Equal(s.value, other.value)
}
