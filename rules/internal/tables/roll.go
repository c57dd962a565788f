package tables

import (
	"math"

	"github.com/balancelab/balancelab/dice"
	"github.com/balancelab/balancelab/internal/model"
)

// A Roll sums up an amount, so that a designer can see that it was read as meant.
type Roll struct {
	Text string  `json:"text"`
	Min  int     `json:"min"`
	Mean float64 `json:"mean"`
	Max  int     `json:"max"`
	Plus string  `json:"plus,omitempty"` // what the figures leave out
}

// RollOf sums up an amount, which may be nil.
func RollOf(amount *model.Amount) *Roll {
	if amount == nil {
		return nil
	}
	e, err := dice.Parse(amount.Text)
	if err != nil { // a roll table with a fractional bonus
		return &Roll{Text: amount.Text, Plus: amount.Text}
	}
	r := &Roll{Text: amount.Text, Min: e.Flat, Mean: float64(e.Flat), Max: e.Flat}
	leftOut := bonuses(e)
	for _, t := range e.Dice {
		lo, hi := t.Bounds()
		mean := float64(lo+hi) / 2
		if t.Keep > 0 {
			d, err := dice.DistributionOf([]dice.Term{t}, 0)
			if err != nil { // too many dice to work out
				leftOut = append(leftOut, t.String())
				continue
			}
			mean = d.Mean()
		}
		r.Min, r.Mean, r.Max = r.Min+lo, r.Mean+mean, r.Max+hi
	}
	r.Mean, r.Plus = math.Round(r.Mean*1e6)/1e6, sum(leftOut)
	return r
}
