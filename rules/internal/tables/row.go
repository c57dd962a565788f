package tables

import (
	"cmp"
	"slices"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
)

// A Row says which action a row of a table became, and who learns it when.
type Row struct {
	At     tree.Origin
	Action string
	Class  string
	Level  int

	header *header
	record record
}

// A definition is the action that rows have made, and the classes that they give it to.
type definition struct {
	action  *tree.Node
	classes []string
}

func (s *sheet) readAbilities() {
	if !s.findHeader(s.abilityHeader) {
		s.failWhole(`no header row; it needs "name" and other headings such as "cost" and "damage", ` +
			`between commas, semicolons or tabs; map other headings under [[ability_tables]], as in columns = { name = "Technique" }`)
		return
	}
	before := len(s.faults)
	rows := s.body()
	if len(s.faults) == before {
		s.checkHeader()
	}
	switch {
	case len(s.faults) > before:
	case s.tab != "": // a workbook is where people keep notes, and may have a sheet that is yet to be filled
		s.readRows(slices.DeleteFunc(rows, s.isRemark))
	case len(rows) == 0:
		s.failRow(s.header.record, "there is nothing under the header; add a row for each ability")
	default:
		s.readRows(rows)
	}
}

func (s *sheet) readRows(rows []record) {
	s.dropForeignColumns(rows)
	s.read = map[typed]*tree.Node{}
	for _, r := range rows {
		if s.fits(r) {
			s.readRow(r)
		}
	}
	s.survey(rows)
}

func (s *sheet) readRow(r record) {
	name := oneLine(unguard(s.cell(r, nameColumn)))
	if !s.isAbility(r, name) {
		return
	}
	before := len(s.faults)
	row := Row{At: s.origin(r), Action: cmp.Or(unguard(s.cell(r, idColumn)), idOf(name)), Class: s.class(r), header: &s.header, record: r}
	cells := &cellReader{vocabulary: s.vocabulary, at: row.At, separator: s.header.separator, poolName: textAt(s.written, "classes", row.Class, "pool_name")}
	row.Level = s.level(r, row, cells)
	action := s.action(r, row, name, cells)
	s.define(r, row, action)
	if len(s.faults) == before {
		s.Rows = append(s.Rows, row)
		s.warnOfReuse(r, row, action)
		if !tree.Equal(action, s.base.Get("actions", row.Action)) {
			s.checkAim(r, row, action, cells)
		}
		if doesNothing(s.withOwnKeys(row, action)) {
			s.idle = append(s.idle, r)
		}
	}
}

func doesNothing(action *tree.Node) bool {
	return action.Get("result").Len()+action.Get("steps").Len() == 0
}

// isAbility refuses the other rows that people keep in a sheet, which would read as actions.
func (s *sheet) isAbility(r record, name string) bool {
	nameAt := s.header.index[nameColumn]
	switch {
	case name == "" && s.cell(r, idColumn) == "":
		s.fail(r, nameAt, "the name is missing; write it, or remove the row if it is no ability")
	case s.standsAlone(r):
		s.fail(r, nameAt, "%.60q stands alone in its row; fill in the row, or move a note above the header", name)
	case isSummary(name):
		s.fail(r, nameAt, "%q looks like a summary of other rows; move it above the header, or rename the ability", name)
	default:
		return true
	}
	return false
}

// standsAlone reports whether a record has only its name under a heading, read or not.
func (s *sheet) standsAlone(r record) bool {
	for i, text := range r.cells {
		if text != "" && s.header.cell(i) != "" && i != s.header.index[nameColumn] {
			return false
		}
	}
	return true
}

// class returns the row's class. One that the ruleset lacks is made, with a warning.
func (s *sheet) class(r record) string {
	typed := cmp.Or(unguard(s.cell(r, classColumn)), s.spec.Class)
	class, found := s.classes.find(typed)
	switch {
	case typed == "":
		s.fail(r, s.header.index[classColumn], "the class is missing; write it in every row")
	case !found:
		s.Warnings = append(s.Warnings, diag.Diagnostic{
			File: s.file, Line: r.line, Cell: s.origin(r).Cell(), Path: tree.Path{"classes", class}.String(),
			Message: "only rows define this class, so it has no key stat or attributes of its own; add its table" + didYouMean(typed, s.classes.names),
		})
		s.classes.add(class)
	}
	return class
}

func didYouMean(typed string, names *diag.Names) string {
	if names.Suggest(typed) == "" {
		return ""
	}
	return names.Hint(typed)
}

func (s *sheet) level(r record, row Row, cells *cellReader) int {
	if !s.header.has(levelColumn) {
		return max(1, s.inheritedLevel(row))
	}
	level, err := cells.level(s.cell(r, levelColumn))
	if err != nil {
		s.fail(r, s.header.index[levelColumn], "%v", err)
	}
	return level
}

// inheritedLevel returns the level at which the base teaches a row's action to its class, or 0.
func (s *sheet) inheritedLevel(row Row) int {
	return levelOf(s.base.Get("classes", row.Class), lessonOf(s.base.Get("actions", row.Action)))
}

// action lays a row's cells over the inherited action of that id, if there is one.
// What no column of the table speaks of, or no cell could hold, stays.
func (s *sheet) action(r record, row Row, name string, cells *cellReader) *tree.Node {
	inherited := s.base.Get("actions", row.Action)
	action := cmp.Or(inherited, tree.NewTable(row.At)).At(row.At)
	if name != "" && (inherited == nil || name != displayName(row.Action, inherited)) {
		action = action.With("name", tree.NewString(row.At, name))
	}
	action = s.withMechanics(r, row, s.withKeys(r, s.withCells(r, action, cells), inherited), cells)
	if lessonOf(action) == (lesson{}) {
		action = set(action, tree.Path{"requires", "ability"}, tree.NewString(row.At, row.Action))
	}
	if action.Get("target") == nil && !tree.Equal(action, inherited) {
		action = action.With("target", s.impliedTarget(r, row, action))
	}
	return action
}

// withCells sets the key of each column, and then those that cells imply.
func (s *sheet) withCells(r record, action *tree.Node, cells *cellReader) *tree.Node {
	implied := map[*column][]setting{}
	for _, c := range columns {
		if c.path == nil || !s.header.has(c) {
			continue
		}
		path, text := s.pathOf(c), s.cell(r, c)
		if exported, _ := cellFor(c, action.Get(path...)); text == exported {
			continue
		}
		cells.moveTo(s, r, s.header.index[c])
		value, err := s.value(cells, c, text)
		if action = set(action, path, value); err != nil {
			s.fail(r, s.header.index[c], "%v", err)
			continue
		}
		implied[c] = cells.implied
		for _, doubt := range cells.doubts {
			s.warn(r, s.header.index[c], "%s", doubt)
		}
	}
	for _, c := range columns {
		for _, more := range implied[c] {
			own := slices.IndexFunc(columns, func(other *column) bool { return slices.Equal(other.path, more.path) })
			if said := action.Get(more.path...); own >= 0 && s.header.has(columns[own]) && said != nil && !tree.Equal(said, more.value) {
				s.fail(r, s.header.index[c], "%.60q disagrees with column %s; say it in one of them", s.cell(r, c), letters(s.header.index[columns[own]]))
			}
			action = set(action, more.path, more.value)
		}
	}
	return action
}

// value is that of the cell reader, remembered.
func (s *sheet) value(cells *cellReader, c *column, text string) (*tree.Node, error) {
	cell := typed{c, text, cells.poolName, cells.exact}
	if value := s.read[cell]; value != nil {
		cells.implied, cells.doubts = nil, nil
		return value.At(cells.at), nil
	}
	value, err := cells.value(c, text)
	if c.numeric && err == nil && cells.implied == nil && cells.doubts == nil {
		s.read[cell] = value
	}
	return value, err
}

// withKeys adds the cells that are headed by a key. An empty one leaves what is inherited.
func (s *sheet) withKeys(r record, action, inherited *tree.Node) *tree.Node {
	if s.header.keys == nil {
		return action
	}
	keyed := s.keyed(r, actionShape())
	for path, value := range keyed.Leaves() {
		if said := action.Get(path...).Origin(); said.File == s.file && said.Sheet == s.tab && said.Column > 0 && action.Get(path...) != inherited.Get(path...) {
			s.fail(r, value.Origin().Column-1, "column %s also gives this; keep one", tree.Letters(said.Column))
		}
	}
	return tree.Merge(action, keyed)
}

// withOwnKeys returns a row's action under what the ruleset itself writes for it.
func (s *sheet) withOwnKeys(row Row, action *tree.Node) *tree.Node {
	return tree.Merge(action, s.own.Get("actions", row.Action))
}

// set replaces the value at a path, or deletes it along with a table left empty.
func set(action *tree.Node, path tree.Path, value *tree.Node) *tree.Node {
	if len(path) == 1 {
		return action.With(path[0], value)
	}
	table := set(action.Get(path[0]), path[1:], value)
	if table.Len() == 0 {
		return action.Delete(path[0])
	}
	return action.With(path[0], table)
}

func (s *sheet) hasFault(r record) bool {
	last := len(s.faults) - 1
	return last >= 0 && s.faults[last].File == s.file && s.faults[last].Line == r.line
}

// define records a row's action. Rows of different classes may share one if they agree.
func (s *sheet) define(r record, row Row, action *tree.Node) {
	d := s.defined[row.Action]
	switch {
	case d == nil:
		s.defined[row.Action] = &definition{action, []string{row.Class}}
	case slices.Contains(d.classes, row.Class):
		s.fail(r, s.header.index[nameColumn], "%s already defines %q; rename or remove one of them", d.action.Origin(), row.Action)
	case !tree.Equal(d.action, action):
		s.fail(r, s.header.index[nameColumn], "%s defines %q differently; rename one, or make the rows alike so that both classes share it", d.action.Origin(), row.Action)
	default:
		d.classes = append(d.classes, row.Class)
	}
}

// warnOfReuse catches a name that happens to be that of somebody else's action.
func (s *sheet) warnOfReuse(r record, row Row, action *tree.Node) {
	inherited := s.base.Get("actions", row.Action)
	if inherited != nil && s.inheritedLevel(row) == 0 && !tree.Equal(inherited, action) {
		s.warn(r, s.header.index[nameColumn], "this row changes the inherited action %q for everybody who uses it; rename the row to keep both", row.Action)
	}
}
