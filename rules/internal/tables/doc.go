// Package tables reads abilities from CSV and TSV files into a ruleset's tree, and
// writes a class's abilities as such a file.
//
// A row becomes an ordinary action and an unlock of its class, placed at the
// row's file and line, so nothing after [Merge] knows that there was a table.
// Both directions are driven by one list of columns, each of which knows its
// headings, its key in an action, and how to read and write a cell.
package tables
