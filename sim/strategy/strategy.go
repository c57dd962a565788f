// Package strategy lets a Go program play a combatant in place of its priority
// list and its way of moving. It does the job of Eldiron's script hooks.
package strategy

// A Strategy decides what a combatant does. It is asked whenever the combatant is free
// to act and whenever it is free to move, which may be several times in one instant.
//
// Workers share one Strategy and trials must replay alone, so Decide has to be
// safe for concurrent use and depend on nothing but its View.
type Strategy interface {
	Decide(View) Intent
}

// An Intent is what a combatant wants to do now. It uses the action if the rules
// allow that, and otherwise moves. The zero Intent waits.
type Intent struct {
	Action string // an action of the combatant's priority list
	Target int    // the index of its first target
	Move   Point  // how far it wants to go along x and y; it goes no faster than its speed
}

// A Point is a place on the plane, or the way from one to another, in millimetres.
type Point struct{ X, Y int }

// A View shows the fight to a Strategy. It is valid only during Decide.
// Combatants go by index: side a as listed, then side b.
type View interface {
	// Time returns the round number or the seconds gone.
	Time() float64
	// Self returns the index of the combatant that is deciding.
	Self() int
	// Count returns the number of combatants.
	Count() int
	// Body describes one combatant.
	Body(index int) Body
	// Attribute returns a combatant's effective attribute.
	Attribute(index int, name string) float64
	// Stacks returns how many stacks of a condition a combatant bears.
	Stacks(index int, condition string) int
	// Usable reports whether the deciding combatant could use the action on the target now.
	Usable(action string, target int) bool
}

// A Body is what everyone can see of a combatant.
type Body struct {
	Seat              string // such as a1
	Hostile           bool   // to the combatant that is deciding
	Health, MaxHealth int    // 0 health is down
	Position          Point
	WindingUp         bool // a blow or shot of its tool is on its way
}
