package model

// A TableFile says where a table is, and how to read its headings.
type TableFile struct {
	File          string            `toml:"file,required"`  // CSV, TSV or a workbook, relative to the file that names it
	Sheet         string            `toml:"sheet"`          // of a workbook; default the one named after the table
	Encoding      string            `toml:"encoding"`       // default UTF-8; a byte order mark overrules it
	Columns       map[string]string `toml:"columns"`        // our column, such as cast_dc, to the file's heading
	IgnoreColumns []string          `toml:"ignore_columns"` // headings to pass over without a warning
}

// An AbilityTable is a table in which each row is an action that a class learns.
// The loader turns the rows into actions and unlocks, so none is left once resolved.
type AbilityTable struct {
	TableFile
	Class string `toml:"class"` // of the rows that name none
}

// A SectionTable is a table in which each row is an entry of one section of a ruleset, such as
// creatures, and each column one of its keys. None is left once resolved.
type SectionTable struct {
	Section string `toml:"section,required"`
	TableFile
}
