package docs

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// addRows types the rows of a CSV table below those of a sheet, each cell under its heading.
func addRows(path, sheet string, table []string) error {
	typed, err := csv.NewReader(strings.NewReader(strings.Join(table, "\n"))).ReadAll()
	if err != nil {
		return err
	}
	book, err := excelize.OpenFile(path)
	if err != nil {
		return err
	}
	defer book.Close()
	rows, err := book.GetRows(sheet)
	if err != nil {
		return err
	}
	for i, row := range typed[1:] {
		for j, text := range row {
			cell, err := excelize.CoordinatesToCellName(1+slices.Index(rows[0], typed[0][j]), len(rows)+1+i)
			if err != nil {
				return fmt.Errorf("the sheet %s has no heading %q", sheet, typed[0][j])
			}
			if err := book.SetCellDefault(sheet, cell, text); err != nil {
				return err
			}
		}
	}
	return book.Save()
}
