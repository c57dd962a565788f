// Package inside lets this module's packages reach the internal types behind a public
// one. An exported method would hand them to every program, and so fix them for good.
package inside

// A Door is embedded, under an unexported name, in a public type that has an inside.
type Door[T any] struct{ to T }

// DoorTo returns the door to an inside.
func DoorTo[T any](to T) Door[T] { return Door[T]{to} }

func (d Door[T]) open() T { return d.to }

// Of returns what is behind the door of a public value.
func Of[T any](public interface{ open() T }) T { return public.open() }
