//go:build checked

package unchecked

// A View is one of a slice.
type View[T any] []T

// Of returns a view of s.
func Of[T any](s []T) View[T] { return s }

// At returns &s[i].
func (s View[T]) At(i int32) *T { return &s[i] }

// From returns a view of s[i:].
func (s View[T]) From(i int32) View[T] { return s[i:] }
