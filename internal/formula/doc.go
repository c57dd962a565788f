// Package formula parses and evaluates the formulas of rulesets and scenarios.
//
// The language is Eldiron's. So is the arithmetic of schema 1, in which ceil(0.3 * 50)
// is 16; in that of schema 2 it is 15. [Arithmetic.Apply] is the only place that knows
// what a step means; whoever folds or compiles a [Node] calls it and so gets the same
// bits as [Node.Eval].
//
// [ParseDice] adds dice to the language, as Roll nodes, which whoever plays the formula rolls.
package formula
