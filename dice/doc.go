// Package dice reads dice notation, rolls it from seeded streams, and works out
// its exact distribution.
//
// [Parse] turns text such as "4d6kh3 + 2" into terms. A [Term] rolls itself from a
// [Stream]; [DistributionOf] gives the chance of each total without rolling.
// Both give the same bits on every platform.
package dice
