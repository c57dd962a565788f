package tables

import (
	"fmt"
	"regexp"

	"github.com/balancelab/balancelab/internal/lazy"
)

// shapes are the things that tables hold in place of one value, each with its cure.
// They only word a refusal: what they match has already failed to read.
var shapes = []struct {
	pattern func() *regexp.Regexp
	cure    string
}{
	{lazy.Regexp(`(?i)^\d+[-/ .](jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .]\d+$|^\d{4}-\d\d-\d\d`),
		"looks like a date, which a spreadsheet makes of a range such as 1-6; format the column as text, and write one value or dice"},
	{lazy.Regexp(`[*†‡¹²³]$|\[\w+\]$`), "has the mark of a footnote; take it off, and write what the note changes under [actions]"},
	{lazy.Regexp(`\d\s*/\s*[\d.]+\s*/\s*\d`), "looks like values by rank; write one value, with a row for each rank"},
	{thousands, "could be thousands or a fraction; remove the separator, or where a fraction will do, add a 0 to it"},
	{lazy.Regexp(`(?i)\sor\s`), "is a choice; write one value, with a row for each choice"},
	{lazy.Regexp(`(?i)(\bper\s|/\s*)(level|lvl|lv)\b`), "grows with the level; in damage, healing or a DC multiply a number, as in 1d8+2*level, and otherwise write a row for each level"},
	{lazy.Regexp(`(?i)(\bper\s|/\s*)(s|sec|second|tick|turn|round)\b|\s(over|every)\s`), "is spread over time; write it as a condition with periodic effects"},
	{lazy.Regexp(`(?i)[^d]%`), "is a percentage, and does not say of what; write a number, or in damage and healing a formula such as ATK*120/100"},
	{lazy.Regexp(`(?i)^[x×]\s*\d|\d\s*[x×]($|\s*\d|\s)|\s[x×]\s*\d`), "is a multiple or several hits; write the total, as in 4d6 or ATK*2"},
	{lazy.Regexp(`(?i)^\d+\s*([\p{Pd}~～]|to)\s*\d+`), "is a range; write one number, or in damage and healing dice, such as 3d8 for 3 to 24"},
}

// reworded returns why a cell of a column of numbers cannot be read: by its shape, or else as err does.
func reworded(text string, err error) error {
	for _, shape := range shapes {
		if shape.pattern().MatchString(text) {
			return fmt.Errorf("%.60q %s", text, shape.cure)
		}
	}
	return err
}
