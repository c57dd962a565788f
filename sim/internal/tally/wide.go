package tally

import (
	"fmt"
	"math/big"
	"math/bits"
)

// A wide is a 128-bit sum. It holds 2³⁴ squares of the largest sample. That of a signed
// metric is in two's complement.
type wide struct{ hi, lo uint64 }

func (w *wide) add(x wide) {
	var carry uint64
	w.lo, carry = bits.Add64(w.lo, x.lo, 0)
	w.hi, _ = bits.Add64(w.hi, x.hi, carry)
}

func (w *wide) addProduct(a, b int64) {
	hi, lo := bits.Mul64(uint64(a), uint64(b))
	w.add(wide{hi - uint64(a>>63&b) - uint64(b>>63&a), lo})
}

// bigIf is big for a sum that may be signed.
func (w wide) bigIf(signed bool) *big.Int {
	if signed && int64(w.hi) < 0 {
		return new(big.Int).Not(wide{^w.hi, ^w.lo}.big())
	}
	return w.big()
}

func (w wide) big() *big.Int {
	low := new(big.Int).SetUint64(w.lo)
	if w.hi == 0 {
		return low
	}
	high := new(big.Int).SetUint64(w.hi)
	return high.Or(high.Lsh(high, 64), low)
}

func (w wide) float() float64 { return float64(float64(w.hi)*(1<<64)) + float64(w.lo) }

// MarshalJSON writes a whole number of any length.
func (w wide) MarshalJSON() ([]byte, error) { return w.big().MarshalJSON() }

// UnmarshalJSON reads what MarshalJSON wrote.
func (w *wide) UnmarshalJSON(text []byte) error {
	n, ok := new(big.Int).SetString(string(text), 10)
	if !ok || n.Sign() < 0 || n.BitLen() > 128 {
		return fmt.Errorf("%.50s is not a sum", text)
	}
	high := new(big.Int).Rsh(n, 64)
	w.hi = high.Uint64()
	w.lo = n.Sub(n, high.Lsh(high, 64)).Uint64()
	return nil
}

// moments returns the mean and variance of n values, given the sum and the sum of
// squares of the values times scale. The variance is
//
//	(n·Σx² - (Σx)²) / (n(n-1)·scale²)
//
// with an exact numerator, so nothing cancels and equal values give exactly 0.
func moments(n int64, sum, squares *big.Int, scale float64) (mean, variance float64) {
	if n == 0 {
		return 0, 0
	}
	mean = toFloat(sum) / (float64(n) * scale)
	if n == 1 {
		return mean, 0
	}
	spread := product(squares, big.NewInt(n))
	spread.Sub(spread, product(sum, sum))
	return mean, toFloat(spread) / (float64(n) * float64(n-1) * scale * scale)
}

func product(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

func toFloat(n *big.Int) float64 {
	f, _ := n.Float64()
	return f
}
