package document

import "testing"

func TestUnits(t *testing.T) {
	for _, c := range []struct {
		unit        Unit
		e           Estimate
		full, brief string
	}{
		{Share, Estimate{0.5312, 0.5281, 0.5343}, "53.1% (52.8–53.4)", "53.1% ±0.3"},
		{Share, Estimate{0, 0, 0.037}, "0.0% (0.0–3.7)", "0.0% ±3.7"},
		{Share, Estimate{0.5, 0.49999999, 0.50000001}, "50.0% ", "50.0% "},
		{Amount, Estimate{123.456, 99.5, 150}, "123.5 (99.50–150.0)", "123.5 ±26.54"},
		{Points, Estimate{0.04, -0.01, 0.09}, "+4.0 (-1.0 to +9.0)", "+4.0 ±5.0"},
		{Change, Exactly(-0.0001), "0.00 ", "0.00 "},
	} {
		full, brief := c.unit.Estimate(c.e), c.unit.Brief(c.e)
		if full.Text+" "+full.Aside != c.full || brief.Text+" "+brief.Aside != c.brief {
			t.Errorf("%v: got %v and %v, want %q and %q", c.e, full, brief, c.full, c.brief)
		}
	}
}
