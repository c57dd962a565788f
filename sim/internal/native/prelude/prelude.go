// Package prelude is what code that is compiled at run time may lean on, since that has no standard library.
package prelude

import (
	"math"

	"github.com/balancelab/balancelab/sim/internal/unchecked"
)

// Pick returns &few[i], which must be there. What follows it is compiled for each of them, if their type is hinted as distinct.
func Pick[T any](few []T, i int) *T {
	if !Specialising {
		return unchecked.Of(few).At(int32(i))
	}
	for at := 0; at < len(few)-1; at++ {
		picked := &few[at]
		if at != i { // this way round, the tests lie in a row
			continue
		}
		return picked
	}
	return &few[len(few)-1]
}

// Bit returns 1 for true, without a branch.
func Bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// SameText stands in for == on strings.
func SameText(a, b string) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i < len(a); i++ { //nolint:staticcheck // a loop is unrolled only if its test comes first
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

// The rest stand in for their namesakes in package math.

const sign = 1 << 63

// Abs clears the sign.
func Abs(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ sign) }

// IsNaN relies on a NaN being in no order with any number.
func IsNaN(x float64) bool { return !(Abs(x) >= 0) }

// Round adds the largest number below a half, so that one just short of a half is not carried up.
func Round(x float64) float64 {
	const almostHalf = 0x3fdfffffffffffff
	return math.Trunc(x + math.Float64frombits(math.Float64bits(x)&sign|almostHalf))
}
