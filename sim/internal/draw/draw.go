// Package draw makes the random choices that are not a fight's dice, such as those of a
// search. Fights use [dice.Stream], which can jump ahead.
//
// Its generator is deprecated upstream, so it is imported only here, and a test pins its output.
package draw

import "golang.org/x/exp/rand" //nolint:staticcheck // see above

// A Source is a seeded sequence of choices, the same on every platform. It is not safe
// for concurrent use.
type Source struct{ rand *rand.Rand }

// New returns the source of a seed.
func New(seed uint64) Source { return Source{rand.New(rand.NewSource(seed))} }

// Below returns a number from 0 to n-1, each as likely.
func (s Source) Below(n int) int { return s.rand.Intn(n) }
