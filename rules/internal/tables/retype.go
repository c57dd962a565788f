package tables

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Cell is where a table holds one value.
type Cell struct {
	At        tree.Origin
	Column    int    // from 0
	Name      string // as a spreadsheet gives it: D7, or Classes!D7
	Separator rune

	read   func(*cellReader, string) (*tree.Node, error)
	write  func(*tree.Node) (string, bool)
	reader cellReader
}

// CellsOf returns the cells for a path of the rules: one for each class that shares an
// ability, and none if no table has a place for it.
func CellsOf(rules *tree.Node, rows []Row, path tree.Path) []Cell {
	var cells []Cell
	v := vocabularyOf(rules)
	ofKey := key{path, rulesShape.At(path...)}
	add := func(at tree.Origin, row int, poolName string, c *column) {
		cell := Cell{At: at, Column: at.Column - 1, Name: cmp.Or(at.Cell(), tree.Letters(at.Column)+strconv.Itoa(row)), Separator: at.Separator}
		cell.reader = cellReader{vocabulary: v, separator: at.Separator, poolName: poolName, exact: at.Sheet != ""}
		cell.read = func(r *cellReader, text string) (*tree.Node, error) { return r.ofKey(ofKey, text) }
		cell.write = func(value *tree.Node) (string, bool) { return textOf(ofKey, value), true }
		if c != nil {
			cell.read = func(r *cellReader, text string) (*tree.Node, error) { return r.value(c, text) }
			cell.write = func(value *tree.Node) (string, bool) { return cellFor(c, value) }
		}
		cells = append(cells, cell)
	}
	written := rules.Get(path...).Origin()
	for _, row := range rows {
		if !path.HasPrefix("actions", row.Action) {
			continue
		}
		s := sheet{file: row.At.File, tab: row.At.Sheet, header: *row.header}
		if written.Column > 0 && written.File == s.file && written.Sheet != s.tab {
			break // another sheet is laid over the row
		}
		keyed := slices.IndexFunc(s.header.keys, func(c keyColumn) bool { return slices.Equal(c.path, path[2:]) && row.record.cell(c.index) != "" })
		named := slices.IndexFunc(columns, func(c *column) bool { return c.path != nil && s.header.has(c) && slices.Equal(v.pathOf(c), path[2:]) })
		if keyed >= 0 {
			add(s.originOf(row.record, s.header.keys[keyed].index), row.record.row, "", nil)
		} else if named >= 0 {
			add(s.originOf(row.record, s.header.index[columns[named]]), row.record.row, textAt(rules, "classes", row.Class, "pool_name"), columns[named])
		}
	}
	if cells == nil && written.Column > 0 {
		add(written, written.Line, "", nil)
	}
	return cells
}

// FormulasOf returns the cells that the rules are read from and that a spreadsheet works out.
func FormulasOf(rules *tree.Node, rows []Row) []tree.Origin {
	var cells []tree.Origin
	var visit func(*tree.Node)
	visit = func(n *tree.Node) {
		if n.Origin().Formula {
			cells = append(cells, n.Origin())
		}
		for _, item := range n.Items() {
			visit(item)
		}
		for _, value := range n.Entries() {
			visit(value)
		}
	}
	visit(rules)
	for _, row := range rows {
		s := sheet{file: row.At.File, tab: row.At.Sheet, header: *row.header}
		for i, c := range row.record.kept {
			if c.Formula && s.header.reads(i) {
				cells = append(cells, s.originOf(row.record, i))
			}
		}
	}
	return cells
}

var (
	firstNumber = lazy.Regexp(`\d+(?:[.,]\d+)?`)
	lastWords   = lazy.Regexp(`[\pL\d)]((?: \pL+)+)$`)
)

// Retype returns what to write in place of a cell's text, which gives the value from, so that
// it gives the value to and implies all that it did. It keeps what it can of the way the cell
// was typed, as in "DC 12" or "2d6 fire".
func (c Cell) Retype(text string, from, to *tree.Node) (string, bool) {
	was, err := c.read(&c.reader, text)
	implied := c.reader.implied
	bare, held := c.write(to)
	if err != nil || !held || !tree.Equal(was, from) {
		return "", false
	}
	n, isNumber := to.Number()
	if isNumber && n != math.Trunc(n) && (c.Separator == ';' || strings.Contains(text, ",")) {
		bare = strings.Replace(bare, ".", ",", 1)
	}
	wanted, err := c.read(&c.reader, bare)
	if err != nil {
		return "", false
	}
	var spellings []string
	if at := firstNumber().FindStringIndex(text); at != nil && isNumber {
		spellings = append(spellings, text[:at[0]]+bare+text[at[1]:])
	}
	if isNumber && strings.HasSuffix(text, "%") {
		spellings = append(spellings, strconv.FormatFloat(n*100, 'g', 12, 64)+"%")
	}
	if m := lastWords().FindStringSubmatch(text); m != nil {
		spellings = append(spellings, bare+m[1])
	}
	for _, spelling := range append(spellings, bare) {
		is, err := c.read(&c.reader, spelling)
		if err == nil && tree.Equal(is, wanted) && slices.EqualFunc(c.reader.implied, implied, setting.equal) {
			return spelling, true
		}
	}
	return "", false
}

func (s setting) equal(other setting) bool {
	return slices.Equal(s.path, other.path) && tree.Equal(s.value, other.value)
}
