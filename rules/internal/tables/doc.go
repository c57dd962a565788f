// Package tables reads the sheets of a workbook, and CSV and TSV files, into a ruleset's tree,
// and writes rules as such tables.
//
// There are three kinds. Settings are a key and a value in each row. A section, such as classes,
// has a row for each id and a column for each key; the model's own types say how its cells are
// read, so a new key needs no code here. Abilities are a section too, with further columns that
// take what designers type, and each row also becomes an unlock of its class.
//
// Every value is placed at its cell, and nothing after [Merge] knows that there was a table.
package tables
