//go:build !checked

// Package unchecked indexes slices without a test of bounds, which is a tenth of a fight's work.
//
// It is only for offsets that compiling has laid out, and never for a value that play has worked
// out unless that is clamped first. The build tag "checked" puts the tests back, and CI plays its
// random rulesets under it.
package unchecked

import "unsafe"

// Int32 returns &s[i].
func Int32(s []int32, i int32) *int32 {
	return (*int32)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), 4*uintptr(uint32(i))))
}

// Int64 returns &s[i].
func Int64(s []int64, i int32) *int64 {
	return (*int64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), 8*uintptr(uint32(i))))
}
