package document

import (
	"math"
	"strconv"
	"strings"
)

// A Unit says how a figure is written.
type Unit int

// The units.
const (
	Amount Unit = iota // 12.35
	Share              // 0.531 is 53.1%
	Points             // a change in a share: 0.04 is +4.0
	Change             // a change in an amount: +1.25
)

// UnitOf returns the unit of a metric that is a share, or else an amount.
func UnitOf(share bool) Unit {
	if share {
		return Share
	}
	return Amount
}

// OfChange returns the unit of a change in a Share or an Amount.
func (u Unit) OfChange() Unit {
	if u == Share {
		return Points
	}
	return Change
}

// An Estimate is a figure and its interval. Low and High equal Value if it is exact.
type Estimate struct{ Value, Low, High float64 }

// Exactly returns an estimate without doubt.
func Exactly(v float64) Estimate { return Estimate{v, v, v} }

// Format writes a figure for people.
func (u Unit) Format(v float64) string {
	s := u.digits(v)
	switch {
	case u == Share:
		return s + "%"
	case (u == Points || u == Change) && v > 0 && !isZero(s):
		return "+" + s
	}
	return s
}

// Interval writes an estimate's interval, or nothing if it is too narrow to show.
func (u Unit) Interval(e Estimate) string {
	low, high := u.digits(e.Low), u.digits(e.High)
	switch {
	case low == high:
		return ""
	case u == Points || u == Change || e.Low < 0:
		return "(" + u.Format(e.Low) + " to " + u.Format(e.High) + ")"
	}
	return "(" + low + "–" + high + ")"
}

// Cell returns a cell with a figure.
func (u Unit) Cell(v float64) Cell { return Cell{Text: u.Format(v), Numeric: true} }

// Estimate returns a cell with a figure and its interval.
func (u Unit) Estimate(e Estimate) Cell {
	return Cell{Text: u.Format(e.Value), Aside: u.Interval(e), Numeric: true}
}

// Brief is like Estimate in less room: it gives the longer side of the interval, as ±.
func (u Unit) Brief(e Estimate) Cell {
	cell := u.Cell(e.Value)
	if margin := u.digits(max(e.Value-e.Low, e.High-e.Value)); u.Interval(e) != "" && !isZero(margin) {
		cell.Aside = "±" + margin
	}
	return cell
}

func (u Unit) digits(v float64) string {
	decimals := 2
	if u == Share || u == Points {
		v, decimals = v*100, 1
	} else if math.Abs(v) >= 100 {
		decimals = 1
	}
	s := strconv.FormatFloat(v, 'f', decimals, 64)
	if isZero(s) {
		return strings.TrimPrefix(s, "-")
	}
	return s
}

func isZero(digits string) bool { return strings.Trim(digits, "-0.") == "" }
