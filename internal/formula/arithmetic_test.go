package formula

import (
	"errors"
	"fmt"
	"testing"
)

func decimal(t *testing.T, text string) (float64, error) {
	t.Helper()
	root, err := Parse(text, Extended)
	if err != nil {
		t.Fatal(err)
	}
	return root.Eval(Decimal, nil)
}

func TestDecimalsGiveWhatACalculatorGives(t *testing.T) {
	for text, want := range map[string]float64{
		"floor(100 * 1.15)": 115, "ceil(0.3 * 50)": 15, "ceil(0.07 * 100)": 7, "floor(1 / 49 * 49)": 1,
		"round(1.005 * 100)": 101, "round(-1.005 * 100)": -101, "floor((100000.2 - 100000) * 5)": 1,
		"0.1 + 0.2": 0.3, "0.1 + 0.2 == 0.3": 1, "0.1 + 0.2 != 0.3": 0, "0.1 + 0.2 > 0.3": 0, "0.3 < 0.1 + 0.2": 0,
		"0.1 + 0.2 <= 0.3": 1, "0.3 >= 0.1 + 0.2": 1, "!(0.1 + 0.2 - 0.3)": 1, "0.1 + 0.2 - 0.3 || 0": 0,
		"clamp(1, 0.1 + 0.2, 0.3)": 0.3, "4097 * 4097": 16785409,
		"floor(9999999.9999)": 9999999, "ceil(0.00000001)": 1, "0.00000001 == 0": 0, "1 / 0.00000001": 1e8,
	} {
		if got, err := decimal(t, text); err != nil || Decimal.Shown(got) != want {
			t.Errorf("%s = %v, %v; want %v", text, got, err, want)
		}
	}
	if _, err := decimal(t, "1 / (0.1 + 0.2 - 0.3)"); !errors.Is(err, ErrDivisionByZero) {
		t.Errorf("dividing by noise: %v", err)
	}
}

func TestEveryPercentageRoundsAsInWholeNumbers(t *testing.T) {
	for percent := range 300 {
		for n := range 200 {
			product := float64(n) * Decimal.Widen(float32(percent)/100)
			for op, bias := range map[Op]int{Floor: 0, Round: 50, Ceil: 99} {
				if got, _ := Decimal.Apply(op, product, 0, 0); int(got) != (n*percent+bias)/100 {
					t.Fatalf("operation %d of %d × %d%% is %v", op, n, percent, got)
				}
			}
		}
	}
}

func TestWidenGivesTheNumberAsWritten(t *testing.T) {
	for _, want := range []float64{0, 7, -0.1, 1.05, 0.000123, 12345.67, 16777216} {
		if got := Decimal.Widen(float32(want)); got != want {
			t.Errorf("%v comes back as %v", want, got)
		}
	}
	if got := fmt.Sprint(Decimal.Shown(-1e-17), Single.Shown(float64(float32(0.1)))); got != "0 0.1" {
		t.Errorf("shown as %s", got)
	}
}
