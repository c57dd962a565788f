package misread

import (
	"strings"
	"testing"

	"github.com/balancelab/balancelab/dice"
)

func TestAmount(t *testing.T) {
	for risk, texts := range map[Risk][]string{
		None: {
			"0", "7", "10+5", "10-2", "2d6-1", "2d6-1d4", "1d6-1d6", "1d6+2-3", "1d4-3", "STR/2", "1d8+level/2", "STR*3/4", "1/2*STR", "STR/2/2", "STR*(1-0.25)",
			"STR*100/(100+target.DEF)", "STR/target.DEF", "floor(10/level)", "floor((10)/level)", "max(1, 3-level)", "STR-2", "5-STR", "1d66", "2d66", "d6+66", "d660",
		},
		Possible: {"D66", "d666", "2 + d88"},
		Likely:   {"1d8+1/level", "1d8+(2/Level)", "5/turn", "STR*2/level", "1d8+STR/DEX", "10/5", "1d6+7/2", "-1d4", "-5", "-STR", "1d4-4", "1d6-3d6", "1d4 – 1d8"},
		Certain:  {"3-18", "3 – 18", "3--18", "3-18+STR", "(3-18)*STR", "20-35-50", "20/35/50", "50/35/20", "4/12/2026", "1/6", "STR+(60/90)", "STR*1.2/1.4/1.6"},
	} {
		for _, text := range texts {
			e, err := dice.Parse(text)
			if got := Amount(text, e); err != nil || got.Risk != risk {
				t.Errorf("%s: got %v, %v; want the risk %d", text, got, err, risk)
			}
		}
	}
}

func TestCures(t *testing.T) {
	for text, want := range map[string]string{"3-18": "1d16+2", "1-6": "1d6", "0-5": "1d6-1", "d66": "mean of 38.5", "D666": "mean of 388.5", "STR/DEX": "max(STR, DEX)"} {
		e, _ := dice.Parse(text)
		if got := Amount(text, e).Message; !strings.Contains(got, want) {
			t.Errorf("%s: %q lacks %q", text, got, want)
		}
	}
}
