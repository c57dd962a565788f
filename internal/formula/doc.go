// Package formula parses and evaluates the formulas of rulesets and scenarios.
//
// The language is Eldiron's, and so is the arithmetic: every literal and every
// step is a 32-bit float, so ceil(0.3 * 50) is 16 here as it is in the game.
// [Op.Apply] is the only place that knows what a step means; whoever folds or
// compiles a [Node] calls it and so gets the same bits as [Node.Eval].
package formula
