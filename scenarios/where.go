package scenarios

import (
	"fmt"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// A condition chooses cells by their place in the matrix.
type condition func(cell int) bool

var andWord = lazy.Regexp(`\s+and\s+`)

// conditions reads the where of an expectation: a table of values by axis, or text
// such as "level=1,5 and class!=foe".
func (m *matrix) conditions(where *tree.Node, at tree.Path) ([]condition, error) {
	var all []condition
	var faults diag.List
	add := func(n *tree.Node, at tree.Path, holds condition, problem string) {
		if problem == "" {
			all = append(all, holds)
		} else {
			faults = append(faults, n.Diagnose(at, "%s", problem))
		}
	}
	if text, ok := where.Text(); ok {
		for _, clause := range andWord().Split(text, -1) {
			holds, problem := m.parseCondition(clause, where.Origin())
			add(where, at, holds, problem)
		}
	} else if where != nil && where.Kind() != tree.Table {
		add(where, at, nil, `must be a table such as { level = [1, 5] }, or text such as "class!=foe"`)
	}
	for name, wanted := range where.Entries() {
		holds, problem := m.among(name, wanted)
		add(wanted, at.Child(name), holds, problem)
	}
	return all, faults.Err()
}

// parseCondition reads AXIS=VALUE,VALUE or AXIS!=VALUE,VALUE.
func (m *matrix) parseCondition(text string, at tree.Origin) (holds condition, problem string) {
	left, right, ok := strings.Cut(text, "=")
	if !ok {
		return nil, fmt.Sprintf("%q is not a condition; write AXIS=VALUE,VALUE or AXIS!=VALUE", text)
	}
	var values []*tree.Node
	for word := range strings.SplitSeq(right, ",") {
		value, err := tree.ParseValue(at, word)
		if err != nil {
			value = tree.NewString(at, strings.TrimSpace(word))
		}
		values = append(values, value)
	}
	wanted := tree.NewArray(at, values...)
	if len(values) == 1 {
		wanted = values[0]
	}
	name, negated := strings.CutSuffix(left, "!")
	listed, problem := m.among(strings.TrimSpace(name), wanted)
	return func(cell int) bool { return listed(cell) != negated }, problem
}

// among chooses the cells in which an axis has one value, or any of a list. The name of
// another axis stands for its value in the same cell.
func (m *matrix) among(name string, wanted *tree.Node) (holds condition, problem string) {
	a := m.named(name)
	if a == nil {
		return nil, diag.Unknown("axis", name, m.names())
	}
	isValue := a.find(wanted) >= 0
	if text, ok := wanted.Text(); ok && !isValue && m.named(text) != nil {
		other := m.named(text)
		return func(cell int) bool { return alike(a.value(a.digit(cell)), other.value(other.digit(cell))) }, ""
	}
	values := wanted.Items()
	if len(values) == 0 || isValue {
		values = []*tree.Node{wanted}
	}
	var digits []int
	for _, v := range values {
		if digit := a.find(v); digit >= 0 {
			digits = append(digits, digit)
		} else if !a.changedUnder(wanted) {
			return nil, "axis " + name + " is never " + v.String() + "; it is " + a.sample()
		}
	}
	return func(cell int) bool { return slices.Contains(digits, a.digit(cell)) }, ""
}

// find returns the digit of a value, or -1.
func (a *axis) find(wanted *tree.Node) int {
	for digit := range a.Values {
		if alike(a.value(digit), wanted) {
			return digit
		}
	}
	return -1
}

// alike is [tree.Equal], except that 2 and 2.0 are alike.
func alike(v, w *tree.Node) bool {
	x, isNumber := v.Number()
	y, ok := w.Number()
	return isNumber && ok && x == y || tree.Equal(v, w)
}

// changedUnder reports whether n was written beside the axis, whose values a setting has since replaced.
func (a *axis) changedUnder(n *tree.Node) bool {
	file := a.table.Origin().File
	return n.Origin().File == file && a.value(0).Origin().File != file
}

// sample lists the first few values.
func (a *axis) sample() string {
	const few = 8
	var texts []string
	for digit := range min(len(a.Values), few) {
		texts = append(texts, a.value(digit).String())
	}
	if len(a.Values) > few {
		texts = append(texts, "...")
	}
	return strings.Join(texts, ", ")
}
