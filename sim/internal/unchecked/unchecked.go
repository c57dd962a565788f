//go:build !checked

// Package unchecked indexes a fight's arrays without a test of bounds, which would be a tenth of its work.
//
// It is only for offsets that compiling has laid out, and never for a value that play has worked
// out unless that is clamped first. The build tag "checked" puts the tests back, and CI plays its
// random rulesets under it.
package unchecked

import "unsafe"

// Int32s is a view of a slice.
type Int32s struct{ first unsafe.Pointer }

// Int64s is a view of a slice.
type Int64s struct{ first unsafe.Pointer }

// OfInt32s returns a view of s.
func OfInt32s(s []int32) Int32s { return Int32s{unsafe.Pointer(unsafe.SliceData(s))} }

// OfInt64s returns a view of s.
func OfInt64s(s []int64) Int64s { return Int64s{unsafe.Pointer(unsafe.SliceData(s))} }

// At returns &s[i].
func (s Int32s) At(i int32) *int32 { return (*int32)(unsafe.Add(s.first, 4*uintptr(uint32(i)))) }

// At returns &s[i].
func (s Int64s) At(i int32) *int64 { return (*int64)(unsafe.Add(s.first, 8*uintptr(uint32(i)))) }
