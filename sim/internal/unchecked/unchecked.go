//go:build !checked

// Package unchecked indexes a fight's arrays without a test of bounds, which would be a tenth of its work.
//
// It is only for offsets that compiling has laid out, and never for a value that play has worked
// out unless that is clamped first. The build tag "checked" puts the tests back, and CI plays its
// random rulesets under it.
package unchecked

import "unsafe"

// A View is one of a slice.
type View[T any] struct{ first *T }

// Of returns a view of s.
func Of[T any](s []T) View[T] { return View[T]{unsafe.SliceData(s)} }

// At returns &s[i].
func (s View[T]) At(i int32) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(s.first), unsafe.Sizeof(*s.first)*uintptr(uint32(i))))
}

// From returns a view of s[i:].
func (s View[T]) From(i int32) View[T] { return View[T]{s.At(i)} }
