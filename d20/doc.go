// Package d20 holds the checks of a d20 game, each both rolled and as exact odds.
//
// It knows no combatants. The caller adds up DCs and bonuses, and states a
// [Cast] or a [Resist] by the least natural roll that succeeds.
package d20
