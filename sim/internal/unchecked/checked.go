//go:build checked

package unchecked

// Int32s is a view of a slice.
type Int32s []int32

// Int64s is a view of a slice.
type Int64s []int64

// OfInt32s returns a view of s.
func OfInt32s(s []int32) Int32s { return s }

// OfInt64s returns a view of s.
func OfInt64s(s []int64) Int64s { return s }

// At returns &s[i].
func (s Int32s) At(i int32) *int32 { return &s[i] }

// At returns &s[i].
func (s Int64s) At(i int32) *int64 { return &s[i] }
