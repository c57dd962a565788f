package model

// An AbilityTable is a CSV or TSV file in which each row is an action that a class learns.
// The loader turns the rows into actions and unlocks, so none is left once resolved.
type AbilityTable struct {
	File          string            `toml:"file,required"`  // relative to the file that names it
	Class         string            `toml:"class"`          // of the rows that name none
	Encoding      string            `toml:"encoding"`       // default UTF-8; a byte order mark overrules it
	Columns       map[string]string `toml:"columns"`        // our column, such as cast_dc, to the file's heading
	IgnoreColumns []string          `toml:"ignore_columns"` // headings to pass over without a warning
}
