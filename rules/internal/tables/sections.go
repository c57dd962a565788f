package tables

import (
	"cmp"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/decode"
	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/model"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/rules/internal/source"
)

// sectionsKey is the key of a ruleset that lists its tables of sections.
const sectionsKey = "tables"

// groupColumn holds the first of the two ids of a section such as items.
var groupColumn = &column{name: "group"}

// sections returns the keys of a ruleset that hold entries by id, and so may be tables.
func sections() []string {
	return slices.DeleteFunc(slices.Clone(rulesShape.Keys()), func(section string) bool {
		_, isMap := rulesShape.At(section).IsMap()
		return !isMap || section == "abilities" || section == "spells" // sheets of those names hold actions
	})
}

// entryShape returns the shape of one row of a section, and whether its ids are in groups.
func entryShape(section string) (shape decode.Shape, grouped bool) {
	shape = rulesShape.At(section, "id")
	if _, grouped = shape.IsMap(); grouped {
		shape = shape.At("id")
	}
	return shape, grouped
}

// Sections returns own, a schema 2 ruleset, with the rows of its [[tables]] in place of that list.
// They are part of it as another file would be. Its base, which may be nil, lends its attributes.
func Sections(base, own *tree.Node, files Files) (Merged, error) {
	list := own.Get(sectionsKey)
	if list == nil {
		return Merged{Tree: own}, nil
	}
	own = own.Delete(sectionsKey)
	var specs []model.SectionTable
	var d decode.Decoder
	if d.Decode(&specs, list, sectionsKey); d.Err() != nil {
		return Merged{}, d.Err()
	}
	m := &merger{files: files, vocabulary: vocabularyOf(tree.Merge(base, own))}
	for i, spec := range specs {
		entry, path := list.Items()[i], tree.Path{sectionsKey}.Index(i)
		if !slices.Contains(sections(), spec.Section) {
			m.faults = append(m.faults, entry.Get("section").Diagnose(path.Child("section"), "%s", diag.Unknown("section", spec.Section, sections())))
		} else if s := m.open(entry, path, model.AbilityTable{TableFile: spec.TableFile}, spec.Section); s != nil {
			own = source.Join(own, s.readSection(spec.Section), &m.faults)
		}
	}
	m.Tree = own
	return m.Merged, m.faults.Err()
}

func (s *sheet) readSection(section string) *tree.Node {
	shape, grouped := entryShape(section)
	if !s.findHeader(func(r record) header { return s.sectionHeader(r, section) }) {
		s.failWhole(`no header row; it needs "id" and keys of %s, such as %q; map other headings under [[tables]], as in columns = { id = "Monster" }`,
			section, shape.Keys()[:min(3, len(shape.Keys()))])
		return nil
	}
	before := len(s.faults)
	if s.checkSectionHeader(shape, grouped); len(s.faults) > before {
		return nil
	}
	d := draft{at: s.origin(s.header.record)}
	for _, r := range s.body() {
		if !r.broken && s.isRemark(r) || !s.fits(r) {
			continue
		}
		at, id := s.header.index[nameColumn], s.idIn(r, section)
		path := tree.Path{section, id}
		if grouped {
			path = tree.Path{section, strings.ToLower(s.cell(r, groupColumn)), id}
		}
		if slices.Contains(path, "") || isSummary(id) {
			s.fail(r, at, "the row has no id of its own, or no group; write it, or start a row that is a note or a total with #")
		} else if err := d.put(path, s.keyed(r, shape)); err != nil {
			s.fail(r, at, "%v", err)
		}
	}
	if d.keys == nil {
		return nil
	}
	return d.node(rulesShape)
}

// idIn returns a row's id. A name stands in for one as that of an ability does, but for the
// sections whose ids are proper names.
func (s *sheet) idIn(r record, section string) string {
	id := oneLine(unguard(s.cell(r, nameColumn)))
	named := slices.ContainsFunc(s.header.keys, func(c keyColumn) bool { return c.index == s.header.index[nameColumn] })
	if named && !slices.Contains([]string{"classes", "races", "houses"}, section) {
		return idOf(id)
	}
	return id
}

func (s *sheet) sectionHeader(r record, section string) header {
	shape, grouped := entryShape(section)
	h := header{record: r, index: map[*column]int{}}
	for i, heading := range r.cells[:min(len(r.cells), maxColumns)] {
		meant := s.meant(heading)
		k, err := s.keyOf(shape, meant)
		switch {
		case s.passesOver(r, i):
		case err == nil:
			h.keys = append(h.keys, keyColumn{k, i})
		case !h.has(nameColumn) && (isAnyOf(meant, "id") || isAnyOf(section, meant+"s", meant+"es")):
			h.index[nameColumn] = i
		case grouped && isAnyOf(meant, groupColumn.name):
			h.index[groupColumn] = i
		}
	}
	if i := slices.IndexFunc(h.keys, func(c keyColumn) bool { return slices.Equal(c.path, tree.Path{"name"}) }); i >= 0 && !h.has(nameColumn) {
		h.index[nameColumn] = h.keys[i].index
	}
	return h
}

// meant returns the key that a heading is mapped to, or else the heading without a remark.
func (s *sheet) meant(heading string) string {
	ours := ""
	for key, theirs := range s.spec.Columns {
		if isAnyOf(heading, theirs) {
			ours = max(ours, key)
		}
	}
	if strings.HasSuffix(heading, ")") {
		heading = remark().ReplaceAllString(heading, "")
	}
	return cmp.Or(ours, heading)
}

func (s *sheet) checkSectionHeader(shape decode.Shape, grouped bool) {
	h := s.header
	if grouped && !h.has(groupColumn) {
		s.failRow(h.record, `the rows have no group; add a "group" column, with weapons, armor or a word of your own`)
	}
	for key, theirs := range s.spec.Columns {
		if !isAnyOf(theirs, h.cells...) {
			s.failRow(h.record, "columns.%s: %s", key, diag.Unknown("heading", theirs, h.cells))
		}
	}
	for i, heading := range h.cells {
		const cure = "start its heading with #"
		meant := s.meant(heading)
		_, err := s.keyOf(shape, meant)
		switch near := diag.Suggest(meant, slices.Concat(shape.Keys(), s.attributes.ids)); {
		case s.passesOver(h.record, i) || isAnyOf(heading, "notes", "note", "comment", "comments"):
		case h.reads(i):
			if said := strings.Trim(strings.TrimPrefix(heading, meant), " ()"); said != "" && said != heading && !isAnyOf(said, s.timeUnits()...) {
				s.warn(h.record, i, "the remark is not read; convert the cells if it gives another unit than the rules have")
			}
		case strings.Contains(strings.TrimSuffix(meant, "."), ".") && !strings.Contains(meant, " "):
			s.fail(h.record, i, "%v; if the column is not for the rules, %s", err, cure)
		case near != "" && near != meant:
			s.fail(h.record, i, "no such column; did you mean %q? If not, %s", near, cure)
		default:
			s.warn(h.record, i, "this column is not read, as it is no key or attribute; rename it, or %s", cure)
		}
	}
}
