package tables

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/tree"
	"github.com/balancelab/balancelab/internal/workbook"
)

// The names of the two tables that are no section's.
const (
	settingsTable  = "settings"
	abilitiesTable = "abilities"
)

var valueColumn = &column{name: "value"}

// A part is one table of a book.
type part struct{ name, file, tab string }

// IsBook reports whether a ruleset is all tables: a workbook, or a folder with settings.csv and no TOML.
func IsBook(name string, files Files) bool {
	entries, err := files.ReadDir(name)
	if err != nil {
		return workbook.Is(name)
	}
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), settingsTable+".csv") }) &&
		!slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(filepath.Ext(e.Name()), ".toml") })
}

func partsOf(name string, files Files) (parts []part, err error) {
	if entries, err := files.ReadDir(name); err == nil {
		for _, e := range entries {
			if ext := filepath.Ext(e.Name()); strings.EqualFold(ext, ".csv") && e.Name()[0] != '.' {
				parts = append(parts, part{name: strings.TrimSuffix(e.Name(), ext), file: filepath.Join(name, e.Name())})
			}
		}
		return parts, nil
	}
	book, err := files.Workbook(name)
	if err != nil {
		return nil, err
	}
	for _, tab := range book.Sheets() {
		parts = append(parts, part{tab, name, tab})
	}
	return parts, nil
}

// ReadBook returns the settings of a ruleset that is all tables. They list its other tables as
// those of a TOML file would, for [Sections] and [Merge] to read.
func ReadBook(name string, files Files) (Merged, error) {
	parts, err := partsOf(name, files)
	if err != nil {
		return Merged{}, err
	}
	m := &merger{files: files, vocabulary: vocabularyOf(nil)}
	i := slices.IndexFunc(parts, func(p part) bool { return isAnyOf(p.name, settingsTable) })
	if i < 0 {
		return Merged{}, diag.List{{File: name, Message: `there is no sheet named Settings; "balance init --workbook" writes a workbook to start from, ` +
			"and a ruleset in TOML can read single sheets under [[ability_tables]]"}}
	}
	s := &sheet{merger: m, file: parts[i].file}
	if err := s.load(parts[i].tab); err != nil {
		return Merged{}, err
	}
	if m.faults == nil {
		m.Tree = s.readSettings()
	}
	if m.faults != nil {
		return Merged{}, m.faults.Err()
	}
	if version := (tree.Path{"ruleset", "schema_version"}); m.Tree.Get(version...) == nil {
		m.Tree = set(m.Tree, version, tree.NewString(s.origin(record{}), "2"))
	} else if textAt(m.Tree, version...) != "2" {
		return Merged{}, m.Tree.Get(version...).Diagnose(version, "tables are always in schema 2; write 2")
	}
	for _, p := range slices.Delete(parts, i, i+1) {
		m.list(p)
	}
	return m.Merged, nil
}

// list adds a part to the tables that the settings list, unless they name it or it is none of ours.
func (m *merger) list(p part) {
	named := func(entry *tree.Node) bool {
		return filepath.Base(textAt(entry, "file")) == filepath.Base(p.file) && (p.tab == "" ||
			isAnyOf(p.tab, textAt(entry, "sheet")) || entry.Get("sheet") == nil && isAnyOf(p.tab, textAt(entry, "section")))
	}
	if slices.ContainsFunc(slices.Concat(m.Tree.Get(listKey).Items(), m.Tree.Get(sectionsKey).Items()), named) || strings.HasPrefix(p.name, "#") {
		return
	}
	at := tree.Origin{File: p.file, Sheet: p.tab}
	entry := tree.NewTable(at).With("file", tree.NewString(at, filepath.Base(p.file)))
	if p.tab != "" {
		entry = entry.With("sheet", tree.NewString(at, p.tab))
	}
	ours := append(sections(), abilitiesTable)
	section, found := spell(ours).find(p.name)
	if found && !slices.Contains(usualSections, section) && section != abilitiesTable { // a sheet named Tools may be anything
		s := &sheet{merger: &merger{files: m.files, vocabulary: vocabularyOf(m.Tree)}, file: p.file}
		found = s.load(p.tab) != nil || s.faults != nil || s.findHeader(func(r record) header { return s.sectionHeader(r, section) })
	}
	switch {
	case !found:
		hint := ""
		if near := diag.Suggest(strings.ToLower(p.name), ours); near != "" && near != section {
			hint = "did you mean " + title(near) + "? If not, "
		}
		m.Warnings = append(m.Warnings, at.Diagnose("", "this table is not read; "+hint+"start its name with # to say that it is your own"))
	case section == abilitiesTable:
		m.Tree = appended(m.Tree, listKey, entry)
	default:
		m.Tree = appended(m.Tree, sectionsKey, entry.With("section", tree.NewString(at, section)))
	}
}

// usualSections are those that every exported workbook has a sheet for.
var usualSections = []string{"classes", "creatures", "items", "conditions"}

func title(section string) string {
	return strings.ToUpper(section[:1]) + strings.ReplaceAll(section[1:], "_", " ")
}

func appended(rules *tree.Node, list string, entry *tree.Node) *tree.Node {
	if old := rules.Get(list); old != nil && old.Kind() != tree.Array {
		return rules // for the decoder to refuse
	}
	return rules.With(list, tree.NewArray(entry.Origin(), append(rules.Get(list).Items(), entry)...))
}

func settingsHeader(r record) header {
	h := header{record: r, index: map[*column]int{}}
	for i, heading := range slices.Backward(r.cells) {
		if isAnyOf(heading, "key", "setting") {
			h.index[nameColumn] = i
		} else if isAnyOf(heading, valueColumn.name) {
			h.index[valueColumn] = i
		}
	}
	return h
}

func (s *sheet) readSettings() *tree.Node {
	if !s.findHeader(settingsHeader) {
		s.failWhole(`no header row; it needs "key" and "value"`)
		return nil
	}
	d := draft{at: s.origin(record{})}
	for _, r := range s.body() {
		if !r.broken && s.isRemark(r) || !s.fits(r) || s.cell(r, valueColumn) == "" {
			continue
		}
		if k, err := s.keyOf(rulesShape, s.cell(r, nameColumn)); err != nil {
			s.fail(r, s.header.index[nameColumn], "%v; start a row that is not for the rules with #", err)
		} else {
			s.put(&d, r, s.header.index[valueColumn], k)
		}
	}
	return d.node(rulesShape)
}
