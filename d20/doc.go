// Package d20 holds the checks of a d20 game, each both rolled and as exact odds.
//
// An action is a [Cast] by the actor and then a [Resist] by each target; a
// [Check] joins the two. A [Skill] is a plain check outside combat.
//
// The package knows no combatants. The caller adds up DCs and bonuses, and
// states a cast or a resist by the least natural roll that succeeds.
package d20
