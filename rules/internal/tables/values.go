package tables

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/balancelab/balancelab/internal/diag"
	"github.com/balancelab/balancelab/internal/lazy"
	"github.com/balancelab/balancelab/internal/tree"
)

// This file reads and writes the cell of any key, by its shape alone.

var (
	numeral      = lazy.Regexp(`^[+-]?(\d+([.,]\d+)?|\.\d+)([eE][+-]?\d+)?$`)
	decimalComma = lazy.Regexp(`^\d+,\d+$`)
)

// factors are the keys, beside shares, whose value is 1.5 for 150%.
var factors = []string{"multiply", "times", "vulnerabilities"}

// ofKey reads the cell of a key. It returns nil for one that means none.
func (c *cellReader) ofKey(k key, text string) (*tree.Node, error) {
	if meansNone(text) && !isAnyOf(text, "none", "na") { // which may be words of the rules
		return nil, nil
	}
	text = unguard(text)
	isList, single := k.shape.IsList()
	switch bracketed := strings.ContainsAny(text[:1], "[{") && !k.shape.IsText(); {
	case bracketed || text[0] == '"':
		value, err := tree.ParseValue(c.at, text)
		if err == nil {
			return value, nil
		}
		if bracketed {
			return nil, fmt.Errorf("%.60q is not a list or a table as TOML writes them: %s", text, diag.From(err)[0].Message)
		}
	case isList && decimalComma().MatchString(text):
		return nil, fmt.Errorf("%q could be one number or two; put a space after the comma, or write a decimal with a dot", text)
	case isList:
		var items []*tree.Node
		for word := range strings.SplitSeq(text, ",") {
			item, err := c.plain(key{k.path, k.shape.At("0")}, strings.TrimSpace(word))
			if items = append(items, item); err != nil {
				return nil, err
			}
		}
		if single && len(items) == 1 {
			return items[0], nil
		}
		return tree.NewArray(c.at, items...), nil
	}
	return c.plain(k, text)
}

func (c *cellReader) plain(k key, text string) (*tree.Node, error) {
	digits, percent := strings.CutSuffix(strings.Replace(text, "−", "-", 1), "%")
	digits = strings.TrimSpace(digits)
	switch yes, no := strings.EqualFold(text, "true"), strings.EqualFold(text, "false"); {
	case k.shape.IsText():
	case yes || k.shape.IsBool() && isAnyOf(text, "yes", "y", "x", "1"):
		return tree.NewBool(c.at, true), nil
	case no || k.shape.IsBool() && isAnyOf(text, "no", "n", "0"):
		return tree.NewBool(c.at, false), nil
	case numeral().MatchString(digits):
		v, err := c.decimal(digits)
		if percent && err == nil {
			v, err = c.percentage(k, v)
		}
		if v == math.Trunc(v) && math.Abs(v) < 1<<53 && (percent || strings.ContainsAny(digits, "eE") || !strings.ContainsAny(digits, ".,")) {
			return tree.NewInt(c.at, int64(v)), err
		}
		return tree.NewFloat(c.at, v), err
	}
	return c.text(text)
}

// percentage returns the value of a key for so many per cent.
func (c *cellReader) percentage(k key, v float64) (float64, error) {
	share, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', -1, 64)+"e-2", 64) // exact, where dividing is not
	switch last := k.path[len(k.path)-1]; {
	case strings.HasSuffix(last, "percent"):
		return v, nil
	case k.shape.IsShare() || slices.ContainsFunc(k.path, func(step string) bool { return slices.Contains(factors, step) }):
		return share, nil
	case k.shape.IsAttribute():
		c.doubt("%g%% is read as %g, as a spreadsheet's formulas read it; write the number that the rules mean", v, share)
		return share, nil
	}
	return 0, fmt.Errorf("%g%% is a percentage, and does not say of what; write a number", v)
}

// textOf returns the plainest cell that gives a key a value.
func textOf(k key, value *tree.Node) string {
	text, isText := value.Text()
	if !isText {
		text = value.String()
	}
	if items := value.Items(); items != nil {
		words := make([]string, len(items))
		for i, item := range items {
			words[i] = textOf(key{k.path, k.shape.At("0")}, item)
		}
		text = strings.Join(words, ", ")
	}
	if survives(text) {
		if read, err := (&cellReader{exact: true}).ofKey(k, text); err == nil && tree.Equal(read, value) {
			return text
		}
	}
	return value.String()
}

// survives reports whether a cell keeps some text as it is.
func survives(text string) bool {
	return text == strings.TrimSpace(text) && !strings.HasPrefix(text, "#") && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\n' })
}
